//! A report as a file to save.

use std::io::{self, Write};

use oddsmith_application::{Error, Result};

use crate::report::{Format, Report};
use crate::web::advice::with_controls;
use crate::web::visit::Reply;

/// A download is made whole in memory before it is sent.
const MOST_MIB: usize = 64;

/// Every format of a report that has `others` besides the usual ones.
pub(super) fn formats(others: &[Format]) -> Vec<Format> {
    [others, &[Format::Json, Format::Html, Format::Text]].concat()
}

pub(super) fn download(report: Report<'_>, format: Format, name: &str) -> Result<Reply> {
    let mut file = Bounded(Vec::new());
    report.worded(with_controls).write(format, &mut file).map_err(|_| {
        Error::TooLarge(format!("this file is past the limit of {MOST_MIB} MiB for a download"))
    })?;
    let kind = match format {
        Format::Text => "text/plain; charset=utf-8",
        Format::Json => "application/json",
        Format::Csv => "text/csv; charset=utf-8",
        Format::Svg => "image/svg+xml",
        Format::Html => "text/html; charset=utf-8",
    };
    Ok(Reply::File { kind, save_as: Some(name.to_owned()), bytes: file.0 })
}

/// Bytes that refuse to grow past the limit.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_MIB << 20 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
