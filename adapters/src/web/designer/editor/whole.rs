//! What is done to a deck as a whole: sharing, exporting, renaming, copying, clearing and deleting.

use maud::{Markup, html};
use oddsmith_application::library::Library;
use oddsmith_application::library::decks::{self, DeckRecord};
use oddsmith_application::{Error, Result, names};

use super::changing::{IfStale, changed, sent, target, weight};
use super::desk::Desk;
use super::place::Place;
use crate::files::decks::DeckFormat;
use crate::web::change::{Change, Undo};
use crate::web::controls::hidden;
use crate::web::designer::links::deck_url;
use crate::web::designer::seen::{must_be_current, revision};
use crate::web::fields::{Fields, url};
use crate::web::token::Token;
use crate::web::visit::{Reply, Visit};

const ACTIONS: [&str; 4] = ["rename", "copy", "clear", "delete"];

pub(in crate::web) async fn manage(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let new_name = sent(visit).text("name");
    let deck = target(visit, IfStale::Refuse)?;
    let change = match sent(visit).text("action") {
        "rename" => {
            let rename = async |draft: &Library, record: &DeckRecord| {
                decks::rename(draft, actor, &record.name, new_name).await
            };
            let (revised, _) = decks::revise(library, actor, &deck, rename).await?;
            let said = format!("Renamed {} to {}.", revised.before.name, revised.after.name);
            changed(visit, revised, &said, &["action", "name"])
        }
        "clear" => {
            let clear =
                async |draft: &Library, it: &DeckRecord| decks::clear(draft, actor, &it.name).await;
            let (revised, _) = decks::revise(library, actor, &deck, clear).await?;
            let cards = names::counted(revised.before.deck.all().count(), "card");
            let said = format!("Removed {cards} from {}, which is now empty.", revised.before.name);
            changed(visit, revised, &said, &["action"])
        }
        "copy" => {
            let name = decks::locate(library, actor, &target(visit, IfStale::Merge)?).await?.name;
            let copy = decks::copy(library, actor, &name, new_name).await?.name;
            let place = Place::of(visit, &copy).without(&["action", "name"]);
            Change::new(place.url(&[]), format!("Copied {name}. This is the copy, {copy}."))
        }
        "delete" => deleted(decks::discard(library, actor, &deck).await?),
        other => return Err(Error::invalid(names::unknown("action", other, ACTIONS))),
    };
    Ok(change.into())
}

fn deleted(record: DeckRecord) -> Change {
    let change = Change::new("/decks", format!("Deleted the deck {}.", record.name));
    change.with_undo(Undo::new(deck_url(&record.name), weight(&record), move |library, actor| {
        let record = record.clone();
        async move { decks::restore(&library, &actor, &record).await }
    }))
}

pub(in crate::web) async fn share(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let deck = target(visit, IfStale::Merge)?;
    let record = decks::locate(library, actor, &deck).await?;
    let name = &record.name;
    let said = match sent(visit).text("action") {
        "share" => {
            decks::share(library, actor, &deck, &Token::fresh()?.to_string()).await?;
            format!("Whoever has the link can now read {name}.")
        }
        "withdraw" => {
            must_be_current(visit, &decks::link(library, actor, &record).await?, "the link")?;
            decks::withdraw(library, actor, &deck).await?;
            format!("The link to {name} no longer works.")
        }
        other => {
            return Err(Error::invalid(names::unknown("action", other, ["share", "withdraw"])));
        }
    };
    Ok(Change::new(Place::of(visit, name).without(&["action"]).url(&[]), said).into())
}

/// The deck's link, or the button that makes one.
pub(super) async fn sharing(desk: &Desk<'_>) -> Result<Markup> {
    let link = decks::link(desk.library, desk.actor, desk.record()).await?;
    let Some(token) = &link else {
        let button = html! { button.quiet #share name="action" value="share" { "Share" } };
        return Ok(desk.post("/deck/share", button));
    };
    let address = desk.visit.app.origin.url() + &url("/shared", [("link", token.as_str())]);
    let controls = html! {
        label.address {
            span { "Whoever has this link can read the deck" }
            input #link value=(address) readonly;
        }
        button.quiet type="button" data-copies="link" { "Copy the link" }
        (revision(&link))
        button.danger #withdraw name="action" value="withdraw" { "Withdraw" }
    };
    let question = "Withdraw the link? It will never work again.";
    Ok(desk.visit.post_after_asking(&desk.action("/deck/share"), question, controls))
}

pub(super) fn forms(desk: &Desk<'_>) -> Markup {
    let (visit, name) = (desk.visit, desk.record().name.as_str());
    let action = desk.action("/deck/manage");
    let typed = if visit.path == "/deck/manage" { &visit.fields } else { &Fields::default() };
    let rename_or_copy = html! {
        (typed.input("name", "Another name", ""))
        button.quiet name="action" value="rename" { "Rename" }
        button.quiet name="action" value="copy" { "Copy" }
    };
    let asking = |label: &str, question: String| {
        let controls = html! { (hidden("action", label.to_lowercase())) button.danger { (label) } };
        visit.post_after_asking(&action, &question, controls)
    };
    let export = |format: &str| url("/deck/export", [("deck", name), ("format", format)]);
    let tried = ["banlist", "region"].map(|key| (key, desk.place.fields.text(key)));
    html! {
        div #whole {
            h2 { "The whole deck" }
            p.actions {
                span.note { "Export" }
                @for format in DeckFormat::ALL { a.chip href=(export(format.id())) { "." (format.extension()) } }
                a.chip href=(export("json")) title="With its format and siding plans" { ".json" }
                a.chip href=(url("/deck/sheet", [("deck", name)].into_iter().chain(tried))) {
                    "Tournament sheet"
                }
            }
            (visit.post(&action, rename_or_copy))
            div.actions {
                (asking("Clear", format!("Remove every card from {name}?")))
                (asking("Delete", format!("Delete the deck {name}?")))
            }
        }
    }
}
