//! The tournament sheet.

use serde_json::json;

use super::forty;
use crate::cards::flags::{FUSION, MONSTER, NORMAL};
use crate::cards::{Row, write_cdb};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::Site;

#[test]
fn each_list_has_its_count_and_its_cards_in_the_order_of_their_names() {
    let scratch = forty::library();
    let sheet = scratch.json("deck sheet d --player Yugi");
    let totals = ["monsters", "spells", "traps", "side", "extra"].map(|key| &sheet[key]["total"]);
    assert_eq!(json!(totals), json!([19, 15, 6, 6, 1]));
    assert_eq!(sheet["spells"]["cards"][0]["name"], "Book of Moon");
    assert_eq!(
        json!([sheet["player"], sheet["event"], sheet["legal"]]),
        json!(["Yugi", null, true])
    );

    let text = scratch.ok("deck sheet d.txt --player '<b>' --out sheet.html");
    assert_mentions(&text, &["Trap Cards: 6\n  3  Trap Hole\n  3  Waboku\n", "Event: ____"]);
    assert_mentions(&scratch.read("sheet.html"), &["Monster Cards: 19", "<dd>&lt;b&gt;</dd>"]);
}

#[test]
fn no_copy_is_left_off_and_an_illegal_deck_is_told() {
    let scratch = Scratch::new();
    scratch.write("odd.ydk", "#main\n53129443\n123\n123\n#extra\n!side\n");
    let text = scratch.ok("deck sheet odd.ydk");
    assert_mentions(
        &text,
        &["Unknown cards: 2\n  2  123", "not legal", "3 cards in the Main Deck"],
    );
}

#[test]
fn the_web_app_shows_it_with_the_format_of_the_deck() {
    let scratch = forty::library();
    scratch.write("club.conf", "!Club\n$genesys\n53129443 30\n").ok("banlist import club.conf");
    scratch.ok("deck format d --banlist club");
    let site = Site::start_in(scratch.into_folder(), "");
    let page = site.owner().get("/deck/sheet?deck=d&event=Locals").body;
    assert_mentions(
        &page,
        &["Spell Cards: 15", "<dd>Locals</dd>", "Format: Club, 90 of 100 points"],
    );
}

#[test]
#[ignore = "needs Chromium"]
fn ninety_different_cards_with_long_names_print_on_one_page() {
    let scratch = Scratch::new();
    let passcode = |number: i64| 1000 + 20 * number;
    let name = |number| format!("Number {number}: Supreme Chaos Dragon of the Windswept Hollow");
    let names: Vec<String> = (0..90).map(name).collect();
    let kind = |number| if (60..75).contains(&number) { FUSION } else { NORMAL };
    let row = |(number, name)| Row {
        types: MONSTER | kind(number),
        ..Row::monster(passcode(number), name, "")
    };
    write_cdb(
        &scratch.path("long.cdb"),
        &(0..).zip(names.iter().map(String::as_str)).map(row).collect::<Vec<_>>(),
    );
    scratch.ok("card import long.cdb");
    let lines =
        |from, to| (from..to).map(|number| format!("{}\n", passcode(number))).collect::<String>();
    let ydk = format!("#main\n{}#extra\n{}!side\n{}", lines(0, 60), lines(60, 75), lines(75, 90));
    scratch.write("long.ydk", ydk).ok("deck sheet long.ydk --out sheet.html");
    assert_eq!(scratch.printed_pages("sheet.html"), 1);
}
