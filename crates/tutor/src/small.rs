//! The small positions of a game, and their moves.

use std::collections::BTreeMap;
use std::rc::Rc;

use grundy_core::{Budget, Player, Result};
use grundy_expr::{BigInt, Env};
use grundy_kernel::bounds;
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::methods::search::with_parameters;
use grundy_rules::{CompiledGame, Rules};

/// A position's numbers, and then the parameters that are not set.
pub(crate) type Point = Vec<BigInt>;

const MOST_POINTS: usize = 3000;
/// Few lists of numbers may be legal, so only so many are tried.
const MOST_TRIES: usize = 20_000;
/// So many points come first with the parameters that the student plays with.
const OWN_POINTS: usize = 150;
/// If the student has none. With less, a game is often too plain to learn from.
const USUAL_PARAMETER: u8 = 3;
const MOST_MOVES: usize = 1000;

/// What the moves from a position leave, each once.
pub(crate) struct Options {
    pub list: Vec<Vec<BigInt>>,
    /// False if there were too many to list.
    pub is_all: bool,
}

impl Options {
    pub fn is_over(&self) -> bool {
        self.list.is_empty() && self.is_all
    }
}

pub(crate) struct Small {
    rules: Rules,
    budget: Budget,
    /// Legal ones, in order of their sum.
    pub points: Rc<[Point]>,
    games: BTreeMap<Vec<BigInt>, CompiledGame>,
    options: BTreeMap<Point, Rc<Options>>,
}

impl Small {
    /// `own` gives a value for each parameter that is not set, or for none.
    pub fn new(rules: &Rules, own: &[BigInt], budget: &Budget) -> Result<Self> {
        let usual = vec![BigInt::from(USUAL_PARAMETER); rules.parameters.len()];
        let own = if own.len() == usual.len() { own } else { &usual };
        let mut points = Vec::new();
        if !own.is_empty() {
            points = least_points(rules, own, OWN_POINTS, budget)?;
        }
        let own_count = points.len();
        for point in least_points(rules, &[], MOST_POINTS, budget)? {
            if !points[..own_count].contains(&point) {
                points.push(point);
            }
        }
        let (games, options) = Default::default();
        Ok(Self {
            rules: rules.clone(),
            budget: budget.clone(),
            points: points.into(),
            games,
            options,
        })
    }

    pub fn game(&mut self, point: &[BigInt]) -> Result<CompiledGame> {
        let parameters = &point[self.rules.dimension()..];
        if !self.games.contains_key(parameters) {
            self.games.insert(parameters.to_vec(), with_parameters(&self.rules, parameters)?);
        }
        Ok(self.games[parameters].clone())
    }

    pub fn options(&mut self, point: &[BigInt]) -> Result<Rc<Options>> {
        if let Some(known) = self.options.get(point) {
            return Ok(known.clone());
        }
        let position = &point[..self.rules.dimension()];
        let moves = self.game(point)?.moves(position, Some(Player::Left), &self.budget);
        let left = moves.take(MOST_MOVES).map(|made| Ok(made?.parts.concat()));
        let mut list = left.collect::<Result<Vec<_>>>()?;
        let is_all = list.len() < MOST_MOVES;
        list.sort_unstable_by(|a, b| b.cmp(a));
        list.dedup();
        let options = Rc::new(Options { list, is_all });
        self.options.insert(point.to_vec(), options.clone());
        Ok(options)
    }
}

/// Up to `wanted` legal points that end in `fixed`.
fn least_points(
    rules: &Rules,
    fixed: &[BigInt],
    wanted: usize,
    budget: &Budget,
) -> Result<Vec<Point>> {
    let (names, is_legal, bounds) = (names(rules), legal(rules), bounds::of(rules));
    let (mut points, mut above) = (Vec::new(), vec![0; names.len() - fixed.len()]);
    for _ in 0..MOST_TRIES {
        budget.check()?;
        let free =
            above.iter().zip(&bounds).map(|(above, bounds)| BigInt::from(bounds.low + above));
        let point: Point = free.chain(fixed.iter().cloned()).collect();
        if is_legal.holds(&Env::of(&names, &point)).map_err(|error| rules.locate(error))? {
            points.push(point);
        }
        if points.len() == wanted {
            break;
        }
        advance(&mut above);
    }
    Ok(points)
}

/// Goes to the next list, in order of the sum and then of the dictionary.
fn advance(list: &mut [i64]) {
    let last = list.iter().rposition(|&number| number > 0).unwrap_or(0);
    let moved = std::mem::take(&mut list[last]);
    if last == 0 {
        list[list.len() - 1] = moved + 1;
    } else {
        list[last - 1] += 1;
        list[list.len() - 1] = moved - 1;
    }
}
