//! `deck generate`.

use clap::{ArgGroup, Args};
use oddsmith_adapters::{SeededChance, report};
use oddsmith_application::library::generate::{self, Method, Order};
use oddsmith_application::{Problems, Result};

use super::card_query;
use super::format::FormatOverrides;
use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};

/// Generate a legal deck whose cards work together, and save it
#[derive(Args)]
#[command(
    group = ArgGroup::new("method"),
    group = ArgGroup::new("subject")
        .args(["random", "effect", "strategy", "archetype", "from"])
        .multiple(true)
        .required(true),
    after_help = "\
Examples:
  oddsmith deck generate --archetype blue-eyes --side --preview
  oddsmith deck generate --from half-built.ydk --include '2x Effect Veiler'
  oddsmith deck generate --effect draw burn --size 40
  oddsmith deck generate --strategy combo --include 'Cyber Dragon' --name Machines"
)]
pub struct Generate {
    /// From any cards, as is the default with --archetype or --from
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
    /// The size of the Main Deck [default: 40 to 60, as likely as in real lists]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// Build around this archetype, or around several
    #[arg(long, value_name = "NAME", num_args = 1..)]
    archetype: Vec<String>,
    /// Complete this deck as a new one: its name, or else a file or a link
    #[arg(long, value_name = "DECK")]
    from: Option<String>,
    /// Pick only cards that this search finds
    #[arg(long, value_name = "QUERY", default_value = "", hide_default_value = true)]
    pool: String,
    /// A card that it must hold, perhaps with a count: '2x NAME' (repeatable)
    #[arg(long, value_name = "CARD")]
    include: Vec<String>,
    /// Allow one copy of each card
    #[arg(long)]
    highlander: bool,
    /// Fill the Side Deck too
    #[arg(long)]
    side: bool,
    /// Use no more copies of a card than your collection has
    #[arg(long)]
    owned: bool,
    #[command(flatten)]
    format: FormatOverrides,
    /// Show it without saving it
    #[arg(long)]
    preview: bool,
    /// Draw the same deck again, from the same release, cards and lists
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Generate {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut order = self.order()?;
        let mut problems = Problems::default();
        if let Some(deck) = &self.from {
            order.start = Some(deck_source(deck, common, output, session, &mut problems).await?);
        }
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let result = generate::generate(library, actor, &order, language, &mut chance).await;
        let design = self.format.advised(session, result).await?;
        output.show(report::design(&design).with_notes(&problems.notes).with_seed(chance.seed()))
    }

    fn order(&self) -> Result<Order> {
        let mut order = Order::default();
        order.method = match &self.strategy {
            Some(code) => Method::Strategy(code.clone()),
            None if self.effect.is_empty() => Method::Random,
            None => Method::Effects(self.effect.clone()),
        };
        order.name = self.name.clone();
        order.size = self.size;
        let mut archetypes = self.archetype.iter().cloned();
        order.archetype = archetypes.next();
        order.other_archetypes = archetypes.collect();
        order.highlander = self.highlander;
        order.side = self.side;
        order.include = self.include.clone();
        order.pool = card_query::pool(&self.pool)?;
        order.format = self.format.choice()?;
        order.owned = self.owned;
        order.preview = self.preview;
        Ok(order)
    }
}
