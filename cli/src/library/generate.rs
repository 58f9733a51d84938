//! `deck generate`.

use clap::{ArgGroup, Args};
use oddsmith_adapters::{SeededChance, report};
use oddsmith_application::Result;
use oddsmith_application::library::generate::{self, Method, Order};

use super::card_query;
use super::format::FormatOptions;
use super::session::Session;
use crate::output::{Output, Verdict};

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
    /// Use no more copies of a card than your collection has
    #[arg(long)]
    owned: bool,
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
    pub async fn run(&self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let order = self.order()?;
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let result = generate::generate(library, actor, &order, language, &mut chance).await;
        let design = self.format.advised(session, result).await?;
        output.show(report::design(&design).with_seed(chance.seed()))
    }

    fn order(&self) -> Result<Order> {
        let mut order = Order::default();
        order.method = match &self.strategy {
            Some(code) => Method::Strategy(code.clone()),
            None if self.random => Method::Random,
            None => Method::Effects(self.effect.clone()),
        };
        order.name = self.name.clone();
        order.size = self.size;
        order.archetype = self.archetype.clone();
        order.include = self.include.clone();
        order.pool = card_query::pool(&self.pool)?;
        order.format = self.format.choice()?;
        order.owned = self.owned;
        order.preview = self.preview;
        Ok(order)
    }
}
