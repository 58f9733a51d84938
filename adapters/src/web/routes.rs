//! Every address, with who may use it and how much work it may be.

use std::pin::Pin;

use oddsmith_application::Result;

use super::designer::{
    cards, collection, curate, decks, editor, generate, shared, sheet, strategies,
};
use super::turns::Lane;
use super::visit::{Reply, Visit};
use super::{account, api, asking, files, home, undo, workbench};

/// The largest body of most forms, in bytes.
pub(super) const USUAL_BODY: usize = 256 << 10;

pub(super) type Handler =
    for<'a> fn(&'a Visit) -> Pin<Box<dyn Future<Output = Result<Reply>> + 'a>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Anyone,
    Player,
    Admin,
}

pub(super) struct Route {
    pub(super) method: &'static str,
    pub(super) path: &'static str,
    pub(super) access: Access,
    pub(super) lane: Lane,
    pub(super) handler: Handler,
    /// The page that shows a refused form again, with what was typed.
    pub(super) form: Option<Handler>,
}

macro_rules! routes {
    ($($method:ident $path:literal $access:ident $lane:ident $handler:path $(, else $form:path)?;)*) => {
        &[$(Route {
            method: stringify!($method),
            path: $path,
            access: Access::$access,
            lane: Lane::$lane,
            handler: |visit| Box::pin($handler(visit)),
            form: routes!(@form $($form)?),
        }),*]
    };
    (@form) => { None };
    (@form $form:path) => { Some(|visit| Box::pin($form(visit))) };
}

pub(super) const ROUTES: &[Route] = routes! {
    GET  "/"                Anyone Light    home::show;
    GET  "/notices"         Anyone Light    home::notices;
    GET  "/api"             Anyone Light    api::page;
    GET  "/login"           Anyone Light    account::log_in_form;
    POST "/login"           Anyone Password account::log_in, else account::log_in_form;
    GET  "/signup"          Anyone Light    account::sign_up_form;
    POST "/signup"          Anyone Password account::sign_up, else account::sign_up_form;
    GET  "/setup"           Anyone Light    account::setup;
    POST "/setup"           Anyone Password account::claim, else account::setup;
    POST "/logout"          Player Light    account::log_out;
    GET  "/account"         Player Light    account::show;
    POST "/account"         Player Password account::change_password, else account::show;
    GET  "/resume"          Player Light    asking::resume;
    POST "/undo"            Player Light    undo::undo;

    GET  "/attack"          Anyone Light    workbench::show;
    POST "/attack"          Anyone Light    workbench::show;
    GET  "/duel"            Anyone Light    workbench::show;
    POST "/duel"            Anyone Light    workbench::show;
    GET  "/balance"         Anyone Heavy    workbench::show;
    POST "/balance"         Anyone Heavy    workbench::show;
    GET  "/tune"            Anyone Light    workbench::show;
    POST "/tune"            Anyone Light    workbench::show;
    GET  "/dice"            Anyone Light    workbench::show;
    POST "/dice"            Anyone Light    workbench::show;
    GET  "/script"          Anyone Light    workbench::show;
    POST "/script"          Anyone Light    workbench::show;
    GET  "/check"           Anyone Light    workbench::show;
    POST "/check"           Anyone Light    workbench::show;
    GET  "/strike"          Anyone Light    workbench::show;
    POST "/strike"          Anyone Light    workbench::show;
    GET  "/character"       Anyone Light    workbench::show;
    POST "/character"       Anyone Light    workbench::show;
    GET  "/timeline"        Anyone Light    workbench::show;
    POST "/timeline"        Anyone Light    workbench::show;

    GET  "/files"           Player Light    files::list;
    POST "/files"           Player Light    files::upload, else files::list;
    GET  "/file"            Player Light    files::download;
    POST "/files/save"      Player Light    workbench::save, else workbench::unsaved;
    POST "/files/delete"    Player Light    files::delete, else files::list;

    GET  "/cards"           Player Light    cards::search;
    GET  "/card"            Player Light    cards::show;
    GET  "/picture"         Player Light    cards::picture;
    GET  "/decks"           Player Light    decks::list;
    POST "/decks/new"       Player Light    decks::create, else decks::list;
    POST "/decks/import"    Player Light    decks::import, else decks::list;
    GET  "/deck"            Player Light    editor::show;
    POST "/deck"            Player Light    editor::edit, else editor::show;
    GET  "/deck/odds"       Player Light    editor::show;
    GET  "/deck/played"     Player Heavy    editor::show;
    GET  "/deck/check"      Player Light    editor::show;
    GET  "/deck/suggest"    Player Light    editor::show;
    GET  "/deck/complete"   Player Heavy    editor::show;
    GET  "/deck/optimize"   Player Heavy    editor::show;
    GET  "/deck/missing"    Player Light    editor::show;
    GET  "/deck/plans"      Player Light    editor::show;
    POST "/deck/plans"      Player Light    editor::save_plan, else editor::show;
    GET  "/deck/compare"    Player Light    editor::show;
    POST "/deck/compare"    Player Light    editor::compare, else editor::show;
    POST "/deck/manage"     Player Light    editor::manage, else editor::show;
    POST "/deck/conditions" Player Light    editor::save_conditions, else editor::show;
    POST "/deck/format"     Player Light    editor::save_format, else editor::show;
    POST "/deck/share"      Player Light    editor::share, else editor::show;
    POST "/card/add"        Player Light    editor::edit, else cards::show;
    GET  "/deck/export"     Player Light    decks::export;
    GET  "/deck/sheet"      Player Light    sheet::show;
    GET  "/shared"          Anyone Light    shared::show;
    GET  "/collection"      Player Light    collection::show;
    POST "/collection"      Player Light    collection::edit, else collection::show;
    POST "/collection/import" Player Heavy  collection::import, else collection::show;
    GET  "/generate"        Player Heavy    generate::preview;
    POST "/generate"        Player Heavy    generate::save, else generate::preview;
    GET  "/strategies"      Player Light    strategies::list;
    GET  "/strategy"        Player Light    strategies::show;

    POST "/strategies"      Admin  Light    strategies::create, else strategies::list;
    POST "/strategy"        Admin  Light    strategies::edit, else strategies::show;
    GET  "/card/edit"       Admin  Light    curate::form;
    POST "/card/edit"       Admin  Light    curate::save, else curate::form;
    POST "/card/remove"     Admin  Light    curate::remove, else cards::show;
    GET  "/import"          Admin  Light    curate::imports;
    POST "/import/cards"    Admin  Heavy    curate::import_cards, else curate::imports;
    POST "/import/banlists" Admin  Heavy    curate::import_banlists, else curate::imports;
    POST "/banlist/remove"  Admin  Light    curate::remove_banlist, else curate::imports;
    POST "/language/remove" Admin  Heavy    curate::remove_language, else curate::imports;
};

impl Route {
    /// The largest body, in bytes.
    pub(super) fn body_limit(&self) -> usize {
        const MIB: usize = 1 << 20;
        match self.path {
            "/import/cards" => 64 * MIB,
            "/balance" | "/import/banlists" | "/collection/import" => 4 * MIB,
            // A file of the largest size, with the rest of its form.
            "/files" | "/files/save" | "/script" => 4 * MIB + USUAL_BODY,
            _ => USUAL_BODY,
        }
    }
}
