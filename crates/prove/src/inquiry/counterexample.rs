//! Writes down a counterexample, with the move that shows it.

use grundy_core::{Outcome, Player, Result};
use grundy_expr::{Claim, Env, Expr};
use grundy_kernel::conditions::{Candidate, names, some_move, symbolic_moves};
use grundy_kernel::methods::search::with_parameters;
use grundy_kernel::{AppliedSolution, Label, Solution};
use grundy_logic::Values;
use grundy_rules::Rules;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Inquiry, optional};
use crate::decide::read;
use crate::prover::Prover;
use crate::{Counterexample, Parts, RefutingMove};

/// How many moves of a part are tried before the decision procedure is asked.
const MOVES_TRIED: usize = 5000;
const MISSING: &str = "#missing";

/// What the move that shows a counterexample leads to.
enum Wanted {
    WinFor(Player),
    Value(BigInt),
}

impl Wanted {
    fn is_met_by(&self, label: &Label) -> bool {
        match self {
            Self::WinFor(player) => !label.outcome().first_wins(player.opponent()),
            Self::Value(value) => label.value() == Some(value),
        }
    }

    fn player(&self) -> Player {
        if let Self::WinFor(player) = self { *player } else { Player::Left }
    }
}

impl Inquiry<'_> {
    /// Notes that `claim` is false at `point`, unless a better counterexample
    /// is known. `truth` is right about the options; without it they are searched.
    pub(super) fn refute(
        &mut self,
        claim: &Claim,
        point: &[BigInt],
        actual: Label,
        truth: Option<&AppliedSolution>,
        is_least: bool,
    ) -> Result<()> {
        let sum: BigInt = point.iter().sum();
        let is_better = |known: &Counterexample| {
            !is_least && known.at.iter().map(|(_, n)| n).sum::<BigInt>() <= sum
        };
        let names = names(&self.prover.rules);
        let env = Env::of(&names, point);
        if self.refutation.as_ref().is_some_and(is_better) || actual.bears_out(claim, &env)? {
            return Ok(());
        }
        let (actual, claimed_value, goal) = match claim {
            Claim::Value(value) => {
                let claimed = value.evaluate(&env)?;
                (actual, Some(claimed.clone()), Some(Wanted::Value(claimed)))
            }
            Claim::Type(claimed, _) => {
                let actual = actual.outcome();
                let winners = Player::BOTH.into_iter().filter(|&player| actual.first_wins(player));
                let denied =
                    winners.min_by_key(|&player| *claimed != actual && claimed.first_wins(player));
                (Label::Type(actual), None, denied.map(Wanted::WinFor))
            }
        };
        let shown_by = match goal {
            Some(goal) => optional(self.move_to(&goal, point, truth))?,
            None => None,
        };
        let at = names.into_iter().zip(point.iter().cloned()).collect();
        self.refutation = Some(Counterexample {
            claim: claim.clone(),
            at,
            actual,
            claimed_value,
            shown_by,
            is_least,
            also_at: None,
        });
        Ok(())
    }

    fn move_to(
        &mut self,
        goal: &Wanted,
        point: &[BigInt],
        truth: Option<&AppliedSolution>,
    ) -> Result<Option<RefutingMove>> {
        let rules = truth.map_or(self.prover.charts.rules(), |truth| &truth.rules).clone();
        let (position, parameters) = point.split_at(self.prover.rules.dimension());
        let parts: Parts = position.chunks(rules.dimension()).map(<[_]>::to_vec).collect();
        let (game, budget) = (with_parameters(&rules, parameters)?, self.prover.budget.clone());
        for (index, part) in parts.iter().enumerate() {
            let after =
                |left: &[Vec<BigInt>]| [&parts[..index], left, &parts[index + 1..]].concat();
            let mut tried = 0;
            for found in game.moves(part, Some(goal.player()), &budget).take(MOVES_TRIED) {
                tried += 1;
                let to = after(&found?.parts);
                if self.label(&to, parameters, truth)?.is_some_and(|label| goal.is_met_by(&label)) {
                    return Ok(Some(self.as_move(goal, to)));
                }
            }
            if let (MOVES_TRIED, Some(truth)) = (tried, truth)
                && let Some(left) = self.prover.decide_move(
                    truth,
                    goal,
                    &[part, parameters].concat(),
                    &after(&[]),
                )?
            {
                return Ok(Some(self.as_move(goal, after(&left))));
            }
        }
        Ok(None)
    }

    fn label(
        &mut self,
        parts: &Parts,
        parameters: &[BigInt],
        truth: Option<&AppliedSolution>,
    ) -> Result<Option<Label>> {
        if let Some(truth) = truth {
            return truth.label(parts, parameters);
        }
        let small = |numbers: &[BigInt]| {
            numbers.iter().map(ToPrimitive::to_i64).collect::<Option<Vec<i64>>>()
        };
        let (Some(position), Some(parameters)) = (small(&parts.concat()), small(parameters)) else {
            return Ok(None);
        };
        let target = self.target();
        self.prover.charts.label(&position, &parameters, target)
    }

    fn as_move(&self, goal: &Wanted, to: Parts) -> RefutingMove {
        let rules = &self.question.rules;
        let player = (!rules.is_impartial()).then(|| goal.player());
        RefutingMove { player, to: if rules.splits() { to } else { vec![to.concat()] } }
    }
}

impl Prover {
    /// What a move from `point` leaves that meets the goal together with `others`.
    fn decide_move(
        &mut self,
        truth: &AppliedSolution,
        goal: &Wanted,
        point: &[BigInt],
        others: &Parts,
    ) -> Result<Option<Parts>> {
        let rules = &truth.rules;
        let Some(candidate) = truth.solution.candidate(rules) else { return Ok(None) };
        let others: Vec<Vec<Expr>> =
            others.iter().map(|part| part.iter().cloned().map(Expr::from).collect()).collect();
        for step in symbolic_moves(rules, Some(goal.player())) {
            let after = [&step.parts[..], &others].concat();
            let meets = match (goal, &candidate) {
                _ if after.len() > 1 && !truth.solution.gives_values() => return Ok(None),
                (Wanted::WinFor(player), _) => {
                    candidate.is_lost_by(rules, &after, Some(player.opponent()))
                }
                (Wanted::Value(value), Candidate::Value(valuation)) => {
                    valuation.is(rules, &after, &value.clone().into())
                }
                _ => return Ok(None),
            };
            let wanted = meets.and(&step.allowed);
            let choices = self.witness(&wanted, &given(rules, point))?;
            if let Some(choices) = choices {
                let numbers = [point, &read(&choices, &step.choices)].concat();
                let env = Env::of(&[names(rules), step.choices].concat(), &numbers);
                let evaluate =
                    |part: &Vec<Expr>| part.iter().map(|number| number.evaluate(&env)).collect();
                return step.parts.iter().map(evaluate).collect::<Result<_>>().map(Some);
            }
        }
        Ok(None)
    }

    /// The true label of `point`, where `solution` is wrong although it is
    /// right about every option. The game is impartial.
    pub(super) fn label_from_options(
        &mut self,
        solution: &Solution,
        point: &[BigInt],
    ) -> Result<Option<Label>> {
        let rules = self.rules.clone();
        let Some(Candidate::Value(valuation)) = solution.candidate(&rules) else {
            let wins = solution.label(&rules, &Env::of(&names(&rules), point))?.outcome()
                == Outcome::Previous;
            return Ok(Some(Label::Type(Outcome::from_wins(wins, wins))));
        };
        let reaches =
            some_move(&rules, None, |parts| valuation.is(&rules, parts, &Expr::name(MISSING)));
        let mex = self.witness(&!reaches, &given(&rules, point))?;
        Ok(mex.map(|values| Label::Value(values.get(MISSING).cloned().unwrap_or_default())))
    }
}

fn given(rules: &Rules, point: &[BigInt]) -> Values {
    names(rules).into_iter().zip(point.iter().cloned()).collect()
}
