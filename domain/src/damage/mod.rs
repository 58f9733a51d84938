//! Attacks, hit points and duels.

mod gear;
mod hit_points;
mod standard;
mod step;

pub use gear::{Armor, Attacker, Defender, MAX_POWER, Rune, Shield, Weapon};
pub use hit_points::{HitPoints, Wound};
pub use standard::Attack;
pub use step::{DamageKind, Stage, Step};
