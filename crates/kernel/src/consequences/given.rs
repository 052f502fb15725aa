//! A strategy that is given by the user. From every N-position that has a move, it must
//! give a legal move, and every move that it allows must leave a P-position.
//!
//! Where moves split piles, a position is a sum of them in any order, and an empty
//! pile that has no move may be written or left out.

use grundy_core::{Budget, Error, Outcome, Player, Result};
use grundy_expr::defined::defined;
use grundy_expr::{Env, Expr};
use grundy_logic::Formula;
use grundy_rules::{CompiledGame, RuleSolver, Rules};
use num_bigint::BigInt;

use super::{Advice, Description, Step};
use crate::conditions::{
    can_move, can_reach, legal, names, position, same_parts, some_move, speaks_of,
};
use crate::methods::search::at_every_position;
use crate::refusal::require;
use crate::{AppliedSolution, Checked, Decider, Piles, Refusal, Theorem};

/// More parts than this have too many orders to write out.
const MOST_PARTS: usize = 5;

/// A sum of positions.
pub type Parts = Vec<Vec<BigInt>>;

/// The game in which the strategy's moves are made: piles are one game unless they split.
pub fn moving_rules(rules: &Rules, piles: Piles) -> Result<Rules> {
    if rules.splits() { Ok(rules.clone()) } else { piles.frame(rules) }
}

/// `numbers`, as positions of `rules`.
pub fn as_parts<T: Clone>(rules: &Rules, numbers: &[T]) -> Vec<Vec<T>> {
    numbers.chunks(rules.dimension()).map(<[_]>::to_vec).collect()
}

pub(super) fn verify(
    draft: &Theorem,
    strategy: &Advice,
    frame: &Rules,
    stated: &Expr,
    decider: &mut Decider,
) -> Checked {
    let (piles, names) = (draft.statement().piles, names(frame));
    let rules = &moving_rules(draft.game(), piles)?;
    let is_sound = |(test, step): &(Expr, Step)| {
        speaks_of(test, &names)
            && match step {
                Step::To(to) => {
                    to.iter().all(|part| part.len() == frame.dimension())
                        && to.iter().flatten().all(|expr| speaks_of(expr, &names))
                }
                Step::Any(wanted) => {
                    let count = wanted.names.len();
                    wanted.names == Description::new(count, |_| true.into()).names
                        && (count == frame.dimension() || rules.splits() && rules.dimension() == 1)
                        && speaks_of(&wanted.condition, &[&names[..], &wanted.names].concat())
                }
            }
    };
    require(
        rules.is_impartial() && piles != Piles::Any && strategy.cases.iter().all(is_sound),
        "a given strategy is for both players, and names the whole position",
    )?;
    let undecided = match decide(draft, strategy, rules, frame, stated, decider) {
        Err(undecided @ (Refusal::Undecided(_) | Refusal::Unconfirmed(_))) => undecided,
        decided => return decided,
    };
    let (within, budget) =
        (Rules { domain: Some(stated.clone()), ..frame.clone() }, decider.budget());
    let searched = at_every_position(rules, &within, budget, |solver, _, point| {
        let here = as_parts(rules, &point[..frame.dimension()]);
        let env = Env::of(&names, point);
        Ok(fault(solver, &here, (strategy, &env), &|error| error, budget)?.is_none())
    });
    if let Err(Refusal::Undecided(_)) = searched { Err(undecided) } else { searched }
}

fn decide(
    draft: &Theorem,
    strategy: &Advice,
    rules: &Rules,
    frame: &Rules,
    stated: &Expr,
    decider: &mut Decider,
) -> Checked {
    let applied = AppliedSolution::of(draft, frame);
    let loses = |numbers: &[Expr]| {
        let unknown = || Refusal::Undecided("the theorem does not give the type of a sum".into());
        applied.is_lost(numbers).ok_or_else(unknown)
    };
    let here = as_parts(rules, &position(frame));
    let serves = |step: &Step| {
        let to = match step {
            Step::To(to) => to.concat(),
            Step::Any(wanted) => {
                let new: Vec<Expr> = wanted.names.iter().map(Expr::name).collect();
                let fits = Formula::from(&wanted.condition);
                let is_bad = (!Formula::from(defined(&wanted.condition)))
                    .or(fits.clone().and(!loses(&new)?));
                let some = |test| some_leaving(rules, frame, &wanted.names, test, decider.budget());
                return Ok(some(fits)?.and(!some(is_bad)?));
            }
        };
        let is_legal = is_move(rules, &here, &as_parts(rules, &to), decider.budget())?;
        // No move of these rules leaves several positions, so there is no more to ask.
        let wins = if to.len() > frame.dimension() && !rules.splits() {
            Expr::from(false).into()
        } else {
            loses(&to)?
        };
        Ok::<_, Refusal>(is_legal.and(Expr::all(to.iter().map(defined))).and(wins))
    };
    let (mut cases, mut is_left) = (Vec::new(), Expr::from(true));
    for (test, step) in &strategy.cases {
        let own = Formula::from(defined(test)).and(Formula::from(test).implies(serves(step)?));
        cases.push(Formula::from(&is_left).implies(own));
        is_left = is_left.and(test.negated());
    }
    if strategy.cases.last().is_none_or(|(test, _)| *test != true.into()) {
        cases.push(!Formula::from(is_left));
    }
    let has_move = |part: &Vec<Expr>| {
        can_move(rules, Player::Left).with(rules.position.iter().zip(part.clone()))
    };
    let is_due =
        (!loses(&position(frame))?).and(Formula::any(here.iter().map(has_move))).and(stated);
    decider.valid(&is_due.implies(Formula::all(cases)))
}

/// That some move from the position of `frame` leaves numbers, one for each of `names`, of
/// which `test` holds.
fn some_leaving(
    rules: &Rules,
    frame: &Rules,
    names: &[String],
    test: Formula,
    budget: &Budget,
) -> Checked<Formula> {
    let is_padded = ignores_empty_piles(rules, budget)?;
    // The old numbers get names of their own, so that the rules' names cannot capture theirs.
    let old: Vec<Expr> = (0..frame.dimension()).map(|at| Expr::name(format!("#old{at}"))).collect();
    let (test, parts) = (test.with(frame.position.iter().zip(old.clone())), as_parts(rules, &old));
    let in_part = |moved: usize| {
        let some = some_move(rules, Some(Player::Left), |left| {
            let mut numbers = [&parts[..moved], left, &parts[moved + 1..]].concat().concat();
            if is_padded && numbers.len() < names.len() {
                numbers.resize(names.len(), 0.into());
            }
            match numbers.len() == names.len() {
                true => test.clone().with(names.iter().zip(numbers)),
                false => Expr::from(false).into(),
            }
        });
        some.with(rules.position.iter().zip(parts[moved].clone()))
    };
    let old = old.iter().map(Expr::to_string);
    Ok(Formula::any((0..parts.len()).map(in_part)).with(old.zip(position(frame))))
}

/// Whether a pile of 0 is as good as none.
fn ignores_empty_piles(rules: &Rules, budget: &Budget) -> Result<bool> {
    if rules.dimension() > 1 || !rules.splits() || !rules.parameters.is_empty() {
        return Ok(false);
    }
    let (game, empty) = (CompiledGame::new(rules.clone())?, [BigInt::ZERO]);
    Ok(legal(rules).holds(&Env::of(&rules.position, &empty))?
        && game.moves(&empty, None, budget).next().transpose()?.is_none())
}

/// That a move in one of `from` leaves `to`.
pub fn is_move(
    rules: &Rules,
    from: &[Vec<Expr>],
    to: &[Vec<Expr>],
    budget: &Budget,
) -> Checked<Formula> {
    if let ([only], false) = (from, rules.splits()) {
        return Ok(can_reach(rules, Player::Left, only, to));
    }
    let most_left = rules.moves.iter().map(|line| line.parts.len()).max().unwrap_or(1);
    let length = to.len().max(from.len() - 1 + most_left);
    if length > MOST_PARTS {
        return Err(Refusal::Undecided("a move leaves too many parts".into()));
    }
    let is_padded = ignores_empty_piles(rules, budget)?;
    let padded = |mut parts: Vec<Vec<Expr>>| {
        if is_padded {
            parts.resize(length, vec![0.into()]);
        }
        parts
    };
    // The other parts get names of their own, so that the rules' names cannot capture theirs.
    let named = |kind: &str, count: usize| -> Vec<Vec<Expr>> {
        let numbers = (0..count * rules.dimension()).map(|at| Expr::name(format!("#{kind}{at}")));
        as_parts(rules, &numbers.collect::<Vec<_>>())
    };
    let (kept, wanted) = (named("kept", from.len() - 1), named("to", to.len()));
    let moves = some_move(rules, Some(Player::Left), |left| {
        same_parts(&padded([left, &kept].concat()), &padded(wanted.clone())).into()
    });
    Ok(Formula::any((0..from.len()).map(|moved| {
        let names = kept.iter().chain(&wanted).flatten().map(Expr::to_string);
        let terms = [&from[..moved], &from[moved + 1..], to, &from[moved..=moved]].concat();
        moves.clone().with(names.chain(rules.position.clone()).zip(terms.concat()))
    })))
}

/// All that a move in one of `sum` can leave.
pub fn options(game: &CompiledGame, sum: &Parts, budget: &Budget) -> Result<Vec<Parts>> {
    let mut options = Vec::new();
    for (index, part) in sum.iter().enumerate() {
        for made in game.moves(part, Some(Player::Left), budget) {
            options.push([&sum[..index], &made?.parts, &sum[index + 1..]].concat());
        }
    }
    Ok(options)
}

/// Whether the player to move from `sum` loses, by search.
pub fn is_lost(solver: &mut RuleSolver, sum: &Parts) -> Result<bool> {
    let too_large = |_| Error::unsettled("a move leads to a position that is too large to search");
    let small =
        |part: &Vec<BigInt>| part.iter().map(|n| u64::try_from(n).map_err(too_large)).collect();
    let parts: Vec<Vec<u64>> = sum.iter().map(small).collect::<Result<_>>()?;
    Ok(solver.outcome_of_sum(&parts)? == Outcome::Previous)
}

/// What is wrong with a strategy at an N-position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NoCase,
    /// No legal move fits its description.
    NoMove,
    Illegal(Parts),
    /// It makes or allows the move that leaves this.
    Loses(Parts),
}

/// What is wrong with `strategy` at `here`, which is the position in `env`, by search. `None`
/// if it wins, or no move is due. `locate` is for the errors of its formulas.
pub fn fault(
    solver: &mut RuleSolver,
    here: &Parts,
    strategy: (&Advice, &Env),
    locate: &dyn Fn(Error) -> Error,
    budget: &Budget,
) -> Result<Option<Fault>> {
    let game = solver.game().clone();
    let options = if is_lost(solver, here)? { Vec::new() } else { options(&game, here, budget)? };
    if options.is_empty() {
        return Ok(None);
    }
    let is_won = &mut |option: &Parts| is_lost(solver, option);
    fault_among(game.rules(), &options, strategy, (is_won, locate), budget)
}

type Judges<'a> = (&'a mut dyn FnMut(&Parts) -> Result<bool>, &'a dyn Fn(Error) -> Error);

/// The same, given all the `options`, and a way to tell whether a move to one `is_won`.
pub fn fault_among(
    rules: &Rules,
    options: &[Parts],
    (strategy, env): (&Advice, &Env),
    (is_won, locate): Judges,
    budget: &Budget,
) -> Result<Option<Fault>> {
    let drops_empty = ignores_empty_piles(rules, budget)?;
    let to = match strategy.step(env).map_err(locate)? {
        None => return Ok(Some(Fault::NoCase)),
        Some(Step::To(to)) => to.iter().flatten().map(|number| number.evaluate(env)),
        Some(Step::Any(wanted)) => {
            let mut fault = Some(Fault::NoMove);
            for option in options {
                let mut numbers = option.concat();
                if drops_empty && numbers.len() < wanted.names.len() {
                    numbers.resize(wanted.names.len(), BigInt::ZERO);
                }
                if wanted.fits(&numbers, env).map_err(locate)? {
                    if !is_won(option)? {
                        return Ok(Some(Fault::Loses(option.clone())));
                    }
                    fault = None;
                }
            }
            return Ok(fault);
        }
    };
    let to = as_parts(rules, &to.collect::<Result<Vec<_>>>().map_err(locate)?);
    let plain = |parts: &Parts| {
        let mut parts = parts.clone();
        parts.retain(|part| !drops_empty || part[0] != BigInt::ZERO);
        parts.sort_unstable();
        parts
    };
    Ok(match options.iter().find(|option| plain(option) == plain(&to)) {
        Some(made) if is_won(made)? => None,
        Some(_) => Some(Fault::Loses(to)),
        None => Some(Fault::Illegal(to)),
    })
}
