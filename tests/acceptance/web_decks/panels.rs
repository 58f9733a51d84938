//! The editor's panels, each held to the command that answers the same question.

use serde_json::Value;

use super::support::*;
use crate::decks::forty::at_least_one;
use crate::support::{assert_close, assert_mentions, list, number};

#[test]
fn each_download_is_what_its_command_writes() {
    let (site, owner) = site();
    import(&site, "deck import FILE", "e.txt", "3 Dark Hole\n3 Sangan");
    owner.post(
        "/deck/plans?deck=d",
        &[("name", "Wall"), ("out-53129443", "2"), ("in-44095762", "2")],
    );
    for (address, name, command, has_table) in [
        (DECK, "odds", "deck hand d --odds", true),
        ("/deck?deck=d&hand=7", "hand", "deck hand d --seed 7", false),
        ("/deck/played?deck=d&want=trap", "odds", "deck hand d --odds --play --want trap", true),
        ("/deck/check?deck=d", "check", "deck check d", false),
        ("/deck/check?deck=d", "legality", "deck validate d", false),
        ("/deck/suggest?deck=d", "suggestions", "deck suggest d", false),
        (
            "/deck/complete?deck=e&seed=7",
            "completed",
            "deck generate --from e --seed 7 --preview",
            false,
        ),
        (
            "/deck/optimize?deck=d&want=spell",
            "advice",
            "deck optimize d --want spell --step 1",
            false,
        ),
        ("/deck/plans?deck=d&plan=Wall", "plan", "deck plan show d Wall", true),
        ("/deck/compare?deck=d&other=e", "comparison", "deck compare d e", true),
        ("/deck/missing?deck=d", "shopping-list", "collection missing d", true),
        ("/deck/sheet?deck=d&event=Locals", "sheet", "deck sheet d --event Locals", false),
        (
            "/generate?method=random&seed=7",
            "deck",
            "deck generate --random --seed 7 --preview",
            false,
        ),
        ("/decks", "decks", "deck list", false),
        ("/card?id=26202165", "card", "card show Sangan", false),
        ("/cards?q=mirror", "cards", "card search mirror", true),
        ("/strategies", "strategies", "strategy list", false),
        ("/strategy?code=burn", "strategy", "strategy show burn", false),
    ] {
        let page = owner.get(address).body;
        let extensions = ["json", "html", "txt", "csv", "xlsx"];
        for extension in &extensions[..if has_table { 5 } else { 3 }] {
            let file = owner.send(
                "HEAD",
                &link(&page, &format!("download={name}.{extension}")),
                &[],
                Vec::new(),
            );
            assert!(
                file.header("content-disposition").ends_with(extension),
                "{address} {extension}"
            );
        }
        let file = owner.get(&link(&page, &format!("download={name}.json"))).body;
        let [mut served, mut printed] =
            [serde_json::from_str::<Value>(&file).unwrap(), json(&site, command)];
        // Each front end words the advice of a note in its own way.
        for answer in [&mut served, &mut printed] {
            answer.as_object_mut().unwrap().remove("notes");
        }
        assert_eq!(served, printed, "{address}");
    }
    assert_eq!(owner.get("/deck?deck=d&download=check.json").status, 404);
}

#[test]
fn a_dead_card_is_cut_from_the_check_and_a_suggestion_is_added() {
    let (site, owner) = site();
    site.cli(&["deck", "add", "d", "Polymerization", "--copies", "2"], "");
    let page = Form::at(&owner, "/deck/check?deck=d", "Cut 2 Polymerization").submit(&owner);
    assert_eq!(notice(&page), "Removed 2 Polymerization from the Main Deck.");
    assert_mentions(&page, &["Main Deck: 40", "What the deck cannot use"]);

    let advice = json(&site, "deck suggest d");
    let best = &advice["suggestions"][0];
    let (section, card) = (best["section"].as_str().unwrap(), best["id"].to_string());
    let before = copies(&site, section, &card) as f64;
    let label = format!("Add {} {}", best["copies"], best["name"].as_str().unwrap());
    let form = Form::at(&owner, "/deck/suggest?deck=d", &label);
    form.submit(&owner);
    form.with("once", "in another tab").refused(&owner, "changed elsewhere");
    assert_close(copies(&site, section, &card) as f64, before + number(&best["copies"]));
}

fn sorted(cards: &Value) -> Vec<u64> {
    let mut cards = Vec::from_iter(list(cards).iter().map(|card| card.as_u64().unwrap()));
    cards.sort_unstable();
    cards
}

#[test]
fn a_deck_is_completed_in_place_with_the_cards_that_were_shown() {
    let (site, owner) = site();
    import(&site, "deck import FILE", "e.txt", "3 Blue-Eyes White Dragon");
    let ask = Form::at(&owner, "/deck/complete?deck=e", "Complete my deck").with("seed", "7");
    let expected = json(&site, "deck generate --from e --seed 7 --side --preview");
    let page = Form::on(&ask.and("side", "on").submit(&owner), "Add these cards").submit(&owner);
    let deck = json(&site, "deck show e");
    for section in ["main", "extra", "side"] {
        assert_eq!(sorted(&deck[section]), sorted(&expected[section]));
    }
    assert!(page.contains("This deck is legal") && !page.contains("Add these cards"));
    assert_mentions(&undo(&owner, &page), &["Main Deck: 3 "]);
}

#[test]
fn the_optimizers_counts_are_applied_but_for_the_cards_left_alone() {
    let (site, owner) = site();
    let ask = Form::at(&owner, "/deck/optimize?deck=d", "Find the best counts");
    let ask = ask.with("want", "card:Sangan").with("step", "2");
    assert_mentions(
        &ask.clone().and("fix", SANGAN).submit(&owner),
        &["No change within these bounds"],
    );
    Form::on(&ask.submit(&owner), "Apply these counts").submit(&owner);
    let odds = json(&site, "deck hand d --odds --want Sangan");
    assert_close(number(&odds["conditions"][0]["p"]), at_least_one(3, 5));
}

#[test]
fn a_card_is_swapped_into_a_full_side_deck() {
    let (site, owner) = site();
    for card in ["Monster Reborn", "Raigeki", "Jar of Greed"] {
        site.cli(&["deck", "add", "d", card, "--copies", "3", "--side"], "");
    }
    let chooser = link(&owner.get(DECK).body, "Swap one Dark Hole into the Side Deck");
    let page = Form::at(&owner, &chooser, "Swap").with("for", MIRROR_FORCE).submit(&owner);
    assert_mentions(&page, &["Main Deck: 40", "Side Deck: 15"]);
    assert_eq!([copies(&site, "side", DARK_HOLE), copies(&site, "main", MIRROR_FORCE)], [1, 1]);
}

#[test]
fn a_half_built_condition_has_odds_and_outlives_everything_else() {
    let (site, owner) = site();
    let mut page = owner.get("/deck?deck=d&subject1=kind:trap&called=Half").body;
    assert_mentions(&page, &[&format!("{:.2}% going first", 100.0 * at_least_one(6, 5))]);
    for text in ["Draw a sample hand", ">Grid", ">Deck check", ">Siding", ">Next"] {
        page = owner.get(&link(&page, text)).body;
    }
    page = Form::on(&page, "Show").with("q", "sangan").submit(&owner);
    page = Form::on(&page, "Add Sangan").submit(&owner);
    page = Form::on(&page, "Save the condition").submit(&owner);
    assert_eq!(json(&site, "deck show d")["conditions"]["Half"], "kind:trap >= 1");
    assert_eq!(Form::on(&page, "Save the condition").value("subject1"), "");

    let unnamed =
        Form::on(&page, "Save the condition").with("subject1", "effect:burn").with("count1", "2");
    let page = unnamed.with("subject2", "search:level<=4").with("compare2", "<=").submit(&owner);
    let name = "At least 2 Effect damage and at most 1 Level 4 or lower";
    assert_eq!(notice(&page), format!("Saved the condition \"{name}\"."));
}

#[test]
fn a_pasted_comparison_gets_an_address_however_long_its_list() {
    let (_site, owner) = site();
    for padding in [0, 5000] {
        let list = format!("3 Dark Hole{}\n3 Waboku", " ".repeat(padding));
        let form = Form::at(&owner, "/deck/compare?deck=d", "Compare").with("list", &list);
        let address = form.send(&owner).header("location").to_owned();
        assert!(address.len() < 200, "{address}");
        assert_mentions(&owner.get(&address).body, &["with 6 in common"]);
    }
}
