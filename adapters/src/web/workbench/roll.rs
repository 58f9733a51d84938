//! Dice.

use maud::html;
use oddsmith_application::{Error, Result};

use super::tool::Tool;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};
use crate::workbench::{Mode, Roll};

const MOST_LINES: usize = 8;
const MOST_TIMES: u32 = 100;

pub(in crate::web) async fn roll(visit: &Visit) -> Result<Reply> {
    let tool = Tool::open(visit, &[("dice", "4d6kh3")])?;
    let fields = &tool.fields;
    let controls = html! {
        (fields.area("dice", "Dice, a line for each to compare", 3, "2d6+3"))
        p.note.wide {
            "4d6kh3 keeps the highest three. 1d6! explodes, 2d6ro<=2 rerolls once, and "
            "5d10cs>=8 counts successes."
        }
        (fields.figure("times", "Times", "1"))
        (fields.figure("explode-depth", "Explode at most", "no end"))
        (fields.fractions_control())
    };
    let results = if fields.has("dice") {
        tool.roll_and_odds(request)
    } else {
        Ok(html! { p.empty { "Type some dice, such as 2d6+3." } })
    };
    tool.reply(tool.live_form(controls, "Roll"), results)
}

fn request(fields: &Fields, mode: Mode) -> Result<Roll> {
    let expressions = fields.list("dice", &['\n']);
    let times = fields.number("times")?.unwrap_or(1);
    if expressions.len() > MOST_LINES || !(1..=MOST_TIMES).contains(&times) {
        let limit = format!("a page rolls up to {MOST_LINES} lines, 1 to {MOST_TIMES} times");
        return Err(Error::invalid(limit));
    }
    Ok(Roll {
        expressions,
        times: (mode == Mode::Roll).then_some(times),
        explode_depth: fields.number("explode-depth")?,
        mode,
        seed: fields.number("seed")?,
    })
}
