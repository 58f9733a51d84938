//! One JSON object, whose fields are dealt out to several structs.
//!
//! serde's `flatten` does that too, but it cannot refuse an unknown field, nor tell which field
//! holds a faulty value.

use std::fmt;

use oddsmith_application::{Error, Problem, Problems, Result, names};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;

/// More than any call has, so that an object with more is faulty whatever they are.
const MOST_FIELDS: usize = 100;

type Member<'a> = (String, &'a RawValue);

pub(super) struct Object<'a> {
    members: Vec<Member<'a>>,
    /// The fields of the structs so far.
    known: Vec<&'static str>,
    /// The field whose value is being read.
    reading: Option<String>,
    problems: Problems,
}

impl<'a> Object<'a> {
    pub(super) fn parse(json: &'a str) -> Result<Self> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let parsed = parser.deserialize_map(Members).and_then(|all| parser.end().map(|()| all));
        let members = parsed.map_err(|error| Error::invalid(format!("faulty JSON: {error}")))?;
        Ok(Self { members, known: Vec::new(), reading: None, problems: Problems::default() })
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.members.iter().any(|member| member.0 == field && is_given(member))
    }

    /// Reads the fields that a struct has. A fault waits for [`Self::finish`].
    pub(super) fn take<T: DeserializeOwned + Default>(&mut self) -> T {
        T::deserialize(&mut *self).unwrap_or_else(|error| {
            // Its line and column are those within the one value.
            let place = format!(" at line {} column {}", error.line(), error.column());
            let mut problem = Problem::new(error.to_string().trim_end_matches(&place));
            problem.field = self.reading.take();
            self.problems.error(problem);
            T::default()
        })
    }

    /// Fails with every field that no struct has, and every fault of the others.
    pub(super) fn finish(mut self) -> Result<()> {
        let names = self.members.iter().map(|(name, _)| name.as_str());
        let unknown = names.filter(|name| !self.known.contains(name));
        let fault = |name| Problem::new(names::unknown("field", name, self.known.iter().copied()));
        self.problems.errors.splice(0..0, unknown.map(fault));
        self.problems.check()
    }
}

/// Null is the same as no field.
fn is_given((_, value): &Member<'_>) -> bool {
    value.get() != "null"
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            if members.len() == MOST_FIELDS {
                return Err(de::Error::custom(format!("more than {MOST_FIELDS} fields")));
            }
            members.push(member);
        }
        Ok(members)
    }
}

impl<'de> Deserializer<'de> for &mut Object<'de> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.known.extend(fields);
        let is_its = |member: &&Member<'_>| fields.contains(&member.0.as_str()) && is_given(member);
        let members = self.members.iter().filter(is_its);
        visitor.visit_map(Group { members, next: None, reading: &mut self.reading })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only a struct takes fields"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The members that one struct takes.
struct Group<'o, 'de, I> {
    members: I,
    next: Option<&'o Member<'de>>,
    reading: &'o mut Option<String>,
}

impl<'o, 'de, I: Iterator<Item = &'o Member<'de>>> MapAccess<'de> for Group<'o, 'de, I> {
    type Error = serde_json::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Self::Error> {
        self.next = self.members.next();
        self.next.map(|(name, _)| seed.deserialize(name.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, Self::Error> {
        let (name, value) = self.next.take().expect("a key comes before its value");
        seed.deserialize(*value).inspect_err(|_| *self.reading = Some(name.clone()))
    }
}
