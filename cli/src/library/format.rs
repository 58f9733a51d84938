//! The options that say what a deck is held to.

use clap::Args;
use oddsmith_adapters::{report, terms};
use oddsmith_application::Result;
use oddsmith_application::library::banlists::FormatChoice;
use oddsmith_application::library::decks;

use super::banlist;
use super::session::Session;
use crate::output::{Output, Verdict};

/// What a deck is held to.
#[derive(Args)]
pub struct FormatOptions {
    /// An imported banlist; see `banlist list`
    #[arg(long, value_name = "NAME")]
    banlist: Option<String>,
    /// Only cards released there: tcg or ocg
    #[arg(long)]
    region: Option<String>,
    /// The cap of a list of points [default: the list's, or 100]
    #[arg(long, value_name = "N")]
    points: Option<u32>,
}

/// The same, for a command whose deck may already keep a format.
#[derive(Args)]
pub struct FormatOverrides {
    #[command(flatten)]
    given: FormatOptions,
    /// Do without the banlist that the deck keeps
    #[arg(long, conflicts_with_all = ["banlist", "points"])]
    no_banlist: bool,
    /// Do without the region that the deck keeps
    #[arg(long, conflicts_with = "region")]
    any_region: bool,
}

/// Show or set the banlist and region that a deck is held to unasked
#[derive(Args)]
#[command(after_help = "\
`validate`, `suggest`, `optimize`, `sheet`, `generate --from` and the web app use this format.
A part that you do not name stays as it is, but a cap goes with its banlist.

Examples:
  oddsmith deck format dragons --banlist '2026.05 TCG' --region tcg
  oddsmith deck format dragons --banlist genesys --points 80
  oddsmith deck format dragons --clear")]
pub struct SetFormat {
    /// The deck's name
    deck: String,
    #[command(flatten)]
    format: FormatOverrides,
    /// Keep no format
    #[arg(long, conflicts_with_all = ["banlist", "region", "points"])]
    clear: bool,
}

impl FormatOptions {
    pub fn choice(&self) -> Result<FormatChoice> {
        let mut choice = FormatChoice::default();
        choice.banlist = self.banlist.clone();
        choice.region = self.region.as_deref().map(terms::region).transpose()?;
        choice.points = self.points;
        Ok(choice)
    }

    /// Passes on the result of a use case that took this format, with advice if it lacked a list.
    pub async fn advised<T>(&self, session: &Session, result: Result<T>) -> Result<T> {
        if self.banlist.is_some() { banlist::advised(session, result).await } else { result }
    }
}

impl FormatOverrides {
    pub fn choice(&self) -> Result<FormatChoice> {
        let mut choice = self.given.choice()?;
        choice.no_banlist = self.no_banlist;
        choice.any_region = self.any_region;
        Ok(choice)
    }

    pub async fn advised<T>(&self, session: &Session, result: Result<T>) -> Result<T> {
        self.given.advised(session, result).await
    }
}

impl SetFormat {
    pub async fn run(&self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut choice = self.format.choice()?;
        choice.no_banlist |= self.clear;
        choice.any_region |= self.clear;
        let record = if choice == FormatChoice::default() {
            decks::show(library, actor, &self.deck, language).await?.record
        } else {
            let result = decks::set_format(library, actor, &self.deck, &choice).await;
            self.format.advised(session, result).await?
        };
        output.show(report::deck_format(&record))
    }
}
