//! A second click, a slow line and an old page, on decks, cards and strategies.

use std::time::Duration;

use super::driver::{Browser, walk};
use super::editor::open_deck;

/// Two clicks that the browser takes for a double click, and two that it does not.
const PAUSES: [Duration; 2] = [Duration::from_millis(120), Duration::from_millis(900)];

fn main_deck(page: &Browser) -> String {
    page.site.cli(&["deck", "export", "d", "--format", "text"], "")
}

#[test]
#[ignore = "needs Chromium"]
fn a_second_click_never_lands_on_another_row() {
    walk(async |page| {
        open_deck(page).await;
        let whole = main_deck(page);
        // The first click makes the deck illegal, so the banner above the row grows.
        page.click_twice("One fewer Giant Rat", PAUSES[1]).await;
        page.sees("Main Deck: 38").await;
        let mut expected = whole.replace("3x Giant Rat", "1x Giant Rat");
        for (card, pause) in ["Dark Hole", "Book of Moon"].into_iter().zip(PAUSES) {
            page.click_twice(&format!("Remove every {card}"), pause).await;
            page.sees(&format!("Removed 3 {card} from the Main Deck.")).await;
            expected = Vec::from_iter(expected.lines().filter(|it| !it.contains(card))).join("\n");
        }
        let cards = |list: &str| {
            Vec::from_iter(list.lines().filter(|it| !it.contains("Deck")).map(str::to_owned))
        };
        assert_eq!(cards(&main_deck(page)), cards(&expected));

        for (combo, pause) in ["Search → Destroy", "Draw → Negate"].into_iter().zip(PAUSES) {
            page.open("/strategy?code=control").await;
            page.click_twice(&format!("Remove {combo}"), pause).await;
            page.sees(&format!("Removed the combo {combo}.")).await;
        }
        assert_eq!(
            page.site.cli(&["strategy", "show", "control", "--json"], "").matches("parent").count(),
            1
        );
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_notice_does_not_cover_what_was_pressed_and_the_keyboard_undoes_it() {
    walk(async |page| {
        open_deck(page).await;
        page.fill(&[("q", "raigeki")]).await;
        page.sees("Raigeki").await;
        let cross = "document.querySelector('#main-12607053 [name=remove-all]')";
        let below = format!("{cross}.getBoundingClientRect().bottom + 20 - innerHeight");
        page.eval(&format!("({cross}.focus(), scrollBy(0, {below}))")).await;
        page.eval(&format!("{cross}.click()")).await;
        page.sees("Removed 3 Waboku").await;
        let is_clear = format!(
            "document.querySelector('#toast').getBoundingClientRect().bottom < {cross}.getBoundingClientRect().top"
        );
        assert_eq!(page.eval(&is_clear).await, true);
        page.client.active_element().await.unwrap().send_keys("\u{e009}z").await.unwrap();
        page.sees("Main Deck: 40").await;
        assert_eq!(page.eval("document.querySelector('#q').value").await, "raigeki");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_slow_line_an_edit_keeps_the_banlist_that_was_just_picked() {
    walk(async |page| {
        std::fs::write(page.site.folder.path().join("a.conf"), "!Club\n53129443 0\n").unwrap();
        page.site.cli(&["banlist", "import", "a.conf"], "");
        open_deck(page).await;
        page.slow_down().await;
        page.fill(&[("kept-banlist", "Club"), ("kept-region", "tcg")]).await;
        page.click("Remove every Sangan").await;
        page.click("Remove every Waboku").await;
        page.sees("Main Deck: 36").await;
        page.open("/decks").await;
        page.click("d").await;
        page.sees("Club and the TCG pool").await;
        page.sees("Dark Hole is forbidden").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn an_old_page_is_refused_and_brought_up_to_date_with_what_was_typed() {
    walk(async |page| {
        open_deck(page).await;
        page.site.cli(&["deck", "add", "d", "Sangan"], "");
        page.fill(&[("name", "e")]).await;
        page.click("Rename").await;
        page.sees("changed elsewhere").await;
        page.sees("Main Deck: 41").await;
        page.eval("window.isSamePage = true").await;
        page.fill(&[("q", "raigeki")]).await;
        page.sees("Raigeki").await;
        page.click("Rename").await;
        page.sees("Renamed d to e.").await;
        assert_eq!(page.eval("window.isSamePage").await, true);

        page.open("/card/edit?id=26202165").await;
        page.site.cli(&["card", "edit", "Sangan", "--atk", "1100", "--def", "700"], "");
        page.fill(&[("atk", "1200")]).await;
        page.click("Save the card").await;
        page.sees("which is now \"1100\"").await;
        page.click("Save the card").await;
        page.sees("1200/700").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn an_import_shows_that_it_works_and_does_not_keep_its_language() {
    walk(async |page| {
        page.become_owner().await;
        page.open("/import").await;
        let cards =
            "id,name,desc\n53129443,Trou Noir,Détruisez tous les monstres sur le Terrain.\n";
        page.fill(&[("cards", cards), ("language", "fr")]).await;
        // The answer is held back until the test lets it through.
        let hold = "void (window.quick = fetch, window.fetch = (...asked) => \
            new Promise(resolve => window.release = resolve).then(() => quick(...asked)))";
        page.eval(hold).await;
        page.click("Import the cards").await;
        let sign = page.find(fantoccini::Locator::Id("working")).await;
        assert!(sign.text().await.unwrap().contains("Importing the cards"));
        page.eval("void (window.fetch = quick, release())").await;
        page.sees("Imported the cards in Français.").await;
        assert_eq!(page.eval("document.querySelector('select[name=language]').value").await, "en");
        page.fits("import").await;

        page.open("/cards?q=dark+hole").await;
        page.click("Français").await;
        page.sees("Trou Noir").await;
    });
}
