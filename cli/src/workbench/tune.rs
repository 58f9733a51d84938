//! `tune`.

use clap::{ArgGroup, Args};
use oddsmith_adapters::workbench::{self, Goal};
use oddsmith_application::Result;

use super::ask::ask;
use super::attack::Matchup;
use super::duel;
use crate::options::Common;
use crate::output::Verdict;

/// Find the values of a statistic that kill in so many hits, or that win a duel
#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true), after_help = "\
With --win, the two arguments are fighters, and second.STAT varies the second.

Examples:
  oddsmith tune crossbow knight-armor --hp 100 --vary power --hits 4 --chance 90%
  oddsmith tune archer guard --vary hp --win 50%")]
pub struct Tune {
    #[command(flatten)]
    matchup: Matchup,
    /// The statistic to vary, or hp
    #[arg(long, value_name = "STAT")]
    vary: String,
    /// The hits that it should take to kill
    #[arg(long, value_name = "N", group = "goal", requires = "hp")]
    hits: Option<u32>,
    /// How sure the kill has to be
    #[arg(long, value_name = "PERCENT", default_value = "100%", conflicts_with = "win")]
    chance: String,
    /// The first fighter's chance of winning a duel
    #[arg(long, value_name = "PERCENT", group = "goal", requires = "armor", conflicts_with = "hp")]
    win: Option<String>,
    /// The values to search [default: those that matter]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    range: Option<String>,
    /// The distance between values [default: 1, or 0.01 for a small decimal]
    #[arg(long, value_name = "N")]
    step: Option<String>,
}

impl Tune {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let matchup = self.matchup;
        let goal = match self.hits {
            Some(hits) => Goal::kill(matchup.request(common)?, hits),
            None => {
                // The places of the weapon and the armour hold the two fighters.
                let second = matchup.armor.as_deref().unwrap_or_default();
                Goal::Win(duel::between(&matchup.weapon, second, &matchup.rules, common)?)
            }
        };
        let mut request = workbench::Tune::new(&self.vary, goal);
        request.chance = Some(self.win.unwrap_or(self.chance));
        request.range = self.range;
        request.step = self.step;
        ask(common, &request)
    }
}
