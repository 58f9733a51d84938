//! What one word of a search means: a part of a name, or a criterion such as `level>=7`.

use oddsmith_domain::Comparison;
use oddsmith_domain::card::{Attribute, CardKind, CardType, Race, Region, Scope};
use oddsmith_domain::deck::Status;

use super::combine::{all_of, not};
use super::tokens::Word;
use crate::library::model::{Figure, Query, Term, search_key};
use crate::{Error, Result, names};

/// What can stand before a sign.
const KEYS: [&str; 26] = [
    "name",
    "text",
    "type",
    "kind",
    "race",
    "attribute",
    "effect",
    "archetype",
    "mentions",
    "finds",
    "found-by",
    "reaches",
    "reached-by",
    "region",
    "is",
    "level",
    "rank",
    "link",
    "scale",
    "atk",
    "def",
    "id",
    "passcode",
    "status",
    "points",
    "banlist",
];
/// Abbreviations, each with its key.
const SHORT_KEYS: [(&str, &str); 8] = [
    ("t", "type"),
    ("o", "text"),
    ("desc", "text"),
    ("a", "attribute"),
    ("attr", "attribute"),
    ("e", "effect"),
    ("arch", "archetype"),
    ("lv", "level"),
];
/// What can stand after `is:` besides a status.
const PROPERTIES: [&str; 4] = ["main", "extra", "playable", "owned"];
/// What can stand after `status:` besides the id of one.
const STATUS_WORDS: [&str; 3] = ["legal", "illegal", "banned"];
/// An unknown key of fewer bytes is part of a name, as in "I:P Masquerena", and no misspelling.
const SHORTEST_MISSPELT_KEY: usize = 3;

/// A word that holds a sign, cut there.
struct Criterion<'a> {
    key: &'a str,
    comparison: Comparison,
    value: &'a str,
}

pub(super) fn meaning_of(word: &Word) -> Result<Query> {
    let Some(Criterion { key: typed_key, comparison, value }) = split_at_sign(word) else {
        return Ok(holding(Term::Name, &word.text));
    };
    let lower_key = typed_key.to_lowercase().replace('_', "-");
    let key = unabbreviated(&lower_key);
    if !KEYS.contains(&key) {
        if is_part_of_a_name(key, value) {
            return Ok(holding(Term::Name, &word.text));
        }
        return Err(Error::invalid(names::unknown("criterion", typed_key, KEYS)));
    }
    if value.is_empty() {
        let word = &word.text;
        return Err(Error::invalid(format!("\"{word}\" needs a value, with no space before it")));
    }
    let criterion = Criterion { key, comparison, value };
    match figure_of(key) {
        Some(figure) => criterion.on_figure(figure),
        None if key == "points" => criterion.on_points(),
        None => criterion.on_words(),
    }
}

/// Only an ASCII sign outside quotes makes a criterion. Any other is a letter of a name.
fn split_at_sign(word: &Word) -> Option<Criterion<'_>> {
    let sign_at = word.unquoted_start().find([':', '=', '<', '>', '!'])?;
    let (key, from_sign) = word.text.split_at(sign_at);
    // `:` and `=` are interchangeable here, and all that follows either is the value.
    let (comparison, value) = match from_sign.strip_prefix([':', '=']) {
        Some(value) => (Comparison::Equal, value),
        None => Comparison::split_sign(from_sign)?,
    };
    Some(Criterion { key, comparison, value })
}

fn unabbreviated(key: &str) -> &str {
    match SHORT_KEYS.iter().find(|(short, _)| *short == key) {
        Some((_, whole)) => whole,
        None => key,
    }
}

/// Names hold colons too: "Number 39: Utopia", "I:P Masquerena".
fn is_part_of_a_name(unknown_key: &str, value: &str) -> bool {
    value.is_empty()
        || unknown_key.len() < SHORTEST_MISSPELT_KEY
        || !unknown_key.trim_end_matches("-by").chars().all(char::is_alphabetic)
}

fn figure_of(key: &str) -> Option<Figure> {
    match key {
        "level" | "rank" | "link" => Some(Figure::Level),
        "scale" => Some(Figure::Scale),
        "atk" => Some(Figure::Atk),
        "def" => Some(Figure::Def),
        "id" | "passcode" => Some(Figure::Passcode),
        _ => None,
    }
}

impl Criterion<'_> {
    fn on_figure(&self, figure: Figure) -> Result<Query> {
        let compared = Query::Term(self.figure_term(figure)?);
        // A Level, a Rank and a Link rating are one figure, which the card's type tells apart.
        Ok(match self.key {
            "level" => all_of(vec![compared, not(of_type(CardType::Link))]),
            "rank" => all_of(vec![compared, of_type(CardType::Xyz)]),
            "link" => all_of(vec![compared, of_type(CardType::Link)]),
            _ => compared,
        })
    }

    fn figure_term(&self, figure: Figure) -> Result<Term> {
        if let Ok(number) = self.value.parse() {
            return Ok(Term::Figure(figure, self.comparison.into(), number));
        }
        if self.value == "?" && matches!(figure, Figure::Atk | Figure::Def) {
            match self.comparison {
                Comparison::Equal => return Ok(Term::Unknown(figure)),
                // Every number is at least 0, and a card without the figure does not match.
                Comparison::Unequal => {
                    return Ok(Term::Figure(figure, Comparison::AtLeast.into(), 0));
                }
                _ => {}
            }
        }
        Err(self.is_no_number())
    }

    fn on_points(&self) -> Result<Query> {
        let number = self.value.parse().map_err(|_| self.is_no_number())?;
        Ok(Query::Term(Term::Points(self.comparison.into(), number)))
    }

    fn is_no_number(&self) -> Error {
        let value = names::shortened(self.value);
        Error::invalid(format!("{} takes a whole number, not \"{value}\"", self.key))
    }

    fn on_words(&self) -> Result<Query> {
        let Self { key, comparison, value } = *self;
        match comparison {
            Comparison::Equal => having(key, value),
            Comparison::Unequal => Ok(not(having(key, value)?)),
            _ => {
                let value = names::shortened(value);
                Err(Error::invalid(format!("{key} is no number; write {key}:{value}")))
            }
        }
    }
}

/// The meaning of `key:value`, for a key that is no figure.
fn having(key: &str, value: &str) -> Result<Query> {
    Ok(match key {
        "name" => holding(Term::Name, value),
        "text" => holding(Term::Text, value),
        "archetype" => holding(Term::Archetype, value),
        "mentions" => holding(Term::Mentions, value),
        "finds" => Query::Term(Term::GetsAt(Scope::Finds, value.to_owned())),
        "found-by" => Query::Term(Term::GotAtBy(Scope::Finds, value.to_owned())),
        "reaches" => Query::Term(Term::GetsAt(Scope::Reaches, value.to_owned())),
        "reached-by" => Query::Term(Term::GotAtBy(Scope::Reaches, value.to_owned())),
        "effect" => Query::Term(Term::Effect(value.to_owned())),
        "race" => Query::Term(Term::Race(names::choose("race", value, Race::ALL, Race::id)?)),
        "attribute" => {
            let attribute = names::choose("attribute", value, Attribute::ALL, Attribute::id)?;
            Query::Term(Term::Attribute(attribute))
        }
        "region" => {
            let region = names::choose("region", value, Region::ALL, Region::id)?;
            Query::Term(Term::Region(region))
        }
        "is" => having_property(value)?,
        "status" => having_status(value)?,
        "banlist" => Query::Term(Term::Banlist(value.to_owned())),
        // Only `type` and `kind` are left.
        _ => having_type(value)?,
    })
}

fn having_property(value: &str) -> Result<Query> {
    let in_extra_deck = Query::Any(CardType::EXTRA.map(of_type).into());
    let properties: Vec<&str> = PROPERTIES.into_iter().chain(status_words()).collect();
    Ok(match names::choose("property", value, &properties, |id| id)? {
        "main" => Query::All(vec![not(in_extra_deck), not(of_type(CardType::Token))]),
        "extra" => in_extra_deck,
        "owned" => Query::Term(Term::Owned),
        "playable" => Query::Term(Term::Playable),
        status => having_status(status)?,
    })
}

/// Any of the statuses between commas.
fn having_status(value: &str) -> Result<Query> {
    let ids: Vec<&str> = status_words().collect();
    let mut statuses = Vec::new();
    for typed in value.split(',') {
        let word = names::choose("status", typed.trim(), &ids, |id| id)?;
        statuses.extend(Status::ALL.iter().filter(|status| match word {
            "legal" => status.copies() > 0,
            "illegal" => status.copies() == 0,
            "banned" => **status == Status::Forbidden,
            id => status.id() == id,
        }));
    }
    Ok(Query::Term(Term::Status(statuses)))
}

fn status_words() -> impl Iterator<Item = &'static str> {
    Status::ALL.iter().map(|status| status.id()).chain(STATUS_WORDS)
}

/// Players call a kind, a type and a race all a card's "type".
fn having_type(value: &str) -> Result<Query> {
    let kinds = CardKind::ALL.iter().map(|&kind| (kind.id(), Term::Kind(kind)));
    let types = CardType::ALL.iter().map(|&card_type| (card_type.id(), Term::Type(card_type)));
    let races = Race::ALL.iter().map(|&race| (race.id(), Term::Race(race)));
    let terms: Vec<(&str, Term)> = kinds.chain(types).chain(races).collect();
    let choices: Vec<&(&str, Term)> = terms.iter().collect();
    let (_, term) = names::choose("type", value, &choices, |(id, _)| id)?;
    if *term == Term::Type(CardType::Normal) {
        return Ok(Query::Any(vec![of_type(CardType::Normal), normal_spell_or_trap()]));
    }
    Ok(Query::Term(term.clone()))
}

/// A Normal Spell or Trap has no type that says so: it is one with no icon.
fn normal_spell_or_trap() -> Query {
    let is_icon =
        |card_type: &CardType| card_type.suits(CardKind::Spell) || card_type.suits(CardKind::Trap);
    let mut ruled_out: Vec<Query> =
        CardType::ALL.iter().copied().filter(is_icon).map(of_type).collect();
    ruled_out.push(Query::Term(Term::Kind(CardKind::Monster)));
    not(Query::Any(ruled_out))
}

fn of_type(card_type: CardType) -> Query {
    Query::Term(Term::Type(card_type))
}

/// The criterion that some text holds `words`. Signs alone ask for nothing.
fn holding(term: fn(String) -> Term, words: &str) -> Query {
    let key = search_key(words);
    if key.is_empty() { Query::default() } else { Query::Term(term(key)) }
}
