//! What languages are called, and the switch between them.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::cards::{self, ENGLISH};

use crate::web::controls::Options;
use crate::web::fields::Fields;
use crate::web::visit::Visit;

/// Those that cards are printed in or commonly translated into, each as its readers call it.
const NAMES: [(&str, &str); 20] = [
    (ENGLISH, "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("id", "Bahasa Indonesia"),
    ("it", "Italiano"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("pt-br", "Português do Brasil"),
    ("tr", "Türkçe"),
    ("vi", "Tiếng Việt"),
    ("ru", "Русский"),
    ("ar", "العربية"),
    ("th", "ไทย"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("zh", "中文"),
    ("zh-hans", "简体中文"),
    ("zh-hant", "繁體中文"),
];

pub(super) fn name(code: &str) -> String {
    let known = |code| NAMES.iter().find(|(known, _)| *known == code).map(|&(_, name)| name);
    match (known(code), code.split_once('-')) {
        (Some(name), _) => name.to_owned(),
        (None, Some((language, rest))) if let Some(name) = known(language) => {
            format!("{name} ({})", rest.to_uppercase())
        }
        _ => code.to_owned(),
    }
}

/// The languages that text may be given in, English first.
pub(super) async fn options(visit: &Visit) -> Result<Options> {
    let mut codes = Vec::from_iter(NAMES.map(|(code, _)| code.to_owned()));
    let mut others = cards::translations(&visit.app.library).await?;
    others.retain(|code| !codes.contains(code));
    codes.append(&mut others);
    Ok(codes.into_iter().map(|code| (code.clone(), name(&code))).collect())
}

/// Links to this page in each language of the library, if it has several.
pub(super) async fn switch(visit: &Visit, path: &str, state: &Fields) -> Result<Markup> {
    let codes = cards::translations(&visit.app.library).await?;
    let shown = if codes.contains(&visit.language) { &visit.language } else { ENGLISH };
    Ok(html! {
        @if codes.len() > 1 {
            nav.switch aria-label="The language of cards" {
                @for code in &codes {
                    a id={ "in-" (code) } href=(state.url(path, &[("lang", code)])) lang=(code)
                        aria-current=[(code == shown).then_some("true")] data-live { (name(code)) }
                }
            }
        }
    })
}

/// The state of a page, without the choice of language, which a cookie keeps. An old address must
/// not take back a newer choice.
pub(super) fn adopt_address(visit: &Visit, path: &str) -> Fields {
    let mut state = visit.query.clone();
    state.remove("lang");
    visit.set_address(state.url(path, &[]));
    state
}
