//! Finding moves that reach a goal, among more than could ever be tried.

use grundy_core::{Budget, Error, ErrorKind, Player, Result};
use grundy_expr::{Env, Expr, Function, Range};
use grundy_kernel::Solution;
use grundy_kernel::conditions::{Candidate, has_values, names};
use grundy_kernel::consequences::allowed;
use grundy_kernel::methods::halving;
use grundy_logic::{Formula, FormulaSolver, Values};
use grundy_rules::{CompiledGame, MoveRule};
use num_bigint::BigInt;

use super::{Goal, Oracle, Parts, likely};
use crate::as_automaton;
use crate::induction::has_product;

/// How many choices at each end of a range are tried, unless a table needs more.
const EDGE: usize = 16;
/// Up to this many moves, trying them all is quicker than deciding.
const FEW: usize = 4000;
const QUICKLY_FACTORED_BITS: u64 = 40;

/// The moves found so far, each once.
struct Found {
    moves: Vec<Parts>,
    wanted: usize,
}

impl Found {
    fn add(&mut self, parts: Parts) {
        let is_same = |old: &Parts| {
            old.len() == parts.len()
                && parts.iter().all(|part| {
                    let count = |all: &Parts| all.iter().filter(|&other| other == part).count();
                    count(old) == count(&parts)
                })
        };
        if !self.is_full() && !self.moves.iter().any(is_same) {
            self.moves.push(parts);
        }
    }

    fn is_full(&self) -> bool {
        self.moves.len() >= self.wanted
    }
}

impl Oracle {
    /// Up to `wanted` moves; if fewer, they are all that there are.
    pub(super) fn search(
        &self,
        position: &[BigInt],
        player: Player,
        goal: &Goal,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Vec<Parts>> {
        let mut found = Found { moves: Vec::new(), wanted };
        let rules = self.game.rules();
        let lines = || rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(player));
        let value = if let Goal::Grundy(value) = goal { value } else { &BigInt::ZERO };
        let mut is_in_doubt = false;
        let mut try_all = |game: &CompiledGame| -> Result<bool> {
            for step in game.moves(position, Some(player), budget) {
                let parts = step?.parts;
                match self.reaches(&parts, player, goal)? {
                    Some(true) => found.add(parts),
                    Some(false) => {}
                    None => is_in_doubt = true,
                }
                if found.is_full() {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        if lines().all(|(_, line)| count_choices(line, 0, &mut self.env(position), &mut 0)) {
            let is_full = try_all(&self.game)?;
            return if is_in_doubt && !is_full { Err(no_sums()) } else { Ok(found.moves) };
        }
        let formulas = self.theorem.solution().exprs();
        let guessed = || likely::from_formulas(rules, &formulas, &self.env(position), value);
        // A likely choice may be one that cannot be worked out, such as 2 to a vast power.
        let mut try_likely = |rules| match try_all(&CompiledGame::new(rules)?) {
            Err(error) if error.kind() == ErrorKind::Unsettled => Ok(false),
            tried => tried,
        };
        if try_likely(likely::near_the_ends(rules, self.edge()))? || try_likely(guessed())? {
            return Ok(found.moves);
        }
        let planned = || match wanted {
            1 => self.planned(position, player, goal, budget),
            _ => Ok(None),
        };
        let needs_plan = formulas.iter().any(|formula| has_product(formula));
        if needs_plan && let Some(parts) = planned()? {
            return Ok(vec![parts]);
        }
        // The automaton of a formula about digits is far smaller than those of its terms.
        let solution =
            match (!rules.splits()).then(|| as_automaton(&self.theorem, budget)).flatten() {
                Some((automaton, output)) => Solution::Automaton { automaton, output },
                None => self.theorem.solution().clone(),
            };
        let mut solver = FormulaSolver::new(solution.numeration(), budget);
        let decided = lines().try_for_each(|(index, _)| match found.is_full() {
            true => Ok(()),
            false => {
                self.decide((&mut solver, &solution), index, position, player, goal, &mut found)
            }
        });
        match decided {
            Err(error) if error.kind() == ErrorKind::Unsettled && !needs_plan => {
                planned()?.map(|parts| vec![parts]).ok_or(error)
            }
            decided => decided.map(|()| found.moves),
        }
    }

    /// If a pile can be split to some effect, it can be with one part this small.
    fn edge(&self) -> usize {
        match self.theorem.solution() {
            Solution::Table(table) => table.entries.len() + EDGE,
            _ => EDGE,
        }
    }

    /// Asks the decision procedure for the choices of one line.
    fn decide(
        &self,
        (solver, solution): (&mut FormulaSolver, &Solution),
        line: usize,
        position: &[BigInt],
        player: Player,
        goal: &Goal,
        found: &mut Found,
    ) -> Result<()> {
        let theorem = &self.theorem;
        let (rules, mut env) = (theorem.solved_rules(), self.env(position));
        let line = &rules.moves[line];
        let mut given = Values::new();
        for name in names(rules) {
            given.insert(name.clone(), Expr::name(name).evaluate(&env)?);
        }
        let aim = match (goal, solution.candidate(rules)) {
            (Goal::Grundy(value), Some(Candidate::Value(valuation))) => {
                given.insert("#wanted".to_owned(), value.clone());
                valuation.is(rules, &line.parts, &Expr::name("#wanted"))
            }
            (Goal::Win, Some(candidate))
                if line.parts.len() == 1 || theorem.solution().gives_values() =>
            {
                candidate.is_lost_by(rules, &line.parts, Some(player.opponent()))
            }
            (Goal::Win, Some(Candidate::Losing(_))) if found.wanted == 1 && has_values(rules) => {
                let losing = theorem.solution().exprs().pop().ok_or_else(no_sums)?;
                halving::is_lost(rules, losing, &line.parts).into()
            }
            (Goal::Win, Some(_)) => return Err(no_sums()),
            _ => return Err(Error::unsettled("there are too many moves to try")),
        };
        let is_legal = allowed(rules, line);
        // The procedure's unknowns are natural numbers, so count from the start of each range.
        let mut choices: Vec<(String, Expr)> = Vec::new();
        for each in &line.loops {
            let earlier = |name: &str| {
                choices.iter().find(|(known, _)| known == name).map(|(_, term)| term.clone())
            };
            let start = match each.range.substitute(&earlier) {
                Range::Interval(low, _) => low,
                Range::Set(items) if !items.is_empty() => Expr::call(Function::Min, items),
                _ => 0.into(),
            };
            choices.push((each.name.clone(), start + Expr::name(format!("#{}", each.name))));
        }
        let question = Formula::from(&is_legal).and(aim).with(choices.clone());
        // Several choices may leave the same parts, so ask for more until no more come.
        let mut asked = found.wanted;
        loop {
            let witnesses = solver.witnesses(&question, &given, asked)?;
            for witness in &witnesses {
                for (name, term) in &choices {
                    let offset = format!("#{name}");
                    env.set(&offset, witness.get(&offset).cloned().unwrap_or_default());
                    env.set(name, term.evaluate(&env)?);
                }
                let part =
                    |part: &Vec<Expr>| part.iter().map(|number| number.evaluate(&env)).collect();
                let parts: Parts = line.parts.iter().map(part).collect::<Result<_>>()?;
                if !is_legal.holds(&env)? || self.reaches(&parts, player, goal)? != Some(true) {
                    return Err(Error::unsettled(
                        "the move that the theorem gave did not pass its check",
                    ));
                }
                found.add(parts);
            }
            if found.is_full() || witnesses.len() < asked {
                return Ok(());
            }
            if asked > 4 * FEW {
                return Err(Error::unsettled("there are too many ways to make the same moves"));
            }
            asked *= 4;
        }
    }
}

fn no_sums() -> Error {
    Error::unsettled("the theorem does not give the type of every sum that a move leaves")
}

/// Counts the choices of the line's `for` names from `level` on into `count`,
/// and says whether they are few.
fn count_choices(line: &MoveRule, level: usize, env: &mut Env, count: &mut usize) -> bool {
    let Some(each) = line.loops.get(level) else { return true };
    if let Range::Interval(low, high) = &each.range
        && (high.clone() - low).evaluate(env).is_ok_and(|length| length > FEW.into())
    {
        return false;
    }
    // Finding the divisors of a large number is slow, and may be out of reach.
    if let Range::Divisors(number) = &each.range
        && number.evaluate(env).is_ok_and(|number| number.bits() > QUICKLY_FACTORED_BITS)
    {
        return false;
    }
    each.range.members(env).unwrap_or_default().into_iter().all(|member| {
        *count += 1;
        env.set(&each.name, member);
        *count <= FEW && count_choices(line, level + 1, env, count)
    })
}
