//! Mends a guess that first fails far beyond any chart.
//!
//! Below the least position where its conditions fail, the guess is right. So
//! search can start again from there, trusting the guess for smaller positions,
//! and the pattern that it finds is spliced on.

use grundy_core::{Player, Result};
use grundy_expr::{Env, Expr};
use grundy_kernel::conditions::position;
use grundy_kernel::{Label, Solution, Target, Theorem};
use grundy_rules::CompiledGame;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::chart::Chart;
use crate::decide::{Check, read};
use crate::guess::{describe_repeat, describe_values};
use crate::prover::Prover;
use crate::repeat;

const MOST_RESTARTS: usize = 5;
const LENGTH: usize = 300;
const MOST_MOVES: usize = 100_000;
/// A failure nearer than this many charts is left to the next chart.
const FAR_AWAY: u64 = 8;

impl Prover {
    /// A theorem whose solution starts as `guess` does.
    pub(crate) fn by_restarting(
        &mut self,
        guess: &Solution,
        chart: &Chart,
    ) -> Result<Option<Theorem>> {
        if self.measure()? != Some(position(&self.rules)) {
            return Ok(None);
        }
        let n = Expr::name(&self.rules.position[0]);
        let mut solution = guess.clone();
        for _ in 0..MOST_RESTARTS {
            let Some(conditions) = self.conditions(&solution)? else { break };
            let start = match self.check_least(&conditions, std::slice::from_ref(&n))? {
                Check::Holds(()) => return Ok(self.by_induction(&solution)?.held()),
                Check::Fails(values) => read(&values, &self.rules.position).remove(0),
                Check::Blocked => break,
            };
            if start < (FAR_AWAY * chart.checked_to()).into() {
                break;
            }
            let Some(codes) = self.search_from(&start, &solution, chart.target)? else { break };
            let Some(later) = describe(&n, &start, &codes, &solution) else { break };
            if let Check::Holds(theorem) = self.by_induction(&later)? {
                return Ok(Some(theorem));
            }
            let is_early = n.clone().less_than(start);
            let mut later = later.exprs().into_iter();
            solution = solution.map(|early| match later.next() {
                Some(late) if late.is_condition() => {
                    is_early.clone().and(early.clone()).or(is_early.negated().and(late.clone()))
                }
                Some(late) => Expr::if_else(is_early.clone(), early, late),
                None => early.clone(),
            });
        }
        Ok(None)
    }

    /// The codes of the positions from `start` on; `None` if they have too many moves.
    fn search_from(
        &self,
        start: &BigInt,
        below: &Solution,
        target: Target,
    ) -> Result<Option<Vec<Option<i64>>>> {
        let game = CompiledGame::new(self.rules.clone())?;
        let mut codes: Vec<Option<i64>> = Vec::new();
        let mut moves_left = MOST_MOVES;
        for position in (0..LENGTH).map(|offset| [start + offset]) {
            if !game.is_legal(&position)? {
                codes.push(None);
                continue;
            }
            let code_of = |n: &BigInt| match (n - start).to_usize() {
                Some(offset) => *codes.get(offset)?,
                None => match below
                    .label(&self.rules, &Env::new().with(&self.rules.position[0], n.clone()))
                    .ok()?
                {
                    Label::Type(outcome) => Some(Target::code(outcome)),
                    Label::Value(value) => value.to_i64(),
                },
            };
            let mut options = Vec::new();
            for found in game.moves(&position, None, &self.budget) {
                let found = found?;
                let code =
                    found.parts.iter().try_fold(0, |all, part| Some(all ^ code_of(&part[0])?));
                let (Some(code), 1..) = (code, moves_left) else { return Ok(None) };
                moves_left -= 1;
                options.push((found.mover, code));
            }
            codes.push(Some(code_from(&options, target, self.rules.misere)));
        }
        Ok(Some(codes))
    }
}

/// A position's code, from who may make each move and the code that it leaves.
fn code_from(options: &[(Option<Player>, i64)], target: Target, misere: bool) -> i64 {
    let wins = |&player: &Player| {
        let mut own =
            options.iter().filter(|(mover, _)| *mover != Some(player.opponent())).peekable();
        (misere && own.peek().is_none())
            || own.any(|(_, code)| code & Target::bit(player.opponent()) == 0)
    };
    match target {
        Target::Types => Player::BOTH.into_iter().filter(wins).map(Target::bit).sum(),
        Target::Values => {
            (0..).find(|value| options.iter().all(|(_, code)| code != value)).unwrap_or(0)
        }
    }
}

/// A solution of the same kind as `like`, for codes that begin at `start`.
fn describe(n: &Expr, start: &BigInt, codes: &[Option<i64>], like: &Solution) -> Option<Solution> {
    let repeat = repeat::convincing(codes)?;
    let (number, first) = match start.to_i64().filter(|&first| first < 1 << 60) {
        Some(first) => (n.clone(), first),
        None => (n.clone() - start.clone(), 0),
    };
    let condition = |holds: &dyn Fn(i64) -> bool| {
        let row: Vec<Option<bool>> = codes.iter().map(|code| code.map(holds)).collect();
        describe_repeat(&number, first, &row, repeat::convincing(&row).unwrap_or(repeat))
    };
    let wins = |player: Player| condition(&|code| code & Target::bit(player) != 0);
    Some(match like {
        Solution::Losing(_) => Solution::Losing(condition(&|code| code == 0)),
        Solution::Wins { .. } => {
            Solution::Wins { left: wins(Player::Left), right: wins(Player::Right) }
        }
        _ => Solution::Value(describe_values(&number, first, codes, repeat)?),
    })
}
