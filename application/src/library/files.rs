//! The characters, scripts and tables that an account keeps, and the inputs that links refer to.

pub use super::model::{FileDraft, FileKind, Filed, Quota, SavedFile};
use super::naming::{checked_name, same_name};
use super::{Actor, FileStore, Library};
use crate::{Error, Result, names};

const MIB: usize = 1 << 20;
/// What each account may keep.
pub const QUOTA: Quota = Quota { files: 200, bytes: 32 * MIB };
/// The most bytes of one file.
pub const LARGEST_FILE: usize = 4 * MIB;
/// The room for the inputs of links: one sender's, so that none can push out all the others', and
/// everyone's.
const ROOM_FOR_INPUTS: (usize, usize) = (64 * MIB, 256 * MIB);

/// The actor's files.
pub async fn list(library: &Library, actor: &Actor) -> Result<Vec<SavedFile>> {
    store(library)?.files(actor.id).await
}

/// The actor's file of this kind and name, with its bytes.
pub async fn open(
    library: &Library,
    actor: &Actor,
    kind: FileKind,
    name: &str,
) -> Result<(SavedFile, Vec<u8>)> {
    let mut files = list(library, actor).await?;
    files.retain(|file| file.kind == kind);
    let Some(file) = files.iter().find(|file| same_name(&file.name, name)) else {
        let known = files.iter().map(|file| file.name.as_str());
        return Err(Error::NotFound(names::unknown(kind.id(), name, known)));
    };
    let bytes = store(library)?.contents(actor.id, file.revision).await?;
    Ok((file.clone(), bytes.ok_or_else(|| stale(name))?))
}

/// Stores a new file, or one in the place of the revision that it names.
pub async fn save(library: &Library, actor: &Actor, mut draft: FileDraft) -> Result<SavedFile> {
    draft.name = checked_name(draft.kind.id(), &draft.name)?;
    let (kind, name, size) = (draft.kind, draft.name.clone(), draft.bytes.len());
    if size > LARGEST_FILE {
        let limit = LARGEST_FILE / MIB;
        return Err(Error::TooLarge(format!("{name} is past the limit of {limit} MiB for a file")));
    }
    match store(library)?.put_file(actor.id, draft, QUOTA).await? {
        Filed::Done(revision) => Ok(SavedFile { kind, name, revision, size }),
        Filed::Stale => Err(stale(&name)),
        Filed::NameTaken => {
            Err(Error::invalid(format!("you already have a {} called \"{name}\"", kind.id())))
        }
        Filed::Full => Err(Error::TooLarge(format!(
            "an account keeps {} files, of {} MiB in all; delete some to save {name}",
            QUOTA.files,
            QUOTA.bytes / MIB
        ))),
    }
}

/// Deletes a file if it is still at the revision that was `seen`. Saving the draft that this returns
/// brings it back.
pub async fn delete(
    library: &Library,
    actor: &Actor,
    kind: FileKind,
    name: &str,
    seen: i64,
) -> Result<FileDraft> {
    let (file, bytes) = open(library, actor, kind, name).await?;
    if file.revision != seen || !store(library)?.delete_file(actor.id, seen).await? {
        return Err(stale(name));
    }
    Ok(FileDraft { kind, name: file.name, bytes, replaces: None })
}

/// Keeps what is too long for a link, for whoever has its digest, until newer inputs push it out.
pub async fn keep_input(library: &Library, digest: &str, bytes: &[u8], sender: u32) -> Result<()> {
    store(library)?.put_input(digest.to_owned(), bytes.to_vec(), sender, ROOM_FOR_INPUTS).await
}

/// What was kept under this digest, if it still is.
pub async fn kept_input(library: &Library, digest: &str) -> Result<Option<Vec<u8>>> {
    store(library)?.input(digest.to_owned()).await
}

fn store(library: &Library) -> Result<&dyn FileStore> {
    let none = || Error::Unavailable("this library keeps no files".to_owned());
    library.files.as_deref().ok_or_else(none)
}

fn stale(name: &str) -> Error {
    Error::invalid(format!(
        "{name} was changed or deleted since you opened it, so nothing was done"
    ))
}
