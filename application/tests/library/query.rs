//! The signs of a search.

use oddsmith_application::library::cards::{Comparison, Figure, Query, Term};

fn term(text: &str) -> Term {
    match Query::parse(text) {
        Ok(Query::Term(term)) => term,
        other => panic!("{text} is not one criterion, but {other:?}"),
    }
}

#[test]
fn each_sign_compares_a_figure() {
    for (sign, comparison) in [
        ("<", Comparison::Less),
        ("<=", Comparison::AtMost),
        ("=", Comparison::Equal),
        (":", Comparison::Equal),
        ("!=", Comparison::Unequal),
        (">=", Comparison::AtLeast),
        (">", Comparison::Greater),
    ] {
        assert_eq!(term(&format!("atk{sign}1500")), Term::Figure(Figure::Atk, comparison, 1500));
    }
}

#[test]
fn a_sign_that_makes_no_criterion_is_part_of_a_name() {
    for (text, name) in [
        ("I:P", "i p"),
        ("Danger!", "danger"),
        ("\"atk>1500\"", "atk 1500"),
        ("atk≥1500", "atk 1500"),
    ] {
        assert_eq!(term(text), Term::Name(name.to_owned()));
    }
}
