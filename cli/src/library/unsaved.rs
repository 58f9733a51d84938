//! A deck that a command takes by its name, or else from a file or a link.

use std::path::PathBuf;

use oddsmith_adapters::files::decks as deck_files;
use oddsmith_application::library::decks::{self, DeckSource};
use oddsmith_application::{Error, Problems, Result};

use super::session::Session;
use crate::options::Common;
use crate::output::Output;

/// The deck with this name, or else the list in that file or link.
pub async fn deck_source(
    deck: &str,
    common: &Common,
    output: &Output,
    session: &Session,
    problems: &mut Problems,
) -> Result<DeckSource> {
    let source = [PathBuf::from(deck)];
    let Session { library, actor, language } = session;
    let by_name = || DeckSource::Saved(deck.to_owned());
    // A missing "dragons.ydk" is better told as a missing file than as a missing deck.
    let has_extension = source[0].extension().is_some_and(|it| it == "ydk");
    if !(source[0].is_file() || has_extension || deck.contains("://")) {
        return Ok(by_name());
    }
    match decks::show(library, actor, deck, language).await {
        Err(Error::NotFound(_)) => output.spare(&source)?,
        saved => return saved.map(|_| by_name()),
    }
    let list = deck_files::read_all(&source, common.encoding, problems).pop();
    problems.check().map(|()| list.map_or_else(by_name, DeckSource::Listed))
}
