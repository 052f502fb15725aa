//! What the student writes, as formulas, and formulas in words.

use grundy_core::{Error, Result};
use grundy_expr::{Claim, Expr, Strategy};
use grundy_prove::Question;
use grundy_rules::Rules;

use crate::demand::new_position;

pub(crate) struct Reading<T> {
    pub meaning: T,
    pub words: String,
}

pub(crate) enum Condition {
    If(Expr),
    Otherwise,
}

/// A move.
pub(crate) struct Play {
    /// That the move to the new position is this one.
    pub is_made: Expr,
    /// Where it leads, unless it only says what is true there.
    pub target: Option<Strategy>,
}

pub(crate) struct Reader {
    question: Question,
    rules: Rules,
}

impl Reader {
    pub fn new(question: &Question, rules: &Rules) -> Self {
        Self { question: question.clone(), rules: rules.clone() }
    }
    pub fn claim(&self, text: &str) -> Result<Reading<Claim>> {
        let meaning = self.question.clone().with_claim(text)?.claim.ok_or(Error::bad_input("x"))?;
        Ok(Reading { words: meaning.to_string(), meaning })
    }
    pub fn quantity(&self, text: &str) -> Result<Reading<Expr>> {
        let meaning =
            self.rules.with_parameters(&Expr::parse_number(text, &self.question.scope())?);
        Ok(Reading { words: self.term(&meaning), meaning })
    }
    pub fn condition(&self, text: &str) -> Result<Reading<Expr>> {
        let meaning =
            self.rules.with_parameters(&Expr::parse_condition(text, &self.question.scope())?);
        Ok(Reading { words: self.say(&meaning), meaning })
    }
    pub fn positions(&self, text: &str) -> Result<Reading<Expr>> {
        self.condition(text)
    }
    pub fn case(&self, text: &str) -> Result<Reading<Condition>> {
        if text == "otherwise" {
            return Ok(Reading {
                meaning: Condition::Otherwise,
                words: "no other case applies".into(),
            });
        }
        let Reading { meaning, words } = self.condition(text)?;
        Ok(Reading { meaning: Condition::If(meaning), words })
    }
    pub fn play(&self, text: &str) -> Result<Reading<Play>> {
        let target =
            Strategy::parse(text, &self.question.scope(), self.question.position.len())?;
        let new = new_position(&self.rules);
        let is_made = Expr::any(target.cases().into_iter().map(|(test, to)| {
            test.and(Expr::all(new.iter().zip(&to[0]).map(|(a, b)| a.clone().equals(b))))
        }));
        Ok(Reading {
            words: format!("move to {target}"),
            meaning: Play { is_made, target: Some(target) },
        })
    }
    pub fn say(&self, condition: &Expr) -> String {
        condition.pretty()
    }
    pub fn term(&self, term: &Expr) -> String {
        term.pretty()
    }
    pub fn order(&self, to: &[Expr]) -> String {
        format!("move to {}", Strategy::To(vec![to.to_vec()]))
    }
}
