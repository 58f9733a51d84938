//! How entries name one another, and the rule that nothing definitive cites a provisional entry.

use oddsmith_application::Catalog;

use crate::content::kind::Kind;
use crate::content::record::{Record, with_common};
use crate::files::fields::Field;
use crate::number;

/// An entry that is to be removed one day.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provisional {
    /// Its kind.
    pub kind: Kind,
    /// Its id.
    pub id: String,
    /// When it can go.
    pub remove_when: String,
}

/// The records that entries may cite.
pub(in crate::content) struct CharacterRecords {
    pub(super) species: Catalog<Record>,
    pub(super) backgrounds: Catalog<Record>,
    pub(super) classes: Catalog<Record>,
    pub(super) skills: Catalog<Record>,
    pub(super) equipment: Catalog<Record>,
    pub(super) subclasses: Catalog<Record>,
    pub(super) feats: Catalog<Record>,
}

/// Reads the keys of one entry that may cite others.
pub(super) struct EntryReader<'a> {
    pub(super) records: &'a CharacterRecords,
    is_provisional: bool,
}

impl CharacterRecords {
    /// Starts on an entry: checks that it has only these keys, and names its source.
    pub(super) fn begin_entry(
        &self,
        fields: &Field<'_>,
        keys: &[&[&str]],
    ) -> Option<EntryReader<'_>> {
        let keys = keys.concat().into_iter().chain(["provisional", "remove_when"]);
        fields.allow(&with_common(keys))?;
        if let Some(source) = fields.get("source") {
            source.check_text();
        } else {
            fields.report("\"source\" is missing; name the book, or write \"homebrew\"");
        }
        Some(EntryReader { records: self, is_provisional: read_provisional(fields) })
    }

    pub(in crate::content) fn provisional(&self) -> Vec<Provisional> {
        let mut found = Vec::new();
        for (kind, records) in [
            (Kind::Species, &self.species),
            (Kind::Backgrounds, &self.backgrounds),
            (Kind::Classes, &self.classes),
            (Kind::Skills, &self.skills),
            (Kind::Equipment, &self.equipment),
            (Kind::Subclasses, &self.subclasses),
            (Kind::Feats, &self.feats),
        ] {
            for (label, record) in records.iter().filter(|(_, record)| is_provisional(record)) {
                let remove_when =
                    record.node.scalar_at("remove_when").unwrap_or_default().to_owned();
                found.push(Provisional { kind, id: label.id.clone(), remove_when });
            }
        }
        found
    }
}

impl EntryReader<'_> {
    /// The id of the entry among `records` that `field` names.
    pub(super) fn cite(&self, records: &Catalog<Record>, field: &Field<'_>) -> Option<String> {
        self.cite_record(field.parse(|name| records.find(name))?, field)
    }

    /// The id of `cited`, if this entry may cite it.
    pub(super) fn cite_record(&self, cited: &Record, field: &Field<'_>) -> Option<String> {
        let id = &cited.label.id;
        if is_provisional(cited) && !self.is_provisional {
            let message =
                format!("\"{id}\" is provisional, so only a provisional entry may cite it");
            return field.fail(message);
        }
        Some(id.clone())
    }
}

/// Whether an entry is provisional. Just those that are must say when they can go.
fn read_provisional(fields: &Field<'_>) -> bool {
    let is_provisional = fields.optional_flag("provisional").unwrap_or(false);
    match fields.get("remove_when") {
        Some(criterion) if is_provisional => criterion.check_text(),
        Some(criterion) => criterion.report("only an entry with provisional = true is removed"),
        None if is_provisional => {
            fields.report("a provisional entry needs \"remove_when\", to say when it can go");
        }
        None => {}
    }
    is_provisional
}

/// Like [`read_provisional`] for an entry that is only cited, whose faults are reported elsewhere.
fn is_provisional(record: &Record) -> bool {
    record.node.scalar_at("provisional").is_some_and(|flag| number::flag(flag.trim()) == Ok(true))
}
