//! Weapons, armours and fighters, as a menu and a box for each statistic.
//!
//! The field `weapon` names the entry to start from, and `weapon.power` changes its power. Together
//! they are the request's `crossbow,power=120`.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};
use oddsmith_domain::damage::{Rule, Slot, StatKind, Statistic, Stats};
use oddsmith_domain::script::Value;

use super::rule::MOST_STATISTICS;
use super::tool::Tool;
use crate::content::{Armory, Kind};
use crate::web::controls::{Options, in_words, options, or_none, plain};
use crate::web::fields::Fields;

const YES: &str = "yes";
/// With more labels than this, a statistic gets a box and no menu.
const MOST_LABELS: usize = 200;
const GEAR: [(Slot, Kind); 4] = [
    (Slot::Weapon, Kind::Weapons),
    (Slot::Armor, Kind::Armors),
    (Slot::Shield, Kind::Shields),
    (Slot::Rune, Kind::Runes),
];

/// Makes separate fields of a description such as `crossbow,power=120`.
pub(super) fn adopt(fields: &mut Fields, key: &str) {
    let has_boxes =
        |text: &String| text.contains('=') && text.split(',').count() <= MOST_STATISTICS;
    let Some(text) = fields.owned(key).filter(has_boxes) else { return };
    fields.remove(key);
    for (place, part) in text.split(',').map(str::trim).enumerate() {
        match part.split_once('=') {
            Some((name, value)) => fields.push(&format!("{key}.{}", name.trim()), value),
            None if place == 0 => fields.push(key, part),
            None if part.is_empty() => {}
            None => fields.push(&format!("{key}.{part}"), YES),
        }
    }
}

/// Refuses a comma in the box of a statistic of these pieces, as it would start another statistic.
pub(super) fn refuse_commas(fields: &Fields, keys: &[&str]) -> Result<()> {
    let boxes = keys.iter().flat_map(|key| fields.under(&format!("{key}.")));
    // A rune's own key has its number, and no name after that.
    let is_statistic = |name: &str| name.contains(|letter: char| !letter.is_ascii_digit());
    let Some((name, _)) =
        boxes.into_iter().find(|(name, it)| is_statistic(name) && it.contains(','))
    else {
        return Ok(());
    };
    let label = in_words(name.rsplit('.').next().unwrap_or(name));
    Err(Error::invalid(format!("“{label}” cannot hold a comma; write a number as 1200 or 1.5")))
}

/// What the fields of one piece say, if they say anything.
pub(super) fn described(fields: &Fields, key: &str) -> Option<String> {
    let changes = fields.under(&format!("{key}."));
    let change = |(name, value): (&str, &str)| match value {
        YES if fields.has(key) || changes.iter().any(|&(_, value)| value != YES) => name.to_owned(),
        _ => format!("{name}={value}"),
    };
    let parts: Vec<_> =
        fields.owned(key).into_iter().chain(changes.iter().copied().map(change)).collect();
    (!parts.is_empty()).then(|| parts.join(","))
}

/// The gear of the content, under the rule of a page.
pub(super) struct Gear {
    pub(super) rule: Rule,
    armory: Option<Armory>,
    menus: Vec<(Slot, Options)>,
}

impl Gear {
    pub(super) fn of(tool: &Tool<'_>) -> Result<Self> {
        let rule = tool.rule_in_use();
        let menus = GEAR.iter().map(|&(slot, kind)| Ok((slot, tool.menu(kind)?)));
        let menus = menus.collect::<Result<_>>()?;
        Ok(Self { armory: tool.content.armory(rule.clone()).ok(), rule, menus })
    }

    /// The entries of a slot, after an option that takes none of them.
    pub(super) fn menu(&self, slot: Slot, none: &str) -> Options {
        let entries = self.menus.iter().find(|(of, _)| *of == slot);
        or_none(none, entries.map_or(Vec::new(), |(_, entries)| entries.clone()))
    }

    /// What the rule counts a weapon's interval in.
    pub(super) fn interval_label(&self) -> String {
        match self.rule.ticks_per_second() {
            1 => "Seconds between hits".to_owned(),
            ticks => format!("Ticks between hits, of {ticks} a second"),
        }
    }

    pub(super) fn reads(&self, slot: Slot) -> bool {
        self.rule.used_statistics(slot).next().is_some()
    }

    /// One piece: its menu, and its statistics. One that the rule ignores is left out while empty.
    pub(super) fn controls(&self, fields: &Fields, key: &str, label: &str, slot: Slot) -> Markup {
        if slot != Slot::Weapon && !self.reads(slot) && described(fields, key).is_none() {
            return html! {};
        }
        let none = if slot == Slot::Weapon { "Your own" } else { "None, or your own" };
        let base = fields.get(key).and_then(|name| self.armory.as_ref()?.item(slot, name).ok());
        let stats = base.map_or(Stats::new(), |item| item.stats);
        html! {
            div.piece.wide.controls {
                div.wide { (fields.select(key, label, &self.menu(slot, none))) }
                (self.statistics(fields, key, &[slot], Some(&stats), &[]))
            }
        }
    }

    /// A box for each statistic of these slots, which shows its value in `base` while it is empty.
    /// The keys that are `drawn` have controls elsewhere.
    pub(super) fn statistics(
        &self,
        fields: &Fields,
        key: &str,
        slots: &[Slot],
        base: Option<&Stats>,
        drawn: &[&str],
    ) -> Markup {
        let all = slots.iter().flat_map(|&slot| self.rule.used_statistics(slot));
        let all: Vec<&Statistic> =
            all.filter(|it| !drawn.contains(&it.name.as_str())).take(MOST_STATISTICS).collect();
        let is_drawn = |name: &str| drawn.contains(&name) || all.iter().any(|it| it.name == name);
        html! {
            @for statistic in &all { (self.statistic(fields, key, statistic, base)) }
            @for (name, _) in fields.under(&format!("{key}.")) {
                @if !is_drawn(name) { (fields.leftover(&format!("{key}.{name}"), &in_words(name))) }
            }
        }
    }

    fn statistic(
        &self,
        fields: &Fields,
        key: &str,
        of: &Statistic,
        base: Option<&Stats>,
    ) -> Markup {
        let (key, label) = (format!("{key}.{}", of.name), in_words(&of.name));
        let usual = match base.map(|stats| of.value_in(stats)) {
            Some(Value::Label(label)) => label,
            Some(value) if of.kind == StatKind::Flag => {
                if value == Value::from(false) { "no" } else { YES }.to_owned()
            }
            Some(value) => value.to_string(),
            None => "theirs".to_owned(),
        };
        let choices = match of.kind {
            StatKind::Flag => options(&[(YES, "Yes"), ("no", "No")]),
            _ if self.rule.labels(of).len() > MOST_LABELS => Vec::new(),
            _ => plain(self.rule.labels(of)),
        };
        html! {
            @if choices.is_empty() { (fields.input(&key, &label, &usual)) }
            @else { (fields.select(&key, &label, &or_none(&format!("({usual})"), choices))) }
        }
    }
}
