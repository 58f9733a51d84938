//! The names of archetypes: the `!setname 0x10f2 Pendulum Dragon` lines of a `strings.conf`.

use oddsmith_application::library::cards::Batch;

use super::batch::empty_batch;
use crate::files::TextFile;

const PREFIX: &str = "!setname";

/// Whether the file has any such line.
pub(super) fn are_in(file: &TextFile) -> bool {
    file.text.lines().any(|line| line.starts_with(PREFIX))
}

pub(super) fn read(file: &TextFile) -> Batch {
    let mut batch = empty_batch(&file.name);
    for (number, line) in (1..).zip(file.text.lines()) {
        let Some(rest) = line.strip_prefix(PREFIX) else { continue };
        if let Some((code, name)) = code_and_name(rest) {
            batch.setnames.insert(code, name.to_owned());
        } else {
            let reason = "a !setname needs a code and a name".to_owned();
            batch.skipped.push((reason, format!("line {number}")));
        }
    }
    batch
}

fn code_and_name(text: &str) -> Option<(u16, &str)> {
    let (code, names) = text.trim().split_once(char::is_whitespace)?;
    let code = u16::from_str_radix(code.trim_start_matches("0x"), 16).ok()?;
    // YGOPro puts the Japanese name after a tab.
    let name = names.trim().split('\t').next()?;
    Some((code, name))
}
