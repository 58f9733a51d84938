//! EDOPro's and YGOPro's database, whose columns are bit fields.

use std::path::Path;

use oddsmith_application::library::cards::{Batch, Listing, Patch};
use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Marker, Passcode, Race, Region, Stat};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, Row};

use super::{NOT_FOR_DECKS, UNOFFICIAL, batch};
use crate::files::TextFile;

const MOST_ROWS: usize = 300_000;
const KINDS: [(i64, CardKind); 3] =
    [(1, CardKind::Monster), (2, CardKind::Spell), (4, CardKind::Trap)];
const SKILL_OR_ACTION: i64 = 0x1800_0000;
const PRE_RELEASE: i64 = 0x100;
const TYPES: [(i64, CardType); 21] = {
    use CardType::*;
    [
        (0x10, Normal),
        (0x20, Effect),
        (0x40, Fusion),
        (0x80, Ritual),
        (0x200, Spirit),
        (0x400, Union),
        (0x800, Gemini),
        (0x1000, Tuner),
        (0x2000, Synchro),
        (0x4000, Token),
        (0x1_0000, QuickPlay),
        (0x2_0000, Continuous),
        (0x4_0000, Equip),
        (0x8_0000, Field),
        (0x10_0000, Counter),
        (0x20_0000, Flip),
        (0x40_0000, Toon),
        (0x80_0000, Xyz),
        (0x100_0000, Pendulum),
        (0x200_0000, SpecialOnly),
        (0x400_0000, Link),
    ]
};
const MARKERS: [(i64, Marker); 8] = {
    use Marker::*;
    [
        (1, BottomLeft),
        (2, Bottom),
        (4, BottomRight),
        (8, Left),
        (0x20, Right),
        (0x40, TopLeft),
        (0x80, Top),
        (0x100, TopRight),
    ]
};

pub(super) fn read(path: &Path, name: &str) -> Result<Batch> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::from(Problem::new(format!("cannot be read as a .cdb: {cause}")).in_file(name, None))
    };
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
        .map_err(|error| refuse(&error))?;
    // A view in their place could compute for ever.
    let tables = "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND lower(name) IN ('datas', 'texts')";
    if db.query_row(tables, [], |row| row.get::<_, i64>(0)).map_err(|error| refuse(&error))? != 2 {
        return Err(refuse(&"it lacks the tables datas and texts"));
    }
    let batch = rows(&db, name).map_err(|error| refuse(&error))?;
    if batch.listings.len() + batch.skipped.len() > MOST_ROWS {
        return Err(Error::TooLarge(format!("{name} is past the limit of {MOST_ROWS} cards")));
    }
    Ok(batch)
}

fn rows(db: &Connection, name: &str) -> rusqlite::Result<Batch> {
    let mut statement = db.prepare(
        "SELECT datas.id, ot, alias, setcode, type, atk, def, level, race, attribute, name, \"desc\"
         FROM datas LEFT JOIN texts ON texts.id = datas.id LIMIT ?",
    )?;
    let mut batch = batch(name);
    for read in statement.query_map([MOST_ROWS as i64 + 1], |row| Ok(listing(row)))? {
        match read? {
            Ok(listing) => batch.listings.push(listing),
            Err((reason, what)) => batch.skipped.push((reason.to_owned(), what)),
        }
    }
    Ok(batch)
}

fn listing(row: &Row<'_>) -> Result<Listing, (&'static str, String)> {
    let text = |column| match row.get_ref(column) {
        Ok(ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => String::from_utf8_lossy(bytes)
            .replace("\r\n", "\n")
            .replace('\u{a0}', " ")
            .trim()
            .to_owned(),
        Ok(ValueRef::Integer(number)) => number.to_string(),
        _ => String::new(),
    };
    let [id, ot, alias, setcode, bits, atk, def, level, race, attribute] =
        std::array::from_fn(|column| {
            row.get::<_, i64>(column).unwrap_or_else(|_| text(column).parse().unwrap_or(0))
        });
    let name = text(10);
    let skip = |reason| Err((reason, if name.is_empty() { id.to_string() } else { name.clone() }));
    let Some((_, kind)) =
        KINDS.into_iter().find(|(bit, _)| bits & bit != 0 && bits & SKILL_OR_ACTION == 0)
    else {
        return skip(NOT_FOR_DECKS);
    };
    let Some(id) = u32::try_from(id).ok().filter(|&id| id > 0) else {
        return skip("its passcode is out of range");
    };
    if name.is_empty() {
        return skip("it has no name");
    }

    let stat = |figure| u32::try_from(figure).map_or(Stat::Unknown, Stat::Value);
    let official = id < UNOFFICIAL && ot & PRE_RELEASE == 0 && !name.ends_with("(Pre-Errata)");
    let mut patch = Patch::default();
    patch.types = Some(set_in(bits, TYPES).into_iter().filter(|own| own.suits(kind)).collect());
    // Both lists are in the order of their bits.
    patch.race = Race::ALL.get(race.trailing_zeros() as usize).copied();
    patch.attribute = Attribute::ALL.get(attribute.trailing_zeros() as usize).copied();
    (patch.kind, patch.level, patch.scales) =
        (Some(kind), Some(level as u8), Some(((level >> 24) as u8, (level >> 16) as u8)));
    (patch.atk, patch.def, patch.markers) =
        (Some(stat(atk)), Some(stat(def)), Some(set_in(def, MARKERS)));
    patch.alias = Some(u32::try_from(alias).ok().filter(|&alias| alias > 0).map(Passcode));
    patch.regions =
        Some(set_in(if official { ot } else { 0 }, [(2, Region::Tcg), (1, Region::Ocg)]));
    (patch.name, patch.text) = (Some(name), Some(text(11)));
    let mut listing = Listing::new(Passcode(id), patch);
    listing.setcodes = Some(
        (0..4).map(|place| (setcode >> (16 * place)) as u16).filter(|&code| code != 0).collect(),
    );
    Ok(listing)
}

fn set_in<T: Ord, const N: usize>(bits: i64, meanings: [(i64, T); N]) -> Vec<T> {
    let mut set: Vec<T> = meanings
        .into_iter()
        .filter(|(bit, _)| bits & bit != 0)
        .map(|(_, meaning)| meaning)
        .collect();
    set.sort_unstable();
    set
}

/// The `!setname 0x10f2 Pendulum Dragon` lines of a `strings.conf`.
pub(super) fn setnames(file: &TextFile) -> Result<Batch> {
    let mut batch = batch(&file.name);
    for (number, line) in (1..).zip(file.text.lines()) {
        let Some(rest) = line.strip_prefix("!setname") else { continue };
        let (code, name) = rest.trim().split_once(char::is_whitespace).unwrap_or_default();
        // YGOPro puts the Japanese name after a tab.
        match (
            u16::from_str_radix(code.trim_start_matches("0x"), 16),
            name.trim().split('\t').next().unwrap_or_default(),
        ) {
            (Ok(code), name) if !name.is_empty() => {
                drop(batch.setnames.insert(code, name.to_owned()))
            }
            _ => batch
                .skipped
                .push(("a !setname needs a code and a name".to_owned(), format!("line {number}"))),
        }
    }
    Ok(batch)
}
