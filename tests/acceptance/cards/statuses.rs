//! Searching by what a banlist says of a card.

use serde_json::json;

use super::flags::{EFFECT, LINK, MONSTER, OCG};
use super::{Row, names, write_cdb};
use crate::support::{Scratch, assert_mentions, list};
use crate::web_client::Site;

const LISTS: &str = "\
!Spring\n100 0\n201 1\n300 2\n\
!Autumn\n100 3\n300 0\n\
!Retro\n$whitelist\n200 3\n300 1\n";
const POINTS: &str = "!Genesys\n$genesys\n100 40\n200 7\n";

/// B has a second artwork, D counts as A, E is a Link Monster, and F is only in the OCG.
fn library() -> Scratch {
    let rows = [
        Row::monster(100, "Zq A", ""),
        Row::monster(200, "Zq B", ""),
        Row { alias: 200, ..Row::monster(201, "Zq B", "") },
        Row::monster(300, "Zq C", ""),
        Row { alias: 100, ..Row::monster(400, "Zq D", "Another text.") },
        Row { types: MONSTER | EFFECT | LINK, level: 1, def: 1, ..Row::monster(500, "Zq E", "") },
        Row { regions: OCG, ..Row::monster(600, "Zq F", "") },
    ];
    let scratch = Scratch::new();
    write_cdb(&scratch.path("c.cdb"), &rows);
    scratch.ok("card import c.cdb");
    scratch.write("a.conf", LISTS).write("b.conf", POINTS).ok("banlist import a.conf b.conf");
    scratch
}

fn letters(scratch: &Scratch, search: &str) -> String {
    names(&scratch.json(&format!("card search zq {search}"))).concat().replace("Zq ", "")
}

#[test]
fn a_status_follows_artworks_aliases_and_whitelists() {
    let scratch = library();
    for (search, expected) in [
        ("--banlist spring --status forbidden", "AD"),
        ("--banlist spring --status limited,semi-limited", "BC"),
        ("--banlist spring status:unlimited", "EF"),
        ("--banlist spring --region tcg is:legal", "BCE"),
        ("--banlist spring -status:banned --sort -status", "EFCB"),
        ("--banlist spring is:banned", "AD"),
        ("--banlist retro is:illegal", "ADEF"),
        ("banlist:retro status:legal", "BC"),
        ("banlist:retro --status unlisted", "ADEF"),
        ("banlist:genesys status:illegal", "E"),
        ("banlist:genesys points>=7 --sort points", "BAD"),
        ("banlist:genesys points=0 is:legal", "CF"),
    ] {
        assert_eq!(letters(&scratch, search), expected, "{search}");
    }
}

#[test]
fn a_banlist_holds_within_its_brackets() {
    let scratch = library();
    let freed = "(banlist:spring is:forbidden) (banlist:autumn is:legal)";
    assert_eq!(letters(&scratch, freed), "AD");
    assert_eq!(letters(&scratch, "--banlist autumn is:forbidden (banlist:spring is:legal)"), "C");
    let either = "--banlist autumn (banlist:spring is:limited or is:forbidden)";
    assert_eq!(letters(&scratch, either), "ABD");
}

#[test]
fn a_list_that_is_typed_also_gives_the_statuses_that_are_shown() {
    let scratch = library();
    let found = scratch.json("card search zq banlist:spring is:forbidden --banlist autumn");
    assert_eq!([&found["banlist"], &found["cards"][0]["status"]], ["Spring", "forbidden"]);
    assert_mentions(&found["notes"].to_string(), &["Autumn", "was not used"]);
    assert!(!scratch.ok("card search zq banlist:spr --banlist spring").contains("not used"));
}

#[test]
fn results_show_each_cards_status() {
    let scratch = library();
    let found = scratch.json("card search 200 --banlist spring");
    let card = &found["cards"][0];
    assert_eq!(found["banlist"], "Spring");
    assert_eq!(json!([card["status"], card["limit"], card["points"]]), json!(["limited", 1, null]));
    assert!(scratch.json("card search 200")["cards"][0].get("status").is_none());
    assert_mentions(&scratch.ok("card search zq banlist:genesys"), &["40 points", "Barred"]);
    scratch.ok("card search zq --banlist genesys --out found.csv");
    assert_mentions(&scratch.read("found.csv"), &["status,limit,points", "unlimited,3,7"]);
}

#[test]
fn a_pool_is_judged_by_the_banlist_of_its_deck() {
    let scratch = library();
    let options = "--random --preview --seed 1 --size 40 --banlist spring --pool";
    let deck = scratch.json(&format!("deck generate {options} status:unlimited"));
    assert!(list(&deck["main"]).iter().all(|card| *card != 200 && *card != 300));
    scratch.refused("deck generate --random --pool is:limited", &["--banlist"]);
    scratch.refused("deck generate --random --pool banlist:spring", &["status:legal"]);
}

#[test]
fn a_criterion_without_a_fitting_banlist_is_refused() {
    let scratch = library();
    scratch.refused("card search --status limited", &["banlist:", "--banlist"]);
    scratch.refused("card search --banlist spring points>0", &["Spring", "no list of points"]);
    scratch.refused("card search --banlist spring --status limted", &["\"limited\""]);
    scratch.refused("card search banlist:sprung is:legal", &["\"Spring\""]);
    scratch.refused("card search banlist:spring banlist:autumn is:legal", &["two banlists"]);
    scratch.refused("card search -banlist:spring", &["only names a list"]);
    scratch.refused(&format!("card search {}", "is:legal ".repeat(21)), &["limit of 20"]);
}

#[test]
fn the_search_page_and_the_editor_show_and_filter_statuses() {
    let scratch = library();
    scratch.ok("deck new d");
    let site = Site::start_in(scratch.into_folder(), "");
    let owner = site.owner();
    for path in ["/cards?", "/deck?deck=d&"] {
        let page = owner.get(&format!("{path}q=zq&banlist=Spring&status=limited")).body;
        assert_mentions(&page, &["1 card", "Zq B", ">Limited</em>"]);
        let page = owner.get(&format!("{path}q=zq&banlist=Genesys&points-from=8")).body;
        assert_mentions(&page, &["2 cards", ">40 points</em>"]);
    }
    assert_mentions(&owner.get("/cards?status=limited").body, &["choose one with “Banlist”"]);
}

#[test]
fn the_editor_goes_by_the_banlist_of_its_deck() {
    let scratch = library();
    scratch.ok("deck new d --banlist spring");
    let site = Site::start_in(scratch.into_folder(), "");
    let owner = site.owner();
    let page = owner.get("/deck?deck=d&q=zq&status=limited").body;
    assert_mentions(&page, &["Zq B", ">Limited</em>"]);
    assert!(!owner.get("/deck?deck=d&q=zq&banlist=-").body.contains(">Limited</em>"));
}

#[test]
fn a_whitelist_with_passcodes_that_the_library_lacks_gets_a_note() {
    let scratch = library();
    scratch.write("c.conf", "!Old\n$whitelist\n100 3\n504700001 1\n").ok("banlist import c.conf");
    assert_mentions(&scratch.ok("card search zq --banlist old"), &["no card for 1 passcode of"]);
    assert!(!scratch.ok("card search zq --banlist retro").contains("Note"));
}
