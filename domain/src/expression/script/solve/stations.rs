//! How the variables at a station become the slots of a state.
//!
//! A number, a label, or a list or record that is only ever replaced whole, takes one slot. A
//! record whose fields change is taken apart, so that each of those can be a symbol. What is left
//! when the slots are taken out is the station's skeleton.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::bits::Bits;
use super::plan::Plan;
use crate::expression::error::Fault;
use crate::expression::script::machine::{
    Builtin, Code, Heap, Machine, Op, Program, Register, View, Word,
};
use crate::interner::Interner;

/// The longest list or record that is taken apart.
const MOST_PARTS: usize = 64;

pub struct Stations {
    /// The place in the program, and then the skeleton of each live register.
    skeletons: Interner<Word>,
    /// For each slot of each station, the least and the greatest code that a stretch started from.
    seen: Vec<Vec<(Code, Code)>>,
    /// The keys of the fields that are assigned to by name, or made from what varies.
    changing_keys: Vec<Word>,
    /// The variables whose entries are assigned to.
    changing_entries: Bits,
    skeleton: Vec<Word>,
    /// What the slots hold, of the run that was last taken apart.
    pub slots: Vec<Word>,
}

impl Stations {
    pub fn new(machine: &Machine<'_>, plan: &Plan) -> Self {
        let program = machine.program;
        let is_fixed = |register: Register| plan.fixed.contains(register as usize);
        let mut changing_keys = Vec::new();
        let mut changing_entries = Bits::below(program.registers.len());
        for op in &program.ops {
            match *op {
                Op::Store { root, path, value } => {
                    let last = program.listed(path).last().filter(|&&step| is_fixed(step));
                    match last.map(|&step| machine.heap.key(machine.get(step))) {
                        Some(key) if matches!(key.view(), View::Label(_)) => {
                            changing_keys.push(key)
                        }
                        _ if is_parameter_of(program, value, root)
                            && !changing_entries.contains(value as usize) => {}
                        _ => _ = changing_entries.insert(root as usize),
                    }
                }
                Op::Call { builtin: Builtin::Record, arguments, .. } => {
                    let fields = program.listed(arguments).as_chunks().0.iter();
                    let varying = fields.filter(|&&[_, value]| !is_fixed(value));
                    changing_keys.extend(varying.map(|&[key, _]| machine.get(key)));
                }
                _ => {}
            }
        }
        changing_keys.sort_unstable();
        changing_keys.dedup();
        let (skeletons, seen, skeleton, slots) = Default::default();
        Self { skeletons, seen, changing_keys, changing_entries, skeleton, slots }
    }

    pub fn bytes(&self) -> usize {
        // Each also has its ranges, and a root among the guards.
        2 * self.skeletons.bytes() + self.seen.len() * 2 * size_of::<Vec<()>>()
    }

    /// The place in the program of a station, and the skeleton of each register that is live there.
    pub fn skeleton(&self, station: Code) -> (usize, &[Word]) {
        let row = self.skeletons.row(station as u32);
        (row[0].whole().unwrap_or_default() as usize, &row[1..])
    }

    /// The station of the machine's run, whose slots are left in `slots`.
    pub fn take_apart(
        &mut self,
        machine: &mut Machine<'_>,
        live: &[Register],
    ) -> Result<Code, Fault> {
        self.slots.clear();
        self.skeleton.clear();
        self.skeleton.push(machine.at.into());
        for &register in live {
            let all_change = self.changing_entries.contains(register as usize);
            let bones = self.bones(machine, machine.get(register), all_change)?;
            self.skeleton.push(bones);
        }
        let station = self.skeletons.intern(&self.skeleton);
        if station as usize == self.seen.len() {
            self.seen.push(alloc::vec![(Code::MAX, Code::MIN); self.slots.len()]);
        }
        Ok(station as Code)
    }

    /// Notes that a stretch starts with this code in a slot, and returns how far apart those lie.
    pub fn spread(&mut self, station: Code, slot: usize, code: Code) -> u32 {
        let (low, high) = &mut self.seen[station as usize][slot];
        (*low, *high) = (code.min(*low), code.max(*high));
        high.abs_diff(*low)
    }

    /// The skeleton of one value. With `all_change`, any of its entries and fields may be assigned to.
    fn bones(
        &mut self,
        machine: &mut Machine<'_>,
        word: Word,
        all_change: bool,
    ) -> Result<Word, Fault> {
        if !self.comes_apart(&machine.heap, word, all_change) {
            let whole = if word.is_symbol() { word } else { machine.resolved(word)? };
            self.slots.push(whole);
            return Ok(Word::symbol(self.slots.len() - 1, 0));
        }
        let is_record = matches!(word.view(), View::Record);
        let mut row = machine.heap.row(word).to_vec();
        machine.steps += row.len() as u64;
        for place in (usize::from(is_record)..row.len()).step_by(1 + usize::from(is_record)) {
            let part = row[place];
            let changes = all_change || !is_record || self.is_changing(row[place - 1]);
            if changes
                || machine.heap.has_symbols(part)
                || self.comes_apart(&machine.heap, part, false)
            {
                row[place] = self.bones(machine, part, all_change)?;
            }
        }
        machine.heap.like(word, &row)
    }

    fn comes_apart(&self, heap: &Heap, word: Word, all_change: bool) -> bool {
        let row = heap.row(word);
        let is_record = matches!(word.view(), View::Record);
        let has_changing_field =
            || is_record && row.iter().step_by(2).any(|&key| self.is_changing(key));
        let has_part_that_does = || row.iter().any(|&part| self.comes_apart(heap, part, false));
        (1..=MOST_PARTS).contains(&row.len())
            && (all_change || has_changing_field() || has_part_that_does())
    }

    fn is_changing(&self, key: Word) -> bool {
        self.changing_keys.binary_search(&key).is_ok()
    }
}

/// Whether `value` is a parameter that shares a part of `root`. Putting it back changes no more
/// than the function did.
fn is_parameter_of(program: &Program, value: Register, root: Register) -> bool {
    let shared = program.variable(value).and_then(|variable| variable.shares.as_ref());
    shared.is_some_and(|place| place.root == root)
}

/// A skeleton with the value of each slot in its place.
pub fn filled(heap: &mut Heap, skeleton: Word, slots: &[Word]) -> Result<Word, Fault> {
    if let View::Symbol { slot, .. } = skeleton.view() {
        return Ok(slots[slot]);
    } else if !heap.has_symbols(skeleton) {
        return Ok(skeleton);
    }
    let mut row = heap.row(skeleton).to_vec();
    for part in &mut row {
        *part = filled(heap, *part, slots)?;
    }
    heap.like(skeleton, &row)
}

/// Adds the name of each slot of a skeleton, where `name` is that of the whole.
pub fn name_slots(heap: &Heap, skeleton: Word, name: String, names: &mut Vec<String>) {
    let row = heap.row(skeleton);
    match skeleton.view() {
        View::Symbol { .. } => names.push(name),
        View::List(_) => {
            for (place, &entry) in row.iter().enumerate() {
                name_slots(heap, entry, format!("{name}[{}]", place + 1), names);
            }
        }
        _ => {
            for &[key, value] in row.as_chunks().0 {
                name_slots(heap, value, format!("{name}.{}", heap.name(key)), names);
            }
        }
    }
}
