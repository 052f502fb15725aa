//! A proof as the student has written it so far.

use grundy_core::{Error, Result};
use serde::Deserialize;

/// No proof that a person would read has more.
const MOST_CASES: usize = 40;

/// Any part may be blank. The claim comes with the question.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    /// What every move makes smaller; or larger, if there is a `bound`.
    pub(crate) quantity: String,
    /// There is no move once the quantity is above this.
    pub(crate) bound: Option<String>,
    /// The positions with no move.
    pub(crate) end: String,
    /// Whether the player to move wins there.
    pub(crate) wins_at_end: Option<bool>,
    /// What is true after any move from a losing position.
    pub(crate) after: String,
    pub(crate) cases: Vec<Case>,
    /// The steps to judge; by default, all.
    check: Option<Vec<Step>>,
    /// The steps to give hints for.
    pub(crate) hints: Vec<Step>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Case {
    pub when: String,
    #[serde(rename = "move")]
    pub play: String,
}

/// In JSON, `"ends"`, or `{"case": 0}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    /// Play ends.
    Ends,
    Base,
    /// No move joins two losing positions.
    Moves,
    Case(usize),
    /// The cases leave out no winning position.
    Cover,
}

impl Case {
    pub fn is_blank(&self) -> bool {
        self.when.trim().is_empty() && self.play.trim().is_empty()
    }
}

impl Draft {
    /// The steps that a complete proof needs. A case with nothing in it is none of them.
    pub(crate) fn steps(&self) -> Vec<Step> {
        let cases = (0..self.cases.len()).filter(|&at| !self.cases[at].is_blank());
        let opening = [Step::Ends, Step::Base, Step::Moves].into_iter();
        opening.chain(cases.map(Step::Case)).chain([Step::Cover]).collect()
    }

    pub(crate) fn steps_to_check(&self) -> Vec<Step> {
        self.check.clone().unwrap_or_else(|| self.steps())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if self.cases.len() > MOST_CASES {
            return Err(Error::bad_input(format!("a proof can have at most {MOST_CASES} cases")));
        }
        for step in self.check.iter().flatten().chain(&self.hints) {
            if let Step::Case(at) = *step
                && at >= self.cases.len()
            {
                return Err(Error::bad_input(format!("the proof has no case at place {at}")));
            }
        }
        Ok(())
    }
}
