//! The damage rule and its solvers, held to plain models on generated gear.

use std::collections::BTreeMap;

use oddsmith_adapters::SeededChance;
use oddsmith_application::Exact;
use oddsmith_domain::damage::{
    Armor, Attack, Attacker, Defender, Duel, Hit, HitPoints, MAX_POWER, Shield, Side, Weapon,
};
use oddsmith_domain::odds::{Budget, Distribution, enumerate};
use proptest::prelude::*;

use crate::ports::factors;
use crate::support::{assert_close, assert_floats_match, fractions, seeded};

#[derive(Clone, Copy, Debug)]
struct Gear {
    powers: [u64; 2],
    resistances: [u64; 2],
    piercing: bool,
    reinforced: bool,
    protection: u64,
}

fn gear(most: u64) -> impl Strategy<Value = Gear> {
    let power = move || prop_oneof![Just(0), 0..=most.min(12), 0..=most, Just(most)];
    (
        [power(), power()],
        [0..=100u64, 0..=100u64],
        any::<[bool; 2]>(),
        prop_oneof![Just(0), 0..=most / 4],
    )
        .prop_map(|(powers, resistances, [piercing, reinforced], protection)| Gear {
            powers,
            resistances,
            piercing,
            reinforced,
            protection,
        })
}

impl Gear {
    fn attack(self) -> Attack {
        let weapon = Weapon::new(self.powers[0], self.powers[1]).unwrap();
        let armor = Armor::new(self.resistances[0], self.resistances[1]).unwrap();
        let defender = Defender::default()
            .with_armor(if self.reinforced { armor.reinforced() } else { armor })
            .with_shield(Shield::new(self.protection).unwrap());
        Attack::new(if self.piercing { weapon.piercing() } else { weapon }.into(), defender)
    }

    fn roll(self, drawn: [i64; 2]) -> u64 {
        let used: Vec<i64> =
            (0..2).filter(|&kind| self.powers[kind] > 0).map(|kind| drawn[kind]).collect();
        self.attack().roll(&mut factors(&used))
    }
}

fn enumerated(attack: Attack) -> Distribution<Exact> {
    enumerate(&mut Budget::default(), |chance| attack.roll(chance) as i64).unwrap()
}

/// Hits to kill by following every running total, one hit at a time.
fn plain_hits(damage: &Distribution<Exact>, hp: i64, hits: usize) -> Vec<f64> {
    let damage: Vec<(i64, f64)> =
        damage.outcomes().map(|(&value, p)| (value, p.to_f64())).collect();
    let mut alive = BTreeMap::from([(0, 1.0)]);
    let step = |_| {
        let mut dead = 0.0;
        for (total, p) in std::mem::take(&mut alive) {
            for &(value, q) in &damage {
                *(if total + value >= hp {
                    &mut dead
                } else {
                    alive.entry(total + value).or_default()
                }) += p * q;
            }
        }
        dead
    };
    (0..hits).map(step).collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn hp_lost_never_exceeds_what_was_dealt(gear in gear(MAX_POWER), drawn in [80..=120i64, 80..=120i64]) {
        let dealt: u128 = (0..2).map(|kind| u128::from(gear.powers[kind]) * drawn[kind] as u128 / 100).sum();
        prop_assert!(u128::from(gear.roll(drawn)) <= dealt);
    }

    #[test]
    fn more_resistance_never_hurts(gear in gear(MAX_POWER), drawn in [80..=120i64, 80..=120i64], kind in 0..2usize) {
        let mut tougher = gear;
        tougher.resistances[kind] = (gear.resistances[kind] + 1).min(100);
        prop_assert!(tougher.roll(drawn) <= gear.roll(drawn));
    }

    #[test]
    fn solved_damage_equals_enumeration(gear in prop_oneof![gear(300), gear(MAX_POWER)]) {
        let expected = enumerated(gear.attack());
        let exact = gear.attack().solve::<Exact>(&mut Budget::default()).unwrap();
        prop_assert_eq!(fractions(&exact), fractions(&expected));
        assert_floats_match(&gear.attack().solve(&mut Budget::default()).unwrap(), &expected);
    }

    #[test]
    fn hits_to_kill_equals_the_plain_recurrence(gear in gear(90), hp in 1..120u64) {
        let (hit, life, budget) = (Hit::from(gear.attack()), HitPoints::new(hp).unwrap(), &mut Budget::default());
        let (damage, reference) = (hit.solve::<f64>(budget).unwrap(), enumerated(gear.attack()));
        let Some(hits) = damage.hits_to_kill(life, budget).unwrap() else {
            prop_assert_eq!((reference.max(), damage.mean_hits(life, budget)), (Some(0), Ok(None)));
            return Ok(());
        };
        let last = *hits.outcomes().last().unwrap().0 as usize;
        prop_assume!(last < 2000);
        let plain = plain_hits(&reference, hp as i64, last);
        for (&count, p) in hits.outcomes().filter(|(_, p)| p.to_f64() > 1e-290) {
            assert_close(p.to_f64(), plain[count as usize - 1]);
        }
        assert_close(hits.probability(|_| true).to_f64(), plain.iter().sum());
        assert_close(damage.mean_hits(life, budget).unwrap().unwrap(), hits.mean());
        if hits.max().is_some() {
            let exact = hit.solve::<Exact>(budget).unwrap().hits_to_kill(life, budget).unwrap();
            assert_floats_match(&hits, &exact.unwrap());
        }
    }

    #[test]
    fn mean_hits_agrees_with_the_distribution_far_from_small_cases(power in 2..1000u64, hits in 1..90u64, extra in 0..50u64) {
        let attack = Attack::new(Weapon::new(power, 0).unwrap().into(), Defender::default());
        let (life, budget) = (HitPoints::new(power * hits + extra).unwrap(), &mut Budget::default());
        let damage = Hit::from(attack).solve::<f64>(budget).unwrap();
        assert_close(damage.mean_hits(life, budget).unwrap().unwrap(), damage.hits_to_kill(life, budget).unwrap().unwrap().mean());
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn solved_duels_equal_enumeration(powers in [10..30u64, 10..30u64], first_hp in 1..9u64, second_hp in 9..17u64) {
        let hit = |side: usize| Hit::from(Attack::new(Weapon::new(powers[side], 0).unwrap().into(), Defender::default()));
        let hp = |hp| HitPoints::new(hp).unwrap();
        let duel = Duel::new((hit(0), hp(first_hp + 7)), (hit(1), hp(second_hp)));
        let played: Distribution<Exact, (i64, bool)> = enumerate(&mut Budget::default(), |chance| {
            let mut turns = Vec::new();
            let winner = duel.play(chance, &mut Budget::default(), &mut turns).unwrap();
            (turns.len() as i64, winner == Some(Side::First))
        }).unwrap();
        let solved = duel.solve::<Exact>(&mut Budget::default()).unwrap();
        prop_assert_eq!(solved.first_wins.fraction(), played.probability(|&(_, won)| won).fraction());
        let lengths: Vec<_> = fractions(&played).into_iter().map(|((turns, _), p)| (turns, p)).collect();
        prop_assert_eq!(fractions(&solved.length), lengths);
    }
}

#[test]
fn far_tails_stay_precise_through_squaring() {
    // Deep enough for the jump by squaring, the skipped terms and underflow all to take part.
    let attack = Attack::new(Weapon::new(10, 0).unwrap().into(), Defender::default());
    let (hp, budget) = (30_000, &mut Budget::default());
    let damage = Hit::from(attack).solve::<f64>(budget).unwrap();
    let hits = damage.hits_to_kill(HitPoints::new(hp as u64).unwrap(), budget).unwrap().unwrap();

    // Damage is 8 to 11 on ten factors each, and 12 on one. The scale keeps the model clear of underflow.
    let (mut alive, scale) = (vec![0.0; hp + 12], 1e200);
    alive[0] = scale;
    let mut plain = vec![0.0];
    for hit in 0..hp / 8 {
        let (low, high) = (8 * hit, (12 * hit + 1).min(hp));
        let before: Vec<f64> = alive[low..high].to_vec();
        alive[low..].fill(0.0);
        for (total, p) in (low..).zip(before).filter(|&(_, p)| p > 1e-200) {
            (8..12).for_each(|dealt| alive[total + dealt] += p * 10.0 / 41.0);
            alive[total + 12] += p / 41.0;
        }
        plain.push(alive[hp..].iter().sum::<f64>() / scale);
    }
    let compared = hits.outcomes().filter(|&(&count, _)| plain[count as usize] > 1e-305);
    let smallest = compared.map(|(&count, p)| {
        assert_close(p.to_f64(), plain[count as usize]);
        p.to_f64()
    });
    assert!(smallest.fold(1.0, f64::min) < 1e-300);
}

#[test]
fn nothing_overflows_at_the_limits() {
    let weapon = Weapon::new(MAX_POWER, MAX_POWER).unwrap();
    let attacker = Attacker::from(weapon).with_bonuses(MAX_POWER as i64, MAX_POWER as i64).unwrap();
    let damage = Hit::from(Attack::new(attacker, Defender::default()))
        .solve::<f64>(&mut Budget::default())
        .unwrap();
    assert_eq!(damage.odds().max(), Some(4_800_000_000_000));
    let life = HitPoints::new(HitPoints::MAX).unwrap();
    assert_eq!(damage.hits_to_kill(life, &mut Budget::default()).unwrap().unwrap().max(), Some(1));
}

#[test]
fn a_rolled_hit_allocates_nothing() {
    let gear = Gear {
        powers: [200, 200],
        resistances: [90, 95],
        piercing: true,
        reinforced: false,
        protection: 10,
    };
    let (hit, mut chance) = (Hit::from(gear.attack()), SeededChance::new(1));
    let measured =
        allocation_counter::measure(|| assert!((0..1000).all(|_| hit.roll(&mut chance).is_ok())));
    assert_eq!(measured.count_total, 0);
}
