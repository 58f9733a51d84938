//! Twenty suggestions on a real pool, for a deck that was built by following them.

use std::cell::LazyCell;

use criterion::Criterion;
use oddsmith_application::library::cards::{ENGLISH, Query};
use oddsmith_application::library::decks;
use oddsmith_application::library::decks::DeckSource;
use oddsmith_application::library::lists::{Wish, suggest};

use crate::cards::{self, Imported};

const DECK: &str = "Dragons";
const FIRST_CARD: &str = "Blue-Eyes White Dragon";
/// About as many as a real list has.
const DIFFERENT_CARDS: usize = 40;

pub fn all(criterion: &mut Criterion) {
    let Some(pool) = cards::pool() else { return };
    // It is imported only if one of these benchmarks is chosen.
    let imported = LazyCell::new(|| {
        let imported = cards::import(&pool, 1);
        imported.runtime.block_on(build_deck(&imported));
        imported
    });
    let wish = Wish::default();
    let mut group = criterion.benchmark_group("decks: suggest");
    group.bench_function("oddsmith", |bencher| {
        let Imported { library, actor, runtime, .. } = &*imported;
        let source = DeckSource::Saved(DECK.into());
        let ask = || suggest(library, actor, &source, &wish, ENGLISH);
        bencher.iter(|| runtime.block_on(ask()).unwrap());
    });
    group.bench_function("loading the pool alone", |bencher| {
        let Imported { library, runtime, .. } = &*imported;
        bencher.iter(|| runtime.block_on(library.cards.pool(Query::default())).unwrap());
    });
}

async fn build_deck(Imported { library, actor, .. }: &Imported) {
    decks::create(library, actor, DECK).await.unwrap();
    decks::add(library, actor, DECK, FIRST_CARD, 3, false).await.unwrap();
    let wish = Wish::default();
    for _ in 1..DIFFERENT_CARDS {
        let advice =
            suggest(library, actor, &DeckSource::Saved(DECK.into()), &wish, ENGLISH).await.unwrap();
        for suggestion in &advice.suggestions {
            // One that finds its section full is passed over.
            let card = suggestion.card.to_string();
            if decks::add(library, actor, DECK, &card, 1, false).await.is_ok() {
                break;
            }
        }
    }
}
