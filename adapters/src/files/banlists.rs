//! `lflist.conf`: one or many banlists.
//!
//! `!Name` starts a list, `$whitelist` or `$genesys` sets its kind, and a line that starts with a
//! digit is a passcode with its copies or points. Any other line is taken for a comment.

use oddsmith_application::{Problems, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Banlist, ListKind, MAX_COPIES};

use super::TextFile;

/// A file of another format can have a fault on every line, and the first few say enough.
const MOST_FAULTS: usize = 20;
/// Far above the points of any card.
const MOST_POINTS: i64 = 1_000_000;
/// What some lists write for a card that is illegal. It is read as 0.
const ILLEGAL: i64 = -1;

/// Every list of a file, or every fault in it. One without a `!Name` line takes the file's.
pub fn parse(file: &TextFile) -> Result<Vec<Banlist>> {
    let mut lists: Vec<ParsedList> = Vec::new();
    let mut problems = Problems::default();
    for (line, text) in (1..).zip(file.text.lines().map(str::trim)) {
        if let Some(name) = text.strip_prefix('!') {
            if lists.iter().any(|list| names::key(&list.banlist.name) == names::key(name)) {
                problems.error(file.problem(line, format!("the list \"{name}\" is given twice")));
            }
            lists.push(ParsedList::new(name.trim()));
        } else if text.starts_with(|first: char| first == '$' || first.is_ascii_digit()) {
            if lists.is_empty() {
                lists.push(ParsedList::new(file.stem().trim_end_matches(".lflist")));
            }
            if let Some(list) = lists.last_mut()
                && let Err(message) = list.read_line(line, text)
            {
                problems.error(file.problem(line, message));
            }
        }
    }
    for list in &lists {
        list.check_copies(file, &mut problems);
    }
    if lists.is_empty() {
        let message = "holds no banlist; \
                       expected a line \"!Name\", then a passcode and its copies on each line";
        problems.error(file.problem(None, message));
    }
    problems.errors.truncate(MOST_FAULTS);
    problems.check()?;
    Ok(lists.into_iter().map(|list| list.banlist).collect())
}

struct ParsedList {
    banlist: Banlist,
    /// They are checked at the end, because `$genesys` may come after them.
    counts: Vec<Count>,
}

/// The copies or the points that a line gives.
struct Count {
    line: usize,
    value: u32,
}

impl ParsedList {
    fn new(name: &str) -> Self {
        Self { banlist: Banlist::new(name, ListKind::Limits), counts: Vec::new() }
    }

    /// Reads an option or a card, or says why the line is neither.
    fn read_line(&mut self, line: usize, text: &str) -> Result<(), String> {
        let is_separator = |letter: char| letter.is_whitespace() || letter == '#';
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        match words.next().unwrap_or_default().to_lowercase().as_str() {
            "$whitelist" => self.banlist.kind = ListKind::Whitelist,
            "$genesys" => self.banlist.kind = ListKind::Points,
            option if option.starts_with('$') => {
                return Err(names::unknown("option", option, ["$whitelist", "$genesys"]));
            }
            passcode => {
                let (Ok(passcode), Some(value)) = (passcode.parse(), words.next().and_then(count))
                else {
                    let found = names::shortened(text);
                    return Err(format!("expected a passcode and a number, found \"{found}\""));
                };
                self.banlist.entries.insert(Passcode(passcode), value);
                self.counts.push(Count { line, value });
            }
        }
        Ok(())
    }

    fn check_copies(&self, file: &TextFile, problems: &mut Problems) {
        if self.banlist.kind == ListKind::Points {
            return;
        }
        for count in self.counts.iter().filter(|count| count.value > MAX_COPIES) {
            let message = format!(
                "{} copies is more than {MAX_COPIES}; a list of points starts with $genesys",
                count.value
            );
            problems.error(file.problem(count.line, message));
        }
    }
}

/// The number after a passcode. The card's name may follow it after `--`, with no space.
fn count(word: &str) -> Option<u32> {
    let number = word.split("--").next().unwrap_or_default();
    match number.parse().ok()? {
        ILLEGAL => Some(0),
        count @ 0..=MOST_POINTS => Some(count as u32),
        _ => None,
    }
}
