//! The workbench's pages over HTTP: their addresses, their controls and the account's files.

mod characters;
mod files;
mod pages;
mod scripts;
mod tables;

use serde_json::Value;

use crate::web_client::{Answer, Client, between, encoded};

fn address(path: &str, fields: &[(&str, &str)]) -> String {
    let query: Vec<_> =
        fields.iter().map(|(key, value)| format!("{key}={}", encoded(value))).collect();
    format!("{path}?{}", query.join("&"))
}

/// The address that a page says it has.
fn own_address(page: &Answer) -> String {
    between(&page.body, "data-address=\"", "\"").replace("&amp;", "&")
}

/// One of the page's reports, as the link under it gives it.
fn report(client: &Client, address: &str, panel: &str) -> Value {
    let answer = client.get(&format!("{address}&download={panel}.json"));
    assert_eq!(answer.status, 200, "{address}\n{}", alert(&answer));
    serde_json::from_str(&answer.body).unwrap()
}

fn alert(page: &Answer) -> &str {
    page.body.split_once("role=\"alert\"").map_or("", |(_, rest)| between(rest, "", "</div>"))
}

/// Sends a form as a browser without the script does. Each file is its field, its name and its text.
fn submit(
    client: &Client,
    path: &str,
    fields: &[(&str, &str)],
    files: &[(&str, &str, &str)],
) -> Answer {
    let page = client.get("/dice").body;
    let value = |name| between(&page, &format!("name=\"{name}\" value=\""), "\"");
    let signature = [("csrf", value("csrf")), ("once", value("once"))];
    let mut body = String::new();
    let part = |name| format!("--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"");
    for (name, text) in fields.iter().chain(&signature) {
        body += &format!("{}\r\n\r\n{text}\r\n", part(name));
    }
    for (name, file, text) in files {
        body += &format!("{}; filename=\"{file}\"\r\n\r\n{text}\r\n", part(name));
    }
    let kind = ("content-type", "multipart/form-data; boundary=EDGE");
    client.send("POST", path, &[kind], (body + "--EDGE--\r\n").into_bytes())
}

/// Where a form led.
fn sent_on(answer: &Answer) -> String {
    assert_eq!(answer.status, 303, "{}", alert(answer));
    answer.header("location").to_owned()
}
