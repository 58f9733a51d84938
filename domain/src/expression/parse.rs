//! The grammar above dice terms, by recursive descent.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::arithmetic::{Comparison, Function, Operator};
use super::cursor::{Cursor, MINUS};
use super::parse_dice::starts_dice;
use super::syntax::{Kind, Node};
use super::{Expression, ExpressionError, Fault};
use crate::Fraction;

pub(super) type Parsed<T = Node> = Result<T, ExpressionError>;

const SUMS: [(&str, Operator); 4] = [
    ("+", Operator::Add),
    (MINUS[0], Operator::Subtract),
    (MINUS[1], Operator::Subtract),
    (MINUS[2], Operator::Subtract),
];
const PRODUCTS: [(&str, Operator); 5] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("/", Operator::Divide),
    ("÷", Operator::Divide),
    ("%", Operator::Remainder),
];

#[derive(Clone, Copy)]
enum Callee {
    One(Function),
    /// Folds any number of arguments.
    Many(Operator),
    If,
    Crit,
}

const FUNCTIONS: [(&str, Callee); 6] = [
    ("floor", Callee::One(Function::Floor)),
    ("ceil", Callee::One(Function::Ceil)),
    ("round", Callee::One(Function::Round)),
    ("abs", Callee::One(Function::Abs)),
    ("min", Callee::Many(Operator::Least)),
    ("max", Callee::Many(Operator::Greatest)),
];

/// What only formulas have.
const FORMULA_FUNCTIONS: [(&str, Callee); 3] =
    [("round_even", Callee::One(Function::RoundEven)), ("if", Callee::If), ("crit", Callee::Crit)];

pub(super) struct Parser<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) explode_depth: Option<u32>,
    values: &'a [(&'a str, i64)],
    /// The names of a formula's variables, if this is one.
    variables: Option<&'a [String]>,
    nesting: usize,
}

/// The tree of a whole line, and where its comment starts.
pub(super) fn line(
    text: &str,
    explode_depth: Option<u32>,
    values: &[(&str, i64)],
) -> Parsed<(Node, usize)> {
    let mut parser = Parser {
        cursor: Cursor { text, at: 0 },
        explode_depth,
        values,
        variables: None,
        nesting: 0,
    };
    let root = parser.test()?;
    let cursor = *parser.cursor.skip_spaces();
    match cursor.rest().chars().next() {
        None | Some('#') => Ok((root, cursor.at)),
        Some('=') => Err(cursor.expected("an operator; equality is ==")),
        Some(next) if next.is_alphabetic() || next == '!' => Err(cursor
            .expected("an operator; a dice term holds no space, and a label goes in [brackets]")),
        Some(_) => Err(cursor.expected("an operator or the end")),
    }
}

/// The tree of one step of a formula, which is all that is left of `cursor`.
pub(super) fn step(cursor: Cursor<'_>, variables: &[String]) -> Parsed {
    let mut parser =
        Parser { cursor, explode_depth: None, values: &[], variables: Some(variables), nesting: 0 };
    let root = parser.test()?;
    match parser.cursor.skip_spaces().rest().chars().next() {
        None => Ok(root),
        Some('=') => Err(parser.cursor.expected("an operator; equality is ==")),
        Some(_) => {
            Err(parser.cursor.expected("an operator, or a new step as in name = expression"))
        }
    }
}

pub(super) fn in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn is_reserved(name: &str) -> bool {
    let functions = FUNCTIONS.iter().chain(&FORMULA_FUNCTIONS).map(|(known, _)| *known);
    functions.chain(["and", "or", "not"]).any(|known| known.eq_ignore_ascii_case(name))
}

impl Parser<'_> {
    fn test(&mut self) -> Parsed {
        self.logic("or", |parser| parser.logic("and", Self::negation))
    }

    fn keyword(&mut self, word: &str) -> bool {
        let whole_word = |ahead: &mut Cursor<'_>| {
            ahead.take_while(in_name).eq_ignore_ascii_case(word).then_some(())
        };
        self.variables.is_some() && self.cursor.spaced(whole_word).is_some()
    }

    /// `and` and `or` are branches, so that what does not matter is not drawn.
    fn logic(&mut self, word: &str, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let (start, nesting) = (self.cursor.skip_spaces().at, self.nesting);
        let mut left = operand(self)?;
        while self.keyword(word) {
            self.nesting += 1;
            let right = operand(self)?;
            let [right, settled] = [
                self.versus_zero(Comparison::Unequal, right),
                self.node(start, Kind::Number(i64::from(word == "or").into())),
            ];
            left = self.node(
                start,
                Kind::If(Box::new(if word == "or" {
                    [left, settled, right]
                } else {
                    [left, right, settled]
                })),
            );
        }
        self.nesting = nesting;
        Ok(left)
    }

    fn negation(&mut self) -> Parsed {
        let mut last = None;
        while self.keyword("not") {
            last = Some(if last == Some(Comparison::Equal) {
                Comparison::Unequal
            } else {
                Comparison::Equal
            });
        }
        let operand = self.comparison()?;
        Ok(if let Some(comparison) = last {
            self.versus_zero(comparison, operand)
        } else {
            operand
        })
    }

    fn versus_zero(&self, comparison: Comparison, node: Node) -> Node {
        let (start, zero) =
            (node.span.start, Node::new(Kind::Number(Fraction::ZERO), node.span.clone()));
        self.node(start, Kind::Chain(Box::new(node), vec![(Operator::Compare(comparison), zero)]))
    }

    fn comparison(&mut self) -> Parsed {
        let start = self.cursor.skip_spaces().at;
        let left = self.sum()?;
        let Some(comparison) = self.cursor.spaced(Cursor::comparison) else { return Ok(left) };
        let rest = vec![(Operator::Compare(comparison), self.sum()?)];
        if { self.cursor }.spaced(Cursor::comparison).is_some() {
            return Err(self
                .cursor
                .skip_spaces()
                .expected("brackets around one of the two comparisons"));
        }
        Ok(self.node(start, Kind::Chain(Box::new(left), rest)))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&SUMS, |parser| parser.chain(&PRODUCTS, Self::unary))
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.cursor.skip_spaces().at;
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(operator) = self.cursor.spaced(|ahead| ahead.choose(operators)) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(start, Kind::Chain(Box::new(first), rest))
        })
    }

    fn unary(&mut self) -> Parsed {
        let start = self.cursor.skip_spaces().at;
        if self.nesting > Expression::MAX_NESTING {
            return Err(Fault::TooDeep.at(&(start..start)));
        }
        self.nesting += 1;
        let node = if self.cursor.eat_any(&MINUS) {
            let operand = self.unary()?;
            self.node(start, Kind::Call(Function::Negate, Box::new(operand)))
        } else if self.cursor.eat("+") {
            self.unary()?
        } else {
            let atom = self.atom()?;
            self.labelled(atom)?
        };
        self.nesting -= 1;
        Ok(node)
    }

    fn labelled(&mut self, mut node: Node) -> Parsed {
        if !self.cursor.eat_spaced("[") {
            return Ok(node);
        }
        let start = self.cursor.at;
        self.cursor.take_while(|c| c != ']');
        let label = start..self.cursor.at;
        self.cursor.require("]", "] to end the label")?;
        if node.label.is_some() {
            let span = node.span.start..start - 1;
            node = Node::new(Kind::Chain(Box::new(node), Vec::new()), span);
        }
        Ok(Node { label: Some(label), ..node })
    }

    fn atom(&mut self) -> Parsed {
        let start = self.cursor.at;
        if starts_dice(self.cursor) {
            return self.dice(start, Node::new(Kind::Number(Fraction::ONE), start..start));
        }
        if self.cursor.eat("{") {
            let members = self.list(Self::sum)?;
            self.cursor.require("}", "a comma or }")?;
            let keeps = self.keeps()?;
            return Ok(self.node(start, Kind::Group(members, keeps)));
        }
        if self.cursor.next_is(char::is_alphabetic) {
            return self.call();
        }
        let value = if self.cursor.eat("(") { self.bracketed()? } else { self.number()? };
        if self.cursor.next_is(|c| c == 'd' || c == 'D') {
            self.dice(start, value)
        } else {
            Ok(value)
        }
    }

    /// What follows an opening bracket.
    pub(super) fn bracketed(&mut self) -> Parsed {
        let inner = self.test()?;
        self.cursor.require(")", "an operator or )")?;
        Ok(inner)
    }

    fn number(&mut self) -> Parsed {
        let before = self.cursor;
        let digits = self.cursor.take_while(|c| c.is_ascii_digit() || c == '.');
        if digits.trim_matches('.').is_empty() || digits.matches('.').count() > 1 {
            return Err(before.expected("a number, dice such as 2d6, or ("));
        }
        let span = before.at..self.cursor.at;
        let number = Fraction::from_decimal(digits).ok_or_else(|| Fault::Overflow.at(&span))?;
        Ok(Node::new(Kind::Number(number), span))
    }

    fn call(&mut self) -> Parsed {
        let start = self.cursor.at;
        let name = self.cursor.take_while(in_name);
        let span = start..self.cursor.at;
        if let Some(&(_, value)) =
            self.values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Ok(Node::new(Kind::Number(value.into()), span));
        }
        let variables = self.variables.unwrap_or_default();
        if let Some(place) = variables.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(Node::new(Kind::Variable(place), span));
        }
        let functions = || {
            FUNCTIONS.iter().chain(FORMULA_FUNCTIONS.iter().filter(|_| self.variables.is_some()))
        };
        let Some((_, callee)) = functions().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let values = self
                .values
                .iter()
                .map(|&(known, _)| known)
                .chain(variables.iter().map(String::as_str));
            let known =
                values.chain(functions().map(|(known, _)| *known)).map(str::to_owned).collect();
            return Err(Fault::UnknownName { name: name.to_owned(), known }.at(&span));
        };
        self.cursor.require("(", "( after a function's name")?;
        let mut arguments = self.list(Self::test)?;
        self.cursor.require(")", "a comma or )")?;
        let takes = |count| Fault::Arguments(count).at(&span);
        let kind = match *callee {
            Callee::If => Kind::If(arguments.try_into().map_err(|_| takes(3))?),
            Callee::Crit => Kind::Crit(arguments.try_into().map_err(|_| takes(2))?),
            Callee::One(function) if arguments.len() == 1 => {
                Kind::Call(function, Box::new(arguments.remove(0)))
            }
            Callee::One(_) => return Err(takes(1)),
            Callee::Many(operator) => {
                let first = Box::new(arguments.remove(0));
                Kind::Chain(first, arguments.into_iter().map(|node| (operator, node)).collect())
            }
        };
        Ok(self.node(start, kind))
    }

    /// One or more items between commas.
    pub(super) fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.cursor.eat_spaced(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn node(&self, start: usize, kind: Kind) -> Node {
        Node::new(kind, start..self.cursor.at)
    }
}
