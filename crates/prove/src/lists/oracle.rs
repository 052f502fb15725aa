//! Who wins a list of any length, and by which move, from a theorem.

use grundy_core::{Budget, Error, Player, Result};
use grundy_expr::{Expr, Value};
use grundy_kernel::lists::{ListGame, ListPlan, Scene, names};
use grundy_kernel::{Checked, Decider, Refusal, Theorem};
use grundy_logic::{Formula, Values};
use grundy_rulebook::{Game, State};

use super::concrete::{Concrete, stages};

/// A theorem, for one of the games that it is about.
pub struct ListOracle {
    pub theorem: Theorem<ListGame>,
    pub game: Game,
}

fn turn<T>(both: &[T], player: Player) -> &T {
    &both[if player == Player::Left { 0 } else { both.len() - 1 }]
}

impl ListOracle {
    /// Whether `player` wins moving first, if the theorem speaks of this legal position.
    pub fn wins(&self, state: &State, player: Player) -> Result<Option<bool>> {
        let statement = self.theorem.statement();
        let letters = state.cells().map_or(&[][..], |word| &word.letters);
        let holds = |term| self.game.at(state, |interpreter| interpreter.holds(term));
        let is_covered = letters.iter().all(|it| self.theorem.game().letters().contains(it))
            && statement.within.as_ref().map_or(Ok(true), holds)?;
        is_covered.then(|| holds(turn(&statement.wins, player))).transpose()
    }

    /// What a winning move leaves, where `player` has one.
    pub fn winning_move(
        &self,
        state: &State,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let plan = turn(&self.theorem.statement().plans, player);
        let is_careless = |term| self.game.at(state, |interpreter| interpreter.holds(term));
        if self.game.ending(state, player)?.is_some() {
            return Ok(None);
        }
        if plan.careless.as_ref().map_or(Ok(false), is_careless)? {
            return Ok(self.game.options(state, player, 1)?.concat().pop());
        }
        self.by_plan(plan, Concrete::new(&self.game, state), player, budget).map_err(|refusal| {
            match refusal {
                Refusal::Stopped(error) => error,
                _ => Error::unsettled("the winning move was not found"),
            }
        })
    }

    fn by_plan(
        &self,
        plan: &ListPlan,
        mut at: Concrete,
        player: Player,
        budget: &Budget,
    ) -> Checked<Option<State>> {
        at.measure(plan)?;
        let mut found = Vec::new();
        let is_known = |at: &Concrete, expr: &Expr| {
            let is_general = |name: &str| [names::INDEX, names::MEMBER].contains(&name);
            let is_of_others = |name| names::number_in(name, names::of_others).is_some();
            expr.free_names()
                .into_iter()
                .all(|it| is_general(it) || is_of_others(it) || at.env.get(it).is_some())
        };
        for (member, pick) in plan.picks.iter().enumerate() {
            if pick.exprs().into_iter().all(|expr| is_known(&at, expr))
                && let Some((place, _)) =
                    at.candidates(pick)?.into_iter().min_by(|a, b| a.1.cmp(&b.1))
            {
                at.set_aside(member, place);
                found.push(member);
            }
        }
        let other_wins = turn(&self.theorem.statement().wins, player.opponent());
        for planned in &plan.moves {
            let is_possible = planned.members.iter().all(|it| found.contains(it));
            if !is_possible || !planned.choices.iter().flatten().all(|it| is_known(&at, it)) {
                continue;
            }
            let mut scene = Scene::new(self.theorem.game(), found.clone())?;
            let applied = scene.planned_move(planned, plan)?;
            let wins =
                applied.is_legal.clone().and(scene.after(&applied.results, other_wins)?.negated());
            let (sentence, stages) = (&scene.sentence, stages(&scene.sentence, &applied.open));
            // A move that is not legal may leave what has no value.
            match at.define(sentence, stages[0].iter().copied()) {
                Err(fault) if !fault.is_limit() => continue,
                defined => defined?,
            }
            if !applied.open.is_empty() {
                let value = |name: &str| match at
                    .env
                    .get(name)
                    .filter(|_| !applied.open.iter().any(|it| it == name))?
                {
                    Value::Number(number) => Some((name.to_owned(), number.clone())),
                    Value::Set(_) => None,
                };
                let goal = sentence.expanded(&wins);
                let known: Values = goal.free_names().into_iter().filter_map(value).collect();
                let goal = Formula::from(goal);
                let choices =
                    Decider::new(budget).ask(&goal, |solver| solver.witnesses(&goal, &known, 1))?;
                let Some(choices) = choices.first() else { continue };
                applied
                    .open
                    .iter()
                    .for_each(|it| at.env.set(it, choices.get(it).cloned().unwrap_or_default()));
                at.define(sentence, 0..sentence.definitions.len())?;
            }
            if wins.holds(&at.env)? {
                return Ok(Some(at.result(&applied)?));
            }
        }
        Err(Refusal::Unfit("no move of the plan wins"))
    }
}
