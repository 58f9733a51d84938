//! Reports of opening hands.

use oddsmith_application::library::hands::{Advice, Line, OPENING_HAND, Table as Hands};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::HandOdds;
use serde_json::{Value, json};

use super::cards::type_line;
use super::decks::passcodes;
use super::json::object;
use super::page::{Cell, Page, Table, row};
use super::sheet::Sheet;
use super::{Report, odds};

pub(crate) const NOT_COUNTED: &str = "Effects that draw or search are not counted.";

pub(super) fn odds_json(odds: HandOdds, fractions: bool) -> Value {
    let mut json = json!({"p": odds.p()});
    if fractions {
        let (numerator, denominator) = odds.fraction();
        json["fraction"] = format!("{numerator}/{denominator}").into();
    }
    json
}

fn title(hands: &Hands) -> String {
    format!(
        "{}: {} of {} cards",
        hands.view.record.name,
        hands.draw,
        hands.view.record.deck.main.len()
    )
}

/// A drawn hand, and whether it meets each condition.
pub fn hand<'a>(hands: &Hands, cards: &[Passcode], met: &[bool]) -> Report<'a> {
    let (mut page, mut table) = (Page::titled(title(hands)), Table::new(&["", ""]));
    cards.iter().for_each(|&card| {
        row!(
            table,
            hands.view.name_of(card),
            hands.view.cards.card(card).map(type_line).unwrap_or_default()
        )
    });
    page.table(table);
    let wants = || hands.wants.iter().map(|(name, _)| name).zip(met);
    wants().for_each(|(name, &met)| {
        page.result(format!("{name}: {}", if met { "yes" } else { "no" }))
    });
    let conditions = wants().map(|(name, met)| json!({"name": name, "met": met}));
    let names = cards.iter().map(|&card| hands.view.name_of(card));
    Report::new(
        page,
        object! { "hand": passcodes(cards), "names": names.collect::<Value>(), "conditions": conditions.collect::<Value>() },
    )
}

/// The odds of conditions, going first and second.
pub fn hand_odds<'a>(hands: &Hands, lines: &'a [Line], fractions: bool) -> Report<'a> {
    let shown = |odds: HandOdds| match odds.fraction() {
        (numerator, denominator) if fractions => {
            format!("{} ({numerator}/{denominator})", odds::percent(odds.p()))
        }
        _ => odds::percent(odds.p()),
    };
    let [first, second] = match hands.draw {
        OPENING_HAND => [">Going first".to_owned(), ">Going second".to_owned()],
        draw => [draw, draw + 1].map(|draw| format!(">In {draw}")),
    };
    let (mut page, mut table) =
        (Page::titled(title(hands)), Table::new(&["", ">Copies", &first, &second, ""]));
    for Line { name, copies, first, second, .. } in lines {
        let copies = copies.map(|copies| copies.to_string()).unwrap_or_default();
        row!(
            table,
            name,
            copies,
            shown(*first),
            second.map(shown).unwrap_or_default(),
            Cell::Bar(if fractions { 0.0 } else { first.p() * 0.6 })
        );
    }
    page.table(table);
    page.note(NOT_COUNTED);

    let mut json = lines
        .first()
        .filter(|_| !hands.wants.is_empty())
        .map_or(json!({"p": null}), |line| odds_json(line.first, fractions));
    let each = lines.iter().map(|line| {
        let mut json = odds_json(line.first, fractions);
        (json["name"], json["copies"]) = (json!(line.name), json!(line.copies));
        json["one_more_card"] = json!(line.second.map(|second| odds_json(second, fractions)));
        json
    });
    (json["draw"], json["conditions"], json["note"]) =
        (json!(hands.draw), each.collect(), json!(NOT_COUNTED));
    let rows = || {
        lines.iter().map(|line| {
            vec![
                json!(line.name),
                json!(line.copies),
                json!(line.first.p()),
                json!(line.second.map(HandOdds::p)),
            ]
        })
    };
    Report::new(page, json.into())
        .with_sheet(Sheet::new(["condition", "copies", "p", "p_one_more_card"], rows))
}

/// What each copy is worth, and the best counts.
pub fn hand_advice<'a>(Advice { table: hands, now, cards, best, .. }: &Advice) -> Report<'a> {
    let want = hands.wants.first().map_or("", |(name, _)| name);
    let mut page = Page::titled(format!("{}, for {want}", title(hands)));
    let gain = |odds: Option<HandOdds>| {
        odds.map(|odds| format!("{:+.2}", 100.0 * (odds.p() - now.p()))).unwrap_or_default()
    };
    let mut table = Table::new(&["Card", ">Copies", ">One more", ">One fewer", ">Best"]);
    for (worth, &count) in cards.iter().zip(&best.counts) {
        let change = if count == worth.copies { String::new() } else { format!("→ {count}") };
        row!(
            table,
            hands.view.name_of(worth.card),
            worth.copies,
            gain(worth.one_more),
            gain(worth.one_fewer),
            change
        );
    }
    page.table(table);
    let (size, proof) = (
        best.counts.iter().sum::<u32>(),
        if best.proven {
            "which is proven best within the bounds"
        } else {
            "the best found, not proven: narrow the bounds"
        },
    );
    page.result(format!(
        "Now {}. With these {size} cards {}, {proof}.",
        odds::percent(now.p()),
        odds::percent(best.odds.p())
    ));
    page.note(format!("One more and one fewer are points of percentage, in a deck one card larger or smaller. {NOT_COUNTED}"));
    let each = cards.iter().zip(&best.counts).map(|(worth, count)| {
        json!({
            "id": worth.card.0, "name": hands.view.name_of(worth.card), "copies": worth.copies, "best": count,
            "one_more": worth.one_more.map(HandOdds::p), "one_fewer": worth.one_fewer.map(HandOdds::p),
        })
    });
    let main: Vec<Passcode> = cards
        .iter()
        .zip(&best.counts)
        .flat_map(|(worth, &count)| vec![worth.card; count as usize])
        .collect();
    let mut found = odds_json(best.odds, true);
    found["main"] = passcodes(&main);
    Report::new(
        page,
        object! { "p": now.p(), "cards": each.collect::<Value>(), "best": found, "proven": best.proven },
    )
}
