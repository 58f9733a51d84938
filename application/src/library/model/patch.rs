//! New values for some of a card's fields, from a file or from an administrator.

use std::collections::BTreeSet;

use oddsmith_domain::card::{
    Attribute, Card, CardKind, CardType, Marker, Passcode, Race, Region, Stat,
};

/// Declares [`Patch`] with these fields of a [`Card`], so that they are listed only once.
///
/// A field's name is also what marks it as edited in a stored entry, so it can never change.
macro_rules! patch {
    ($($(#[$doc:meta])* $field:ident: $kind:ty,)*) => {
        /// New values of some of a card's fields. `None` leaves a field as it is.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Patch {
            /// The name.
            pub name: Option<String>,
            /// The text.
            pub text: Option<String>,
            $($(#[$doc])* pub $field: Option<$kind>,)*
        }

        impl Patch {
            /// The fields that it sets, where its name and text are in `language`.
            pub(crate) fn fields(&self, language: &str) -> Vec<String> {
                let mut fields = Vec::new();
                if self.name.is_some() {
                    fields.push(text_field("name", language));
                }
                if self.text.is_some() {
                    fields.push(text_field("text", language));
                }
                $(if self.$field.is_some() {
                    fields.push(stringify!($field).to_owned());
                })*
                fields
            }

            /// Copies the `fields` of one card to another. Names and texts are not among them.
            pub(super) fn copy_fields(from: &Card, to: &mut Card, fields: &BTreeSet<String>) {
                $(if fields.contains(stringify!($field)) {
                    to.$field.clone_from(&from.$field);
                })*
            }

            /// Sets every field but the name, the text and those that are `kept`.
            pub(super) fn set_card_fields(&self, card: &mut Card, kept: &BTreeSet<String>) {
                $(if let Some(value) = &self.$field
                    && !kept.contains(stringify!($field))
                {
                    card.$field = value.clone().into();
                })*
            }
        }
    };
}

patch! {
    /// The kind.
    kind: CardKind,
    /// The types.
    types: Vec<CardType>,
    /// The race.
    race: Race,
    /// The attribute.
    attribute: Attribute,
    /// The Level, Rank or Link rating.
    level: u8,
    /// The ATK.
    atk: Stat,
    /// The DEF.
    def: Stat,
    /// The Pendulum scales.
    scales: (u8, u8),
    /// The Link markers.
    markers: Vec<Marker>,
    /// The card that it is treated as, if any.
    alias: Option<Passcode>,
    /// The archetypes.
    archetypes: Vec<String>,
    /// Where it was released.
    regions: Vec<Region>,
}

/// What marks a name or a text as edited in one language, such as `name:fr`.
pub(in crate::library) fn text_field(field: &str, language: &str) -> String {
    format!("{field}:{language}")
}
