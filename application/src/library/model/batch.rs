//! Cards as a file or a feed gives them.

use std::collections::BTreeMap;

use oddsmith_domain::card::Passcode;

use super::patch::Patch;

/// One card as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Its passcode, which may be that of any artwork.
    pub id: Passcode,
    /// What the file says of it. An alias may turn out to mean an artwork.
    pub patch: Patch,
    /// The passcodes of other artworks.
    pub artworks: Vec<Passcode>,
    /// Its English name, where the file is in another language.
    pub english_name: Option<String>,
    /// The name of the card that it is always treated as, where the file gives no passcode.
    pub treated_as: Option<String>,
    /// The codes of its archetypes.
    pub setcodes: Option<Vec<u16>>,
    /// Whether the file leaves out types and archetypes and writes "?" as 0, so that it only adds.
    pub lossy: bool,
}

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// What messages call it.
    pub source: String,
    /// Its cards.
    pub listings: Vec<Listing>,
    /// Its names of archetypes.
    pub setnames: BTreeMap<u16, String>,
    /// What it holds and cannot be used: each with a reason, and what to call it.
    pub skipped: Vec<(String, String)>,
}

impl Listing {
    /// A card of which the file says just this.
    pub fn new(id: Passcode, patch: Patch) -> Self {
        Self {
            id,
            patch,
            artworks: Vec::new(),
            english_name: None,
            treated_as: None,
            setcodes: None,
            lossy: false,
        }
    }
}
