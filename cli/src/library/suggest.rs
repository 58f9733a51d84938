//! `deck suggest`.

use std::path::PathBuf;

use clap::Args;
use oddsmith_adapters::files::decks as deck_files;
use oddsmith_adapters::report;
use oddsmith_application::library::decks::{self, DeckList};
use oddsmith_application::library::lists::{self, Asked, Wish};
use oddsmith_application::{Error, Problems, Result};

use super::format::FormatOptions;
use super::session::Session;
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
    format: FormatOptions,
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
        let list = self.unsaved_list(common, output, session, &mut problems).await?;
        let asked = list.as_ref().map_or(Asked::Saved(&self.deck), Asked::Listed);
        let result = lists::suggest(library, actor, asked, &wish, language).await;
        let suggested = self.format.advised(session, result).await?;
        output.show(report::suggestions(&suggested).with_notes(&problems.notes))
    }

    /// The list of the file or the link that was given, unless a deck has that name.
    async fn unsaved_list(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
        problems: &mut Problems,
    ) -> Result<Option<DeckList>> {
        let source = [PathBuf::from(&self.deck)];
        let Session { library, actor, language } = session;
        // A missing "dragons.ydk" is better told as a missing file than as a missing deck.
        let has_extension = source[0].extension().is_some_and(|it| it == "ydk");
        if !(source[0].is_file() || has_extension || self.deck.contains("://")) {
            return Ok(None);
        }
        match decks::show(library, actor, &self.deck, language).await {
            Err(Error::NotFound(_)) => output.spare(&source)?,
            saved => return saved.map(|_| None),
        }
        let list = deck_files::read_all(&source, common.encoding, problems).pop();
        problems.check().map(|()| list)
    }
}
