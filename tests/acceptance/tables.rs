//! Tables as people save them give the clean file's result, or a message naming the cause.

use std::collections::BTreeSet;

use crate::support::{Scratch, assert_mentions, list};

const CLEAN: &str = "name,power,piercing\nÉpée,1000,yes\nBow,20,no\n";
const BALANCE: &str = "balance --weapons w.csv";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn ordinary_variations_give_the_clean_result() {
    let cells = |bytes: &[u8]| Scratch::new().write("w.csv", bytes).json(BALANCE)["cells"].take();
    let clean = cells(CLEAN.as_bytes());
    let weapons: BTreeSet<_> = list(&clean).iter().map(|cell| cell["weapon"].as_str()).collect();
    assert_eq!(weapons, [Some("Épée"), Some("Bow")].into());

    let mut variants: Vec<Vec<u8>> = [
        "\u{feff}name,power,piercing\r\nÉpée,1000,yes\r\nBow,20,no",
        "name,power,piercing\rÉpée,1000,TRUE\rBow,20,FALSE\r",
        "sep=;\nNAME;Power;Piercing\nÉpée;1 000;oui\nBow;20,0;non\n",
        "Piercing\tnotes\t Power (base) \tName\n\
         x\t\"two\nlines, quoted\"\t1000\tÉpée\n\t\t20%\tBow\n",
        "Weapons, version 2\n,,\nname,power,piercing,,\n\nÉpée,1000 (Strong),1,,\n,,\nBow,20\n",
        "Name\nname,power,piercing\nÉpée,1000,yes\nname,power,piercing\nBow,20,no\nTotal,1020,\n",
        "```csv\nname,power,piercing\nÉpée,1\u{a0}000,yes\nBow,20,no\n```\n",
        "name, power, piercing\n\"Épée\", \"1000\", yes\n# spare\nBow, 2E+1, no\n",
        "name,power,piercing,weight\nÉpée,\"1,000\",yes,2.5\nBow,20,no,1\n",
    ]
    .map(|text| text.as_bytes().to_vec())
    .into();
    variants.push(b"name,power,piercing\n\xC9p\xE9e,1000,yes\nBow,20,no\n".to_vec());
    variants.push(utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes));
    variants.push(utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes));
    variants.push(utf16(CLEAN, u16::to_le_bytes));
    for variant in variants {
        assert_eq!(cells(&variant), clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_named() {
    for (text, cause) in [
        ("name;power\nSword;1.200\n", "line 2: Sword: power: \"1.200\" is ambiguous"),
        ("name,power\nSword,20,5\n", "line 2: \"5\" is past the header's 2 columns"),
        ("name,power\nSword,2.5\n", "expected a whole number"),
        ("name,power\n\"Sword,5\nBow,6\n", "line 2: a quote opens here"),
        ("name,power,Power\nSword,1,2\n", "mean the same"),
        ("name,damage\nSword,1\n", "no column for \"power\""),
        ("Sword,1\nBow,2\n", "no column for \"name\""),
        (
            "name,power,piercing\r\n\r\nSword,1,maybe\r\n",
            "line 3: Sword: piercing: expected yes or no",
        ),
        ("name,power\n,1\n", "line 2: \"name\" is missing"),
        ("PK\u{3}\u{4}", "save the sheet as CSV"),
        ("", "the file is empty"),
    ] {
        Scratch::new().write("w.csv", text).refused(BALANCE, &[cause]);
    }
}

#[test]
fn a_blank_statistic_or_a_misspelt_column_is_noted() {
    let run = Scratch::new().write("w.csv", "name,power,magic_powr\nStick,,5\n").run(BALANCE);
    assert_eq!(run.status, 0);
    assert_mentions(
        &run.err,
        &["line 2: Stick: power: blank, read as 0", "did you mean \"magic_power\""],
    );
}
