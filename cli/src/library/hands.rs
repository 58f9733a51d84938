//! `deck hand` and `deck optimize`.

use clap::Args;
use oddsmith_adapters::{arguments, report};
use oddsmith_application::library::decks::DeckSource;
use oddsmith_application::library::hands::{
    self, Advice, AllowedChanges, Inquiry, PreparedDeck, Saving,
};
use oddsmith_application::{Error, Precision, Problem, Problems, Result, Solver};

use super::conditions::ConditionOptions;
use super::format::FormatOverrides;
use super::session::Session;
use super::unsaved::deck_source;
use crate::options::{Common, Mode};
use crate::output::{Output, Verdict};
use crate::progress::{self, Spinner};

#[derive(Args)]
pub struct InquiryOptions {
    /// The deck's name, or else a file or a link as for `deck import`
    deck: String,
    #[command(flatten)]
    pub conditions: ConditionOptions,
    /// Side by this plan first; see `deck plan`
    #[arg(long, value_name = "NAME")]
    plan: Option<String>,
    /// Replace one copy first, as after siding (repeatable)
    #[arg(long, value_name = "OUT=IN")]
    swap: Vec<String>,
}

impl InquiryOptions {
    fn inquiry(&self, common: &Common) -> Result<Inquiry> {
        let mut inquiry = self.conditions.inquiry(common)?;
        inquiry.plan = self.plan.clone();
        for swap in &self.swap {
            inquiry.swaps.push(arguments::pair(swap, "OUT=IN")?);
        }
        Ok(inquiry)
    }

    /// The deck, and the notes on its file.
    async fn source(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<(DeckSource, Vec<Problem>)> {
        let mut problems = Problems::default();
        let source = deck_source(&self.deck, common, output, session, &mut problems).await?;
        Ok((source, problems.notes))
    }
}

/// Draw an opening hand, or solve the odds of what you want in it
#[derive(Args)]
#[command(after_help = "\
Conditions:
  names      groups, cards, effects, monster, spell, trap, starter, extender, hand_trap
  which one  card:Gamble  effect:gamble  group:NAME  condition:NAME  role:starter  kind:trap
             card:\"Double or Nothing!\" in quotes, if it holds and, or, a comma or a sign
  searches   cards(type:dinosaur level<=4)   any query of `card search`
             archetype:Branded   archetype:\"Sky Striker\"   both also work in a --group
  counts     traps >= 2   garnet = 0   a bare name is at least one
  and or not (brackets)   combo(a, b) needs a different card for each

Examples:
  oddsmith deck hand dragons.ydk --odds
  oddsmith deck hand dragons --odds --want 'cards(type:dragon level>=7) <= 2'
  oddsmith deck hand dragons --odds --play --want 'Blue-Eyes White Dragon'
  oddsmith deck hand dragons --odds --group engine=trade-in,kaibaman --want 'engine and hand-trap'")]
pub struct Hand {
    #[command(flatten)]
    pub asked: InquiryOptions,
    /// Keep these groups and conditions with the deck, and the strategy if it has none
    #[arg(long)]
    save: bool,
    /// Let what is saved take the place of a group or condition of its name
    #[arg(long, requires = "save")]
    replace: bool,
    /// Drop a saved group or condition; group:NAME or condition:NAME says which (repeatable)
    #[arg(long, value_name = "NAME")]
    forget: Vec<String>,
    #[command(flatten)]
    mode: Mode,
}

impl Hand {
    pub async fn run(&self, common: &Common, session: &Session) -> Result<Verdict> {
        let Session { library, actor, language } = session;
        let output = common.output(self.mode.formats())?;
        let inquiry = self.asked.inquiry(common)?;
        let (source, mut notes) = self.asked.source(common, &output, session).await?;
        self.must_have_a_deck_to_change(&source)?;
        let mut deck = hands::prepare_source(library, actor, &source, &inquiry, language).await?;
        let mut chance = self.mode.chance()?;
        // Nothing is saved until the answer is there, since a refused command changes nothing.
        if self.mode.solves() {
            let solver = self.mode.solver();
            let lines = progress::solving(|| deck.odds_of_the_rest(&solver))?;
            notes.extend(self.unused(&deck));
            notes.extend(self.save_and_forget(session, &inquiry).await?);
            let with_fractions = solver.precision == Precision::Fractions;
            output.show(report::hand_odds(&deck, &lines, with_fractions).with_notes(&notes))
        } else {
            deck.draw_as_planned();
            let (cards, met) = deck.draw_hand(&mut chance)?;
            let lines = deck.best_lines(&cards, &mut chance, &self.mode.solver())?;
            notes.extend(self.unused(&deck));
            notes.extend(self.save_and_forget(session, &inquiry).await?);
            let report = report::played_hand(&deck, &cards, &met, &lines).with_notes(&notes);
            output.show(report.with_seed(chance.seed()))
        }
    }

    fn must_have_a_deck_to_change(&self, source: &DeckSource) -> Result<()> {
        if matches!(source, DeckSource::Saved(_)) || (!self.save && self.forget.is_empty()) {
            return Ok(());
        }
        let flag = if self.save { "--save" } else { "--forget" };
        Err(Error::invalid(format!(
            "{flag} needs a saved deck, as a file or a link keeps no conditions; \
             store it first with `deck import`"
        )))
    }

    /// A note for each option that was given and had no effect.
    fn unused(&self, deck: &PreparedDeck) -> Vec<Problem> {
        let ConditionOptions { draw, want, group, strategy, .. } = &self.asked.conditions;
        let mut notes = Vec::new();
        let lists_groups_and_roles = self.mode.solves() && deck.is_overview();
        if !self.save && !lists_groups_and_roles {
            notes.extend(deck.unused.iter().cloned());
        }
        if self.save && want.is_empty() && group.is_empty() && strategy.is_none() {
            notes.push(Problem::new("--save has nothing to keep; give a --want or a --group"));
        }
        if self.save && !self.asked.swap.is_empty() {
            notes.push(Problem::new("--swap holds for this answer only, and is not saved"));
        }
        if self.save && self.asked.plan.is_some() {
            notes.push(Problem::new("--plan holds for this answer only, and is not saved"));
        }
        if self.save && draw.is_some() {
            notes.push(Problem::new("--draw holds for this answer only, and is not saved"));
        }
        notes
    }

    /// Returns the notes on what it did.
    async fn save_and_forget(&self, session: &Session, inquiry: &Inquiry) -> Result<Vec<Problem>> {
        if !self.save && self.forget.is_empty() {
            return Ok(Vec::new());
        }
        let Session { library, actor, language } = session;
        let to_save = if self.save { inquiry } else { &Inquiry::default() };
        let mut saving = Saving::default();
        saving.forget = self.forget.clone();
        saving.replace = self.replace;
        saving.language = Some(language.clone());
        hands::save(library, actor, &self.asked.deck, to_save, &saving).await
    }
}

/// Show what each copy is worth to a condition, and find the best legal counts
#[derive(Args)]
#[command(after_help = "\
Example:
  oddsmith deck optimize dragons --want 'search and hand-trap' --step 1 --size 40..42")]
pub struct Optimize {
    #[command(flatten)]
    pub asked: InquiryOptions,
    /// The copies that a card may have, even one that the deck lacks (repeatable)
    #[arg(long, value_name = "CARD=LOW..HIGH")]
    bounds: Vec<String>,
    /// The most copies that any other card may gain or lose [default: any]
    #[arg(long, value_name = "N")]
    step: Option<u32>,
    /// The size of the Main Deck, or a range [default: its present size]
    #[arg(long, value_name = "LOW..HIGH")]
    size: Option<String>,
    #[command(flatten)]
    format: FormatOverrides,
}

impl Optimize {
    pub async fn run(
        &self,
        common: &Common,
        output: &Output,
        session: &Session,
    ) -> Result<Verdict> {
        let (source, notes) = self.asked.source(common, output, session).await?;
        let result = self.search(&source, common, session).await;
        let advice = self.format.advised(session, result).await?;
        output.show(report::hand_advice(&advice).with_notes(&notes))
    }

    async fn search(
        &self,
        source: &DeckSource,
        common: &Common,
        session: &Session,
    ) -> Result<Advice> {
        let Session { library, actor, language } = session;
        let allowed = self.allowed_changes()?;
        let inquiry = self.asked.inquiry(common)?;
        let solver = Solver::default();
        let _spinner = Spinner::start("Searching");
        hands::best_counts_of_source(library, actor, source, &inquiry, &allowed, language, &solver)
            .await
    }

    fn allowed_changes(&self) -> Result<AllowedChanges> {
        let mut allowed = AllowedChanges::default();
        for bound in &self.bounds {
            let (card, copies) = arguments::pair(bound, "CARD=LOW..HIGH")?;
            allowed.cards.push((card, arguments::range(&copies)?));
        }
        allowed.step = self.step;
        allowed.sizes = self.size.as_deref().map(arguments::range).transpose()?;
        allowed.format = self.format.choice()?;
        Ok(allowed)
    }
}
