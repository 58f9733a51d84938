//! Turning a draft into a deck, with the reason for each card.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use super::draft::{Draft, Entry};
use super::theme::Theme;
use super::{Basis, Generated, Pick, Plan, Reason, flaws, outlook};
use crate::card::{Card, Passcode};
use crate::deck::{Deck, Section};

/// Fewer lists than this are no reason to give.
const FEWEST_LISTS_OF_A_THEME: u32 = 2;
const FEWEST_LISTS_OF_ALL: u32 = 20;

impl<'p, D> Draft<'p, D> {
    pub(super) fn finish(self) -> Generated {
        let is_stranded = |entry: &&Entry| {
            let card = self.pool.card(entry.place);
            !card.is_extra() && (self.is_stranded(entry.place) || self.supply.is_dead(card))
        };
        let stranded = self.entries.iter().filter(is_stranded);
        Generated {
            deck: self.deck(),
            picks: self.entries.iter().map(|entry| self.pick_of(entry, false)).collect(),
            side_picks: self.side.iter().map(|entry| self.pick_of(entry, true)).collect(),
            stranded: stranded.map(|entry| self.pool.card(entry.place).id).collect(),
            bases: self.themes.iter().map(|theme| self.basis(theme)).collect(),
        }
    }

    fn deck(&self) -> Deck {
        let start = &self.pool.recipe.start;
        let played = [&start.main[..], &start.extra].concat();
        let (extra, main): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|entry| self.pool.candidates[entry.place].is_extra);
        Deck {
            main: self.listed(main, &played),
            extra: self.listed(extra, &played),
            side: self.listed(self.side.iter().collect(), &start.side),
        }
    }

    /// Monsters, Spells and then Traps, each by name, as players list a deck. The copies that were
    /// `kept` keep their artworks.
    fn listed(&self, mut entries: Vec<&Entry>, kept: &[Passcode]) -> Vec<Passcode> {
        entries.sort_by_key(|entry| {
            let card = self.pool.card(entry.place);
            (card.kind, &card.name)
        });
        let mut passcodes = Vec::new();
        for entry in entries {
            let card = self.pool.card(entry.place);
            let kept =
                kept.iter().copied().filter(|&it| self.pool.place_of(it) == Some(entry.place));
            let further = kept.clone().next_back().unwrap_or(card.id);
            passcodes.extend(kept.chain(iter::repeat(further)).take(entry.copies as usize));
        }
        passcodes
    }

    fn pick_of(&self, entry: &Entry, is_sided: bool) -> Pick {
        let card = self.pool.card(entry.place);
        let section = match () {
            () if is_sided => Section::Side,
            () if card.is_extra() => Section::Extra,
            () => Section::Main,
        };
        let is_held = |needy: Passcode| self.held().any(|(other, _)| other.card.id == needy);
        let is_played_anyway = self.outlook.of(entry.place).is_vouched_for();
        let reason = match entry.reason {
            Reason::Partner(needy) if is_held(needy) && !is_played_anyway => entry.reason.clone(),
            Reason::Place | Reason::Summonable | Reason::Partner(_) => {
                self.why_it_was_likely(entry.place, section)
            }
            _ => entry.reason.clone(),
        };
        let related = self.related_to(card).map(|other| other.id);
        Pick { card: card.id, copies: entry.copies, reason, combo: entry.combo, related }
    }

    fn why_it_was_likely(&self, place: usize, section: Section) -> Reason {
        let (card, prospect) = (self.pool.card(place), self.outlook.of(place));
        let theme = prospect.theme.map(|theme| &self.themes[theme]).or(self.themes.first());
        if let Some(Theme { name, lists: Some(lists), .. }) = theme {
            let share = lists.usage(card).lists_in(section);
            if share.lists >= FEWEST_LISTS_OF_A_THEME {
                return Reason::Played(share, Some((*name).into()));
            }
        }
        let share = self.pool.learnt.usage(card).lists_in(section);
        match theme {
            Some(theme) if prospect.is_member => Reason::Member(theme.name.into()),
            _ if share.lists >= FEWEST_LISTS_OF_ALL && !prospect.is_in_circle => {
                Reason::Played(share, None)
            }
            _ if section == Section::Extra => Reason::Summonable,
            _ => self.effect_asked_for(card).map_or(Reason::Place, Reason::Effect),
        }
    }

    fn effect_asked_for(&self, card: &Card) -> Option<String> {
        let Plan::Effects(effects) = &self.pool.recipe.plan else { return None };
        effects.iter().find(|effect| card.has_effect(effect)).cloned()
    }

    /// Another card of the deck that it names, or else that names it. A whole name comes first.
    fn related_to(&self, card: &Card) -> Option<&'p Card> {
        let find = |test: &dyn Fn(&Card) -> bool| self.others(card).find(|other| test(other));
        find(&|other| card.facts.mentions.contains(&other.name))
            .or_else(|| find(&|other| flaws::names(card, other)))
            .or_else(|| find(&|other| flaws::names(other, card)))
    }

    fn basis(&self, theme: &Theme<'_>) -> Basis {
        let lists = theme.lists.filter(|_| outlook::has_core(theme));
        let core = lists.iter().flat_map(|lists| lists.core()).map(|(passcode, _)| passcode);
        let core: Vec<Passcode> = core.collect();
        let is_left_out = |&passcode: &Passcode| {
            self.pool.place_of(passcode).is_none_or(|place| self.entry(place).is_none())
        };
        Basis {
            archetype: theme.name.into(),
            origin: theme.origin,
            lists: theme.list_count(),
            core: core.len() as u32,
            core_left_out: core.into_iter().filter(is_left_out).collect(),
        }
    }
}
