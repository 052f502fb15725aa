//! What `help` says of the notation and of the functions.

use crate::{all_functions, find_function};

const LINE_WIDTH: usize = 78;

/// An expression, what is shown for it, and what that teaches.
#[rustfmt::skip]
pub static NOTATION: &[(&str, &str, &str)] = &[
    ("{0, * | 1}", "1/2", "Left's options, a bar, and Right's"),
    ("{3 | {2|1}}", "{3||2|1}", "more bars bind looser"),
    ("3/4 + 1/2", "5/4", "numbers have a power of two below"),
    ("*2 + *3", "*", "nimbers"),
    ("^ + ^ + v3", "v", "ups and downs"),
    ("2 + +-1", "{3|1}", "switches"),
    ("{0 || 0 | -2}", "Tiny(2)", "tinies"),
    ("times(3, ^*)", "^3*", "multiples: * is always star"),
    ("^ <> *", "true", "confused with; also == != < <= > >="),
    ("{0 | pass}", "over", "loopy values; also on off under upon dud"),
    ("a{1 || a | 0}", "2 & +-1", "a label to move back to; onside & offside"),
    ("*[2] + *[2]", "*[3,2]", "misère forms: nim heaps, and lists of options"),
    ("g = {4|0} - 1", "{3|-1}", "a name for later lines"),
];

const WORDS: [(&str, &str); 10] = [
    (
        "loopy",
        "A game whose play can go on for ever, which is a draw. Write it with `pass` or\n  \
         a label, or by name: on, off, over, under, upon, dud. `help` also explains\n  \
         each of those, and &, onside, offside, upsum, downsum, degree and is_stopper.",
    ),
    (
        "&",
        "G & H equals G, its onside, if Left wins endless play, and H, its offside, if\n  \
         Right does: on & off is dud. It binds tighter than +.",
    ),
    (
        "label",
        "A name straight before braces. Alone as an option inside them, it is a move\n  \
         back to those braces: in a{1||a|0}, Left can answer Right by going back.",
    ),
    ("pass", "As an option, a move back to the same position: {0|pass}."),
    ("on", "{pass|}: Left can move for ever. No game is greater."),
    ("off", "{|pass}: Right can move for ever. No game is less."),
    ("over", "{0|pass}: above every short infinitesimal, and below every positive number."),
    ("under", "{pass|0}, the negative of over."),
    ("upon", "{pass|*}, also written ^[on]: the sum of all the powers of up."),
    ("dud", "{pass|pass}, or on & off: a draw, whatever is added to it."),
];

/// Help on the function or the word called `topic`, or with no topic, on the whole language.
pub fn help(topic: &str) -> Option<String> {
    if topic.is_empty() {
        return Some(overview());
    }
    if let Some((_, meaning)) =
        WORDS.iter().find(|(word, _)| *word == topic || topic.strip_suffix('s') == Some(word))
    {
        return Some(format!("{topic}\n  {meaning}"));
    }
    let function = find_function(topic)?;
    let (expression, shown) = function.example;
    let shown = shown.replace('\n', "\n  ");
    Some(format!("{}\n  {}\n\n  > {expression}\n  {shown}", function.usage(), function.summary))
}

fn overview() -> String {
    let example = |(expression, shown, lesson): &(&str, &str, &str)| {
        format!("  {expression:16} gives {shown:10} {lesson}")
    };
    let mut lines = vec!["Values".to_owned()];
    lines.extend(NOTATION.iter().map(example));
    lines.push("\nFunctions".to_owned());
    let mut line = " ".to_owned();
    for function in all_functions() {
        if line.len() + function.name.len() >= LINE_WIDTH {
            lines.push(std::mem::replace(&mut line, " ".to_owned()));
        }
        line = line + " " + function.name;
    }
    lines.push(line);
    lines.join("\n")
}
