//! From bytes in any usual encoding to text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oddsmith_application::{Error, Problem, Result};

pub(crate) const MEBIBYTE: u64 = 1 << 20;
/// How a zip archive starts, and so an `.xlsx` or an `.ods`.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How a compound file of Microsoft's starts, and so an `.xls`.
const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The ^Z with which DOS tools end a file.
const DOS_END_OF_FILE: char = '\u{1a}';
const NO_BREAK_SPACE: char = '\u{a0}';
const CODE_FENCE: &str = "```";
/// How many bytes are looked at to tell UTF-16 without a byte-order mark: a few lines' worth.
const SAMPLE_BYTES: usize = 512;

/// A file's name and text, with `\n` ending its lines.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl TextFile {
    /// The largest text file that is read, in bytes.
    pub(crate) const MAX_BYTES: u64 = 16 * MEBIBYTE;

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&path.display().to_string(), &read_bytes(path, Self::MAX_BYTES)?)
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
    /// Messages call the file `name`, whose extension may also tell its format.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        match to_text(bytes) {
            Ok(text) => Ok(Self { name: name.to_owned(), text }),
            Err(cause) => Err(Problem::new(cause).in_file(name, None).into()),
        }
    }

    /// The extension of its name, in lower case.
    pub(crate) fn extension(&self) -> String {
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }

    /// Its name without folder or extension.
    pub(crate) fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A fault of this file, or of one of its lines.
    pub(crate) fn problem(
        &self,
        line: impl Into<Option<usize>>,
        message: impl ToString,
    ) -> Problem {
        Problem::new(message.to_string()).in_file(&self.name, line)
    }
}

/// The bytes of a file, unless it has more than `limit`.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A pipe or a device has no size to ask for, so one byte more than the limit is read instead.
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let name = path.display();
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
fn to_text(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE) {
        return Err("this is a workbook or an archive, not text; save the sheet as CSV".to_owned());
    }
    let (encoding, mark_length) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    if is_damaged {
        return Err(format!("this is not valid {}; save it as UTF-8", encoding.name()));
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

/// The encoding of bytes that have no byte-order mark.
///
/// In UTF-16 a Latin letter is one byte and a zero, and the side that the zeros are on tells the
/// byte order. Other text is rarely valid UTF-8 by chance, and any bytes are valid Windows-1252.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let pairs = sample.len() / 2;
    let is_mostly_zero = |place_in_pair: usize| {
        let every_other = sample.iter().skip(place_in_pair).step_by(2);
        every_other.filter(|&&byte| byte == 0).count() > pairs / 2
    };
    match (is_mostly_zero(0), is_mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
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
