//! What a report is made of, as plain data.
//!
//! Users' text is held here as it was typed. Each output format makes it safe in its own way.

mod charts;
mod contents;
mod frozen;
mod json;
mod lanes;
mod line;
mod page;
mod part;
mod plots;
pub(crate) mod problems;
mod sheet;
mod table;

pub(crate) use charts::{Chart, ChartColumn, ChartView, HeatRow, LargeHeatMap, SHADES, shade};
pub(crate) use contents::Contents;
pub(crate) use frozen::FrozenJson;
pub(crate) use json::{Json, object};
pub(crate) use lanes::{Lane, Lanes, Legend, Mark};
pub(crate) use line::Line;
pub(crate) use page::{Block, Page};
pub(crate) use part::Part;
pub(crate) use plots::{Curves, FigureMap, Scale, Series, Unit, evenly};
pub(crate) use sheet::Sheet;
pub(crate) use table::{Cell, Column, Table, row};
