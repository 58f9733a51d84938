//! What an import reads of the cards that a card reaches, needs and locks.
//!
//! The texts are made up in the game's style, and what is expected of each follows from its rules.

use oddsmith_domain::card::CardType::{Continuous, Effect, Equip, Fusion, Pendulum, Ritual};
use oddsmith_domain::card::{Ability, Facts, Filter, Places, Summoning, Timing};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::facts::{NAME, monster, spell, trap};

/// Each need, reach and lock. A `?` marks what is optional, and `…` a filter that asks for more.
fn lines(ability: &Ability) -> Vec<String> {
    let cards = |count: u8, cards: &Filter, from: Places| {
        let more = if cards.asks_more { "…" } else { "" };
        format!("{count} {cards}{more} [{from}]")
    };
    let needs = ability.needs.iter().filter(|need| need.count > 0).map(|need| {
        format!("needs to {} {}", need.purpose.id(), cards(need.count, &need.cards, need.from))
    });
    let reaches = ability.reaches.iter().map(|reach| {
        let optional = if reach.is_optional { "?" } else { "" };
        format!("{}{optional} {}", reach.action.id(), cards(reach.count, &reach.cards, reach.from))
    });
    let locks = ability.locks.iter().map(|lock| {
        format!("bars {} {} [{}] {}", lock.bars.id(), lock.cards, lock.from, lock.lasts.id())
    });
    needs.chain(reaches).chain(locks).collect()
}

fn all_lines(facts: &Facts) -> Vec<String> {
    facts.abilities.iter().flat_map(lines).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(all_lines(&spell(&[], text)), expected, "{text}");
}

#[test]
fn a_reach_has_its_action_its_count_and_its_places() {
    for (text, expected) in [
        ("Add 1 Trap from your Deck to your hand.", "add 1 Trap [Deck]"),
        ("Add to your hand, from your Deck or GY, 2 Spells.", "add 2 Spell [Deck or GY]"),
        ("Special Summon up to 3 monsters from your hand.", "special-summon 1 monster [hand]"),
        (
            "Special Summon 1 of your banished monsters.",
            "special-summon 1 monster [banished cards]",
        ),
        ("Send 1 monster from your Extra Deck to the Graveyard.", "send 1 monster [Extra Deck]"),
        ("Set 1 Counter Trap directly from your Deck.", "set 1 Counter Trap [Deck]"),
        ("Banish 1 card from your Deck.", "banish 1 card [Deck]"),
    ] {
        assert_reads(text, &[expected]);
    }
}

#[test]
fn a_filter_has_each_name_type_attribute_and_figure() {
    for (words, expected) in [
        (r#""Wick""#, r#""Wick""#),
        (r#""Wick" monster"#, r#""Wick" monster"#),
        (r#""Wick" Spell/Trap"#, r#""Wick" Spell or Trap"#),
        ("Level 4 or lower FIRE Pyro-Type monster", "Level 4 or lower FIRE Pyro monster"),
        ("LIGHT or DARK Tuner", "LIGHT or DARK Tuner monster"),
        ("Fiend Ritual Monster", "Fiend Ritual monster"),
        ("monster with 1500 or less ATK", "monster with 1500 or less ATK"),
        ("monster with 800 ATK/1000 DEF", "monster with 800 ATK and 1000 DEF"),
        (r#"Spell that mentions "Wick""#, r#"Spell that mentions "Wick""#),
        ("monster with the same Level as that target", "monster…"),
    ] {
        let text = format!("Add 1 {words} from your Deck to your hand.");
        assert_reads(&text, &[&format!("add 1 {expected} [Deck]")]);
    }
    assert_reads(
        r#"Add 1 "Wick" card from your Deck to your hand, except "Wick Trimmer"."#,
        &[r#"add 1 "Wick" card, except "Wick Trimmer" [Deck]"#],
    );
    assert_reads(
        "Add 2 Field Spells with different names from your Deck to your hand.",
        &["add 2 Field Spell, with different names [Deck]"],
    );
}

#[test]
fn either_players_place_is_the_players_own_and_the_opponents() {
    for (words, places) in [
        ("either GY", "GY or opponent's side"),
        ("either player's Graveyard", "GY or opponent's side"),
        ("either field", "field or opponent's side"),
        ("either your hand or your Deck", "hand or Deck"),
    ] {
        let text = format!("Special Summon 1 monster from {words}.");
        assert_reads(&text, &[&format!("special-summon 1 monster [{places}]")]);
    }
}

#[test]
fn a_place_in_a_comparison_is_not_where_the_card_comes_from() {
    assert_reads(
        "Special Summon from your Extra Deck, 1 monster with the same Type as that monster you \
         control.",
        &["special-summon 1 monster… [Extra Deck]"],
    );
}

#[test]
fn costs_targets_and_conditions_are_needs() {
    for (text, expected) in [
        ("Discard 1 Level 7 monster; draw 2 cards.", "discard 1 Level 7 monster [hand]"),
        (r#"Tribute 1 "Wick"; draw 1 card."#, r#"tribute 1 "Wick" [field]"#),
        ("Banish 2 Spells from your GY; draw 1 card.", "banish 2 Spell [GY]"),
        (r#"If you control a "Wick" card: Draw 1 card."#, r#"have 1 "Wick" card [field]"#),
        ("Target 1 Trap your opponent controls; negate it.", "target 1 Trap [opponent's side]"),
    ] {
        assert_reads(text, &[&format!("needs to {expected}")]);
    }
    let upkeep = "If there is no face-up Field Spell on the field, destroy this card.";
    assert_eq!(all_lines(&monster(4, &[Effect], upkeep)), ["needs to have 1 Field Spell [field]"]);
    assert_reads("If you control no Dragon monsters: Draw 1 card.", &[]);
    let equip = spell(&[Equip], "Equip only to a Plant monster. It gains 100 ATK.");
    assert_eq!(all_lines(&equip), ["needs to target 1 Plant monster [field or opponent's side]"]);
}

#[test]
fn a_pronoun_is_the_card_that_was_last_singled_out() {
    assert_reads(
        "Target 1 Zombie monster in your GY; Special Summon it.",
        &["needs to target 1 Zombie monster [GY]", "special-summon 1 Zombie monster [GY]"],
    );
    assert_reads(
        "Take 1 Fish monster from your Deck, and either add it to your hand or send it to the GY.",
        &[
            "needs to have 1 Fish monster [Deck]",
            "add? 1 Fish monster [Deck]",
            "send? 1 Fish monster [Deck]",
        ],
    );
    assert_reads(
        r#"Special Summon 1 "Wick" from your Deck, and if you do, destroy that monster."#,
        &[r#"special-summon 1 "Wick" [Deck]"#],
    );
}

#[test]
fn a_choice_of_actions_reaches_the_same_cards_with_each() {
    assert_reads(
        "Add to your hand or Set 1 Trap directly from your Deck.",
        &["add 1 Trap [Deck]", "set? 1 Trap [Deck]"],
    );
    assert_reads(
        "Reveal 3 Traps from your Deck, your opponent picks 1 for you to add to your hand.",
        &["needs to reveal 3 Trap [Deck]", "add 1 Trap [Deck]"],
    );
}

#[test]
fn a_cost_needs_what_it_has_to_include() {
    assert_reads(
        "Tribute 2 monsters, including a Tuner; draw 1 card.",
        &["needs to tribute 2 monster [field]", "needs to tribute 1 Tuner monster [field]"],
    );
}

#[test]
fn what_follows_then_you_can_is_optional() {
    assert_reads(
        "Add 1 Trap from your Deck to your hand, then you can discard 1 Spell and Special Summon 1 \
         monster from your hand.",
        &["add 1 Trap [Deck]", "special-summon? 1 monster [hand]"],
    );
}

#[test]
fn what_the_opponent_does_or_nobody_may_do_reaches_nothing() {
    assert_reads("Your opponent can Special Summon 1 monster from their Deck.", &[]);
    let text = "Your opponent cannot respond when you Normal or Special Summon a monster.";
    assert!(monster(4, &[Effect], text).reaches().next().is_none());
}

#[test]
fn each_item_of_a_menu_is_an_ability_with_the_menus_cost() {
    for ending in [';', ':', '.'] {
        let text = format!(
            "Discard 1 card, then activate 1 of these effects{ending}\n\
             ● Add 1 Trap from your Deck to your hand.\n● Send 1 Spell from your Deck to the GY."
        );
        let abilities: Vec<_> = spell(&[], &text).abilities.iter().map(lines).collect();
        let cost = "needs to discard 1 card [hand]";
        assert_eq!(
            abilities,
            [[cost, "add 1 Trap [Deck]"], [cost, "send 1 Spell [Deck]"]],
            "{text}"
        );
    }
}

#[test]
fn a_lock_has_what_it_bars_and_for_how_long() {
    for (text, expected) in [
        (
            "Draw 1 card, also you cannot Special Summon for the rest of this turn, except Rock \
             monsters.",
            "special-summon monster, except Rock monster [] rest-of-turn",
        ),
        (
            "Draw 1 card. You cannot Special Summon from the Extra Deck the turn you activate this \
             card.",
            "special-summon monster [Extra Deck] turn",
        ),
        (
            "Draw 1 card, also you cannot Link Summon Link-3 or higher Link Monsters this turn.",
            "special-summon Link-3 or higher Link monster [] rest-of-turn",
        ),
        (
            "Draw 1 card, but you cannot activate the effects of WIND or EARTH monsters for the \
             rest of this Duel.",
            "activate WIND or EARTH monster [] duel",
        ),
    ] {
        assert_reads(text, &[&format!("bars {expected}")]);
    }
    let floodgate = spell(&[Continuous], "Neither player can Special Summon monsters.");
    assert_eq!(all_lines(&floodgate), ["bars special-summon monster [] while-face-up"]);
    let negation = spell(&[Continuous], "Negate all other Trap effects on the field.");
    assert_eq!(all_lines(&negation), ["bars activate Trap [field] while-face-up"]);
    let for_a_while = "Neither player can Special Summon until your next Draw Phase.";
    assert_reads(
        &format!("Draw 1 card. {for_a_while}"),
        &["bars special-summon monster [] rest-of-turn"],
    );
    assert_reads("Draw 1 card. Neither player can activate cards in response to this card.", &[]);
    assert_reads("Draw 1 card, also your opponent cannot Special Summon this turn.", &[]);
}

#[test]
fn an_ability_has_its_timing_and_the_place_of_its_card() {
    let search = "add 1 Trap from your Deck to your hand.";
    for (start, timing, from) in [
        ("If this card is Normal Summoned: You can", Timing::NormalSummoned, "field"),
        ("If this card is Normal or Special Summoned: You can", Timing::Summoned, "field"),
        ("If this card is sent to the GY: You can", Timing::Triggered, "GY"),
        ("You can discard this card;", Timing::MainPhase, "hand"),
        ("You can banish this card from your GY;", Timing::MainPhase, "GY"),
        ("(Quick Effect): You can Tribute this card;", Timing::Quick, "field"),
        ("If you control no cards and this card is in your GY: You can", Timing::MainPhase, "GY"),
        ("If you do not control a Trap: You can", Timing::MainPhase, "field"),
    ] {
        let facts = monster(4, &[Effect], &format!("This card gains 100 ATK. {start} {search}"));
        let [ability] = &facts.abilities[..] else { panic!("{start}: {facts:?}") };
        assert_eq!((ability.timing, &*ability.from.to_string()), (timing, from), "{start}");
    }
}

#[test]
fn a_limit_holds_for_the_effects_that_it_names() {
    let effect = "You can discard this card; draw 1 card.";
    for (text, limited) in [
        ("E You can only use this effect of N once per turn. E", [true, false]),
        ("E You can only use each of the following effects of N once per turn. E", [false, true]),
        ("E E You can only use each effect of N once per turn.", [true, true]),
        ("E E", [false, false]),
    ] {
        let text = text.replace('E', effect).replace('N', &format!("\"{NAME}\""));
        let abilities = monster(4, &[Effect], &text).abilities;
        assert_eq!(Vec::from_iter(abilities.iter().map(|it| it.once_per_turn)), limited, "{text}");
    }
}

#[test]
fn a_lock_in_a_limit_comes_with_each_effect_that_is_limited() {
    let effect = "You can discard this card; draw 1 card.";
    let text = format!(
        "{effect} You can only use each of the following effects of \"{NAME}\" once per turn, and \
         cannot Special Summon during the turn you activate either effect. {effect} {effect}"
    );
    let abilities = monster(4, &[Effect], &text).abilities;
    assert_eq!(Vec::from_iter(abilities.iter().map(|it| it.locks.len())), [0, 1, 1]);
}

#[test]
fn a_monster_says_how_it_is_summoned() {
    let never = "Cannot be Normal Summoned/Set.";
    let by_banishing =
        "Must be Special Summoned (from your hand) by banishing 2 Traps from your GY.";
    let facts = monster(8, &[Effect], &format!("{never} {by_banishing}"));
    assert_eq!(facts.summoning, Summoning::ItsOwnWay);
    assert_eq!(all_lines(&facts), ["needs to banish 2 Trap [GY]"]);
    let by_any = format!("{never} Must be Special Summoned by a card effect.");
    assert_eq!(monster(8, &[Effect], &by_any).summoning, Summoning::ByEffect);
    let never_special = monster(4, &[Effect], "Cannot be Special Summoned.");
    assert_eq!(never_special.summoning, Summoning::NormalOnly);
    let ritual = monster(8, &[Ritual], r#"You can Ritual Summon this card with "Wick Rite"."#);
    assert_eq!(all_lines(&ritual), [r#"needs to summoned-by 1 "Wick Rite" []"#]);
}

#[test]
fn a_fusion_summon_says_where_its_materials_come_from() {
    assert_reads(
        r#"Fusion Summon 1 "Wick" monster, using monsters from your Deck as material."#,
        &[
            "needs to material 1 monster [Deck]",
            r#"fusion-summon 1 "Wick" Fusion monster [Extra Deck]"#,
        ],
    );
    // With one monster as all of its materials, a Fusion Monster's own line is waived.
    let text = "Target 1 \"Wick\" you control; Fusion Summon 1 Fusion Monster from your Extra Deck, \
                using it as the entire material.";
    let facts = spell(&[], text);
    let reach = facts.reaches().next().unwrap();
    assert!(reach.ignores_conditions);
    assert_eq!(reach.cards.to_string(), r#"Fusion monster that mentions "Wick""#);
}

#[test]
fn each_finding_keeps_the_words_that_it_came_from() {
    let text =
        "Tribute 1 Pyro monster; add 1 \"Mèche\" Trap from your Deck to your hand. Gain 1 LP.";
    let ability = &spell(&[], text).abilities[0];
    assert_eq!(&text[ability.needs[0].words.clone()], "Tribute 1 Pyro monster");
    let reach = &text[ability.reaches[0].words.clone()];
    assert_eq!(reach, "add 1 \"Mèche\" Trap from your Deck to your hand");
}

/// Pieces of cards, of which a random row is much like a text and makes no sense.
const PIECES: &str = "if|when|this card|is Normal Summoned|:|;|,|.|(|)|\n|●|\"|\"Wick\"|\"é|you can|\
    add|1|99999999999|Level|or lower|monster|Token|from your Deck|to your hand|Special Summon|it|\
    except|with|different names|ATK|Fusion Summon|using|including|+|or|and|target|you cannot|\
    activate 1 of these effects|You can only use this effect of|Must be Special Summoned|by|\
    equip only to|excavate the top|if it is|non-|(s)|[ Pendulum Effect ]|[ Monster Effect ]|---";

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_read_and_its_findings_point_into_it(
        pieces in prop::collection::vec(select(Vec::from_iter(PIECES.split('|'))), 1..40),
    ) {
        let text = pieces.join(" ").trim().to_owned();
        prop_assume!(!text.is_empty());
        for facts in [monster(4, &[Fusion, Pendulum], &text), spell(&[Equip], &text), trap(&text)] {
            for ability in &facts.abilities {
                let spans = (ability.needs.iter().map(|need| &need.words))
                    .chain(ability.reaches.iter().map(|reach| &reach.words))
                    .chain(ability.locks.iter().map(|lock| &lock.words));
                for span in spans.chain([&ability.words]) {
                    prop_assert!(text.get(span.clone()).is_some(), "{span:?}");
                }
            }
        }
    }
}
