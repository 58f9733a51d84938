//! The web app over HTTP: rights, sessions, guards and limits.

use std::collections::BTreeSet;

use crate::web_client::{Answer, Client, PASSWORD, Site, between, encoded};

const BLUE_EYES: &str = "89631139";

/// What the manual promises of each route.
const OPEN: &str = "GET /,GET /login,POST /login,POST /signup,GET /attack,GET /duel,GET /balance,POST /balance,GET /dice,GET /check,GET /character,GET /timeline,POST /timeline";
const INVITED: &str = "GET /setup,POST /setup";
const MEMBERS: &str = "GET /account,POST /account,GET /cards,GET /card,GET /picture,GET /decks,POST /decks/new,POST /decks/import,GET /generate,POST /generate,GET /strategies,GET /strategy";
const OWN_DECK: &str = "GET /deck,POST /deck,POST /deck/manage,POST /deck/conditions,GET /deck/export,GET /deck/optimize";
const ADMINS: &str = "POST /strategies,POST /strategy,GET /card/edit,POST /card/edit,POST /card/remove,GET /import,POST /import/cards,POST /import/banlists";
const LAST: &str = "POST /logout";

fn ask(client: &Client, route: &str, fields: &[(&str, &str)]) -> Answer {
    match route.split_once(' ').unwrap() {
        ("GET", path) if OWN_DECK.split(',').any(|own| own == route) => {
            client.get(&format!("{path}?deck=Secret"))
        }
        ("GET", path) => client.get(path),
        (_, path) => client.post(path, fields),
    }
}

#[test]
fn every_route_is_tried_as_a_visitor_another_player_and_an_administrator() {
    let table = include_str!("../../adapters/src/web/routes.rs").lines().map(str::trim);
    let served: BTreeSet<_> = table
        .filter(|line| line.starts_with("GET ") || line.starts_with("POST "))
        .map(|line| format!("{} {}", between(line, "", " "), between(line, "\"", "\"")))
        .collect();
    let groups = [OPEN, INVITED, MEMBERS, OWN_DECK, ADMINS, LAST];
    assert_eq!(
        served,
        groups.iter().flat_map(|group| group.split(',')).map(str::to_owned).collect()
    );

    let site = Site::start("");
    let (holder, visitor, player, admin) =
        (site.sign_up("holder"), site.visitor(), site.sign_up("other"), site.owner());
    holder.post("/decks/import", &[("list", "3 Blue-Eyes White Dragon"), ("called", "Secret")]);
    let before = holder.get("/deck/export?deck=Secret").body;
    assert_eq!(before.matches(BLUE_EYES).count(), 3);
    let theft =
        [("deck", "Secret"), ("remove-all", BLUE_EYES), ("action", "clear"), ("forget", "x")];
    for (group, route) in
        groups.iter().flat_map(|group| group.split(',').map(move |route| (*group, route)))
    {
        let answers = [&visitor, &player, &admin].map(|client| ask(client, route, &theft));
        let outcomes = answers.each_ref().map(|answer| match answer.status {
            303 if answer.header("location") == "/login" => "login",
            403 if answer.body.contains("administrator can") => "forbidden",
            403 if answer.body.contains("this link is wrong") => "uninvited",
            404 if answer.body.contains("Secret") => "no such deck",
            ..500 => "in",
            _ => "failed",
        });
        let expected = match group {
            OPEN => ["in"; 3],
            INVITED => ["uninvited"; 3],
            OWN_DECK => ["login", "no such deck", "no such deck"],
            ADMINS => ["login", "forbidden", "in"],
            _ => ["login", "in", "in"],
        };
        assert_eq!(outcomes, expected, "{route}");
        assert!(answers.iter().all(|answer| {
            answer.header("content-security-policy").starts_with("default-src 'none'")
        }));
        if let Some(path) = route.strip_prefix("POST ").filter(|_| group != LAST) {
            assert!(
                admin.post(path, &[("csrf", "guess")]).body.contains("from another site"),
                "{route}"
            );
            assert!(
                admin
                    .post_with(path, &[("origin", "http://other.example")], &[])
                    .body
                    .contains("from another site"),
                "{route}"
            );
        }
    }
    assert_eq!(holder.get("/deck/export?deck=Secret").body, before);
    assert_eq!([holder.get("/logout").status, holder.get("/nowhere").status], [405, 404]);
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
        format!("/generate?method=random&include={id}&name={name}"),
        format!("/cards?q={name}&text={name}"),
        format!("/dice?dice=1d6[{name}]"),
        format!("/attack?weapon={name}&formula={name}"),
        format!("/check?mod={name}=1"),
        format!("/balance?weapons={}", encoded("name,power\n<i onx=1>,5")),
        format!("/character?name={name}&species=elf&class=rogue&scores=9,9,9,9,9,9"),
        format!(
            "/timeline?scenario={}",
            encoded(
                "ticks=9\n[[target]]\nname='<i onx=1>'\nkind='npc'\n[[source]]\nname='<i onx=2>'\nkind='projectile'\nweapon='power=1'"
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
    let (first, copy) = (site.sign_up("ada"), site.visitor());
    let cookie = first.cookie.lock().unwrap().clone();
    let stored: String = db.query_row("SELECT digest FROM sessions", [], |row| row.get(0)).unwrap();
    assert!(!cookie.contains(&stored));
    *copy.cookie.lock().unwrap() = cookie;
    assert!(copy.is_logged_in());
    first.post("/logout", &[]);
    assert!(!copy.is_logged_in());

    let (here, elsewhere) = (site.log_in("ada"), site.log_in("ada"));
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
    let (_, client) = (site.sign_up("ada"), site.visitor());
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
