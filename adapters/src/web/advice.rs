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
        Hint::MapColumn => "; choose the column from the menus under its table",
        Hint::RunAsScript => "; run it on the Script page",
        Hint::SampleAsScript => " on the Script page",
        Hint::ListOutcomes | Hint::ListRows | Hint::ShowInFull => "; the JSON file has it all",
        Hint::Use(_) => ", which is one of the “Switches”",
        Hint::SkipBadRows => "; mend them, or tick “Skip bad rows”",
        Hint::LoosenFilters => " “Only rows where”",
        Hint::NarrowRange => "; a narrower “Range” tries every value",
        Hint::SampleRuns => "; sample them with “Runs”",
        Hint::NameWeapon => "; choose one in “Weapon”",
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
        "dc" => "Difficulty or DC",
        "expressions" => "Dice",
        "figures" => "Figures to draw",
        "first" => "Strikes first",
        "formula" => "Your own formula",
        "goal" => "The mean that it should have",
        "mod" | "modifiers" => "Modifiers",
        "odds" => "Odds",
        "second" => "Strikes second",
        "set" => "Inputs",
        "uses" => "Switches",
        "win" => "The first wins if",
        "loss" => "The first loses if",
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
        "strategy" => "Roles from",
        "subject" => "Their roll",
        "table" => "Tables",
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

/// How a message names a field: by its label in quotes, which is else its key in words.
pub(super) fn control(field: &str) -> String {
    format!("“{}”", label(field).map_or_else(|| in_words(field), str::to_owned))
}

/// A key as a label: `magic_power` is "Magic power".
pub(super) fn in_words(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if "_-".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
