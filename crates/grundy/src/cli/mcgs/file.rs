//! A test file, read as positions with their questions.
//!
//! A `[section]` names the game of the words that follow it, and a `{command}`
//! asks about the sum of the games since the command before.

use std::rc::Rc;

use grundy_core::{Error, Result, Span};

use super::games::{Section, Term};
use super::question::Question;
use super::tokens::{self, Kind};
use crate::Engine;

/// What one test file asks.
#[derive(Default)]
pub struct TestFile {
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
}

pub struct Case {
    /// The line of the command, from 1.
    pub line: usize,
    pub sum: Rc<[Term]>,
    pub question: Question,
}

/// Cases that were left out for one reason.
pub struct Skipped {
    /// Such as "the game `chess`".
    pub what: String,
    pub count: usize,
}

/// Something that grundy has, or the name of what it lacks.
pub type Known<T> = std::result::Result<T, String>;

/// An error has its span in `text`.
pub fn read(text: &str, engine: &mut Engine) -> Result<TestFile> {
    let mut file = TestFile::default();
    let (mut section, mut terms) = (None, Vec::new());
    let (mut line, mut counted, mut first_unasked) = (1, 0, None);
    for token in tokens::split(text)? {
        match token.kind {
            Kind::Section => section = Some(Section::new(token)?),
            Kind::Game => {
                let section = section.as_ref().ok_or_else(|| {
                    token.fault("this game is in no section", "name it first, as in `[clobber]`")
                })?;
                terms.push(section.term(token, engine)?);
                first_unasked.get_or_insert(token);
            }
            Kind::Commands if token.text.trim_start().to_lowercase().starts_with("version") => {}
            Kind::Commands => {
                line += text[counted..token.span.start].matches('\n').count();
                counted = token.span.start;
                let sum: Known<Rc<[Term]>> = terms.drain(..).collect();
                for command in token.commands() {
                    match (sum.clone(), Question::read(command)?) {
                        (Ok(sum), Ok(question)) => file.cases.push(Case { line, sum, question }),
                        (Err(what), _) | (_, Err(what)) => file.skip(what),
                    }
                }
                first_unasked = None;
            }
        }
    }
    if let Some(token) = first_unasked {
        return Err(token.fault("no command follows this game", "add one, such as `{B, W}`"));
    }
    if file.cases.is_empty() && file.skipped.is_empty() {
        let error = Error::bad_input("this test file has no case").at(Span::default());
        return Err(error.with_help("a case is written like `[clobber] XO|OX {B win}`"));
    }
    Ok(file)
}

impl TestFile {
    fn skip(&mut self, what: String) {
        match self.skipped.iter_mut().find(|skipped| skipped.what == what) {
            Some(skipped) => skipped.count += 1,
            None => self.skipped.push(Skipped { what, count: 1 }),
        }
    }
}
