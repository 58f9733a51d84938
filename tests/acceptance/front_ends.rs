//! The command line and the web app fill the same requests, and each words advice for itself.

use serde_json::Value;

use crate::support::{Scratch, assert_mentions};
use crate::web_client::{Client, Site, between, encoded};

const SCOUT: &str = include_str!("../cases/formats/character-1.toml");
const RULE: &str =
    "formula = 'hp_lost = power + level'\n[weapon]\npower = 0\n[attacker]\nlevel = 1";
const WEAPONS: &str = "name,Damage,tier\nClub,30,1\nAxe,55,2\nBent,lots,2\nPin,1,3\n";

fn with_files() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("scout.toml", SCOUT).write("rule.toml", RULE).write("weapons.csv", WEAPONS);
    scratch.write("armors.csv", WEAPONS);
    scratch
}

/// In `address`, `$SCOUT`, `$RULE` and `$WEAPONS` stand for the text of those files.
fn get(client: &Client, address: &str) -> String {
    let address = address
        .replace("$SCOUT", &encoded(SCOUT))
        .replace("$RULE", &encoded(RULE))
        .replace("$WEAPONS", &encoded(WEAPONS));
    let answer = client.get(&address);
    assert_eq!(answer.status, 200, "{address}\n{}", between(&answer.body, "alert", "</div>"));
    answer.body
}

/// A command, and the download that should be its JSON. Each option is in one, or in a test below.
const SAME_QUESTIONS: &[(&str, &str)] = &[
    (
        "attack power=90,magic_power=40 chainmail --shield protection=3 --rune magic_resistance=5 \
         --rune magic_resistance=9 --hp 400 --power-bonus 4 --magic-bonus 7 --magic-crit 90 \
         --character scout.toml --seed 5",
        "/attack?weapon=power=90,magic_power=40&armor=chainmail&shield=protection=3\
         &rune=magic_resistance=5;magic_resistance=9&hp=400&power-bonus=4&magic-bonus=7\
         &magic-crit=90&character=$SCOUT&seed=5&download=roll.json",
    ),
    (
        "attack power=9 --rules rule.toml --attacker level=4 --hp 50 --fractions",
        "/attack?weapon=power=9&formula=$RULE&attacker=level=4&hp=50&fractions=on\
         &download=odds.json",
    ),
    (
        "attack crossbow --invulnerable --crit 110 --seed 1",
        "/attack?weapon=crossbow&invulnerable=on&crit=110&seed=1&download=roll.json",
    ),
    (
        "duel hp=90,power=9,magic_power=9,name=First guard --crit 110 --magic-crit 80 --seed 2",
        "/duel?first=hp=90,power=9,magic_power=9&second=guard&crit=110&magic-crit=80&seed=2\
         &download=roll.json",
    ),
    (
        "balance --weapons weapons.csv --column power=Damage --where tier<2 --group-by tier --hp 70",
        "/balance?weapons=$WEAPONS&columns=power=Damage&where=tier%3C2&group=tier&hp=70\
         &download=balance.json",
    ),
    (
        "balance --weapons weapons.csv --armors armors.csv --column power=Damage \
         --column defense=tier --skip-bad-rows --rules terraria",
        "/balance?weapons=$WEAPONS&armors=$WEAPONS&columns=power=Damage;defense=tier&skip=on\
         &rules=terraria&download=balance.json",
    ),
    (
        "timeline deadly-spheres --rules terraria --fractions",
        "/timeline?example=deadly-spheres&rules=terraria&fractions=on&download=odds.json",
    ),
    (
        "check --character scout.toml --ability wis --odds",
        "/check?character=$SCOUT&subject=ability:wisdom&download=odds.json",
    ),
    (
        "character build Kit --species elf --class rogue --standard-array dex,con,int,wis,cha,str \
         --skill stealth --expertise stealth",
        "/character?name=Kit&species=elf&class=rogue&method=standard-array\
         &scores=dex,con,int,wis,cha,str&skills=stealth&expertise=stealth&download=sheet.json",
    ),
    (
        "tune crossbow knight-armor --hp 100 --vary power --hits 4 --chance 90% --range 10..200 \
         --step 2",
        "/tune?weapon=crossbow&armor=knight-armor&hp=100&vary=power&hits=4&chance=90%25\
         &range=10..200&step=2&download=tuning.json",
    ),
    (
        "tune archer guard --vary second.hp --win 50%",
        "/tune?goal=win&first=archer&second=guard&vary=second.hp&chance=50%25&download=tuning.json",
    ),
    (
        "timeline spikes-and-lava --profile old-gen --crit 90 --seed 3",
        "/timeline?example=spikes-and-lava&profile=old-gen&crit=90&seed=3&download=roll.json",
    ),
    (
        "timeline spikes-and-lava --runs 50 --seed 3",
        "/timeline?example=spikes-and-lava&runs=50&seed=3&download=odds.json",
    ),
    (
        "timeline jesters-arrows --vary arrows.immunity=global,local --seed 3",
        "/timeline?example=jesters-arrows&vary=arrows.immunity=global,local&seed=3\
         &download=variants.json",
    ),
    (
        "roll 9d2! 1d8 --times 2 --explode-depth 1 --seed 4",
        "/dice?dice=9d2!%0A1d8&times=2&explode-depth=1&seed=4&download=roll.json",
    ),
    (
        "check --dc hard --mod bless=1d4 --advantage help --disadvantage fog --character scout.toml \
         --skill stealth --odds",
        "/check?dc=hard&mod=bless=1d4&advantage=help&disadvantage=fog&character=$SCOUT\
         &subject=stealth&download=odds.json",
    ),
    (
        "check --dc 14 --character scout.toml --save dex --damage 8d6 --half-on-success --odds",
        "/check?dc=14&character=$SCOUT&subject=save:dexterity&damage=8d6&half=on&download=odds.json",
    ),
    (
        "check --character scout.toml --initiative --seed 6",
        "/check?character=$SCOUT&subject=initiative&seed=6&download=roll.json",
    ),
    (
        "strike --ac 14 --character scout.toml --weapon longsword --two-handed --damage 1 \
         --attacks 2 --critical-on 19 --first-hit 2d6 --on-critical 1d4 --mod 1 --advantage a --odds",
        "/strike?ac=14&character=$SCOUT&weapon=longsword&two-handed=on&damage=1&attacks=2\
         &critical-on=19&first-hit=2d6&on-critical=1d4&mod=1&advantage=a&download=odds.json",
    ),
    (
        "character build Kit --species elf --class fighter --background sage --level 4 --roll \
         --seed 8 --skill athletics --increase str=2 --option archery --equip longbow",
        "/character?name=Kit&species=elf&class=fighter&background=sage&level=4&method=rolled\
         &scores-seed=8&skills=athletics&increases=str=2&options=archery&equipment=longbow\
         &download=sheet.json",
    ),
    (
        "character build Kit --species elf --class rogue --point-buy 8,15,14,8,8,8",
        "/character?name=Kit&species=elf&class=rogue&method=point-buy&scores=8,15,14,8,8,8\
         &download=sheet.json",
    ),
    (
        "character choose scout.toml --remove rapier --equip dagger --out other.toml",
        "/character?character=$SCOUT&remove=rapier&equipment=dagger&download=sheet.json",
    ),
];

#[test]
fn a_page_gives_the_answer_of_the_command_line() {
    let scratch = with_files();
    let site = Site::start("");
    let client = site.visitor();
    for (command, address) in SAME_QUESTIONS {
        let from_page: Value = serde_json::from_str(&get(&client, address)).unwrap();
        assert_eq!(from_page, scratch.json(command), "{command}");
    }
}

#[test]
fn a_page_gives_the_files_of_the_command_line() {
    let scratch = with_files();
    let site = Site::start("");
    let client = site.visitor();
    scratch.ok("balance --matrix damage --out grid.csv");
    assert_eq!(
        get(&client, "/balance?matrix=damage&download=balance.csv"),
        scratch.read("grid.csv")
    );

    scratch.ok("character level-up scout.toml --to 5");
    let saved = get(&client, "/character?character=$SCOUT&level=5&download=character.toml");
    assert_eq!(saved, scratch.read("scout.toml"));

    assert_mentions(&get(&client, "/dice?dice=1d6&seed=77&download=roll.txt"), &["seed 77"]);
    assert_eq!(client.get("/dice?dice=1d6&download=roll.svg").status, 404);
}

#[test]
fn a_page_compares_with_a_baseline() {
    let site = Site::start("");
    let client = site.visitor();
    let baseline = get(&client, "/balance?download=balance.json");
    let moved = |hp, tolerance| {
        let fields = [("baseline", baseline.as_str()), ("hp", hp), ("tolerance", tolerance)];
        between(&client.post("/balance", &fields).body, "moved, ", " of them").to_owned()
    };
    assert_eq!(moved("100", "0%"), "0");
    assert_ne!(moved("110", "0%"), "0");
    assert_eq!(moved("110", "500%"), "0");
}

#[test]
fn advice_names_a_flag_in_a_terminal_and_a_control_on_a_page() {
    let scratch = with_files();
    let site = Site::start("");
    let client = site.visitor();
    for (command, flag, fields, control) in [
        ("", "--column KEY=HEADER", "", "choose the column from the menus"),
        ("--column power=Damage", "--skip-bad-rows", "power=Damage", "tick “Skip bad rows”"),
        ("--column power", "--column: expected KEY=HEADER", "power", "“Columns”: expected KEY"),
    ] {
        scratch.refused(&format!("balance --weapons weapons.csv {command}"), &[flag]);
        let page = client.post("/balance", &[("weapons", WEAPONS), ("columns", fields)]).body;
        let alert = between(&page, "role=\"alert\"", "</div>");
        assert_mentions(alert, &[control]);
        assert!(!alert.contains("--"), "{alert}");
    }
}

#[test]
fn a_faulty_control_is_named_by_the_label_that_its_page_gives_it() {
    let site = Site::start("");
    let client = site.visitor();
    for address in [
        "/attack?weapon=crossbow&power-bonus=x",
        "/attack?weapon=crossbow&magic-crit=x",
        "/balance?top=x",
        "/balance?where=tier",
        "/balance?tolerance=5",
        "/tune?weapon=crossbow&hp=9&hits=2&vary=power&range=x",
        "/timeline?runs=5&fractions=on",
        "/dice?dice=1d6&explode-depth=x",
        "/check?dc=5&half=on",
        "/check?subject=initiative",
        "/strike?ac=x",
        "/strike?ac=5&damage=1&first-hit=1d",
        "/strike?ac=5&damage=1&two-handed=on",
    ] {
        let answer = client.get(address);
        assert_eq!(answer.status, 400, "{address}");
        let label = between(between(&answer.body, "role=\"alert\"", "</div>"), "“", "”");
        assert!(answer.body.contains(&format!(">{label}<")), "{address}: {label}");
    }
}

#[test]
fn what_a_user_typed_is_never_reworded() {
    let site = Site::start("");
    let page = site.visitor().get("/attack?weapon=--where").body;
    assert_mentions(&page, &["unknown weapon &quot;--where&quot;"]);
}
