//! How a deck gets a monster onto the field for the first time.

use alloc::vec::Vec;

use super::made;
use super::materials::{self, Stock};
use super::supply::{Held, Supply};
use crate::card::{
    Ability, Action, Card, CardType, Change, Passcode, Place, Purpose, Reach, Requirement,
    Summoning, Timing,
};

/// How a monster gets onto the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// By a Normal Summon, or with materials that the deck has just as they are printed.
    Usual,
    /// In the way that its own text states.
    ItsOwn,
    /// By the effect of this card.
    By(Passcode),
    /// Only with materials whose Level or the like an effect has changed, or with the opponent's.
    Roundabout,
}

impl Supply<'_> {
    /// How the deck can Summon a monster, which it does not have to hold.
    #[doc(hidden)]
    pub fn way_to_summon(&self, card: &Card) -> Option<Way> {
        if !card.is_monster() {
            return None;
        }
        // A Fusion Monster alone needs another card besides its materials.
        let by_materials = if card.is(CardType::Fusion) {
            None
        } else {
            self.by_materials(card, &self.on_field())
        };
        if by_materials == Some(Way::Usual) || self.can_normal_summon(card) {
            return Some(Way::Usual);
        }
        if card.facts.abilities.iter().any(|ability| self.summons_itself(card, ability)) {
            return Some(Way::ItsOwn);
        }
        let mut roundabout = by_materials;
        for (holder, ability) in self.usable_abilities() {
            for reach in ability.reaches.iter().filter(|reach| reach.cards.accepts(card)) {
                match self.summoned_by(holder, ability, reach, card) {
                    Some(Way::Roundabout) => roundabout = Some(Way::Roundabout),
                    Some(way) => return Some(way),
                    None => {}
                }
            }
        }
        roundabout
    }

    /// How a reach of `holder` that accepts `card` can Summon it.
    pub(super) fn summoned_by(
        &self,
        holder: &Card,
        ability: &Ability,
        reach: &Reach,
        card: &Card,
    ) -> Option<Way> {
        let is_allowed = match reach.action {
            Action::FusionSummon => return self.fused_by(holder, ability, card),
            Action::RitualSummon => true,
            Action::NormalSummon => card.facts.summoning != Summoning::ItsOwnWay,
            Action::SpecialSummon => {
                reach.ignores_conditions
                    || reach.cards.names_cards()
                    || lets_itself_be_summoned(card, holder)
            }
            _ => false,
        };
        let is_there = if card.is_extra() {
            reach.from.has(Place::Extra)
        } else {
            let needs_no_summon =
                |place| !matches!(place, Place::Extra | Place::Field | Place::Opponent);
            card.is(CardType::Pendulum) || reach.from.iter().any(needs_no_summon)
        };
        (card.is_monster() && is_allowed && is_there).then_some(Way::By(holder.id))
    }

    /// Whether the deck has an Extra Deck monster's materials, whatever else its Summon takes.
    pub(super) fn has_materials(&self, card: &Card) -> bool {
        let stock = if card.is(CardType::Fusion) { self.for_fusions() } else { self.on_field() };
        materials::suffice(card, &stock, &self.changes)
    }

    fn can_normal_summon(&self, card: &Card) -> bool {
        let tributes = card.tributes();
        let monsters = || self.on_field().iter().map(|stock| stock.copies as usize).sum::<usize>();
        card.can_be_normal_summoned() && (tributes == 0 || monsters() >= tributes)
    }

    /// Whether an ability of `card` brings that card out without its having been Summoned before.
    fn summons_itself(&self, card: &Card, ability: &Ability) -> bool {
        let is_first_summon = |reach: &Reach| {
            let is_revival = card.is_extra()
                || card.is(CardType::Ritual) && reach.action == Action::SpecialSummon;
            reach.cards.is_itself() && reach.action != Action::Add && !is_revival
        };
        // A Pendulum Monster is on the field as a scale.
        let needs_no_summon =
            card.is(CardType::Pendulum) || ability.from.iter().any(|place| place != Place::Field);
        let is_a_way = ability.timing == Timing::OwnSummon
            || needs_no_summon && ability.reaches.iter().any(is_first_summon);
        is_a_way && self.lack(card, ability).is_none()
    }

    /// How an ability of `holder` can Fusion Summon `card`, with the materials that it insists on.
    fn fused_by(&self, holder: &Card, ability: &Ability, card: &Card) -> Option<Way> {
        let asked = || ability.needs.iter().filter(|need| need.purpose == Purpose::Material);
        let takes_from = |place| asked().any(|need| need.from.has(place));
        let stock = if takes_from(Place::Extra) {
            self.stock(|held| held.card.is_monster())
        } else {
            self.for_fusions()
        };
        let is_material =
            |monster: &Card| card.facts.materials.iter().any(|part| part.accepts(monster));
        let can_be_included = |need: &Requirement| {
            let will_do =
                |stock: &Stock<'_>| need.cards.accepts(stock.card) && is_material(stock.card);
            if need.cards.is_itself() {
                is_material(holder)
            } else {
                need.cards.asks_more || need.from.has(Place::Opponent) || stock.iter().any(will_do)
            }
        };
        if card.facts.materials.is_empty() || !asked().all(can_be_included) {
            return None;
        }
        match self.by_materials(card, &stock) {
            Some(Way::Usual) => Some(Way::By(holder.id)),
            None if takes_from(Place::Opponent) => Some(Way::Roundabout),
            way => way,
        }
    }

    fn by_materials(&self, card: &Card, stock: &[Stock<'_>]) -> Option<Way> {
        if card.facts.materials.is_empty() {
            return None;
        }
        if materials::suffice(card, stock, &[]) {
            return Some(Way::Usual);
        }
        // A monster may bend the rules of its own Summon: "you can treat 1 monster as a Tuner".
        let is_rule = |it: &&Ability| matches!(it.timing, Timing::Continuous | Timing::OwnSummon);
        let own_changes = card.facts.abilities.iter().filter(is_rule).flat_map(|it| &it.changes);
        let changes: Vec<Change> = self.changes.iter().chain(own_changes).copied().collect();
        (!changes.is_empty() && materials::suffice(card, stock, &changes))
            .then_some(Way::Roundabout)
    }

    fn on_field(&self) -> Vec<Stock<'_>> {
        self.stock(|held| held.is_summoned)
    }

    /// A Fusion Summon also takes monsters that were never on the field.
    fn for_fusions(&self) -> Vec<Stock<'_>> {
        self.stock(|held| {
            held.is_summoned || held.card.is_monster() && (held.serves || !held.card.is_extra())
        })
    }

    fn stock(&self, is_at_hand: impl Fn(&Held<'_>) -> bool) -> Vec<Stock<'_>> {
        let held = self.held.iter().filter(|held| is_at_hand(held));
        let held = held.map(|held| Stock { card: held.card, copies: held.copies });
        held.chain(self.made.iter().map(|card| Stock { card, copies: made::COPIES })).collect()
    }
}

/// Whether a monster's text lets an effect of `holder` be the first to Special Summon it.
fn lets_itself_be_summoned(monster: &Card, holder: &Card) -> bool {
    match monster.facts.summoning {
        Summoning::ItsOwnWay => {
            let mut needs = monster.facts.abilities.iter().flat_map(|ability| &ability.needs);
            needs.any(|need| need.purpose == Purpose::SummonedBy && need.cards.accepts(holder))
        }
        Summoning::NormalOnly => false,
        _ => !monster.is(CardType::Ritual),
    }
}
