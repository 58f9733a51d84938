//! The grammar of a search: `or`, words side by side, `-` and brackets.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::combine::{all_of, any_of, is_empty, not};
use super::criteria::meaning_of;
use super::tokens::{Token, tokens};
use crate::library::model::Query;
use crate::{Error, Problems, Result};

// Limits far above any typed search, which bound the recursion here and the SQL of a store.
const MOST_TOKENS: usize = 200;
const MOST_NESTING: usize = 20;

impl Query {
    /// Parses a query. A bracket or a quote that is left open ends with the text, as while typing.
    pub fn parse(text: &str) -> Result<Self> {
        let mut tokens: Vec<Token> = tokens(text).into_iter().map(|(token, _)| token).collect();
        tokens.retain(|token| !matches!(token, Token::And | Token::Hyphen));
        if tokens.len() > MOST_TOKENS {
            let message = format!("the query is past the limit of {MOST_TOKENS} parts");
            return Err(Error::TooLarge(message));
        }
        let mut parser =
            Parser { tokens: tokens.into_iter().peekable(), problems: Problems::default() };
        let mut parts = vec![parser.alternatives(0)?];
        // A closing bracket that nothing opened is skipped.
        while parser.tokens.next_if_eq(&Token::Close).is_some() {
            parts.push(parser.alternatives(0)?);
        }
        parser.problems.check()?;
        Ok(all_of(parts))
    }
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    /// The faulty criteria so far, which are all reported at the end.
    problems: Problems,
}

impl Parser {
    /// Reads `a b or c d`, up to a closing bracket or the end.
    fn alternatives(&mut self, depth: usize) -> Result<Query> {
        let mut alternatives = vec![self.sequence(depth)?];
        while self.tokens.next_if_eq(&Token::Or).is_some() {
            alternatives.push(self.sequence(depth)?);
        }
        Ok(any_of(alternatives))
    }

    /// Reads parts that stand side by side.
    fn sequence(&mut self, depth: usize) -> Result<Query> {
        let mut parts = Vec::new();
        while self.tokens.peek().is_some_and(starts_a_part) {
            parts.push(self.part(depth)?);
        }
        Ok(all_of(parts))
    }

    /// Reads a word, a negated part or a pair of brackets.
    fn part(&mut self, depth: usize) -> Result<Query> {
        if depth > MOST_NESTING {
            let message = format!("the query is nested past the limit of {MOST_NESTING} levels");
            return Err(Error::TooLarge(message));
        }
        match self.tokens.next_if(starts_a_part) {
            Some(Token::Not) => {
                let negated = self.part(depth + 1)?;
                Ok(if is_empty(&negated) { negated } else { not(negated) })
            }
            Some(Token::Open) => {
                let inner = self.alternatives(depth + 1)?;
                self.tokens.next_if_eq(&Token::Close);
                Ok(inner)
            }
            Some(Token::Word(word)) => {
                Ok(self.problems.keep(meaning_of(&word)).unwrap_or_default())
            }
            _ => Ok(Query::default()),
        }
    }
}

fn starts_a_part(token: &Token) -> bool {
    !matches!(token, Token::Or | Token::Close)
}
