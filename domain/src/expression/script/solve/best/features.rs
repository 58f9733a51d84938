//! What a rule can ask about a position: a variable, a part of one, or a figure of a list.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::expression::arithmetic::Operator;
use crate::expression::script::best_play::Condition;
use crate::expression::script::machine::{Heap, Op, Program, Register, Role, View, Word, entry};
use crate::expression::script::value::Value;
use crate::expression::syntax::Span;
use crate::interner::Interner;
use crate::odds::{Budget, TooLarge};

/// The most features of a decision, and the most parts that are looked at to find them.
const MOST_FEATURES: usize = 40;
const MOST_PARTS: usize = 120;
/// The entries of a list that are features, and the different values in it that are counted.
const MOST_ENTRIES: usize = 8;
const MOST_COUNTED: usize = 13;
/// The work for one position of one part. Chosen by trial.
const POSITION_WORK: u64 = 100;

pub struct Feature {
    name: String,
    /// The different values that it has, ascending.
    values: Vec<Word>,
    /// For each position, the place of its value among those.
    pub ranks: Vec<u32>,
    /// Whether its values are numbers, so that a rule may hold for a range of them.
    pub is_ordered: bool,
}

/// A name, and a value for each position.
type Column = (String, Vec<Word>);

/// The features of the decision at `at`, from what each register holds in each position. Plain
/// variables come first, and parts come before parts of parts.
pub fn features(
    text: &str,
    program: &Program,
    at: usize,
    mut registers: Vec<(Register, Vec<Word>)>,
    heap: &Heap,
    budget: &mut Budget,
) -> Result<Vec<Feature>, TooLarge> {
    // A list that is worked out for the choice is a poor thing to name, where variables say as much.
    let is_named = |register: Register| program.roles[register as usize] != Role::Temporary;
    let named_columns = registers.iter().filter(|(register, _)| is_named(*register));
    if tell_positions_apart(&named_columns.map(|(_, words)| &words[..]).collect::<Vec<_>>()) {
        registers.retain(|&(register, _)| is_named(register));
    }
    registers.sort_by_key(|&(register, _)| program.variable(register).is_none());
    let named =
        registers.into_iter().map(|(register, words)| named(text, program, at, register, words));
    let mut waiting: VecDeque<Column> = named.collect();
    let (mut features, mut lists) = (Vec::new(), Vec::new());
    for _ in 0..MOST_PARTS {
        let Some((name, words)) = waiting.pop_front() else { break };
        budget.spend(POSITION_WORK * words.len() as u64)?;
        let feature = Feature::of(name, &words, heap);
        let is_any = |kind: fn(View) -> bool| feature.values.iter().any(|word| kind(word.view()));
        let room = MOST_PARTS.saturating_sub(waiting.len());
        if feature.values.len() < 2 {
            continue;
        } else if is_any(|view| matches!(view, View::Record)) {
            waiting.extend(fields(&feature, heap).take(room));
        } else if is_any(|view| matches!(view, View::List(_))) {
            waiting.extend(parts_of_list(&feature, heap).into_iter().take(room));
            lists.push(feature);
        } else {
            features.push(feature);
        }
    }
    features.truncate(MOST_FEATURES);
    // A whole list tells its positions apart where none of its figures does.
    features.extend(lists.into_iter().take(MOST_FEATURES / 4));
    Ok(features)
}

/// Whether no two positions have the same value in each of these columns.
fn tell_positions_apart(columns: &[&[Word]]) -> bool {
    let Some(first) = columns.first() else { return false };
    let (mut seen, mut row) = (Interner::default(), Vec::new());
    (0..first.len()).all(|position| {
        row.clear();
        row.extend(columns.iter().map(|words| words[position]));
        seen.intern(&row) as usize == position
    })
}

impl Feature {
    fn of(name: String, words: &[Word], heap: &Heap) -> Self {
        let mut seen = Interner::default();
        let numbers: Vec<u32> = words.iter().map(|&word| seen.intern(&[word])).collect();
        let mut sorted: Vec<(Word, usize)> = seen.rows().map(|row| row[0]).zip(0..).collect();
        let is_set = |word: Word| word != Word::UNSET;
        sorted.sort_by(|&(a, _), &(b, _)| is_set(a).cmp(&is_set(b)).then_with(|| heap.order(a, b)));
        let mut rank_of = alloc::vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(&(_, number), rank)| rank_of[number] = rank);
        let values: Vec<Word> = sorted.into_iter().map(|(word, _)| word).collect();
        Self {
            name,
            is_ordered: values.iter().all(|&word| word.number().is_some() || !is_set(word)),
            ranks: numbers.into_iter().map(|number| rank_of[number as usize]).collect(),
            values,
        }
    }

    /// The values that it has in these positions.
    pub fn condition(&self, positions: &[u32], heap: &Heap) -> Condition {
        let ranks: BTreeSet<u32> = positions.iter().map(|&it| self.ranks[it as usize]).collect();
        let mut words: Vec<Word> =
            ranks.into_iter().map(|rank| self.values[rank as usize]).collect();
        let is_range = self.is_ordered && words.len() > 1 && words[0] != Word::UNSET;
        if is_range {
            words.drain(1..words.len() - 1);
        }
        let value =
            |word| if word == Word::UNSET { Value::from("unset") } else { heap.value(word) };
        Condition {
            variable: self.name.clone(),
            values: words.into_iter().map(value).collect(),
            is_range,
        }
    }

    /// Something worked out from its value in each position.
    fn derived(&self, name: String, of_value: impl Fn(Word) -> Option<Word>) -> Column {
        let words: Vec<Word> =
            self.values.iter().map(|&it| of_value(it).unwrap_or(Word::UNSET)).collect();
        (name, self.ranks.iter().map(|&rank| words[rank as usize]).collect())
    }
}

fn fields(whole: &Feature, heap: &Heap) -> impl Iterator<Item = Column> {
    let records = whole.values.iter().filter(|word| matches!(word.view(), View::Record));
    let keys: BTreeSet<Word> =
        records.flat_map(|&it| heap.row(it).iter().step_by(2).copied()).collect();
    keys.into_iter().map(move |key| {
        let name = match key.number() {
            Some(number) => format!("{}[{number}]", whole.name),
            None => format!("{}.{}", whole.name, heap.name(key)),
        };
        whole.derived(name, |record| entry(heap, record, key).ok())
    })
}

fn parts_of_list(whole: &Feature, heap: &Heap) -> Vec<Column> {
    let (name, entries) = (&whole.name, |list: Word| heap.entries(list).ok());
    let all = || whole.values.iter().filter_map(|&list| entries(list));
    let different: BTreeSet<Word> = all().flatten().copied().collect();
    let mut parts =
        Vec::from([whole.derived(format!("len({name})"), |it| Some(entries(it)?.len().into()))]);
    if different.len() <= MOST_COUNTED && different.iter().all(|word| word.collection().is_none()) {
        for &word in &different {
            let count = |list| Some(entries(list)?.iter().filter(|&&it| it == word).count().into());
            parts.push(whole.derived(format!("count({name}, {})", heap.value(word)), count));
        }
    }
    let add = |sum: i64, word: &Word| sum.checked_add(word.whole()?);
    parts.push(
        whole.derived(format!("sum({name})"), |it| {
            Some(entries(it)?.iter().try_fold(0, add)?.into())
        }),
    );
    for place in 0..all().map(<[Word]>::len).max().unwrap_or(0).min(MOST_ENTRIES) {
        let name = format!("{name}[{}]", place + 1);
        parts.push(whole.derived(name, |list| entries(list)?.get(place).copied()));
    }
    parts
}

/// A register as the script's author would speak of it at the decision at `at`.
fn named(text: &str, program: &Program, at: usize, register: Register, words: Vec<Word>) -> Column {
    let written = |span: &Span| text[span.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(variable) = program.variable(register) {
        return (variable.name.clone(), words);
    } else if let Some(output) = program.outputs.iter().find(|it| it.register == register) {
        return (output.name.clone(), words);
    } else if matches!(program.ops[at], Op::Choose { options, .. } if options == register) {
        return (written(&program.sites[at].operand), words);
    }
    let writer =
        (0..at).rfind(|&before| program.ops[before].written() == Some(register)).unwrap_or(at);
    let counted = program.loops.iter().find(|it| it.ops.contains(&writer) && it.ops.contains(&at));
    let (Role::Counter, Some(counted), Op::Binary { operator, a, .. }) =
        (program.roles[register as usize], counted, program.ops[writer])
    else {
        return (written(&program.sites[writer].whole), words);
    };
    // A loop's counter is moved on at the start of each pass.
    let over = written(&program.sites[counted.head].whole);
    let goes_through_list = matches!(program.ops[counted.ops.start], Op::Entry { .. });
    let (name, step) = match (operator, counted.variable.and_then(|it| program.variable(it))) {
        _ if a != register => return (written(&program.sites[writer].whole), words),
        (Operator::Subtract, _) => (format!("rounds left of {over}"), 1),
        (_, Some(variable)) if !goes_through_list => (variable.name.clone(), -1),
        _ => (format!("place in {over}"), -1),
    };
    let of_this_pass =
        |word: Word| word.whole().map_or(word, |count| count.saturating_add(step).into());
    (name, words.into_iter().map(of_this_pass).collect())
}
