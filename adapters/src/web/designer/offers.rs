//! The reports of a page, offered as files at the page's own address.

use std::cell::RefCell;

use maud::{Markup, html};
use oddsmith_application::{Error, Result, names};

use crate::report::{Format, Report};
use crate::web::downloads::download;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, page};

/// The field that asks for a report as a file, such as `odds.csv`.
pub(super) const DOWNLOAD: &str = "download";
/// The formats of a report that has a table, besides those that every report has.
pub(super) const TABLE: &[Format] = &[Format::Csv];

pub(super) struct Offers<'a> {
    visit: &'a Visit,
    path: &'a str,
    state: Fields,
    /// The file that was asked for, once its report has been made.
    file: RefCell<Option<Result<Reply>>>,
}

impl<'a> Offers<'a> {
    pub(super) fn new(visit: &'a Visit, path: &'a str, state: Fields) -> Self {
        Self { visit, path, state, file: RefCell::default() }
    }

    /// Whether the report of this name is asked for as a file.
    pub(super) fn is_asked(&self, name: &str) -> bool {
        self.visit.query.text(DOWNLOAD).split_once('.').is_some_and(|(asked, _)| asked == name)
    }

    /// Links to a report in each of its formats. It is made only if one of them was followed.
    pub(super) fn offer<'r>(
        &self,
        name: &str,
        others: &[Format],
        report: impl FnOnce() -> Report<'r>,
    ) -> Markup {
        let file = |format: Format| format!("{name}.{}", format.extension());
        let formats = Format::offered(others);
        let asked = self.visit.query.text(DOWNLOAD);
        if let Some(&format) = formats.iter().find(|&&format| file(format) == asked) {
            self.file.replace(Some(download(report(), format, asked)));
        }
        html! {
            p.actions.offers {
                span.note { "Save as" }
                @for format in formats {
                    a.chip href=(self.state.url(self.path, &[(DOWNLOAD, &file(format))])) {
                        (format.extension().to_uppercase())
                    }
                }
            }
        }
    }

    /// The file that was asked for, or else the page. One that shows why it has no report stands in
    /// for the file.
    pub(super) fn answer(&self, title: &str, body: Markup) -> Result<Reply> {
        match (self.file.take(), self.visit.query.get(DOWNLOAD)) {
            (Some(file), _) => file,
            (None, Some(asked)) if self.visit.status.get().is_success() => Err(Error::NotFound(
                format!("this page has no file \"{}\"", names::shortened(asked)),
            )),
            _ => page(title, body),
        }
    }
}
