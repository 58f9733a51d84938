//! A file that an account keeps for the workbench.

/// What a saved file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A character.
    Character,
    /// A script.
    Script,
    /// A table, or a workbook of them.
    Table,
}

impl FileKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Character, Self::Script, Self::Table];

    /// Its id, which is also its name in a message.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Script => "script",
            Self::Table => "table",
        }
    }
}

/// A saved file, without its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedFile {
    /// What it holds.
    pub kind: FileKind,
    /// Its name, unique among the account's files of that kind.
    pub name: String,
    /// A number that no other file has had, nor any other version of this one.
    pub revision: i64,
    /// How many bytes it has.
    pub size: usize,
}

/// How much one account may keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The most files.
    pub files: usize,
    /// The most bytes in all.
    pub bytes: usize,
}

/// A file on its way into the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileDraft {
    /// What it holds.
    pub kind: FileKind,
    /// Its name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The revision of the file that it takes the place of, if it is not a new one.
    pub replaces: Option<i64>,
}

/// What came of saving a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filed {
    /// It is stored, at this revision.
    Done(i64),
    /// The file that it was to replace has changed, or is gone.
    Stale,
    /// Another file has its name.
    NameTaken,
    /// The account would be past its quota.
    Full,
}
