//! Making a deck ready for questions about its hands.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};
use oddsmith_domain::hand::{Condition, Group};
use oddsmith_domain::strategy::{Role, Strategy};

use super::glossary::{Glossary, MOST_NAMES, first_artwork, role_groups};
use super::inquiry::{Inquiry, OPENING_HAND, Want, parse_condition};
use super::odds::{NamedCondition, PreparedDeck};
use crate::library::decks::{self, DeckRecord, DeckView};
use crate::library::{Actor, Library, strategies};
use crate::{Error, Problems, Result};

/// A player's group of cards with its name, as a deck saves it.
pub(super) type NamedGroup = (String, Vec<Passcode>);

/// One copy that leaves the Main Deck, and the card that takes its place.
struct Swap {
    leaving: Passcode,
    entering: Passcode,
}

/// Reads a deck, makes the swaps, and finds what each name of the conditions stands for.
pub async fn prepare(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    language: &str,
) -> Result<PreparedDeck> {
    let record = decks::find(library, actor, deck).await?;
    prepare_record(library, actor, record, inquiry, &[], language).await
}

/// Prepares a deck that is already read. The conditions also know `other_cards`, which it may gain.
pub(super) async fn prepare_record(
    library: &Library,
    actor: &Actor,
    record: DeckRecord,
    inquiry: &Inquiry,
    other_cards: &[Passcode],
    language: &str,
) -> Result<PreparedDeck> {
    let mut groups = record.groups.clone();
    groups.extend(find_groups(library, &record.deck, inquiry).await?);
    let swaps = find_swaps(library, &record.deck, inquiry).await?;
    let strategy = find_strategy(library, actor, &record, inquiry).await?;

    let passcodes = passcodes_in_play(&record.deck, &swaps, &groups, other_cards);
    let cards = library.cards.cards(passcodes, language.to_owned()).await?;
    let mut view = DeckView { record, cards };
    use_first_artworks(&mut view);
    for swap in swaps {
        swap.apply(&mut view)?;
    }

    let asked = inquiry.all_conditions()?;
    let roles = role_groups(&view.cards, strategy.as_ref());
    let mut glossary = glossary(library, &view, &asked, &roles, &groups).await?;
    let mut wants = Vec::new();
    for want in &asked {
        wants.push((want.name.clone(), glossary.resolve(want.condition.clone()).await?));
    }
    let usual = usual_conditions(&mut glossary, roles, &groups, &view.record).await;
    Ok(PreparedDeck { view, draw: inquiry.draw.unwrap_or(OPENING_HAND), wants, usual })
}

/// The inquiry's groups with the passcode of each member. It reports every unknown card.
pub(super) async fn find_groups(
    library: &Library,
    deck: &Deck,
    inquiry: &Inquiry,
) -> Result<Vec<NamedGroup>> {
    let mut problems = Problems::default();
    let mut groups = Vec::new();
    for (name, members) in &inquiry.groups {
        let mut passcodes = Vec::new();
        for member in members.iter().take(MOST_NAMES) {
            if let Some(passcode) = problems.keep(decks::find_card(library, deck, member).await) {
                passcodes.push(passcode);
            }
        }
        groups.push((name.trim().to_owned(), passcodes));
    }
    problems.check()?;
    Ok(groups)
}

async fn find_swaps(library: &Library, deck: &Deck, inquiry: &Inquiry) -> Result<Vec<Swap>> {
    let mut swaps = Vec::new();
    for (leaving, entering) in &inquiry.swaps {
        swaps.push(Swap {
            leaving: decks::find_card(library, deck, leaving).await?,
            entering: decks::find_card(library, deck, entering).await?,
        });
    }
    Ok(swaps)
}

/// The strategy that is asked for, or else the one that made the deck if it still exists.
async fn find_strategy(
    library: &Library,
    actor: &Actor,
    record: &DeckRecord,
    inquiry: &Inquiry,
) -> Result<Option<Strategy>> {
    if let Some(code) = &inquiry.strategy {
        return Ok(Some(strategies::show(library, actor, code).await?));
    }
    match &record.strategy {
        Some(code) => Ok(strategies::show(library, actor, code).await.ok()),
        None => Ok(None),
    }
}

/// Every card that has to be loaded.
fn passcodes_in_play(
    deck: &Deck,
    swaps: &[Swap],
    groups: &[NamedGroup],
    other_cards: &[Passcode],
) -> Vec<Passcode> {
    let mut passcodes: Vec<Passcode> = deck.all().collect();
    for swap in swaps {
        passcodes.extend([swap.leaving, swap.entering]);
    }
    for (_, members) in groups {
        passcodes.extend(members);
    }
    passcodes.extend(other_cards);
    passcodes
}

/// Gives every copy of a card in the Main Deck one passcode, so that they are counted together.
fn use_first_artworks(view: &mut DeckView) {
    for passcode in &mut view.record.deck.main {
        *passcode = first_artwork(&view.cards, *passcode);
    }
}

impl Swap {
    /// Swaps as a player does between duels: the copy that leaves goes to the Side Deck, and the
    /// one that enters comes from there if it can.
    fn apply(&self, view: &mut DeckView) -> Result<()> {
        if view.cards.card(self.entering).is_some_and(Card::is_extra) {
            return Err(self.refusal(view));
        }
        let deck = &mut view.record.deck;
        if deck.remove(self.leaving, 1, &[Section::Main], &*view.cards) == 0 {
            return Err(self.refusal(view));
        }
        deck.remove(self.entering, 1, &[Section::Side], &*view.cards);
        deck.main.push(first_artwork(&view.cards, self.entering));
        deck.side.push(self.leaving);
        Ok(())
    }

    fn refusal(&self, view: &DeckView) -> Error {
        let entering = view.name_of(self.entering);
        let leaving = view.name_of(self.leaving);
        Error::invalid(format!(
            "{entering} cannot take the place of a copy of {leaving} in the Main Deck"
        ))
    }
}

/// Gives each name its meaning. The player's groups come last, so that they win over the others.
async fn glossary<'a>(
    library: &'a Library,
    view: &'a DeckView,
    wants: &'a [Want],
    roles: &[(Role, Group)],
    groups: &[NamedGroup],
) -> Result<Glossary<'a>> {
    let mut glossary = Glossary::new(library, view, wants);
    glossary.add_effects(&library.cards.effects().await?);
    glossary.add_kinds();
    for (role, group) in roles {
        glossary.add_group_with_plural(role.id(), group.clone());
    }
    for (name, members) in groups {
        let group = members.iter().map(|&member| first_artwork(&view.cards, member)).collect();
        glossary.add_group(name, group);
    }
    Ok(glossary)
}

/// What players ask first: each role, each group and each saved condition.
async fn usual_conditions(
    glossary: &mut Glossary<'_>,
    roles: Vec<(Role, Group)>,
    groups: &[NamedGroup],
    record: &DeckRecord,
) -> Vec<NamedCondition> {
    let mut usual = Vec::new();
    for (role, group) in roles {
        usual.push((role.name().to_owned(), Condition::any_of(group)));
    }
    let mut texts: Vec<(String, String)> =
        groups.iter().map(|(name, _)| (name.clone(), format!("\"{name}\""))).collect();
    texts.extend(record.conditions.iter().cloned());
    for (name, text) in texts {
        // One that names a card or a group that has since gone is left out here. It fails only when
        // it is asked for.
        if let Ok(condition) = parse_condition(&text)
            && let Ok(condition) = glossary.resolve(condition).await
        {
            usual.push((name, condition));
        }
    }
    usual
}
