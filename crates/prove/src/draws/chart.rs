//! Charts of a game that may be drawn, by working backwards.
//!
//! The graph may be infinite, so play that strays far beyond the box is taken for a draw. A win
//! or a loss in the chart is then certain, and a draw is not. That can only lose a proof.

use grundy_core::{Budget, Error, ErrorKind, Player, Result};
use grundy_expr::Env;
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::methods::search::with_parameters;
use grundy_kernel::points::{Axis, Points};
use grundy_rules::{CompiledGame, DrawingRules};
use grundy_walk::{Retrograde, Sequel, Sequels, Verdict};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

/// A chart that takes more moves than this is given up.
const MOST_MOVES: usize = 600_000;
const MOST_POINTS: i64 = 30_000;
/// No position has more followers than this.
const MOST_FOLLOWERS: usize = 20_000;

/// A position's numbers, and then the parameters.
pub(super) type Point = Vec<i64>;

/// The moves between points, with a bound on the work.
pub(super) struct Mover<'a> {
    pub game: &'a DrawingRules,
    pub names: Vec<String>,
    budget: &'a Budget,
    games: FxHashMap<Vec<i64>, CompiledGame>,
    moves_left: usize,
}

impl<'a> Mover<'a> {
    pub fn new(game: &'a DrawingRules, budget: &'a Budget) -> Self {
        let (names, games) = (names(&game.rules), FxHashMap::default());
        Self { game, names, budget, games, moves_left: MOST_MOVES }
    }

    pub fn env(&self, point: &[i64]) -> Env {
        Env::of(&self.names, point)
    }

    /// A number past `i64` is given as its largest.
    pub fn followers(&mut self, point: &[i64], player: Player) -> Result<Vec<Point>> {
        let big = |numbers: &[i64]| numbers.iter().map(|&n| n.into()).collect::<Vec<BigInt>>();
        let (position, parameters) = point.split_at(self.game.rules.dimension());
        if !self.games.contains_key(parameters) {
            let game = with_parameters(&self.game.rules, &big(parameters))?;
            self.games.insert(parameters.to_vec(), game);
        }
        let mut followers = Vec::new();
        for made in self.games[parameters].moves(&big(position), Some(player), self.budget) {
            if self.moves_left == 0 || followers.len() == MOST_FOLLOWERS {
                return Err(Error::unsettled("there are too many moves to chart"));
            }
            self.moves_left -= 1;
            let numbers = made?.parts.swap_remove(0).into_iter();
            let numbers = numbers.map(|number| number.to_i64().unwrap_or(i64::MAX));
            followers.push(numbers.chain(parameters.iter().copied()).collect());
        }
        Ok(followers)
    }
}

struct Bounded<'a> {
    mover: Mover<'a>,
    /// Play is followed while no number is above this.
    reach: i64,
    is_impartial: bool,
}

impl Sequels<(Point, Player)> for Bounded<'_> {
    fn sequel(&mut self, (point, player): &(Point, Player)) -> Result<Sequel<(Point, Player)>> {
        if point.iter().any(|&number| number > self.reach) {
            return Ok(Sequel::End(Verdict::Draw));
        }
        let followers = self.mover.followers(point, *player)?;
        if followers.is_empty() {
            return self
                .mover
                .game
                .verdict_at_end(*player, &self.mover.env(point))
                .map(Sequel::End);
        }
        let next = if self.is_impartial { *player } else { player.opponent() };
        Ok(Sequel::Moves(followers.into_iter().map(|to| (to, next)).collect()))
    }

    fn check_depth(&self, _: usize) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Chart<'a> {
    pub points: Points,
    /// At each point, for Left and for Right moving first; or for both, if they play alike.
    pub verdicts: Vec<Vec<Verdict>>,
    graph: Bounded<'a>,
    search: Retrograde<(Point, Player)>,
}

impl<'a> Chart<'a> {
    /// `None` if it is too much work.
    pub fn new(
        game: &'a DrawingRules,
        axes: Vec<Axis>,
        budget: &'a Budget,
    ) -> Result<Option<Self>> {
        if axes.iter().map(Axis::length).fold(1, i64::saturating_mul) > MOST_POINTS {
            return Ok(None);
        }
        let highest = axes.iter().map(|axis| axis.high).max().unwrap_or(0);
        let reach = if game.rules.dimension() == 1 { 4 * highest + 16 } else { 2 * highest + 4 };
        let all = Points::filling(axes);
        let points = all.select(&all.satisfying(&legal(&game.rules))?);
        let is_impartial = game.is_impartial();
        let mut graph = Bounded { mover: Mover::new(game, budget), reach, is_impartial };
        let mut search = Retrograde::default();
        let players = Player::BOTH.into_iter().take(if is_impartial { 1 } else { 2 });
        let verdicts = players.map(|player| {
            let verdict = |at| search.verdict((points.point(at), player), &mut graph, budget);
            (0..points.len()).map(verdict).collect()
        });
        match verdicts.collect() {
            Ok(verdicts) => Ok(Some(Self { points, verdicts, graph, search })),
            Err::<_, Error>(limit) if limit.kind() == ErrorKind::Unsettled => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// How long `player` can put off a loss from `point`.
    pub fn length(&mut self, point: Point, player: Player) -> Option<u32> {
        let player = if self.graph.is_impartial { Player::Left } else { player };
        let budget = self.graph.mover.budget;
        Some(self.search.timed((point, player), u32::MAX, &mut self.graph, budget).ok()??.1)
    }
}
