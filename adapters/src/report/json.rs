//! JSON whose long lists are made as they are written, so that memory stays bounded.

use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use oddsmith_application::{Problem, Wording};
use oddsmith_domain::Fraction;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::line::Line;

pub(super) type Rows<'a, T> = Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>;

pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Json<'a>);

pub(super) enum Json<'a> {
    Value(Value),
    /// A string that may end in advice.
    Line(Line),
    Object(Vec<(&'static str, Json<'a>)>),
    List(Rows<'a, Json<'a>>),
    /// A list whose maker hands over each item in turn.
    Stream(Box<dyn Fn(Sink<'_, 'a>) + 'a>),
}

/// An object whose values are anything that converts into [`Json`].
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::report::json::Json::Object(vec![$(($key, $value.into())),*])
    };
}
pub(super) use object;

impl<'a> Json<'a> {
    pub(super) fn list<I>(items: impl Fn() -> I + 'a) -> Self
    where
        I: Iterator<Item: Into<Json<'a>>> + 'a,
    {
        Self::List(Box::new(move || Box::new(items().map(|item| item.into()))))
    }

    pub(super) fn stream(make: impl Fn(Sink<'_, 'a>) + 'a) -> Self {
        Self::Stream(Box::new(make))
    }

    pub(super) fn or_null(json: Option<Self>) -> Self {
        json.unwrap_or(Self::Value(Value::Null))
    }

    pub(super) fn insert(&mut self, key: &'static str, value: impl Into<Self>) {
        if let Self::Object(members) = self {
            members.push((key, value.into()));
        }
    }

    /// Adds the members of another object.
    pub(super) fn extend(&mut self, other: Self) {
        if let (Self::Object(members), Self::Object(more)) = (self, other) {
            members.extend(more);
        }
    }

    pub(super) fn write(&self, wording: Wording, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        serde_json::to_writer(&mut out, &Worded { json: self, wording })?;
        writeln!(out)?;
        out.flush()
    }
}

impl<T: Into<Value>> From<T> for Json<'_> {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

/// JSON whose advice is in the words of one front end.
struct Worded<'j, 'a> {
    json: &'j Json<'a>,
    wording: Wording,
}

impl Serialize for Worded<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wording = self.wording;
        match self.json {
            Json::Value(value) => value.serialize(serializer),
            Json::Line(line) => line.worded(wording).serialize(serializer),
            Json::Object(members) => serializer
                .collect_map(members.iter().map(|(key, json)| (key, Worded { json, wording }))),
            Json::List(items) => {
                let mut list = serializer.serialize_seq(None)?;
                for item in items() {
                    list.serialize_element(&Worded { json: &item, wording })?;
                }
                list.end()
            }
            Json::Stream(make) => {
                let mut list = serializer.serialize_seq(None)?;
                // The maker cannot be stopped, so after a failure its items are dropped.
                let mut written = Ok(());
                make(&mut |item| {
                    if written.is_ok() {
                        written = list.serialize_element(&Worded { json: &item, wording });
                    }
                });
                written.and_then(|()| list.end())
            }
        }
    }
}

pub(super) fn problems<'a>(problems: &[Problem]) -> Json<'a> {
    let problems: Rc<[Problem]> = problems.into();
    Json::list(move || {
        let problems = problems.clone();
        (0..problems.len()).map(move |index| problem(&problems[index]))
    })
}

fn problem<'a>(problem: &Problem) -> Json<'a> {
    let message = match &problem.hint {
        Some(hint) => Line::phrase(&problem.message, hint.clone()),
        None => Line::from(&problem.message),
    };
    object! {
        "file": problem.file.as_deref(),
        "line": problem.line,
        "entry": problem.entry.as_deref(),
        "field": problem.field.as_deref(),
        "message": Json::Line(message),
    }
}

/// A whole number stays one.
pub(super) fn number(number: Fraction) -> Value {
    number.whole().map_or_else(|| number.to_f64().into(), Value::from)
}
