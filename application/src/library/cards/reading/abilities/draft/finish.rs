//! Filling in what goes without saying, and dropping what tells nothing.

use oddsmith_domain::card::{
    Ability, Action, Card, CardKind, CardType, Filter, Need, Place, Purpose, Reach, Requirement,
    Timing,
};

use super::Draft;

impl Draft {
    /// The ability, unless all that was read is that a card on the field does something.
    pub(crate) fn finish(self, card: &Card) -> Option<Ability> {
        let mut ability = self.ability;
        fill_in_places(&mut ability, card);
        if card.is(CardType::Equip) {
            need_a_bearer(&mut ability);
        }
        ability.reaches.retain(gains_something);
        // That a trigger waits for something is in its timing already.
        if ability.timing != Timing::Played && !ability.from.has(Place::Hand) {
            ability.needs.retain(|need| need.purpose != Purpose::Event || need.cards.is_choosy());
        }
        is_telling(&ability).then_some(ability)
    }
}

fn fill_in_places(ability: &mut Ability, card: &Card) {
    // Whatever else its text says of the GY, a card is played on the field or from the hand.
    if ability.timing == Timing::Played && !ability.from.has(Place::Hand) {
        ability.from = Place::Field.into();
    }
    let usual_place = match ability.timing {
        Timing::OwnSummon if card.is_extra() => Place::Extra,
        Timing::OwnSummon => Place::Hand,
        _ => Place::Field,
    };
    ability.from = ability.from.or(usual_place.into());
    for reach in ability.reaches.iter_mut().filter(|reach| reach.cards.is_itself()) {
        reach.from = reach.from.or(ability.from);
    }
}

/// An Equip Spell that does not say what it is equipped to takes any monster.
fn need_a_bearer(ability: &mut Ability) {
    if ability.timing == Timing::Played && ability.needs.is_empty() && ability.reaches.is_empty() {
        let monster = Filter::new(vec![Need::Kind(CardKind::Monster)]);
        let anywhere = Place::Field | Place::Opponent;
        ability.needs.push(Requirement::new(Purpose::Target, anywhere, monster));
    }
}

/// A card that only leaves the field, or puts itself in a zone, gains nothing.
fn gains_something(reach: &Reach) -> bool {
    match reach.action {
        _ if !reach.cards.is_itself() => true,
        Action::SpecialSummon => true,
        Action::Place => false,
        _ => reach.from != Place::Field.into(),
    }
}

fn is_telling(ability: &Ability) -> bool {
    let asks_own_side = |need: &Requirement| need.count > 0 && need.from != Place::Opponent.into();
    ability.timing == Timing::Played
        || ability.from != Place::Field.into()
        || ability.needs.iter().any(asks_own_side)
        || !(ability.reaches.is_empty() && ability.locks.is_empty() && ability.changes.is_empty())
}
