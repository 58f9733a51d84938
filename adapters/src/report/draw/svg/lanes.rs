//! Lanes as a picture that needs no style sheet or script.
//!
//! Its lengths were chosen by trial, for type that is 12 units high. It is written as plain text,
//! an element to a line, so all users' text has to pass through [`escaped`].

use crate::printable::printable;
use crate::report::model::{Lane, Lanes, Legend, Mark};

const PICTURE_WIDTH: f64 = 980.0;
/// Where tick 0 is. The labels of the lanes are to its left.
const LEFT: f64 = 230.0;
/// From tick 0 to the last tick.
const LANE_WIDTH: f64 = 720.0;
/// Where the first lane starts. The title and the ruler are above it.
const TOP: f64 = 64.0;
const LANE_HEIGHT: f64 = 22.0;
/// The room below the last lane, for the legend.
const BOTTOM_MARGIN: f64 = 40.0;
/// From the middle of a line of text down to its baseline.
const HALF_TEXT_HEIGHT: f64 = 4.0;

const TITLE_LEFT: f64 = 12.0;
const TITLE_BASELINE: f64 = 24.0;
const RULER_BASELINE: f64 = 52.0;
/// Where the vertical line under each number of the ruler starts.
const RULE_TOP: f64 = 58.0;
/// The most whole steps of the ruler.
const MOST_RULER_STEPS: u64 = 10;
/// The longest step of the ruler has this many digits.
const RULER_STEP_DIGITS: u32 = 10;

/// Where the labels of the lanes end.
const LABEL_END: f64 = LEFT - 14.0;
/// The characters of a label that fit before its end.
const LABEL_LENGTH: usize = 34;
/// The least width of a mark, so that one tick among many can still be seen.
const NARROWEST_MARK: f64 = 1.0;

/// From the last lane down to the middle of the legend.
const LEGEND_DROP: f64 = 20.0;
/// Where each entry of the legend starts.
const LEGEND_LEFTS: [f64; 3] = [LEFT, LEFT + 70.0, LEFT + 200.0];
const SAMPLE_WIDTH: f64 = 12.0;
/// Between the sample of a mark and its meaning.
const SAMPLE_GAP: f64 = 6.0;

/// How a mark is drawn. Heights differ as well as colours, so that hue is not needed.
#[derive(Clone, Copy)]
struct Look {
    color: &'static str,
    height: f64,
}

const MINOR: Look = Look { color: "#9aa3ad", height: 4.0 };
const SPAN: Look = Look { color: "#9cc3f0", height: 14.0 };
const MAJOR: Look = Look { color: "#c8371f", height: 16.0 };

pub(crate) fn picture(lanes: &Lanes) -> String {
    let bottom = TOP + LANE_HEIGHT * lanes.lanes.len() as f64;
    let mut svg = opening(&lanes.title, bottom + BOTTOM_MARGIN);
    add_ruler(&mut svg, lanes, bottom);
    for (place, lane) in lanes.lanes.iter().enumerate() {
        add_lane(&mut svg, lanes, lane, TOP + LANE_HEIGHT * (place as f64 + 0.5));
    }
    add_legend(&mut svg, lanes.legend, bottom + LEGEND_DROP);
    svg + "</svg>\n"
}

/// The start tag, the background and the title.
fn opening(title: &str, height: f64) -> String {
    let title = escaped(title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {PICTURE_WIDTH} {height}\" \
         role=\"img\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#1c2128\">\n\
         <title>{title}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"{TITLE_LEFT}\" y=\"{TITLE_BASELINE}\" font-size=\"15\" font-weight=\"600\">\
         {title}</text>\n"
    )
}

fn add_ruler(svg: &mut String, lanes: &Lanes, bottom: f64) {
    add_label(svg, lanes.legend.tick, RULER_BASELINE);
    for tick in (0..=lanes.ticks).step_by(ruler_step(lanes.ticks) as usize) {
        let x = position(lanes, tick);
        *svg += &format!(
            "<path d=\"M{x:.1} {RULE_TOP}V{bottom}\" stroke=\"#e3e6ea\"/>\
             <text x=\"{x:.1}\" y=\"{RULER_BASELINE}\" text-anchor=\"middle\">{tick}</text>\n"
        );
    }
}

/// The shortest of the round steps 1, 2, 5, 10, 20, 50 and so on that does not crowd the ruler.
fn ruler_step(ticks: u64) -> u64 {
    for zeros in 0..RULER_STEP_DIGITS {
        for first_digit in [1, 2, 5] {
            let step = first_digit * 10u64.pow(zeros);
            if ticks / step <= MOST_RULER_STEPS {
                return step;
            }
        }
    }
    ticks
}

/// Adds the lane's label, and one rectangle for each run of equal marks.
fn add_lane(svg: &mut String, lanes: &Lanes, lane: &Lane, middle: f64) {
    add_label(svg, &lane.label, middle + HALF_TEXT_HEIGHT);
    let mut from = 0;
    for run in lane.cells.chunk_by(Mark::eq) {
        let until = from + run.len() as u64 * lanes.ticks_per_cell();
        if let Some(Look { color, height }) = look(run[0]) {
            let left = position(lanes, from);
            let top = middle - height / 2.0;
            let width = (position(lanes, until) - left).max(NARROWEST_MARK);
            *svg += &format!(
                "<rect x=\"{left:.1}\" y=\"{top}\" width=\"{width:.1}\" height=\"{height}\" \
                 fill=\"{color}\"/>\n"
            );
        }
        from = until;
    }
}

fn add_label(svg: &mut String, label: &str, baseline: f64) {
    let label = escaped(&format!("{label:.LABEL_LENGTH$}"));
    *svg +=
        &format!("<text x=\"{LABEL_END}\" y=\"{baseline}\" text-anchor=\"end\">{label}</text>\n");
}

fn add_legend(svg: &mut String, legend: Legend, middle: f64) {
    let entries = [(legend.major, MAJOR), (legend.span, SPAN), (legend.minor, MINOR)];
    for ((meaning, Look { color, height }), left) in entries.into_iter().zip(LEGEND_LEFTS) {
        let meaning = escaped(meaning);
        let top = middle - height / 2.0;
        let text_left = left + SAMPLE_WIDTH + SAMPLE_GAP;
        let baseline = middle + HALF_TEXT_HEIGHT;
        *svg += &format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{SAMPLE_WIDTH}\" height=\"{height}\" \
             fill=\"{color}\"/><text x=\"{text_left}\" y=\"{baseline}\">{meaning}</text>\n"
        );
    }
}

fn look(mark: Mark) -> Option<Look> {
    match mark {
        Mark::Nothing => None,
        Mark::Minor => Some(MINOR),
        Mark::Span => Some(SPAN),
        Mark::Major => Some(MAJOR),
    }
}

/// How far to the right a tick is. The last cell may reach past the end, and is cut there.
fn position(lanes: &Lanes, tick: u64) -> f64 {
    LEFT + LANE_WIDTH * tick.min(lanes.ticks) as f64 / lanes.ticks as f64
}

/// `text` as XML shows it, without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
