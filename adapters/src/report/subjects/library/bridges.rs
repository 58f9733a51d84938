//! The report of Small World's routes through a deck.

use oddsmith_application::library::decks::DeckView;
use oddsmith_application::library::playing::{Bridges, Route};
use oddsmith_application::names;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::play::Trait;
use serde_json::{Value, json};

use super::playing::{card_json, names_of};
use crate::report::Report;
use crate::report::model::{Page, Sheet, Table, object, row};

/// Which monster leads to which, and through what.
pub fn deck_bridges<'a>(view: &'a DeckView, bridges: &'a Bridges) -> Report<'a> {
    let route_json = |route: &Route| {
        json!({
            "from": card_json(view, route.start),
            "bridge": card_json(view, route.bridge),
            "to": card_json(view, route.end),
            "shared": route.shared.map(Trait::id),
        })
    };
    let gap_json = |&start: &Passcode| {
        let ends: Value =
            bridges.out_of_reach(start).into_iter().map(|end| card_json(view, end)).collect();
        json!({"from": card_json(view, start), "to": ends})
    };
    let json = object! {
        "routes": bridges.routes.iter().map(route_json).collect::<Value>(),
        "out_of_reach": bridges.starts.iter().map(gap_json).collect::<Value>(),
    };
    let row = |route: &Route| {
        let [start, bridge, end] =
            [route.start, route.bridge, route.end].map(|card| json!(view.name_of(card)));
        vec![start, json!(route.shared[0].id()), bridge, json!(route.shared[1].id()), end]
    };
    let header = ["from", "shared_with_bridge", "bridge", "shared_with_found", "to"];
    Report::new(page(view, bridges), json)
        .with_sheet(Sheet::new(header, move || bridges.routes.iter().map(row)))
        .with_notes(&bridges.notes)
}

fn page(view: &DeckView, bridges: &Bridges) -> Page {
    let routes = names::counted(bridges.routes.len(), "route");
    let mut page = Page::titled(format!("{}: {routes} for Small World", view.record.name));
    let mut table = Table::new(&["In the hand", "Bridge", "Finds"]);
    for &start in &bridges.starts {
        let mut name = view.name_of(start);
        let own: Vec<&Route> = bridges.routes.iter().filter(|route| route.start == start).collect();
        for routes in own.chunk_by(|a, b| a.bridge == b.bridge) {
            let with_trait =
                |card, shared| format!("{} ({})", view.name_of(card), trait_name(shared));
            let ends: Vec<String> =
                routes.iter().map(|route| with_trait(route.end, route.shared[1])).collect();
            let bridge = with_trait(routes[0].bridge, routes[0].shared[0]);
            row!(table, std::mem::take(&mut name), bridge, ends.join("; "));
        }
    }
    page.table(table);

    let mut gaps = Table::new(&["In the hand", "Cannot find"]);
    for &start in &bridges.starts {
        match &bridges.out_of_reach(start)[..] {
            [] => {}
            ends if ends.len() > 1 && bridges.routes.iter().all(|route| route.start != start) => {
                row!(gaps, view.name_of(start), "any of them");
            }
            ends => row!(gaps, view.name_of(start), names_of(view, ends)),
        }
    }
    page.table(gaps);
    page.note(
        "Each step needs exactly one of Type, Attribute, Level, ATK and DEF in common, which is in brackets.",
    );
    page
}

fn trait_name(shared: Trait) -> &'static str {
    match shared {
        Trait::Race => "Type",
        Trait::Attribute => "Attribute",
        Trait::Level => "Level",
        Trait::Atk => "ATK",
        Trait::Def => "DEF",
    }
}
