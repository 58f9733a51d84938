//! Running the real binary in a scratch folder, and comparing odds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub struct Scratch(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn into_folder(self) -> TempDir {
        self.0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// How many pages Chromium prints of this file.
    pub fn printed_pages(&self, name: &str) -> usize {
        // Chromium's sandbox cannot start as root or in most containers. It only sees our own page.
        let flags = "--headless --no-sandbox --disable-gpu --disable-background-networking \
            --disable-component-update --user-data-dir=profile --print-to-pdf=printed.pdf";
        let mut chromium = std::process::Command::new("chromium");
        let printed = chromium.args(flags.split(' ')).arg(name).current_dir(self.path("")).output();
        assert!(printed.unwrap().status.success());
        let pdf = std::fs::read(self.path("printed.pdf")).unwrap();
        String::from_utf8_lossy(&pdf).matches("/Type /Page\n").count()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file and folder in it, with what each file holds.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut contents = BTreeMap::new();
        let mut folders = vec![self.path("")];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                let name = path.strip_prefix(self.0.path()).unwrap().to_owned();
                contents.insert(name, fs::read(&path).ok());
                if path.is_dir() {
                    folders.push(path);
                }
            }
        }
        contents
    }

    /// `line` is split at spaces, except between single quotes. `$CASES` and `$DATA` are folders.
    pub fn command(&self, line: &str) -> Command {
        Command::from_std(self.process(line))
    }

    /// Like [`Self::command`], for a test that starts or redirects the process itself.
    pub fn process(&self, line: &str) -> std::process::Command {
        let quoted = line.split('\'').enumerate();
        let words = quoted.flat_map(|(i, part)| {
            if i % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let expand = |word: &str| {
            word.replace("$CASES", cases("").to_str().unwrap())
                .replace("$DATA", data("").to_str().unwrap())
        };
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.current_dir(self.0.path()).env("ODDSMITH_DB", self.path("store.db"));
        command.env_remove("COLUMNS").env_remove("CLICOLOR_FORCE").args(words.map(expand));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}\n{}{}", run.out, run.err);
        run.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The JSON of a command whose answer is no.
    #[track_caller]
    pub fn denied(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.status, 1, "{line}\n{}{}", run.out, run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    /// Checks that the command is refused with a message that holds each of `causes`.
    #[track_caller]
    pub fn refused(&self, line: &str, causes: &[&str]) {
        let run = self.run(line);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{line}\n{}", run.err);
        assert_mentions(&run.err, causes);
    }
}

#[track_caller]
pub fn json(line: &str) -> Value {
    Scratch::new().json(line)
}

#[track_caller]
pub fn refused(line: &str, causes: &[&str]) {
    Scratch::new().refused(line, causes);
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{found:e} is not {expected:e}");
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// The value of `"n/d"`, whose parts may be too long for a float.
pub fn ratio(fraction: &Value) -> f64 {
    let (numerator, denominator) = fraction.as_str().unwrap().split_once('/').unwrap();
    let scaled = |digits: &str| format!("{digits}e-{}", denominator.len()).parse::<f64>().unwrap();
    scaled(numerator) / scaled(denominator)
}

/// Holds a distribution, and its fractions if it has them, to an entry of `dice.json`.
#[track_caller]
pub fn assert_distribution(found: &Value, case: &Value) {
    let name = case.get("expr").unwrap_or(&case["scenario"]);
    assert_eq!((&found["min"], &found["max"]), (&case["min"], &case["max"]), "{name}");
    assert!((number(&found["mean"]) - number(&case["mean_float"])).abs() < 1e-9, "{name}");
    assert_eq!(found.get("mean_fraction").unwrap_or(&case["mean"]), &case["mean"], "{name}");
    let outcomes = list(&found["outcomes"]);
    let expected = list(&case["distribution"]);
    assert_eq!(outcomes.len(), expected.len(), "{name}");
    for (outcome, expected) in outcomes.iter().zip(expected) {
        assert_eq!(outcome["value"], expected[0], "{name}");
        assert_close(number(&outcome["p"]), ratio(&expected[1]));
        if found.get("mean_fraction").is_some() {
            assert_eq!(outcome["fraction"], expected[1], "{name}");
        }
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// Inputs whose answers were computed apart from oddsmith.
pub fn cases(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

pub fn case(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(cases(name)).unwrap()).unwrap()
}

/// Real files that belong to others, and so lie outside the project.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name)
}

/// Where `.ci/run` builds the release.
pub fn released_program() -> PathBuf {
    let built = concat!(env!("CARGO_MANIFEST_DIR"), "/target/released/debug/oddsmith");
    std::env::var_os("ODDSMITH_RELEASED").map_or(built.into(), PathBuf::from)
}

/// Calls a port of the library from a test that is not async.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}
