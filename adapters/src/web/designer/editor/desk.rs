//! What every part of the editor is drawn from.

use maud::{Markup, html};
use oddsmith_application::library::decks::{DeckRecord, DeckSource, DeckView};
use oddsmith_application::library::{Actor, Library};

use super::place::Place;
use crate::web::designer::effects::Effects;
use crate::web::designer::offers::Offers;
use crate::web::designer::reading::Reader;
use crate::web::visit::Visit;

pub(super) struct Desk<'a> {
    pub(super) visit: &'a Visit,
    pub(super) library: &'a Library,
    pub(super) actor: &'a Actor,
    pub(super) view: &'a DeckView,
    pub(super) place: Place,
    pub(super) effects: Effects,
    /// It has the texts of the deck's cards.
    pub(super) reader: Reader<'a>,
    pub(super) offers: Offers<'a>,
}

impl Desk<'_> {
    pub(super) fn record(&self) -> &DeckRecord {
        &self.view.record
    }

    pub(super) fn source(&self) -> DeckSource {
        DeckSource::Saved(self.record().name.clone())
    }

    pub(super) fn action(&self, path: &str) -> String {
        self.place.action(path, self.record())
    }

    /// A form that changes the deck.
    pub(super) fn post(&self, path: &str, controls: Markup) -> Markup {
        self.visit.post(&self.action(path), controls)
    }

    /// The hidden fields by which a form that has controls for its `own` keeps the rest of the place.
    pub(super) fn state_but(&self, own: &[&str]) -> Markup {
        self.place.idle().fields.hidden_but(own)
    }

    /// A form whose panel follows its controls.
    pub(super) fn ask(&self, own: &[&str], controls: Markup) -> Markup {
        html! {
            form action=(self.place.panel.path()) data-live {
                (self.state_but(own))
                (controls)
                noscript { button { "Show" } }
            }
        }
    }
}
