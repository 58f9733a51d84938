//! Sixteen clients send the worst requests that are known, while another asks for light pages.
//!
//! `ODDSMITH_POOL` names a `.cdb` to import first, and `ODDSMITH_PROGRAM` another build to try. An
//! argument keeps only the loads whose names hold it. Memory is read from `/proc`, and so is given
//! only on Linux.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/acceptance/web_client.rs"]
mod web_client;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use web_client::{Client, Site, between, encoded};

const CLIENTS: usize = 16;
const LENGTH: Duration = Duration::from_secs(15);
/// How long an impatient client waits.
const MOMENT: Duration = Duration::from_millis(300);
const BETWEEN_LIGHT_PAGES: Duration = Duration::from_millis(20);
/// They are asked for in turn.
const LIGHT_PAGES: [&str; 3] = ["/", "/dice?dice=4d6kh3", "/cards?q=dragon"];

/// What the clients send, over and over.
struct Load {
    name: &'static str,
    /// Each client starts at another of these.
    requests: Vec<Request>,
}

#[derive(Clone)]
struct Request {
    line: String,
    body: String,
    manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Patient,
    Leaves,
    /// It sends all but the last byte.
    Unfinished,
    /// It never reads the answer.
    Deaf,
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    // With a public URL the server believes `X-Forwarded-For`, so each client has its own address.
    let site = Site::start("--public-url http://club.example");
    if let Ok(pool) = std::env::var("ODDSMITH_POOL") {
        site.cli(&["card", "import", &pool], "");
    }
    let player = site.sign_up("ada");
    let cookie = player.cookie.lock().unwrap().clone();

    println!("| Load | Its answers | Light page: median | Slowest | Median ÷ idle | Peak memory |");
    println!("|---|---|---|---|---|---|");
    let idle = Load { name: "None", requests: Vec::new() };
    let mut baseline = None;
    let loads = loads(&player).into_iter().filter(|load| load.name.contains(&wanted));
    for load in [idle].into_iter().chain(loads) {
        let (answers, times) = measure(&site, &player, &cookie, &load);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        let ratio = median.div_duration_f64(*baseline.get_or_insert(median));
        let answers = answers.iter().map(|(how, count)| format!("{count} × {how}"));
        let answers = answers.collect::<Vec<_>>().join(", ");
        let memory = take_peak_mib(&site).map_or("unknown".to_owned(), |mib| format!("{mib} MiB"));
        let name = load.name;
        println!("| {name} | {answers} | {median:.1?} | {slowest:.0?} | {ratio:.1} | {memory} |");
    }
}

fn loads(player: &Client) -> Vec<Load> {
    let get = |path: &str| Request {
        line: format!("GET {path}"),
        body: String::new(),
        manner: Manner::Patient,
    };
    let post = |path: &str, body| Request { line: format!("POST {path}"), body, ..get("") };
    let call = |question: &str, body: Value| post(&format!("/api/{question}"), body.to_string());
    let csrf = between(&player.get("/account").body, "name=\"csrf\" value=\"", "\"").to_owned();
    let balance = |rows: usize| {
        let rows = (0..rows).map(|row| format!("w{row},{},{}%0A", row % 997 + 1, row / 997));
        let table = format!("name,power,magic_power%0A{}", rows.collect::<String>());
        post("/balance", format!("csrf={csrf}&weapons={table}"))
    };
    let terms: Vec<_> = (0..100).map(|term| format!("text:e{term}")).collect();
    let search = get(&format!("/cards?q={}", encoded(&terms.join(" or "))));
    let sides: Vec<_> = (0..8).map(|die| format!("1d{}", 1_999_990 + die)).collect();
    let counters = "a = 0\nb = 0\nwhile a < 9000 and b < 9000 {\n\
        if 1d2 == 1 { a += 1 } else { b += 1 } }\noutput both = a * b";
    let manner = |manner, request| Request { manner, ..request };

    let each = [
        ("A search of 100 texts", search.clone()),
        ("That search, abandoned", manner(Manner::Leaves, search)),
        ("A search for what finds a card", get("/cards?q=finds:%22Dark+Magician%22")),
        ("A million dice", get("/dice?dice=1000000d6")),
        ("Eight dice of 2,000,000 sides", get(&format!("/dice?dice={}", sides.join("%0A")))),
        ("A balance of 140,000 weapons", balance(140_000)),
        ("A balance of 49,000 weapons", balance(49_000)),
        ("That balance, abandoned", manner(Manner::Leaves, balance(49_000))),
        (
            "Unfinished uploads of 4 MiB",
            manner(Manner::Unfinished, post("/balance", "x".repeat(4 << 20))),
        ),
        ("A script of too many states", call("run", json!({"script": counters, "odds": true}))),
        (
            "A sample that takes minutes",
            call("run", json!({"script": "output x = 100d6kh50", "runs": 10_000_000})),
        ),
        (
            "Answers of 60 MB, never read",
            manner(Manner::Deaf, call("roll", json!({"expression": "1d1500000", "odds": true}))),
        ),
    ];
    let all = each.iter().map(|(_, request)| request.clone()).collect();
    let each = each.into_iter().map(|(name, request)| Load { name, requests: vec![request] });
    each.chain([Load { name: "All of these at once", requests: all }]).collect()
}

/// How the requests of the load ended, and the times of the light pages, the shortest first.
fn measure(
    site: &Site,
    player: &Client,
    cookie: &str,
    load: &Load,
) -> (BTreeMap<String, usize>, Vec<Duration>) {
    let end = Instant::now() + LENGTH;
    let goes_on = || Instant::now() < end;
    let (mut answers, mut times) = (BTreeMap::new(), Vec::new());
    std::thread::scope(|scope| {
        let client = |number: usize| {
            let requests = load.requests.iter().cycle().skip(number).take_while(move |_| goes_on());
            let headers = format!("Cookie: {cookie}\r\nX-Forwarded-For: 192.0.2.{number}");
            let send =
                move |request| send(site, request, &headers, end).unwrap_or("none".to_owned());
            scope.spawn(|| requests.map(send).collect::<Vec<_>>())
        };
        let clients: Vec<_> = (0..CLIENTS).map(client).collect();
        for page in LIGHT_PAGES.iter().cycle().take_while(|_| goes_on()) {
            let sent = Instant::now();
            assert_eq!(player.get(page).status, 200, "{page} under {}", load.name);
            times.push(sent.elapsed());
            std::thread::sleep(BETWEEN_LIGHT_PAGES);
        }
        for answer in clients.into_iter().flat_map(|client| client.join().expect("a client failed"))
        {
            *answers.entry(answer).or_default() += 1;
        }
    });
    times.sort();
    (answers, times)
}

/// The status of the answer, unless none comes before the client leaves.
fn send(site: &Site, request: &Request, headers: &str, end: Instant) -> io::Result<String> {
    let Request { line, body, manner } = request;
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://"))?;
    let length = body.len();
    let head = format!("{line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(format!("{head}Content-Length: {length}\r\n\r\n").as_bytes())?;
    stream.write_all(&body.as_bytes()[..length - usize::from(*manner == Manner::Unfinished)])?;

    let time_left = || end.saturating_duration_since(Instant::now()).max(MOMENT);
    stream.set_read_timeout(Some(if *manner == Manner::Leaves { MOMENT } else { time_left() }))?;
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start)?;
    if *manner == Manner::Deaf {
        std::thread::sleep(time_left());
    } else {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(String::from_utf8_lossy(&start["HTTP/1.1 ".len()..]).into_owned())
}

/// The most memory that the server has had since this was last asked.
fn take_peak_mib(site: &Site) -> Option<u64> {
    const RESET_PEAK: &str = "5";
    let process = format!("/proc/{}", site.server.id());
    let status = std::fs::read_to_string(format!("{process}/status")).ok()?;
    std::fs::write(format!("{process}/clear_refs"), RESET_PEAK).ok()?;
    between(&status, "VmHWM:", "kB").trim().parse().ok().map(|kib: u64| kib >> 10)
}
