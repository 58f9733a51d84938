//! What several modules of these tests need.

use oddsmith_adapters::content::Content;
use oddsmith_application::character::Compendium;

pub fn built_in_compendium() -> Compendium {
    Content::default().compendium().unwrap()
}

#[track_caller]
pub fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[cfg(feature = "library")]
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(work)
}
