//! Decks as players share them: `.ydk`, `ydke://` links and lists of names.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use oddsmith_application::library::decks::{DeckList, DeckView, Line, MAX_CARDS};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;
use percent_encoding::percent_decode_str;

use super::TextFile;
use crate::printable::printable;

const SCHEME: &str = "ydke://";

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
        ["ydk", "ydke", "text"][self as usize]
    }

    /// The extension of its files.
    pub const fn extension(self) -> &'static str {
        ["ydk", "ydke", "txt"][self as usize]
    }

    /// The deck in this format.
    pub fn write(self, view: &DeckView) -> String {
        let sections =
            Section::ALL.iter().map(|&section| (section, view.record.deck.section(section)));
        match self {
            Self::Ydk => {
                let lines = |(section, cards): (Section, &[Passcode])| {
                    let marker = ["#main", "#extra", "!side"][section as usize];
                    cards.iter().fold(format!("{marker}\n"), |text, card| format!("{text}{card}\n"))
                };
                format!("#created by oddsmith\n{}", sections.map(lines).collect::<String>())
            }
            Self::Ydke => {
                let part = |(_, cards): (_, &[Passcode])| {
                    STANDARD.encode(
                        cards.iter().flat_map(|card| card.0.to_le_bytes()).collect::<Vec<_>>(),
                    ) + "!"
                };
                format!("{SCHEME}{}\n", sections.map(part).collect::<String>())
            }
            Self::Text => {
                let line = |run: &[Passcode]| {
                    let name = view.cards.card(run[0]).map_or("Unknown card", |card| &card.name);
                    format!("{}x {} [{}]\n", run.len(), printable(name).replace('\n', " "), run[0])
                };
                let each = sections.map(|(section, cards)| {
                    format!(
                        "{} ({})\n{}",
                        section.name(),
                        cards.len(),
                        cards.chunk_by(Passcode::eq).map(line).collect::<String>()
                    )
                });
                each.collect::<Vec<_>>().join("\n")
            }
        }
    }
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
    if is_link(&file.text) {
        let mut list = link(&file.text)?;
        list.name = Some(list.name).filter(|name| name != UNNAMED).unwrap_or_else(|| file.stem());
        return Ok(list);
    }
    let mut list = DeckList::default();
    (list.file, list.name) = (file.name.clone(), file.stem());
    let marked = |line: &str| {
        ["#main", "#extra", "!side"].iter().any(|marker| line.trim().eq_ignore_ascii_case(marker))
    };
    let is_ydk = file.text.lines().any(marked) || file.extension() == "ydk";
    let mut section = is_ydk.then_some(Section::Main);
    for (number, line) in
        (1..).zip(file.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        let digits = &line[..line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len())];
        if let Some(next) = heading(line, is_ydk) {
            section = next;
        } else if line.starts_with('#') || line.starts_with("//") {
            continue;
        } else if !is_ydk {
            let (card, copies) = counted(line);
            list.lines.push(Line::new(number, section, card, copies));
        } else if digits.parse::<u32>().is_ok() {
            list.lines.push(Line::new(number, section, digits, 1));
        } else {
            return Err(file
                .problem(
                    number,
                    format!("expected a passcode, found \"{}\"", names::shortened(line)),
                )
                .into());
        }
        if list.lines.len() > MAX_CARDS {
            return Err(Error::TooLarge(format!(
                "{} is past the limit of {MAX_CARDS} cards",
                file.name
            )));
        }
    }
    Ok(list)
}

/// The section that a line opens. Under a heading such as "Spells", each card goes where it belongs.
fn heading(line: &str, is_ydk: bool) -> Option<Option<Section>> {
    if line.starts_with('!') {
        return Some(Some(Section::Side));
    }
    let words = line.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_marker =
        line.strip_prefix('#').is_some_and(|rest| rest.trim().eq_ignore_ascii_case(&words));
    match words.trim_end_matches(" deck").trim_end_matches(" cards") {
        _ if line.starts_with(|c: char| c.is_ascii_digit()) || (is_ydk && !is_marker) => None,
        "main" => Some(Some(Section::Main)),
        "extra" => Some(Some(Section::Extra)),
        "side" | "sideboard" => Some(Some(Section::Side)),
        "monster" | "monsters" | "spell" | "spells" | "trap" | "traps" if !is_ydk => Some(None),
        _ => None,
    }
}

/// `3x Name [passcode]`, `3 Name` or `Name x3`, as the card and its copies.
fn counted(line: &str) -> (&str, u32) {
    let number = |word: &str| word.trim_matches(['x', 'X', '×']).parse::<u32>().ok();
    // A bare number is a count only up to 3, because names such as "7 Colored Fish" start with one.
    let before = line.split_once(' ').and_then(|(word, rest)| {
        Some((rest, number(word).filter(|&count| count <= 3 || word.contains(['x', 'X', '×']))?))
    });
    let after = || {
        line.rsplit_once(' ')
            .filter(|(_, word)| word.starts_with(['x', '×']))
            .and_then(|(rest, word)| Some((rest, number(word)?)))
    };
    let (card, copies) = before.or_else(after).unwrap_or((line, 1));
    let passcode =
        card.strip_suffix(']').and_then(|card| card.rsplit_once('[')).map(|(_, digits)| digits);
    (passcode.filter(|digits| digits.parse::<u32>().is_ok()).unwrap_or(card).trim(), copies)
}

const UNNAMED: &str = "Imported deck";

/// Reads a `ydke://` link, which may be percent-encoded and end in a name.
pub fn link(text: &str) -> Result<DeckList> {
    let refuse = |cause: &str| Error::invalid(format!("this is not a whole ydke link: {cause}"));
    let payload = text
        .trim()
        .get(SCHEME.len()..)
        .filter(|_| is_link(text))
        .ok_or_else(|| refuse("it starts with ydke://"))?;
    let payload = percent_decode_str(payload).decode_utf8_lossy();
    let parts: Vec<&str> = payload.splitn(4, '!').collect();
    if parts.len() < 3 {
        return Err(refuse("it has a ! after each of its three parts; quote it in a shell"));
    }
    let mut list = DeckList::default();
    list.file = "the link".to_owned();
    list.name = parts
        .get(3)
        .map(|name| name.trim().trim_end_matches('!'))
        .filter(|name| !name.is_empty())
        .unwrap_or(UNNAMED)
        .to_owned();
    for (&section, part) in Section::ALL.iter().zip(parts) {
        // A form turns + into a space, and a mail wraps lines.
        let digits: String =
            part.replace(' ', "+").chars().filter(|c| !c.is_whitespace() && *c != '=').collect();
        let bytes = STANDARD_NO_PAD
            .decode(digits)
            .map_err(|_| refuse(&format!("its {} is not base64", section.name())))?;
        let (passcodes, []) = bytes.as_chunks::<4>() else {
            return Err(refuse(&format!("its {} is cut short", section.name())));
        };
        let line = |bytes: &[u8; 4]| {
            Line::new(1, Some(section), &u32::from_le_bytes(*bytes).to_string(), 1)
        };
        list.lines.extend(passcodes.iter().take(MAX_CARDS + 1).map(line));
    }
    Ok(list)
}
