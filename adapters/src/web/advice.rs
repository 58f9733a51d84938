//! Hints, as the controls that act on them.

use oddsmith_application::Hint;

/// The web app's [`Wording`](oddsmith_application::Wording).
pub(super) fn with_controls(message: &str, hint: &Hint) -> String {
    let advice = match hint {
        Hint::Correct(field) => return format!("{}: {message}", control(field)),
        Hint::With(field) => &format!(" with {}", control(field)),
        Hint::Times(times) => &format!(", with {times} in “Times”"),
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
        Hint::ChooseBanlist => ", or choose another as “Its banlist”",
        Hint::NameLanguage => "; choose its language as “Their language”",
        Hint::StartCollection => "; add cards to it under “Collection”",
        Hint::AddCopies => ". To count them on top, choose “Add the listed copies to mine”",
        Hint::ReplaceCollection => ". To have fewer, choose “Own just the listed copies”",
        Hint::SetFormat => " as “Its banlist”",
        Hint::SwapCards => " first, or remove one",
        other => return Hint::plainly(message, other),
    };
    format!("{message}{advice}")
}

/// The label of the control that fills a field of a request, or that has this key in a form.
fn label(field: &str) -> Option<&'static str> {
    Some(match field.replace('-', "_").as_str() {
        "ac" => "Armour class",
        "attacker" => "Attacker's statistics",
        "attacks" => "Attacks",
        "banlist" => "Banlist",
        "character" => "A character's file",
        "columns" => "Columns",
        "crit" => "Fixed critical",
        "critical_on" => "Critical from",
        "damage" => "Damage",
        "explode_depth" => "Explode at most",
        "filters" => "Only rows where",
        "first_hit" => "On the first hit",
        "half_on_success" => "Half on a success",
        "hits" => "Hits",
        "hp" => "HP",
        "magic_bonus" => "Magic bonus",
        "magic_crit" => "Magic critical",
        "on_critical" => "On a critical hit",
        "points" => "Cap on points",
        "points_from" => "Points from",
        "points_to" => "Points up to",
        "power_bonus" => "Power bonus",
        "range" => "Range",
        "region" => "Region",
        "replace" => "Replace one of that name",
        "runs" => "Runs",
        "scores_seed" => "Seed of the scores",
        "strategy" => "Roles from",
        "subject" => "Their roll",
        "table" => "A lookup table",
        "target" => "Who is hit",
        "timed" => "By the weapons' intervals",
        "times" => "Times",
        "tolerance" => "Tolerance",
        "top" => "Best and worst",
        "two_handed" => "In both hands",
        "vary" => "Compare values",
        "want" => "Condition",
        "weapon" => "Weapon",
        _ => return None,
    })
}

/// How a message names a field: by its label in quotes, or else as it is in the address.
pub(super) fn control(field: &str) -> String {
    label(field).map_or_else(|| field.to_owned(), |label| format!("“{label}”"))
}
