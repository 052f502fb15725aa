//! What the student writes, as formulas, and formulas in words.

use grundy_core::{Error, Result};
use grundy_english::{Case, Form, Reading, Step as Said, Vocabulary};
use grundy_expr::{Expr, Kind};
use grundy_kernel::Solution;
use grundy_kernel::consequences::{Advice, Step};
use grundy_prove::Question;
use grundy_rules::Rules;

use crate::demand::new_position;
use crate::features::remainders;

/// What a claim says of the positions.
pub(crate) struct Claimed {
    /// A proof settles every position, so a claim of one direction is taken in both.
    pub losing: Expr,
    /// That its further sentences agree with that.
    pub agrees: Expr,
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
    pub target: Option<Advice>,
}

pub(crate) struct Reader {
    question: Question,
    game: Vocabulary,
    new: Vec<Expr>,
}

impl Reader {
    /// "The remainder" is the one that `claim` speaks of.
    pub fn new(question: &Question, rules: &Rules, claim: &str) -> Self {
        let (game, new) = (question.vocabulary(), new_position(rules));
        let mut reader = Self { question: question.clone(), game, new };
        if let Ok(claim) = reader.claim(claim)
            && let [only] = &remainders(&claim.meaning.losing)[..]
            && let Kind::Binary(_, _, by) = &only.kind
        {
            reader.game.modulus = Some(format!("({by})"));
        }
        reader
    }

    pub fn claim(&self, text: &str) -> Result<Reading<Claimed>> {
        let reading = self.question.read_claim(text)?;
        // Each as the positions that would lose if it went both ways, and the ways that it goes.
        let said = |claim: &grundy_english::Claim| {
            let name = claim.form.of_type().ok_or_else(about_values)?;
            let both = grundy_english::Claim { form: Form::Iff(name), ..claim.clone() };
            let read = self.question.clone().with_read_claim(&both)?.claim;
            let Some(Solution::Losing(losing)) = read.as_ref().map(Solution::from_claim) else {
                return Err(about_values());
            };
            Ok(match (claim.form, name == "P") {
                (Form::Iff(_), _) => (losing, [true, true]),
                (Form::If(_), loses) => (losing, [loses, !loses]),
                (_, loses) => (losing.negated(), [!loses, loses]),
            })
        };
        let all = reading.meaning.iter().map(said).collect::<Result<Vec<_>>>()?;
        let losing = all.first().ok_or_else(about_values)?.0.clone();
        let agrees = Expr::all(all[1..].iter().flat_map(|(own, [enough, needed])| {
            let enough = enough.then(|| own.negated().or(losing.clone()));
            enough.into_iter().chain(needed.then(|| losing.negated().or(own.clone())))
        }));
        let words = format!("A position is losing exactly when {}.", self.say(&losing));
        Ok(Reading { words, ..reading.with(Claimed { losing, agrees }) })
    }

    pub fn quantity(&self, text: &str) -> Result<Reading<Expr>> {
        self.question.read_number(text, &self.game)
    }

    pub fn condition(&self, text: &str) -> Result<Reading<Expr>> {
        self.question.read_condition(text, &self.game)
    }

    pub fn case(&self, text: &str) -> Result<Reading<Condition>> {
        if grundy_english::is_otherwise(text, &self.game)? {
            let (formal, words) = ("otherwise".to_owned(), "no other case applies".to_owned());
            return Ok(Reading { meaning: Condition::Otherwise, formal, words, is_english: true });
        }
        let reading = self.condition(text)?;
        let test = Condition::If(reading.meaning.clone());
        Ok(reading.with(test))
    }

    pub fn play(&self, text: &str) -> Result<Reading<Play>> {
        let reading = self.question.read_move(text, &self.game)?;
        let (advice, mut is_made) = (reading.meaning.clone(), Expr::from(false));
        for (test, step) in advice.cases.iter().rev() {
            let goal = match step {
                Step::To(parts) if parts.len() == 1 => {
                    Expr::all(self.new.iter().zip(&parts[0]).map(|(a, b)| a.clone().equals(b)))
                }
                Step::Any(wanted) if wanted.names.len() == self.new.len() => {
                    wanted.condition.substitute_all(&wanted.names, &self.new)
                }
                _ => return Err(Error::bad_input("a move of this game leaves one position")),
            };
            is_made = if *test == true.into() {
                goal
            } else {
                Expr::if_else(test.clone(), goal, is_made)
            };
        }
        let is_exact = advice.cases.iter().all(|case| matches!(case.1, Step::To(_)));
        Ok(reading.with(Play { is_made, target: is_exact.then_some(advice) }))
    }

    pub fn say(&self, condition: &Expr) -> String {
        grundy_english::condition_in_words(condition, &self.game)
    }

    pub fn term(&self, term: &Expr) -> String {
        grundy_english::number_in_words(term, &self.game)
    }

    pub fn order(&self, to: &[Expr]) -> String {
        let case = Case { when: true.into(), step: Said::To(vec![to.to_vec()]) };
        grundy_english::strategy_in_words(&[case], &self.game)
    }
}

fn about_values() -> Error {
    Error::bad_input("this proof is about who wins, and not about values")
        .with_help("say which positions are losing")
}
