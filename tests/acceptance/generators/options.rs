//! What a player may ask of a generated deck besides its method.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, list};

const BLUE_EYES: u32 = 89631139;
const EFFECT_VEILER: u32 = 97268402;
const HARPIE_LADY_1: u32 = 91932350;
const DARK_HOLE: u32 = 53129443;

fn copies(deck: &Value, section: &str, card: u32) -> usize {
    list(&deck[section]).iter().filter(|held| **held == card).count()
}

fn archetypes(deck: &Value) -> Vec<&Value> {
    list(&deck["archetypes"]).iter().map(|archetype| &archetype["name"]).collect()
}

#[test]
fn a_half_built_deck_is_completed_from_its_name_its_file_or_its_link() {
    let scratch = Scratch::new();
    scratch.write(
        "half.txt",
        format!("#main\n{BLUE_EYES}\n{BLUE_EYES}\n{EFFECT_VEILER}\n!side\n{DARK_HOLE}\n"),
    );
    scratch.ok("deck import half.txt --name Half");
    let link = scratch.ok("deck export half --format ydke");
    for source in ["half", "half.txt", link.trim()] {
        let deck = scratch.json(&format!("deck generate --from '{source}' --seed 1 --size 40"));
        assert_eq!(list(&deck["main"]).len(), 40);
        assert!(copies(&deck, "main", BLUE_EYES) >= 2 && copies(&deck, "main", EFFECT_VEILER) >= 1);
        assert_eq!(deck["side"], json!([DARK_HOLE]));
        assert_eq!(archetypes(&deck), ["Blue-Eyes"]);
    }
    assert_eq!(list(&scratch.json("deck show half")["main"]).len(), 3);
    assert_eq!(list(&scratch.json("deck show 'half 2'")["main"]).len(), 40);

    let sided = scratch.json("deck generate --from half --side --seed 1 --preview");
    assert_eq!(list(&sided["side"]).len(), 15);
    assert!(copies(&sided, "side", DARK_HOLE) >= 1);

    scratch.refused("deck generate --from haff", &["deck", "Half"]);
    scratch.refused("deck generate --from missing.ydk", &["missing.ydk"]);
    scratch.refused("deck generate --from half --highlander", &["highlander", "Blue-Eyes"]);
    scratch.refused(
        &format!("deck generate --from half --include '1x {BLUE_EYES}'"),
        &["already has 2"],
    );
    scratch.write("l.conf", format!("!List\n{DARK_HOLE} 0\n")).ok("banlist import l.conf");
    scratch.refused("deck generate --from half --banlist list", &["not legal", "Dark Hole"]);
}

#[test]
fn a_full_deck_grows_for_an_archetype_that_it_lacks() {
    let scratch = Scratch::new();
    scratch.ok("deck generate --archetype harpie --size 40 --seed 1 --name Full");
    for seed in 1..=5 {
        let order = format!("--from full --archetype blue-eyes --seed {seed} --preview");
        let deck = scratch.json(&format!("deck generate {order}"));
        assert!(list(&deck["main"]).len() >= 49 && copies(&deck, "main", BLUE_EYES) > 0);
    }
    scratch.refused("deck generate --from full --archetype blue-eyes --size 40", &["no place"]);
    let same = scratch.json("deck generate --from full --seed 1 --preview");
    assert_eq!(list(&same["main"]).len(), 40);
}

#[test]
fn too_many_names_are_refused_before_any_is_looked_up() {
    let scratch = Scratch::new();
    let included: String = (0..76).map(|number| format!(" --include x{number}")).collect();
    scratch.refused(&format!("deck generate --random{included}"), &["at most 75"]);
    scratch.refused("deck generate --archetype a,b,c,d,e,f,g,h,i", &["at most 8"]);
}

#[test]
fn archetypes_that_differ_by_a_sign_are_told_apart() {
    let scratch = Scratch::new();
    for (id, archetype) in [(101, "Wick"), (102, "Wick-")] {
        let card = format!("{id}x --id {id} --type spell --effect draw --archetypes={archetype}");
        scratch.ok(&format!("card add {card}"));
    }
    for archetype in ["Wick", "Wick-"] {
        let typed = archetype.to_lowercase();
        let deck = scratch.json(&format!("deck generate --archetype {typed} --preview --seed 1"));
        assert_eq!(archetypes(&deck)[0], archetype);
    }
}

#[test]
fn a_deck_to_complete_bends_a_strategys_ratios_and_says_so() {
    let scratch = Scratch::new();
    scratch.write("half.txt", "3 Blue-Eyes White Dragon\n3 Dark Magician\n");
    let report = scratch.ok("deck generate --from half.txt --strategy combo --size 40 --seed 1");
    assert_mentions(&report, &["Dark Magician", "kept", "do not fit the ratios"]);
}

#[test]
fn an_included_card_takes_a_count_and_a_name_with_digits_stays_a_name() {
    let scratch = Scratch::new();
    let including = |text: &str| {
        scratch.json(&format!("deck generate --random --seed 1 --preview --include '{text}'"))
    };
    for (text, count) in [
        ("1 Effect Veiler", 1),
        ("2x veiler", 2),
        ("Effect Veiler x3", 3),
        ("veiler=2", 2),
        ("1 97268402", 1),
    ] {
        assert_eq!(copies(&including(text), "main", EFFECT_VEILER), count, "{text}");
    }
    assert_eq!(copies(&including("2x Harpie Lady 1"), "main", HARPIE_LADY_1), 2);
    scratch.ok("card add '2 Effect Veiler' --type spell --effect draw");
    let cards = including("2 Effect Veiler")["cards"].clone();
    let asked: Vec<_> = list(&cards).iter().filter(|card| card["reason"] == "asked for").collect();
    assert_eq!((asked.len(), &asked[0]["name"]), (1, &json!("2 Effect Veiler")));

    let refused = |options: &str, causes| {
        scratch.refused(&format!("deck generate --random {options}"), causes)
    };
    refused("--include '4x Dark Hole'", &["4 copies", "1 to 3"]);
    refused("--include '0 Dark Hole'", &["0 copies"]);
    refused("--include '2x Dark Hoel'", &["\"Dark Hoel\"", "Dark Hole"]);
    refused("--include '2x Dark Hole' --include '3x Dark Hole'", &["count of 2"]);
    refused("--include '2x Dark Hole' --highlander", &["highlander"]);
}

#[test]
fn several_archetypes_share_a_deck_and_the_report_says_what_each_rests_on() {
    let scratch = Scratch::new();
    for names in ["blue-eyes harpie", "blue-eyes --archetype harpie", "blue-eyes,harpie"] {
        let deck = scratch.json(&format!("deck generate --archetype {names} --seed 1 --preview"));
        assert_eq!(archetypes(&deck), ["Blue-Eyes", "Harpie"]);
        assert!(copies(&deck, "main", BLUE_EYES) > 0);
        let is_harpie = |card: &&Value| card["name"].as_str().unwrap().contains("Harpie");
        assert!(list(&deck["cards"]).iter().filter(is_harpie).count() >= 3);
    }
    let report = scratch.ok("deck generate --archetype blue-eyes --seed 1");
    assert_mentions(&report, &["Built around Blue-Eyes, from ", " real lists", "Blue-Eyes lists"]);
    scratch.refused("deck generate --archetype blue-eyes harpy", &["Harpie"]);
    scratch.refused("deck generate --side", &["--random", "--archetype"]);
}

#[test]
fn a_highlander_deck_has_one_copy_of_each_card_in_all_its_sections() {
    let deck = Scratch::new().json("deck generate --random --highlander --side --seed 1");
    let all = ["main", "extra", "side"].into_iter().flat_map(|section| list(&deck[section]));
    let mut all: Vec<u64> = all.map(|card| card.as_u64().unwrap()).collect();
    assert!(all.len() >= 55);
    all.sort_unstable();
    assert!(all.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn an_included_card_that_is_dead_is_kept_and_has_the_finding_of_a_check() {
    let scratch = Scratch::new();
    let deck = scratch.json(
        "deck generate --random --include 'chaos max' --pool -type:ritual --name Mine --seed 1",
    );
    let checked = scratch.json("deck check mine");
    let [found, checked] = [&deck, &checked].map(|report| &report["findings"][0]);
    assert_eq!(found["kind"], "dead");
    assert_eq!((&found["card"], &found["message"]), (&checked["card"], &checked["message"]));
    assert!(list(&deck["main"]).contains(&found["card"]));
}
