//! Settling the choices that a character's features offer.
//!
//! Each kind of choice is settled in the same way. The offers are gathered, the player's picks are
//! shared out among them, and each offer is replaced by the plain effects of its picks. So what
//! comes after sees a chosen skill just as it sees a given one.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::allocation::Allocation;
use super::amount::Values;
use super::gained::{GainedFeature, given_by};
use super::held::{HeldEffect, origin_of_training};
use super::{Ability, Character, CharacterError, Effect, Offer, OpenChoice, Proficiency, Skill};

/// What a player's choices have come to so far.
#[derive(Default)]
pub(super) struct Settlement<'a> {
    /// Every feature, active or not.
    pub(super) features: Vec<GainedFeature<'a>>,
    /// The features that the player could still choose among several.
    pub(super) on_offer: Vec<GainedFeature<'a>>,
    /// The effects of those that are active and need no switch.
    pub(super) held: Vec<HeldEffect<'a>>,
    pub(super) open: Vec<OpenChoice>,
    pub(super) faults: Vec<CharacterError>,
}

/// One thing that the player picked.
#[derive(Clone, Copy)]
struct Pick<'a> {
    /// What offers call it.
    id: &'a str,
    /// What a fault calls it.
    name: &'a str,
}

/// An offer of so many different things.
pub(super) fn offer(kind: Offer, origin: &str, count: u32, from: Vec<String>) -> OpenChoice {
    OpenChoice { kind, origin: origin.into(), count, most: 1, from }
}

impl<'a> Settlement<'a> {
    /// Each feat takes an offer of one, or else the place of the earliest increase of a level.
    pub(super) fn choose_feats(&mut self, character: &Character<'a>) {
        let mut offers: Vec<OpenChoice> = Vec::new();
        for gained in &self.features {
            for effect in &gained.feature.effects {
                if let Effect::ChooseFeats(count) = *effect {
                    offers.push(offer(Offer::Feat, &gained.origin(), count, Vec::new()));
                }
            }
        }
        for (done, feat) in character.feats.iter().enumerate() {
            let (kind, choice) = (Offer::Feat, feat.name.clone());
            let increase = self.features.iter().position(GainedFeature::is_increase_of_a_level);
            if character.feats[..done].contains(feat) {
                self.faults.push(CharacterError::Twice { kind, choice });
                continue;
            } else if let Some(offer) = offers.iter_mut().find(|offer| offer.count > 0) {
                offer.count -= 1;
            } else if let Some(increase) = increase {
                self.features.remove(increase);
            } else {
                self.faults.push(CharacterError::NoRoomForFeat(choice));
                continue;
            }
            self.features.extend(given_by(&feat.name, &feat.features, character.level));
        }
        self.open.extend(offers.into_iter().filter(|offer| offer.count > 0));
    }

    /// A subclass may be chosen ahead of its level, from which its features then come.
    pub(super) fn choose_subclasses(&mut self, character: &Character<'a>) {
        for (done, subclass) in character.subclasses.iter().enumerate() {
            let is_second =
                character.subclasses[..done].iter().any(|it| it.class == subclass.class);
            if is_second || character.classes().all(|(class, _)| class.name != subclass.class) {
                let (subclass, class) = (subclass.name.clone(), subclass.class.clone());
                self.faults.push(CharacterError::Subclass { subclass, class });
            }
        }
        for (class, _) in character.classes() {
            let offers_one = |it: &&GainedFeature<'_>| {
                it.from == class.name && it.feature.effects.contains(&Effect::ChooseSubclass)
            };
            if let Some(gained) = self.features.iter().find(offers_one)
                && character.subclasses.iter().all(|subclass| subclass.class != class.name)
            {
                self.open.push(offer(
                    Offer::Subclass,
                    &gained.origin(),
                    1,
                    [class.name.clone()].into(),
                ));
            }
        }
    }

    /// Adds the features that the player chose, by these names, among those that are on offer.
    pub(super) fn choose_features(&mut self, names: &[String]) {
        let mut offers = Vec::new();
        let mut options_of_offer = Vec::new();
        for &gained in &self.features {
            for effect in
                gained.feature.effects.iter().filter(|effect| !effect.options().is_empty())
            {
                let reached =
                    effect.options().iter().filter(|option| option.level <= gained.level_reached);
                let options: Vec<_> = reached.map(|option| gained.giving(option)).collect();
                let from = options.iter().map(|option| option.feature.name.clone()).collect();
                match number_of_picks(effect, &gained) {
                    Ok(count) => offers.push(offer(
                        Offer::Option,
                        &gained.origin(),
                        count.min(options.len() as u32),
                        from,
                    )),
                    Err(fault) => return self.faults.push(fault),
                }
                options_of_offer.push(options);
            }
        }
        let picks: Vec<Pick<'_>> = names.iter().map(|name| Pick { id: name, name }).collect();
        let allocation = self.allocate(Offer::Option, &offers, &picks);

        for (place, options) in options_of_offer.into_iter().enumerate() {
            let picked = allocation.picks_of(place);
            for option in options {
                let choice = &option.feature.name;
                let is_picked = |name: &str| {
                    (0..offers.len()).any(|it| allocation.picks_of(it).contains(&name))
                };
                if let Some(needs) = option.feature.needs_option.clone().filter(|it| !is_picked(it))
                {
                    let fault = CharacterError::LacksOption { choice: choice.clone(), needs };
                    self.faults.extend(picked.contains(&choice.as_str()).then_some(fault));
                } else if picked.contains(&choice.as_str()) {
                    self.features.extend(option.with_its_own());
                } else if picked.len() < offers[place].count as usize {
                    self.on_offer.push(option);
                }
            }
        }
    }

    /// `increases` has one ability for each point.
    pub(super) fn choose_increases(&mut self, increases: &[Ability]) {
        let pick = |ability: &Ability| Pick { id: ability.id(), name: ability.name() };
        let picks: Vec<Pick<'_>> = increases.iter().map(pick).collect();
        self.settle(Offer::Increase, &picks, increases_of);
    }

    pub(super) fn choose_skills(&mut self, skills: &[&Skill]) {
        for skill in skills {
            if let Some(origin) = origin_of_training(&self.held, &skill.id) {
                let skill = skill.name.clone();
                self.faults.push(CharacterError::AlreadyGiven { skill, origin: origin.into() });
            }
        }
        self.settle(Offer::Skill, &skill_picks(skills), |ids| {
            ids.iter().map(|&id| Effect::Proficiency(Proficiency::Skill(id.into()))).collect()
        });
        self.drop_trained_skills_from_open_offers();
    }

    pub(super) fn choose_expertise(&mut self, skills: &[&Skill]) {
        for skill in skills {
            if origin_of_training(&self.held, &skill.id).is_none() {
                self.faults.push(CharacterError::Untrained(skill.name.clone()));
            }
        }
        self.settle(Offer::Expertise, &skill_picks(skills), |ids| {
            ids.iter().map(|&id| Effect::Expertise(id.into())).collect()
        });
    }

    /// An offer is left as it is if nothing would remain, because an empty list means any skill.
    fn drop_trained_skills_from_open_offers(&mut self) {
        let is_untrained = |id: &String| origin_of_training(&self.held, id).is_none();
        for open in &mut self.open {
            if open.kind == Offer::Skill && open.from.iter().any(is_untrained) {
                open.from.retain(is_untrained);
            }
        }
    }

    /// Puts, in the place of each held offer of one kind, the effects of the picks that it takes.
    fn settle(
        &mut self,
        kind: Offer,
        picks: &[Pick<'_>],
        effects_of: impl Fn(&[&str]) -> Vec<Effect>,
    ) {
        let mut places = Vec::new();
        let mut offers = Vec::new();
        for (place, held) in self.held.iter().enumerate() {
            if let Some(offer) = offer_of(held, kind) {
                places.push(place);
                offers.push(offer);
            }
        }
        let allocation = self.allocate(kind, &offers, picks);
        // From the last, so that a replacement does not move the places still to be replaced.
        for (offer, place) in places.into_iter().enumerate().rev() {
            let effects = effects_of(allocation.picks_of(offer));
            let offering = self.held[place].clone();
            let held = |effect| HeldEffect { effect, ..offering.clone() };
            self.held.splice(place..=place, effects.into_iter().map(held));
        }
    }

    /// Shares out the picks, and records those that are refused and the offers that stay open.
    fn allocate<'p>(
        &mut self,
        kind: Offer,
        offers: &'p [OpenChoice],
        picks: &[Pick<'p>],
    ) -> Allocation<'p> {
        let mut allocation = Allocation::new(offers);
        for (done, pick) in picks.iter().enumerate() {
            let is_repeated = picks[..done].iter().any(|earlier| earlier.id == pick.id);
            // An ability is picked once for each point, so it alone may be repeated.
            if is_repeated && kind != Offer::Increase {
                self.add_fault_once(CharacterError::Twice { kind, choice: pick.name.into() });
            } else if !allocation.place(pick.id) {
                let choice = pick.name.into();
                let offers = offers.into();
                self.add_fault_once(CharacterError::NotOffered { kind, choice, offers });
            }
        }
        self.open.extend(allocation.still_open());
        allocation
    }

    fn add_fault_once(&mut self, fault: CharacterError) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

/// How many features an effect lets the player choose. The scores are not known yet, so it may depend
/// on the level alone.
fn number_of_picks(effect: &Effect, gained: &GainedFeature<'_>) -> Result<u32, CharacterError> {
    let Effect::ChooseSeveral(count, _) = effect else { return Ok(1) };
    let count = count.given(&Values { level: gained.level_reached.into(), ..Values::default() });
    let count = count.map_err(|error| CharacterError::Amount {
        origin: gained.origin(),
        cause: error.to_string(),
    })?;
    Ok(count.constant().unwrap_or(0).clamp(0, u32::MAX.into()) as u32)
}

/// The offer of this kind that an effect makes, if it makes one.
fn offer_of(HeldEffect { origin, effect, .. }: &HeldEffect<'_>, kind: Offer) -> Option<OpenChoice> {
    match (kind, effect) {
        (Offer::Increase, Effect::ChooseIncreases { points, most, from }) => {
            let from = from.iter().map(|ability| ability.id().into()).collect();
            Some(OpenChoice { most: *most, ..offer(kind, origin, *points, from) })
        }
        (Offer::Skill, Effect::ChooseSkills { count, from }) => {
            Some(offer(kind, origin, *count, from.clone()))
        }
        (Offer::Expertise, Effect::ChooseExpertise(count)) => {
            Some(offer(kind, origin, *count, Vec::new()))
        }
        _ => None,
    }
}

/// One increase for each ability among these ids, by as many points as it is there.
fn increases_of(ids: &[&str]) -> Vec<Effect> {
    let mut increases = Vec::new();
    for &ability in Ability::ALL {
        let points = ids.iter().filter(|&&id| id == ability.id()).count() as i64;
        if points > 0 {
            increases.push(Effect::Increase { ability, by: points, cap: None });
        }
    }
    increases
}

fn skill_picks<'s>(skills: &[&'s Skill]) -> Vec<Pick<'s>> {
    skills.iter().map(|skill| Pick { id: &skill.id, name: &skill.name }).collect()
}
