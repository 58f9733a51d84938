//! Telling whether a file's text is English, since another language read as English has no effects.

use crate::library::model::Batch;

/// Words that nearly every English card has.
const COMMON_WORDS: [&str; 14] = [
    "the", "you", "your", "this", "that", "of", "to", "from", "and", "card", "with", "its", "it",
    "is",
];
/// English card text has a common word in about 18 bytes. Text with fewer than one in this many is
/// taken for another language, which leaves a wide margin.
const MOST_BYTES_PER_COMMON_WORD: usize = 120;
/// About how many cards of a large file are read, at even steps.
const SAMPLED_CARDS: usize = 500;

/// Whether the texts are long enough to tell, and have too few of the commonest English words.
pub(super) fn is_not_english(batch: &Batch) -> bool {
    let texts = batch.listings.iter().filter_map(|listing| listing.patch.text.as_deref());
    let step = batch.listings.len() / SAMPLED_CARDS + 1;
    let mut bytes = 0;
    let mut common_words = 0;
    for text in texts.step_by(step) {
        bytes += text.len();
        let words = text.split(|letter: char| !letter.is_alphabetic());
        common_words += words.filter(|word| is_common(word)).count();
    }
    let is_long_enough = bytes >= MOST_BYTES_PER_COMMON_WORD;
    is_long_enough && common_words * MOST_BYTES_PER_COMMON_WORD < bytes
}

fn is_common(word: &str) -> bool {
    COMMON_WORDS.iter().any(|common| common.eq_ignore_ascii_case(word))
}
