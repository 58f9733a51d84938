//! Reading the statistics that a rule declares, from a record or from a typed text.

use oddsmith_application::combat::{Entrant, Item};
use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{HitPoints, Rule, Slot, StatKind, Stats};

use super::sheet::{Columns, NumberColumn};
use crate::files::document::{Entry, Node, Value};
use crate::files::fields::Field;

pub(super) fn stat_names(rule: &Rule, slot: Slot) -> impl Iterator<Item = &str> {
    rule.statistics(slot).map(|statistic| statistic.name.as_str())
}

/// The columns of a table that is given for this rule, and so needs one of its numbers.
pub(super) fn columns(rule: &Rule, slot: Slot) -> Columns<'_> {
    let mut columns = Columns::default();
    for statistic in rule.statistics(slot) {
        let key = statistic.name.as_str();
        if statistic.kind == StatKind::Flag {
            columns.others.push(key);
        } else {
            columns.numbers.push(NumberColumn { key, default: statistic.default.to_string() });
        }
    }
    columns.others.extend(extra_key(slot));
    columns
}

/// The columns of a table of the content, which need not have any that a formula reads.
pub(super) fn shared_columns(rule: &Rule, slot: Slot) -> Columns<'_> {
    if is_formula(rule) {
        let others = stat_names(rule, slot).chain(extra_key(slot)).collect();
        Columns { others, ..Columns::default() }
    } else {
        columns(rule, slot)
    }
}

/// Whether this is a designer's formula, and not the standard rule.
pub(super) fn is_formula(rule: &Rule) -> bool {
    rule.text().is_some()
}

/// What a comparison of weapons and armours reads from an item besides its statistics.
pub(super) fn extra_key(slot: Slot) -> Option<&'static str> {
    match slot {
        Slot::Weapon => Some("interval"),
        Slot::Armor => Some("hp"),
        _ => None,
    }
}

/// Sets on `stats` each of the slot's statistics that `fields` has.
pub(super) fn read_stats(rule: &Rule, slot: Slot, fields: &Field<'_>, mut stats: Stats) -> Stats {
    for statistic in rule.statistics(slot) {
        let Some(field) = fields.get(&statistic.name) else { continue };
        let value = match statistic.kind {
            StatKind::Flag => field.flag().map(|flag| Fraction::from(i64::from(flag))),
            _ => field.number(),
        };
        let Some(value) = value else { continue };
        if statistic.check(value).is_ok() {
            stats = stats.with(&statistic.name, value);
        } else {
            field.report(format!("expected {}, found {value}", statistic.expected()));
        }
    }
    stats
}

/// An item, with the hit points of an armour or the interval of a weapon if it has them.
pub(super) fn read_entrant(rule: &Rule, slot: Slot, name: &str, fields: &Field<'_>) -> Entrant {
    let mut entrant = Entrant::from(Item::new(name, read_stats(rule, slot, fields, Stats::new())));
    match slot {
        Slot::Armor => entrant.hp = fields.get("hp").and_then(|hp| read_hp(&hp)),
        Slot::Weapon => entrant.interval = read_interval(rule, fields),
        _ => {}
    }
    entrant
}

/// The seconds between a weapon's hits, which its file gives in ticks. 0 is as good as none.
fn read_interval(rule: &Rule, fields: &Field<'_>) -> Option<f64> {
    let field = fields.get("interval")?;
    let ticks = field.number()?.to_f64();
    if ticks < 0.0 {
        return field.fail("an interval cannot be below 0");
    }
    let seconds = ticks / f64::from(rule.ticks_per_second());
    (seconds > 0.0).then_some(seconds)
}

pub(crate) fn read_hp(field: &Field<'_>) -> Option<HitPoints> {
    field.check(HitPoints::new(field.whole(1..=HitPoints::MAX)?))
}

/// `power=100,piercing` as a table, in which a bare word is a flag that is set.
pub(super) fn inline(text: &str) -> Node {
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let entries = parts.map(|part| {
        let (key, value) = part.split_once('=').unwrap_or((part, "yes"));
        Entry::new(key.trim(), Node::text(value))
    });
    Node { line: 0, value: Value::Table(entries.collect()) }
}
