//! The ways in which a card of an opening hand can add cards to it.
//!
//! A card's abilities say which of its effects reach into the Deck, from where, how often and under
//! what locks. But that reading passes over words that it does not know. So the words of each such
//! effect are read again by `data/play-grammar.txt`, which passes over nothing that could matter, and
//! an effect that it cannot read is left out with a reason.

mod steps;

use std::ops::Range;

use oddsmith_domain::card::{
    Ability, Action, Barred, Card, CardKind, CardType, Filter, Lasts, Lock, Place, Purpose, Reach,
    Timing,
};
use oddsmith_domain::hand::play::{Bar, Deed, Summon};

use self::steps::Effect;
pub(crate) use self::steps::{Way, read_way};
use super::sentences::{self, Sentence};
use crate::library::cards::reading::grammar::{GRAMMAR, Word};
use crate::library::cards::reading::{layout, opening};

/// Why an effect that draws or searches is not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Obstacle {
    /// The library has no English text of the card.
    NoText,
    /// Its words have a cost, a condition or a choice that is not modelled.
    Unread,
    /// The monster needs a Tribute or another card to come onto the field.
    Summon,
    /// It needs a card on the field or in a Graveyard.
    Board,
    /// It is used from the Graveyard, or while banished.
    Graveyard,
    /// It depends on what happens in the duel.
    Event,
    /// A Trap is not played in the turn in which it is Set.
    Trap,
}

/// What was read of one card.
#[derive(Default)]
pub(crate) struct Plays {
    pub(crate) ways: Vec<Way>,
    /// What those keep their player from doing, in the card's words.
    pub(crate) locks: Vec<String>,
    /// The effects that are not played, each with its words.
    pub(crate) left_out: Vec<(Obstacle, String)>,
}

struct Reader<'a> {
    card: &'a Card,
    text: &'a str,
    parts: Vec<Range<usize>>,
}

/// Reads a card of the Main Deck, whose abilities were read from this English text.
pub(crate) fn read_plays(card: &Card, text: &str) -> Plays {
    let reader = Reader { card, text, parts: layout::effect_parts(card, text) };
    let mut plays = Plays::default();
    for ability in card.facts.abilities.iter().filter(|ability| reader.may_gain(ability)) {
        match reader.ways_of(ability) {
            Ok(ways) => {
                plays.ways.extend(ways);
                // One that goes on from a limit starts with ", and".
                let words =
                    |lock: &Lock| reader.quote(&lock.words).trim_start_matches(", and ").to_owned();
                plays.locks.extend(ability.locks.iter().map(words));
            }
            Err(obstacle) => plays.left_out.push((obstacle, reader.quote(&ability.words).into())),
        }
    }
    // A play has one limit, so those on a card's own Summon and on its effects are taken as one.
    if plays.ways.iter().any(|way| way.summon == Some(Summon::Special)) {
        plays.ways.iter_mut().for_each(|way| way.limit = way.limit.and(Some(0)));
    }
    // An effect on the field that only draws is no ability, and nor is a search in strange words.
    let may_gain = |part| reader.has("draws", part) || reader.has("may-search", part);
    if plays.ways.is_empty() && plays.left_out.is_empty() && reader.parts.iter().any(may_gain) {
        let obstacle = if card.kind == CardKind::Trap { Obstacle::Trap } else { Obstacle::Unread };
        plays.left_out.push((obstacle, text.to_owned()));
    }
    plays
}

impl Obstacle {
    /// Its id, as JSON spells it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::NoText => "no-text",
            Self::Unread => "unread",
            Self::Summon => "summon",
            Self::Board => "board",
            Self::Graveyard => "graveyard",
            Self::Event => "event",
            Self::Trap => "trap",
        }
    }
}

impl Reader<'_> {
    fn quote(&self, words: &Range<usize>) -> &str {
        self.text.get(words.clone()).unwrap_or_default()
    }

    fn may_gain(&self, ability: &Ability) -> bool {
        let adds = |reach: &Reach| {
            reach.action == Action::Add
                && (reach.from.has(Place::Deck) || reach.from.has(Place::DeckTop))
        };
        ability.reaches.iter().any(adds) || self.has("draws", &ability.words)
    }

    /// Whether a rule marks any of these bytes of the text.
    fn has(&self, rule: &str, words: &Range<usize>) -> bool {
        !GRAMMAR.scan(rule, &GRAMMAR.words(self.quote(words), 0)).is_empty()
    }

    fn ways_of(&self, ability: &Ability) -> Result<Vec<Way>, Obstacle> {
        self.vet(ability)?;
        let effect = self.effect_of(ability, "play").filter(Effect::gains).ok_or_else(|| {
            if self.card.is_monster() && self.has("awaits", &ability.words) {
                Obstacle::Event
            } else {
                Obstacle::Unread
            }
        })?;
        let is_from_hand = ability.from.has(Place::Hand) && ability.timing != Timing::Played;
        if is_from_hand && !effect.acts_on_field {
            let stays_in_hand = !effect.spends_itself && effect.way.summon.is_none();
            return Ok(vec![Way { stays_in_hand, ..effect.way }]);
        }
        let arrivals = self.arrivals(ability)?;
        let sets_it_off = |arrival: &Way| {
            let is_among =
                |summons: &Vec<Summon>| arrival.summon.is_some_and(|by| summons.contains(&by));
            effect.set_off_by.as_ref().is_none_or(is_among)
        };
        let ways: Vec<Way> = arrivals
            .into_iter()
            .filter(sets_it_off)
            .map(|arrival| one_after(arrival, &effect.way))
            .collect();
        if ways.is_empty() { Err(Obstacle::Summon) } else { Ok(ways) }
    }

    /// Refuses what cannot be used at will from an opening hand, on an empty field.
    fn vet(&self, ability: &Ability) -> Result<(), Obstacle> {
        let waits = matches!(ability.timing, Timing::Triggered | Timing::Continuous)
            || ability.needs.iter().any(|need| need.purpose == Purpose::Event);
        if self.card.kind == CardKind::Trap {
            Err(Obstacle::Trap)
        } else if !ability.from.has(Place::Hand) && !ability.from.has(Place::Field) {
            Err(Obstacle::Graveyard)
        } else if waits {
            Err(Obstacle::Event)
        } else if !ability.needs_no_board() {
            Err(Obstacle::Board)
        } else {
            Ok(())
        }
    }

    /// The ways in which the card comes to where it uses an ability on the field.
    fn arrivals(&self, ability: &Ability) -> Result<Vec<Way>, Obstacle> {
        let Card { facts, .. } = self.card;
        let free = Effect::new().way;
        let is_in_pendulum_zone = self.card.is(CardType::Pendulum)
            && !ability.words.is_empty()
            && ability.words.start < layout::monster_part(self.text);
        if ability.timing == Timing::Played || is_in_pendulum_zone {
            return Ok(vec![free]);
        }
        if self.card.is_monster() {
            let normal = opening::needs_no_tribute(self.card, facts.summoning)
                .then_some(Way { summon: Some(Summon::Normal), ..free });
            return Ok(normal
                .into_iter()
                .chain(facts.abilities.iter().filter_map(|it| self.own_summon(it)))
                .collect());
        }
        let stays = self.card.is(CardType::Field) || self.card.is(CardType::Continuous);
        let is_free = |played: &&Ability| {
            played.timing == Timing::Played
                && played.needs.is_empty()
                && played.reaches.iter().all(|reach| reach.is_optional)
        };
        let played =
            facts.abilities.iter().find(is_free).filter(|_| stays).ok_or(Obstacle::Board)?;
        Ok(vec![self.limited(free, played)])
    }

    /// How an ability Special Summons its monster from the hand, if it does just that.
    fn own_summon(&self, ability: &Ability) -> Option<Way> {
        let is_procedure = ability.timing == Timing::OwnSummon;
        self.vet(ability).ok().filter(|()| ability.from.has(Place::Hand))?;
        let effect = self.effect_of(ability, if is_procedure { "own-summon" } else { "play" })?;
        let only_summons = effect.way.summon == Some(Summon::Special) && !effect.gains();
        // Nearly every procedure that costs nothing is limited, in words that are not read.
        let limit = effect.way.limit.or(is_procedure.then_some(0));
        only_summons.then_some(Way { limit, ..effect.way })
    }

    /// Reads all the words of an ability: its first sentence by `rule`.
    fn effect_of(&self, ability: &Ability, rule: &str) -> Option<Effect> {
        let part = self.parts.iter().find(|part| part.contains(&ability.words.start))?;
        let words = GRAMMAR.words(&self.text[..part.end], part.start);
        let sentences = sentences::split(&words);
        let start_of = |sentence: &Sentence<'_>| Word::span(sentence.words).start;
        let (before, rest) =
            sentences.split_at(sentences.partition_point(|it| start_of(it) < ability.words.start));
        let (first, later) = rest.split_first()?;

        let mut effect = Effect::new();
        if first.is_in_item {
            let heading = before.iter().rfind(|sentence| !sentence.is_in_item)?;
            if !is_only_a_rule(heading) {
                effect.read_by("menu", heading.words)?;
            }
        }
        effect.read_by(rule, first.words)?;
        let is = |rule, sentence: &Sentence<'_>| GRAMMAR.at_start(rule, sentence.words).is_some();
        let (own, after) =
            later.split_at(later.partition_point(|it| start_of(it) < ability.words.end));
        // The words of an ability may stretch over another, to a lock at the end of the text.
        let is_harmless =
            |it: &Sentence<'_>| it.is_activated() || is_only_a_rule(it) || is("footnote", it);
        if !own.iter().all(is_harmless) || after.first().is_some_and(|next| is("proviso", next)) {
            return None;
        }
        effect.way = self.limited(effect.way, ability);
        Some(effect)
    }

    /// Gives a way the limit and the locks of an ability.
    fn limited(&self, mut way: Way, ability: &Ability) -> Way {
        if ability.once_per_turn || way.limit.is_some() {
            let has_own_limit = self.has("separate-limits", &(0..self.text.len()));
            way.limit = Some(if has_own_limit { ability.words.start } else { 0 });
        }
        way.card = self.card.id;
        way.bars.extend(ability.locks.iter().flat_map(bars_of));
        way
    }
}

/// Whether a sentence only limits how often effects are used, or is an aside.
fn is_only_a_rule(sentence: &Sentence<'_>) -> bool {
    GRAMMAR.at_start("opening", sentence.words).is_some_and(|it| it.has("limit") || it.has("aside"))
}

/// The card's arrival on the field and then its effect, as one play.
fn one_after(arrival: Way, effect: &Way) -> Way {
    Way {
        steps: [&arrival.steps[..], &effect.steps].concat(),
        summon: arrival.summon,
        stays_in_hand: false,
        limit: effect.limit.or(arrival.limit),
        comes_first: arrival.comes_first || effect.comes_first,
        needs_no_monster: arrival.needs_no_monster || effect.needs_no_monster,
        bars: [&arrival.bars[..], &effect.bars].concat(),
        ..*effect
    }
}

/// What a lock rules out among plays, all of which start in the hand.
fn bars_of(lock: &Lock) -> Vec<Bar<Filter>> {
    let (normal, special) = (Deed::Summon(Summon::Normal), Deed::Summon(Summon::Special));
    let deeds = match lock.bars {
        _ if !(lock.from.is_empty()
            || lock.from.has(Place::Hand)
            || lock.from.has(Place::Field)) =>
        {
            vec![]
        }
        Barred::Summon => vec![normal, special],
        Barred::NormalSummon => vec![normal],
        Barred::SpecialSummon => vec![special],
        Barred::Activate => vec![Deed::Activate],
        _ => vec![],
    };
    let is_for_whole_turn = lock.lasts == Lasts::Turn;
    deeds
        .into_iter()
        .map(|deed| Bar { deed, cards: Some(lock.cards.clone()), is_for_whole_turn })
        .collect()
}
