use super::*;

/// The marks of a scan, each as its tag and its printed words.
fn scanned(file: &'static str, text: &str) -> Vec<String> {
    let grammar = Grammar::new(file);
    let words = grammar.words(text, 0);
    let marks = grammar.scan("rule", &words);
    marks.iter().map(|mark| format!("{} {}", mark.tag, &text[mark.span()])).collect()
}

#[test]
fn each_sign_of_the_notation_does_what_the_file_says() {
    let file = "# A comment.\nbig = big | large\nrule = {found [a] <big>* (cat | dog) !food}\n  \
                | {aside `(` NUMBER &ANY}";
    assert_eq!(
        scanned(file, "A big large cat, dog food, a DOG (12) and (3"),
        ["found A big large cat", "found a DOG", "aside (12"]
    );
}

#[test]
fn a_choice_that_failed_leaves_no_mark() {
    assert_eq!(scanned("rule = {one a} b | {two a} c", "a c"), ["two a"]);
}

#[test]
fn plurals_synonyms_and_old_spellings_are_one_word() {
    let file = "graveyard means gy\nrule = {word gy | warrior | non- tuner | opponent's}";
    assert_eq!(
        scanned(file, "Graveyards GY(s) Warrior-Type non-Tuners opponent’s warriorlike"),
        ["Graveyards", "GY", "Warrior-Type", "non-Tuners", "opponent’s"]
            .map(|w| format!("word {w}"))
    );
}

#[test]
fn a_quoted_name_is_one_word_whatever_it_holds() {
    let text = r#""Maxx "Z"" or ""A" Cell; Mk. 2(s)", "One "Two" Three" and "never closed"#;
    let words = GRAMMAR.words(text, 0);
    let names: Vec<_> = words.iter().filter_map(Word::name).collect();
    assert_eq!(names, [r#"Maxx "Z""#, r#""A" Cell; Mk. 2"#, r#"One "Two" Three"#]);
}
