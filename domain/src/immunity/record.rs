//! What a played timeline reports: its events, and its totals.

use alloc::vec::Vec;

use super::tick_loop::{Contact, Moment};
use super::{Starter, Timer, Window};

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A touch landed.
    Hit(Landed),
    /// The grant at this place applied, and started this timer.
    Grant(usize, Option<Window>),
    /// On this tick, one or more touches of the source at this place were stopped.
    Blocked(u64, usize),
}

/// A touch that landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landed {
    /// When.
    pub tick: u64,
    /// The place of its source.
    pub source: usize,
    /// The place of its target.
    pub target: usize,
    /// The hit points taken, never more than the target had.
    pub hp_lost: u64,
    /// The timer that it started.
    pub window: Option<Window>,
}

/// The totals of a played timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The ticks that it lasted: all of them, unless every target died.
    pub ticks: u64,
    /// For each source.
    pub sources: Vec<SourceRecord>,
    /// For each target.
    pub targets: Vec<TargetRecord>,
    /// The ticks that each grant gave.
    pub grants: Vec<u32>,
}

/// What one source did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceRecord {
    /// The threats that it sent out.
    pub fired: u64,
    /// Those of them that hit at least once.
    pub effective: u64,
    /// Its hits.
    pub hits: u64,
    /// Their damage, overkill included.
    pub damage: u64,
    /// What stopped its other touches, the commonest first.
    pub blocked: Vec<Blocked>,
}

/// Touches that one timer stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocked {
    /// Which timer.
    pub timer: Timer,
    /// What started it.
    pub starter: Starter,
    /// How many: one for each tick, threat and target.
    pub touches: u64,
}

/// What one target went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetRecord {
    /// The hits that it took.
    pub hits: u64,
    /// The hit points that it lost.
    pub hp_lost: u64,
    /// Its death.
    pub death: Option<Death>,
}

/// A target's death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// When.
    pub tick: u64,
    /// The place of the source that killed it.
    pub source: usize,
    /// The very touch, which tells the earlier touches of that tick from the later.
    pub(super) moment: Moment,
}

impl SourceRecord {
    /// All its touches that were stopped.
    pub fn blocked_touches(&self) -> u64 {
        self.blocked.iter().map(|blocked| blocked.touches).sum()
    }

    pub(super) fn add_hit(&mut self, contact: &Contact<'_>, damage: u64) {
        self.hits += 1;
        self.effective += u64::from(contact.is_threats_first_hit);
        self.damage = self.damage.saturating_add(damage);
    }
}
