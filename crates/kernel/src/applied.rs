//! A solution, applied to the position that claims speak of. That is several
//! of the solution's own positions when piles are added up by their values.

use grundy_core::{Outcome, Player, Result};
use grundy_expr::{Claim, Env, Expr};
use grundy_logic::{Formula, Values};
use grundy_rules::Rules;
use num_bigint::BigInt;

use crate::conditions::{Candidate, at, names, nim_sum, position};
use crate::consequences::given::as_parts;
use crate::methods::{bouton, cutcake};
use crate::{Certificate, Checked, Decider, Label, Refusal, Solution, Theorem};

pub struct AppliedSolution {
    pub rules: Rules,
    pub solution: Solution,
    /// The position that claims speak of, as positions of `rules`.
    parts: Vec<Vec<Expr>>,
    /// Set for Cut-Cake, whose logarithms need a comparison of their own.
    left_cuts: Option<usize>,
}

impl AppliedSolution {
    pub fn new(rules: &Rules, solution: Solution, frame: &Rules) -> Self {
        if solution == Solution::MisereNim {
            return Self::new(frame, Solution::Losing(bouton::losing(frame)), frame);
        }
        Self {
            rules: rules.clone(),
            solution,
            parts: as_parts(rules, &position(frame)),
            left_cuts: None,
        }
    }

    /// The theorem's solution. For several piles, a formula for a table's values is
    /// used if one has been proved.
    pub fn of(theorem: &Theorem, frame: &Rules) -> Self {
        let rules = theorem.solved_rules();
        let solution = match (theorem.solution(), theorem.pile_formula()) {
            (Solution::Table(_), Some(value)) if frame.dimension() > 1 => {
                Solution::Value(value.clone())
            }
            (solution, _) => solution.clone(),
        };
        let left_cuts = match theorem.argument() {
            Certificate::CutCake { left_cuts } => Some(*left_cuts),
            _ => None,
        };
        Self { left_cuts, ..Self::new(rules, solution, frame) }
    }

    /// The label of a sum of positions. `None` if the types of its parts do not tell.
    pub fn label(&self, parts: &[Vec<BigInt>], parameters: &[BigInt]) -> Result<Option<Label>> {
        let of_part = |part: &Vec<BigInt>| {
            self.solution
                .label(&self.rules, &Env::of(&names(&self.rules), &[part, parameters].concat()))
        };
        Ok(Label::of_sum(parts.iter().map(of_part).collect::<Result<_>>()?))
    }

    /// The label of the position that claims speak of, which the parameters follow.
    pub fn label_at(&self, point: &[BigInt]) -> Result<Option<Label>> {
        let (position, parameters) = point.split_at(self.parts.len() * self.rules.dimension());
        let parts: Vec<Vec<BigInt>> =
            position.chunks(self.rules.dimension()).map(<[_]>::to_vec).collect();
        self.label(&parts, parameters)
    }

    /// The Grundy value, straight from the solution.
    pub fn value(&self) -> Option<Expr> {
        self.values().map(nim_sum)
    }

    fn values(&self) -> Option<Vec<Expr>> {
        let Solution::Value(value) = &self.solution else { return None };
        Some(self.parts.iter().map(|part| at(&self.rules, value, part)).collect())
    }

    /// Where the type is `outcome`, straight from the solution.
    pub fn condition(&self, outcome: Outcome) -> Option<Expr> {
        let losing = match &self.solution {
            Solution::Wins { left, right } => {
                let fares = |wins: &Expr, player| {
                    if outcome.first_wins(player) { wins.clone() } else { wins.negated() }
                };
                return Some(fares(left, Player::Left).and(fares(right, Player::Right)));
            }
            Solution::Losing(losing) => losing.clone(),
            _ => match &self.values()?[..] {
                [first, second] => first.clone().equals(second),
                values => nim_sum(values.to_vec()).equals(0),
            },
        };
        Some(if outcome == Outcome::Previous { losing } else { losing.negated() })
    }

    /// Whether `claim` is word for word what the solution says.
    fn says(&self, claim: &Claim) -> bool {
        let own = match claim {
            // Only a partizan solution tells L from R.
            Claim::Type(Outcome::Left | Outcome::Right, _)
                if !matches!(self.solution, Solution::Wins { .. }) =>
            {
                None
            }
            Claim::Type(outcome, _) => self.condition(*outcome),
            Claim::Value(_) => self.value(),
        };
        own.as_ref() == Some(claim.expr())
    }

    /// That the player to move loses the sum whose numbers these are, if the solution tells.
    pub fn is_lost(&self, numbers: &[Expr]) -> Option<Formula> {
        let (candidate, parts) =
            (self.solution.candidate(&self.rules)?, as_parts(&self.rules, numbers));
        (parts.len() == 1 || matches!(candidate, Candidate::Value(_)))
            .then(|| candidate.is_lost_by(&self.rules, &parts, Some(Player::Left)))
    }

    /// That `claim` is true wherever `stated` holds, which is only at legal positions.
    /// A counterexample has the least sum.
    pub fn compare(&self, stated: &Expr, claim: &Claim, decider: &mut Decider) -> Checked {
        if self.says(claim) {
            return Ok(());
        }
        if let (Some(left_cuts), Claim::Type(outcome, claimed)) = (self.left_cuts, claim) {
            return cutcake::compare(&self.rules, left_cuts, stated, (*outcome, claimed), decider);
        }
        let name = &self.rules.position[0];
        if let (Solution::Table(table), 1) = (&self.solution, self.parts.len())
            && let Some(refutation) = table.refutation(name, stated, claim)
        {
            let at = |n: usize| Values::from([(name.clone(), n.into())]);
            return refutation.map_or(Ok(()), |n| Err(Refusal::Fails(at(n))));
        }
        let candidate = self.solution.candidate(&self.rules);
        let agrees =
            candidate.and_then(|candidate| candidate.agrees_with(&self.rules, &self.parts, claim));
        let too_long = "the game's period is too long to be compared with this claim";
        let agrees = agrees.ok_or_else(|| Refusal::Undecided(too_long.into()))?;
        decider.valid(&Formula::from(stated).implies(agrees))
    }
}
