//! A file that has been read, or that never was on a disk.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use oddsmith_application::Result;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::book::{Book, no_sheets};
use super::encoding::Encoding;
use super::text::{TextFile, read_bytes, read_stream, too_large};

/// A file's name and bytes: the form in which tables, rules and content reach the workbench.
///
/// The name only labels messages and tells the format, by its extension. Nothing opens it. In JSON
/// a file is `{"name": "weapons.csv", "text": "…"}`, or has `"bytes": [255, 254, …]` for its text
/// and perhaps their `"encoding"`. A workbook is told by its bytes, and may name a `"sheet"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputFile {
    name: String,
    bytes: Vec<u8>,
    encoding: Option<Encoding>,
    sheet: Option<String>,
}

impl InputFile {
    /// A file of text, or of bytes in any usual encoding.
    pub fn new(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: contents.into(), encoding: None, sheet: None }
    }

    /// Names the encoding of a file that is not UTF-8 or UTF-16, which is else guessed.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Names the sheet to read, if this is a workbook. Else sheets are found by their names.
    #[must_use]
    pub fn with_sheet(self, sheet: Option<&str>) -> Self {
        Self { sheet: sheet.map(str::to_owned), ..self }
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The file and the sheet that `FILE#Sheet` names. A path that exists is never split, so the
    /// name of a file may hold a `#`, and so may that of a sheet.
    pub fn split_path(path: &Path) -> (PathBuf, Option<String>) {
        let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
        let mut splits = text.rmatch_indices('#').map(|(at, _)| (&text[..at], &text[at + 1..]));
        match splits.find(|(file, _)| Path::new(file).exists() && !Path::new(file).is_dir()) {
            Some((file, sheet)) => (file.into(), Some(sheet.to_owned())),
            None => (path.to_owned(), None),
        }
    }

    /// Reads a file of up to 16 MiB from the disk. The path may end in `#Sheet`.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_up_to(path, TextFile::MAX_BYTES)
    }

    /// Reads a file from the disk, unless it has more than `limit` bytes.
    pub fn read_up_to(path: &Path, limit: u64) -> Result<Self> {
        let (path, sheet) = Self::split_path(path);
        Ok(Self { sheet, ..Self::new(&path.display().to_string(), read_bytes(&path, limit)?) })
    }

    /// Reads up to 16 MiB from a stream, such as standard input, which messages call `name`.
    pub fn read_from(name: &str, stream: impl Read) -> Result<Self> {
        Ok(Self::new(name, read_stream(name, Ok(stream), TextFile::MAX_BYTES)?))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its text, under the same limit as a file on the disk.
    pub(crate) fn decode(&self) -> Result<TextFile> {
        self.decode_up_to(TextFile::MAX_BYTES)
    }

    pub(crate) fn decode_up_to(&self, limit: u64) -> Result<TextFile> {
        if self.bytes.len() as u64 > limit {
            return Err(too_large(&self.name, limit));
        }
        let text = TextFile::decode_as(&self.name, &self.bytes, self.encoding)?;
        match &self.sheet {
            Some(sheet) => Err(no_sheets(&self.name, sheet).into()),
            None => Ok(text),
        }
    }

    /// Its named tables: the sheets of a workbook, or its text under the stem of its name.
    pub(crate) fn book(&self) -> Result<Book> {
        self.book_up_to(TextFile::MAX_BYTES)
    }

    pub(crate) fn book_up_to(&self, limit: u64) -> Result<Book> {
        if self.bytes.len() as u64 > limit {
            return Err(too_large(&self.name, limit));
        }
        Book::read(&self.name, &self.bytes, self.sheet.as_deref(), self.encoding)
    }
}

/// A file as a request writes it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    name: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<Cow<'a, [u8]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<Cow<'a, str>>,
}

impl Serialize for InputFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = Cow::from(&self.name);
        let encoding = self.encoding.map(|encoding| encoding.to_string());
        let sheet = self.sheet.as_deref().map(Cow::from);
        let text = str::from_utf8(&self.bytes).ok().map(Cow::from);
        let bytes = text.is_none().then(|| Cow::from(&self.bytes));
        Written { name, text, bytes, encoding, sheet }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for InputFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Written { name, text, bytes, encoding, sheet } = Written::deserialize(deserializer)?;
        let encoding = encoding.map(|name| name.parse()).transpose().map_err(de::Error::custom)?;
        let file = match (text, bytes) {
            (Some(text), None) => Ok(Self::new(&name, text.into_owned())),
            (None, Some(bytes)) => Ok(Self::new(&name, bytes)),
            _ => Err(de::Error::custom(format!("the file {name} needs either `text` or `bytes`"))),
        };
        Ok(file?.with_encoding(encoding).with_sheet(sheet.as_deref()))
    }
}
