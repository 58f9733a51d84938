//! Where labels, lists and records live.
//!
//! Nothing here ever changes: to set a field is to make another record. Each value is kept once, so
//! that copying and comparing one take no longer than for a number.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::word::{View, Word};
use crate::Fraction;
use crate::expression::RandomNumber;
use crate::expression::error::Fault;
use crate::expression::limits::{MAX_ENTRIES, MAX_VALUE_DEPTH};
use crate::expression::script::value::Value;
use crate::interner::Interner;

/// The most letters of a value that an error shows.
const MOST_SHOWN: usize = 80;
const MOST_LABEL_BYTES: usize = 500;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    /// A list is its entries. A record is each key followed by its value, in the order of the keys.
    rows: Interner<Word>,
    sizes: Vec<Size>,
    /// No run makes a label, so all copies of a heap share them.
    labels: Option<Arc<Labels>>,
}

/// Of a row, with all that it holds.
#[derive(Clone, Copy, Debug)]
struct Size {
    entries: u32,
    depth: u8,
    /// One past the last slot that has a symbol in it.
    slots: u32,
}

#[derive(Clone, Debug, Default)]
struct Labels {
    texts: Vec<String>,
    /// For each label, the first that differs from it at most in case. That is its key in records,
    /// unless it spells a whole number, which is then the key.
    keys: Vec<Word>,
    /// The bytes of the longest text.
    longest: usize,
    by_text: BTreeMap<String, u32>,
    by_lower_case: BTreeMap<String, u32>,
    /// No run makes one of these either.
    random_numbers: Vec<RandomNumber>,
    by_random_number: BTreeMap<RandomNumber, u32>,
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.rows.bytes() + size_of_val(&self.sizes[..])
    }

    pub fn labels(&self) -> &[String] {
        self.labels.as_ref().map_or(&[], |labels| &labels.texts)
    }

    pub fn label(&mut self, text: &str) -> Result<Word, Fault> {
        if text.len() > MOST_LABEL_BYTES {
            return Err(Fault::Script(
                "a label or the name of a field is past the limit of 500 bytes",
            ));
        }
        let labels = Arc::make_mut(self.labels.get_or_insert_default());
        let next = labels.texts.len() as u32;
        let place = *labels.by_text.entry(text.to_owned()).or_insert(next);
        if place == next {
            labels.texts.push(text.to_owned());
            labels.longest = labels.longest.max(text.len());
            let first = *labels.by_lower_case.entry(text.to_lowercase()).or_insert(next);
            labels.keys.push(text.parse::<i64>().map_or(Word::label(first), Word::from));
        }
        Ok(Word::label(place))
    }

    fn random(&mut self, number: &RandomNumber) -> Word {
        let labels = Arc::make_mut(self.labels.get_or_insert_default());
        let next = labels.random_numbers.len() as u32;
        let place = *labels.by_random_number.entry(number.clone()).or_insert(next);
        if place == next {
            labels.random_numbers.push(number.clone());
        }
        Word::random(place)
    }

    pub fn random_number(&self, word: Word) -> Option<&RandomNumber> {
        let View::Random(place) = word.view() else { return None };
        self.labels.as_ref()?.random_numbers.get(place as usize)
    }

    /// Fails for a list with an entry that is still to be rolled, and so cannot be compared.
    #[inline]
    pub fn check_rolled(&self, list: Word) -> Result<(), Fault> {
        let is_random = |entry: &Word| matches!(entry.view(), View::Random(_));
        if self.labels.as_ref().is_some_and(|labels| !labels.random_numbers.is_empty())
            && matches!(list.view(), View::List(_))
            && self.row(list).iter().any(is_random)
        {
            let wanted = "a list with no dice in it (they are rolled as each entry is read)";
            return Err(self.wrong_kind(wanted, list));
        }
        Ok(())
    }

    /// The key under which records keep the field that a label names. Anything else stays as it is.
    pub fn key(&self, label: Word) -> Word {
        match (label.view(), &self.labels) {
            (View::Label(place), Some(labels)) => labels.keys[place as usize],
            _ => label,
        }
    }

    pub fn text(&self, label: Word) -> &str {
        if let View::Label(place) = label.view() { &self.labels()[place as usize] } else { "" }
    }

    /// The name of the field that has this key.
    pub fn name(&self, key: Word) -> String {
        key.number().map_or_else(|| self.text(key).to_owned(), |number| number.to_string())
    }

    pub fn list(&mut self, entries: &[Word]) -> Result<Word, Fault> {
        self.keep(entries).map(Word::list)
    }

    /// The record of each key followed by its value. The keys may come in any order.
    pub fn record(&mut self, row: &mut [Word]) -> Result<Word, Fault> {
        row.as_chunks_mut().0.sort_unstable_by_key(|&[key, _]| key);
        self.keep(row).map(Word::record)
    }

    /// A list or a record, as `model` is, with another row.
    pub fn like(&mut self, model: Word, row: &[Word]) -> Result<Word, Fault> {
        self.keep(row).map(if let View::List(_) = model.view() { Word::list } else { Word::record })
    }

    #[inline]
    fn keep(&mut self, row: &[Word]) -> Result<u32, Fault> {
        self.rows.find(row).map_or_else(|| self.keep_new(row), Ok)
    }

    fn keep_new(&mut self, row: &[Word]) -> Result<u32, Fault> {
        let mut size = Size { entries: row.len() as u32, depth: 1, slots: 0 };
        for &word in row {
            size.slots = size.slots.max(self.slots(word));
            if let Some(inner) = word.collection().map(|place| self.sizes[place as usize]) {
                size.entries = size.entries.saturating_add(inner.entries);
                size.depth = size.depth.max(inner.depth + 1);
            }
        }
        if size.entries > MAX_ENTRIES || size.depth > MAX_VALUE_DEPTH {
            return Err(Fault::TooManyEntries);
        }
        self.sizes.push(size);
        Ok(self.rows.intern(row))
    }

    /// The row of a list or a record, and nothing for anything else.
    #[inline]
    pub fn row(&self, word: Word) -> &[Word] {
        word.collection().map_or(&[], |place| self.rows.row(place))
    }

    /// The entries of a list or a record, with all that they hold.
    pub fn size(&self, word: Word) -> u64 {
        word.collection().map_or(0, |place| self.sizes[place as usize].entries.into())
    }

    /// The most memory that it takes as a [`Value`], in entries that are numbers.
    pub fn weight(&self, word: Word) -> u64 {
        let longest_label = self.labels.as_ref().map_or(0, |labels| labels.longest);
        (1 + self.size(word)) * (1 + (longest_label / size_of::<Value>()) as u64)
    }

    #[inline]
    pub fn has_symbols(&self, word: Word) -> bool {
        self.has_symbols_from(word, 0)
    }

    /// Whether it is or holds the symbol of the slot `first`, or of a later one.
    #[inline]
    pub fn has_symbols_from(&self, word: Word, first: usize) -> bool {
        self.slots(word) as usize > first
    }

    #[inline]
    fn slots(&self, word: Word) -> u32 {
        match word.view() {
            View::Symbol { slot, .. } => slot as u32 + 1,
            _ => word.collection().map_or(0, |place| self.sizes[place as usize].slots),
        }
    }

    #[inline]
    pub fn entries(&self, list: Word) -> Result<&[Word], Fault> {
        match list.view() {
            View::List(place) => Ok(self.rows.row(place)),
            _ => Err(self.wrong_kind("a list", list)),
        }
    }

    #[inline]
    pub fn number(&self, word: Word) -> Result<Fraction, Fault> {
        word.number().ok_or_else(|| self.wrong_kind("a number", word))
    }

    #[inline]
    pub fn whole(&self, word: Word) -> Result<i64, Fault> {
        word.whole().ok_or_else(|| self.wrong_kind("a whole number", word))
    }

    #[cold]
    pub fn wrong_kind(&self, wanted: &'static str, word: Word) -> Fault {
        let mut found = self.value(word).to_string();
        if let Some((end, _)) = found.char_indices().nth(MOST_SHOWN) {
            found.replace_range(end.., "…");
        }
        Fault::WrongKind { wanted, found }
    }

    /// The order in which [`Value`]s sort.
    pub fn order(&self, a: Word, b: Word) -> Ordering {
        let rank = |word: Word| match word.view() {
            View::Label(_) => 1,
            View::List(_) => 2,
            View::Record => 3,
            _ => 0,
        };
        match (a.view(), b.view()) {
            _ if a == b => Ordering::Equal,
            (View::Number(a), View::Number(b)) => a.cmp(&b),
            (View::Label(_), View::Label(_)) => self.text(a).cmp(self.text(b)),
            _ => rank(a).cmp(&rank(b)).then_with(|| {
                let [a, b] = [self.row(a), self.row(b)];
                let differing = a.iter().zip(b).find(|(a, b)| a != b);
                differing.map_or(a.len().cmp(&b.len()), |(&a, &b)| self.order(a, b))
            }),
        }
    }

    pub fn sort_highest_first(&self, entries: &mut [Word]) {
        entries.sort_unstable_by(|&a, &b| match (a.whole(), b.whole()) {
            (Some(a), Some(b)) => b.cmp(&a),
            _ => self.order(b, a),
        });
    }

    /// What a word stands for. One that has no value yet shows as `"?"`.
    pub fn value(&self, word: Word) -> Value {
        let row = self.row(word);
        match word.view() {
            View::Number(number) => Value::Number(number),
            View::Label(_) => self.text(word).into(),
            View::List(_) => Value::List(row.iter().map(|&entry| self.value(entry)).collect()),
            View::Record => {
                let field = |&[key, value]: &[Word; 2]| (self.name(key), self.value(value));
                Value::Record(row.as_chunks().0.iter().map(field).collect())
            }
            _ if let Some(number) = self.random_number(word) => number.clone().into(),
            _ => "?".into(),
        }
    }

    pub fn word(&mut self, value: &Value) -> Result<Word, Fault> {
        self.word_within(value, MAX_VALUE_DEPTH)
    }

    fn word_within(&mut self, value: &Value, depth: u8) -> Result<Word, Fault> {
        let inner_depth = depth.checked_sub(1).ok_or(Fault::TooManyEntries);
        let mut row = Vec::new();
        match value {
            Value::Number(number) => Ok((*number).into()),
            Value::Label(text) => self.label(text),
            Value::Random(number) => Ok(self.random(number)),
            Value::List(entries) => {
                for entry in entries {
                    row.push(self.word_within(entry, inner_depth.clone()?)?);
                }
                self.list(&row)
            }
            Value::Record(fields) => {
                for (name, value) in fields {
                    let label = self.label(name)?;
                    if row.iter().step_by(2).any(|&key| key == self.key(label)) {
                        return Err(Fault::BadName(
                            name.clone(),
                            "is a field of this record twice",
                        ));
                    }
                    row.extend([self.key(label), self.word_within(value, inner_depth.clone()?)?]);
                }
                self.record(&mut row)
            }
        }
    }

    /// The word here for a value of another heap, which has the same labels, if this one holds it.
    pub fn find(&self, word: Word, from: &Self) -> Option<Word> {
        let row = from.row(word);
        let place = if word.collection().is_none() {
            return Some(word);
        } else if row.iter().all(|inner| inner.collection().is_none()) {
            self.rows.find(row)?
        } else {
            let row: Option<Vec<Word>> = row.iter().map(|&inner| self.find(inner, from)).collect();
            self.rows.find(&row?)?
        };
        Some(if let View::List(_) = word.view() { Word::list(place) } else { Word::record(place) })
    }

    /// Copies a value of another heap, which has the same labels.
    pub fn adopt(&mut self, word: Word, from: &Self) -> Result<Word, Fault> {
        let row = from.row(word);
        if word.collection().is_none() {
            Ok(word)
        } else if row.iter().all(|inner| inner.collection().is_none()) {
            self.like(word, row)
        } else {
            let row = row.iter().map(|&inner| self.adopt(inner, from));
            let row: Vec<Word> = row.collect::<Result<_, _>>()?;
            self.like(word, &row)
        }
    }
}
