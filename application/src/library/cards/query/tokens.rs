//! Cutting the text of a search into words, brackets and operators.

use std::iter::Peekable;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Open,
    Close,
    Not,
    Or,
    /// It asks for nothing, as words side by side all have to match anyway.
    And,
    /// One that stands alone, as it does in some names. It asks for nothing either.
    Hyphen,
    Word(Word),
}

/// A word or a criterion, parts of which may have been in quotes.
#[derive(Debug, PartialEq)]
pub(super) struct Word {
    /// Its text without the quotes.
    pub(super) text: String,
    /// Where in that text the first quote stood.
    first_quote: Option<usize>,
}

impl Word {
    /// A word that had no quotes.
    pub(super) fn unquoted(text: &str) -> Self {
        Self { text: text.to_owned(), first_quote: None }
    }

    /// The text before any quote, where alone a sign makes a criterion.
    pub(super) fn unquoted_start(&self) -> &str {
        &self.text[..self.first_quote.unwrap_or(self.text.len())]
    }

    pub(super) fn is_keyword(&self, keyword: &str) -> bool {
        self.first_quote.is_none() && self.text.eq_ignore_ascii_case(keyword)
    }
}

/// Each token, with its bytes in the text.
pub(super) fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let mut tokens = Vec::new();
    let straightened = |(place, letter)| (place, with_straight_quotes(letter));
    let mut letters = text.char_indices().map(straightened).peekable();
    while let Some(&(start, _)) = letters.peek() {
        let token = match letters.next_if(|&(_, letter)| letter == '-' || ends_a_word(letter)) {
            Some((_, '(')) => Token::Open,
            Some((_, ')')) => Token::Close,
            Some((_, '-')) if letters.peek().is_some_and(|(_, next)| !next.is_whitespace()) => {
                Token::Not
            }
            Some((_, '-')) => Token::Hyphen,
            Some(_) => continue,
            None => match read_word(&mut letters) {
                word if word.is_keyword("or") => Token::Or,
                word if word.is_keyword("and") => Token::And,
                word => Token::Word(word),
            },
        };
        tokens.push((token, start..letters.peek().map_or(text.len(), |&(end, _)| end)));
    }
    tokens
}

fn with_straight_quotes(letter: char) -> char {
    if matches!(letter, '“' | '”') { '"' } else { letter }
}

fn ends_a_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '(' | ')')
}

fn read_word(letters: &mut Peekable<impl Iterator<Item = (usize, char)>>) -> Word {
    let mut word = Word { text: String::new(), first_quote: None };
    let mut in_quotes = false;
    while let Some((_, letter)) = letters.next_if(|&(_, next)| in_quotes || !ends_a_word(next)) {
        if letter == '"' {
            in_quotes = !in_quotes;
            word.first_quote.get_or_insert(word.text.len());
        } else {
            word.text.push(letter);
        }
    }
    word
}
