//! The manual's commands print what it says. `TRYCMD=overwrite cargo test manual` updates it.

#[test]
fn the_manual_is_true() {
    trycmd::TestCases::new().env("COLUMNS", "100").case("README.md").case("docs/*.md");
}
