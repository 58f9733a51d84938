//! What the pages of attacks, dice, checks and timelines make of their controls.

use super::{address, alert, own_address, report, sent_on, submit};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::{Site, between};

/// A command, and the controls that ask the same.
const SAME_QUESTIONS: &[(&str, &str)] = &[
    (
        "attack crossbow,power=120,piercing resistance=30 --rune magic_resistance=5 --hp 300 --odds",
        "/attack?weapon=crossbow&weapon.power=120&weapon.piercing=yes&armor.resistance=30\
         &rune.2.magic_resistance=5&hp=300",
    ),
    (
        "duel archer,hp=50,weapon=halberd,name=Archer guard --odds",
        "/duel?first=archer&first.hp=50&first.weapon=halberd&second=guard",
    ),
    (
        "check --dc 12 --mod bless=1d4 --mod 2 --advantage circumstances --odds",
        "/check?dc=12&mod.1.amount=1d4&mod.1.from=bless&mod.3.amount=2&advantage=circumstances",
    ),
    ("check --dc 12 --odds", "/check?dc=12&disadvantage=no&advantage=None"),
    (
        "strike --ac 12 --damage '2d6 fire' --damage '3 cold' --resists fire,cold --odds",
        "/strike?ac=12&damage.1.dice=2d6&damage.1.type=fire&damage.2.dice=3&damage.2.type=cold\
         &resists=fire&resists=cold",
    ),
    ("attack crossbow knight-armor --odds", "/attack?weapon=crossbow&armor=knight+armour"),
    (
        "attack crossbow --rules terraria --odds",
        "/attack?weapon=crossbow&rules=terraria&formula=hp_lost=1",
    ),
];

#[test]
fn controls_ask_what_the_command_line_does() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let client = site.visitor();
    for (command, address) in SAME_QUESTIONS {
        assert_eq!(report(&client, address, "odds"), scratch.json(command), "{command}");
    }
}

#[test]
fn a_bare_formula_is_a_rule_whose_faults_keep_their_lines() {
    let site = Site::start("");
    let client = site.visitor();
    let damage = |fields: &str| {
        let page = client.get(&format!("/attack?rules=(own)&{fields}"));
        between(&page.body, "The defender loses ", " HP").to_owned()
    };
    assert_eq!(damage("weapon.power=21&formula=hp_lost+=+power+*+2"), "42");
    assert_eq!(
        damage(
            "weapon.might=9&armor.hide=2&of-weapons=might&of-armors=hide&formula=hp_lost=might-hide"
        ),
        "7"
    );
    let faulty = client.get("/attack?weapon=crossbow&formula=x=1%0Ahp_lost=powr");
    assert_mentions(alert(&faulty), &["line 2", "powr"]);
}

#[test]
fn every_page_gives_the_same_results_again_at_its_own_address() {
    let site = Site::start("");
    let client = site.visitor();
    let results = |body: &str| {
        // The forms among them are each drawn with an id of their own.
        let parts = between(body, "id=\"results\"", "</main>").split("name=\"once\" value=\"");
        parts.map(|part| part.split_once('"').unwrap().1).collect::<String>()
    };
    for path in [
        "/attack",
        "/duel",
        "/balance",
        "/tune",
        "/dice?dice=9d1000",
        "/script?example=troll&ask=roll",
        "/check",
        "/strike",
        "/character?species=elf&class=bard&method=rolled&skill=arcana",
        "/timeline",
    ] {
        let first = client.get(path);
        assert_eq!(first.status, 200, "{path}: {}", alert(&first));
        let again = client.get(&own_address(&first));
        assert_eq!(own_address(&again), own_address(&first));
        assert_eq!(results(&again.body), results(&first.body), "{path}");
        let links =
            first.body.split("href=\"").map(|it| between(it, "", "\"").replace("&amp;", "&"));
        for link in links.filter(|link| link.contains("download=")) {
            let file = client.send("HEAD", &link, &[], Vec::new());
            assert!(file.header("content-disposition").starts_with("attachment"), "{link}");
        }
    }
}

#[test]
fn only_the_button_rolls_again() {
    let site = Site::start("");
    let client = site.visitor();
    let next = |fields: &[(&str, &str)]| sent_on(&submit(&client, "/dice", fields, &[]));
    let same = next(&[("dice", "1d6"), ("seed", "7"), ("fractions", "on")]);
    assert_eq!(same, "/dice?dice=1d6&seed=7&fractions=on");
    let other = next(&[("dice", "1d6"), ("seed", "7"), ("again", "yes")]);
    assert!(other.starts_with("/dice?dice=1d6&seed=") && !other.ends_with("=7"), "{other}");
}

#[test]
fn dice_that_are_compared_share_a_chart_and_highlight_no_sum() {
    let site = Site::start("");
    let page = site.visitor().get("/dice?dice=2d6%0A1d12").body;
    // Of 36 ways 21 reach 7, and 15 stay below it.
    assert_mentions(
        &page,
        &[
            "<title>7\n2d6: 16.67%\n1d12: 8.33%</title>",
            "<title>7 or more\n2d6: 58.33%\n1d12: 50.00%</title>",
            "<title>6 or less\n2d6: 41.67%\n1d12: 50.00%</title>",
            "<title>1 or less\n2d6: 0%\n1d12: 8.33%</title>",
        ],
    );
    assert!(!page.contains("class=\"result\""));
}

const SCENARIO: &str = "# A test.\nticks = 30\n\n[[target]]\nname = \"bat\"\nkind = \"npc\"\n\n\
    [[source]]\nname = \"bee\"\nkind = \"projectile\"\nweapon = \"power=5\"\npenetrate = -1 # endless\n";

#[test]
fn a_scenarios_controls_change_its_text_unless_that_was_edited_itself() {
    let site = Site::start("");
    let client = site.visitor();
    let page = client.get(&address("/timeline", &[("scenario", SCENARIO)])).body;
    assert_mentions(&page, &["Cooldown", "The ticks of the timer that a hit starts", "1: Tiles"]);
    let drawn = between(&page, "name=\"drawn\" value=\"", "\"");
    let edited = |text: &str, more: &str| {
        let controls = "&edit.ticks=30&edit.target.1.name=bat&edit.target.1.kind=npc\
            &edit.source.1.name=bee&edit.source.1.kind=projectile&edit.source.1.weapon.power=5\
            &edit.source.1.penetrate=-1&download=scenario.toml";
        let asked = address("/timeline", &[("scenario", text), ("drawn", drawn)]);
        client.get(&format!("{asked}{controls}{more}")).body
    };
    assert_eq!(edited(SCENARIO, ""), SCENARIO);
    assert_eq!(edited(SCENARIO, "&edit.source.1.cooldown=5"), format!("{SCENARIO}cooldown = 5\n"));
    assert_eq!(edited(SCENARIO, "&add=source").matches("[[source]]").count(), 2);
    assert!(!edited(SCENARIO, "&remove=source+1+bee").contains("bee"));
    assert_eq!(edited(SCENARIO, "&remove=source+1+wasp"), SCENARIO);
    let retyped = SCENARIO.replace("30", "60");
    assert_eq!(edited(&retyped, "&edit.source.1.cooldown=5"), retyped);
}

#[test]
fn a_name_that_looks_like_a_flag_stays_as_it_is() {
    let site = Site::start("");
    let page = site.visitor().get("/duel?first=archer,name=a--where&second=guard").body;
    assert_mentions(between(&page, "id=\"results\"", "</main>"), &["a--where"]);
}

#[test]
fn a_scenario_that_is_emptied_stays_empty() {
    let site = Site::start("");
    assert!(!site.visitor().get("/timeline?drawn=any&seed=1").body.contains("spider"));
}

#[test]
fn a_comma_in_a_statistics_box_is_refused_under_its_label() {
    let site = Site::start("");
    for (address, label) in [
        ("/attack?weapon.power=1,200", "“Power”"),
        ("/attack?weapon=spear&rune.1.magic_resistance=1,5", "“Magic resistance”"),
        ("/duel?first=archer&first.name=Bob,+the+Brave&second=guard", "“Name”"),
    ] {
        assert_mentions(alert(&site.visitor().get(address)), &[label, "comma"]);
    }
}

#[test]
fn a_long_list_in_one_field_does_not_become_a_page_of_controls() {
    let site = Site::start("");
    let client = site.visitor();
    let list = |end| (0..5000).map(|it| format!("k{it}{end}")).collect::<Vec<_>>().join(",");
    for (path, key, list) in [
        ("/attack", "weapon", list("=1")),
        ("/check", "resists", list("")),
        ("/strike", "later-weapon", list("")),
        ("/character", "skills", list("")),
    ] {
        let page = client.post(path, &[(key, &list)]);
        assert!(page.status >= 400 && page.body.matches("<label").count() < 100, "{path}");
    }
}
