//! Small sets, as the bits of a word.

/// Some of the cards of a Main Deck, with a bit for each copy.
pub(super) type Cards = u64;
/// Some of the plays of a deck, with a bit for each.
pub(super) type Plays = u64;

/// The places of the bits, from the lowest.
pub(super) fn places(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        place
    })
}

/// The set of the places at which `items` has what is wanted.
pub(super) fn set_of<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> u64 {
    let wanted = items.iter().enumerate().filter(|(_, item)| is_wanted(item));
    wanted.fold(0, |set, (place, _)| set | 1 << place)
}

/// One member, or none of an empty set.
pub(super) fn one_of(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// The set of the first `count` places.
pub(super) fn first(count: u32) -> u64 {
    u64::MAX.unbounded_shr(u64::BITS - count)
}
