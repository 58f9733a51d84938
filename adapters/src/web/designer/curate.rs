//! An administrator's changes to cards and banlists.

use maud::{Markup, html};
use oddsmith_application::library::banlists;
use oddsmith_application::library::cards::{self, CardEdit, ENGLISH, Entry};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Marker, Passcode, Race, Region};

use super::{card_url, effect_options};
use crate::web::controls::{file, or_none, terms as choices};
use crate::web::fields::{Fields, Upload, url};
use crate::web::visit::{Reply, Visit, page, shown};
use crate::{files, report, terms};

/// The fields that are ticks, and that mean something when none is ticked.
const LISTS: [&str; 2] = ["markers", "regions"];
/// The fields that can be emptied.
const OPTIONAL: [&str; 5] = ["text", "markers", "regions", "archetypes", "alias"];

async fn edited(visit: &Visit) -> Result<Option<Entry>> {
    let (library, actor) = visit.member()?;
    let Some(card) = visit.query.get("id") else { return Ok(None) };
    Ok(Some(cards::show(library, actor, card).await?.entry))
}

/// A card as its form shows it.
fn as_fields(entry: &Entry, language: &str) -> Fields {
    let (card, (name, text), mut fields) = (&entry.card, entry.text(language), Fields::default());
    let mut put = |key: &str, values: Vec<String>| {
        fields.pairs.extend(values.into_iter().map(|value| (key.to_owned(), value)))
    };
    fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
        values.into_iter().map(|value| value.to_string()).collect()
    }
    put("name", each([name]));
    put("text", each([text]));
    put("kind", each([card.kind.id()]));
    put("type", each(CardType::ALL.iter().filter(|&&own| card.is(own)).map(|own| own.id())));
    put("race", each(card.race.map(Race::id)));
    put("attribute", each(card.attribute.map(Attribute::id)));
    put("level", each(card.level));
    put("atk", each(card.atk));
    put("def", each(card.def));
    put("scale", each(card.scales.map(|(left, right)| format!("{left}/{right}"))));
    put("markers", each(card.markers.iter().map(|own| own.id())));
    put("archetypes", each([card.archetypes.join(", ")]));
    put("alias", each(card.alias));
    put("regions", each(card.regions.iter().map(|own| own.id())));
    put("effect", each(&card.facts.effects));
    fields
}

/// A field as `terms::patch` reads it.
fn value(fields: &Fields, key: &str) -> String {
    match key {
        "type" => [fields.all("kind"), fields.all("type")].concat().join(","),
        _ if LISTS.contains(&key) => fields.all(key).join(","),
        _ => fields.text(key).replace("\r\n", "\n"),
    }
}

pub(in crate::web) async fn form(visit: &Visit) -> Result<Reply> {
    let entry = edited(visit).await?;
    let fields = match &entry {
        _ if visit.fields.has("csrf") => visit.fields.clone(),
        Some(entry) => as_fields(entry, &visit.language),
        None => Fields::parse(b"regions=tcg&regions=ocg"),
    };
    let title = if entry.is_some() { "Edit a card" } else { "Add a card" };
    page(
        title,
        html! { h1 { (title) } section.panel {
            (visit.post(&url("/card/edit", [("id", visit.query.text("id"))]), html! {
                (fields.input("name", "Name", "")) (fields.select("kind", "Kind", &choices(CardKind::ALL, CardKind::id)))
                @if entry.is_none() { (fields.figure("passcode", "Passcode", "any free")) }
                (fields.area("text", "Text", 7, "Draw 1 card.")) (fields.ticks("type", "Types", &choices(CardType::ALL, CardType::id)))
                (fields.select("race", "Race", &or_none("None", choices(Race::ALL, Race::id))))
                (fields.select("attribute", "Attribute", &or_none("None", choices(Attribute::ALL, Attribute::id))))
                (fields.figure("level", "Level, Rank, Link", "")) (fields.input("atk", "ATK", "")) (fields.input("def", "DEF", "")) (fields.input("scale", "Pendulum Scale", ""))
                (fields.ticks("markers", "Link markers", &choices(Marker::ALL, Marker::id)))
                (fields.input("archetypes", "Archetypes", "")) (fields.figure("alias", "Counts as", "passcode"))
                (fields.ticks("regions", "Released in", &Region::ALL.iter().map(|own| (own.id().to_owned(), own.id().to_uppercase())).collect()))
                (fields.ticks("effect", "Effects. They are read from the English text; a tick that you change overrides it", &effect_options(visit).await?))
                button { "Save the card" }
            }))
        } },
    )
}

/// Sends only what changed, since an import spares each field that an administrator set.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let ((library, actor), entry, typed) = (visit.member()?, edited(visit).await?, &visit.fields);
    let before = entry.as_ref().map(|entry| as_fields(entry, &visit.language)).unwrap_or_default();
    let changes: Vec<_> = terms::CARD_FIELDS
        .into_iter()
        .map(|key| (key, value(typed, key)))
        .filter(|(key, now)| {
            (*now != value(&before, key) || (entry.is_none() && *key == "regions"))
                && (!now.is_empty() || OPTIONAL.contains(key) || *key == "name")
        })
        .collect();
    let (mut edit, had, has) = (CardEdit::default(), before.all("effect"), typed.all("effect"));
    edit.patch = terms::patch(|key| {
        changes.iter().find(|(own, _)| *own == key).map(|(_, now)| now.as_str())
    })?;
    edit.add_effects = has.iter().filter(|effect| !had.contains(effect)).cloned().collect();
    edit.remove_effects = had.into_iter().filter(|effect| !has.contains(effect)).collect();
    edit.language = Some(visit.language.clone());
    let saved = match entry {
        Some(entry)
            if changes.is_empty()
                && edit.add_effects.is_empty()
                && edit.remove_effects.is_empty() =>
        {
            entry
        }
        Some(entry) => cards::edit(library, actor, &entry.card.id.to_string(), &edit).await?,
        None => cards::add(library, actor, typed.number("passcode")?.map(Passcode), &edit).await?,
    };
    Ok(Reply::Redirect(card_url(saved.card.id)))
}

pub(in crate::web) async fn remove(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    cards::remove(library, actor, visit.fields.text("id"), visit.fields.has("force")).await?;
    Ok(Reply::Redirect("/cards".to_owned()))
}

pub(in crate::web) async fn imports(visit: &Visit) -> Result<Reply> {
    imports_after(visit, None).await
}

async fn imports_after(visit: &Visit, done: Option<Markup>) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let lists = banlists::list(library, actor).await?;
    page(
        "Import",
        html! {
            h1 { "Import" }
            @if let Some(done) = done { section.panel role="status" { (done) } }
            section.panel { h2 { "Cards" }
                p.note { "An EDOPro .cdb with its strings.conf, or YGOPRODeck's JSON or CSV. Decks and your edits are kept." }
                (visit.upload("/import/cards", html! { (file("cards", "Files", true)) (visit.fields.input("language", "Their language", ENGLISH)) button { "Import the cards" } }))
            }
            section.panel { h2 { "Banlists" }
                @if !lists.is_empty() { (shown(report::banlists(None, &lists))) }
                (visit.upload("/import/banlists", html! { (file("banlists", "EDOPro .lflist.conf files", true)) button { "Import the banlists" } }))
            }
        },
    )
}

fn sent<T>(visit: &Visit, key: &str, parse: impl Fn(&Upload) -> Result<T>) -> Result<Vec<T>> {
    let parsed: Vec<T> = visit.fields.files(key).map(parse).collect::<Result<_>>()?;
    if parsed.is_empty() { Err(Error::invalid("choose a file")) } else { Ok(parsed) }
}

pub(in crate::web) async fn import_cards(visit: &Visit) -> Result<Reply> {
    let ((library, actor), language) =
        (visit.member()?, terms::language(visit.fields.get("language").unwrap_or(ENGLISH))?);
    let batches = sent(visit, "cards", |upload| files::cards::parse(&upload.name, &upload.bytes))?;
    let tally = cards::import(library, actor, &batches, &language).await?;
    imports_after(visit, Some(shown(report::card_import(&tally)))).await
}

pub(in crate::web) async fn import_banlists(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let lists = sent(visit, "banlists", |upload| files::banlists::parse(&upload.text()?))?.concat();
    let imported = banlists::import(library, actor, lists).await?;
    imports_after(visit, Some(shown(report::banlists(Some("Imported"), &imported)))).await
}
