//! Exit status 2 promises that nothing changed, whichever the command.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::{Scratch, assert_mentions, cases};

/// Each command, with arguments that it accepts in the folder of [`prepared`].
const COMMANDS: &[(&str, &str)] = &[
    ("attack", "crossbow"),
    ("duel", "archer guard"),
    ("balance", ""),
    ("tune", "power=10 --hp 100 --vary power --hits 5 --chance 90%"),
    ("timeline", "spikes-and-lava"),
    ("roll", "1d6"),
    ("run", "craps"),
    ("check", "--dc 10"),
    ("strike", "--ac 10 --damage 1d6"),
    ("character build", "Guard --species elf --class fighter --roll"),
    ("character show", "scout.toml"),
    ("character script", "scout.toml --weapon dagger"),
    ("character level-up", "scout.toml"),
    ("character choose", "scout.toml --equip rapier"),
    ("card search", "dragon"),
    ("card show", "Gift"),
    ("card import", "$CASES/inputs/locale-en.cdb"),
    ("card fetch", "--url $FEED"),
    ("card add", "Present --type spell --text 'Draw 2 cards.'"),
    ("card edit", "Gift --name Present"),
    ("card remove", "Gift --force"),
    ("card stats", ""),
    ("card effect list", ""),
    ("card effect add", "twice --says twice"),
    ("card effect remove", "piercing"),
    ("deck new", "Other"),
    ("deck list", ""),
    ("deck show", "Mine"),
    ("deck rename", "Mine Other"),
    ("deck copy", "Mine Other"),
    ("deck delete", "Mine"),
    ("deck clear", "Mine"),
    ("deck add", "Mine 'Dark Hole' --side"),
    ("deck remove", "Mine Gift"),
    ("deck import", "mine.ydk --name Other"),
    ("deck export", "Mine"),
    ("deck format", "Mine --banlist Club"),
    ("deck move", "Mine Gift --to side"),
    ("deck sheet", "Mine"),
    ("deck bridges", "Mine"),
    ("deck compare", "Mine mine.ydk"),
    ("deck plan new", "Mine Other --side-out Gift --side-in Spare"),
    ("deck plan list", "Mine"),
    ("deck plan show", "Mine Mirror"),
    ("deck plan rename", "Mine Mirror Other"),
    ("deck plan delete", "Mine Mirror"),
    ("deck validate", "Mine"),
    ("deck check", "Mine"),
    ("deck generate", "--random --seed 2"),
    ("deck hand", "Mine --want 'opener=Gift' --save --odds"),
    ("deck optimize", "Mine --want Gift --step 1"),
    ("collection add", "Gift"),
    ("collection remove", "Gift"),
    ("collection list", ""),
    ("collection import", "mine.ydk"),
    ("collection export", ""),
    ("collection clear", ""),
    ("collection missing", "Mine"),
    ("deck suggest", "Mine"),
    ("deck learn", "mine.ydk"),
    ("deck learnt", ""),
    ("deck forget", "--all"),
    ("banlist import", "other.conf"),
    ("banlist list", ""),
    ("banlist remove", "Club"),
    ("strategy new", "rush --name Rush --effect draw --ratios 50,30,20"),
    ("strategy list", ""),
    ("strategy show", "combo"),
    ("strategy edit", "combo --name Other"),
    ("strategy combo", "combo search special-summon 77"),
    ("strategy remove", "combo"),
    ("strategy import", "burn.toml"),
    ("strategy export", "combo"),
    ("account new", "judge --password-stdin"),
    ("account list", ""),
    ("account password", "player --password-stdin"),
    ("account role", "player admin"),
    ("account remove", "player"),
    ("content list", ""),
    ("content show", "crossbow"),
    ("content validate", ""),
    ("content init", "my/game"),
    ("serve", "--listen 127.0.0.1:0"),
    ("completions", "bash"),
    ("notices", ""),
];

/// A folder with something for every command to act on.
fn prepared() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("password", "a long enough password\n");
    scratch.write("club.conf", "!Club\n53129443 1\n").write("other.conf", "!Other\n53129443 0\n");
    scratch.write("earlier.json", "what was here before");
    fs::create_dir(scratch.path("folder.json")).unwrap();
    for line in [
        "character build Scout --species elf --class rogue --roll --out scout.toml",
        "deck generate --random --size 40 --seed 1 --name Mine",
        "card add Gift --type spell --text 'Draw 1 card.'",
        "card effect add piercing --says piercing",
        "deck add Mine Gift",
        "card add Spare --type spell --text 'Draw 1 card.'",
        "deck add Mine Spare --side",
        "deck plan new Mine Mirror --side-out Gift --side-in Spare",
        "collection add Gift",
        "deck export Mine --out mine.ydk",
        "banlist import club.conf",
        "strategy export burn --out burn.toml",
        "strategy remove burn",
        "account new player --password-stdin",
    ] {
        let (status, errors) = run(&scratch, line, None);
        assert_eq!(status, 0, "{line}\n{errors}");
    }
    scratch
}

fn copy_of(original: &Scratch) -> Scratch {
    let copy = Scratch::new();
    for (path, bytes) in original.contents() {
        let path = copy.path(path.to_str().unwrap());
        match bytes {
            Some(bytes) => fs::write(path, bytes).unwrap(),
            None => fs::create_dir(path).unwrap(),
        }
    }
    copy
}

/// The exit status and standard error of a command.
fn run(scratch: &Scratch, line: &str, stdout: Option<File>) -> (i32, String) {
    let mut process = scratch.process(line);
    process.stdin(File::open(scratch.path("password")).unwrap());
    if let Some(stdout) = stdout {
        process.stdout(stdout);
    }
    let output = process.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Every line of [`COMMANDS`], with a local server of cards to fetch from.
fn lines() -> Vec<String> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let feed = format!("http://{}/", listener.local_addr().unwrap());
    let cards = fs::read_to_string(cases("inputs/api-question-mark.json")).unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = BufReader::new(&stream).lines().map_while(Result::ok);
            request.find(String::is_empty);
            let head = "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length";
            write!(stream, "{head}: {}\r\n\r\n{cards}", cards.len()).unwrap();
        }
    });
    let line = |(command, arguments): &(&str, &str)| format!("{command} {arguments}");
    COMMANDS.iter().map(line).map(|line| line.replace("$FEED", &feed)).collect()
}

/// The commands beneath `parent` that have none beneath them, as the help lists them.
fn commands_in_help(scratch: &Scratch, parent: &str) -> BTreeSet<String> {
    let help = scratch.ok(&format!("{parent} -h"));
    let Some((_, list)) = help.split_once("\nCommands:\n") else {
        return BTreeSet::from([parent.trim().to_owned()]);
    };
    let entries = list.lines().take_while(|line| !line.is_empty());
    let names = entries.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names
        .filter(|name| !["", "help"].contains(name))
        .flat_map(|name| commands_in_help(scratch, &format!("{parent} {name}")))
        .collect()
}

#[track_caller]
fn assert_refused_unchanged(scratch: &Scratch, line: &str, stdout: Option<File>) {
    let before = scratch.contents();
    let (status, errors) = run(scratch, line, stdout);
    assert_eq!(status, 2, "{line}\n{errors}");
    assert_mentions(&errors, &["cannot write"]);
    assert!(scratch.contents() == before, "{line} changed something");
}

#[test]
fn the_walk_holds_every_command() {
    let walked: BTreeSet<_> = COMMANDS.iter().map(|(command, _)| (*command).to_owned()).collect();
    assert_eq!(walked, commands_in_help(&Scratch::new(), ""));
}

#[test]
fn every_command_of_the_walk_is_carried_out_where_it_can_write() {
    let original = prepared();
    for line in lines().iter().filter(|line| !line.starts_with("serve")) {
        let scratch = copy_of(&original);
        let (status, errors) = run(&scratch, &format!("{line} --out result.json"), None);
        assert_eq!(status, 0, "{line}\n{errors}");
        assert!(!scratch.read("result.json").is_empty(), "{line}");
    }
}

#[test]
fn an_out_that_cannot_be_written_changes_nothing() {
    let scratch = prepared();
    let too_long = format!("{}.json", "x".repeat(300));
    for line in lines() {
        for out in ["missing/x.json", "folder.json", "password/x.json", "new.json/", &too_long] {
            assert_refused_unchanged(&scratch, &format!("{line} --out {out}"), None);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_printed_changes_nothing() {
    let full = || Some(File::options().write(true).open("/dev/full").unwrap());
    let scratch = prepared();
    for line in lines() {
        assert_refused_unchanged(&scratch, &line, full());
        // These two print nothing if they write a file.
        if !line.starts_with("completions") && !line.starts_with("notices") {
            let line = format!("{line} --json --out earlier.json");
            assert_refused_unchanged(&scratch, &line, full());
        }
    }
    assert_refused_unchanged(&scratch, "deck export Mine --json --out mine.ydk", full());
}

#[test]
fn a_refused_out_does_not_even_create_the_library() {
    let scratch = Scratch::new();
    scratch.refused("deck new Mine --out missing/x.json", &["missing/x.json", "does not exist"]);
    assert!(scratch.contents().is_empty());
}
