//! `deck plan`, `deck move` and `deck compare`.

use clap::{Args, Subcommand};
use oddsmith_adapters::report;
use oddsmith_application::library::decks::{self, DeckSource, Going, PlanDraft};
use oddsmith_application::library::hands::{self, ChangeInquiry, Inquiry};
use oddsmith_application::{Precision, Problem, Problems, Result, Solver, names};
use oddsmith_domain::deck::Section;

use super::conditions::ConditionOptions;
use super::session::Session;
use super::unsaved::deck_source;
use crate::options::Common;
use crate::output::{Output, Verdict};
use crate::progress::Spinner;

/// What is asked of the hands before and after.
#[derive(Args)]
pub struct ChangeOptions {
    #[command(flatten)]
    pub conditions: ConditionOptions,
    /// Add exact fractions
    #[arg(long)]
    fractions: bool,
    /// Accepted as elsewhere, since these odds are always solved
    #[arg(long, hide = true)]
    odds: bool,
}

impl ChangeOptions {
    fn solver(&self) -> Solver {
        Solver::new(if self.fractions { Precision::Fractions } else { Precision::Floats })
    }
}

/// Keep siding plans with a deck, and see what each does to its odds
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  oddsmith deck plan new dragons Backrow --side-out '2 Effect Veiler' --side-in '2 Twin Twisters'")]
pub enum Plan {
    /// Keep a plan: the cards that go out, and as many from the Side Deck that come in
    #[command(after_help = "\
A card is a passcode, a name, or a part that only one name of the deck has.

Example:
  oddsmith deck plan new dragons Combo --side-out '2 trade-in' kaibaman --side-in '3 droll'")]
    New {
        /// The deck's name
        deck: String,
        /// The plan's name, such as the deck that it is against
        name: String,
        /// Cards of the Main or Extra Deck, each perhaps with a count: '2 NAME'
        #[arg(long, value_name = "CARD", num_args = 1.., required = true)]
        side_out: Vec<String>,
        /// Cards of the Side Deck, in the same way
        #[arg(long, value_name = "CARD", num_args = 1.., required = true)]
        side_in: Vec<String>,
        /// The turn that it is for: first or second [default: both]
        #[arg(long, value_name = "TURN")]
        going: Option<String>,
        /// Let it take the place of the plan of that name
        #[arg(long)]
        replace: bool,
    },
    /// List a deck's plans with their cards, and say which no longer fit it
    #[command(after_help = "Example:\n  oddsmith deck plan list dragons --out siding.html")]
    List {
        /// The deck's name, or else its JSON file
        deck: String,
    },
    /// Show a plan with the odds before and after it
    #[command(
        after_help = "Example:\n  oddsmith deck plan show dragons combo --want 'hand-trap >= 2'"
    )]
    Show {
        /// The deck's name, or else its JSON file
        deck: String,
        /// The plan's name
        plan: String,
        #[command(flatten)]
        asked: ChangeOptions,
    },
    /// Rename a plan
    #[command(after_help = "Example:\n  oddsmith deck plan rename dragons combo Snake-Eye")]
    Rename {
        /// The deck's name
        deck: String,
        /// The plan's name
        plan: String,
        /// Its new name
        name: String,
    },
    /// Delete a plan
    #[command(after_help = "Example:\n  oddsmith deck plan delete dragons combo")]
    Delete {
        /// The deck's name
        deck: String,
        /// The plan's name
        plan: String,
    },
}

impl Plan {
    pub async fn run(self, common: &Common, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut problems = Problems::default();
        let (done, deck) = match self {
            Self::New { deck, name, side_out, side_in, going, replace } => {
                let mut draft = PlanDraft::default();
                draft.going = going.as_deref().map(Going::called).transpose()?;
                (draft.name, draft.replace) = (name, replace);
                (draft.leaving, draft.entering) = (side_out, side_in);
                decks::save_plan(library, actor, &deck, &draft).await?;
                let (inquiry, solver) = (Inquiry::default(), Solver::default());
                let asked = ChangeInquiry::new(&inquiry, language, &solver);
                return show(output, session, &DeckSource::Saved(deck), &draft.name, asked, &[])
                    .await;
            }
            Self::Show { deck, plan, asked } => {
                let source = deck_source(&deck, common, output, session, &mut problems).await?;
                let (inquiry, solver) = (asked.conditions.inquiry(common)?, asked.solver());
                let asked = ChangeInquiry::new(&inquiry, language, &solver);
                return show(output, session, &source, &plan, asked, &problems.notes).await;
            }
            Self::List { deck } => {
                (None, deck_source(&deck, common, output, session, &mut problems).await?)
            }
            Self::Rename { deck, plan, name } => {
                decks::rename_plan(library, actor, &deck, &plan, &name).await?;
                (Some(format!("Renamed the plan to {}.", name.trim())), DeckSource::Saved(deck))
            }
            Self::Delete { deck, plan } => {
                decks::delete_plan(library, actor, &deck, &plan).await?;
                (Some(format!("Deleted the plan {}.", plan.trim())), DeckSource::Saved(deck))
            }
        };
        let (view, notes) = decks::show_source(library, actor, &deck, language).await?;
        problems.notes.extend(notes);
        output.show(report::plan_list(done.as_deref(), &view).with_notes(&problems.notes))
    }
}

async fn show(
    output: &Output,
    session: &Session,
    source: &DeckSource,
    plan: &str,
    asked: ChangeInquiry<'_>,
    notes: &[Problem],
) -> Result<Verdict> {
    let spinner = Spinner::start("Solving");
    let outcome =
        hands::plan_outcome(&session.library, &session.actor, source, plan, asked).await?;
    drop(spinner);
    output.show(report::plan_outcome(&outcome, asked.solver.precision).with_notes(notes))
}

/// Show how two decks differ, in their cards and in their opening odds
#[derive(Args)]
#[command(after_help = "\
Without --want, the odds are those of the roles and of what either deck has saved.

Example:
  oddsmith deck compare dragons winner.ydk --want 'hand-trap >= 2'")]
pub struct Compare {
    /// A deck's name, or else a file or a link as for `deck import`
    before: String,
    /// Another, in the same way
    after: String,
    #[command(flatten)]
    pub asked: ChangeOptions,
}

impl Compare {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let mut problems = Problems::default();
        let before = deck_source(&self.before, common, output, session, &mut problems).await?;
        let after = deck_source(&self.after, common, output, session, &mut problems).await?;
        let (inquiry, solver) = (self.asked.conditions.inquiry(common)?, self.asked.solver());
        let asked = ChangeInquiry::new(&inquiry, language, &solver);
        let spinner = Spinner::start("Solving");
        let compared = hands::compare(library, actor, [&before, &after], asked).await?;
        drop(spinner);
        output
            .show(report::deck_comparison(&compared, solver.precision).with_notes(&problems.notes))
    }
}

/// Move a card into the Side Deck or out of it, for good
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith deck move dragons 'Effect Veiler' --to side --copies 2
  oddsmith deck move dragons kaibaman --swap droll")]
pub struct Move {
    /// The deck's name
    deck: String,
    /// The card's passcode or name, or a part that only one name of the deck has
    card: String,
    /// main, extra or side [default: into the Side Deck, or out of it if the card is there]
    #[arg(long, value_name = "SECTION")]
    to: Option<String>,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    copies: u32,
    /// Move every copy
    #[arg(long, conflicts_with = "copies")]
    all: bool,
    /// Send as many copies of this card the other way
    #[arg(long, value_name = "CARD")]
    swap: Option<String>,
}

impl Move {
    pub async fn run(self, output: &Output, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let section = |id: String| names::choose("section", &id, Section::ALL, Section::id);
        let mut wanted = decks::Move::default();
        wanted.to = self.to.map(section).transpose()?;
        wanted.copies = (!self.all).then_some(self.copies);
        (wanted.card, wanted.swap) = (self.card, self.swap);
        let moved = decks::move_card(library, actor, &self.deck, &wanted).await?;

        let view = decks::show(library, actor, &self.deck, language).await?;
        let named = |card| format!("{} {}", moved.copies, view.name_of(card));
        let back = moved.swapped.map(|card| format!(", for {},", named(card))).unwrap_or_default();
        let done = format!("Moved {}{back} to the {} of", named(moved.card), moved.to.name());
        output.show(report::deck_changed(&done, &view.record).with_notes(&view.plan_notes()))
    }
}
