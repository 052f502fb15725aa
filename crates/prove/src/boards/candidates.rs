//! The arguments that are tried, the plainest first.

use grundy_core::Player;
use grundy_expr::term::Letter;
use grundy_expr::{Env, Expr};
use grundy_kernel::boards::{
    Argument, BoardModel, CELL, Case, Filling, Flip, Instance, Mirror, Symmetry, Types,
};
use grundy_kernel::{Checked, Decider, Refusal};

use super::{Survey, clause, images, passable};
use crate::algebra::{difference, distinct, simplify};

const FLIPS: [Flip; 5] =
    [Flip::HalfTurn, Flip::LeftRight, Flip::TopBottom, Flip::Diagonal, Flip::OtherDiagonal];
const MOST_OPENINGS: usize = 12;

impl Survey<'_> {
    /// Tries mirrors, then stealing, then symmetries that exchange the players.
    pub fn try_all(&mut self, decider: &mut Decider) -> Checked {
        self.obstacles.clear();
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

    pub fn try_mirrors(&mut self, decider: &mut Decider) -> Checked {
        let (model, mut mirrors) = (self.model, Vec::new());
        let copiers = &Player::BOTH[..if model.played().is_impartial() { 1 } else { 2 }];
        let mut first = Err(Refusal::Unfit("the image of a move is not a move"));
        for symmetry in symmetries(model, &FLIPS) {
            for &copier in copiers {
                let mirror = images::mirror(model, symmetry, (copier, None), decider);
                let Some(mirror) = passable(mirror)? else { continue };
                let tried = self.consider(Argument::Mirror(mirror.clone()), decider);
                passable(tried.clone())?;
                first = if mirrors.is_empty() { tried } else { first };
                mirrors.push(mirror);
            }
        }
        for mirror in mirrors {
            for opening in openings(model, mirror.copier) {
                let mirror = Mirror { opening: Some(opening), ..mirror.clone() };
                passable(self.consider(Argument::Mirror(mirror), decider))?;
            }
        }
        self.note("a mirror fails", first)
    }

    fn note(&mut self, lead: &str, tried: Checked) -> Checked {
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
    let is_word = model.sides()[0].as_number().is_some();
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
        for choice in [1, 2, 0, 3] {
            let mut values = vec![Expr::from(choice); case.names.len()];
            let chosen =
                |it: &Expr| it.substitute_all(&case.names, &vec![choice.into(); case.names.len()]);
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
