//! Uploaded tables on the page of a balance.

use super::{alert, report, sent_on, submit};
use crate::support::{Scratch, assert_mentions};
use crate::web_client::{Site, between};

const WEAPONS: &str = "Item,Dmg,Tier\nClub,30,1\nAxe,55,2\nBent,lots,2\nPin,,1\n";

#[test]
fn an_upload_shows_its_rows_and_menus_and_keeps_an_address() {
    let (scratch, site) = (Scratch::new(), Site::start(""));
    let client = site.visitor();
    let address = sent_on(&submit(&client, "/balance", &[], &[("weapons-file", "w.csv", WEAPONS)]));
    let page = site.visitor().get(&address).body;
    assert_mentions(between(&page, "id=\"previews\"", "</details>"), &["w.csv: 4 rows", "Bent"]);
    assert_mentions(between(&page, "name=\"column.power\"", "</select>"), &["value=\"Dmg\""]);

    let address = format!(
        "{address}&column.power=Dmg&skip=on&where.1.column=Tier&where.1.is=%3C=&where.1.value=2"
    );
    let command = "balance --weapons w.csv --column power=Dmg --skip-bad-rows --where Tier<=2";
    scratch.write("w.csv", WEAPONS);
    assert_eq!(report(&client, &address, "balance"), scratch.json(command));
    let page = client.get(&address).body;
    assert_mentions(
        between(&page, "class=\"remarks\"", "</details>"),
        &["Bent", "blank", "line 5"],
    );
}

#[test]
fn an_empty_upload_or_one_that_is_gone_is_not_taken_for_the_built_in_weapons() {
    let site = Site::start("");
    let client = site.visitor();
    let empty = sent_on(&submit(&client, "/balance", &[], &[("weapons-file", "w.csv", "")]));
    for (address, cause) in [(&*empty, "empty"), ("/balance?weapons-upload=old:w.csv", "no longer")]
    {
        let page = client.get(address);
        assert_mentions(alert(&page), &["w.csv", cause]);
        assert!(!page.body.contains("Stiletto"));
    }
}

/// Items `{name} 1` and on, whose statistic is their number, in so many tiers.
fn numbered(name: &str, statistic: &str, count: usize, tiers: usize) -> String {
    let rows = (1..=count).map(|it| format!("{name} {it},{},{}\n", it % 50 + 1, it % tiers));
    format!("name,{statistic},tier\n{}", rows.collect::<String>())
}

#[test]
fn only_the_pairs_within_groups_count_against_the_limit() {
    let site = Site::start("");
    let client = site.visitor();
    let weapons = numbered("Axe", "power", 1100, 100);
    let armors = numbered("Mail", "resistance", 1000, 100);
    let status = |group| {
        let fields = [("weapons", &*weapons), ("armors", &armors), ("group", group), ("top", "1")];
        client.post("/balance", &fields).status
    };
    assert_eq!([status(""), status("tier")], [422, 200]);
}

#[test]
fn a_large_heat_map_is_searched_by_name_and_for_outliers() {
    let site = Site::start("");
    let client = site.visitor();
    let weapons = numbered("Axe", "power", 600, 1) + "Épée légère,25,0\n";
    let armors = numbered("Mail", "resistance", 60, 1) + "Great wall,1,0\n";
    let found = |weapons: &str, search: &[(&str, &str)]| {
        let tables = [("weapons", weapons), ("armors", &armors)];
        let fields = [&tables, search, &[("formula", "hp_lost = power")]].concat();
        between(&client.post("/balance", &fields).body, "class=\"report\"", "</table>").to_owned()
    };
    // 25 a hit takes 4 hits of 100 HP.
    let pair = found(&weapons, &[("find-weapon", "legere EPEE"), ("find-armor", "wall")]);
    assert_mentions(&pair, &["1 weapon against 1 armor", "Épée légère", "Great wall", ">4.0<"]);
    assert_mentions(&found(&weapons, &[("find-weapon", "spoon")]), &["No pair is found"]);

    let alike: String = (0..60).map(|it| format!("Axe {it},{}\n", 20 + it % 10)).collect();
    let outliers = found(&format!("name,power\n{alike}Twig,1\n"), &[("outliers", "on")]);
    assert!(outliers.contains("Twig") && !outliers.contains("Axe"), "{outliers}");
}

#[test]
fn a_table_in_json_or_of_very_many_columns_is_mapped_in_boxes() {
    let site = Site::start("");
    let client = site.visitor();
    let wide = |cell: &dyn Fn(usize) -> String| (0..2000).map(cell).collect::<Vec<_>>().join(",");
    let wide =
        format!("name,Dmg,{}\nOar,5,{}", wide(&|it| format!("c{it}")), wide(&|_| "1".into()));
    for table in [r#"[{"name": "Oar", "Dmg": 5}]"#, &wide] {
        let page = client.post("/balance", &[("weapons", table), ("column.power", "Dmg")]);
        assert_eq!(page.status, 200, "{}", alert(&page));
        assert_mentions(&page.body, &["<input name=\"column.power\"", "<input name=\"group\""]);
    }
}

#[test]
fn a_column_of_another_rule_is_left_out_and_an_interval_is_in_the_rules_own_unit() {
    let site = Site::start("");
    let client = site.visitor();
    let page = |rules| {
        let tables = [("weapons", "name,power\nOar,9"), ("armors", "name,Defense\nFur,2")];
        let page = client.post(
            "/balance",
            &[&tables[..], &[("column.resistance", "Defense"), ("rules", rules)]].concat(),
        );
        assert_eq!(page.status, 200, "{}", alert(&page));
        page.body
    };
    assert_mentions(&page("standard"), &["Seconds between hits", "<dd>resistance=Defense</dd>"]);
    assert_mentions(
        &page("terraria"),
        &["of 60 a second", "no such statistic: resistance=Defense"],
    );
}
