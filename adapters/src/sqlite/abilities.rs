//! What was read from a card's text, packed: each value is its fields, one after another.
//!
//! A term is its place in its `ALL`, so a new variant is stored with no change here, but it has to
//! come last. A test holds those that are released to their places.

use std::ops::Range;

use oddsmith_domain::card::{
    Ability, Action, Attribute, Barred, CardKind, CardType, Change, Filter, Lasts, Likeness, Lock,
    Material, Need, Place, Places, Purpose, Race, Reach, Requirement, Timing,
};

use super::packing::{Packed, Packer, Unpacker};

macro_rules! packed_terms {
    ($($kind:ty),*) => {$(
        impl Packed for $kind {
            fn pack(&self, text: &mut Packer) -> Option<()> {
                text.put(&Self::ALL.iter().position(|term| term == self)?)
            }

            fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
                Self::ALL.get(text.take::<usize>()?).copied()
            }
        }
    )*};
}

packed_terms!(Action, Attribute, Barred, CardKind, CardType, Change);
packed_terms!(Lasts, Likeness, Purpose, Race, Timing);

/// Packs the fields that a struct's `new` takes, and then the others.
macro_rules! packed_struct {
    ($kind:ty: new($($given:ident),*) $(, $other:ident)*) => {
        impl Packed for $kind {
            fn pack(&self, text: &mut Packer) -> Option<()> {
                $(text.put(&self.$given)?;)*
                $(text.put(&self.$other)?;)*
                Some(())
            }

            fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
                $(let $given = text.take()?;)*
                let mut value = Self::new($($given),*);
                $(value.$other = text.take()?;)*
                Some(value)
            }
        }
    };
}

packed_struct!(Ability: new(timing, from), once_per_turn, needs, reaches, locks, changes, words);
packed_struct!(Reach: new(action, from, cards), count, is_optional, ignores_conditions, words);
packed_struct!(Requirement: new(purpose, from, cards), count, words);
packed_struct!(Lock: new(bars, cards, lasts), from, words);
packed_struct!(Filter: new(needs), asks_more, different_names);
packed_struct!(Material: new(count, needs), or_more, likeness);

/// Packs a need as the number of its kind, and then what it holds.
macro_rules! packed_needs {
    ($($number:literal => $kind:ident $(($($held:ident),*))?,)*) => {
        impl Packed for Need {
            fn pack(&self, text: &mut Packer) -> Option<()> {
                match self {
                    $(Self::$kind $(($($held),*))? => {
                        text.number($number);
                        $($(text.put($held)?;)*)?
                    })*
                    _ => return None,
                }
                Some(())
            }

            fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
                match text.take::<u8>()? {
                    $($number => {
                        $($(let $held = text.take()?;)*)?
                        Some(Self::$kind $(($($held),*))?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

// The domain may gain a kind of need without this failing to compile. The store refuses it until
// it has a number here.
packed_needs! {
    0 => Name(name),
    1 => Series(name),
    2 => Level(low, high),
    3 => Race(race),
    4 => Attribute(attribute),
    5 => Is(card_type),
    6 => Not(card_type),
    7 => Kind(kind),
    8 => Rank(low, high),
    9 => Link(low, high),
    10 => Atk(low, high),
    11 => Def(low, high),
    12 => Mentions(name),
    13 => Itself,
    14 => AnyOf(options),
    15 => Except(needs),
    16 => MentionsSeries(name),
}

/// One bit for each place.
impl Packed for Places {
    fn pack(&self, text: &mut Packer) -> Option<()> {
        let held = Place::ALL.iter().enumerate().filter(|(_, place)| self.has(**place));
        text.put(&held.map(|(bit, _)| 1 << bit).sum::<u32>())
    }

    fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
        let mut bits: u32 = text.take()?;
        let mut places = Self::NONE;
        while bits != 0 {
            places = places | *Place::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
        }
        Some(places)
    }
}

impl Packed for Range<usize> {
    fn pack(&self, text: &mut Packer) -> Option<()> {
        text.put(&self.start)?;
        text.put(&self.end)
    }

    fn unpack(text: &mut Unpacker<'_>) -> Option<Self> {
        Some(text.take()?..text.take()?)
    }
}
