//! The cards that some words describe: how many, where, and which.

use oddsmith_domain::card::{
    Attribute, CardKind, CardType, Filter, Likeness, Need, Place, Places, Race,
};

use crate::library::cards::reading::grammar::Mark;
use crate::library::cards::reading::wording::{WORDING, replaced};

/// Such as "up to 2 Level 4 or lower Warrior monsters from your Deck, except…".
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    /// The fewest that will do.
    pub(super) count: u8,
    pub(super) or_more: bool,
    /// None if the words do not say.
    pub(super) from: Places,
    pub(super) cards: Filter,
    pub(super) likeness: Vec<Likeness>,
}

impl Phrase {
    pub(super) fn any_card(from: Places) -> Self {
        Self { count: 1, or_more: false, from, cards: Filter::default(), likeness: Vec::new() }
    }

    /// Cards of which only the place is known, so that none has to be there.
    pub(super) fn unknown_cards(from: Places) -> Self {
        Self { count: 0, ..Self::any_card(from) }
    }

    pub(super) fn itself(from: Places) -> Self {
        Self { cards: Filter::new(vec![Need::Itself]), ..Self::any_card(from) }
    }

    /// Reads marks of the tag `option`, of which a card has to be one.
    pub(super) fn read<'a>(options: impl IntoIterator<Item = &'a Mark<'a>>) -> Self {
        let mut phrase = Self::any_card(Places::NONE);
        let mut counts = Vec::new();
        let mut alternatives = Vec::new();
        let mut earlier_name = None;
        let mut usual_places = Places::NONE;
        for option in options {
            // In `"Wick" or 3 Dragons` the name is one card. Later options share an earlier count.
            let implied = counts.is_empty().then_some(1);
            counts.extend(option.first("count").map(count).or(implied));
            let needs = phrase.needs_of(&option.inner, earlier_name);
            // "1 Warrior or 1 Fiend, except Tokens" makes its exception to both.
            phrase.add_exceptions(option);
            phrase.from = phrase.from | tagged_places(option, "place");
            usual_places = usual_places | tagged_places(option, "place-default");
            phrase.or_more |= option.has("or-more");
            earlier_name = option.name().or(earlier_name);
            alternatives.push(needs);
        }
        phrase.from = phrase.from.or(usual_places);
        phrase.count = counts.into_iter().min().unwrap_or(1);
        phrase.cards.needs.splice(0..0, one_of(alternatives));
        phrase
    }

    /// Takes in what a clause says after its verb's other words, as in "… to your hand, except…".
    pub(super) fn narrow(&mut self, clause: &Mark<'_>) {
        let needs = self.needs_of(&clause.inner, None);
        self.cards.needs.extend(needs);
        self.add_exceptions(clause);
    }

    fn add_exceptions(&mut self, mark: &Mark<'_>) {
        for exception in mark.each("except") {
            let mut excepted = Self::any_card(Places::NONE);
            let kinds = exception.each("kind").map(|kind| excepted.needs_of(&kind.inner, None));
            let mut needs = one_of(kinds.collect());
            for qualifier in exception.inner.iter().filter(|mark| mark.tag != "kind") {
                needs.extend(excepted.needs_of(std::slice::from_ref(qualifier), None));
            }
            // An exception that is only partly understood would leave out too many cards.
            let is_any_monster = needs == [Need::Kind(CardKind::Monster)];
            if excepted.cards.asks_more || needs.is_empty() || is_any_monster {
                self.cards.asks_more = true;
            } else {
                self.cards.needs.push(negated(needs));
            }
        }
    }

    /// The needs that some marks state. "That mentions it" means `earlier_name`.
    fn needs_of(&mut self, marks: &[Mark<'_>], earlier_name: Option<&str>) -> Vec<Need> {
        let mut needs = Vec::new();
        for mark in marks {
            let name = || replaced(mark.name().unwrap_or_default(), &WORDING.former_names);
            match mark.tag {
                "race" => needs.push(Need::Race(mark.term(Race::ALL, Race::id))),
                "attribute" => {
                    needs.push(Need::Attribute(mark.term(Attribute::ALL, Attribute::id)))
                }
                "type" => needs.push(Need::Is(mark.term(CardType::ALL, CardType::id))),
                "head" => needs.push(Need::Kind(kind(mark))),
                "name" => needs.push(Need::Name(name())),
                "series" => needs.push(Need::Series(name())),
                "mentions" => needs.push(Need::Mentions(name())),
                "mentions-series" => needs.push(Need::MentionsSeries(name())),
                "mentions-it" => match earlier_name {
                    Some(name) => needs.push(Need::Mentions(name.to_owned())),
                    None => self.cards.asks_more = true,
                },
                "levels" | "stat" => needs.extend(figures(mark)),
                "any" => {
                    let options = mark.inner.chunks(1).map(|one| self.needs_of(one, earlier_name));
                    needs.extend(one_of(options.collect()));
                }
                "all" | "kind" => needs.extend(self.needs_of(&mark.inner, earlier_name)),
                "non" => needs.push(negated(self.needs_of(&mark.inner, None))),
                "same" | "different" => self.likeness.extend(likeness(mark)),
                "more" => self.cards.asks_more = true,
                _ => {}
            }
        }
        needs
    }
}

/// The phrases of a clause. In "1 Warrior and 1 Fiend from your Deck" both are in the Deck.
pub(super) fn phrases(clause: &Mark<'_>) -> Vec<Phrase> {
    let read = |cards: &Mark<'_>| Phrase::read(cards.each("option"));
    let mut phrases: Vec<_> = clause.each("cards").map(read).collect();
    let mut later_places = places(clause);
    for phrase in phrases.iter_mut().rev() {
        phrase.narrow(clause);
        for &likeness in &phrase.likeness {
            phrase.cards.different_names |= likeness == Likeness::DifferentNames;
            phrase.cards.asks_more |= likeness != Likeness::DifferentNames;
        }
        phrase.from = phrase.from.or(later_places);
        later_places = phrase.from;
    }
    phrases
}

/// The places that the marks inside `mark` state, or else those that they imply.
pub(super) fn places(mark: &Mark<'_>) -> Places {
    tagged_places(mark, "place").or(tagged_places(mark, "place-default"))
}

/// Each place belongs to the last owner before it. All of the opponent's are one place.
fn tagged_places(mark: &Mark<'_>, tag: &str) -> Places {
    let mut places = Places::NONE;
    let mut owner = "own";
    for inner in &mark.inner {
        // An adjective may tell a place, as in "your banished monsters".
        let parts = if inner.tag == "kind" { &inner.inner } else { std::slice::from_ref(inner) };
        for part in parts {
            if part.tag == "owner" {
                owner = part.value;
            } else if part.tag == tag {
                places = places | owned(part.term(Place::ALL, Place::id), owner);
            }
        }
    }
    places
}

fn owned(place: Place, owner: &str) -> Places {
    match owner {
        "opponent" => Place::Opponent.into(),
        "either" => place | Place::Opponent,
        _ => place.into(),
    }
}

fn count(mark: &Mark<'_>) -> u8 {
    let number = mark.value.parse().ok().or(mark.numbers().next());
    number.map_or(1, small)
}

fn small(number: u32) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}

fn kind(head: &Mark<'_>) -> CardKind {
    head.term(CardKind::ALL, CardKind::id)
}

/// The needs of a card that meets all the needs of one of `options`.
fn one_of(mut options: Vec<Vec<Need>>) -> Vec<Need> {
    options.dedup();
    match options.len() {
        _ if options.iter().any(Vec::is_empty) => Vec::new(),
        0 | 1 => options.pop().unwrap_or_default(),
        _ => vec![Need::AnyOf(options)],
    }
}

fn negated(needs: Vec<Need>) -> Need {
    match needs[..] {
        [Need::Is(card_type)] | [Need::Is(card_type), Need::Kind(CardKind::Monster)] => {
            Need::Not(card_type)
        }
        _ => Need::Except(needs),
    }
}

/// The needs of a mark such as "Level/Rank 3 or 4", or "1500 or less ATK/DEF".
fn figures(mark: &Mark<'_>) -> Vec<Need> {
    let numbers: Vec<u32> = mark.numbers().collect();
    let bounds = match (mark.first("bound").map(|bound| bound.value), &numbers[..]) {
        (Some("most"), [.., most]) => vec![(0, *most)],
        (Some("least"), [.., least]) => vec![(*least, u32::MAX)],
        (Some(_), [least, most]) => vec![(*least, *most)],
        _ => numbers.iter().map(|&number| (number, number)).collect(),
    };
    let need = |of: &str, &(low, high): &(u32, u32)| match of {
        "atk" => Need::Atk(low, high),
        "def" => Need::Def(low, high),
        "rank" => Need::Rank(small(low).max(1), small(high)),
        "link" => Need::Link(small(low).max(1), small(high)),
        _ => Need::Level(small(low).max(1), small(high)),
    };
    let each_figure = mark
        .each("of")
        .map(|of| one_of(bounds.iter().map(|bound| vec![need(of.value, bound)]).collect()));
    // No monster has both a Level and a Rank, but "0 ATK/DEF" asks for both.
    if mark.tag == "levels" || mark.has("either") {
        one_of(each_figure.collect())
    } else {
        each_figure.flatten().collect()
    }
}

fn likeness(mark: &Mark<'_>) -> impl Iterator<Item = Likeness> {
    mark.each("value").map(|value| match (mark.tag, value.value) {
        ("same", "name") => Likeness::SameName,
        ("same", "level") => Likeness::SameLevel,
        ("same", "race") => Likeness::SameRace,
        ("same", _) => Likeness::SameAttribute,
        (_, "name") => Likeness::DifferentNames,
        (_, "level") => Likeness::DifferentLevels,
        (_, "race") => Likeness::DifferentRaces,
        _ => Likeness::DifferentAttributes,
    })
}
