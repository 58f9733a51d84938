//! The format and the siding plans of a deck in JSON.

use oddsmith_application::library::decks::{Going, KeptFormat, SidingPlan};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::{Passcode, Region};
use oddsmith_domain::deck::Siding;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenFormat {
    banlist: Option<String>,
    region: Option<String>,
    points: Option<u32>,
    /// This is about the library that wrote the file.
    #[serde(rename = "banlist_removed")]
    _is_removed: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPlan {
    name: String,
    going: Option<String>,
    #[serde(rename = "out")]
    leaving: Vec<WrittenCard>,
    #[serde(rename = "in")]
    entering: Vec<WrittenCard>,
    /// These two are worked out anew from the cards.
    #[serde(rename = "fits")]
    _fits: Option<IgnoredAny>,
    #[serde(rename = "faults")]
    _faults: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCard {
    id: u32,
    copies: std::num::NonZeroU32,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
}

pub(super) fn format(json: &RawValue) -> Result<KeptFormat> {
    let written: WrittenFormat = read(json)?;
    let region = |id: String| names::choose("region", &id, Region::ALL, Region::id);
    let mut format = KeptFormat::default();
    format.points = written.points;
    format.banlist = written.banlist;
    format.region = written.region.map(region).transpose()?;
    Ok(format)
}

pub(super) fn plans(json: &RawValue) -> Result<Vec<SidingPlan>> {
    let cards = |cards: Vec<WrittenCard>| {
        cards.iter().map(|card| (Passcode(card.id), card.copies.get())).collect()
    };
    let mut plans = Vec::new();
    for WrittenPlan { name, going, leaving, entering, .. } in read::<Vec<_>>(json)? {
        let going = going.as_deref().map(Going::called).transpose()?;
        plans.push(SidingPlan::new(&name, going, Siding::new(cards(leaving), cards(entering))));
    }
    Ok(plans)
}

fn read<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|error| {
        // The place that the parser gives is within this value, and not within the file.
        let message = error.to_string();
        Error::invalid(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    })
}
