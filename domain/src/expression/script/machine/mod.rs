//! The machine that a script is compiled for, and that rolls and solves it.
//!
//! A `program` is a flat list of operations on registers. A register holds a `word`, and lists and
//! records live in the `heap`. The `interpreter` does all that needs no chance, and stops at each
//! `draw` for its caller to roll or to follow every outcome. `quick` takes the common operations for
//! it, each as a `shortcut`. While a script is solved, a word may also be one of the `symbols`.

mod builtin;
mod draw;
mod heap;
mod interpreter;
mod op;
mod operations;
mod program;
mod quick;
mod shortcut;
mod symbols;
mod word;

pub(super) use builtin::Builtin;
pub(super) use draw::{
    Draw, Source, Throw, Weights, clamped_chance, clamping_remark, random_range,
};
pub(super) use heap::Heap;
pub(super) use interpreter::{Machine, STEP_WORK, Stop};
pub(super) use op::{Op, Operands, Register};
pub(super) use operations::{binary, entry, field, unary, with_part};
pub(super) use program::{Aim, Loop, Note, Output, Place, Program, Role, Site, Variable};
pub(super) use quick::run_quickly;
pub(super) use symbols::{Code, Codes, GREATEST_PLAIN, Symbol, is_plain};
pub(super) use word::{View, Word};
