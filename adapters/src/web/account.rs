//! Signing up, logging in and out, and passwords.

use std::time::Instant;

use axum::http::StatusCode;
use maud::{Markup, html};
use oddsmith_application::library::accounts::{OWNER, PASSWORD_LENGTHS};
use oddsmith_application::library::sessions;
use oddsmith_application::{Error, Result, names};

use super::change::Change;
use super::fields::url;
use super::origin::local;
use super::throttle::WINDOW;
use super::token::Token;
use super::undo;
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

fn name_control(visit: &Visit) -> Markup {
    html! {
        label.wide {
            span { "Name" }
            input name="name" value=[visit.fields.raw("name")] autocomplete="username"
                autocapitalize="off" required autofocus;
        }
    }
}

/// What [`new_password`] reads.
fn new_password_controls(label: &str) -> Markup {
    html! {
        (password("password", label, "new-password"))
        (password("again", "The same again", "new-password"))
        p.note.wide { "A password has at least " (PASSWORD_LENGTHS.start()) " characters." }
    }
}

/// The first release asked only once, so a post without the second is taken.
fn new_password(visit: &Visit) -> Result<&str> {
    let password = typed(visit, "password");
    match visit.fields.raw("again") {
        Some(again) if again != password => Err(Error::invalid("the two new passwords differ")),
        _ => Ok(password),
    }
}

/// The address of a page for logging in, which keeps the page to go to afterwards.
fn with_next(visit: &Visit, path: &str) -> String {
    url(path, [("next", visit.fields.text("next"))])
}

pub(super) async fn log_in_form(visit: &Visit) -> Result<Reply> {
    let controls = html! {
        (name_control(visit))
        (password("password", "Password", "current-password"))
        button { "Log in" }
        a.button.quiet href=(with_next(visit, "/signup")) { "Create an account" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { "Log in" }
            p.note { "Cards, decks and saved files need an account. The workbench does not." }
            (visit.post(&with_next(visit, "/login"), controls))
        }
    };
    page("Log in", body)
}

pub(super) async fn sign_up_form(visit: &Visit) -> Result<Reply> {
    let controls = html! {
        (name_control(visit))
        (new_password_controls("Password"))
        button { "Create the account" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { "Create an account" }
            (visit.post(&with_next(visit, "/signup"), controls))
        }
    };
    page("Create an account", body)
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
    let outcome = attempt.await;
    // Only a wrong password is a guess. A new one that is too short is not.
    if !matches!(outcome, Err(Error::Forbidden(_))) {
        visit.app.throttle.forgive(&limits);
    }
    outcome
}

/// Ends the session that a new one replaces, and goes on with what led to logging in.
async fn enter(visit: &Visit, token: Token, said: &str) -> Result<Reply> {
    sessions::log_out(&visit.app.library, visit.token.ticket()).await?;
    let errands = &visit.app.errands;
    let to = match (local(visit.fields.text("next")), errands.take(&visit.token.digest())) {
        (Some(next), _) => next.to_owned(),
        (None, Some(errand)) if errand.form.is_some() => {
            errands.put(token.digest(), errand.clone(), errand.bytes());
            "/resume".to_owned()
        }
        (None, Some(errand)) => errand.page,
        (None, None) => "/".to_owned(),
    };
    Ok(Change::new(to, said).with_session(token).into())
}

pub(super) async fn log_in(visit: &Visit) -> Result<Reply> {
    let name = visit.fields.text("name");
    let password = typed(visit, "password");
    let token = Token::fresh()?;
    let library = &visit.app.library;
    let attempt = sessions::log_in(library, &Argon2Passwords, name, password, token.ticket());
    guess(visit, name, attempt).await?;
    enter(visit, token, "You are logged in.").await
}

pub(super) async fn sign_up(visit: &Visit) -> Result<Reply> {
    throttle(visit, &[(format!("sign-up {}", visit.client), SIGN_UPS_BY_A_CLIENT)])?;
    let token = Token::fresh()?;
    sessions::sign_up(
        &visit.app.library,
        &Argon2Passwords,
        visit.fields.text("name"),
        new_password(visit)?,
        token.ticket(),
    )
    .await?;
    enter(visit, token, "Your account is made, and you are logged in.").await
}

pub(super) async fn log_out(visit: &Visit) -> Result<Reply> {
    enter(visit, Token::fresh()?, "You are logged out.").await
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
        (new_password_controls("Password"))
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
    sessions::claim(&visit.app.library, &Argon2Passwords, new_password(visit)?, token.ticket())
        .await?;
    *invitation = None;
    enter(visit, token, "The password is set, and you are logged in.").await
}

pub(super) async fn show(visit: &Visit) -> Result<Reply> {
    let (_, actor) = visit.member()?;
    let role = if actor.is_admin() { "Administrator" } else { "Player" };
    let controls = html! {
        (password("current", "Current password", "current-password"))
        (new_password_controls("New password"))
        button { "Change the password" }
    };
    let body = html! {
        section.panel.narrow {
            h1 { (actor.name()) }
            p.note { (role) ". A new password logs you out everywhere else." }
            (visit.post("/account", controls))
        }
        section.panel.narrow { h2 { "Changes that you can undo" } (undo::list(visit)) }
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
        new_password(visit)?,
        token.ticket(),
    );
    guess(visit, actor.name(), change).await?;
    let said = "Your password is changed, and you are logged out everywhere else.";
    Ok(Change::new("/account", said).with_session(token).into())
}
