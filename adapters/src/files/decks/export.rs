//! Writing a deck. Each format keeps every passcode, in its order.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use oddsmith_application::library::decks::DeckView;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::card_line::UNKNOWN_CARD;
use super::heading::YDK_MARKERS;
use super::link::SCHEME;
use crate::printable::printable;

/// What makes a spreadsheet run a cell as a formula, unless an apostrophe comes first.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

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
    /// A table for a spreadsheet.
    Csv,
}

impl DeckFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Ydk, Self::Ydke, Self::Text, Self::Csv];

    /// Its id.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Ydk => "ydk",
            Self::Ydke => "ydke",
            Self::Text => "text",
            Self::Csv => "csv",
        }
    }

    /// The extension of its files.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ydk => "ydk",
            Self::Ydke => "ydke",
            Self::Text => "txt",
            Self::Csv => "csv",
        }
    }

    /// The deck in this format.
    pub fn write(self, view: &DeckView) -> String {
        match self {
            Self::Ydk => write_ydk(view),
            Self::Ydke => write_link(view),
            Self::Text => write_names(view),
            Self::Csv => write_table(view),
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
            let name = name_on_one_line(view, passcode);
            text += &format!("{}x {name} [{passcode}]\n", copies.len());
        }
        paragraphs.push(text);
    }
    paragraphs.join("\n")
}

fn write_table(view: &DeckView) -> String {
    let mut text = "section,quantity,name,passcode\n".to_owned();
    for &section in Section::ALL {
        for copies in view.record.deck.section(section).chunk_by(Passcode::eq) {
            let passcode = copies[0];
            let mut name = name_on_one_line(view, passcode).replace('"', "\"\"");
            if name.starts_with(FORMULA_SIGNS) {
                name.insert(0, '\'');
            }
            text += &format!("{},{},\"{name}\",{passcode}\n", section.id(), copies.len());
        }
    }
    text
}

fn name_on_one_line(view: &DeckView, passcode: Passcode) -> String {
    on_one_line(view.cards.card(passcode).map_or(UNKNOWN_CARD, |card| &card.name))
}

/// A name as a line of a list holds it.
pub(crate) fn on_one_line(name: &str) -> String {
    printable(name).replace(['\n', '\t'], " ").trim().to_owned()
}
