//! The frame around every page, and the files that it loads.

use maud::{DOCTYPE, Markup, html};

use super::visit::Visit;

/// Each tool of the workbench: its address, name and purpose.
pub(super) const WORKBENCH: [(&str, &str, &str); 7] = [
    ("/attack", "Attack", "One blow step by step, and the odds of every amount of damage."),
    ("/duel", "Duel", "Two fighters turn by turn, and each one's chance of winning."),
    ("/balance", "Balance", "A heat map of your weapons against your armours, under your formula."),
    ("/dice", "Dice", "Any notation, with every die shown and its exact distribution."),
    ("/check", "Check", "A d20 against a difficulty, with modifiers and advantage."),
    ("/character", "Character", "A sheet that explains its numbers. Click a skill to roll it."),
    (
        "/timeline",
        "Timeline",
        "Which hits land through invincibility frames, and why the rest do not.",
    ),
];

/// Each part of the deck designer.
pub(super) const DESIGNER: [(&str, &str, &str); 4] = [
    ("/cards", "Cards", "Search the library by name, type, effect and level."),
    ("/decks", "Decks", "Build a deck while its legality and opening odds follow."),
    ("/generate", "Generate", "A deck at random, by effects or from a strategy."),
    ("/strategies", "Strategies", "The combos of effects that generated decks are built on."),
];

pub(super) fn asset(path: &str) -> Option<(&'static str, &'static str)> {
    Some(match path {
        "/assets/report.css" => ("text/css; charset=utf-8", crate::report::html::STYLE),
        "/assets/app.css" => ("text/css; charset=utf-8", include_str!("assets/app.css")),
        "/assets/app.js" => ("text/javascript; charset=utf-8", include_str!("assets/app.js")),
        "/assets/icon.svg" => ("image/svg+xml", include_str!("assets/icon.svg")),
        _ => return None,
    })
}

pub(super) fn document(visit: &Visit, title: &str, body: &Markup) -> String {
    // `/deck` belongs to `/decks`, and `/strategy` to `/strategies`.
    let here = |path: &str| {
        visit.path.starts_with(path.trim_end_matches("ies").trim_end_matches('s')).then_some("page")
    };
    let links = |links: &[(&str, &str, &str)]| html! { @for (path, name, _) in links { a href=(path) aria-current=[here(path)] { (name) } } };
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · oddsmith" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/report.css";
                link rel="stylesheet" href="/assets/app.css";
                script src="/assets/app.js" defer {}
            }
            body {
                a.skip href="#main" { "Skip to the content" }
                header {
                    a.brand href="/" { img src="/assets/icon.svg" alt="" width="22" height="22"; "oddsmith" }
                    nav aria-label="Deck designer" { (links(&DESIGNER)) }
                    nav aria-label="Workbench" { (links(&WORKBENCH)) }
                    div.who {
                        @if let Some(actor) = &visit.actor {
                            a href="/account" { (actor.name()) }
                            (visit.post("/logout", html! { button.quiet { "Log out" } }))
                        } @else { a.button href="/login" { "Log in" } }
                    }
                }
                main #main { (body) }
                div #toast aria-live="assertive" {}
            }
        }
    };
    markup.into_string()
}
