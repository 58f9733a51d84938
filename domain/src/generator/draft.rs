//! A deck while it is picked: what it has room for, and which card comes next.

use alloc::vec;
use alloc::vec::Vec;

use super::pool::{Candidate, Pool};
use super::{Generated, Pick, Reason};
use crate::DiceRoller;
use crate::card::{Card, CardKind, CardType, Need};
use crate::deck::Deck;

/// Percentages of the Main Deck, near those of players' decks.
const MOST_MONSTERS: u32 = 60;
const MOST_OTHERS: u32 = 60;
const MOST_TRAPS: u32 = 20;
const MOST_BRICKS: u32 = 13;
const MOST_RELATED: u32 = 72;
/// Below this percentage of cards that name another, a new theme is started.
const FEWEST_LINKED: u32 = 42;
/// The most cards that come in together because they need one another.
const PACKAGE: usize = 5;
/// The copies of a kind of monster that make its support worth playing.
const SUPPORTED: u32 = 5;

/// How much may be given up to fill the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rigour {
    /// Nothing.
    Balanced,
    /// The shares of monsters, Traps and high Levels.
    Lopsided,
    /// Partners too.
    Stranded,
}

/// One turn to pick.
pub(super) struct Turn<'t> {
    pub(super) rigour: Rigour,
    pub(super) reason: Reason,
    pub(super) combo: Option<usize>,
    /// The most copies that it may add, partners included.
    pub(super) most: u32,
    /// How much it wants a card: 0 for not at all.
    pub(super) wants: &'t dyn Fn(&Candidate<'_>) -> u64,
}

pub(super) struct Entry {
    pub(super) place: usize,
    pub(super) copies: u32,
    pub(super) reason: Reason,
    pub(super) combo: Option<usize>,
}

pub(super) struct Draft<'a, D> {
    pub(super) pool: &'a Pool<'a>,
    pub(super) size: u32,
    pub(super) entries: Vec<Entry>,
    /// How closely each candidate is tied to the cards so far.
    pub(super) affinity: Vec<u32>,
    quotas: [u32; 4],
    dice: &'a mut D,
}

/// The copies that can still come in.
struct Room {
    classes: [u32; 4],
    monsters: u32,
    others: u32,
    traps: u32,
    bricks: u32,
    points: u32,
}

/// A monster that is dead in the opening hand.
fn is_brick(card: &Card) -> bool {
    card.is_monster() && !card.facts.playable && !card.has_effect(crate::strategy::HAND_TRAP)
}

impl Room {
    fn of(&self, own: &Candidate<'_>, rigour: Rigour) -> u32 {
        let hard = own.limit.min(self.points.checked_div(own.cost).unwrap_or(u32::MAX));
        let balanced = match own.card.kind {
            _ if own.extra => return hard,
            _ if rigour > Rigour::Balanced => u32::MAX,
            CardKind::Monster if is_brick(own.card) => self.monsters.min(self.bricks),
            CardKind::Monster => self.monsters,
            CardKind::Spell => self.others,
            CardKind::Trap => self.others.min(self.traps),
        };
        hard.min(balanced).min(self.classes[own.class])
    }
}

impl<'a, D: DiceRoller> Draft<'a, D> {
    pub(super) fn new(pool: &'a Pool<'a>, size: u32, dice: &'a mut D) -> Self {
        Self {
            pool,
            size,
            entries: Vec::new(),
            affinity: vec![0; pool.cards.len()],
            quotas: pool.recipe.quotas(size),
            dice,
        }
    }

    /// The Main Deck copies that pass `test`.
    pub(super) fn count(&self, test: impl Fn(&Candidate<'_>) -> bool) -> u32 {
        let passes = |entry: &&Entry| {
            !self.pool.cards[entry.place].extra && test(&self.pool.cards[entry.place])
        };
        self.entries.iter().filter(passes).map(|entry| entry.copies).sum()
    }

    fn room(&self) -> Room {
        let left = |percent: u32, test: &dyn Fn(&Card) -> bool| {
            (self.size * percent / 100).saturating_sub(self.count(|own| test(own.card)))
        };
        let spent: u32 =
            self.entries.iter().map(|entry| entry.copies * self.pool.cards[entry.place].cost).sum();
        Room {
            classes: core::array::from_fn(|class| {
                self.quotas[class] - self.count(|own| own.class == class)
            }),
            monsters: left(MOST_MONSTERS, &Card::is_monster),
            others: left(MOST_OTHERS, &|card| !card.is_monster()),
            traps: left(MOST_TRAPS, &|card| card.kind == CardKind::Trap),
            bricks: left(MOST_BRICKS, &is_brick),
            points: self.pool.recipe.format.points - spent,
        }
    }

    /// The copies of a card that can come in, with all that count as it.
    pub(super) fn room_for(&self, place: usize, rigour: Rigour) -> u32 {
        let (cards, own) = (&self.pool.cards, &self.pool.cards[place]);
        let same = || {
            self.entries
                .iter()
                .filter(|entry| cards[entry.place].card.identity() == own.card.identity())
        };
        let limit = same().map(|entry| cards[entry.place].limit).fold(own.limit, u32::min);
        self.room()
            .of(own, rigour)
            .min(limit.saturating_sub(same().map(|entry| entry.copies).sum()))
    }

    pub(super) fn holds(&self, place: usize) -> bool {
        self.entries.iter().any(|entry| entry.place == place)
    }

    /// A differently named card of the deck that one of this card's quotes names.
    pub(super) fn named_by(&self, own: &Candidate<'_>) -> Option<usize> {
        let answers = |other: &Candidate<'_>| {
            own.quotes.iter().any(|phrase| other.answers.contains(phrase))
                && other.card.name != own.card.name
        };
        self.entries.iter().map(|entry| entry.place).find(|&other| answers(&self.pool.cards[other]))
    }

    /// The cards of which it needs one more, or `None` if it needs none.
    fn lacks(&self, place: usize) -> Option<Vec<usize>> {
        let own = &self.pool.cards[place];
        if own.card.is(CardType::Ritual) && !own.rituals.iter().any(|&other| self.holds(other)) {
            return Some(own.rituals.clone());
        }
        (!own.quotes.is_empty() && self.named_by(own).is_none())
            .then(|| self.pool.partners(place).collect())
    }

    /// Whether the deck has enough of a kind of monster that the card works with, if it names any.
    pub(super) fn supports(&self, card: &Card) -> bool {
        let enough = |need: &Need| self.count(|own| need.met_by(own.card)) >= SUPPORTED;
        card.facts.supports.is_empty() || card.facts.supports.iter().any(enough)
    }

    /// Draws a place by its weight, and takes it out.
    pub(super) fn draw(&mut self, weighted: &mut Vec<(usize, u64)>) -> Option<usize> {
        const SIDES: u32 = 1 << 29;
        let total: u64 = weighted.iter().map(|(_, weight)| weight).sum();
        let mut left = (total > 0).then(|| {
            (u128::from(self.dice.roll(SIDES) - 1) * u128::from(total) / u128::from(SIDES)) as u64
        })?;
        let drawn = weighted
            .iter()
            .position(|&(_, weight)| left.checked_sub(weight).map(|rest| left = rest).is_none())?;
        Some(weighted.swap_remove(drawn).0)
    }

    /// Picks one card that the turn wants, with its partners, or else one more copy of one. Returns the copies added.
    pub(super) fn pick(&mut self, turn: &Turn<'_>) -> u32 {
        let before = self.count(|_| true);
        for mut tier in self.tiers(turn) {
            // A package that does not fit is cheap to try, but a full pool has thousands.
            for _ in 0..if turn.rigour == Rigour::Balanced { 40 } else { 400 } {
                let Some(place) = self.draw(&mut tier) else { break };
                if self.take(place, turn) {
                    return self.count(|_| true) - before;
                }
            }
        }
        let more = |entry: &Entry| {
            let own = &self.pool.cards[entry.place];
            let ours = turn.combo.is_none() || entry.combo == turn.combo;
            turn.most > 0
                && ours
                && !own.extra
                && (turn.wants)(own) > 0
                && self.room_for(entry.place, turn.rigour) > 0
        };
        self.entries.iter().position(more).map_or(0, |at| {
            self.entries[at].copies += 1;
            1
        })
    }

    /// The candidates of a turn, weighted, from the kind that the deck needs most.
    fn tiers(&self, turn: &Turn<'_>) -> [Vec<(usize, u64)>; 4] {
        let (pool, room, held) = (self.pool, self.room(), self.count(|_| true));
        let [mut related, mut themes, mut staples, mut rest] = [const { Vec::new() }; 4];
        let mut present = vec![false; pool.phrases.len()];
        self.entries
            .iter()
            .flat_map(|entry| &pool.cards[entry.place].answers)
            .for_each(|&phrase| present[phrase] = true);
        for (place, own) in pool
            .cards
            .iter()
            .enumerate()
            .filter(|(_, own)| !own.extra && (own.viable || turn.rigour == Rigour::Stranded))
        {
            let wanted = if room.of(own, turn.rigour) > 0 { (turn.wants)(own) } else { 0 };
            let quality =
                wanted * (1 + 2 * own.staples.min(2) + 2 * u64::from(own.card.facts.playable));
            let answered =
                own.quotes.is_empty() || own.quotes.iter().any(|&phrase| present[phrase]);
            let family = own
                .quotes
                .iter()
                .filter(|phrase| own.answers.contains(phrase))
                .map(|&phrase| &pool.phrases[phrase]);
            let family = family
                .filter(|phrase| phrase.strength() == 3)
                .map(|phrase| phrase.users.len().min(20) as u64)
                .max();
            match (wanted, self.affinity[place], family) {
                (0, ..) => {}
                (_, affinity @ 3.., _) => related.push((
                    place,
                    quality * u64::from(affinity.min(200)).pow(3) * if answered { 4 } else { 1 },
                )),
                (.., Some(users)) => themes.push((place, quality * users * users)),
                _ if own.quotes.is_empty()
                    && !own.card.facts.effects.is_empty()
                    && self.supports(own.card) =>
                {
                    staples.push((place, quality.pow(3)))
                }
                _ => rest.push((place, quality * if answered { 1 } else { 4 })),
            }
        }
        let linked = self.count(|own| self.named_by(own).is_some());
        let tied = self.count(|own| own.quotes.len() + own.answers.len() > 0);
        match (linked * 100 <= FEWEST_LINKED * (held + 3), tied * 100 < MOST_RELATED * self.size) {
            (true, _) => [related, themes, staples, rest],
            (_, true) => [related, staples, themes, rest],
            _ => [staples, related, themes, rest],
        }
    }

    /// Adds a card with the partners that it needs, or nothing.
    pub(super) fn take(&mut self, place: usize, turn: &Turn<'_>) -> bool {
        let (pool, first) = (self.pool, self.entries.len());
        if self.holds(place) || turn.most == 0 || self.room_for(place, turn.rigour) == 0 {
            return false;
        }
        self.entries.push(Entry {
            place,
            copies: 1,
            reason: turn.reason.clone(),
            combo: turn.combo,
        });
        while let Some((needy, options)) = self.entries[first..]
            .iter()
            .find_map(|entry| Some((entry.place, self.lacks(entry.place)?)))
        {
            let usable = |&other: &usize| {
                pool.cards[other].viable
                    && !self.holds(other)
                    && self.room_for(other, turn.rigour) > 0
            };
            let weight = |other: usize| {
                let (own, wanted) = (&pool.cards[other], &pool.cards[needy]);
                let exact = wanted.card.facts.mentions.contains(&own.card.name);
                let mutual = own.quotes.is_empty()
                    || own.quotes.iter().any(|phrase| wanted.answers.contains(phrase));
                (1 + u64::from(self.affinity[other]))
                    * if exact { 200 } else { 1 }
                    * if mutual { 20 } else { 1 }
                    * if own.card.facts.playable { 3 } else { 1 }
            };
            let mut weighted =
                options.into_iter().filter(usable).map(|other| (other, weight(other))).collect();
            let fits = self.entries.len() - first < PACKAGE.min(turn.most as usize);
            match self.draw(&mut weighted).filter(|_| fits) {
                Some(place) => self.entries.push(Entry {
                    place,
                    copies: 1,
                    reason: Reason::Partner(pool.cards[needy].card.id),
                    combo: turn.combo,
                }),
                None if turn.rigour == Rigour::Stranded => break,
                None => {
                    self.entries.truncate(first);
                    return false;
                }
            }
        }
        let mut spare = turn.most - (self.entries.len() - first) as u32;
        for at in first..self.entries.len() {
            let place = self.entries[at].place;
            let more = (self.usual_copies(&pool.cards[place]) - 1)
                .min(self.room_for(place, turn.rigour))
                .min(spare);
            (self.entries[at].copies, spare) = (1 + more, spare - more);
            self.attract(place);
        }
        true
    }

    /// What starts the turn is played in threes, and what has to wait in ones or twos.
    fn usual_copies(&mut self, own: &Candidate<'_>) -> u32 {
        match own.card.facts.playable || own.card.has_effect(crate::strategy::HAND_TRAP) {
            _ if own.extra => 1,
            true if own.staples > 0 => 3,
            true => 1 + self.dice.roll(2),
            false => self.dice.roll(2),
        }
    }

    /// Ties to the deck the cards that this one names, and those that name it.
    fn attract(&mut self, place: usize) {
        let (pool, own) = (self.pool, &self.pool.cards[place]);
        for phrase in own.quotes.iter().map(|&phrase| &pool.phrases[phrase]) {
            for &other in &phrase.holders {
                self.affinity[other] +=
                    if pool.cards[other].card.name == phrase.text { 12 } else { phrase.strength() };
            }
        }
        for phrase in own.answers.iter().map(|&phrase| &pool.phrases[phrase]) {
            phrase.users.iter().for_each(|&other| self.affinity[other] += phrase.strength());
        }
    }

    pub(super) fn finish(self) -> Generated {
        let (cards, mut generated) = (
            &self.pool.cards,
            Generated { deck: Deck::default(), picks: Vec::new(), stranded: Vec::new() },
        );
        for Entry { place, copies, reason, combo } in &self.entries {
            let own = &cards[*place];
            let names_it = |other: &usize| {
                other != place
                    && cards[*other].quotes.iter().any(|phrase| own.answers.contains(phrase))
            };
            let related = self
                .named_by(own)
                .or_else(|| self.entries.iter().map(|entry| entry.place).find(names_it));
            let related = related.map(|other| cards[other].card.id);
            generated.picks.push(Pick {
                card: own.card.id,
                copies: *copies,
                reason: reason.clone(),
                combo: *combo,
                related,
            });
            generated
                .stranded
                .extend((!own.extra && self.lacks(*place).is_some()).then_some(own.card.id));
        }
        let mut sorted: Vec<&Entry> = self.entries.iter().collect();
        sorted.sort_by_key(|entry| (cards[entry.place].card.kind, &cards[entry.place].card.name));
        for entry in sorted {
            let section = if cards[entry.place].extra {
                &mut generated.deck.extra
            } else {
                &mut generated.deck.main
            };
            section.extend(core::iter::repeat_n(cards[entry.place].card.id, entry.copies as usize));
        }
        generated
    }
}
