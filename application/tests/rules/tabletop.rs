//! What checks and dice draw, and in which order.

use oddsmith_application::tabletop::{self, CheckRequest};
use oddsmith_domain::check::{Check, DifficultyScale, Modifier};
use oddsmith_domain::expression::Expression;

use crate::support::faces;

#[test]
fn a_check_rolls_its_d20s_and_then_its_modifiers() {
    let bless = Modifier::new("bless", "1d4".parse::<Expression>().unwrap());
    let check = Check::default().with_modifier(bless).with_advantage("help");
    let request = CheckRequest::new(check, DifficultyScale::default());
    let roll = tabletop::roll_check(&request, &mut faces(&[(20, 3), (20, 11), (4, 2)])).unwrap();
    assert_eq!((roll.kept, roll.total), (11, 13));
}

#[test]
fn exploding_once_applies_to_each_die_and_not_to_the_new_ones() {
    let expression = ["2d6!o".parse().unwrap()];
    let rolls = tabletop::roll_dice(&expression, 1, &mut faces(&[(6, 6), (6, 6), (6, 6), (6, 1)]));
    assert_eq!(rolls.unwrap()[0].total, 19);
}

#[test]
fn each_expression_is_rolled_every_time_before_the_next() {
    let expressions = ["1d4", "1d8"].map(|text| text.parse().unwrap());
    let rolls = tabletop::roll_dice(&expressions, 2, &mut faces(&[(4, 1), (4, 2), (8, 7), (8, 8)]));
    assert_eq!(rolls.unwrap().iter().map(|roll| roll.total).collect::<Vec<_>>(), [1, 2, 7, 8]);
}
