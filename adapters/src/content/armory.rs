//! The combat content, read for one damage rule.

use std::collections::BTreeMap;

use oddsmith_application::combat::{AttackRequest, Defense, Entrant, Fighter, Item, Offense};
use oddsmith_application::{Catalog, Error, Problems, Result, names};
use oddsmith_domain::damage::{HitPoints, Rule, Slot, Stats};

use super::items::{inline, own_key, read_hp, read_stats, shared_columns, stat_names};
use super::record::{Columns, with_common};
use super::{Content, Kind, Record};
use crate::files::fields::{Field, Origin};

const GEAR: [(Slot, Kind); 4] = [
    (Slot::Weapon, Kind::Weapons),
    (Slot::Armor, Kind::Armors),
    (Slot::Shield, Kind::Shields),
    (Slot::Rune, Kind::Runes),
];
const FIGHTER_KEYS: [&str; 5] = ["hp", "weapon", "armor", "shield", "runes"];

/// Weapons, armours, shields, runes and fighters, with the rule that reads them.
///
/// Wherever one is named, its statistics may be given instead (`power=100,piercing`), or after
/// its name to change them (`crossbow,power=120`).
#[derive(Clone, Debug)]
pub struct Armory {
    rule: Rule,
    gear: BTreeMap<Slot, Catalog<Entrant>>,
    fighters: Catalog<Fighter>,
}

impl Content {
    /// Reads the combat content for `rule`, or fails with every fault in it.
    pub fn armory(&self, rule: Rule) -> Result<Armory> {
        let gear = GEAR.map(|(slot, kind)| {
            // Content serves every rule, so an item may hold statistics that this one does not read.
            let others =
                if self.layers.is_empty() { Vec::new() } else { self.statistics_of_any_rule(slot) };
            let known = with_common(
                stat_names(&rule, slot)
                    .chain(own_key(slot))
                    .chain(others.iter().map(String::as_str)),
            );
            let catalog =
                self.items(&rule, kind, &shared_columns(&rule, slot), |record, fields| {
                    let fields =
                        if record.is_built_in() { fields } else { fields.allow(&known)? };
                    Some(read_entrant(&rule, slot, &record.label.name, fields))
                });
            (slot, catalog)
        });
        // Fighters would only repeat the faults of the items that they carry.
        self.check()?;
        let mut armory = Armory { rule, gear: gear.into(), fighters: Catalog::new("fighter") };
        let keys = FIGHTER_KEYS.into_iter().chain(stat_names(&armory.rule, Slot::Attacker));
        let columns = Columns { others: keys.collect(), ..Columns::default() };
        let known =
            with_common(columns.others.iter().copied().chain(["power_bonus", "magic_bonus"]));
        armory.fighters = self.items(&armory.rule, Kind::Fighters, &columns, |record, fields| {
            let (hp, weapon) = (fields.allow(&known)?.require("hp"), fields.require("weapon"));
            let unarmed = Offense::new(Item::new("unarmed", Stats::new()));
            let (offense, defense) = armory.equip(fields, unarmed, Defense::default());
            weapon.and(Some(Fighter::new(&record.label.name, read_hp(&hp?)?, offense, defense)))
        });
        self.check().map(|()| armory)
    }

    /// Reads items. The built-in ones are made for the standard rule, and any that a formula refuses are left out.
    fn items<T>(
        &self,
        rule: &Rule,
        kind: Kind,
        columns: &Columns<'_>,
        read: impl Fn(&Record, &Field<'_>) -> Option<T>,
    ) -> Catalog<T> {
        let mut records = Catalog::new(kind.noun());
        for (label, record) in self.records(kind, columns).iter() {
            if rule.text().is_none()
                || !record.is_built_in()
                || record.read(|fields| read(record, fields)).is_ok()
            {
                records.insert(label.clone(), record.clone());
            }
        }
        self.read_all(&records, read)
    }
}

pub(super) fn read_entrant(rule: &Rule, slot: Slot, name: &str, fields: &Field<'_>) -> Entrant {
    let mut entrant = Entrant::from(Item::new(name, read_stats(rule, slot, fields, Stats::new())));
    entrant.hp = fields.get("hp").filter(|_| slot == Slot::Armor).and_then(|hp| read_hp(&hp));
    let interval = fields.get("interval").filter(|_| slot == Slot::Weapon).and_then(|field| {
        match field.number()?.to_f64() {
            ..0.0 => field.fail("an interval cannot be below 0"),
            ticks => Some(ticks / f64::from(rule.ticks_per_second())),
        }
    });
    entrant.interval = interval.filter(|&seconds| seconds > 0.0);
    entrant
}

impl Armory {
    /// The rule that the items were read for.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The item that `text` names or describes.
    pub fn item(&self, slot: Slot, text: &str) -> Result<Item> {
        let empty = Catalog::new("item");
        let known: Vec<&str> = stat_names(&self.rule, slot).chain(["name"]).collect();
        let (base, changes) = split(text, self.gear.get(&slot).unwrap_or(&empty), &known)?;
        let stats = base.map_or_else(Stats::new, |base| base.item.stats.clone());
        let name = base.filter(|_| changes.is_empty()).map_or(text.trim(), |base| &base.item.name);
        Origin::default().read(&inline(changes), None, |fields| {
            let name =
                fields.allow(&known)?.get("name").and_then(|name| name.text()).unwrap_or(name);
            Some(Item::new(name, read_stats(&self.rule, slot, fields, stats)))
        })
    }

    /// A defender's gear, each piece named or described. `none` is no piece.
    fn defense(
        &self,
        armor: Option<&str>,
        shield: Option<&str>,
        runes: &[String],
    ) -> Result<Defense> {
        let (mut defense, mut problems) = (Defense::default(), Problems::default());
        let mut piece = |slot, text: &str| problems.keep(self.piece(slot, text)).flatten();
        defense.armor = armor.and_then(|text| piece(Slot::Armor, text));
        defense.shield = shield.and_then(|text| piece(Slot::Shield, text));
        defense.runes = runes.iter().filter_map(|text| piece(Slot::Rune, text)).collect();
        problems.check().map(|()| defense)
    }

    /// An attack with a weapon on a defender's gear, each named or described.
    pub fn attack(
        &self,
        weapon: &str,
        armor: Option<&str>,
        shield: Option<&str>,
        runes: &[String],
        hp: Option<u64>,
    ) -> Result<AttackRequest> {
        let mut problems = Problems::default();
        let weapon = problems.keep(self.item(Slot::Weapon, weapon));
        let defense = problems.keep(self.defense(armor, shield, runes));
        let hp = problems.keep(hp.map(HitPoints::new).transpose().map_err(Into::into));
        let (Some(weapon), Some(defense), Some(hp)) = (weapon, defense, hp) else {
            return Err(problems.take_error());
        };
        let mut request = AttackRequest::new(Offense::new(weapon), defense);
        request.hp = hp;
        Ok(request)
    }

    /// The two fighters of a duel, or the faults of both.
    pub fn fighters(&self, texts: [&str; 2]) -> Result<[Fighter; 2]> {
        let mut problems = Problems::default();
        match texts.map(|text| problems.keep(self.fighter(text))) {
            [Some(first), Some(second)] => Ok([first, second]),
            _ => Err(problems.take_error()),
        }
    }

    /// The fighter that `text` names or describes, as in `hp=100,weapon=halberd,resistance=20`.
    fn fighter(&self, text: &str) -> Result<Fighter> {
        let slots = [Slot::Weapon, Slot::Attacker, Slot::Armor, Slot::Shield];
        let stats = slots.into_iter().flat_map(|slot| stat_names(&self.rule, slot));
        let known: Vec<&str> = FIGHTER_KEYS.into_iter().chain(stats).chain(["name"]).collect();
        let (base, changes) = split(text, &self.fighters, &known)?;
        Origin::default().read(&inline(changes), None, |fields| {
            let name = fields.allow(&known)?.get("name").and_then(|name| name.text());
            let unarmed = || Offense::new(Item::new("weapon", Stats::new()));
            let (mut offense, mut defense) = self.equip(
                fields,
                base.map_or_else(unarmed, |base| base.offense.clone()),
                base.map(|base| base.defense.clone()).unwrap_or_default(),
            );
            offense.weapon.stats =
                read_stats(&self.rule, Slot::Weapon, fields, offense.weapon.stats);
            for (slot, piece) in
                [(Slot::Armor, &mut defense.armor), (Slot::Shield, &mut defense.shield)]
            {
                let worn =
                    piece.take().unwrap_or_else(|| Item::new("own protection", Stats::new()));
                let stats = read_stats(&self.rule, slot, fields, worn.stats);
                *piece = (stats != Stats::new()).then(|| Item::new(&worn.name, stats));
            }
            let hp = match base.filter(|_| fields.get("hp").is_none()) {
                Some(base) => base.hp,
                None => read_hp(&fields.require("hp")?)?,
            };
            let named = base.filter(|_| changes.is_empty()).map(|base| base.name.as_str());
            Some(Fighter::new(name.or(named).unwrap_or(text.trim()), hp, offense, defense))
        })
    }

    fn piece(&self, slot: Slot, text: &str) -> Result<Option<Item>> {
        match self.item(slot, text) {
            Err(_) if matches!(names::key(text).as_str(), "none" | "") => Ok(None),
            item => item.map(Some),
        }
    }

    /// Replaces the gear and bonuses that `fields` gives.
    pub(super) fn equip(
        &self,
        fields: &Field<'_>,
        mut offense: Offense,
        mut defense: Defense,
    ) -> (Offense, Defense) {
        let piece = |slot, field: &Field<'_>| field.parse(|text| self.piece(slot, text)).flatten();
        if let Some(weapon) = fields.get("weapon") {
            offense.weapon = piece(Slot::Weapon, &weapon).unwrap_or(offense.weapon);
        }
        offense.bonuses = read_stats(&self.rule, Slot::Attacker, fields, offense.bonuses);
        // A rule may call a statistic `armor`, and a number is then that statistic.
        let is_statistic = |field: &Field<'_>| {
            field.text().is_some_and(|text| text.parse::<f64>().is_ok())
                && stat_names(&self.rule, Slot::Armor).any(|name| name == "armor")
        };
        if let Some(field) = fields.get("armor") {
            let own = || {
                Item::new(
                    "own protection",
                    read_stats(&self.rule, Slot::Armor, fields, Stats::new()),
                )
            };
            defense.armor =
                if is_statistic(&field) { Some(own()) } else { piece(Slot::Armor, &field) };
        }
        defense.shield =
            fields.get("shield").map_or(defense.shield, |field| piece(Slot::Shield, &field));
        if let Some(runes) = fields.get("runes") {
            defense.runes = runes.list(|rune| piece(Slot::Rune, rune));
        }
        (offense, defense)
    }
}

/// Splits `text` into the entry that it starts from, if any, and its statistics.
fn split<'a, T>(
    text: &'a str,
    catalog: &'a Catalog<T>,
    keys: &[&str],
) -> Result<(Option<&'a T>, &'a str)> {
    let not_found: Error = match catalog.find(text) {
        Ok(entry) => return Ok((Some(entry), "")),
        Err(error) => error,
    };
    let (first, rest) = text.split_once(',').unwrap_or((text, ""));
    if first.contains('=') || keys.iter().any(|key| names::key(key) == names::key(first)) {
        return Ok((None, text));
    }
    match catalog.find(first) {
        Ok(entry) => Ok((Some(entry), rest)),
        Err(error) => Err(if rest.contains('=') { error } else { not_found }),
    }
}
