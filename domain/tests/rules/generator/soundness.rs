//! Whatever the pool, a generated deck is legal, and has no dead card and no lock that hurts.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::{
    Action, Attribute, Barred, Card, CardKind, CardType, Filter, Lasts, Lock, Material, Need,
    Place, Purpose, Requirement,
};
use oddsmith_domain::deck::{Banlist, FindingKind, ListKind, Supply, counted};
use oddsmith_domain::generator::{Generator, GeneratorError, Recipe};

use super::{EFFECTS, every_plan, reaches};
use crate::cards::CardList;
use crate::support::SeededChance;

const POOLS: u64 = 40;
const CLANS: [&str; 4] = ["Ant", "Bee", "Cat", "Doe"];

struct Maker {
    dice: SeededChance,
    cards: usize,
}

impl Maker {
    fn below(&mut self, choices: usize) -> usize {
        self.dice.roll(choices as u32) as usize - 1
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn name(number: usize) -> String {
        format!("{} {number}", CLANS[number % CLANS.len()])
    }

    /// One in three of the names is that of no card.
    fn need(&mut self) -> Need {
        let level = 1 + self.below(9) as u8;
        match self.below(4) {
            0 => Need::Name(Self::name(self.below(self.cards * 3 / 2))),
            1 => Need::Series(self.one_of(&CLANS).into()),
            2 => Need::Level(level, level),
            _ => Need::Attribute(self.one_of(Attribute::ALL)),
        }
    }

    fn pool(&mut self) -> CardList {
        use CardKind::{Monster, Spell, Trap};
        let mut cards = CardList::default();
        for number in 0..self.cards {
            let card =
                cards.add(&Self::name(number), self.one_of(&[Monster, Monster, Spell, Trap]));
            card.archetypes.push(CLANS[number % CLANS.len()].into());
            card.facts.effects = vec![self.one_of(&EFFECTS).into(), self.one_of(&EFFECTS).into()];
            card.facts.playable = self.below(3) > 0;
            if card.is_monster() {
                self.make_monster(card);
            }
            if self.below(4) > 0 {
                self.give_ability(card);
            }
        }
        cards
    }

    fn make_monster(&mut self, card: &mut Card) {
        card.level = Some(1 + self.below(8) as u8);
        card.attribute = Some(self.one_of(Attribute::ALL));
        match self.below(8) {
            0 => card.types.push(CardType::Tuner),
            1 => card.types.push(CardType::Ritual),
            2 | 3 => {
                card.types.push(self.one_of(&CardType::EXTRA));
                let material = |maker: &mut Self| Material::new(1, vec![maker.need()]);
                card.facts.materials = vec![material(self), material(self)];
            }
            _ => card.types.push(CardType::Effect),
        }
    }

    fn give_ability(&mut self, card: &mut Card) {
        let (action, from) = self.one_of(&[
            (Action::Add, Place::Deck),
            (Action::Add, Place::Deck),
            (Action::SpecialSummon, Place::Graveyard),
            (Action::FusionSummon, Place::Extra),
            (Action::RitualSummon, Place::Hand),
        ]);
        let ability = reaches(card, action, from, self.need());
        let some_cards = Filter::new(vec![self.need()]);
        match self.below(5) {
            0 => ability.needs.push(Requirement::new(
                Purpose::Discard,
                Place::Hand.into(),
                some_cards,
            )),
            1 => {
                let others = Filter::new(vec![Need::Except(some_cards.needs)]);
                let bars =
                    self.one_of(&[Barred::Summon, Barred::Activate, Barred::SecondAttribute]);
                ability.locks.push(Lock::new(bars, others, Lasts::Duel));
            }
            _ => {}
        }
    }

    fn vary(&mut self, recipe: &mut Recipe, cards: &CardList) {
        recipe.side = self.below(2) == 0;
        recipe.highlander = self.below(5) == 0;
        recipe.archetype = (self.below(2) == 0).then(|| self.one_of(&CLANS).into());
        if self.below(2) == 0 {
            let mut list = Banlist::new("list", self.one_of(&[ListKind::Limits, ListKind::Points]));
            list.entries
                .extend(cards.0.iter().step_by(5).map(|card| (card.id, self.below(3) as u32)));
            recipe.format.banlist = Some(list);
        }
    }
}

#[test]
fn no_deck_of_a_made_up_pool_is_illegal_or_has_a_dead_card_or_a_lock_that_hurts() {
    let (mut made, mut flawed_in_pools) = (0, 0);
    for seed in 0..POOLS {
        let mut maker = Maker { dice: SeededChance::new(seed), cards: 120 + 15 * seed as usize };
        let cards = maker.pool();
        let is_grave = |kind| matches!(kind, FindingKind::Dead | FindingKind::Lock);
        let at_random = Supply::new(cards.0[..20].iter().map(|card| (card, 2)));
        flawed_in_pools += at_random.findings().iter().filter(|it| is_grave(it.kind())).count();
        for plan in every_plan() {
            let mut recipe = Recipe::new(plan);
            maker.vary(&mut recipe, &cards);
            let generator = Generator::new(&cards, &recipe);
            let deck = match generator.and_then(|generator| generator.generate(&mut maker.dice)) {
                Ok(generated) => generated.deck,
                Err(GeneratorError::Short { .. } | GeneratorError::Unusable { .. }) => continue,
                Err(error) => panic!("{error} with seed {seed}"),
            };
            made += 1;
            assert_eq!(deck.violations(&recipe.format, &cards), [], "seed {seed}");
            assert!(
                !recipe.highlander || counted(deck.all()).iter().all(|&(_, copies)| copies == 1)
            );
            let supply = Supply::of_deck(&deck, &cards);
            let sided = cards.each(&deck.side).into_iter().flat_map(|it| supply.findings_on(it));
            for finding in supply.findings().into_iter().chain(sided) {
                assert!(!is_grave(finding.kind()), "{finding:?} with seed {seed}");
            }
        }
    }
    assert!(made >= 3 * POOLS * 9 / 10, "only {made} decks were made");
    assert!(flawed_in_pools as u64 >= 3 * POOLS, "the pools are too easy: {flawed_in_pools}");
}
