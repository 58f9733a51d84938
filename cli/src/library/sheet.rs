//! `deck sheet`.

use clap::Args;
use oddsmith_adapters::report::{self, Entrant};
use oddsmith_application::library::decks;
use oddsmith_application::{Problems, Result};

use super::format::FormatOverrides;
use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};

/// Write the list to hand in at a tournament: monsters, Spells, Traps, Side and Extra
#[derive(Args)]
#[command(after_help = "\
An .html file prints on one page. What you leave out is a blank to fill in by hand.

Example:
  oddsmith deck sheet dragons --player 'Seto Kaiba' --event Regional --out sheet.html")]
pub struct Sheet {
    /// The deck's name, or else a file or a link as for `deck import`
    deck: String,
    /// Your name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Your number with the organiser
    #[arg(long, value_name = "ID")]
    player_id: Option<String>,
    /// The tournament
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Its date, as it is to be printed
    #[arg(long)]
    date: Option<String>,
    #[command(flatten)]
    format: FormatOverrides,
}

impl Sheet {
    pub async fn run(self, common: &Common, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut problems = Problems::default();
        let source = deck_source(&self.deck, common, output, session, &mut problems).await?;
        let choice = self.format.choice()?;
        let result = decks::validate_source(library, actor, &source, &choice, language).await;
        let verdict = self.format.advised(session, result).await?;
        let mut entrant = Entrant::default();
        entrant.player = self.player.unwrap_or_default();
        entrant.id = self.player_id.unwrap_or_default();
        entrant.event = self.event.unwrap_or_default();
        entrant.date = self.date.unwrap_or_default();
        output.show(report::deck_sheet(&verdict, &entrant).with_notes(&problems.notes))
    }
}
