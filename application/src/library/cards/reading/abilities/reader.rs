//! Gathering the sentences of a text into abilities.
//!
//! The grammar's rule `opening` says what sort each sentence is. Those that state an effect either
//! start an ability or go on with the last one.

use std::ops::Range;

use oddsmith_domain::card::{Ability, Card, CardKind, CardType, Place, Places, Summoning, Timing};

use super::draft::{Draft, Force};
use super::limits::Limits;
use super::sentences::{self, Sentence};
use super::summoning::{self, SummoningRules};
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};

/// The place of the ability that playing a Spell or a Trap is.
const PLAYED: usize = 0;

pub(crate) struct Reading {
    pub(crate) abilities: Vec<Ability>,
    pub(crate) summoning: Summoning,
}

/// Reads the `parts` of a card's text that hold its effects.
pub(crate) fn read_abilities(card: &Card, text: &str, parts: &[Range<usize>]) -> Reading {
    let mut reader = Reader::new(card);
    for part in parts {
        let words = GRAMMAR.words(&text[..part.end], part.start);
        reader.read_part(&sentences::split(&words));
    }
    reader.finish()
}

struct Reader<'a> {
    card: &'a Card,
    drafts: Vec<Draft>,
    /// The first ability of the part that is being read.
    first_of_part: usize,
    /// The ability that the last sentence belonged to.
    current: Option<usize>,
    /// The ability whose items are being read, with its place, as it was before any of them.
    heading: Option<(usize, Draft)>,
    /// Whether the sentence that says what a Spell or a Trap does is still to come.
    awaits_first_effect: bool,
    /// Whether the text marks its effects with colons and semicolons, as cards have since 2011.
    is_modern: bool,
    limits: Limits,
    summoning: SummoningRules,
}

impl<'a> Reader<'a> {
    fn new(card: &'a Card) -> Self {
        let is_played = !card.is_monster();
        Self {
            card,
            drafts: Vec::from_iter(is_played.then(|| Draft::new(Timing::Played))),
            first_of_part: 0,
            current: None,
            heading: None,
            awaits_first_effect: is_played,
            is_modern: false,
            limits: Limits::default(),
            summoning: SummoningRules::default(),
        }
    }

    fn read_part(&mut self, sentences: &[Sentence<'_>]) {
        self.is_modern = sentences.iter().any(Sentence::is_activated);
        for sentence in sentences {
            let lists_others_effects =
                self.heading.as_ref().is_some_and(|(_, heading)| heading.lists_others_effects);
            if !(sentence.is_in_item && lists_others_effects) {
                self.read(sentence);
            }
        }
        let is_spent_at_once = self.is_spent_at_once();
        self.limits.apply(&mut self.drafts, is_spent_at_once);
        self.first_of_part = self.drafts.len();
        self.current = None;
        self.heading = None;
    }

    fn read(&mut self, sentence: &Sentence<'_>) {
        let opening = GRAMMAR.at_start("opening", sentence.words);
        let Some(opening) = opening.as_ref().and_then(|opening| opening.inner.first()) else {
            return self.read_effect(sentence, "");
        };
        let after_opening = &sentence.words[opening.words.len()..];
        let (is_monster, is_rule) = (self.card.is_monster(), !sentence.is_activated());
        match opening.tag {
            "aside" => self.amend(|draft| draft.read_waiver(sentence.words, 0)),
            "limit" => {
                self.read_limit(opening);
                // It may go on: "…, also you cannot Special Summon the turn you use this effect".
                let mut rest = Draft::new(Timing::MainPhase);
                rest.read_clauses(after_opening, sentence, Force::Optional);
                match opening.first("scope").map(|scope| scope.value) {
                    Some("following" | "all") => self.limits.locks = rest.ability.locks,
                    _ => self.amend(|draft| draft.ability.locks.extend(rest.ability.locks)),
                }
            }
            "proviso" => self.amend(|draft| _ = draft.read_condition(sentence.words)),
            "summoning" if is_monster && is_rule => self.read_summoning(opening, sentence),
            "upkeep" => self.read_upkeep(&opening.inner[0], sentence),
            "awaits" if !is_monster => {
                self.drafts[PLAYED].wait_for(Places::NONE, Word::span(sentence.words));
            }
            "condition" if !is_monster && is_rule => {
                self.drafts[PLAYED].cover(sentence);
                self.drafts[PLAYED].read_condition(after_opening);
            }
            "equip-only" if !is_monster && self.card.is(CardType::Equip) => {
                self.drafts[PLAYED].cover(sentence);
                self.drafts[PLAYED].read_need(&opening.inner[0], Force::Required);
            }
            sort => self.read_effect(sentence, sort),
        }
    }

    /// Changes the ability of the last sentence, if there was one.
    fn amend(&mut self, change: impl FnOnce(&mut Draft)) {
        if let Some(current) = self.current {
            change(&mut self.drafts[current]);
        }
    }

    fn read_effect(&mut self, sentence: &Sentence<'_>, sort: &str) {
        let permissions = sentence.permissions();
        let permission = |tag| permissions.iter().find(|mark| mark.tag == tag);
        let is_monster = self.card.is_monster();
        let is_new = sort != "sequel" && (sentence.is_activated() || sort == "new-ability");
        let menu = self.heading.as_ref().map(|(_, heading)| heading).filter(|it| it.is_menu);

        if is_monster && let Some(procedure) = permission("procedure") {
            self.push(summoning::by_procedure(procedure, sentence));
        } else if !is_monster && permission("from-hand").is_some() {
            self.read_play_from_hand(sentence);
        } else if !is_monster && permission("of-the-card").is_some() && !self.awaits_first_effect {
            self.add_to(PLAYED, sentence, Force::Optional);
        } else if let Some(menu) = menu.filter(|_| sentence.starts_item) {
            self.start(menu.item(), sentence);
        } else if self.is_first_effect(sentence, sort) {
            self.awaits_first_effect = false;
            self.add_to(PLAYED, sentence, Force::Required);
        } else if let Some(current) = self.current
            && !is_new
            && (permission("of-the-effect").is_some() || self.goes_on(current, sentence, sort))
        {
            // An old card states its cost in one sentence, and what it does in the next.
            let has_acted = !self.drafts[current].ability.reaches.is_empty();
            let is_required = sort == "imperative" && !has_acted && !sentence.is_in_item;
            let force = if is_required { Force::Required } else { Force::Optional };
            self.add_to(current, sentence, force);
        } else {
            let timing = if is_new { Timing::MainPhase } else { Timing::Continuous };
            self.start(Draft::new(timing), sentence);
        }
    }

    /// Whether a sentence that is not plainly a new effect belongs to the ability at `current`.
    fn goes_on(&self, current: usize, sentence: &Sentence<'_>, sort: &str) -> bool {
        let is_the_only_effect = current == PLAYED && self.is_spent_at_once();
        let is_within_item = sentence.is_in_item && !sentence.starts_item;
        if sort == "sequel" || is_the_only_effect || is_within_item {
            return true;
        }
        // On a modern card, only an effect that was activated can move a card.
        let follows_activation = self.drafts[current].ability.timing != Timing::Continuous;
        follows_activation
            && (sentence.starts_item
                || (self.is_modern || sort == "imperative") && sentence.moves_cards())
    }

    /// Whether a sentence says what a Spell or a Trap does as it is played.
    fn is_first_effect(&self, sentence: &Sentence<'_>, sort: &str) -> bool {
        if !self.awaits_first_effect || sentence.is_in_item {
            return false;
        }
        if !self.is_spent_at_once() {
            let opens_the_text = self.drafts.len() == 1 && sentence.condition.is_none();
            let is_done_at_once = sentence.cost.is_some() || self.card.kind == CardKind::Trap;
            return sort == "activation"
                || opens_the_text && sort == "imperative" && is_done_at_once;
        }
        // It may be an effect in the Graveyard, or a rule such as "This card cannot be negated".
        let mut trial = Draft::new(Timing::Played);
        trial.read(sentence, Force::Required);
        let Ability { from, reaches, .. } = trial.ability;
        from.iter().all(|place| matches!(place, Place::Field | Place::Hand))
            && (sentence.is_activated() || !sort.is_empty() || !reaches.is_empty())
    }

    /// Whether the card is a Spell or a Trap that goes to the Graveyard once it has resolved.
    fn is_spent_at_once(&self) -> bool {
        let stays = [CardType::Continuous, CardType::Field, CardType::Equip];
        !self.card.is_monster() && !stays.into_iter().any(|icon| self.card.is(icon))
    }

    /// A Trap is played from the hand only if that asks for nothing on its player's own side.
    fn read_play_from_hand(&mut self, sentence: &Sentence<'_>) {
        let mut trial = Draft::new(Timing::Played);
        trial.read_condition(sentence.words);
        if trial.ability.needs.iter().all(|need| need.from.has(Place::Opponent)) {
            self.drafts[PLAYED].is_at(Place::Field | Place::Hand);
        }
    }

    /// A card that destroys itself without another cannot count on the opponent to have that one.
    fn read_upkeep(&mut self, need: &Mark<'_>, sentence: &Sentence<'_>) {
        let mut draft = Draft::new(Timing::Triggered);
        draft.cover(sentence);
        draft.read_need(need, Force::Required);
        draft.ability.needs.iter_mut().for_each(|need| need.from = need.from.own());
        self.push(draft);
    }

    fn push(&mut self, draft: Draft) {
        self.current = Some(self.drafts.len());
        self.drafts.push(draft);
    }

    fn start(&mut self, draft: Draft, sentence: &Sentence<'_>) {
        self.push(draft);
        self.add_to(self.drafts.len() - 1, sentence, Force::Required);
    }

    fn add_to(&mut self, place: usize, sentence: &Sentence<'_>, force: Force) {
        let draft = &mut self.drafts[place];
        draft.read(sentence, force);
        self.current = Some(place);
        if sentence.is_in_item {
            return;
        }
        if draft.is_menu || draft.lists_others_effects {
            self.heading = Some((place, draft.clone()));
        } else if sentence.is_activated() {
            self.heading = None;
        }
    }

    fn read_limit(&mut self, limit: &Mark<'_>) {
        match limit.first("scope").map(|scope| scope.value) {
            Some("played") => self.limits.is_played_once_per_turn = true,
            Some("previous") => self.limit_previous_effect(),
            Some("following") => self.limits.first_limited = Some(self.drafts.len()),
            Some("all") => self.limits.first_limited = Some(self.first_of_part),
            _ => {}
        }
    }

    /// If that effect is a menu, the limit holds for its items, and for those still to come.
    fn limit_previous_effect(&mut self) {
        let Some(last) = self.current else { return };
        let mut first = last;
        if let Some((place, menu)) = &mut self.heading {
            menu.ability.once_per_turn = true;
            first = *place;
        }
        for draft in self.drafts.iter_mut().take(last + 1).skip(first) {
            draft.ability.once_per_turn = true;
        }
    }

    fn read_summoning(&mut self, rule: &Mark<'_>, sentence: &Sentence<'_>) {
        self.summoning.read(rule);
        if let Some(summoner) = rule.first("summoner") {
            self.drafts.push(summoning::by_summoner(summoner, sentence));
        } else if rule.has("procedure") {
            self.push(summoning::by_procedure(rule, sentence));
        }
    }

    fn finish(mut self) -> Reading {
        // A menu lives on in its items, each of which has its needs.
        let items = self.drafts.iter().filter(|draft| !draft.is_menu);
        let timings: Vec<Timing> = items.map(|item| item.ability.timing).collect();
        self.drafts.retain(|draft| !(draft.is_menu && timings.contains(&draft.ability.timing)));
        let abilities = self.drafts.into_iter().filter_map(|draft| draft.finish(self.card));
        Reading { abilities: abilities.collect(), summoning: self.summoning.of(self.card) }
    }
}
