//! Filters and places in words, much as a card would print them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{CardKind, CardType, Filter, Likeness, Material, Need, Place, Places};

/// The ids whose hyphen is a space on the cards.
const TITLED_WITH_A_SPACE: [&str; 4] =
    ["winged-beast", "sea-serpent", "creator-god", "special-only"];

/// In the singular and without an article: `Level 4 or lower Warrior monster`.
impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Noun { usual: "card", is_plural: false }))
    }
}

impl Filter {
    /// So many of them in words: `2 Level 4 monsters`.
    pub fn counted(&self, count: u8) -> String {
        format!("{count} {}", self.in_words(Noun { usual: "card", is_plural: count != 1 }))
    }

    fn in_words(&self, noun: Noun) -> String {
        let different = if self.different_names { ", with different names" } else { "" };
        described(&self.needs, noun) + different
    }
}

/// Such as `2+ Effect monsters with different names`.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = Noun { usual: "monster", is_plural: self.count != 1 || self.or_more };
        let more = if self.or_more { "+" } else { "" };
        write!(f, "{}{more} {}", self.count, described(&self.needs, noun))?;
        if !self.likeness.is_empty() && self.needs.iter().any(|it| part(it) == Part::Exception) {
            f.write_str(",")?;
        }
        let likeness: Vec<_> = self.likeness.iter().map(|&likeness| alike(likeness)).collect();
        if likeness.is_empty() { Ok(()) } else { write!(f, " with {}", likeness.join(" and ")) }
    }
}

/// Such as `hand, Deck or GY`.
impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |place| match place {
            Place::Hand => "hand",
            Place::Deck => "Deck",
            Place::DeckTop => "top of the Deck",
            Place::Extra => "Extra Deck",
            Place::Field => "field",
            Place::Graveyard => "GY",
            Place::Banished => "banished cards",
            Place::Opponent => "opponent's side",
        };
        f.write_str(&one_of(self.iter().map(|place| name(place).into()).collect()))
    }
}

/// Where the words of a need stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Adjective,
    Noun,
    Qualifier,
    Exception,
}

/// What a phrase calls its cards.
#[derive(Clone, Copy)]
struct Noun {
    /// For needs that name no kind of card.
    usual: &'static str,
    is_plural: bool,
}

impl Noun {
    fn inflected(self, singular: &str) -> String {
        format!("{singular}{}", if self.is_plural { "s" } else { "" })
    }
}

fn described(needs: &[Need], noun: Noun) -> String {
    let words = |wanted| {
        let of_part = needs.iter().filter(move |need| part(need) == wanted);
        of_part.map(|need| words_of(need, noun))
    };
    let mut phrase: Vec<String> = words(Part::Adjective).chain(words(Part::Noun)).collect();
    if words(Part::Noun).next().is_none() {
        phrase.push(noun.inflected(noun.usual));
    }
    let qualifiers: Vec<_> = words(Part::Qualifier).collect();
    phrase.extend(
        (!qualifiers.is_empty()).then(|| qualifiers.join(" and ").replace(" and with ", " and ")),
    );
    words(Part::Exception).fold(phrase.join(" "), |phrase, words| format!("{phrase}, {words}"))
}

fn part(need: &Need) -> Part {
    match need {
        Need::Name(_) | Need::Kind(_) | Need::Itself | Need::Is(CardType::Token) => Part::Noun,
        Need::Atk(..)
        | Need::Def(..)
        | Need::Mentions(_)
        | Need::MentionsSeries(_)
        | Need::Is(CardType::SpecialOnly) => Part::Qualifier,
        Need::Except(needs) if sole_adjective(needs).is_some() => Part::Adjective,
        Need::Except(_) | Need::Not(CardType::Token) => Part::Exception,
        Need::AnyOf(options) => shared_part(options).unwrap_or(Part::Noun),
        _ => Part::Adjective,
    }
}

/// An exception of one such word reads best as in "non-FIRE".
fn sole_adjective(needs: &[Need]) -> Option<&Need> {
    match needs {
        [need @ (Need::Attribute(_) | Need::Race(_) | Need::Series(_))] => Some(need),
        _ => None,
    }
}

/// The part of each option, if each is one need and all stand in the same place.
fn shared_part(options: &[Vec<Need>]) -> Option<Part> {
    let mut parts = options.iter().map(|needs| (needs.len() == 1).then(|| part(&needs[0])));
    let first = parts.next()??;
    parts.all(|other| other == Some(first)).then_some(first)
}

fn words_of(need: &Need, noun: Noun) -> String {
    let level = |name, low: &u8, high: &u8| {
        format!(
            "{name}{}",
            bounds((*low).into(), (*high).into(), [1, u8::MAX.into()], ["lower", "higher"])
        )
    };
    let stat = |name, low: &u32, high: &u32| {
        format!("with {} {name}", bounds(*low, *high, [0, u32::MAX], ["less", "more"]))
    };
    match need {
        Need::Name(name) | Need::Series(name) => format!("\"{name}\""),
        Need::Level(low, high) => level("Level ", low, high),
        Need::Rank(low, high) => level("Rank ", low, high),
        Need::Link(low, high) => level("Link-", low, high),
        Need::Atk(low, high) => stat("ATK", low, high),
        Need::Def(low, high) => stat("DEF", low, high),
        Need::Race(race) => titled(race.id()),
        Need::Attribute(attribute) => attribute.id().to_ascii_uppercase(),
        Need::Is(CardType::SpecialOnly) => "that cannot be Normal Summoned".into(),
        Need::Is(card_type) => titled(card_type.id()),
        Need::Not(CardType::Token) => "except Tokens".into(),
        Need::Not(card_type) => format!("non-{}", titled(card_type.id())),
        Need::Kind(CardKind::Monster) => noun.inflected("monster"),
        Need::Kind(kind) => noun.inflected(&titled(kind.id())),
        Need::Mentions(name) => format!("that mentions \"{name}\""),
        Need::MentionsSeries(name) => format!("that mentions a \"{name}\" card"),
        Need::Itself => "this card".into(),
        Need::AnyOf(options) if shared_part(options).is_some() => {
            one_of(options.iter().map(|needs| words_of(&needs[0], noun)).collect())
        }
        Need::AnyOf(options) => {
            one_of(options.iter().map(|needs| described(needs, noun)).collect())
        }
        Need::Except(needs) => match sole_adjective(needs) {
            Some(adjective) => format!("non-{}", words_of(adjective, noun)),
            None => format!("except {}", described(needs, Noun { usual: "card", ..noun })),
        },
    }
}

/// `ends` are the least and the greatest figure, which bound nothing.
fn bounds(low: u32, high: u32, ends: [u32; 2], [below, above]: [&str; 2]) -> String {
    if low == high {
        low.to_string()
    } else if low <= ends[0] {
        format!("{high} or {below}")
    } else if high == ends[1] {
        format!("{low} or {above}")
    } else {
        format!("{low} to {high}")
    }
}

fn alike(likeness: Likeness) -> &'static str {
    match likeness {
        Likeness::SameName => "the same name",
        Likeness::SameLevel => "the same Level or Rank",
        Likeness::SameRace => "the same Type",
        Likeness::SameAttribute => "the same Attribute",
        Likeness::DifferentNames => "different names",
        Likeness::DifferentLevels => "different Levels",
        Likeness::DifferentRaces => "different Types",
        Likeness::DifferentAttributes => "different Attributes",
    }
}

/// The id of a term as cards print it: `beast-warrior` as `Beast-Warrior`.
#[doc(hidden)]
pub fn titled(id: &str) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let separator = if TITLED_WITH_A_SPACE.contains(&id) { " " } else { "-" };
    id.split('-').map(capitalised).collect::<Vec<_>>().join(separator)
}

fn one_of(mut items: Vec<String>) -> String {
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} or {last}", items.join(", ")),
        None => String::new(),
    }
}
