//! Why the strategy wins, and the theorem is right where there is no move.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_expr::term::{Op, Term};
use grundy_kernel::lists::{Duty, ListPlan, Pick, Scene, Total, names};
use grundy_prove::lists::totals;

use super::Writer;
use super::argument::{has_cases, resolved_within};
use crate::derive::{Facts, is_evident};
use crate::lists::legend::Cast;
use crate::lists::strategy;
use crate::words::say_all;

impl Writer<'_> {
    pub(super) fn plan(&mut self, player: Player, plan: &ListPlan, whose: &str) {
        let is_careless = matches!(plan.careless, Some(Term { op: Op::Bool(true), .. }));
        let stuck = "the theorem is right about a player who has no move";
        let (lead, shows) = match is_careless {
            true => (format!("Where there is no move{whose}."), stuck.to_owned()),
            false => (
                format!("From a winning position, the strategy{whose} leaves a losing one."),
                format!("one of the strategy's moves wins, and that {stuck}"),
            ),
        };
        let (told, cast) = (self.told.clone(), strategy::cast(self.legend, plan));
        let own = (0..self.steps.len())
            .filter(|&at| matches!(self.steps[at].0, Duty::Plan(own, _) if own == player));
        let cases =
            own.collect::<Vec<_>>().into_iter().map(|at| self.case(at, plan, &cast, is_careless));
        match cases.collect::<Option<Vec<_>>>() {
            Some(cases) => self.step(&lead, "", cases),
            None => {
                self.told = told;
                self.proof.step(lead, self.rests_on.decided(&shows));
            }
        }
    }

    /// Where the one pick of a plan with one move is found, or is not.
    fn case(
        &mut self,
        at: usize,
        plan: &ListPlan,
        cast: &Cast,
        is_careless: bool,
    ) -> Option<String> {
        let ((Duty::Plan(_, found), sentence, _), [_], [planned]) =
            (self.steps[at].clone(), &plan.picks[..], &plan.moves[..])
        else {
            return None;
        };
        let teller = strategy::Teller::new(self.legend, plan);
        let [(_, settled), moves @ ..] = &sentence.goals[..] else { return None };
        let [(open, wins)] = moves else {
            let why = self
                .by_top_digit(at, plan, cast)
                .or_else(|| self.argued(at, cast, &[], settled))?;
            let closing =
                match self.game().played().misere || !self.legend.book().endings.is_empty() {
                    true => "So the theorem asks for no move, and is right if there is none.",
                    false => "So the theorem does not call the position winning.",
                };
            return Some(format!(
                "Say that there is none such, so that no {} is set aside. {why} {closing}",
                self.legend.noun()
            ));
        };
        let mut scene = Scene::new(self.game(), found).ok()?;
        let applied = scene.planned_move(planned, plan).ok().filter(|_| open.is_empty())?;
        let opening = format!("Say that there is {}.", teller.pick(0));
        if is_careless {
            let legal = self.legend.shown(&scene.sentence, cast, &applied.is_legal);
            let given: Vec<Expr> =
                sentence.given.iter().map(|it| self.legend.shown(&sentence, cast, it)).collect();
            let text = format!("{opening} Then there is a move: {}.", teller.planned(planned));
            return is_evident(&given, &legal, self.budget).then_some(text);
        }
        let needs = Facts::of(&[settled.negated()]);
        let why = self.argued(at, cast, &[settled.negated()], &resolved_within(wins, &needs))?;
        let after = |(letter, term): &(String, Term)| {
            let value = scene.after(&applied.results, term).ok()?;
            Some(Expr::name(letter).equals(self.legend.shown(&scene.sentence, cast, &value)))
        };
        let after = self
            .legend
            .quantities
            .iter()
            .map(after)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.iter().any(has_cases))?;
        let tallies = self.legend.introduce(&after.iter().collect::<Vec<_>>(), &mut self.told);
        Some(format!(
            "{opening} {why} {tallies}The move is legal, and after it {}.",
            say_all(&after)
        ))
    }

    /// If the one pick is missing, and is a member with a 1 at the highest 1 of an xor.
    fn by_top_digit(&mut self, at: usize, plan: &ListPlan, cast: &Cast) -> Option<String> {
        let (_, sentence, _) = &self.steps[at];
        let is_top = |(whole, total, term): &(Expr, Total, Expr)| {
            let condition = (term.clone() ^ whole).less_than(term);
            *total == Total::Xor && plan.picks == [Pick::Such { condition, key: None }]
        };
        let (whole, ..) = totals(self.game(), plan).into_iter().find(is_top)?;
        let quantity = &plan.quantities[names::number_in(whole.as_name()?, names::whole)?];
        let (s, mut scene) = (
            self.legend.letter(&quantity.in_full(), "s"),
            Scene::new(self.game(), Vec::new()).ok()?,
        );
        let value = scene.planned(&whole, plan, None).ok()?;
        let is_0 = self.legend.shown(&scene.sentence, cast, &value).equals(0);
        let settled = self.legend.shown(sentence, cast, &sentence.goals[0].1);
        is_evident(&[is_0], &settled, self.budget).then(|| format!(
            "Then ${s} = 0$. For otherwise an odd number of the terms of ${s}$ have a 1 at its highest \
             binary 1, and xor with ${s}$ lowers such a term."
        ))
    }
}
