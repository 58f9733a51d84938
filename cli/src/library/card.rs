//! `card`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Subcommand;
use oddsmith_adapters::report::{self, Format, Report};
use oddsmith_adapters::{Ygoprodeck, files, sqlite};
use oddsmith_application::Result;
use oddsmith_application::library::cards::{self, EffectRule, Tally};
use oddsmith_domain::card::Passcode;

use super::card_fields::Fields;
pub use super::card_query::protect_negations;
use super::card_search::SearchOptions;
use super::session::Session;
use crate::options::Common;
use crate::output::{Output, Verdict};
use crate::progress::Spinner;

/// Search, import and edit Yu-Gi-Oh! cards
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith card search blue-eyes type:monster")]
pub enum Command {
    /// Find cards by name and by criteria
    #[command(after_help = "\
Criteria:
  type: race: attribute: effect: archetype: text: mentions: region: is:main|extra|playable|owned
  finds: found-by: reaches: reached-by:, each with a card
  level rank link scale atk def id, with = != < <= > >=      -not   a or b   (brackets)
  status:forbidden|limited|semi-limited|unlimited|legal|illegal and points, on the list of
  --banlist or of a banlist:NAME beside them

Keys to sort by:
  name atk def level rank link scale passcode type race attribute archetype status points owned

Examples:
  oddsmith card search type:dragon attribute:light 'level>=7' -type:link
  oddsmith card search finds:'Blue-Eyes White Dragon' type:spell
  oddsmith card search type:dinosaur --sort level,-atk
  oddsmith card search --banlist tcg --status forbidden,limited --sort status,type
  oddsmith card search --banlist genesys 'points>=50' --sort -points")]
    Search(SearchOptions),
    /// Show all of a card: what it reaches, needs and locks, and the words behind that
    #[command(after_help = "Example:\n  oddsmith card show effect veiler")]
    Show {
        /// Its passcode or name
        #[arg(required = true)]
        card: Vec<String>,
    },
    /// Merge .cdb, strings.conf, mappings.json, YGOPRODeck JSON or CSV files into the library
    #[command(after_help = "\
Examples:
  oddsmith card import cards.cdb strings.conf mappings.json
  oddsmith card import cartes.cdb --lang fr")]
    Import {
        /// The files. A later one wins
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
    },
    /// Download every card from YGOPRODeck
    #[command(after_help = "Example:\n  oddsmith card fetch --lang fr")]
    Fetch {
        /// Another server with the same API
        #[arg(long, default_value = Ygoprodeck::URL)]
        url: String,
        /// Give up after so many seconds
        #[arg(long, value_name = "SECONDS", default_value_t = 300)]
        timeout: u32,
    },
    /// Add a card
    #[command(
        after_help = "Example:\n  oddsmith card add 'Small Gift' --type spell --text 'Draw 1 card.'"
    )]
    Add {
        /// Its name
        name: String,
        /// Its passcode [default: a new one]
        #[arg(long, alias = "passcode")]
        id: Option<u32>,
        #[command(flatten)]
        fields: Fields,
    },
    /// Change a card; imports then leave those fields alone
    #[command(after_help = "\
Example:
  oddsmith card edit 'Time Wizard' --effect destroy --remove-effect burn")]
    Edit {
        /// Its passcode or name
        card: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        /// Take an effect away, whatever the text says
        #[arg(long, value_name = "EFFECT", value_delimiter = ',')]
        remove_effect: Vec<String>,
        /// Forget earlier edits, so that the next import sets their fields again
        #[arg(long)]
        revert: bool,
        #[command(flatten)]
        fields: Fields,
    },
    /// Remove a card, and keep it out of later imports
    #[command(after_help = "Example:\n  oddsmith card remove 'Small Gift'")]
    Remove {
        /// Its passcode or name
        card: String,
        /// Even if decks hold it
        #[arg(long)]
        force: bool,
    },
    /// Count the cards and decks
    #[command(after_help = "Example:\n  oddsmith card stats")]
    Stats,
    #[command(subcommand)]
    Effect(Effect),
}

/// List the effects, or add your own
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith card effect list")]
pub enum Effect {
    /// List the effects; --json has their rules
    #[command(after_help = "Example:\n  oddsmith card effect list")]
    List,
    /// Add an effect or replace its rule, and read every card again
    #[command(
        after_help = "Example:\n  oddsmith card effect add piercing --says 'piercing battle damage'"
    )]
    Add {
        /// Its id
        id: String,
        /// Its name
        #[arg(long, default_value = "", hide_default_value = true)]
        name: String,
        /// A regular expression for what an effect does, without condition or cost (repeatable)
        #[arg(long, value_name = "PATTERN")]
        does: Vec<String>,
        /// A regular expression for the whole lower-case text (repeatable)
        #[arg(long, value_name = "PATTERN")]
        says: Vec<String>,
        /// A regular expression that cancels a match which it overlaps (repeatable)
        #[arg(long, value_name = "PATTERN")]
        unless: Vec<String>,
    },
    /// Remove an effect of yours, or give a built-in one its rule back
    #[command(after_help = "Example:\n  oddsmith card effect remove piercing")]
    Remove {
        /// Its id
        id: String,
    },
}

impl Command {
    pub async fn run(self, common: &Common, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let formats: &[Format] = match self {
            Self::Search(_) => &[Format::Csv],
            _ => &[],
        };
        let output = common.output(formats)?;
        match self {
            Self::Search(options) => {
                let found = options.find(session).await?;
                output.show(with_language_note(report::card_search(&found), session).await?)
            }
            Self::Show { card } => show(&output, session, &card.join(" ")).await,
            Self::Import { paths } => {
                output.spare(&paths)?;
                output.show(report::card_import(&import(session, &paths, common).await?))
            }
            Self::Fetch { url, timeout } => {
                let feed = Ygoprodeck::new(&url, Duration::from_secs(timeout.into()));
                output.show(report::card_import(&fetch(session, &feed).await?))
            }
            Self::Add { name, id, fields } => {
                let edit = fields.edit(Some(&name), language)?;
                let added = cards::add(library, actor, id.map(Passcode), &edit).await?;
                show(&output, session, &added.card.id.to_string()).await
            }
            Self::Edit { card, name, remove_effect, revert, fields } => {
                let mut edit = fields.edit(name.as_deref(), language)?;
                edit.remove_effects = remove_effect;
                edit.revert = revert;
                let edited = cards::edit(library, actor, &card, &edit).await?;
                show(&output, session, &edited.card.id.to_string()).await
            }
            Self::Remove { card, force } => {
                let (entry, decks) = cards::remove(library, actor, &card, force).await?;
                output.show(report::card_removed(&entry, decks))
            }
            Self::Stats => output.show(report::card_stats(&cards::stats(library, actor).await?)),
            Self::Effect(command) => command.run(&output, session).await,
        }
    }
}

impl Effect {
    async fn run(self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, .. } = session;
        match self {
            Self::List => output.show(report::effects(&cards::effects(library, actor).await?)),
            Self::Add { id, name, does, says, unless } => {
                let mut rule = EffectRule::default();
                rule.id = id;
                rule.name = name;
                rule.does = does;
                rule.says = says;
                rule.unless = unless;
                let (rule, cards_with_it) = cards::define_effect(library, actor, rule).await?;
                output.show(report::effect_changed(&rule.id, Some(cards_with_it)))
            }
            Self::Remove { id } => {
                let built_in = sqlite::built_in_effects();
                let removed = cards::remove_effect(library, actor, &id, built_in).await?;
                output.show(report::effect_changed(&removed, None))
            }
        }
    }
}

async fn show(output: &Output, session: &Session, card: &str) -> Result<Verdict> {
    let detail = cards::show(&session.library, &session.actor, card).await?;
    output.show(with_language_note(report::card(&detail, &session.language), session).await?)
}

/// Cards are shown in English for a language that does not exist, which should not go unsaid.
async fn with_language_note<'a>(report: Report<'a>, session: &Session) -> Result<Report<'a>> {
    Ok(match cards::unknown_language(&session.library, &session.language).await? {
        Some(note) => report.with_notes(&[note]),
        None => report,
    })
}

async fn import(session: &Session, paths: &[PathBuf], common: &Common) -> Result<Tally> {
    let _spinner = Spinner::start("Importing");
    let batches = files::cards::read_all_as(paths, common.encoding)?;
    cards::import(&session.library, &session.actor, &batches, &session.language).await
}

async fn fetch(session: &Session, feed: &Ygoprodeck) -> Result<Tally> {
    let _spinner = Spinner::start("Fetching");
    cards::fetch(&session.library, &session.actor, feed, &session.language).await
}
