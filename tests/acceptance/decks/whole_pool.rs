//! Every real card and every real deck, through each format and back.

use oddsmith_adapters::files::TextFile;
use oddsmith_adapters::files::decks::{DeckFormat, parse};
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::cards::{self, Query, Search};
use oddsmith_application::library::decks::{self, DeckView};
use oddsmith_application::library::{Actor, Library, accounts};
use oddsmith_domain::card::{Card, Passcode};

use crate::library::real_pool;
use crate::support::{Scratch, block_on, data};

/// The cards of each made-up deck, which stays under the limit with three copies of each.
const CARDS_PER_DECK: usize = 600;

struct Pool {
    library: Library,
    actor: Actor,
    _folder: Scratch,
}

impl Pool {
    async fn open() -> Self {
        let scratch = real_pool();
        scratch.ok("card import $DATA/cards/pool-fr.cdb --lang fr");
        let library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
        let actor = accounts::act_as(&library, accounts::OWNER).await.unwrap();
        Self { library, actor, _folder: scratch }
    }

    async fn cards(&self, language: &str) -> Vec<Card> {
        let mut search = Search::new(Query::default());
        search.language = language.to_owned();
        cards::search(&self.library, &self.actor, search).await.unwrap().cards
    }

    /// The deck of a text that earns no note, unless it is empty. It is not kept.
    async fn read(&self, text: &str, language: &str) -> DeckView {
        let Self { library, actor, .. } = self;
        let lists = [parse(&TextFile::decode("deck", text.as_bytes()).unwrap()).unwrap()];
        let options = decks::ImportOptions::default();
        let imported = decks::import_all(library, actor, &lists, &options, language).await;
        let mut imported = imported.unwrap_or_else(|error| panic!("{error}"));
        let view = imported.decks.remove(0);
        if view.record.deck.all().next().is_some() {
            assert_eq!(imported.notes, []);
        }
        decks::delete(library, actor, &view.record.name).await.unwrap();
        view
    }

    async fn check_round_trips(&self, ydk: &str, language: &str) {
        let view = self.read(ydk, language).await;
        for format in DeckFormat::ALL {
            let again = self.read(&format.write(&view), language).await;
            assert_eq!(again.record.deck, view.record.deck, "{format:?}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_card_and_deck_survives_each_format() {
    block_on(async {
        let pool = Pool::open().await;
        for language in ["en", "fr"] {
            for cards in pool.cards(language).await.chunks(CARDS_PER_DECK) {
                let passcodes = cards.iter().flat_map(Card::passcodes);
                let lines: String = passcodes.map(|passcode| format!("{passcode}\n")).collect();
                pool.check_round_trips(&format!("#main\n{lines}"), language).await;
            }
        }
        for file in std::fs::read_dir(data("decks")).unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "ydk") {
                pool.check_round_trips(&std::fs::read_to_string(path).unwrap(), "en").await;
            }
        }
        let corpus = std::fs::read_to_string(data("decks/corpus.tsv")).unwrap();
        for row in corpus.lines().skip(1) {
            let sections = ["#main", "#extra", "!side"].into_iter().zip(row.split('\t'));
            let ydk: String =
                sections.map(|(marker, cards)| format!("{marker} {cards} ")).collect();
            pool.check_round_trips(&ydk.replace(' ', "\n"), "en").await;
        }
    });
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn every_real_card_is_read_from_a_list_by_its_name_alone() {
    let styles: [(&str, usize); 5] =
        [("{}", 1), ("2 {}", 2), ("{} x2", 2), ("{}\t2", 2), ("2x {} (LOB-001)", 2)];
    block_on(async {
        let pool = Pool::open().await;
        for language in ["en", "fr"] {
            let mut cards = pool.cards(language).await;
            // Cards that share a name are neighbours, and only a passcode tells them apart.
            let groups = cards.chunk_by(|one, other| one.name == other.name);
            let shared: Vec<Passcode> =
                groups.filter(|group| group.len() > 1).flatten().map(|card| card.id).collect();
            cards.retain(|card| !shared.contains(&card.id));
            for cards in cards.chunks(CARDS_PER_DECK) {
                for (style, copies) in styles {
                    let lines = cards.iter().map(|card| style.replace("{}", &card.name) + "\n");
                    let text = format!("Side Deck\n{}", lines.collect::<String>());
                    let list = parse(&TextFile::decode("list", text.as_bytes()).unwrap()).unwrap();
                    let record =
                        decks::import(&pool.library, &pool.actor, &list, None, false).await;
                    let record = record.unwrap_or_else(|error| panic!("{style}: {error}"));
                    let expected = cards.iter().flat_map(|card| vec![card.id; copies]);
                    assert_eq!(record.deck.side, expected.collect::<Vec<_>>(), "{style}");
                }
            }
        }
    });
}
