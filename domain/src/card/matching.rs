//! Whether a card is what another card's text asks for.

use alloc::string::String;

use super::{Card, CardType, Filter, Material, Need, Stat, Summoning};

impl Material {
    /// Whether `card` can be one of them.
    pub fn accepts(&self, card: &Card) -> bool {
        card.is_monster() && all_met_by(&self.needs, card)
    }

    /// Whether it picks its monsters by a quoted name.
    pub(crate) fn is_by_name(&self) -> bool {
        self.needs.iter().any(Need::is_by_name)
    }
}

impl Filter {
    /// Whether `card` is one of them. No card is "this card" to another's text.
    pub fn accepts(&self, card: &Card) -> bool {
        all_met_by(&self.needs, card)
    }

    /// Whether the words are "this card".
    pub fn is_itself(&self) -> bool {
        self.needs == [Need::Itself]
    }

    /// Whether it picks its cards by a quoted name, and so is written for a few of them.
    pub fn is_by_name(&self) -> bool {
        self.needs.iter().any(Need::is_by_name)
    }

    /// Whether it asks for more than a monster, a Spell or a Trap.
    #[doc(hidden)]
    pub fn is_choosy(&self) -> bool {
        self.needs.iter().any(|need| !matches!(need, Need::Kind(_)))
    }

    /// Whether it quotes the very name of each card that it accepts, and not an archetype.
    pub(crate) fn names_cards(&self) -> bool {
        self.needs.iter().any(Need::names_cards)
    }
}

impl Need {
    /// Whether `card` is what this asks for.
    pub(crate) fn met_by(&self, card: &Card) -> bool {
        let is_within = |low, high| card.level.is_some_and(|level| (low..=high).contains(&level));
        match self {
            Self::Name(wanted) => card.names().any(|name| is_quoted_as(name, wanted)),
            Self::Series(archetype) => card.belongs_to(archetype),
            // The `level` of these two frames is a Rank or a Link rating, which is no Level.
            Self::Level(low, high) => {
                is_within(*low, *high) && !card.is(CardType::Xyz) && !card.is(CardType::Link)
            }
            Self::Rank(low, high) => is_within(*low, *high) && card.is(CardType::Xyz),
            Self::Link(low, high) => is_within(*low, *high) && card.is(CardType::Link),
            Self::Atk(low, high) => is_between(card.atk, *low, *high),
            Self::Def(low, high) => is_between(card.def, *low, *high),
            Self::Race(race) => card.race == Some(*race),
            Self::Attribute(attribute) => card.attribute == Some(*attribute),
            Self::Is(card_type) => has_type(card, *card_type),
            Self::Not(card_type) => !has_type(card, *card_type),
            Self::Kind(kind) => card.kind == *kind,
            Self::Mentions(name) => card.facts.mentions.contains(name),
            Self::MentionsSeries(archetype) => {
                card.facts.mentions.iter().any(|name| has_words(name, archetype))
            }
            Self::Itself => false,
            Self::AnyOf(options) => options.iter().any(|needs| all_met_by(needs, card)),
            Self::Except(needs) => !all_met_by(needs, card),
        }
    }

    pub(crate) fn is_by_name(&self) -> bool {
        match self {
            Self::Name(_) | Self::Series(_) | Self::Mentions(_) | Self::MentionsSeries(_) => true,
            Self::AnyOf(options) => options.iter().all(|needs| needs.iter().any(Self::is_by_name)),
            _ => false,
        }
    }

    fn names_cards(&self) -> bool {
        match self {
            Self::Name(_) => true,
            Self::AnyOf(options) => options.iter().all(|needs| needs.iter().any(Self::names_cards)),
            _ => false,
        }
    }
}

impl Card {
    /// Whether it is a monster that can be Normal Summoned, with Tributes if its Level asks for them.
    pub fn can_be_normal_summoned(&self) -> bool {
        matches!(self.facts.summoning, Summoning::Usual | Summoning::NormalOnly)
            && self.is_monster()
            && !self.is_extra()
            && !self.is(CardType::Ritual)
    }

    /// The Tributes that its Level asks for a Normal Summon. A card with no Level asks for none.
    #[doc(hidden)]
    pub fn tributes(&self) -> usize {
        match self.level.unwrap_or(0) {
            0..=4 => 0,
            5..=6 => 1,
            _ => 2,
        }
    }

    /// Whether it is of the archetype that a text quotes in this way.
    ///
    /// The game makes a card a member by the words of its name, and lists the exceptions. Files
    /// give archetypes only in part, so either will do, but a piece of a word never does: a
    /// Cyberse Gadget is no "Cyber" monster.
    pub fn belongs_to(&self, archetype: &str) -> bool {
        let holds_it = |name: &String| has_words(name, archetype);
        self.names().any(holds_it) || self.archetypes.iter().any(holds_it)
    }
}

fn all_met_by(needs: &[Need], card: &Card) -> bool {
    needs.iter().all(|need| need.met_by(card))
}

fn has_type(card: &Card, card_type: CardType) -> bool {
    match card_type {
        CardType::Normal if !card.is_monster() => card.types.is_empty(),
        CardType::SpecialOnly => card.is_monster() && !card.can_be_normal_summoned(),
        _ => card.is(card_type),
    }
}

/// A text may put a name in the plural: "Tribute 2 "Cyber Dragons"".
fn is_quoted_as(name: &str, quoted: &str) -> bool {
    let singular = quoted.strip_suffix('s').unwrap_or(quoted);
    name.eq_ignore_ascii_case(quoted) || name.eq_ignore_ascii_case(singular)
}

/// A "?" is no number, and so is within no bounds.
fn is_between(stat: Option<Stat>, low: u32, high: u32) -> bool {
    matches!(stat, Some(Stat::Value(value)) if (low..=high).contains(&value))
}

/// Whether `name` holds `words` with no letter joined to either end. An archetype in lower case,
/// such as "roid", is a word or the end of one.
fn has_words(name: &str, words: &str) -> bool {
    // This runs for every pair of a filter and a card, and `match_indices` is slow to start.
    let (name, words) = (name.as_bytes(), words.as_bytes());
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
    let is_letter = |place: usize| name.get(place).is_some_and(u8::is_ascii_alphabetic);
    name.windows(words.len()).enumerate().any(|(start, window)| {
        (window[0] == *first || window[0] == first.to_ascii_uppercase())
            && window[1..] == words[1..]
            && !(first.is_ascii_uppercase() && start > 0 && is_letter(start - 1))
            && !(last.is_ascii_alphabetic() && is_letter(start + words.len()))
    })
}
