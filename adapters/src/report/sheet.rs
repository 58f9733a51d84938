//! CSV that a spreadsheet opens safely.

use std::io::{self, Write};

use serde_json::Value;

use super::json::Rows;

pub(super) struct Sheet<'a> {
    header: Vec<String>,
    rows: Rows<'a, Vec<Value>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new<I>(
        header: impl IntoIterator<Item: ToString>,
        rows: impl Fn() -> I + 'a,
    ) -> Self
    where
        I: Iterator<Item = Vec<Value>> + 'a,
    {
        let header = header.into_iter().map(|title| title.to_string()).collect();
        Self { header, rows: Box::new(move || Box::new(rows())) }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.header.iter().cloned().map(inert))?;
        for row in (self.rows)() {
            writer.write_record(row.into_iter().map(|cell| match cell {
                Value::Null => String::new(),
                Value::String(text) => inert(text),
                number => number.to_string(),
            }))?;
        }
        writer.flush()
    }
}

/// A leading apostrophe stops a spreadsheet from running the text as a formula.
fn inert(text: String) -> String {
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { format!("'{text}") } else { text }
}
