//! The format that a deck keeps.

use std::fmt;

use oddsmith_domain::card::Region;
use oddsmith_domain::deck::Format;

/// What a deck is held to unless a question says otherwise. The default is the basic rules alone.
///
/// A list is identified by its whole name, as an import replaces the list that has its name. So the
/// deck follows each new version of its list, and never comes to mean one with a similar name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptFormat {
    /// The name of its list.
    pub banlist: Option<String>,
    /// Whether the library no longer has that list. The store sets this as it reads the deck.
    pub is_banlist_removed: bool,
    /// Where every card must have been released.
    pub region: Option<Region>,
    /// The cap of its list of points, in place of the list's or the usual one.
    pub points: Option<u32>,
}

impl KeptFormat {
    /// What names a format, without its cap.
    pub fn of(format: &Format) -> Self {
        let banlist = format.banlist.as_ref().map(|list| list.name.clone());
        Self { banlist, region: format.region, ..Self::default() }
    }

    /// Whether it is the basic rules alone.
    pub fn is_basic(&self) -> bool {
        self.banlist.is_none() && self.region.is_none()
    }
}

/// `2026.05 TCG and the TCG pool`.
impl fmt::Display for KeptFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_basic() {
            return f.write_str("the basic rules, with no banlist");
        }
        let mut rules = Vec::new();
        if let Some(name) = &self.banlist {
            let removed = if self.is_banlist_removed { " (removed)" } else { "" };
            let cap = self.points.map(|cap| format!(" at {cap} points")).unwrap_or_default();
            rules.push(format!("{name}{removed}{cap}"));
        }
        if let Some(region) = self.region {
            rules.push(format!("the {} pool", region.id().to_uppercase()));
        }
        f.write_str(&rules.join(" and "))
    }
}
