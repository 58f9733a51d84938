//! What a deck can ever have, and where.
//!
//! It starts with what needs no help: monsters that can be Normal Summoned, and abilities that ask
//! for nothing. Each round then adds what those allow, until one adds nothing. So two cards that
//! only Summon one another stay out.

use alloc::vec;
use alloc::vec::Vec;

use super::Lack;
use super::materials::{self, Stock};
use crate::card::{
    Ability, Action, Card, CardKind, CardRepository, CardType, Change, Filter, Need, Passcode,
    Place, Places, Purpose, Reach, Requirement, Stat, Summoning, Timing,
};
use crate::deck::{Deck, counted};

/// The highest Levels that are Normal Summoned with no Tribute, and with one.
const HIGHEST_LEVELS_BY_TRIBUTES: [u8; 2] = [4, 6];
/// Tokens can be made again and again, but no more than this fit on the field.
const MONSTER_ZONES: u32 = 5;

/// What the Main and Extra Decks of a deck can do.
pub struct Supply<'a> {
    pub(super) held: Vec<Held<'a>>,
    /// Monsters that are no card as printed: Tokens, Traps that become monsters, and Geminis.
    made: Vec<Card>,
    changes: Vec<Change>,
}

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

pub(super) struct Held<'a> {
    pub(super) card: &'a Card,
    pub(super) copies: u32,
    pub(super) is_summoned: bool,
    /// Whether another card takes it out of its deck, or uses it up by name.
    pub(super) serves: bool,
    /// For each of its abilities, whether it can be used.
    pub(super) usable: Vec<bool>,
}

impl<'a> Supply<'a> {
    /// The supply of these cards, each with its copies. Their names have to be the English ones.
    pub fn new(cards: impl IntoIterator<Item = (&'a Card, u32)>) -> Self {
        let mut held: Vec<Held<'a>> = Vec::new();
        for (card, copies) in cards {
            match held.iter_mut().find(|held| held.card.id == card.id) {
                Some(other_artwork) => other_artwork.copies += copies,
                None if copies > 0 => held.push(Held::new(card, copies)),
                None => {}
            }
        }
        let geminis = held.iter().filter(|held| held.card.is(CardType::Gemini));
        let made = geminis.map(|held| as_normal_monster(held.card)).collect();
        let mut supply = Self { held, made, changes: Vec::new() };
        while supply.grow() {}
        supply
    }

    /// The supply of a deck without its Side Deck, and without any card that `cards` lacks.
    pub fn of_deck(deck: &Deck, cards: &'a dyn CardRepository) -> Self {
        let copies = counted(deck.main.iter().chain(&deck.extra).copied());
        Self::new(copies.into_iter().filter_map(|(id, copies)| Some((cards.card(id)?, copies))))
    }

    /// How the deck can Summon a monster, which it does not have to hold.
    pub fn way_to_summon(&self, card: &Card) -> Option<Way> {
        if !card.is_monster() {
            return None;
        }
        let by_materials =
            if card.is(CardType::Fusion) { None } else { self.by_materials(card, None) };
        if by_materials == Some(Way::Usual) || self.can_normal_summon(card) {
            return Some(Way::Usual);
        }
        if card.facts.abilities.iter().any(|ability| self.summons_itself(card, ability)) {
            return Some(Way::ItsOwn);
        }
        let mut roundabout = by_materials;
        for (holder, ability) in self.usable_abilities() {
            for reach in ability.reaches.iter().filter(|reach| reach.cards.accepts(card)) {
                match self.summoned_by(holder.card, ability, reach, card) {
                    Some(Way::Roundabout) => roundabout = Some(Way::Roundabout),
                    Some(way) => return Some(way),
                    None => {}
                }
            }
        }
        roundabout
    }

    /// Whether a card can never be used, in the deck or if one copy were added to it.
    pub fn is_dead(&self, card: &Card) -> bool {
        let is_of_use = |ability: &Ability| {
            let is_entry = ability.timing == Timing::Played
                || !ability.from.has(Place::Field)
                || ability.from.has(Place::Hand);
            is_entry
                && ability.timing != Timing::OwnSummon
                && self.is_within_reach(card, ability.from)
                && self.lack(card, ability).is_none()
        };
        let is_scale = card.is(CardType::Pendulum) && !card.is_extra();
        !(is_scale
            || !is_understood(card)
            || self.way_to_summon(card).is_some()
            || card.facts.abilities.iter().any(is_of_use)
            || self.is_put_to_use(card))
    }

    /// The first thing that an ability of `card` needs and the deck lacks.
    pub fn lack<'c>(&self, card: &Card, ability: &'c Ability) -> Option<Lack<'c>> {
        let unmet =
            ability.needs.iter().find(|need| !self.meets(card, ability, need)).map(Lack::Need);
        let mut required = ability.reaches.iter().filter(|reach| !reach.is_optional);
        unmet.or_else(|| {
            required.find(|reach| !self.has_target(card, ability, reach)).map(Lack::Target)
        })
    }

    /// Whether the deck has anything for a reach of `card` to take.
    pub(super) fn has_target(&self, card: &Card, ability: &Ability, reach: &Reach) -> bool {
        // A monster may ask for itself by its name.
        let may_be_itself =
            names_card(&reach.cards) && reach.cards.accepts(card) && !reach.from.has(Place::Deck);
        if reach.cards.is_itself()
            || may_be_itself
            || reach.from.is_empty()
            || is_left_to_opponent(reach.from, &reach.cards)
        {
            return true;
        }
        let can_take = |held: &Held<'_>| match reach.action {
            Action::SpecialSummon if reach.from == Place::Field.into() => true,
            Action::SpecialSummon if held.is_summoned && is_revival(reach.from) => {
                held.card.facts.summoning != Summoning::NormalOnly
            }
            Action::SpecialSummon | Action::FusionSummon | Action::RitualSummon => {
                self.summoned_by(card, ability, reach, held.card).is_some()
            }
            Action::MaterialSummon => held.is_summoned,
            _ => true,
        };
        // What is Summoned from the field is in a Spell & Trap Zone, where any card may be put.
        let from =
            if reach.from == Place::Field.into() { Place::Deck | Place::Extra } else { reach.from };
        self.copies_at(card, from, &reach.cards, can_take) >= u32::from(reach.count)
    }

    /// The abilities that can be used, each with its card.
    pub(super) fn usable_abilities(&self) -> impl Iterator<Item = (&Held<'a>, &'a Ability)> {
        self.held.iter().flat_map(|held| {
            let abilities = held.card.facts.abilities.iter().zip(&held.usable);
            abilities.filter(|(_, is_usable)| **is_usable).map(move |(ability, _)| (held, ability))
        })
    }

    /// Runs one round, and returns whether it added anything.
    fn grow(&mut self) -> bool {
        let mut has_grown = false;
        for place in 0..self.held.len() {
            let Held { card, is_summoned, serves, .. } = self.held[place];
            let is_now_summoned = is_summoned || self.way_to_summon(card).is_some();
            let serves_now = serves || !is_now_summoned && self.is_put_to_use(card);
            has_grown |= is_now_summoned != is_summoned || serves_now != serves;
            self.held[place].is_summoned = is_now_summoned;
            self.held[place].serves = serves_now;
            for (number, ability) in card.facts.abilities.iter().enumerate() {
                if !self.held[place].usable[number]
                    && self.is_within_reach(card, ability.from)
                    && self.lack(card, ability).is_none()
                {
                    self.held[place].usable[number] = true;
                    self.add_what_it_makes(card, ability);
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    fn add_what_it_makes(&mut self, card: &Card, ability: &Ability) {
        self.changes.extend(&ability.changes);
        self.changes.sort_unstable();
        self.changes.dedup();
        for reach in &ability.reaches {
            if reach.action == Action::SpecialSummon
                && reach.from.is_empty()
                && reach
                    .cards
                    .needs
                    .iter()
                    .any(|need| matches!(need, Need::Name(_) | Need::Race(_)))
            {
                self.made.push(made_monster(card, &reach.cards));
            }
        }
    }

    /// Whether `card` can get to one of the places from which it acts.
    fn is_within_reach(&self, card: &Card, from: Places) -> bool {
        match self.held.iter().find(|held| held.card.id == card.id) {
            Some(held) => held.is_at(from),
            None => Held { is_summoned: self.way_to_summon(card).is_some(), ..Held::new(card, 1) }
                .is_at(from),
        }
    }

    fn meets(&self, card: &Card, ability: &Ability, need: &Requirement) -> bool {
        let is_own_summon = ability.timing == Timing::OwnSummon;
        if need.purpose == Purpose::SummonedBy {
            let can_summon = |held: &Held<'_>| {
                !card.is(CardType::Ritual)
                    || held.card.is(CardType::Ritual) && !held.card.is_monster()
                    || held.reaches_by(Action::RitualSummon)
            };
            let acts = |held: &Held<'_>| held.is_summoned || held.usable.contains(&true);
            return self
                .held
                .iter()
                .any(|held| need.cards.accepts(held.card) && can_summon(held) && acts(held));
        }
        if need.count == 0 && need.purpose == Purpose::Material && card.is_extra() && is_own_summon
        {
            return self.has_materials(card);
        }
        if need.count == 0 || need.cards.is_itself() || is_left_to_opponent(need.from, &need.cards)
        {
            return true;
        }
        let from = if need.from.is_empty() { Place::Hand | Place::Field } else { need.from };
        let copies = self.copies_at(card, from, &need.cards, |_| true);
        // A monster may be its own target or Tribute, and be the one that something happens to.
        let serves_itself = card.is_monster() && from.has(Place::Field) && need.cards.accepts(card);
        copies + u32::from(serves_itself) >= need.count.into()
    }

    /// The copies that a filter accepts in some places, other than the copy of `card` that asks.
    fn copies_at(
        &self,
        card: &Card,
        places: Places,
        filter: &Filter,
        can_take: impl Fn(&Held<'_>) -> bool,
    ) -> u32 {
        let fitting = self
            .held
            .iter()
            .filter(|held| held.is_at(places) && filter.accepts(held.card) && can_take(held));
        let can_be_there = |made: &Card| {
            places.has(Place::Field) || places.has(Place::Graveyard) && made.is(CardType::Gemini)
        };
        let made = self.made.iter().filter(|made| can_be_there(made) && filter.accepts(made));
        let most_of_each = if filter.different_names { 1 } else { u32::MAX };
        fitting
            .map(|held| (held.copies - u32::from(held.card.id == card.id)).min(most_of_each))
            .sum::<u32>()
            + MONSTER_ZONES * made.count() as u32
    }

    fn can_normal_summon(&self, card: &Card) -> bool {
        let level = card.level.unwrap_or(0);
        let tributes =
            HIGHEST_LEVELS_BY_TRIBUTES.iter().filter(|&&highest| level > highest).count();
        card.can_be_normal_summoned()
            && (tributes == 0
                || self.stock(false).iter().map(|stock| stock.copies).sum::<u32>()
                    >= tributes as u32)
    }

    /// Whether an ability of `card` is a way to Summon that card for the first time.
    fn summons_itself(&self, card: &Card, ability: &Ability) -> bool {
        let is_summon = |reach: &Reach| {
            reach.cards.is_itself()
                && reach.action != Action::Add
                && !(card.is_extra()
                    || card.is(CardType::Ritual) && reach.action == Action::SpecialSummon)
        };
        let is_off_field =
            ability.from.iter().any(|place| place != Place::Field) || card.is(CardType::Pendulum);
        (ability.timing == Timing::OwnSummon
            || is_off_field && ability.reaches.iter().any(is_summon))
            && self.lack(card, ability).is_none()
    }

    /// How a reach of `holder` that accepts `card` can Summon it for the first time.
    fn summoned_by(
        &self,
        holder: &Card,
        ability: &Ability,
        reach: &Reach,
        card: &Card,
    ) -> Option<Way> {
        let is_there = if card.is_extra() {
            reach.from.has(Place::Extra)
        } else {
            reach
                .from
                .iter()
                .any(|place| !matches!(place, Place::Extra | Place::Field | Place::Opponent))
                || card.is(CardType::Pendulum)
        };
        let is_summoned = match reach.action {
            Action::FusionSummon => {
                return self
                    .by_materials(card, Some((holder, ability)))
                    .map(|way| if way == Way::Usual { Way::By(holder.id) } else { way });
            }
            Action::RitualSummon => true,
            Action::NormalSummon => card.facts.summoning != Summoning::ItsOwnWay,
            Action::SpecialSummon if reach.ignores_conditions || names_card(&reach.cards) => true,
            Action::SpecialSummon => match card.facts.summoning {
                Summoning::ItsOwnWay => {
                    card.facts.abilities.iter().flat_map(|own| &own.needs).any(|need| {
                        need.purpose == Purpose::SummonedBy && need.cards.accepts(holder)
                    })
                }
                Summoning::NormalOnly => false,
                _ => !card.is(CardType::Ritual),
            },
            _ => false,
        };
        (is_summoned && is_there && card.is_monster()).then_some(Way::By(holder.id))
    }

    /// Whether the deck has the materials of an Extra Deck monster. A Fusion Summon takes them from
    /// where the ability that makes it says.
    fn by_materials(&self, card: &Card, fusing: Option<(&Card, &Ability)>) -> Option<Way> {
        let wanted = &card.facts.materials;
        if wanted.is_empty() {
            return None;
        }
        let stock = self.stock(fusing.is_some());
        let asked = fusing
            .iter()
            .flat_map(|(_, ability)| &ability.needs)
            .filter(|need| need.purpose == Purpose::Material);
        let is_material = |monster: &Card| wanted.iter().any(|material| material.accepts(monster));
        let can_be_included = |need: &Requirement| match fusing {
            Some((holder, _)) if need.cards.is_itself() => is_material(holder),
            _ => {
                need.from.has(Place::Opponent)
                    || stock
                        .iter()
                        .any(|stock| need.cards.accepts(stock.card) && is_material(stock.card))
            }
        };
        let is_allowed = asked.clone().all(can_be_included);
        if is_allowed && materials::suffice(card, &stock, &[]) {
            return Some(Way::Usual);
        }
        // A monster may bend the rules of its own Summon: "you can treat 1 monster as a Tuner".
        let own_rules = card
            .facts
            .abilities
            .iter()
            .filter(|ability| matches!(ability.timing, Timing::Continuous | Timing::OwnSummon));
        let mut changes = self.changes.clone();
        changes.extend(own_rules.flat_map(|ability| &ability.changes));
        let takes_opponents = asked.clone().any(|need| need.from.has(Place::Opponent));
        (is_allowed
            && (takes_opponents
                || !changes.is_empty() && materials::suffice(card, &stock, &changes)))
        .then_some(Way::Roundabout)
    }

    pub(super) fn has_materials(&self, card: &Card) -> bool {
        materials::suffice(card, &self.stock(card.is(CardType::Fusion)), &self.changes)
    }

    /// The monsters that can be on the field, or also in the hand.
    fn stock(&self, from_hand: bool) -> Vec<Stock<'_>> {
        let is_there = |held: &&Held<'_>| {
            held.is_summoned
                || from_hand && held.card.is_monster() && (held.serves || !held.card.is_extra())
        };
        let held = self
            .held
            .iter()
            .filter(is_there)
            .map(|held| Stock { card: held.card, copies: held.copies });
        held.chain(self.made.iter().map(|card| Stock { card, copies: MONSTER_ZONES })).collect()
    }

    /// Whether another card does something with `card` that takes no Summon or activation of it:
    /// sends it from the Extra Deck, or asks for it by name as a cost or a material.
    fn is_put_to_use(&self, card: &Card) -> bool {
        let is_meant = |filter: &Filter| {
            filter.accepts(card)
                && (card.is_extra() && !filter.needs.is_empty() || filter.is_by_name())
        };
        let is_in = |from: Places| {
            card.is_extra() == from.has(Place::Extra) || !card.is_extra() && from.has(Place::Deck)
        };
        let uses = |(holder, ability): (&Held<'_>, &Ability)| {
            let moves = |reach: &Reach| {
                matches!(reach.action, Action::Send | Action::Banish | Action::Place)
                    && is_in(reach.from)
                    && (is_meant(&reach.cards)
                        || card.is_extra()
                            && reach.action == Action::Send
                            && reach.cards.accepts(card))
            };
            let needs = |need: &Requirement| {
                need.from != Place::Field.into()
                    && is_in(need.from)
                    && (card.is_extra() || names_card(&need.cards))
                    && is_meant(&need.cards)
            };
            holder.card.id != card.id
                && (card.is_monster() && ability.reaches.iter().any(moves)
                    || ability.needs.iter().any(needs))
        };
        let is_named_material = |held: &Held<'_>| {
            held.is_summoned
                && held.card.is(CardType::Fusion)
                && held.card.facts.materials.iter().any(|material| {
                    material.needs.iter().any(Need::is_by_name) && material.accepts(card)
                })
        };
        self.usable_abilities().any(uses)
            || !card.is_extra() && self.held.iter().any(is_named_material)
    }
}

impl<'a> Held<'a> {
    fn new(card: &'a Card, copies: u32) -> Self {
        let usable = vec![false; card.facts.abilities.len()];
        Self {
            card,
            copies,
            is_summoned: !is_understood(card) && card.is_monster(),
            serves: false,
            usable,
        }
    }

    /// Whether it can be in one of these places.
    fn is_at(&self, places: Places) -> bool {
        let is_main = !self.card.is_extra();
        let is_pendulum = self.card.is(CardType::Pendulum);
        places.iter().any(|place| match place {
            Place::Hand | Place::Deck | Place::DeckTop => is_main,
            Place::Extra => !is_main || is_pendulum,
            Place::Field => !self.card.is_monster() || self.is_summoned || is_main && is_pendulum,
            Place::Graveyard | Place::Banished => is_main || self.is_summoned || self.serves,
            Place::Opponent => false,
        })
    }

    fn reaches_by(&self, action: Action) -> bool {
        let mut reaches = self.card.facts.abilities.iter().flat_map(|ability| &ability.reaches);
        reaches.any(|reach| reach.action == action)
    }
}

/// Whether enough of a card's text was read to say that it cannot be used. There may be no English
/// text at all.
pub(super) fn is_understood(card: &Card) -> bool {
    let has = |timing| card.facts.abilities.iter().any(|ability| ability.timing == timing);
    match card.kind {
        CardKind::Monster if card.is_extra() => {
            !card.facts.materials.is_empty() || has(Timing::OwnSummon)
        }
        CardKind::Monster => true,
        _ => has(Timing::Played),
    }
}

/// Whether the opponent's cards may do. No deck counts on meeting its own archetype.
fn is_left_to_opponent(from: Places, cards: &Filter) -> bool {
    from == Place::Opponent.into() || from.has(Place::Opponent) && !cards.is_by_name()
}

fn is_revival(from: Places) -> bool {
    from.has(Place::Graveyard) || from.has(Place::Banished) || from.has(Place::Field)
}

/// Whether a filter quotes the very name of each card that it accepts.
pub(super) fn names_card(filter: &Filter) -> bool {
    fn is_name(need: &Need) -> bool {
        match need {
            Need::Name(_) => true,
            Need::AnyOf(options) => options.iter().all(|needs| needs.iter().any(is_name)),
            _ => false,
        }
    }
    filter.needs.iter().any(is_name)
}

/// A Gemini is a Normal Monster on the field and in the Graveyard.
fn as_normal_monster(gemini: &Card) -> Card {
    let mut monster = gemini.clone();
    monster.types.retain(|&card_type| card_type != CardType::Effect);
    monster.types.push(CardType::Normal);
    monster
}

/// The Token, or the Trap as a monster, that `figures` describe.
fn made_monster(maker: &Card, figures: &Filter) -> Card {
    let mut monster = Card::new(Passcode(0), &maker.name, CardKind::Monster);
    for need in &figures.needs {
        match need {
            Need::Name(name) => {
                monster.name.clone_from(name);
                monster.types.extend([CardType::Token, CardType::Normal]);
            }
            Need::Race(race) => monster.race = Some(*race),
            Need::Attribute(attribute) => monster.attribute = Some(*attribute),
            Need::Level(level, _) => monster.level = Some(*level),
            Need::Atk(atk, _) => monster.atk = Some(Stat::Value(*atk)),
            Need::Def(def, _) => monster.def = Some(Stat::Value(*def)),
            Need::Is(card_type) => monster.types.push(*card_type),
            _ => {}
        }
    }
    monster
}
