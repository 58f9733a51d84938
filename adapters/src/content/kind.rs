//! The kinds of content.

use std::str::FromStr;

use oddsmith_application::{Error, names};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $noun:literal;)*) => {
        /// A kind of content. Its name is also that of its file or folder.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name of its file or folder, such as `weapons`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// What one entry is called, such as `weapon`.
            pub const fn noun(self) -> &'static str {
                match self {
                    $(Self::$kind => $noun,)*
                }
            }
        }
    };
}

kinds! {
    /// Weapons and spells of the damage rules.
    Weapons = "weapons", "weapon";
    /// Armours of the damage rules.
    Armors = "armors", "armor";
    /// Shields of the damage rules.
    Shields = "shields", "shield";
    /// Runes of the damage rules.
    Runes = "runes", "rune";
    /// Fighters for duels.
    Fighters = "fighters", "fighter";
    /// Damage rules that are formulas.
    Rules = "rules", "rule";
    /// Named thresholds of d20 checks.
    Difficulty = "difficulty", "difficulty";
    /// Species and subspecies of characters.
    Species = "species", "species";
    /// Backgrounds of characters.
    Backgrounds = "backgrounds", "background";
    /// Classes of characters.
    Classes = "classes", "class";
    /// Skills of characters.
    Skills = "skills", "skill";
    /// What characters carry.
    Equipment = "equipment", "equipment";
    /// The rules of character creation.
    Creation = "creation", "creation";
    /// Groups of players' invincibility timers.
    Groups = "groups", "group";
    /// What makes a player invincible.
    Causes = "causes", "cause";
    /// Games' rules of invincibility.
    Profiles = "profiles", "profile";
    /// Timelines that can be played by name.
    Scenarios = "scenarios", "scenario";
    /// Scripts that can be run by name. Each is a `.odds` file, wherever that lies.
    Scripts = "scripts", "script";
    /// What cards do when an opening hand is played.
    CardPlays = "card-plays", "card play";
    /// Branches of characters' classes.
    Subclasses = "subclasses", "subclass";
    /// Feats of characters.
    Feats = "feats", "feat";
}

impl Kind {
    /// The kind that a file, a folder or a list with this name holds, however it is typed.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::told_by_name().find(|kind| kind.is_called(name))
    }

    /// The kind that a name such as `My Weapons` holds, unless it holds two.
    pub(super) fn among_words(name: &str) -> Option<Self> {
        let all = name.split(|letter: char| !letter.is_alphabetic()).filter_map(Self::named);
        let has_other = all.clone().any(|kind| !kind.yields());
        let mut kinds = all.filter(|kind| !(has_other && kind.yields()));
        let first = kinds.next()?;
        kinds.all(|kind| kind == first).then_some(first)
    }

    /// Whether a folder of format 1 may hold other things under this name. So `Classes and Feats`
    /// holds classes, and a file of feats that cannot be read is passed over.
    pub(super) fn yields(self) -> bool {
        matches!(self, Self::Subclasses | Self::Feats)
    }

    /// What a sheet of this kind may be called.
    pub(super) fn spellings(self) -> [&'static str; 2] {
        [self.name(), self.noun()]
    }

    /// The names that [`Self::named`] knows.
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        Self::told_by_name().map(Self::name)
    }

    /// A script is told by its extension alone, as a game's `scripts` folder may hold anything.
    fn told_by_name() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&kind| kind != Self::Scripts)
    }

    fn is_called(self, name: &str) -> bool {
        let key = names::bare_key(name);
        key == names::bare_key(self.name()) || key == names::bare_key(self.noun())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = || Self::ALL.iter().copied();
        let found = all().find(|kind| kind.is_called(name));
        found.ok_or_else(|| Error::NotFound(names::unknown("kind", name, all().map(Self::name))))
    }
}
