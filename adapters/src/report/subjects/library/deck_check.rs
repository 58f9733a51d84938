//! The report on what a deck cannot use.

use oddsmith_application::library::decks::{Checked, DeckFinding};
use oddsmith_application::names::counted;
use oddsmith_domain::deck::{FindingKind, Section};
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Page, Table, object, row};

/// What is wrong with a deck. It is advice, so the answer is never "no".
pub fn deck_check<'a>(checked: &Checked) -> Report<'a> {
    let finding_json = |finding: &DeckFinding| {
        json!({
            "kind": finding.kind.id(),
            "card": finding.card.0,
            "name": checked.view.name_of(finding.card),
            "section": finding.section.id(),
            "message": finding.message,
        })
    };
    let json = object! {
        "name": checked.view.record.name.as_str(),
        "findings": checked.findings.iter().map(finding_json).collect::<Value>(),
    };
    Report::new(page(checked), json).with_notes(&checked.notes)
}

/// The outcome in a sentence.
pub(crate) fn summary(Checked { view, findings, notes, .. }: &Checked) -> String {
    let name = &view.record.name;
    match findings.iter().filter(|it| it.kind == FindingKind::Dead).count() {
        _ if view.record.deck.all().next().is_none() => format!("{name} has no cards."),
        0 if !notes.is_empty() => {
            format!("{name} has no dead card among those that could be judged.")
        }
        _ if findings.is_empty() => format!("Nothing was found against {name}."),
        0 => format!("{name} has no dead card."),
        dead => format!("{name} has {}.", counted(dead, "dead card")),
    }
}

fn page(checked: &Checked) -> Page {
    let mut page = Page::default();
    page.result(summary(checked));
    for of_one_kind in checked.findings.chunk_by(|one, next| one.kind == next.kind) {
        page.text(heading(of_one_kind[0].kind));
        let mut table = Table::new(&[""]);
        for DeckFinding { section, message, .. } in of_one_kind {
            let place = if *section == Section::Side { "In the Side Deck, " } else { "" };
            row!(table, format!("{place}{message}"));
        }
        page.table(table);
    }
    page
}

pub(crate) fn heading(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Dead => "Dead cards",
        FindingKind::Lock => "Locks that hurt",
        FindingKind::NoTarget => "Effects with no target",
        FindingKind::Garnet => "Better not drawn",
        _ => "Other findings",
    }
}
