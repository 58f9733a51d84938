//! Reading the statistics that a rule declares, from a record or from an argument.

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{HitPoints, Rule, Slot, StatKind, Stats};

use super::record::Columns;
use crate::files::document::{Entry, Node, Value};
use crate::files::fields::Field;

pub(super) fn stat_names(rule: &Rule, slot: Slot) -> impl Iterator<Item = &str> {
    rule.statistics(slot).map(|statistic| statistic.name.as_str())
}

pub(super) fn columns(rule: &Rule, slot: Slot) -> Columns<'_> {
    let (flags, numbers): (Vec<_>, Vec<_>) =
        rule.statistics(slot).partition(|s| s.kind == StatKind::Flag);
    Columns {
        numbers: numbers.iter().map(|s| (s.name.as_str(), s.default.to_string())).collect(),
        others: flags.iter().map(|flag| flag.name.as_str()).chain(own_key(slot)).collect(),
        renamed: Vec::new(),
    }
}

/// The columns of a table of the content, which need not have any that a formula reads.
pub(super) fn shared_columns(rule: &Rule, slot: Slot) -> Columns<'_> {
    let others = stat_names(rule, slot).chain(own_key(slot)).collect();
    if rule.text().is_some() {
        Columns { others, ..Columns::default() }
    } else {
        columns(rule, slot)
    }
}

/// What `balance` reads from an item besides its statistics.
pub(super) fn own_key(slot: Slot) -> Option<&'static str> {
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
        match value {
            Some(value) if statistic.check(value).is_ok() => {
                stats = stats.with(&statistic.name, value)
            }
            Some(value) => {
                field.report(format!("expected {}, found {value}", statistic.expected()))
            }
            None => {}
        }
    }
    stats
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
