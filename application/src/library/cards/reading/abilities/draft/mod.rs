//! One ability, as its sentences are read into it.

mod condition;
mod finish;
mod needs;
mod reaches;

use oddsmith_domain::card::{
    Ability, Barred, CardKind, Change, Lasts, Lock, Need, Place, Places, Timing,
};

use super::phrase::{Phrase, phrases, places};
use super::sentences::Sentence;
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};

/// Whether an ability can be used without what some words say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    Required,
    Optional,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) ability: Ability,
    /// What "it" or "that target" would now mean.
    last_cards: Phrase,
    /// Whether it offers a choice among the items that follow.
    pub(super) is_menu: bool,
    /// Whether the items that follow are what other cards do.
    pub(super) lists_others_effects: bool,
}

impl Draft {
    pub(super) fn new(timing: Timing) -> Self {
        Self {
            ability: Ability::new(timing, Places::NONE),
            last_cards: Phrase::itself(Places::NONE),
            is_menu: false,
            lists_others_effects: false,
        }
    }

    /// The start of one item of this menu, which has the menu's conditions and costs.
    pub(super) fn item(&self) -> Self {
        let mut item = self.clone();
        item.is_menu = false;
        item.ability.words = 0..0;
        item
    }

    /// Stretches the ability's words over a sentence.
    pub(super) fn cover(&mut self, sentence: &Sentence<'_>) {
        let span = Word::span(sentence.words);
        let so_far = &self.ability.words;
        self.ability.words = if so_far.is_empty() { span } else { so_far.start..span.end };
    }

    /// Adds to the places where its card may be.
    pub(super) fn is_at(&mut self, places: Places) {
        self.ability.from = self.ability.from | places.own();
    }

    /// Reads the condition, the cost and the action of a sentence.
    pub(super) fn read(&mut self, sentence: &Sentence<'_>, force: Force) {
        let is_first_sentence = self.ability.words.is_empty();
        self.cover(sentence);
        let (condition, cost, action) = sentence.parts();
        if force == Force::Required {
            let stated = self.read_condition(condition);
            let is_used = sentence.is_activated() || GRAMMAR.at_start("acts", action).is_some();
            let is_open = matches!(self.ability.timing, Timing::MainPhase | Timing::Continuous);
            if is_first_sentence && is_used && is_open {
                match stated {
                    Some(timing) if timing != Timing::Played => self.ability.timing = timing,
                    _ if !condition.is_empty() => self.ability.timing = Timing::MainPhase,
                    _ => {}
                }
            }
        }
        self.read_clauses(cost, sentence, force);
        self.read_clauses(action, sentence, force);
        self.read_changes(sentence.action);
    }

    /// Reads `words`, which are a cost or an action of `sentence`.
    pub(super) fn read_clauses(
        &mut self,
        words: &[Word<'_>],
        sentence: &Sentence<'_>,
        mut force: Force,
    ) {
        let marks = GRAMMAR.scan("clause", words);
        let first_reach = self.ability.reaches.len();
        for (place, mark) in marks.iter().enumerate() {
            let is_one_of_two = marks.get(place + 1).is_some_and(|next| next.tag == "alternative");
            let own_force = if is_one_of_two { Force::Optional } else { force };
            // A "you can" at the start offers the whole effect, and a later one only what follows.
            let offers_the_whole = mark.span().start == Word::span(words).start
                && self.ability.timing != Timing::Played;
            match mark.tag {
                "may" if offers_the_whole => {}
                "may" | "maybe" | "alternative" => force = Force::Optional,
                "reach" => self.read_reach(mark, own_force),
                "need" => self.read_need(mark, own_force),
                "lock" => self.read_lock(mark, sentence),
                "excavation" => self.last_cards = Phrase::any_card(Place::DeckTop.into()),
                "is-one" => {
                    force = Force::Optional;
                    if self.last_cards.from.has(Place::DeckTop) {
                        self.last_cards.cards = phrases(mark).remove(0).cards;
                    }
                }
                "menu" => self.is_menu = true,
                _ => {}
            }
        }
        self.read_waiver(words, first_reach);
    }

    fn read_changes(&mut self, words: &[Word<'_>]) {
        for mark in GRAMMAR.scan("change", words) {
            let change = mark.term(Change::ALL, Change::id);
            if !self.ability.changes.contains(&change) {
                self.ability.changes.push(change);
            }
        }
    }

    fn read_lock(&mut self, mark: &Mark<'_>, sentence: &Sentence<'_>) {
        let bars = mark.first("bars").expect("a lock bars something").term(Barred::ALL, Barred::id);
        let phrase = phrases(mark).pop().unwrap_or_else(|| {
            let mut any_monster = Phrase::any_card(places(mark));
            any_monster.cards.needs.push(Need::Kind(CardKind::Monster));
            any_monster.narrow(mark);
            any_monster
        });
        let stated = GRAMMAR.scan("lasts", sentence.words);
        let longest = stated.iter().map(|mark| mark.term(Lasts::ALL, Lasts::id)).max();
        let is_standing = mark.has("standing") && !sentence.is_activated();
        let comes_with_an_action =
            !is_standing && (sentence.is_activated() || self.ability.timing == Timing::Played);
        let usual = if comes_with_an_action { Lasts::RestOfTurn } else { Lasts::WhileFaceUp };
        let mut lock = Lock::new(bars, phrase.cards, longest.unwrap_or(usual));
        lock.from = phrase.from.own();
        lock.words = mark.span();
        self.ability.locks.push(lock);
    }
}
