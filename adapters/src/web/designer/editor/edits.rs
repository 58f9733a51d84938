//! Adding, moving and removing the cards of a deck.

use oddsmith_application::library::decks::{self, DeckRecord, Move};
use oddsmith_application::library::{Actor, Library};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Difference, Section};

use super::changing::{IfStale, changed, sent, target};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};

/// The field that takes a piece of advice. A form may have many, which are taken together.
pub(super) const ADVISED: &str = "advised";
/// The most cards that a notice names.
const MOST_NAMED: usize = 4;

/// The value of an [`ADVISED`] field, which adds copies or with fewer than none takes them out.
pub(super) fn advised(section: Section, card: Passcode, copies: i64) -> String {
    format!("{}:{card}:{copies}", section.id())
}

/// The name of the button says what is done, and its value is the card.
pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = sent(visit);
    // Advice is on the deck that was seen, and "every copy" means those that were seen.
    let is_absolute = fields.has(ADVISED) || fields.has("remove-all");
    let deck = target(visit, if is_absolute { IfStale::Refuse } else { IfStale::Merge })?;
    let edit =
        async |draft: &Library, it: &DeckRecord| carry_out(draft, actor, &it.name, fields).await;
    let (revised, ()) = decks::revise(library, actor, &deck, edit).await?;
    let said = sentence(&revised.differences(library, &visit.language).await?);
    Ok(changed(visit, revised, &said, &[]).into())
}

async fn carry_out(library: &Library, actor: &Actor, deck: &str, fields: &Fields) -> Result<()> {
    let from = fields.get("section").map(section).transpose()?;
    let way = fields.get("move").or(fields.get("exchange")).and_then(|it| it.split_once(':'));
    if let Some(card) = fields.get("add").or(fields.get("add-side")) {
        let to_side_deck = !fields.has("add");
        decks::add(library, actor, deck, card, 1, to_side_deck).await?;
    } else if let Some(card) = fields.get("remove") {
        decks::remove(library, actor, deck, card, Some(1), from).await?;
    } else if let Some(card) = fields.get("remove-all") {
        decks::remove(library, actor, deck, card, None, from).await?;
    } else if let Some((to, card)) = way {
        let mut wanted = Move::default();
        (wanted.card, wanted.copies, wanted.to) = (card.to_owned(), Some(1), Some(section(to)?));
        wanted.swap = fields.owned("for").filter(|_| fields.has("exchange"));
        decks::move_card(library, actor, deck, &wanted).await?;
    } else if fields.has(ADVISED) {
        take_advice(library, actor, deck, &fields.all(ADVISED)).await?;
    } else {
        return Err(Error::invalid("choose a card"));
    }
    Ok(())
}

async fn take_advice(
    library: &Library,
    actor: &Actor,
    deck: &str,
    advice: &[String],
) -> Result<()> {
    let mut steps = Vec::new();
    for step in advice {
        let damaged = || Error::invalid("the form is damaged; load its page again");
        let [place, card, copies] = step.split(':').collect::<Vec<_>>()[..] else {
            return Err(damaged());
        };
        steps.push((copies.parse::<i32>().map_err(|_| damaged())?, section(place)?, card));
    }
    // What goes out makes room for what comes in.
    steps.sort_by_key(|&(copies, ..)| copies > 0);
    for (copies, section, card) in steps {
        let count = copies.unsigned_abs();
        if copies < 0 {
            decks::remove(library, actor, deck, card, Some(count), Some(section)).await?;
        } else {
            decks::add(library, actor, deck, card, count, section == Section::Side).await?;
        }
    }
    Ok(())
}

fn section(id: &str) -> Result<Section> {
    names::choose("section", id, Section::ALL, Section::id)
}

/// `Removed 1 Sangan from the Main Deck. Added 1 Sangan to the Side Deck.`
fn sentence(differences: &[(Difference, String)]) -> String {
    let (out, into): (Vec<_>, Vec<_>) =
        differences.iter().partition(|(it, _)| it.after < it.before);
    let copies = |it: &Difference| it.after.abs_diff(it.before);
    let mut sentences = Vec::new();
    for (cards, verb, way) in [(out, "Removed", "from"), (into, "Added", "to")] {
        let each = |(it, name): &&(Difference, String)| {
            format!("{} {name} {way} the {}", copies(it), it.section.name())
        };
        match cards.len() {
            0 => {}
            1..=MOST_NAMED => {
                sentences
                    .push(format!("{verb} {}.", Vec::from_iter(cards.iter().map(each)).join(", ")));
            }
            _ => {
                let total: u32 = cards.iter().map(|(it, _)| copies(it)).sum();
                sentences.push(format!("{verb} {total} cards."));
            }
        }
    }
    sentences.join(" ")
}
