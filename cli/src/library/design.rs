//! `deck generate`, `deck hand` and `deck optimize`.

use clap::{ArgGroup, Args};
use oddsmith_adapters::{SeededChance, arguments, report};
use oddsmith_application::library::cards::Query;
use oddsmith_application::library::generate::{self, Method, Order};
use oddsmith_application::library::hands::{self, Inquiry, Latitude};
use oddsmith_application::{Precision, Result};
use oddsmith_domain::odds::Budget;

use super::{FormatOptions, Session};
use crate::options::{Common, Mode};
use crate::output::Verdict;
use crate::progress;

/// Generate a legal deck whose cards work together, and save it
#[derive(Args)]
#[command(group = ArgGroup::new("method").required(true), after_help = "\
Examples:
  oddsmith deck generate --random --archetype blue-eyes --preview
  oddsmith deck generate --effect draw burn --size 40
  oddsmith deck generate --strategy combo --include 'Cyber Dragon' --name Machines")]
pub struct Generate {
    /// From any cards
    #[arg(long, group = "method")]
    random: bool,
    /// From cards that have one of these effects
    #[arg(long, group = "method", num_args = 1.., value_delimiter = ',')]
    effect: Vec<String>,
    /// By this strategy's combos and ratios
    #[arg(long, group = "method", value_name = "CODE")]
    strategy: Option<String>,
    /// The deck's name
    #[arg(long)]
    name: Option<String>,
    /// The size of the Main Deck [default: drawn from 40 to 60]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// Build around this archetype
    #[arg(long, value_name = "NAME")]
    archetype: Option<String>,
    /// Pick only cards that this search finds
    #[arg(long, value_name = "QUERY", default_value = "", hide_default_value = true)]
    pool: String,
    /// A card that it must hold (repeatable)
    #[arg(long, value_name = "CARD")]
    include: Vec<String>,
    #[command(flatten)]
    format: FormatOptions,
    /// Show it without saving it
    #[arg(long)]
    preview: bool,
    /// Draw the same deck again, from the same release and cards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Generate {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, language }: &Session,
    ) -> Result<Verdict> {
        let (output, mut order) = (common.output(&[])?, Order::default());
        order.method = self.strategy.map_or(
            if self.random { Method::Random } else { Method::Effects(self.effect) },
            Method::Strategy,
        );
        (order.name, order.size, order.archetype, order.include) =
            (self.name, self.size, self.archetype, self.include);
        (order.pool, order.format, order.preview) =
            (Query::parse(&self.pool)?, self.format.choice()?, self.preview);
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let design = generate::generate(library, actor, &order, language, &mut chance).await?;
        output.show(report::design(&design).with_seed(chance.seed()))
    }
}

#[derive(Args)]
pub struct Asking {
    /// The deck's name
    deck: String,
    /// The cards of a hand [default: 5]
    #[arg(long, value_name = "N")]
    draw: Option<u32>,
    /// A condition, alone or as NAME=CONDITION (repeatable)
    #[arg(long, value_name = "CONDITION")]
    want: Vec<String>,
    /// Name a group of cards; quote a name that holds a comma (repeatable)
    #[arg(long, value_name = "NAME=CARD,CARD")]
    group: Vec<String>,
    /// Replace one copy first, as after siding (repeatable)
    #[arg(long, value_name = "OUT=IN")]
    swap: Vec<String>,
    /// Whose roles count [default: the strategy that made the deck]
    #[arg(long, value_name = "CODE")]
    strategy: Option<String>,
}

impl Asking {
    fn inquiry(&self) -> Result<Inquiry> {
        let mut inquiry = Inquiry::default();
        (inquiry.draw, inquiry.wants, inquiry.strategy) =
            (self.draw, self.want.clone(), self.strategy.clone());
        inquiry.groups =
            self.group.iter().map(|text| arguments::group(text)).collect::<Result<_>>()?;
        inquiry.swaps =
            self.swap.iter().map(|text| arguments::pair(text, "OUT=IN")).collect::<Result<_>>()?;
        Ok(inquiry)
    }
}

/// Draw an opening hand, or solve the odds of what you want in it
#[derive(Args)]
#[command(after_help = "\
Conditions:
  names      groups, cards, effects, monster, spell, trap, starter, extender, hand_trap
  counts     traps >= 2   garnet = 0   a bare name is at least one
  and or not (brackets)   combo(a, b) needs a different card for each

Examples:
  oddsmith deck hand dragons --odds
  oddsmith deck hand dragons --odds --group engine=trade-in,kaibaman --want 'engine and hand-trap'")]
pub struct Hand {
    #[command(flatten)]
    asking: Asking,
    /// Keep these groups and conditions with the deck
    #[arg(long)]
    save: bool,
    /// Drop a saved group or condition (repeatable)
    #[arg(long, value_name = "NAME")]
    forget: Vec<String>,
    #[command(flatten)]
    mode: Mode,
}

impl Hand {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, language }: &Session,
    ) -> Result<Verdict> {
        let (output, deck, inquiry) =
            (common.output(self.mode.formats())?, &self.asking.deck, self.asking.inquiry()?);
        let table = hands::prepare(library, actor, deck, &inquiry, language).await?;
        let (solver, mut chance) = (self.mode.solver(), self.mode.chance()?);
        let lines = self
            .mode
            .solves()
            .then(|| progress::solving(|| table.solve(solver.budget.clone())))
            .transpose()?;
        let report = match &lines {
            Some(lines) => {
                report::hand_odds(&table, lines, solver.precision == Precision::Fractions)
            }
            None => table
                .draw_hand(&mut chance)
                .map(|(cards, met)| report::hand(&table, &cards, &met).with_seed(chance.seed()))?,
        };
        if self.save || !self.forget.is_empty() {
            hands::remember(
                library,
                actor,
                deck,
                &if self.save { inquiry } else { Inquiry::default() },
                &self.forget,
            )
            .await?;
        }
        output.show(report)
    }
}

/// Show what each copy is worth to a condition, and find the best legal counts
#[derive(Args)]
#[command(
    after_help = "Example:\n  oddsmith deck optimize dragons --want 'search and hand-trap' --step 1 --size 40..42"
)]
pub struct Optimize {
    #[command(flatten)]
    asking: Asking,
    /// The copies that a card may have, even one that the deck lacks (repeatable)
    #[arg(long, value_name = "CARD=LOW..HIGH")]
    bounds: Vec<String>,
    /// The most copies that any other card may gain or lose [default: any]
    #[arg(long, value_name = "N")]
    step: Option<u32>,
    /// The size of the Main Deck, or a range [default: its present size]
    #[arg(long, value_name = "LOW..HIGH")]
    size: Option<String>,
    #[command(flatten)]
    format: FormatOptions,
}

impl Optimize {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, language }: &Session,
    ) -> Result<Verdict> {
        let (output, mut latitude) = (common.output(&[])?, Latitude::default());
        let bound = |text: &String| {
            arguments::pair(text, "CARD=LOW..HIGH")
                .and_then(|(card, range)| Ok((card, arguments::range(&range)?)))
        };
        (latitude.cards, latitude.step) =
            (self.bounds.iter().map(bound).collect::<Result<_>>()?, self.step);
        (latitude.sizes, latitude.format) =
            (self.size.as_deref().map(arguments::range).transpose()?, self.format.choice()?);
        let spinner = progress::Spinner::start("Searching");
        let advice = hands::optimize(
            library,
            actor,
            &self.asking.deck,
            &self.asking.inquiry()?,
            &latitude,
            language,
            Budget::default(),
        )
        .await?;
        drop(spinner);
        output.show(report::hand_advice(&advice))
    }
}
