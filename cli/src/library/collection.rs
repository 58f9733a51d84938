//! `collection`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use oddsmith_adapters::files::decks as deck_files;
use oddsmith_adapters::report::{self, Format};
use oddsmith_application::library::collection::{self, Merge};
use oddsmith_application::library::decks;
use oddsmith_application::{Error, Problems, Result};
use oddsmith_domain::deck::Collection;

use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict, to_stdout};
use crate::progress::Spinner;

/// What `--out` may name where the result is a table of cards.
const TABLES: &[Format] = &[Format::Csv, Format::Xlsx];

/// Keep the cards that you own, and see what a deck still needs
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith collection import binder.csv")]
pub enum Command {
    /// Add one copy of a card, or more
    #[command(after_help = "Example:\n  oddsmith collection add 'Effect Veiler' --copies 3")]
    Add {
        /// The card's passcode or name
        #[arg(required = true)]
        card: Vec<String>,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        copies: u32,
    },
    /// Remove one copy of a card, or more
    #[command(after_help = "Example:\n  oddsmith collection remove 'Effect Veiler' --all")]
    Remove {
        /// The card's passcode or name
        #[arg(required = true)]
        card: Vec<String>,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        copies: u32,
        /// Remove every copy
        #[arg(long, conflicts_with = "copies")]
        all: bool,
    },
    /// List all your cards; `card search --owned` finds some of them
    #[command(visible_alias = "show", after_help = "Example:\n  oddsmith collection list")]
    List,
    Import(Import),
    /// Print your cards as a list, or write them with --out as .txt, .csv or .xlsx
    #[command(after_help = "Example:\n  oddsmith collection export --out binder.csv")]
    Export {
        /// How to print them [default: text]
        #[arg(long)]
        format: Option<Printed>,
    },
    /// Remove every card
    #[command(after_help = "Example:\n  oddsmith collection clear")]
    Clear,
    /// Print the shopping list of a deck: the copies that you do not own
    #[command(after_help = "Example:\n  oddsmith collection missing dragons")]
    Missing {
        /// The deck's name, or else a file or a link as for `deck import`
        deck: String,
    },
}

/// Take in lists of names, tables, workbooks, .ydk files or ydke:// links
///
/// Each card gets the copies that the files list, unless you have more. So importing the same
/// files again changes nothing.
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith collection import binder.csv
  oddsmith collection import structure-deck.ydk --add")]
pub struct Import {
    /// Files, folders or links, whose copies add up
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Count the copies on top of those that you have, as for a purchase
    #[arg(long)]
    add: bool,
    /// Make the collection just what the files list
    #[arg(long, conflicts_with = "add")]
    replace: bool,
    /// With --add or --replace, go on without the rows that name no card
    #[arg(long)]
    skip_bad_rows: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Printed {
    Text,
    Csv,
}

impl Command {
    pub async fn run(self, common: &Common, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let has_table = matches!(self, Self::List | Self::Export { .. } | Self::Missing { .. });
        let output = common.output(if has_table { TABLES } else { &[] })?;
        match self {
            Self::Add { card, copies } => {
                let card = card.join(" ");
                let added = collection::add(library, actor, &card, copies, language).await?;
                output.show(report::collection_changed(&added))
            }
            Self::Remove { card, copies, all } => {
                let (card, copies) = (card.join(" "), (!all).then_some(copies));
                let removed = collection::remove(library, actor, &card, copies, language).await?;
                output.show(report::collection_changed(&removed))
            }
            Self::List => {
                output.show(report::collection(&collection::list(library, actor, language).await?))
            }
            Self::Import(command) => command.run(common, &output, session).await,
            Self::Export { format } => export(&output, session, format).await,
            Self::Clear => {
                output.show(report::collection_cleared(collection::clear(library, actor).await?))
            }
            Self::Missing { deck } => {
                let mut problems = Problems::default();
                let source = deck_source(&deck, common, &output, session, &mut problems).await?;
                let (view, notes) = decks::show_source(library, actor, &source, language).await?;
                // The list is to be pasted into a shop, so its notes stay off the page.
                common.pending.note(problems.notes.into_iter().chain(notes));
                let missing = collection::missing(library, actor, &view).await?;
                let whole_deck = || Collection::default().missing(&view.record.deck, &*view.cards);
                output.show(report::shopping_list(&view, &missing.unwrap_or_else(whole_deck)))
            }
        }
    }
}

impl Import {
    async fn run(self, common: &Common, output: &Output, session: &Session) -> Result<Verdict> {
        let mut options = collection::Import::default();
        options.skip_bad_rows = self.skip_bad_rows;
        if self.add {
            options.merge = Merge::Add;
        } else if self.replace {
            options.merge = Merge::Replace;
        }
        let spinner = Spinner::start("Importing");
        let mut problems = Problems::default();
        let paths = deck_files::expand_folders(&self.sources, &mut problems);
        output.spare(&paths)?;
        let lists = deck_files::read_collection(&paths, common.encoding, &mut problems);
        problems.check()?;
        let imported =
            collection::import(&session.library, &session.actor, &lists, options).await?;
        drop(spinner);
        output.show(report::collection_import(&imported).with_notes(&problems.notes))
    }
}

async fn export(output: &Output, session: &Session, format: Option<Printed>) -> Result<Verdict> {
    let Session { library, actor, language } = session;
    // An empty export could only overwrite a file that still has the cards.
    collection::owned(library, actor).await?;
    let holdings = collection::list(library, actor, language).await?;
    let export = report::collection_export(&holdings);
    let asked =
        format.map(|format| if format == Printed::Csv { Format::Csv } else { Format::Text });
    match (&output.file, asked) {
        (Some((path, named)), Some(asked)) if *named != asked => {
            Err(Error::invalid(format!("--format is not that of the file {}", path.display())))
        }
        (Some(_), _) => output.show_and_write(report::collection_exported(&holdings), Some(export)),
        (None, Some(Format::Csv)) if output.json => {
            Err(Error::invalid("--json and --format csv cannot both be printed; use --out"))
        }
        (None, Some(Format::Csv)) => {
            to_stdout(|out| export.write(Format::Csv, out))?;
            Ok(Verdict::Yes)
        }
        (None, _) => output.show(export),
    }
}
