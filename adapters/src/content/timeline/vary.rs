//! Variants of a scenario: `SOURCE.KEY=VALUES`.

use oddsmith_application::timeline::Variant;
use oddsmith_application::{Error, Result, names};

use super::{ScenarioFile, ScenarioReader};
use crate::arguments;
use crate::files::document::{Node, Value};

const MOST_VARIANTS: usize = 1000;

impl ScenarioReader<'_> {
    /// The scenario with each combination of the values.
    pub fn vary(self, file: &ScenarioFile, variations: &[String]) -> Result<Vec<Variant>> {
        let title = self.read(file)?.names.title;
        let mut axes = Vec::new();
        for text in variations {
            let parts = text
                .split_once('=')
                .and_then(|(path, values)| Some((path.rsplit_once('.')?, values)));
            let ((source, key), values) = parts.ok_or_else(|| {
                Error::invalid(format!(
                    "expected SOURCE.KEY=VALUES, as in arrows.cooldown=5,10; found \"{}\"",
                    names::shortened(text)
                ))
            })?;
            axes.push((source.trim(), key.trim(), arguments::values(values, MOST_VARIANTS)?));
        }
        let count =
            axes.iter().try_fold(1usize, |count, (.., values)| count.checked_mul(values.len()));
        let count = count.filter(|&count| count <= MOST_VARIANTS);
        let count = count.ok_or_else(|| {
            Error::TooLarge(format!("past the limit of {MOST_VARIANTS} variants"))
        })?;

        let variant = |number: usize| {
            let (mut changed, mut changes, mut stride) = (file.clone(), Vec::new(), count);
            for (source, key, values) in &axes {
                stride /= values.len();
                let value = &values[number / stride % values.len()];
                find_source(&mut changed.root, source)?.set(key, Node::text(value));
                changes.push((format!("{source}.{key}"), value.clone()));
            }
            let label: Vec<_> =
                changes.iter().map(|(path, value)| format!("{path}={value}")).collect();
            changed.name = format!("{} with {}", file.name, label.join(", "));
            let mut scenario = self.read(&changed)?;
            scenario.names.title.clone_from(&title);
            Ok(Variant::new(changes, scenario))
        };
        (0..count).map(variant).collect()
    }
}

fn find_source<'a>(root: &'a mut Node, wanted: &str) -> Result<&'a mut Node> {
    let sources = match root.get_mut("source") {
        Some(Node { value: Value::List(sources), .. }) => sources.as_mut_slice(),
        one => one.map(std::slice::from_mut).unwrap_or_default(),
    };
    let name = |source: &Node| {
        source.get("name").and_then(|name| name.node.scalar()).unwrap_or_default().to_owned()
    };
    let known: Vec<String> = sources.iter().map(name).collect();
    let place = known.iter().position(|name| names::key(name) == names::key(wanted));
    let unknown =
        || Error::NotFound(names::unknown("source", wanted, known.iter().map(String::as_str)));
    place.map(|place| &mut sources[place]).ok_or_else(unknown)
}
