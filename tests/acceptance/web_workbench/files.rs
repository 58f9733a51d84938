//! The characters, scripts and tables of an account.

use super::{alert, own_address, sent_on, submit};
use crate::support::assert_mentions;
use crate::web_client::{Answer, Client, Site, between};

const SCOUT: &str = include_str!("../../cases/formats/character-1.toml");

/// Presses the button that was drawn while the account had this revision of the script, or none.
fn save_script(client: &Client, text: &str, seen: &str) -> Answer {
    let keep = format!("{seen}:script");
    let fields = [("page", "/script"), ("keep", &keep), ("name", "duel"), ("script", text)];
    submit(client, "/files/save", &fields, &[])
}

fn undo_last(client: &Client) -> Answer {
    let page = client.get("/account").body;
    client.post("/undo", &[("change", between(&page, "name=\"change\" value=\"", "\""))])
}

#[test]
fn a_file_that_is_uploaded_is_listed_opened_and_downloaded_by_its_player_alone() {
    let site = Site::start("");
    let (client, other) = (site.sign_up("ada"), site.sign_up("bo"));
    for (file, text, query, page, shows) in [
        (
            "any.toml",
            SCOUT,
            "kind=character&name=Scout",
            "/character?character-saved=Scout",
            "Rapier",
        ),
        ("d.odds", "output x = 1d7", "kind=script&name=d", "/script?script-saved=d", "14.29%"),
        (
            "w.csv",
            "name,power\nOar,9",
            "kind=table&name=w.csv",
            "/balance?weapons-saved=w.csv",
            "Oar",
        ),
    ] {
        sent_on(&submit(&client, "/files", &[], &[("file", file, text)]));
        assert_mentions(&client.get("/files").body, &[page]);
        assert_eq!(client.get(&format!("/file?{query}")).body, text);
        let opened = client.get(page);
        assert_mentions(&opened.body, &[shows]);
        assert_eq!([other.get(&format!("/file?{query}")).status, other.get(page).status], [404; 2]);
        // The page's own address holds the file, so it can be passed on.
        assert_mentions(&site.visitor().get(&own_address(&opened)).body, &[shows]);
    }
    assert_mentions(&client.get("/files").body, &["3 of 200 files", "of 32 MiB"]);
}

#[test]
fn an_upload_that_cannot_be_opened_or_has_a_taken_name_is_refused() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    let upload = |fields, name, text| submit(&client, "/files", fields, &[("file", name, text)]);
    assert_mentions(alert(&upload(&[], "a.toml", "name = 'No class'")), &["a.toml", "class"]);
    assert_mentions(alert(&upload(&[], "a.csv", "")), &["a.csv is empty"]);
    sent_on(&upload(&[], "a.odds", "1"));
    assert_mentions(alert(&upload(&[], "A.odds", "2")), &["already have"]);
    sent_on(&upload(&[("replace", "on")], "a.odds", "2"));
    assert_eq!(client.get("/file?kind=script&name=a").body, "2");
    sent_on(&undo_last(&client));
    assert_eq!(client.get("/file?kind=script&name=a").body, "1");
}

#[test]
fn saving_from_an_older_tab_is_refused_and_keeps_what_was_typed() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    let first = sent_on(&save_script(&client, "1d4", ""));
    let seen = between(&first, "revision=", "&");
    assert_mentions(&client.get(&first).body, &[&format!("\"{seen}:script\">Save to my files")]);
    sent_on(&save_script(&client, "1d6", seen));
    let late = save_script(&client, "1d808", seen);
    assert_mentions(alert(&late), &["another version of duel"]);
    assert_mentions(&late.body, &["1d808</textarea>", "Replace the saved one</button>"]);
    assert_eq!(client.get("/file?kind=script&name=duel").body, "1d6");

    sent_on(&save_script(&client, "1d808", between(&late.body, "name=\"keep\" value=\"", ":")));
    assert_eq!(client.get("/file?kind=script&name=duel").body, "1d808");
    assert!(sent_on(&undo_last(&client)).starts_with("/script?"));
    assert_eq!(client.get("/file?kind=script&name=duel").body, "1d6");
    // Another player who was sent that link saves a file of their own.
    sent_on(&save_script(&site.sign_up("bo"), "1d8", seen));
}

#[test]
fn a_newer_upload_replaces_a_saved_table() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    for table in ["name,power\nOar,9", "name,power\nOar,12"] {
        let uploaded = submit(&client, "/balance", &[], &[("weapons-file", "w.csv", table)]);
        let page = client.get(&sent_on(&uploaded)).body;
        let field = |name| (name, between(&page, &format!("name=\"{name}\" value=\""), "\""));
        sent_on(&submit(
            &client,
            "/files/save",
            &["page", "keep", "weapons-upload"].map(field),
            &[],
        ));
        assert_eq!(client.get("/file?kind=table&name=w.csv").body, table);
    }
}

#[test]
fn a_deletion_names_the_revision_that_it_saw_and_can_be_undone() {
    let site = Site::start("");
    let client = site.sign_up("ada");
    let saved = sent_on(&save_script(&client, "1d4", ""));
    let delete = |revision| {
        client
            .post("/files/delete", &[("kind", "script"), ("name", "duel"), ("revision", revision)])
    };
    assert_eq!(delete("999").status, 400);
    sent_on(&delete(between(&saved, "revision=", "&")));
    let page = client.get("/files").body;
    assert!(page.contains("The script duel is deleted.") && !page.contains("script-saved=duel"));
    sent_on(&undo_last(&client));
    assert_eq!(client.get("/file?kind=script&name=duel").body, "1d4");
}
