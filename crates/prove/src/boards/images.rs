//! Guessing which move is the image of which.

use grundy_core::Player;
use grundy_expr::{Env, Expr};
use grundy_kernel::boards::{
    BoardModel, CELL, Case, Fairness, Filling, Instance, Mirror, Symmetry,
};
use grundy_kernel::library::Cell;
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_logic::Formula;

use super::passable;
use crate::algebra::simplify;

/// `copier` answers each move with its image, after `opening` if there is one.
pub fn mirror(
    model: &BoardModel,
    symmetry: Symmetry,
    (copier, opening): (Player, Option<Instance>),
    decider: &mut Decider,
) -> Checked<Mirror> {
    let replies = answers(model, symmetry, copier, decider)?;
    Ok(Mirror { symmetry, copier, opening, replies })
}

pub(super) fn fairness(
    model: &BoardModel,
    symmetry: Symmetry,
    filling: Option<Filling>,
    decider: &mut Decider,
) -> Checked<Fairness> {
    let moves = [
        answers(model, symmetry, Player::Right, decider)?,
        answers(model, symmetry, Player::Left, decider)?,
    ];
    let goals =
        Fairness::goals(model).map(|(goal, all)| image(goal, &all, symmetry, model, decider));
    Ok(Fairness { symmetry, moves, goals: goals.collect::<Checked<_>>()?, filling })
}

fn answers(
    model: &BoardModel,
    symmetry: Symmetry,
    player: Player,
    decider: &mut Decider,
) -> Checked<Vec<Instance>> {
    let theirs = model.moves(player.opponent()).iter();
    theirs.map(|case| image(case, model.moves(player), symmetry, model, decider)).collect()
}

/// One of `others` that is the image of `case`; or else one that is so wherever its own
/// conditions on the place and the size allow it.
fn image(
    case: &Case,
    others: &[Case],
    symmetry: Symmetry,
    model: &BoardModel,
    decider: &mut Decider,
) -> Checked<Instance> {
    let [rows, cols] = model.sides().clone();
    let square = if symmetry.flip.needs_square() { rows.equals(cols) } else { true.into() };
    let (sizes, mut doubtful) = (Formula::from(model.domain().clone().and(square)), None);
    for (at, other) in others.iter().enumerate() {
        for values in placements(case, other, symmetry, model) {
            if !writes_alike(case, (other, &values), symmetry, model) {
                continue;
            }
            let mut image = other.with(&values);
            let mut is_image = |image: &Case| {
                let takes = sizes.clone().implies(symmetry.takes(case, image, model));
                passable(decider.valid(&takes)).map(|valid| valid.is_some())
            };
            if is_image(&image)? {
                return Ok(Instance { case: at, values });
            }
            image.when = Expr::from(true).into();
            if doubtful.is_none() && is_image(&image)? {
                doubtful = Some(Instance { case: at, values });
            }
        }
    }
    doubtful.ok_or(Refusal::Unfit("the image of a move is not a move"))
}

/// Values for the names of `other` that lay its pattern on the image of that of `case`.
fn placements(case: &Case, other: &Case, symmetry: Symmetry, model: &BoardModel) -> Vec<Vec<Expr>> {
    let same: Vec<Expr> = case.names.iter().map(Expr::name).collect();
    let (Some(own), Some(theirs), true) =
        (&case.frame, &other.frame, same.len() == other.names.len())
    else {
        return (same.len() == other.names.len()).then_some(same).into_iter().collect();
    };
    let env = sample(case, model);
    let value = |cell: &Cell| cell.each_ref().map(|it| it.evaluate(&env).ok());
    let (mut all, mut seen) = (Vec::new(), Vec::new());
    for (first, last) in own.corners.iter().zip(own.corners.iter().rev()) {
        let [first, last] = [first, last].map(|it| symmetry.flip.image(it, model.sides()));
        let shift = theirs.shift.substitute_all(&other.names, &same);
        let values = other.names.iter().zip(&same).map(|(name, same)| {
            let side = theirs.place.iter().position(|it| it == name);
            side.map_or(same.clone(), |side| simplify(&(first[side].clone() + &shift)))
        });
        let values: Vec<Expr> = values.collect();
        let end = theirs.corners[3].each_ref().map(|it| it.substitute_all(&other.names, &values));
        if value(&end) == value(&last) && !seen.contains(&value(&first)) {
            seen.push(value(&first));
            all.push(values);
        }
    }
    all
}

/// A large square, with the names of `case` all different.
fn sample(case: &Case, model: &BoardModel) -> Env {
    let mut env = Env::new();
    for (name, value) in model.names().iter().chain(&case.names).zip((5..).step_by(7)) {
        let is_side = model.sides().contains(&Expr::name(name));
        env.set(name, if is_side { 1000_u32 } else { value });
    }
    env
}

/// A quick test, at the corners of one place, that `other` writes the image of what `case` does.
fn writes_alike(
    case: &Case,
    (other, values): (&Case, &[Expr]),
    symmetry: Symmetry,
    model: &BoardModel,
) -> bool {
    let own = sample(case, model);
    let bound = |names: &[&str], values: &[Expr], env: &Env| {
        let value = |it: &Expr| it.evaluate(&own).unwrap_or_default();
        names.iter().zip(values).fold(env.clone(), |env, (name, it)| env.with(name, value(it)))
    };
    let theirs = bound(&other.names.iter().map(String::as_str).collect::<Vec<_>>(), values, &own);
    case.frame.iter().flat_map(|frame| &frame.corners).all(|corner| {
        let (here, there) = (
            bound(&CELL, corner, &own),
            bound(&CELL, &symmetry.flip.image(corner, model.sides()), &theirs),
        );
        model.letters().all(|letter| {
            let image = &other.writes[usize::from(symmetry.letter(letter))];
            case.writes[usize::from(letter)].holds(&here) == image.holds(&there)
        })
    })
}
