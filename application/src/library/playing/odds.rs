//! The odds of a deck's hands with its plays, in about a second at the most.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::play::{self, Appraiser, Case, Line, Setup, Style};
use oddsmith_domain::hand::{Condition, Group, HandError};
use oddsmith_domain::odds::Budget;

use super::player::Player;
use super::ratio::Ratio;
use crate::{Chance, Code, Hint, Precision, Problem, Result, names, parallel};

// The work that may go into trying the better styles of play, in units of the budget.
/// For a condition that was asked for. It is about two thirds of a second.
const ALLOWANCE: u64 = 6_000_000_000;
/// For what the cards add to it, which is solved beside that.
const ALLOWANCE_FOR_ADDED: u64 = 4_000_000_000;
/// For one of the dozens of lines of an overview, or of decks that the best counts are chosen among.
const ALLOWANCE_AMONG_MANY: u64 = 600_000_000;

/// Two sums of the same chance may differ by this much.
const ROUNDING: f64 = 1e-13;

/// The odds of one condition with its cards played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// With the hand asked for.
    pub first: Chance,
    /// With one more card, if the deck has one.
    pub second: Option<Chance>,
    /// Unless it is the best, those are floors.
    #[doc(hidden)]
    pub style: Style,
    /// For each card that is played, how much less the first is if it never is. It is empty unless
    /// the condition was asked for by itself.
    pub added: Vec<f64>,
    /// Unless it is the best, those are near what they would be with best play.
    #[doc(hidden)]
    pub style_of_added: Style,
}

// No probability is NaN.
impl Eq for Played {}

/// A condition on the hands of a Main Deck.
#[derive(Clone, Copy)]
pub(in crate::library) struct Question<'a> {
    pub(in crate::library) main: &'a [Passcode],
    pub(in crate::library) draw: u32,
    pub(in crate::library) condition: &'a Condition<Group>,
}

impl Played {
    /// Whether the odds are those of the best play, and not a floor under them.
    pub fn is_exact(&self) -> bool {
        self.style == Style::Best
    }
}

/// How a hand that was drawn was played for one condition.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct PlayedLine {
    pub name: String,
    pub line: Line,
    /// Unless it is the best, the chance of the line is a floor.
    pub style: Style,
}

/// Says how the odds fall short of best play, if they do in any of these styles.
#[doc(hidden)]
pub fn note_on_floors(styles: impl IntoIterator<Item = Style>) -> Option<Problem> {
    let most_draws = styles.into_iter().filter_map(|style| match style {
        Style::Best => None,
        Style::Direct { most_draws } => Some(most_draws),
    });
    let limit = match most_draws.min_by_key(|most| most.unwrap_or(u8::MAX))? {
        Some(most) => {
            format!(", and plays at most {} to draw or dig", names::counted(most.into(), "card"))
        }
        None => String::new(),
    };
    let message = format!(
        "best play takes too long to find here, so the played odds are a floor: those of a player who \
         never searches only to thin the Deck{limit}; allow it more time"
    );
    Some(Problem::new(message).with_code(Code::Note).with_hint(Hint::With("exact")))
}

impl Player {
    /// The odds of a condition, and unless it is one of many, what each card adds to them.
    pub(in crate::library) fn odds(
        &self,
        question: Question<'_>,
        is_one_of_many: bool,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Played> {
        let Question { main, draw, condition } = question;
        let draws = draw..=draw + u32::from(main.len() > draw as usize);
        let hands: Vec<Case> = draws.map(|draw| Case { draw, unplayed: None }).collect();
        let mut tasks =
            vec![(hands.clone(), if is_one_of_many { ALLOWANCE_AMONG_MANY } else { ALLOWANCE })];
        if !is_one_of_many {
            let unplayed =
                [None].into_iter().chain(self.cards.iter().map(|played| Some(played.card)));
            tasks.push((
                unplayed.map(|unplayed| Case { draw, unplayed }).collect(),
                ALLOWANCE_FOR_ADDED,
            ));
        }
        let mut solved = self.solve_side_by_side(question, &tasks, budget)?.into_iter();
        let (floats, style) = solved.next().expect("there is a task");
        let (without, style_of_added) = solved.next().unwrap_or((Vec::new(), Style::Best));

        let mut chances: Vec<Chance> = match precision {
            Precision::Floats => floats.into_iter().map(|p| Chance { p, fraction: None }).collect(),
            Precision::Fractions => {
                let exact = play::odds_of_each::<Ratio>(
                    &self.setup(main, style),
                    &hands,
                    condition,
                    budget,
                )?;
                exact.into_iter().map(Chance::from).collect()
            }
        };
        let gains = without.iter().skip(1).map(|chance| without[0] - chance);
        let added = gains.map(|gain| if gain > ROUNDING { gain } else { 0.0 }).collect();
        Ok(Played { first: chances.remove(0), second: chances.pop(), style, added, style_of_added })
    }

    /// Each task is some cases with their allowance, and has an equal part of the budget.
    fn solve_side_by_side(
        &self,
        Question { main, condition, .. }: Question<'_>,
        tasks: &[(Vec<Case>, u64)],
        budget: &mut Budget,
    ) -> Result<Vec<(Vec<f64>, Style)>> {
        let part = budget.resized(budget.left() / tasks.len() as u64);
        let solve = |task: usize| {
            let ((cases, allowance), mut own) = (&tasks[task], part.clone());
            let in_style = |style, budget: &mut Budget| {
                play::odds_of_each(&self.setup(main, style), cases, condition, budget)
            };
            let solved = Style::best_affordable(self.allowing(*allowance), &mut own, in_style);
            (solved, part.left() - own.left())
        };
        let mut all = Vec::new();
        for (solved, spent) in parallel::map(tasks.len(), solve) {
            budget.spend(spent)?;
            all.push(solved?);
        }
        Ok(all)
    }

    /// The line of a hand that was drawn. Its chance is a floor unless the style is the best.
    pub(in crate::library) fn best_line(
        &self,
        Question { main, condition, .. }: Question<'_>,
        hand: &[Passcode],
        dice: &mut impl DiceRoller,
        budget: &mut Budget,
    ) -> Result<(Line, Style)> {
        let in_style = |style, budget: &mut Budget| {
            play::best_line(&self.setup(main, style), hand, condition, dice, budget)
        };
        Ok(Style::best_affordable(self.allowing(ALLOWANCE), budget, in_style)?)
    }

    /// All the decks that it judges are played in one style, which suits the present one.
    pub(in crate::library) fn appraiser<'a>(
        &'a self,
        Question { main, draw, condition }: Question<'a>,
        budget: &mut Budget,
    ) -> Result<(Appraiser<'a>, Style), HandError> {
        let in_style = |style, budget: &mut Budget| {
            let mut appraiser = Appraiser::new(self.setup(main, style), draw, condition);
            appraiser.odds(main, budget).map(|_| appraiser)
        };
        Style::best_affordable(self.allowing(ALLOWANCE_AMONG_MANY), budget, in_style)
    }

    fn allowing(&self, allowance: u64) -> Option<u64> {
        (!self.is_exact).then_some(allowance)
    }

    fn setup<'a>(&'a self, main: &'a [Passcode], style: Style) -> Setup<'a> {
        Setup { main, extra: self.extra, plays: &self.plays, style }
    }
}
