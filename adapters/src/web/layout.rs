//! The frame around every page.

use maud::{DOCTYPE, Markup, html};

use super::fields::url;
use super::navigation::{DESIGNER, Link, WORKBENCH};
use super::undo;
use super::visit::Visit;
use crate::content::SRD_CREDIT;

pub(super) fn document(visit: &Visit, title: &str, body: &Markup) -> String {
    let ledger = &visit.app.ledger;
    let notice = ledger.take_notice(&visit.token);
    let address = visit.address();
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
                link rel="stylesheet" href="/assets/designer.css";
                link rel="stylesheet" href="/assets/workbench.css";
                script type="module" src="/assets/app.js" {}
                script type="module" src="/assets/charts.js" {}
                script type="module" src="/assets/editor.js" {}
            }
            body {
                a.skip href="#main" { "Skip to the content" }
                header {
                    a.brand href="/" {
                        img src="/assets/icon.svg" alt="" width="22" height="22";
                        "oddsmith"
                    }
                    nav aria-label="Deck designer" { (links(visit, DESIGNER)) }
                    nav aria-label="Workbench" { (links(visit, WORKBENCH)) }
                    div.who {
                        @if let Some(actor) = &visit.actor {
                            a href="/files" { "Files" }
                            a href="/account" { (actor.name()) }
                            (visit.post("/logout", html! { button.quiet { "Log out" } }))
                        } @else { a.button href=(log_in_url(visit, &address)) { "Log in" } }
                    }
                }
                main #main data-address=(address) {
                    @if let Some(details) = notice.as_ref().and_then(|it| ledger.details(it)) {
                        section.panel #outcome role="status" { (details) }
                    }
                    (body)
                }
                footer.note {
                    (SRD_CREDIT) " " a href="/notices" { "Notices" } " · " a href="/api" { "API" }
                }
                div #toast aria-live="polite" {
                    @if let Some(notice) = notice.filter(|notice| !notice.said.is_empty()) {
                        div.notice { p { (notice.said) } (undo::button(visit, &notice.id)) }
                    }
                }
            }
        }
    };
    markup.into_string()
}

fn log_in_url(visit: &Visit, address: &str) -> String {
    let is_about_logging_in = ["/login", "/signup", "/setup"].contains(&visit.path.as_str());
    let next = if is_about_logging_in { visit.fields.text("next") } else { address };
    url("/login", [("next", next)].into_iter().filter(|&(_, next)| next != "/"))
}

fn links(visit: &Visit, links: &[Link]) -> Markup {
    // `/deck` belongs to `/decks`, and `/strategy` to `/strategies`.
    let is_here = |link: &Link| {
        visit.path.starts_with(link.path.trim_end_matches("ies").trim_end_matches('s'))
    };
    html! {
        @for link in links {
            a href=(link.path) aria-current=[is_here(link).then_some("page")] { (link.name) }
        }
    }
}
