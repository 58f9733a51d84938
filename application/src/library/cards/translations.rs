//! The names and texts of cards in one language.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::Passcode;

use super::transact::transact;
use crate::library::model::{Changes, ENGLISH, Text, text_field};
use crate::library::{Actor, Library};
use crate::{Error, Result, names};

/// What the cards said in a language that was removed.
#[derive(Clone, Debug)]
pub struct RemovedLanguage {
    code: String,
    /// Each with the marks of what an administrator had set in it.
    texts: BTreeMap<Passcode, (Text, BTreeSet<String>)>,
    /// How many cards keep the language, as they have no English.
    pub kept: usize,
}

impl RemovedLanguage {
    /// How many cards lost the language.
    pub fn cards(&self) -> usize {
        self.texts.len()
    }

    /// The bytes of their names and texts.
    pub fn bytes(&self) -> usize {
        self.texts.values().map(|(Text { name, text }, _)| name.len() + text.len()).sum()
    }
}

/// The languages in which some card has a name. Anyone may know them, and they are quick to find.
pub async fn translations(library: &Library) -> Result<Vec<String>> {
    library.cards.languages().await
}

/// The text of each of these cards that the library has, by the card's own passcode.
pub async fn texts(
    library: &Library,
    passcodes: Vec<Passcode>,
    language: &str,
) -> Result<BTreeMap<Passcode, String>> {
    let entries = library.cards.snapshot(Some(passcodes)).await?.entries;
    Ok(entries.iter().map(|entry| (entry.card.id, entry.text(language).1.to_owned())).collect())
}

/// Removes a language from every card that has English to fall back on.
pub async fn remove_language(
    library: &Library,
    actor: &Actor,
    code: &str,
) -> Result<RemovedLanguage> {
    actor.must_be_admin("remove languages")?;
    if code == ENGLISH {
        return Err(Error::invalid("English cannot be removed, as effects are read from it"));
    }
    transact(library, None, |snapshot| {
        let mut removed =
            RemovedLanguage { code: code.to_owned(), texts: BTreeMap::new(), kept: 0 };
        let mut changes = Changes::default();
        for mut entry in snapshot.entries {
            let Some(text) = entry.texts.remove(code) else { continue };
            if !entry.texts.contains_key(ENGLISH) {
                removed.kept += 1;
                continue;
            }
            let marks = ["name", "text"].map(|field| text_field(field, code));
            let marks = marks.into_iter().filter(|mark| entry.edited.remove(mark)).collect();
            removed.texts.insert(entry.card.id, (text, marks));
            changes.put.push(entry);
        }
        match (removed.cards(), removed.kept) {
            (0, 0) => Err(Error::NotFound(format!("no card is in \"{}\"", names::shortened(code)))),
            (0, _) => {
                Err(Error::invalid("the cards in this language have no English to fall back on"))
            }
            _ => Ok((changes, removed)),
        }
    })
    .await
}

/// Gives a removed language back to each card that has not been given it again meanwhile.
pub async fn restore_language(
    library: &Library,
    actor: &Actor,
    removed: &RemovedLanguage,
) -> Result<()> {
    actor.must_be_admin("import cards")?;
    transact(library, None, |snapshot| {
        let mut changes = Changes::default();
        for mut entry in snapshot.entries {
            if let Some((text, marks)) = removed.texts.get(&entry.card.id)
                && !entry.texts.contains_key(&removed.code)
            {
                entry.texts.insert(removed.code.clone(), text.clone());
                entry.edited.extend(marks.iter().cloned());
                changes.put.push(entry);
            }
        }
        Ok((changes, ()))
    })
    .await
}
