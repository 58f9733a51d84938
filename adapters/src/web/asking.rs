//! Pages that hold a form back, and ask whether to send it.

use maud::html;
use oddsmith_application::{Error, Result};

use super::fields::{CONFIRM, CSRF, Fields};
use super::visit::{Reply, Visit, page};

/// The field that says that the form's question was answered with yes.
const CONFIRMED: &str = "confirmed";

/// The page that puts a form's question, unless the script has put it.
pub(super) fn confirmation(visit: &Visit) -> Option<Result<Reply>> {
    let question = visit.form.get(CONFIRM).filter(|_| !visit.form.has(CONFIRMED))?;
    Some(ask(visit, question, &visit.query.url(&visit.path, &[]), &visit.form, &visit.came_from))
}

/// The form that led to logging in.
pub(super) async fn resume(visit: &Visit) -> Result<Reply> {
    let Some(errand) = visit.app.errands.take(&visit.token.digest()) else {
        return Err(Error::NotFound("no form is waiting to be sent".to_owned()));
    };
    let Some((action, form)) = &errand.form else { return Ok(Reply::Redirect(errand.page)) };
    let question = form.get(CONFIRM).unwrap_or("Send the form that you filled in?");
    ask(visit, question, action, form, &errand.page)
}

fn ask(visit: &Visit, question: &str, action: &str, form: &Fields, back: &str) -> Result<Reply> {
    let controls = html! {
        (form.hidden_but(&[CSRF, CONFIRM, CONFIRMED]))
        button name=(CONFIRMED) value="yes" { "Yes" }
        a.button.quiet href=(back) { "No, go back" }
    };
    let body = html! { section.panel.narrow { h1 { (question) } (visit.post(action, controls)) } };
    page(question, body)
}
