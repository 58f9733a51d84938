//! What taking a change back keeps to: each part that it changed has to be as it left it, so that
//! no later change is lost. The other parts stay as they are now.

use crate::{Error, Result};

/// What a part that went from `before` to `after` is to be once that is undone.
pub(super) fn undone<T: PartialEq>([before, after, now]: [T; 3], what: &str) -> Result<T> {
    if before == after {
        Ok(now)
    } else if now == after || now == before {
        Ok(before)
    } else {
        Err(changed_since(what))
    }
}

/// The same for a list, whose items are parts that are told apart by a key.
pub(super) fn undone_list<T: Clone + PartialEq, K: PartialEq>(
    lists @ [before, after, now]: [&[T]; 3],
    key: impl Fn(&T) -> K,
    what: impl Fn(&T) -> String,
) -> Result<Vec<T>> {
    if now == after {
        return Ok(before.to_vec());
    }
    let mut list = now.to_vec();
    for item in before.iter().chain(after) {
        let is_it = |other: &T| key(other) == key(item);
        let wanted = undone(lists.map(|list| list.iter().find(|it| is_it(it))), &what(item))?;
        match (list.iter().position(is_it), wanted) {
            (Some(place), Some(wanted)) => list[place] = wanted.clone(),
            (Some(place), None) => drop(list.remove(place)),
            (None, wanted) => list.extend(wanted.cloned()),
        }
    }
    Ok(list)
}

pub(super) fn changed_since(what: &str) -> Error {
    Error::invalid(format!("{what} has changed again since, so this cannot be undone"))
}

#[cfg(test)]
mod tests {
    use super::undone_list;

    #[test]
    fn only_the_items_that_a_change_touched_go_back() {
        let undo = |lists: [&str; 3]| {
            let lists = lists.map(|list| Vec::from_iter(list.split_whitespace()));
            let lists = lists.each_ref().map(Vec::as_slice);
            let list = undone_list(lists, |item| item.chars().next(), ToString::to_string);
            list.ok().map(|list| list.join(" "))
        };
        assert_eq!(undo(["a1 b1", "b1", "b1"]).unwrap(), "a1 b1");
        assert_eq!(undo(["a1 b1", "b1", "b2 c1"]).unwrap(), "b2 c1 a1");
        assert_eq!(undo(["a1", "a2 b1", "a2 b1 c1"]).unwrap(), "a1 c1");
        assert_eq!(undo(["a1 b1", "b1", "b1 a2"]), None);
        assert_eq!(undo(["a1", "a2", ""]), None);
    }
}
