//! How a server is set up, and what its requests share.

use std::path::PathBuf;
use std::sync::Arc;

use oddsmith_application::library::Library;
use oddsmith_application::library::cards::ENGLISH;
use tokio::sync::Mutex;

use super::fields::Fields;
use super::lanes::Lanes;
use super::ledger::Ledger;
use super::origin::Origin;
use super::recent::Recent;
use super::room::Room;
use super::throttle::Throttle;
use crate::content::SharedContent;
use crate::files::Encoding;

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
    /// The encoding of the content's files that are not UTF-8 or UTF-16, which is else guessed.
    pub encoding: Option<Encoding>,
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
            encoding: None,
            language: ENGLISH.to_owned(),
        }
    }
}

/// What every request shares.
pub(super) struct App {
    pub(super) library: Library,
    pub(super) content: SharedContent,
    pub(super) settings: Settings,
    pub(super) origin: Origin,
    /// The digest of the token in the owner's link, until it is used.
    pub(super) invitation: Mutex<Option<String>>,
    pub(super) throttle: Throttle,
    pub(super) lanes: Arc<Lanes>,
    pub(super) bodies: Arc<Room>,
    pub(super) ledger: Ledger,
    /// By the digest of a visitor's token.
    pub(super) errands: Recent<Errand>,
}

/// What a visitor was about to do when they had to log in.
#[derive(Clone)]
pub(super) struct Errand {
    pub(super) page: String,
    /// The action and the fields of the form that they sent from that page.
    pub(super) form: Option<(String, Fields)>,
}

impl Errand {
    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        self.page.len() + self.form.as_ref().map_or(0, |(action, form)| action.len() + form.bytes())
    }
}
