//! A generated deck as a player is told of it: why each card is there, and what is wrong with it.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::Section;
use oddsmith_domain::generator::{Generated, Pick, Reason};
use oddsmith_domain::hand::{self, Condition, Group, HandOdds};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::{Combo, HAND_TRAP, Role, Strategy};

use crate::library::Library;
use crate::library::decks::{CARDS_NAMED, DeckFinding, DeckView};
use crate::library::hands::OPENING_HAND;
use crate::{Code, Problem, Result, names};

/// Effects that any deck is glad of.
pub(super) const STAPLES: [&str; 6] = [HAND_TRAP, "draw", "search", "negate", "destroy", "banish"];

/// A generated deck, and why it is so.
#[non_exhaustive]
pub struct Design {
    /// The deck and its cards.
    pub view: DeckView,
    /// Why each card is there.
    pub generated: Generated,
    /// The strategy that made it.
    pub strategy: Option<Strategy>,
    /// The odds of opening a starter, and of opening the heaviest combo on two cards.
    pub odds: Option<(HandOdds, Option<HandOdds>)>,
    /// Whether it is stored.
    pub saved: bool,
    /// What the check of a deck finds in it. Only a card that the player gave is ever dead.
    pub findings: Vec<DeckFinding>,
    /// What was asked for and had no effect.
    pub notes: Vec<Problem>,
}

impl Design {
    /// The role of a Main Deck card under the strategy.
    pub fn role(&self, card: Passcode) -> Option<Role> {
        let strategy = self.strategy.as_ref()?;
        let card = self.view.cards.card(card)?;
        if card.is_extra() { None } else { strategy.role(card) }
    }

    /// Why a card is there, in words.
    pub fn why(&self, pick: &Pick) -> String {
        self.why_naming(pick, &str::to_owned)
    }

    /// Why a section holds a card, where each effect is called what `name` makes of its id.
    #[doc(hidden)]
    pub fn why_held(
        &self,
        section: Section,
        card: Passcode,
        name: &dyn Fn(&str) -> String,
    ) -> String {
        let Generated { picks, side_picks, .. } = &self.generated;
        let card = self.view.cards.card(card).map_or(card, |known| known.id);
        let mut picks = if section == Section::Side { side_picks } else { picks }.iter();
        picks.find(|pick| pick.card == card).map(|it| self.why_naming(it, name)).unwrap_or_default()
    }

    fn why_naming(&self, pick: &Pick, name: &dyn Fn(&str) -> String) -> String {
        let related = pick.related.map(|other| format!("goes with {}", self.card_name(other)));
        match &pick.reason {
            Reason::Included => "asked for".to_owned(),
            Reason::Kept => "kept".to_owned(),
            Reason::Played(share, Some(archetype)) => {
                format!("in {} of {} {archetype} lists", share.lists, share.of)
            }
            Reason::Played(share, None) => format!("in {} of all {} lists", share.lists, share.of),
            Reason::Member(archetype) => format!("of {archetype}"),
            Reason::Partner(other) => format!("needed by {}", self.card_name(*other)),
            Reason::Effect(effect) => {
                let purpose = match self.combo_of(pick) {
                    Some(combo) => {
                        let mut named = combo.clone();
                        (named.parent, named.child) = (name(&combo.parent), name(&combo.child));
                        format!("{}, for {named}", name(effect))
                    }
                    None => name(effect),
                };
                match related {
                    Some(related) => format!("{purpose}; {related}"),
                    None => purpose,
                }
            }
            Reason::Summonable => {
                related.unwrap_or_else(|| "the Main Deck has its materials".to_owned())
            }
            _ => related.unwrap_or_else(|| self.why_it_fills(pick.card, name)),
        }
    }

    fn card_name(&self, passcode: Passcode) -> &str {
        self.view.cards.card(passcode).map_or("", |card| &card.name)
    }

    fn combo_of(&self, pick: &Pick) -> Option<&Combo> {
        self.strategy.as_ref()?.combos().get(pick.combo?)
    }

    /// The staple effects of a card that was picked for no other reason.
    fn why_it_fills(&self, passcode: Passcode, name: &dyn Fn(&str) -> String) -> String {
        let card = self.view.cards.card(passcode);
        let has = |effect: &&str| card.is_some_and(|card| card.has_effect(effect));
        let staples: Vec<String> = STAPLES.into_iter().filter(has).map(name).collect();
        if staples.is_empty() { "fills a place".to_owned() } else { staples.join(", ") }
    }
}

/// The odds of opening a starter, and of opening the heaviest combo if the strategy has one.
pub(super) fn opening_odds(
    strategy: &Strategy,
    view: &DeckView,
) -> Result<(HandOdds, Option<HandOdds>)> {
    let main = &view.record.deck.main;
    let cards_that = |test: &dyn Fn(&Card) -> bool| -> Group {
        let passes = |passcode: &Passcode| view.cards.card(*passcode).is_some_and(test);
        main.iter().copied().filter(passes).collect()
    };
    // Five cards and at most two groups are little work for any deck, so no caller sets a budget.
    let solve = |condition| hand::odds(main, OPENING_HAND, &condition, &mut Budget::default());
    let is_starter = |card: &Card| strategy.role(card) == Some(Role::Starter);

    let starter_odds = solve(Condition::any_of(cards_that(&is_starter)))?;
    let Some(&(_, heaviest)) = strategy.by_weight().first() else {
        return Ok((starter_odds, None));
    };
    let parents = cards_that(&|card| is_starter(card) && card.has_effect(&heaviest.parent));
    let children = cards_that(&|card| card.has_effect(&heaviest.child));
    let combo_odds = solve(Condition::Combo(vec![parents, children]))?;
    Ok((starter_odds, Some(combo_odds)))
}

/// Names the cards that the deck lacks of each core.
pub(super) async fn note_cores(
    library: &Library,
    generated: &Generated,
    language: &str,
) -> Result<Vec<Problem>> {
    let mut notes = Vec::new();
    for basis in &generated.bases {
        if basis.core_left_out.is_empty() {
            continue;
        }
        let cards = library.cards.cards(basis.core_left_out.clone(), language.to_owned()).await?;
        let left_out: Vec<&str> = cards.cards().iter().map(|card| card.name.as_str()).collect();
        if !left_out.is_empty() {
            let message = format!(
                "of the core of {}, these are not allowed, have no place or would be dead: {}",
                basis.archetype,
                names::listed(&left_out, CARDS_NAMED)
            );
            notes.push(Problem::new(message).with_code(Code::Note));
        }
    }
    Ok(notes)
}

/// Says so if the cards of a deck to complete keep it from a strategy's ratios.
pub(super) fn note_ratios(strategy: &Strategy, view: &DeckView) -> Option<Problem> {
    let main = &view.record.deck.main;
    let is_off = |(&role, percent): (&Role, u32)| {
        let cards = main.iter().filter_map(|&passcode| view.cards.card(passcode));
        let copies = cards.filter(|card| strategy.role(card) == Some(role)).count();
        (100 * copies).abs_diff(percent as usize * main.len()) > 100
    };
    let message = format!("the cards that were given do not fit the ratios of {}", strategy.name);
    let is_any_off = Role::ALL.iter().zip(strategy.ratios.get()).any(is_off);
    is_any_off.then(|| Problem::new(message).with_code(Code::Note))
}
