//! Filters on the rows of a table.

use oddsmith_adapters::content::{Content, TableOptions};
use oddsmith_adapters::files::TextFile;
use oddsmith_application::Result;
use oddsmith_domain::damage::Rule;

use crate::support::assert_mentions;

const WEAPONS: &str = "\
name,power,tier,HP ≥ 100
Club,1,1,no
Axe,2,2.0,yes
Pike,3,10,no
Wand,4,Très rare,no
Fist,5,,no
";

fn weapons_passing(filters: &[&str]) -> Result<Vec<String>> {
    let mut options = TableOptions::default();
    options.weapons = Some(TextFile::decode("weapons.csv", WEAPONS.as_bytes())?);
    options.filters = filters.iter().map(|&filter| filter.to_owned()).collect();
    let tables = Content::default().tables(&Rule::standard(), &options)?;
    Ok(tables.weapons.into_iter().map(|weapon| weapon.item.name).collect())
}

#[test]
fn every_sign_compares_numbers_and_only_unequal_passes_other_cells() {
    for (signs, expected) in [
        (&["=", "=="][..], &["Axe"][..]),
        (&["!=", "≠"], &["Club", "Pike", "Wand", "Fist"]),
        (&["<"], &["Club"]),
        (&["<=", "≤"], &["Club", "Axe"]),
        (&[">"], &["Pike"]),
        (&[">=", "≥"], &["Axe", "Pike"]),
    ] {
        for sign in signs {
            assert_eq!(weapons_passing(&[&format!("tier {sign} 2")]).unwrap(), expected, "{sign}");
        }
    }
}

#[test]
fn texts_match_as_names_do() {
    assert_eq!(weapons_passing(&["tier=tres-RARE"]).unwrap(), ["Wand"]);
    assert_eq!(weapons_passing(&["tier="]).unwrap(), ["Fist"]);
}

#[test]
fn equalities_on_one_column_are_alternatives_and_other_filters_all_apply() {
    assert_eq!(weapons_passing(&["tier=1", "Tier==10"]).unwrap(), ["Club", "Pike"]);
    assert_eq!(weapons_passing(&["tier>1", "tier<10"]).unwrap(), ["Axe"]);
    assert_eq!(weapons_passing(&["tier=1", "tier=2", "power=2"]).unwrap(), ["Axe"]);
}

#[test]
fn a_header_may_hold_a_printed_sign() {
    assert_eq!(weapons_passing(&["HP ≥ 100=yes"]).unwrap(), ["Axe"]);
}

#[test]
fn a_filter_needs_a_sign_and_an_order_needs_a_number() {
    for (filter, cause) in [
        ("tier", "expected COLUMN=VALUE"),
        ("tier!2", "expected COLUMN=VALUE"),
        ("tier≥rare", "expected a number, found \"rare\""),
    ] {
        assert_mentions(&weapons_passing(&[filter]).unwrap_err().to_string(), cause);
    }
}
