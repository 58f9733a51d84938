//! One ability, as its conditions and its clauses are read into it.

use std::ops::Range;

use oddsmith_domain::card::{
    Ability, Action, Barred, CardKind, CardType, Change, Filter, Lasts, Likeness, Lock, Need,
    Place, Places, Purpose, Reach, Requirement, Timing,
};

use super::phrase::{Phrase, places};
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};
use crate::library::cards::reading::wording::WORDING;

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

    /// Stretches the ability's words over a sentence.
    pub(super) fn cover(&mut self, words: &[Word<'_>]) {
        let span = Word::span(words);
        let start =
            if self.ability.words.is_empty() { span.start } else { self.ability.words.start };
        self.ability.words = start..span.end;
    }

    /// Reads when the ability is used, where its card is, and what else has to be so. Returns the
    /// timing that the words state, if they do.
    pub(super) fn read_condition(&mut self, words: &[Word<'_>], force: Force) -> Option<Timing> {
        let marks = GRAMMAR.scan("condition", words);
        let has = |tag| marks.iter().any(|mark| mark.tag == tag);
        self.lists_others_effects |= has("others-effects");
        let force = if has("either-or") { Force::Optional } else { force };
        let mut timings = Vec::new();
        let before = self.last_cards.clone();
        for mark in &marks {
            let timing = if mark.tag == "timing" { Some(mark) } else { mark.first("timing") };
            timings.extend(timing.map(|timing| timing.term(Timing::ALL, Timing::id)));
            match mark.tag {
                "at" => self.is_at(places(mark)),
                "need" => self.read_need(mark, force),
                _ => self.is_at(mark.first("at").map_or(Places::NONE, places)),
            }
        }
        let waits = timings.iter().any(|&timing| timing != Timing::MainPhase);
        if has("opponents") && waits {
            self.wait_for(Place::Opponent.into(), Word::span(words));
        } else if timings.contains(&Timing::Triggered) {
            self.wait_for(Places::NONE, Word::span(words));
        }
        // "It" may be what something happened to, but not what only has to be there.
        if !self.ability.needs.last().is_some_and(|need| need.purpose == Purpose::Event) {
            self.last_cards = before;
        }
        // "During your Main Phase, if this card was Summoned this turn" waits for nothing.
        [Timing::Quick, Timing::MainPhase]
            .into_iter()
            .find(|timing| timings.contains(timing))
            .or(timings.first().copied())
    }

    /// Has the ability wait for something to happen, unless it says more exactly for what.
    pub(super) fn wait_for(&mut self, from: Places, words: Range<usize>) {
        let is_known = |need: &Requirement| {
            need.purpose == Purpose::Event
                && need.from.has(Place::Opponent) == from.has(Place::Opponent)
        };
        if !self.ability.needs.iter().any(is_known) {
            let mut event = Requirement::new(Purpose::Event, from, Filter::default());
            event.count = 0;
            event.words = words;
            self.ability.needs.push(event);
        }
    }

    /// Reads a cost or an action of `sentence`.
    pub(super) fn read_clauses(
        &mut self,
        words: &[Word<'_>],
        sentence: &[Word<'_>],
        mut force: Force,
    ) {
        let marks = GRAMMAR.scan("clause", words);
        let first_reach = self.ability.reaches.len();
        let is_first = |mark: &Mark<'_>| mark.span().start == Word::span(words).start;
        for (place, mark) in marks.iter().enumerate() {
            let has_alternative =
                marks.get(place + 1).is_some_and(|next| next.tag == "alternative");
            let own_force = if has_alternative { Force::Optional } else { force };
            match mark.tag {
                "may" if is_first(mark) && self.ability.timing != Timing::Played => {}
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
        if !GRAMMAR.scan("regardless", words).is_empty() {
            self.ignore_conditions(first_reach);
        }
    }

    pub(super) fn read_changes(&mut self, words: &[Word<'_>]) {
        for mark in GRAMMAR.scan("change", words) {
            let change = mark.term(Change::ALL, Change::id);
            if !self.ability.changes.contains(&change) {
                self.ability.changes.push(change);
            }
        }
    }

    /// Has its Special Summons, from one reach on, count as a monster's own way of being Summoned.
    pub(super) fn ignore_conditions(&mut self, first_reach: usize) {
        for reach in &mut self.ability.reaches[first_reach..] {
            reach.ignores_conditions |= reach.action == Action::SpecialSummon;
        }
    }

    pub(super) fn is_at(&mut self, places: Places) {
        let own_places = places.iter().filter(|&place| place != Place::Opponent);
        self.ability.from = own_places.fold(self.ability.from, |from, place| from | place);
    }

    pub(super) fn read_need(&mut self, mark: &Mark<'_>, force: Force) {
        let purpose =
            mark.first("purpose").expect("a need has a purpose").term(Purpose::ALL, Purpose::id);
        if let Some(itself) = mark
            .first("itself")
            .filter(|_| force == Force::Required || self.ability.from.is_empty())
        {
            // In "banish this card and 1 Trap from your GY" both are in the Graveyard.
            let shared = || {
                phrases(mark)
                    .first()
                    .map(|phrase| phrase.from)
                    .filter(|from| from.iter().count() == 1)
            };
            let stated = Some(places(itself))
                .filter(|from| !from.is_empty())
                .or_else(shared)
                .unwrap_or_default();
            let is_shown = matches!(purpose, Purpose::Discard | Purpose::Reveal);
            self.is_at(if stated.is_empty() && is_shown { Place::Hand.into() } else { stated });
        }
        if mark.has("listed-materials") {
            let from =
                Some(places(mark)).filter(|from| !from.is_empty()).unwrap_or(usual_places(purpose));
            self.add_need(purpose, &Phrase { count: 0, ..Phrase::any_card(from) }, mark);
        }
        for mut phrase in phrases(mark) {
            if phrase.from.is_empty() {
                phrase.from = usual_places(purpose);
            }
            let leaves_a_deck = phrase.from.has(Place::Deck) || phrase.from.has(Place::Extra);
            match purpose {
                Purpose::Send if leaves_a_deck => {
                    self.add_reach(Action::Send, &phrase, mark, force)
                }
                Purpose::Banish if leaves_a_deck => {
                    self.add_reach(Action::Banish, &phrase, mark, force)
                }
                _ if force == Force::Required
                    && phrase.count > 0
                    && !self.may_have_supplied(phrase.from) =>
                {
                    self.add_need(purpose, &phrase, mark)
                }
                _ => {}
            }
            if matches!(purpose, Purpose::Target | Purpose::Have | Purpose::Reveal)
                || self.last_cards.cards.is_itself()
            {
                self.last_cards = phrase;
            }
        }
        if mark.has("pronoun") && purpose == Purpose::Send && self.last_cards.from.has(Place::Deck)
        {
            self.add_reach(Action::Send, &self.last_cards.clone(), mark, force);
        }
    }

    /// Whether what the ability has done so far may itself have put cards in these places.
    fn may_have_supplied(&self, places: Places) -> bool {
        let summons = |reach: &Reach| reach.action == Action::SpecialSummon;
        places.has(Place::Field) && self.ability.reaches.iter().any(summons)
    }

    fn read_reach(&mut self, mark: &Mark<'_>, force: Force) {
        let action =
            mark.first("action").expect("a reach has an action").term(Action::ALL, Action::id);
        let mut objects = phrases(mark);
        if let Some(itself) = mark.first("itself") {
            objects.insert(0, Phrase::itself(places(itself)));
        } else if mark.has("pronoun") {
            // A Spell or a Trap does not call itself "it".
            let is_unknown =
                self.last_cards.cards.is_itself() && self.ability.timing == Timing::Played;
            objects.extend((!is_unknown).then(|| Phrase { count: 1, ..self.last_cards.clone() }));
        } else if objects.is_empty() {
            objects.push(Phrase::any_card(Places::NONE));
        }
        for mut phrase in objects {
            if phrase.cards.is_itself() {
                self.is_at(phrase.from);
                phrase.from = self.ability.from;
            } else {
                complete(&mut phrase, action, mark);
            }
            // What only goes from the field, or from the opponent's side, reaches no card of a deck.
            let stays_out = |place| matches!(place, Place::Field | Place::Opponent);
            if phrase.from.is_empty()
                || action == Action::SpecialSummon
                || !phrase.from.iter().all(stays_out)
            {
                self.add_reach(action, &phrase, mark, force);
            } else if force == Force::Required && !mark.has("pronoun") && !phrase.cards.is_itself()
            {
                self.add_need(Purpose::Have, &phrase, mark);
            }
            self.last_cards = phrase;
        }
        self.read_materials(mark, force);
    }

    fn read_materials(&mut self, reach: &Mark<'_>, force: Force) {
        let mut usual_places = Places::NONE;
        for materials in reach.each("materials").chain(reach.each("including")) {
            let mut all = phrases(materials);
            if materials.has("itself") {
                all.push(Phrase::itself(Places::NONE));
            } else if all.is_empty() {
                all.push(Phrase::any_card(places(materials)));
            }
            for mut phrase in all {
                if phrase.from.is_empty() {
                    phrase.from = usual_places;
                }
                usual_places = phrase.from;
                // Where the materials come from is worth knowing even if the Summon is optional.
                if force == Force::Optional {
                    phrase = Phrase::any_card(phrase.from);
                    phrase.count = 0;
                }
                if force == Force::Required || !phrase.from.is_empty() {
                    self.add_need(Purpose::Material, &phrase, materials);
                }
            }
        }
    }

    fn read_lock(&mut self, mark: &Mark<'_>, sentence: &[Word<'_>]) {
        let bars = mark.first("bars").expect("a lock bars something").term(Barred::ALL, Barred::id);
        let mut phrase = phrases(mark).pop().unwrap_or_else(|| {
            let mut any_monster = Phrase::any_card(places(mark));
            any_monster.cards.needs.push(Need::Kind(CardKind::Monster));
            any_monster.narrow(mark);
            any_monster
        });
        phrase.from = phrase.from.iter().filter(|&place| place != Place::Opponent).collect();
        let stated = GRAMMAR.scan("lasts", sentence);
        let lasts = stated.iter().map(|mark| mark.term(Lasts::ALL, Lasts::id)).max();
        let mut lock = Lock::new(bars, phrase.cards, lasts.unwrap_or(Lasts::WhileFaceUp));
        lock.from = phrase.from;
        lock.words = mark.span();
        self.ability.locks.push(lock);
    }

    pub(super) fn add_need(&mut self, purpose: Purpose, phrase: &Phrase, mark: &Mark<'_>) {
        let mut need = Requirement::new(purpose, phrase.from, phrase.cards.clone());
        need.count = phrase.count;
        need.words = mark.span();
        self.ability.needs.push(need);
    }

    fn add_reach(&mut self, action: Action, phrase: &Phrase, mark: &Mark<'_>, force: Force) {
        let mut reach = Reach::new(action, phrase.from, phrase.cards.clone());
        // "The destroyed monster" is whichever was destroyed.
        reach.count = phrase.count.max(1);
        reach.is_optional = force == Force::Optional || phrase.count == 0;
        reach.words = mark.span();
        // "Target 1 monster in your GY; Special Summon it" came from all those words.
        let names_it = |need: &&Requirement| need.cards == phrase.cards && need.from == phrase.from;
        if let Some(need) =
            self.ability.needs.iter().rfind(names_it).filter(|_| mark.has("pronoun"))
        {
            reach.words.start = need.words.start;
        }
        self.ability.reaches.push(reach);
    }
}

/// The phrases of a clause. In "1 Warrior and 1 Fiend from your Deck" both are in the Deck.
pub(super) fn phrases(clause: &Mark<'_>) -> Vec<Phrase> {
    let mut phrases: Vec<_> =
        clause.each("cards").map(|cards| Phrase::read(cards.each("option"))).collect();
    let mut later_places = places(clause);
    for phrase in phrases.iter_mut().rev() {
        phrase.narrow(clause);
        for &likeness in &phrase.likeness {
            phrase.cards.different_names |= likeness == Likeness::DifferentNames;
            phrase.cards.asks_more |= likeness != Likeness::DifferentNames;
        }
        if phrase.from.is_empty() {
            phrase.from = later_places;
        }
        later_places = phrase.from;
    }
    phrases
}

/// Where the cards of a need are, if the words do not say.
fn usual_places(purpose: Purpose) -> Places {
    match purpose {
        Purpose::Discard | Purpose::Reveal => Place::Hand.into(),
        Purpose::Tribute | Purpose::Material => Place::Field.into(),
        Purpose::Target | Purpose::Have | Purpose::Event => Place::Field | Place::Opponent,
        _ => Places::NONE,
    }
}

/// Adds what a verb implies: a Fusion Summon takes a Fusion Monster, from the Extra Deck.
fn complete(phrase: &mut Phrase, action: Action, reach: &Mark<'_>) {
    let (frame, usual_place) = match action {
        Action::FusionSummon => (Some(CardType::Fusion), Place::Extra),
        Action::RitualSummon => (Some(CardType::Ritual), Place::Hand),
        Action::MaterialSummon => (
            reach.first("summon").map(|frame| frame.term(CardType::ALL, CardType::id)),
            Place::Extra,
        ),
        Action::NormalSummon => (None, Place::Hand),
        Action::SpecialSummon => {
            // "On your side of the field" is where a Token goes.
            if reach
                .first("cards")
                .and_then(Mark::name)
                .is_some_and(|name| name.contains(WORDING.token))
            {
                phrase.from = Places::NONE;
            }
            return;
        }
        _ => return,
    };
    if phrase.from.is_empty() {
        phrase.from = usual_place.into();
    }
    if let Some(frame) = frame.map(Need::Is)
        && !phrase.cards.needs.iter().any(|need| *need == frame || matches!(need, Need::Name(_)))
    {
        phrase.cards.needs.push(frame);
    }
}
