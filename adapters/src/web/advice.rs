//! Hints, as the controls that act on them.

use oddsmith_application::Hint;

/// The web app's [`Wording`](oddsmith_application::Wording).
pub(super) fn with_controls(message: &str, hint: &Hint) -> String {
    let advice = match hint {
        Hint::Correct(field) => return format!("“{}”: {message}", label(field)),
        // A roll has a link that replays it.
        Hint::Replay(_) => return String::new(),
        Hint::MapColumn => "; rename one, or fill in “Columns”, as in power=Damage",
        Hint::SkipBadRows => "; mend them, or tick “Skip bad rows”",
        Hint::LoosenFilters => " “Only rows where”",
        Hint::NarrowRange => "; a narrower “Range” tries every value",
        Hint::SampleRuns => "; sample them with “Runs”",
        Hint::NameWeapon => "; name one in “Weapon”",
        Hint::AddHomebrew => " (this server may lack its homebrew)",
        Hint::ForceCardRemoval => "; tick “Even if decks hold it”",
        other => return Hint::plainly(message, other),
    };
    format!("{message}{advice}")
}

/// The label of the control that fills a field of a request.
fn label(field: &str) -> &str {
    match field {
        "columns" => "Columns",
        "filters" => "Only rows where",
        "tolerance" => "Tolerance",
        "vary" => "Compare values",
        "runs" => "Runs",
        "times" => "Times",
        "damage" => "Damage",
        "half_on_success" => "Half on a success",
        "first_hit" => "On the first hit",
        "on_critical" => "On a critical hit",
        "character" => "A character's file",
        "subject" => "Their roll",
        "weapon" => "Weapon",
        "two_handed" => "In both hands",
        field => field,
    }
}
