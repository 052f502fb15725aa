//! The web app's files, inside the binary.

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "board/advice.js"
    "board/cells.js"
    "board/drafts.js"
    "board/game.js"
    "board/graph.js"
    "board/hand.js"
    "board/layout.js"
    "board/pile-ways.js"
    "board/piles.js"
    "board/record.js"
    "board/setup.js"
    "board/shapes.js"
    "board/spots.js"
    "board/table.js"
    "board/ways.js"
    "dom.js"
    "download.js"
    "engine.js"
    "game.js"
    "icon.svg"
    "index.html"
    "keeping.js"
    "lessons/aids.js"
    "lessons/course.js"
    "lessons/first-games.js"
    "lessons/ideas.js"
    "lessons/panel.js"
    "lessons/values.js"
    "main.js"
    "notices.js"
    "parts/arena.js"
    "parts/board.js"
    "parts/branches.js"
    "parts/calculator-help.js"
    "parts/chart-size.js"
    "parts/chart.js"
    "parts/counterexample.js"
    "parts/judged.js"
    "parts/marking.js"
    "parts/match.js"
    "parts/menus.js"
    "parts/mirror.js"
    "parts/options.js"
    "parts/own-chart.js"
    "parts/progress.js"
    "parts/proof-draft.js"
    "parts/proof-handin.js"
    "parts/proof-outline.js"
    "parts/proof-sheet.js"
    "parts/proof-step.js"
    "parts/rule-guide.js"
    "parts/sentence.js"
    "parts/thumbnail.js"
    "parts/unread.js"
    "parts/variation.js"
    "parts/writing.js"
    "position.js"
    "share.js"
    "state.js"
    "steps/all.js"
    "steps/chart.js"
    "steps/conjecture.js"
    "steps/play.js"
    "steps/proof.js"
    "steps/strategy.js"
    "steps/tree.js"
    "store.js"
    "styles/board.css"
    "styles/calculator.css"
    "styles/cells.css"
    "styles/chart.css"
    "styles/claims.css"
    "styles/controls.css"
    "styles/document.css"
    "styles/editor.css"
    "styles/gallery.css"
    "styles/handin.css"
    "styles/lesson.css"
    "styles/match.css"
    "styles/page.css"
    "styles/piles.css"
    "styles/proof.css"
    "styles/study.css"
    "styles/theme.css"
    "styles/tree.css"
    "styles/types.css"
    "transport.js"
    "views/calculator.js"
    "views/editor.js"
    "views/gallery.js"
    "views/handin.js"
    "views/lessons.js"
    "views/saved.js"
    "views/study.js"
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
