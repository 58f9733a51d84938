//! The server under clients that ask too much, send too little, or leave.
//!
//! Nothing here is timed. What the server did with a request is read from its log.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions};
use crate::web_client::{PASSWORD, Site, between, encoded};

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(100);
const LEFT_THE_LIGHT_LANE: &str = "left the light lane";

fn site() -> Site {
    Site::start("--log debug")
}

/// Waits until the log has this text so many times.
#[track_caller]
fn await_log(site: &Site, text: &str, times: usize) {
    let start = Instant::now();
    while site.log().matches(text).count() < times {
        assert!(start.elapsed() < PATIENCE, "{text} is not {times} times in {}", site.log());
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A connection on which this has been sent.
fn connect(site: &Site, sent: &str) -> TcpStream {
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(sent.as_bytes()).unwrap();
    stream
}

fn head_of_post(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n")
}

fn start_call(site: &Site, question: &str, body: &Value) -> TcpStream {
    let body = body.to_string();
    connect(site, &(head_of_post(&format!("/api/{question}"), body.len()) + &body))
}

fn read_to_close(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

/// A sample that takes minutes.
fn endless_sample() -> Value {
    json!({"script": "output x = 100d6kh50", "runs": 10_000_000})
}

fn weapons(rows: usize) -> String {
    (0..rows).fold("name,power\n".to_owned(), |table, row| table + &format!("w{row},{}\n", row + 1))
}

#[test]
fn what_is_slow_or_large_leaves_the_light_lane_and_nothing_else_does() {
    let site = site();
    let client = site.sign_up("ada");
    let is_heavy = |ask: &dyn Fn() -> u16| {
        let moves = || site.log().matches(LEFT_THE_LIGHT_LANE).count();
        let before = moves();
        assert_eq!(ask(), 200);
        moves() > before
    };
    let commented = format!("output x = 1d6\n{}", "# a comment\n".repeat(4000));
    for (question, light, heavy) in [
        ("roll", json!({"expression": "100d6"}), json!({"expression": "400000d6kh1 * 0 + 1"})),
        (
            "roll",
            json!({"expression": "4d6kh3", "odds": true}),
            json!({"expression": "200d50kh100", "odds": true}),
        ),
        // This has half a million outcomes, which take next to no work.
        (
            "roll",
            json!({"expression": "1d7 * 7 + 1d7 > 9", "odds": true}),
            json!({"expression": "1d700 * 700 + 1d700 > 9", "odds": true}),
        ),
        (
            "strike",
            json!({"ac": 0, "damage": "2d6", "hp": 100_000}),
            json!({"ac": 0, "damage": "2000d6", "hp": 1_000_000_000}),
        ),
        ("run", json!({"script": "craps", "odds": true}), json!({"script": "craps", "runs": 10})),
        ("run", json!({"script": "output x = 1d6"}), json!({"script": commented})),
        ("check", json!({"dc": 5}), json!({"vary": "dc=5,6"})),
    ] {
        let heavies =
            [&light, &heavy].map(|body| is_heavy(&|| status_of(start_call(&site, question, body))));
        assert_eq!(heavies, [false, true], "{light}");
    }
    let terms = |count: usize| (0..count).map(|n| format!("text:e{n}")).collect::<Vec<_>>();
    let search =
        |count| client.get(&format!("/cards?q={}", encoded(&terms(count).join(" or ")))).status;
    assert_eq!([2, 100].map(|count| is_heavy(&|| search(count))), [false, true]);
}

fn status_of(mut stream: TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start).unwrap()["HTTP/1.1 ".len()..].parse().unwrap()
}

#[test]
fn the_api_is_held_to_the_limits_of_pages() {
    let site = site();
    let client = site.visitor();
    let many = |item: &str, count: usize| vec![item.to_owned(); count];
    let wide =
        format!("name,{}\n", "a,".repeat(99)) + &format!("w,{}\n", "1,".repeat(99)).repeat(3100);
    let keys: Vec<_> = (0..9).map(|key| format!("n{key}=1")).collect();
    let counters = "a = 0\nb = 0\nwhile a < 2500 and b < 2500 { if 1d2 == 1 { a += 1 } else { b += 1 } }\n\
        output both = a * b";
    for (question, body, limit) in [
        ("roll", json!({"expression": many("d6", 9)}), "8 lines of dice"),
        ("roll", json!({"expression": many("(n)d6", 9), "vary": "n=1,2"}), "8 lines of dice"),
        ("roll", json!({"expression": "d6", "times": 101}), "100 rolls of each line"),
        ("roll", json!({"expression": "1+".repeat(40_000) + "1"}), "64 KiB of text"),
        ("roll", json!({"expression": "d6", "vary": keys}), "8 names to vary"),
        ("check", json!({"mod": many("1", 31)}), "30 items in a list"),
        ("check", json!({"vary": ["dc=1..300", "mod=1..300"]}), "limit of 50000"),
        (
            "tune",
            json!({"weapon": "axe", "rune": many("a", 31), "vary": "hp", "hits": 2}),
            "30 items",
        ),
        ("timeline", json!({"scenario": "a", "vary": "a.b=1,".repeat(200)}), "1000 bytes"),
        ("run", json!({"script": "craps", "set": many("a=1", 201)}), "200 names"),
        ("run", json!({"script": "craps", "table": many("a", 31)}), "30 files"),
        ("run", json!({"script": "craps", "table": many(&weapons(5000), 5)}), "4 large files"),
        ("run", json!({"script": counters, "odds": true}), "too large to solve"),
        (
            "balance",
            json!({"weapons": weapons(140_000)}),
            "weapons.csv: past the server's limit of 50000 rows",
        ),
        ("balance", json!({"weapons": wide}), "300000 cells"),
    ] {
        let answer = client.call(question, &body);
        assert_eq!(answer.status, 422, "{limit}: {}", answer.body);
        assert_mentions(&answer.body, &[limit]);
    }
    let mut too_long = connect(&site, &head_of_post("/api/roll", (6 << 20) + 1));
    too_long.write_all(&vec![b' '; (6 << 20) + 1]).unwrap();
    assert_eq!(status_of(too_long), 413);
}

#[test]
fn work_stops_when_its_client_leaves_whether_it_runs_or_waits() {
    let site = site();
    let rounds = json!({"ac": 0, "damage": "30000d6kh1", "attacks": 10, "hp": 1_000_000_000});
    let ranked = json!({"weapons": weapons(900), "armors": weapons(900).replace("power", "defense"),
        "rules": "terraria", "hp": 1_000_000});
    let mut ended = 0;
    for (question, body) in [("run", endless_sample()), ("strike", rounds), ("balance", ranked)] {
        let moved = site.log().matches(LEFT_THE_LIGHT_LANE).count();
        let running = start_call(&site, question, &body);
        await_log(&site, LEFT_THE_LIGHT_LANE, moved + 1);
        drop(running);
        ended += 1;
        await_log(&site, "cancelled work has ended is_overdue=false", ended);
    }
    assert_eq!(site.log().matches(": abandoned").count(), ended);
}

#[test]
fn unfinished_uploads_shut_nobody_out_and_make_way_once_memory_is_full() {
    const LENGTH: usize = 4 << 20;
    let site = site();
    let all_but_the_end = head_of_post("/balance", LENGTH) + &"x".repeat(LENGTH - 1);
    let _unfinished: Vec<_> = (0..60).map(|_| connect(&site, &all_but_the_end)).collect();
    await_log(&site, "hung up on a slow connection", 1);
    let padded = weapons(3) + &"\n".repeat(100_000);
    assert_eq!(site.visitor().post("/balance", &[("weapons", &padded)]).status, 200);
}

#[test]
fn a_connection_that_stops_sending_is_closed() {
    let site = site();
    let silent = connect(&site, "");
    let in_its_headers = connect(&site, "GET / HTTP/1.1\r\nHost: loc");
    let in_its_body = connect(&site, &(head_of_post("/api/roll", 100) + "{"));
    for stream in [silent, in_its_headers] {
        assert!(!read_to_close(stream).contains("200 OK"));
    }
    assert_mentions(&read_to_close(in_its_body), &["HTTP/1.1 408", "\"error\""]);
}

#[test]
fn the_log_has_each_request_and_the_cause_of_a_failure_but_no_secret() {
    let site = site();
    let owner = site.owner();
    owner.get("/shared?link=a-secret-link");
    owner.get("/shared%3Flink=a-secret-link");
    let db = rusqlite::Connection::open(site.folder.path().join("store.db")).unwrap();
    db.execute_batch("ALTER TABLE decks RENAME TO lost").unwrap();
    assert_eq!(owner.get("/decks").status, 503);

    let log = site.log();
    assert_mentions(&log, &["client=127.0.0.1 method=POST path=/setup}: answered status=303"]);
    assert_mentions(between(&log, "ERROR", "\n"), &["path=/decks", "no such table: decks"]);
    let cookie = owner.cookie.lock().unwrap();
    let tokens = [between(&site.invitation, "token=", "&"), between(&cookie, "=", ";")];
    for secret in tokens.into_iter().chain([PASSWORD, "a-secret-link"]) {
        assert!(!log.contains(secret), "{secret}");
    }
}

#[test]
fn content_is_read_again_when_its_files_change() {
    let scratch = Scratch::new();
    scratch.write("game/weapons.csv", "name,power\nStick,7");
    let site = Site::start_in(scratch.into_folder(), "--content game");
    let client = site.visitor();
    let damage = |weapon: &str| {
        let answer = client.call("attack", &json!({"weapon": weapon, "crit": 100, "odds": true}));
        serde_json::from_str::<Value>(&answer.body).unwrap()["damage"]["max"].as_i64()
    };
    assert_eq!(["stick", "log"].map(damage), [Some(7), None]);
    let game = site.folder.path().join("game");
    std::fs::write(game.join("weapons.csv"), "name,power\nStick,12").unwrap();
    assert_eq!(["stick", "log"].map(damage), [Some(12), None]);
    std::fs::write(game.join("more.toml"), "[[weapons]]\nname = 'Log'\npower = 30").unwrap();
    assert_eq!(["stick", "log"].map(damage), [Some(12), Some(30)]);
}

#[cfg(unix)]
#[test]
fn a_signal_lets_requests_end_cancels_long_ones_and_closes_the_store() {
    for signal in ["-TERM", "-INT"] {
        let mut site = site();
        site.sign_up("ada");
        let body = r#"{"expression": "7"}"#;
        let mut unfinished = connect(&site, &head_of_post("/api/roll", body.len()));
        let _long = start_call(&site, "run", &endless_sample());
        await_log(&site, LEFT_THE_LIGHT_LANE, 1);

        let kill = format!("kill {signal} {}", site.server.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        await_log(&site, "stopping", 1);
        unfinished.write_all(body.as_bytes()).unwrap();
        assert_mentions(&read_to_close(unfinished), &["200 OK", "\"total\":7"]);

        assert!(site.server.wait().unwrap().success(), "{signal}");
        assert_mentions(&site.log(), &["cancelled work has ended is_overdue=false", "stopped\n"]);
        assert!(!site.folder.path().join("store.db-wal").exists());
        assert_mentions(&site.cli(&["account", "list"], ""), &["ada"]);
    }
}
