//! Finding the card of each line of a list.

mod counting;

use std::collections::HashMap;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::list::{DeckList, Line, MAX_CARDS};
use crate::library::cards::{self, NameIndex, NameMatch};
use crate::library::model::{ENGLISH, search_key};
use crate::library::{Cards, Library};
use crate::{Code, Error, Problem, Problems, Result, names};

pub(crate) use counting::count_copies;

/// Lists are read no further than this many faults, since each unknown name costs a search of all
/// names for the nearest.
const MOST_FAULTS: usize = 20;
/// The most different names that one import looks up: twice those of all the cards there are.
const MOST_NAMES: usize = 30_000;
/// After so many names, loading them all costs less than asking for each. Chosen by trial.
const NAMES_WORTH_AN_INDEX: usize = 500;
/// The most remarks that the note on them quotes.
const REMARKS_QUOTED: usize = 8;

/// Turns lists into decks, and gathers the faults and notes of them all.
pub(super) struct Identifier<'a> {
    library: &'a Library,
    /// The cards that have each name that was looked up.
    called: HashMap<String, Called>,
    most_names: usize,
    index: Option<NameIndex>,
    pub(super) problems: Problems,
}

#[derive(Clone)]
struct Called {
    /// The one that the name means, unless it means none or several.
    meant: Option<Passcode>,
    all: Vec<Passcode>,
}

/// The way in which a line was read, and its card.
struct Choice<'a> {
    reading: &'a Line,
    passcode: Passcode,
}

impl<'a> Identifier<'a> {
    pub(super) fn new(library: &'a Library) -> Self {
        let (called, problems) = Default::default();
        Self { library, called, most_names: MOST_NAMES, index: None, problems }
    }

    /// The deck of a list. It lacks the lines whose faults are in `problems`.
    pub(super) async fn deck(&mut self, list: &DeckList, sort: bool) -> Result<Deck> {
        check_size(list, list.lines.iter().map(fewest_copies))?;
        let readings = list.lines.iter().flat_map(Line::readings);
        let written = readings.filter_map(passcode_of).collect();
        let written = self.library.cards.cards(written, ENGLISH.to_owned()).await?;
        let mut choices = Vec::new();
        for line in &list.lines {
            if self.problems.errors.len() >= MOST_FAULTS {
                break;
            }
            match self.choose(list, line, &written).await? {
                Some(choice) => choices.push(choice),
                None => self.report_unknown(list, line).await,
            }
        }
        check_size(list, choices.iter().map(|choice| choice.reading.copies))?;
        self.note_unused(list, &choices);

        let passcodes = choices.iter().map(|choice| choice.passcode).collect();
        let cards = self.library.cards.cards(passcodes, ENGLISH.to_owned()).await?;
        let mut deck = Deck::default();
        for Choice { reading, passcode } in choices {
            let is_extra = cards.card(passcode).is_some_and(Card::is_extra);
            let usual_section = if is_extra { Section::Extra } else { Section::Main };
            let copies = std::iter::repeat_n(passcode, reading.copies as usize);
            deck.section_mut(reading.section.unwrap_or(usual_section)).extend(copies);
        }
        if sort {
            deck.sort_sections(&*cards);
        }
        Ok(deck)
    }

    /// The first reading that names a card. Failing that, a passcode is taken as it is.
    async fn choose<'l>(
        &mut self,
        list: &DeckList,
        line: &'l Line,
        written: &Cards,
    ) -> Result<Option<Choice<'l>>> {
        for reading in line.readings() {
            let found = match passcode_of(reading) {
                Some(passcode) => self.card_of_passcode(list, reading, passcode, written).await?,
                None => self.look_up(&reading.card).await?.meant,
            };
            if let Some(passcode) = found {
                return Ok(Some(Choice { reading, passcode }));
            }
        }
        let as_written = |reading| Some(Choice { reading, passcode: passcode_of(reading)? });
        Ok(line.readings().find_map(as_written))
    }

    /// The card of a passcode, or else of the name beside it. A note says where they disagree.
    async fn card_of_passcode(
        &mut self,
        list: &DeckList,
        reading: &Line,
        passcode: Passcode,
        written: &Cards,
    ) -> Result<Option<Passcode>> {
        let card = written.card(passcode);
        let Some(name) = &reading.name else { return Ok(card.map(|_| passcode)) };
        let shown = names::shortened(name);
        let Some(card) = card else {
            let meant = self.look_up(name).await?.meant;
            if meant.is_some() && *name != reading.card {
                let message = format!(
                    "no card has the passcode {passcode}, so \"{shown}\" was taken by name"
                );
                self.note(list, reading.number, message);
            }
            return Ok(meant);
        };
        if search_key(name) != search_key(&card.name) {
            let all = self.look_up(name).await?.all;
            if !all.is_empty() && !all.contains(&card.id) {
                let message =
                    format!("{passcode} was taken, which is {}, not \"{shown}\"", card.name);
                self.note(list, reading.number, message);
            }
        }
        Ok(Some(passcode))
    }

    async fn look_up(&mut self, name: &str) -> Result<Called> {
        if let Some(called) = self.called.get(name) {
            return Ok(called.clone());
        }
        if self.called.len() == self.most_names {
            let message = format!("the lists are past the limit of {MOST_NAMES} different names");
            return Err(Error::TooLarge(message));
        }
        if self.called.len() == NAMES_WORTH_AN_INDEX {
            self.index = Some(NameIndex::load(self.library).await?);
        }
        let namesakes = match &self.index {
            Some(index) => index.namesakes(name, ENGLISH),
            None => cards::namesakes(self.library, name, ENGLISH).await?,
        };
        let called = Called {
            meant: match cards::likeliest(&namesakes)[..] {
                [only] => Some(only.id),
                _ => None,
            },
            all: namesakes.iter().map(|namesake| namesake.card().id).collect(),
        };
        self.called.insert(name.to_owned(), called.clone());
        Ok(called)
    }

    /// Says why a line names no card.
    async fn report_unknown(&mut self, list: &DeckList, line: &Line) {
        if line.may_be_title {
            let title = names::shortened(&line.card);
            let mut message = format!("\"{title}\" is no card, and was taken for a title");
            if let Err(Error::NotFound(unknown)) =
                cards::resolve(self.library, &line.card, NameMatch::Whole).await
                && let Some(start) = unknown.find("; did you mean")
            {
                message.push_str(&unknown[start..]);
            }
            self.note(list, line.number, message);
            return;
        }
        let error = match cards::resolve(self.library, &barest(line).card, NameMatch::Whole).await {
            Err(error) => error,
            Ok(_) => Error::invalid("the cards changed while the list was read; try again"),
        };
        for problem in error.into_problems() {
            self.problems.error(problem.in_file(&list.file, line.number));
        }
    }

    fn note_unused(&mut self, list: &DeckList, choices: &[Choice<'_>]) {
        let mut remarks = Vec::new();
        for Choice { reading, .. } in choices {
            if let Some(remark) = &reading.remark {
                remarks.push(format!("\"{}\" (line {})", names::shortened(remark), reading.number));
            }
            if reading.copies == 0 {
                let card = names::shortened(&reading.card);
                self.note(list, reading.number, format!("{card} has 0 copies, and was left out"));
            }
        }
        if !remarks.is_empty() {
            let remarks = names::listed(&remarks, REMARKS_QUOTED);
            self.note(list, None, format!("set codes and remarks were not used: {remarks}"));
        }
        self.problems.notes.extend_from_slice(&list.notes);
    }

    fn note(&mut self, list: &DeckList, line: impl Into<Option<usize>>, message: String) {
        let note = Problem::new(message).in_file(&list.file, line).with_code(Code::Note);
        self.problems.notes.push(note);
    }
}

/// The reading that has the least besides a name.
fn barest(line: &Line) -> &Line {
    line.readings().min_by_key(|reading| reading.card.len()).unwrap_or(line)
}

fn passcode_of(reading: &Line) -> Option<Passcode> {
    reading.card.parse().ok().map(Passcode)
}

/// A line costs a look-up even if it has no copies, so it counts for one.
fn fewest_copies(line: &Line) -> u32 {
    line.readings().map(|reading| reading.copies).min().unwrap_or_default().max(1)
}

fn check_size(list: &DeckList, copies: impl Iterator<Item = u32>) -> Result<()> {
    if copies.map(u64::from).sum::<u64>() > MAX_CARDS as u64 {
        let file = &list.file;
        return Err(Error::TooLarge(format!("{file} is past the limit of {MAX_CARDS} cards")));
    }
    Ok(())
}
