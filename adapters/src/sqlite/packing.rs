//! Numbers, names and lists as one short text, which is read in a single pass with no look-up.
//!
//! A number is written five bits to a character, the lowest first. A list or a name follows its
//! length, so each is allocated once and at its size. Only a name can need an escape in JSON.

use std::fmt::Debug;

use super::sql::{damaged, store_error};

/// The characters for the last five bits of a number, and then those for five that more follow.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-";
const BITS: u32 = 5;
const MORE_FOLLOW: u8 = 1 << BITS;
const NO_DIGIT: u8 = u8::MAX;
/// The place of each byte in [`DIGITS`].
const VALUES: [u8; 256] = {
    let mut values = [NO_DIGIT; 256];
    let mut place = 0;
    while place < DIGITS.len() {
        values[DIGITS[place] as usize] = place as u8;
        place += 1;
    }
    values
};
/// How far lists may lie within lists. It keeps a damaged text from overflowing the stack.
const DEEPEST: usize = 32;

/// A value that can be packed.
pub(super) trait Packed: Sized {
    /// Adds it to the text. It fails for a value that this release has no spelling of.
    fn pack(&self, text: &mut Packer) -> Option<()>;

    /// Takes it from the start of the text. It fails if the text is damaged.
    fn unpack(text: &mut Unpacker<'_>) -> Option<Self>;
}

/// A text that is being written.
#[derive(Default)]
pub(super) struct Packer {
    text: String,
    depth: usize,
}

/// A text that is being read.
pub(super) struct Unpacker<'a> {
    text: &'a str,
    place: usize,
    depth: usize,
}

/// A list as a text, which is empty if the list is. What would not read back the same is refused:
/// the domain may gain a variant or a field without this crate failing to compile.
pub(super) fn pack<T: Packed + PartialEq + Debug>(items: &[T]) -> rusqlite::Result<String> {
    let mut packer = Packer::default();
    let is_packed = items.is_empty() || packer.list(items).is_some();
    if is_packed && unpack::<T>(&packer.text)? == items {
        return Ok(packer.text);
    }
    Err(store_error(format!("this release cannot store {items:?}")))
}

/// The list that [`pack`] made this text of.
pub(super) fn unpack<T: Packed>(text: &str) -> rusqlite::Result<Vec<T>> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let mut unpacker = Unpacker { text, place: 0, depth: 0 };
    let items = unpacker.take().filter(|_| unpacker.place == text.len());
    items.ok_or_else(|| damaged(format!("cannot unpack {text}")))
}

impl Packer {
    pub(super) fn put(&mut self, value: &impl Packed) -> Option<()> {
        value.pack(self)
    }

    pub(super) fn number(&mut self, mut number: u64) {
        loop {
            let low = (number % u64::from(MORE_FOLLOW)) as u8;
            number >>= BITS;
            let place = if number == 0 { low } else { low | MORE_FOLLOW };
            self.text.push(DIGITS[usize::from(place)].into());
            if number == 0 {
                return;
            }
        }
    }

    fn list<T: Packed>(&mut self, items: &[T]) -> Option<()> {
        self.depth = deeper(self.depth)?;
        self.put(&items.len())?;
        items.iter().try_for_each(|item| self.put(item))?;
        self.depth -= 1;
        Some(())
    }
}

impl Unpacker<'_> {
    pub(super) fn take<T: Packed>(&mut self) -> Option<T> {
        T::unpack(self)
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        let mut shift = 0;
        loop {
            let value = VALUES[usize::from(*self.text.as_bytes().get(self.place)?)];
            self.place += 1;
            if value == NO_DIGIT {
                return None;
            }
            number |= u64::from(value % MORE_FOLLOW).checked_shl(shift)?;
            if value < MORE_FOLLOW {
                return Some(number);
            }
            shift += BITS;
        }
    }

    /// The length of a list or a name, which cannot be more than the bytes that are left.
    fn length(&mut self) -> Option<usize> {
        self.take().filter(|&length| length <= self.text.len() - self.place)
    }
}

fn deeper(depth: usize) -> Option<usize> {
    (depth < DEEPEST).then_some(depth + 1)
}

macro_rules! packed_numbers {
    ($($kind:ty),*) => {$(
        impl Packed for $kind {
            fn pack(&self, text: &mut Packer) -> Option<()> {
                text.number((*self).try_into().ok()?);
                Some(())
            }

            fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
                text.number()?.try_into().ok()
            }
        }
    )*};
}

packed_numbers!(u8, u32, usize);

impl Packed for bool {
    fn pack(&self, text: &mut Packer) -> Option<()> {
        text.put(&u8::from(*self))
    }

    fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
        text.number().filter(|&number| number <= 1).map(|number| number == 1)
    }
}

impl Packed for String {
    fn pack(&self, text: &mut Packer) -> Option<()> {
        text.put(&self.len())?;
        text.text.push_str(self);
        Some(())
    }

    fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
        let length = text.length()?;
        let name = text.text.get(text.place..text.place + length)?;
        text.place += length;
        Some(name.to_owned())
    }
}

impl<T: Packed> Packed for Vec<T> {
    fn pack(&self, text: &mut Packer) -> Option<()> {
        text.list(self)
    }

    fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
        text.depth = deeper(text.depth)?;
        let length = text.length()?;
        let mut items = Self::with_capacity(length);
        for _ in 0..length {
            items.push(text.take()?);
        }
        text.depth -= 1;
        Some(items)
    }
}
