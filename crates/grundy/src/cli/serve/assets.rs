//! The web app's files, inside the binary.

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "index.html" "icon.svg" "style.css"
    "main.js" "dom.js" "engine.js" "game.js" "state.js" "transport.js"
    "parts/board.js" "parts/chart.js" "parts/clicks.js" "parts/match.js"
    "steps/play.js" "steps/tree.js" "steps/chart.js" "steps/writing.js"
    "views/calculator.js" "views/editor.js" "views/gallery.js" "views/lessons.js" "views/study.js"
);

/// The media type and the text of the file at a URL's path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
