//! What the readers of every format of cards share.

use oddsmith_application::library::cards::Batch;

/// Why a row that is no Monster, Spell or Trap is skipped.
pub(super) const NOT_FOR_DECKS: &str = "it is a Skill Card or a placeholder";
/// From here up, a passcode is that of a card before release, of another game, or of none.
pub(super) const FIRST_UNOFFICIAL_PASSCODE: u32 = 100_000_000;

/// A batch that messages call `source`.
pub(super) fn empty_batch(source: &str) -> Batch {
    let mut batch = Batch::default();
    batch.source = source.to_owned();
    batch
}
