//! Lanes along a row of ticks, drawn as text or as SVG.

use std::fmt::Write;

use oddsmith_application::names;

use crate::printable::printable;

/// The most cells of a lane. A longer timeline has several ticks to a cell.
const CELLS: u64 = 1200;

/// What a cell shows. Where several share one, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Nothing,
    Blocked,
    Immune,
    Hit,
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    title: String,
    ticks: u64,
    ticks_per_cell: u64,
    lanes: Vec<Lane>,
}

#[derive(Clone, Debug)]
struct Lane {
    label: String,
    cells: Vec<Mark>,
    /// Windows come in order of their starts, so the cells before this are done.
    filled: usize,
}

impl Lanes {
    pub(super) fn new(title: &str, ticks: u64) -> Self {
        Self {
            title: title.to_owned(),
            ticks,
            ticks_per_cell: ticks.div_ceil(CELLS).max(1),
            lanes: Vec::new(),
        }
    }

    /// Adds a lane, and returns its place.
    pub(super) fn add(&mut self, label: &str) -> usize {
        let cells = vec![Mark::Nothing; self.ticks.div_ceil(self.ticks_per_cell) as usize];
        self.lanes.push(Lane {
            label: printable(&names::shortened(label)).replace('\n', " "),
            cells,
            filled: 0,
        });
        self.lanes.len() - 1
    }

    pub(super) fn mark(&mut self, lane: usize, tick: u64, mark: Mark) {
        if let Some(cell) = self.lanes[lane].cells.get_mut((tick / self.ticks_per_cell) as usize) {
            *cell = mark.max(*cell);
        }
    }

    pub(super) fn window(&mut self, lane: usize, from: u64, until: u64) {
        let (lane, each) = (&mut self.lanes[lane], self.ticks_per_cell);
        let end = (until.min(self.ticks).div_ceil(each) as usize).max(lane.filled);
        lane.cells[((from / each) as usize).clamp(lane.filled, end)..end].fill(Mark::Immune);
        lane.filled = end;
    }

    pub(super) fn text(&self, width: usize) -> String {
        let label = self
            .lanes
            .iter()
            .map(|lane| lane.label.chars().count())
            .max()
            .unwrap_or(0)
            .min(width / 3);
        let cells = self.ticks.div_ceil(self.ticks_per_cell) as usize;
        let merged = cells.div_ceil(width - label - 4).max(1);
        let each = merged as u64 * self.ticks_per_cell;
        let ruler: String = (0..cells.div_ceil(merged) as u64)
            .step_by(10)
            .map(|column| format!("{:<10}", column * each))
            .collect();
        let mut text = format!("  {:label$}  {}\n", "", ruler.trim_end());
        for lane in &self.lanes {
            let glyph = |cells: &[Mark]| {
                [' ', '·', '░', '█'][cells.iter().max().map_or(0, |&mark| mark as usize)]
            };
            let line = format!(
                "  {:label$.label$}  {}",
                lane.label,
                lane.cells.chunks(merged).map(glyph).collect::<String>()
            );
            text.extend([line.trim_end(), "\n"]);
        }
        let scale = if each == 1 { "1 tick".to_owned() } else { format!("{each} ticks") };
        text + &format!("  █ hit   · blocked   ░ timer running   {scale} a column")
    }

    /// A picture that needs no style sheet or script.
    pub(crate) fn svg(&self) -> String {
        const LEFT: f64 = 230.0;
        const WIDTH: f64 = 720.0;
        const TOP: f64 = 64.0;
        const ROW: f64 = 22.0;
        /// For each mark but nothing: its name, colour and height.
        const LOOKS: [(&str, &str, f64); 3] = [
            ("blocked", "#9aa3ad", 4.0),
            ("timer running", "#9cc3f0", 14.0),
            ("hit", "#c8371f", 16.0),
        ];
        let (bottom, title) = (TOP + ROW * self.lanes.len() as f64, escaped(&self.title));
        let x = |tick: u64| LEFT + WIDTH * tick.min(self.ticks) as f64 / self.ticks as f64;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 980 {}\" role=\"img\" font-family=\"system-ui, sans-serif\" \
             font-size=\"12\" fill=\"#1c2128\">\n<title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
             <text x=\"12\" y=\"24\" font-size=\"15\" font-weight=\"600\">{title}</text>\n<text x=\"{}\" y=\"52\" text-anchor=\"end\">tick</text>\n",
            bottom + 40.0,
            LEFT - 14.0
        );
        let mut add =
            |element: std::fmt::Arguments<'_>| writeln!(svg, "{element}").unwrap_or_default();
        let steps = (0..10).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)));
        let step = steps.into_iter().find(|step| self.ticks / step <= 10).unwrap_or(self.ticks);
        for tick in (0..=self.ticks).step_by(step as usize) {
            add(format_args!(
                "<path d=\"M{0:.1} 58V{bottom}\" stroke=\"#e3e6ea\"/><text x=\"{0:.1}\" y=\"52\" text-anchor=\"middle\">{tick}</text>",
                x(tick)
            ));
        }
        for (lane, middle) in
            self.lanes.iter().zip((0..).map(|row| TOP + ROW * (f64::from(row) + 0.5)))
        {
            add(format_args!(
                "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>",
                LEFT - 14.0,
                middle + 4.0,
                escaped(&format!("{:.34}", lane.label))
            ));
            let mut from = 0;
            for run in lane.cells.chunk_by(Mark::eq) {
                let until = from + run.len() as u64 * self.ticks_per_cell;
                if let Some((_, colour, height)) = LOOKS.get((run[0] as usize).wrapping_sub(1)) {
                    let (left, top, width) =
                        (x(from), middle - height / 2.0, (x(until) - x(from)).max(1.0));
                    add(format_args!(
                        "<rect x=\"{left:.1}\" y=\"{top}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{colour}\"/>"
                    ));
                }
                from = until;
            }
        }
        for ((name, colour, height), left) in
            LOOKS.into_iter().rev().zip([LEFT, LEFT + 70.0, LEFT + 200.0])
        {
            let (top, text, base) = (bottom + 20.0 - height / 2.0, left + 18.0, bottom + 24.0);
            add(format_args!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"12\" height=\"{height}\" fill=\"{colour}\"/><text x=\"{text}\" y=\"{base}\">{name}</text>"
            ));
        }
        svg + "</svg>\n"
    }
}

/// `text` as XML shows it, without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
