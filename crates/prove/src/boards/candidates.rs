//! The arguments that are tried, the plainest first.

use grundy_core::Player;
use grundy_expr::term::Letter;
use grundy_expr::{Env, Expr};
use grundy_kernel::boards::{
    Argument, BoardModel, CELL, Case, Filling, Flip, Instance, Mirror, Symmetry, Types,
};
use grundy_kernel::{Checked, Decider};

use super::{Survey, clause, images, passable, rehearsal};
use crate::algebra::{difference, distinct, simplify};

const FLIPS: [Flip; 5] =
    [Flip::HalfTurn, Flip::LeftRight, Flip::TopBottom, Flip::Diagonal, Flip::OtherDiagonal];
const MOST_OPENINGS: usize = 12;

impl Survey<'_> {
    /// Tries pairings, mirrors and stealing, then symmetries that exchange the players.
    pub fn try_all(&mut self, decider: &mut Decider) -> Checked {
        self.obstacles.clear();
        self.try_pairings(decider)?;
        self.try_mirrors(decider)?;
        let (model, filling) = (self.model, filling(self.model));
        if let Some(filling) = filling.filter(|_| !model.ends().is_empty()) {
            let tried = self.consider(Argument::Stealing(filling), decider);
            self.note("stealing fails", tried)?;
        }
        let is_fair = Types::such_that(|left, right| left == right);
        for symmetry in symmetries(model, &[&[Flip::None], &FLIPS[..]].concat()) {
            if self.sizes.may_learn(is_fair) {
                let fairness = images::fairness(model, symmetry, filling, decider);
                passable(fairness.and_then(|it| self.consider(Argument::Fairness(it), decider)))?;
            }
        }
        Ok(())
    }

    pub fn try_pairings(&mut self, decider: &mut Decider) -> Checked {
        self.try_walks(decider)?;
        filling(self.model).map_or(Ok(()), |filling| self.try_blocking(filling, decider))
    }

    pub fn try_mirrors(&mut self, decider: &mut Decider) -> Checked {
        // The move of a lone token has no image.
        if self.found.iter().any(|it| matches!(it.1, Argument::Pairing(_) | Argument::Onward(_))) {
            return Ok(());
        }
        let model = self.model;
        let copiers = &Player::BOTH[..if model.played().is_impartial() { 1 } else { 2 }];
        let plain = |symmetry| {
            copiers.iter().map(move |&copier| Mirror {
                symmetry,
                copier,
                opening: None,
                replies: Vec::new(),
            })
        };
        let plain: Vec<Mirror> = symmetries(model, &FLIPS).into_iter().flat_map(plain).collect();
        let all = Player::BOTH.map(|player| openings(model, player));
        let opened = plain.iter().flat_map(|mirror| {
            all[mirror.copier as usize]
                .iter()
                .map(|it| Mirror { opening: Some(it.clone()), ..mirror.clone() })
        });
        for (at, mirror) in plain.iter().cloned().chain(opened).enumerate() {
            let Mirror { symmetry, copier, .. } = mirror;
            let types = Types::won_by(copier, mirror.opening.is_some());
            let samples = || self.sizes.middling(types, symmetry.flip);
            let is_hopeful = || self.is_thorough || rehearsal::may_work(&mirror, model, samples());
            if at == 0 || self.sizes.may_learn(types) && is_hopeful() {
                let mirror = images::mirror(model, symmetry, (copier, mirror.opening), decider);
                let tried = mirror.and_then(|it| self.consider(Argument::Mirror(it), decider));
                if at == 0 {
                    self.note("a mirror fails", tried)
                } else {
                    passable(tried).map(drop)
                }?;
            }
        }
        Ok(())
    }

    pub(super) fn note(&mut self, lead: &str, tried: Checked) -> Checked {
        if let Err(refusal) = &tried {
            self.obstacles.push(format!("{lead} because {}", clause(refusal)));
        }
        passable(tried).map(drop)
    }
}

/// The letters that `player` writes.
fn written_by(model: &BoardModel, player: Player) -> Vec<Letter> {
    let writes = |case: &Case, letter: Letter| case.writes[usize::from(letter)] != false.into();
    model.letters().filter(|&it| model.moves(player).iter().any(|case| writes(case, it))).collect()
}

fn filling(model: &BoardModel) -> Option<Filling> {
    let [left, right] = Player::BOTH.map(|player| written_by(model, player));
    let (&[left], &[right]) = (&left[..], &right[..]) else { return None };
    let empty = model.letters().find(|&it| it != left && model.futures(it).has(left))?;
    Some(Filling { empty, stones: [left, right] })
}

fn symmetries(model: &BoardModel, flips: &[Flip]) -> Vec<Symmetry> {
    let letters: Vec<_> = model.letters().filter(|&it| it != model.alphabet().wall()).collect();
    let pairs =
        letters.iter().flat_map(|&b| letters.iter().filter(move |&&a| a < b).map(move |&a| [a, b]));
    // Letters that are exchanged must have alike futures.
    let is_alike =
        |[a, b]: &[Letter; 2]| model.futures(*a).0.count_ones() == model.futures(*b).0.count_ones();
    let exchanges: Vec<_> = [None].into_iter().chain(pairs.filter(is_alike).map(Some)).collect();
    let is_word = model.is_word();
    let flips =
        flips.iter().filter(|flip| !is_word || [Flip::None, Flip::LeftRight].contains(flip));
    flips
        .flat_map(|&flip| exchanges.iter().map(move |&exchanged| Symmetry { flip, exchanged }))
        .collect()
}

/// Each short move of `player`'s, laid as near the centre as it goes.
pub fn openings(model: &BoardModel, player: Player) -> Vec<Instance> {
    let mut all = Vec::new();
    for (at, case) in model.moves(player).iter().enumerate() {
        let Some(frame) = &case.frame else { continue };
        for [choice, last] in [[1, 1], [2, 2], [1, 2], [2, 1], [0, 0], [3, 3]] {
            let mut values = vec![Expr::from(choice); case.names.len() - 1];
            values.push(last.into());
            let choices = values.clone();
            let chosen = |it: &Expr| it.substitute_all(&case.names, &choices);
            for (side, name) in frame.place.iter().enumerate() {
                let extent = difference(&frame.corners[3][side], &frame.corners[0][side]);
                let first = simplify(&(model.sides()[side].clone() + 1 - chosen(&extent))) / 2;
                let place = case.names.iter().position(|it| it == name).unwrap_or_default();
                values[place] = simplify(&(first + chosen(&frame.shift)));
            }
            all.push(Instance { case: at, values });
        }
    }
    let (mut all, mut seen) = (distinct(all), Vec::new());
    // Many ways of one line lay the same cells.
    all.retain(|opening| {
        let case = &model.moves(player)[opening.case];
        let look = (case.line, appearance(&case.with(&opening.values), model));
        let is_new = !seen.contains(&look);
        seen.push(look);
        is_new
    });
    all.truncate(MOST_OPENINGS);
    all
}

/// What an opening writes on one board.
fn appearance(opening: &Case, model: &BoardModel) -> Vec<bool> {
    let mut env = Env::new();
    for name in model.names() {
        env.set(name, if model.sides().contains(&Expr::name(name)) { 8_u32 } else { 3 });
    }
    let mut look = Vec::new();
    for cell in 0..64_u32 {
        env.set(CELL[0], cell / 8 + 1);
        env.set(CELL[1], cell % 8 + 1);
        look.extend(opening.writes.iter().map(|cells| cells.holds(&env) == Ok(true)));
    }
    look
}
