//! Settling the choices that a character's features offer.
//!
//! Each kind of choice is settled in the same way. The offers are gathered, the player's picks are
//! shared out among them, and each offer is replaced by the plain effects of its picks. So what
//! comes after sees a chosen skill just as it sees a given one.

use alloc::string::String;
use alloc::vec::Vec;

use super::allocation::Allocation;
use super::gained::GainedFeature;
use super::held::{HeldEffect, origin_of_training};
use super::{Ability, CharacterError, Effect, Offer, OpenChoice, Proficiency, Skill};

/// What a player's choices have come to so far.
#[derive(Default)]
pub(super) struct Settlement {
    pub(super) held: Vec<HeldEffect>,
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

impl Settlement {
    /// The features that the player chose, by these names, among those that `features` offer.
    pub(super) fn choose_features<'a>(
        &mut self,
        features: &[GainedFeature<'a>],
        names: &[String],
    ) -> Vec<GainedFeature<'a>> {
        let mut offers = Vec::new();
        let mut options_of_offer = Vec::new();
        for &gained in features {
            for effect in &gained.feature.effects {
                if let Effect::ChooseOne(options) = effect {
                    let from = options.iter().map(|option| option.name.clone()).collect();
                    offers.push(offer(Offer::Option, &gained.origin(), 1, from));
                    options_of_offer.push(
                        options.iter().map(move |feature| GainedFeature { feature, ..gained }),
                    );
                }
            }
        }
        let picks: Vec<Pick<'_>> = names.iter().map(|name| Pick { id: name, name }).collect();
        let allocation = self.allocate(Offer::Option, &offers, &picks);

        let mut chosen = Vec::new();
        for (offer, options) in options_of_offer.into_iter().enumerate() {
            let picked = allocation.picks_of(offer);
            chosen.extend(options.filter(|option| picked.contains(&option.feature.name.as_str())));
        }
        chosen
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
            let held = |effect| HeldEffect { origin: offers[offer].origin.clone(), effect };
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

/// The offer of this kind that an effect makes, if it makes one.
fn offer_of(HeldEffect { origin, effect }: &HeldEffect, kind: Offer) -> Option<OpenChoice> {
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
