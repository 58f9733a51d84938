//! Decks as players share them: `.ydk`, `ydke://` links and lists of names.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use oddsmith_application::library::decks::{DeckList, DeckView, Line, MAX_CARDS};
use oddsmith_application::{Error, Hint, Problem, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{MAX_COPIES, Section};
use percent_encoding::percent_decode_str;

use super::TextFile;
use crate::printable::printable;

const SCHEME: &str = "ydke://";
/// What opens each section of a `.ydk`, in the order of [`Section::ALL`].
const YDK_MARKERS: [&str; 3] = ["#main", "#extra", "!side"];
/// A link holds each passcode in this many bytes, the lowest first.
const PASSCODE_BYTES: usize = size_of::<u32>();
/// The name of a deck whose link has none.
const UNNAMED: &str = "Imported deck";
/// What marks a number as a count of copies.
const TIMES_SIGNS: [char; 3] = ['x', 'X', '×'];

/// A way of writing a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckFormat {
    /// The file of EDOPro and its relatives.
    Ydk,
    /// A link.
    Ydke,
    /// Names for people, each with its passcode.
    Text,
}

impl DeckFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Ydk, Self::Ydke, Self::Text];

    /// Its id.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Ydk => "ydk",
            Self::Ydke => "ydke",
            Self::Text => "text",
        }
    }

    /// The extension of its files.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ydk => "ydk",
            Self::Ydke => "ydke",
            Self::Text => "txt",
        }
    }

    /// The deck in this format.
    pub fn write(self, view: &DeckView) -> String {
        match self {
            Self::Ydk => write_ydk(view),
            Self::Ydke => write_link(view),
            Self::Text => write_names(view),
        }
    }
}

fn write_ydk(view: &DeckView) -> String {
    let mut text = "#created by oddsmith\n".to_owned();
    for (&section, marker) in Section::ALL.iter().zip(YDK_MARKERS) {
        text += &format!("{marker}\n");
        for passcode in view.record.deck.section(section) {
            text += &format!("{passcode}\n");
        }
    }
    text
}

fn write_link(view: &DeckView) -> String {
    let mut link = SCHEME.to_owned();
    for &section in Section::ALL {
        let passcodes = view.record.deck.section(section).iter();
        let bytes: Vec<u8> = passcodes.flat_map(|passcode| passcode.0.to_le_bytes()).collect();
        link += &STANDARD.encode(bytes);
        link.push('!');
    }
    link + "\n"
}

fn write_names(view: &DeckView) -> String {
    let mut paragraphs = Vec::new();
    for &section in Section::ALL {
        let passcodes = view.record.deck.section(section);
        let mut text = format!("{} ({})\n", section.name(), passcodes.len());
        for copies in passcodes.chunk_by(Passcode::eq) {
            let passcode = copies[0];
            let name = view.cards.card(passcode).map_or("Unknown card", |card| &card.name);
            let name = printable(name).replace('\n', " ");
            text += &format!("{}x {name} [{passcode}]\n", copies.len());
        }
        paragraphs.push(text);
    }
    paragraphs.join("\n")
}

/// Whether `text` is a link rather than the name of a file.
pub fn is_link(text: &str) -> bool {
    text.trim_start().get(..SCHEME.len()).is_some_and(|start| start.eq_ignore_ascii_case(SCHEME))
}

/// Reads a deck in any of the formats, which its content tells apart.
pub fn parse(file: &TextFile) -> Result<DeckList> {
    if file.text.trim().is_empty() {
        return Err(file.problem(None, "the file is empty").into());
    }
    if !is_link(&file.text) {
        return parse_lines(file);
    }
    let mut list = link(&file.text)?;
    if list.name == UNNAMED {
        list.name = file.stem();
    }
    Ok(list)
}

/// The two formats that have a card on each line.
#[derive(Clone, Copy, PartialEq)]
enum LineFormat {
    Ydk,
    Names,
}

impl LineFormat {
    fn of(file: &TextFile) -> Self {
        let is_marker =
            |line: &str| YDK_MARKERS.iter().any(|marker| line.trim().eq_ignore_ascii_case(marker));
        if file.text.lines().any(is_marker) || file.extension() == "ydk" {
            Self::Ydk
        } else {
            Self::Names
        }
    }
}

/// A line that says where the cards below it go.
enum Heading {
    Section(Section),
    /// Under a heading such as "Spells", each card goes where it belongs.
    KindOfCard,
}

fn parse_lines(file: &TextFile) -> Result<DeckList> {
    let mut list = DeckList::default();
    list.file = file.name.clone();
    list.name = file.stem();
    let format = LineFormat::of(file);
    let mut section = match format {
        LineFormat::Ydk => Some(Section::Main),
        LineFormat::Names => None,
    };
    for (number, line) in (1..).zip(file.text.lines().map(str::trim)) {
        match heading(line, format) {
            Some(Heading::Section(opened)) => section = Some(opened),
            Some(Heading::KindOfCard) => section = None,
            None if line.is_empty() || line.starts_with('#') || line.starts_with("//") => {}
            None if format == LineFormat::Names => {
                let (card, copies) = card_and_copies(line);
                list.lines.push(Line::new(number, section, passcode_or_name(card), copies));
            }
            None => {
                let passcode =
                    leading_passcode(line).map_err(|cause| file.problem(number, cause))?;
                list.lines.push(Line::new(number, section, passcode, 1));
            }
        }
        if list.lines.len() > MAX_CARDS {
            let message = format!("{} is past the limit of {MAX_CARDS} cards", file.name);
            return Err(Error::TooLarge(message));
        }
    }
    Ok(list)
}

fn heading(line: &str, format: LineFormat) -> Option<Heading> {
    if line.starts_with('!') {
        return Some(Heading::Section(Section::Side));
    }
    if line.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    // Lists adorn their headings, as in "== Main Deck (40) ==". In a `.ydk` that is a comment.
    let words = line.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
    let is_marker =
        line.strip_prefix('#').is_some_and(|rest| rest.trim().eq_ignore_ascii_case(&words));
    if format == LineFormat::Ydk && !is_marker {
        return None;
    }
    match words.trim_end_matches(" deck").trim_end_matches(" cards") {
        "main" => Some(Heading::Section(Section::Main)),
        "extra" => Some(Heading::Section(Section::Extra)),
        "side" | "sideboard" => Some(Heading::Section(Section::Side)),
        "monster" | "monsters" | "spell" | "spells" | "trap" | "traps"
            if format == LineFormat::Names =>
        {
            Some(Heading::KindOfCard)
        }
        _ => None,
    }
}

/// The digits that a line of a `.ydk` starts with. What follows them is a remark.
fn leading_passcode(line: &str) -> Result<&str, String> {
    let digits = line.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    match digits.parse::<u32>() {
        Ok(_) => Ok(digits),
        Err(_) => Err(format!("expected a passcode, found \"{}\"", names::shortened(line))),
    }
}

/// `3x Name`, `3 Name` or `Name x3`, as the card and its copies.
fn card_and_copies(line: &str) -> (&str, u32) {
    let count = |word: &str| word.trim_matches(TIMES_SIGNS).parse::<u32>().ok();
    // A bare number is a count only if a deck may hold so many, because names such as
    // "7 Colored Fish" start with one.
    if let Some((first_word, card)) = line.split_once(' ')
        && let Some(copies) = count(first_word)
        && (copies <= MAX_COPIES || first_word.contains(TIMES_SIGNS))
    {
        return (card, copies);
    }
    if let Some((card, last_word)) = line.rsplit_once(' ')
        && last_word.starts_with(['x', '×'])
        && let Some(copies) = count(last_word)
    {
        return (card, copies);
    }
    (line, 1)
}

/// The passcode of `Name [passcode]`, or else the name.
fn passcode_or_name(card: &str) -> &str {
    match card.strip_suffix(']').and_then(|unclosed| unclosed.rsplit_once('[')) {
        Some((_, digits)) if digits.parse::<u32>().is_ok() => digits,
        _ => card.trim(),
    }
}

/// Reads a `ydke://` link, which may be percent-encoded and end in a name.
pub fn link(text: &str) -> Result<DeckList> {
    if !is_link(text) {
        return Err(broken_link("it starts with ydke://"));
    }
    let payload = percent_decode_str(&text.trim()[SCHEME.len()..]).decode_utf8_lossy();
    let sections = Section::ALL.len();
    let parts: Vec<&str> = payload.splitn(sections + 1, '!').collect();
    if parts.len() < sections {
        let cut_short = broken_link("it has a ! after each of its three parts");
        return Err(Problem::new(cut_short).with_hint(Hint::QuoteLink).into());
    }
    let name = parts.get(sections).map_or("", |name| name.trim().trim_end_matches('!'));
    let mut list = DeckList::default();
    list.file = "the link".to_owned();
    list.name = if name.is_empty() { UNNAMED } else { name }.to_owned();
    for (&section, part) in Section::ALL.iter().zip(parts) {
        list.lines.extend(link_section(section, part)?);
    }
    Ok(list)
}

/// The cards that one part of a link holds, in base64.
fn link_section(section: Section, part: &str) -> Result<Vec<Line>> {
    // A form turns + into a space, and a mail wraps lines.
    let mut digits = part.replace(' ', "+");
    digits.retain(|digit| !digit.is_whitespace() && digit != '=');
    let Ok(bytes) = STANDARD_NO_PAD.decode(digits) else {
        return Err(broken_link(&format!("its {} is not base64", section.name())));
    };
    let (passcodes, []) = bytes.as_chunks::<PASSCODE_BYTES>() else {
        return Err(broken_link(&format!("its {} is cut short", section.name())));
    };
    // One card past the limit is enough for the deck to be refused.
    let passcodes = passcodes.iter().take(MAX_CARDS + 1).map(|&bytes| u32::from_le_bytes(bytes));
    Ok(passcodes.map(|passcode| Line::new(1, Some(section), &passcode.to_string(), 1)).collect())
}

fn broken_link(cause: &str) -> Error {
    Error::invalid(format!("this is not a whole ydke link: {cause}"))
}
