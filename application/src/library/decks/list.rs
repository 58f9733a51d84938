//! A deck as a file gives it, before the library has been asked for its cards.

use oddsmith_domain::deck::Section;

use crate::library::model::{KeptFormat, SidingPlan};
use crate::{Error, Problem};

/// The most cards of an imported deck, legal or not.
pub const MAX_CARDS: usize = 2000;

/// One line of a deck's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number in the file.
    pub number: usize,
    /// Its section, if the file says.
    pub section: Option<Section>,
    /// A passcode or a name.
    pub card: String,
    /// Its copies.
    pub copies: u32,
    /// The name that goes with a passcode. It decides if no card has the passcode.
    pub name: Option<String>,
    /// What else the line says, such as a set code, which is of no use.
    pub remark: Option<String>,
    /// Other ways to read the line, the likeliest first, for when this one names no card. Only the
    /// library can tell "7 Colored Fish" from seven copies of a card.
    pub other_readings: Vec<Line>,
    /// Whether it stands as a title would, and so is one if it names no card.
    pub may_be_title: bool,
}

/// A deck as its file gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    /// What messages call the file.
    pub file: String,
    /// The name that it suggests.
    pub name: String,
    /// Its cards.
    pub lines: Vec<Line>,
    /// What the file holds that was not used.
    pub notes: Vec<Problem>,
    /// The rows that could not be read, where the file is that of a collection.
    pub faulty_rows: Vec<Problem>,
    /// The format that it keeps, which only JSON can say.
    pub format: KeptFormat,
    /// Its siding plans, likewise.
    pub plans: Vec<SidingPlan>,
}

impl DeckList {
    /// Has each fault of the input name the list's file.
    pub(super) fn blamed(&self, error: Error) -> Error {
        if !matches!(error, Error::Invalid(_) | Error::NotFound(_) | Error::TooLarge(_)) {
            return error;
        }
        let problems = error.into_problems().into_iter();
        Error::Invalid(problems.map(|problem| problem.in_file(&self.file, None)).collect())
    }
}

impl Line {
    /// A line that can be read in only one way.
    pub fn new(number: usize, section: Option<Section>, card: &str, copies: u32) -> Self {
        Self {
            number,
            section,
            card: card.to_owned(),
            copies,
            name: None,
            remark: None,
            other_readings: Vec::new(),
            may_be_title: false,
        }
    }

    /// Every way to read it, the likeliest first.
    pub(super) fn readings(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.other_readings)
    }
}
