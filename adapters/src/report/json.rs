//! JSON whose long lists are made as they are written, so that memory stays bounded.

use std::io::{self, BufWriter, Write};

use oddsmith_application::Problem;
use oddsmith_domain::Fraction;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub(super) type Rows<'a, T> = Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>;

pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Json<'a>);

pub(super) enum Json<'a> {
    Value(Value),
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

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        serde_json::to_writer(&mut out, self)?;
        writeln!(out)?;
        out.flush()
    }
}

impl<T: Into<Value>> From<T> for Json<'_> {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => value.serialize(serializer),
            Self::Object(members) => serializer.collect_map(members.iter().map(|(k, v)| (k, v))),
            Self::List(items) => serializer.collect_seq(items()),
            Self::Stream(make) => {
                let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
                make(&mut |item| {
                    if written.is_ok() {
                        written = list.serialize_element(&item);
                    }
                });
                written.and_then(|()| list.end())
            }
        }
    }
}

pub(super) fn problems(problems: &[Problem]) -> Value {
    let each = |p: &Problem| json!({"file": p.file, "line": p.line, "entry": p.entry, "field": p.field, "message": p.message});
    problems.iter().map(each).collect()
}

/// A whole number stays one.
pub(super) fn number(number: Fraction) -> Value {
    number.whole().map_or_else(|| number.to_f64().into(), Value::from)
}
