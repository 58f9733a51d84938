//! The heat map of uploaded tables.

use maud::html;
use oddsmith_application::combat::{self, BalanceRequest};
use oddsmith_application::{Error, Result};
use oddsmith_domain::damage::HitPoints;

use super::{bench, rule, rule_controls};
use crate::content::TableOptions;
use crate::files::TextFile;
use crate::report::{self, BalanceView};
use crate::web::controls::file;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};

const MOST_PAIRS: usize = 1_000_000;
const LONGEST_LINK: usize = 6000;

/// An uploaded table becomes the text of its field, so that it stays for the next try.
fn with_uploads(fields: &Fields) -> Result<Fields> {
    let mut kept = Fields {
        pairs: fields.pairs.iter().filter(|(key, _)| key != "csrf").cloned().collect(),
        uploads: Vec::new(),
    };
    for upload in &fields.uploads {
        let key = upload.field.trim_end_matches("-file");
        kept.pairs.retain(|(own, _)| own != key);
        kept.pairs.push((key.to_owned(), upload.text()?.text));
    }
    Ok(kept)
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (content, read) = (&visit.content()?, with_uploads(&visit.fields));
    let fields = read.as_ref().unwrap_or(&visit.fields);
    let form = visit.upload("/balance", html! {
        (file("weapons-file", "Weapons, as a CSV file", false)) (fields.area("weapons", "or pasted; the built-in ones if empty", 3, "name,power\nDagger,20"))
        (file("armors-file", "Armours, as a CSV file", false)) (fields.area("armors", "or pasted; the built-in ones if empty", 3, "name,resistance\nHide,10"))
        (fields.figure("hp", "HP", "100")) (rule_controls(content, fields)?)
        (fields.input("columns", "Columns (; between)", "power=Damage")) (fields.input("where", "Only rows where", "rarity=3"))
        (fields.input("group", "Group by", "Tier")) (fields.tick("skip", "Skip bad rows"))
        button { "Draw the heat map" }
    });
    let results = || {
        read.as_ref().map_err(Clone::clone)?;
        let table = |key: &str| {
            let text = fields.raw(key).filter(|_| fields.has(key))?;
            let extension = if text.trim_start().starts_with(['[', '{']) { "json" } else { "csv" };
            Some(TextFile::decode(&format!("{key}.{extension}"), text.as_bytes()))
        };
        let options = TableOptions {
            weapons: table("weapons").transpose()?,
            armors: table("armors").transpose()?,
            columns: fields.list("columns", &[';']),
            filters: fields.list("where", &[';']),
            group_by: fields.owned("group"),
            skip_bad_rows: fields.has("skip"),
        };
        let rule = rule(content, fields)?;
        let tables = content.tables(&rule, &options)?;
        if tables.weapons.len() * tables.armors.len() > MOST_PAIRS {
            return Err(Error::TooLarge(format!(
                "a page takes {MOST_PAIRS} pairs; keep fewer rows, or use the command line"
            )));
        }
        let mut request = BalanceRequest::new(
            tables.weapons,
            tables.armors,
            HitPoints::new(fields.number("hp")?.unwrap_or(100))?,
        );
        request.budget = visit.budget.clone();
        let (grids, link) = (combat::balance(&rule, &request, &())?, fields.url("/balance", &[]));
        Ok(html! { section.panel {
            (shown(report::balance(&grids, &tables.skipped, &tables.notes, &BalanceView::full(&rule, &grids))))
            @if link.len() <= LONGEST_LINK { p.note { a href=(link) { "Link to this heat map" } } }
        } })
    };
    bench(visit, form, results())
}
