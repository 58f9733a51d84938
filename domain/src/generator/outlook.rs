//! The chance of each card to be in a deck like the one so far.
//!
//! It starts as the share of the theme's lists that play the card, and leans on the guess from text
//! as far as those lists are few. Drawing by that alone would give the average of every build and
//! era of an archetype. So each pick raises the cards that real lists play with it more often than
//! chance would have it, and lowers those that they keep apart from it.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::given::Given;
use super::guess;
use super::pool::Pool;
use super::theme::{Theme, is_staple};
use crate::DiceRoller;
use crate::card::{Card, Closeness, Scope};
use crate::deck::Section;
use crate::learnt::Fit;

/// The guess from text counts for as much as this many lists.
const LISTS_OF_A_GUESS: f32 = 2.0;
/// Fewer lists have no core, as it would be a copy of them.
const FEWEST_LISTS_OF_A_CORE: u32 = 3;
/// A card just short of the core in the known lists may be of it in others, so it is as sure.
const SURE_CHANCE: f32 = 0.7;
/// From this chance up, lists or ties vouch for a card.
const VOUCHED_CHANCE: f32 = 0.1;
const HIGHEST_CHANCE: f32 = 0.9;

const OPTIONAL_CHANCES: Range<f32> = VOUCHED_CHANCE..0.4;
const PASSED_OVER_ONE_IN: u32 = 4;

/// Each given card moves the chances this far from the theme's lists to the lists like those cards.
const SAY_OF_A_GIVEN_CARD: f32 = 0.04;
const MOST_SAY_OF_GIVEN_CARDS: f32 = 0.5;

/// With a member in so many lists, they say more of an archetype than its texts do.
const LISTS_OF_A_WELL_KNOWN_MEMBER: u32 = 15;
const DOUBT_BESIDE_SUCH_LISTS: f32 = 0.15;

/// What is left of its share of all lists to a card that is bound to another archetype.
const BOUND_ELSEWHERE: f32 = 0.02;
/// An archetype that no list has is most often a new one, and new decks play hand traps.
const HAND_TRAP_FACTOR: f32 = 1.5;

// What a pick does to the guess of a card that its text ties it to.
const NAMED_BY_A_PICK: f32 = 0.2;
const TIED_BY_ARCHETYPE: f32 = 0.015;
const FINDS_BY_TRAITS: f32 = 0.05;
const FOUND_BY_TRAITS: f32 = 0.02;
const HIGHEST_TIED_GUESS: f32 = 0.85;

/// Added to the lists that hold two cards and to those expected to, so that a few prove little.
const DOUBT: f32 = 1.5;
/// How much of the evidence of one pick is taken. Picks repeat one another's, so it is not all.
const SAY_FOR: f32 = 0.6;
const SAY_AGAINST: f32 = 0.8;
const HIGHEST_LIFT: f32 = 3.0;
const AGREEMENTS: (f32, f32) = (0.01, 4.0);
const SIDE_AGREEMENTS: (f32, f32) = (0.25, 1.5);
/// A card goes with a pick if this share of the pick's lists hold it, and it is no mere staple.
const IMPLIED_SHARE: f32 = 0.65;
const IMPLIED_LIFT: f32 = 4.0;

/// What is known of one card's place in the deck.
#[derive(Clone, Default)]
pub(super) struct Prospect {
    /// The theme that it belongs to, or that plays it most.
    pub(super) theme: Option<usize>,
    /// Whether it is a member of a theme, or written for one or for a given card.
    pub(super) is_in_circle: bool,
    pub(super) is_member: bool,
    pub(super) is_core: bool,
    /// Whether it is of a core, or nearly.
    pub(super) is_sure: bool,
    /// Whether it is in [`Outlook::near`].
    pub(super) is_near: bool,
    /// Whether decks of all kinds play it.
    pub(super) is_staple: bool,
    /// The part of its chance that comes from lists.
    listed: f32,
    guess: f32,
    /// How much of the guess counts.
    doubt: f32,
    /// The chance that it has as the partner of a pick.
    implied: f32,
    /// The factor by which the picks have moved its odds.
    agreement: f32,
    /// The lists of the first theme that hold it.
    theme_lists: f32,
}

pub(super) struct Outlook<'p> {
    pool: &'p Pool<'p>,
    /// For each candidate.
    prospects: Vec<Prospect>,
    /// The places of the cards that have a chance worth following.
    pub(super) near: Vec<usize>,
    /// How many lists the first theme has.
    theme_lists: f32,
}

impl Prospect {
    /// Whether enough lists like the deck play it to take their word for it.
    pub(super) fn is_vouched_for(&self) -> bool {
        (self.listed * self.agreement.min(1.0)).max(self.implied) >= VOUCHED_CHANCE
    }

    /// Whether it may come in before the deck has what it needs.
    pub(super) fn is_trusted(&self) -> bool {
        self.is_sure
            || self.is_vouched_for()
            || self.is_in_circle && self.chance() >= VOUCHED_CHANCE
    }

    /// Whether its theme has too few lists to say what it plays.
    pub(super) fn rests_on_text(&self) -> bool {
        self.doubt >= LISTS_OF_A_GUESS / (LISTS_OF_A_GUESS + 2.0 * FEWEST_LISTS_OF_A_CORE as f32)
    }

    pub(super) fn chance(&self) -> f32 {
        (self.listed + self.doubt * self.guess).max(self.implied).min(HIGHEST_CHANCE)
    }

    /// The weight of a card that lists keep in the Side Deck with this chance. What is sided is
    /// chosen against other decks, so the picks have less of a say in it.
    pub(super) fn side_weight(&self, chance: f32) -> f32 {
        weight(chance, self.agreement.clamp(SIDE_AGREEMENTS.0, SIDE_AGREEMENTS.1))
    }
}

impl<'p> Outlook<'p> {
    pub(super) fn new(pool: &'p Pool<'p>, given: &[Given], themes: &[Theme<'_>]) -> Self {
        let doubts = themes.iter().map(doubt);
        let doubt = if themes.is_empty() { 1.0 } else { doubts.sum::<f32>() / themes.len() as f32 };
        let unknown = Prospect { doubt, agreement: 1.0, ..Prospect::default() };
        let mut outlook = Self {
            pool,
            prospects: vec![unknown; pool.candidates.len()],
            near: Vec::new(),
            theme_lists: themes.first().map_or(0, Theme::list_count) as f32,
        };
        for &place in &pool.popular {
            outlook.follow(place);
        }
        for (number, theme) in themes.iter().enumerate() {
            outlook.add_circle(number, theme);
        }
        for (number, theme) in themes.iter().enumerate() {
            outlook.add_lists(number, theme);
        }
        if let [theme @ Theme { lists: None, .. }] = themes {
            outlook.add_lists_of_members(theme);
        }
        outlook.add_given(given, themes.is_empty());
        outlook
    }

    pub(super) fn of(&self, place: usize) -> &Prospect {
        &self.prospects[place]
    }

    /// How likely a card is to be drawn for the Main or the Extra Deck.
    pub(super) fn weight(&self, place: usize) -> f32 {
        let prospect = &self.prospects[place];
        let chance = if prospect.is_near {
            prospect.chance()
        } else {
            prospect.doubt * guess::of_stranger(self.pool, &self.pool.candidates[place])
        };
        weight(chance, if prospect.is_sure { 1.0 } else { prospect.agreement })
    }

    /// Passes over some of the cards that players differ on. Without this the decks of a theme
    /// whose lists are much alike would come out as one of those lists.
    pub(super) fn vary(&mut self, dice: &mut impl DiceRoller) {
        for &place in &self.near {
            let prospect = &mut self.prospects[place];
            if OPTIONAL_CHANCES.contains(&prospect.listed) && dice.roll(PASSED_OVER_ONE_IN) == 1 {
                prospect.agreement = AGREEMENTS.0;
            }
        }
    }

    /// Moves the chances of the other cards, now that the deck has this one.
    pub(super) fn notice(&mut self, picked: usize, is_given: bool) {
        self.follow(picked);
        let mut pick = self.prospects[picked].clone();
        // What was given is as good as sure.
        pick.is_sure |= is_given;
        let shapes_the_deck = pick.is_in_circle || is_given && !pick.is_staple;
        for index in 0..self.near.len() {
            let place = self.near[index];
            if place == picked {
                continue;
            }
            self.weigh_lists(place, picked, &pick);
            // With many lists the guess is of no account, and ties are slow to find.
            if shapes_the_deck && (is_given || pick.rests_on_text()) {
                let prospect = &mut self.prospects[place];
                let tie = tie(self.pool.card(picked), self.pool.card(place), prospect);
                prospect.guess += tie * (HIGHEST_TIED_GUESS - prospect.guess).max(0.0);
            }
        }
    }

    /// Makes a card one of the near ones, with the chance that it has in any deck.
    fn follow(&mut self, place: usize) -> &mut Prospect {
        let prospect = &mut self.prospects[place];
        if !prospect.is_near {
            let (learnt, candidate) = (&self.pool.learnt, &self.pool.candidates[place]);
            prospect.is_near = true;
            prospect.is_staple = is_staple(learnt, candidate.card);
            let factor = match () {
                () if !prospect.is_staple => BOUND_ELSEWHERE,
                () if candidate.is_hand_trap => HAND_TRAP_FACTOR,
                () => 1.0,
            };
            let share = learnt.usage(candidate.card).chance_played();
            prospect.guess = share * factor + guess::of_stranger(self.pool, candidate);
            self.near.push(place);
        }
        prospect
    }

    fn add_circle(&mut self, number: usize, theme: &Theme<'_>) {
        for (place, chance) in guess::circle(self.pool, Some(theme.name), &theme.members) {
            let is_member = theme.members.binary_search(&place).is_ok();
            let prospect = self.follow(place);
            if !prospect.is_member && (is_member || !prospect.is_in_circle) {
                prospect.theme = Some(number);
                prospect.doubt = doubt(theme);
            }
            prospect.is_in_circle = true;
            prospect.is_member |= is_member;
            prospect.guess = prospect.guess.max(chance);
        }
    }

    fn add_lists(&mut self, number: usize, theme: &Theme<'_>) {
        let Some(lists) = theme.lists else { return };
        for (passcode, usage) in lists.cards() {
            let Some(place) = self.pool.place_of(passcode) else { continue };
            let listed = usage.chance_played() * (1.0 - doubt(theme));
            let prospect = self.follow(place);
            if number == 0 {
                prospect.theme_lists = usage.lists().lists as f32;
            }
            if !prospect.is_member && listed > prospect.listed {
                prospect.theme = Some(number);
            }
            prospect.listed = prospect.listed.max(listed);
            prospect.is_core |= has_core(theme) && usage.is_core();
            prospect.is_sure |= prospect.is_core || listed >= SURE_CHANCE;
        }
    }

    /// An archetype may have too few cards for any list to count as its own, and yet be what many
    /// lists are about.
    fn add_lists_of_members(&mut self, theme: &Theme<'_>) {
        let pool = self.pool;
        let is_well_known = |&&place: &&usize| {
            let candidate = &pool.candidates[place];
            !candidate.is_extra
                && candidate.lists >= LISTS_OF_A_WELL_KNOWN_MEMBER
                && !self.prospects[place].is_staple
        };
        let members = Vec::from_iter(theme.members.iter().filter(is_well_known));
        if !members.is_empty() {
            let mut fit = Fit::new(&pool.learnt);
            members.iter().for_each(|&&place| fit.add(pool.card(place)));
            self.lean_towards(&fit, 1.0);
            members.into_iter().for_each(|&place| self.prospects[place].listed = HIGHEST_CHANCE);
            self.prospects
                .iter_mut()
                .for_each(|prospect| prospect.doubt *= DOUBT_BESIDE_SUCH_LISTS);
        }
    }

    /// Leans towards the lists that are like the given cards, and adds the circle of those cards.
    fn add_given(&mut self, given: &[Given], has_no_theme: bool) {
        let pool = self.pool;
        let played = given.iter().filter(|given| given.copies() > 0);
        let mut places: Vec<usize> = played.map(|given| given.place).collect();
        places.sort_unstable();
        let mut fit = Fit::new(&pool.learnt);
        places.iter().for_each(|&place| fit.add(pool.card(place)));
        let known = places.iter().filter(|&&place| pool.candidates[place].lists > 0).count();
        places.retain(|&place| !self.follow(place).is_staple);
        let tells_much = |&place: &usize| pool.candidates[place].lists >= FEWEST_LISTS_OF_A_CORE;
        let say = match () {
            () if has_no_theme => 1.0,
            () if self.theme_lists == 0.0 && places.iter().any(tells_much) => {
                MOST_SAY_OF_GIVEN_CARDS
            }
            () => (SAY_OF_A_GIVEN_CARD * known as f32).min(MOST_SAY_OF_GIVEN_CARDS),
        };
        if known > 0 {
            self.lean_towards(&fit, say);
        }
        // Lists know better than text what goes with a card of a deck to complete.
        let is_included =
            |place| given.iter().any(|given| given.place == place && given.is_included);
        places.retain(|&place| {
            !self.prospects[place].is_in_circle && (is_included(place) || !tells_much(&place))
        });
        if places.is_empty() {
            return;
        }
        for (place, chance) in guess::circle(pool, None, &places) {
            let prospect = self.follow(place);
            prospect.is_in_circle = true;
            prospect.guess = prospect.guess.max(chance);
        }
    }

    fn lean_towards(&mut self, fit: &Fit<'_>, say: f32) {
        let pool = self.pool;
        for (passcode, _) in fit.chances().into_iter().filter(|it| it.1 >= VOUCHED_CHANCE / 2.0) {
            if let Some(place) = pool.place_of(passcode) {
                self.follow(place);
            }
        }
        for &place in &self.near {
            let chance = fit.chance(pool.card(place)) * share_played(pool, pool.card(place));
            let prospect = &mut self.prospects[place];
            prospect.listed += say * (chance - prospect.listed);
        }
    }

    /// Compares the lists that hold both cards with those that would if the two had nothing to do
    /// with one another. The theme's lists are reckoned apart from the rest, or any two of its cards
    /// would seem to go together.
    fn weigh_lists(&mut self, place: usize, picked: usize, pick: &Prospect) {
        let pool = self.pool;
        let [of_card, of_pick] = [place, picked].map(|place| pool.candidates[place].lists as f32);
        if of_card == 0.0 || of_pick == 0.0 {
            return;
        }
        let prospect = &mut self.prospects[place];
        let all = (pool.learnt.shipped_lists() + pool.learnt.own_lists()) as f32;
        let within = prospect.theme_lists * pick.theme_lists / self.theme_lists.max(1.0);
        let without = (of_card - prospect.theme_lists) * (of_pick - pick.theme_lists)
            / (all - self.theme_lists).max(1.0);
        let expected = within + without;
        let both = pool.learnt.together(pool.card(place), pool.card(picked)).lists as f32;
        let lift = (both + DOUBT) / (expected + DOUBT);

        // That two staples go together in other decks says little about this one. That they are
        // kept apart does, unless the theme's lists nearly all have the pick anyway.
        let relevance = if prospect.is_in_circle || pick.is_in_circle {
            1.0
        } else {
            (prospect.theme_lists / of_card).max(pick.theme_lists / of_pick)
        };
        let surprise = 1.0 - pick.theme_lists / self.theme_lists.max(1.0);
        let say = if lift < 1.0 {
            SAY_AGAINST * relevance.max(surprise)
        } else {
            SAY_FOR * relevance * surprise
        };
        let factor = 1.0 + say * (lift.min(HIGHEST_LIFT) - 1.0);
        prospect.agreement = (prospect.agreement * factor).clamp(AGREEMENTS.0, AGREEMENTS.1);

        let share = both / (of_pick + DOUBT);
        if share >= IMPLIED_SHARE
            && share >= IMPLIED_LIFT * of_card / all
            && pick.is_trusted()
            && prospect.listed >= pick.listed / 2.0
        {
            prospect.implied = prospect.implied.max(share * share_played(pool, pool.card(place)));
            prospect.agreement = prospect.agreement.max(1.0);
        }
    }
}

/// Odds are squared, or the hundreds of cards that one list each plays would together crowd out the
/// few that most do.
fn weight(chance: f32, agreement: f32) -> f32 {
    let chance = chance.min(HIGHEST_CHANCE);
    let odds = agreement * chance / (1.0 - chance);
    odds * odds
}

pub(super) fn has_core(theme: &Theme<'_>) -> bool {
    theme.list_count() >= FEWEST_LISTS_OF_A_CORE
}

/// How much of a card's chance under a theme is the guess from text.
pub(super) fn doubt(theme: &Theme<'_>) -> f32 {
    LISTS_OF_A_GUESS / (LISTS_OF_A_GUESS + theme.list_count() as f32)
}

/// Among the lists that hold a card, the share that do not just side it.
pub(super) fn share_played(pool: &Pool<'_>, card: &Card) -> f32 {
    let usage = pool.learnt.usage(card);
    let played = usage.lists_in(Section::Main).lists + usage.lists_in(Section::Extra).lists;
    played as f32 / usage.lists().lists.max(1) as f32
}

/// How much of the way to a high chance a pick's text takes another card.
fn tie(pick: &Card, card: &Card, prospect: &Prospect) -> f32 {
    let by_traits = |one: &Card, other| one.gets_at(other, Scope::Finds) == Some(Closeness::Traits);
    if !prospect.is_in_circle {
        return match () {
            () if card.is_extra() || pick.is_extra() => 0.0,
            () if prospect.is_staple && card.facts.playable && by_traits(card, pick) => {
                FINDS_BY_TRAITS
            }
            () if by_traits(pick, card) => FOUND_BY_TRAITS,
            () => 0.0,
        };
    }
    if pick.facts.mentions.contains(&card.name) {
        NAMED_BY_A_PICK
    } else if guess::finds_by_name(pick, card) || guess::finds_by_name(card, pick) {
        TIED_BY_ARCHETYPE
    } else {
        0.0
    }
}
