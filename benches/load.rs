//! Fifty clients search and edit at once. `ODDSMITH_POOL` names a `.cdb` to import first.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/acceptance/web_client.rs"]
mod web_client;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use web_client::{Client, Site};

const CLIENTS: usize = 50;
const LENGTH: Duration = Duration::from_secs(30);
const WORDS: [&str; 6] = ["dra", "dragon", "blue-eyes", "ash", "cyber", "magician"];
const EDITED: &str = "89631139";
const BASELINE: &str = "a style sheet";

fn main() {
    let site = Site::start("");
    if let Ok(pool) = std::env::var("ODDSMITH_POOL") {
        site.cli(&["card", "import", &pool], "");
    }
    let clients: Vec<Client> = (0..CLIENTS).map(|number| player(&site, number)).collect();
    let mut times = BTreeMap::<_, Vec<_>>::new();
    std::thread::scope(|scope| {
        let threads: Vec<_> = clients.iter().map(|client| scope.spawn(|| browse(client))).collect();
        for (kind, time) in
            threads.into_iter().flat_map(|thread| thread.join().expect("a client failed"))
        {
            times.entry(kind).or_default().push(time);
        }
    });
    times.values_mut().for_each(|times| times.sort());

    println!("No error, and no lost write.\n");
    println!("| Request | Count | Median | 99th percentile | Median ÷ baseline's |");
    println!("|---|---|---|---|---|");
    for (kind, sorted) in &times {
        let median = percentile(sorted, 50);
        let slow = percentile(sorted, 99);
        let ratio = median.div_duration_f64(percentile(&times[BASELINE], 50));
        println!("| {kind} | {} | {median:.0?} | {slow:.0?} | {ratio:.1} |", sorted.len());
    }
}

fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted[(sorted.len() - 1) * percent / 100]
}

/// A player who is logged in, with a deck that lacks the card that is edited.
fn player(site: &Site, number: usize) -> Client {
    let name = format!("player {number}");
    site.cli(&["account", "new", &name, "--password-stdin"], web_client::PASSWORD);
    let generate =
        format!("deck generate --strategy control --size 40 --name Mine --pool id!={EDITED}");
    site.cli(&generate.split(' ').chain(["--user", &name]).collect::<Vec<_>>(), "");
    site.log_in(&name)
}

/// Every edit is read back, so a lost one fails the run.
fn browse(client: &Client) -> Vec<(&'static str, Duration)> {
    let start = Instant::now();
    let mut times = Vec::new();
    let mut timed = |kind, status, request: &dyn Fn() -> web_client::Answer| {
        let sent = Instant::now();
        let answer = request();
        times.push((kind, sent.elapsed()));
        assert_eq!(answer.status, status, "{kind}: {}", answer.body);
        answer.body
    };
    for (round, word) in WORDS.iter().cycle().enumerate().take_while(|_| start.elapsed() < LENGTH) {
        let adds = round % 2 == 0;
        timed(BASELINE, 200, &|| client.get("/assets/app.css"));
        timed("a search", 200, &|| {
            client.get_with(&format!("/cards?q={word}"), &[("x-live", "1")])
        });
        timed("an edit", 303, &|| {
            client.post("/deck?deck=Mine", &[(if adds { "add" } else { "remove" }, EDITED)])
        });
        let editor =
            timed("the editor, with legality and odds", 200, &|| client.get("/deck?deck=Mine"));
        let has_its_row = editor.contains(&format!(r#"id="main-{EDITED}""#));
        assert_eq!(has_its_row, adds, "a write was lost");
    }
    times
}
