//! The pages of the workbench.

use std::time::Duration;

use fantoccini::Locator;
use fantoccini::key::Key;

use super::driver::{Browser, walk};

impl Browser {
    async fn results(&self) -> String {
        self.sees("").await;
        self.find(Locator::Css("#results")).await.text().await.unwrap()
    }

    async fn choose(&self, css: &str, value: &str) {
        self.find(Locator::Css(css)).await.select_by_value(value).await.unwrap();
    }

    async fn tick(&self, css: &str) {
        let click = format!("document.querySelector(`{css}`).click()");
        self.find(Locator::Css(css)).await;
        self.eval(&click).await;
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_a_phone_and_starts_its_results_above_the_fold() {
    walk(async |page| {
        for tool in [
            "attack",
            "duel",
            "balance",
            "tune",
            "dice",
            "script",
            "check",
            "strike",
            "character",
            "timeline",
        ] {
            page.open(&format!("/{tool}")).await;
            page.find(Locator::Css("#results .report")).await;
            page.fits(tool).await;
            page.client.set_window_size(390, 900).await.unwrap();
            let room =
                "innerHeight - document.getElementById('results').getBoundingClientRect().top";
            assert!(page.eval(room).await.as_f64().unwrap() > 100.0, "{tool}");
        }
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_result_survives_a_reload_a_tick_and_back() {
    walk(async |page| {
        let total = async || {
            let results = page.results().await;
            results.lines().find(|line| line.starts_with("Total")).unwrap().to_owned()
        };
        page.open("/dice").await;
        page.fill(&[("dice", "1d100000")]).await;
        page.sees("50000.50").await;
        let first = total().await;
        page.client.refresh().await.unwrap();
        assert_eq!(total().await, first);
        page.tick("[name=fractions]").await;
        page.sees("100001/2").await;
        assert_eq!(total().await, first);

        let address = page.client.current_url().await.unwrap();
        page.click("Roll").await;
        page.sees("Total").await;
        assert_ne!(page.client.current_url().await.unwrap(), address);
        page.client.back().await.unwrap();
        page.sees(&first).await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_chart_is_switched_and_read_by_pointer_and_by_keyboard() {
    walk(async |page| {
        page.open("/dice?dice=2d6%0A1d12").await;
        page.find(Locator::Css(".v0 g:nth-of-type(7) .slot")).await.click().await.unwrap();
        page.sees("7\n2d6: 16.67%\n1d12: 8.33%").await;
        page.choose(".chart select", "1").await;
        let keys = format!("{}{}{}", Key::Home, Key::Right, Key::Right);
        page.find(Locator::Css(".v1")).await.send_keys(&keys).await.unwrap();
        page.sees("3 or more\n2d6: 97.22%\n1d12: 83.33%").await;
        // The chosen view outlives an edit.
        page.fill(&[("times", "2")]).await;
        page.sees("Sum of the 4 totals").await;
        assert!(page.find(Locator::Css(".v1")).await.is_displayed().await.unwrap());

        let sweep = "ask=sweep&vary=attackers=1..9%0Adefenders=1..9";
        page.open(&format!("/script?example=risk&{sweep}")).await;
        page.find(Locator::Css(".finder input")).await.send_keys("9, 9:").await.unwrap();
        page.sees("of 81 found").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_designer_maps_a_table_and_comes_back_to_it() {
    walk(async |page| {
        page.open("/balance").await;
        page.fill(&[("weapons-file", "Item;Dmg\nOar;50\nPin;5\n")]).await;
        page.sees("weapons-file.txt: 2 rows").await;
        page.fill(&[("column.power", "Dmg"), ("rules", "(own)")]).await;
        page.fill(&[("formula", "hp_lost = power"), ("find-weapon", "oar")]).await;
        page.sees("1 weapon against 7 armors").await;
        let found = page.results().await;
        assert!(found.contains("Oar 2.0"), "{found}");
        page.click("Tune").await;
        page.sees("Break points of power").await;
        page.fill(&[("goal", "win")]).await;
        page.find(Locator::Css("option[value='second.hp']")).await.click().await.unwrap();
        page.sees("lets the first fighter win").await;
        page.client.back().await.unwrap();
        page.sees("1 weapon against 7 armors").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_script_is_written_swept_and_saved_once() {
    walk(async |page| {
        page.sign_up().await;
        page.open("/script").await;
        page.click("troll").await;
        page.control("set.hero").await;
        page.fill(&[("script", "input sides = 4\noutput x = 1d(side)")]).await;
        let mark = page.find(Locator::Css(".line:nth-child(2).faulty .message")).await;
        assert!(mark.html(true).await.unwrap().contains("sides"));
        page.find(Locator::Css(".line .keyword")).await;

        page.fill(&[("script", "input sides = 4\noutput x = 1d(sides)")]).await;
        page.sees("Mean 2.50").await;
        page.control("set.sides").await.send_keys(&Key::Up).await.unwrap();
        page.sees("Mean 3.00").await;
        page.tick("[name=ask][value=sweep]").await;
        page.fill(&[("vary.1.name", "sides"), ("vary.1.values", "6, 20")]).await;
        page.sees("10.5").await;

        page.fill(&[("name", "Die")]).await;
        page.double_click("Save to my files").await;
        page.sees("The script Die is saved").await;
        page.click("Files").await;
        page.sees("You keep 1 of 200 files").await;
        page.fits("files").await;
        page.click_twice("Delete Die", Duration::from_millis(600)).await;
        page.sees("The script Die is deleted").await;
        page.click("Undo").await;
        page.click("Open: Die").await;
        page.sees("Mean 2.50").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_character_is_picked_and_rolled_on_a_slow_line() {
    walk(async |page| {
        page.open("/character").await;
        page.sees("Skills: 2 left to pick").await;
        page.fill(&[("method", "point-buy")]).await;
        page.sees("0 of 27 points left").await;
        page.choose("#score-dexterity select", "13").await;
        page.sees("4 of 27 points left").await;

        page.slow_down().await;
        page.tick("[name=skills][value=athletics]").await;
        page.click("Athletics").await;
        page.sees("Link to this roll").await;
        let roll = async || page.find(Locator::Css("#panel-roll")).await.text().await.unwrap();
        assert!(roll().await.contains("proficiency"), "{}", roll().await);
        let seed = roll().await.split_once("(seed").unwrap().1.to_owned();
        page.click("DC, armour class, advantage and switches").await;
        page.fill(&[("dc", "17")]).await;
        page.sees("DC 17").await;
        assert!(roll().await.ends_with(&seed));

        page.click("Rapier").await;
        page.sees("Scout: Rapier against AC 15").await;
        page.click("Compare with other builds").await;
        let other = include_str!("../../../docs/rounds.in/berserker.toml");
        page.fill(&[("character.2-file", other)]).await;
        page.find(Locator::Css("#panel-comparison")).await;
        page.find(Locator::Css("[name=use][value=rage]")).await;
        assert!(page.results().await.contains("Scout"));
        page.fits("builds").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_scenario_is_edited_through_its_fields() {
    walk(async |page| {
        page.open("/timeline").await;
        page.sees("6 of 6 never hit").await;
        page.fill(&[("edit.source.1.immunity", "local")]).await;
        page.sees("to 13 hits").await;
        page.double_click("Add a source").await;
        page.sees("Remove source 1").await;
        let text = page.eval("document.querySelector('[name=scenario]').value").await;
        assert_eq!(text.as_str().unwrap().matches("[[source]]").count(), 3);
        page.client.refresh().await.unwrap();
        page.sees("Remove source 1").await;
    });
}
