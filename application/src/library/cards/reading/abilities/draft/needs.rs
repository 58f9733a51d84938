//! Reading the costs, targets and materials of an ability.

use oddsmith_domain::card::{Action, Place, Places, Purpose, Reach, Requirement};

use super::{Draft, Force};
use crate::library::cards::reading::abilities::phrase::{Phrase, phrases, places};
use crate::library::cards::reading::grammar::Mark;

impl Draft {
    pub(crate) fn read_need(&mut self, mark: &Mark<'_>, force: Force) {
        let purpose = mark.first("purpose").expect("a need has a purpose");
        let purpose = purpose.term(Purpose::ALL, Purpose::id);
        let phrases = phrases(mark);
        if let Some(itself) = mark.first("itself")
            && (force == Force::Required || self.ability.from.is_empty())
        {
            self.is_at(places_of_itself(itself, purpose, &phrases));
        }
        if mark.has("listed-materials") {
            let from = places(mark).or(usual_places(purpose));
            self.add_need(purpose, &Phrase::unknown_cards(from), mark);
        }
        for mut phrase in phrases {
            phrase.from = phrase.from.or(usual_places(purpose));
            // A cost that takes a card out of a deck is what many a card is played for.
            let leaves_a_deck = phrase.from.has(Place::Deck) || phrase.from.has(Place::Extra);
            let is_needed =
                force == Force::Required && phrase.count > 0 && !self.may_have_filled(phrase.from);
            match purpose {
                Purpose::Send if leaves_a_deck => {
                    self.add_reach(Action::Send, &phrase, mark, force)
                }
                Purpose::Banish if leaves_a_deck => {
                    self.add_reach(Action::Banish, &phrase, mark, force);
                }
                _ if is_needed => self.add_need(purpose, &phrase, mark),
                _ => {}
            }
            let singles_out = matches!(purpose, Purpose::Target | Purpose::Have | Purpose::Reveal);
            if singles_out || self.last_cards.cards.is_itself() {
                self.last_cards = phrase;
            }
        }
        // "Choose 1 card in your Deck and send it to the GY", unless it has left the Deck by now.
        let took_it = |reach: &Reach| !reach.is_optional && reach.cards == self.last_cards.cards;
        let has_left = self.ability.reaches.iter().any(took_it);
        let is_in_deck = self.last_cards.from.has(Place::Deck) && !has_left;
        if mark.has("pronoun") && purpose == Purpose::Send && is_in_deck {
            self.add_reach(Action::Send, &self.last_cards.clone(), mark, force);
        }
    }

    /// Reads what a reach Summons with, as in "using monsters from your hand, including a Dragon".
    pub(super) fn read_materials(&mut self, reach: &Mark<'_>, force: Force) {
        let mut earlier_places = Places::NONE;
        for materials in reach.each("materials").chain(reach.each("including")) {
            let mut all = phrases(materials);
            if materials.has("itself") {
                all.push(Phrase::itself(Places::NONE));
            } else if all.is_empty() {
                all.push(Phrase::any_card(places(materials)));
            }
            for mut phrase in all {
                phrase.from = phrase.from.or(earlier_places);
                earlier_places = phrase.from;
                if force == Force::Required {
                    self.add_need(Purpose::Material, &phrase, materials);
                } else if !phrase.from.is_empty() {
                    // Where they come from is worth knowing even if the Summon is optional.
                    let from_there = Phrase::unknown_cards(phrase.from);
                    self.add_need(Purpose::Material, &from_there, materials);
                }
            }
        }
    }

    pub(crate) fn add_need(&mut self, purpose: Purpose, phrase: &Phrase, mark: &Mark<'_>) {
        let mut need = Requirement::new(purpose, phrase.from, phrase.cards.clone());
        need.count = phrase.count;
        need.words = mark.span();
        self.ability.needs.push(need);
    }

    /// Whether what the ability has done so far may itself have put cards in these places.
    fn may_have_filled(&self, places: Places) -> bool {
        let mut reaches = self.ability.reaches.iter();
        places.has(Place::Field) && reaches.any(|reach| reach.action == Action::SpecialSummon)
    }
}

/// Where a card is that pays with itself. In "banish this card and 1 Trap from your GY" it shares
/// the place of the `others`.
fn places_of_itself(itself: &Mark<'_>, purpose: Purpose, others: &[Phrase]) -> Places {
    let shared = others.first().map(|other| other.from).filter(|from| from.iter().count() == 1);
    let is_in_hand = matches!(purpose, Purpose::Discard | Purpose::Reveal);
    let implied = if is_in_hand { Place::Hand.into() } else { Places::NONE };
    places(itself).or(shared.unwrap_or(implied))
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
