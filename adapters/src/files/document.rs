//! TOML and JSON as one tree that remembers its lines and its numbers' digits.

use std::fmt;
use std::rc::Rc;

use oddsmith_application::{Result, names};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::TextFile;
use super::text::Lines;

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// From 1; 0 for what was not read from a file.
    pub(crate) line: usize,
    pub(crate) value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    /// As written, so that a decimal is read exactly.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The [`names::bare_key`] of `written`.
    pub(crate) key: Rc<str>,
    pub(crate) written: Rc<str>,
    pub(crate) node: Node,
}

impl Entry {
    pub(crate) fn new(written: &str, node: Node) -> Self {
        Self { key: names::bare_key(written).into(), written: written.into(), node }
    }
}

impl Node {
    /// Parses JSON if the file is named or starts like it, and TOML otherwise.
    pub(crate) fn parse(file: &TextFile) -> Result<Self> {
        let lines = Lines::new(&file.text);
        if file.extension() == "json" || file.text.trim_start().starts_with('{') {
            let raw =
                serde_json::from_str(&file.text).map_err(|error| json_problem(file, &error))?;
            return from_json(file, raw, &lines, 0);
        }
        let table = DeTable::parse(&file.text).map_err(|error| {
            let problem = file.problem(error.span().map(|s| lines.at(s.start)), error.message());
            error
                .span()
                .into_iter()
                .fold(problem, |problem, span| problem.pointing(&file.text, span))
        })?;
        Ok(from_toml(&DeValue::Table(table.into_inner()), 1, &lines))
    }

    pub(crate) fn text(text: &str) -> Self {
        Self { line: 0, value: Value::Text(text.to_owned()) }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The value under `name`, unless it is absent or null.
    pub(crate) fn get(&self, name: &str) -> Option<&Entry> {
        let key = names::bare_key(name);
        let found = self.entries().iter().find(|entry| *entry.key == key);
        found.filter(|entry| !matches!(entry.node.value, Value::Null))
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        let (Value::Table(entries), key) = (&mut self.value, names::bare_key(name)) else {
            return None;
        };
        entries.iter_mut().find(|entry| *entry.key == key).map(|entry| &mut entry.node)
    }

    /// Gives a table this value under `name`, in place of any other.
    pub(crate) fn set(&mut self, name: &str, node: Self) {
        if let Value::Table(entries) = &mut self.value {
            let entry = Entry::new(name, node);
            entries.retain(|old| old.key != entry.key);
            entries.push(entry);
        }
    }

    /// The text of a value that is not a list or a table.
    pub(crate) fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            Value::Number(text) | Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Number(text) => {
                serde_json::from_str(text).unwrap_or_else(|_| text.as_str().into())
            }
            Value::Text(text) => text.as_str().into(),
            Value::List(nodes) => nodes.iter().map(Self::to_json).collect(),
            Value::Table(entries) => {
                entries.iter().map(|e| (&*e.written, e.node.to_json())).collect()
            }
        }
    }
}

fn from_toml(value: &DeValue<'_>, line: usize, lines: &Lines) -> Node {
    let child = |value: &toml::Spanned<DeValue<'_>>| {
        from_toml(value.get_ref(), lines.at(value.span().start), lines)
    };
    let value = match value {
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Float(number) => Value::Number(number.as_str().to_owned()),
        DeValue::Integer(number) => Value::Number(
            i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
        ),
        DeValue::Array(values) => Value::List(values.iter().map(child).collect()),
        DeValue::Table(table) => Value::Table(
            table.iter().map(|(key, value)| Entry::new(key.get_ref(), child(value))).collect(),
        ),
    };
    Node { line, value }
}

/// Each raw value is a slice of the file, which is how its line is known.
fn from_json(file: &TextFile, raw: &RawValue, lines: &Lines, depth: usize) -> Result<Node> {
    let text = raw.get();
    let line = lines.at(text.as_ptr().addr() - file.text.as_ptr().addr());
    if depth > MAX_DEPTH {
        return Err(file
            .problem(line, format!("nested past the limit of {MAX_DEPTH} levels"))
            .into());
    }
    let child = |raw| from_json(file, raw, lines, depth + 1);
    let fault = |error: serde_json::Error| file.problem(line, error);
    let value = match text.as_bytes().first() {
        Some(b'{') => {
            let members = serde_json::Deserializer::from_str(text).deserialize_map(Members);
            let entries = members.map_err(fault)?.into_iter();
            let entries = entries.map(|(key, raw)| Ok(Entry::new(&key, child(raw)?)));
            Value::Table(entries.collect::<Result<_>>()?)
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text).map_err(fault)?;
            Value::List(items.into_iter().map(child).collect::<Result<_>>()?)
        }
        Some(b'"') => Value::Text(serde_json::from_str(text).map_err(fault)?),
        Some(b'n') => Value::Null,
        Some(b't' | b'f') => Value::Bool(text == "true"),
        _ => Value::Number(text.to_owned()),
    };
    Ok(Node { line, value })
}

pub(crate) fn json_problem(
    file: &TextFile,
    error: &serde_json::Error,
) -> oddsmith_application::Problem {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let before: usize =
        file.text.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
    let offset = before + error.column().max(1) - 1;
    file.problem(error.line(), format!("not valid JSON: {cause}"))
        .pointing(&file.text, offset..offset + 1)
}

/// An object's members in order, repeated keys included.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
