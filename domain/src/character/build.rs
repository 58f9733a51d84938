//! From a player's choices to the effects that hold.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::choices::Allocation;
use super::figures::Derived;
use super::{
    Ability, Background, Category, CharacterError, Class, Condition, Creation, Effect, Equipment,
    Feature, FeatureLine, Method, Offer, OpenChoice, Proficiency, Scores, Sheet, Skill, Species,
    Status,
};

/// A game's rules and one player's choices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Character<'a> {
    /// The rules of creation.
    pub rules: &'a Creation,
    /// Every skill of the game.
    pub all_skills: Vec<&'a Skill>,
    /// The species.
    pub species: &'a Species,
    /// The background.
    pub background: Option<&'a Background>,
    /// The class.
    pub class: &'a Class,
    /// The level, from 1.
    pub level: u32,
    /// The scores before any increase.
    pub scores: Scores,
    /// How they were come by.
    pub method: Method,
    /// One ability for each point of chosen increase.
    pub increases: Vec<Ability>,
    /// The skills chosen.
    pub skills: Vec<&'a Skill>,
    /// The skills chosen for expertise.
    pub expertise: Vec<&'a Skill>,
    /// The names of the features chosen among several.
    pub options: Vec<String>,
    /// What is carried. Armour and a shield are worn.
    pub equipment: Vec<&'a Equipment>,
}

/// An effect that holds, with the player's choice in place of any offer.
pub(super) struct Held {
    pub(super) origin: String,
    pub(super) effect: Effect,
}

/// A feature that the character has, and from where.
struct Owned<'a> {
    feature: &'a Feature,
    from: &'a str,
    level: u32,
}

#[derive(Default)]
struct Ledger {
    held: Vec<Held>,
    open: Vec<OpenChoice>,
    faults: Vec<CharacterError>,
}

impl<'a> Character<'a> {
    /// A character of level 1 who has made no other choice.
    pub fn new(
        rules: &'a Creation,
        species: &'a Species,
        class: &'a Class,
        scores: Scores,
    ) -> Self {
        Self {
            rules,
            all_skills: Vec::new(),
            species,
            background: None,
            class,
            level: 1,
            scores,
            method: Method::Given,
            increases: Vec::new(),
            skills: Vec::new(),
            expertise: Vec::new(),
            options: Vec::new(),
            equipment: Vec::new(),
        }
    }

    /// The sheet, or every fault of the choices.
    pub fn sheet(&self) -> Result<Sheet, Vec<CharacterError>> {
        let mut ledger =
            Ledger { faults: self.rules.faults(self.scores, self.method), ..Ledger::default() };
        let most = self.class.levels.len();
        if !(1..=most).contains(&(self.level as usize)) {
            ledger.faults.push(CharacterError::Level { level: self.level, most });
            return Err(ledger.faults);
        }
        for worn in [Category::is_armor, |category| category == Category::Shield] {
            if let [one, other, ..] = self.carried(worn).collect::<Vec<_>>()[..] {
                ledger
                    .faults
                    .push(CharacterError::WornTogether(one.name.clone(), other.name.clone()));
            }
        }
        let mut features = self.features();
        self.choose_options(&mut features, &mut ledger);
        for owned in features.iter().filter(|owned| self.is_active(owned.feature)) {
            let origin = owned.origin();
            let held = |effect: &Effect| Held { origin: origin.clone(), effect: effect.clone() };
            ledger.held.extend(owned.feature.effects.iter().map(held));
        }
        self.choose_increases(&mut ledger);
        self.choose_skills(&mut ledger);
        self.choose_expertise(&mut ledger);
        if self.equipment.is_empty() {
            ledger.open.push(offer(Offer::Equipment, &self.class.name, 0, Vec::new()));
        }
        if !ledger.faults.is_empty() {
            return Err(ledger.faults);
        }
        let lines = features.iter().filter_map(|owned| self.line(owned)).collect();
        Derived::new(self, &ledger.held).sheet(lines, ledger.open).map_err(|fault| [fault].into())
    }

    pub(super) fn carried(
        &self,
        test: fn(Category) -> bool,
    ) -> impl Iterator<Item = &'a Equipment> {
        self.equipment.iter().copied().filter(move |item| test(item.category))
    }

    fn features(&self) -> Vec<Owned<'a>> {
        let background = self.background.map(|background| (&background.name, &background.features));
        let entries = [(&self.species.name, &self.species.features)].into_iter().chain(background);
        let mut all: Vec<Owned<'a>> = Vec::new();
        for (from, features) in entries.chain([(&self.class.name, &self.class.features)]) {
            all.extend(features.iter().map(|feature| Owned { feature, from, level: 1 }));
        }
        for (level, row) in (1..=self.level).zip(&self.class.levels) {
            for feature in &row.features {
                if let Some(replaced) = stem(&feature.name) {
                    all.retain(|Owned { feature, from, .. }| {
                        *from != self.class.name
                            || stem(&feature.name).unwrap_or(&feature.name) != replaced
                    });
                }
                all.push(Owned { feature, from: &self.class.name, level });
            }
        }
        all
    }

    fn is_active(&self, feature: &Feature) -> bool {
        let wears = |test| self.carried(test).next().is_some();
        feature.conditions.iter().all(|condition| match condition {
            Condition::Armor => wears(Category::is_armor),
            Condition::NoArmor => !wears(Category::is_armor),
            Condition::NoHeavyArmor => !wears(|category| category == Category::HeavyArmor),
            Condition::NoShield => !wears(|category| category == Category::Shield),
        })
    }

    fn line(&self, &Owned { feature, from, level }: &Owned<'_>) -> Option<FeatureLine> {
        let lacking: Vec<String> = feature.lacking().map(String::from).collect();
        let status = match (feature.effects.is_empty(), self.is_active(feature), lacking.is_empty())
        {
            (true, ..) => Status::Named,
            (_, false, _) => Status::Inactive,
            (_, _, false) => Status::Partly,
            _ => Status::Applied,
        };
        // What an entry gives under its own name is no feature to a reader.
        let own = feature.name == from || self.species.ancestors.contains(&feature.name);
        let worth_a_line = !own || !lacking.is_empty();
        worth_a_line.then(|| FeatureLine {
            name: feature.name.clone(),
            from: from.into(),
            level,
            status,
            lacking,
        })
    }

    fn choose_options(&self, features: &mut Vec<Owned<'a>>, ledger: &mut Ledger) {
        let (mut offers, mut menus) = (Vec::new(), Vec::new());
        for owned in features.iter() {
            for effect in &owned.feature.effects {
                if let Effect::ChooseOne(options) = effect {
                    let names = options.iter().map(|option| option.name.clone()).collect();
                    offers.push(offer(Offer::Option, &owned.origin(), 1, names));
                    menus.push((options, owned.from, owned.level));
                }
            }
        }
        let picks = self.options.iter().map(|name| (name.as_str(), name.as_str()));
        let allocation = ledger.allocate(Offer::Option, &offers, picks);
        for (index, (options, from, level)) in menus.into_iter().enumerate() {
            let chosen =
                options.iter().filter(|option| allocation.held(index).contains(&&*option.name));
            features.extend(chosen.map(|feature| Owned { feature, from, level }));
        }
    }

    fn choose_increases(&self, ledger: &mut Ledger) {
        let picks = self.increases.iter().map(|ability| (ability.id(), ability.name()));
        let offered = |Held { origin, effect }: &Held| match effect {
            Effect::ChooseIncreases { points, most, from } => {
                let from = from.iter().map(|ability| ability.id().into()).collect();
                Some(OpenChoice { most: *most, ..offer(Offer::Increase, origin, *points, from) })
            }
            _ => None,
        };
        ledger.settle(Offer::Increase, offered, picks, |picks| {
            let points =
                |ability: Ability| picks.iter().filter(|id| **id == ability.id()).count() as i64;
            let raised = Ability::ALL.iter().filter(|&&ability| points(ability) > 0);
            raised
                .map(|&ability| Effect::Increase { ability, by: points(ability), cap: None })
                .collect()
        });
    }

    fn choose_skills(&self, ledger: &mut Ledger) {
        for skill in &self.skills {
            if let Some(origin) = trained_by(&ledger.held, &skill.id) {
                let (skill, origin) = (skill.name.clone(), origin.into());
                ledger.faults.push(CharacterError::AlreadyGiven { skill, origin });
            }
        }
        let offered = |Held { origin, effect }: &Held| match effect {
            Effect::ChooseSkills { count, from } => {
                Some(offer(Offer::Skill, origin, *count, from.clone()))
            }
            _ => None,
        };
        ledger.settle(Offer::Skill, offered, skill_picks(&self.skills), |picks| {
            picks.iter().map(|&id| Effect::Proficiency(Proficiency::Skill(id.into()))).collect()
        });
        for open in ledger.open.iter_mut().filter(|open| open.kind == Offer::Skill) {
            if open.from.iter().any(|id| trained_by(&ledger.held, id).is_none()) {
                open.from.retain(|id| trained_by(&ledger.held, id).is_none());
            }
        }
    }

    fn choose_expertise(&self, ledger: &mut Ledger) {
        let untrained =
            self.expertise.iter().filter(|skill| trained_by(&ledger.held, &skill.id).is_none());
        ledger.faults.extend(untrained.map(|skill| CharacterError::Untrained(skill.name.clone())));
        let offered = |Held { origin, effect }: &Held| match effect {
            Effect::ChooseExpertise(count) => {
                Some(offer(Offer::Expertise, origin, *count, Vec::new()))
            }
            _ => None,
        };
        ledger.settle(Offer::Expertise, offered, skill_picks(&self.expertise), |picks| {
            picks.iter().map(|&id| Effect::Expertise(id.into())).collect()
        });
    }
}

impl Owned<'_> {
    fn origin(&self) -> String {
        let offers_points = |effect: &Effect| matches!(effect, Effect::ChooseIncreases { .. });
        // The same increase comes at several levels.
        if self.level > 1 && self.feature.effects.iter().any(offers_points) {
            format!("{} at level {}", self.feature.name, self.level)
        } else {
            self.feature.name.clone()
        }
    }
}

impl Ledger {
    /// Places each pick, an id and a name, and records what is refused and what stays open.
    fn allocate<'p>(
        &mut self,
        kind: Offer,
        offers: &'p [OpenChoice],
        picks: impl IntoIterator<Item = (&'p str, &'p str)>,
    ) -> Allocation<'p> {
        let (mut allocation, mut seen) = (Allocation::new(offers), Vec::new());
        for (id, name) in picks {
            let choice = name.to_string();
            let fault = if kind != Offer::Increase && seen.contains(&id) {
                Some(CharacterError::Twice { kind, choice })
            } else {
                (!allocation.place(id)).then(|| CharacterError::NotOffered {
                    kind,
                    choice,
                    offers: offers.into(),
                })
            };
            self.faults.extend(fault.filter(|fault| !self.faults.contains(fault)));
            seen.push(id);
        }
        self.open.extend(allocation.open());
        allocation
    }

    /// Puts, in the place of each offer of one kind, the effects of the picks that it takes.
    fn settle<'p>(
        &mut self,
        kind: Offer,
        offered: impl Fn(&Held) -> Option<OpenChoice>,
        picks: impl Iterator<Item = (&'p str, &'p str)>,
        effects: impl Fn(&[&str]) -> Vec<Effect>,
    ) {
        let found =
            self.held.iter().enumerate().filter_map(|(place, held)| Some((place, offered(held)?)));
        let (places, offers): (Vec<usize>, Vec<OpenChoice>) = found.unzip();
        let picks: Vec<(&str, &str)> = picks.collect();
        let allocation = self.allocate(kind, &offers, picks);
        for (index, place) in places.into_iter().enumerate().rev() {
            let held = |effect| Held { origin: offers[index].origin.clone(), effect };
            self.held.splice(place..=place, effects(allocation.held(index)).into_iter().map(held));
        }
    }
}

fn offer(kind: Offer, origin: &str, count: u32, from: Vec<String>) -> OpenChoice {
    OpenChoice { kind, origin: origin.into(), count, most: 1, from }
}

fn skill_picks<'s>(skills: &[&'s Skill]) -> impl Iterator<Item = (&'s str, &'s str)> {
    skills.iter().map(|skill| (skill.id.as_str(), skill.name.as_str()))
}

/// The origin of proficiency in a skill, if there is any.
pub(super) fn trained_by<'h>(held: &'h [Held], skill: &str) -> Option<&'h str> {
    held.iter().find_map(|Held { origin, effect }| match effect {
        Effect::Proficiency(Proficiency::Skill(id)) | Effect::Expertise(id) if id == skill => {
            Some(origin.as_str())
        }
        _ => None,
    })
}

/// What comes before the brackets that end `name`.
fn stem(name: &str) -> Option<&str> {
    name.strip_suffix(')')?.split_once(" (").map(|(stem, _)| stem)
}
