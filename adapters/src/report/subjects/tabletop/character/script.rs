//! A character's round, written as a function of a script.

use oddsmith_application::character::{Profile, Ready};
use oddsmith_application::names;
use oddsmith_domain::character::LeftOut;
use oddsmith_domain::check::{Check, Knack, Modifier, Rider, Stance, Strike};

use crate::printable::printable;
use crate::report::Report;
use crate::report::model::{Block, Page, object};
use crate::report::subjects::tabletop::left_out;

/// The armour class that the script starts with.
const EXAMPLE_AC: i64 = 15;
/// The variable that tells whether the round has turned a miss into a hit.
const TURNED: &str = "turned_a_miss";

pub(crate) struct RoundScript {
    /// The name of the function, which takes an armour class and gives the damage.
    pub(crate) function: String,
    pub(crate) text: String,
    left_out: Vec<LeftOut>,
}

impl RoundScript {
    pub(crate) fn new(profile: &Profile, round: Ready<Vec<Strike>>) -> Self {
        let function = identifier(&profile.choices.name, "round");
        let sheet = &profile.sheet;
        let mut lines = vec![comment(&round.title)];
        lines.push(format!(
            "# Level {}, {} HP, AC {}.",
            sheet.level, sheet.hp.value, sheet.armor_class.value
        ));
        for one in &round.left_out {
            lines.push(comment(&format!("Not applied: {} ({}).", one.name, left_out::why(one))));
        }
        lines.extend([format!("input target_ac = {EXAMPLE_AC}"), String::new()]);
        lines.extend(block(&format!("fn {function}(ac)"), body(&round.roll)));
        lines.extend([String::new(), format!("output damage = {function}(target_ac)\n")]);
        Self { function, text: lines.join("\n"), left_out: round.left_out }
    }

    pub(crate) fn report(&self) -> Report<'_> {
        let mut page = Page::default();
        page.add(Block::Code(self.text.trim_end().to_owned()));
        let json = object! {
            "function": self.function.as_str(),
            "script": self.text.as_str(),
            "not_applied": left_out::json(&self.left_out),
        };
        Report::new(page, json)
    }
}

fn body(strikes: &[Strike]) -> Vec<String> {
    let mut riders: Vec<&str> = Vec::new();
    for rider in strikes.iter().flat_map(|strike| &strike.riders) {
        if !riders.contains(&rider.origin.as_str()) {
            riders.push(&rider.origin);
        }
    }
    let counters = Counters(riders);
    let mut lines = vec!["total = 0".to_owned()];
    lines.extend(counters.0.iter().map(|origin| format!("{} = 0", counters.of(origin))));
    lines.extend(strikes.iter().any(turns_a_miss).then(|| format!("{TURNED} = 0")));
    for strike in strikes {
        lines.push(comment(&strike.name));
        lines.extend(block(
            &format!("for attack in 1..{}", strike.attacks()),
            attack(strike, &counters),
        ));
    }
    lines.push("return total".to_owned());
    lines
}

/// The origins of a round's riders, each of which has a variable that counts its hits.
struct Counters<'a>(Vec<&'a str>);

impl Counters<'_> {
    fn of(&self, origin: &str) -> String {
        let name = |origin: &str| identifier(origin.split(" (").next().unwrap_or(origin), "hits");
        let alike =
            self.0.iter().take_while(|&&it| it != origin).filter(|it| name(it) == name(origin));
        match alike.count() {
            0 => name(origin),
            earlier => format!("{}_{}", name(origin), earlier + 1),
        }
    }
}

fn attack(strike: &Strike, counters: &Counters<'_>) -> Vec<String> {
    let mut lines = die(&strike.check);
    let mut total = format!("die{}", added(&strike.check.modifiers, false));
    for (_, knack) in &strike.check.knacks {
        if let Knack::LeastTotal(least) = knack {
            total = format!("max({least}, {total})");
        }
    }
    lines.push(format!("critical = die >= {}", strike.critical_on()));
    lines.push(format!("hit = critical or (die > 1 and {total} >= ac)"));
    if turns_a_miss(strike) {
        let turn = vec!["hit = 1".to_owned(), format!("{TURNED} = 1")];
        lines.extend(block(&format!("if not hit and not {TURNED}"), turn));
    }
    let Some((dice, others)) = strike.damage.split_first() else { return lines };
    let mut on_hit = vec![dealt("=", std::slice::from_ref(dice), true)];
    let (replacing, adding): (Vec<&Rider>, _) =
        strike.riders.iter().partition(|it| it.replaces_first_part);
    on_hit.extend(replacing.iter().flat_map(|rider| rider_lines(rider, "=", counters)));
    on_hit.extend((!others.is_empty()).then(|| dealt("+=", others, true)));
    on_hit.extend(adding.iter().flat_map(|rider| rider_lines(rider, "+=", counters)));
    if !strike.on_critical.is_empty() {
        on_hit.push(format!("if critical {{ {} }}", dealt("+=", &strike.on_critical, false)));
    }
    let mut counted: Vec<String> = strike.riders.iter().map(|it| counters.of(&it.origin)).collect();
    counted.sort();
    counted.dedup();
    on_hit.extend(counted.iter().map(|counter| format!("{counter} += 1")));
    on_hit.push("total += max(0, dealt)".to_owned());
    lines.extend(block("if hit", on_hit));
    lines
}

/// Sets `die` to the face that counts.
fn die(check: &Check) -> Vec<String> {
    let strongest =
        |face: fn(Knack) -> Option<u32>| check.knacks.iter().filter_map(|it| face(it.1)).max();
    let rerolled = strongest(|it| if let Knack::Reroll(face) = it { Some(face) } else { None });
    let least = strongest(|it| if let Knack::LeastFace(face) = it { Some(face) } else { None });
    let mut lines = match (check.stance(), rerolled) {
        (Stance::Normal, None) => vec!["die = 1d20".to_owned()],
        (Stance::Normal, Some(face)) => vec![format!("die = 1d20ro<={face}")],
        (Stance::Advantage, None) => vec!["die = 2d20kh1".to_owned()],
        (Stance::Disadvantage, None) => vec!["die = 2d20kl1".to_owned()],
        (stance, Some(face)) => vec![
            "dice = pool(2d20)".to_owned(),
            format!("if dice[2] <= {face} {{ dice[2] = 1d20 }}"),
            format!(
                "die = {}(dice[1], dice[2])",
                if stance == Stance::Advantage { "max" } else { "min" }
            ),
        ],
    };
    lines.extend(least.map(|face| format!("die = max(die, {face})")));
    lines
}

fn rider_lines(rider: &Rider, operator: &str, counters: &Counters<'_>) -> Vec<String> {
    let counter = counters.of(&rider.origin);
    let mut lines = Vec::new();
    for (done, hit) in rider.hits.chunks(1).enumerate() {
        lines.extend(block(
            &format!("if {counter} == {done}"),
            vec![dealt(operator, hit, rider.is_doubled)],
        ));
    }
    lines
}

/// Sets `dealt` or adds to it, with twice the dice on a critical hit if they are `doubled`.
fn dealt(operator: &str, parts: &[Modifier], doubled: bool) -> String {
    let step =
        |twice| format!("dealt {operator} {}", added(parts, twice).trim_start_matches(" + "));
    if doubled && step(true) != step(false) {
        format!("if critical {{ {} }} else {{ {} }}", step(true), step(false))
    } else {
        step(false)
    }
}

/// ` + 1d8 + 3`.
fn added(parts: &[Modifier], twice: bool) -> String {
    let mut sum = String::new();
    for Modifier { amount, .. } in parts {
        let text = if twice { amount.doubled_text() } else { amount.text().to_owned() };
        // Only what binds less tightly than a sum needs brackets, and a sign that would follow ours.
        let is_loose = amount.text().contains(' ') || text.starts_with(['-', '+']);
        sum += &if is_loose { format!(" + ({text})") } else { format!(" + {text}") };
    }
    sum
}

fn turns_a_miss(strike: &Strike) -> bool {
    strike.check.knacks.iter().any(|(_, knack)| *knack == Knack::TurnFailure)
}

fn block(head: &str, lines: Vec<String>) -> Vec<String> {
    let inside = lines.into_iter().map(|line| format!("  {line}"));
    [format!("{head} {{")].into_iter().chain(inside).chain(["}".to_owned()]).collect()
}

/// On one line, whatever the text holds.
fn comment(text: &str) -> String {
    format!("# {}", printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
}

/// `sir_bron_round`. The word comes first where the name could be taken for a number or dice.
fn identifier(name: &str, word: &str) -> String {
    let folded = names::fold(name);
    let mut words: Vec<&str> = folded
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let could_be_dice =
        |first: &&str| first.len() < 3 || first.contains(|it: char| it.is_ascii_digit());
    match words.first() {
        None => words = vec!["hero", word],
        Some(first) if could_be_dice(first) => words.insert(0, word),
        Some(_) => words.push(word),
    }
    words.join("_")
}
