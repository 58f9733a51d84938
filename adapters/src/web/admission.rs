//! From a visit to its reply: the rights, the form and its token, and running the route once.

use axum::extract::Request;
use axum::http::{Method, StatusCode};
use maud::html;
use oddsmith_application::Error;
use tokio::runtime::Handle;

use super::app::Errand;
use super::change::Change;
use super::fields::{CSRF, Fields};
use super::lanes::Order;
use super::ledger::{Entry, Receipt};
use super::refusal::Refusal;
use super::routes::{Access, ROUTES, Route, USUAL_BODY};
use super::turns::Lane;
use super::visit::{Reply, Visit};
use super::{asking, forms, limits};

pub(super) async fn answer(visit: Visit, request: Request) -> (Visit, Reply) {
    admit(visit.clone(), request).await.unwrap_or_else(|Refusal { status, reason }| {
        visit.status.set(status);
        let reply = dead_end(&visit, Error::invalid(reason));
        (visit, reply)
    })
}

fn find(method: &Method, path: &str) -> Result<&'static Route, Refusal> {
    let method = if method == Method::HEAD { "GET" } else { method.as_str() };
    let at_path = || ROUTES.iter().filter(|route| route.path == path);
    match at_path().find(|route| route.method == method) {
        Some(route) => Ok(route),
        None if at_path().next().is_some() => {
            let reason = "This address belongs to a form. Go back to its page.";
            Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, reason))
        }
        None => Err(Refusal::new(StatusCode::NOT_FOUND, "There is no page at this address.")),
    }
}

/// Checks the rights before it reads a large body, and the form's token before it runs the route.
async fn admit(mut visit: Visit, request: Request) -> Result<(Visit, Reply), Refusal> {
    let route = find(request.method(), &visit.path)?;
    if route.access != Access::Anyone && visit.actor.is_none() {
        return Ok(send_to_log_in(visit, request).await);
    }
    if route.access == Access::Admin && !visit.is_admin() {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "Only an administrator can do this."));
    }
    let app = visit.app.clone();
    let is_post = route.method == "POST";
    if is_post {
        visit.take_form(read_form(&visit, request, route.body_limit()).await?);
    }
    forms::check_count(visit.fields.pairs.len())?;
    let entry = app.ledger.entry(&visit.query.url(&visit.path, &[]), &visit.form).await;
    if let Some(reply) = repeat(&visit, &entry) {
        return Ok((visit, reply));
    }
    if is_post && !visit.token.signed(visit.form.text(CSRF)) {
        return Err(not_our_form());
    }
    run(route, visit, entry).await
}

/// It takes the visit's parts and not the visit, which cannot be shared between threads.
fn read_form(
    visit: &Visit,
    request: Request,
    limit: usize,
) -> impl Future<Output = Result<Fields, Refusal>> + use<> {
    let is_foreign = visit.app.origin.is_foreign(request.headers());
    async move {
        let form = forms::read(request, limit).await?;
        if is_foreign { Err(not_our_form()) } else { Ok(form) }
    }
}

fn not_our_form() -> Refusal {
    let reason = "This form is out of date, or from another site. Load its page again.";
    Refusal::new(StatusCode::FORBIDDEN, reason)
}

/// Remembers the page or the form that was wanted, for when the visitor has logged in.
async fn send_to_log_in(mut visit: Visit, request: Request) -> (Visit, Reply) {
    let app = visit.app.clone();
    let address = visit.query.url(&visit.path, &[]);
    let mut errand = Errand { page: address.clone(), form: None };
    if request.method() == Method::POST {
        errand.page.clone_from(&visit.came_from);
        let form = read_form(&visit, request, USUAL_BODY).await;
        visit.take_form(form.unwrap_or_default());
        // A new password ends the session, so its second click comes from a stranger.
        let entry = app.ledger.entry(&address, &visit.form).await;
        if let Some(reply) = repeat(&visit, &entry) {
            return (visit, reply);
        }
        // A page cannot send a file again, and is never to hold a password.
        let form = &visit.form;
        let can_wait = form.uploads.is_empty() && form.raw("password").is_none();
        if can_wait && visit.token.signed(form.text(CSRF)) && visit.path != "/logout" {
            errand.form = Some((address, form.clone()));
        }
    }
    let weight = errand.bytes();
    app.errands.put(visit.token.digest(), errand, weight);
    (visit, Reply::Redirect("/login".to_owned()))
}

/// The earlier answer to this very request, for the browser that sent it then.
fn repeat(visit: &Visit, entry: &Entry) -> Option<Reply> {
    let receipt = entry.receipt.as_ref()?;
    let has_its_session = receipt.session.as_ref().is_some_and(|it| it.signed(&visit.token.csrf()));
    let is_its_sender = has_its_session || visit.token.signed(visit.form.text(CSRF));
    is_its_sender.then(|| reply_of(visit, receipt.clone()))
}

fn reply_of(visit: &Visit, Receipt { to, notice, session }: Receipt) -> Reply {
    let change = Change { session, ..Change::new(to, &notice.said) };
    visit.app.ledger.tell(change.session.as_ref().unwrap_or(&visit.token), notice);
    change.into()
}

/// Runs a route on a thread of its own. If the client leaves, its work is cancelled, but a change
/// that gets made is still entered.
async fn run(route: &'static Route, visit: Visit, entry: Entry) -> Result<(Visit, Reply), Refusal> {
    let is_limited = route.access != Access::Admin;
    // A long form is copied several times on its way to a page, which shows it again.
    let lane = if visit.form.bytes() > USUAL_BODY { Lane::Heavy } else { route.lane };
    let order = Order { lane, client: visit.client, is_limited };
    let work = limits::run(visit.app.lanes.clone(), order, move || {
        let reply = match Handle::current().block_on(handle(route, &visit)) {
            Reply::Changed(change) => {
                let receipt = visit.app.ledger.record(entry, visit.actor.as_ref(), change);
                reply_of(&visit, receipt)
            }
            reply => reply,
        };
        (visit, reply)
    });
    Ok(work.await?)
}

/// The route's reply. If it fails, the error goes above its form, or on a page of its own.
async fn handle(route: &Route, visit: &Visit) -> Reply {
    let replied = match asking::confirmation(visit) {
        Some(question) => question,
        None => (route.handler)(visit).await,
    };
    let error = match replied {
        Ok(reply) => return reply,
        Err(error) => error,
    };
    let alert = visit.alert(error.clone());
    // The script keeps the page that it has, and takes only the refusal.
    match route.form.filter(|_| !visit.is_from_script) {
        Some(form) if let Ok(Reply::Page { title, body }) = form(visit).await => {
            Reply::Page { title, body: html! { div data-refusal { (alert) } (body) } }
        }
        _ => dead_end(visit, error),
    }
}

fn dead_end(visit: &Visit, error: Error) -> Reply {
    const TITLE: &str = "That did not work";
    let body = html! {
        h1 { (TITLE) }
        div data-refusal { (visit.alert(error)) }
        p { a href=(visit.came_from) { "Go back" } }
    };
    Reply::Page { title: TITLE.to_owned(), body }
}
