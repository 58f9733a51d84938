//! Whether some monsters can be the materials of an Extra Deck monster.

use alloc::vec::Vec;

use crate::card::{Card, CardType, Change, Likeness, Material, Need};

/// With more parts than this to a line of materials, they are only tested one by one.
const MOST_PARTS_TESTED_TOGETHER: usize = 6;

/// A monster that can be a material, and its copies.
#[derive(Clone, Copy)]
pub(super) struct Stock<'a> {
    pub(super) card: &'a Card,
    pub(super) copies: u32,
}

/// Whether `stock` has the materials of `card`, if what `changes` name can be made to fit.
pub(super) fn suffice(card: &Card, stock: &[Stock<'_>], changes: &[Change]) -> bool {
    let is_usable = |stock: &&Stock<'_>| {
        !(card.is(CardType::Xyz) && stock.card.is(CardType::Token))
            && (!card.is(CardType::Synchro) || level(stock.card).is_some())
    };
    let stock: Vec<Stock<'_>> = stock.iter().filter(is_usable).copied().collect();
    // The opponent may have any monster, except one of this deck's own archetypes.
    let may_be_opponents =
        |material: &Material| changes.contains(&Change::Control) && !material.is_by_name();
    let own_parts = card.facts.materials.iter().filter(|material| !may_be_opponents(material));
    let parts: Vec<_> = own_parts.map(|material| Part::new(material, &stock, changes)).collect();
    if !has_enough_copies(&parts, &stock) || !parts.iter().all(|part| part.can_be_alike(&stock)) {
        return false;
    }
    let total = card.level.unwrap_or(0).into();
    if parts.len() < card.facts.materials.len() {
        true
    } else if card.is(CardType::Link) {
        greatest_rating(&parts, &stock) >= total
    } else if card.is(CardType::Synchro) {
        changes.contains(&Change::Level) || can_add_up_to(total, &parts, &stock)
    } else {
        true
    }
}

/// One part of a line of materials.
struct Part<'a> {
    material: &'a Material,
    /// For each of the stock, whether it will do.
    accepts: Vec<bool>,
}

impl<'a> Part<'a> {
    fn new(material: &'a Material, stock: &[Stock<'_>], changes: &[Change]) -> Self {
        let accepts = |stock: &Stock<'_>| {
            material.needs.iter().all(|need| can_meet(need, stock.card, changes))
        };
        Self { material, accepts: stock.iter().map(accepts).collect() }
    }

    fn accepted<'s>(&self, stock: &'s [Stock<'s>]) -> impl Iterator<Item = &'s Stock<'s>> + Clone {
        stock.iter().zip(&self.accepts).filter(|(_, accepts)| **accepts).map(|(stock, _)| stock)
    }

    /// Whether enough of its monsters share what they must share, and differ in the rest.
    fn can_be_alike(&self, stock: &[Stock<'_>]) -> bool {
        let (same, different): (Vec<_>, Vec<_>) =
            self.material.likeness.iter().partition(|&&likeness| is_sameness(likeness));
        let count = usize::from(self.material.count);
        count == 0
            || self.accepted(stock).any(|model| {
                let alike = self.accepted(stock).filter(|other| {
                    same.iter().all(|&likeness| {
                        figure(likeness, other.card) == figure(likeness, model.card)
                    })
                });
                let differ_enough = |&likeness: &Likeness| {
                    let mut figures: Vec<_> =
                        alike.clone().map(|stock| figure(likeness, stock.card)).collect();
                    figures.sort_unstable();
                    figures.dedup();
                    figures.len() >= count
                };
                alike.clone().map(|stock| stock.copies as usize).sum::<usize>() >= count
                    && different.iter().all(differ_enough)
            })
    }

    /// The totals of Levels that its monsters can have, as a bit for each.
    fn level_totals(&self, stock: &[Stock<'_>]) -> u32 {
        let count = usize::from(self.material.count);
        // The totals of each number of monsters. The last also stands for any greater number.
        let mut totals = alloc::vec![0u32; count + 1];
        totals[0] = 1;
        for stock in self.accepted(stock) {
            let level = level(stock.card).unwrap_or(0).into();
            for _ in 0..stock.copies {
                let with_it = |totals: u32| totals.checked_shl(level).unwrap_or(0);
                if self.material.or_more {
                    totals[count] |= with_it(totals[count]);
                }
                for monsters in (0..count).rev() {
                    totals[monsters + 1] |= with_it(totals[monsters]);
                }
            }
        }
        totals[count]
    }
}

fn can_meet(need: &Need, monster: &Card, changes: &[Change]) -> bool {
    let change = match need {
        Need::Level(..) if level(monster).is_some() => Change::Level,
        Need::Is(CardType::Tuner) | Need::Not(CardType::Tuner) => Change::Tuner,
        Need::Race(_) => Change::Race,
        Need::Attribute(_) => Change::Attribute,
        Need::Name(_) => Change::Name,
        Need::AnyOf(options) => {
            return options
                .iter()
                .any(|needs| needs.iter().all(|need| can_meet(need, monster, changes)));
        }
        _ => return need.met_by(monster),
    };
    changes.contains(&change) || need.met_by(monster)
}

/// One copy cannot fill two parts. By Hall's theorem all can be filled if every set of parts
/// accepts as many copies as it takes.
fn has_enough_copies(parts: &[Part<'_>], stock: &[Stock<'_>]) -> bool {
    let is_filled = |chosen: &[&Part<'_>]| {
        let taken: u32 = chosen.iter().map(|part| u32::from(part.material.count)).sum();
        let accepted =
            (0..stock.len()).filter(|&place| chosen.iter().any(|part| part.accepts[place]));
        accepted.map(|place| stock[place].copies).sum::<u32>() >= taken
    };
    if parts.len() > MOST_PARTS_TESTED_TOGETHER {
        return parts.iter().all(|part| is_filled(&[part]));
    }
    (1..1u32 << parts.len()).all(|set| {
        let chosen = parts.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
        is_filled(&chosen.map(|(_, part)| part).collect::<Vec<_>>())
    })
}

/// A Link Monster may count for its own rating, and any other monster counts for one.
fn greatest_rating(parts: &[Part<'_>], stock: &[Stock<'_>]) -> u32 {
    let (open, closed): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.material.or_more);
    // A part such as "2+ monsters" can take all that it accepts, and another only its count.
    let mut total = 0;
    let mut for_closed_parts = Vec::new();
    for (place, Stock { card, copies }) in stock.iter().enumerate() {
        let rating = u32::from(card.level.filter(|_| card.is(CardType::Link)).unwrap_or(1));
        if open.iter().any(|part| part.accepts[place]) {
            total += rating * copies;
        } else if closed.iter().any(|part| part.accepts[place]) {
            for_closed_parts.extend(core::iter::repeat_n(rating, *copies as usize));
        }
    }
    for_closed_parts.sort_unstable();
    let room = closed.iter().map(|part| usize::from(part.material.count)).sum();
    total + for_closed_parts.iter().rev().take(room).sum::<u32>()
}

fn can_add_up_to(total: u32, parts: &[Part<'_>], stock: &[Stock<'_>]) -> bool {
    let mut totals = 1u32;
    for part in parts {
        let of_part = part.level_totals(stock);
        let shifts = (0..u32::BITS).filter(|shift| of_part >> shift & 1 == 1);
        totals = shifts.fold(0, |sums, shift| sums | totals << shift);
    }
    totals.checked_shr(total).is_some_and(|totals| totals & 1 == 1)
}

fn level(card: &Card) -> Option<u8> {
    card.level.filter(|_| !card.is(CardType::Xyz) && !card.is(CardType::Link))
}

fn is_sameness(likeness: Likeness) -> bool {
    use Likeness::{SameAttribute, SameLevel, SameName, SameRace};
    matches!(likeness, SameName | SameLevel | SameRace | SameAttribute)
}

/// What a likeness compares, as a number.
fn figure(likeness: Likeness, card: &Card) -> Option<u32> {
    match likeness {
        Likeness::SameName | Likeness::DifferentNames => Some(card.identity().0),
        Likeness::SameLevel | Likeness::DifferentLevels => card.level.map(u32::from),
        Likeness::SameRace | Likeness::DifferentRaces => card.race.map(|race| race as u32),
        Likeness::SameAttribute | Likeness::DifferentAttributes => {
            card.attribute.map(|it| it as u32)
        }
    }
}
