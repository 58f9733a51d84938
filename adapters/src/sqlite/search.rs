//! Queries as SQL. What users type is only ever a bound value.

use oddsmith_application::library::cards::{
    Comparison, ENGLISH, Figure, Found, Query, Search, Term, search_key,
};
use oddsmith_domain::card::{Card, Passcode};
use rusqlite::Connection;
use rusqlite::types::Value;

use super::{cards, facts, rows};

fn barred(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    items.into_iter().fold("|".to_owned(), |list, item| list + item.as_ref() + "|")
}

/// Stores what a card is searched by, and returns its names as they are indexed.
pub(super) fn index(
    db: &Connection,
    card: &Card,
    mut names: Vec<String>,
) -> rusqlite::Result<String> {
    names.dedup();
    let traits = [card.kind.id()].into_iter().chain(card.types.iter().map(|kind| kind.id()));
    let traits = traits
        .chain(card.race.map(|race| race.id()))
        .chain(card.attribute.map(|attribute| attribute.id()));
    let traits = traits
        .chain(card.regions.iter().map(|region| region.id()))
        .chain(card.facts.playable.then_some("playable"));
    let keys = |names: &[String]| barred(names.iter().map(|name| search_key(name)));
    let names = barred(names);
    let values = (
        card.id.0,
        search_key(&card.name),
        &names,
        barred(traits),
        card.level,
        card.scales.map(|(left, _)| left),
        card.atk.map(facts::figure),
        card.def.map(facts::figure),
        barred(&card.facts.effects),
        keys(&card.archetypes),
        keys(&card.facts.mentions),
    );
    super::run(db, "INSERT INTO criteria VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    Ok(names)
}

pub(super) fn run(db: &Connection, search: &Search) -> rusqlite::Result<Found> {
    let (matching, mut values) = matching(&search.query);
    let required = search.query.required().into_iter();
    let typed: Vec<&str> = required
        .filter_map(|term| if let Term::Name(words) = term { Some(words.as_str()) } else { None })
        .collect();
    let (whole, start) = (barred([typed.join(" ")]), format!("|{}", typed.join(" ")));
    let order = if search.language == ENGLISH {
        "sort_key"
    } else {
        values.insert(0, search.language.clone().into());
        "coalesce((SELECT name_key FROM texts WHERE card = criteria.id AND language = ?), sort_key)"
    };
    // Sorting here spares SQLite a temporary table, and only the page's part has to be in order.
    let mut matches = rows(
        db,
        &format!("SELECT id, names, {order} {matching}"),
        rusqlite::params_from_iter(values),
        |row| {
            let names = row.get_ref(1)?.as_str()?;
            Ok((
                !names.contains(&whole),
                !names.contains(&start),
                row.get::<_, String>(2)?,
                Passcode(row.get(0)?),
            ))
        },
    )?;
    let mut found = Found::default();
    found.total = matches.len();
    let end = search.offset.saturating_add(search.limit);
    if end < matches.len() {
        matches.select_nth_unstable(end);
        matches.truncate(end);
    }
    matches.sort_unstable();
    let page = matches.iter().skip(search.offset).map(|&(.., id)| id);
    found.cards = cards::named(db, &cards::listed(page), &search.language)?;
    Ok(found)
}

/// The `FROM` and `WHERE` of the cards that match, and their values.
pub(super) fn matching(query: &Query) -> (String, Vec<Value>) {
    let mut values = Vec::new();
    let mut sql = format!("FROM criteria WHERE {}", condition(query, &mut values));
    // The indexes only narrow the search down; the condition decides.
    let (mut trigrams, mut words) = (Vec::new(), Vec::new());
    for term in query.required() {
        match term {
            Term::Name(key) => {
                let letters: Vec<char> = key.chars().collect();
                let covering = letters.windows(3).step_by(3).chain(letters.windows(3).last());
                trigrams.extend(covering.map(|three| format!("\"{}\"", String::from_iter(three))));
            }
            // The first word may be the end of one, and the last the start of one.
            Term::Text(key) => {
                let mut later = key.split(' ').skip(1).peekable();
                while let Some(word) = later.next() {
                    words.push(format!(
                        "\"{word}\"{}",
                        if later.peek().is_none() { "*" } else { "" }
                    ));
                }
            }
            _ => {}
        }
    }
    let indexes = [("name_index", trigrams), ("text_index", words)];
    if let Some((index, tokens)) = indexes.into_iter().find(|(_, tokens)| !tokens.is_empty()) {
        sql += &format!(" AND id IN (SELECT rowid FROM {index} WHERE {index} MATCH ?)");
        values.push(tokens[..tokens.len().min(64)].join(" ").into());
    }
    (sql, values)
}

fn condition(query: &Query, values: &mut Vec<Value>) -> String {
    let mut joined = |parts: &[Query], joint: &str, empty: &str| {
        // Reading a text costs far more than any other test, so it comes last.
        let (texts, others): (Vec<_>, Vec<_>) =
            parts.iter().partition(|part| matches!(part, Query::Term(Term::Text(_))));
        let each: Vec<String> =
            others.into_iter().chain(texts).map(|part| condition(part, values)).collect();
        if each.is_empty() { empty.to_owned() } else { format!("({})", each.join(joint)) }
    };
    match query {
        Query::All(parts) => joined(parts, " AND ", "1"),
        Query::Any(parts) => joined(parts, " OR ", "0"),
        Query::Not(part) => format!("({} IS NOT TRUE)", condition(part, values)),
        Query::Term(term) => {
            let (sql, value) = test(term);
            values.push(value);
            format!("({sql})")
        }
        _ => "0".to_owned(),
    }
}

fn test(term: &Term) -> (String, Value) {
    let holds = |column: &str, text: String| (format!("instr({column}, ?)"), text.into());
    let has = |id: &str| holds("traits", barred([id]));
    let column = |figure| match figure {
        Figure::Level => "level",
        Figure::Scale => "scale",
        Figure::Atk => "atk",
        Figure::Def => "def",
        _ => "id",
    };
    match term {
        Term::Name(key) => holds("names", key.clone()),
        Term::Text(key) => (
            "EXISTS (SELECT 1 FROM texts WHERE card = criteria.id AND instr(text_key, ?))"
                .to_owned(),
            key.clone().into(),
        ),
        Term::Kind(kind) => has(kind.id()),
        Term::Type(kind) => has(kind.id()),
        Term::Race(race) => has(race.id()),
        Term::Attribute(attribute) => has(attribute.id()),
        Term::Region(region) => has(region.id()),
        Term::Playable => has("playable"),
        Term::Effect(id) => holds("effects", barred([id])),
        Term::Archetype(key) => holds("archetypes", barred([key])),
        Term::Mentions(key) => holds("mentions", key.clone()),
        Term::Unknown(figure) => (format!("{} = ?", column(*figure)), (-1).into()),
        Term::Figure(Figure::Passcode, Comparison::Equal, number) => {
            ("id = (SELECT card FROM passcodes WHERE passcode = ?)".to_owned(), (*number).into())
        }
        Term::Figure(figure, comparison, number) => {
            let sign = match comparison {
                Comparison::Less => "<",
                Comparison::AtMost => "<=",
                Comparison::Equal => "=",
                Comparison::Unequal => "!=",
                Comparison::AtLeast => ">=",
                Comparison::Greater => ">",
            };
            (format!("{0} {sign} ? AND {0} >= 0", column(*figure)), (*number).into())
        }
        _ => ("?".to_owned(), 0.into()),
    }
}
