//! Finding the cards that another card lacks.
//!
//! What a card lacks says which cards might help, and only a new supply says whether one did. A
//! partner may lack something in turn, and a Fusion may lack several materials. So the likeliest
//! partners are tried, depth first, until none of the package has a flaw. If that fails, all are
//! taken out again.

use alloc::vec::Vec;

use super::Reason;
use super::draft::{Concession, Draft, Entry};
use super::flaws::{self, Flaw};
use crate::DiceRoller;
use crate::card::{Action, Card, CardType, Filter, Material, Need, Scope};
use crate::deck::Lack;

/// How far a search goes. Small packages are tried first, so that none has a card too many.
#[derive(Clone, Copy)]
struct Extent {
    /// The most copies that it adds.
    copies: usize,
    /// The partners that it tries for each lack.
    choices: usize,
}

const SEARCHES_FOR_A_KEY_CARD: &[Extent] = &[
    Extent { copies: 1, choices: 5 },
    Extent { copies: 2, choices: 2 },
    Extent { copies: 7, choices: 1 },
];
const SEARCHES_FOR_ANOTHER: &[Extent] =
    &[Extent { copies: 1, choices: 2 }, Extent { copies: 3, choices: 1 }];

/// Favours the card whose whole name is quoted. A text that quotes a monster wants that one, though
/// dozens of others may have it in their names.
const WHOLE_NAME_FACTOR: f32 = 1000.0;

/// The chance that a Main Deck card needs by itself, to come in for an optional Extra Deck monster.
const CHANCE_OF_AN_ENABLER: f32 = 0.3;

/// What a package has to be free of.
#[derive(Clone, Copy)]
enum Demand {
    NoFlaw,
    /// The needy card has no flaw, and its partners no grave one.
    NeedyFlawless,
    NoGraveFlaw,
}

/// One search for the partners of a card.
struct Search {
    needy: usize,
    /// The entries from this one on are the partners so far.
    first_partner: usize,
    demand: Demand,
    /// Whether a partner may be a card that the deck would not want otherwise.
    takes_strangers: bool,
}

impl<'p, D: DiceRoller> Draft<'p, D> {
    /// Adds the cards that rid a card of its flaw, or else nothing. Returns whether it did.
    pub(super) fn add_partners(&mut self, needy: usize, flaw: Flaw<'p>) -> bool {
        let is_vital = self.is_key_card(needy) && flaw.is_grave();
        // Lists tell what a deck to complete is missing better than one effect of it does.
        let takes_strangers = is_vital
            || self.entry(needy).is_some_and(|entry| {
                entry.reason == Reason::Included || entry.is_given() && !self.has_lists()
            });
        let is_guessed_key_card = self.is_key_card(needy) && self.outlook.of(needy).rests_on_text();
        let lesser_demand = if is_vital {
            Some(Demand::NoGraveFlaw)
        } else {
            is_guessed_key_card.then_some(Demand::NeedyFlawless)
        };
        let first_partner = self.entries.len();
        let extents = if takes_strangers { SEARCHES_FOR_A_KEY_CARD } else { SEARCHES_FOR_ANOTHER };
        let mut is_found = |demand| {
            let search = Search { needy, first_partner, demand, takes_strangers };
            extents.iter().any(|&extent| self.try_partners(&search, needy, flaw, extent))
        };
        if !(is_found(Demand::NoFlaw) || lesser_demand.is_some_and(is_found)) {
            return false;
        }
        for index in first_partner..self.entries.len() {
            let place = self.entries[index].place;
            self.outlook.notice(place, false);
            let further = self.draw_copies(place, false).saturating_sub(self.entries[index].copies);
            // Other cards may need partners too, so one takes at most a third of what is free.
            let room = self.room_for(place, Concession::Nothing).min(self.free_places() / 3);
            self.entries[index].copies += further.min(room);
        }
        true
    }

    fn has_lists(&self) -> bool {
        self.themes.iter().any(|theme| theme.lists.is_some())
    }

    /// Tries partners for one flaw of `needy`, and then for whatever flaw the package still has.
    fn try_partners(
        &mut self,
        search: &Search,
        needy: usize,
        flaw: Flaw<'p>,
        extent: Extent,
    ) -> bool {
        if extent.copies == 0 {
            return false;
        }
        for partner in self.likeliest_partners(search, needy, flaw, extent.choices) {
            let before = self.entries.clone();
            if self.entry(partner).is_some() {
                self.add_copy(partner);
            } else {
                self.entries.push(Entry::new(
                    partner,
                    1,
                    Reason::Partner(self.pool.card(needy).id),
                ));
            }
            let Some((next, flaw)) = self.first_flaw(search) else { return true };
            if self.try_partners(search, next, flaw, Extent { copies: extent.copies - 1, ..extent })
            {
                return true;
            }
            self.entries = before;
        }
        false
    }

    fn first_flaw(&self, search: &Search) -> Option<(usize, Flaw<'p>)> {
        let supply = self.present_supply();
        let partners = self.entries[search.first_partner..].iter().map(|entry| entry.place);
        // The latest partner comes first: while it is dead, it helps nothing.
        let mut flawed = partners.rev().chain([search.needy]).filter_map(|place| {
            let flaw = self.flaw(place, &supply)?;
            let counts = match search.demand {
                Demand::NoFlaw => true,
                Demand::NeedyFlawless => flaw.is_grave() || place == search.needy,
                Demand::NoGraveFlaw => flaw.is_grave(),
            };
            counts.then_some((place, flaw))
        });
        flawed.next()
    }

    fn likeliest_partners(
        &self,
        search: &Search,
        needy: usize,
        flaw: Flaw<'p>,
        most: usize,
    ) -> Vec<usize> {
        let card = self.pool.card(needy);
        let wanted = self.wanted_by(card, flaw);
        let taken = self.taken();
        let concession =
            if search.takes_strangers { Concession::Shares } else { Concession::Nothing };
        // A place in the Extra Deck is free, and not worth a Main Deck card that would be drawn.
        let is_optional_extra = card.is_extra() && !self.is_key_card(search.needy);
        let is_wanted_anyway = |place: usize| {
            let prospect = self.outlook.of(place);
            if is_optional_extra && !self.pool.candidates[place].is_extra {
                prospect.is_trusted() && prospect.chance() >= CHANCE_OF_AN_ENABLER
            } else {
                prospect.is_trusted()
            }
        };
        let is_possible = |&place: &usize| {
            (search.takes_strangers || is_wanted_anyway(place))
                && place != needy
                && self.places_for(place, &taken, concession) > 0
                && wanted.accepts(self.pool.card(place), card)
                && self.is_eligible(place)
                && (self.entry(place).is_none()
                    || wanted.takes_copies() && !self.has_fixed_copies(place))
        };
        let weighted = |place: usize| {
            let is_named = card.facts.mentions.contains(&self.pool.card(place).name);
            (place, self.outlook.weight(place) * if is_named { WHOLE_NAME_FACTOR } else { 1.0 })
        };
        let mut partners: Vec<(usize, f32)> = match wanted {
            Wanted::Nothing => Vec::new(),
            _ if search.takes_strangers => {
                (0..self.pool.candidates.len()).filter(is_possible).map(weighted).collect()
            }
            _ => self.outlook.near.iter().copied().filter(is_possible).map(weighted).collect(),
        };
        partners.sort_by(|one, other| other.1.total_cmp(&one.1));
        let places = partners.into_iter().map(|(place, _)| place);
        places.filter(|&place| self.legal_copies(place, &taken) > 0).take(most).collect()
    }

    fn wanted_by(&self, card: &'p Card, flaw: Flaw<'p>) -> Wanted<'p> {
        let lack = match flaw {
            Flaw::Dead(lack) | Flaw::NoTarget(lack) => lack,
            Flaw::Unaccompanied(companion) => return Wanted::Card(companion),
            Flaw::Stranded => return Wanted::Named,
            Flaw::Lock(_) | Flaw::Idle => return Wanted::Nothing,
        };
        match lack {
            Lack::Need(need) if need.count > 0 => Wanted::Fitting(&need.cards, need.count),
            Lack::Target(reach) => Wanted::Fitting(&reach.cards, reach.count),
            Lack::Summoner if card.can_be_normal_summoned() => Wanted::Tribute,
            Lack::Summoner => Wanted::Summoner,
            Lack::Need(_) | Lack::Materials => self.wanted_material(card),
        }
    }

    fn wanted_material(&self, card: &'p Card) -> Wanted<'p> {
        let copies = |material: &Material| -> u32 {
            let fitting =
                self.held().filter(|(it, _)| it.card.id != card.id && material.accepts(it.card));
            fitting.map(|(_, copies)| copies).sum()
        };
        let materials = &card.facts.materials;
        match materials.iter().find(|material| copies(material) < material.count.into()) {
            Some(material) => Wanted::Material(material),
            None if card.is(CardType::Synchro) => {
                let monsters = self.others(card).filter(|other| other.is_monster());
                let left = |other: &Card| card.level?.checked_sub(other.level?);
                Wanted::Level(
                    monsters.filter_map(|it| Some((left(it)?, !it.is(CardType::Tuner)))).collect(),
                )
            }
            None => materials.last().map_or(Wanted::Nothing, Wanted::Material),
        }
    }
}

/// The cards that might rid a card of a flaw.
enum Wanted<'p> {
    Nothing,
    Card(&'p Card),
    /// Those that it quotes.
    Named,
    /// So many that a filter accepts.
    Fitting(&'p Filter, u8),
    Material(&'p Material),
    /// A material of one of these Levels, each with whether it has to be a Tuner.
    Level(Vec<(u8, bool)>),
    /// A card that Summons it.
    Summoner,
    /// A monster that needs no Tribute itself.
    Tribute,
}

impl Wanted<'_> {
    fn accepts(&self, partner: &Card, needy: &Card) -> bool {
        // Another Extra Deck monster or a Tribute monster is as hard to Summon as the needy one.
        let is_at_hand = || partner.is_monster() && partner.facts.playable && !partner.is_extra();
        match self {
            Self::Nothing => false,
            Self::Card(card) => card.id == partner.id,
            Self::Named => flaws::names(needy, partner),
            Self::Fitting(filter, _) => filter.accepts(partner),
            Self::Material(material) => {
                material.accepts(partner)
                    && (is_at_hand() || material.needs.iter().any(Need::is_by_name))
            }
            Self::Level(levels) => {
                partner
                    .level
                    .is_some_and(|level| levels.contains(&(level, partner.is(CardType::Tuner))))
                    && is_at_hand()
                    && needy.facts.materials.iter().any(|material| material.accepts(partner))
            }
            Self::Summoner => summons(partner, needy),
            Self::Tribute => is_at_hand(),
        }
    }

    /// Whether another copy of a card that the deck has may help.
    fn takes_copies(&self) -> bool {
        matches!(self, Self::Fitting(_, 2..) | Self::Material(Material { count: 2.., .. }))
    }
}

/// Whether an effect of `card` may Summon `monster` for the first time.
fn summons(card: &Card, monster: &Card) -> bool {
    card.facts.reaches().any(|reach| {
        let is_its_way = match reach.action {
            Action::FusionSummon | Action::RitualSummon => true,
            Action::SpecialSummon => {
                reach.cards.is_by_name() || !monster.is_extra() && !monster.is(CardType::Ritual)
            }
            _ => false,
        };
        is_its_way && reach.cards.accepts(monster)
    }) && card.gets_at(monster, Scope::Reaches).is_some()
}
