//! The first release's forms of the use cases still answer, and still heed their budgets.

#![allow(deprecated)]

use oddsmith_application::Error;
use oddsmith_application::combat::{self, BalanceRequest, Dial, Offense};
use oddsmith_application::timeline::{self, Names, Scenario, Variant};
use oddsmith_domain::damage::Rule;
use oddsmith_domain::immunity::{Hazard, Kind, Nature, Profile, Source, Target, Timeline};
use oddsmith_domain::odds::Budget;

use crate::support::{MockChance, NO_LUCK, armor, fighter, hp, sure_attack, weapon};

const NO_WORK: Budget = Budget::new(0);

#[test]
fn a_dial_tunes_an_attack_and_a_duel() {
    let rule = Rule::standard();
    let attack = sure_attack(10, 100);
    let tune = |budget| combat::tune_attack(&rule, &attack, &Dial::new("power"), 4, 1.0, budget);
    assert_eq!(tune(Budget::default()).unwrap().values(), [(25.into(), 33.into())]);
    assert!(matches!(tune(NO_WORK), Err(Error::TooLarge(_))));

    let fighters = [fighter(30, 10), fighter(50, 10)];
    let mut dial = Dial::new("second.hp");
    dial.range = Some((5.into(), 100.into()));
    dial.step = Some(10.into());
    let tuning = combat::tune_duel(&rule, &fighters, NO_LUCK, &dial, 1.0, Budget::default());
    assert_eq!(tuning.unwrap().values(), [(5.into(), 25.into())]);
}

#[test]
fn a_balance_takes_its_budget_from_the_request() {
    let rule = Rule::standard();
    let mut request =
        BalanceRequest::new(vec![weapon(100, 0).into()], vec![armor(0).into()], hp(50));
    let grids = combat::balance(&rule, &request, &()).unwrap();
    assert_eq!(grids[0].cell(0, 0).mean_hits(), Some(1.0));
    assert_eq!(combat::highlights(&rule, &grids[0])[0].usual, 1);

    request.armors[0].hp = Some(hp(50_000));
    request.budget = NO_WORK;
    assert!(combat::balance(&rule, &request, &()).is_err());
}

/// One touch of 10 damage, on tick 0, to a target with 10 HP.
fn one_touch() -> Scenario {
    let mut timeline = Timeline::new(1, Profile::default());
    timeline.targets.push(Target::new(Kind::Player, Some(hp(10))));
    let mut names = Names::default();
    names.targets.push("hero".to_owned());
    let mut scenario = Scenario::new(timeline, 60, names);
    let source = Source::new(Hazard::new(Nature::Contact, 0), vec![0]);
    scenario.sources.push((source, Offense::new(weapon(10, 0))));
    scenario
}

#[test]
fn a_timeline_is_played_compared_and_sampled() {
    let rule = Rule::standard();
    let scenario = one_touch();
    let play = |budget| timeline::play_timeline(&rule, &scenario, NO_LUCK, MockChance::new, budget);
    assert_eq!(play(Budget::default()).unwrap().record.targets[0].hp_lost, 10);
    assert!(play(NO_WORK).is_err());

    let variants = [Variant::new(Vec::new(), scenario.clone())];
    let records = timeline::compare_timelines(&rule, &variants, NO_LUCK, MockChance::new, &());
    assert_eq!(records.unwrap()[0].targets[0].hp_lost, 10);

    let chance = &mut MockChance::new();
    let deaths = timeline::sample_deaths(&rule, &scenario, NO_LUCK, 5, chance, Budget::default());
    let (_, death) = &deaths.unwrap().targets[0];
    assert_eq!(death.as_ref().unwrap().dies.p, 1.0);
}
