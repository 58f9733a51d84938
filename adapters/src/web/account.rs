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

// The attempts that are allowed within the throttle's window.
const GUESSES_OF_A_NAME_BY_A_CLIENT: u32 = 5;
const GUESSES_BY_A_CLIENT: u32 = 50;
const GUESSES_OF_A_NAME: u32 = 50;
const SIGN_UPS_BY_A_CLIENT: u32 = 20;
/// The throttle keeps no more of a name, so that long ones cannot fill its memory.
const THROTTLED_LETTERS: usize = 200;

fn password(key: &str, label: &str, autocomplete: &str) -> Markup {
    html! {
        label.wide {
            span { (label) }
            input type="password" name=(key) autocomplete=(autocomplete) required;
        }
    }
}

/// A password as it was typed, spaces and all.
fn typed<'a>(visit: &'a Visit, key: &str) -> &'a str {
    visit.fields.raw(key).unwrap_or_default()
}

fn length_hint() -> Markup {
    let shortest = PASSWORD_LENGTHS.start();
    html! { p.note.wide { "A new password has at least " (shortest) " characters." } }
}

pub(super) async fn log_in_form(visit: &Visit) -> Result<Reply> {
    let controls = html! {
        label.wide {
            span { "Name" }
            input name="name" value=[visit.fields.raw("name")] autocomplete="username"
                autocapitalize="off" required autofocus;
        }
        (password("password", "Password", "current-password"))
        (length_hint())
        button { "Log in" }
        button.quiet formaction="/signup" { "Create an account" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { "Log in, or create an account" }
            p.note { "Cards and decks need an account. The workbench does not." }
            (visit.post("/login", controls))
        }
    };
    page("Log in", body)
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

/// Guesses are limited by client and name together first, so that one stranger cannot lock a
/// player out.
async fn guess(visit: &Visit, name: &str, attempt: impl Future<Output = Result<()>>) -> Result<()> {
    let client = visit.client;
    let name: String = names::key(name).chars().take(THROTTLED_LETTERS).collect();
    let limits = [
        (format!("guess {client} {name}"), GUESSES_OF_A_NAME_BY_A_CLIENT),
        (format!("client {client}"), GUESSES_BY_A_CLIENT),
        (format!("name {name}"), GUESSES_OF_A_NAME),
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
    let name = visit.fields.text("name");
    let password = typed(visit, "password");
    let token = Token::fresh()?;
    let library = &visit.app.library;
    let attempt = sessions::log_in(library, &Argon2Passwords, name, password, token.ticket());
    guess(visit, name, attempt).await?;
    enter(visit, token).await
}

pub(super) async fn sign_up(visit: &Visit) -> Result<Reply> {
    throttle(visit, &[(format!("sign-up {}", visit.client), SIGN_UPS_BY_A_CLIENT)])?;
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

fn check_invitation(visit: &Visit, invitation: Option<&String>) -> Result<()> {
    match Token::parse(visit.fields.text("token")) {
        Some(token) if invitation == Some(&token.digest()) => Ok(()),
        _ => Err(Error::Forbidden("this link is wrong, or was already used".to_owned())),
    }
}

pub(super) async fn setup(visit: &Visit) -> Result<Reply> {
    check_invitation(visit, visit.app.invitation.lock().await.as_ref())?;
    let controls = html! {
        (visit.fields.hidden(&["token"]))
        (password("password", "Password", "new-password"))
        (length_hint())
        button { "Set the password" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { "Set the password of " (OWNER) }
            p.note {
                "This account is the administrator, and has the decks made on the command line."
            }
            (visit.post("/setup", controls))
        }
    };
    page("Welcome", body)
}

pub(super) async fn claim(visit: &Visit) -> Result<Reply> {
    let mut invitation = visit.app.invitation.lock().await;
    let token = Token::fresh()?;
    check_invitation(visit, invitation.as_ref())?;
    sessions::claim(&visit.app.library, &Argon2Passwords, typed(visit, "password"), token.ticket())
        .await?;
    *invitation = None;
    enter(visit, token).await
}

pub(super) async fn show(visit: &Visit) -> Result<Reply> {
    let (_, actor) = visit.member()?;
    let role = if actor.is_admin() { "Administrator" } else { "Player" };
    let controls = html! {
        (password("current", "Current password", "current-password"))
        (password("password", "New password", "new-password"))
        (length_hint())
        button { "Change the password" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { (actor.name()) }
            p.note { (role) ". A new password logs you out everywhere else." }
            (visit.post("/account", controls))
        }
    };
    page("Account", body)
}

pub(super) async fn change_password(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let token = Token::fresh()?;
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
