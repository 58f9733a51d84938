//! Groups, causes and profiles.

use oddsmith_application::{Catalog, Error, Label, Result, names};
use oddsmith_domain::immunity::{Bypass, Cause, Length, LocalClock, Profile};

use crate::content::ancestry::ancestry;
use crate::content::kind::Kind;
use crate::content::layers::Content;
use crate::content::record::{Record, with_common};
use crate::content::sheet::Columns;
use crate::files::fields::Field;

/// The profile of a scenario that names none, and the base of a profile that names none.
pub(super) const DEFAULT_PROFILE: &str = "desktop";
/// Half a year at 60 ticks a second, and small enough that two such lengths add up in a `u32`.
pub(super) const MOST_TICKS: u32 = 1_000_000_000;
/// With these two limits, the weights of a cause add up in a `u32`.
const MOST_CHANCES: usize = 1000;
const MOST_WEIGHT: u32 = 1_000_000;
const CAUSE_KEYS: [&str; 4] = ["ticks", "extended_ticks", "group", "chances"];
const PROFILE_KEYS: [&str; 11] = [
    "based_on",
    "ticks_per_second",
    "accessories",
    "separate_groups",
    "projectile_timers",
    "bypass",
    "local_clock",
    "cooldown",
    "lava",
    "contact",
    "crystal_contact",
];

/// The groups, causes and profiles of invincibility.
#[derive(Clone, Debug)]
pub struct ImmunityRules {
    /// The id of each group in the domain.
    pub(super) groups: Catalog<u32>,
    /// The group of each kind of source.
    pub(super) kinds: Catalog<u32>,
    causes: Catalog<Cause>,
    profiles: Catalog<GameProfile>,
}

/// A profile, with what only scenarios need of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameProfile {
    /// The rules.
    pub profile: Profile,
    /// The ticks of one second.
    pub ticks_per_second: u32,
    /// The accessories that extend a player's invincibility.
    pub accessories: Vec<String>,
}

impl ImmunityRules {
    /// What makes a player invincible.
    pub fn causes(&self) -> &Catalog<Cause> {
        &self.causes
    }

    /// The kinds of source, each with its group.
    #[cfg(feature = "web")]
    pub(crate) fn kinds(&self) -> &Catalog<u32> {
        &self.kinds
    }

    /// The profiles.
    pub fn profiles(&self) -> &Catalog<GameProfile> {
        &self.profiles
    }
}

impl Content {
    /// Reads the rules of invincibility.
    pub fn immunity(&self) -> Result<ImmunityRules> {
        self.sparing(|| self.read_immunity())
    }

    fn read_immunity(&self) -> Result<ImmunityRules> {
        let mut kinds = Catalog::new("kind of source");
        let groups = self.groups(&mut kinds);
        let causes = self.catalog(Kind::Causes, &Columns::optional(&CAUSE_KEYS), |_, fields| {
            read_cause(fields, &groups, &kinds)
        });
        let records = self.records(Kind::Profiles, &Columns::optional(&PROFILE_KEYS));
        // Each is first read alone, so that a fault is reported once and not for all based on it.
        self.read_all(&records, |_, fields| {
            if let Some(base) = fields.get("based_on") {
                base.parse(|name| records.find(name));
            }
            lay_over(GameProfile::default(), fields)
        });
        self.check()?;
        let profiles = resolve_profiles(&records, &causes)?;
        Ok(ImmunityRules { groups, kinds, causes, profiles })
    }

    /// Numbers the groups in order, and adds to `kinds` the kinds of source that each holds.
    fn groups(&self, kinds: &mut Catalog<u32>) -> Catalog<u32> {
        let mut next_id = 0;
        self.catalog(Kind::Groups, &Columns::optional(&["kinds"]), |_, fields| {
            let id = next_id;
            next_id += 1;
            fields.allow(&with_common(["kinds"]))?;
            for kind in fields.each("kinds", |kind| kind.text().map(Label::new)) {
                kinds.insert(kind, id);
            }
            Some(id)
        })
    }
}

/// Each profile with all that it takes from those that it is based on.
fn resolve_profiles(
    records: &Catalog<Record>,
    causes: &Catalog<Cause>,
) -> Result<Catalog<GameProfile>> {
    let mut from_causes = GameProfile::default();
    from_causes.profile.hit = only_length(causes, "hit")?;
    from_causes.profile.light_hit = only_length(causes, "light-hit")?;
    from_causes.profile.pvp = only_length(causes, "pvp")?;

    let built_in = Content::default().records(Kind::Profiles, &Columns::default());
    let mut profiles = Catalog::new(Kind::Profiles.noun());
    for (label, record) in records.iter() {
        let mut profile = from_causes.clone();
        for layer in layers_of(record, records, &built_in)? {
            profile = layer.read(|fields| lay_over(profile, fields))?;
        }
        profiles.insert(label.clone(), profile);
    }
    Ok(profiles)
}

/// The length of a cause that the engine applies by itself, without a draw.
fn only_length(causes: &Catalog<Cause>, id: &str) -> Result<Length> {
    match causes.find(id)?.chances[..] {
        [(_, length)] => Ok(length),
        _ => Err(Error::invalid(format!("the cause \"{id}\" must have one length, not chances"))),
    }
}

/// What a profile is made of, from the default up. One that replaces a built-in starts from that.
fn layers_of<'a>(
    profile: &'a Record,
    records: &'a Catalog<Record>,
    built_in: &'a Catalog<Record>,
) -> Result<Vec<&'a Record>> {
    let Some(line) = ancestry(profile, records, base_name) else {
        let problem = profile.problem("a profile cannot be based on itself");
        return Err(problem.in_field("based_on").into());
    };
    let mut layers = Vec::new();
    for record in line.into_iter().rev() {
        if let Some(replaced) = built_in.get(&record.label.id) {
            layers.push(replaced);
        }
        layers.push(record);
    }
    Ok(layers)
}

/// The profile that this one is based on. Only the default has none.
fn base_name(profile: &Record) -> Option<&str> {
    if names::key(&profile.label.id) == DEFAULT_PROFILE {
        return None;
    }
    Some(profile.node.scalar_at("based_on").unwrap_or(DEFAULT_PROFILE))
}

/// `game` with the keys that `fields` has.
fn lay_over(mut game: GameProfile, fields: &Field<'_>) -> Option<GameProfile> {
    fields.allow(&with_common(PROFILE_KEYS))?;
    let flag = |key, earlier| fields.optional_flag(key).unwrap_or(earlier);
    let ticks = |key, earlier| fields.optional_whole(key, 0..=MOST_TICKS).unwrap_or(earlier);
    let profile = &mut game.profile;
    profile.separate_groups = flag("separate_groups", profile.separate_groups);
    profile.projectile_timers = flag("projectile_timers", profile.projectile_timers);
    profile.cooldown = ticks("cooldown", profile.cooldown);
    profile.lava = ticks("lava", profile.lava);
    profile.contact = ticks("contact", profile.contact);
    profile.crystal_contact = ticks("crystal_contact", profile.crystal_contact);
    if let Some(rate) = fields.optional_whole("ticks_per_second", 1..=MOST_TICKS) {
        game.ticks_per_second = rate;
    }
    if let Some(bypass) = fields.get("bypass") {
        profile.bypass = bypass.choice("bypass", Bypass::ALL, Bypass::id)?;
    }
    if let Some(clock) = fields.get("local_clock") {
        profile.local_clock = clock.choice("clock", LocalClock::ALL, LocalClock::id)?;
    }
    if let Some(accessories) = fields.get("accessories") {
        game.accessories = accessories.list(|name| name.text().map(str::to_owned));
    }
    Some(game)
}

/// A cause has one length, or several that are drawn by weight.
fn read_cause(fields: &Field<'_>, groups: &Catalog<u32>, kinds: &Catalog<u32>) -> Option<Cause> {
    fields.allow(&with_common(CAUSE_KEYS))?;
    let group = match fields.get("group") {
        Some(group) if names::key(group.text()?) == "all" => None,
        Some(group) => Some(*group.parse(|name| groups.find(name))?),
        None => Some(*fields.check(kinds.find("contact"))?),
    };
    let Some(chances) = fields.get("chances") else {
        return Some(Cause::new(group, read_length(fields)?));
    };
    let mut cause = Cause::new(group, Length::default());
    cause.chances = chances.list(|chance| {
        chance.allow(&["weight", "ticks", "extended_ticks"])?;
        let weight = chance.require("weight")?.whole(1..=MOST_WEIGHT);
        let length = read_length(chance);
        Some((weight?, length?))
    });
    if fields.get("ticks").is_some() || cause.chances.len() > MOST_CHANCES {
        return chances.fail(format!("give either ticks, or up to {MOST_CHANCES} chances"));
    }
    Some(cause)
}

fn read_length(fields: &Field<'_>) -> Option<Length> {
    let plain = fields.required_whole("ticks", 0..=MOST_TICKS)?;
    let extended = match fields.get("extended_ticks") {
        Some(ticks) => ticks.whole(0..=MOST_TICKS)?,
        None => plain,
    };
    Some(Length::new(plain, extended))
}
