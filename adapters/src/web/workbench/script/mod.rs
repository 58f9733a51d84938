//! Scripts: an editor whose odds follow typing, with sweeps, rosters and tuning.

mod editor;
mod inputs;

use maud::{Markup, html};
use oddsmith_application::library::files::FileKind;
use oddsmith_application::script::Listing;
use oddsmith_application::{Error, Result, names};

use super::files::{OPENED, SCRIPT_TABLES};
use super::page::Page;
use super::tool::{DOWNLOAD, Tool};
use super::{rows, tables};
use crate::content::{Kind, SCRIPT_KEY};
use crate::files::InputFile;
use crate::web::controls::{Options, fold, or_none, plain, with_chosen};
use crate::web::fields::{Fields, url};
use crate::web::visit::Reply;
use crate::workbench::{Mode, NameOrFile, Run, Sweep, TuneScript};
use inputs::Inputs;

pub(super) const PAGE: Page =
    Page { path: "/script", example: &[("example", "risk")], rolls: true, prepare, draw };

const SCRIPT: &str = "script";
/// The download that is the script itself.
const FILE: &str = "script.odds";
/// What can be asked of a script, by the value of the field `ask`.
const ASKS: [(&str, &str); 4] =
    [("odds", "Odds"), ("roll", "One run"), ("sweep", "Sweep"), ("tune", "Tune")];

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    if let Some(example) = tool.fields.take("example") {
        let scripts = tool.content.entries(Kind::Scripts)?;
        let (label, record) = scripts.find_labelled(&example)?;
        tool.fields.set("name", label.id.clone());
        tool.fields.set(SCRIPT, record.node.scalar_at(SCRIPT_KEY).unwrap_or_default().to_owned());
        tool.fields.remove(OPENED);
    }
    // The values of one script's inputs mean nothing to another.
    let asked = &tool.visit.fields;
    if asked.has("script-saved") || asked.files("script-file").next().is_some() {
        inputs::forget(&mut tool.fields);
    }
    rows::adopt_variations(&mut tool.fields)?;
    rows::adopt_range(&mut tool.fields);
    tables::adopt(&mut tool.fields)
}

fn name(fields: &Fields) -> &str {
    fields.get("name").unwrap_or(SCRIPT)
}

fn file(fields: &Fields) -> InputFile {
    // A slash would make the name that of a folder, which reports leave out.
    let name = name(fields).replace(['/', '\\'], " ");
    InputFile::new(&format!("{name}.odds"), fields.raw(SCRIPT).unwrap_or_default())
}

/// The name and the text of the script. It need not work yet.
pub(super) fn to_save(tool: &Tool<'_>) -> Result<(String, String)> {
    let lacking = |what: &str| Error::invalid(format!("give the script {what}, to save it"));
    let name = tool.fields.owned("name").ok_or_else(|| lacking("a name"))?;
    let text = tool.fields.get(SCRIPT).and(tool.fields.raw(SCRIPT));
    Ok((name, text.ok_or_else(|| lacking("a text"))?.to_owned()))
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let fields = &tool.fields;
    let file = file(fields);
    tool.offer(FILE, "text/plain; charset=utf-8", file.name(), file.bytes());
    let text = fields.raw(SCRIPT).unwrap_or_default();
    let listing = Listing::parse(file.name(), text).ok();
    let inputs = Inputs::of(tool, listing.as_ref().map(|listing| &listing.script));
    let panel = match fields.has(SCRIPT) && !tool.wants(FILE) {
        true => answer(tool, &inputs, file.clone()),
        false => Ok(html! { p.empty { "Write a script, or start from an example." } }),
    };
    let problems = panel.as_ref().err().map_or(Vec::new(), |error| error.clone().into_problems());
    let outputs = listing.iter().flat_map(|listing| listing.script.outputs());

    let files = html! {
        (tool.file_controls(SCRIPT, "Upload a script"))
        a href=(tool.url(&[(DOWNLOAD, FILE)])) { "Download this script" }
    };
    let tables = html! {
        (tool.file_controls(SCRIPT_TABLES, "CSV files or workbooks, whose rows may be inputs"))
        (inputs.table_controls())
    };
    let has_tables = tool.upload(SCRIPT_TABLES).is_some() || fields.has_filters();
    let controls = html! {
        (examples(tool)?)
        (editor::editor(SCRIPT, text, file.name(), &problems))
        (inputs.controls())
        (question_controls(fields, &inputs, &plain(outputs)))
        (fold("Tables", has_tables, tables))
        (fold("Open or download", false, files))
    };
    let saving = html! {
        input name="name" value=[fields.raw("name")] aria-label="Name" placeholder="Its name"
            autocomplete="off";
        (tool.save_controls(FileKind::Script, fields.text("name")))
    };
    let results = html! { (inputs.note_on_unused()) (tool.or_alert(panel)) (tables::previews(&inputs.tables)) };
    tool.reply(tool.live_form_with(controls, "Run", saving), Ok(results))
}

fn examples(tool: &Tool<'_>) -> Result<Markup> {
    let scripts = tool.content.entries(Kind::Scripts)?;
    Ok(html! {
        nav.examples.wide aria-label="Examples" {
            span.note { "Examples" }
            @for (label, record) in scripts.iter() {
                a.chip href=(url(PAGE.path, [("example", label.id.as_str())])) data-live
                    title=[record.node.scalar_at("description")] { (label.name) }
            }
        }
    })
}

fn asked(fields: &Fields) -> Result<&'static str> {
    let all = ASKS.map(|(value, _)| value);
    names::choose("question", fields.get("ask").unwrap_or(all[0]), &all, |value| value)
}

/// The controls of every question are drawn, so that none loses what was typed. The style sheet
/// shows those of the one that is chosen.
fn question_controls(fields: &Fields, inputs: &Inputs<'_>, outputs: &Options) -> Markup {
    let chosen = asked(fields).unwrap_or_default();
    let found = or_none("Found by its name", outputs.clone());
    let figures = with_chosen(outputs.clone(), fields.all("figures"));
    let roster = html! {
        p.note.wide {
            "Set two inputs to “Every row” of a table for a roster, in which each meets each."
        }
        (fields.select("win", "The first wins if", &found))
        (fields.select("loss", "The first loses if", &found))
    };
    html! {
        fieldset.wide.tabs {
            legend { "What to find" }
            @for (value, label) in ASKS {
                label { input type="radio" name="ask" value=(value) checked[value == chosen]; (label) }
            }
        }
        div.controls.wide.for-sweep {
            (rows::variation_controls(fields, inputs.targets()))
            (fields.ticks("figures", "Figures to draw", &figures))
            (fields.folded("A roster", &["win", "loss"], roster))
        }
        div.controls.wide.for-tune {
            (fields.select("tune", "Input to vary", &or_none("Choose…", inputs.numbers())))
            (fields.select("output", "Output", &or_none("Choose…", outputs.clone())))
            (fields.input("mean", "The mean that it should have", "50% or 4.5"))
            (rows::range_controls(fields))
        }
        div.controls.wide.for-odds {
            (fields.figure("runs", "Runs", "exact"))
            (fields.fractions_control())
        }
    }
}

fn answer(tool: &Tool<'_>, inputs: &Inputs<'_>, file: InputFile) -> Result<Markup> {
    let fields = &tool.fields;
    let (set, every_row) = inputs.settings();
    let mut run = Run::new(NameOrFile::File(file));
    run.set = set;
    run.table = tool.uploads_of(SCRIPT_TABLES).map(|upload| upload.file.clone()).collect();
    run.columns = fields.columns();
    let asked = asked(fields)?;
    if asked == "tune" {
        run.set.extend(every_row);
        return tuning(tool, run);
    }
    if asked != "roll" {
        run.runs = fields.number("runs")?;
        run.mode = match tool.solving() {
            Mode::Odds if run.runs.is_some() => Mode::Roll,
            mode => mode,
        };
    }
    run.seed = tool.seed(run.mode)?;

    let mut vary = every_row;
    if asked == "sweep" || !vary.is_empty() {
        vary.extend(rows::variations(fields)?);
        if vary.is_empty() {
            return Ok(html! { p.empty { "Choose an input to vary, and give its values." } });
        }
    }
    if vary.is_empty() {
        return tool.panel(asked, &run);
    }
    let mut sweep = Sweep::new(run, vary);
    sweep.detailed = true;
    sweep.filters = fields.filters()?;
    sweep.figures = fields.all("figures");
    (sweep.win, sweep.loss) = (fields.owned("win"), fields.owned("loss"));
    tool.panel("sweep", &sweep)
}

fn tuning(tool: &Tool<'_>, run: Run) -> Result<Markup> {
    let fields = &tool.fields;
    let [Some(input), Some(output), Some(mean)] =
        ["tune", "output", "mean"].map(|key| fields.get(key))
    else {
        // A mistake in the script comes before what is left to choose.
        Listing::parse(file(fields).name(), fields.raw(SCRIPT).unwrap_or_default())?;
        return Ok(
            html! { p.empty { "Choose an input to vary, and the mean that an output should have." } },
        );
    };
    let mut tune = TuneScript::new(run.script, input, &format!("{output}={mean}"));
    (tune.set, tune.table, tune.columns) = (run.set, run.table, run.columns);
    (tune.range, tune.step) = (rows::range(fields)?, fields.owned("step"));
    tool.panel("tuning", &tune)
}
