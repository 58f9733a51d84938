//! An Extra Deck that the Main Deck can summon.

use alloc::vec::Vec;

use super::Reason;
use super::draft::{Draft, Entry, Rigour};
use crate::DiceRoller;
use crate::card::{Card, CardType, Material, Need};
use crate::deck::Section;

/// Any deck can summon Links, so they would otherwise take every place.
const MOST_OF_A_FRAME: usize = 7;

/// Whether `spell` makes Fusion Summons, and is not kept for other monsters than `fusion`.
pub(super) fn can_fuse(spell: &Card, fusion: &Card) -> bool {
    let names = |part: &alloc::string::String| {
        fusion.name.contains(part.as_str()) || fusion.facts.mentions.contains(part)
    };
    let of_race = |need: &&Need| matches!(need, Need::Race(_));
    let races = || spell.facts.supports.iter().filter(of_race);
    spell.facts.fuses
        && (spell.facts.mentions.is_empty() || spell.facts.mentions.iter().any(names))
        && (races().next().is_none() || races().any(|race| race.met_by(fusion)))
}

/// Whether distinct copies of `monsters` fill each place, with Levels that add up to `levels` if given.
fn can_gather(places: &[&Material], monsters: &mut [(&Card, u32)], levels: Option<u8>) -> bool {
    let Some((first, rest)) = places.split_first() else {
        return levels.is_none_or(|left| left == 0);
    };
    let enough = monsters
        .iter()
        .filter(|(card, _)| first.accepts(card))
        .map(|(_, copies)| *copies as usize)
        .sum::<usize>();
    enough >= places.iter().filter(|other| *other == first).count()
        && (0..monsters.len()).any(|at| {
            let (card, copies) = monsters[at];
            let left = levels.map(|left| left.checked_sub(card.level.unwrap_or(0)));
            copies > 0 && left != Some(None) && first.accepts(card) && {
                monsters[at].1 -= 1;
                let found = can_gather(rest, monsters, left.flatten());
                monsters[at].1 += 1;
                found
            }
        })
}

impl<D: DiceRoller> Draft<'_, D> {
    pub(super) fn fill_extra_deck(&mut self) {
        let cards = &self.pool.cards;
        let summonable = cards.iter().enumerate().filter(|(_, own)| {
            own.extra && (own.quotes.is_empty() || self.named_by(own).is_some())
        });
        let summonable = summonable.filter(|(place, own)| {
            (self.affinity[*place] > 0 || self.supports(own.card)) && self.can_summon(own.card)
        });
        let weight = |place: usize| {
            let own = &cards[place];
            let frame = if own.card.is(CardType::Fusion) { 50 } else { 1 };
            frame
                * (1 + own.staples.min(2) * 3 + u64::from(!own.card.facts.effects.is_empty()) * 3)
                * (1 + u64::from(self.affinity[place].min(200))).pow(3)
        };
        let mut weighted = summonable.map(|(place, _)| (place, weight(place))).collect();
        while let Some(place) = self.draw(&mut weighted) {
            let extra: Vec<&Card> = self
                .entries
                .iter()
                .filter(|entry| cards[entry.place].extra)
                .map(|entry| cards[entry.place].card)
                .collect();
            if extra.len() == *Section::Extra.sizes().end() {
                return;
            }
            let crowded = |frame: &CardType| {
                cards[place].card.is(*frame)
                    && extra.iter().filter(|card| card.is(*frame)).count() >= MOST_OF_A_FRAME
            };
            let welcome = self.affinity[place] >= 6 || !CardType::EXTRA.iter().any(crowded);
            if welcome && !self.holds(place) && self.room_for(place, Rigour::Balanced) > 0 {
                self.entries.push(Entry {
                    place,
                    copies: 1,
                    reason: Reason::Summonable,
                    combo: None,
                });
            }
        }
    }

    /// A Fusion may use monsters from the hand. The others need those that reach the field.
    fn can_summon(&self, card: &Card) -> bool {
        const MOST_MATERIALS: usize = 4;
        let (fusion, materials) = (card.is(CardType::Fusion), &card.facts.materials);
        let main = self
            .entries
            .iter()
            .map(|entry| (&self.pool.cards[entry.place], entry.copies))
            .filter(|(own, _)| !own.extra);
        let is_named = |own: &Card| {
            materials
                .iter()
                .flat_map(|material| &material.needs)
                .any(|need| matches!(need, Need::Name(_) | Need::Series(_)) && need.met_by(own))
        };
        let usable =
            |own: &Card| own.is_monster() && (fusion || own.facts.playable || is_named(own));
        let mut monsters: Vec<(&Card, u32)> =
            main.map(|(own, copies)| (own.card, copies)).filter(|(own, _)| usable(own)).collect();
        let mut places: Vec<&Material> = materials
            .iter()
            .flat_map(|material| core::iter::repeat_n(material, material.count.into()))
            .collect();
        if let Some(first) = materials.first().filter(|_| card.is(CardType::Link)) {
            places.resize(places.len().max(card.level.unwrap_or(0).into()), first);
        }
        // With no more copies than it takes, they are hardly ever drawn together.
        let likely = |material: &Material| {
            let copies: u32 = monsters
                .iter()
                .filter(|(own, _)| material.accepts(own))
                .map(|(_, copies)| copies)
                .sum();
            fusion || material.count == 1 || copies >= 2 * u32::from(material.count)
        };
        (1..=MOST_MATERIALS).contains(&places.len())
            && materials.iter().all(likely)
            && (!fusion || self.count(|own| can_fuse(own.card, card)) > 0)
            && can_gather(&places, &mut monsters, card.level.filter(|_| card.is(CardType::Synchro)))
    }
}
