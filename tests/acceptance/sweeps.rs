//! `--vary`: each variant is the question asked alone.

mod baseline;
mod means;
mod refusals;
mod reports;
mod rosters;
mod sharing;

use oddsmith_adapters::content::Content;
use oddsmith_adapters::report::Format;
use oddsmith_adapters::workbench::{Question, Sweep, Workbench};
use serde_json::Value;

use crate::support::{Scratch, assert_close, json, list, number};

const UNITS: &str = "\
Name,HP,Max HP,Damage,Strikes,Defense,Drains,Slows,Berserk
Pikeman,15,36,7,3,40,no,no,no
Raider,14,,9,2,40,no,no,no
Wraith,10,18,4,3,50,yes,no,no
";

/// Holds each of so many variants of `sweep` to `alone`, in which `{NAME}` stands for its value.
#[track_caller]
fn assert_alike(scratch: &Scratch, sweep: &str, alone: &str, count: usize, mode: &str) {
    let swept = scratch.json(&format!("{sweep} {mode}"));
    assert_eq!(list(&swept["variants"]).len(), count, "{sweep}");
    for variant in list(&swept["variants"]) {
        let mut variant = variant.as_object().unwrap().clone();
        let values = variant.shift_remove("values").unwrap();
        let mut line = format!("{alone} {mode}");
        for (name, value) in values.as_object().unwrap() {
            line = line.replace(&format!("{{{name}}}"), value.as_str().unwrap());
        }
        let mut asked = scratch.json(&line).as_object().unwrap().clone();
        // The notes about files are made once, for the whole sweep.
        let [mut notes, expected] = [&mut variant, &mut asked].map(|json| {
            json.shift_remove("notes").map_or(Vec::new(), |notes| list(&notes).to_vec())
        });
        notes.extend(swept["notes"].as_array().into_iter().flatten().cloned());
        assert!(expected.iter().all(|note| notes.contains(note)), "{line}\n{expected:?}");
        assert_eq!(variant, asked, "{line}");
    }
}

#[track_caller]
fn assert_alike_in_each_mode(scratch: &Scratch, sweep: &str, alone: &str, count: usize) {
    for mode in ["--odds", "--fractions", "--seed 7"] {
        assert_alike(scratch, sweep, alone, count, mode);
    }
}

fn values(sweep: &Value, name: &str) -> Vec<String> {
    let value = |variant: &Value| variant["values"][name].as_str().unwrap().to_owned();
    list(&sweep["variants"]).iter().map(value).collect()
}

#[test]
fn each_strike_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    for (sweep, alone, count) in [
        (
            "strike --mod 5 --damage 1d8+3 --vary ac=10..20:5 --vary attacks=1,2",
            "strike --mod 5 --damage 1d8+3 --ac {ac} --attacks {attacks}",
            6,
        ),
        (
            "strike --ac 14 --mod bless=1d4 --damage 'fire=(n)d6' --vary n=1,3 --vary bless=1d6,2",
            "strike --ac 14 --mod bless={bless} --damage fire={n}d6",
            4,
        ),
        (
            "strike --ac 14 --vary damage=2d6,1d12 --vary critical-on=19 --vary advantage=yes",
            "strike --ac 14 --damage {damage} --critical-on 19 --advantage",
            2,
        ),
    ] {
        assert_alike_in_each_mode(&scratch, sweep, alone, count);
    }
}

#[test]
fn a_character_is_in_each_variant() {
    let scratch = Scratch::new();
    scratch.write("scout.toml", include_str!("../../docs/rounds.in/scout.toml"));
    for (question, name) in [
        ("strike --character scout.toml --weapon rapier", "ac"),
        ("check --character scout.toml --skill stealth", "dc"),
        ("attack crossbow --character scout.toml", "hp"),
    ] {
        let (sweep, alone) =
            (format!("{question} --vary {name}=12,18"), format!("{question} --{name} {{{name}}}"));
        assert_alike(&scratch, &sweep, &alone, 2, "--odds");
    }
}

#[test]
fn each_check_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    let (sweep, alone) = ("check --vary dc=5,hard --vary mod=-1..0", "check --dc {dc} --mod {mod}");
    assert_alike_in_each_mode(&scratch, sweep, alone, 4);
    let save = "check --damage 2d6 --half-on-success";
    let (sweep, alone) = (format!("{save} --vary dc=9,12"), format!("{save} --dc {{dc}}"));
    assert_alike_in_each_mode(&scratch, &sweep, &alone, 2);
}

#[test]
fn each_roll_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    for (sweep, alone, count) in [
        ("roll '(n)d6kh3' --vary n=3..5", "roll {n}d6kh3", 3),
        ("roll '2d(s)+b' 1d12 --vary s=4,6 --vary b=1", "roll 2d{s}+{b} 1d12", 2),
        ("roll 'x = 1d6; x * k' --vary k=2,3", "roll 'x = 1d6; x * {k}'", 2),
        ("roll 1d6! --vary explode_depth=1,2", "roll 1d6! --explode-depth {explode_depth}", 2),
    ] {
        assert_alike_in_each_mode(&scratch, sweep, alone, count);
    }
}

#[test]
fn each_attack_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    for (sweep, alone, count) in [
        (
            "attack power=5,piercing --hp 90 --vary power=40,50 --vary armor.resistance=0,30",
            "attack piercing,power={power} resistance={armor.resistance} --hp 90",
            4,
        ),
        (
            "attack --vary power=30 --vary weapon=crossbow,halberd --vary crit=90",
            "attack {weapon},power=30 --crit 90",
            2,
        ),
        (
            "attack power=40 --rules pokemon --vary level=5,50",
            "attack power=40,level={level} --rules pokemon",
            2,
        ),
    ] {
        assert_alike_in_each_mode(&scratch, sweep, alone, count);
    }
}

#[test]
fn each_duel_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    for (sweep, alone, count) in [
        (
            "duel archer guard --vary first.hp=60,90 --vary second.power=40,50",
            "duel archer,hp={first.hp} guard,power={second.power}",
            4,
        ),
        ("duel archer guard --vary hp=50,70", "duel archer,hp={hp} guard,hp={hp}", 2),
        ("duel --vary first=archer,guard --vary second=guard", "duel {first} guard", 2),
    ] {
        assert_alike_in_each_mode(&scratch, sweep, alone, count);
    }
}

#[test]
fn each_balance_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    scratch.write("w.csv", "name,power,power_bonus\nClub,20,\nAxe,30,4\n");
    let sweep = "balance --weapons w.csv --vary power_bonus=0,9 --vary hp=50,80";
    let swept = scratch.json(sweep);
    for variant in list(&swept["variants"]) {
        let [bonus, hp] = ["power_bonus", "hp"].map(|it| variant["values"][it].as_str().unwrap());
        let alone = format!("balance --weapons w.csv --attacker power_bonus={bonus} --hp {hp}");
        let alone = scratch.json(&alone);
        assert_eq!(
            (&variant["cells"], &variant["rankings"]),
            (&alone["cells"], &alone["rankings"])
        );
    }

    scratch.write("a.csv", "name,defense,effectiveness\nOnix,160,1\nAbra,15,2\n");
    for level in [5, 50] {
        let moves =
            format!("name,power,attack,stab,level\nTackle,40,80,0,{level}\nSurf,90,80,1,{level}\n");
        scratch.write(&format!("{level}.csv"), moves);
    }
    let question = "balance --rules pokemon --armors a.csv --weapons";
    let (sweep, alone) =
        (format!("{question} 5.csv --vary level=5,50"), format!("{question} {{level}}.csv"));
    assert_alike(&scratch, &sweep, &alone, 2, "");
}

#[test]
fn each_run_is_the_one_asked_alone() {
    let scratch = Scratch::new();
    scratch.write("units.csv", UNITS);
    let fight = "run exchange --table units.csv";
    for (sweep, alone, count) in [
        (
            "run troll --set troll=5 --vary hero=3..5",
            "run troll --set troll=5 --set hero={hero}",
            3,
        ),
        (
            &format!("{fight} --vary b=* --set a=Pikeman --vary a.hp=5,9"),
            &format!("{fight} --set a=Pikeman --set b={{b}} --set a.hp={{a.hp}}"),
            6,
        ),
        // A part that is set or varied changes every row.
        (
            &format!("{fight} --set a.hp=3 --vary a.damage=20 --vary a=Wraith,Raider"),
            &format!("{fight} --set a={{a}} --set a.hp=3 --set a.damage=20"),
            2,
        ),
    ] as [(&str, &str, usize); 3]
    {
        assert_alike_in_each_mode(&scratch, sweep, alone, count);
        assert_alike(&scratch, sweep, alone, count, "--runs 4100 --seed 3");
    }
}

#[test]
fn a_drawn_seed_is_that_of_every_variant() {
    let sweep = json("roll '(n)d100' --vary n=4,5");
    assert_eq!(json(&format!("roll '(n)d100' --vary n=4,5 --seed {}", sweep["seed"])), sweep);
    assert!(list(&sweep["variants"]).iter().all(|variant| variant["seed"] == sweep["seed"]));
}

#[test]
fn the_last_name_changes_fastest() {
    let sweep = json("check --vary dc=10,15 --vary mod=0..4:2 --odds");
    assert_eq!(values(&sweep, "dc"), ["10", "10", "10", "15", "15", "15"]);
    assert_eq!(values(&sweep, "mod"), ["0", "2", "4", "0", "2", "4"]);
    for (variant, faces) in list(&sweep["variants"]).iter().zip([11, 13, 15, 6, 8, 10]) {
        assert_close(number(&variant["p"]), f64::from(faces) / 20.0);
    }
}

#[test]
fn an_input_takes_shares_labels_and_lists() {
    let scratch = Scratch::new();
    let script = "input p = 1/2; input kind = \"ice\"; input bag = [1]\n\
                  output hit = chance(p), burns = kind == \"fire\", size = sum(bag)";
    scratch.write("s.odds", script);
    let line =
        "run s.odds --vary p=10%..30%:20% --vary kind=Fire,ice --vary 'bag=[1,2],[4]' --odds";
    let sweep = scratch.json(line);
    let means = |variant: usize| {
        ["hit", "burns", "size"]
            .map(|it| number(&sweep["variants"][variant]["outputs"][it]["mean"]))
    };
    for (variant, expected) in [(0, [0.1, 1.0, 3.0]), (7, [0.3, 0.0, 4.0])] {
        means(variant).into_iter().zip(expected).for_each(|(mean, it)| assert_close(mean, it));
    }
}

#[test]
fn a_hundred_thousand_variants_are_answered_in_order() {
    let scratch = Scratch::new();
    scratch.ok("roll 'a * 1000 + b' --vary a=0..99 --vary b=0..999 --odds --out all.csv");
    let csv = scratch.read("all.csv");
    let means = csv.lines().skip(1).map(|line| line.split(',').nth(2).unwrap().parse().unwrap());
    assert_eq!(means.collect::<Vec<f64>>(), (0..100_000).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let scratch = Scratch::new();
    let line = "run troll --vary hero=1..30 --vary troll=2,4 --runs 50 --seed 1 --json";
    let with = |threads| scratch.command(line).env("RAYON_NUM_THREADS", threads).unwrap().stdout;
    assert_eq!(with("1"), with("5"));
}

/// The command line keeps each variant's JSON, and this request has it worked out again.
#[test]
fn a_program_gets_what_the_command_prints() {
    let request = r#"{"question": {"check": {"seed": 4}}, "vary": ["dc=1..30", "mod=1d4,2"]}"#;
    let sweep: Sweep = serde_json::from_str(request).unwrap();
    let answer = sweep.answer(&Workbench::new(&Content::default())).unwrap();
    let mut written = Vec::new();
    answer.report().write(Format::Json, &mut written).unwrap();
    let written: Value = serde_json::from_slice(&written).unwrap();
    assert_eq!(written, json("check --seed 4 --vary dc=1..30 --vary mod=1d4,2"));
}
