//! What can hurt.

use core::num::NonZeroU32;

/// A kind of thing that deals damage by touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hazard {
    /// How an entity's timers treat it.
    pub nature: Nature,
    /// The group of the player's timer that it meets.
    pub group: u32,
}

/// How a hazard deals its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nature {
    /// A creature or a tile.
    Contact,
    /// Lava.
    Lava,
    /// Another player, or the player's own explosives. To an entity this is contact.
    Pvp,
    /// A projectile or a minion.
    Projectile(Projectile),
}

/// A projectile's figures. The default is player 0's, and makes one hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projectile {
    /// How many hits it can make, or `None` for no end.
    pub penetrate: Option<NonZeroU32>,
    /// Which timer its hits start.
    pub scope: Scope,
    /// How long that timer runs.
    pub cooldown: Cooldown,
    /// Its updates in a tick, after the first.
    pub extra_updates: u32,
    /// The player who fired it, or `None` for the default source.
    pub owner: Option<u32>,
    /// What projectiles that share a static timer have in common.
    pub type_id: u32,
}

named! {
    /// Which projectiles a hit on an entity keeps out.
    Scope {
        /// All of the same owner.
        Global = "global",
        /// All of the same type, whoever owns them.
        Static = "static",
        /// Only the one that hit.
        Local = "local",
    }
}

/// How long a projectile's timer runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cooldown {
    /// As the profile says.
    Usual,
    /// So many ticks.
    Ticks(u32),
    /// Without end.
    Forever,
}

impl Hazard {
    /// A hazard in this group.
    pub const fn new(nature: Nature, group: u32) -> Self {
        Self { nature, group }
    }

    /// How many hits one can make, or `None` for no end.
    pub(super) fn penetrate(&self) -> Option<NonZeroU32> {
        match self.nature {
            Nature::Projectile(projectile) => projectile.penetrate,
            Nature::Contact | Nature::Lava | Nature::Pvp => None,
        }
    }
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            penetrate: Some(NonZeroU32::MIN),
            scope: Scope::Global,
            cooldown: Cooldown::Usual,
            extra_updates: 0,
            owner: Some(0),
            type_id: 0,
        }
    }
}
