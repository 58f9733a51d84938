//! A report as a file to save.

use std::io::{self, Write};

use oddsmith_application::{Error, Result};

use crate::report::{Format, Report};
use crate::web::visit::Reply;
use crate::web::{lanes, limits};

/// A download is made whole in memory before it is sent.
const MOST_MIB: usize = 64;
/// A file of more than this is slow enough to make that its request is heavy.
const LIGHT_BYTES: usize = 1 << 20;

/// Its hints are worded plainly, as a file has none of the page's controls.
pub(super) fn download(report: Report<'_>, format: Format, name: &str) -> Result<Reply> {
    let bytes = written(&report, format)?;
    Ok(Reply::File { kind: format.media_type(), save_as: Some(name.to_owned()), bytes })
}

/// A report in a format, unless it is too long or its request is cancelled.
pub(super) fn written(report: &Report<'_>, format: Format) -> Result<Vec<u8>> {
    let mut file = Bounded(Vec::new());
    let written = report.write(format, &mut file);
    limits::go_on(false).map_err(lanes::explained)?;
    written.map_err(|error| {
        Error::TooLarge(error.get_ref().map_or_else(
            || format!("this file is past the limit of {MOST_MIB} MiB for a download"),
            ToString::to_string,
        ))
    })?;
    Ok(file.0)
}

/// Bytes that refuse to grow past the limit.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.0.len() + bytes.len();
        if length > MOST_MIB << 20 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        limits::go_on(length > LIGHT_BYTES).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
