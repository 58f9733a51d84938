//! The web app: pages rendered on the server, over the same use cases as the command line.
//!
//! `routes` lists every address with who may use it. `gate` checks a request and makes it a
//! `Visit`, which a page of `designer` or `workbench` answers off the async threads.

mod account;
mod advice;
mod controls;
mod designer;
mod fields;
mod gate;
mod home;
mod layout;
mod origin;
mod routes;
mod throttle;
mod token;
mod visit;
mod workbench;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use oddsmith_application::library::cards::ENGLISH;
use oddsmith_application::library::{Library, sessions};
use oddsmith_application::{Error, Result};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Mutex;

use crate::content::Content;
use origin::Origin;
use token::Token;

/// How a server is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The address to listen on, as `127.0.0.1:7420`.
    pub listen: String,
    /// The address that browsers use, if it is a name or a proxy stands in front.
    pub public_url: Option<String>,
    /// A folder of pictures named by passcode.
    pub pictures: Option<PathBuf>,
    /// The layers of content over the built-in one.
    pub content: Vec<PathBuf>,
    /// The language of cards until a visitor chooses one.
    pub language: String,
}

impl Settings {
    /// Built-in content and English cards, at `listen`.
    pub fn new(listen: &str) -> Self {
        Self {
            listen: listen.to_owned(),
            public_url: None,
            pictures: None,
            content: Vec::new(),
            language: ENGLISH.to_owned(),
        }
    }
}

/// What every request shares.
struct App {
    library: Library,
    settings: Settings,
    origin: Origin,
    /// The digest of the token in the owner's link, until it is used.
    invitation: Mutex<Option<String>>,
    throttle: throttle::Throttle,
    lanes: gate::Lanes,
}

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
        Content::open(&settings.content)?;
        if let Some(folder) = settings.pictures.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::invalid(format!("{}: no such folder", folder.display())));
        }
        let failed =
            |error| Error::Unavailable(format!("cannot listen on {}: {error}", settings.listen));
        // The parsers' limits on nesting assume a stack as large as a main thread's.
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(8 << 20)
            .enable_all()
            .build()
            .map_err(failed)?;
        let listener = runtime.block_on(TcpListener::bind(&settings.listen)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let origin = Origin::new(address, settings.public_url.as_deref())?;
        let token =
            runtime.block_on(sessions::is_unclaimed(&library))?.then(Token::fresh).transpose()?;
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
