//! The library's tests ask that something holds after every move, or at every position,
//! and perhaps that some move exists. Each is turned into steps of arithmetic, one for
//! each line of the rules, and the few words of Lean that join them.

use grundy_core::Result;

use super::rules::{Side, TranslatedRules};
use crate::print::{argument, numbered};
use crate::steps::ArithmeticLemmas;
use crate::term::{Goal, Node, Statement, Term};

pub type Parts = [Vec<Term>];

/// `otherwise`, or some move; one of the two may be missing.
#[derive(Default)]
pub struct Conclusion<'a> {
    pub otherwise: Option<Term>,
    pub some_move: Option<SomeMove<'a>>,
}

pub struct SomeMove<'a> {
    pub side: &'a Side,
    /// `None` for the position itself, if the premise starts by saying that it is legal.
    pub from: Option<Vec<Term>>,
    pub leaves: Box<dyn Fn(&Parts) -> Term + 'a>,
}

impl<'a> Conclusion<'a> {
    pub fn just(condition: Term) -> Self {
        Self { otherwise: Some(condition), some_move: None }
    }

    pub fn some_move(
        side: &'a Side,
        from: Option<Vec<Term>>,
        leaves: impl Fn(&Parts) -> Term + 'a,
    ) -> Self {
        Self { otherwise: None, some_move: Some(SomeMove { side, from, leaves: Box::new(leaves) }) }
    }

    pub fn or(self, otherwise: Term) -> Self {
        Self { otherwise: Some(otherwise), ..self }
    }
}

pub struct Obligations<'a> {
    pub game: &'a TranslatedRules,
    pub steps: ArithmeticLemmas<'a>,
}

impl Obligations<'_> {
    /// Proves `∀ x y, move x y → …`.
    pub fn every_move<'c>(
        &mut self,
        side: &Side,
        conclusion: impl Fn(&Parts) -> Conclusion<'c>,
    ) -> Result<String> {
        let game = self.game;
        let mut cases = String::new();
        for line in &side.lines {
            let variables = game.names.len() + line.choices();
            let premise = game.legal(&game.here()).and(&game.allowed(line));
            let proof = self.conclude(variables, premise, &conclusion(&line.parts))?;
            let (bound, name) = (
                numbered(variables)[game.parameters..].join(" "),
                &line.name[side.name.len() + 1..],
            );
            cases += &format!(
                "\n    | _, _, .{name} {bound} legal allowed => have h := And.intro legal allowed; {proof}"
            );
        }
        let relation = game.applied(side.name, &numbered(game.parameters));
        Ok(match cases.is_empty() {
            true => format!("(fun x y (m : {relation} x y) => nomatch m)"),
            false => format!("(fun x y (m : {relation} x y) => match x, y, m with{cases})"),
        })
    }

    /// Proves `∀ x, premise → …`. With `has_number`, one more variable is bound before `x`.
    pub fn every_position(
        &mut self,
        has_number: bool,
        premise: Term,
        conclusion: &Conclusion,
    ) -> Result<String> {
        let variables = self.game.names.len() + usize::from(has_number);
        let names = numbered(variables);
        let number =
            if has_number { format!("({} : Int) ", names[variables - 1]) } else { String::new() };
        let position = super::rules::tuple(&self.game.here(), &names);
        Ok(format!(
            "(fun {number}{position} h => {})",
            self.conclude(variables, premise, conclusion)?
        ))
    }

    /// A proof of the conclusion from `h`, the premise.
    pub fn conclude(
        &mut self,
        variables: usize,
        premise: Term,
        conclusion: &Conclusion,
    ) -> Result<String> {
        let Some(SomeMove { side, from, leaves }) = &conclusion.some_move else {
            let goal = Goal::Just(conclusion.otherwise.clone().unwrap_or(Node::Yes.into()));
            return Ok(format!("{} h", self.steps.prove(&Statement { variables, premise, goal })?));
        };
        let (game, start) = (self.game, from.clone().unwrap_or_else(|| self.game.here()));
        let (mut goal, mut proof) = (Goal::Just(Node::Never.into()), "False.elim".to_owned());
        for line in side.lines.iter().rev() {
            let choices: Vec<Term> =
                (variables..variables + line.choices()).map(Term::var).collect();
            let all = [&start[..], &choices].concat();
            let parts: Vec<Vec<Term>> = line
                .parts
                .iter()
                .map(|part| part.iter().map(|number| game.at(number, &all)).collect())
                .collect();
            let is_legal = from.as_ref().map(|from| game.legal(from));
            let body = Term::all(
                is_legal.into_iter().chain([game.at(&game.allowed(line), &all), leaves(&parts)]),
            );
            let own = choices.iter().fold(Goal::Just(body), |goal, _| Goal::Some(goal.into()));
            goal = Goal::Either(own.into(), goal.into());

            let names = numbered(variables + choices.len());
            let arguments: Vec<String> = all.iter().map(|term| argument(term, &names)).collect();
            let (legal, rest) =
                if from.is_some() { ("found.1", "found.2") } else { ("h.1", "found") };
            let made =
                format!("⟨_, {} {} {legal} {rest}.1, {rest}.2⟩", line.name, arguments.join(" "));
            let own =
                names[variables..].iter().rfold(format!("fun found => {made}"), |inner, name| {
                    format!("fun found => Exists.elim found fun {name} => {inner}")
                });
            proof = format!("(fun found => Or.elim found ({own}) {proof})");
        }
        if let Some(otherwise) = &conclusion.otherwise {
            goal = Goal::Either(Goal::Just(otherwise.clone()).into(), goal.into());
        }
        let step = self.steps.prove(&Statement { variables, premise, goal })?;
        Ok(match conclusion.otherwise {
            Some(_) => format!("Or.imp_right {proof} ({step} h)"),
            None => format!("Or.elim (Or.inl (b := False) ({step} h)) {proof} False.elim"),
        })
    }
}
