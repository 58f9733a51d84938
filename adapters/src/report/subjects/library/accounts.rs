//! Reports about accounts.

use oddsmith_application::library::accounts::Account;
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Page, Table, object, row};

/// Every account.
pub fn accounts<'a>(accounts: &[Account]) -> Report<'a> {
    let mut table = Table::new(&["Account", "Role", ">Decks"]);
    for account in accounts {
        row!(table, &account.name, account.role.id(), account.decks);
    }
    let mut page = Page::default();
    page.table(table);
    Report::new(page, object! { "accounts": accounts.iter().map(account_json).collect::<Value>() })
}

/// What was `done` to an account.
pub fn account_changed<'a>(done: &str, account: &Account) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!("{done} {} ({}).", account.name, account.role.id()));
    Report::new(page, account_json(account).into())
}

fn account_json(account: &Account) -> Value {
    json!({
        "name": account.name,
        "role": account.role.id(),
        "decks": account.decks,
    })
}
