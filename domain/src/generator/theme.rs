//! What a deck is about.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::given::Given;
use super::lottery::Lottery;
use super::pool::{Candidate, Pool};
use super::{GeneratorError, Origin, Plan};
use crate::DiceRoller;
use crate::card::Card;
use crate::learnt::{Archetype, Learnt};

/// A card is bound to an archetype that has this share of its lists.
const BOUND_SHARE: f32 = 0.4;
/// Added to a card's lists before a share of them is taken, so that two of two is no certainty.
const DOUBT: f32 = 2.0;
/// In fewer lists than this, a card is too seldom played to tell whether any deck may play it.
const FEWEST_LISTS_OF_A_STAPLE: u32 = 8;

// A given card points to an archetype by up to about 1.
const POINTING_OF_A_MEMBER: f32 = 0.7;
const POINTING_OF_A_FIRST_THEME: f32 = 0.5;
/// This one is for each given card, so that a large deck's small engine is no theme.
const POINTING_OF_A_FURTHER_THEME: f32 = 0.17;
/// From so many different given cards up, a deck that points to no archetype is given none.
const CARDS_OF_A_DECK_OF_ITS_OWN: usize = 6;

/// With fewer different Main Deck monsters, an archetype is only a part of some deck.
const MONSTERS_OF_A_DECK: usize = 4;

/// What a member of an archetype with no lists adds to its strength. One with lists adds the share
/// of them that play it.
const STRENGTH_OF_AN_UNLISTED_MEMBER: f32 = 0.4;
/// An archetype with so many members in a list is as good a theme as any.
const FULL_STRENGTH: f32 = 7.0;
/// Only some members suit a strategy, and with the same demand it would have few themes.
const FULL_STRENGTH_UNDER_A_STRATEGY: f32 = 4.0;
/// What it costs an archetype that a strategy has no place for a member that all its lists play.
const LOSS_OF_A_MEMBER: f32 = 0.9;
/// An archetype with more lists than this is no likelier to be drawn, so that decks stay varied.
const MOST_LISTS_COUNTED: u32 = 15;

/// An archetype that a deck is built around.
pub(super) struct Theme<'p> {
    pub(super) name: &'p str,
    pub(super) origin: Origin,
    pub(super) lists: Option<Archetype<'p>>,
    /// The places of its members.
    pub(super) members: Vec<usize>,
}

/// The themes that a recipe's decks may have.
pub(super) enum Themes<'a> {
    /// Every deck has these.
    Fixed(Vec<(&'a str, Origin)>),
    /// Each deck draws one, by these weights.
    Drawn(Vec<(&'a str, f32)>),
}

impl Theme<'_> {
    pub(super) fn list_count(&self) -> u32 {
        self.lists.map_or(0, |lists| lists.lists())
    }
}

impl<'a> Themes<'a> {
    pub(super) fn new(pool: &Pool<'a>, given: &[Given]) -> Result<Self, GeneratorError> {
        let mut asked: Vec<&str> = Vec::new();
        for name in pool.recipe.archetypes() {
            if pool.places(|card| card.belongs_to(name)).next().is_none() {
                return Err(GeneratorError::NoArchetype(name.into()));
            }
            if !asked.contains(&name) {
                asked.push(name);
            }
        }
        if !asked.is_empty() {
            let host = if let [only] = asked[..] { host_of(pool, only) } else { None };
            let asked = asked.into_iter().map(|name| (name, Origin::Asked));
            return Ok(Self::Fixed(
                asked.chain(host.map(|name| (name, Origin::Inferred))).collect(),
            ));
        }
        let played = given.iter().filter(|given| given.copies() > 0);
        let played: Vec<&Card> = played.map(|given| pool.card(given.place)).collect();
        let members = members_by_archetype(pool);
        let inferred = infer(&pool.learnt, members.keys().copied().collect(), played.clone());
        if !inferred.is_empty() || played.len() >= CARDS_OF_A_DECK_OF_ITS_OWN {
            return Ok(Self::Fixed(
                inferred.into_iter().map(|name| (name, Origin::Inferred)).collect(),
            ));
        }
        let weighted = |(name, members): (_, Vec<_>)| (name, weight(pool, name, &members, &played));
        Ok(Self::Drawn(members.into_iter().map(weighted).collect()))
    }

    pub(super) fn of_a_deck<'p>(
        &'p self,
        pool: &'p Pool<'a>,
        dice: &mut impl DiceRoller,
    ) -> Vec<Theme<'p>> {
        let theme = |name: &'p str, origin| Theme {
            name,
            origin,
            lists: pool.learnt.archetype(name),
            members: pool.places(|card| card.belongs_to(name)).collect(),
        };
        match self {
            Self::Fixed(names) => names.iter().map(|&(name, origin)| theme(name, origin)).collect(),
            Self::Drawn(weighted) => {
                let drawn = Lottery::from_iter(weighted.iter().copied()).draw(dice);
                Vec::from_iter(drawn.map(|name| theme(name, Origin::Drawn)))
            }
        }
    }
}

/// Whether decks of all kinds play a card, even if it has an archetype.
pub(super) fn is_staple(learnt: &Learnt, card: &Card) -> bool {
    let is_bound_to = |name: &_| share_within(learnt, name, card) >= BOUND_SHARE;
    learnt.usage(card).lists().lists >= FEWEST_LISTS_OF_A_STAPLE
        && card.facts.mentions.iter().all(|quote| card.belongs_to(quote))
        && !card.archetypes.iter().map(AsRef::as_ref).any(is_bound_to)
}

/// Among the lists that hold a card, the share that are an archetype's.
fn share_within(learnt: &Learnt, archetype: &str, card: &Card) -> f32 {
    learnt.archetype(archetype).map_or(0.0, |lists| share_of(learnt, lists, card))
}

fn share_of(learnt: &Learnt, lists: Archetype<'_>, card: &Card) -> f32 {
    lists.usage(card).lists().lists as f32 / (learnt.usage(card).lists().lists as f32 + DOUBT)
}

fn members_by_archetype<'p, 'a>(pool: &'p Pool<'a>) -> BTreeMap<&'a str, Vec<&'p Candidate<'a>>> {
    let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for candidate in &pool.candidates {
        for name in &candidate.card.archetypes {
            members.entry(name.as_str()).or_default().push(candidate);
        }
    }
    members
}

/// The archetypes that some cards point to. Each takes the cards that it explains, and the next has
/// to be pointed to by those that are left.
fn infer<'a>(learnt: &Learnt, names: BTreeSet<&'a str>, mut cards: Vec<&Card>) -> Vec<&'a str> {
    let mut themes = Vec::new();
    let of_a_further_theme =
        (POINTING_OF_A_FURTHER_THEME * cards.len() as f32).max(POINTING_OF_A_FIRST_THEME);
    while !cards.is_empty() {
        let pointings = |name: &'a str| {
            let lists = learnt.archetype(name);
            cards.iter().map(move |card| pointing(learnt, name, lists, card))
        };
        let totals = names.iter().map(|&name| (name, pointings(name).sum::<f32>()));
        let Some((best, total)) = totals.max_by(|one, other| one.1.total_cmp(&other.1)) else {
            break;
        };
        if total < if themes.is_empty() { POINTING_OF_A_FIRST_THEME } else { of_a_further_theme } {
            break;
        }
        let lists = learnt.archetype(best);
        cards.retain(|card| pointing(learnt, best, lists, card) == 0.0);
        themes.push(best);
    }
    themes
}

/// The archetype in whose decks another is played, if that one has no lists and too few monsters
/// to make a deck. Most of its members have to point to it.
fn host_of<'a>(pool: &Pool<'a>, name: &str) -> Option<&'a str> {
    let mut members: Vec<&Card> =
        pool.places(|card| card.belongs_to(name)).map(|it| pool.card(it)).collect();
    let monsters = members.iter().filter(|card| card.is_monster() && !card.is_extra()).count();
    if monsters >= MONSTERS_OF_A_DECK || pool.learnt.archetype(name).is_some() {
        return None;
    }
    let mut others = members_by_archetype(pool);
    others.retain(|&other, theirs| {
        let is_more = |it: &&&Candidate<'_>| {
            it.card.is_monster() && !it.is_extra && !it.card.belongs_to(name)
        };
        theirs.iter().filter(is_more).count() >= MONSTERS_OF_A_DECK
            || pool.learnt.archetype(other).is_some()
    });
    // Its Extra Deck monsters are often newer than the lists, and then point nowhere.
    if members.iter().any(|card| !card.is_extra()) {
        members.retain(|card| !card.is_extra());
    }
    let host = *infer(&pool.learnt, others.into_keys().collect(), members.clone()).first()?;
    let lists = pool.learnt.archetype(host);
    let pointing_to_it =
        members.iter().filter(|card| pointing(&pool.learnt, host, lists, card) > 0.0);
    (2 * pointing_to_it.count() >= members.len()).then_some(host)
}

/// How surely one card shows that its deck is of an archetype.
fn pointing(learnt: &Learnt, name: &str, lists: Option<Archetype<'_>>, card: &Card) -> f32 {
    let is_named = card.archetypes.iter().chain(&card.facts.mentions).any(|it| it == name);
    let by_text = if is_named && !is_staple(learnt, card) { POINTING_OF_A_MEMBER } else { 0.0 };
    let Some(lists) = lists else { return by_text };
    let share = share_of(learnt, lists, card);
    // Of two archetypes that have all of a card's lists, the narrower plays it more often.
    let by_lists = share * (1.0 + lists.usage(card).chance_played()) / 2.0;
    if share >= BOUND_SHARE { by_lists + by_text / 2.0 } else { by_text }
}

/// How likely an archetype is to be drawn: by how much of a deck its members make under the plan,
/// how well it is known, and how often it plays the given cards.
fn weight(pool: &Pool<'_>, name: &str, members: &[&Candidate<'_>], given: &[&Card]) -> f32 {
    let lists = pool.learnt.archetype(name);
    let played = |card: &Card| match lists {
        Some(lists) => lists.usage(card).chance_played(),
        // Cards that only share a word of their names do not make a deck.
        None if card.facts.mentions.iter().any(|it| it == name) => STRENGTH_OF_AN_UNLISTED_MEMBER,
        None => 0.0,
    };
    let main = members.iter().filter(|member| !member.is_extra);
    let has_no_place = |member: &&&Candidate<'_>| {
        pool.recipe.strategy().is_some_and(|strategy| strategy.ratios.percent(member.role) == 0)
    };
    let left_out = main.clone().filter(has_no_place);
    let wholeness: f32 =
        left_out.map(|member| 1.0 - LOSS_OF_A_MEMBER * played(member.card)).product();
    let strength: f32 = main.map(|member| played(member.card) * suits_plan(pool, member)).sum();
    let full = if pool.recipe.strategy().is_some() {
        FULL_STRENGTH_UNDER_A_STRATEGY
    } else {
        FULL_STRENGTH
    };
    let strength = (strength / full).min(1.0);
    let fame = 1 + lists.map_or(0, |lists| lists.lists().min(MOST_LISTS_COUNTED));
    let company = |card: &&Card| 0.05 + lists.map_or(0.0, |it| it.usage(card).chance_played());
    let strength = strength * share_of_core_allowed(pool, lists);
    let square = strength * strength;
    square * square * wholeness * fame as f32 * given.iter().map(company).product::<f32>()
}

/// A deck by effects may have only the part of an archetype's core that has those effects.
fn share_of_core_allowed(pool: &Pool<'_>, lists: Option<Archetype<'_>>) -> f32 {
    let (Plan::Effects(_), Some(lists)) = (&pool.recipe.plan, lists) else { return 1.0 };
    let core = lists.core();
    let allowed = core.iter().filter(|(passcode, _)| pool.place_of(*passcode).is_some());
    (allowed.count() + 1) as f32 / (core.len() + 1) as f32
}

/// From 0 to 1. A strategy wants its heaviest combo most, and of that the child: what a deck
/// does tells more of it than how it starts, which staples can see to.
fn suits_plan(pool: &Pool<'_>, member: &Candidate<'_>) -> f32 {
    let Plan::Strategy(strategy) = &pool.recipe.plan else { return 1.0 };
    if strategy.ratios.percent(member.role) == 0 {
        return 0.0;
    }
    let combos = strategy.combos();
    let heaviest = combos.iter().map(|combo| combo.weight).max().unwrap_or(0) as f32 + 1.0;
    let suits = combos.iter().map(|combo| {
        let has = |effect| member.card.has_effect(effect);
        let suits = match (has(&combo.parent), has(&combo.child)) {
            (true, true) => 1.0,
            (false, true) => 0.8,
            (true, false) => 0.3,
            (false, false) => 0.0,
        };
        suits * (combo.weight as f32 + 1.0) / heaviest
    });
    suits.fold(0.0, f32::max)
}
