//! The two formats that have a card on each line: `.ydk`, and a list of names.

use std::collections::HashSet;

use oddsmith_application::library::collection::MAX_ROWS;
use oddsmith_application::library::decks::DeckList;
use oddsmith_application::{Result, names};
use oddsmith_domain::deck::Section;

use super::card_line::{self, Counts, Reading};
use super::heading::{Heading, YDK_MARKERS};
use super::list::{Listing, new_list, note};
use super::row;
use super::table::is_card_header;
use crate::files::TextFile;

/// Far above any name with its remarks.
const LONGEST_LINE: usize = 1000;
/// Far above a list of the most cards, each with a comment and a blank line.
const MOST_LINES: usize = 50_000;
/// A shorter number before other text, in a `.ydk`, is a count.
const PASSCODE_DIGITS: usize = 3;
const NAMES_THAT_SHOW_A_STYLE: usize = 3;
const COMMENT_SIGNS: [&str; 3] = ["#", "//", "--"];
/// What pasting or joining files leaves around a line.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];
/// What a spreadsheet leaves after the only filled cell of a row.
const EMPTY_CELLS: [char; 2] = [',', ';'];

pub(super) fn has_ydk_marker(file: &TextFile) -> bool {
    let is_marker = |line| YDK_MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(line));
    file.text.lines().map(tidy).any(is_marker)
}

pub(super) fn parse(file: &TextFile, listing: Listing) -> Result<DeckList> {
    let most_lines = if listing == Listing::Deck { MOST_LINES } else { MOST_LINES + MAX_ROWS };
    let texts: Vec<&str> = file.text.lines().map(tidy).take(most_lines + 1).collect();
    if texts.len() > most_lines {
        return Err(file.problem(None, format!("past the limit of {most_lines} lines")).into());
    }
    let is_ydk = has_ydk_marker(file) || file.extension() == "ydk";
    let mut list = new_list(file);
    let mut section = is_ydk.then_some(Section::Main);
    let mut cards = Vec::new();
    for (number, &text) in (1..).zip(&texts) {
        if let Some(heading) = heading(text, is_ydk) {
            section = heading.section_after(section);
        } else if text.starts_with("http://") || text.starts_with("https://") {
            note(&mut list, number, format!("\"{}\" was not used", names::shortened(text)));
        } else if text.contains(char::is_alphanumeric) && !is_comment(text) {
            cards.push((number, section, text));
        }
    }
    if cards.first().is_some_and(|&(.., text)| is_card_header(text)) {
        cards.remove(0);
    }

    let counts = place_of_counts(cards.iter().map(|&(.., text)| text), listing);
    for &(number, section, text) in &cards {
        let readings = if text.len() > LONGEST_LINE {
            Err(format!("the line is past the limit of {LONGEST_LINE} bytes"))
        } else if is_ydk {
            ydk_readings(text, file)
        } else {
            row::readings(text, counts, listing).map_err(str::to_owned)
        };
        match readings {
            Ok(readings) => listing.push(&mut list, card_line::line(number, section, readings))?,
            Err(cause) => listing.reject(&mut list, file.problem(number, cause).into())?,
        }
    }
    if let [(number, _, first), (next_number, _, second), ..] = cards[..]
        && let Some(line) = list.lines.first_mut().filter(|line| line.number == number)
    {
        // A title has no count though the cards do, and a gap or a heading follows it.
        line.may_be_title = next_number > number + 1
            && !card_line::has_count(first)
            && (card_line::has_count(second) || second.contains('\t'));
    }
    // A simulator saves an empty deck with its markers, and an export with its headings.
    if cards.is_empty()
        && !texts.iter().any(|text| heading(text, is_ydk).is_some())
        && listing == Listing::Deck
    {
        note(&mut list, None, "no line names a card, so the deck is empty".to_owned());
    }
    Ok(list)
}

/// Counts come last if every line ends with one, in more names than happen to end so.
fn place_of_counts<'a>(texts: impl Iterator<Item = &'a str>, listing: Listing) -> Counts {
    let large = |text: &'a str| {
        card_line::large_counts(text)
            .next()
            .filter(|(rest, _)| listing == Listing::Collection && text.starts_with(rest))
    };
    let names =
        texts.map(|text| Some(card_line::bare_count_after(text).or_else(|| large(text))?.0));
    match names.collect::<Option<HashSet<&str>>>() {
        Some(names) if names.len() >= NAMES_THAT_SHOW_A_STYLE => Counts::After,
        _ => Counts::Before,
    }
}

fn tidy(line: &str) -> &str {
    let is_blank = |letter: char| letter.is_whitespace() || INVISIBLE.contains(&letter);
    let line = line.trim_start_matches(is_blank);
    line.trim_end_matches(|letter| is_blank(letter) || EMPTY_CELLS.contains(&letter))
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

fn heading(text: &str, is_ydk: bool) -> Option<Heading> {
    let heading = Heading::of(text);
    match text.strip_prefix(['#', '!']) {
        // Simulators open the Side Deck at any such line, but "!extra" is not meant to.
        Some(_) if text.starts_with('!') => match heading {
            Some(Heading::Section(_)) => heading,
            _ => Some(Heading::Section(Section::Side)),
        },
        // In a `.ydk`, any more than a marker is a comment, such as the name of the next card.
        Some(rest) if is_ydk => heading.filter(|heading| {
            matches!(heading, Heading::Section(_))
                && rest.chars().all(|letter| letter.is_alphabetic() || letter == ' ')
        }),
        _ => heading,
    }
}

/// A passcode, which simulators let any remark follow. Players also type lists under its markers.
fn ydk_readings(text: &str, file: &TextFile) -> Result<Vec<Reading>, String> {
    let end = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len());
    let (digits, rest) = (&text[..end], text[end..].trim());
    let passcode = card_line::with_passcode(digits, "", 1);
    if card_line::is_passcode(digits) {
        if rest.is_empty() || COMMENT_SIGNS.iter().any(|sign| rest.starts_with(sign)) {
            return Ok(vec![passcode]);
        }
        let is_words = rest.contains(char::is_alphabetic) && !rest.starts_with(['.', ',']);
        if digits.len() >= PASSCODE_DIGITS && is_words && card_line::count_in_cell(rest).is_none() {
            return Ok(vec![Reading { remark: rest.to_owned(), ..passcode }]);
        }
    }
    if file.extension() == "ydk" && !card_line::has_count(text) {
        return Err(format!("expected a passcode, found \"{}\"", names::shortened(text)));
    }
    row::readings(text, Counts::Before, Listing::Deck).map_err(str::to_owned)
}
