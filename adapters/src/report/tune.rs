//! The break points of a statistic, and what has moved since a baseline.

use oddsmith_application::Hint;
use oddsmith_application::combat::{Band, Drift, Figures, Goal, Move, Tuning};
use oddsmith_domain::Fraction;
use serde_json::{Value, json};

use super::json::{Json, number, object};
use super::line::Line;
use super::page::{Page, Table, counted, row};
use super::sheet::Sheet;
use super::{Report, odds};

const MOST_ROWS: usize = 40;

pub(super) fn span((low, high): (Fraction, Fraction)) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

/// The values that reach a goal, and the break points around them.
pub fn tuning(tuning: &Tuning) -> Report<'_> {
    let Tuning { statistic, current, goal, bands, exhaustive, .. } = tuning;
    let (aim, column) = match *goal {
        Goal::Hits(hits, chance) => {
            let (sure, hits) = (
                if chance < 1.0 {
                    format!("{} of the time", odds::percent(chance))
                } else {
                    "for certain".to_owned()
                },
                counted(hits as usize, "hit"),
            );
            (format!("takes just {hits} to kill {sure}"), format!(">Kills within {hits}"))
        }
        Goal::Win(chance) => (
            format!("lets the first fighter win {} of the time or more", odds::percent(chance)),
            ">First wins".to_owned(),
        ),
        _ => Default::default(),
    };
    let (mut page, counts_hits) = (
        Page::titled(format!("Break points of {statistic}, now {current}")),
        matches!(goal, Goal::Hits(..)),
    );
    let fewest = if let Goal::Hits(hits, _) = *goal { hits.saturating_sub(3) } else { 0 };
    let mut table = Table::new(&[
        &format!(">{statistic}"),
        if counts_hits { ">Hits" } else { "" },
        &column,
        "",
    ]);
    for Band { values, hits, chances, meets, .. } in bands.iter().take(MOST_ROWS) {
        let hits = match *hits {
            Some(hits) if hits == fewest && hits > 1 => format!("{hits} or fewer"),
            Some(hits) => hits.to_string(),
            None => if counts_hits { "more" } else { "" }.to_owned(),
        };
        let [from, to] = [chances.0, chances.1].map(odds::percent);
        let marks = [(*meets, "goal"), ((values.0..=values.1).contains(current), "now")]
            .into_iter()
            .filter_map(|(is, mark)| is.then_some(mark));
        row!(
            table,
            span(*values),
            hits,
            if from == to { from } else { format!("{from} to {to}") },
            marks.collect::<Vec<_>>().join(", ")
        );
    }
    page.table(table);
    let (values, searched) = (
        tuning.values(),
        bands.first().zip(bands.last()).map(|(first, last)| (first.values.0, last.values.1)),
    );
    let open_ended = |range: &(Fraction, Fraction)| {
        if searched.is_some_and(|(_, end)| end == range.1) {
            " (the end of the search)"
        } else {
            ""
        }
    };
    page.result(
        match values
            .iter()
            .take(8)
            .map(|range| span(*range) + open_ended(range))
            .collect::<Vec<_>>()
        {
            none if none.is_empty() => {
                format!("No {statistic} from {} {aim}.", searched.map(span).unwrap_or_default())
            }
            some => format!("With {statistic} {}, it {aim}.", some.join(", or ")),
        },
    );
    if !exhaustive {
        let halved = "The range is wide, so each break point was found by halving";
        page.note(Line::sentence(halved, Hint::NarrowRange));
    }
    let each = bands.iter().map(|band| {
        json!({"from": number(band.values.0), "to": number(band.values.1), "hits": band.hits, "p_from": band.chances.0, "p_to": band.chances.1, "meets": band.meets})
    });
    let json = object! {
        "statistic": statistic.as_str(), "current": number(*current), "exhaustive": *exhaustive, "break_points": each.collect::<Value>(),
        "values": values.iter().map(|&(from, to)| json!({"from": number(from), "to": number(to)})).collect::<Value>(),
    };
    let rows = || {
        bands.iter().map(|band| {
            vec![
                number(band.values.0),
                number(band.values.1),
                json!(band.hits),
                json!(band.chances.0),
                json!(band.chances.1),
                json!(band.meets),
            ]
        })
    };
    Report::new(page, json)
        .with_sheet(Sheet::new(["from", "to", "hits", "p_from", "p_to", "meets"], rows))
}

impl<'a> Report<'a> {
    /// Adds what has moved since a baseline. The answer is "no" if anything is beyond the tolerance.
    #[must_use]
    pub fn with_drift(mut self, drift: &'a Drift<'_>) -> Self {
        const FIGURES: [&str; 4] = ["mean_damage", "mean_hits", "dps", "time_to_kill"];
        let Drift { moved, tolerance, beyond, unmatched: (added, removed), .. } = drift;
        self.page.heading("Since the baseline");
        let mut table = Table::new(&["Weapon", "Armor", ">Damage", ">Hits", ">Change"]);
        for Move { pair: (_, weapon, armor), before, after, change, .. } in
            moved.iter().take(MOST_ROWS)
        {
            let shift = |figure: usize| {
                [before, after]
                    .map(|own| {
                        own[figure].map_or("never".to_owned(), |value| format!("{value:.2}"))
                    })
                    .join(" → ")
            };
            row!(
                table,
                weapon,
                armor,
                shift(0),
                shift(1),
                if change.is_finite() {
                    format!("{:.1}%", change * 100.0)
                } else {
                    "all".to_owned()
                }
            );
        }
        self.page.table(table);
        if added + removed > 0 {
            self.page.text(format!(
                "Not compared: {} new, and {removed} gone.",
                counted(*added, "pair")
            ));
        }
        self.page.result(format!(
            "{} moved, {beyond} of them by more than {:.1}%.",
            counted(moved.len(), "pair"),
            tolerance * 100.0
        ));
        let named = |figures: &Figures| FIGURES.into_iter().zip(*figures).collect::<Value>();
        let each =
            move |Move { pair: (group, weapon, armor), before, after, change, .. }: &Move<'_>| json!({"weapon": weapon, "armor": armor, "group": group, "before": named(before), "after": named(after), "change": change});
        let moved = Json::list(move || moved.iter().map(each));
        self.json.insert("baseline", object! { "moved": moved, "beyond_tolerance": *beyond, "added": *added, "removed": *removed });
        self.with_verdict(*beyond == 0)
    }
}
