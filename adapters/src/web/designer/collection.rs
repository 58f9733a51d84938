//! The cards that a player owns.

use maud::{Markup, html};
use oddsmith_application::library::Library;
use oddsmith_application::library::collection::{
    self, Changed, Holding, Import, MAX_DIFFERENT_CARDS, MAX_OWNED_COPIES, Merge, Recount,
};
use oddsmith_application::library::decks::{DeckList, KeptFormat, Line};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use super::decks::sent_lists;
use super::effects::Effects;
use super::face::frame;
use super::offers::{Offers, TABLE};
use super::seen::{must_be_current, revision};
use super::{languages, search};
use crate::files::decks as deck_files;
use crate::report::cards::{figures, type_line};
use crate::report::{self, size_text};
use crate::web::change::{Change, Undo};
use crate::web::controls::{file, options};
use crate::web::fields::Fields;
use crate::web::origin::local;
use crate::web::visit::{Reply, Visit, shown};

const PATH: &str = "/collection";
const CARDS_PER_PAGE: usize = 30;
/// The most cards that are listed of those that the library lacks.
const MOST_LACKING: usize = 50;
const MERGES: &[(&str, &str)] = &[
    ("", "Own at least the listed copies"),
    ("add", "Add the listed copies to mine"),
    ("replace", "Own just the listed copies"),
];

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let state = languages::adopt_address(visit, PATH);
    let offers = Offers::new(visit, PATH, Fields::default());
    let owned = collection::stored(library, actor).await?;
    let holdings = collection::list(library, actor, &visit.language).await?;
    let clear = html! { (revision(&owned)) button.danger name="clear" value="all" { "Clear the collection" } };
    let body = html! {
        div.heading { h1 { "Your collection" } (languages::switch(visit, PATH, &state).await?) }
        div.pair {
            section.panel aria-label="Cards" {
                form action=(PATH) data-live {
                    (search::controls(&state, "Find a card, owned or not", &Effects::load(visit).await?))
                    noscript { button { "Search" } }
                }
                div #found { (visit.part(results(visit, &state, &owned).await)) }
                (lacking(visit, &state, &holdings))
            }
            div {
                section.panel {
                    h2 { "You own " (size_text(report::size_of(&holdings))) }
                    p.note {
                        "A collection holds up to " (MAX_DIFFERENT_CARDS) " different cards, and "
                        (MAX_OWNED_COPIES) " copies of each."
                    }
                    @if !holdings.is_empty() {
                        (offers.offer("collection", TABLE, || report::collection_export(&holdings)))
                        (visit.post_after_asking(PATH, "Remove every card from your collection?", clear))
                    }
                }
                section.panel { h2 { "Import cards" } (import_form(visit, &owned)) }
            }
        }
    };
    offers.answer("Collection", body)
}

/// The name of the button says what is done, and its value is the card.
pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let (form, language) = (&visit.form, &visit.language);
    let edit = async |draft: &Library, owned: &Collection| {
        if let Some(card) = form.get("add") {
            collection::add(draft, actor, card, 1, language).await.map(sentence)
        } else if let Some(value) = form.get("remove") {
            // The cross names the copies that it saw, and so takes none that came later.
            let (card, copies) =
                if value.contains(':') { card_and_copies(value)? } else { (value, 1) };
            collection::remove(draft, actor, card, Some(copies), language).await.map(sentence)
        } else if form.has("own") {
            let imported =
                collection::import(draft, actor, &[at_least(form)?], Import::default()).await?;
            Ok(format!("Your collection now has these {}.", size_text(imported.listed)))
        } else if form.has("clear") {
            must_be_current(visit, owned, "your collection")?;
            let size = collection::clear(draft, actor).await?;
            Ok(format!("Removed {} from your collection.", size_text(size)))
        } else {
            Err(Error::invalid("choose a card"))
        }
    };
    let (recount, said) = collection::revise(library, actor, edit).await?;
    let back = local(form.text("back")).map_or_else(|| visit.query.url(PATH, &[]), str::to_owned);
    Ok(changed(back, said, recount).into())
}

pub(in crate::web) async fn import(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let lists = sent_lists(visit, "Pasted list", deck_files::parse_collection)?;
    let mut options = Import::default();
    options.skip_bad_rows = visit.form.has("skip-bad-rows");
    options.merge = match visit.form.text("merge") {
        "" => Merge::AtLeast,
        "add" => Merge::Add,
        "replace" => Merge::Replace,
        other => {
            return Err(Error::invalid(names::unknown("way to import", other, ["add", "replace"])));
        }
    };
    let import = async |draft: &Library, owned: &Collection| {
        if options.merge == Merge::Replace {
            must_be_current(visit, owned, "your collection")?;
        }
        collection::import(draft, actor, &lists, options).await
    };
    let (recount, imported) = collection::revise(library, actor, import).await?;
    let said = format!("Imported {}.", size_text(imported.listed));
    let details = shown(report::collection_import(&imported));
    Ok(changed(PATH.to_owned(), said, recount).with_details(details).into())
}

fn changed(back: String, said: String, recount: Recount) -> Change {
    let weight = recount.cards() * size_of::<(Passcode, [u32; 2])>();
    let undo = Undo::new(&back, weight, move |library, actor| {
        let recount = recount.clone();
        async move { collection::undo(&library, &actor, &recount).await }
    });
    let state = Fields::parse(back.split_once('?').unwrap_or_default().1.as_bytes());
    let undo = match state.owned("deck") {
        Some(deck) => undo.shown_wherever("deck", deck),
        None => undo,
    };
    Change::new(back, said).with_undo(undo)
}

fn sentence(Changed { holding, before, .. }: Changed) -> String {
    let (name, now) = (holding.name(), holding.copies);
    let verb = if now > before { "Added" } else { "Removed" };
    format!("{verb} {} {name}. You own {now}.", now.abs_diff(before))
}

fn card_and_copies(value: &str) -> Result<(&str, u32)> {
    let read = value.split_once(':').and_then(|(card, copies)| Some((card, copies.parse().ok()?)));
    read.ok_or_else(|| Error::invalid("the form is damaged; load its page again"))
}

/// The cards that a form says are owned, as a list to import.
fn at_least(form: &Fields) -> Result<DeckList> {
    let mut list = DeckList::default();
    for (place, value) in form.all("own").iter().enumerate() {
        let (card, copies) = card_and_copies(value)?;
        list.lines.push(Line::new(place + 1, None, card, copies));
    }
    Ok(list)
}

/// The cards that are owned, or once a name is typed, any that have it.
async fn results(visit: &Visit, state: &Fields, owned: &Collection) -> Result<Markup> {
    let mut asked = state.clone();
    if !asked.has("q") {
        if owned.is_empty() {
            return Ok(
                html! { p.empty { "Your collection is empty. Find a card to add, or import a list." } },
            );
        }
        asked.set("owned", "on".to_owned());
    }
    let asked = search::asked(visit, &asked, &KeptFormat::default())?;
    let page = search::run(visit, asked, (PATH, state), CARDS_PER_PAGE).await?;
    let rows = html! {
        ul.rows {
            @for card in &page.found.cards {
                @let copies = owned.copies(card);
                li id={ "owned-" (card.id) } class=(frame(card)) {
                    b { (copies) }
                    (page.reader.named(card, html! { small { (type_line(card)) " " (figures(card)) } }))
                    button.quiet name="add" value=(card.id) data-repeats
                        aria-label={ "One more " (card.name) } { "+" }
                    button.quiet name="remove" value=(card.id) data-repeats disabled[copies == 0]
                        aria-label={ "One fewer " (card.name) } { "−" }
                    (cross(card.id, &card.name, copies))
                }
            }
        }
    };
    Ok(html! { (page.pager) (visit.post(&state.url(PATH, &[]), rows)) })
}

fn cross(card: Passcode, name: &str, copies: u32) -> Markup {
    html! {
        button.quiet name="remove" value={ (card) ":" (copies) } data-changes-value disabled[copies == 0]
            aria-label={ "Remove every " (name) } title="Remove every copy" { "×" }
    }
}

/// The cards that no search finds.
fn lacking(visit: &Visit, state: &Fields, holdings: &[Holding]) -> Markup {
    let lacking = Vec::from_iter(holdings.iter().filter(|holding| holding.card.is_none()));
    let rows = html! {
        ul.rows {
            @for holding in lacking.iter().take(MOST_LACKING) {
                li id={ "owned-" (holding.passcode) } {
                    b { (holding.copies) }
                    span { (holding.name()) }
                    (cross(holding.passcode, &holding.name(), holding.copies))
                }
            }
        }
    };
    html! {
        @if !lacking.is_empty() {
            details {
                summary { (names::counted(lacking.len(), "card")) " that the library lacks" }
                (visit.post(&state.url(PATH, &[]), rows))
            }
        }
    }
}

fn import_form(visit: &Visit, owned: &Collection) -> Markup {
    let fields = &visit.form;
    let controls = html! {
        (file("file", "Files: text, CSV, .ydk or a workbook", true))
        (fields.area("list", "or a list", 3, "3 Effect Veiler"))
        (fields.select("merge", "With what I own", &options(MERGES)))
        (fields.tick("skip-bad-rows", "Skip bad rows"))
        (revision(owned))
        button data-working="Importing" { "Import the cards" }
    };
    visit.upload("/collection/import", controls)
}
