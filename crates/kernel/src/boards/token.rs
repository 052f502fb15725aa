//! The pairing strategy for a token that never returns to a cell.
//!
//! The hypotheses say that there is at most one token; that every move takes it to an empty
//! cell, spends the cell that it leaves, and changes nothing else; and that from each cell
//! which the opponent can reach, the winner may step to its partner. The winner always does.
//! So with the opponent to move, each empty cell within reach has an empty partner, and the
//! winner is never stuck. Each move uses up an empty cell, so play ends.

use grundy_core::Player;
use grundy_expr::term::{Cells, Letter, Offset};
use grundy_expr::{Env, Expr};
use grundy_logic::Formula;
use grundy_rulebook::Winner;

use super::case::{Case, any_cell, at};
use super::pairs::{Pairs, each_cell, is_of_cell, shifted};
use super::terms::{is_on, same};
use super::{BoardModel, Hypothesis};
use crate::Checked;
use crate::library::Cell;
use crate::refusal::require;

const NO_WALK: &str = "a move is not just to take one token to an empty cell, for good";
/// A second cell, beside the one that a formula is about.
pub(super) const OTHER: [&str; 2] = ["@other row", "@other col"];

/// The letters of a game with one token, and where that starts. It may be beyond the edge.
#[derive(Clone, Debug)]
pub struct Token {
    pub letter: Letter,
    pub empty: Letter,
    pub start: Cell,
}

#[derive(Clone, Debug)]
pub struct Pairing {
    pub token: Token,
    pub winner: Player,
    /// Whether the winner starts, by the step to the partner of the token's cell.
    pub opens: bool,
    pub pairs: Pairs,
    /// The opponent lands only on these cells, and the winner only on the others. With
    /// none, the opponent may reach any.
    pub reach: Option<Expr>,
}

/// The cells at which `case` takes no letter but this.
pub(super) fn needs(case: &Case, letter: Letter, model: &BoardModel) -> Formula {
    Formula::all(model.letters().filter(|&it| it != letter).map(|it| case.forbids(it)))
}

/// Those of a line that both players have are given once.
pub(super) fn all_moves(model: &BoardModel) -> impl Iterator<Item = &Case> {
    let [left, right] = Player::BOTH.map(|player| model.moves(player));
    left.iter().chain(right.iter().filter(|case| left.iter().all(|it| it.line != case.line)))
}

fn with_other(formula: impl Into<Formula>) -> Formula {
    at(formula, &OTHER.map(Expr::name))
}

impl Token {
    pub(super) fn lands(&self, case: &Case, model: &BoardModel) -> Formula {
        case.writes(self.letter).and(needs(case, self.empty, model))
    }

    pub(super) fn leaves(&self, case: &Case, model: &BoardModel) -> Formula {
        let others = model.letters().filter(|&it| it != self.letter);
        Formula::any(others.map(|it| case.writes(it))).and(needs(case, self.letter, model))
    }

    /// That the game is a walk of this token, whoever wins it.
    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        require(!model.played().misere, "in misère play, the winner is left with the last move")?;
        let is_usual = |end: &super::End| end.case.is_none() && end.winner == Winner::Mover;
        require(model.ends().iter().all(is_usual), "an ending may go against the pairing")?;
        let are_letters = model.letters().contains(&self.letter.max(self.empty));
        require(are_letters && self.letter != self.empty, NO_WALK)?;
        let is_place = self.start.iter().all(|it| !it.is_condition() && model.is_about(it, &[]));
        require(is_place, "this is no cell")?;
        let is_alone =
            Formula::from(starts_as(self.letter, model)).iff(same(&any_cell(), &self.start));
        let mut all =
            vec![Hypothesis::new(model.everywhere(is_alone), "there may be a second token")];
        for case in all_moves(model) {
            let (leaves, lands) = (self.leaves(case, model), self.lands(case, model));
            let changes = model.letters().map(|it| case.writes(it).and(!needs(case, it, model)));
            let is_other = same(&any_cell(), &OTHER.map(Expr::name));
            let is_on_too = with_other(lands.clone().and(is_on(&any_cell(), model.sides())));
            let once = Formula::for_all(OTHER, lands.clone().and(is_on_too).implies(is_other));
            let demands = [
                model.everywhere(Formula::any(changes).implies(leaves.clone().or(lands.clone()))),
                model.somewhere(leaves),
                model.somewhere(lands),
                model.everywhere(once),
            ];
            all.extend(demands.map(|demand| Hypothesis::new(case.always(demand), NO_WALK)));
        }
        Ok(all)
    }

    /// The cells from which `player` may step `way` to an empty cell, whatever the others hold.
    fn may_step(&self, player: Player, way: Offset, model: &BoardModel) -> Formula {
        let from = OTHER.map(Expr::name);
        let to = [from[0].clone() + way.0, from[1].clone() + way.1];
        let steps = model.moves(player).iter().map(|case| {
            let is_met = model.letters().map(|letter| {
                let is_absent = [(&from, self.letter), (&to, self.empty)]
                    .map(|(cell, there)| same(&any_cell(), cell).and((letter != there).into()));
                case.forbids(letter).implies(Expr::any(is_absent))
            });
            let is_legal = case.when.clone().and(model.everywhere(Formula::all(is_met)));
            Formula::exists(&case.names, is_legal.and(at(case.writes(self.letter), &to)))
        });
        Formula::any(steps).with(OTHER.into_iter().zip(any_cell()))
    }

    /// That each of `player`'s moves from a cell outside `reach` lands within it.
    pub(super) fn lands_within(&self, player: Player, reach: &Expr, model: &BoardModel) -> Formula {
        Formula::all(model.moves(player).iter().map(|case| {
            let is_from_outside = model.somewhere(self.leaves(case, model).and(reach.negated()));
            case.always(
                is_from_outside.implies(model.everywhere(self.lands(case, model).implies(reach))),
            )
        }))
    }
}

pub(super) fn starts_as(letter: Letter, model: &BoardModel) -> Expr {
    model.start().clone().equals(u32::from(letter))
}

impl Pairing {
    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        let (token, mut all) = (&self.token, self.token.hypotheses(model)?);
        for case in all_moves(model) {
            let clears = token.leaves(case, model).and(case.writes(token.empty));
            all.push(Hypothesis::new(case.always(model.everywhere(!clears)), NO_WALK));
        }
        let is_there = Formula::from(is_on(&token.start, model.sides()));
        let opening = same(&any_cell(), &token.start).and(self.opens.into());
        let is_empty = starts_as(token.empty, model);
        let answered =
            is_empty.clone().and(self.reach.clone().unwrap_or(true.into())).or(opening.clone());
        let mut is_safe = is_empty.or(opening);
        let mut add =
            |formula, why| all.push(Hypothesis::new(is_there.clone().implies(formula), why));
        if let Some(reach) = &self.reach {
            const STRAYS: &str = "the token does not keep to the colouring";
            require(is_of_cell(reach, model), "this is no colouring")?;
            add(token.lands_within(self.winner.opponent(), reach, model), STRAYS);
            add(at(reach.negated().or(self.opens.into()), &token.start), STRAYS);
            is_safe = is_safe.and(reach.negated());
        }
        let ways = self.pairs.ways(model)?;
        let is_paired = ways.iter().map(|(way, cells)| cells.clone().and(shifted(&is_safe, *way)));
        let answered = Formula::from(answered);
        add(
            model.everywhere(answered.clone().implies(Formula::any(is_paired))),
            "a cell has no partner",
        );
        for (way, cells) in ways {
            let may_step =
                answered.clone().and(cells).implies(token.may_step(self.winner, way, model));
            add(model.everywhere(may_step), "the step to a partner is not a move");
        }
        all.extend(self.opens.then(|| Hypothesis::new(is_there, "there is no token")));
        Ok(all)
    }

    /// The pairing on one board, of a size where the hypotheses hold.
    pub fn laid(
        &self,
        shape: (usize, usize),
        sizes: &Env,
        model: &BoardModel,
    ) -> Checked<LaidPairing> {
        let holding = |cells: &Expr| -> Checked<Vec<bool>> {
            each_cell(shape, sizes).map(|env| Ok(cells.holds(&env)?)).collect()
        };
        Ok(LaidPairing {
            token: self.token.clone(),
            start: holding(&same(&any_cell(), &self.token.start))?.iter().position(|&it| it),
            partners: self.pairs.partners(shape, sizes)?,
            starts_empty: holding(&starts_as(self.token.empty, model))?,
            reach: self.reach.as_ref().map(holding).transpose()?,
        })
    }
}

/// Cells are counted row by row.
#[derive(Clone, Debug)]
pub struct LaidPairing {
    token: Token,
    start: Option<usize>,
    partners: Vec<Option<usize>>,
    starts_empty: Vec<bool>,
    reach: Option<Vec<bool>>,
}

impl LaidPairing {
    /// Whether the pairing wins `board`, with the opponent to move.
    pub fn is_balanced(&self, board: &Cells) -> bool {
        let having =
            |letter| (0..board.letters.len()).filter(move |&at| board.letters[at] == letter);
        let reach = |cell: usize| self.reach.as_ref().map(|reach| reach[cell]);
        let is_answered = |cell: usize| {
            let is_free =
                self.partners[cell].is_some_and(|it| board.letters[it] == self.token.empty);
            self.starts_empty[cell] && (is_free || reach(cell) == Some(false))
        };
        match having(self.token.letter).collect::<Vec<_>>()[..] {
            [] => true,
            [token] => {
                self.start.is_some()
                    && reach(token) != Some(true)
                    && having(self.token.empty).all(is_answered)
            }
            _ => false,
        }
    }
}
