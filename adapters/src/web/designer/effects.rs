//! What effects are called. A page never shows an id, so that each effect has one name.

use oddsmith_application::Result;
use oddsmith_application::library::cards;
use oddsmith_domain::strategy::Combo;

use crate::terms::titled;
use crate::web::controls::Options;
use crate::web::visit::Visit;

pub(super) struct Effects {
    /// The id and the name of each.
    pub(super) options: Options,
}

impl Effects {
    pub(super) async fn load(visit: &Visit) -> Result<Self> {
        let (library, actor) = visit.member()?;
        let mut options = Options::new();
        for rule in cards::effects(library, actor).await? {
            let name = if rule.name.is_empty() { titled(&rule.id) } else { rule.name };
            options.push((rule.id, name));
        }
        Ok(Self { options })
    }

    pub(super) fn name(&self, id: &str) -> String {
        let known = self.options.iter().find(|(known, _)| known == id);
        known.map_or_else(|| titled(id), |(_, name)| name.clone())
    }

    /// `Search → Draw`.
    pub(super) fn pair(&self, combo: &Combo) -> String {
        format!("{} → {}", self.name(&combo.parent), self.name(&combo.child))
    }
}
