//! Codes and hints.

use oddsmith_application::{Code, Error, Hint, Problem, Problems, tabletop};

#[test]
fn gathered_problems_keep_the_code_of_their_error() {
    let mut problems = Problems::default();
    problems.keep::<()>(Err(Error::NotFound("no such weapon".to_owned())));
    problems.keep::<()>(Err(Error::TooLarge("too many dice".to_owned())));
    problems.keep::<()>(Err(Error::invalid("not a number")));
    problems.note(Problem::new("a blank cell"));
    assert_eq!(problems.notes[0].code, Code::Note);
    let codes: Vec<Code> = problems.errors.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, [Code::NotFound, Code::TooLarge, Code::Invalid]);
}

#[test]
fn a_hint_is_worded_between_the_place_and_the_excerpt() {
    let problem = Problem::new("expected sides").in_file("dice.txt", 3).pointing("1d+2", 2..3);
    let problem = problem.with_hint(Hint::Correct("first_hit"));
    let shouting = |message: &str, hint: &Hint| format!("{message}, {hint:?}!");
    assert_eq!(
        problem.worded(shouting),
        "dice.txt, line 3: expected sides, Correct(\"first_hit\")!\n  1d+2\n    ^"
    );
    assert_eq!(problem.to_string(), "dice.txt, line 3: first_hit: expected sides\n  1d+2\n    ^");
}

#[test]
fn the_field_of_a_request_takes_the_place_of_a_key() {
    let error = tabletop::parse_expression("1d", None).unwrap_err().in_field("bless");
    let problem = &error.in_request("damage").into_problems()[0];
    assert_eq!((&problem.field, &problem.hint), (&None, &Some(Hint::Correct("damage"))));
}
