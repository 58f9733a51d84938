//! From bytes in any usual encoding to text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oddsmith_application::{Error, Problem, Result};

/// A file's name and text, with `\n` ending its lines.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl TextFile {
    /// The largest text file that is read, in bytes.
    pub(crate) const MAX_BYTES: u64 = 16 << 20;

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&path.display().to_string(), &read_bytes(path, Self::MAX_BYTES)?)
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
    /// Messages call the file `name`, whose extension may also tell its format.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let refuse = |message: &str| Error::from(Problem::new(message).in_file(name, None));
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(refuse(
                "this is a workbook or an archive, not text; save the sheet as CSV",
            ));
        }
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        if damaged {
            return Err(refuse(&format!(
                "this is not valid {}; save it as UTF-8",
                encoding.name()
            )));
        }
        // DOS tools end a file with ^Z, and some editors pad it with zeros.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        if text.contains('\0') {
            return Err(refuse("this is a binary file, not text"));
        }
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        // Text pasted from a web page or a chat brings no-break spaces and a code fence.
        let text = text.replace('\u{a0}', " ");
        let fenced = text.trim_end().strip_suffix("```").filter(|_| text.starts_with("```"));
        let inside = fenced.and_then(|fenced| Some(fenced[fenced.find('\n')?..].to_owned()));
        Ok(Self { name: name.to_owned(), text: inside.unwrap_or(text) })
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

    pub(crate) fn problem(
        &self,
        line: impl Into<Option<usize>>,
        message: impl ToString,
    ) -> Problem {
        Problem::new(message.to_string()).in_file(&self.name, line)
    }
}

pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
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
    Error::TooLarge(format!("{name} is past the limit of {} MiB", limit >> 20))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(512)];
    let mostly_zero = |parity: usize| {
        start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count() > start.len() / 4
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Turns byte offsets into line numbers.
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub(crate) fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
