//! A card drawn as a card.

use std::path::PathBuf;

use maud::{Markup, html};
use oddsmith_domain::card::{Card, CardType, Passcode};

use super::links::card_url;
use crate::report::cards::{figures, type_line};
use crate::web::visit::Visit;

/// The types that give a monster its colour. Of several, the first counts.
const COLOURED_TYPES: [CardType; 7] = [
    CardType::Token,
    CardType::Link,
    CardType::Xyz,
    CardType::Synchro,
    CardType::Fusion,
    CardType::Ritual,
    CardType::Effect,
];
/// The extensions under which a picture is looked for, each with its media type.
const PICTURE_FORMATS: [(&str, &str); 4] =
    [("jpg", "image/jpeg"), ("jpeg", "image/jpeg"), ("png", "image/png"), ("webp", "image/webp")];

pub(super) struct Picture {
    pub(super) path: PathBuf,
    pub(super) media_type: &'static str,
}

/// A card without its text, whose name leads to its page and has `more` after it.
pub(super) fn linked_face(visit: &Visit, card: &Card, more: Markup) -> Markup {
    face(visit, card, html! { a href=(card_url(card.id)) { (card.name) } (more) }, None)
}

/// A card as its own page shows it.
pub(super) fn full_face(visit: &Visit, card: &Card, name: &str, text: &str) -> Markup {
    face(visit, card, html! { (name) }, Some(text))
}

/// The classes that colour a card's frame.
pub(super) fn frame(card: &Card) -> String {
    let colour = if card.is_monster() {
        let coloured = COLOURED_TYPES.into_iter().find(|&card_type| card.is(card_type));
        coloured.map_or("normal", CardType::id)
    } else {
        card.kind.id()
    };
    let pendulum = if card.is(CardType::Pendulum) { " pendulum" } else { "" };
    format!("frame {colour}{pendulum}")
}

pub(super) fn find_picture(visit: &Visit, artwork: Passcode) -> Option<Picture> {
    let folder = visit.app.settings.pictures.as_ref()?;
    for (extension, media_type) in PICTURE_FORMATS {
        let path = folder.join(format!("{artwork}.{extension}"));
        if path.is_file() {
            return Some(Picture { path, media_type });
        }
    }
    None
}

fn face(visit: &Visit, card: &Card, name: Markup, text: Option<&str>) -> Markup {
    html! {
        article class={ "face " (frame(card)) } {
            div.name { (name) }
            (art(visit, card))
            div.box {
                b { "[" (type_line(card).replace('/', " / ")) "]" }
                @if let Some(text) = text { p { (text) } }
                span { (figures(card)) }
            }
        }
    }
}

/// The first artwork that has a picture. Only those who are logged in are served any.
pub(super) fn picture(visit: &Visit, card: &Card) -> Option<Markup> {
    visit.actor.as_ref()?;
    let artwork = card.passcodes().find(|&artwork| find_picture(visit, artwork).is_some())?;
    Some(html! { img.art src={ "/picture?id=" (artwork) } alt="" loading="lazy"; })
}

/// A card's picture, or else a word in its place.
pub(super) fn art(visit: &Visit, card: &Card) -> Markup {
    picture(visit, card).unwrap_or_else(|| {
        let word = card.attribute.map_or(card.kind.id(), |attribute| attribute.id());
        html! { div.art aria-hidden="true" { (word) } }
    })
}
