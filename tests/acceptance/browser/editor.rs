//! The deck editor's panels and views, the collection, and a deck that is shared.

use fantoccini::Locator;
use fantoccini::actions::{InputSource, MouseActions, PointerAction};

use super::driver::{Browser, walk};
use crate::decks::forty::LIST;

/// Opens the owner's deck `d`, which is legal.
pub async fn open_deck(page: &Browser) {
    std::fs::write(page.site.folder.path().join("d.txt"), LIST).unwrap();
    page.site.cli(&["deck", "import", "d.txt"], "");
    page.become_owner().await;
    page.open("/deck?deck=d").await;
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_takes_the_advice_of_each_panel() {
    walk(async |page| {
        open_deck(page).await;
        page.fill(&[("q", "polymerization")]).await;
        page.sees("1 card").await;
        page.click("Add Polymerization").await;
        page.click("Deck check").await;
        page.click("Cut 1 Polymerization").await;
        page.sees("Removed 1 Polymerization").await;
        page.fits("check").await;

        page.click("Suggestions").await;
        page.find(Locator::Css("#to-add button")).await.click().await.unwrap();
        page.sees("Added ").await;
        page.fits("suggestions").await;
        page.click("Undo").await;
        page.sees("Undone").await;

        page.click("Played odds").await;
        page.sees("Spend no Normal Summon").await;
        page.fits("played").await;

        page.click("Optimizer").await;
        page.sees("Choose the condition").await;
        page.fill(&[("want", "card:Sangan")]).await;
        page.click("Find the best counts").await;
        page.click("Apply these counts").await;
        page.sees("Added 1 Sangan").await;

        page.click("Dismiss").await;
        page.click("Remove every Waboku").await;
        page.sees("Not legal yet").await;
        page.click("Complete").await;
        page.click("Complete my deck").await;
        page.sees("Add these cards").await;
        page.fits("completion").await;
        page.click("Add these cards").await;
        page.sees("This deck is legal").await;

        page.click("To buy").await;
        page.click("I own the whole deck").await;
        page.sees("You own every card").await;
        page.click("Your collection").await;
        page.click("One more Dark Hole").await;
        page.sees("You own 4.").await;
        page.fits("collection").await;
        page.fill(&[("file", "7 Sangan"), ("merge", "replace")]).await;
        page.click("Import the cards").await;
        page.sees("You own 7 copies of 1 card").await;
        page.confirm("Clear the collection").await;
        page.sees("Your collection is empty").await;
        page.click("Undo").await;
        page.sees("You own 7 copies of 1 card").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_card_is_swapped_into_a_full_side_deck_from_its_row() {
    walk(async |page| {
        open_deck(page).await;
        for card in ["Monster Reborn", "Raigeki", "Jar of Greed"] {
            page.site.cli(&["deck", "add", "d", card, "--copies", "3", "--side"], "");
        }
        page.client.refresh().await.unwrap();
        page.click("Swap one Sangan into the Side Deck").await;
        page.fill(&[("for", "12580477")]).await;
        page.fits("swap").await;
        page.click("Swap").await;
        page.sees("Added 1 Raigeki to the Main Deck, 1 Sangan to the Side Deck.").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_grid_shows_a_cards_text_on_focus_and_on_hover_and_so_does_its_link() {
    walk(async |page| {
        open_deck(page).await;
        let shown = async || {
            let peeks = "[...document.querySelectorAll('.peek')]\
                .filter(it => it.checkVisibility()).map(it => it.dataset.name).join()";
            page.eval(peeks).await
        };
        let point_at = async |selector| {
            let element = page.find(Locator::Css(selector)).await;
            let over = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
            page.client
                .perform_actions(MouseActions::new("mouse".to_owned()).then(over))
                .await
                .unwrap();
        };
        page.click("Grid").await;
        page.find(Locator::Css(".grid")).await;
        page.fits("grid").await;
        point_at("h1").await;
        assert_eq!(shown().await, "");
        page.eval("document.querySelector('#main-53129443 a').focus()").await;
        assert_eq!(shown().await, "Dark Hole");
        point_at("#main-97268402 .tile").await;
        assert_eq!(shown().await, "Effect Veiler");

        page.click("Share").await;
        let link = page.find(Locator::Id("link")).await.prop("value").await.unwrap().unwrap();
        page.click("Log out").await;
        page.sees("You are logged out").await;
        page.client.goto(&link).await.unwrap();
        point_at(".grid .tile").await;
        assert_eq!(shown().await, "Effect Veiler");
        page.fits("shared").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_half_built_condition_outlives_a_hand_an_edit_a_search_an_undo_and_a_reload() {
    walk(async |page| {
        open_deck(page).await;
        page.click("One fewer Fissure").await;
        page.sees("Main Deck: 39").await;
        page.slow_down().await;
        page.click("Build a condition").await;
        page.fill(&[("subject1", "kind:trap"), ("called", "Half")]).await;
        page.click("Undo").await;
        page.sees("Main Deck: 40").await;
        page.click("Draw a sample hand").await;
        page.fill(&[("q", "raigeki")]).await;
        page.click("Add Raigeki").await;
        page.click("Deck check").await;
        page.sees("What the deck cannot use").await;
        page.client.refresh().await.unwrap();
        page.click("Save the condition").await;
        page.sees("Saved the condition \"Half\"").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_has_the_builder_and_the_deck_on_its_first_screen() {
    walk(async |page| {
        open_deck(page).await;
        page.client.set_window_size(390, 900).await.unwrap();
        for part in ["#builder", "#legality", "#section-main li"] {
            let top = page
                .eval(&format!("document.querySelector('{part}').getBoundingClientRect().top"))
                .await;
            assert!(top.as_f64().unwrap() < 844.0, "{part} is {top} px down");
        }
    });
}
