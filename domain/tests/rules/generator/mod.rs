//! The Main Decks of the three generators, held to what the manual promises of them.

mod extra_deck;
mod given;
mod soundness;
mod themes;

use crate::cards::{CardList, strings};
use crate::support::SeededChance;
use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::{
    Ability, Action, Card, CardKind, CardType, Filter, Need, Passcode, Place, Race, Reach, Region,
    Timing,
};
use oddsmith_domain::deck::{Banlist, ListKind};
use oddsmith_domain::generator::{Generated, Generator, GeneratorError, Plan, Reason, Recipe};
use oddsmith_domain::strategy::{HAND_TRAP, Ratios, Role, Strategy};

const SEEDS: u64 = 30;
const EFFECTS: [&str; 6] = ["search", "summon", "draw", "destroy", "banish", HAND_TRAP];

/// 600 cards of every kind. Half belong to one of ten clans, and half of those quote their clan.
/// A few are Tokens, unofficial, released in the OCG alone, or count as the card before.
fn large_pool() -> CardList {
    use CardKind::{Monster, Spell, Trap};
    let dice = &mut SeededChance::new(0);
    let mut pick = |choices: usize| dice.roll(choices as u32) as usize - 1;
    let mut cards = CardList::default();
    for number in 0..600 {
        let previous = cards.0.last().map(|card| card.id);
        let card = cards.add(&format!("Card {number}"), [Monster, Monster, Spell, Trap][pick(4)]);
        if pick(2) == 0 {
            let clan = format!("Clan {}", pick(10));
            card.name = format!("{clan} {}", card.name);
            card.archetypes.push(clan.clone());
            if pick(2) == 0 {
                card.facts.mentions.push(clan);
            }
        }
        for _ in 0..pick(3) {
            card.facts.effects.push(EFFECTS[pick(EFFECTS.len())].into());
        }
        card.facts.playable = pick(2) == 0;
        match pick(25) {
            0 => card.types.push(CardType::Token),
            1 => card.regions.clear(),
            2 => card.regions = vec![Region::Ocg],
            3 => card.alias = previous,
            _ => {}
        }
    }
    cards
}

/// Unrelated cards, enough for a deck of 40 within every share.
fn plain_pool() -> CardList {
    let mut cards = CardList::default();
    cards.add_fillers(15, CardKind::Monster);
    cards.add_fillers(15, CardKind::Spell);
    cards
}

/// Gives a card an effect that takes one card of a kind from a place.
fn reaches(card: &mut Card, action: Action, from: Place, need: Need) -> &mut Ability {
    let timing = if card.is_monster() { Timing::MainPhase } else { Timing::Played };
    let mut ability = Ability::new(timing, Place::Field.into());
    if let Need::Name(quote) | Need::Series(quote) = &need {
        card.facts.mentions.push(quote.clone());
    }
    ability.reaches.push(Reach::new(action, from.into(), Filter::new(vec![need])));
    card.facts.abilities.push(ability);
    card.facts.abilities.last_mut().unwrap()
}

fn copies_of(section: &[Passcode], card: Passcode) -> usize {
    section.iter().filter(|&&held| held == card).count()
}

fn strategy(ratios: [u32; 3], combos: &[(&str, &str, u32)]) -> Strategy {
    let mut strategy = Strategy::new("s", "S", Vec::new(), Ratios::new(ratios).unwrap());
    for &(parent, child, weight) in combos {
        strategy.add_effect(parent);
        strategy.add_effect(child);
        strategy.set_combo(parent, child, weight).unwrap();
    }
    strategy
}

fn two_combos(ratios: [u32; 3]) -> Strategy {
    strategy(ratios, &[("search", "summon", 5), ("draw", "destroy", 2)])
}

fn every_plan() -> [Plan; 3] {
    let effects = strings(&["draw", "destroy", "search"]);
    [Plan::Random, Plan::Effects(effects), Plan::Strategy(two_combos([45, 35, 15]))]
}

fn forty_cards(plan: Plan) -> Recipe {
    let mut recipe = Recipe::new(plan);
    recipe.size = Some(40);
    recipe
}

fn including(cards: &CardList, name: &str) -> Recipe {
    let mut recipe = forty_cards(Plan::Random);
    recipe.include.push(cards.id(name));
    recipe
}

/// One deck for each seed.
fn decks(cards: &CardList, recipe: &Recipe) -> Vec<Generated> {
    let generator = Generator::new(cards, recipe).unwrap();
    (0..SEEDS).map(|seed| generator.generate(&mut SeededChance::new(seed)).unwrap()).collect()
}

fn refusal(cards: &CardList, recipe: &Recipe) -> GeneratorError {
    let generate = |generator: Generator<'_>| generator.generate(&mut SeededChance::new(0));
    Generator::new(cards, recipe).and_then(generate).unwrap_err()
}

fn percent(main: &[&Card], test: impl Fn(&Card) -> bool) -> f64 {
    (100 * main.iter().filter(|card| test(card)).count()) as f64 / main.len() as f64
}

/// In how many of these decks a card is.
fn decks_holding(decks: &[Generated], card: Passcode) -> u64 {
    decks.iter().filter(|generated| generated.deck.main.contains(&card)).count() as u64
}

#[test]
fn decks_are_legal_under_every_plan_and_kind_of_list() {
    let cards = large_pool();
    for plan in every_plan() {
        for &kind in ListKind::ALL {
            let mut list = Banlist::new("list", kind);
            for (card, number) in cards.0.iter().step_by(2).zip(0..) {
                let entry = if kind == ListKind::Points { number % 40 } else { number % 4 };
                list.entries.insert(card.id, entry);
            }
            let mut recipe = Recipe::new(plan.clone());
            recipe.format.banlist = Some(list);
            recipe.format.region = Some(Region::Tcg);
            for generated in decks(&cards, &recipe) {
                let violations = generated.deck.violations(&recipe.format, &cards);
                assert_eq!(violations, [], "{plan:?} under {kind:?}");
            }
        }
    }
}

#[test]
fn a_large_pool_keeps_the_shares_of_monsters_traps_and_unplayable_monsters() {
    let cards = large_pool();
    let is_unplayable =
        |card: &Card| card.is_monster() && !card.facts.playable && !card.has_effect(HAND_TRAP);
    for plan in every_plan() {
        for generated in decks(&cards, &Recipe::new(plan)) {
            let main = cards.each(&generated.deck.main);
            assert!((40.0..=60.0).contains(&percent(&main, Card::is_monster)));
            assert!(percent(&main, |card| card.kind == CardKind::Trap) <= 25.0);
            assert!(percent(&main, is_unplayable) <= 25.0);
        }
    }
}

#[test]
fn a_card_that_quotes_a_name_comes_only_with_another_of_that_name() {
    let cards = large_pool();
    for plan in every_plan() {
        for generated in decks(&cards, &Recipe::new(plan)) {
            let main = cards.each(&generated.deck.main);
            assert!(percent(&main, |card| !card.facts.mentions.is_empty()) > 0.0);
            for card in &main {
                for quote in &card.facts.mentions {
                    assert!(main.iter().any(|other| other != card && other.name.contains(quote)));
                }
            }
            assert_eq!(generated.stranded, []);
        }
    }
}

#[test]
fn a_seed_gives_one_deck_and_without_lists_sizes_are_drawn_evenly() {
    let cards = large_pool();
    let recipe = Recipe::new(Plan::Random);
    let first = decks(&cards, &recipe);
    assert_eq!(first, decks(&cards, &recipe));
    let sizes = || first.iter().map(|generated| generated.deck.main.len());
    assert!((40..45).contains(&sizes().min().unwrap()));
    assert!((56..=60).contains(&sizes().max().unwrap()));
}

#[test]
fn by_effects_every_card_has_one_of_them_and_each_is_there() {
    let mut cards = large_pool();
    cards.add("Only Burner", CardKind::Trap).facts.effects = strings(&["burn"]);
    let effects = ["draw", "destroy", "burn"];
    for generated in decks(&cards, &Recipe::new(Plan::Effects(strings(&effects)))) {
        let main = cards.each(&generated.deck.main);
        assert!(main.iter().all(|card| effects.iter().any(|effect| card.has_effect(effect))));
        assert!(effects.iter().all(|effect| main.iter().any(|card| card.has_effect(effect))));
    }
}

#[test]
fn each_role_is_within_one_card_of_its_ratio() {
    let cards = large_pool();
    for ratios in [[45, 35, 15], [33, 33, 34], [0, 70, 0], [19, 19, 19]] {
        let strategy = two_combos(ratios);
        for generated in decks(&cards, &Recipe::new(Plan::Strategy(strategy.clone()))) {
            let main = cards.each(&generated.deck.main);
            let one_card = 100.0 / main.len() as f64;
            for (&role, ratio) in Role::ALL.iter().zip(ratios) {
                let share = percent(&main, |card| strategy.role(card) == Some(role));
                assert!((share - f64::from(ratio)).abs() < one_card, "{role:?} of {ratios:?}");
            }
        }
    }
}

#[test]
fn a_heavier_combo_picks_first_and_no_fewer_cards_than_a_lighter_one() {
    let cards = large_pool();
    for (weights, heaviest_first) in
        [([9, 4, 1], [0, 1, 2]), ([1, 9, 4], [1, 2, 0]), ([0, 1, 2], [2, 1, 0])]
    {
        let combos = [
            ("search", "summon", weights[0]),
            ("draw", "destroy", weights[1]),
            ("summon", "banish", weights[2]),
        ];
        let recipe = Recipe::new(Plan::Strategy(strategy([50, 30, 20], &combos)));
        for Generated { picks, .. } in decks(&cards, &recipe) {
            let (parent, ..) = combos[heaviest_first[0]];
            assert_eq!(picks[0].combo, Some(heaviest_first[0]));
            assert_eq!(picks[0].reason, Reason::Effect(parent.into()));

            let copies = heaviest_first.map(|combo| -> u32 {
                picks.iter().filter(|pick| pick.combo == Some(combo)).map(|pick| pick.copies).sum()
            });
            assert!(copies[0] >= copies[1] && copies[1] >= copies[2], "{copies:?}");
            assert!(copies[2] > 0);
        }
    }
}

#[test]
fn an_archetype_that_is_asked_for_takes_much_of_the_deck() {
    let cards = large_pool();
    let mut recipe = forty_cards(Plan::Random);
    recipe.archetype = Some("Clan 3".into());
    for generated in decks(&cards, &recipe) {
        let main = cards.each(&generated.deck.main);
        assert!(percent(&main, |card| card.archetypes == ["Clan 3"]) >= 40.0);
    }
}

#[test]
fn a_card_that_is_treated_as_a_name_is_a_partner_for_it() {
    let mut cards = plain_pool();
    cards.add("Ocean Lover", CardKind::Spell).facts.mentions = strings(&["Umi"]);
    cards.add("Legendary Sea", CardKind::Spell);
    let lover = cards.id("Ocean Lover");
    let recipe = including(&cards, "Ocean Lover");
    assert!(decks(&cards, &recipe).iter().all(|generated| generated.stranded == [lover]));

    cards.named("Legendary Sea").facts.treated_as = strings(&["Umi"]);
    for generated in decks(&cards, &recipe) {
        assert_eq!(generated.picks[1].card, cards.id("Legendary Sea"));
        assert_eq!(generated.picks[1].reason, Reason::Partner(lover));
        assert_eq!(generated.stranded, []);
    }
}

#[test]
fn the_very_card_that_is_quoted_is_far_likelier_than_those_with_it_in_their_names() {
    let mut cards = plain_pool();
    cards.add("Circle", CardKind::Spell).facts.mentions = strings(&["Magician"]);
    for name in ["Magician", "Magician Girl", "Magician Knight", "Toon Magician"] {
        cards.add_monster(name, 4);
    }
    let decks = decks(&cards, &including(&cards, "Circle"));
    let exact = decks.iter().filter(|deck| deck.picks[1].card == cards.id("Magician")).count();
    assert!(exact as u64 >= SEEDS * 9 / 10, "{exact}");
}

#[test]
fn a_ritual_comes_only_with_its_other_half() {
    let mut cards = plain_pool();
    cards.add_monster("Soldier", 8).types.push(CardType::Ritual);
    cards.add_monster("Orphan", 8).types.push(CardType::Ritual);
    let rite = cards.add("Rite", CardKind::Spell);
    rite.types.push(CardType::Ritual);
    reaches(rite, Action::RitualSummon, Place::Hand, Need::Name("Soldier".into()));

    for half in ["Soldier", "Rite"] {
        let decks = decks(&cards, &including(&cards, half));
        assert_eq!(decks_holding(&decks, cards.id("Soldier")), SEEDS);
        assert_eq!(decks_holding(&decks, cards.id("Rite")), SEEDS);
        assert_eq!(decks_holding(&decks, cards.id("Orphan")), 0);
    }
    for Generated { deck, .. } in decks(&cards, &forty_cards(Plan::Random)) {
        assert_eq!(deck.main.contains(&cards.id("Soldier")), deck.main.contains(&cards.id("Rite")));
    }
}

#[test]
fn a_playable_card_is_played_in_twos_or_threes_and_another_in_ones_or_twos() {
    let mut cards = plain_pool();
    cards.add("Spell", CardKind::Spell).facts.effects = strings(&["draw"]);
    let mut recipe = forty_cards(Plan::Effects(strings(&["draw", "burn"])));
    for filler in &mut cards.0[..30] {
        filler.facts.effects = strings(&["burn"]);
    }
    let copies = |cards: &CardList, recipe: &Recipe| {
        let decks = decks(cards, recipe);
        let mut copies: Vec<u32> = decks.iter().map(|deck| deck.picks[0].copies).collect();
        copies.sort_unstable();
        copies.dedup();
        copies
    };
    assert_eq!(copies(&cards, &recipe), [2, 3]);
    recipe.staples = strings(&["draw"]);
    assert_eq!(copies(&cards, &recipe), [3]);
    cards.named("Spell").facts.playable = false;
    assert_eq!(copies(&cards, &recipe), [1, 2]);
}

#[test]
fn support_is_picked_for_the_monsters_that_the_deck_has() {
    let mut cards = CardList::default();
    for monster in cards.add_fillers(20, CardKind::Monster) {
        monster.race = Some(Race::Dragon);
        monster.facts.effects = strings(&["draw"]);
    }
    for spell in cards.add_fillers(12, CardKind::Spell) {
        spell.facts.effects = strings(&["draw"]);
    }
    for (name, race) in [("For Dragons", Race::Dragon), ("For Fish", Race::Fish)] {
        let spell = cards.add(name, CardKind::Spell);
        spell.facts.effects = strings(&["draw"]);
        spell.facts.supports = vec![Need::Race(race)];
    }
    let decks = decks(&cards, &forty_cards(Plan::Random));
    assert!(decks_holding(&decks, cards.id("For Dragons")) > 0);
    assert_eq!(decks_holding(&decks, cards.id("For Fish")), 0);
}

#[test]
fn a_small_pool_gives_up_its_shares_first_and_partners_last() {
    let pool_of = |spells| {
        let mut cards = CardList::default();
        cards.add_fillers(spells, CardKind::Spell);
        cards.add_monster("Lonely", 4).facts.mentions = strings(&["Absent"]);
        cards
    };
    // Three copies each of 14 Spells fill a deck with no monster, and of 13 fall one card short.
    let enough = pool_of(14);
    assert_eq!(decks_holding(&decks(&enough, &Recipe::new(Plan::Random)), enough.id("Lonely")), 0);

    let short = pool_of(13);
    for generated in decks(&short, &Recipe::new(Plan::Random)) {
        assert_eq!(generated.stranded, [short.id("Lonely")]);
    }
    let too_few = GeneratorError::Short { role: None, needed: 40, available: 39 };
    assert_eq!(refusal(&pool_of(12), &Recipe::new(Plan::Random)), too_few);
}

#[test]
fn a_recipe_that_cannot_be_met_says_why() {
    let mut cards = plain_pool();
    cards.add_monster("Sheep", 1).types.push(CardType::Token);
    let mut small = Recipe::new(Plan::Random);
    small.size = Some(39);
    let mut themed = Recipe::new(Plan::Random);
    themed.archetype = Some("Harpie".into());
    let no_hand_traps =
        GeneratorError::Short { role: Some(Some(Role::HandTrap)), needed: 10, available: 0 };
    for (recipe, expected) in [
        (small, GeneratorError::Size(39)),
        (themed, GeneratorError::NoArchetype("Harpie".into())),
        (including(&cards, "Sheep"), GeneratorError::CannotInclude("Sheep".into())),
        (Recipe::new(Plan::Effects(strings(&["burn"]))), GeneratorError::NoEffect("burn".into())),
        (Recipe::new(Plan::Strategy(two_combos([0, 0, 25]))), no_hand_traps),
        (Recipe::new(Plan::Strategy(strategy([1, 0, 0], &[]))), GeneratorError::NoCombo),
    ] {
        assert_eq!(refusal(&cards, &recipe), expected);
    }
    let message = "the strategy has no combo yet, so no card is a starter";
    assert_eq!(GeneratorError::NoCombo.to_string(), message);
}
