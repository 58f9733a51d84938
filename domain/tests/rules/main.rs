//! The tests of the domain. They are one program, which is built far sooner than one for each file.

mod budget;
mod cards;
mod checks;
mod comparison;
mod damage;
mod death_odds;
mod dice;
mod dice_work;
mod extra_deck;
mod formulas;
mod generator;
mod hands;
mod hits_to_kill;
mod learnt;
mod legality;
mod lookups;
mod notation;
mod ranges;
mod scripts;
mod sheet;
mod strategy;
mod sums;
mod support;
mod timed_duels;
mod timeline;
mod timelines;
