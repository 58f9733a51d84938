//! `roll` and `check`.

use std::ffi::OsString;

use clap::Args;
use oddsmith_adapters::arguments;
use oddsmith_adapters::report::{self, Format};
use oddsmith_application::tabletop::{self, CheckRequest};
use oddsmith_application::{Problems, Result};
use oddsmith_domain::check;

use crate::options::{Common, Mode};
use crate::output::Verdict;
use crate::progress;

/// Roll dice and show every die, or solve their odds
#[derive(Args)]
#[command(after_help = "\
Notation:
  2d6+3  d%  4dF  2d{1,1,2}  (1d4)d6      dice
  4d6kh3  2d20kl1  5d6dl1dh1  {1d8,2d6}kh keep or drop the highest or lowest
  2d6ro<=2  1d10rr1  1d20min10            reroll once or until, and clamp
  1d6!  1d6!!  1d6!p  1d6!o  1d10!>=9     explode: apart, compounding, penetrating, once
  5d10cs>=8f1  1d20+5 >= 15               count successes, or test the total
  floor ceil round abs min max            functions; 1d8[fire] is a label, # a comment

Examples:
  oddsmith roll 4d6kh3 --times 6
  oddsmith roll 2d6+1 1d12+2 --odds")]
pub struct Roll {
    /// Dice, in single quotes if they hold any of ! < > ( { * #. Several are compared with --odds
    #[arg(required = true, value_name = "EXPR")]
    expressions: Vec<String>,
    /// Roll so many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), conflicts_with_all = ["odds", "fractions"])]
    times: u32,
    /// Let each die that explodes add at most D rolls
    #[arg(long, value_name = "D")]
    explode_depth: Option<u32>,
    #[command(flatten)]
    mode: Mode,
}

impl Roll {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(&[Format::Csv])?;
        let mut problems = Problems::default();
        let parse =
            |text: &String| problems.keep(tabletop::parse_expression(text, self.explode_depth));
        let expressions: Vec<_> = rejoined(&self.expressions).iter().filter_map(parse).collect();
        problems.check()?;
        if self.mode.solves() {
            let solved =
                progress::solving(|| tabletop::solve_dice(&expressions, &self.mode.solver()))?;
            return output.show(&report::dice_odds(&expressions, &solved));
        }
        let mut chance = self.mode.chance()?;
        let rolls = tabletop::roll_dice(&expressions, self.times as usize, &mut chance)?;
        output.show(&report::dice_rolls(&rolls).with_seed(chance.seed()))
    }
}

/// Puts `1d20 + 5` together again, which a shell has split because it was not quoted.
fn rejoined(words: &[String]) -> Vec<String> {
    const OPERATORS: [char; 7] = ['+', '-', '*', '/', '<', '>', '='];
    let continues =
        |a: &String, b: &String| a.ends_with(OPERATORS) || b.trim_start().starts_with(OPERATORS);
    words
        .chunk_by(continues)
        .map(|words| words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" "))
        .collect()
}

/// Puts a space before an expression such as `-1d4`, so that it is not read as short options.
pub fn protect_minus_signs(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut rolling = false;
    arguments.map(move |argument| {
        rolling |= argument == "roll";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(rest)
                if rolling
                    && !rest.starts_with('-')
                    && rest.contains(|c: char| c.is_ascii_digit() || "%F".contains(c)) =>
            {
                format!(" -{rest}").into()
            }
            _ => argument,
        }
    })
}

/// What goes into a d20 roll.
#[derive(Args)]
pub struct D20 {
    /// Add a number or dice, with its origin: dexterity=3, bless=1d4 (repeatable)
    #[arg(long = "mod", value_name = "ORIGIN=AMOUNT", allow_hyphen_values = true)]
    modifiers: Vec<String>,
    /// Roll two dice and keep the higher (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    advantage: Vec<String>,
    /// Roll two dice and keep the lower; any advantage cancels it (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    disadvantage: Vec<String>,
}

impl D20 {
    fn add_to(&self, check: check::Check) -> Result<check::Check> {
        arguments::check(check, &self.modifiers, &self.advantage, &self.disadvantage)
    }
}

/// Roll a d20 check against a threshold, or solve its chance
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith check --dc 15 --mod dexterity=3 --mod bless=1d4 --advantage help
  oddsmith check --mod strength=5 --odds")]
pub struct Check {
    /// The total to reach: a number, or a tier such as medium. Without it, every tier is shown
    #[arg(long, allow_negative_numbers = true)]
    dc: Option<String>,
    #[command(flatten)]
    d20: D20,
    #[command(flatten)]
    mode: Mode,
}

impl Check {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        let difficulties = common.with_content(|content| content.difficulties())?;
        let mut problems = Problems::default();
        let dc = problems.keep(self.dc.as_deref().map(|dc| difficulties.dc(dc)).transpose());
        let (Some(dc), Some(check)) = (dc, problems.keep(self.d20.add_to(check::Check::default())))
        else {
            return Err(problems.take_error());
        };
        let mut request = CheckRequest::new(check, difficulties.scale().clone());
        request.dc = dc;
        let solve = || progress::solving(|| tabletop::solve_check(&request, &self.mode.solver()));
        if self.mode.solves() {
            return output.show(&report::check_odds(&request, &solve()?));
        }
        let mut chance = self.mode.chance()?;
        let roll = tabletop::roll_check(&request, &mut chance)?;
        let tiers = dc.is_none().then(solve).transpose()?;
        output.show(&report::check_roll(&request, &roll, tiers.as_ref()).with_seed(chance.seed()))
    }
}
