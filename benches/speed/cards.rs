//! The card library on a real pool: the `.cdb` that `ODDSMITH_POOL` names.

use std::path::PathBuf;

use criterion::Criterion;
use oddsmith_adapters::files;
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::cards::{self, Batch, Query, Search};
use oddsmith_application::library::{Actor, Library, accounts};
use oddsmith_domain::card::Passcode;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;
use tokio::runtime::Runtime;

pub struct Imported {
    pub library: Library,
    pub actor: Actor,
    pub runtime: Runtime,
    _folder: TempDir,
}

pub fn pool() -> Option<PathBuf> {
    std::env::var_os("ODDSMITH_POOL").map(PathBuf::from)
}

/// A new library with so many copies of the pool, each under other passcodes and names.
pub fn import(pool: &PathBuf, copies: u32) -> Imported {
    let (folder, runtime) =
        (TempDir::new().unwrap(), tokio::runtime::Builder::new_current_thread().build().unwrap());
    let library = Library::new(Store::open(&folder.path().join("library.db")).unwrap());
    let read = files::cards::read_all(std::slice::from_ref(pool)).unwrap();
    let copy = |number: u32| {
        let (mut batch, moved): (Batch, _) =
            (read[0].clone(), |id: Passcode| Passcode(id.0 + number * 100_000_000));
        for listing in &mut batch.listings {
            (listing.id, listing.patch.alias) =
                (moved(listing.id), listing.patch.alias.map(|alias| alias.map(moved)));
        }
        batch
    };
    let batches: Vec<Batch> = (1..copies).map(copy).chain(read.clone()).collect();
    let actor = runtime.block_on(accounts::act_as(&library, accounts::OWNER)).unwrap();
    runtime.block_on(cards::import(&library, &actor, &batches, "en")).unwrap();
    Imported { library, actor, runtime, _folder: folder }
}

pub fn all(criterion: &mut Criterion) {
    let Some(pool) = pool() else {
        return eprintln!("set ODDSMITH_POOL to a .cdb for the benchmarks of cards");
    };
    let mut group = criterion.benchmark_group("cards: import with effects");
    group.bench_function("oddsmith", |b| b.iter(|| import(&pool, 1)));
    group.bench_function("ten times the cards", |b| b.iter(|| import(&pool, 10)));
    drop(group);

    let [one, ten] = [1, 10].map(|copies| {
        std::cell::LazyCell::new({
            let pool = pool.clone();
            move || import(&pool, copies)
        })
    });
    let file = Connection::open_with_flags(&pool, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    for (query, column, part) in [
        ("ash blossom", "name", "ash blossom"),
        ("blue-eyes", "name", "blue-eyes"),
        ("dragon", "name", "dragon"),
        ("text:\"toss a coin\"", "desc", "toss a coin"),
        ("text:\"from your deck\"", "desc", "from your deck"),
    ] {
        let mut group = criterion.benchmark_group(format!("cards: search {query}"));
        let search = |Imported { library, actor, runtime, .. }: &Imported| {
            let mut search = Search::new(Query::parse(query).unwrap());
            search.limit = 20;
            runtime.block_on(cards::search(library, actor, search)).unwrap()
        };
        group.bench_function("oddsmith", |b| b.iter(|| search(&one)));
        let mut scan = file
            .prepare(&format!(
                "SELECT id, name FROM texts WHERE \"{column}\" LIKE '%{part}%' ORDER BY name"
            ))
            .unwrap();
        group.bench_function("LIKE scan", |b| {
            b.iter(|| scan.query_map([], |row| row.get::<_, String>(1)).unwrap().count())
        });
        group.bench_function("ten times the cards", |b| b.iter(|| search(&ten)));
    }
}
