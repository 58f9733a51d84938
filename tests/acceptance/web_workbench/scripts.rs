//! The page of scripts.

use serde_json::{Value, json};

use super::{address, alert, report, sent_on, submit};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::{Site, between};

const CONTEST: &str = include_str!("../../../docs/sweeps.in/contest.odds");
const DICE: &str = include_str!("../../../docs/sweeps.in/dice.csv");

#[test]
fn each_question_is_that_of_the_command_line() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let client = site.visitor();
    for (command, fields, panel) in [
        ("run risk --set attackers=4 --odds", "set.attackers=4", "odds"),
        ("run risk --fractions", "fractions=on", "odds"),
        ("run risk --seed 3", "ask=roll&seed=3&runs=50", "roll"),
        ("run risk --runs 50 --seed 3", "runs=50&seed=3", "odds"),
        (
            "run risk --vary attackers=2..6:2 --odds",
            "ask=sweep&vary.1.name=attackers&vary.1.values=2..6:2",
            "sweep",
        ),
        (
            "tune risk --vary attackers=1..30 --goal won=80%",
            "ask=tune&tune=attackers&output=won&mean=80%25&from=1&to=30",
            "tuning",
        ),
    ] {
        let asked = format!("/script?example=risk&{fields}");
        assert_eq!(report(&client, &asked, panel), scratch.json(command), "{command}");
    }
}

#[test]
fn two_inputs_that_take_every_row_make_a_roster() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let client = site.visitor();
    let fields = [("name", "contest"), ("script", CONTEST)];
    let address =
        sent_on(&submit(&client, "/script", &fields, &[("table-file", "dice.csv", DICE)]));
    let page = client.get(&address).body;
    assert_mentions(between(&page, "name=\"set.a\"", "</select>"), &["Every row", "Green"]);
    scratch.write("contest.odds", CONTEST).write("dice.csv", DICE);
    assert_eq!(
        report(&client, &format!("{address}&set.a=*&set.b=*"), "sweep"),
        scratch.json("run contest.odds --table dice.csv --vary a=* --vary b=* --odds")
    );
}

#[test]
fn every_example_opens_with_a_control_for_each_input() {
    let site = Site::start("");
    let client = site.visitor();
    let first = client.get("/script").body;
    let examples = first.split("href=\"/script?example=").skip(1).map(|it| between(it, "", "\""));
    let examples: Vec<&str> = examples.collect();
    assert!(examples.len() >= 20);
    for example in examples {
        let page = client.get(&format!("/script?example={example}&ask=roll"));
        assert_eq!(page.status, 200, "{example}: {}", alert(&page));
        let text = between(&page.body, "aria-label=\"Script\"", "</textarea>");
        for line in text.lines().filter_map(|line| line.strip_prefix("input ")) {
            let input = between(line, "", " ");
            assert!(page.body.contains(&format!("name=\"set.{input}")), "{example}: {input}");
        }
    }
}

#[test]
fn a_mistake_is_marked_at_its_line_and_the_inputs_stay() {
    let site = Site::start("");
    let fields = [("script", "input hp = 3\noutput é = 1 + hpp"), ("set.hp", "9")];
    let page = site.visitor().get(&address("/script", &fields));
    let marks = between(&page.body, "data-marks=\"", "\"").replace("&quot;", "\"");
    let mark = &serde_json::from_str::<Value>(&marks).unwrap()[0];
    assert_eq!(
        [&mark["line"], &mark["column"], &mark["length"]],
        [&json!(2), &json!(16), &json!(3)]
    );
    assert_mentions(&page.body, &["name=\"set.hp\" value=\"9\""]);
}

#[test]
fn a_script_too_long_for_an_address_still_has_one() {
    let site = Site::start("");
    let text = format!("{}output x = 1d4 + 100\n", "# A long comment.\n".repeat(2000));
    let address = sent_on(&submit(&site.visitor(), "/script", &[("script", &text)], &[]));
    assert!(address.len() < 100, "{address}");
    let stranger = site.visitor();
    assert_eq!(report(&stranger, &address, "odds")["outputs"]["x"]["mean"], 102.5);
    assert_eq!(stranger.get(&format!("{address}&download=script.odds")).body, text);
    assert_mentions(alert(&stranger.get("/script?kept=unknown")), &["no longer keeps"]);
}

#[test]
fn the_editor_colours_the_keywords_that_the_language_has() {
    let quoted = |text: &str, start| -> Vec<String> {
        between(text, start, "]").split('"').skip(1).step_by(2).map(str::to_owned).collect()
    };
    let language = include_str!("../../../domain/src/expression/parse/names.rs");
    let language = language.split_once("const KEYWORDS").unwrap().1;
    let editor = include_str!("../../../adapters/src/web/assets/highlight.js");
    let operators = ["and", "or", "not"].map(str::to_owned).to_vec();
    assert_eq!(quoted(editor, "new Set(["), [operators, quoted(language, "= [")].concat());
}
