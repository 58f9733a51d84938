//! What every request goes through: who is asking, and the headers of the answer.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use oddsmith_application::library::sessions;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::app::App;
use super::fields::Fields;
use super::origin::{self, cookie};
use super::refusal::Refusal;
use super::token::Token;
use super::visit::{Reply, Visit};
use super::{admission, assets, language, layout};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const SESSION_COOKIE: &str = "oddsmith";
/// What is escaped in the name of a download.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');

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
    } else if let Some((kind, text)) = assets::find(request.uri().path()) {
        ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=300")], text)
            .into_response()
    } else {
        let answered = answer_visit(app, peer, request).await;
        answered.unwrap_or_else(|Refusal { status, reason }| (status, reason).into_response())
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
    peer: SocketAddr,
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
        client: app.origin.client(peer, headers),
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
