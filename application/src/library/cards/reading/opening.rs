//! What a card can do from an opening hand, on an empty field.

use oddsmith_domain::card::{
    Ability, Action, Card, CardKind, CardType, Facts, Place, Reach, Summoning, Timing,
};

/// Whether a card can be played from an opening hand onto an empty field.
pub(super) fn is_playable(card: &Card, facts: &Facts) -> bool {
    let abilities = &facts.abilities;
    let is_played = |ability: &&Ability| ability.timing == Timing::Played;
    match card.kind {
        CardKind::Monster if card.is_extra() || card.is(CardType::Token) => false,
        CardKind::Monster => {
            let from_hand = abilities.iter().filter(|ability| ability.from.has(Place::Hand));
            needs_no_tribute(card, facts.summoning)
                || from_hand.filter(|it| is_a_play(it)).any(Ability::needs_no_board)
        }
        // It needs a Ritual Monster and its Tributes, all in one hand.
        CardKind::Spell if card.is(CardType::Ritual) => false,
        CardKind::Spell => abilities.iter().filter(is_played).any(Ability::needs_no_board),
        CardKind::Trap => abilities.iter().filter(is_played).any(|it| it.from.has(Place::Hand)),
    }
}

/// Whether a card may act from the hand on the opponent's turn with nothing on its own field, as a
/// hand trap has to.
pub(super) fn can_act_from_hand_alone(card: &Card, facts: &Facts) -> bool {
    let is_slow_spell = card.kind == CardKind::Spell && !card.is(CardType::QuickPlay);
    let may_answer = |ability: &Ability| match ability.timing {
        Timing::OwnSummon => false,
        Timing::Played => !is_slow_spell,
        _ => true,
    };
    let mut from_hand = facts.abilities.iter().filter(|ability| ability.from.has(Place::Hand));
    from_hand.any(|ability| may_answer(ability) && !ability.needs_own_board())
}

/// Whether an ability in the hand is used at will to get somewhere, and is no answer to the opponent.
fn is_a_play(ability: &Ability) -> bool {
    let sets_itself = |reach: &Reach| reach.action == Action::Set && reach.cards.is_itself();
    match ability.timing {
        Timing::OwnSummon => true,
        Timing::MainPhase => !ability.reaches.iter().any(sets_itself),
        Timing::Quick => !ability.reaches.is_empty(),
        _ => false,
    }
}

pub(super) fn needs_no_tribute(card: &Card, summoning: Summoning) -> bool {
    matches!(summoning, Summoning::Usual | Summoning::NormalOnly)
        && !card.is(CardType::Ritual)
        && card.level.is_some()
        && card.tributes() == 0
}
