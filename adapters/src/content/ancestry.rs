//! Entries that build on another of their kind, as a subspecies does on its species.

use oddsmith_application::Catalog;

/// `entry`, its parent, and so on up. `None` if the parents go round in a circle.
pub(super) fn ancestry<'a, T>(
    entry: &'a T,
    catalog: &'a Catalog<T>,
    parent_name: impl Fn(&'a T) -> Option<&'a str>,
) -> Option<Vec<&'a T>> {
    let mut line = vec![entry];
    let mut child = entry;
    while let Some(parent) = parent_name(child).and_then(|name| catalog.get(name)) {
        // A line that is longer than the catalogue has met some entry twice.
        if line.len() == catalog.iter().len() {
            return None;
        }
        line.push(parent);
        child = parent;
    }
    Some(line)
}
