//! A report's main table, for a spreadsheet.

use serde_json::Value;

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

/// A table whose rows are made as they are written, so that memory stays bounded.
///
/// A cell is a [`Value`], which keeps a number apart from a text that looks like one.
pub(crate) struct Sheet<'a> {
    pub(crate) header: Vec<String>,
    make_rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new<I>(
        header: impl IntoIterator<Item: ToString>,
        rows: impl Fn() -> I + 'a,
    ) -> Self
    where
        I: Iterator<Item = Vec<Value>> + 'a,
    {
        let header = header.into_iter().map(|title| title.to_string()).collect();
        Self { header, make_rows: Box::new(move || Box::new(rows())) }
    }

    pub(crate) fn rows(&self) -> Rows<'a> {
        (self.make_rows)()
    }
}
