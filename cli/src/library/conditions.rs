//! The options that say what is wanted of an opening hand.

use clap::Args;
use oddsmith_adapters::arguments;
use oddsmith_application::Result;
use oddsmith_application::library::hands::{Inquiry, Want};

use super::playing::PlayOptions;
use crate::options::Common;

/// What every command that solves hands takes.
#[derive(Args)]
pub struct ConditionOptions {
    /// The cards of a hand [default: 5]
    #[arg(long, value_name = "N")]
    pub draw: Option<u32>,
    /// A condition, alone or as NAME=CONDITION (repeatable)
    #[arg(long, value_name = "CONDITION")]
    pub want: Vec<String>,
    /// Name a group of cards, cards(QUERY) or archetype:NAME; quote a name that holds a comma (repeatable)
    #[arg(long, value_name = "NAME=CARD,CARD")]
    pub group: Vec<String>,
    /// Whose roles count [default: the strategy that made the deck]
    #[arg(long, value_name = "CODE")]
    pub strategy: Option<String>,
    #[command(flatten)]
    pub playing: PlayOptions,
}

impl ConditionOptions {
    pub fn inquiry(&self, common: &Common) -> Result<Inquiry> {
        let mut inquiry = Inquiry::default();
        inquiry.draw = self.draw;
        inquiry.strategy = self.strategy.clone();
        inquiry.play = self.playing.manner(common)?;
        for group in &self.group {
            inquiry.groups.push(arguments::group(group)?);
        }
        for want in &self.want {
            inquiry.conditions.push(Want::parse(want)?);
        }
        Ok(inquiry)
    }
}
