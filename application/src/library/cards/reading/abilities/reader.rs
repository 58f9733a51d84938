//! Gathering the sentences of a text into abilities.

use std::ops::Range;

use oddsmith_domain::card::{
    Ability, Action, Card, CardKind, CardType, Filter, Need, Place, Places, Purpose, Requirement,
    Summoning, Timing,
};

use super::draft::{Draft, Force, phrases};
use super::phrase::places;
use super::sentences::{self, Sentence};
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};

pub(crate) struct Reading {
    pub(crate) abilities: Vec<Ability>,
    pub(crate) summoning: Summoning,
}

/// Reads the `parts` of a card's text that hold its effects.
pub(crate) fn read_abilities(card: &Card, text: &str, parts: &[Range<usize>]) -> Reading {
    let mut reader = Reader::new(card);
    for part in parts {
        let mut words = GRAMMAR.words(&text[..part.end], part.start);
        words.truncate(MOST_WORDS);
        let sentences = sentences::split(&words);
        reader.start_part(&sentences);
        for sentence in &sentences {
            reader.read(sentence);
        }
    }
    reader.finish()
}

/// Three times the words of the longest card. Some patterns look to the end of a sentence from each
/// of its words, so a text without end would take very long.
const MOST_WORDS: usize = 1000;
/// The place of the ability that playing a Spell or a Trap is.
const PLAYED: usize = 0;

struct Reader<'a> {
    card: &'a Card,
    drafts: Vec<Draft>,
    /// The ability that the last sentence belonged to.
    current: Option<usize>,
    /// The ability whose items are being read, as it was before any of them.
    heading: Option<(usize, Draft)>,
    /// Whether the sentence that says what a Spell or a Trap does is still to come.
    awaits_first_effect: bool,
    /// The abilities from this place on share one use in a turn among all copies.
    limited_from: Option<usize>,
    is_played_once_per_turn: bool,
    first_of_part: usize,
    /// Whether the text marks its effects with colons and semicolons, as cards have since 2011.
    is_modern: bool,
    bars_normal_summon: bool,
    bars_special_summon: bool,
    has_own_way: bool,
}

impl<'a> Reader<'a> {
    fn new(card: &'a Card) -> Self {
        let is_played = !card.is_monster();
        Self {
            card,
            drafts: Vec::from_iter(is_played.then(|| Draft::new(Timing::Played))),
            current: None,
            heading: None,
            awaits_first_effect: is_played,
            limited_from: None,
            is_played_once_per_turn: false,
            first_of_part: 0,
            is_modern: false,
            bars_normal_summon: false,
            bars_special_summon: false,
            has_own_way: false,
        }
    }

    fn start_part(&mut self, sentences: &[Sentence<'_>]) {
        self.is_modern = sentences.iter().any(Sentence::is_activated);
        self.apply_limits();
        self.current = None;
        self.heading = None;
        self.first_of_part = self.drafts.len();
    }

    fn read(&mut self, sentence: &Sentence<'_>) {
        if sentence.is_in_item
            && self.heading.as_ref().is_some_and(|(_, heading)| heading.lists_others_effects)
        {
            return;
        }
        let opening = GRAMMAR.at_start("opening", sentence.words);
        let opening = opening.as_ref().and_then(|opening| opening.inner.first());
        let sort = opening.map_or("", |opening| opening.tag);
        let after_opening = &sentence.words[opening.map_or(0, |opening| opening.words.len())..];
        match opening {
            Some(_) if sort == "aside" => {
                if let Some(current) = self.current
                    && !GRAMMAR.scan("regardless", sentence.words).is_empty()
                {
                    self.drafts[current].ignore_conditions(0);
                }
            }
            Some(limit) if sort == "limit" => {
                self.read_limit(limit);
                // It may go on: "…, also you cannot Special Summon the turn you activate this effect".
                if let Some(current) = self.current {
                    self.drafts[current].read_clauses(
                        after_opening,
                        sentence.words,
                        Force::Optional,
                    );
                }
            }
            Some(_) if sort == "awaits" && !self.card.is_monster() => {
                self.drafts[PLAYED].wait_for(Places::NONE, Word::span(sentence.words));
            }
            Some(_) if sort == "proviso" => {
                if let Some(current) = self.current {
                    self.drafts[current].read_condition(sentence.words, Force::Required);
                }
            }
            Some(summoning)
                if sort == "summoning" && self.card.is_monster() && !sentence.is_activated() =>
            {
                self.read_summoning(summoning, sentence);
            }
            Some(_)
                if sort == "condition" && !self.card.is_monster() && !sentence.is_activated() =>
            {
                self.drafts[PLAYED].cover(sentence.words);
                self.drafts[PLAYED].read_condition(after_opening, Force::Required);
            }
            Some(equip) if sort == "equip-only" && self.card.is(CardType::Equip) => {
                self.drafts[PLAYED].cover(sentence.words);
                self.drafts[PLAYED].read_need(&equip.inner[0], Force::Required);
            }
            _ => self.read_effect(sentence, sort),
        }
    }

    fn read_effect(&mut self, sentence: &Sentence<'_>, sort: &str) {
        let permissions = GRAMMAR.scan("permission", sentence.words);
        let permits =
            |tag| permissions.iter().find(|mark| mark.tag == tag && !sentence.is_activated());
        if let Some(procedure) = permits("procedure").filter(|_| self.card.is_monster()) {
            return self.read_procedure(procedure, sentence);
        }
        if !self.card.is_monster() {
            if permits("from-hand").is_some() {
                return self.read_play_from_hand(sentence);
            }
            if permits("of-the-card").is_some() && !self.awaits_first_effect {
                return self.add_to(PLAYED, sentence, Force::Optional);
            }
        }
        let is_new = sort != "sequel" && (sentence.is_activated() || sort == "new-ability");
        let goes_on = |current: &usize| {
            let is_one_effect = *current == PLAYED && self.is_spent_at_once();
            !is_new
                && (sort == "sequel"
                    || is_one_effect
                    || sentence.is_in_item && !sentence.starts_item
                    || permits("of-the-effect").is_some()
                    || (self.is_modern || sort == "imperative")
                        && reaches(sentence)
                        && self.drafts[*current].ability.timing != Timing::Continuous
                    || sentence.starts_item
                        && self.drafts[*current].ability.timing != Timing::Continuous)
        };
        if let Some((_, menu)) =
            self.heading.as_ref().filter(|(_, heading)| heading.is_menu && sentence.starts_item)
        {
            let mut item = menu.clone();
            item.is_menu = false;
            item.ability.words = 0..0;
            self.drafts.push(item);
            self.add_to(self.drafts.len() - 1, sentence, Force::Required);
        } else if self.is_first_effect(sentence, sort) {
            self.awaits_first_effect = false;
            self.add_to(PLAYED, sentence, Force::Required);
        } else if let Some(current) = self.current.filter(goes_on) {
            // An old card states its cost in one sentence, and what it does in the next.
            let has_acted = !self.drafts[current].ability.reaches.is_empty();
            let is_required = sort == "imperative" && !has_acted && !sentence.is_in_item;
            self.add_to(
                current,
                sentence,
                if is_required { Force::Required } else { Force::Optional },
            );
        } else {
            self.drafts.push(Draft::new(if is_new {
                Timing::MainPhase
            } else {
                Timing::Continuous
            }));
            self.add_to(self.drafts.len() - 1, sentence, Force::Required);
        }
    }

    /// A Trap is played from the hand only if that asks for nothing on its player's own side.
    fn read_play_from_hand(&mut self, sentence: &Sentence<'_>) {
        let mut trial = Draft::new(Timing::Played);
        trial.read_condition(sentence.words, Force::Required);
        if trial.ability.needs.iter().all(|need| need.from.has(Place::Opponent)) {
            self.drafts[PLAYED].is_at(Place::Field | Place::Hand);
        }
    }

    /// Whether the card is a Spell or a Trap that goes to the Graveyard once it has resolved.
    fn is_spent_at_once(&self) -> bool {
        let stays = [CardType::Continuous, CardType::Field, CardType::Equip];
        !self.card.is_monster() && !stays.into_iter().any(|icon| self.card.is(icon))
    }

    fn is_first_effect(&self, sentence: &Sentence<'_>, sort: &str) -> bool {
        if !self.awaits_first_effect || sentence.is_in_item {
            return false;
        }
        if !self.is_spent_at_once() {
            let is_first = self.drafts.len() == 1 && sentence.condition.is_none();
            return sort == "activation"
                || is_first
                    && sort == "imperative"
                    && (sentence.cost.is_some() || self.card.kind == CardKind::Trap);
        }
        // It may be an effect in the Graveyard, or a rule such as "This card cannot be negated".
        let mut trial = Draft::new(Timing::Played);
        read_into(&mut trial, sentence, Force::Required);
        let is_elsewhere =
            trial.ability.from.iter().any(|place| !matches!(place, Place::Field | Place::Hand));
        !is_elsewhere
            && (sentence.is_activated() || !sort.is_empty() || !trial.ability.reaches.is_empty())
    }

    fn add_to(&mut self, place: usize, sentence: &Sentence<'_>, force: Force) {
        let draft = &mut self.drafts[place];
        read_into(draft, sentence, force);
        if !sentence.is_in_item {
            self.heading = (draft.is_menu || draft.lists_others_effects)
                .then(|| (place, draft.clone()))
                .or(self.heading.take().filter(|_| !sentence.is_activated()));
        }
        self.current = Some(place);
    }

    fn read_limit(&mut self, limit: &Mark<'_>) {
        match limit.first("scope").map(|scope| scope.value) {
            Some("played") => self.is_played_once_per_turn = true,
            Some("previous") => {
                let first = self.heading.as_ref().map(|(place, _)| *place).or(self.current);
                let previous = &mut self.drafts[first.unwrap_or(0)
                    ..self.current.map_or(0, |last| last + 1).max(first.unwrap_or(0))];
                for draft in previous.iter_mut().chain(self.heading.as_mut().map(|(_, menu)| menu))
                {
                    draft.ability.once_per_turn = true;
                }
            }
            Some("following") => self.limited_from = Some(self.drafts.len()),
            Some("all") if self.card.is_monster() => self.limited_from = Some(self.first_of_part),
            Some("all") => self.limited_from = Some(PLAYED),
            _ => {}
        }
    }

    fn apply_limits(&mut self) {
        let first_limited = self.limited_from.take().unwrap_or(usize::MAX);
        let is_spent_at_once = self.is_spent_at_once();
        for (place, Draft { ability, .. }) in self.drafts.iter_mut().enumerate() {
            ability.once_per_turn |= match ability.timing {
                Timing::Played if self.is_played_once_per_turn => true,
                // To put a card on the field is no effect, unless it does something as it comes.
                Timing::Played if !is_spent_at_once && ability.reaches.is_empty() => false,
                Timing::Continuous | Timing::OwnSummon => false,
                _ => place >= first_limited,
            };
        }
    }

    fn read_summoning(&mut self, summoning: &Mark<'_>, sentence: &Sentence<'_>) {
        let has_own_way = summoning.has("own-way") && !summoning.has("by-any-effect");
        self.has_own_way |= has_own_way;
        self.bars_normal_summon |= summoning.has("no-normal") || summoning.has("must");
        self.bars_special_summon |= summoning.has("no-special");
        if let Some(summoner) = summoning.first("summoner") {
            let mut draft = Draft::new(Timing::OwnSummon);
            draft.cover(sentence.words);
            draft.add_need(Purpose::SummonedBy, &phrases(summoner)[0], summoner);
            self.drafts.push(draft);
        } else if summoning.has("procedure") {
            self.read_procedure(summoning, sentence);
        }
    }

    /// Reads a monster's own way of being Summoned, whose conditions come before or after `mark`.
    fn read_procedure(&mut self, mark: &Mark<'_>, sentence: &Sentence<'_>) {
        let mut draft = Draft::new(Timing::OwnSummon);
        draft.cover(sentence.words);
        let start = sentence.words.iter().position(|word| std::ptr::eq(word, &mark.words[0]));
        let (before, rest) = sentence.words.split_at(start.unwrap_or(0));
        let after = &rest[mark.words.len()..];
        draft.read_condition(before, Force::Required);
        draft.read_condition(after, Force::Required);
        draft.read_clauses(after, sentence.words, Force::Required);
        draft.is_at(mark.first("at").map(places).unwrap_or_default());
        self.current = Some(self.drafts.len());
        self.drafts.push(draft);
    }

    fn finish(mut self) -> Reading {
        self.apply_limits();
        let summoning = match (self.bars_normal_summon, self.has_own_way) {
            _ if !self.card.is_monster() => Summoning::Usual,
            _ if self.bars_special_summon && !self.bars_normal_summon => Summoning::NormalOnly,
            (_, true) if self.card.is_extra() || self.card.is(CardType::Ritual) => {
                Summoning::ItsOwnWay
            }
            (true, true) => Summoning::ItsOwnWay,
            (true, false) => Summoning::ByEffect,
            (false, _) => Summoning::Usual,
        };
        let card = self.card;
        let has_items = self
            .drafts
            .iter()
            .filter(|draft| !draft.is_menu)
            .map(|draft| draft.ability.timing)
            .collect::<Vec<_>>();
        // A menu lives on in its items, each of which has its needs.
        self.drafts.retain(|draft| !draft.is_menu || !has_items.contains(&draft.ability.timing));
        let abilities = self.drafts.into_iter().map(|draft| completed(draft.ability, card));
        Reading { abilities: abilities.filter(is_telling).collect(), summoning }
    }
}

fn reaches(sentence: &Sentence<'_>) -> bool {
    GRAMMAR.scan("clause", sentence.words).iter().any(|mark| mark.tag == "reach")
}

fn read_into(draft: &mut Draft, sentence: &Sentence<'_>, force: Force) {
    let is_new = draft.ability.words.is_empty();
    draft.cover(sentence.words);
    // A sentence without a colon may still open with a condition, which ends at a comma.
    let unmarked = || {
        GRAMMAR
            .at_start("unmarked-condition", sentence.cost.unwrap_or(sentence.action))
            .map(|mark| mark.words)
    };
    let condition = sentence.condition.or_else(unmarked).unwrap_or_default();
    let skipped = if sentence.condition.is_some() { 0 } else { condition.len() };
    if force == Force::Required {
        let timing = draft.read_condition(condition, force);
        let is_said = sentence.is_activated()
            || GRAMMAR.at_start("acts", &sentence.action[skipped..]).is_some();
        if is_new
            && is_said
            && matches!(draft.ability.timing, Timing::MainPhase | Timing::Continuous)
        {
            let usual = if condition.is_empty() { draft.ability.timing } else { Timing::MainPhase };
            draft.ability.timing =
                timing.filter(|&timing| timing != Timing::Played).unwrap_or(usual);
        }
    }
    match sentence.cost {
        Some(cost) => {
            draft.read_clauses(&cost[skipped..], sentence.words, force);
            draft.read_clauses(sentence.action, sentence.words, force);
        }
        None => draft.read_clauses(&sentence.action[skipped..], sentence.words, force),
    }
    draft.read_changes(sentence.action);
}

/// Fills in what goes without saying.
fn completed(mut ability: Ability, card: &Card) -> Ability {
    if ability.from.is_empty() {
        ability.from = match ability.timing {
            Timing::OwnSummon if card.is_extra() => Place::Extra.into(),
            Timing::OwnSummon => Place::Hand.into(),
            _ => Place::Field.into(),
        };
    }
    for reach in &mut ability.reaches {
        if reach.cards.is_itself() && reach.from.is_empty() {
            reach.from = ability.from;
        }
    }
    let is_equipped = ability.timing == Timing::Played && card.is(CardType::Equip);
    if is_equipped && ability.needs.is_empty() && ability.reaches.is_empty() {
        let monster = Filter::new(vec![Need::Kind(CardKind::Monster)]);
        ability.needs.push(Requirement::new(
            Purpose::Target,
            Place::Field | Place::Opponent,
            monster,
        ));
    }
    // A card that only goes from the field, or puts itself somewhere, reaches nothing.
    ability.reaches.retain(|reach| {
        let is_summon = reach.action == Action::SpecialSummon;
        !reach.cards.is_itself()
            || is_summon
            || reach.action != Action::Place && reach.from != Place::Field.into()
    });
    // That a trigger waits for something is in its timing already.
    if ability.timing != Timing::Played && !ability.from.has(Place::Hand) {
        let is_any_card =
            |cards: &Filter| cards.needs.iter().all(|need| matches!(need, Need::Kind(_)));
        ability.needs.retain(|need| need.purpose != Purpose::Event || !is_any_card(&need.cards));
    }
    ability
}

/// Whether there is more to an ability than that a card on the field does something.
fn is_telling(ability: &Ability) -> bool {
    let asks_own_side = |need: &Requirement| need.count > 0 && need.from != Place::Opponent.into();
    ability.timing == Timing::Played
        || ability.from != Place::Field.into()
        || ability.needs.iter().any(asks_own_side)
        || !(ability.reaches.is_empty() && ability.locks.is_empty() && ability.changes.is_empty())
}
