//! Bringing cards, languages and banlists into the library, and removing the last two.

use maud::{Markup, html};
use oddsmith_application::library::banlists;
use oddsmith_application::library::cards::{self, ENGLISH};
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::deck::ListKind;

use crate::files::TextFile;
use crate::web::change::{Change, Undo};
use crate::web::controls::file;
use crate::web::designer::languages;
use crate::web::designer::seen::{must_be_current, revision};
use crate::web::fields::Upload;
use crate::web::visit::{Reply, Visit, page, shown};
use crate::{files, report, terms};

const PATH: &str = "/import";
/// About how many bytes an entry of a banlist takes in memory.
const BYTES_PER_ENTRY: usize = 16;

pub(in crate::web) async fn imports(visit: &Visit) -> Result<Reply> {
    import_page(visit, None).await
}

pub(in crate::web) async fn import_cards(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let language = terms::language(visit.fields.get("language").unwrap_or(ENGLISH))?;
    let parse = |upload: &Upload| files::cards::parse(&upload.name, &upload.bytes);
    let batches = parse_uploads(visit, "cards", parse)?;
    let tally = cards::import(library, actor, &batches, &language).await?;
    let said = format!("Imported the cards in {}.", languages::name(&language));
    imported(visit, said, shown(report::card_import(&tally))).await
}

pub(in crate::web) async fn import_banlists(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let uploaded = parse_uploads(visit, "banlists", Upload::text)?;
    let mut problems = Problems::default();
    problems.notes.extend(uploaded.iter().filter_map(TextFile::note));
    let lists = files::banlists::parse_all(&uploaded, &mut problems);
    problems.check()?;
    problems.notes.extend(banlists::note_unknown_cards(library, &lists).await?);
    let lists = banlists::import(library, actor, lists).await?;
    let outcome = shown(report::banlists(Some("Imported"), &lists).with_notes(&problems.notes));
    imported(visit, format!("Imported {}.", names::counted(lists.len(), "banlist")), outcome).await
}

pub(in crate::web) async fn remove_banlist(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let list = banlists::show(library, actor, visit.fields.text("name")).await?;
    must_be_current(visit, &list, &list.name)?;
    let removed = banlists::remove(library, actor, &list.name).await?;
    let mut said = format!("Removed the banlist {}", list.name);
    if let Some(note) = banlists::note_decks_under(library, &removed).await? {
        said += &format!("; {note}");
    }
    let undo = Undo::new(PATH, removed.entries * BYTES_PER_ENTRY, move |library, actor| {
        let list = list.clone();
        async move { banlists::restore(&library, &actor, &list).await }
    });
    Ok(Change::new(PATH, said + ".").with_undo(undo).into())
}

pub(in crate::web) async fn remove_language(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let code = terms::language(visit.fields.text("language"))?;
    let name = languages::name(&code);
    let stats = cards::stats(library, actor).await?;
    must_be_current(visit, &stats.languages.iter().find(|(known, _)| *known == code), &name)?;
    let removed = cards::remove_language(library, actor, &code).await?;
    let mut said = format!("Removed {name} from {}.", names::counted(removed.cards(), "card"));
    if removed.kept > 0 {
        said += &format!(" It stays on {} without English.", names::counted(removed.kept, "card"));
    }
    let undo = Undo::new(PATH, removed.bytes(), move |library, actor| {
        let removed = removed.clone();
        async move { cards::restore_language(&library, &actor, &removed).await }
    });
    Ok(Change::new(PATH, said).with_undo(undo).into())
}

async fn imported(visit: &Visit, said: String, outcome: Markup) -> Result<Reply> {
    if visit.is_from_a_drawn_form() {
        return Ok(Change::new(PATH, said).with_details(outcome).into());
    }
    import_page(visit, Some(outcome)).await
}

/// The forms, under the `outcome` of the import that was just made.
async fn import_page(visit: &Visit, outcome: Option<Markup>) -> Result<Reply> {
    let card_controls = html! {
        (file("cards", "Files", true))
        (visit.form.select("language", "Their language", &languages::options(visit).await?))
        button data-working="Importing the cards" { "Import the cards" }
    };
    let banlist_controls = html! {
        (file("banlists", "EDOPro .lflist.conf files", true))
        button data-working="Importing the banlists" { "Import the banlists" }
    };
    let body = html! {
        h1 { "Import" }
        @if let Some(outcome) = outcome { section.panel role="status" { (outcome) } }
        div.pair {
            section.panel {
                h2 { "Cards" }
                p.note {
                    "EDOPro's .cdb, strings.conf and mappings.json, or YGOPRODeck's JSON, CSV or workbook. "
                    "A language other than English changes only names and texts. "
                    "Decks and your edits are kept."
                }
                (visit.upload("/import/cards", card_controls))
                h2 { "Languages" }
                (language_rows(visit).await?)
            }
            section.panel {
                h2 { "Banlists" }
                p.note { "A list takes the place of one that has its name, for the decks that keep it too." }
                (visit.upload("/import/banlists", banlist_controls))
                (banlist_rows(visit).await?)
            }
        }
    };
    page("Import", body)
}

async fn language_rows(visit: &Visit) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let stats = cards::stats(library, actor).await?;
    Ok(html! {
        ul.rows {
            @for code in cards::translations(library).await? {
                @let (name, texts) = (languages::name(&code), stats.languages.iter().find(|it| it.0 == code));
                li id={ "language-" (code) } {
                    span { (name) small { (names::counted(texts.map_or(0, |it| it.1 as usize), "text")) } }
                    @if code != ENGLISH {
                        (visit.post_after_asking("/language/remove", &format!("Remove {name} from every card?"), html! {
                            (revision(&texts))
                            button.quiet name="language" value=(code) data-working="Removing"
                                aria-label={ "Remove " (name) } { "×" }
                        }))
                    }
                }
            }
        }
    })
}

async fn banlist_rows(visit: &Visit) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    Ok(html! {
        ul.rows {
            @for summary in banlists::list(library, actor).await? {
                @let name = &summary.name;
                li id={ "banlist-" (names::key(name)) } {
                    span {
                        (name)
                        small {
                            (names::counted(summary.entries, "card"))
                            @if summary.kind == ListKind::Points { ", with points" }
                        }
                    }
                    (visit.post_after_asking("/banlist/remove", &format!("Remove the banlist {name}?"), html! {
                        (revision(&banlists::show(library, actor, name).await?))
                        button.quiet name="name" value=(name) aria-label={ "Remove " (name) } { "×" }
                    }))
                }
            }
        }
    })
}

/// Parses each file of the field `key`, of which there must be one.
fn parse_uploads<T>(
    visit: &Visit,
    key: &str,
    parse: impl Fn(&Upload) -> Result<T>,
) -> Result<Vec<T>> {
    let parsed: Vec<T> = visit.fields.files(key).map(parse).collect::<Result<_>>()?;
    if parsed.is_empty() { Err(Error::invalid("choose a file")) } else { Ok(parsed) }
}
