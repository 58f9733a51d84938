//! EDOPro's and YGOPro's database, whose columns are bit fields.
//!
//! The table `datas` has a card's figures and `texts` its name and text. The meanings of the bits
//! are those of the games' own constants.

use std::fmt::Display;
use std::path::Path;

use oddsmith_application::library::cards::{Batch, Listing, Patch};
use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::card::{Attribute, CardKind, CardType, Marker, Passcode, Race, Region, Stat};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, Row};

use super::batch::{FIRST_UNOFFICIAL_PASSCODE, NOT_FOR_DECKS, empty_batch};

/// Many times the cards that there are.
const MOST_ROWS: usize = 300_000;
/// Bits of `ot`, the column that says where a card is released.
const REGIONS: [(i64, Region); 2] = [(2, Region::Tcg), (1, Region::Ocg)];
const PRE_RELEASE: i64 = 0x100;
/// Bits of `type`.
const KINDS: [(i64, CardKind); 3] =
    [(1, CardKind::Monster), (2, CardKind::Spell), (4, CardKind::Trap)];
const SKILL_OR_ACTION: i64 = 0x1800_0000;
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
/// Bits of `def`, which a Link Monster has no other use for.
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
/// `level` has the Level in its lowest byte, and the Pendulum Scales this many bits up.
const LEFT_SCALE_SHIFT: u32 = 24;
const RIGHT_SCALE_SHIFT: u32 = 16;

const SELECT_CARDS: &str = "
    SELECT datas.id, ot, alias, setcode, type, atk, def, level, race, attribute, name, \"desc\"
    FROM datas LEFT JOIN texts ON texts.id = datas.id LIMIT ?";

/// The columns of [`SELECT_CARDS`], in its order.
#[derive(Clone, Copy)]
enum Column {
    Id,
    Release,
    Alias,
    Setcodes,
    Type,
    Atk,
    Def,
    Level,
    Race,
    Attribute,
    Name,
    Text,
}

/// Reads the database at `path`, which messages call `name`.
pub(super) fn read(path: &Path, name: &str) -> Result<Batch> {
    let refuse = |cause: &dyn Display| {
        Error::from(Problem::new(format!("cannot be read as a .cdb: {cause}")).in_file(name, None))
    };
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
        .map_err(|error| refuse(&error))?;
    if !has_both_tables(&db).map_err(|error| refuse(&error))? {
        return Err(refuse(&"it lacks the tables datas and texts"));
    }
    let batch = read_rows(&db, name).map_err(|error| refuse(&error))?;
    if batch.listings.len() + batch.skipped.len() > MOST_ROWS {
        return Err(Error::TooLarge(format!("{name} is past the limit of {MOST_ROWS} cards")));
    }
    Ok(batch)
}

/// They must be stored tables, because a view in their place could compute for ever.
fn has_both_tables(db: &Connection) -> rusqlite::Result<bool> {
    let sql = "SELECT count(*) = 2 FROM sqlite_schema
               WHERE type = 'table' AND rootpage > 0 AND lower(name) IN ('datas', 'texts')";
    db.query_row(sql, [], |row| row.get(0))
}

/// Reads up to one row past the limit, which is enough to tell that it is passed.
fn read_rows(db: &Connection, source: &str) -> rusqlite::Result<Batch> {
    let mut batch = empty_batch(source);
    let mut statement = db.prepare(SELECT_CARDS)?;
    let mut rows = statement.query([MOST_ROWS as i64 + 1])?;
    while let Some(row) = rows.next()? {
        match listing(row) {
            Ok(listing) => batch.listings.push(listing),
            Err(reason) => batch.skipped.push((reason.to_owned(), name_or_passcode(row))),
        }
    }
    Ok(batch)
}

/// The card of a row, or why it is skipped.
fn listing(row: &Row<'_>) -> Result<Listing, &'static str> {
    let type_bits = integer(row, Column::Type);
    let kind = kind(type_bits).ok_or(NOT_FOR_DECKS)?;
    let id = passcode(integer(row, Column::Id)).ok_or("its passcode is out of range")?;
    let name = text(row, Column::Name);
    if name.is_empty() {
        return Err("it has no name");
    }

    let mut patch = Patch::default();
    patch.kind = Some(kind);
    let mut types = meanings_of(type_bits, TYPES);
    types.retain(|card_type| card_type.suits(kind));
    patch.types = Some(types);
    patch.race = meaning_of_lowest_bit(integer(row, Column::Race), Race::ALL);
    patch.attribute = meaning_of_lowest_bit(integer(row, Column::Attribute), Attribute::ALL);
    let level = integer(row, Column::Level);
    patch.level = Some(level as u8);
    patch.scales = Some(((level >> LEFT_SCALE_SHIFT) as u8, (level >> RIGHT_SCALE_SHIFT) as u8));
    patch.atk = Some(stat(integer(row, Column::Atk)));
    let def = integer(row, Column::Def);
    patch.def = Some(stat(def));
    patch.markers = Some(meanings_of(def, MARKERS));
    patch.alias = Some(passcode(integer(row, Column::Alias)));
    patch.regions = Some(regions(id, &name, integer(row, Column::Release)));
    patch.name = Some(name);
    patch.text = Some(text(row, Column::Text));

    let mut listing = Listing::new(id, patch);
    listing.setcodes = Some(setcodes(integer(row, Column::Setcodes)));
    Ok(listing)
}

fn name_or_passcode(row: &Row<'_>) -> String {
    let name = text(row, Column::Name);
    if name.is_empty() { integer(row, Column::Id).to_string() } else { name }
}

/// SQLite lets any column hold any type, so a cell is taken for what it can be read as.
fn text(row: &Row<'_>, column: Column) -> String {
    match row.get_ref(column as usize) {
        Ok(ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => {
            let text = String::from_utf8_lossy(bytes);
            text.replace("\r\n", "\n").replace('\u{a0}', " ").trim().to_owned()
        }
        Ok(ValueRef::Integer(number)) => number.to_string(),
        _ => String::new(),
    }
}

/// The number in a cell, or in its text. Anything else is 0.
fn integer(row: &Row<'_>, column: Column) -> i64 {
    row.get(column as usize).unwrap_or_else(|_| text(row, column).parse().unwrap_or(0))
}

fn kind(type_bits: i64) -> Option<CardKind> {
    if type_bits & SKILL_OR_ACTION != 0 {
        return None;
    }
    KINDS.into_iter().find(|(bit, _)| type_bits & bit != 0).map(|(_, kind)| kind)
}

fn passcode(number: i64) -> Option<Passcode> {
    u32::try_from(number).ok().filter(|&number| number > 0).map(Passcode)
}

/// "?" is written as a negative number.
fn stat(number: i64) -> Stat {
    u32::try_from(number).map_or(Stat::Unknown, Stat::Value)
}

/// Where a card may be played. One that is not official has no such place.
fn regions(id: Passcode, name: &str, release_bits: i64) -> Vec<Region> {
    let is_official = id.0 < FIRST_UNOFFICIAL_PASSCODE
        && release_bits & PRE_RELEASE == 0
        && !name.ends_with("(Pre-Errata)");
    if is_official { meanings_of(release_bits, REGIONS) } else { Vec::new() }
}

/// The codes of up to four archetypes, which are packed into one number from its low end.
fn setcodes(packed: i64) -> Vec<u16> {
    let shifts = (0..i64::BITS).step_by(u16::BITS as usize);
    shifts.map(|shift| (packed >> shift) as u16).filter(|&code| code != 0).collect()
}

/// What the bits that are set stand for, in the domain's order.
fn meanings_of<T: Ord, const N: usize>(bits: i64, meanings: [(i64, T); N]) -> Vec<T> {
    let set = meanings.into_iter().filter(|(bit, _)| bits & bit != 0);
    let mut found: Vec<T> = set.map(|(_, meaning)| meaning).collect();
    found.sort_unstable();
    found
}

/// `all` must be in the order of its bits, as the domain's races and attributes are.
fn meaning_of_lowest_bit<T: Copy>(bits: i64, all: &[T]) -> Option<T> {
    all.get(bits.trailing_zeros() as usize).copied()
}
