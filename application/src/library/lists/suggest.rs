//! Saying what to add to a deck, and what to cut.

use std::collections::BTreeSet;

use oddsmith_domain::card::Card;
use oddsmith_domain::deck::{Deck, Format, Violation};
use oddsmith_domain::learnt::{Advice, Adviser, Learnt, SHORTLIST};

use super::load::{cards_of, learnt};
use super::wording::{self, Change};
use crate::library::banlists::{self, FormatChoice};
use crate::library::decks::{CARDS_NAMED, DeckSource, DeckView};
use crate::library::model::{DeckRecord, ENGLISH, search_key};
use crate::library::{Actor, Cards, Library, owning};
use crate::{Code, Error, Hint, Problem, Result, names};

/// The most suggestions that may be asked for. The end of the shortlist is only there for contrast.
pub const MAX_SUGGESTIONS: usize = 100;
/// Twice what a legal deck can have. The work grows with its cube.
const MOST_DIFFERENT_CARDS: usize = 180;
/// How many times more leads are loaded, whenever too few of them could be added.
const WIDENING: usize = 4;

/// What suggestions have to keep to. The default is twenty of any cards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// The most suggestions, from 1 to [`MAX_SUGGESTIONS`].
    pub limit: usize,
    /// What the deck is held to.
    pub format: FormatChoice,
    /// Whether to suggest no more copies than the player owns.
    pub owned: bool,
}

/// The advice on a deck.
#[non_exhaustive]
pub struct Suggested {
    /// The deck.
    pub view: DeckView,
    /// The cards to add, the best first.
    pub suggestions: Vec<Change>,
    /// The copies to take out, the gravest first.
    pub cuts: Vec<Change>,
    /// How many shipped lists the advice rests on.
    pub shipped_lists: u32,
    /// How many of the player's it rests on.
    pub own_lists: u32,
    /// What the user should know about the advice.
    pub notes: Vec<Problem>,
}

impl Default for Wish {
    fn default() -> Self {
        Self { limit: 20, format: FormatChoice::default(), owned: false }
    }
}

/// Suggests cards for a deck and cuts from it, with cards named in `language`.
pub async fn suggest(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    wish: &Wish,
    language: &str,
) -> Result<Suggested> {
    if !(1..=MAX_SUGGESTIONS).contains(&wish.limit) {
        let message = format!("expected 1 to {MAX_SUGGESTIONS} suggestions, not {}", wish.limit);
        return Err(Error::invalid(message));
    }
    let (record, mut notes) = source.record(library, actor).await?;
    check_size(&record)?;
    let settled = banlists::settle(library, &record.format, &wish.format).await?;
    notes.extend(settled.notes());
    let mut format = settled.format;
    if wish.owned {
        format.owned = Some(owning::owned(library, actor).await?);
    }
    let learnt = learnt(library, actor).await?;
    let cards = cards_to_weigh(library, &record.deck, &learnt, &format).await?;
    let adviser = Adviser::new(&learnt, &*cards);
    let advice = adviser.advise(&record.deck, &format, wish.limit);

    let suggested = advice.suggestions.iter().map(|suggestion| suggestion.card.id);
    let named = record.deck.all().chain(suggested).collect();
    let named = library.cards.cards(named, language.to_owned()).await?;
    let view = DeckView::new(library, record, named, language).await?;
    notes.extend(note_unknown(&view));
    notes.extend(note_points(&view, &format));
    notes.extend(note_too_few(&advice, wish));
    Ok(Suggested {
        suggestions: advice.suggestions.iter().map(|it| wording::addition(it, &view)).collect(),
        cuts: advice.cuts.iter().map(|cut| wording::cut(cut, &view)).collect(),
        shipped_lists: learnt.shipped_lists(),
        own_lists: learnt.own_lists(),
        view,
        notes,
    })
}

fn check_size(record: &DeckRecord) -> Result<()> {
    let different = BTreeSet::from_iter(record.deck.all()).len();
    if different > MOST_DIFFERENT_CARDS {
        return Err(Error::TooLarge(format!(
            "{} has {different} different cards, which is past the limit of \
             {MOST_DIFFERENT_CARDS} for suggestions",
            record.name
        )));
    }
    Ok(())
}

/// The part of the pool that gives the same advice as the whole, and is far quicker to load.
async fn cards_to_weigh(
    library: &Library,
    deck: &Deck,
    learnt: &Learnt,
    format: &Format,
) -> Result<Cards> {
    let own = cards_of(library, [deck]).await?;
    let held = || deck.all().filter_map(|passcode| own.card(passcode));
    let keys = Adviser::names(held()).into_iter().map(search_key).collect();
    let tied = library.cards.answering_to(keys).await?;
    let leads = learnt.leads(held());
    let mut count = 2 * SHORTLIST;
    loop {
        let first = &leads[..count.min(leads.len())];
        let wanted = deck.all().chain(tied.iter().chain(first).copied()).collect();
        let cards = library.cards.cards(wanted, ENGLISH.to_owned()).await?;
        let led: Vec<&Card> = first.iter().filter_map(|&lead| cards.card(lead)).collect();
        if first.len() == leads.len() || Adviser::has_enough(&led, deck, &*cards, format) {
            return Ok(cards);
        }
        count *= WIDENING;
    }
}

fn note_unknown(view: &DeckView) -> Option<Problem> {
    let unknown = view.unknown();
    let message = format!(
        "the library lacks {}, so the advice is for the deck without them",
        names::listed(&unknown, CARDS_NAMED)
    );
    let note = Problem::new(message).with_code(Code::Note).with_hint(Hint::FetchCards);
    (!unknown.is_empty()).then_some(note)
}

/// Which cards are worth their points is the player's to say, so no cut is made for them.
fn note_points(view: &DeckView, format: &Format) -> Option<Problem> {
    let violations = view.record.deck.violations(format, &*view.cards);
    let over = violations.iter().find(|it| matches!(it, Violation::Points { .. }))?;
    let message = format!(
        "the deck has {}, so only cards that cost none are suggested",
        over.describe(&*view.cards)
    );
    Some(Problem::new(message).with_code(Code::Note))
}

fn note_too_few(advice: &Advice<'_>, wish: &Wish) -> Option<Problem> {
    let among = if wish.owned { "your collection" } else { "the library" };
    let message = format!("no further card of {among} is known to suit the deck and its format");
    (advice.suggestions.len() < wish.limit).then(|| Problem::new(message).with_code(Code::Note))
}
