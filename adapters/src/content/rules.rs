//! Damage rules that are formulas.

use oddsmith_application::{Catalog, Error, Result, names};
use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{Rule, Slot, StatKind, Statistic};

use super::record::{Columns, with_common};
use super::{Content, Kind};
use crate::files::TextFile;
use crate::files::document::Node;
use crate::files::fields::{Field, Origin};

/// The name of the rule that the domain has built in.
pub const STANDARD_RULE: &str = "standard";
const FORMAT: u32 = 1;
const SLOTS: [(&str, Slot); 5] = [
    ("weapon", Slot::Weapon),
    ("attacker", Slot::Attacker),
    ("armor", Slot::Armor),
    ("shield", Slot::Shield),
    ("rune", Slot::Rune),
];
/// Keys that items have for other purposes.
const TAKEN: [&str; 6] = ["name", "id", "aliases", "source", "description", "hp"];

impl Content {
    /// The rule with this name.
    pub fn rule(&self, name: &str) -> Result<Rule> {
        if names::key(name) == STANDARD_RULE {
            return Ok(Rule::standard());
        }
        self.entries(Kind::Rules)?.find(name)?.read(read)
    }

    /// Every rule that is a formula.
    pub fn rules(&self) -> Result<Catalog<Rule>> {
        let rules = self.catalog(Kind::Rules, &Columns::default(), |_, fields| read(fields));
        self.check().map(|()| rules)
    }

    /// The statistics of a slot that any rule of the content reads.
    pub(super) fn statistics_of_any_rule(&self, slot: Slot) -> Vec<String> {
        let records = self.records(Kind::Rules, &Columns::default());
        let key = SLOTS.iter().find(|(_, own)| *own == slot).map_or("", |(key, _)| key);
        let tables = records.iter().filter_map(|(_, record)| record.node.get(key));
        let standard =
            Rule::standard().statistics(slot).map(|own| own.name.clone()).collect::<Vec<_>>();
        tables
            .flat_map(|table| table.node.entries())
            .map(|entry| entry.written.to_string())
            .chain(standard)
            .collect()
    }
}

/// Reads a rule's own file.
pub fn parse_rule(file: &TextFile) -> Result<Rule> {
    Origin::file(&file.name).read(&Node::parse(file)?, None, |fields| {
        fields.version("rule", FORMAT).and_then(|_| read(fields))
    })
}

fn read(fields: &Field<'_>) -> Option<Rule> {
    fields.allow(&with_common(SLOTS.map(|(key, _)| key).into_iter().chain([
        "formula",
        "ticks_per_second",
        "format",
    ])))?;
    let statistics = SLOTS
        .into_iter()
        .flat_map(|(key, slot)| fields.members(key, |name, field| statistic(slot, name, field)))
        .collect();
    let ticks =
        fields.get("ticks_per_second").and_then(|ticks| ticks.whole(1..=1_000_000)).unwrap_or(1);
    fields
        .require("formula")?
        .parse_lines(|text| Ok(Rule::formula(text, statistics)?.with_ticks_per_second(ticks)))
}

fn statistic(slot: Slot, name: &str, field: &Field<'_>) -> Option<Statistic> {
    if TAKEN.contains(&names::key(name).as_str()) {
        return field.fail("items have this key for another purpose; choose another name");
    }
    let default = if field.is_table() {
        field.allow(&["default", "min", "max", "range", "whole"])?.get("default")
    } else {
        Some(field.clone())
    };
    let is_flag =
        default.as_ref().is_some_and(|default| matches!(default.text(), Some("true" | "false")));
    let whole = field.get("whole").and_then(|whole| whole.flag()).unwrap_or(false);
    let kind = if is_flag {
        StatKind::Flag
    } else if whole {
        StatKind::Whole
    } else {
        StatKind::Number
    };
    let range: Vec<Fraction> = field.each("range", |end| end.number());
    if field.get("range").is_some() && range.len() != 2 {
        return field.fail("a range is two numbers, as in [0, 100]");
    }
    let end = |key, place: usize| {
        field.get(key).and_then(|end| end.number()).or(range.get(place).copied())
    };
    let mut statistic = Statistic::new(slot, name, kind).ranging(end("min", 0), end("max", 1));
    statistic.default = match default {
        Some(default) if is_flag => i64::from(default.flag()?).into(),
        Some(default) => default.number()?,
        None => statistic.min.map_or(Fraction::ZERO, |min| min.max(Fraction::ZERO)),
    };
    field.check(statistic.check(statistic.default).map_err(Error::invalid))?;
    Some(statistic)
}
