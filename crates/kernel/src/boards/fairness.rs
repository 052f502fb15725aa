//! A symmetry of the start that exchanges the players. It takes the tree of play where Left
//! starts to that where Right does, so the starter fares the same in both.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_rulebook::Winner;

use super::case::{Case, Instance};
use super::{BoardModel, End, Filling, Hypothesis, Symmetry};
use crate::Checked;
use crate::refusal::require;

const UNLIKE: &str = "the players' goals are not alike";

#[derive(Clone, Debug)]
pub struct Fairness {
    pub symmetry: Symmetry,
    /// For each case of Left's moves and then of Right's, the other's move that is its image.
    pub moves: [Vec<Instance>; 2],
    /// For each of the [`Fairness::goals`], its image among its counterparts.
    pub goals: Vec<Instance>,
    /// Goals that name a player are tested in order. This shows that no two are met at once.
    pub filling: Option<Filling>,
}

impl Fairness {
    /// Each ending that is not `stuck`, with those that may be its image.
    pub fn goals(model: &BoardModel) -> impl Iterator<Item = (&Case, Vec<Case>)> {
        model.ends().iter().filter_map(|end| {
            let answers = |other: &&End| match end.winner {
                Winner::Player(player) => other.winner == Winner::Player(player.opponent()),
                _ => other.line == end.line,
            };
            let others = model.ends().iter().filter(answers).filter_map(|it| it.case.clone());
            Some((end.case.as_ref()?, others.collect()))
        })
    }

    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        let (symmetry, ends) = (self.symmetry, model.ends());
        let is_symmetric = model.everywhere(symmetry.keeps(model.start(), model));
        let mut all = vec![
            symmetry.suits(model)?,
            Hypothesis::new(is_symmetric, "the start is not symmetric"),
        ];
        let mut add =
            |case: &Case, others: &[Case], image: Option<&Instance>, otherwise| -> Checked {
                let image = image.map(|it| model.instance(others, it, &case.names)).transpose()?;
                let takes = image.map(|image| symmetry.takes(case, &image, model));
                all.push(Hypothesis::new(takes.unwrap_or(Expr::from(false).into()), otherwise));
                Ok(())
            };
        for player in Player::BOTH {
            let (others, images) = (model.moves(player.opponent()), &self.moves[player as usize]);
            for (at, case) in model.moves(player).iter().enumerate() {
                add(case, others, images.get(at), "the players' moves are not alike")?;
            }
        }
        for (at, (goal, others)) in Self::goals(model).enumerate() {
            add(goal, &others, self.goals.get(at), UNLIKE)?;
        }
        if ends.iter().any(|end| matches!(end.winner, Winner::Player(_))) {
            let is_drawn = ends.last().is_some_and(|last| last.winner == Winner::Nobody);
            require(is_drawn && self.filling.is_some(), UNLIKE)?;
            for filling in self.filling.iter() {
                all.extend(filling.hypotheses(model)?);
            }
        }
        // Rules whose play can return to a position are bad input, unless they allow it.
        all.extend(model.play_ends().filter(|_| !model.played().book.is_endless));
        Ok(all)
    }
}
