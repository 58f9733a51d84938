//! The keys of a scenario that have a control, and what each means.

use oddsmith_domain::damage::Slot;

use Control::{Gear, Number, Text, Ticks};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Text,
    Number,
    Menu(Menu),
    /// A list, of which each item has a tick.
    Ticks(Menu),
    Gear(Slot),
}

/// What a control offers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Menu {
    Fixed(&'static [(&'static str, &'static str)]),
    Accessories,
    Causes,
    Groups,
    SourceKinds,
    Targets,
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) control: Control,
    /// What it is when it is left out.
    pub(super) usual: &'static str,
    pub(super) meaning: &'static str,
}

/// One of a scenario's lists.
pub(super) struct Section {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) keys: &'static [Key],
    /// The keys that only a projectile has.
    pub(super) of_projectiles: &'static [Key],
    /// What a new entry starts with, besides a name.
    pub(super) blank: &'static [(&'static str, &'static str)],
}

const fn key(
    name: &'static str,
    label: &'static str,
    control: Control,
    usual: &'static str,
    meaning: &'static str,
) -> Key {
    Key { name, label, control, usual, meaning }
}

const TARGET_KINDS: Menu =
    Menu::Fixed(&[("npc", "An NPC"), ("player", "A player"), ("crystal", "A crystal")]);
const IMMUNITIES: Menu =
    Menu::Fixed(&[("global", "Global"), ("static", "Static"), ("local", "Local")]);

pub(super) const SCENARIO_KEYS: &[Key] =
    &[key("name", "Title", Text, "", ""), key("ticks", "Length in ticks", Number, "", "")];

const TARGET_KEYS: &[Key] = &[
    key("name", "Name", Text, "", ""),
    key("kind", "Kind", Control::Menu(TARGET_KINDS), "", ""),
    key("hp", "HP", Number, "never dies", ""),
    key("count", "Count", Number, "1", "How many alike there are."),
    key("armor", "Armour", Gear(Slot::Armor), "", ""),
    key(
        "accessories",
        "Accessories",
        Ticks(Menu::Accessories),
        "",
        "They lengthen a player's timers.",
    ),
];

const SOURCE_KEYS: &[Key] = &[
    key("name", "Name", Text, "", ""),
    key("kind", "Kind", Control::Menu(Menu::SourceKinds), "", ""),
    key("weapon", "Weapon", Gear(Slot::Weapon), "", ""),
    key("from", "From", Number, "0", "The tick on which it starts."),
    key("until", "Until", Number, "the end", "The first tick on which it touches nothing."),
    key("every", "Every", Number, "once", "The ticks from one volley to the next."),
    key("count", "Count", Number, "1", "How many a volley has."),
    key("lifetime", "Lifetime", Number, "no end", "The ticks for which each one touches."),
    key(
        "group",
        "Group",
        Control::Menu(Menu::Groups),
        "Its kind's",
        "The timer that it meets on a player.",
    ),
    key("targets", "Targets", Ticks(Menu::Targets), "", "Whom it touches. With none ticked, all."),
];

const PROJECTILE_KEYS: &[Key] = &[
    key("penetrate", "Penetration", Number, "1", "The hits that it can make; -1 is endless."),
    key(
        "immunity",
        "Immunity",
        Control::Menu(IMMUNITIES),
        "Global, unless chosen",
        "Whose timer it shares: all its owner's piercing projectiles (global), those of its type \
         (static), or none (local).",
    ),
    key(
        "cooldown",
        "Cooldown",
        Number,
        "10",
        "The ticks of the timer that a hit starts. A local -1 is one hit for each target.",
    ),
    key("extra_updates", "Extra updates", Number, "0", "Each shortens a local cooldown."),
    key("owner", "Owner", Text, "player", "Whose global timer it uses; none for nobody's."),
    key("type", "Type", Text, "its name", "Sources of one type share a static timer."),
];

const GRANT_KEYS: &[Key] = &[
    key("tick", "Tick", Number, "", "When the player becomes invincible."),
    key("target", "Player", Control::Menu(Menu::Targets), "", ""),
    key("cause", "Cause", Control::Menu(Menu::Causes), "", "It sets how long that lasts."),
];

pub(super) const SECTIONS: [Section; 3] = [
    Section {
        name: "target",
        title: "Targets",
        keys: TARGET_KEYS,
        of_projectiles: &[],
        blank: &[("kind", "npc")],
    },
    Section {
        name: "source",
        title: "Sources of damage",
        keys: SOURCE_KEYS,
        of_projectiles: PROJECTILE_KEYS,
        blank: &[("kind", "projectile"), ("weapon", "power=20")],
    },
    Section {
        name: "grant",
        title: "Grants of invincibility",
        keys: GRANT_KEYS,
        of_projectiles: &[],
        blank: &[("tick", "0")],
    },
];
