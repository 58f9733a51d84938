//! Deriving a card's facts from its English text.

use std::sync::LazyLock;

use oddsmith_domain::card::{Attribute, Card, CardKind, CardType, Facts, Need, Race};
use regex::Regex;

use super::effects::Matcher;
use super::{Entry, materials};

/// A text as patterns see it. Both forms are ASCII, and have each byte where the text has it.
pub(super) struct Prepared {
    /// In lower case, without flavour, materials or the letters of quoted names.
    pub(super) all: String,
    /// That, without conditions and costs.
    pub(super) actions: String,
    /// Each quoted name, and where it starts.
    quotes: Vec<(usize, String)>,
}

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)*) => {
        $($(#[$doc])* static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));)*
    };
}

patterns! {
    TREATED_AS = r#"(always treated as (an? )?|name becomes |name is treated as )("_*"(,? (and |or )?(an? )?)?)+"#;
    RITUAL = r#"ritual summon(ed)? [^.]*"#;
    FUSES = r"fusion summon (1|that|a) ";
    CANNOT_BE_NORMAL_SUMMONED = r"cannot be normal summoned";
    /// A way out of the hand that asks for nothing on the field or in the Graveyard.
    LEAVES_THE_HAND = r"(?m)(^|\. )((if|while) you control no [a-z/ ]*[,:] )?you can (special summon this card \(?from your hand\)?( in [a-z -]*)?[.,]|(discard|reveal) this card( in your hand| to the gy)?; |normal summon this card without tributing\.)";
    /// What a Spell's first effect may ask for, and an opening hand cannot give.
    NEEDS_A_BOARD = r"^(when|activate only|during your opponent|at the (start|end) of)|(monsters?|cards?|spells?|traps?) (you control|your opponent controls|on the field|on your side)|(if|while) (you control (an?|[0-9]|exactly|both|.*_)|your opponent controls)|(target|banish|select|if you have)[^;]*(gy|graveyard|banished)|tribute |you have [a-z0-9 ]* in your";
    PLAYED_FROM_HAND = r"activate this card from your hand";
}

impl Prepared {
    pub(super) fn new(card: &Card, text: &str) -> Self {
        let (start, end) = effect_part(card, text);
        let mut all: Vec<u8> = text
            .bytes()
            .map(|byte| if byte.is_ascii() { byte.to_ascii_lowercase() } else { b'~' })
            .collect();
        all[..start].fill(b' ');
        all[end..].fill(b' ');
        // A name may hold quotes of its own, so the card's own is blanked before they are paired.
        let own = format!("\"{}\"", card.name);
        text[..end].match_indices(&own).for_each(|(at, _)| all[at..at + own.len()].fill(b'\0'));
        let mut quotes = Vec::new();
        let mut open = None;
        for (at, byte) in text[..end].bytes().enumerate() {
            match (byte, open) {
                _ if all[at] == b'\0' => {}
                (b'"', None) => open = Some(at + 1),
                (b'"', Some(from)) => {
                    quotes.push((from, text[from..at].to_owned()));
                    all[from..at].iter_mut().filter(|_| from > start).for_each(|byte| *byte = b'_');
                    open = None;
                }
                (b'\n', _) => open = None,
                _ => {}
            }
        }
        for (at, _) in text[..end].match_indices(&own) {
            let blank = &mut all[at..at + own.len()];
            blank.fill(b'_');
            (blank[0], blank[own.len() - 1]) = (b'"', b'"');
        }
        let all = String::from_utf8(all)
            .unwrap_or_default()
            .replace("max.", "max_")
            .replace("min.", "min_")
            .replace('|', "/");
        // A list of what other cards do, as on Ash Blossom, is not what this one does.
        let all = match all.contains("includes any of these effects") {
            true => {
                all.split_inclusive('\n')
                    .map(|line| {
                        if line.starts_with('~') { " ".repeat(line.len()) } else { line.to_owned() }
                    })
                    .collect()
            }
            false => all,
        };
        let mut actions = String::with_capacity(all.len());
        for sentence in all.split_inclusive(['.', '\n', '~']) {
            let cut = sentence.rfind([':', ';']).map_or(0, |last| last + 1);
            actions.extend(std::iter::repeat_n('|', cut));
            actions.push_str(&sentence[cut..]);
        }
        Self { all, actions, quotes }
    }

    fn quoted_in(&self, pattern: &Regex) -> Vec<String> {
        let spans: Vec<_> = pattern.find_iter(&self.all).map(|found| found.range()).collect();
        distinct(
            self.quotes
                .iter()
                .filter(|(at, _)| spans.iter().any(|span| span.contains(at)))
                .map(|(_, name)| name),
        )
    }
}

/// The bytes that hold effects: not a Normal Monster's flavour, nor a first line of materials.
fn effect_part(card: &Card, text: &str) -> (usize, usize) {
    if card.is_monster() && card.is(CardType::Normal) {
        let has_effect = card.is(CardType::Pendulum) && text.contains("Pendulum Effect");
        return (
            0,
            text.find("---").or(text.find("Flavor Text")).filter(|_| has_effect).unwrap_or(0),
        );
    }
    let line = materials::line(card, text);
    (if line.start == 0 { line.end } else { 0 }, text.len())
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for name in
        names.map(|name| name.trim().trim_end_matches("(s)")).filter(|name| !name.is_empty())
    {
        if !all.iter().any(|own| own == name) {
            all.push(name.to_owned());
        }
    }
    all
}

/// Derives the facts of each entry anew, on every core.
pub(super) fn derive_all(entries: &mut [Entry], matcher: &Matcher) {
    // A clone has caches of its own, for which threads then never wait.
    crate::parallel::each_share(entries, |entries| {
        let matcher = matcher.clone();
        entries.iter_mut().for_each(|entry| derive(entry, &matcher));
    });
}

/// Derives an entry's facts anew. Without English text, those that it has stay.
pub(super) fn derive(entry: &mut Entry, matcher: &Matcher) {
    let mut facts = entry
        .english()
        .map_or_else(|| entry.card.facts.clone(), |text| read(&entry.card, text, matcher));
    let card = &entry.card;
    if entry.english().is_none() && facts == Facts::default() {
        facts.playable = is_playable(card, &Prepared::new(card, ""));
    }
    facts.effects.extend(matcher.by_type(card).chain(entry.corrections.keys().cloned()));
    facts.effects.retain(|id| entry.corrections.get(id) != Some(&false) && matcher.knows(id));
    facts.effects.sort_unstable();
    facts.effects.dedup();
    entry.card.facts = facts;
}

fn read(card: &Card, text: &str, matcher: &Matcher) -> Facts {
    let prepared = Prepared::new(card, text);
    let mut facts = Facts::default();
    facts.effects = matcher.evidence(&prepared).map(|evidence| evidence.effect).collect();
    facts.mentions = distinct(prepared.quotes.iter().map(|(_, name)| name));
    facts.mentions.retain(|name| *name != card.name && !name.contains("Token"));
    facts.treated_as = prepared.quoted_in(&TREATED_AS);
    // A Normal Monster says so in brackets after its flavour.
    if let Some((_, aside)) =
        text.rsplit_once("(This card is always treated as").filter(|_| facts.treated_as.is_empty())
    {
        facts.treated_as = aside.split('"').skip(1).step_by(2).map(str::to_owned).collect();
    }
    if card.is(CardType::Ritual) {
        facts.ritual = prepared.quoted_in(&RITUAL);
    }
    facts.fuses = FUSES.is_match(&prepared.actions);
    facts.playable = is_playable(card, &prepared);
    facts.supports = supports(&prepared.all);
    facts.materials =
        materials::parse(card, &text[materials::line(card, text)]).unwrap_or_default();
    facts
}

fn is_playable(card: &Card, text: &Prepared) -> bool {
    match card.kind {
        CardKind::Monster if card.is_extra() || card.is(CardType::Token) => false,
        CardKind::Monster => {
            let barred = card.is(CardType::Ritual)
                || card.is(CardType::SpecialOnly)
                || CANNOT_BE_NORMAL_SUMMONED.is_match(&text.all);
            (!barred && card.level.is_some_and(|level| level <= 4))
                || LEAVES_THE_HAND.is_match(&text.all)
        }
        CardKind::Spell if card.is(CardType::Equip) || card.is(CardType::Ritual) => false,
        CardKind::Spell if card.is(CardType::Field) || card.is(CardType::Continuous) => true,
        CardKind::Spell => {
            let mut sentences =
                text.all.split('.').map(|sentence| sentence.trim_start_matches([')', ' ', '\n']));
            !sentences
                .find(|sentence| !sentence.starts_with('('))
                .is_some_and(|first| NEEDS_A_BOARD.is_match(first))
        }
        CardKind::Trap => PLAYED_FROM_HAND.is_match(&text.all),
    }
}

/// The races, attributes and types of monster that a text names.
fn supports(text: &str) -> Vec<Need> {
    let text = text
        .replace("-type", "")
        .replace("winged beast", "winged-beast")
        .replace("sea serpent", "sea-serpent");
    let words: Vec<&str> = text
        .split(|c: char| !c.is_ascii_alphabetic() && c != '-')
        .filter(|word| !word.is_empty())
        .collect();
    let mut needs = Vec::new();
    for (place, &word) in words.iter().enumerate() {
        let of_monsters = || words.get(place + 1).is_some_and(|next| next.starts_with("monster"));
        let race = Race::ALL.iter().find(|race| race.id() == word).map(|&race| Need::Race(race));
        let attribute = || {
            Attribute::ALL
                .iter()
                .find(|attribute| attribute.id() == word)
                .map(|&own| Need::Attribute(own))
        };
        let kind = || {
            let named = |kind: &&CardType| {
                kind.id() == word && kind.suits(CardKind::Monster) && **kind != CardType::Effect
            };
            CardType::ALL
                .iter()
                .find(named)
                .filter(|_| of_monsters() && words.get(place + 2) != Some(&"effect"))
                .map(|&kind| Need::Is(kind))
        };
        needs.extend(race.or_else(attribute).or_else(kind).filter(|need| !needs.contains(need)));
    }
    needs
}
