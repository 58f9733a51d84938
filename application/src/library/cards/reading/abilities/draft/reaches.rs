//! Reading the cards that an ability moves.

use oddsmith_domain::card::{
    Action, CardType, Need, Place, Places, Purpose, Reach, Requirement, Timing,
};

use super::{Draft, Force};
use crate::library::cards::reading::abilities::phrase::{Phrase, phrases, places};
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};
use crate::library::cards::reading::wording::WORDING;

impl Draft {
    pub(super) fn read_reach(&mut self, mark: &Mark<'_>, force: Force) {
        let action = mark.first("action").expect("a reach has an action");
        let action = action.term(Action::ALL, Action::id);
        for mut phrase in self.objects(mark) {
            if phrase.cards.is_itself() {
                self.is_at(phrase.from);
                phrase.from = self.ability.from;
            } else {
                add_what_the_verb_implies(&mut phrase, action, mark);
            }
            if mark.has("of-the-target") {
                phrase.cards.needs.extend(self.last_cards.cards.needs.iter().filter_map(mention));
            }
            // To move a card that is in play already reaches nothing, but it has to be there.
            let is_in_play = !phrase.from.is_empty()
                && phrase.from.iter().all(|place| matches!(place, Place::Field | Place::Opponent));
            if !is_in_play || action == Action::SpecialSummon {
                self.add_reach(action, &phrase, mark, force);
                if let Some(other) = mark.first("or-else") {
                    let other = other.term(Action::ALL, Action::id);
                    self.add_reach(other, &phrase, mark, Force::Optional);
                }
            } else if force == Force::Required && !mark.has("pronoun") && !phrase.cards.is_itself()
            {
                self.add_need(Purpose::Have, &phrase, mark);
            }
            self.last_cards = phrase;
        }
        self.read_materials(mark, force);
    }

    /// If `words` waive Summoning conditions, that holds for each Special Summon from one reach on.
    pub(crate) fn read_waiver(&mut self, words: &[Word<'_>], first_reach: usize) {
        let reaches = &mut self.ability.reaches[first_reach..];
        if !reaches.is_empty() && !GRAMMAR.scan("regardless", words).is_empty() {
            for reach in reaches {
                reach.ignores_conditions |= reach.action == Action::SpecialSummon;
            }
        }
    }

    pub(super) fn add_reach(
        &mut self,
        action: Action,
        phrase: &Phrase,
        mark: &Mark<'_>,
        force: Force,
    ) {
        let mut reach = Reach::new(action, phrase.from, phrase.cards.clone());
        // "The destroyed monster" has no count: it is whichever was destroyed.
        reach.count = phrase.count.max(1);
        reach.is_optional = force == Force::Optional || phrase.count == 0;
        reach.words = mark.span();
        // "Target 1 monster in your GY; Special Summon it" came from all those words.
        let says_which =
            |need: &&Requirement| need.cards == phrase.cards && need.from == phrase.from;
        if mark.has("pronoun")
            && let Some(need) = self.ability.needs.iter().rfind(says_which)
        {
            reach.words.start = need.words.start;
        }
        self.ability.reaches.push(reach);
    }

    /// The cards that the verb of a reach acts on.
    fn objects(&self, reach: &Mark<'_>) -> Vec<Phrase> {
        let mut objects = phrases(reach);
        if let Some(itself) = reach.first("itself") {
            objects.insert(0, Phrase::itself(places(itself)));
        } else if reach.has("pronoun") {
            // A Spell or a Trap does not call itself "it".
            if !(self.last_cards.cards.is_itself() && self.ability.timing == Timing::Played) {
                objects.push(Phrase { count: 1, ..self.last_cards.clone() });
            }
        } else if objects.is_empty() {
            objects.push(Phrase::any_card(Places::NONE));
        }
        objects
    }
}

/// What a monster has to quote, to list as its material a card that meets this need.
fn mention(need: &Need) -> Option<Need> {
    match need {
        Need::Name(name) => Some(Need::Mentions(name.clone())),
        Need::Series(archetype) => Some(Need::MentionsSeries(archetype.clone())),
        _ => None,
    }
}

/// A Fusion Summon takes a Fusion Monster from the Extra Deck, even if the words do not say so.
fn add_what_the_verb_implies(phrase: &mut Phrase, action: Action, reach: &Mark<'_>) {
    let stated_frame = reach.first("summon").map(|frame| frame.term(CardType::ALL, CardType::id));
    let first_name = reach.first("cards").and_then(Mark::name);
    let (frame, usual_place) = match action {
        Action::FusionSummon => (Some(CardType::Fusion), Place::Extra),
        Action::RitualSummon => (Some(CardType::Ritual), Place::Hand),
        Action::MaterialSummon => (stated_frame, Place::Extra),
        Action::NormalSummon => (None, Place::Hand),
        // "On your side of the field" is where a Token goes, and not where it comes from.
        Action::SpecialSummon if first_name.is_some_and(|name| name.contains(WORDING.token)) => {
            phrase.from = Places::NONE;
            return;
        }
        _ => return,
    };
    phrase.from = phrase.from.or(usual_place.into());
    if let Some(frame) = frame.map(Need::Is)
        && !phrase.cards.needs.iter().any(|need| *need == frame || matches!(need, Need::Name(_)))
    {
        phrase.cards.needs.push(frame);
    }
}
