//! Each feature of the SRD, against figures that are enumerated from the rules' text.

mod attacks;
mod builds;
mod checks;
mod homebrew;
mod plain;
mod sheets;
