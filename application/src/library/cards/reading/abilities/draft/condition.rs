//! Reading when an ability is used.

use std::ops::Range;

use oddsmith_domain::card::{Filter, Place, Places, Purpose, Requirement, Timing};

use super::{Draft, Force};
use crate::library::cards::reading::abilities::phrase::places;
use crate::library::cards::reading::grammar::{GRAMMAR, Word};

impl Draft {
    /// Reads when the ability is used, where its card is, and what else has to be so. Returns the
    /// timing that the words state, if they do.
    pub(crate) fn read_condition(&mut self, words: &[Word<'_>]) -> Option<Timing> {
        let marks = GRAMMAR.scan("condition", words);
        let has = |tag| marks.iter().any(|mark| mark.tag == tag);
        self.lists_others_effects |= has("others-effects");
        let force = if has("either-or") { Force::Optional } else { Force::Required };
        let earlier_cards = self.last_cards.clone();
        let mut timings = Vec::new();
        for mark in &marks {
            let timing = if mark.tag == "timing" { Some(mark) } else { mark.first("timing") };
            timings.extend(timing.map(|timing| timing.term(Timing::ALL, Timing::id)));
            match mark.tag {
                "at" => self.is_at(places(mark)),
                "need" => self.read_need(mark, force),
                _ => self.is_at(mark.first("at").map(places).unwrap_or_default()),
            }
        }
        if has("opponents") && timings.iter().any(|&timing| timing != Timing::MainPhase) {
            self.wait_for(Place::Opponent.into(), Word::span(words));
        } else if timings.contains(&Timing::Triggered) {
            self.wait_for(Places::NONE, Word::span(words));
        }
        // "It" may be what something happened to, but not what only has to be there.
        if self.ability.needs.last().is_none_or(|need| need.purpose != Purpose::Event) {
            self.last_cards = earlier_cards;
        }
        // "During your Main Phase, if this card was Summoned this turn" waits for nothing.
        let mut at_will = [Timing::Quick, Timing::MainPhase].into_iter();
        at_will.find(|timing| timings.contains(timing)).or(timings.first().copied())
    }

    /// Has the ability wait for something to happen, unless it says more exactly for what.
    pub(crate) fn wait_for(&mut self, from: Places, words: Range<usize>) {
        let says_for_what = |need: &Requirement| {
            need.purpose == Purpose::Event
                && need.from.has(Place::Opponent) == from.has(Place::Opponent)
        };
        if !self.ability.needs.iter().any(says_for_what) {
            let mut event = Requirement::new(Purpose::Event, from, Filter::default());
            event.count = 0;
            event.words = words;
            self.ability.needs.push(event);
        }
    }
}
