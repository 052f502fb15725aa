//! One module for each command: it asks the engines, and words the answer.

mod badge;
pub(crate) mod chart;
pub(crate) mod eval;
pub(crate) mod games;
pub(crate) mod moves;
pub(crate) mod prove;
pub(crate) mod solve;
pub(crate) mod tree;
pub(crate) mod worksheet;

/// The width to which sentences are wrapped.
const WIDTH: usize = 80;

/// `text` in lines of at most [`WIDTH`], each after `indent`. Words stay whole.
pub(crate) fn wrap(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
