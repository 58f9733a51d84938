//! The names of cards in a list, each of which shows its card's text on hover and on focus.

use std::collections::BTreeMap;

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::cards;
use oddsmith_application::library::decks::DeckView;
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::Format;

use super::face::{art, frame, picture};
use super::links::card_url;
use crate::report::cards::{figures, type_line};
use crate::report::search::standing_text;
use crate::web::visit::Visit;

pub(super) struct Reader<'a> {
    visit: &'a Visit,
    texts: BTreeMap<Passcode, String>,
}

impl<'a> Reader<'a> {
    pub(super) async fn of(
        visit: &'a Visit,
        cards: impl Iterator<Item = Passcode>,
    ) -> Result<Self> {
        let texts = cards::texts(&visit.app.library, cards.collect(), &visit.language).await?;
        Ok(Self { visit, texts })
    }

    /// A card's name, with `more` after it. It leads to the card's page for those who may see that.
    pub(super) fn named(&self, card: &Card, more: Markup) -> Markup {
        html! {
            div.named {
                @if self.visit.actor.is_some() {
                    a href=(card_url(card.id)) { (card.name) }
                } @else {
                    a tabindex="0" { (card.name) }
                }
                (more)
                (self.peek(card))
            }
        }
    }

    /// The same for a card of a deck, which the library may lack.
    pub(super) fn held(&self, view: &DeckView, passcode: Passcode, more: Markup) -> Markup {
        match view.cards.card(passcode) {
            Some(card) => self.named(card, more),
            None => html! { div.named { (view.name_of(passcode)) (more) } },
        }
    }

    /// The picture that a card has in a grid. A tap on it shows the text, where nothing can hover.
    pub(super) fn tile(&self, card: Option<&Card>) -> Markup {
        html! { div.tile tabindex="-1" { @if let Some(card) = card { (art(self.visit, card)) } } }
    }

    /// What floats over the page while its card is pointed at.
    pub(super) fn peek(&self, card: &Card) -> Markup {
        html! {
            div class={ "peek " (frame(card)) } role="tooltip" data-name=(card.name) {
                (picture(self.visit, card).unwrap_or_default())
                b { (type_line(card)) " " (figures(card)) }
                p { (self.texts.get(&card.id).map_or("", String::as_str)) }
            }
        }
    }
}

/// What a banlist says of a card.
pub(super) fn status(format: &Format, card: &Card) -> Markup {
    let standing = format.standing(card);
    let class = format!("status copies-{}", standing.status.copies());
    html! { em class=(class) { (standing_text(card, standing)) } }
}

/// The [`status`] of a card that is limited, or that costs points.
pub(super) fn restriction(format: Option<&Format>, card: Option<&Card>) -> Markup {
    let Some((format, card)) = format.filter(|it| it.banlist.is_some()).zip(card) else {
        return html! {};
    };
    let is_free = format.limit(card) >= oddsmith_domain::deck::MAX_COPIES && format.cost(card) == 0;
    if is_free {
        html! {}
    } else {
        status(format, card)
    }
}
