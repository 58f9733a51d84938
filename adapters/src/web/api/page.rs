//! The page that introduces the API.

use maud::html;
use oddsmith_application::Result;

use super::openapi::{DESCRIPTION, PREFIX};
use crate::web::visit::{self, Reply, Visit};
use crate::workbench::CALLS;

pub(in crate::web) async fn page(visit: &Visit) -> Result<Reply> {
    let (site, first) = (visit.app.origin.url(), &CALLS[0]);
    let body = html! {
        h1 { "JSON API" }
        section.panel {
            p {
                "Post one JSON object to a question, and the answer is what its command prints as "
                "JSON. It needs no account and no token."
            }
            pre tabindex="0" { "curl " (site) (PREFIX) (first.name) " -d '" (first.example) "'" }
            p {
                "Fields are named as the command’s options are, with underscores, and files are "
                "given as text. The " a href=(DESCRIPTION) { "OpenAPI description" }
                " has every field, and the form of errors."
            }
        }
        @for call in CALLS {
            section.panel id=(call.name) {
                h2 { "POST " (PREFIX) (call.name) }
                p { (call.purpose) "." }
                pre tabindex="0" { (call.example) }
            }
        }
    };
    visit::page("JSON API", body)
}
