//! Pictures in SVG. Every length is in the units of a picture's `viewBox`.
//!
//! Charts and heat maps take their colours from the style of an HTML page. Lanes carry their own,
//! so they are the only picture that can be written as a file by itself.

pub(crate) mod charts;
pub(crate) mod heat_map;
pub(crate) mod lanes;

use std::io::{self, Write};

use oddsmith_application::Wording;

use crate::report::model::{Block, Contents};

/// Writes the first picture of the page that can stand alone.
pub(crate) fn write(contents: &Contents<'_>, _: Wording, out: &mut dyn Write) -> io::Result<()> {
    for block in &contents.page.blocks {
        if let Block::Lanes(marks) = block {
            return out.write_all(lanes::picture(marks).as_bytes());
        }
    }
    Err(io::Error::other("this result has no picture"))
}
