//! Something of which the server has only so much, and which a slow client can hold on to: the
//! memory of bodies, or connections.
//!
//! To refuse newcomers once it is full would let a client that sends or reads nothing shut everyone
//! else out. So room is made instead, by hanging up on whoever keeps the most waiting.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::turns::Busy;

/// Closes a connection.
pub(super) type Hangup = Arc<Notify>;

pub(super) struct Room {
    capacity: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    used: usize,
    next_id: u64,
    /// The oldest first.
    parts: BTreeMap<u64, Part>,
}

struct Part {
    client: IpAddr,
    size: usize,
    /// There is none once the server no longer waits for the client.
    hangup: Option<Hangup>,
}

/// A part of a room, until it is dropped.
pub(super) struct Lease {
    room: Arc<Room>,
    id: u64,
}

impl Room {
    pub(super) fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, held: Mutex::default() })
    }

    /// A lease of nothing yet.
    pub(super) fn lease(self: &Arc<Self>, client: IpAddr, hangup: &Hangup) -> Lease {
        let mut held = self.held();
        let id = held.next_id;
        held.next_id += 1;
        held.parts.insert(id, Part { client, size: 0, hangup: Some(Arc::clone(hangup)) });
        Lease { room: Arc::clone(self), id }
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Held {
    /// The oldest part of the client for whom the most is waiting.
    fn next_to_go(&self) -> Option<u64> {
        let waiting =
            || self.parts.iter().filter(|(_, part)| part.hangup.is_some() && part.size > 0);
        let mut sizes = HashMap::<IpAddr, usize>::new();
        waiting().for_each(|(_, part)| *sizes.entry(part.client).or_default() += part.size);
        waiting().rev().max_by_key(|(_, part)| sizes[&part.client]).map(|(&id, _)| id)
    }

    fn remove(&mut self, id: u64) -> Option<Part> {
        self.parts.remove(&id).inspect(|part| self.used -= part.size)
    }
}

impl Lease {
    /// Takes more of the room. It fails if this is itself the lease that should go, or has gone.
    pub(super) fn grow(&self, more: usize) -> Result<(), Busy> {
        let mut held = self.room.held();
        while held.parts.contains_key(&self.id) && held.used + more > self.room.capacity {
            let other = held.next_to_go().filter(|&id| id != self.id).ok_or(Busy)?;
            if let Some(Part { client, hangup: Some(hangup), .. }) = held.remove(other) {
                tracing::warn!(%client, "hung up on a slow connection, to make room");
                hangup.notify_one();
            }
        }
        held.parts.get_mut(&self.id).ok_or(Busy)?.size += more;
        held.used += more;
        Ok(())
    }

    /// Says that the client has done its part, so that it is no longer hung up on.
    pub(super) fn settle(&self) {
        if let Some(part) = self.room.held().parts.get_mut(&self.id) {
            part.hangup = None;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.room.held().remove(self.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lease(room: &Arc<Room>, client: u8, size: usize) -> Result<Lease, Busy> {
        let lease = room.lease(IpAddr::from([10, 0, 0, client]), &Hangup::default());
        lease.grow(size).map(|()| lease)
    }

    #[test]
    fn room_is_taken_from_the_oldest_unsettled_lease_of_the_greediest_client() {
        let room = Room::new(10);
        let leases =
            [(1, 3), (2, 2), (2, 2), (2, 2)].map(|(of, size)| lease(&room, of, size).unwrap());
        leases[1].settle();
        let newcomer = lease(&room, 3, 2).unwrap();
        assert_eq!(leases.each_ref().map(|lease| lease.grow(0).is_ok()), [true, true, false, true]);

        leases.iter().chain([&newcomer]).for_each(Lease::settle);
        assert!(lease(&room, 4, 2).is_err());
        drop(newcomer);
        assert!(lease(&room, 4, 3).is_ok());
    }
}
