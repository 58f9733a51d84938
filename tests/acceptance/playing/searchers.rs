//! What is read from the texts of searchers.

use serde_json::{Value, json};

use super::{Table, monster, muster, names, spell};
use crate::support::{assert_mentions, list};

const ADD: &str = "add 1 Warrior monster from your Deck to your hand";
const WANT: &str = "--want 'Tin Knight'";

/// What becomes of a card in a deck of four, with a Knight and two Fillers.
enum Reading {
    /// It finds the Knight alone.
    Free,
    /// It does so with one other card in the hand.
    Costs,
    /// It is not played, for this reason.
    LeftOut(&'static str),
}

fn assert_readings(cases: &[(Value, Reading)]) {
    let named = cases.iter().enumerate().map(|(place, (card, _))| {
        let mut card = card.clone();
        card["name"] = json!(format!("Case {place}"));
        card
    });
    let table = Table::new(named);
    for (place, (card, reading)) in cases.iter().enumerate() {
        let scratch = table.deck(&[&format!("1 Case {place}"), "1 Tin Knight", "2 Filler"]);
        let odds = scratch.json(&format!("deck hand d.txt --play --fractions --draw 1 {WANT}"));
        let played = &odds["conditions"][0]["played"];
        let found = (&played["fraction"], &played["one_more_card"]["fraction"]);
        // Of the six hands of two, three have the Knight and two the card with a Filler.
        let (first, second, reason) = match reading {
            Reading::Free => ("1/2", "5/6", Value::Null),
            Reading::Costs => ("1/4", "5/6", Value::Null),
            Reading::LeftOut(reason) => ("1/4", "1/2", json!(reason)),
        };
        assert_eq!(found, (&json!(first), &json!(second)), "{}", card["desc"]);
        assert_eq!(odds["played"]["not_modelled"][0]["reason"], reason, "{}", card["desc"]);
    }
}

#[test]
fn a_spell_is_played_only_if_all_its_words_are_understood() {
    use Reading::{Costs, Free, LeftOut};
    let normal = |text: &str| spell("", "Normal", &text.replace("ADD", ADD));
    let field = |text: &str| spell("", "Field", &text.replace("ADD", ADD));
    assert_readings(&[
        (normal("Pay 500 LP; ADD."), Free),
        (normal("If you control no monsters: ADD, then you can draw 1 card."), Free),
        (
            normal(
                "Take 1 \"Tin Knight\" from your Deck, and either add it to your hand or send it to the GY.",
            ),
            Free,
        ),
        (normal("Add to your hand, from your Deck or GY, 1 Level 4 or lower monster."), Free),
        (normal("Activate 1 of these effects;\n● Gain 500 LP.\n● ADD."), Free),
        (
            normal("ADD, also you cannot Special Summon from the hand for the rest of this turn."),
            Free,
        ),
        (field("When this card is activated: You can ADD. All monsters gain 100 ATK."), Free),
        (field("All monsters gain 100 ATK. During your Main Phase: You can ADD."), Free),
        (normal("Discard 1 card; ADD."), Costs),
        (normal("Reveal 1 Trap in your hand; ADD."), Costs),
        (
            normal("Discard 1 card, then activate 1 of these effects;\n● Gain 500 LP.\n● ADD."),
            Costs,
        ),
        (field("Once per turn: You can send 1 card from your hand to the GY; ADD."), Costs),
        (normal("ADD, then shuffle 1 card from your hand into the Deck."), Costs),
        (normal("Tribute 1 monster; ADD."), LeftOut("board")),
        (normal("If you control a Dragon monster: ADD."), LeftOut("board")),
        (normal("Gain 100 LP. You can banish this card from your GY; ADD."), LeftOut("graveyard")),
        (field("If a monster is destroyed: You can ADD."), LeftOut("event")),
        (field("Once per turn: You can remove 3 Counters from this card; ADD."), LeftOut("unread")),
        (normal("If your LP are lower than your opponent's: ADD."), LeftOut("event")),
        (normal("Discard 1 random card; ADD."), LeftOut("unread")),
        (
            normal("ADD, with a Level from 1 to 4, and with a different Type than yours."),
            LeftOut("unread"),
        ),
        (normal("Draw until you have 3 cards in your hand."), LeftOut("unread")),
        (normal("Look through your Deck, and add whichever you like."), LeftOut("unread")),
        (normal("If you have no Spells/Traps in your GY: ADD."), Free),
        (
            normal(
                "Choose 1 of these effects; apply that effect, but skip your Battle Phase.\n● ADD.",
            ),
            Free,
        ),
        (normal("Toss a coin, and if it is heads, ADD."), LeftOut("unread")),
        (normal("During the End Phase, ADD."), LeftOut("event")),
        (normal("ADD, but you cannot activate cards with that name this turn."), LeftOut("unread")),
        (normal("ADD, with a Level equal to the number of cards in your GY."), LeftOut("unread")),
        (normal("ADD. When this turn ends, discard your hand."), LeftOut("unread")),
        (
            json!({"type": "Trap Card", "race": "Normal", "desc": format!("{ADD}.")}),
            LeftOut("trap"),
        ),
    ]);
}

#[test]
fn a_monster_searches_on_its_summon_or_from_the_hand() {
    use Reading::{Costs, Free, LeftOut};
    let small = |text: &str| monster("", &text.replace("ADD", ADD), json!({}));
    let large = |text: &str| monster("", &text.replace("ADD", ADD), json!({"level": 7}));
    let pendulum = "[ Pendulum Effect ]\nYou can destroy this card; ADD.\n[ Monster Effect ]\nIt gains 100 ATK.";
    let own_way = "If you control no monsters, you can Special Summon this card (from your hand).";
    assert_readings(&[
        (small("When this card is Normal Summoned: You can ADD."), Free),
        (small("If this card is Normal or Special Summoned: You can ADD, except \"Imp\"."), Free),
        (small("You can Tribute this card; ADD."), Free),
        (large("You can discard this card; ADD."), Free),
        (large("You can reveal this card in your hand; ADD."), Free),
        (large(&format!("{own_way} During your Main Phase: You can ADD.")), Free),
        (large(&format!("{own_way} If this card is Special Summoned: You can ADD.")), Free),
        (
            monster(
                "",
                &pendulum.replace("ADD", ADD),
                json!({"level": 7, "scale": 1, "type": "Pendulum Effect Monster"}),
            ),
            Free,
        ),
        (large("You can discard this card and 1 Trap; ADD."), Costs),
        (
            large(
                "You can discard 1 other card; Special Summon this card from your hand, then you can ADD.",
            ),
            Costs,
        ),
        (small("If this card is Summoned: You can discard 1 card; ADD."), Costs),
        (large("When this card is Normal Summoned: You can ADD."), LeftOut("summon")),
        (
            large(&format!("{own_way} If this card is Normal Summoned: You can ADD.")),
            LeftOut("summon"),
        ),
        (small("If this card is Special Summoned: You can ADD."), LeftOut("summon")),
        (
            small("If this card is Special Summoned by the effect of a Spell: You can ADD."),
            LeftOut("unread"),
        ),
        (small("If this card is sent to the GY: You can ADD."), LeftOut("graveyard")),
        (small("If this card is Pendulum Summoned: You can ADD."), LeftOut("summon")),
        (
            small(
                "Once per turn: You can ADD. This card must be in the GY to activate this effect.",
            ),
            LeftOut("unread"),
        ),
        (small("FLIP: ADD."), LeftOut("event")),
    ]);
}

fn chains() -> Table {
    let once = |name: &str| format!("You can only activate 1 \"{name}\" per turn.");
    let on_summon = |found: &str| {
        format!(
            "If this card is Normal Summoned: You can add 1 {found} from your Deck to your hand."
        )
    };
    Table::new([
        muster(),
        spell("Call", "Normal", &format!("{ADD}. {}", once("Call"))),
        spell("Levy", "Normal", "Add up to 2 Warrior monsters from your Deck to your hand."),
        spell("Barracks", "Field", &format!("When this card is activated: You can {ADD}.")),
        spell(
            "Hush",
            "Normal",
            &format!("{ADD}. You cannot Normal Summon the turn you activate this card."),
        ),
        spell("Trade", "Normal", "Discard 1 Trap; draw 2 cards."),
        monster("Scout", &on_summon("Warrior monster"), json!({})),
        monster("Herald", &on_summon("\"Scout\""), json!({})),
    ])
}

#[test]
fn searchers_chain_within_the_limits_of_a_turn() {
    let table = chains();
    let two = "--want 'Tin Knight >= 2'";
    for (main, draw, want, chance) in [
        (&["1 Terraforming", "1 Barracks", "1 Tin Knight", "1 Filler"][..], 1, WANT, "3/4"),
        // A card whose target has been drawn finds nothing, and a hand of one never has both.
        (&["2 Muster", "1 Tin Knight", "1 Filler"], 2, two, "0/1"),
        (&["2 Muster", "2 Tin Knight"], 2, two, "1/1"),
        (&["2 Call", "2 Tin Knight"], 2, two, "5/6"),
        (&["1 Levy", "2 Tin Knight", "1 Filler"], 1, two, "1/4"),
        // The Herald finds the Scout, but has used the Normal Summon.
        (&["1 Herald", "1 Scout", "1 Tin Knight", "1 Filler"], 1, WANT, "1/2"),
        (&["1 Scout", "1 Tin Knight", "2 Filler"], 1, "--want 'Tin Knight' --keep-summon", "1/4"),
        (&["1 Scout", "1 Muster", "2 Tin Knight"], 2, two, "1/1"),
        (&["1 Scout", "1 Hush", "2 Tin Knight"], 2, two, "5/6"),
        // A card that is played has left the hand.
        (&["1 Scout", "1 Tin Knight", "2 Filler"], 1, "--want 'Scout and Tin Knight'", "0/1"),
        // Three hands of six have the Knight, and two can draw all that is left.
        (&["1 Trade", "1 Tin Knight", "2 Filler"], 2, WANT, "5/6"),
    ] {
        assert_eq!(table.played(main, draw, want), chance, "{main:?}");
    }
}

#[test]
fn the_report_names_the_locks_of_what_it_plays_and_the_cards_without_a_text() {
    let table = chains();
    let scratch = table.deck(&["1 Hush", "1 Tin Knight", "1 Sangan", "7 Filler"]);
    let asked = format!("deck hand d.txt --play --odds {WANT}");
    let played = &scratch.json(&asked)["played"];
    assert_eq!(
        (names(&played["cards"]), names(&played["not_modelled"])),
        (vec!["Hush"], vec!["Sangan"])
    );
    assert_mentions(
        list(&played["cards"][0]["caveats"])[0].as_str().unwrap(),
        &["cannot Normal Summon"],
    );
    assert_mentions(&scratch.ok(&asked), &["Not modelled", "no English text"]);
}
