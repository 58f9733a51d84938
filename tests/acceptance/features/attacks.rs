//! Features of attacks. Each round is also written as a script, which must have the same odds.

use super::plain::{
    Attack, NIMBLE, Odds, advantage, assert_odds, both, d20, dice, doubled, flat, hero, mapped,
    not_applied, plus, rerolled, round,
};
use crate::support::{assert_close, assert_mentions, list, number};

#[track_caller]
fn assert_round(build: &str, options: &str, expected: &Odds) {
    let (scratch, what) = (hero(build), format!("{build} with {options}"));
    let solved = scratch.json(&format!("strike --character hero.toml --ac 15 --odds {options}"));
    assert_odds(&solved["damage"], expected, &what);
    scratch.ok(&format!("character script hero.toml {options} --out hero.odds"));
    let run = scratch.json("run hero.odds --odds");
    assert_odds(&run["outputs"]["damage"], expected, &format!("the script of {what}"));
}

#[track_caller]
fn assert_attacks(build: &str, options: &str, attacks: &[Attack]) {
    assert_round(build, options, &round(attacks, &[]));
}

#[test]
fn martial_arts_use_dexterity_and_a_die_that_grows() {
    for (level, proficiency, sides, attacks) in
        [(1, 2, 4, 1), (4, 2, 4, 1), (5, 3, 6, 2), (10, 4, 6, 2), (11, 4, 8, 2), (17, 6, 10, 2)]
    {
        let fist = Attack::new(4 + proficiency, dice(1, sides), 4);
        assert_attacks(&format!("--class monk --level {level} {NIMBLE}"), "", &fist.times(attacks));
    }
    let monk = format!("--class monk --level 5 {NIMBLE} --equip quarterstaff");
    let (fist, staff) = (Attack::new(7, dice(1, 6), 4), Attack::new(7, dice(1, 8), 4));
    let solved = hero(&monk).json("strike --character hero.toml --ac 15 --odds");
    assert_close(number(&solved["damage"]["mean"]), 10.1);
    assert_attacks(&monk, "--use bonus-attack", &fist.times(3));
    assert_attacks(
        &monk,
        "--two-handed --use flurry-of-blows",
        &[staff.times(2), fist.times(2)].concat(),
    );
    // A light crossbow is no monk weapon, and a shield stops Martial Arts.
    assert_attacks(
        &monk,
        "--weapon crossbow-light --use bonus-attack",
        &[Attack::new(7, dice(1, 8), 4)],
    );
    let mut bare = Attack::new(3, flat(0), 1).with_d20(both(&d20(), &d20(), i64::min));
    assert_attacks(&format!("{monk},shield"), "--weapon unarmed", &bare.times(2));
    bare.d20 = d20();
    assert_attacks(&format!("--class fighter --level 5 {NIMBLE}"), "", &bare.times(2));
}

#[test]
fn a_round_has_one_bonus_action() {
    let line = "strike --character hero.toml --ac 15 --use flurry-of-blows,bonus-attack";
    hero("--class monk --level 2").refused(line, &["Flurry of Blows", "one bonus action"]);
}

#[test]
fn each_fighting_style() {
    let fighter = |style: &str| format!("--class fighter --level 5 --option {style}");
    let sword = plus(&rerolled(6, 2), &rerolled(6, 2));
    let great = fighter("great-weapon-fighting");
    assert_attacks(&great, "--weapon greatsword", &Attack::new(6, sword, 3).times(2));
    assert_attacks(
        &great,
        "--weapon longsword --two-handed",
        &Attack::new(6, rerolled(10, 2), 3).times(2),
    );
    assert_attacks(&great, "--weapon longsword", &Attack::new(6, dice(1, 8), 3).times(2));
    assert_attacks(&great, "--weapon longbow", &Attack::new(5, dice(1, 8), 2).times(2));
    assert_attacks(
        &fighter("archery"),
        "--weapon longbow",
        &Attack::new(7, dice(1, 8), 2).times(2),
    );
    assert_attacks(
        &fighter("dueling"),
        "--weapon longsword",
        &Attack::new(6, dice(1, 8), 5).times(2),
    );

    let (main, two) = (Attack::new(6, dice(1, 6), 3).times(2), "--equip shortsword,dagger");
    for (style, bonus) in [("two-weapon-fighting", 3), ("dueling", 0)] {
        let all = [main.clone(), vec![Attack::new(6, dice(1, 4), bonus)]].concat();
        assert_attacks(&format!("{} {two}", fighter(style)), "--use off-hand", &all);
    }
    let stronger = hero(&format!("{great} --increase str=2 --equip greatsword"));
    let solved = stronger.json("strike --character hero.toml --ac 15 --odds --fractions");
    assert_eq!(solved["damage"]["mean_fraction"], "253/15");
}

#[test]
fn a_round_may_mix_weapons_and_take_a_second_action() {
    let (sword, axe) = (Attack::new(6, dice(1, 8), 3), Attack::new(6, dice(1, 6), 3));
    let options = "--weapon longsword --weapon handaxe --use action-surge";
    assert_attacks("--class fighter --level 5", options, &[sword.clone(), axe.clone(), sword, axe]);
}

#[test]
fn a_champion_has_more_critical_hits() {
    for (level, proficiency, attacks, critical_on) in [(2, 2, 1, 20), (3, 2, 1, 19), (15, 5, 3, 18)]
    {
        let attack = Attack { critical_on, ..Attack::new(3 + proficiency, dice(1, 8), 3) };
        let build = format!("--class fighter --subclass champion --level {level}");
        assert_attacks(&build, "--weapon longsword", &attack.times(attacks));
    }
    let second_style = "--class fighter --subclass champion --level 10 --option defense,archery";
    let arrow = Attack { critical_on: 19, ..Attack::new(8, dice(1, 8), 2) };
    assert_attacks(second_style, "--weapon longbow", &arrow.times(2));
}

#[test]
fn rage_and_what_goes_with_it() {
    for (level, proficiency, rage, brutal) in
        [(8, 3, 2, 0), (9, 4, 3, 1), (16, 5, 4, 2), (17, 6, 4, 3)]
    {
        let mut axe = Attack::new(3 + proficiency, dice(1, 12), 3 + rage);
        axe.damage[1] = plus(&axe.damage[1], &dice(brutal, 12));
        assert_attacks(
            &format!("--class barbarian --level {level}"),
            "--weapon greataxe --use rage",
            &axe.times(2),
        );
    }
    let berserker = "--class barbarian --level 3 --subclass berserker";
    let axe = |bonus| Attack::new(5, dice(1, 12), bonus);
    assert_attacks(
        berserker,
        "--weapon greataxe --use reckless-attack",
        &[axe(3).with_d20(advantage())],
    );
    assert_attacks(berserker, "--weapon greataxe --use frenzy", &axe(5).times(2));
    assert_attacks(
        berserker,
        "--weapon longbow --use rage,reckless-attack",
        &[Attack::new(4, dice(1, 8), 2)],
    );
    let mut club = Attack::new(8, dice(1, 4), 3);
    club.damage[1] = plus(&club.damage[1], &dice(2, 4));
    let later = "--class barbarian --level 14 --subclass berserker";
    assert_attacks(later, "--weapon club --use retaliation", &club.times(3));
}

#[test]
fn sneak_attack_adds_to_one_hit_with_a_fitting_weapon() {
    for (level, proficiency, count) in [(1, 2, 1), (2, 2, 1), (5, 3, 3), (19, 6, 10)] {
        let blades = [
            Attack::new(4 + proficiency, dice(1, 4), 4),
            Attack::new(4 + proficiency, dice(1, 4), 0),
        ];
        let rogue = format!("--class rogue --level {level} {NIMBLE} --equip dagger,dagger");
        assert_round(
            &rogue,
            "--use sneak-attack,off-hand",
            &round(&blades, &[doubled(dice(count, 6))]),
        );
    }
    let rogue = hero("--class rogue --equip rapier");
    for options in ["--weapon mace", "--disadvantage dark"] {
        let roll = rogue
            .json(&format!("strike --character hero.toml --ac 15 --use sneak-attack {options}"));
        assert_eq!(not_applied(&roll), [("Sneak Attack (1d6)", "no-bearing")]);
    }
}

#[test]
fn a_stroke_of_luck_turns_a_miss() {
    let sure = Attack { to_hit: 100, ..Attack::new(0, dice(1, 8), 4) };
    let never_one = sure.with_d20(mapped(&d20(), |face| face.max(2)));
    let rogue = format!("--class rogue --level 20 {NIMBLE} --equip rapier");
    assert_attacks(&rogue, "--use stroke-of-luck", &[never_one]);
}

#[test]
fn smites_spend_slots_on_hits_in_turn() {
    let (paladin, sword) =
        ("--class paladin --level 5 --equip longsword", Attack::new(6, dice(1, 8), 3).times(2));
    let smite = |count| doubled(dice(count, 8));
    assert_round(paladin, "--use divine-smite=2", &round(&sword, &[smite(3)]));
    assert_round(
        paladin,
        "--use divine-smite=2,divine-smite",
        &round(&sword, &[smite(3), smite(2)]),
    );
    assert_round(paladin, "--use smite-undead=1", &round(&sword, &[smite(3)]));
    let improved = Attack::new(9, dice(2, 8), 3).times(2);
    assert_round(
        "--class paladin --level 17 --equip longsword",
        "--use divine-smite=5",
        &round(&improved, &[smite(5)]),
    );
    let sacred = Attack::new(9, dice(1, 8), 3).times(2);
    assert_attacks(&format!("{paladin} --subclass devotion"), "--use sacred-weapon", &sacred);
    for (uses, cause) in [
        ("divine-smite=3", "no slot of level 3"),
        ("divine-smite=2,divine-smite=2,divine-smite=2", "no slot of level 2 left"),
        ("divine-smite,smite-undead", "use only one"),
        ("divine-smite=0", "a slot's level"),
        ("divine-smit", "did you mean \"divine-smite\""),
        ("rage", "Hero has no rage"),
        ("off-hand", "no second light weapon"),
    ] {
        hero(paladin)
            .refused(&format!("strike --character hero.toml --ac 15 --use {uses}"), &[cause]);
    }
}

#[test]
fn damage_that_comes_once_in_a_turn() {
    let mace = |proficiency: i64| Attack::new(3 + proficiency, dice(1, 6), 3);
    let undoubled = |odds: Odds| [odds.clone(), odds];
    for (build, uses, attacks, rider) in [
        ("cleric --subclass life --level 8", "", mace(3).times(1), doubled(dice(1, 8))),
        ("cleric --subclass life --level 14", "", mace(5).times(1), doubled(dice(2, 8))),
        (
            "ranger --subclass hunter --level 5 --option colossus-slayer",
            "--use colossus-slayer",
            mace(3).times(2),
            doubled(dice(1, 8)),
        ),
        ("ranger --level 20", "--use foe-slayer", mace(6).times(2), undoubled(flat(2))),
        (
            "warlock --subclass fiend --level 14",
            "--use hurl-through-hell",
            mace(5).times(1),
            undoubled(dice(10, 10)),
        ),
    ] {
        assert_round(&format!("--class {build} --equip mace"), uses, &round(&attacks, &[rider]));
    }
}

#[test]
fn other_features_of_attacks() {
    let blade = "--class warlock --level 12 --option pact-of-the-blade,thirsting-blade,lifedrinker";
    assert_attacks(
        blade,
        "--weapon longsword --use pact-weapon",
        &Attack::new(7, dice(1, 8), 6).times(2),
    );
    assert_attacks(blade, "--weapon longsword", &[Attack::new(3, dice(1, 8), 3)]);
    let club = Attack::new(5, dice(1, 4), 3);
    let hunter = "--class ranger --level 3 --subclass hunter --option giant-killer";
    assert_attacks(hunter, "--weapon club --use giant-killer", &club.times(2));
    assert_attacks(
        "--class fighter --level 4 --feat grappler",
        "--weapon club --use grappler",
        &[club.clone().with_d20(advantage())],
    );
    let unseen = Attack::new(10, dice(1, 10), 4).with_d20(advantage());
    assert_attacks(
        &format!("--class monk --level 18 {NIMBLE}"),
        "--use empty-body",
        &unseen.times(2),
    );

    let best = |count| plus(&both(&dice(count, 4), &dice(count, 4), i64::max), &flat(3));
    let savage = Attack { damage: [best(1), best(2)], ..club.clone() };
    assert_attacks(
        "--class fighter --background soldier",
        "--weapon club --use savage-attacker",
        &[savage],
    );
    let mut orc = club;
    orc.damage[1] = plus(&orc.damage[1], &dice(1, 4));
    assert_attacks("--class fighter --species half-orc", "--weapon club", &[orc]);
}

#[test]
fn a_halfling_rolls_one_1_again() {
    let halfling = "--class barbarian --level 2 --species halfling --equip club";
    let club = Attack::new(4, dice(1, 4), 2);
    assert_attacks(halfling, "", &[club.clone().with_d20(rerolled(20, 1))]);
    // Both dice are kept in one number, as the first times 100 and the second.
    let pairs = both(&d20(), &d20(), |one, other| one.min(other) * 100 + one.max(other));
    let lucky =
        both(
            &pairs,
            &d20(),
            |pair, again| if pair / 100 == 1 { again.max(pair % 100) } else { pair % 100 },
        );
    assert_attacks(halfling, "--use reckless-attack", &[club.with_d20(lucky)]);
}

/// What is taken of so much slashing and radiant damage.
type Taken = fn(i64, i64) -> i64;

#[test]
fn each_type_of_damage_is_rounded_alone() {
    let paladin = hero("--class paladin --level 11 --equip longsword");
    let cases: [(&str, Taken); 5] = [
        ("--resists slashing", |cut, light| cut / 2 + light),
        ("--resists slashing,radiant", |cut, light| cut / 2 + light / 2),
        ("--resists all --vulnerable radiant", |cut, light| cut / 2 + light / 2 * 2),
        ("--vulnerable Slashing", |cut, light| 2 * cut + light),
        ("--immune slashing", |_, light| light),
    ];
    for (defenses, taken) in cases {
        let damage =
            [1, 2].map(|count| both(&plus(&dice(count, 8), &flat(3)), &dice(count, 8), taken));
        let expected = round(&Attack { damage, ..Attack::new(7, flat(0), 0) }.times(2), &[]);
        for attacks in [
            "--character hero.toml",
            "--mod 7 --attacks 2 --damage '1d8+3 slashing' --damage '1d8[radiant]'",
            "--mod 7 --attacks 2 --damage radiant=1d8 --damage slashing=1d8+3",
        ] {
            let line = format!("strike {attacks} --ac 15 --odds {defenses}");
            assert_odds(&paladin.json(&line)["damage"], &expected, &line);
        }
    }
    let untyped = "strike --ac 1 --damage 5 --damage '8 fire' --resists fire,cold --odds";
    assert_eq!(paladin.json(untyped)["damage"]["max"], 5 + 4);
    assert_mentions(&paladin.json(untyped)["notes"].to_string(), &["no damage is cold"]);
    let labelled = "strike --ac 1 --damage 1d8+3+2d6[fire] --immune fire --odds";
    assert_eq!(paladin.json(labelled)["damage"]["max"], 2 * 8 + 3);
    let strike = "strike --ac 1 --resists fire --damage";
    paladin.refused(&format!("{strike} '2*(1d4[cold]+1d4[fire])'"), &["each type of damage apart"]);
    paladin.refused(&format!("{strike} '1d4 fier'"), &["did you mean \"fire\""]);
}

#[test]
fn a_roll_says_what_it_left_out() {
    let paladin = hero("--class paladin --level 3 --equip longsword");
    for mode in ["--odds", "--seed 1"] {
        let line = format!("strike --character hero.toml --ac 15 {mode}");
        assert_eq!(
            not_applied(&paladin.json(&line)),
            [
                ("Spellcasting: Paladin", "unsupported"),
                ("Divine Smite", "switched-off"),
                ("Divine Smite against undead or a fiend", "switched-off"),
                ("Sacred Oath", "not-chosen"),
                ("Fighting Style", "not-chosen"),
            ]
        );
        assert_mentions(&paladin.ok(&line), &["Not applied", "--use divine-smite", "needs spells"]);
    }
    let armoured = hero("--class barbarian --equip club,chain-mail");
    let roll = armoured.json("strike --character hero.toml --ac 15 --use rage");
    assert_eq!(not_applied(&roll), [("Rage", "equipment")]);
    let bow = hero("--class barbarian --level 2")
        .json("strike --character hero.toml --ac 15 --weapon longbow");
    assert!(list(&bow["not_applied"]).is_empty());
}
