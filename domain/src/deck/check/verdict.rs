//! Gathering all that is wrong with a deck.

use alloc::vec::Vec;

use super::supply::Supply;
use super::{Finding, Lack, garnets, locks};
use crate::card::{Card, Timing};

impl<'a> Supply<'a> {
    /// What is wrong with the deck, the gravest first.
    pub fn findings(&self) -> Vec<Finding<'a>> {
        let mut findings: Vec<_> =
            self.held.iter().flat_map(|held| self.findings_on(held.card)).collect();
        findings.sort_by_key(Finding::kind);
        findings
    }

    /// What is wrong with one card, in the deck or if one copy were added to it.
    #[doc(hidden)]
    pub fn findings_on(&self, card: &'a Card) -> Vec<Finding<'a>> {
        if self.is_dead(card) {
            return [Finding::Dead { card, lack: self.why_dead(card) }].into();
        }
        let mut findings = Vec::new();
        for ability in &card.facts.abilities {
            if let Some(lack) = self.lack(card, ability) {
                // A bonus that stays off, or one way too many of being Summoned, is no loss.
                if !matches!(ability.timing, Timing::Continuous | Timing::OwnSummon) {
                    findings.push(Finding::NoTarget { card, ability, lack });
                }
                continue;
            }
            findings.extend(locks::harmful(self, card, ability));
            // An optional part of an ability is missed only if nothing else is left to take.
            if let Some(reach) = ability.reaches.first()
                && !ability.reaches.iter().any(|reach| self.has_target(card, ability, reach))
            {
                findings.push(Finding::NoTarget { card, ability, lack: Lack::Target(reach) });
            }
        }
        findings
            .extend(garnets::taker(self, card).map(|taken_by| Finding::Garnet { card, taken_by }));
        findings
    }
}
