//! `lflist.conf`: one or many banlists.

use oddsmith_application::{Problems, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Banlist, ListKind, MAX_COPIES};

use super::TextFile;

/// Every list of a file, or every fault in it. One without a `!Name` line takes the file's.
pub fn parse(file: &TextFile) -> Result<Vec<Banlist>> {
    let (mut lists, mut problems) =
        (Vec::<(Banlist, Vec<(usize, u32)>)>::new(), Problems::default());
    for (number, line) in (1..).zip(file.text.lines().map(str::trim)) {
        if let Some(name) = line.strip_prefix('!') {
            if lists.iter().any(|(list, _)| names::key(&list.name) == names::key(name)) {
                problems.error(file.problem(number, format!("the list \"{name}\" is given twice")));
            }
            lists.push((Banlist::new(name.trim(), ListKind::Limits), Vec::new()));
            continue;
        }
        if !line.starts_with(|c: char| c == '$' || c.is_ascii_digit()) {
            continue;
        }
        if lists.is_empty() {
            lists.push((
                Banlist::new(file.stem().trim_end_matches(".lflist"), ListKind::Limits),
                Vec::new(),
            ));
        }
        let Some((list, numbers)) = lists.last_mut() else { continue };
        let mut words =
            line.split(|c: char| c.is_whitespace() || c == '#').filter(|word| !word.is_empty());
        match (words.next().unwrap_or_default().to_lowercase().as_str(), words.next()) {
            ("$whitelist", _) => list.kind = ListKind::Whitelist,
            ("$genesys", _) => list.kind = ListKind::Points,
            (other, _) if other.starts_with('$') => problems.error(
                file.problem(number, names::unknown("option", other, ["$whitelist", "$genesys"])),
            ),
            (passcode, count) => match (
                passcode.parse(),
                count.map(|count| count.split("--").next().unwrap_or_default().parse::<i64>()),
            ) {
                // Some lists write -1 for a card that is illegal.
                (Ok(passcode), Some(Ok(count @ -1..=1_000_000))) => {
                    list.entries.insert(Passcode(passcode), count.max(0) as u32);
                    numbers.push((number, count.max(0) as u32));
                }
                _ => problems.error(file.problem(
                    number,
                    format!(
                        "expected a passcode and a number, found \"{}\"",
                        names::shortened(line)
                    ),
                )),
            },
        }
    }
    for (_, numbers) in lists.iter().filter(|(list, _)| list.kind != ListKind::Points) {
        for (number, count) in numbers.iter().filter(|(_, count)| *count > MAX_COPIES) {
            problems.error(file.problem(*number, format!("{count} copies is more than {MAX_COPIES}; a list of points starts with $genesys")));
        }
    }
    if lists.is_empty() {
        problems.error(file.problem(None, "holds no banlist; expected a line \"!Name\", then a passcode and its copies on each line"));
    }
    problems.errors.truncate(20);
    problems.check().map(|()| lists.into_iter().map(|(list, _)| list).collect())
}
