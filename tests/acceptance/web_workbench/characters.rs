//! Building a character by picking, and comparing builds.

use super::{address, alert, own_address, report};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::{Site, between, encoded};

const ROGUE: &str = "/character?name=Kit&species=human&class=rogue&level=4";

fn scores(address: &str) -> String {
    between(address, "scores=", "&").replace("%2C", ",")
}

#[test]
fn picks_give_the_sheet_of_the_command_line() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let picks = "&method=point-buy&scores=8&scores=15&scores=14&scores=13&scores=8&scores=8\
        &raise.dexterity=2&skills=stealth&skills=insight&expertise=stealth&subclasses=thief\
        &equipment=dagger&equipment=dagger&also.1.class=wizard&also.1.level=2";
    let command = "character build Kit --species human --class rogue=4,wizard=2 \
        --point-buy 8,15,14,13,8,8 --increase dex=2 --skill stealth --skill insight \
        --expertise stealth --subclass thief --equip dagger --equip dagger";
    assert_eq!(report(&site.visitor(), &format!("{ROGUE}{picks}"), "sheet"), scratch.json(command));
}

#[test]
fn a_point_buy_counts_down_and_disables_what_is_too_dear() {
    let site = Site::start("");
    // 15 costs 9 and 14 costs 7, of 27.
    let page = site.visitor().get(&format!("{ROGUE}&method=point-buy&scores=15,15,14,8,8,8")).body;
    assert_mentions(&page, &["<strong>2</strong> of 27 points left"]);
    let wisdom = between(&page, "id=\"score-wisdom\"", "</select>");
    assert_mentions(wisdom, &["value=\"10\">10 (2 pt)", "value=\"11\" disabled"]);
}

#[test]
fn a_change_of_method_or_of_one_score_leaves_scores_that_the_method_allows() {
    let site = Site::start("");
    let client = site.visitor();
    let after = |method: &str, chosen: &str, [drawn_method, drawn]: [&str; 2]| {
        let fields = format!(
            "&method={method}&scores={chosen}&drawn-method={drawn_method}&drawn-scores={drawn}"
        );
        let page = client.get(&format!("{ROGUE}{fields}"));
        assert_eq!(page.status, 200, "{}", alert(&page));
        scores(&own_address(&page))
    };
    let free = "9,18,16,7,12,11";
    assert_eq!(after("standard-array", free, ["given", free]), "10,15,14,8,13,12");
    assert_eq!(after("point-buy", free, ["given", free]), "8,8,8,8,8,8");
    let array = ["standard-array", "15,14,13,12,10,8"];
    assert_eq!(after(array[0], "8,14,13,12,10,8", array), "8,14,13,12,10,15");
    assert_eq!(after(array[0], "8,14,13,12,10,15", array), "8,14,13,12,10,15");
    assert_eq!(after("rolled", "9,9,16,7,12,11", ["rolled", free]), "18,9,16,7,12,11");
}

#[test]
fn a_pick_that_no_longer_fits_stays_ticked_and_out_of_the_sheet() {
    let site = Site::start("");
    let client = site.visitor();
    let wizard = "/character?species=elf&class=wizard&scores=9,9,9,9,9,9&skills=stealth&skills=arcana\
        &expertise=stealth&raise.wisdom=2";
    let page = client.get(wizard);
    assert_mentions(alert(&page), &["leaves out", "Stealth", "Wisdom"]);
    assert_mentions(&page.body, &["value=\"stealth\" checked", "skills = [&quot;arcana&quot;]"]);
    assert_eq!(client.get(&format!("{wizard}&download=sheet.json")).status, 400);
}

#[test]
fn a_file_fills_in_the_controls_and_keeps_its_comments() {
    let site = Site::start("");
    let client = site.visitor();
    let file = "# Mine.\nformat = 1\nname = \"Kit\"\nspecies = \"elf\"\nclass = \"rogue\"\n\
        background = \"sage\"\nskills = [\"Stealth\"]\n[scores]\nstrength = 8\ndexterity = 15\n\
        constitution = 9\nintelligence = 9\nwisdom = 9\ncharisma = 9\n";
    let page = client.get(&address("/character", &[("character", file)]));
    assert_mentions(&page.body, &["value=\"stealth\" checked", "value=\"sage\" selected"]);
    let changed =
        own_address(&page).replace("&background=sage", "").replace("&level=1", "&level=2");
    let saved = client.get(&format!("{changed}&download=character.toml")).body;
    assert_mentions(&saved, &["# Mine.", "level = 2"]);
    assert!(!saved.contains("sage"), "{saved}");
}

#[test]
fn a_sheet_rolls_its_weapon_and_builds_are_compared() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let client = site.visitor();
    let build = |name: &str, class: &str, weapon: &str| {
        scratch.ok(&format!(
            "character build {name} --species human --class {class} --level 5 \
             --scores 16,14,12,10,10,10 --equip {weapon} --out {name}.toml"
        ));
        encoded(&scratch.read(&format!("{name}.toml")))
    };
    let (ax, bow) = (build("Ax", "barbarian", "greataxe"), build("Bow", "fighter", "longbow"));
    assert_eq!(
        report(
            &client,
            &format!("/character?character={ax}&weapon=greataxe&ac=12&use=rage"),
            "odds"
        ),
        scratch.json("strike --character Ax.toml --ac 12 --use rage --odds")
    );
    let both =
        format!("/strike?character={ax}&character.2={bow}&use=rage&ac=15&across=ac&from=12&to=14");
    assert_eq!(
        report(&client, &both, "comparison")["variants"],
        scratch.json(
            "strike --character Ax.toml --character Bow.toml --use rage --vary ac=12..14 --odds"
        )["variants"]
    );
    assert_eq!(report(&client, &both, "comparison")["variants"].as_array().unwrap().len(), 6);
    let drawn = client.get(&format!("{both}&figures=hit")).body;
    assert_mentions(between(&drawn, "panel-comparison", "</svg>"), &["Chance to hit"]);
    let script = client.get(&format!("/strike?character={ax}&ac=15&download=round.odds")).body;
    assert_mentions(&script, &["fn ", "1d12"]);
}
