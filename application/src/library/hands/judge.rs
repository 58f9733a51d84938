//! The odds by which the best counts are chosen: those of the hand as it is dealt, or played.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::play::Appraiser;
use oddsmith_domain::hand::{self, Bounds, Condition, Group, HandError, HandOdds, Optimum};
use oddsmith_domain::odds::Budget;

use super::odds::PreparedDeck;
use crate::Problem;
use crate::library::playing::note_on_floors;

pub(super) enum Judge<'a> {
    Dealt { draw: u32, condition: &'a Condition<Group> },
    Played(Appraiser<'a>),
}

impl<'a> Judge<'a> {
    /// It comes with a note if the hands are not played in the best way.
    pub(super) fn new(
        deck: &'a PreparedDeck,
        condition: &'a Condition<Group>,
        budget: &mut Budget,
    ) -> Result<(Self, Option<Problem>), HandError> {
        let Some(player) = &deck.player else {
            return Ok((Self::Dealt { draw: deck.draw, condition }, None));
        };
        let (appraiser, style) = player.appraiser(deck.question(condition), budget)?;
        Ok((Self::Played(appraiser), note_on_floors([style])))
    }

    pub(super) fn odds(
        &mut self,
        main: &[Passcode],
        budget: &mut Budget,
    ) -> Result<HandOdds, HandError> {
        match self {
            Self::Dealt { draw, condition } => hand::odds(main, *draw, condition, budget),
            Self::Played(appraiser) => appraiser.odds(main, budget),
        }
    }

    pub(super) fn optimize(
        &mut self,
        bounds: &Bounds,
        budget: &mut Budget,
    ) -> Result<Optimum, HandError> {
        match self {
            Self::Dealt { draw, condition } => hand::optimize(bounds, *draw, condition, budget),
            Self::Played(appraiser) => appraiser.optimize(bounds, budget),
        }
    }
}
