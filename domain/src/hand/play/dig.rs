//! The chance from a dig, in which the player sees several cards and takes the best.
//!
//! There are thousands of ways to see six cards. But it seldom matters which the five others were,
//! and then only the best card counts: rank the classes by the chance that taking one gives, and
//! count the ways in which each is the best that shows. Where the others do matter, the Deck is
//! split into piles within which they do not, and that count is made for each way to see so many
//! cards of each pile.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bits::{Cards, one_of, places};
use super::classes::deal;
use super::position::Position;
use super::rule::Destination;
use super::share::{Mean, Share};
use super::solver::{Progress, Solved, Solver};

/// Cards that are alike to take, and the chance if one is taken.
struct Pick<S> {
    cards: Cards,
    chance: S,
}

impl<S: Share> Solver<'_, S> {
    pub(super) fn of_dig(
        &mut self,
        position: Position,
        progress: Progress,
        look: u8,
        only: Option<Cards>,
        rest: Destination,
    ) -> Solved<S> {
        let classes = self.classes_after(&position, progress)?;
        let takeable = position.deck & only.unwrap_or(Cards::MAX);
        let piles = self.piles_of_the_rest(&position, progress, rest)?;
        let after = |seen, taken| position.after_dig(seen, taken, rest);

        let mut mean = Mean::new();
        let mut picks = Vec::new();
        deal(&piles, look.into(), self.binomials, &mut |seen, ways| {
            let mut least = S::impossible();
            if only.is_some() {
                least = self.of_step(after(seen, 0), progress.next())?;
            }
            picks.clear();
            for &pile in piles.iter().filter(|&pile| pile & seen != 0) {
                for cards in classes.in_deck.within(pile & takeable) {
                    // Any card of the pile may have been seen in the place of one that was.
                    let taken = one_of(if cards & seen == 0 { cards } else { cards & seen });
                    let replaced = if taken & seen == 0 { one_of(pile & seen) } else { 0 };
                    let chance = self.of_step(after(seen & !replaced, taken), progress.next())?;
                    if chance > least {
                        picks.push(Pick { cards, chance });
                    }
                }
            }
            picks.sort_by(|a, b| b.chance.partial_cmp(&a.chance).unwrap_or(Ordering::Equal));

            let (mut ways_left, mut better) = (ways, 0);
            for pick in &picks {
                better |= pick.cards;
                let ways_without = self.ways_to_see(&piles, seen, better);
                mean.add(&pick.chance, ways_left - ways_without);
                ways_left = ways_without;
            }
            mean.add(&least, ways_left);
            Ok(())
        })?;
        Ok(mean.finish())
    }

    /// The ways to see as many cards of each pile as `seen` has, and none of `missed`.
    fn ways_to_see(&self, piles: &[Cards], seen: Cards, missed: Cards) -> u64 {
        let ways =
            |pile: &Cards| self.choose((pile & !missed).count_ones(), (pile & seen).count_ones());
        piles.iter().map(ways).product()
    }

    /// Splits the Deck so that, of the cards which are seen and not taken, it matters only how many
    /// are of each pile.
    fn piles_of_the_rest(
        &mut self,
        position: &Position,
        progress: Progress,
        rest: Destination,
    ) -> Solved<Vec<Cards>> {
        let layout = self.layout;
        let mut plays = self.plays_after(position, progress);
        let by_chance = plays & layout.by_chance;
        if rest == Destination::Deck || rest == Destination::Bottom && by_chance == 0 {
            return Ok(Vec::from([position.deck]));
        }
        let only_digs = places(by_chance).all(|dig| layout.plays[dig].only_digs_and_shuffles());
        if rest == Destination::Bottom && only_digs {
            // A search shuffles them back in, and so does the next dig. All that they change is
            // what that dig can show, so they differ only as its cards do.
            let cards = position.hand | position.whole_deck();
            let after = |dig: usize| plays & !layout.plays[dig].rules_out;
            let digs = places(by_chance).map(|dig| layout.worth_making(after(dig), cards, cards));
            plays = digs.fold(by_chance, |all, plays| all | plays);
        }
        Ok(self.classes(plays)?.in_deck.within(position.deck).collect())
    }
}
