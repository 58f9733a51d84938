//! Taking a port, and answering on it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use oddsmith_application::library::{Library, sessions};
use oddsmith_application::{Error, Result};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Mutex;

use super::app::{App, Settings};
use super::connections::Connections;
use super::origin::Origin;
use super::recent::Recent;
use super::room::Room;
use super::signals::Signals;
use super::token::Token;
use super::{allocator, bodies};
use crate::content::SharedContent;

/// The parsers' limits on nesting assume a stack as large as a main thread's.
const STACK_BYTES: usize = 8 << 20;
/// How long the requests that are under way may go on once the server is asked to stop.
const GRACE: Duration = Duration::from_secs(5);

/// A server that has its port, and answers once it is run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    address: SocketAddr,
    owner_link: Option<String>,
    app: App,
}

impl Server {
    /// Checks the settings and takes the port. It has its own Tokio runtime, so call it outside one.
    pub fn bind(library: Library, settings: Settings) -> Result<Self> {
        let content = SharedContent::open(&settings.content, settings.encoding)?;
        if let Some(folder) = settings.pictures.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::invalid(format!("{}: no such folder", folder.display())));
        }
        // This is a setting of the process, which is best made before it has more threads.
        allocator::return_large_blocks();
        let failed =
            |error| Error::Unavailable(format!("cannot listen on {}: {error}", settings.listen));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(STACK_BYTES)
            .enable_all()
            .build()
            .map_err(failed)?;
        let listener = runtime.block_on(TcpListener::bind(&settings.listen)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let origin = Origin::new(address, settings.public_url.as_deref())?;
        let is_unclaimed = runtime.block_on(sessions::is_unclaimed(&library))?;
        let token = if is_unclaimed { Some(Token::fresh()?) } else { None };
        let owner_link =
            token.as_ref().map(|token| format!("{}/setup?token={token}", origin.url()));
        let invitation = Mutex::new(token.map(|token| token.digest()));
        let app = App {
            library,
            content,
            settings,
            origin,
            invitation,
            throttle: Default::default(),
            lanes: Default::default(),
            bodies: Room::new(bodies::ROOM),
            ledger: Default::default(),
            errands: Recent::with_mib(16),
        };
        Ok(Self { runtime, listener, address, owner_link, app })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The one-time link that sets the owner's password, if the owner has none.
    pub fn owner_link(&self) -> Option<&str> {
        self.owner_link.as_deref()
    }

    /// Answers requests until the process gets Ctrl-C or `SIGTERM`, and logs them with `tracing`.
    ///
    /// Requests that are then under way get a few seconds, after which their work is cancelled. It
    /// returns once every change has been stored, or at once on a second signal.
    pub fn run(self) -> Result<()> {
        let Self { runtime, listener, app, .. } = self;
        let served = runtime.block_on(serve(listener, Arc::new(app)));
        // Work is left only after a second signal, and is not waited for.
        runtime.shutdown_timeout(Duration::from_secs(1));
        served.map_err(|error| Error::Unavailable(format!("cannot serve: {error}")))
    }
}

async fn serve(listener: TcpListener, app: Arc<App>) -> std::io::Result<()> {
    let mut signals = Signals::listen()?;
    let mut connections = Connections::new();
    tokio::select! {
        never = connections.accept(listener, &app) => match never {},
        () = signals.next() => tracing::info!("stopping"),
    }
    let wind_down = async {
        if tokio::time::timeout(GRACE, connections.drain()).await.is_err() {
            tracing::warn!("cancelling the requests that are still under way");
        }
        connections.close().await;
        app.lanes.idle().await;
    };
    tokio::select! {
        () = wind_down => tracing::info!("stopped"),
        () = signals.next() => tracing::warn!("stopped without waiting"),
    }
    Ok(())
}
