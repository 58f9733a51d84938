//! How cards word their facts, read from `data/card-wording.txt`, which explains each setting.
//!
//! The file is part of the program, and the tests below load it, so a fault in it is a panic.

use std::sync::LazyLock;

use regex::Regex;

const FILE: &str = include_str!("../../../../data/card-wording.txt");

/// The patterns. They are apart from the phrases so that only their users wait for them to compile.
pub(super) static PATTERNS: LazyLock<Patterns> =
    LazyLock::new(|| Patterns { treated_as: pattern("treated-as"), ritual: pattern("ritual") });

/// The phrases and figures.
pub(super) static WORDING: LazyLock<Wording> = LazyLock::new(|| Wording {
    pendulum_effect_heading: phrase("pendulum-effect-heading"),
    ends_of_pendulum_effect: texts(FILE, "ends-of-pendulum-effect"),
    monster_effect_heading: phrase("monster-effect-heading"),
    treated_as_aside: phrase("treated-as-aside"),
    token: phrase("token"),
    list_of_other_effects: phrase("list-of-other-effects"),
    abbreviations: replacements("abbreviations"),
    former_names: replacements("former-names"),
    races: replacements("races"),
});

pub(super) struct Patterns {
    pub(super) treated_as: Regex,
    pub(super) ritual: Regex,
}

pub(super) struct Wording {
    pub(super) pendulum_effect_heading: &'static str,
    pub(super) ends_of_pendulum_effect: Vec<&'static str>,
    pub(super) monster_effect_heading: &'static str,
    pub(super) treated_as_aside: &'static str,
    pub(super) token: &'static str,
    pub(super) list_of_other_effects: &'static str,
    pub(super) abbreviations: Vec<Replacement>,
    pub(super) former_names: Vec<Replacement>,
    pub(super) races: Vec<Replacement>,
}

pub(super) struct Replacement {
    from: &'static str,
    to: &'static str,
}

/// The text after each replacement in turn.
pub(super) fn replaced(text: &str, replacements: &[Replacement]) -> String {
    let mut text = text.to_owned();
    for Replacement { from, to } in replacements {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text
}

/// The texts between backticks, from the line `[name]` to the next such line.
fn texts<'a>(file: &'a str, name: &str) -> Vec<&'a str> {
    let heading = format!("[{name}]");
    let lines = file.lines().skip_while(|line| *line != heading).skip(1);
    let mut texts = Vec::new();
    for line in lines.take_while(|line| !line.starts_with('[')) {
        if !line.starts_with('#') {
            // Every second piece of the line lies between two backticks.
            texts.extend(line.split('`').skip(1).step_by(2));
        }
    }
    assert!(!texts.is_empty(), "the wording of cards has no {heading}");
    texts
}

fn phrase(name: &str) -> &'static str {
    let [phrase] = texts(FILE, name)[..] else { panic!("[{name}] takes one text") };
    phrase
}

fn pattern(name: &str) -> Regex {
    let pattern = texts(FILE, name).concat();
    Regex::new(&pattern).unwrap_or_else(|error| panic!("[{name}] takes a pattern: {error}"))
}

fn replacements(name: &str) -> Vec<Replacement> {
    let texts = texts(FILE, name);
    let (pairs, []) = texts.as_chunks() else { panic!("[{name}] takes pairs of texts") };
    pairs.iter().map(|&[from, to]| Replacement { from, to }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_file_loads() {
        LazyLock::force(&PATTERNS);
        LazyLock::force(&WORDING);
    }

    #[test]
    fn an_abbreviation_keeps_every_byte_in_its_place() {
        for Replacement { from, to } in &WORDING.abbreviations {
            assert_eq!(from.len(), to.len(), "{from}");
        }
    }

    #[test]
    fn a_setting_has_the_texts_between_backticks_up_to_the_next_one() {
        let file = "[a]\r\n` x` becomes ``\r\n# `comment`\r\n\r\n  `[y]`\r\n[b]\r\n`z`";
        assert_eq!(texts(file, "a"), [" x", "", "[y]"]);
        assert_eq!(texts(file, "b"), ["z"]);
    }
}
