//! The pages of the workbench.

use fantoccini::Locator;

use super::driver::walk;

#[test]
#[ignore = "needs Chromium"]
fn a_visitor_uses_the_workbench() {
    walk(async |page| {
        page.open("/").await;
        for tool in ["Attack", "Duel", "Balance", "Dice", "Check", "Strike", "Timeline"] {
            page.open("/").await;
            page.click(tool).await;
            page.find(Locator::Css("#results svg, #results .heat")).await;
            page.fits(tool).await;
        }
        page.click("Dice").await;
        page.fill(&[("dice", "1d8")]).await;
        page.sees("12.5").await;
        assert_eq!(page.client.current_url().await.unwrap().query(), Some("dice=1d8"));
        page.click("Character").await;
        page.click("Stealth").await;
        page.sees("Link to this roll").await;
        page.fits("character").await;
        page.fill(&[("equipment", "rapier")]).await;
        page.sees("equipment = [\"rapier\"]").await;
        page.click("Roll a round of attacks").await;
        page.sees("Scout: Rapier against AC 15").await;
        page.click("Tune").await;
        page.sees("Break points of power").await;
        page.fits("tune").await;
        page.fill(&[("goal", "win"), ("vary", "second.hp")]).await;
        page.sees("lets the first fighter win").await;
        page.click("Balance").await;
        page.click("Your own formula").await;
        page.fill(&[
            ("weapons-file", "name;might\nOar;30\nPin;15\n"),
            ("armors", "name,hide\nFur,5"),
            (
                "formula",
                "formula = 'hp_lost = might - hide'\n[weapon]\nmight = 0\n[armor]\nhide = 0",
            ),
        ])
        .await;
        page.click("Draw the heat map").await;
        page.sees("Oar").await;
        page.click("Link to this heat map").await;
        page.sees("Pin").await;
    });
}
