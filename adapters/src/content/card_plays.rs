//! What cards do when an opening hand is played.

use oddsmith_application::Result;
use oddsmith_application::library::playing::{CardPlay, Limit, Playbook};
use oddsmith_domain::card::Passcode;

use super::kind::Kind;
use super::layers::Content;
use super::record::{Record, with_common};
use super::sheet::Columns;
use crate::files::fields::Field;

const KEYS: [&str; 4] = ["does", "passcode", "limits", "note"];
/// What an entry does if its card is never to be played.
const NOTHING: &str = "nothing";

impl Content {
    /// Reads the card plays. A player's own come after the built-in ones, and so count before them.
    pub fn playbook(&self) -> Result<Playbook> {
        let built_in = Self::default().entries(Kind::CardPlays)?;
        self.sparing(|| {
            let entries =
                self.catalog(Kind::CardPlays, &Columns::optional(&KEYS), |record, fields| {
                    let mut play = read_play(record, fields)?;
                    play.is_standard = built_in.get(&record.label.id).is_some();
                    Some((record.is_built_in(), play))
                });
            self.check()?;
            let mut entries: Vec<_> = entries.iter().map(|(_, entry)| entry.clone()).collect();
            entries.sort_by_key(|(is_built_in, _)| !is_built_in);
            let mut playbook = Playbook::default();
            playbook.entries.extend(entries.into_iter().map(|(_, play)| play));
            Ok(playbook)
        })
    }
}

fn read_play(record: &Record, fields: &Field<'_>) -> Option<CardPlay> {
    fields.allow(&with_common(KEYS))?;
    let mut play = CardPlay::new(&record.label.name);
    play.names.extend(record.label.aliases.iter().cloned());
    play.passcode = fields.optional_whole("passcode", 1..=u32::MAX).map(Passcode);
    play.limits = fields.each("limits", |limit| limit.choice("limit", Limit::ALL, Limit::id));
    play.note = fields.optional_text("note").map(str::to_owned);

    // A semicolon parts the steps, so in one text only a bar parts the ways.
    let mut texts = 0;
    let mut add_ways = |ways: &Field<'_>| {
        texts += 1;
        ways.parse(|text| {
            let mut ways =
                text.split('|').map(str::trim).filter(|way| !way.eq_ignore_ascii_case(NOTHING));
            ways.try_for_each(|way| play.add_way(way))
        });
    };
    match fields.require("does")? {
        list if list.as_written().is_none() => list.visit_items(add_ways),
        text => add_ways(&text),
    }
    if texts == 0 {
        return fields
            .fail(format!("its list is empty; a card that is never played does \"{NOTHING}\""));
    }
    Some(play)
}
