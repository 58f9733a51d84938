//! The files that pages load.

use crate::report;

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! assets {
    ($($kind:expr => $($name:literal)+;)*) => {
        &[$($((concat!("/assets/", $name), $kind, include_str!(concat!("assets/", $name)))),+),*]
    };
}

/// The path, the media type and the text of each.
const ASSETS: &[(&str, &str, &str)] = assets! {
    CSS => "app.css" "designer.css";
    SCRIPT => "app.js" "live.js" "morph.js" "status.js" "steady.js";
    CSS => "workbench.css";
    SCRIPT => "charts.js" "editor.js" "highlight.js";
    "image/svg+xml" => "icon.svg";
};

/// The media type and the text of the file at this path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    if path == "/assets/report.css" {
        return Some((CSS, report::html::STYLE));
    }
    ASSETS.iter().find(|(known, ..)| *known == path).map(|&(_, kind, text)| (kind, text))
}
