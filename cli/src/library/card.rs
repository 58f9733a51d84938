//! `card`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use oddsmith_adapters::report::{self, Format};
use oddsmith_adapters::{Ygoprodeck, files, sqlite, terms};
use oddsmith_application::Result;
use oddsmith_application::library::cards::{self, CardEdit, EffectRule, Query, Search};
use oddsmith_domain::card::Passcode;

use super::Session;
use crate::options::Common;
use crate::output::Verdict;
use crate::progress;

/// Search, import and edit Yu-Gi-Oh! cards
#[derive(Subcommand)]
#[command(after_help = "Example:\n  oddsmith card search blue-eyes type:monster")]
pub enum Command {
    /// Find cards by name and by criteria
    #[command(after_help = "\
Criteria:
  type: race: attribute: effect: archetype: text: mentions: region: is:main|extra|playable
  level rank link scale atk def id, with = != < <= > >=      -not   a or b   (brackets)

Example:
  oddsmith card search type:dragon attribute:light 'level>=7' -type:link")]
    Search {
        /// Words of a name, and criteria
        query: Vec<String>,
        /// The most cards to show, or 0 for all
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: usize,
        /// How many to skip
        #[arg(long, value_name = "N", default_value_t = 0)]
        offset: usize,
    },
    /// Show all of a card, and the words behind its effects
    #[command(after_help = "Example:\n  oddsmith card show effect veiler")]
    Show {
        /// Its passcode or name
        #[arg(required = true)]
        card: Vec<String>,
    },
    /// Merge .cdb, strings.conf, YGOPRODeck JSON or CSV files into the library
    #[command(
        after_help = "Examples:\n  oddsmith card import cards.cdb strings.conf\n  oddsmith card import cartes.cdb --lang fr"
    )]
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
    #[command(
        after_help = "Example:\n  oddsmith card edit 'Time Wizard' --effect destroy --remove-effect burn"
    )]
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

#[derive(Args)]
pub struct Fields {
    /// Its kind and types: monster,effect,tuner or spell,quick-play or trap
    #[arg(long = "type", alias = "kind", value_name = "TYPES")]
    types: Vec<String>,
    /// Its text, from which effects are read if it is English
    #[arg(long)]
    text: Option<String>,
    /// Give it an effect, whatever the text says; see `card effect list`
    #[arg(long, value_delimiter = ',', alias = "add-effect")]
    effect: Vec<String>,
    /// A monster's race, such as dragon
    #[arg(long)]
    race: Option<String>,
    /// A monster's attribute, such as light
    #[arg(long)]
    attribute: Option<String>,
    /// Its Level, Rank or Link rating, from 1 to 12
    #[arg(long, aliases = ["rank", "link"])]
    level: Option<String>,
    /// A number, or ?
    #[arg(long)]
    atk: Option<String>,
    /// A number, or ?
    #[arg(long)]
    def: Option<String>,
    /// A Pendulum's scale, or LEFT/RIGHT
    #[arg(long)]
    scale: Option<String>,
    /// A Link's markers: top,bottom-left
    #[arg(long)]
    markers: Option<String>,
    /// Its archetypes, between commas
    #[arg(long, alias = "archetype")]
    archetypes: Option<String>,
    /// The passcode of the card that it is always treated as, or none
    #[arg(long)]
    alias: Option<String>,
    /// Where it was released: tcg,ocg or none
    #[arg(long, alias = "region")]
    regions: Option<String>,
}

impl Fields {
    fn edit(self, name: Option<String>, language: &str) -> Result<CardEdit> {
        let types = Some(self.types.join(",")).filter(|types| !types.is_empty());
        let Self {
            text,
            race,
            attribute,
            level,
            atk,
            def,
            scale,
            markers,
            archetypes,
            alias,
            regions,
            ..
        } = self;
        let values = [
            name, text, types, race, attribute, level, atk, def, scale, markers, archetypes, alias,
            regions,
        ];
        let mut edit = CardEdit::default();
        edit.patch = terms::patch(|key| {
            terms::CARD_FIELDS.iter().zip(&values).find(|(own, _)| **own == key)?.1.as_deref()
        })?;
        (edit.add_effects, edit.language) = (self.effect, Some(language.to_owned()));
        Ok(edit)
    }
}

/// Puts a space before a criterion such as `-type:link`, so that it is not read as short options.
pub fn protect_negations(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut searching = false;
    arguments.map(move |argument| {
        searching |= argument == "search" || argument == "--pool";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(rest) if searching && rest.len() > 1 && !rest.starts_with('-') => {
                format!(" -{rest}").into()
            }
            _ => argument,
        }
    })
}

/// Joins the words of a query. A shell has taken the quotes from `text:"from your deck"`.
fn query(words: &[String]) -> Result<Query> {
    let requote = |word: &String| match word.split_once(':') {
        Some((key, value)) if words.len() > 1 || key.trim().trim_start_matches('-') == "text" => {
            let one_phrase = !key.trim().contains(' ')
                && value.trim_end().contains(' ')
                && !value.starts_with(' ')
                && !value.contains([':', '"', '=', '<', '>', '(', ')']);
            if one_phrase { format!("{key}:\"{value}\"") } else { word.clone() }
        }
        _ => word.clone(),
    };
    Query::parse(&words.iter().map(requote).collect::<Vec<_>>().join(" "))
}

impl Command {
    pub async fn run(
        self,
        common: &Common,
        Session { library, actor, language }: &Session,
    ) -> Result<Verdict> {
        let output = common.output(if matches!(self, Self::Search { .. }) {
            &[Format::Csv]
        } else {
            &[]
        })?;
        let shown = async |card: &str| {
            cards::show(library, actor, card).await.map(|detail| report::card(&detail, language))
        };
        output.show(match self {
            Self::Search { query: words, limit, offset } => {
                let mut search = Search::new(query(&words)?);
                (search.language, search.offset) = (language.clone(), offset);
                search.limit = if limit == 0 { search.limit } else { limit };
                return output
                    .show(report::card_search(&cards::search(library, actor, search).await?));
            }
            Self::Show { card } => shown(&card.join(" ")).await?,
            Self::Import { paths } => {
                output.spare(&paths)?;
                let _spinner = progress::Spinner::start("Importing");
                report::card_import(
                    &cards::import(library, actor, &files::cards::read_all(&paths)?, language)
                        .await?,
                )
            }
            Self::Fetch { url, timeout } => {
                let (feed, _spinner) = (
                    Ygoprodeck::new(&url, Duration::from_secs(timeout.into())),
                    progress::Spinner::start("Fetching"),
                );
                report::card_import(&cards::fetch(library, actor, &feed, language).await?)
            }
            Self::Add { name, id, fields } => {
                let added = cards::add(
                    library,
                    actor,
                    id.map(Passcode),
                    &fields.edit(Some(name), language)?,
                )
                .await?;
                shown(&added.card.id.to_string()).await?
            }
            Self::Edit { card, name, remove_effect, revert, fields } => {
                let mut edit = fields.edit(name, language)?;
                (edit.remove_effects, edit.revert) = (remove_effect, revert);
                shown(&cards::edit(library, actor, &card, &edit).await?.card.id.to_string()).await?
            }
            Self::Remove { card, force } => {
                let (entry, decks) = cards::remove(library, actor, &card, force).await?;
                report::card_removed(&entry, decks)
            }
            Self::Stats => report::card_stats(&cards::stats(library, actor).await?),
            Self::Effect(Effect::List) => report::effects(&cards::effects(library, actor).await?),
            Self::Effect(Effect::Add { id, name, does, says, unless }) => {
                let mut rule = EffectRule::default();
                (rule.id, rule.name, rule.does, rule.says, rule.unless) =
                    (id, name, does, says, unless);
                let (rule, cards) = cards::define_effect(library, actor, rule).await?;
                report::effect_changed(&rule.id, Some(cards))
            }
            Self::Effect(Effect::Remove { id }) => report::effect_changed(
                &cards::remove_effect(library, actor, &id, sqlite::built_in_effects()).await?,
                None,
            ),
        })
    }
}
