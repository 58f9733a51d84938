//! The solver against enumeration through `DiceRoller`, on generated expressions.

use oddsmith_adapters::SeededChance;
use oddsmith_application::Exact;
use oddsmith_domain::DiceRoller;
use oddsmith_domain::expression::Expression;
use oddsmith_domain::odds::{Budget, Distribution, EveryOutcome, enumerate};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_floats_match, fractions, seeded};

fn pool(modifiers: &'static [&'static str]) -> impl Strategy<Value = String> {
    let count = select(&["", "0", "2", "2", "3", "3", "4", "(1d2)"][..]);
    let sides = select(&["2", "3", "3", "4", "F", "{1,1,5}", "{-2,3,3000000}", "(1d2+1)"][..]);
    let counting = select(&["", "", "", "", "cs>=2", "cs3f1", "cs<2"][..]);
    let modifiers = prop::collection::vec(select(modifiers), 0..4);
    (count, sides, modifiers, counting).prop_map(|(count, sides, modifiers, counting)| {
        format!("{count}d{sides}{}{counting}", modifiers.concat())
    })
}

/// With a depth, these always stop drawing.
const FINITE: &[&str] = &[
    "kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "dl2", "ro1", "ro>=2", "min2", "max2", "x", "!!",
    "!p", "!o", "x1", "x>=2", "!!<=1",
];
const ENDLESS: &[&str] =
    &["kh1", "kh2", "kl2", "dl1", "dh1", "rr1", "rr>2", "min2", "max2", "x", "x", "!!", "!p", "x1"];

fn expression(modifiers: &'static [&'static str]) -> impl Strategy<Value = String> {
    let number = select(&["1", "2", "0.5", "-3", "1d9", "1d10"][..]).prop_map(str::to_owned);
    prop_oneof![3 => pool(modifiers), 2 => number].prop_recursive(2, 4, 2, |inner| {
        let shapes = &[
            "(A + B)",
            "(A - B)",
            "(A * B)",
            "(A / (abs(B) + 1))",
            "(A % 3 - B % -1.5)",
            "(A >= B)",
            "(A == B)",
            "(A < B)",
            "min(A, B)",
            "max(A, B)",
            "(round(A / 2) + ceil(B / 3))",
            "{A, B}kh1",
            "{A, B, 1d3}kl2",
            "{A, B / 2, 2}dl1dh1",
        ][..];
        (select(shapes), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    })
}

fn every_roll<V: Ord + Clone>(
    roll: impl FnMut(&mut EveryOutcome) -> V,
) -> Option<Distribution<Exact, V>> {
    enumerate(&mut Budget::new(60_000_000), roll).ok()
}

/// Follows only the first few draws. After them it cycles through the faces, which ends any roll.
struct Impatient<'a> {
    dice: &'a mut EveryOutcome,
    drawn: u32,
}

const PATIENCE: u32 = 7;

impl DiceRoller for Impatient<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.drawn += 1;
        if self.drawn > PATIENCE { self.drawn % sides + 1 } else { self.dice.roll(sides) }
    }
}

fn solved_as_enumerated(text: &str, depth: u32) -> Result<(), TestCaseError> {
    let expression = Expression::parse(text, Some(depth)).unwrap();
    let Some(expected) = every_roll(|dice| expression.roll(dice).unwrap()) else {
        return Err(TestCaseError::reject("too many rolls to enumerate"));
    };
    let exact = expression.solve::<Exact>(&mut Budget::default()).unwrap();
    prop_assert_eq!(fractions(&exact), fractions(&expected));
    assert_floats_match(&expression.solve(&mut Budget::default()).unwrap(), &exact);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_pool_is_solved_as_it_is_enumerated(text in pool(FINITE), depth in 0..3u32) {
        solved_as_enumerated(&text, depth)?;
    }

    #[test]
    fn an_expression_is_solved_as_it_is_enumerated(text in expression(FINITE)) {
        solved_as_enumerated(&text, 1)?;
    }

    #[test]
    fn endless_dice_lie_between_the_short_rolls_and_all_the_rest(text in expression(ENDLESS)) {
        let Ok(expression) = text.parse::<Expression>() else { return Err(TestCaseError::reject("never ends")) };
        let solved = expression.solve::<f64>(&mut Budget::new(300_000_000));
        let short = every_roll(|dice| {
            let mut dice = Impatient { dice, drawn: 0 };
            expression.roll(&mut dice).ok().filter(|_| dice.drawn <= PATIENCE)
        });
        let (Ok(solved), Some(short)) = (solved, short) else { return Err(TestCaseError::reject("too large")) };
        prop_assert!(solved.cut_off() < 1e-12);
        prop_assert!((solved.probability(|_| true).to_f64() - 1.0).abs() < 1e-9);
        for (total, least) in short.outcomes().filter_map(|(total, p)| Some(((*total)?, p.to_f64()))) {
            prop_assert!(solved.probability(|&value| value == total).to_f64() > least - 1e-12, "{}", total);
            prop_assert!(solved.min().is_none_or(|min| min <= total) && solved.max().is_none_or(|max| max >= total));
        }
    }

    #[test]
    fn explaining_changes_neither_the_total_nor_the_draws(text in expression(FINITE), seed: u64) {
        let expression = Expression::parse(&text, Some(5)).unwrap();
        let (mut quiet, mut explained) = (SeededChance::new(seed), SeededChance::new(seed));
        prop_assert_eq!(expression.roll(&mut quiet), expression.explain(&mut explained, &mut Vec::new()));
        prop_assert_eq!(quiet.roll(1 << 30), explained.roll(1 << 30));
    }

    #[test]
    fn any_text_is_parsed_or_refused_at_a_place_within_it(text in "[-0-9dkhlrocsfxp!<>=+*/%(){},#. é−\\[\\]]{0,12}") {
        if let Err(error) = text.parse::<Expression>() {
            prop_assert!(error.span().is_some_and(|span| text.get(span).is_some()));
        }
    }
}

#[test]
fn a_parsed_roll_allocates_nothing() {
    let (expression, mut chance) =
        ("4d6kh3+2".parse::<Expression>().unwrap(), SeededChance::new(0));
    let counted = allocation_counter::measure(|| assert_eq!(expression.roll(&mut chance), Ok(18)));
    assert_eq!(counted.count_total, 0);
}
