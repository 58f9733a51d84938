//! Taking a port, and answering on it.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use oddsmith_application::library::{Library, sessions};
use oddsmith_application::{Error, Result};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Mutex;

use super::app::{App, Settings};
use super::gate;
use super::origin::Origin;
use super::recent::Recent;
use super::token::Token;
use crate::content::Content;

/// The parsers' limits on nesting assume a stack as large as a main thread's.
const STACK_BYTES: usize = 8 << 20;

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
        Content::open_as(&settings.content, settings.encoding)?;
        if let Some(folder) = settings.pictures.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::invalid(format!("{}: no such folder", folder.display())));
        }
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
            settings,
            origin,
            invitation,
            throttle: Default::default(),
            lanes: Default::default(),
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

    /// Answers requests until the process ends.
    pub fn run(self) -> Result<()> {
        let router = Router::new()
            .fallback(gate::answer)
            .layer(axum::extract::DefaultBodyLimit::disable())
            .with_state(Arc::new(self.app));
        let service = router.into_make_service_with_connect_info::<SocketAddr>();
        let served = self.runtime.block_on(async { axum::serve(self.listener, service).await });
        served.map_err(|error| Error::Unavailable(format!("cannot serve: {error}")))
    }
}
