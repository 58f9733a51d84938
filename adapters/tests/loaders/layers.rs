//! Content that is laid over the built-in content from memory.

use std::fs;

use oddsmith_adapters::content::Content;
use oddsmith_adapters::files::InputFile;
use oddsmith_application::Result;
use oddsmith_domain::damage::{Rule, Slot};

use crate::support::assert_mentions;

fn with_file(name: &str, contents: impl Into<Vec<u8>>) -> Result<Content> {
    Content::default().with_layer(&[InputFile::new(name, contents)])
}

#[track_caller]
fn power_of(content: &Content, weapon: &str) -> i64 {
    let weapon = content.armory(Rule::standard()).unwrap().item(Slot::Weapon, weapon).unwrap();
    weapon.stats.get("power").unwrap().whole().unwrap()
}

#[test]
fn a_kind_is_told_by_the_name_the_folder_or_the_keys_of_a_file() {
    for (name, text) in [
        ("weapons.csv", "name,power\nStick,7\n"),
        ("My Weapons.tsv", "name\tpower\nStick\t7\n"),
        ("weapons/stick.toml", "name = 'Stick'\npower = 7"),
        ("weapons/wooden/all.json", r#"[{"name": "Stick", "power": 7}]"#),
        ("armors/weapons.csv", "name,power\nStick,7\n"),
        ("game.toml", "[[weapons]]\nname = 'Stick'\npower = 7"),
    ] {
        assert_eq!(power_of(&with_file(name, text).unwrap(), "stick"), 7, "{name}");
    }
}

#[test]
fn an_entry_replaces_the_one_with_its_id_and_no_other() {
    let content = with_file("weapons.csv", "id,name,power\nhalberd,Polearm,7\n").unwrap();
    for name in ["polearm", "halberd", "hallebarde"] {
        assert_eq!(power_of(&content, name), 7, "{name}");
    }
    assert_eq!(power_of(&content, "crossbow"), 100);

    let later = [InputFile::new("weapons.csv", "name,power\nHalberd,8\n")];
    assert_eq!(power_of(&content.with_layer(&later).unwrap(), "halberd"), 8);
}

#[test]
fn bytes_are_decoded_as_those_of_a_file_are() {
    let text = "\u{feff}name\tpower\r\nÉpée\t7\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(power_of(&with_file("weapons.txt", utf16).unwrap(), "épée"), 7);
}

#[test]
fn a_file_that_gives_no_content_is_an_error() {
    for (name, text, cause) in [
        ("loot.csv", "name\nStick\n", "loot.csv: its kind is unknown"),
        ("wepons.csv", "name\nStick\n", "did you mean \"weapons\""),
        ("weapons.toml", "", "weapons.toml: holds no entry"),
    ] {
        assert_mentions(&with_file(name, text).unwrap_err().to_string(), cause);
    }
}

#[test]
fn files_in_memory_give_what_the_same_files_on_a_disk_give() {
    let files = [
        InputFile::new("weapons.csv", b"name;power\r\n\xC9p\xE9e;1 000\r\nHalberd;7\r\n"),
        InputFile::new("fighters.csv", "name,hp,weapon\nBandit,30,épée\n"),
        InputFile::new("difficulty.json", r#"[{"name": "Absurd", "dc": 99}]"#),
        InputFile::new("species/moss.toml", "name = 'Moss'\nsource = 'Mine'\nparent = 'dwarf'"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for file in &files {
        let path = folder.path().join(file.name());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file.bytes()).unwrap();
    }
    let on_disk = Content::open(&[folder.path()]).unwrap();
    let in_memory = Content::default().with_layer(&files).unwrap();

    let loaded = |content: &Content| {
        assert_eq!(power_of(content, "épée"), 1000);
        assert_eq!(content.difficulties().unwrap().dc("absurd").unwrap(), 99);
        let fighters = content.armory(Rule::standard()).unwrap().fighters(["bandit", "guard"]);
        let species = content.compendium().unwrap().species;
        format!("{:?} {:?}", fighters.unwrap(), species.find("moss").unwrap())
    };
    assert_eq!(loaded(&in_memory), loaded(&on_disk));
}
