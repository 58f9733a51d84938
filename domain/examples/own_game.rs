//! A game that embeds only the domain, with its own chance and its own cards.

use std::error::Error;

use oddsmith_domain::card::{Card, CardKind, CardRepository, Passcode, Region};
use oddsmith_domain::check::{Check, Modifier};
use oddsmith_domain::damage::{Armor, Attack, Defender, Weapon};
use oddsmith_domain::deck::Format;
use oddsmith_domain::generator::{Generator, Plan, Recipe};
use oddsmith_domain::hand::{self, Condition};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::{CritSource, DiceRoller};

/// The game's own generator, here Marsaglia's 64-bit xorshift.
struct Xorshift(u64);

/// Any seed but 0 will do.
const SEED: u64 = 0x9E37_79B9_7F4A_7C15;
const OPENING_HAND: u32 = 5;

impl Xorshift {
    fn below(&mut self, count: u64) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0 % count
    }
}

impl CritSource for Xorshift {
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        low + self.below(high.abs_diff(low) + 1).cast_signed()
    }
}

impl DiceRoller for Xorshift {
    fn roll(&mut self, sides: u32) -> u32 {
        1 + self.below(sides.into()) as u32
    }
}

/// The game's own store of cards.
struct Binder(Vec<Card>);

impl CardRepository for Binder {
    fn card(&self, passcode: Passcode) -> Option<&Card> {
        self.0.iter().find(|card| card.id == passcode)
    }

    fn cards(&self) -> Vec<&Card> {
        self.0.iter().collect()
    }
}

fn card(number: u32) -> Card {
    let kind = CardKind::ALL[number as usize % CardKind::ALL.len()];
    let mut card = Card::new(Passcode(number), &format!("Card {number}"), kind);
    card.regions = vec![Region::Tcg];
    if card.is_monster() {
        card.level = Some(4);
    }
    card
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut luck = Xorshift(SEED);
    let mut budget = Budget::default();

    let crossbow = Weapon::new(100, 0)?.piercing();
    let knight = Defender::default().with_armor(Armor::new(90, 0)?);
    println!("The knight loses {} HP.", Attack::new(crossbow.into(), knight).roll(&mut luck));

    let sneak =
        Check::default().with_modifier(Modifier::new("Dexterity", 3)).with_advantage("dusk");
    let chance = sneak.solve::<f64>(&mut budget)?.at_least(&15).to_f64();
    println!(
        "Sneaking rolls {}, and reaches 15 {:.0}% of the time.",
        sneak.roll(&mut luck)?.total,
        100.0 * chance
    );

    let binder = Binder((1..=60).map(card).collect());
    let recipe = Recipe::new(Plan::Random);
    let deck = Generator::new(&binder, &recipe)?.generate(&mut luck)?.deck;
    assert!(deck.violations(&Format::default(), &binder).is_empty());
    let monsters = binder.0.iter().filter(|card| card.is_monster()).map(|card| card.id).collect();
    let odds = hand::odds(&deck.main, OPENING_HAND, &Condition::any_of(monsters), &mut budget)?;
    println!(
        "A deck of {} opens with a monster {:.1}% of the time.",
        deck.main.len(),
        100.0 * odds.p()
    );
    Ok(())
}
