//! Adding up the cards of lists that may be very long, and need not be faultless.

use oddsmith_domain::deck::Collection;

use super::{Identifier, barest, passcode_of};
use crate::library::Library;
use crate::library::decks::list::{DeckList, Line};
use crate::library::model::ENGLISH;
use crate::{Code, Problem, Problems, Result, names};

/// So many unknown names are told their nearest, which costs a search of all names each.
const MOST_SUGGESTIONS: usize = 10;
/// A fault of a whole file can earn a note on every row, and the first few say enough.
const MOST_NOTES: usize = 30;

/// The copies that the lists have of each passcode, with their notes, and as errors the rows that
/// were left out.
pub(crate) async fn count_copies(
    library: &Library,
    lists: &[DeckList],
) -> Result<(Collection, Problems)> {
    let mut identifier = Identifier { most_names: usize::MAX, ..Identifier::new(library) };
    let mut copies = Vec::new();
    for list in lists {
        let written = list.lines.iter().flat_map(Line::readings).filter_map(passcode_of);
        let written = library.cards.cards(written.collect(), ENGLISH.to_owned()).await?;
        // A checklist has a row for every card there is, and most are not owned.
        let (empty, filled): (Vec<&Line>, Vec<&Line>) =
            list.lines.iter().partition(|line| line.readings().all(|reading| reading.copies == 0));
        if !empty.is_empty() {
            let rows = names::counted(empty.len(), "row");
            identifier.note(list, None, format!("left out for having 0 copies: {rows}"));
        }
        let mut choices = Vec::new();
        for line in filled {
            match identifier.choose(list, line, &written).await? {
                Some(choice) => choices.push(choice),
                None => identifier.skip(list, line).await?,
            }
        }
        identifier.note_unused(list, &choices);
        copies.extend(choices.iter().map(|choice| (choice.passcode, choice.reading.copies)));
    }

    let mut problems = identifier.problems;
    let Problems { errors, notes, .. } = &mut problems;
    errors.extend(lists.iter().flat_map(|list| &list.faulty_rows).cloned());
    errors.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
    if notes.len() > MOST_NOTES {
        let more = names::counted(notes.drain(MOST_NOTES..).count(), "more note");
        notes.push(Problem::new(format!("and {more}")).with_code(Code::Note));
    }
    Ok((copies.into_iter().collect(), problems))
}

impl Identifier<'_> {
    async fn skip(&mut self, list: &DeckList, line: &Line) -> Result<()> {
        if self.problems.errors.len() < MOST_SUGGESTIONS {
            self.report_unknown(list, line).await;
            return Ok(());
        }
        let name = &barest(line).card;
        let message = if self.look_up(name).await?.all.is_empty() {
            names::unknown("card", name, None)
        } else {
            format!("several cards are called \"{}\"; give the passcode", names::shortened(name))
        };
        self.problems.errors.push(Problem::new(message).in_file(&list.file, line.number));
        Ok(())
    }
}
