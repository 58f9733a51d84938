//! Signing up, logging in and out, and passwords.

use std::time::Instant;

use axum::http::StatusCode;
use maud::{Markup, html};
use oddsmith_application::library::accounts::{OWNER, PASSWORD_LENGTHS};
use oddsmith_application::library::sessions;
use oddsmith_application::{Error, Result, names};

use super::throttle::WINDOW;
use super::token::Token;
use super::visit::{Reply, Visit, page};
use crate::Argon2Passwords;

fn password(key: &str, label: &str, autocomplete: &str) -> Markup {
    html! { label.wide { span { (label) } input type="password" name=(key) autocomplete=(autocomplete) required; } }
}

fn typed<'a>(visit: &'a Visit, key: &str) -> &'a str {
    visit.fields.raw(key).unwrap_or_default()
}

fn length_hint() -> Markup {
    html! { p.note.wide { "A new password has at least " (PASSWORD_LENGTHS.start()) " characters." } }
}

pub(super) async fn door(visit: &Visit) -> Result<Reply> {
    page(
        "Log in",
        html! { section.panel.narrow {
            h1 { "Log in, or create an account" }
            p.note { "Cards and decks need an account. The workbench does not." }
            (visit.post("/login", html! {
                label.wide { span { "Name" } input name="name" value=[visit.fields.raw("name")] autocomplete="username" autocapitalize="off" required autofocus; }
                (password("password", "Password", "current-password")) (length_hint())
                button { "Log in" } button.quiet formaction="/signup" { "Create an account" }
            }))
        } },
    )
}

/// Counts an attempt before the slow hash, so that a burst cannot slip past.
fn throttle(visit: &Visit, limits: &[(String, u32)]) -> Result<()> {
    if visit.app.throttle.admits(limits, Instant::now()) {
        return Ok(());
    }
    visit.status.set(StatusCode::TOO_MANY_REQUESTS);
    Err(Error::Forbidden(format!(
        "too many attempts; wait up to {} minutes",
        WINDOW.as_secs() / 60
    )))
}

/// Guesses are limited by client and name together first, so that one stranger cannot lock a player out.
async fn guess(visit: &Visit, name: &str, attempt: impl Future<Output = Result<()>>) -> Result<()> {
    let (client, name) = (visit.client, names::key(name).chars().take(200).collect::<String>());
    let limits = [
        (format!("guess {client} {name}"), 5),
        (format!("client {client}"), 50),
        (format!("name {name}"), 50),
    ];
    throttle(visit, &limits)?;
    attempt.await.inspect(|()| visit.app.throttle.forgive(&limits))
}

/// Ends the session that a new one replaces.
async fn enter(visit: &Visit, token: Token) -> Result<Reply> {
    sessions::log_out(&visit.app.library, visit.token.ticket())
        .await
        .map(|()| Reply::Session(token))
}

pub(super) async fn log_in(visit: &Visit) -> Result<Reply> {
    let (name, token) = (visit.fields.text("name"), Token::fresh()?);
    guess(
        visit,
        name,
        sessions::log_in(
            &visit.app.library,
            &Argon2Passwords,
            name,
            typed(visit, "password"),
            token.ticket(),
        ),
    )
    .await?;
    enter(visit, token).await
}

pub(super) async fn sign_up(visit: &Visit) -> Result<Reply> {
    throttle(visit, &[(format!("sign-up {}", visit.client), 20)])?;
    let token = Token::fresh()?;
    sessions::sign_up(
        &visit.app.library,
        &Argon2Passwords,
        visit.fields.text("name"),
        typed(visit, "password"),
        token.ticket(),
    )
    .await?;
    enter(visit, token).await
}

pub(super) async fn log_out(visit: &Visit) -> Result<Reply> {
    enter(visit, Token::fresh()?).await
}

fn invited(visit: &Visit, invitation: Option<&String>) -> Result<()> {
    match Token::parse(visit.fields.text("token")) {
        Some(token) if invitation == Some(&token.digest()) => Ok(()),
        _ => Err(Error::Forbidden("this link is wrong, or was already used".to_owned())),
    }
}

pub(super) async fn setup(visit: &Visit) -> Result<Reply> {
    invited(visit, visit.app.invitation.lock().await.as_ref())?;
    page(
        "Welcome",
        html! { section.panel.narrow {
            h1 { "Set the password of " (OWNER) }
            p.note { "This account is the administrator, and has the decks made on the command line." }
            (visit.post("/setup", html! {
                (visit.fields.hidden(&["token"])) (password("password", "Password", "new-password")) (length_hint())
                button { "Set the password" }
            }))
        } },
    )
}

pub(super) async fn claim(visit: &Visit) -> Result<Reply> {
    let (mut invitation, token) = (visit.app.invitation.lock().await, Token::fresh()?);
    invited(visit, invitation.as_ref())?;
    sessions::claim(&visit.app.library, &Argon2Passwords, typed(visit, "password"), token.ticket())
        .await?;
    *invitation = None;
    enter(visit, token).await
}

pub(super) async fn show(visit: &Visit) -> Result<Reply> {
    let (_, actor) = visit.member()?;
    page(
        "Account",
        html! { section.panel.narrow {
            h1 { (actor.name()) }
            p.note { (if actor.is_admin() { "Administrator" } else { "Player" }) ". A new password logs you out everywhere else." }
            (visit.post("/account", html! {
                (password("current", "Current password", "current-password")) (password("password", "New password", "new-password")) (length_hint())
                button { "Change the password" }
            }))
        } },
    )
}

pub(super) async fn change_password(visit: &Visit) -> Result<Reply> {
    let ((library, actor), token) = (visit.member()?, Token::fresh()?);
    let change = sessions::change_password(
        library,
        actor,
        &Argon2Passwords,
        typed(visit, "current"),
        typed(visit, "password"),
        token.ticket(),
    );
    guess(visit, actor.name(), change).await.map(|()| Reply::Session(token))
}
