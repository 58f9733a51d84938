//! What a request holds, for a server to judge before any of it is read.

use crate::files::InputFile;
use crate::workbench::fields::NameOrFile;

/// The parts of a request whose number or length no budget counts.
#[derive(Default)]
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only a server judges them"))]
pub struct Demand<'a> {
    pub(crate) lists: Vec<(List, &'a [String])>,
    pub(crate) texts: Vec<&'a str>,
    pub(crate) files: Vec<&'a InputFile>,
    /// How often each line of dice is rolled.
    pub(crate) times: u32,
    /// Whether it uses every core, or takes much memory before its budget is touched.
    pub(crate) is_heavy: bool,
}

/// What the items of a list are.
#[derive(Clone, Copy)]
pub(crate) enum List {
    /// Dice that are each rolled or solved.
    Lines,
    /// Names and their values, of which each variant keeps a copy.
    Variations,
    /// What is applied to each roll or to each row, such as modifiers and filters.
    Items,
    /// What is only looked up, once.
    Names,
}

impl<'a> Demand<'a> {
    pub(super) fn lists<const N: usize>(mut self, of: List, all: [&'a Vec<String>; N]) -> Self {
        self.lists.extend(all.map(|items| (of, items.as_slice())));
        self
    }

    pub(super) fn texts<const N: usize>(mut self, all: [&'a String; N]) -> Self {
        self.texts.extend(all.map(String::as_str));
        self
    }

    pub(super) fn optional_texts<const N: usize>(mut self, all: [&'a Option<String>; N]) -> Self {
        self.texts.extend(all.into_iter().filter_map(Option::as_deref));
        self
    }

    pub(super) fn files(mut self, all: impl IntoIterator<Item = &'a InputFile>) -> Self {
        self.files.extend(all);
        self
    }

    /// A rule, a script or a scenario, with its tables.
    pub(super) fn source(
        mut self,
        source: Option<&'a NameOrFile>,
        tables: &'a [InputFile],
    ) -> Self {
        match source {
            Some(NameOrFile::Name(name)) => self.texts.push(name),
            Some(NameOrFile::File(file)) => self.files.push(file),
            None => {}
        }
        self.files(tables)
    }

    pub(super) fn heavy_if(self, is_heavy: bool) -> Self {
        Self { is_heavy: self.is_heavy || is_heavy, ..self }
    }
}
