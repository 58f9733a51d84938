//! `deck suggest`.

use clap::Args;
use oddsmith_adapters::report;
use oddsmith_application::library::lists::{self, Wish};
use oddsmith_application::{Problems, Result};

use super::format::FormatOverrides;
use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};

/// Suggest cards to add to a deck, and cards to cut
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith deck suggest dragons
  oddsmith deck suggest dragons.ydk --limit 5 --banlist '2026.05 TCG' --owned")]
pub struct Suggest {
    /// The name of a deck, or else a file or a link as for `deck import`
    deck: String,
    /// How many cards to suggest, up to 100
    #[arg(long, value_name = "N", default_value_t = Wish::default().limit)]
    limit: usize,
    /// Suggest no more copies of a card than your collection has
    #[arg(long)]
    owned: bool,
    #[command(flatten)]
    format: FormatOverrides,
}

impl Suggest {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut wish = Wish::default();
        wish.limit = self.limit;
        wish.format = self.format.choice()?;
        wish.owned = self.owned;
        let mut problems = Problems::default();
        let source = deck_source(&self.deck, common, output, session, &mut problems).await?;
        let result = lists::suggest(library, actor, &source, &wish, language).await;
        let suggested = self.format.advised(session, result).await?;
        output.show(report::suggestions(&suggested).with_notes(&problems.notes))
    }
}
