//! The options that have a hand played, and `deck bridges`.

use clap::Args;
use oddsmith_adapters::content::Content;
use oddsmith_adapters::report;
use oddsmith_application::library::decks;
use oddsmith_application::library::playing::{self, Manner};
use oddsmith_application::{Problems, Result};

use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};

#[derive(Args)]
pub struct PlayOptions {
    /// Also play the cards that draw, dig and search, in the best order for each condition
    #[arg(long)]
    pub play: bool,
    /// Never play this card (repeatable)
    #[arg(long, value_name = "CARD", requires = "play")]
    hold: Vec<String>,
    /// Spend no Normal Summon on a search
    #[arg(long, requires = "play")]
    keep_summon: bool,
    /// Spend the whole limit on work on finding the best play, and never settle for a floor
    #[arg(long, requires = "play")]
    exact: bool,
}

impl PlayOptions {
    pub fn manner(&self, common: &Common) -> Result<Option<Manner>> {
        if !self.play {
            return Ok(None);
        }
        let mut manner = Manner::default();
        manner.playbook = common.with_content(Content::playbook)?;
        manner.held = self.hold.clone();
        manner.keeps_summon = self.keep_summon;
        manner.is_exact = self.exact;
        Ok(Some(manner))
    }
}

/// List the monsters that Small World can find from each monster of a deck
#[derive(Args)]
#[command(after_help = "Example:\n  oddsmith deck bridges dragons --to 'Blue-Eyes White Dragon'")]
pub struct Bridges {
    /// The deck's name, or else a file or a link as for `deck import`
    deck: String,
    /// Only from this monster in the hand (repeatable)
    #[arg(long, value_name = "CARD")]
    from: Vec<String>,
    /// Only to this monster (repeatable)
    #[arg(long, value_name = "CARD")]
    to: Vec<String>,
}

impl Bridges {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut problems = Problems::default();
        let source = deck_source(&self.deck, common, output, session, &mut problems).await?;
        let (view, notes) = decks::show_source(library, actor, &source, language).await?;
        let bridges = playing::bridges(library, &view, &self.from, &self.to).await?;
        output.show(
            report::deck_bridges(&view, &bridges).with_notes(&[problems.notes, notes].concat()),
        )
    }
}
