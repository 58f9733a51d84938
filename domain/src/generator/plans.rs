//! The order in which each plan picks its Main Deck.

use alloc::vec;

use super::draft::{Draft, Rigour, Turn};
use super::pool::Candidate;
use super::{GeneratorError, Plan, Reason, shortage};
use crate::DiceRoller;
use crate::deck::Section;
use crate::strategy::{Role, Strategy};

const RIGOURS: [Rigour; 3] = [Rigour::Balanced, Rigour::Lopsided, Rigour::Stranded];
/// The percentage of the Main Deck that an archetype may take before the plan has its say.
const ARCHETYPE_SHARE: u32 = 45;

fn turn<'t>(rigour: Rigour, reason: Reason, wants: &'t dyn Fn(&Candidate<'_>) -> u64) -> Turn<'t> {
    Turn { rigour, reason, combo: None, most: u32::MAX, wants }
}

impl<D: DiceRoller> Draft<'_, D> {
    pub(super) fn follow_plan(&mut self) -> Result<(), GeneratorError> {
        let recipe = self.pool.recipe;
        self.include()?;
        if let Some(archetype) = &recipe.archetype {
            self.archetype(archetype)?;
        }
        if let Plan::Effects(effects) = &recipe.plan {
            for (done, effect) in effects.iter().enumerate() {
                let wants = |own: &Candidate<'_>| own.card.has_effect(effect).into();
                let most =
                    (self.size - self.count(|_| true)).div_ceil((effects.len() - done) as u32);
                let mut picks = RIGOURS.into_iter().map(|rigour| Turn {
                    most,
                    ..turn(rigour, Reason::Effect(effect.clone()), &wants)
                });
                if self.count(|own| wants(own) > 0) == 0 && !picks.any(|turn| self.pick(&turn) > 0)
                {
                    return Err(GeneratorError::NoEffect(effect.clone()));
                }
            }
        }
        for rigour in RIGOURS {
            if let Plan::Strategy(strategy) = &recipe.plan {
                self.combos(strategy, rigour);
            }
            while self.count(|_| true) < self.size
                && self.pick(&turn(rigour, Reason::Place, &|_| 1)) > 0
            {}
        }
        let held = core::array::from_fn(|class| self.count(|own| own.class == class));
        if self.count(|_| true) < self.size {
            Err(shortage(recipe, self.size, held))
        } else {
            Ok(())
        }
    }

    fn include(&mut self) -> Result<(), GeneratorError> {
        let pool = self.pool;
        for (done, &place) in pool.included.iter().enumerate() {
            let most =
                ((self.size - self.count(|_| true)) / (pool.included.len() - done) as u32).max(1);
            let extra_is_full =
                self.entries.iter().filter(|entry| pool.cards[entry.place].extra).count()
                    == *Section::Extra.sizes().end();
            let mut turns = [Rigour::Lopsided, Rigour::Stranded]
                .into_iter()
                .map(|rigour| Turn { most, ..turn(rigour, Reason::Included, &|_| 1) });
            if !self.holds(place)
                && ((pool.cards[place].extra && extra_is_full)
                    || !turns.any(|turn| self.take(place, &turn)))
            {
                return Err(GeneratorError::CannotInclude(pool.cards[place].card.name.clone()));
            }
            if pool.cards[place].card.is(crate::card::CardType::Fusion)
                && self.count(|own| own.card.facts.fuses) == 0
            {
                let fuses = |own: &Candidate<'_>| {
                    u64::from(super::extra::can_fuse(own.card, pool.cards[place].card))
                };
                self.pick(&turn(
                    Rigour::Balanced,
                    Reason::Partner(pool.cards[place].card.id),
                    &fuses,
                ));
            }
        }
        Ok(())
    }

    fn archetype(&mut self, archetype: &str) -> Result<(), GeneratorError> {
        let member = |own: &Candidate<'_>| own.card.archetypes.iter().any(|own| own == archetype);
        for (affinity, _) in
            self.affinity.iter_mut().zip(&self.pool.cards).filter(|(_, own)| member(own))
        {
            *affinity += 20;
        }
        let wants = |own: &Candidate<'_>| member(own).into();
        while self.count(member) * 100 < ARCHETYPE_SHARE * self.size
            && self.pick(&turn(Rigour::Balanced, Reason::Place, &wants)) > 0
        {}
        if self.count(member) == 0 && self.pick(&turn(Rigour::Stranded, Reason::Place, &wants)) == 0
        {
            return Err(GeneratorError::NoArchetype(archetype.into()));
        }
        Ok(())
    }

    /// Goes round the combos by falling weight. None gets ahead of a heavier one that can still pick.
    fn combos(&mut self, strategy: &Strategy, rigour: Rigour) {
        let mut taken = vec![0; strategy.combos().len()];
        for entry in &self.entries {
            entry.combo.into_iter().for_each(|combo| taken[combo] += entry.copies);
        }
        while self.count(|_| true) < self.size {
            let (before, mut ceiling) = (self.count(|_| true), u32::MAX);
            for (place, combo) in strategy.by_weight() {
                let (had, allowed) = (taken[place], ceiling.saturating_sub(taken[place]));
                for (effect, other, role, share) in [
                    (&combo.parent, &combo.child, Role::Starter, 2),
                    (&combo.child, &combo.parent, Role::Extender, 1),
                ] {
                    let most = ceiling.saturating_sub(taken[place]).div_ceil(share);
                    // Its own role comes first, and then whichever of the two has room.
                    for any_role in [false, true] {
                        let wants = |own: &Candidate<'_>| {
                            let fits = own.class == role as usize
                                || (any_role && own.class < Role::HandTrap as usize);
                            u64::from(fits && own.card.has_effect(effect))
                                * (1 + 2 * u64::from(own.card.has_effect(other)))
                        };
                        let added = self.pick(&Turn {
                            combo: Some(place),
                            most,
                            ..turn(rigour, Reason::Effect(effect.clone()), &wants)
                        });
                        taken[place] += added;
                        if added > 0 {
                            break;
                        }
                    }
                }
                // One that could have picked and did not has run out, and holds no other back.
                if taken[place] > had || allowed == 0 {
                    ceiling = ceiling.min(taken[place]);
                }
            }
            let hand_trap = |own: &Candidate<'_>| u64::from(own.class == Role::HandTrap as usize);
            self.pick(&turn(rigour, Reason::Place, &hand_trap));
            if self.count(|_| true) == before {
                return;
            }
        }
    }
}
