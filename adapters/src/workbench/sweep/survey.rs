//! Answering every variant of a plan, and keeping what the report needs.
//!
//! Only a few figures are kept of each variant, since a million whole answers would not fit in
//! memory. Their JSON is kept too while there is room, and the rest is worked out again as it is
//! written.

use std::sync::atomic::{AtomicUsize, Ordering};

use oddsmith_application::sweep::{self, Figures, Reading, SweepDrift, Tolerance, VariantDrift};
use oddsmith_application::{Hint, Problem, Result, Solver};

use super::notes::Notes;
use super::plan::{Method, Plan};
use super::reading::Choices;
use crate::files::SweepBaseline;
use crate::report::{self, Extent, FrozenJson, Report, Swept};
use crate::workbench::answer::Findings;
use crate::workbench::{Answer, Workbench};

/// The most bytes of JSON that are kept.
const MOST_KEPT: usize = 256 << 20;
/// About how many bytes of JSON are worked out again at once, and the most variants.
const BYTES_AT_ONCE: usize = 32 << 20;
const MOST_AT_ONCE: usize = 2048;

/// A sweep that is ready to be carried out.
pub(super) struct Survey<'a> {
    pub(super) plan: Plan,
    pub(super) method: Method,
    pub(super) choices: Choices<'a>,
    /// With the tolerance.
    pub(super) baseline: Option<(SweepBaseline<'a>, Tolerance)>,
    pub(super) is_grid: bool,
    pub(super) is_detailed: bool,
    pub(super) keeps_json: bool,
}

/// What is taken from one variant's answer, on the thread that made it.
struct Digest {
    readings: Vec<Reading>,
    notes: Vec<Problem>,
    drift: Option<VariantDrift>,
    json: Option<FrozenJson>,
}

impl Survey<'_> {
    pub(super) fn carry_out(mut self, bench: &Workbench<'_>) -> Result<Answer> {
        let preparer = self.plan.preparer.take();
        let (axes, choices) = (&self.plan.axes, self.choices);
        let solver = bench.solver(self.method.mode);
        let mut drift = match &self.baseline {
            Some((baseline, tolerance)) => {
                Some((SweepDrift::new(*tolerance), baseline.removed(axes)?))
            }
            None => None,
        };
        bench.progress.start(axes.count() as u64);
        if let Some(prepare) = preparer {
            // A variant that cannot be answered is reported in its turn.
            if !choices.is_empty()
                && let Ok(first) = self.plan.answer(0, &solver)
            {
                self.check_spelling(&self.plan.topic.headlines(&first.report()))?;
            }
            prepare(&solver);
        }
        let mut figures = Figures::new(axes.count());
        let mut notes = Notes::default();
        let mut kept = Vec::new();
        let bytes = AtomicUsize::new(0);
        let digest = |variant, solver: &Solver| self.digest(variant, solver, &bytes);
        sweep::answer_variants(axes, &solver, bench.progress, digest, |variant, digest| {
            if variant == 0 {
                self.check_spelling(&digest.readings)?;
            }
            for reading in digest.readings {
                figures.add(variant, reading, |name| choices.wants(name));
            }
            notes.add(variant, digest.notes);
            if let Some((drift, _)) = &mut drift {
                drift.add(variant, digest.drift);
            }
            kept.extend(self.keeps_json.then_some(digest.json));
            Ok(())
        })?;

        let mut notes = notes.finish(axes);
        if figures.has_left_out() {
            let message =
                format!("only the first {} figures are kept; add another", figures.limit());
            notes.push(Problem::new(message).with_hint(Hint::With("figures")));
        }
        let rivalry = choices.rivalry(figures.all(), &self.plan, self.method, &mut notes)?;
        let swept = Swept {
            title: self.plan.title.clone(),
            axes: axes.clone(),
            named_axes: self.plan.named_axes.clone(),
            curved_axis: self.plan.curved_axis,
            drawn: choices.drawn(figures.all(), axes, rivalry.as_ref())?,
            figures,
            is_rolled: self.method.is_rolled(),
            is_grid: self.is_grid,
            runs: self.method.runs,
            rivalry,
            drift: drift.map(|(drift, removed)| drift.finish(removed)).transpose()?,
        };
        let found = Found { swept, plan: self.plan, solver, kept, is_detailed: self.is_detailed };
        let answer = Answer::new(found).with_notes(notes);
        Ok(self.method.seed.into_iter().fold(answer, Answer::with_seed))
    }

    fn check_spelling(&self, readings: &[Reading]) -> Result<()> {
        let figures: Vec<&str> = readings.iter().map(|reading| reading.name.as_str()).collect();
        self.choices.check_spelling(&figures)
    }

    /// `bytes` counts the JSON that has been kept.
    fn digest(&self, variant: usize, solver: &Solver, bytes: &AtomicUsize) -> Result<Digest> {
        let Plan { topic, axes, .. } = &self.plan;
        let answer = self.plan.answer(variant, solver)?;
        let report = answer.report();
        let mut readings = topic.headlines(&report);
        // Thousands of variants wait to be gathered, so each holds little more than can be kept.
        let rest = readings.split_off(readings.len().min(Figures::MOST + 1));
        readings.extend(rest.into_iter().filter(|reading| self.choices.wants(&reading.name)));
        readings.shrink_to_fit();
        let earlier =
            self.baseline.as_ref().and_then(|(baseline, _)| baseline.variant(axes, variant));
        let drift = earlier.transpose()?.map(|earlier| {
            VariantDrift::between(variant, &topic.guarded_in(&earlier), &topic.guarded(&report))
        });
        let has_room = self.keeps_json && bytes.load(Ordering::Relaxed) < MOST_KEPT;
        let json = has_room.then(|| report.frozen()).transpose()?;
        bytes.fetch_add(json.as_ref().map_or(0, FrozenJson::bytes), Ordering::Relaxed);
        Ok(Digest { readings, notes: answer.notes().to_vec(), drift, json })
    }
}

struct Found {
    swept: Swept,
    plan: Plan,
    solver: Solver,
    /// By variant, if any was to be kept.
    kept: Vec<Option<FrozenJson>>,
    is_detailed: bool,
}

impl Found {
    fn seen_as(&self, extent: Extent) -> Report<'_> {
        report::sweep(&self.swept, extent, || self.variants())
    }

    /// The JSON of each variant in turn. Each batch takes its length from the size of the last.
    fn variants(&self) -> impl Iterator<Item = Result<FrozenJson>> {
        let count = self.plan.axes.count();
        let (mut next, mut length) = (0, 2);
        let batch = move || {
            let variants = next..count.min(next + length);
            next = variants.end;
            let batch = sweep::answer_again(variants, |variant| self.json_of(variant));
            let largest = batch.iter().flatten().map(FrozenJson::bytes).max().unwrap_or(0);
            length = (BYTES_AT_ONCE / largest.max(1)).clamp(2, MOST_AT_ONCE.min(4 * length));
            (!batch.is_empty()).then_some(batch)
        };
        std::iter::from_fn(batch).flatten()
    }

    fn json_of(&self, variant: usize) -> Result<FrozenJson> {
        match self.kept.get(variant) {
            Some(Some(json)) => Ok(json.clone()),
            _ => self.plan.answer(variant, &self.solver)?.report().frozen(),
        }
    }
}

impl Findings for Found {
    fn report(&self) -> Report<'_> {
        self.seen_as(if self.is_detailed { Extent::Full } else { Extent::Summary })
    }

    fn summary(&self) -> Option<Report<'_>> {
        self.is_detailed.then(|| self.seen_as(Extent::Summary))
    }
}
