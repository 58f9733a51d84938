//! Accounts and passwords.

use super::driver::walk;
use crate::web_client::PASSWORD;

#[test]
#[ignore = "needs Chromium"]
fn a_player_signs_up_searches_and_logs_out_and_in() {
    walk(async |page| {
        page.sign_up().await;
        page.click("Cards").await;
        page.click("Next").await;
        page.sees("page 2 of").await;
        page.fits("cards").await;
        page.click("Criteria").await;
        page.fill(&[("attribute", "light"), ("q", "effect veil")]).await;
        page.sees("1 card").await;
        page.click("Effect Veiler").await;
        page.sees("hand trap").await;
        page.sees("97268402").await;
        page.fits("card").await;
        page.click("Log out").await;
        page.click("Log in").await;
        page.fill(&[("name", "duelist"), ("password", "not the password")]).await;
        page.control("password").await.send_keys("\u{e007}").await.unwrap();
        page.sees("is wrong").await;
        page.fill(&[("password", &format!("{PASSWORD}\u{e007}"))]).await;
        page.sees("Welcome, duelist").await;
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_sets_and_changes_a_password_once_and_says_so() {
    walk(async |page| {
        page.open(&page.site.invitation).await;
        page.fill(&[("password", PASSWORD), ("again", "correct house")]).await;
        page.click("Set the password").await;
        page.sees("two new passwords differ").await;
        page.fill(&[("again", PASSWORD)]).await;
        page.double_click("Set the password").await;
        page.sees("The password is set").await;
        page.click("owner").await;
        page.fill(&[("current", PASSWORD), ("password", "a new one"), ("again", "a new one")])
            .await;
        page.slow_down().await;
        page.double_click("Change the password").await;
        page.sees("Your password is changed").await;
        assert_eq!(page.eval("document.querySelector('[name=current]').value").await, "");
    });
}
