//! What a feature may do to the d20 itself, or to a roll that has failed.

use alloc::string::String;

/// One such thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knack {
    /// A die that shows at most this is rolled again, and the new face counts. Of two dice, only the
    /// lower is.
    Reroll(u32),
    /// The die that is kept counts as at least this.
    LeastFace(u32),
    /// The total is at least this.
    LeastTotal(i64),
    /// A check or a saving throw that fails is made again, and the new one counts.
    RerollFailure,
    /// A check or a saving throw that fails counts its die as a 20, and is then not made again. The
    /// first attack of a round that misses hits instead.
    TurnFailure,
}

/// What a knack did to one roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changed {
    /// Where the knack comes from.
    pub origin: String,
    /// The knack.
    pub knack: Knack,
    /// The face or the total that it replaced.
    pub before: i64,
    /// What took its place.
    pub after: i64,
}

/// The knacks of one check. Of several of one kind, the strongest counts.
#[derive(Clone, Copy)]
pub(super) struct Knacks<'a>(pub(super) &'a [(String, Knack)]);

impl<'a> Knacks<'a> {
    /// The highest face that is rolled again, which is 0 if none is.
    pub(super) fn rerolled_face(self) -> u32 {
        let faces =
            self.each(|knack| if let Knack::Reroll(face) = knack { Some(face) } else { None });
        faces.max().unwrap_or(0)
    }

    pub(super) fn least_face(self) -> u32 {
        let faces =
            self.each(|knack| if let Knack::LeastFace(face) = knack { Some(face) } else { None });
        faces.max().unwrap_or(1)
    }

    pub(super) fn least_total(self) -> Option<i64> {
        self.each(|knack| if let Knack::LeastTotal(total) = knack { Some(total) } else { None })
            .max()
    }

    /// What is done about a failure.
    pub(super) fn recourse(self) -> Option<Knack> {
        let has = |wanted: &Knack| self.0.iter().any(|(_, knack)| knack == wanted);
        [Knack::TurnFailure, Knack::RerollFailure].into_iter().find(has)
    }

    pub(super) fn changed(
        self,
        knack: Knack,
        before: impl Into<i64>,
        after: impl Into<i64>,
    ) -> Changed {
        let origin = self.0.iter().find(|(_, own)| *own == knack).map(|(origin, _)| origin.clone());
        Changed {
            origin: origin.unwrap_or_default(),
            knack,
            before: before.into(),
            after: after.into(),
        }
    }

    fn each<T: 'a>(self, figure: fn(Knack) -> Option<T>) -> impl Iterator<Item = T> + 'a {
        self.0.iter().filter_map(move |&(_, knack)| figure(knack))
    }
}
