//! The cards that a recipe allows, and how they name one another.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::{GeneratorError, Plan, Recipe};
use crate::card::{Card, CardRepository, CardType};

/// The class of a card with no role. Those of roles are their places.
pub(super) const NO_ROLE: usize = 3;

pub(super) struct Candidate<'a> {
    pub(super) card: &'a Card,
    pub(super) limit: u32,
    pub(super) cost: u32,
    pub(super) extra: bool,
    pub(super) class: usize,
    /// The phrases that it quotes, and those that its names hold.
    pub(super) quotes: Vec<usize>,
    pub(super) answers: Vec<usize>,
    /// A Ritual Monster's Spells, or a Ritual Spell's monsters.
    pub(super) rituals: Vec<usize>,
    /// Whether the pool has the partners that it needs, and theirs.
    pub(super) viable: bool,
    /// How many of the recipe's staple effects it has.
    pub(super) staples: u64,
}

/// A quoted name.
pub(super) struct Phrase<'a> {
    pub(super) text: &'a str,
    /// The cards whose names hold it, and those that quote it.
    pub(super) holders: Vec<usize>,
    pub(super) users: Vec<usize>,
}

pub(super) struct Pool<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) cards: Vec<Candidate<'a>>,
    pub(super) phrases: Vec<Phrase<'a>>,
    pub(super) included: Vec<usize>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        cards: &'a dyn CardRepository,
        recipe: &'a Recipe,
    ) -> Result<Self, GeneratorError> {
        let asked = |card: &Card| card.passcodes().any(|own| recipe.include.contains(&own));
        let places = [40, 60].map(|size| recipe.quotas(size));
        let mut pool =
            Self { recipe, cards: Vec::new(), phrases: Vec::new(), included: Vec::new() };
        for card in cards.cards() {
            let (limit, cost, extra) =
                (recipe.format.limit(card), recipe.format.cost(card), card.is_extra());
            let (class, qualifies) = match &recipe.plan {
                Plan::Random => (NO_ROLE, true),
                Plan::Effects(effects) => {
                    (NO_ROLE, effects.iter().any(|effect| card.has_effect(effect)))
                }
                Plan::Strategy(strategy) => {
                    let class = strategy.role(card).map_or(NO_ROLE, |role| role as usize);
                    (class, extra || places.iter().any(|quotas| quotas[class] > 0))
                }
            };
            if limit > 0
                && !card.regions.is_empty()
                && cost <= recipe.format.points
                && (qualifies || asked(card))
            {
                let staples =
                    recipe.staples.iter().filter(|effect| card.has_effect(effect)).count() as u64;
                let (quotes, answers, rituals) = Default::default();
                pool.cards.push(Candidate {
                    card,
                    limit,
                    cost,
                    extra,
                    class,
                    quotes,
                    answers,
                    rituals,
                    viable: true,
                    staples,
                });
            }
        }
        for &passcode in &recipe.include {
            let place =
                pool.cards.iter().position(|own| own.card.passcodes().any(|own| own == passcode));
            let name = || {
                cards.card(passcode).map_or_else(|| passcode.to_string(), |card| card.name.clone())
            };
            pool.included.push(place.ok_or_else(|| GeneratorError::CannotInclude(name()))?);
        }
        if let Plan::Effects(effects) = &recipe.plan
            && let Some(absent) = effects.iter().find(|effect| {
                !pool.cards.iter().any(|own| !own.extra && own.card.has_effect(effect))
            })
        {
            return Err(GeneratorError::NoEffect(absent.clone()));
        }
        pool.link();
        pool.pair_rituals();
        pool.drop_the_stranded();
        Ok(pool)
    }

    /// The legal copies of each class, among the viable cards or among all.
    pub(super) fn supply(&self, viable: bool) -> [u32; 4] {
        let mut limits = BTreeMap::new();
        for own in
            self.cards.iter().filter(|own| !own.extra && (own.viable || !viable) && own.cost == 0)
        {
            limits.insert(own.card.identity(), (own.class, own.limit));
        }
        let mut supply = [0; 4];
        limits.into_values().for_each(|(class, limit)| supply[class] += limit);
        supply
    }

    /// The Main Deck cards that one of a card's quotes names.
    pub(super) fn partners(&self, place: usize) -> impl Iterator<Item = usize> {
        let own = &self.cards[place];
        let holders = own.quotes.iter().flat_map(|&phrase| &self.phrases[phrase].holders).copied();
        holders.filter(move |&other| {
            !self.cards[other].extra && self.cards[other].card.name != own.card.name
        })
    }

    /// Finds each phrase in each name. Phrases are looked up by their first bytes, at each byte of a name.
    fn link(&mut self) {
        let mut ids = BTreeMap::new();
        for (place, own) in self.cards.iter_mut().enumerate() {
            for text in &own.card.facts.mentions {
                let id = *ids.entry(text.as_str()).or_insert_with(|| {
                    self.phrases.push(Phrase { text, holders: Vec::new(), users: Vec::new() });
                    self.phrases.len() - 1
                });
                self.phrases[id].users.push(place);
                own.quotes.push(id);
            }
        }
        let bucket = |bytes: &[u8]| {
            bytes.iter().take(3).fold(0, |hash: usize, &byte| hash * 41 + usize::from(byte)) % 16384
        };
        let (mut buckets, mut short) = (vec![Vec::new(); 16384], Vec::new());
        for (id, phrase) in self.phrases.iter().enumerate() {
            if phrase.text.len() < 3 {
                &mut short
            } else {
                &mut buckets[bucket(phrase.text.as_bytes())]
            }
            .push(id);
        }
        for (place, own) in self.cards.iter_mut().enumerate() {
            for name in [&own.card.name].into_iter().chain(&own.card.facts.treated_as) {
                let rests = (0..name.len()).map(|start| &name.as_bytes()[start..]);
                let long = rests.flat_map(|rest| {
                    buckets[bucket(rest)]
                        .iter()
                        .filter(|&&id| rest.starts_with(self.phrases[id].text.as_bytes()))
                });
                own.answers.extend(
                    long.chain(short.iter().filter(|&&id| name.contains(self.phrases[id].text))),
                );
            }
            own.answers.sort_unstable();
            own.answers.dedup();
            own.answers.iter().for_each(|&id| self.phrases[id].holders.push(place));
        }
    }

    fn pair_rituals(&mut self) {
        let rituals =
            (0..self.cards.len()).filter(|&place| self.cards[place].card.is(CardType::Ritual));
        let (monsters, spells): (Vec<usize>, Vec<usize>) =
            rituals.partition(|&place| self.cards[place].card.is_monster());
        for (&monster, &spell) in
            monsters.iter().flat_map(|monster| spells.iter().map(move |spell| (monster, spell)))
        {
            let names = |a: usize, b: usize| {
                self.cards[a]
                    .card
                    .facts
                    .ritual
                    .iter()
                    .any(|part| self.cards[b].card.name.contains(part.as_str()))
            };
            if names(monster, spell) || names(spell, monster) {
                self.cards[monster].rituals.push(spell);
                self.cards[spell].rituals.push(monster);
            }
        }
    }

    fn drop_the_stranded(&mut self) {
        loop {
            let stranded = |&place: &usize| {
                let (own, viable) = (&self.cards[place], |other: usize| self.cards[other].viable);
                let named = own.quotes.is_empty() || self.partners(place).any(viable);
                own.viable
                    && !(named
                        && (!own.card.is(CardType::Ritual)
                            || own.rituals.iter().copied().any(viable)))
            };
            let dropped: Vec<usize> = (0..self.cards.len()).filter(stranded).collect();
            if dropped.is_empty() {
                return;
            }
            dropped.into_iter().for_each(|place| self.cards[place].viable = false);
        }
    }
}

impl Phrase<'_> {
    /// How closely it ties two cards: a word as common as "Dragon" hardly does.
    pub(super) fn strength(&self) -> u32 {
        match self.holders.len() {
            ..=3 => 5,
            4..=70 => 3,
            71..=160 => 1,
            _ => 0,
        }
    }
}
