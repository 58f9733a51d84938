//! From bytes in any usual encoding to text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use oddsmith_application::{Code, Error, Hint, Problem, Result};

use super::encoding::{self, Encoding, Reading};
use super::grid::{Grid, Place};

pub(crate) const MEBIBYTE: u64 = 1 << 20;
/// How a zip archive starts, and so an `.xlsx` or an `.ods`.
pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How a compound file of Microsoft's starts, and so an `.xls`.
const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The ^Z with which DOS tools end a file.
const DOS_END_OF_FILE: char = '\u{1a}';
const NO_BREAK_SPACE: char = '\u{a0}';
const CODE_FENCE: &str = "```";
/// A byte-order mark and a zero-width space, which pasting leaves in cells.
const INVISIBLE: [char; 2] = [BYTE_ORDER_MARK, '\u{200b}'];

/// A file's name and text, with `\n` ending its lines. Within this crate it may also be a sheet of
/// a workbook, which has cells in place of a text.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The encoding, if it was a guess that may be wrong.
    guessed: Option<Encoding>,
    grid: Option<Arc<Grid>>,
}

impl TextFile {
    /// The largest text file that is read, in bytes.
    pub(crate) const MAX_BYTES: u64 = 16 * MEBIBYTE;

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_as(path, None)
    }

    /// Reads a file that is in `encoding`, unless it is plainly UTF-8 or UTF-16.
    pub fn read_as(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        Self::decode_as(&path.display().to_string(), &read_bytes(path, Self::MAX_BYTES)?, encoding)
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else guesses the encoding.
    /// Messages call the file `name`, whose extension may also tell its format.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::decode_as(name, bytes, None)
    }

    /// Says which encoding it was read in, if that was a guess which may be wrong.
    pub fn note(&self) -> Option<Problem> {
        let message = format!("this is not UTF-8, and was read as {}", self.guessed?);
        Some(self.problem(None, message).with_code(Code::Note).with_hint(Hint::NameEncoding))
    }

    /// Text that needs no decoding.
    pub(crate) fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), guessed: None, grid: None }
    }

    /// A sheet of the workbook `file`, which messages call `game.xlsx#Units`.
    pub(super) fn of_sheet(file: &str, grid: Grid) -> Self {
        let name = format!("{file}#{}", grid.name);
        Self { name, text: String::new(), guessed: None, grid: Some(Arc::new(grid)) }
    }

    /// A sheet with the text that copying it would give, for a reader that goes by lines.
    pub(super) fn with_copied_text(&self, most_bytes: usize) -> Result<Self> {
        let text =
            self.grid.as_ref().map_or(Some(self.text.clone()), |grid| grid.copied(most_bytes));
        Ok(Self {
            text: text.ok_or_else(|| too_large(&self.name, most_bytes as u64))?,
            ..self.clone()
        })
    }

    pub(super) fn grid(&self) -> Option<&Arc<Grid>> {
        self.grid.as_ref()
    }

    pub(crate) fn is_sheet(&self) -> bool {
        self.grid.is_some()
    }

    /// Whether it is all that its file shows, so that the name of the file may stand for it.
    pub(crate) fn is_alone(&self) -> bool {
        self.grid.as_ref().is_none_or(|grid| grid.is_alone)
    }

    /// What it is called as a table: the name of a sheet, or the stem of a file of text.
    pub(crate) fn table_name(&self) -> String {
        self.grid.as_ref().map_or_else(|| self.stem(), |grid| grid.name.clone())
    }

    /// The path of its file, without the name of any sheet.
    fn path(&self) -> &Path {
        let sheet = self.grid.as_ref().map_or(0, |grid| "#".len() + grid.name.len());
        Path::new(&self.name[..self.name.len() - sheet])
    }

    pub(crate) fn decode_as(name: &str, bytes: &[u8], named: Option<Encoding>) -> Result<Self> {
        let reading = encoding::reading(bytes, named);
        let guessed = reading.is_doubtful.then_some(reading.encoding);
        match to_text(bytes, &reading) {
            Ok(text) => Ok(Self { name: name.to_owned(), text, guessed, grid: None }),
            Err(cause) => Err(Problem::new(cause).in_file(name, None).into()),
        }
    }

    /// The extension of its name, in lower case. That of a workbook says nothing of a sheet.
    pub(crate) fn extension(&self) -> String {
        let extension = self.path().extension().filter(|_| !self.is_sheet()).unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }

    /// Its name without folder or extension.
    pub(crate) fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A fault of this file, or of one of its lines.
    pub(crate) fn problem(
        &self,
        line: impl Into<Option<usize>>,
        message: impl ToString,
    ) -> Problem {
        let problem = Problem::new(message.to_string()).in_file(&self.name, line);
        if self.is_sheet() { problem.in_sheet() } else { problem }
    }

    /// A fault of one cell of a sheet.
    pub(super) fn cell_problem(&self, place: Place, message: impl ToString) -> Problem {
        self.problem(place.row as usize + 1, message).in_cell(place)
    }
}

/// Whether these bytes start as a workbook's do, in any format.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE)
}

/// The extension for a text that came without a name: `json` if it is JSON, and else the `usual` one.
pub(crate) fn extension_for<'a>(text: &[u8], usual: &'a str) -> &'a str {
    // TOML may start with a bracket too, but a table's header does not.
    match text.trim_ascii_start().first() {
        Some(b'{') if usual != "odds" => "json",
        Some(b'[') if usual == "csv" => "json",
        _ => usual,
    }
}

/// A cell without the spaces and the invisible letters around it.
pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || INVISIBLE.contains(&letter))
}

/// The bytes of a file, unless it has more than `limit`.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_stream(path.display(), File::open(path), limit)
}

/// The bytes of whatever was `opened`, unless it has more than `limit`.
pub(super) fn read_stream(
    name: impl Display,
    opened: io::Result<impl Read>,
    limit: u64,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A pipe or a device has no size to ask for, so one byte more than the limit is read instead.
    let read = opened.and_then(|stream| stream.take(limit + 1).read_to_end(&mut bytes));
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(Error::NotFound(format!("{name}: no such file")))
        }
        Err(error) => Err(Error::Unavailable(format!("cannot read {name}: {error}"))),
        Ok(length) if length as u64 > limit => Err(too_large(name, limit)),
        Ok(_) => Ok(bytes),
    }
}

pub(super) fn too_large(name: impl Display, limit: u64) -> Error {
    Error::TooLarge(format!("{name} is past the limit of {} MiB", limit / MEBIBYTE))
}

/// The text of `bytes`, or why they are not text.
fn to_text(bytes: &[u8], reading: &Reading) -> Result<String, String> {
    if is_workbook(bytes) {
        return Err("this is a workbook or an archive, and text is expected here".to_owned());
    }
    let Reading { encoding, start, .. } = *reading;
    let (text, is_damaged) = encoding.0.decode_without_bom_handling(&bytes[start..]);
    if is_damaged {
        return Err(format!("this is not valid {encoding}; save it as UTF-8"));
    }
    // A file that was converted may have a second mark, and some editors pad one with zeros.
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches([DOS_END_OF_FILE, '\0']);
    if text.contains('\0') {
        return Err("this is a binary file, not text".to_owned());
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text pasted from a web page or a chat brings no-break spaces and a code fence.
    let text = text.replace(NO_BREAK_SPACE, " ");
    Ok(match inside_code_fence(&text) {
        Some(inside) => inside.to_owned(),
        None => text,
    })
}

/// What a fence around the whole text holds. Its first line break stays, to keep line numbers.
fn inside_code_fence(text: &str) -> Option<&str> {
    if !text.starts_with(CODE_FENCE) {
        return None;
    }
    let unclosed = text.trim_end().strip_suffix(CODE_FENCE)?;
    Some(&unclosed[unclosed.find('\n')?..])
}

/// Turns byte offsets into line numbers.
pub(crate) struct Lines {
    /// The offset of each line break.
    ends: Vec<usize>,
}

impl Lines {
    pub(crate) fn new(text: &str) -> Self {
        Self { ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// The number of the line that holds `offset`, from 1.
    pub(crate) fn at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end < offset) + 1
    }
}
