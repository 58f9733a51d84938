//! A deck that a command takes by its name, or else from a file or a link.

use std::path::PathBuf;

use oddsmith_adapters::files::decks as deck_files;
use oddsmith_application::library::decks::{self, DeckList};
use oddsmith_application::{Error, Problems, Result};

use super::session::Session;
use crate::options::Common;
use crate::output::Output;

/// The list of the file or the link that was given, unless a deck has that name.
pub async fn unsaved_list(
    deck: &str,
    common: &Common,
    output: &Output,
    session: &Session,
    problems: &mut Problems,
) -> Result<Option<DeckList>> {
    let source = [PathBuf::from(deck)];
    let Session { library, actor, language } = session;
    // A missing "dragons.ydk" is better told as a missing file than as a missing deck.
    let has_extension = source[0].extension().is_some_and(|it| it == "ydk");
    if !(source[0].is_file() || has_extension || deck.contains("://")) {
        return Ok(None);
    }
    match decks::show(library, actor, deck, language).await {
        Err(Error::NotFound(_)) => output.spare(&source)?,
        saved => return saved.map(|_| None),
    }
    let list = deck_files::read_all(&source, common.encoding, problems).pop();
    problems.check().map(|()| list)
}
