//! A report as a file to save.

use std::io::{self, Write};

use oddsmith_application::{Error, Result};

use crate::report::{Format, Report};
use crate::web::visit::Reply;

/// A download is made whole in memory before it is sent.
const MOST_MIB: usize = 64;

/// Its hints are worded plainly, as a file has none of the page's controls.
pub(super) fn download(report: Report<'_>, format: Format, name: &str) -> Result<Reply> {
    let mut file = Bounded(Vec::new());
    report.write(format, &mut file).map_err(|error| {
        Error::TooLarge(error.get_ref().map_or_else(
            || format!("this file is past the limit of {MOST_MIB} MiB for a download"),
            ToString::to_string,
        ))
    })?;
    Ok(Reply::File { kind: format.media_type(), save_as: Some(name.to_owned()), bytes: file.0 })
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
