//! The editor's address, which holds its search, its half-built condition and its panel.

use oddsmith_application::library::decks::DeckRecord;

use crate::web::designer::offers::DOWNLOAD;
use crate::web::designer::seen::SEEN;
use crate::web::fields::Fields;
use crate::web::visit::Visit;

/// The field of a form's action that holds the path of the panel to go back to.
const PANEL: &str = "panel";
/// The fields that belong to some panel, and that no other has any use for.
const OF_A_PANEL: [&str; 17] = [
    "hand",
    "want",
    "hold",
    "keep-summon",
    "step",
    "sizes",
    "least",
    "most",
    "fix",
    "plan",
    "other",
    "list",
    "seed",
    "size",
    "around",
    "side",
    "mine",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Panel {
    /// The odds too, which a phone shows after the deck and not before it.
    Deck,
    Odds,
    Played,
    Check,
    Suggestions,
    Completion,
    Optimizer,
    Siding,
    Comparison,
    Missing,
}

#[derive(Clone)]
pub(super) struct Place {
    pub(super) panel: Panel,
    pub(super) fields: Fields,
}

impl Panel {
    /// Each with its path and its tab.
    pub(super) const ALL: [(Self, &str, &str); 10] = [
        (Self::Deck, "/deck", "Deck"),
        (Self::Odds, "/deck/odds", "Odds"),
        (Self::Played, "/deck/played", "Played odds"),
        (Self::Check, "/deck/check", "Deck check"),
        (Self::Suggestions, "/deck/suggest", "Suggestions"),
        (Self::Completion, "/deck/complete", "Complete"),
        (Self::Optimizer, "/deck/optimize", "Optimizer"),
        (Self::Siding, "/deck/plans", "Siding"),
        (Self::Comparison, "/deck/compare", "Comparison"),
        (Self::Missing, "/deck/missing", "To buy"),
    ];

    pub(super) fn path(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Place {
    /// Where a visit is, or where its form was, now that the deck has this name.
    pub(super) fn of(visit: &Visit, deck: &str) -> Self {
        let path = visit.query.get(PANEL).filter(|_| !visit.form.pairs.is_empty());
        let path = path.unwrap_or(&visit.path);
        let found = Panel::ALL.iter().find(|(_, known, _)| *known == path);
        let panel = found.map_or(Panel::Deck, |&(panel, ..)| panel);
        let mut place = Self { panel, fields: visit.query.clone() };
        place = place.without(&["deck", SEEN, PANEL, DOWNLOAD, "lang", "id"]);
        place.fields.pairs.insert(0, ("deck".to_owned(), deck.to_owned()));
        place
    }

    pub(super) fn url(&self, changes: &[(&str, &str)]) -> String {
        self.fields.url(self.panel.path(), changes)
    }

    pub(super) fn without(mut self, keys: &[&str]) -> Self {
        self.fields.pairs.retain(|(key, _)| !keys.contains(&key.as_str()));
        self
    }

    /// The same search and half-built condition, beside a fresh panel.
    pub(super) fn at(&self, panel: Panel) -> Self {
        Self { panel, ..self.clone().without(&OF_A_PANEL) }
    }

    /// Without what sets off a long search, which typing or an edit is not to wait for.
    pub(super) fn idle(&self) -> Self {
        self.clone().without(match self.panel {
            Panel::Optimizer => &["want"],
            Panel::Completion => &["seed"],
            _ => &[],
        })
    }

    /// The action of a form that changes the deck and comes back here. A sample hand is dropped, as
    /// it was drawn before the change.
    pub(super) fn action(&self, path: &str, record: &DeckRecord) -> String {
        let back = self.idle().without(&["hand", "swap"]);
        let panel = if self.panel == Panel::Deck { "" } else { self.panel.path() };
        back.fields.url(path, &[(PANEL, panel), (SEEN, &identity(record))])
    }
}

/// How a form names a deck and the revision that it saw.
pub(in crate::web::designer) fn identity(record: &DeckRecord) -> String {
    format!("{}.{}", record.id.unwrap_or_default(), record.revision)
}
