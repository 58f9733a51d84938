//! Groups, causes and profiles.

use oddsmith_application::{Catalog, Error, Label, Result, names};
use oddsmith_domain::immunity::{Bypass, Cause, Length, LocalClock, Profile};

use crate::content::record::{Columns, with_common};
use crate::content::{Content, Kind, Record};
use crate::files::fields::Field;

pub(super) const DEFAULT_PROFILE: &str = "desktop";
pub(super) const MOST_TICKS: u32 = 1_000_000_000;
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

    /// The profiles.
    pub fn profiles(&self) -> &Catalog<GameProfile> {
        &self.profiles
    }
}

impl Content {
    /// Reads the rules of invincibility.
    pub fn immunity(&self) -> Result<ImmunityRules> {
        let columns =
            |keys: &[&'static str]| Columns { others: keys.to_vec(), ..Columns::default() };
        let (mut kinds, mut next) = (Catalog::new("kind of source"), 0..);
        let groups = self.catalog(Kind::Groups, &columns(&["kinds"]), |_, fields| {
            let id = next.next()?;
            for kind in fields
                .allow(&with_common(["kinds"]))?
                .each("kinds", |kind| kind.text().map(Label::new))
            {
                kinds.insert(kind, id);
            }
            Some(id)
        });
        let causes = self.catalog(Kind::Causes, &columns(&CAUSE_KEYS), |_, fields| {
            cause(fields.allow(&with_common(CAUSE_KEYS))?, &groups, &kinds)
        });
        let own = self.records(Kind::Profiles, &columns(&PROFILE_KEYS));
        self.read_all(&own, |_, fields| {
            fields.get("based_on").and_then(|base| base.parse(|name| own.find(name)));
            lay_over(&mut GameProfile::default(), fields)
        });
        self.check()?;

        let mut base = GameProfile::default();
        let profile = &mut base.profile;
        for (id, length) in [
            ("hit", &mut profile.hit),
            ("light-hit", &mut profile.light_hit),
            ("pvp", &mut profile.pvp),
        ] {
            let [(_, only)] = causes.find(id)?.chances[..] else {
                return Err(Error::invalid(format!(
                    "the cause \"{id}\" must have one length, not chances"
                )));
            };
            *length = only;
        }
        let built_in = Self::default().records(Kind::Profiles, &Columns::default());
        let mut profiles = Catalog::new(Kind::Profiles.noun());
        for (label, record) in own.iter() {
            let mut profile = base.clone();
            for layer in layers(record, &own, &built_in)? {
                layer.read(|fields| lay_over(&mut profile, fields))?;
            }
            profiles.insert(label.clone(), profile);
        }
        Ok(ImmunityRules { groups, kinds, causes, profiles })
    }
}

/// What a profile is made of, from the default up. One that replaces a built-in starts from that.
fn layers<'a>(
    record: &'a Record,
    own: &'a Catalog<Record>,
    built_in: &'a Catalog<Record>,
) -> Result<Vec<&'a Record>> {
    let base = |record: &&'a Record| {
        let named = record.node.get("based_on").and_then(|base| base.node.scalar());
        let is_default = names::key(&record.label.id) == DEFAULT_PROFILE;
        own.find(named.unwrap_or(DEFAULT_PROFILE)).ok().filter(|_| !is_default)
    };
    let line: Vec<&Record> =
        std::iter::successors(Some(record), base).take(own.iter().len() + 1).collect();
    if line.len() > own.iter().len() {
        return Err(record
            .problem("a profile cannot be based on itself")
            .in_field("based_on")
            .into());
    }
    Ok(line
        .into_iter()
        .rev()
        .flat_map(|record| built_in.find(&record.label.id).ok().into_iter().chain([record]))
        .collect())
}

fn lay_over(game: &mut GameProfile, fields: &Field<'_>) -> Option<()> {
    fields.allow(&with_common(PROFILE_KEYS))?;
    let profile = &mut game.profile;
    for (key, flag) in [
        ("separate_groups", &mut profile.separate_groups),
        ("projectile_timers", &mut profile.projectile_timers),
    ] {
        *flag = fields.get(key).and_then(|field| field.flag()).unwrap_or(*flag);
    }
    for (key, least, ticks) in [
        ("cooldown", 0, &mut profile.cooldown),
        ("lava", 0, &mut profile.lava),
        ("contact", 0, &mut profile.contact),
        ("crystal_contact", 0, &mut profile.crystal_contact),
        ("ticks_per_second", 1, &mut game.ticks_per_second),
    ] {
        *ticks =
            fields.get(key).and_then(|field| field.whole(least..=MOST_TICKS)).unwrap_or(*ticks);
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
    Some(())
}

fn cause(fields: &Field<'_>, groups: &Catalog<u32>, kinds: &Catalog<u32>) -> Option<Cause> {
    let length = |fields: &Field<'_>| {
        let plain = fields.require("ticks")?.whole(0..=MOST_TICKS)?;
        let extended = fields
            .get("extended_ticks")
            .map_or(Some(plain), |ticks| ticks.whole(0..=MOST_TICKS))?;
        Some(Length::new(plain, extended))
    };
    let group = match fields.get("group") {
        Some(group) if names::key(group.text()?) == "all" => None,
        Some(group) => Some(*group.parse(|name| groups.find(name))?),
        None => Some(*fields.check(kinds.find("contact"))?),
    };
    let Some(chances) = fields.get("chances") else {
        return Some(Cause::new(group, length(fields)?));
    };
    let mut cause = Cause::new(group, Length::default());
    cause.chances = chances.list(|chance| {
        let weight = chance
            .allow(&["weight", "ticks", "extended_ticks"])?
            .require("weight")?
            .whole(1..=1_000_000);
        weight.zip(length(chance))
    });
    if fields.get("ticks").is_some() || cause.chances.len() > 1000 {
        return chances.fail("give either ticks, or up to 1000 chances");
    }
    Some(cause)
}
