//! What every request goes through: the checks, the limits, and the headers of its answer.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, FromRequest, Multipart, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::html;
use oddsmith_application::Error;
use oddsmith_application::library::sessions;
use oddsmith_domain::odds::Budget;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::fields::{Fields, Upload};
use super::origin::header as header_text;
use super::routes::{Access, Lane, ROUTES, Route};
use super::token::Token;
use super::visit::{Reply, Visit};
use super::{App, layout};
use crate::terms;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const LIGHT_BUDGET: Budget = Budget::new(200_000_000);
const HEAVY_BUDGET: Budget = Budget::new(10_000_000_000);
/// The longest wait for a body, or for a turn in a lane.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_FIELDS: usize = 500;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');

/// How many requests of each kind run at once.
pub(super) struct Lanes {
    light: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
    password: Arc<Semaphore>,
    /// Bounds the memory held by bodies that wait for the heavy lane.
    uploads: Semaphore,
}

impl Default for Lanes {
    fn default() -> Self {
        let lane = |permits| Arc::new(Semaphore::new(permits));
        Self { light: lane(16), heavy: lane(2), password: lane(2), uploads: Semaphore::new(16) }
    }
}

struct Refusal(StatusCode, String);

fn refuse(status: StatusCode, reason: &str) -> Refusal {
    Refusal(status, reason.to_owned())
}

fn busy() -> Refusal {
    refuse(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.")
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(StatusCode::SERVICE_UNAVAILABLE, error.to_string())
    }
}

pub(super) async fn answer(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Response {
    let mut response = if !app.origin.serves(request.headers()) {
        (
            StatusCode::MISDIRECTED_REQUEST,
            "This server does not answer to that name; see --public-url.",
        )
            .into_response()
    } else if let Some((kind, text)) = layout::asset(request.uri().path()) {
        ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=300")], text)
            .into_response()
    } else {
        welcome(app, peer, request)
            .await
            .unwrap_or_else(|Refusal(status, reason)| (status, reason).into_response())
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let all = headers
        .get_all(header::COOKIE)
        .iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    all.filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

/// Finds who is asking, and keeps their cookies.
async fn welcome(app: Arc<App>, peer: SocketAddr, request: Request) -> Result<Response, Refusal> {
    let (headers, query) =
        (request.headers(), Fields::parse(request.uri().query().unwrap_or_default().as_bytes()));
    let secure = if app.origin.is_https(headers) { "; Secure" } else { "" };
    let known = cookie(headers, "oddsmith").and_then(Token::parse);
    let token = known.clone().map_or_else(Token::fresh, Ok)?;
    let language = |code: &str| terms::language(code).ok();
    let (chosen, kept) =
        (query.get("lang").and_then(language), cookie(headers, "lang").and_then(language));
    let actor = sessions::resume(&app.library, token.ticket()).await?;
    let visit = Visit {
        path: request.uri().path().to_owned(),
        fields: query.clone(),
        query,
        actor,
        token: token.clone(),
        client: app.origin.client(peer, headers),
        language: chosen.clone().or(kept).unwrap_or_else(|| app.settings.language.clone()),
        live: headers.contains_key("x-live"),
        budget: LIGHT_BUDGET,
        status: StatusCode::OK.into(),
        app,
    };
    let (mut response, renewed) = match admit(visit.clone(), request).await {
        Ok((visit, reply)) => render(&visit, reply),
        Err(Refusal(status, reason)) => {
            visit.status.set(status);
            render(&visit, dead_end(&visit, Error::invalid(reason)))
        }
    };
    let token =
        renewed.or(known.is_none().then_some(token)).map(|token| format!("oddsmith={token}"));
    for pair in token.into_iter().chain(chosen.map(|code| format!("lang={code}"))) {
        let line = format!(
            "{pair}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{secure}",
            sessions::LIFETIME
        );
        response
            .headers_mut()
            .extend(HeaderValue::from_str(&line).map(|line| (header::SET_COOKIE, line)));
    }
    Ok(response)
}

fn find(method: &Method, path: &str) -> Result<&'static Route, Refusal> {
    let method = if method == Method::HEAD { "GET" } else { method.as_str() };
    let mut routes = ROUTES.iter().filter(|route| route.path == path).peekable();
    routes
        .peek()
        .ok_or_else(|| refuse(StatusCode::NOT_FOUND, "There is no page at this address."))?;
    let route = routes.find(|route| route.method == method).ok_or_else(|| {
        refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "This address belongs to a form. Go back to its page.",
        )
    })?;
    Ok(route)
}

/// Checks the rights before it reads a body, and the form's token before it runs the route.
async fn admit(mut visit: Visit, request: Request) -> Result<(Visit, Reply), Refusal> {
    let route = find(request.method(), &visit.path)?;
    if route.access != Access::Anyone && visit.actor.is_none() {
        return Ok((visit, Reply::Redirect("/login".to_owned())));
    }
    if route.access == Access::Admin && !visit.is_admin() {
        return Err(refuse(StatusCode::FORBIDDEN, "Only an administrator can do this."));
    }
    let (app, mut _upload) = (visit.app.clone(), None);
    if route.method == "POST" {
        if route.lane == Lane::Heavy {
            _upload = Some(app.lanes.uploads.try_acquire().map_err(|_| busy())?);
        }
        let foreign = app.origin.is_foreign(request.headers());
        let form = timeout(PATIENCE, read_form(request, route.body_limit())).await;
        visit.fields = form.map_err(|_| {
            refuse(StatusCode::REQUEST_TIMEOUT, "The form took too long to arrive.")
        })??;
        if foreign || !visit.token.signed(visit.fields.text("csrf")) {
            return Err(refuse(
                StatusCode::FORBIDDEN,
                "This form is out of date, or from another site. Load its page again.",
            ));
        }
        visit.fields.pairs.extend(visit.query.pairs.clone());
    }
    if visit.fields.pairs.len() > MOST_FIELDS {
        return Err(refuse(StatusCode::PAYLOAD_TOO_LARGE, "The request has too many fields."));
    }
    match route.lane {
        Lane::Light => return run(&app.lanes.light, route, visit).await,
        Lane::Password => return run(&app.lanes.password, route, visit).await,
        Lane::Solver => {
            let (tried, reply) = run(&app.lanes.light, route, visit.clone()).await?;
            if tried.status.get() != StatusCode::UNPROCESSABLE_ENTITY {
                return Ok((tried, reply));
            }
        }
        Lane::Heavy => {}
    }
    run(&app.lanes.heavy, route, Visit { budget: HEAVY_BUDGET, ..visit }).await
}

async fn read_form(request: Request, limit: usize) -> Result<Fields, Refusal> {
    let (parts, body) = request.into_parts();
    let too_large = |_| {
        Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("This form takes at most {} KiB.", limit >> 10),
        )
    };
    let bytes = to_bytes(body, limit).await.map_err(too_large)?;
    if !header_text(&parts.headers, "content-type")
        .is_some_and(|kind| kind.starts_with("multipart/"))
    {
        return Ok(Fields::parse(&bytes));
    }
    let damaged = || refuse(StatusCode::BAD_REQUEST, "The form is damaged.");
    let mut form = Multipart::from_request(Request::from_parts(parts, Body::from(bytes)), &())
        .await
        .map_err(|_| damaged())?;
    let mut fields = Fields::default();
    while let Some(part) = form.next_field().await.map_err(|_| damaged())? {
        let (field, name) =
            (part.name().unwrap_or_default().to_owned(), part.file_name().map(str::to_owned));
        let bytes = part.bytes().await.map_err(|_| damaged())?;
        match name {
            None => fields.pairs.push((field, String::from_utf8_lossy(&bytes).into_owned())),
            Some(name) if name.is_empty() => {}
            Some(name) => fields.uploads.push(Upload { field, name, bytes }),
        }
    }
    Ok(fields)
}

/// Runs a route on a thread of its lane. The turn lasts as long as the work, even if the client leaves.
async fn run(
    lane: &Arc<Semaphore>,
    route: &'static Route,
    visit: Visit,
) -> Result<(Visit, Reply), Refusal> {
    let turn = timeout(PATIENCE, lane.clone().acquire_owned())
        .await
        .ok()
        .and_then(Result::ok)
        .ok_or_else(busy)?;
    let work = tokio::task::spawn_blocking(move || {
        let reply = Handle::current().block_on(handle(route, &visit));
        drop(turn);
        (visit, reply)
    });
    work.await.map_err(|_| {
        refuse(StatusCode::INTERNAL_SERVER_ERROR, "The server failed at this request.")
    })
}

async fn handle(route: &Route, visit: &Visit) -> Reply {
    let error = match (route.handler)(visit).await {
        Ok(reply) => return reply,
        Err(error) => error,
    };
    let alert = visit.alert(error.clone());
    match route.form {
        Some(form) if let Ok(Reply::Page { title, body }) = form(visit).await => {
            Reply::Page { title, body: html! { div data-refusal { (alert) } (body) } }
        }
        _ => dead_end(visit, error),
    }
}

fn dead_end(visit: &Visit, error: Error) -> Reply {
    let body = html! { h1 { "That did not work" } div data-refusal { (visit.alert(error)) } p { a href="/" { "Back to the home page" } } };
    Reply::Page { title: "That did not work".to_owned(), body }
}

/// The answer, and the token that replaces the visitor's.
fn render(visit: &Visit, reply: Reply) -> (Response, Option<Token>) {
    let response = match reply {
        Reply::Page { title, body } => {
            (visit.status.get(), Html(layout::document(visit, &title, &body))).into_response()
        }
        Reply::Redirect(url) => Redirect::to(&url).into_response(),
        Reply::Session(token) => return (Redirect::to("/").into_response(), Some(token)),
        Reply::File { kind, save_as: None, bytes } => (
            [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "private, max-age=86400")],
            bytes,
        )
            .into_response(),
        Reply::File { kind, save_as: Some(name), bytes } => {
            let name =
                format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, ESCAPED));
            ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &name)], bytes)
                .into_response()
        }
    };
    (response, None)
}
