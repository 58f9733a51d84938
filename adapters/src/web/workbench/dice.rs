//! Dice and d20 checks.

use maud::{Markup, html};
use oddsmith_application::tabletop::{self, CheckRequest};
use oddsmith_application::{Error, Result};
use oddsmith_domain::check::Check;

use super::{bench, chance, live, replayable, solved};
use crate::content::{Content, Kind};
use crate::web::controls::entries;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};
use crate::{arguments, report};

const MOST_EXPRESSIONS: usize = 8;
const MOST_TIMES: usize = 100;

pub(in crate::web) async fn roll(visit: &Visit) -> Result<Reply> {
    let fields = &visit.fields.or_example(&[("dice", "4d6kh3")]);
    let controls = html! {
        (fields.area("dice", "Dice, a line for each to compare", 3, "2d6+3"))
        p.note.wide { "4d6kh3 keeps the highest three. 1d6! explodes, 2d6ro<=2 rerolls once, and 5d10cs>=8 counts successes." }
        (fields.figure("times", "Times", "1")) (fields.tick("fractions", "Exact fractions"))
    };
    let results = || {
        let (lines, times) = (fields.list("dice", &['\n']), fields.number("times")?.unwrap_or(1));
        if lines.is_empty() {
            return Ok(html! { p.empty { "Type some dice, such as 2d6+3." } });
        }
        if lines.len() > MOST_EXPRESSIONS || !(1..=MOST_TIMES).contains(&times) {
            return Err(Error::invalid(format!(
                "a page rolls up to {MOST_EXPRESSIONS} lines, 1 to {MOST_TIMES} times"
            )));
        }
        let expressions = lines
            .iter()
            .map(|line| tabletop::parse_expression(line, None))
            .collect::<Result<Vec<_>>>()?;
        let mut chance = chance(fields)?;
        let rolls = tabletop::roll_dice(&expressions, times, &mut chance)?;
        let odds = tabletop::solve_dice(&expressions, &visit.solver());
        Ok(html! {
            (replayable(visit, fields, chance.seed(), shown(report::dice_rolls(&rolls))))
            (solved(visit, odds.map(|odds| shown(report::dice_odds(&expressions, &odds)))))
        })
    };
    bench(visit, live(visit, controls, "Roll"), results())
}

pub(in crate::web) async fn check(visit: &Visit) -> Result<Reply> {
    let (fields, content) = (
        &visit.fields.or_example(&[("dc", "medium"), ("mod", "dexterity=3; bless=1d4")]),
        &visit.content()?,
    );
    let controls =
        html! { (check_controls(content, fields)?) (fields.tick("fractions", "Exact fractions")) };
    bench(
        visit,
        live(visit, controls, "Roll"),
        check_results(visit, content, fields, "Check".to_owned(), Check::default()),
    )
}

pub(super) fn check_controls(content: &Content, fields: &Fields) -> Result<Markup> {
    Ok(html! {
        (fields.suggest("dc", "Difficulty or DC", &entries(&content.entries(Kind::Difficulty)?)))
        (fields.input("mod", "Modifiers (; between)", "bless=1d4"))
        (fields.input("advantage", "Advantage from", "help")) (fields.input("disadvantage", "Disadvantage from", "darkness"))
    })
}

pub(super) fn check_results(
    visit: &Visit,
    content: &Content,
    fields: &Fields,
    title: String,
    check: Check,
) -> Result<Markup> {
    let (difficulties, mut chance) = (content.difficulties()?, chance(fields)?);
    let [modifiers, advantages, disadvantages] =
        ["mod", "advantage", "disadvantage"].map(|key| fields.list(key, &[';']));
    let mut request = CheckRequest::new(
        arguments::check(check, &modifiers, &advantages, &disadvantages)?,
        difficulties.scale().clone(),
    );
    (request.title, request.dc) =
        (title, fields.get("dc").map(|dc| difficulties.dc(dc)).transpose()?);
    let (roll, odds) = (
        tabletop::roll_check(&request, &mut chance)?,
        tabletop::solve_check(&request, &visit.solver()),
    );
    let mut open = request.clone();
    (open.title, open.dc) = ("Against each difficulty".to_owned(), None);
    let ladder = request.dc.map(|_| tabletop::solve_check(&open, &visit.solver()));
    Ok(html! {
        (replayable(visit, fields, chance.seed(), shown(report::check_roll(&request, &roll, None))))
        (solved(visit, odds.map(|odds| shown(report::check_odds(&request, &odds)))))
        @if let Some(Ok(ladder)) = ladder { section.panel { (shown(report::check_odds(&open, &ladder))) } }
    })
}
