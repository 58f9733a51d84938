//! The zip archive that an `.xlsx` or an `.ods` is.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use oddsmith_application::Result;
use zip::ZipArchive;

use super::limits::{MAX_UNPACKED_BYTES, damaged, encrypted, past_limit};
use crate::oversight::{self, Work};

/// Far above the parts of a workbook with many sheets and pictures.
const MAX_PARTS: usize = 20_000;

/// An archive that is known to unpack to no more than the limit.
pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The place of each part, by its [`plain`] name.
    parts: HashMap<String, usize>,
}

impl<'a> Archive<'a> {
    /// Unpacks every part once, since the sizes that an archive states may be false.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > MAX_PARTS {
            return Err(past_limit(format!("{MAX_PARTS} parts")));
        }
        let mut parts = HashMap::new();
        let mut left = MAX_UNPACKED_BYTES as u64;
        for place in 0..zip.len() {
            if zip.by_index_raw(place).map_err(damaged)?.encrypted() {
                return Err(encrypted());
            }
            let part = zip.by_index(place).map_err(damaged)?;
            if parts.insert(plain(&String::from_utf8_lossy(part.name_raw())), place).is_some() {
                return Err(damaged("two of its parts have one name"));
            }
            let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
            left = left.checked_sub(size).ok_or_else(|| {
                past_limit(format!("{} MiB once it is unpacked", MAX_UNPACKED_BYTES >> 20))
            })?;
            oversight::allow(Work::Unpacking(MAX_UNPACKED_BYTES - left as usize))?;
        }
        Ok(Self { zip, parts })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.parts.contains_key(&plain(name))
    }

    pub(super) fn text(&mut self, name: &str) -> Result<String> {
        let place = self.parts.get(&plain(name)).ok_or_else(|| damaged(format!("no {name}")))?;
        let mut bytes = Vec::new();
        self.zip.by_index(*place).map_err(damaged)?.read_to_end(&mut bytes).map_err(damaged)?;
        // A byte-order mark overrules the encoding.
        Ok(String::from_utf8(bytes)
            .unwrap_or_else(|other| encoding_rs::UTF_8.decode(other.as_bytes()).0.into_owned()))
    }
}

/// A name as calamine compares it. Some programs write another case, or backslashes.
pub(super) fn plain(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}
