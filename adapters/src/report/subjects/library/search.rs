//! The report of a search for cards.

use oddsmith_application::Hint;
use oddsmith_application::library::cards::Found;
use oddsmith_application::names::counted;
use oddsmith_domain::card::Card;
use oddsmith_domain::deck::{Standing, Status};
use serde_json::{Value, json};

use super::cards::{card_json, figures, type_line};
use crate::report::Report;
use crate::report::model::{Cell, Json, Line, Page, Sheet, Table, object};

/// The cards that a search found.
pub fn card_search(found: &Found) -> Report<'_> {
    let found_json = move |card| {
        let mut json = card_json(card);
        if let Some(collection) = &found.owned {
            json.insert("owned", collection.copies(card));
        }
        if let Some(standing) = standing(found, card) {
            json.extend(object! {
                "status": standing.status.id(),
                "limit": standing.status.copies(),
                "points": standing.points,
                "judged_as": standing.artwork.0,
            });
        }
        json
    };
    let mut json = object! {
        "total": found.total,
        "cards": Json::list(move || found.cards.iter().map(found_json)),
    };
    if let Some(name) = list_name(found) {
        json.insert("banlist", name);
    }
    Report::new(page(found), json).with_sheet(sheet(found)).with_notes(&found.notes)
}

/// `Limited`, `Limited as 504700001` where only that passcode is, or `33 points`.
pub(crate) fn standing_text(card: &Card, standing: Standing) -> String {
    let status = match standing.status {
        Status::Forbidden => "Forbidden",
        Status::Limited => "Limited",
        Status::SemiLimited => "Semi-Limited",
        Status::Unlimited => "Unlimited",
        Status::Unlisted => "Unlisted",
        Status::Unreleased => "Unreleased",
        _ => "Barred",
    };
    let points = standing.points.filter(|_| standing.status.copies() > 0);
    let text = match points.map(|points| counted(points as usize, "point")) {
        Some(points) if standing.status == Status::Unlimited => points,
        Some(points) => format!("{status}, {points}"),
        None => status.to_owned(),
    };
    if standing.artwork == card.id { text } else { format!("{text} as {}", standing.artwork) }
}

fn standing(found: &Found, card: &Card) -> Option<Standing> {
    found.format.as_ref().map(|format| format.standing(card))
}

fn list_name(found: &Found) -> Option<&str> {
    Some(&found.format.as_ref()?.banlist.as_ref()?.name)
}

fn page(found: &Found) -> Page {
    let mut titles = Vec::from_iter(found.owned.as_ref().map(|_| ">Owned"));
    titles.extend([">Passcode", "Name"]);
    titles.extend(found.format.as_ref().map(|_| "Status"));
    titles.extend(["Type", ""]);
    let mut table = Table::new(&titles);
    for card in &found.cards {
        let owned = found.owned.as_ref().map(|owned| owned.copies(card).to_string());
        let mut cells = Vec::from_iter(owned);
        cells.extend([card.id.to_string(), card.name.clone()]);
        cells.extend(standing(found, card).map(|standing| standing_text(card, standing)));
        cells.extend([type_line(card), figures(card)]);
        table.rows.push(cells.into_iter().map(Cell::from).collect());
    }
    let mut page = Page::default();
    page.table(table);
    let shown = found.cards.len();
    page.result(match found.total {
        0 => Line::from("No card matches."),
        total if shown < total => {
            Line::sentence(format!("{shown} of {total} cards"), Hint::ListAllCards)
        }
        total => Line::from(format!("{}.", counted(total, "card"))),
    });
    if let Some(name) = list_name(found) {
        page.note(format!("The banlist is {name}."));
    }
    page
}

fn sheet(found: &Found) -> Sheet<'_> {
    let row = move |card: &Card| {
        let mut cells: Vec<Value> = vec![
            json!(card.id.0),
            json!(card.name),
            json!(type_line(card)),
            json!(figures(card)),
            json!(card.facts.effects.join(" ")),
        ];
        cells.extend(found.owned.as_ref().map(|owned| json!(owned.copies(card))));
        if let Some(Standing { status, points, .. }) = standing(found, card) {
            cells.extend([json!(status.id()), json!(status.copies()), json!(points)]);
        }
        cells
    };
    let mut header = vec!["id", "name", "type", "figures", "effects"];
    header.extend(found.owned.as_ref().map(|_| "owned"));
    if found.format.is_some() {
        header.extend(["status", "limit", "points"]);
    }
    Sheet::new(header, move || found.cards.iter().map(row))
}
