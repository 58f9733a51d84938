//! Accepting connections, and closing those that are slow, old, or open when the server stops.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::app::App;
use super::room::{Hangup, Room};
use super::{gate, origin};

/// With the store's files, they stay under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 768;
/// The longest wait for the headers of a request, and so also for the next one on a connection.
const LONGEST_HEADERS: Duration = Duration::from_secs(10);
/// Room for the longest address that HTTP libraries take, and for as much of headers.
const BUFFER_BYTES: usize = 128 << 10;
/// An older connection takes no further request, and has so long to end the one that it has: for
/// the body, a turn, the work, and the client to read the answer.
const LONGEST_USE: Duration = Duration::from_secs(120);
const LONGEST_LAST_ANSWER: Duration = Duration::from_secs(600);
/// The wait after the system has refused a connection, as when no more files can be opened.
const PAUSE: Duration = Duration::from_millis(100);

/// The connections that are open.
pub(super) struct Connections {
    tasks: JoinSet<()>,
    room: Arc<Room>,
    stopping: watch::Sender<()>,
}

impl Connections {
    pub(super) fn new() -> Self {
        let (tasks, room) = (JoinSet::new(), Room::new(MOST_CONNECTIONS));
        Self { tasks, room, stopping: watch::Sender::new(()) }
    }

    /// Serves whoever connects, until the future is dropped.
    pub(super) async fn accept(&mut self, listener: TcpListener, app: &Arc<App>) -> Infallible {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => self.open(stream, peer, Arc::clone(app)),
                Err(error) => {
                    tracing::error!(cause = %error, "cannot accept a connection");
                    sleep(PAUSE).await;
                }
            }
            while self.tasks.try_join_next().is_some() {}
        }
    }

    fn open(&mut self, stream: TcpStream, peer: SocketAddr, app: Arc<App>) {
        let hangup = Hangup::default();
        let lease = self.room.lease(origin::network(peer.ip()), &hangup);
        if lease.grow(1).is_err() {
            return;
        }
        let stopping = self.stopping.subscribe();
        self.tasks.spawn(async move {
            let _lease = lease;
            tokio::select! {
                () = serve(stream, peer, app, &hangup, stopping) => {}
                () = hangup.notified() => {}
            }
        });
    }

    /// Closes the idle ones, and returns once the others have given their answers.
    pub(super) async fn drain(&mut self) {
        self.stopping.send_replace(());
        while self.tasks.join_next().await.is_some() {}
    }

    /// Hangs up on all, which cancels their work.
    pub(super) async fn close(mut self) {
        self.tasks.shutdown().await;
    }
}

async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    app: Arc<App>,
    hangup: &Hangup,
    mut stopping: watch::Receiver<()>,
) {
    // An answer is written whole, so there is nothing to gain by holding its end back.
    stream.set_nodelay(true).ok();
    let service = service_fn(|request: hyper::Request<_>| {
        let answer =
            gate::answer(Arc::clone(&app), peer, Arc::clone(hangup), request.map(Body::new));
        async { Ok::<_, Infallible>(answer.await) }
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_HEADERS)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
    );
    tokio::select! {
        ended = &mut connection => {
            if let Err(error) = ended {
                tracing::debug!(%peer, cause = %error, "connection ended");
            }
            return;
        }
        _ = stopping.changed() => {}
        () = sleep(LONGEST_USE) => {}
    }
    connection.as_mut().graceful_shutdown();
    timeout(LONGEST_LAST_ANSWER, connection).await.ok();
}
