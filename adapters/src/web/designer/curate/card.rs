//! The form that adds or edits a card.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, CardEdit, ENGLISH, Entry};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Marker, Passcode, Race, Region};

use crate::terms;
use crate::web::change::{Change, Undo};
use crate::web::controls::{Options, hidden, or_none, terms as choices};
use crate::web::designer::choices::number;
use crate::web::designer::effects::Effects;
use crate::web::designer::languages;
use crate::web::designer::links::card_url;
use crate::web::designer::seen::{Control, first_values, merge, must_be_current};
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit, page};

const TEXT_ROWS: u32 = 7;
const EFFECTS_LEGEND: &str =
    "Effects. They are read from the English text; a tick that you change overrides it";
const CONTROLS: [Control; 15] = [
    Control::Value("name", "Name"),
    Control::Value("text", "Text"),
    Control::Value("kind", "Kind"),
    Control::Value("race", "Race"),
    Control::Value("attribute", "Attribute"),
    Control::Value("level", "Level, Rank, Link"),
    Control::Value("atk", "ATK"),
    Control::Value("def", "DEF"),
    Control::Value("scale", "Pendulum Scale"),
    Control::Value("archetypes", "Archetypes"),
    Control::Value("alias", "Counts as"),
    Control::Ticks("type"),
    Control::Ticks("markers"),
    Control::Ticks("regions"),
    Control::Ticks("effect"),
];

/// A field whose value the administrator changed.
struct ChangedField {
    key: &'static str,
    value: String,
}

pub(in crate::web) async fn form(visit: &Visit) -> Result<Reply> {
    let entry = stored_entry(visit).await?;
    let language = language(visit)?;
    let stored = entry.as_ref().map(|entry| as_fields(entry, &language));
    // Only a form that was sent has a token. It was refused, and comes back with what was typed.
    let fields = match (&stored, visit.fields.has("csrf")) {
        (Some(stored), true) => merge(stored, &visit.fields, &CONTROLS).fields,
        (Some(stored), false) => stored.clone(),
        (None, true) => visit.fields.clone(),
        (None, false) => Fields::parse(b"regions=tcg&regions=ocg&language=en"),
    };
    let controls = html! {
        @if let Some(stored) = &stored {
            (hidden("language", &language))
            (first_values(stored))
        } @else {
            (fields.select("language", "The language of its name and text", &languages::options(visit).await?))
            (fields.figure("passcode", "Passcode", "any free"))
        }
        (fields.input("name", "Name", ""))
        (fields.select("kind", "Kind", &choices(CardKind::ALL, CardKind::id)))
        (fields.area("text", "Text", TEXT_ROWS, "Draw 1 card."))
        (fields.ticks("type", "Types", &choices(CardType::ALL, CardType::id)))
        (monster_controls(&fields))
        (fields.input("archetypes", "Archetypes", "with commas between"))
        (fields.figure("alias", "Counts as", "passcode"))
        (fields.ticks("regions", "Released in", &region_options()))
        (fields.ticks("effect", EFFECTS_LEGEND, &Effects::load(visit).await?.options))
        button { "Save the card" }
    };
    let title = if stored.is_some() { "Edit a card" } else { "Add a card" };
    let action = url("/card/edit", [("id", visit.query.text("id"))]);
    let body = html! {
        h1 { (title) }
        section.panel {
            @if let Some(entry) = &entry { (language_note(visit, entry, &language).await?) }
            (visit.post(&action, controls))
        }
    };
    page(title, body)
}

/// Says which language is edited, and leads to the others.
async fn language_note(visit: &Visit, entry: &Entry, language: &str) -> Result<Markup> {
    let mut others = cards::translations(&visit.app.library).await?;
    others.retain(|other| other != language);
    let id = entry.card.id.to_string();
    Ok(html! {
        p.result {
            "The name and the text are saved in " (languages::name(language)) "."
            @if !entry.texts.contains_key(language) {
                " The card has none in it yet, and shows another language's until you change them."
            }
        }
        p.actions {
            @for other in &others {
                a.chip href=(url("/card/edit", [("id", id.as_str()), ("language", other)])) {
                    "Edit in " (languages::name(other))
                }
            }
        }
    })
}

/// The language of the form. One of the first release has none, and means the one that is read.
fn language(visit: &Visit) -> Result<String> {
    visit.fields.get("language").map_or_else(|| Ok(visit.language.clone()), terms::language)
}

pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let language = language(visit)?;
    let in_language = if language == ENGLISH {
        String::new()
    } else {
        format!(" in {}", languages::name(&language))
    };
    let Some(before) = stored_entry(visit).await? else {
        let passcode = number(&visit.fields, "passcode", "Passcode")?.map(Passcode);
        let edit = edit_between(None, &visit.fields, &language)?.unwrap_or_default();
        let card = cards::add(library, actor, passcode, &edit).await?.card;
        return Ok(
            Change::new(card_url(card.id), format!("Added {}{in_language}.", card.name)).into()
        );
    };
    let stored = as_fields(&before, &language);
    let typed = merge(&stored, &visit.fields, &CONTROLS).agreed()?;
    let address = card_url(before.card.id);
    let Some(edit) = edit_between(Some(&stored), &typed, &language)? else {
        return Ok(Change::new(address, "Nothing was changed.").into());
    };
    let after = cards::revise(library, actor, &before, &edit).await?;
    let is_worded = edit.patch.name.is_some() || edit.patch.text.is_some();
    let said =
        format!("Saved {}{}.", after.text(&language).0, if is_worded { &in_language } else { "" });
    Ok(Change::new(address, said).with_undo(putting_back(before, Some(after))).into())
}

pub(in crate::web) async fn remove(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let card = visit.fields.text("id");
    let stored = cards::show(library, actor, card).await?.entry;
    must_be_current(visit, &stored, &stored.card.name)?;
    let (entry, decks) = cards::remove(library, actor, card, visit.fields.has("force")).await?;
    let mut said = format!("Removed {} from the library.", entry.text(&visit.language).0);
    if decks > 0 {
        said += &format!(" It is still listed in {}.", names::counted(decks as usize, "deck"));
    }
    Ok(Change::new("/cards", said).with_undo(putting_back(entry, None)).into())
}

fn putting_back(before: Entry, after: Option<Entry>) -> Undo {
    let weight = format!("{before:?}{after:?}").len();
    Undo::new(card_url(before.card.id), weight, move |library, actor| {
        let (before, after) = (before.clone(), after.clone());
        async move { cards::restore(&library, &actor, &before, after.as_ref()).await }
    })
}

/// Only what differs, if anything does, since an import spares each field that an administrator set.
fn edit_between(
    before: Option<&Fields>,
    typed: &Fields,
    language: &str,
) -> Result<Option<CardEdit>> {
    let changed = changed_fields(before, typed);
    let value = |key: &str| changed.iter().find(|it| it.key == key).map(|it| it.value.as_str());
    let mut edit = terms::card_edit(value).map_err(by_labels)?;
    let effects_before = before.map(|fields| fields.all("effect")).unwrap_or_default();
    let effects_now = typed.all("effect");
    edit.add_effects = not_among(&effects_now, &effects_before);
    edit.remove_effects = not_among(&effects_before, &effects_now);
    edit.language = Some(language.to_owned());
    let is_unchanged =
        changed.is_empty() && edit.add_effects.is_empty() && edit.remove_effects.is_empty();
    Ok((!is_unchanged).then_some(edit))
}

/// Has each fault name its control by its label.
fn by_labels(error: Error) -> Error {
    let mut problems = error.into_problems();
    for problem in &mut problems {
        problem.field = CONTROLS.iter().find_map(|&control| match control {
            Control::Value(key, label) if problem.field.as_deref() == Some(key) => {
                Some(format!("“{label}”"))
            }
            _ => None,
        });
    }
    Error::Invalid(problems)
}

/// The card that the address names. With none, a card is being added.
async fn stored_entry(visit: &Visit) -> Result<Option<Entry>> {
    let (library, actor) = visit.member()?;
    let Some(card) = visit.query.get("id") else { return Ok(None) };
    Ok(Some(cards::show(library, actor, card).await?.entry))
}

fn monster_controls(fields: &Fields) -> Markup {
    let races = or_none("None", choices(Race::ALL, Race::id));
    let attributes = or_none("None", choices(Attribute::ALL, Attribute::id));
    html! {
        (fields.select("race", "Race", &races))
        (fields.select("attribute", "Attribute", &attributes))
        (fields.figure("level", "Level, Rank, Link", ""))
        (fields.input("atk", "ATK", ""))
        (fields.input("def", "DEF", ""))
        (fields.input("scale", "Pendulum Scale", ""))
        (fields.ticks("markers", "Link markers", &choices(Marker::ALL, Marker::id)))
    }
}

fn region_options() -> Options {
    Region::ALL.iter().map(|region| (region.id().to_owned(), region.id().to_uppercase())).collect()
}

/// A card as its form shows it.
fn as_fields(entry: &Entry, language: &str) -> Fields {
    let card = &entry.card;
    let (name, text) = entry.text(language);
    let types = CardType::ALL.iter().copied().filter(|&card_type| card.is(card_type));
    let mut fields = Fields::default();
    put(&mut fields, "name", [name]);
    put(&mut fields, "text", [text]);
    put(&mut fields, "kind", [card.kind.id()]);
    put(&mut fields, "type", types.map(CardType::id));
    put(&mut fields, "race", card.race.map(Race::id));
    put(&mut fields, "attribute", card.attribute.map(Attribute::id));
    put(&mut fields, "level", card.level);
    put(&mut fields, "atk", card.atk);
    put(&mut fields, "def", card.def);
    put(&mut fields, "scale", card.scales.map(|(left, right)| format!("{left}/{right}")));
    put(&mut fields, "markers", card.markers.iter().map(|marker| marker.id()));
    put(&mut fields, "archetypes", [card.archetypes.join(", ")]);
    put(&mut fields, "alias", card.alias);
    put(&mut fields, "regions", card.regions.iter().map(|region| region.id()));
    put(&mut fields, "effect", &card.facts.effects);
    fields
}

fn put(fields: &mut Fields, key: &str, values: impl IntoIterator<Item = impl ToString>) {
    for value in values {
        fields.pairs.push((key.to_owned(), value.to_string()));
    }
}

/// The fields in which `typed` differs from the stored card's form, if there is one.
fn changed_fields(before: Option<&Fields>, typed: &Fields) -> Vec<ChangedField> {
    let blank = Fields::default();
    let mut changed = Vec::new();
    for key in terms::CARD_FIELDS {
        let value = patch_value(typed, key);
        // A new card is in every region unless told otherwise, so even no tick has to be sent.
        let is_new_cards_regions = before.is_none() && key == "regions";
        if value != patch_value(before.unwrap_or(&blank), key) || is_new_cards_regions {
            changed.push(ChangedField { key, value });
        }
    }
    changed
}

/// A field as `terms::patch` reads it.
fn patch_value(fields: &Fields, key: &str) -> String {
    match key {
        "type" => [fields.all("kind"), fields.all("type")].concat().join(","),
        "markers" | "regions" => fields.all(key).join(","),
        _ => fields.text(key).replace("\r\n", "\n"),
    }
}

fn not_among(effects: &[String], others: &[String]) -> Vec<String> {
    effects.iter().filter(|effect| !others.contains(effect)).cloned().collect()
}
