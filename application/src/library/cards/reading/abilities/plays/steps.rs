//! Turning the marks of `data/play-grammar.txt` into the steps of a play.

use std::iter::repeat_n;

use oddsmith_domain::card::{Filter, Passcode, Place, Places};
use oddsmith_domain::deck::Section;
use oddsmith_domain::hand::play::{Bar, Deed, Destination, Play, Step, Summon};

use crate::library::cards::reading::abilities::phrase::{Phrase, phrases};
use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};
use crate::{Problem, Result};

/// One way to play a card, before it is known which cards of a deck its words mean.
pub(crate) type Way = Play<Filter>;

const EXAMPLES: &str =
    "steps are such as `discard 1 Dragon monster; draw 2`, `dig 3` and `search 1 Field Spell`";

const CARD_EXAMPLES: &str = "give a count, and put a name or an archetype in quotes, as in \
    `1 Level 4 Warrior monster` or `1 \"Gadget\" monster`";

/// What the words of one effect say.
#[derive(Clone)]
pub(super) struct Effect {
    pub(super) way: Way,
    /// Whether they send the card from the hand.
    pub(super) spends_itself: bool,
    /// Whether they act on the card where it is on the field.
    pub(super) acts_on_field: bool,
    /// The Summons of the card that set it off, if it waits for one.
    pub(super) set_off_by: Option<Vec<Summon>>,
    /// Whether the step before was offered with "you can".
    is_offered: bool,
    /// Whether words were passed over. What they lead to may not happen, so no gain counts after
    /// them, while a cost still does.
    has_skipped: bool,
}

/// Reads the steps that a player has written for a card. No word is passed over.
pub(crate) fn read_way(text: &str) -> Result<Way> {
    // A line may end a step, and an editor may have curled the quotes.
    let lines =
        text.lines().map(|line| line.trim().trim_end_matches(';')).filter(|line| !line.is_empty());
    let text = &lines.collect::<Vec<_>>().join("; ").replace(['“', '”'], "\"");
    let words = GRAMMAR.words(text, 0);
    let read = GRAMMAR.at_start("entry", &words);
    let unread = &words[read.as_ref().map_or(0, |read| read.words.len())..];
    let (Some(read), []) = (&read, unread) else {
        let message = match GRAMMAR.at_start("describes-cards", unread) {
            Some(_) => format!("these cards were not understood; {CARD_EXAMPLES}"),
            None => format!("this is no step of a play; {EXAMPLES}"),
        };
        return Err(Problem::new(message).pointing(text, Word::span(unread)).into());
    };
    let mut effect = Effect::new();
    for mark in &read.inner {
        if let Err(fault) = effect.read(mark) {
            return Err(Problem::new(fault).pointing(text, mark.span()).into());
        }
    }
    if !effect.gains() {
        return Err(Problem::new(format!("it adds no card to the hand; {EXAMPLES}")).into());
    }
    let mut way = effect.way;
    way.stays_in_hand &= !effect.spends_itself && way.summon.is_none();
    Ok(way)
}

impl Effect {
    pub(super) fn new() -> Self {
        Self {
            way: Play::new(Passcode(0), Vec::new()),
            spends_itself: false,
            acts_on_field: false,
            set_off_by: None,
            is_offered: false,
            has_skipped: false,
        }
    }

    /// Reads `words` by a rule that has to match them all.
    pub(super) fn read_by(&mut self, rule: &str, words: &[Word<'_>]) -> Option<()> {
        GRAMMAR.at_start(rule, words)?.inner.iter().try_for_each(|mark| self.read(mark).ok())
    }

    pub(super) fn gains(&self) -> bool {
        self.way.steps.iter().any(Step::is_gain)
    }

    /// A fault says why the words cannot be played.
    fn read(&mut self, mark: &Mark<'_>) -> Result<(), &'static str> {
        let is_offered = std::mem::take(&mut self.is_offered);
        let way = &mut self.way;
        match (mark.tag, mark.value) {
            ("search" | "dig" | "draw", _) | ("own", "special") if self.has_skipped => {}
            ("mill" | "dig" | "draw", _)
                if way.bars.iter().any(|bar| bar.deed == Deed::TakeFromTop) =>
            {
                return Err("a card that was put on top of the Deck cannot be followed");
            }
            ("first", _) => way.comes_first = true,
            ("no-monsters", _) => way.needs_no_monster = true,
            ("once", _) => way.limit = Some(0),
            ("on-summon", _) => self.set_off_by = Some(Vec::new()),
            ("by", _) => {
                self.set_off_by.get_or_insert_default().push(mark.term(Summon::ALL, Summon::id))
            }
            ("may", _) => self.is_offered = true,
            ("skipped", _) => self.has_skipped = true,
            ("own", "spent") => self.spends_itself = true,
            ("own", "shown") => way.stays_in_hand = true,
            ("own", "field") => self.acts_on_field = true,
            ("own", _) if way.summon.is_some() => return Err("a card is Summoned only once"),
            ("own", _) => way.summon = Some(mark.term(Summon::ALL, Summon::id)),
            ("search", _) => match searches(mark, is_offered) {
                Err(_) if is_offered => self.has_skipped = true,
                found => way.steps.extend(found?),
            },
            // The next card is then known, which the solver has no place for.
            ("spend", "top") => {
                way.steps.extend(costs(mark, Destination::Graveyard)?);
                let deed = Deed::TakeFromTop;
                way.bars.push(Bar { deed, cards: None, is_for_whole_turn: false });
            }
            ("spend", _) => {
                way.steps.extend(costs(mark, mark.term(Destination::ALL, Destination::id))?);
            }
            ("hold", _) => {
                for (phrase, count) in counted_phrases(mark, Place::Hand.into())? {
                    way.steps.push(Step::Hold { cards: phrase.cards, count });
                }
            }
            ("spend-or-all", _) => {
                way.steps.push(Step::DiscardOrLoseHand(one_card(mark, Place::Hand)?))
            }
            ("mill", _) => way.steps.push(Step::LoseTop(number(mark)?)),
            ("extra", _) => way.steps.push(Step::LoseExtra(number(mark)?)),
            ("draw", _) => way.steps.push(Step::Draw(number(mark)?)),
            ("dig", _) => way.steps.push(dig(mark)?),
            // Its links are filled in once the cards of the deck are known.
            ("bridge", _) => way.steps.push(Step::Bridge(Vec::new())),
            _ => {}
        }
        Ok(())
    }
}

fn searches(mark: &Mark<'_>, is_offered: bool) -> Result<Vec<Step<Filter>>, &'static str> {
    let mut steps = Vec::new();
    let phrases = counted_phrases(mark, Place::Deck.into())?;
    for ((phrase, least), cards) in phrases.into_iter().zip(mark.each("cards")) {
        // The count of "up to 2" is 1, and its words have the most.
        let count = cards.first("option").and_then(|option| option.first("count"));
        let most = count.map_or(Ok(least), number)?;
        for taken in 0..most {
            let is_optional = is_offered || taken >= least;
            steps.push(Step::Search { cards: phrase.cards.clone(), is_optional });
        }
    }
    Ok(steps)
}

fn costs(mark: &Mark<'_>, to: Destination) -> Result<Vec<Step<Filter>>, &'static str> {
    let spend = |(phrase, count): (Phrase, u8)| {
        repeat_n(Step::Spend { cards: phrase.cards, from: phrase.from, to }, count.into())
    };
    Ok(counted_phrases(mark, Place::Hand | Place::Deck)?.into_iter().flat_map(spend).collect())
}

fn dig(mark: &Mark<'_>) -> Result<Step<Filter>, &'static str> {
    let look = mark.first("look").map_or(Ok(1), number)?;
    if mark.first("one").map_or(Ok(1), number)? != 1 {
        return Err("this takes one card");
    }
    let only = mark.has("cards").then(|| one_card(mark, Place::DeckTop)).transpose()?;
    let rest = mark.first("rest").map(|rest| rest.term(Destination::ALL, Destination::id));
    let only = only.filter(|cards| !cards.needs.is_empty());
    Ok(Step::Dig { look, only, rest: rest.unwrap_or(Destination::Deck) })
}

fn one_card(mark: &Mark<'_>, place: Place) -> Result<Filter, &'static str> {
    match &phrases(mark)[..] {
        [phrase] if phrase.count == 1 => {
            let phrase = Phrase { from: phrase.from.or(place.into()), ..phrase.clone() };
            Ok(within(phrase, place.into())?.cards)
        }
        _ => Err("this takes one card"),
    }
}

/// The cards that a step acts on, each with their count.
fn counted_phrases(mark: &Mark<'_>, places: Places) -> Result<Vec<(Phrase, u8)>, &'static str> {
    let states_place = |option: &&Mark<'_>| option.has("place");
    if mark.each("cards").any(|cards| cards.each("option").filter(states_place).count() > 1) {
        return Err("the cards of one step have to come from the same places");
    }
    let with_count = |phrase: Phrase| {
        let count = count(phrase.count.into())?;
        Ok((within(phrase, places)?, count))
    };
    phrases(mark).into_iter().map(with_count).collect()
}

/// The phrase with only those of its places that a play knows of.
fn within(mut phrase: Phrase, places: Places) -> Result<Phrase, &'static str> {
    phrase.from = phrase.from.iter().filter(|&place| places.has(place)).collect();
    if phrase.cards.asks_more || phrase.cards.different_names {
        Err(
            "it is not clear which cards these are; go by name, archetype, type, attribute or figures",
        )
    } else if phrase.from.is_empty() {
        Err("a cost comes \"from your hand\" or \"from your Deck\", and a search from the Deck")
    } else {
        Ok(phrase)
    }
}

/// The first number of a mark. Without one, it is of one card.
fn number(mark: &Mark<'_>) -> Result<u8, &'static str> {
    count(mark.numbers().next().unwrap_or(1))
}

fn count(number: u32) -> Result<u8, &'static str> {
    let is_possible = (1..=*Section::Main.sizes().end()).contains(&(number as usize));
    is_possible.then_some(number as u8).ok_or("a count of cards is from 1 to 60")
}
