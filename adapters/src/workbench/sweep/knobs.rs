//! The names that may be varied in a request, and how each changes it.

use std::str::FromStr;

use oddsmith_application::sweep::{Axes, Axis};
use oddsmith_application::{Error, Problems, Result, Solver, names};

use super::plan::Plan;
use super::variation::{self, EVERY, Variation};
use crate::number;
use crate::report::Topic;
use crate::workbench::{Answer, Workbench};

const NO_AND_YES: [&str; 2] = ["no", "yes"];

type Setter<Q> = dyn Fn(&mut Q, &str) -> Result<()> + Send + Sync;

/// One thing that may be varied in a request of type `Q`.
pub(super) struct Knob<Q> {
    name: String,
    alias: Option<String>,
    set: Box<Setter<Q>>,
    /// What the request already has for it.
    given: Option<String>,
    /// What `*` stands for.
    every: Vec<String>,
}

/// A request, with the knobs that are turned and the values of each.
pub(super) struct Panel<Q> {
    base: Q,
    axes: Axes,
    /// Each with its axis, in the order in which they are turned.
    knobs: Vec<(usize, Knob<Q>)>,
}

impl<Q> Knob<Q> {
    pub(super) fn new(
        name: &str,
        set: impl Fn(&mut Q, &str) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let set = Box::new(set);
        Self { name: name.to_owned(), alias: None, set, given: None, every: Vec::new() }
    }

    /// One that takes any text, which the question then reads.
    pub(super) fn of_text(
        name: &str,
        set: impl Fn(&mut Q, String) + Send + Sync + 'static,
    ) -> Self {
        Self::reading(name, |text| Ok(text.to_owned()), set)
    }

    pub(super) fn of_whole<T: FromStr + 'static>(name: &str, set: fn(&mut Q, T)) -> Self
    where
        Q: 'static,
    {
        let read = |text: &str| {
            text.parse().map_err(|_| match text.parse::<i128>() {
                Ok(_) => format!("{text} is out of range"),
                Err(_) => format!("expected a whole number, found \"{}\"", names::shortened(text)),
            })
        };
        Self::reading(name, read, set)
    }

    pub(super) fn of_flag(name: &str, set: impl Fn(&mut Q, bool) + Send + Sync + 'static) -> Self {
        Self::reading(name, number::flag, set).over(NO_AND_YES)
    }

    fn reading<T: 'static>(
        name: &str,
        read: fn(&str) -> Result<T, String>,
        set: impl Fn(&mut Q, T) + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move |request, text| {
            read(text).map(|value| set(request, value)).map_err(Error::invalid)
        })
    }

    /// The same knob, of something larger that holds its request.
    pub(super) fn within<W: 'static>(self, request: fn(&mut W) -> &mut Q) -> Knob<W>
    where
        Q: 'static,
    {
        let Self { name, alias, set, given, every } = self;
        let set = Box::new(move |whole: &mut W, text: &str| set(request(whole), text));
        Knob { name, alias, set, given, every }
    }

    pub(super) fn also_called(self, alias: String) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// Says what the request has for it, which every variant replaces.
    pub(super) fn replacing(self, given: impl IntoIterator<Item: ToString>) -> Self {
        let given: Vec<String> = given.into_iter().map(|one| one.to_string()).collect();
        Self { given: Some(given.join(", ")).filter(|text| !text.is_empty()), ..self }
    }

    /// Says whether the request has this flag, which every variant replaces.
    pub(super) fn replacing_flag(self, is_given: bool) -> Self {
        self.replacing(is_given.then_some("yes"))
    }

    /// Says what `*` stands for.
    pub(super) fn over(self, every: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { every: every.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether these values of it name things of a list, such as weapons.
    fn names(&self, axis: &Axis) -> bool {
        let is_name = |value: &String| number::number(value, Some('.')).is_err();
        !self.every.is_empty() && self.every != NO_AND_YES && axis.values.iter().any(is_name)
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        let key = names::bare_key(name);
        [&self.name].into_iter().chain(&self.alias).any(|known| names::bare_key(known) == key)
    }

    fn axis(&self, Variation { name, values }: Variation) -> Result<Axis> {
        if !values.iter().any(|value| value == EVERY) {
            return Ok(Axis::new(&name, values));
        } else if self.every.is_empty() {
            let message = format!("{name} has no list for * to stand for; give its values");
            return Err(variation::fault(message));
        }
        let is_new = |value: &&String| !values.contains(value);
        let each = |value: &String| match value.as_str() {
            EVERY => self.every.iter().filter(is_new).cloned().collect(),
            _ => vec![value.clone()],
        };
        Ok(Axis::new(&name, values.iter().flat_map(each).collect()))
    }
}

impl<Q: Clone + Send + Sync + 'static> Panel<Q> {
    /// Finds the knob of each variation. Of two with one name the earlier is meant, and an earlier
    /// one is turned first. `advice` follows the message about a name that none has.
    pub(super) fn new(
        base: Q,
        knobs: Vec<Knob<Q>>,
        variations: Vec<Variation>,
        advice: &str,
        bench: &Workbench<'_>,
    ) -> Result<Self> {
        let mut problems = Problems::default();
        let mut axis_of_knob = vec![None; knobs.len()];
        let mut axes = Vec::new();
        for variation in variations {
            let name = &variation.name;
            let found = match knobs.iter().position(|knob| knob.is_called(name)) {
                Some(place) if axis_of_knob[place].is_some() => Err(variation::varied_twice(name)),
                Some(place) => Ok(place),
                None => Err(unknown(name, &knobs, advice)),
            };
            let Some(place) = problems.keep(found) else { continue };
            axis_of_knob[place] = Some(axes.len());
            if let Some(given) = &knobs[place].given {
                let given = names::shortened(given);
                bench.note([variation::note(format!("{name} is varied, so {given} is not used"))]);
            }
            axes.extend(problems.keep(knobs[place].axis(variation)));
        }
        problems.check()?;
        let turned = axis_of_knob.into_iter().zip(knobs);
        let knobs = turned.filter_map(|(axis, knob)| Some((axis?, knob))).collect();
        Ok(Self { base, axes: Axes::new(axes)?, knobs })
    }

    /// The axis that turns the knob of this name, if any does.
    pub(super) fn axis_of(&self, name: &str) -> Option<usize> {
        self.knobs.iter().find(|(_, knob)| knob.name == name).map(|(axis, _)| *axis)
    }

    /// The plan that has `answer` answer the request of each variant.
    pub(super) fn into_plan(
        self,
        title: String,
        topic: Topic,
        answer: impl Fn(Q, &Solver) -> Result<Answer> + Send + Sync + 'static,
    ) -> Plan {
        let is_named = |(axis, knob): &&(usize, Knob<Q>)| knob.names(&self.axes.all()[*axis]);
        let named_axes = self.knobs.iter().filter(is_named).map(|(axis, _)| *axis).collect();
        let mut plan = Plan::new(title, topic, self.axes.clone(), move |places, solver| {
            let mut request = self.base.clone();
            for (axis, knob) in &self.knobs {
                (knob.set)(&mut request, &self.axes.all()[*axis].values[places[*axis]])?;
            }
            answer(request, solver)
        });
        plan.named_axes = named_axes;
        plan
    }
}

fn unknown<Q>(name: &str, knobs: &[Knob<Q>], advice: &str) -> Error {
    let mut known: Vec<&str> = Vec::new();
    for knob in knobs {
        let spelling = knob.alias.as_ref().filter(|_| name.contains('.')).unwrap_or(&knob.name);
        if !known.contains(&spelling.as_str()) {
            known.push(spelling);
        }
    }
    let advice = if names::nearest(name, known.iter().copied()).is_some() { "" } else { advice };
    variation::fault(names::unknown("name", name, known) + advice)
}
