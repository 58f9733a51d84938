//! What holds for every form: it is carried out once, says what it did, and outlives logging in.

use crate::web_client::{PASSWORD, Site, between};

#[test]
fn a_form_that_is_sent_many_times_at_once_is_carried_out_once() {
    let site = Site::start("");
    let client = site.visitor();
    let form = [("name", "ada"), ("password", PASSWORD), ("again", PASSWORD), ("once", "drawn")];
    let cookies: Vec<String> = std::thread::scope(|scope| {
        let send = || {
            let answer = client.post("/signup", &form);
            assert_eq!(answer.status, 303, "{}", answer.body);
            answer.header("set-cookie").to_owned()
        };
        [(); 6].map(|()| scope.spawn(send)).map(|thread| thread.join().unwrap()).into()
    });
    assert!(cookies.iter().all(|cookie| *cookie == cookies[0]), "{cookies:?}");
    assert!(client.get("/").body.contains("Your account is made"));
    assert!(!client.get("/").body.contains("Your account is made"));
}

#[test]
fn the_answer_to_a_form_is_repeated_only_to_its_sender() {
    let site = Site::start("");
    let sender = site.visitor();
    let csrf = between(&sender.get("/login").body, "name=\"csrf\" value=\"", "\"").to_owned();
    let body = format!("name=ada&password=long+enough&once=drawn&csrf={csrf}").into_bytes();
    assert_eq!(sender.send("POST", "/signup", &[], body.clone()).status, 303);
    assert_eq!(site.visitor().send("POST", "/signup", &[], body).status, 403);
}

#[test]
fn logging_in_goes_on_to_the_page_that_led_there_and_to_no_other_site() {
    let site = Site::start("");
    site.sign_up("ada");
    let after = |first: &str, login: &str| {
        let client = site.visitor();
        client.get(first);
        let answer = client.post(login, &[("name", "ada"), ("password", PASSWORD)]);
        answer.header("location").to_owned()
    };
    assert_eq!(after("/cards?q=dragon", "/login"), "/cards?q=dragon");
    assert_eq!(after("/", "/login?next=%2Fdice%3Fdice%3D2d6"), "/dice?dice=2d6");
    for elsewhere in ["//other.example", "/%5Cother.example", "https://other.example", "/%09/a"] {
        assert_eq!(after("/", &format!("/login?next={elsewhere}")), "/");
    }
}

#[test]
fn a_form_that_met_an_ended_session_waits_to_be_sent_after_logging_in() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    site.cli(&["account", "password", "ada", "--password-stdin"], PASSWORD);
    assert_eq!(client.post("/decks/new", &[("name", "Late")]).header("location"), "/login");
    let entered = client.post("/login", &[("name", "ada"), ("password", PASSWORD)]);
    let waiting = client.get(entered.header("location")).body;
    assert!(waiting.contains("action=\"/decks/new\"") && waiting.contains("value=\"Late\""));
    assert!(!client.get("/decks").body.contains("Late"));
}

#[test]
fn without_the_script_a_question_is_put_on_a_page_of_its_own() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    let asked = client.post("/decks/new", &[("name", "Sure"), ("confirm", "Make it?")]);
    assert!(asked.status == 200 && asked.body.contains("<h1>Make it?</h1>"));
    assert!(!client.get("/decks").body.contains("Sure"));
    client.post("/decks/new", &[("name", "Sure"), ("confirm", "Make it?"), ("confirmed", "yes")]);
    assert!(client.get("/decks").body.contains("Sure"));
}

#[test]
fn new_passwords_that_are_refused_are_no_guesses() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    let change = |new| client.post("/account", &[("current", PASSWORD), ("password", new)]).status;
    assert_eq!(["short"; 7].map(change), [400; 7]);
    assert_eq!(change("long enough"), 303);
}
