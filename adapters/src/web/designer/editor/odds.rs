//! The panels of opening hands, as they are dealt and as they are played: a sample, and the odds.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::hands::{self, Inquiry, OPENING_HAND, PreparedDeck};
use oddsmith_application::library::playing::Manner;

use super::conditions;
use super::desk::Desk;
use super::subjects::{want_control, wanted};
use crate::web::controls::Options;
use crate::web::designer::choices::number;
use crate::web::designer::face::linked_face;
use crate::web::designer::offers::TABLE;
use crate::web::visit::shown;
use crate::{SeededChance, report};

pub(super) async fn as_dealt(desk: &Desk<'_>) -> Result<Markup> {
    Ok(html! {
        @match too_small(desk) {
            Some(note) => (note),
            None => (desk.visit.part(dealt(desk).await)),
        }
        (conditions::kept(desk).await?)
    })
}

pub(super) async fn as_played(desk: &Desk<'_>) -> Result<Markup> {
    if let Some(note) = too_small(desk) {
        return Ok(note);
    }
    let fields = &desk.place.fields;
    let mut manner = Manner::default();
    manner.playbook = desk.visit.content()?.playbook()?;
    (manner.held, manner.keeps_summon) = (fields.all("hold"), fields.has("keep-summon"));
    let mut inquiry = wanted(desk)?;
    inquiry.saved = inquiry.conditions.is_empty() && !desk.record().conditions.is_empty();
    inquiry.play = Some(manner);
    let mut deck = prepare(desk, &inquiry).await?;

    let players = deck.player.iter();
    let playable = players.flat_map(|it| it.cards.iter().map(|it| it.card).chain(it.held.clone()));
    let mut playable: Options =
        playable.map(|it| (it.to_string(), deck.view.name_of(it))).collect();
    playable.sort_by(|one, other| one.1.cmp(&other.1));
    playable.dedup();
    let blank =
        if desk.record().conditions.is_empty() { "Each card" } else { "Those that are saved" };
    let controls = html! {
        (want_control(desk, blank))
        (fields.tick("keep-summon", "Spend no Normal Summon"))
        @if !playable.is_empty() {
            (fields.folded("Cards to hold back", &["hold"], fields.ticks("hold", "Never play", &playable)))
        }
    };
    Ok(html! {
        p.note { "The odds once the cards that draw, dig and search are played, in the best order." }
        (desk.ask(&["want", "hold", "keep-summon"], controls))
        (sample(desk, &deck)?)
        (odds(desk, "odds", &mut deck))
    })
}

fn too_small(desk: &Desk<'_>) -> Option<Markup> {
    (desk.record().deck.main.len() < OPENING_HAND as usize).then(|| {
        html! { p.empty { "The odds of opening hands appear once the Main Deck has " (OPENING_HAND) " cards." } }
    })
}

/// The odds of the saved conditions, and under them those of each role, group and card.
async fn dealt(desk: &Desk<'_>) -> Result<Markup> {
    let mut overview = prepare(desk, &Inquiry::default()).await?;
    if desk.record().conditions.is_empty() {
        return Ok(html! { (sample(desk, &overview)?) (odds(desk, "odds", &mut overview)) });
    }
    let mut inquiry = Inquiry::default();
    inquiry.saved = true;
    let mut saved = prepare(desk, &inquiry).await?;
    Ok(html! {
        (sample(desk, &saved)?)
        (odds(desk, "odds", &mut saved))
        details #usual { summary { "Each card" } (odds(desk, "cards", &mut overview)) }
    })
}

async fn prepare(desk: &Desk<'_>, inquiry: &Inquiry) -> Result<PreparedDeck> {
    hands::prepare(desk.library, desk.actor, &desk.record().name, inquiry, &desk.visit.language)
        .await
}

/// The link that draws a hand, and the hand that the address has the seed of.
fn sample(desk: &Desk<'_>, deck: &PreparedDeck) -> Result<Markup> {
    let next_seed = SeededChance::from_seed_or_system(None)?.seed().to_string();
    let seed = number(&desk.place.fields, "hand", "The sample hand")?;
    Ok(html! {
        p.actions {
            a.button #draw href=(desk.place.url(&[("hand", &next_seed)])) data-live { "Draw a sample hand" }
        }
        @if let Some(seed) = seed { div #sample { (hand(desk, deck, seed)?) } }
    })
}

fn hand(desk: &Desk<'_>, deck: &PreparedDeck, seed: u64) -> Result<Markup> {
    let mut chance = SeededChance::new(seed);
    let (hand, met) = deck.draw_hand(&mut chance)?;
    let lines = deck.best_lines(&hand, &mut chance, &desk.visit.solver())?;
    let report = || report::played_hand(deck, &hand, &met, &lines);
    Ok(html! {
        div.faces.hand {
            @for &passcode in &hand {
                @match deck.view.cards.card(passcode) {
                    Some(card) => (linked_face(desk.visit, card, desk.reader.peek(card))),
                    None => span { (passcode) },
                }
            }
        }
        @if deck.player.is_some() {
            (shown(report()))
        } @else {
            @for ((name, _), &is_met) in deck.wants.iter().zip(&met) {
                @if is_met { p.good { (name) ": yes" } } @else { p.bad { (name) ": no" } }
            }
        }
        (desk.offers.offer("hand", &[], || report().with_seed(seed)))
    })
}

fn odds(desk: &Desk<'_>, name: &str, deck: &mut PreparedDeck) -> Markup {
    let with_fractions = false;
    let lines = deck.odds_of_the_rest(&desk.visit.solver());
    desk.visit.part(lines.map(|lines| {
        let report = || report::hand_odds(deck, &lines, with_fractions);
        html! { (shown(report())) (desk.offers.offer(name, TABLE, report)) }
    }))
}
