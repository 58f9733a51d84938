//! The odds of a deck's hands with its plays, in about a second at the most.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::play::{self, Appraiser, Case, Line, Setup, Style};
use oddsmith_domain::hand::{Condition, Group, HandError};
use oddsmith_domain::odds::Budget;

use super::player::Player;
use super::ratio::Ratio;
use crate::{Chance, Code, Hint, Precision, Problem, Result, names, parallel};

/// The units of the budget that take about a millisecond.
const MILLISECOND: u64 = 10_000_000;

const DIRECT: Style = Style::Direct { most_draws: None };
const TWO_DRAWS: Style = Style::Direct { most_draws: Some(2) };
const ONE_DRAW: Style = Style::Direct { most_draws: Some(1) };

/// The styles that are tried, each for so many milliseconds, and the one that is used if all fail.
#[derive(Clone, Copy)]
struct Effort(&'static [(Style, u64)], Style);

// These were chosen by trial, so that a real deck answers within a second.
/// For a condition that was asked for.
const ASKED: Effort = Effort(&[(Style::Best, 240), (DIRECT, 240), (TWO_DRAWS, 100)], ONE_DRAW);
/// For what the cards add to it, which is solved beside that.
const ADDED: Effort = Effort(&[(Style::Best, 160), (DIRECT, 160), (TWO_DRAWS, 160)], ONE_DRAW);
/// For one of the dozens of lines of an overview.
const AMONG_MANY: Effort = Effort(&[(Style::Best, 25), (DIRECT, 25), (TWO_DRAWS, 15)], ONE_DRAW);
/// For the dozens of decks that best counts are chosen among. A limit on draws would make a further
/// draw card look worthless.
const APPRAISING: Effort = Effort(&[(Style::Best, 60)], DIRECT);
const EXACT: Effort = Effort(&[], Style::Best);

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
    style_of_added: Style,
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

    /// Whether what the cards add is that of the best play, and not an estimate of it.
    pub fn is_added_exact(&self) -> bool {
        self.style_of_added == Style::Best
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
    /// The odds of a condition, with what each card adds to them.
    pub(in crate::library) fn odds(
        &self,
        question: Question<'_>,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Played> {
        let unplayed = [None].into_iter().chain(self.cards.iter().map(|played| Some(played.card)));
        let without_each =
            unplayed.map(|unplayed| Case { draw: question.draw, unplayed }).collect();
        let tasks = [(question.both_turns(), ASKED), (without_each, ADDED)];
        let half = budget.resized(budget.left() / 2);
        let mut solved = Vec::new();
        for (result, spent) in parallel::map(tasks.len(), |task| {
            let ((cases, effort), mut own) = (&tasks[task], half.clone());
            (self.solve(question, cases, *effort, &mut own), half.left() - own.left())
        }) {
            budget.spend(spent)?;
            solved.push(result?);
        }
        let (without, style_of_added) = solved.remove(1);
        let gains = without.iter().skip(1).map(|chance| without[0] - chance);
        let added = gains.map(|gain| if gain > ROUNDING { gain } else { 0.0 }).collect();
        Ok(Played {
            added,
            style_of_added,
            ..self.played(question, solved.remove(0), precision, budget)?
        })
    }

    /// The odds of one line of an overview.
    pub(in crate::library) fn odds_among_many(
        &self,
        question: Question<'_>,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Played> {
        let solved = self.solve(question, &question.both_turns(), AMONG_MANY, budget)?;
        self.played(question, solved, precision, budget)
    }

    /// The line of a hand that was drawn. Its chance is a floor unless the style is the best.
    pub(in crate::library) fn best_line(
        &self,
        Question { main, condition, .. }: Question<'_>,
        hand: &[Passcode],
        dice: &mut impl DiceRoller,
        budget: &mut Budget,
    ) -> Result<(Line, Style)> {
        // An attempt that fails must not use up any of the dice.
        let (_, style) = self.with_effort(ASKED, budget, |style, budget| {
            play::best_line(&self.setup(main, style), hand, condition, &mut TopCard, budget)
        })?;
        Ok((play::best_line(&self.setup(main, style), hand, condition, dice, budget)?, style))
    }

    /// All the decks that it judges are played in one style, which suits the present one.
    pub(in crate::library) fn appraiser<'a>(
        &'a self,
        Question { main, draw, condition }: Question<'a>,
        budget: &mut Budget,
    ) -> Result<(Appraiser<'a>, Style), HandError> {
        self.with_effort(APPRAISING, budget, |style, budget| {
            let mut appraiser = Appraiser::new(self.setup(main, style), draw, condition);
            appraiser.odds(main, budget).map(|_| appraiser)
        })
    }

    /// The odds of both turns, which for fractions are solved again in the same style.
    fn played(
        &self,
        question: Question<'_>,
        (floats, style): (Vec<f64>, Style),
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Played> {
        let mut chances: Vec<Chance> = match precision {
            Precision::Floats => floats.into_iter().map(|p| Chance { p, fraction: None }).collect(),
            Precision::Fractions => {
                let (setup, turns) = (self.setup(question.main, style), question.both_turns());
                let exact =
                    play::odds_of_each::<Ratio>(&setup, &turns, question.condition, budget)?;
                exact.into_iter().map(Chance::from).collect()
            }
        };
        let (first, second) = (chances.remove(0), chances.pop());
        Ok(Played { first, second, style, added: Vec::new(), style_of_added: Style::Best })
    }

    fn solve(
        &self,
        Question { main, condition, .. }: Question<'_>,
        cases: &[Case],
        effort: Effort,
        budget: &mut Budget,
    ) -> Result<(Vec<f64>, Style), HandError> {
        self.with_effort(effort, budget, |style, budget| {
            play::odds_of_each(&self.setup(main, style), cases, condition, budget)
        })
    }

    fn with_effort<T>(
        &self,
        effort: Effort,
        budget: &mut Budget,
        solve: impl FnMut(Style, &mut Budget) -> Result<T, HandError>,
    ) -> Result<(T, Style), HandError> {
        let Effort(attempts, last) = if self.is_exact { EXACT } else { effort };
        let attempts: Vec<_> =
            attempts.iter().map(|&(style, time)| (style, time * MILLISECOND)).collect();
        Style::first_affordable(&attempts, last, budget, solve)
    }

    fn setup<'a>(&'a self, main: &'a [Passcode], style: Style) -> Setup<'a> {
        Setup { main, extra: self.extra, plays: &self.plays, style }
    }
}

impl Question<'_> {
    /// Its hand, and that with one more card if the deck has one.
    fn both_turns(&self) -> Vec<Case> {
        let most = self.draw + u32::from(self.main.len() > self.draw as usize);
        (self.draw..=most).map(|draw| Case { draw, unplayed: None }).collect()
    }
}

/// Dice that always take the first card.
struct TopCard;

impl DiceRoller for TopCard {
    fn roll(&mut self, _sides: u32) -> u32 {
        1
    }
}
