//! A deck as those who have its link see it.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::decks::{self, Verdict};
use oddsmith_domain::deck::Section;

use super::decks::exported;
use super::editor::banner;
use super::face::frame;
use super::languages;
use super::reading::{Reader, restriction};
use crate::files::decks::DeckFormat;
use crate::report::decks::{by_kind, section_title};
use crate::web::controls::hidden;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, page};

const PATH: &str = "/shared";

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let verdict =
        decks::shared(&visit.app.library, visit.query.text("link"), &visit.language).await?;
    let Verdict { view, format, .. } = &verdict;
    if let Some(format_name) = visit.query.get("format") {
        return exported(view, format_name);
    }
    let state = languages::adopt_address(visit, PATH);
    let (record, is_list) = (&view.record, state.text("view") == "list");
    let reader = Reader::of(visit, record.deck.all()).await?;
    let view_link = |label: &str, value: &str, is_shown: bool| {
        let address = state.url(PATH, &[("view", value)]);
        html! { a href=(address) data-live aria-current=[is_shown.then_some("true")] { (label) } }
    };
    let body = html! {
        div.heading {
            h1 { (record.name) }
            (languages::switch(visit, PATH, &state).await?)
            nav.switch aria-label="View" { (view_link("List", "list", is_list)) (view_link("Grid", "", !is_list)) }
        }
        section.panel #shared aria-label="Deck" {
            @if record.format.is_banlist_removed {
                p.bad { "Its legality cannot be checked, as it is held to " (record.format) "." }
            } @else {
                (banner(&verdict))
            }
            @for &section in Section::ALL.iter().filter(|&&it| !record.deck.section(it).is_empty()) {
                @let passcodes = record.deck.section(section);
                h2 { (section_title(section, passcodes, &*view.cards)) }
                ul.rows.grid[!is_list].columns[is_list] {
                    @for (passcode, copies) in by_kind(passcodes, &*view.cards) {
                        @let card = view.cards.card(passcode);
                        li class=[card.map(frame)] {
                            b { (copies) }
                            @if !is_list { (reader.tile(card)) }
                            (reader.held(view, passcode, restriction(Some(format), card)))
                        }
                    }
                }
            }
        }
        section.panel {
            p.actions {
                span.note { "Export" }
                @for format in DeckFormat::ALL {
                    a.chip href=(state.url(PATH, &[("format", format.id())])) { "." (format.extension()) }
                }
            }
            @if visit.actor.is_some() { (copy_form(visit, &verdict)) }
        }
    };
    page(&record.name, body)
}

fn copy_form(visit: &Visit, Verdict { view, format, .. }: &Verdict) -> Markup {
    let mut fields = Fields::default();
    fields.set("called", view.record.name.clone());
    let controls = html! {
        (hidden("list", DeckFormat::Ydke.write(view)))
        @if let Some(list) = &format.banlist { (hidden("banlist", &list.name)) }
        @if let Some(region) = format.region { (hidden("region", region.id())) }
        @if let Some(cap) = view.record.format.points { (hidden("points", cap)) }
        (fields.input("called", "Name", ""))
        button { "Copy to my decks" }
    };
    visit.post("/decks/import", controls)
}
