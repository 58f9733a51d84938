//! A site with a deck, and the forms and links of its pages.

use serde_json::Value;

use crate::web_client::{Answer, Client, Site, between};

pub const DECK: &str = "/deck?deck=d";
pub const DARK_HOLE: &str = "53129443";
pub const MIRROR_FORCE: &str = "44095762";
pub const VEILER: &str = "97268402";
pub const SANGAN: &str = "26202165";

/// The owner of the deck `d`, which has 19 monsters, 15 Spells and 6 Traps.
pub fn site() -> (Site, Client) {
    let site = Site::start_in(crate::decks::forty::library().into_folder(), "");
    let owner = site.owner();
    (site, owner)
}

/// Runs a command on a file with this text, which `FILE` stands for.
pub fn import(site: &Site, command: &str, name: &str, text: &str) {
    std::fs::write(site.folder.path().join(name), text).unwrap();
    site.cli(&Vec::from_iter(command.replace("FILE", name).split(' ')), "");
}

pub fn json(site: &Site, command: &str) -> Value {
    serde_json::from_str(&site.cli(&Vec::from_iter(command.split(' ').chain(["--json"])), ""))
        .unwrap()
}

/// The copies of a card in a section of `d`.
pub fn copies(site: &Site, section: &str, card: &str) -> usize {
    crate::decks::forty::copies(&json(site, "deck show d"), section, card.parse().unwrap())
}

pub fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let (_, rest) = tag.split_once(&format!(" {name}=\""))?;
    Some(unescaped(between(rest, "", "\"")))
}

/// The address of the first link that has `marker` in its tag or its text.
pub fn link(page: &str, marker: &str) -> String {
    let mut links = page.split("<a").skip(1).map(|rest| between(rest, "", "</a>"));
    let found = links.find(|link| link.contains(marker));
    attribute(found.unwrap_or_else(|| panic!("no link {marker} in {page}")), "href").unwrap()
}

/// A form as a page drew it, with one of its buttons pressed.
#[derive(Clone)]
pub struct Form {
    action: String,
    is_post: bool,
    fields: Vec<(String, String)>,
}

impl Form {
    /// The form of the first button that has this label, on the page at an address.
    pub fn at(client: &Client, address: &str, label: &str) -> Self {
        Self::on(&client.get(address).body, label)
    }

    pub fn on(page: &str, label: &str) -> Self {
        let is_it = |button: &&str| {
            button.ends_with(&format!(">{label}"))
                || attribute(button, "aria-label").as_deref() == Some(label)
        };
        let mut forms = page.split("<form").skip(1).map(|rest| between(rest, "", "</form>"));
        let found = forms.find_map(|form| {
            let mut buttons =
                form.split("<button").skip(1).map(|rest| between(rest, "", "</button>"));
            Some((form, buttons.find(is_it)?))
        });
        let (form, button) = found.unwrap_or_else(|| panic!("no button {label} in {page}"));
        let mut fields =
            Vec::from_iter(form.match_indices('<').filter_map(|(at, _)| control(&form[at..])));
        fields.extend(attribute(button, "name").zip(attribute(button, "value")));
        let tag = between(form, "", ">");
        let action = attribute(button, "formaction").or(attribute(tag, "action")).unwrap();
        Self { action, is_post: tag.contains("method=\"post\""), fields }
    }

    /// Gives a control another value.
    pub fn with(self, key: &str, value: &str) -> Self {
        self.without(key).and(key, value)
    }

    /// Ticks one more box.
    pub fn and(mut self, key: &str, value: &str) -> Self {
        self.fields.push((key.to_owned(), value.to_owned()));
        self
    }

    pub fn without(mut self, key: &str) -> Self {
        self.fields.retain(|(name, _)| name != key);
        self
    }

    pub fn value(&self, key: &str) -> &str {
        &self.fields.iter().find(|(name, _)| name == key).unwrap().1
    }

    pub fn send(&self, client: &Client) -> Answer {
        let encoded = |(key, value): &(String, String)| {
            format!("{key}={}", crate::web_client::encoded(value))
        };
        let body = Vec::from_iter(self.fields.iter().map(encoded)).join("&");
        match self.is_post {
            true => client.send("POST", &self.action, &[], body.into_bytes()),
            false => client.get(&format!("{}?{body}", self.action)),
        }
    }

    /// Sends it, says yes to any question, and gives the page that follows.
    pub fn submit(&self, client: &Client) -> String {
        let mut answer = self.send(client);
        if self.fields.iter().any(|(key, _)| key == "confirm") {
            answer = Self::on(&answer.body, "Yes").send(client);
        }
        if self.is_post {
            assert_eq!(answer.status, 303, "{}", alert(&answer.body));
            answer = client.get(answer.header("location"));
        }
        assert_eq!(answer.status, 200, "{}", alert(&answer.body));
        answer.body
    }

    /// Sends it, says yes to any question, and gives the page that refuses it.
    pub fn refused(&self, client: &Client, cause: &str) -> String {
        let answer = self.clone().and("confirmed", "yes").send(client);
        assert!(
            answer.status >= 400 && alert(&answer.body).contains(cause),
            "{}",
            alert(&answer.body)
        );
        answer.body
    }
}

/// The name and the value that the control at the start of `html` sends.
fn control(html: &str) -> Option<(String, String)> {
    let tag = between(html, "", ">");
    let value = match between(tag, "<", " ") {
        "input" if tag.contains("type=\"file\"") => return None,
        "input" if tag.contains("type=\"checkbox\"") => {
            tag.contains(" checked").then(|| attribute(tag, "value").unwrap_or("on".to_owned()))?
        }
        "input" => attribute(tag, "value").unwrap_or_default(),
        "textarea" => unescaped(between(html, ">\n", "</textarea>")),
        "select" => {
            let options = between(html, "", "</select>").split("<option").skip(1);
            let mut options = options.map(|rest| between(rest, "", ">"));
            let first = options.clone().next();
            attribute(options.find(|tag| tag.ends_with(" selected")).or(first)?, "value")?
        }
        _ => return None,
    };
    Some((attribute(tag, "name")?, value))
}

pub fn alert(page: &str) -> String {
    unescaped(
        page.split_once("role=\"alert\"").map_or("no alert", |(_, it)| between(it, "", "</div>")),
    )
}

/// What a page says of the change that led to it.
pub fn notice(page: &str) -> String {
    unescaped(between(page, "class=\"notice\"><p>", "</p>"))
}

/// Presses the Undo of a page.
pub fn undo(client: &Client, page: &str) -> String {
    Form::on(page, "Undo").submit(client)
}
