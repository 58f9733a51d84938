//! Cutting the text of a search into words, brackets and operators.

use std::iter::Peekable;

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Open,
    Close,
    Not,
    Or,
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
    /// The text before any quote, where alone a sign makes a criterion.
    pub(super) fn unquoted_start(&self) -> &str {
        &self.text[..self.first_quote.unwrap_or(self.text.len())]
    }

    fn is_keyword(&self, keyword: &str) -> bool {
        self.first_quote.is_none() && self.text.eq_ignore_ascii_case(keyword)
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut letters = text.chars().map(with_straight_quotes).peekable();
    while letters.peek().is_some() {
        match letters.next_if(|&letter| letter == '-' || ends_a_word(letter)) {
            Some('(') => tokens.push(Token::Open),
            Some(')') => tokens.push(Token::Close),
            Some('-') if letters.peek().is_some_and(|next| !next.is_whitespace()) => {
                tokens.push(Token::Not);
            }
            // A space, or a hyphen that stands alone as it does in some names.
            Some(_) => {}
            None => match read_word(&mut letters) {
                word if word.is_keyword("or") => tokens.push(Token::Or),
                // Words side by side all have to match anyway.
                word if word.is_keyword("and") => {}
                word => tokens.push(Token::Word(word)),
            },
        }
    }
    tokens
}

fn with_straight_quotes(letter: char) -> char {
    if matches!(letter, '“' | '”') { '"' } else { letter }
}

fn ends_a_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '(' | ')')
}

fn read_word(letters: &mut Peekable<impl Iterator<Item = char>>) -> Word {
    let mut word = Word { text: String::new(), first_quote: None };
    let mut in_quotes = false;
    while let Some(letter) = letters.next_if(|&next| in_quotes || !ends_a_word(next)) {
        if letter == '"' {
            in_quotes = !in_quotes;
            word.first_quote.get_or_insert(word.text.len());
        } else {
            word.text.push(letter);
        }
    }
    word
}
