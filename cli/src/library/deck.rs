//! `deck`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use oddsmith_adapters::files::decks::{self as deck_files, DeckFormat};
use oddsmith_adapters::files::{TextFile, write_whole};
use oddsmith_adapters::report;
use oddsmith_application::library::decks;
use oddsmith_application::{Error, Problem, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::design::{Generate, Hand, Optimize};
use super::{FormatOptions, Session};
use crate::options::Common;
use crate::output::{self, Verdict};

/// Build, import, check and generate decks, and solve their opening hands
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith deck import dragons.ydk")]
pub enum Command {
    /// Make an empty deck
    #[command(after_help = "Example:\n  oddsmith deck new Dragons")]
    New {
        /// Its name
        name: String,
    },
    /// List your decks
    #[command(after_help = "Example:\n  oddsmith deck list")]
    List,
    /// Show a deck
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
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        copies: u32,
        /// Remove every copy
        #[arg(long, conflicts_with = "copies")]
        all: bool,
        /// Only from the Side Deck
        #[arg(long)]
        side: bool,
    },
    /// Store a .ydk file, a ydke:// link or a list of names, legal or not
    #[command(
        after_help = "Example:\n  oddsmith deck import 'ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!' --name Link"
    )]
    Import {
        /// A file or a link
        source: PathBuf,
        /// The deck's name [default: the file's]
        #[arg(long)]
        name: Option<String>,
        /// Move cards between the Main and Extra Decks to where they belong
        #[arg(long)]
        sort: bool,
    },
    /// Print a deck, or write it with --out
    #[command(after_help = "Example:\n  oddsmith deck export dragons --out dragons.ydk")]
    Export {
        /// Its name
        deck: String,
        /// ydk, ydke or text [default: as --out names it, or ydk]
        #[arg(long)]
        format: Option<String>,
    },
    /// List every way in which a deck is illegal
    #[command(
        after_help = "Example:\n  oddsmith deck validate dragons --banlist '2026.05 TCG' --region tcg"
    )]
    Validate {
        /// Its name
        deck: String,
        #[command(flatten)]
        format: FormatOptions,
    },
    Generate(Box<Generate>),
    Hand(Box<Hand>),
    Optimize(Box<Optimize>),
}

impl Command {
    pub async fn run(
        self,
        common: &Common,
        session @ Session { library, actor, language }: &Session,
    ) -> Result<Verdict> {
        if let Self::Export { deck, format } = &self {
            return export(common, session, deck, format.as_deref()).await;
        }
        let output = common.output(if matches!(self, Self::Hand(_)) {
            &[report::Format::Csv]
        } else {
            &[]
        })?;
        let called = async |passcode: Passcode| {
            let cards = library.cards.cards(vec![passcode], language.clone()).await?;
            Ok::<_, Error>(
                cards.card(passcode).map_or_else(|| passcode.to_string(), |card| card.name.clone()),
            )
        };
        output.show(match self {
            Self::Generate(command) => return command.run(common, session).await,
            Self::Hand(command) => return command.run(common, session).await,
            Self::Optimize(command) => return command.run(common, session).await,
            Self::New { name } => {
                report::deck_changed("Made", &decks::create(library, actor, &name).await?)
            }
            Self::List => report::deck_list(&decks::list(library, actor).await?),
            Self::Show { deck } | Self::Export { deck, .. } => {
                report::deck(&decks::show(library, actor, &deck, language).await?)
            }
            Self::Rename { deck, name } => report::deck_changed(
                "Renamed it",
                &decks::rename(library, actor, &deck, &name).await?,
            ),
            Self::Copy { deck, name } => report::deck_changed(
                "Copied it to",
                &decks::copy(library, actor, &deck, &name).await?,
            ),
            Self::Delete { deck } => {
                report::deck_changed("Deleted", &decks::delete(library, actor, &deck).await?)
            }
            Self::Clear { deck } => {
                report::deck_changed("Cleared", &decks::clear(library, actor, &deck).await?)
            }
            Self::Add { deck, card, copies, side } => {
                let (record, passcode) =
                    decks::add(library, actor, &deck, &card, copies, side).await?;
                report::deck_changed(
                    &format!("Added {copies} {} to", called(passcode).await?),
                    &record,
                )
            }
            Self::Remove { deck, card, copies, all, side } => {
                let (copies, section) = ((!all).then_some(copies), side.then_some(Section::Side));
                let (record, passcode) =
                    decks::remove(library, actor, &deck, &card, copies, section).await?;
                report::deck_changed(&format!("Removed {} from", called(passcode).await?), &record)
            }
            Self::Import { source, name, sort } => {
                output.spare([&source])?;
                let list = match source.to_str().filter(|text| deck_files::is_link(text)) {
                    Some(link) => deck_files::link(link)?,
                    None => deck_files::parse(&TextFile::read(&source)?)?,
                };
                let record = decks::import(library, actor, &list, name.as_deref(), sort).await?;
                report::deck(&decks::show(library, actor, &record.name, language).await?)
            }
            Self::Validate { deck, format } => report::deck_verdict(
                &decks::validate(library, actor, &deck, &format.choice()?, language).await?,
            ),
        })
    }
}

async fn export(
    common: &Common,
    Session { library, actor, language }: &Session,
    deck: &str,
    format: Option<&str>,
) -> Result<Verdict> {
    let is = |path: &Path, extension: &str| {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    };
    let by_name =
        |path: &Path| DeckFormat::ALL.iter().copied().find(|format| is(path, format.extension()));
    let asked = format
        .map(|format| names::choose("format", format, DeckFormat::ALL, DeckFormat::id))
        .transpose()?;
    let view = decks::show(library, actor, deck, language).await?;
    let Some(path) = common.out.as_deref().filter(|path| !is(path, "json")) else {
        return common
            .output(&[])?
            .show(report::deck_export(&view, asked.unwrap_or(DeckFormat::Ydk)));
    };
    let format = asked
        .or(by_name(path))
        .ok_or_else(|| Error::invalid("name the file .ydk, .ydke or .txt, or give --format"))?;
    write_whole(path, |out| out.write_all(format.write(&view).as_bytes()))?;
    output::tell("wrote", &[Problem::new(path.display())]);
    if common.json {
        output::Output::new(true, None, &[])?.show(report::deck_export(&view, format))
    } else {
        Ok(Verdict::Yes)
    }
}
