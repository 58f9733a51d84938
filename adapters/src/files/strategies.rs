//! Strategies as TOML or JSON: one, or a list under `strategies`.

use oddsmith_application::{Error, Result};
use oddsmith_domain::strategy::{Ratios, Strategy};
use serde_json::{Value, json};

use super::TextFile;
use super::document::Node;
use super::fields::{Field, Origin};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// The strategies of a file, or every fault in it.
pub fn parse(file: &TextFile) -> Result<Vec<Strategy>> {
    Origin::file(&file.name).read(&Node::parse(file)?, None, |fields| {
        fields.version("strategy", FORMAT)?;
        match fields.get("strategies") {
            Some(list) => fields.allow(&["format", "strategies"]).map(|_| list.list(read)),
            None => read(fields).map(|one| vec![one]),
        }
    })
}

fn read(fields: &Field<'_>) -> Option<Strategy> {
    fields.allow(&["code", "name", "effects", "ratios", "combos", "format"])?;
    let (code, name) = (
        fields.require("code").and_then(|code| code.text()),
        fields.require("name").and_then(|name| name.text()),
    );
    let effects = fields
        .require("effects")
        .map(|effects| effects.list(|effect| effect.text().map(str::to_owned)));
    let ratios = fields.require("ratios").and_then(|field| {
        let three = field.list(|percent| percent.whole(0..=100)).try_into().ok();
        field.check(
            Ratios::new(three.or_else(|| {
                field.fail("expected three percentages: starters, extenders, hand traps")
            })?)
            .map_err(Error::invalid),
        )
    });
    let mut strategy = Strategy::new(code?, name?, effects?, ratios?);
    fields.each("combos", |combo| {
        let text = |key| combo.require(key)?.text();
        let weight =
            combo.allow(&["parent", "child", "weight"])?.require("weight")?.whole(0..=u32::MAX)?;
        combo.check(
            strategy.set_combo(text("parent")?, text("child")?, weight).map_err(Error::invalid),
        )
    });
    Some(strategy)
}

pub(crate) fn to_json(strategy: &Strategy) -> Value {
    let combos = strategy
        .combos()
        .iter()
        .map(|combo| json!({"parent": combo.parent, "child": combo.child, "weight": combo.weight}));
    json!({
        "code": strategy.code, "name": strategy.name, "effects": strategy.effects(), "ratios": strategy.ratios.get(),
        "combos": combos.collect::<Value>(),
    })
}

/// A file that holds these strategies, in JSON or else in TOML.
pub fn write(strategies: &[Strategy], as_json: bool) -> String {
    let file =
        json!({"format": FORMAT, "strategies": strategies.iter().map(to_json).collect::<Value>()});
    if as_json { format!("{file:#}\n") } else { toml::to_string(&file).unwrap_or_default() }
}
