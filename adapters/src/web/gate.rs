//! What every request goes through: who is asking, and the headers of the answer.

use std::cell::RefCell;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use oddsmith_application::library::sessions;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tracing::Instrument;

use super::app::App;
use super::fields::Fields;
use super::origin::{self, cookie};
use super::refusal::Refusal;
use super::room::Hangup;
use super::routes::ROUTES;
use super::token::Token;
use super::visit::{Reply, Visit};
use super::{admission, api, assets, bodies, language, layout};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const SESSION_COOKIE: &str = "oddsmith";
/// What is escaped in the name of a download.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');

/// Answers a request, and logs it.
///
/// The log has neither the query nor any header, since tokens and share links travel there. Of
/// paths it has only the server's own, since a mangled link may have its query in its path.
pub(super) async fn answer(
    app: Arc<App>,
    peer: SocketAddr,
    hangup: Hangup,
    request: Request,
) -> Response {
    let client = app.origin.client(peer, request.headers());
    let path = request.uri().path();
    let is_asset = assets::find(path).is_some();
    let is_known = is_asset || api::has(path) || ROUTES.iter().any(|route| route.path == path);
    let path = if is_known { path } else { "(unknown)" };
    let span = tracing::error_span!("request", %client, method = %request.method(), %path);
    let logged = async {
        let mut line = LogLine { start: Instant::now(), is_asset, status: None };
        let response = respond(app, client, hangup, request).await;
        line.status = Some(response.status());
        response
    };
    logged.instrument(span).await
}

/// It is written when it is dropped, so that a request whose client left has one too.
struct LogLine {
    start: Instant,
    is_asset: bool,
    status: Option<StatusCode>,
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let ms = self.start.elapsed().as_millis();
        match self.status.map(|status| status.as_u16()) {
            None => tracing::info!(ms, "abandoned"),
            Some(status @ 500..) => tracing::warn!(status, ms, "answered"),
            Some(status) if self.is_asset => tracing::debug!(status, ms, "answered"),
            Some(status) => tracing::info!(status, ms, "answered"),
        }
    }
}

async fn respond(app: Arc<App>, client: IpAddr, hangup: Hangup, mut request: Request) -> Response {
    let of_request = Arc::new(app.bodies.lease(client, &hangup));
    let of_response = app.bodies.lease(client, &hangup);
    request.extensions_mut().insert(Arc::clone(&of_request));
    let is_api = request.uri().path().starts_with(api::PREFIX);

    let answered = if !app.origin.serves(request.headers()) {
        let reason = "This server does not answer to that name; see --public-url.";
        Err(Refusal::new(StatusCode::MISDIRECTED_REQUEST, reason))
    } else if let Some((kind, text)) = assets::find(request.uri().path()) {
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=300")];
        Ok((headers, text).into_response())
    } else if is_api {
        api::answer(app, client, request).await
    } else {
        answer_visit(app, client, request).await
    };
    drop(of_request);
    let held = async { bodies::held(answered?, of_response).await };
    let mut response = match held.await {
        Ok(response) => response,
        Err(refusal) if is_api => api::refused(refusal),
        Err(Refusal { status, reason }) => (status, reason).into_response(),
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

/// Finds who is asking, answers them, and keeps their cookies.
async fn answer_visit(
    app: Arc<App>,
    client: IpAddr,
    request: Request,
) -> Result<Response, Refusal> {
    let headers = request.headers();
    let query = Fields::parse(request.uri().query().unwrap_or_default().as_bytes());
    let is_https = app.origin.is_https(headers);
    let known_token = cookie(headers, SESSION_COOKIE).and_then(Token::parse);
    let is_newcomer = known_token.is_none();
    let token = known_token.map_or_else(Token::fresh, Ok)?;
    let chosen_language = language::chosen(&query);
    let visit = Visit {
        path: request.uri().path().to_owned(),
        came_from: origin::came_from(headers),
        language: language::of_visitor(&app, &query, headers).await,
        form: Fields::default(),
        fields: query.clone(),
        query,
        actor: sessions::resume(&app.library, token.ticket()).await?,
        token,
        client,
        is_from_script: headers.contains_key("x-script"),
        status: StatusCode::OK.into(),
        address: RefCell::default(),
        app,
    };

    let (visit, reply) = admission::answer(visit, request).await;
    let new_token = match &reply {
        Reply::Changed(change) if let Some(token) = &change.session => Some(token.to_string()),
        _ => is_newcomer.then(|| visit.token.to_string()),
    };
    let mut response = render(&visit, reply);
    for (name, value) in [(SESSION_COOKIE, new_token), (language::COOKIE, chosen_language)] {
        if let Some(value) = value {
            set_cookie(&mut response, name, &value, is_https);
        }
    }
    Ok(response)
}

fn set_cookie(response: &mut Response, name: &str, value: &str, is_https: bool) {
    let secure = if is_https { "; Secure" } else { "" };
    let lifetime = sessions::LIFETIME;
    let line =
        format!("{name}={value}; Path=/; Max-Age={lifetime}; HttpOnly; SameSite=Lax{secure}");
    if let Ok(line) = HeaderValue::from_str(&line) {
        response.headers_mut().append(header::SET_COOKIE, line);
    }
}

fn render(visit: &Visit, reply: Reply) -> Response {
    match reply {
        Reply::Page { title, body } => {
            (visit.status.get(), Html(layout::document(visit, &title, &body))).into_response()
        }
        Reply::Redirect(to) => redirect(visit, &to),
        Reply::Changed(change) => redirect(visit, &change.to),
        Reply::File { kind, save_as: None, bytes } => {
            let for_a_day = (header::CACHE_CONTROL, "private, max-age=86400");
            ([(header::CONTENT_TYPE, kind), for_a_day], bytes).into_response()
        }
        Reply::File { kind, save_as: Some(name), bytes } => {
            let name = utf8_percent_encode(&name, ESCAPED);
            let attachment = format!("attachment; filename*=UTF-8''{name}");
            let headers =
                [(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &attachment)];
            (headers, bytes).into_response()
        }
    }
}

/// A script cannot read where a redirect leads without following it, so it is told instead.
fn redirect(visit: &Visit, to: &str) -> Response {
    let status = if visit.is_from_script { StatusCode::NO_CONTENT } else { StatusCode::SEE_OTHER };
    (status, Redirect::to(to)).into_response()
}
