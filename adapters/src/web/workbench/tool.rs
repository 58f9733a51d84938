//! What every workbench page does with its request: ask, and show or send the answer.

use std::cell::RefCell;

use maud::{Markup, html};
use oddsmith_application::{Code, Error, Problem, Result, names};

use crate::content::Content;
use crate::report::Format;
use crate::web::downloads::download;
use crate::web::fields::Fields;
use crate::web::limits;
use crate::web::navigation::WORKBENCH;
use crate::web::visit::{Reply, Visit, listed, page, shown};
use crate::workbench::{Answer, Mode, Question};

/// Proxies commonly refuse an address of 8,000 bytes or more.
const LONGEST_LINK: usize = 6000;
/// The field that asks for one of the page's reports as a file, such as `odds.csv`.
const DOWNLOAD: &str = "download";

/// One visit to a page of the workbench.
pub(super) struct Tool<'a> {
    pub(super) visit: &'a Visit,
    pub(super) content: Content,
    /// What was typed, which is the whole state of the page.
    pub(super) fields: Fields,
    /// The file that was asked for, once the report that it comes from has been made.
    download: RefCell<Option<Reply>>,
}

/// An answer, with what its panel shows besides.
pub(super) struct Answered {
    pub(super) answer: Answer,
    notes: Vec<Problem>,
    formats: Vec<Format>,
}

impl<'a> Tool<'a> {
    /// A page that is opened bare shows the `example`.
    pub(super) fn open(visit: &'a Visit, example: &[(&str, &str)]) -> Result<Self> {
        let mut fields = visit.fields.or_example(example);
        fields.remove("csrf");
        fields.remove("once");
        fields.remove(DOWNLOAD);
        Ok(Self { visit, content: visit.content()?, fields, download: RefCell::default() })
    }

    /// The mode of the page's odds.
    pub(super) fn solving(&self) -> Mode {
        if self.fields.has("fractions") { Mode::Fractions } else { Mode::Odds }
    }

    pub(super) fn ask(&self, question: &dyn Question) -> Result<Answered> {
        let (answer, notes) = limits::ask(&self.content, question)?;
        Ok(Answered { answer, notes, formats: Format::offered(question.formats()) })
    }

    /// Asks the question twice: a roll, and beneath it the odds. Odds that are too large to solve
    /// leave the roll standing.
    pub(super) fn roll_and_odds<Q: Question>(
        &self,
        request: impl Fn(&Fields, Mode) -> Result<Q>,
    ) -> Result<Markup> {
        let roll = self.panel("roll", &request(&self.fields, Mode::Roll)?)?;
        let odds = self.panel("odds", &request(&self.fields, self.solving())?);
        Ok(html! { (roll) (self.or_alert(odds)) })
    }

    /// Asks the question, and shows the answer in a panel that has this name.
    pub(super) fn panel(&self, name: &str, question: &dyn Question) -> Result<Markup> {
        self.show(name, &self.ask(question)?)
    }

    pub(super) fn show(&self, name: &str, answered: &Answered) -> Result<Markup> {
        let Answered { answer, notes, formats } = answered;
        let file_name = |format: Format| format!("{name}.{}", format.extension());
        let wanted = self.visit.fields.get(DOWNLOAD);
        if let Some(&format) = formats.iter().find(|&&format| wanted == Some(&file_name(format))) {
            // A report lists the rows that were skipped by itself.
            let mut notes = notes.clone();
            notes.retain(|note| note.code != Code::Skipped);
            let report = answer.report().with_notes_in_json(&notes);
            self.send(download(report, format, &file_name(format))?);
            return Ok(html! {});
        }
        let seed = answer.seed().map(|seed| seed.to_string());
        let files: Vec<_> = formats.iter().map(|&format| (file_name(format), format)).collect();
        Ok(html! {
            section class={ "panel " (name) } {
                (shown(answer.report()))
                @if !notes.is_empty() { div.note { (listed(notes)) } }
                @if let Some(seed) = &seed {
                    p.note {
                        a href=(self.url(&[("seed", seed)])) { "Link to this roll" }
                        " (seed " (seed) ")"
                    }
                }
                (self.download_links(&files, seed.as_deref()))
            }
        })
    }

    /// A panel, or in its place the reason why there is none.
    pub(super) fn or_alert(&self, panel: Result<Markup>) -> Markup {
        panel.unwrap_or_else(|error| html! { section.panel { (self.visit.alert(error)) } })
    }

    /// This page's address, with some fields changed.
    pub(super) fn url(&self, changes: &[(&str, &str)]) -> String {
        self.fields.url(&self.visit.path, changes)
    }

    /// The address of the page as it stands, unless it is too long for one.
    pub(super) fn link(&self) -> Option<String> {
        Some(self.url(&[])).filter(|link| link.len() <= LONGEST_LINK)
    }

    /// Links to the files, or if the page came by a form too long for a link, buttons that send it
    /// again.
    fn download_links(&self, files: &[(String, Format)], seed: Option<&str>) -> Markup {
        let seed = seed.unwrap_or(self.fields.text("seed"));
        let label = |format: &Format| format.extension().to_uppercase();
        if self.visit.fields.has("csrf") && self.link().is_none() {
            let buttons = html! {
                input type="hidden" name="seed" value=(seed);
                @for (key, value) in &self.fields.pairs {
                    input type="hidden" name=(key) value=(value);
                }
                @for (file, format) in files {
                    button.quiet name=(DOWNLOAD) value=(file) { "Save as " (label(format)) }
                }
            };
            return self.visit.upload(&self.visit.path, buttons);
        }
        html! {
            p.note {
                "Save as"
                @for (file, format) in files {
                    " " a href=(self.url(&[("seed", seed), (DOWNLOAD, file)])) { (label(format)) }
                }
            }
        }
    }

    /// Whether the visitor asks for the file with this name.
    pub(super) fn wants(&self, file: &str) -> bool {
        self.visit.fields.get(DOWNLOAD) == Some(file)
    }

    /// Has the reply be this file, instead of the page.
    pub(super) fn send(&self, file: Reply) {
        self.download.replace(Some(file));
    }

    /// A form whose results follow what is typed.
    pub(super) fn live_form(&self, controls: Markup, button: &str) -> Markup {
        html! { form action=(self.visit.path) data-live { (controls) button { (button) } } }
    }

    /// The form beside what it gives, or the file that was asked for.
    pub(super) fn reply(&self, form: Markup, results: Result<Markup>) -> Result<Reply> {
        if let Some(file) = self.download.take() {
            return Ok(file);
        }
        let results = match (results, self.visit.fields.get(DOWNLOAD)) {
            (Ok(_), Some(wanted)) if self.visit.status.get().is_success() => {
                let wanted = names::shortened(wanted);
                Err(Error::NotFound(format!("this page has no file \"{wanted}\"")))
            }
            (results, _) => results,
        };
        let link = WORKBENCH.iter().find(|link| link.path == self.visit.path);
        let title = link.map_or("Workbench", |link| link.name);
        let body = html! {
            h1 { (title) }
            @if let Some(link) = link { p.note { (link.purpose) } }
            div.bench {
                section.panel { (form) }
                div #results data-region { (self.visit.part(results)) }
            }
        };
        page(title, body)
    }
}
