//! A card drawn as a card.

use std::path::PathBuf;

use maud::{Markup, html};
use oddsmith_domain::card::{Card, CardType, Passcode};

use super::card_url;
use crate::report::cards::{figures, type_line};
use crate::web::visit::Visit;

/// The classes that colour a card's frame.
pub(super) fn frame(card: &Card) -> String {
    use CardType::{Effect, Fusion, Link, Pendulum, Ritual, Synchro, Token, Xyz};
    let own =
        [Token, Link, Xyz, Synchro, Fusion, Ritual, Effect].into_iter().find(|&kind| card.is(kind));
    let colour =
        if card.is_monster() { own.map_or("normal", CardType::id) } else { card.kind.id() };
    format!("frame {colour}{}", if card.is(Pendulum) { " pendulum" } else { "" })
}

/// The file of a card's picture, and its media type.
pub(super) fn picture(visit: &Visit, card: Passcode) -> Option<(PathBuf, &'static str)> {
    let folder = visit.app.settings.pictures.as_ref()?;
    let kinds = [
        ("jpg", "image/jpeg"),
        ("jpeg", "image/jpeg"),
        ("png", "image/png"),
        ("webp", "image/webp"),
    ];
    kinds
        .into_iter()
        .map(|(extension, kind)| (folder.join(format!("{card}.{extension}")), kind))
        .find(|(path, _)| path.is_file())
}

/// `text` is given on the card's own page.
pub(super) fn face(visit: &Visit, card: &Card, name: &str, text: Option<&str>) -> Markup {
    let art = card.passcodes().find(|&own| picture(visit, own).is_some());
    html! {
        article class={ "face " (frame(card)) } {
            strong.name { @if text.is_some() { (name) } @else { a href=(card_url(card.id)) { (name) } } }
            @if let Some(art) = art { img.art src={ "/picture?id=" (art) } alt="" loading="lazy"; } @else {
                div.art aria-hidden="true" { (card.attribute.map_or(card.kind.id(), |attribute| attribute.id())) }
            }
            div.box { b { "[" (type_line(card).replace('/', " / ")) "]" } @if let Some(text) = text { p { (text) } } span { (figures(card)) } }
        }
    }
}
