//! `deck`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use oddsmith_adapters::files::decks::{self as deck_files, DeckFormat};
use oddsmith_adapters::report::{self, Format};
use oddsmith_application::library::collection;
use oddsmith_application::library::decks::{self, DeckRecord};
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::format::{FormatOptions, FormatOverrides, SetFormat};
use super::generate::Generate;
use super::hands::{Hand, Optimize};
use super::lists::{Forget, Learn, Learnt};
use super::playing::Bridges;
use super::session::Session;
use super::sheet::Sheet;
use super::siding::{Compare, Move, Plan};
use super::suggest::Suggest;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};

/// Build, import, check and generate decks, and solve their opening hands
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith deck import dragons.ydk")]
pub enum Command {
    /// Make an empty deck
    #[command(after_help = "Example:\n  oddsmith deck new Dragons --banlist '2026.05 TCG'")]
    New {
        /// Its name
        name: String,
        #[command(flatten)]
        format: FormatOptions,
    },
    /// List your decks
    #[command(after_help = "Example:\n  oddsmith deck list")]
    List,
    /// Show a deck, and what your collection lacks of it
    #[command(after_help = "Example:\n  oddsmith deck show dragons --lang fr")]
    Show {
        /// Its name
        deck: String,
    },
    /// Rename a deck
    #[command(after_help = "Example:\n  oddsmith deck rename dragons Blue-Eyes")]
    Rename {
        /// Its name
        deck: String,
        /// Its new name
        name: String,
    },
    /// Copy a deck
    #[command(after_help = "Example:\n  oddsmith deck copy dragons 'Dragons, going second'")]
    Copy {
        /// Its name
        deck: String,
        /// The name of the copy
        name: String,
    },
    /// Delete a deck
    #[command(after_help = "Example:\n  oddsmith deck delete dragons")]
    Delete {
        /// Its name
        deck: String,
    },
    /// Take every card out of a deck
    #[command(after_help = "Example:\n  oddsmith deck clear dragons")]
    Clear {
        /// Its name
        deck: String,
    },
    /// Add a card to the Main or Extra Deck, whichever it belongs in
    #[command(
        after_help = "Example:\n  oddsmith deck add dragons 'Blue-Eyes White Dragon' --copies 3"
    )]
    Add {
        /// The deck's name
        deck: String,
        /// The card's passcode or name
        card: String,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        copies: u32,
        /// Add it to the Side Deck
        #[arg(long)]
        side: bool,
    },
    /// Remove one copy of a card, or more
    #[command(after_help = "Example:\n  oddsmith deck remove dragons trade-in --all")]
    Remove {
        /// The deck's name
        deck: String,
        /// The card's passcode or name
        card: String,
        /// How many
        #[arg(
            long,
            value_name = "N",
            default_value_t = 1,
            value_parser = clap::value_parser!(u32).range(1..)
        )]
        copies: u32,
        /// Remove every copy
        #[arg(long, conflicts_with = "copies")]
        all: bool,
        /// Only from the Side Deck
        #[arg(long)]
        side: bool,
    },
    Move(Move),
    /// Store .ydk files, ydke:// links, lists of names, CSV or XML, legal or not
    #[command(after_help = "\
Example:
  oddsmith deck import 'ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!' --name Link")]
    Import {
        /// Files, folders or links. If one is faulty, none is stored
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
        /// The deck's name [default: the file's]
        #[arg(long)]
        name: Option<String>,
        /// Move cards between the Main and Extra Decks to where they belong
        #[arg(long)]
        sort: bool,
        #[command(flatten)]
        format: FormatOptions,
    },
    /// Print a deck, or write it with --out
    #[command(after_help = "Example:\n  oddsmith deck export dragons --out dragons.ydk")]
    Export {
        /// Its name
        deck: String,
        /// ydk, ydke, text or csv [default: as --out names it, or ydk]
        #[arg(long)]
        format: Option<String>,
    },
    Format(SetFormat),
    /// List every way in which a deck is illegal, in its own format or another
    #[command(after_help = "\
Example:
  oddsmith deck validate dragons --banlist '2026.05 TCG' --region tcg")]
    Validate {
        /// Its name, or else a file or a link as for `deck import`
        deck: String,
        #[command(flatten)]
        format: FormatOverrides,
    },
    /// Find the cards that a deck can never use, and those that work against it
    #[command(after_help = "Example:\n  oddsmith deck check dragons")]
    Check {
        /// Its name, or else a file or a link as for `deck import`
        deck: String,
    },
    Sheet(Box<Sheet>),
    #[command(subcommand)]
    Plan(Box<Plan>),
    Compare(Box<Compare>),
    Suggest(Suggest),
    Generate(Box<Generate>),
    Hand(Box<Hand>),
    Optimize(Box<Optimize>),
    Bridges(Bridges),
    Learn(Learn),
    Learnt(Learnt),
    Forget(Forget),
}

impl Command {
    /// Only hands that are played need any game content.
    pub fn reads_content(&self) -> bool {
        let conditions = match self {
            Self::Hand(command) => &command.asked.conditions,
            Self::Optimize(command) => &command.asked.conditions,
            Self::Compare(command) => &command.asked.conditions,
            Self::Plan(plan) if let Plan::Show { asked, .. } = &**plan => &asked.conditions,
            _ => return false,
        };
        conditions.playing.play
    }

    pub async fn run(self, common: &Common, session: &Session) -> Result<Verdict> {
        // An export writes a deck's file, where the others write a report.
        if let Self::Export { deck, format } = &self {
            return export(common, session, deck, format.as_deref()).await;
        }
        let formats: &[Format] = match &self {
            Self::Hand(_) | Self::Compare(_) | Self::Bridges(_) => &[Format::Csv],
            Self::Plan(plan) if matches!(**plan, Plan::Show { .. }) => &[Format::Csv],
            _ => &[],
        };
        let output = common.output(formats)?;
        let Session { library, actor, language } = session;
        let changed = |done: &str, record| output.show(report::deck_changed(done, &record));
        match self {
            Self::New { name, format } => {
                let result = decks::create_in(library, actor, &name, &format.choice()?).await;
                changed("Made", format.advised(session, result).await?)
            }
            Self::List => output.show(report::deck_list(&decks::list(library, actor).await?)),
            Self::Show { deck } => show(&output, session, &deck).await,
            Self::Rename { deck, name } => {
                changed("Renamed it", decks::rename(library, actor, &deck, &name).await?)
            }
            Self::Copy { deck, name } => {
                changed("Copied it to", decks::copy(library, actor, &deck, &name).await?)
            }
            Self::Delete { deck } => {
                changed("Deleted", decks::delete(library, actor, &deck).await?)
            }
            Self::Clear { deck } => {
                edited(&output, session, "Cleared", decks::clear(library, actor, &deck).await?)
                    .await
            }
            Self::Add { deck, card, copies, side } => {
                let (record, added) =
                    decks::add(library, actor, &deck, &card, copies, side).await?;
                let name = card_name(session, added).await?;
                edited(&output, session, &format!("Added {copies} {name} to"), record).await
            }
            Self::Remove { deck, card, copies, all, side } => {
                let copies = if all { None } else { Some(copies) };
                let section = if side { Some(Section::Side) } else { None };
                let (record, removed) =
                    decks::remove(library, actor, &deck, &card, copies, section).await?;
                let name = card_name(session, removed).await?;
                edited(&output, session, &format!("Removed {name} from"), record).await
            }
            Self::Import { sources, name, sort, format } => {
                import(common, &output, session, &sources, name, sort, &format).await
            }
            Self::Format(command) => command.run(&output, session).await,
            Self::Validate { deck, format } => {
                let mut problems = Problems::default();
                let source = deck_source(&deck, common, &output, session, &mut problems).await?;
                let choice = format.choice()?;
                let result =
                    decks::validate_source(library, actor, &source, &choice, language).await;
                let verdict = format.advised(session, result).await?;
                output.show(report::deck_verdict(&verdict).with_notes(&problems.notes))
            }
            Self::Check { deck } => {
                let mut problems = Problems::default();
                let source = deck_source(&deck, common, &output, session, &mut problems).await?;
                let checked = decks::check(library, actor, &source, language).await?;
                output.show(report::deck_check(&checked).with_notes(&problems.notes))
            }
            Self::Move(command) => command.run(&output, session).await,
            Self::Sheet(command) => command.run(common, &output, session).await,
            Self::Plan(command) => command.run(common, &output, session).await,
            Self::Compare(command) => command.run(common, &output, session).await,
            Self::Suggest(command) => command.run(common, &output, session).await,
            Self::Generate(command) => command.run(common, &output, session).await,
            Self::Hand(command) => command.run(common, session).await,
            Self::Optimize(command) => command.run(common, &output, session).await,
            Self::Bridges(command) => command.run(common, &output, session).await,
            Self::Learn(command) => command.run(common, &output, session).await,
            Self::Learnt(command) => command.run(&output, session).await,
            Self::Forget(command) => command.run(&output, session).await,
            Self::Export { .. } => unreachable!("an export has returned above"),
        }
    }
}

async fn show(output: &Output, session: &Session, deck: &str) -> Result<Verdict> {
    let view = decks::show(&session.library, &session.actor, deck, &session.language).await?;
    output.show(match collection::missing(&session.library, &session.actor, &view).await? {
        Some(missing) => report::deck_and_missing(&view, &missing),
        None => report::deck(&view),
    })
}

/// Reports a change to a deck's cards, with the plans that do not fit it now.
async fn edited(
    output: &Output,
    session: &Session,
    done: &str,
    record: DeckRecord,
) -> Result<Verdict> {
    let mut notes = Vec::new();
    if !record.plans.is_empty() {
        let Session { library, actor, language } = session;
        notes = decks::show(library, actor, &record.name, language).await?.plan_notes();
    }
    output.show(report::deck_changed(done, &record).with_notes(&notes))
}

/// A card's name, or its passcode if the library lacks it.
async fn card_name(session: &Session, passcode: Passcode) -> Result<String> {
    let cards = session.library.cards.cards(vec![passcode], session.language.clone()).await?;
    Ok(cards.card(passcode).map_or_else(|| passcode.to_string(), |card| card.name.clone()))
}

async fn import(
    common: &Common,
    output: &Output,
    session: &Session,
    sources: &[PathBuf],
    name: Option<String>,
    sort: bool,
    format: &FormatOptions,
) -> Result<Verdict> {
    let Session { library, actor, language } = session;
    let mut problems = Problems::default();
    let paths = deck_files::expand_folders(sources, &mut problems);
    output.spare(&paths)?;
    let lists = deck_files::read_all(&paths, common.encoding, &mut problems);
    problems.check()?;
    let mut options = decks::ImportOptions::default();
    (options.name, options.sort, options.format) = (name, sort, format.choice()?);
    let result = decks::import_all(library, actor, &lists, &options, language).await;
    let imported = format.advised(session, result).await?;
    // A folder gives a list even if it holds one deck, so that a script knows what to expect.
    let report = match &imported.decks[..] {
        [only] if paths == sources => report::deck(only),
        several => report::decks_imported(several),
    };
    problems.notes.extend(imported.notes);
    output.show(report.with_notes(&problems.notes))
}

async fn export(
    common: &Common,
    session: &Session,
    deck: &str,
    format: Option<&str>,
) -> Result<Verdict> {
    let asked = match format {
        Some(name) => Some(names::choose("format", name, DeckFormat::ALL, DeckFormat::id)?),
        None => None,
    };
    let view = decks::show(&session.library, &session.actor, deck, &session.language).await?;
    if !view.record.conditions.is_empty() || !view.record.groups.is_empty() {
        common.pending.remark("the saved groups and conditions are no part of an export");
    }
    let is_json = common.out.as_deref().map_or(common.json, |path| has_extension(path, "json"));
    let has_more_than_cards = !view.record.plans.is_empty() || !view.record.format.is_basic();
    if !is_json && has_more_than_cards {
        common
            .pending
            .remark("this holds only the cards; --out FILE.json keeps the format and plans");
    }
    // `--out FILE.json` means the report, as it does for any command.
    let Some(path) = common.out.as_deref().filter(|path| !has_extension(path, "json")) else {
        let report = report::deck_export(&view, asked.unwrap_or(DeckFormat::Ydk));
        return common.output(&[])?.show(report);
    };
    let by_extension =
        DeckFormat::ALL.iter().find(|format| has_extension(path, format.extension()));
    let Some(format) = asked.or(by_extension.copied()) else {
        return Err(Error::invalid("name the file .ydk, .ydke, .txt or .csv, or give --format"));
    };
    common.save(path, format.write(&view).as_bytes())?;
    if common.json {
        let without_file = common.output_without_file();
        return without_file.show(report::deck_export(&view, format));
    }
    Ok(Verdict::Yes)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
