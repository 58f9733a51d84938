//! Queries and archetypes in conditions and groups.

use serde_json::{Value, json};

use super::support::{names, notes};
use crate::cards::flags::{EFFECT, FUSION, MONSTER, SPELL};
use crate::cards::{Row, write_cdb};
use crate::support::{Scratch, assert_mentions, list};
use crate::web_client::Site;

/// Any set of the Main Deck's cards has its own number of copies.
const MAIN: [(u32, usize); 5] = [(101, 1), (102, 2), (103, 4), (104, 8), (105, 16)];

/// The deck `d`. Its cards 101 and 103 are listed as "Salt and Sea", and 102 only bears that name.
fn library() -> Scratch {
    let search = "Add 1 \"Brine Imp\" from your Deck to your hand.";
    let rows = [
        Row { setcode: 1, ..Row::monster(101, "Brine Imp", "Tribute it (quickly), then win.") },
        Row { level: 8, ..Row::monster(102, "Salt and Sea King", "") },
        Row { setcode: 1, types: SPELL, level: 0, ..Row::monster(103, "Tide Call", search) },
        Row { level: 3, ..Row::monster(104, "Zq Filler", "") },
        Row { types: SPELL, level: 0, ..Row::monster(105, "Archetype: Zq", "") },
        Row { alias: 104, level: 3, ..Row::monster(106, "Zq Filler", "") },
        Row { level: 7, ..Row::monster(200, "Zq Reserve", "") },
        Row { types: MONSTER | EFFECT | FUSION, ..Row::monster(300, "Zq Fused", "") },
    ];
    let scratch = Scratch::new();
    write_cdb(&scratch.path("c.cdb"), &rows);
    scratch.write("strings.conf", "!setname 0x1 Salt and Sea\n").ok("card import c.cdb");
    let main: String = MAIN.map(|(card, copies)| format!("{card}\n").repeat(copies)).concat();
    let main = main.replacen("104", "106", 3);
    scratch
        .write("d.ydk", format!("#main\n{main}#extra\n300\n!side\n200\n"))
        .ok("deck import d.ydk");
    scratch.write("a.conf", "!Spring\n102 1\n!Autumn\n103 1\n").ok("banlist import a.conf");
    scratch
}

#[track_caller]
fn odds(scratch: &Scratch, options: &[&str]) -> Value {
    let mut command = scratch.command("deck hand d --odds --json");
    serde_json::from_slice(&command.args(options).assert().success().get_output().stdout).unwrap()
}

#[track_caller]
fn copies(scratch: &Scratch, want: &str) -> Value {
    odds(scratch, &["--want", want])["conditions"][0]["copies"].clone()
}

#[track_caller]
fn refusal(scratch: &Scratch, options: &[&str]) -> String {
    let mut command = scratch.command("deck hand d --odds");
    String::from_utf8(command.args(options).assert().code(2).get_output().stderr.clone()).unwrap()
}

#[test]
fn a_query_or_an_archetype_counts_the_cards_that_it_describes() {
    let scratch = library();
    scratch.ok("collection add 106");
    for (want, expected) in [
        ("cards(type:dragon level<=4)", 9),
        ("low = cards(level=3)", 8),
        ("cards(-(type:spell or level>4) -zq)", 1),
        ("cards(text:\"(quickly), then\")", 1),
        ("cards(finds:brine)", 4),
        ("cards(effect:search is:playable)", 4),
        ("cards(is:owned)", 8),
        ("cards(salt & sea - king)", 2),
        ("cards(type:monster and -zq & level=8)", 2),
        ("cards(brine: imp)", 1),
        ("cards(banlist:spring status:limited,forbidden)", 2),
        ("archetype:'salt and sea'", 7),
        ("cards(archetype:\"Salt and Sea\" type:monster)", 3),
    ] {
        assert_eq!(copies(&scratch, want), expected, "{want}");
        let member = want.trim_start_matches("low = ");
        let group = odds(&scratch, &["--group", &format!("g={member}, 105"), "--want", "g"]);
        assert_eq!(group["conditions"][0]["copies"], expected + 16, "{member}");
    }
}

#[test]
fn a_query_has_the_odds_of_its_cards_in_a_count_and_in_a_combo() {
    let scratch = library();
    let described = "combo(cards(level<=4), archetype:\"Salt and Sea\") and cards(t:spell) <= 2";
    let listed = "--group a=101,104 --group b=101,102,103 --want 'combo(a, b) and spells <= 2'";
    let expected = scratch.json(&format!("deck hand d --odds {listed}"));
    assert_eq!(odds(&scratch, &["--want", described])["p"], expected["p"]);
}

#[test]
fn the_report_shows_what_matched_and_says_if_nothing_did() {
    let scratch = library();
    let want = "--want 'cards(level<=4) or cards(level=7) or cards(level=1)'";
    for mode in ["--odds", "--seed 1"] {
        assert_mentions(
            &scratch.ok(&format!("deck hand d {mode} {want}")),
            &["cards(level<=4) matches 9 cards: 1× Brine Imp, 8× Zq Filler."],
        );
    }
    let report = scratch.json(&format!("deck hand d --odds {want}"));
    assert_eq!(
        report["matches"][0]["cards"][1],
        json!({"id": 104, "name": "Zq Filler", "copies": 8})
    );
    assert_eq!(
        notes(&report),
        "cards(level=7) matches no card of the Main Deck, only of the Extra or Side Deck\n\
         cards(level=1) matches no card of the Main Deck"
    );
}

#[test]
fn a_mistake_is_pointed_at_with_its_cause() {
    let scratch = library();
    for (want, fault, cause) in [
        ("101 and cards(tpye:dragon)", "tpye:dragon", "did you mean \"type\""),
        ("cards(é level<=four)", "level<=four", "whole number"),
        ("cards(zq effect:serch)", "effect:serch", "did you mean \"search\""),
        ("cards(finds:zzzz)", "finds:zzzz", "zzzz"),
        ("cards(-archetype:salt)", "archetype:salt", "did you mean \"Salt and Sea\""),
        ("101 or archetype:Salt", "archetype:Salt", "did you mean \"Salt and Sea\""),
        ("cards(is:limited)", "is:limited", "need a banlist"),
        ("cards(level <= 4)", "<=", "no space"),
        ("cards(level≤4)", "level≤4", "<="),
        ("cards(not type:spell)", "not", "- negates"),
        ("cards(zq - type:spell)", "-", "no space after"),
        ("cards(type:spell - zq)", "-", "no space after"),
        ("cards(type:spell - )", "-", "no space after"),
        ("cards(type:monster ! type:dragon)", "!", "only - negates"),
        ("cards(!type:spell)", "!type:spell", "only - negates"),
        ("cards(!zq)", "!zq", "only - negates"),
        ("cards(type:spell | zq)", "|", "\"or\" between"),
        ("cards(zq|imp)", "zq|imp", "\"or\" between"),
        ("cards(type:monster and)", "and", "each side of \"and\""),
        ("cards(and zq)", "and", "each side"),
        ("cards(zq -and imp)", "-", "a criterion after"),
        ("cards(zq / imp)", "/", "asks for nothing"),
        ("cards(zq &type:spell)", "&type:spell", "part of a name"),
        ("cards(zq,level=3)", "zq,level=3", "part of a name"),
        ("cards(type:spell or)", "or", "each side"),
        ("cards(text:'your deck')", "text:'your", "double quotes"),
        ("cards(zq text:!)", "text:!", "a letter"),
        ("cards(zq &)", "&", "each side"),
        ("cards(type:spell >= 2", "(", "a bracket that closes"),
    ] {
        let indent = " ".repeat(want[..want.rfind(fault).unwrap()].chars().count());
        let excerpt = format!("  {want}\n  {indent}{}\n", "^".repeat(fault.chars().count()));
        assert_mentions(&refusal(&scratch, &["--want", want]), &[cause, &excerpt]);
    }
    for (group, cause) in [
        ("g=101,cards(tpye:dragon)", "^^^^^^^^^^^"),
        ("g=cards(zq) >= 2", "only lists cards"),
        ("g=cards(zq, 101", "a bracket that closes"),
        ("cards(level=4)", "NAME=cards(QUERY)"),
    ] {
        assert_mentions(&refusal(&scratch, &["--group", group]), &[cause]);
    }
    let many = vec!["cards(zq)"; 21].join(" or ");
    assert_mentions(&refusal(&scratch, &["--want", &many]), &["limit of 20"]);
}

#[test]
fn what_a_query_names_is_counted_before_it_is_looked_up() {
    let scratch = library();
    let query = |criterion: &str, times| format!("cards({})", vec![criterion; times].join(" "));
    assert_eq!(copies(&scratch, &query("archetype:SaltAndSea", 19)), 7);
    for many in [query("archetype:zz", 20), query("finds:zz", 21), query("banlist:zz", 21)] {
        assert_mentions(&refusal(&scratch, &["--want", &many]), &["limit of 20"]);
        assert_mentions(&refusal(&scratch, &["--group", &format!("g={many}")]), &["limit of 20"]);
    }
}

#[test]
fn the_cards_that_matched_are_wrapped_to_the_terminal() {
    let scratch = library();
    let mut command = scratch.command("deck hand d --odds --want cards(t:monster)");
    let out = command.env("COLUMNS", "60").output().unwrap().stdout;
    let lines =
        "cards(t:monster) matches 11 cards: 1× Brine Imp,\n  2× Salt and Sea King, 8× Zq Filler.\n";
    assert_mentions(&String::from_utf8(out).unwrap(), &[lines]);
}

#[test]
fn a_comparison_tells_apart_queries_that_differ_by_a_hyphen() {
    let scratch = library();
    scratch.ok("deck copy d e");
    let (spells, others) = ("cards(zq t:spell)", "cards(zq -t:spell)");
    scratch.ok(&format!("deck hand d --save --want '{spells}'"));
    scratch.ok(&format!("deck hand e --save --want '{others}'"));
    let compared = scratch.json("deck compare d e --draw 1 --fractions");
    for (name, fraction) in [(spells, "16/31"), (others, "8/31")] {
        let line = list(&compared["conditions"]).iter().find(|line| line["name"] == name);
        let odds = &line.unwrap()["first"];
        assert_eq!([&odds["before"]["fraction"], &odds["after"]["fraction"]], [fraction; 2]);
    }
    assert!(!notes(&compared).contains("its own meaning"));
}

#[test]
fn only_a_criterion_that_goes_by_the_decks_list_minds_that_it_is_gone() {
    let scratch = library();
    scratch.write("b.conf", "!Club\n101 1\n").ok("banlist import b.conf");
    scratch.ok("deck format d --banlist club");
    scratch.ok("banlist remove club");
    let limited = "(banlist:spring is:limited)";
    assert_eq!(copies(&scratch, &format!("cards({limited} (banlist:autumn is:legal))")), 2);
    let refused = refusal(&scratch, &["--want", &format!("cards({limited} is:legal)")]);
    assert_mentions(&refused, &["\"Club\" was removed", "banlist:tcg", "`deck format`"]);
    assert!(!refused.contains("--no-banlist"));
}

#[test]
fn a_query_without_its_brackets_or_its_keys_gets_advice() {
    let scratch = library();
    for (options, advice) in [
        (["--want", "type:dragon level<=4"], "written cards(type:dragon level<=4)"),
        (["--want", "type:dragon >= 2"], "written cards(type:dragon)"),
        (["--group", "g=101,effect:search"], "written cards(effect:search)"),
    ] {
        assert_mentions(&refusal(&scratch, &options), &[advice]);
    }
    assert!(!refusal(&scratch, &["--want", "zzzz"]).contains("cards("));
    assert_mentions(&notes(&odds(&scratch, &["--want", "cards(dragon)"])), &["in names"]);
}

#[test]
fn names_that_look_like_the_new_forms_keep_their_reading() {
    let scratch = library();
    let groups = ["cards=101", "archetype=102", "archetype:Salt=103", "cards (b)=104"];
    odds(&scratch, &[&groups.map(|group| ["--group", group]).concat()[..], &["--save"]].concat());
    for (want, expected) in [
        ("cards", 1),
        ("archetype", 2),
        ("archetype:Salt", 4),
        ("\"cards (b)\"", 8),
        ("Archetype: Zq", 16),
    ] {
        assert_eq!(copies(&scratch, want), expected, "{want}");
    }
    let card = odds(&scratch, &["--group", "g=Archetype: Zq", "--want", "g"]);
    assert_eq!(card["conditions"][0]["copies"], 16);
}

#[test]
fn a_saved_query_follows_the_deck_and_keeps_what_it_named() {
    let scratch = library();
    scratch
        .ok("deck hand d --save --group 'big=cards(level>=7),101' --want 'high=cards(level>=7)' \
         --want 'finder=cards(finds:brine)'");
    scratch.ok("deck add d 200");
    scratch.ok("card add Brine --id 400 --type spell --effect draw");
    assert_eq!(["big", "high", "finder"].map(|want| copies(&scratch, want)), [4, 3, 4]);
    let deck = scratch.json("deck show d");
    assert_eq!(deck["groups"]["big"], json!([101]));
    assert_eq!(deck["group_queries"], json!({"big": ["cards(level>=7)"]}));
    assert_eq!(deck["conditions"]["finder"], "cards(finds:brine)");

    let other = "deck hand d --save --group 'big=cards(level>=8),101'";
    scratch.refused(other, &["1 card and cards(level>=7)", "--replace"]);
    scratch.ok("deck hand d --save --replace --group big=101");
    assert_eq!(copies(&scratch, "big"), 1);
}

#[test]
fn queries_that_differ_by_a_hyphen_are_saved_and_forgotten_apart() {
    let scratch = library();
    scratch.ok("deck hand d --save --want 'cards(zq t:spell)' --want 'cards(zq -t:spell)'");
    scratch.ok("deck hand d --forget 'cards(zq t:spell)'");
    scratch.refused("deck hand d --forget 'cards(zq t:spell)'", &["unknown"]);
    let left = "cards(zq -t:spell)";
    assert_eq!(scratch.json("deck show d")["conditions"], json!({left: left}));
}

#[test]
fn a_saved_query_whose_banlist_is_gone_is_broken_and_the_rest_stand() {
    let scratch = library();
    scratch.ok("deck hand d --save --group 'few=cards(banlist:spr is:limited)' --want 'c=few'");
    scratch.ok("banlist remove spring");
    scratch.write("b.conf", "!Spring 2027\n105 1\n").ok("banlist import b.conf");
    let overview = odds(&scratch, &[]);
    assert_eq!(names(&overview["broken"]), ["few", "c"]);
    assert_mentions(&notes(&overview), &["in cards(banlist:spr is:limited)", "\"Spring\""]);
    assert_eq!(odds(&scratch, &["--want", "few", "--want", "101"])["conditions"][1]["copies"], 1);
    scratch.ok("banlist import a.conf");
    assert_eq!(copies(&scratch, "c"), 2);
}

#[test]
fn a_status_goes_by_the_format_of_the_deck() {
    let scratch = library();
    scratch.ok("deck format d --banlist autumn");
    assert_eq!(copies(&scratch, "cards(is:limited)"), 4);
    assert_eq!(copies(&scratch, "cards(banlist:spring is:limited)"), 2);

    scratch.ok("deck generate --strategy combo --size 40 --seed 1 --name e --banlist autumn");
    let options = "--step 1 --bounds 102=0..1 --banlist spring --want 'cards(is:limited)'";
    let advice = scratch.json(&format!("deck optimize e {options}"));
    assert_eq!(names(&advice["matches"][0]["cards"]), ["Salt and Sea King"]);
}

#[test]
fn a_query_matches_the_cards_that_a_swap_or_the_optimizer_brings_in() {
    let scratch = library();
    let swapped = odds(&scratch, &["--swap", "101=200", "--want", "cards(level>=7)"]);
    assert_eq!(swapped["conditions"][0]["copies"], 3);

    scratch.ok("deck generate --strategy combo --size 40 --seed 1 --name e");
    let options = "--step 1 --bounds 200=0..2 --want 'cards(zq reserve)'";
    let advice = scratch.json(&format!("deck optimize e {options}"));
    assert_eq!(list(&advice["best"]["main"]).iter().filter(|card| **card == 200).count(), 2);
    assert_eq!(advice["matches"][0]["cards"][0]["copies"], 0);
}

#[test]
fn a_comparison_holds_both_decks_to_a_query_that_one_has_saved() {
    let scratch = library();
    scratch.ok("deck copy d e");
    scratch.ok("deck add e 200");
    scratch.ok("deck hand d --save --group 'big=cards(level>=7)'");
    let line = "deck compare d e --want big --draw 1";
    let odds = &scratch.json(&format!("{line} --fractions"))["conditions"][0]["first"];
    assert_eq!([&odds["before"]["fraction"], &odds["after"]["fraction"]], ["2/31", "3/32"]);
    assert_eq!(scratch.json(line)["matches"][0]["after"], 3);
    let matched = "matches 2 → 3 cards: 2× Salt and Sea King, 0 → 1× Zq Reserve.";
    assert_mentions(&scratch.ok(line), &[matched]);

    scratch.ok("deck hand e --save --group 'big=cards(level>=8)'");
    assert_mentions(&notes(&scratch.json(line)), &["its own meaning of \"big\""]);
}

#[test]
fn the_editor_builds_conditions_and_groups_from_searches_and_archetypes() {
    let site = Site::start_in(library().into_folder(), "");
    let owner = site.owner();
    let save = |fields: &[(&str, &str)]| owner.post("/deck/conditions?deck=d", fields);
    assert_mentions(&owner.get("/deck?deck=d").body, &["value=\"archetype:Salt and Sea\""]);
    let built = [("called", "c"), ("subject1", "archetype:Salt and Sea"), ("query2", "level<=4")];
    assert_eq!(save(&built).status, 303);
    assert_eq!(save(&[("group", "g"), ("member", "105"), ("query", "-zq -\"<b>x\"")]).status, 303);
    let page = owner.get("/deck?deck=d").body;
    assert_mentions(&page, &["matches 7 cards", "matches 9 cards", "1 card and cards(-zq"]);
    assert!(!page.contains("<b>x"));

    for (fields, cause) in [
        ([("query1", "tpye:dragon"), ("called", "x")], "did you mean"),
        ([("query1", "zq) or cards(imp"), ("called", "x")], "too early"),
        ([("query1", "zq"), ("subject1", "card:101")], "clear one"),
    ] {
        let answer = save(&fields);
        assert_eq!(answer.status, 400);
        assert_mentions(&answer.body, &[cause]);
    }
}
