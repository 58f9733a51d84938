//! A scenario's file.

use std::collections::HashMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::Path;

use oddsmith_application::combat::{Defense, Item, Offense};
use oddsmith_application::timeline::{Names, Scenario};
use oddsmith_application::{Catalog, Error, Label, Result, names};
use oddsmith_domain::damage::{Slot, Stats};
use oddsmith_domain::immunity::{
    self, Cooldown, Grant, Hazard, Nature, Projectile, Scope, Source, Target, Timeline,
};

use super::rules::{DEFAULT_PROFILE, GameProfile, ImmunityRules, MOST_TICKS};
use crate::content::items::{read_hp, stat_names};
use crate::content::{Armory, Content, Kind, Record};
use crate::files::TextFile;
use crate::files::document::Node;
use crate::files::fields::{Field, Origin};

/// The newest version of the format.
const FORMAT: u32 = 1;
const KEYS: [&str; 11] = [
    "ticks",
    "target",
    "source",
    "grant",
    "profile",
    "multiplayer",
    "format",
    "id",
    "name",
    "aliases",
    "description",
];
const TARGET_KEYS: [&str; 8] =
    ["name", "kind", "hp", "count", "accessories", "armor", "shield", "runes"];
const SOURCE_KEYS: [&str; 11] = [
    "name", "kind", "weapon", "group", "targets", "target", "from", "until", "every", "count",
    "lifetime",
];
const PROJECTILE_KEYS: [&str; 6] =
    ["penetrate", "immunity", "cooldown", "extra_updates", "owner", "type"];
const TARGET_KINDS: [(&str, immunity::Kind); 3] = [
    ("player", immunity::Kind::Player),
    ("npc", immunity::Kind::Entity),
    ("crystal", immunity::Kind::Crystal),
];
const MOST_TARGETS: usize = 100_000;

/// A scenario as it is written.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub(super) name: String,
    pub(super) root: Node,
}

/// Reads scenarios with a game's items and rules.
#[derive(Clone, Copy, Debug)]
pub struct ScenarioReader<'a> {
    armory: &'a Armory,
    rules: &'a ImmunityRules,
    profile: Option<&'a str>,
}

struct Reader<'a> {
    hand: ScenarioReader<'a>,
    game: &'a GameProfile,
    scenario: Scenario,
    /// The places of the targets that each name stands for.
    targets: Catalog<Vec<usize>>,
    owners: HashMap<String, u32>,
    types: HashMap<String, u32>,
    pairs: usize,
}

impl ScenarioFile {
    /// Parses a TOML or JSON file.
    pub fn parse(file: &TextFile) -> Result<Self> {
        Ok(Self { name: file.name.clone(), root: Node::parse(file)? })
    }

    pub(crate) fn of(record: &Record) -> Self {
        Self { name: record.file().to_owned(), root: record.node.clone() }
    }
}

impl Content {
    /// The scenario of the content that has this name.
    pub fn scenario(&self, name: &str) -> Result<ScenarioFile> {
        self.entries(Kind::Scenarios)?.find(name).map(ScenarioFile::of)
    }
}

impl<'a> ScenarioReader<'a> {
    /// With a `profile`, every scenario follows that one instead of its own.
    pub fn new(armory: &'a Armory, rules: &'a ImmunityRules, profile: Option<&'a str>) -> Self {
        Self { armory, rules, profile }
    }

    /// The scenario, or every fault in it.
    pub fn read(self, file: &ScenarioFile) -> Result<Scenario> {
        let profiles = self.rules.profiles();
        let fixed = self.profile.map(|name| profiles.find_labelled(name)).transpose()?;
        let default = profiles.find_labelled(DEFAULT_PROFILE)?;
        Origin::file(&file.name).read(&file.root, None, |fields| {
            fields.version("scenario", FORMAT)?;
            let own = fields
                .allow(&KEYS)?
                .get("profile")
                .and_then(|name| name.parse(|name| profiles.find_labelled(name)));
            let (label, game) = fixed.or(own).unwrap_or(default);
            let ticks =
                fields.require("ticks").and_then(|ticks| ticks.whole(1..=u64::from(MOST_TICKS)));
            let text = |key| fields.get(key)?.text().map(str::to_owned);

            let mut names = Names::default();
            let stem = || {
                Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
            };
            (names.title, names.description) =
                (text("name").unwrap_or_else(stem), text("description"));
            names.profile.clone_from(&label.name);
            names.groups = self.rules.groups.iter().map(|(label, _)| label.id.clone()).collect();
            let timeline = Timeline::new(ticks.unwrap_or(MOST_TICKS.into()), game.profile.clone());
            let scenario = Scenario::new(timeline, game.ticks_per_second, names);
            let (owners, types) = Default::default();
            Reader {
                hand: self,
                game,
                scenario,
                targets: Catalog::new("target"),
                owners,
                types,
                pairs: 0,
            }
            .read(fields)
        })
    }
}

impl Reader<'_> {
    fn read(mut self, fields: &Field<'_>) -> Option<Scenario> {
        if let Some(targets) = fields.require("target") {
            targets.list(|target| self.target(target));
        }
        let mut seen = HashMap::new();
        if let Some(sources) = fields.require("source") {
            sources.list(|source| {
                let name = source.get("name").filter(|name| {
                    name.text().is_some_and(|name| seen.insert(names::key(name), ()).is_some())
                });
                name.inspect(|name| name.report("this name is given twice"));
                self.source(source)
            });
        }
        fields.each("grant", |grant| self.grant(grant));

        let players = self.scenario.names.owners.len();
        let said = fields.get("multiplayer").and_then(|flag| match flag.flag()? {
            false if players > 1 => flag.fail(format!(
                "there are several players: {}",
                names::listed(&self.scenario.names.owners, 4)
            )),
            said => Some(said),
        });
        self.scenario.timeline.multiplayer = said.unwrap_or(players > 1);
        if players == 0 {
            self.owner("player");
        }
        Some(self.scenario)
    }

    fn target(&mut self, fields: &Field<'_>) -> Option<()> {
        let name = fields.allow(&TARGET_KEYS)?.require("name").and_then(|name| name.text());
        let kind = fields
            .require("kind")
            .and_then(|kind| kind.choice("kind", &TARGET_KINDS, |(name, _)| name));
        let mut kind = kind.map_or(immunity::Kind::Entity, |(_, kind)| kind);
        let worn = fields.each("accessories", |field| {
            let (name, known) = (field.text()?, &self.game.accessories);
            match known.iter().any(|known| names::key(known) == names::key(name)) {
                true if kind.is_player() => Some(()),
                true => field.fail("only a player wears accessories"),
                false => {
                    field.fail(names::unknown("accessory", name, known.iter().map(String::as_str)))
                }
            }
        });
        if !worn.is_empty() {
            kind = immunity::Kind::ShieldedPlayer;
        }
        let target = Target::new(kind, fields.get("hp").and_then(|hp| read_hp(&hp)));
        let (_, defense) = self.equip(fields);
        let count =
            fields.get("count").and_then(|count| count.whole(1..=MOST_TARGETS)).unwrap_or(1);
        let (name, first) = (name?, self.scenario.defenses.len());
        if first + count > MOST_TARGETS {
            return fields.fail(format!("past the limit of {MOST_TARGETS} targets"));
        }
        let numbered = (1..=count)
            .map(|number| if count == 1 { name.to_owned() } else { format!("{name} {number}") });
        let each: Vec<(String, Vec<usize>)> =
            numbered.zip(first..).map(|(name, place)| (name, vec![place])).collect();
        for (name, _) in &each {
            if kind.is_player() {
                self.owner(name);
            }
            self.scenario.timeline.targets.push(target);
            self.scenario.defenses.push(defense.clone());
            self.scenario.names.targets.push(name.clone());
        }
        let all = (count > 1).then(|| (name.to_owned(), (first..first + count).collect()));
        for (name, places) in all.into_iter().chain(each) {
            let before = self.targets.iter().len();
            self.targets.insert(Label::new(&name), places);
            if self.targets.iter().len() == before {
                return fields.fail(format!("the name \"{name}\" is given twice"));
            }
        }
        Some(())
    }

    fn source(&mut self, fields: &Field<'_>) -> Option<()> {
        let rules = self.hand.rules;
        let bonuses: Vec<&str> = stat_names(self.hand.armory.rule(), Slot::Attacker).collect();
        fields.allow(&[&SOURCE_KEYS[..], &PROJECTILE_KEYS, &bonuses].concat())?;
        let name = fields.require("name").and_then(|name| name.text()).unwrap_or_default();
        let kind = fields
            .require("kind")
            .and_then(|kind| kind.parse(|name| rules.kinds.find_labelled(name)));
        let group =
            fields.get("group").and_then(|group| group.parse(|name| rules.groups.find(name)));
        let nature = match kind.map(|(label, _)| label.id.as_str()) {
            Some("projectile") | None => Nature::Projectile(self.projectile(fields, name)),
            Some(other) => {
                PROJECTILE_KEYS
                    .iter()
                    .filter_map(|key| fields.get(key))
                    .for_each(|key| key.report("only a projectile has this"));
                [("lava", Nature::Lava), ("pvp", Nature::Pvp)]
                    .into_iter()
                    .find(|(id, _)| *id == other)
                    .map_or(Nature::Contact, |(_, nature)| nature)
            }
        };
        let (offense, _) = fields.require("weapon").map(|_| self.equip(fields)).unzip();
        let touched = match fields.get("targets").or_else(|| fields.get("target")) {
            Some(named) => self.places(&named),
            None => (0..self.scenario.defenses.len()).collect(),
        };
        self.pairs += touched.len();
        if self.pairs > Scenario::MAX_PAIRS {
            let first = self.pairs - touched.len() <= Scenario::MAX_PAIRS;
            let limit = Error::TooLarge(format!(
                "sources times their targets are past the limit of {}",
                Scenario::MAX_PAIRS
            ));
            return first.then(|| fields.check(Err::<(), _>(limit))).flatten();
        }

        let whole = |key, least| fields.get(key)?.whole(least..=u64::from(MOST_TICKS));
        let mut source = Source::new(
            Hazard::new(nature, group.or(kind.map(|(_, group)| group)).copied().unwrap_or(0)),
            touched,
        );
        source.from = whole("from", 0).unwrap_or(0);
        source.until = whole("until", source.from + 1);
        (source.every, source.lifetime) = (
            whole("every", 1).and_then(NonZeroU64::new),
            whole("lifetime", 1).and_then(NonZeroU64::new),
        );
        source.count =
            fields.get("count").and_then(|count| count.whole(1..=1_000_000)).unwrap_or(1);
        self.scenario.names.sources.push(name.to_owned());
        self.scenario.sources.push((source, offense?));
        Some(())
    }

    fn projectile(&mut self, fields: &Field<'_>, name: &str) -> Projectile {
        let mut projectile = Projectile::default();
        let text = |key| fields.get(key)?.text();
        let or_endless = |field: &Field<'_>| {
            field.whole(-1..=i64::from(MOST_TICKS)).map(|whole| u32::try_from(whole).ok())
        };
        if let Some(field) = fields.get("penetrate") {
            match or_endless(&field) {
                Some(Some(0)) => field.report("expected 1 or more, or -1 for no end"),
                count => projectile.penetrate = count.flatten().and_then(NonZeroU32::new),
            }
        }
        if let Some(scope) =
            fields.get("immunity").and_then(|scope| scope.choice("immunity", Scope::ALL, Scope::id))
        {
            projectile.scope = scope;
        }
        if let Some(field) = fields.get("cooldown") {
            match or_endless(&field) {
                Some(None) if projectile.scope != Scope::Local => {
                    field.report("-1, one hit for each target, needs local immunity")
                }
                ticks => {
                    projectile.cooldown = ticks.flatten().map_or(Cooldown::Forever, Cooldown::Ticks)
                }
            }
        }
        projectile.extra_updates =
            fields.get("extra_updates").and_then(|extra| extra.whole(0..=1000)).unwrap_or(0);
        projectile.owner = match text("owner").map(|owner| (names::key(owner), owner)) {
            Some((key, _)) if ["none", "default"].contains(&key.as_str()) => None,
            Some((key, owner)) if key != "player" => Some(self.owner(owner)),
            // The player is the first target that is one.
            _ if self.scenario.timeline.targets.iter().any(|target| target.kind.is_player()) => {
                Some(0)
            }
            _ => Some(self.owner("player")),
        };
        projectile.type_id =
            intern(&mut self.types, &mut self.scenario.names.types, text("type").unwrap_or(name));
        projectile
    }

    fn grant(&mut self, fields: &Field<'_>) -> Option<()> {
        let last = self.scenario.timeline.ticks - 1;
        let tick = fields
            .allow(&["tick", "target", "cause"])?
            .require("tick")
            .and_then(|tick| tick.whole(0..=last));
        let cause = fields
            .require("cause")
            .and_then(|cause| cause.parse(|name| self.hand.rules.causes().find_labelled(name)));
        let named = fields.require("target")?;
        for place in self.places(&named) {
            if !self.scenario.timeline.targets[place].kind.is_player() {
                return named.fail("only a player can be granted invincibility");
            }
            self.scenario.timeline.grants.push(Grant::new(tick?, place, cause?.1.clone()));
            self.scenario.names.grants.push(cause?.0.id.clone());
        }
        Some(())
    }

    /// The targets that a name or a list of names stands for, each once.
    fn places(&self, named: &Field<'_>) -> Vec<usize> {
        let mut seen = std::collections::HashSet::new();
        let places = named.list(|name| name.parse(|name| self.targets.find(name)));
        places.into_iter().flatten().copied().filter(|&place| seen.insert(place)).collect()
    }

    fn owner(&mut self, name: &str) -> u32 {
        intern(&mut self.owners, &mut self.scenario.names.owners, name)
    }

    fn equip(&self, fields: &Field<'_>) -> (Offense, Defense) {
        self.hand.armory.equip(
            fields,
            Offense::new(Item::new("none", Stats::new())),
            Defense::default(),
        )
    }
}

/// The id of `name`, which is its place in `all`.
fn intern(ids: &mut HashMap<String, u32>, all: &mut Vec<String>, name: &str) -> u32 {
    *ids.entry(names::key(name)).or_insert_with(|| {
        all.push(name.to_owned());
        all.len() as u32 - 1
    })
}
