//! Why a winner does not go round in circles.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_logic::Formula;
use grundy_rules::{DrawingRules, Rules};
use grundy_walk::Verdict;

use super::DrawStatement;
use crate::conditions::{at, can_move, each_at, is_below, is_natural, legal, names, some_move};
use crate::consequences::{Aim, Case, Plan, When, has_value};
use crate::methods::induction::play_ends;
use crate::refusal::require;
use crate::{Checked, Decider};

/// A *rank* is a list of numbers that are never negative, compared in dictionary order.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// Every move lowers it, so no play is endless.
    EveryMove(Vec<Expr>),
    /// The winner can lower it, and the loser cannot raise it.
    EachTurn(Vec<Expr>),
    /// Whatever the loser does, the winner can leave a loss of lower rank than the last.
    EachRound(Vec<Expr>),
}

impl Progress {
    pub fn rank(&self) -> &[Expr] {
        let (Self::EveryMove(rank) | Self::EachTurn(rank) | Self::EachRound(rank)) = self;
        rank
    }
}

impl DrawStatement {
    /// Where the rank of `winner`'s progress is looked at.
    pub fn ranked(&self, winner: Player) -> Expr {
        let lost = self.region(winner.opponent(), Verdict::Loss).clone();
        match self.side(winner).progress {
            Progress::EveryMove(_) => true.into(),
            Progress::EachTurn(_) => lost.or(self.region(winner, Verdict::Win).clone()),
            Progress::EachRound(_) => lost,
        }
    }

    /// That `winner` makes progress, unless every move does. Named moves are taken to do
    /// their duty.
    pub fn progress_conditions(&self, rules: &Rules, winner: Player) -> Vec<Formula> {
        let (side, loser) = (self.side(winner), Some(winner.opponent()));
        let (rank, duty) = (side.progress.rank(), self.duty(winner, Verdict::Win));
        let lost = self.region(winner.opponent(), Verdict::Loss);
        let where_legal = |condition: &Expr| Formula::from(legal(rules).and(condition.clone()));
        let doubtful = rank.iter().filter(|term| !is_natural(term));
        let is_natural = Expr::all(doubtful.map(|term| term.clone().at_least(0)));
        let mut all = vec![where_legal(&self.ranked(winner)).implies(is_natural)];
        if let Progress::EachRound(_) = side.progress {
            // The last rank gets names of its own, so that two moves do not confuse it.
            let marks: Vec<String> = (0..rank.len()).map(|at| format!("#rank{at}")).collect();
            let last: Vec<Expr> = marks.iter().map(Expr::name).collect();
            let is_lower = |part: &[Expr]| is_below(&each_at(rules, rank, part), &last, false);
            let replies = match &side.winning {
                Some(cases) => each_chosen(rules, cases, &duty.aim, is_lower).into(),
                None => some_move(rules, Some(winner), |parts| {
                    at(rules, lost, &parts[0]).and(is_lower(&parts[0])).into()
                }),
            };
            let replies =
                if rules.misere { can_move(rules, winner).implies(replies) } else { replies };
            let escapes = some_move(rules, loser, |parts| {
                let names = rules.position.iter().chain(&marks);
                !replies.clone().with(names.zip(parts[0].iter().chain(rank).cloned()))
            });
            all.push(where_legal(lost).implies(!escapes));
            return all;
        }
        let raises = |parts: &[Vec<Expr>]| {
            Formula::from(is_below(rank, &each_at(rules, rank, &parts[0]), false))
        };
        all.push(where_legal(lost).implies(!some_move(rules, loser, raises)));
        if side.winning.is_none() {
            let advances = some_move(rules, Some(winner), |parts| duty.aim.at(rules, parts).into());
            all.push(duty.scope(rules).implies(advances));
        }
        all
    }
}

/// That whichever move `cases` may choose leaves a position that `is_good`.
fn each_chosen(
    rules: &Rules,
    cases: &[Case],
    aim: &Aim,
    is_good: impl Fn(&[Expr]) -> Expr,
) -> Expr {
    let (is_by_trial, mut earlier) = (Plan::is_by_trial(cases), Vec::new());
    Expr::all(cases.iter().map(|Case { when, choice, .. }| {
        let mut chosen = Expr::all(earlier.clone()).and(choice.serves(rules, aim));
        if let (When::If(test), false) = (when, is_by_trial) {
            chosen = chosen.and(test.clone());
            earlier.push(test.negated());
        }
        chosen.negated().or(is_good(&choice.parts(rules)[0]))
    }))
}

pub(super) fn verify(
    game: &DrawingRules,
    statement: &DrawStatement,
    winner: Player,
    decider: &mut Decider,
) -> Checked {
    let (rules, progress) = (&game.rules, &statement.side(winner).progress);
    if let Progress::EveryMove(measure) = progress {
        return play_ends(rules, measure, decider);
    }
    require(game.is_endless, "play must end, as the rules do not call endless play a draw")?;
    let ranked = legal(rules).and(statement.ranked(winner));
    for term in progress.rank() {
        require(!term.is_condition(), "a rank is made of numbers")?;
        has_value(term, &ranked, &names(rules), decider)?;
    }
    decider.all_valid(&statement.progress_conditions(rules, winner))
}
