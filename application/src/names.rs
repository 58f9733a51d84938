//! Matching names as people type them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` in lower case, without accents or ligatures.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match letter {
            'œ' => folded.push_str("oe"),
            'æ' => folded.push_str("ae"),
            'ß' => folded.push_str("ss"),
            'ø' => folded.push('o'),
            '’' | '‘' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            '‐' | '–' | '—' | '−' => folded.push('-'),
            '\u{200b}' | '\u{feff}' | '\u{ad}' => {}
            _ => folded.push(letter),
        }
    }
    folded
}

/// The form in which names are compared, which is also the id of an entry that has none.
///
/// ```
/// assert_eq!(oddsmith_application::names::key(" Épée_de  Givre"), "epee-de-givre");
/// ```
pub fn key(name: &str) -> String {
    let (mut key, mut parted) = (String::with_capacity(name.len()), false);
    for letter in fold(name).chars().filter(|&letter| letter != '\'') {
        if letter.is_whitespace() || matches!(letter, '-' | '_' | ',') {
            parted = !key.is_empty();
            continue;
        }
        if std::mem::take(&mut parted) {
            key.push('-');
        }
        key.push(letter);
    }
    key
}

/// The candidate that `name` is most likely a misspelling or a part of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted: String = key(name).chars().take(100).collect();
    let scored = candidates.into_iter().map(|candidate| {
        let known = key(candidate);
        let alike = strsim::normalized_damerau_levenshtein(&wanted, &known);
        let part = wanted.len() >= 3 && known.contains(&wanted);
        (if part { 0.6 + alike * 0.4 } else { alike }, candidate)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(score, _)| score >= 0.6).map(|(_, candidate)| candidate)
}

/// The message for a name that matches nothing: it suggests the nearest, or lists a few.
pub fn unknown<'a>(
    noun: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    const LISTED: usize = 20;
    let candidates: Vec<&str> = candidates.into_iter().collect();
    let shown = shortened(name);
    match nearest(name, candidates.iter().copied()) {
        Some(near) => format!("unknown {noun} \"{shown}\"; did you mean \"{near}\"?"),
        None if candidates.is_empty() || candidates.len() > 10 * LISTED => {
            format!("unknown {noun} \"{shown}\"")
        }
        None => {
            format!("unknown {noun} \"{shown}\"; expected one of: {}", listed(&candidates, LISTED))
        }
    }
}

/// The first `most` of `items` with commas between, and how many more there are.
pub fn listed(items: &[impl ToString], most: usize) -> String {
    let shown: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `text` cut to a length that a message can quote.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The one of `all` whose id is `name`, with or without its hyphens.
pub fn choose<T: Copy>(
    noun: &str,
    name: &str,
    all: &[T],
    id: impl Fn(T) -> &'static str,
) -> crate::Result<T> {
    let bare = |name: &str| key(name).replace('-', "").replace("armour", "armor");
    let wanted = bare(name);
    let found = all.iter().copied().find(|&one| id(one) == name);
    let found = found.or_else(|| all.iter().copied().find(|&one| bare(id(one)) == wanted));
    found.ok_or_else(|| crate::Error::NotFound(unknown(noun, name, all.iter().copied().map(id))))
}

/// `1 weapon`, `2 weapons`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
