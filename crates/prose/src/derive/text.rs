//! A derivation in sentences.

use grundy_expr::Expr;
use grundy_prove::algebra::distinct;

use super::{Derivation, Facts, Step};
use crate::notation::Notation;

const ABSURD: &str = "we have a contradiction";

struct Teller<'a> {
    notation: &'a Notation,
    /// The goal that says that the move is legal.
    legal: Option<usize>,
    given: &'a [Expr],
    passages: Vec<String>,
}

impl Derivation {
    /// What holds in every case, which may be empty, and then a passage for each case.
    /// `said` is what the reader has just been told.
    pub fn told(&self, notation: &Notation, legal: Option<usize>, said: &[Expr]) -> Vec<String> {
        let mut teller = Teller { notation, legal, given: said, passages: Vec::new() };
        teller.tell(self, &[], said);
        teller.passages
    }
}

impl Teller<'_> {
    fn tell(&mut self, derivation: &Derivation, path: &[Expr], said: &[Expr]) {
        let case = self.notation.say_all(&without_spare(path));
        let (mut text, mut said) = (String::new(), [said, path].concat());
        let mut just_said = said.clone();
        for steps in derivation.steps.chunk_by(|a, b| a.goal.is_some() && a.goal == b.goal) {
            if let Some(otherwise) = &steps[0].otherwise {
                let claim = &steps[0].claim;
                if text.is_empty() && !path.is_empty() {
                    text = format!("Say that {case}. ");
                }
                let mut aside = Teller { passages: Vec::new(), ..*self };
                aside.tell(otherwise, &[claim.negated()], &[]);
                text += &format!("{} So {}. ", aside.passages.concat(), self.notation.say(claim));
                just_said = vec![claim.clone()];
                said.push(claim.clone());
                continue;
            }
            let is_legal = steps[0].goal.is_some() && steps[0].goal == self.legal;
            let mut claims: Vec<Expr> = steps.iter().map(|step| step.claim.clone()).collect();
            let is_absurd = claims == [false.into()];
            // In a case that cannot arise, there is no move to call legal.
            let is_legal = is_legal && !derivation.is_vacuous();
            let is_told = |claim: &Expr| just_said.contains(claim) || self.given.contains(claim);
            if !is_legal && claims.iter().all(is_told) {
                continue;
            }
            let is_old = |step: &&Step| step.is_given || said.contains(&step.claim);
            if !is_legal && !steps.iter().all(|step| is_old(&step)) {
                claims = steps
                    .iter()
                    .filter(|step| !is_old(step))
                    .map(|step| step.claim.clone())
                    .collect();
            }
            let (follows, clause) = self.clause(steps, &claims, &just_said, is_legal);
            if is_absurd && !text.is_empty() {
                text = format!(
                    "{}, which is impossible{}. ",
                    text.trim_end_matches(['.', ' ']),
                    clause.trim_start_matches(ABSURD)
                );
                break;
            }
            text += &match (text.is_empty() && !path.is_empty(), is_legal) {
                (true, false) => format!("If {case}, then {clause}. "),
                (true, true) => {
                    format!("If {case}, this is legal{clause}. ")
                }
                (false, true) => format!("This is legal{clause}. "),
                (false, false) => format!("{} {clause}. ", if follows { "So" } else { "Then" }),
            };
            said.extend(claims.clone());
            just_said = claims;
        }
        if text.is_empty() && !path.is_empty() && derivation.cases.is_empty() {
            text = format!("If {case}, we are done.");
        }
        if path.is_empty() || !text.is_empty() {
            self.passages.push(text.trim_end().to_owned());
        }
        for (case, rest) in &derivation.cases {
            self.tell(rest, &[path, std::slice::from_ref(case)].concat(), &[]);
        }
    }

    /// The claims with their grounds, and whether they follow from what was just said.
    fn clause(
        &self,
        steps: &[Step],
        claims: &[Expr],
        said: &[Expr],
        is_legal: bool,
    ) -> (bool, String) {
        let all = distinct(steps.iter().flat_map(|step| step.grounds.clone()));
        let follows = steps[0].goal.is_some() || all.iter().any(|ground| said.contains(ground));
        let is_news = |ground: &Expr| !said.contains(ground) && !claims.contains(ground);
        // Without what the move takes, "as" would give only the half of a reason.
        let is_due = steps[0].goal.is_some() && !is_legal && all.iter().any(is_news);
        let is_of_move =
            |ground: &Expr| is_due && self.given.contains(ground) && !claims.contains(ground);
        let grounds: Vec<Expr> =
            all.into_iter().filter(|it| is_news(it) || is_of_move(it)).collect();
        let since = match grounds.is_empty() {
            true => String::new(),
            false => format!(", as {}", self.notation.say_all(&grounds)),
        };
        let reason = steps[0].reason.iter().map(|words| format!(" ({words})")).collect::<String>();
        let claims = match (claims, is_legal) {
            ([only], false) if *only == false.into() => ABSURD.to_owned(),
            (_, false) => self.notation.say_all(claims),
            (_, true) if since.is_empty() => format!(", as {}", self.notation.say_all(claims)),
            (_, true) => format!(": {}", self.notation.say_all(claims)),
        };
        (follows, claims + &since + &reason)
    }
}

/// The conditions, without those that the others imply.
fn without_spare(path: &[Expr]) -> Vec<Expr> {
    let mut kept = Vec::new();
    for (at, condition) in path.iter().enumerate() {
        if !Facts::of(&[&kept, &path[at + 1..]].concat()).shows(condition) {
            kept.push(condition.clone());
        }
    }
    kept
}
