//! Dice.

use maud::{Markup, html};
use oddsmith_application::Result;

use super::page::Page;
use super::tool::Tool;
use crate::web::visit::Reply;
use crate::workbench::{Mode, Roll};

pub(super) const PAGE: Page =
    Page { path: "/dice", example: &[("dice", "4d6kh3")], rolls: true, prepare: |_| Ok(()), draw };

fn draw(tool: &Tool<'_>) -> Result<Reply> {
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
    tool.reply(tool.live_form(controls, "Roll"), results(tool))
}

fn results(tool: &Tool<'_>) -> Result<Markup> {
    let rolled = request(tool, Mode::Roll)?;
    match rolled.expressions.len() {
        0 => Ok(html! { p.empty { "Type some dice, such as 2d6+3." } }),
        1 => tool.roll_and_odds(request),
        // Whoever lists several is comparing them, so their odds come first.
        _ => {
            let rolls = tool.panel("roll", &rolled)?;
            let odds = tool.panel("odds", &request(tool, tool.solving())?);
            Ok(html! { (tool.or_alert(odds)) (rolls) })
        }
    }
}

fn request(tool: &Tool<'_>, mode: Mode) -> Result<Roll> {
    let fields = &tool.fields;
    let times = fields.number("times")?.unwrap_or(1);
    Ok(Roll {
        expressions: fields.list("dice", &['\n']),
        times: (mode == Mode::Roll).then_some(times),
        explode_depth: fields.number("explode-depth")?,
        mode,
        seed: tool.seed(mode)?,
    })
}
