//! The web app over HTTP: rights, sessions, guards and limits.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::web_client::{Answer, Client, PASSWORD, Site, between, encoded};

const BLUE_EYES: &str = "89631139";

/// Who the manual says may use a route.
#[derive(Clone, Copy, PartialEq)]
enum Who {
    Anyone,
    /// Whoever has the owner's link.
    Invited,
    Members,
    /// The player whose deck it is.
    DeckHolder,
    Admins,
}

/// Each route, with a request that is right in all but the rights of who sends it, and the status
/// that it gets once let in. Some build on what earlier ones have done.
const ROUTES: &[(&str, &str, Who, u16)] = &[
    ("GET /", "", Who::Anyone, 200),
    ("GET /attack", "", Who::Anyone, 200),
    ("GET /duel", "", Who::Anyone, 200),
    ("GET /balance", "", Who::Anyone, 200),
    ("POST /balance", "hp=50", Who::Anyone, 200),
    ("GET /tune", "", Who::Anyone, 200),
    ("GET /dice", "", Who::Anyone, 200),
    ("GET /check", "", Who::Anyone, 200),
    ("GET /strike", "", Who::Anyone, 200),
    ("GET /character", "", Who::Anyone, 200),
    ("GET /timeline", "", Who::Anyone, 200),
    ("POST /timeline", "crit=100", Who::Anyone, 200),
    ("GET /script", "", Who::Anyone, 200),
    ("POST /script", "script=1d6", Who::Anyone, 200),
    ("POST /attack", "weapon=crossbow", Who::Anyone, 200),
    ("POST /duel", "first=archer&second=guard", Who::Anyone, 200),
    ("POST /tune", "weapon=crossbow&hp=50&hits=2&vary=power", Who::Anyone, 200),
    ("POST /dice", "dice=1d6", Who::Anyone, 200),
    ("POST /check", "dc=10", Who::Anyone, 200),
    ("POST /strike", "ac=10&damage=1", Who::Anyone, 200),
    ("POST /character", "species=elf&class=rogue&scores=9,9,9,9,9,9", Who::Anyone, 200),
    ("GET /login", "", Who::Anyone, 200),
    ("GET /signup", "", Who::Anyone, 200),
    ("GET /notices", "", Who::Anyone, 200),
    ("GET /api", "", Who::Anyone, 200),
    ("GET /setup", "token=guess", Who::Invited, 200),
    ("POST /setup", "token=guess&password=$PASSWORD", Who::Invited, 303),
    ("GET /account", "", Who::Members, 200),
    ("POST /account", "current=$PASSWORD&password=$PASSWORD", Who::Members, 303),
    // Nothing waits for these two.
    ("GET /resume", "", Who::Members, 404),
    ("POST /undo", "change=none", Who::Members, 404),
    ("GET /files", "", Who::Members, 200),
    // This is given no file, and asks for one.
    ("POST /files", "", Who::Members, 400),
    ("POST /files/save", "page=/script&keep=:script&name=mine&script=1d6", Who::Members, 303),
    ("GET /file", "kind=script&name=mine", Who::Members, 200),
    // This names a revision that the file never had.
    ("POST /files/delete", "kind=script&name=mine&revision=-1", Who::Members, 400),
    ("GET /cards", "", Who::Members, 200),
    ("GET /card", "id=$CARD", Who::Members, 200),
    ("GET /picture", "id=$CARD", Who::Members, 200),
    ("GET /decks", "", Who::Members, 200),
    ("POST /decks/new", "name=Mine", Who::Members, 303),
    ("POST /decks/import", "list=1 Dark Magician&called=Imported", Who::Members, 303),
    ("GET /shared", "link=guess", Who::Anyone, 404),
    ("GET /collection", "", Who::Members, 200),
    ("POST /collection", "add=$CARD", Who::Members, 303),
    ("POST /collection/import", "list=2 Dark Magician", Who::Members, 303),
    ("GET /generate", "", Who::Members, 200),
    ("POST /generate", "method=random&seed=1&name=Generated", Who::Members, 303),
    ("GET /strategies", "", Who::Members, 200),
    ("GET /strategy", "code=combo", Who::Members, 200),
    ("GET /deck", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/odds", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/played", "deck=Secret&want=spell", Who::DeckHolder, 200),
    ("GET /deck/check", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/suggest", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/complete", "deck=Secret&seed=1", Who::DeckHolder, 200),
    ("GET /deck/missing", "deck=Secret", Who::DeckHolder, 200),
    ("POST /deck/share", "deck=Secret&action=share", Who::DeckHolder, 303),
    ("GET /deck/export", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/optimize", "deck=Secret&want=monster", Who::DeckHolder, 200),
    ("GET /deck/sheet", "deck=Secret", Who::DeckHolder, 200),
    ("GET /deck/compare", "deck=Secret&other=Secret", Who::DeckHolder, 200),
    ("POST /deck/compare", "deck=Secret&other=Secret", Who::DeckHolder, 200),
    ("GET /deck/plans", "deck=Secret", Who::DeckHolder, 200),
    // This is given no cards, and asks for them.
    ("POST /deck/plans", "deck=Secret&name=Mirror", Who::DeckHolder, 400),
    ("POST /deck/conditions", "deck=Secret&group=dragons&member=$CARD", Who::DeckHolder, 303),
    ("POST /deck/format", "deck=Secret&kept-region=tcg", Who::DeckHolder, 303),
    ("POST /deck", "deck=Secret&remove-all=$CARD", Who::DeckHolder, 303),
    ("POST /card/add", "deck=Secret&add-side=$CARD", Who::DeckHolder, 303),
    ("POST /deck/manage", "deck=Secret&action=clear", Who::DeckHolder, 303),
    ("POST /strategies", "code=mine&name=Mine&effect=draw", Who::Admins, 303),
    ("POST /strategy", "code=mine&action=delete", Who::Admins, 303),
    ("GET /card/edit", "", Who::Admins, 200),
    ("POST /card/edit", "name=Homebrew&kind=spell&text=Draw 1 card.", Who::Admins, 303),
    ("POST /card/remove", "id=$CARD&force=on", Who::Admins, 303),
    ("GET /import", "", Who::Admins, 200),
    // These two are given no file, and ask for one.
    ("POST /import/cards", "", Who::Admins, 400),
    ("POST /import/banlists", "", Who::Admins, 400),
    // The library has neither of these.
    ("POST /banlist/remove", "name=Club", Who::Admins, 404),
    ("POST /language/remove", "language=fr", Who::Admins, 404),
    // These come last, as they change who is logged in.
    ("POST /logout", "", Who::Members, 303),
    ("POST /login", "name=holder&password=$PASSWORD", Who::Anyone, 303),
    ("POST /signup", "name=$UNIQUE&password=$PASSWORD", Who::Anyone, 303),
];

fn ask(client: &Client, route: &str, fields: &str) -> Answer {
    static REQUESTS: AtomicUsize = AtomicUsize::new(0);
    let fields = fields
        .replace("$CARD", BLUE_EYES)
        .replace("$PASSWORD", PASSWORD)
        .replace("$UNIQUE", &format!("player{}", REQUESTS.fetch_add(1, Ordering::Relaxed)));
    let answer = match route.split_once(' ').unwrap() {
        ("GET", path) => client.get(&format!("{path}?{fields}")),
        (_, path) => {
            // An earlier route may have changed the session, and with it the token of its forms.
            client.get("/login");
            let pairs: Vec<_> = fields.split('&').filter_map(|pair| pair.split_once('=')).collect();
            client.post(path, &pairs)
        }
    };
    assert!(answer.header("content-security-policy").starts_with("default-src 'none'"), "{route}");
    answer
}

fn outcome(answer: &Answer) -> String {
    match answer.status {
        303 if answer.header("location") == "/login" => "login".to_owned(),
        403 if answer.body.contains("administrator can") => "forbidden".to_owned(),
        403 if answer.body.contains("this link is wrong") => "uninvited".to_owned(),
        404 if answer.body.contains("Secret") => "no such deck".to_owned(),
        status => status.to_string(),
    }
}

#[test]
fn the_routes_that_are_tried_are_those_that_are_served() {
    let table = include_str!("../../adapters/src/web/routes.rs").lines().map(str::trim);
    let served: BTreeSet<_> = table
        .filter(|line| line.starts_with("GET ") || line.starts_with("POST "))
        .map(|line| format!("{} {}", between(line, "", " "), between(line, "\"", "\"")))
        .collect();
    assert_eq!(served, ROUTES.iter().map(|(route, ..)| (*route).to_owned()).collect());
}

#[test]
fn every_route_is_tried_as_a_visitor_another_player_and_an_administrator() {
    let site = Site::start("--pictures .");
    std::fs::write(site.folder.path().join(format!("{BLUE_EYES}.png")), "pixels").unwrap();
    let holder = site.sign_up("holder");
    let clients = [site.visitor(), site.sign_up("other"), site.owner()];
    ask(&holder, "POST /generate", "method=random&seed=1&include=$CARD&name=Secret");
    assert!(holder.get("/deck/export?deck=Secret").body.contains(BLUE_EYES));

    for &(route, fields, who, let_in) in ROUTES {
        let deck_before = holder.get("/deck/export?deck=Secret").body;
        let let_in = &let_in.to_string();
        let expected = match who {
            Who::Anyone => [let_in, let_in, let_in].map(String::as_str),
            Who::Invited => ["uninvited"; 3],
            Who::Members => ["login", let_in, let_in],
            Who::DeckHolder => ["login", "no such deck", "no such deck"],
            Who::Admins => ["login", "forbidden", let_in],
        };
        let outcomes = clients.each_ref().map(|client| outcome(&ask(client, route, fields)));
        assert_eq!(outcomes, expected, "{route}");
        if who == Who::DeckHolder {
            assert_eq!(holder.get("/deck/export?deck=Secret").body, deck_before, "{route}");
            assert_eq!(&outcome(&ask(&holder, route, fields)), let_in, "{route}");
        }
    }
    assert!(!holder.get("/deck/export?deck=Secret").body.contains(BLUE_EYES));
    assert_eq!([holder.get("/logout").status, holder.get("/nowhere").status], [405, 404]);
}

#[test]
fn every_form_is_refused_with_a_wrong_token_or_from_another_site() {
    let site = Site::start("");
    let admin = site.owner();
    for path in ROUTES.iter().filter_map(|(route, ..)| route.strip_prefix("POST ")) {
        let guessed = admin.post(path, &[("csrf", "guess")]);
        let foreign = admin.post_with(path, &[("origin", "http://other.example")], &[]);
        for answer in [guessed, foreign] {
            assert!(answer.status == 403 && answer.body.contains("from another site"), "{path}");
        }
    }
}

#[test]
fn markup_in_a_name_stays_text() {
    const NAME: &str = "<i onx=\"1\">'&</textarea></title>";
    let site = Site::start("");
    let client = site.sign_up(NAME);
    site.cli(&["account", "role", NAME, "admin"], "");
    let card = client.post(
        "/card/edit",
        &[
            ("name", NAME),
            ("kind", "spell"),
            ("text", NAME),
            ("archetypes", NAME),
            ("effect", "draw"),
            ("regions", "tcg"),
        ],
    );
    let id = between(card.header("location"), "id=", "&");
    let deck = format!("deck={}", encoded(NAME));
    for (path, fields) in [
        (
            "/decks/import".to_owned(),
            vec![
                ("called", NAME),
                ("list", format!("#main\n{}", format!("{id}\n").repeat(6)).as_str()),
            ],
        ),
        (format!("/deck/conditions?{deck}"), vec![("group", NAME), ("member", id)]),
        ("/strategies".to_owned(), vec![("code", "marked"), ("name", NAME), ("effect", "draw")]),
    ] {
        assert_eq!(client.post(&path, &fields).status, 303, "{path}");
    }
    let name = encoded(NAME);
    for path in [
        "/".to_owned(),
        "/account".to_owned(),
        "/decks".to_owned(),
        "/strategies".to_owned(),
        "/strategy?code=marked".to_owned(),
        "/cards?q=onx".to_owned(),
        format!("/card?id={id}"),
        format!("/card/edit?id={id}"),
        format!("/deck?{deck}&q=onx&hand=1"),
        format!("/deck/optimize?{deck}&want=spell"),
        format!("/deck/check?{deck}&view=grid&called={name}&subject1={name}"),
        format!("/deck/missing?{deck}"),
        "/collection?q=onx".to_owned(),
        format!("/deck/sheet?{deck}&player={name}"),
        format!("/deck/compare?{deck}&other={name}"),
        format!("/deck/plans?{deck}&plan={name}"),
        format!("/generate?method=random&include={id}&name={name}"),
        format!("/cards?q={name}&text={name}"),
        format!("/dice?dice=1d6[{name}]"),
        format!("/attack?weapon={name}&formula={name}"),
        format!("/check?mod={name}=1"),
        format!("/script?name={name}&script={name}&set.{name}={name}"),
        format!("/script?script={}", encoded("output x = pick([\"<i onx=1>\", \"b\"])")),
        format!("/duel?first=archer&first.name={name}&second=guard"),
        format!("/strike?ac=5&damage={name}=1&character={name}"),
        format!("/tune?vary={name}&weapon=crossbow&hits=2&hp=9"),
        format!("/dice?dice=1d6&download={name}"),
        format!("/balance?weapons={}", encoded("name,power\n<i onx=1>,5")),
        format!("/character?name={name}&species=elf&class=rogue&scores=9,9,9,9,9,9"),
        format!(
            "/timeline?scenario={}",
            encoded(
                "ticks=9\n[[target]]\nname='<i onx=1>'\nkind='npc'\n\
                 [[source]]\nname='<i onx=2>'\nkind='projectile'\nweapon='power=1'"
            )
        ),
    ] {
        let page = client.get(&path).body;
        assert!(!page.contains("<i onx") && page.contains("&lt;i onx"), "{path}: {page}");
    }
    assert!(
        !client
            .get(&format!("/deck/export?{deck}"))
            .header("content-disposition")
            .contains(['<', '"', '/'])
    );
}

#[test]
fn the_owners_link_works_once_and_shows_the_decks_of_the_command_line() {
    let site = Site::start("");
    site.cli(&["deck", "new", "Typed"], "");
    let early = site.visitor();
    assert_eq!(early.post("/login", &[("name", "owner"), ("password", "")]).status, 403);
    assert_eq!(early.post("/signup", &[("name", "Owner"), ("password", PASSWORD)]).status, 400);
    assert_eq!(early.post(&site.invitation, &[("password", "short")]).status, 400);
    assert!(site.owner().get("/decks").body.contains("Typed"));
    assert_eq!(early.post(&site.invitation, &[("password", "another password")]).status, 403);
}

#[test]
fn a_session_is_stored_hashed_and_ends_at_logout_expiry_and_a_new_password() {
    let site = Site::start("");
    let db = rusqlite::Connection::open(site.folder.path().join("store.db")).unwrap();
    let first = site.sign_up("ada");
    let copy = site.visitor();
    let cookie = first.cookie.lock().unwrap().clone();
    let stored: String = db.query_row("SELECT digest FROM sessions", [], |row| row.get(0)).unwrap();
    assert!(!cookie.contains(&stored));
    *copy.cookie.lock().unwrap() = cookie;
    assert!(copy.is_logged_in());
    first.post("/logout", &[]);
    assert!(!copy.is_logged_in());

    let here = site.log_in("ada");
    let elsewhere = site.log_in("ada");
    assert_eq!(here.post("/account", &[("current", "wrong"), ("password", PASSWORD)]).status, 403);
    here.post("/account", &[("current", PASSWORD), ("password", PASSWORD)]);
    assert_eq!([here.is_logged_in(), elsewhere.is_logged_in()], [true, false]);
    site.cli(&["account", "password", "ada", "--password-stdin"], PASSWORD);
    assert!(!here.is_logged_in());

    let old = site.log_in("ada");
    db.execute("UPDATE sessions SET expires = expires - 14 * 86400", []).unwrap();
    assert!(!old.is_logged_in());
}

#[test]
fn hosts_and_cookies_follow_the_public_url() {
    for (flags, status, secure) in
        [("", 421, false), ("--public-url https://club.example", 200, true)]
    {
        let site = Site::start(flags);
        let client = site.visitor();
        let statuses = ["club.example", "other.example", "localhost:1", "10.0.0.1"]
            .map(|host| client.get_with("/", &[("host", host)]).status);
        assert_eq!(statuses, [status, 421, 200, 421]);
        let entered = client.post("/signup", &[("name", "ada"), ("password", PASSWORD)]);
        assert!(entered.header("set-cookie").contains("; HttpOnly; SameSite=Lax"));
        assert_eq!(entered.header("set-cookie").ends_with("; Secure"), secure);
    }
}

#[test]
fn guesses_and_sign_ups_are_throttled() {
    let site = Site::start("");
    site.sign_up("ada");
    let client = site.visitor();
    let guess = |(number, password): (usize, &str)| {
        client
            .post_with(
                "/login",
                &[("x-forwarded-for", &format!("10.0.0.{number}"))],
                &[("name", "ADA"), ("password", password)],
            )
            .status
    };
    let statuses: Vec<_> =
        ["a", "b", "c", "d", "e", "f", PASSWORD].into_iter().enumerate().map(guess).collect();
    assert_eq!(statuses, [403, 403, 403, 403, 403, 429, 429]);
    let statuses = [(); 20].map(|()| client.post("/signup", &[("name", "ada")]).status);
    assert_eq!(statuses[18..], [400, 429]);
}

#[test]
fn no_request_names_a_file_and_work_is_bounded() {
    let site = Site::start("--pictures .");
    std::fs::write(site.folder.path().join("rule.toml"), "formula = 'hp_lost = 4242'").unwrap();
    std::fs::write(site.folder.path().join(format!("{BLUE_EYES}.png")), "pixels").unwrap();
    let client = site.sign_up("ada");
    assert_eq!(client.get(&format!("/picture?id={BLUE_EYES}")).body, "pixels");
    for path in [
        "/attack?weapon=crossbow&rules=rule.toml",
        "/timeline?example=rule.toml",
        "/balance?weapons=rule.toml",
        "/picture?id=./rule.toml",
        "/assets/../rule.toml",
    ] {
        let answer = client.get(path);
        assert!([400, 404].contains(&answer.status) && !answer.body.contains("4242"), "{path}");
    }
    assert_eq!(client.post("/decks/new", &[("name", &"x".repeat(90_000))]).status, 413);
    assert_eq!(client.get("/dice?dice=9000d9000kh4000").status, 422);

    let crowd = "ticks = 1\n[[target]]\nname = 'bat'\nkind = 'npc'\ncount = 20000\n\
        [[source]]\nname = 'pit'\nkind = 'lava'\nweapon = 'power=1'";
    let varied = |values| client.post("/timeline", &[("scenario", crowd), ("vary", values)]).status;
    let many_keys = "pit.from=0\n".repeat(9);
    assert_eq!(["pit.from=0,1", "pit.from=0..999", &many_keys].map(varied), [200, 422, 422]);
    assert_eq!(client.get("/strike?ac=0&attacks=100&damage=400000d6&seed=1").status, 422);
    assert_eq!(client.get(&format!("/check?mod={}", "1;".repeat(31))).status, 422);
}

#[test]
fn a_refused_form_keeps_what_was_typed() {
    let site = Site::start("");
    let answer = site.owner().post(
        "/card/edit",
        &[("name", "Half Done"), ("kind", "monster"), ("atk", "lots"), ("type", "tuner")],
    );
    assert_eq!(answer.status, 400);
    for kept in
        ["value=\"Half Done\"", "value=\"lots\"", "value=\"tuner\" checked", "role=\"alert\""]
    {
        assert!(answer.body.contains(kept), "{kept}");
    }
}

#[test]
fn edits_at_once_to_one_deck_are_all_kept() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    client.post("/decks/new", &[("name", "Shared")]);
    let page = client.get("/cards?kind=spell").body;
    let cards: Vec<_> =
        page.split("/card?id=").skip(1).map(|rest| between(rest, "", "\"")).collect();
    std::thread::scope(|scope| {
        for card in &cards {
            scope.spawn(|| {
                assert_eq!(client.post("/deck?deck=Shared", &[("add", card)]).status, 303)
            });
        }
    });
    let file = client.get("/deck/export?deck=Shared").body;
    assert_eq!(
        (cards.len(), cards.iter().filter(|card| file.lines().any(|line| line == **card)).count()),
        (24, 24)
    );
}

#[test]
fn a_link_replays_the_roll_of_the_command_line() {
    let site = Site::start("");
    let rolled: serde_json::Value =
        serde_json::from_str(&site.cli(&["roll", "1d1000000", "--seed", "7", "--json"], ""))
            .unwrap();
    assert!(
        between(&site.visitor().get("/dice?dice=1d1000000&seed=7").body, "panel roll", "Link to")
            .contains(&rolled["total"].to_string())
    );
}
