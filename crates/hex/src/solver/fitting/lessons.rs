//! Positions that a search has solved, with what it learnt of each.

use fastrand::Rng;
use grundy_core::{Budget, Player};

use super::descent::Exercise;
use crate::Position;
use crate::solver::analyst::Analyst;
use crate::solver::board::{Board, Stones};
use crate::solver::guide::Network;
use crate::solver::node::{Key, State};
use crate::solver::search::Search;
use crate::solver::set::Set;

/// Cheaper positions are many, and are kept in proportion to their work.
const WORK_ALWAYS_KEPT: u32 = 32;

pub struct Lesson {
    shape: (usize, usize),
    stones: [Vec<u8>; 2],
    mover: Player,
    /// That the mover wins: 0 or 1 if it is proved.
    chance: f32,
    work: u32,
    /// The move that won, or else each move that was refuted, with its work.
    moves: Vec<(u8, u32)>,
}

fn blank((rows, cols): (usize, usize)) -> Position {
    Position::empty(rows, cols).expect("a small board")
}

/// Searches one random position. Returns how many were analysed.
pub(super) fn gather<const N: usize>(
    shape: (usize, usize),
    network: &Network,
    work: u64,
    random: &mut Rng,
    lessons: &mut Vec<Lesson>,
) -> u64 {
    let (board, mut search) = (Board::<N>::under(&blank(shape)), Search::<N>::new(&blank(shape)));
    let mut analyst = Analyst::new(&board, network);
    let Some(root) = random_position(&mut analyst, work as f32, random) else { return 0 };
    // What was solved on the way is of use, whether or not the search ends.
    drop(search.prove(root, network, 4 * work, &Budget::default()));
    let solved = |key| {
        search.table.with(key, None, |node| match node.state {
            State::Solved(proof) => Some((proof, node.work)),
            State::Open(_) => None,
        })?
    };
    for key in search.table.keys() {
        // Positions that were given up are lessons too, or else the guide would never
        // see a move that looked good and was not.
        let judged = search.table.with(key, None, |node| match &node.state {
            State::Solved(proof) => (f32::from(u8::from(proof.winner == key.mover)), node.work),
            State::Open(open) => (open.prospect().chance().clamp(0.01, 0.99), node.work),
        });
        let is_kept = |&(_, work): &(_, u32)| work > 1 && work > random.u32(..WORK_ALWAYS_KEPT);
        let Some((chance, work)) = judged.filter(is_kept) else { continue };
        let mut refutation = |cell: usize| {
            let stones = analyst.fill(key.stones.with(key.mover, Set::of(cell))).stones;
            Some((cell as u8, solved(Key { stones, mover: key.mover.opponent() })?.1))
        };
        let moves = match solved(key) {
            Some((proof, _)) if proof.winner == key.mover => Vec::from_iter(
                proof
                    .key
                    .and_then(|cell| refutation(cell.into()))
                    .map(|(cell, work)| (cell, work + 1)),
            ),
            Some((proof, _)) => proof.carrier.cells().filter_map(refutation).collect(),
            None => Vec::new(),
        };
        let stones = Player::BOTH.map(|by| key.stones[by].cells().map(|cell| cell as u8).collect());
        lessons.push(Lesson { shape, stones, mover: key.mover, chance, work, moves });
    }
    crate::solver::Engine::analysed(&search)
}

/// Two stones at random, so that no opening is learnt, and then mostly good moves,
/// until the position looks easy enough.
fn random_position<const N: usize>(
    analyst: &mut Analyst<N>,
    work: f32,
    random: &mut Rng,
) -> Option<Key<N>> {
    let mut key = Key { stones: Stones::default(), mover: Player::BOTH[random.usize(..2)] };
    for played in 0.. {
        let mut cell =
            random.choice(Vec::from_iter((analyst.board.all - key.stones.taken()).cells()))?;
        if played >= 2 {
            let State::Open(open) = analyst.analyse(key, Vec::new(), &|_| ()) else { return None };
            let advice = &analyst.guide.advice;
            let wins = advice.log_odds > 0.0;
            let log_work = if wins { advice.log_work_to_win } else { advice.log_work_to_lose };
            if log_work < work.ln() {
                // Very easy positions teach little.
                return (log_work > work.ln() - 3.0 || random.u8(..8) == 0).then_some(key);
            }
            if random.u8(..8) > 0 {
                let rank = random.usize(..open.edges.len().min(4));
                cell = open.edges[random.usize(..=rank)].cell.into();
            }
        }
        let filled = analyst.fill(key.stones.with(key.mover, Set::of(cell)));
        if filled.winner.is_some() {
            break;
        }
        key = Key { stones: filled.stones, mover: key.mover.opponent() };
    }
    None
}

/// The lessons as the network sees them.
pub(super) fn prepare(lessons: &mut [&Lesson], network: &Network) -> Vec<Exercise> {
    lessons.sort_by_key(|lesson| lesson.shape);
    let of_one_shape = |lessons: &[&Lesson]| match lessons[0].shape {
        (rows, cols) if rows * cols <= 64 => prepare_on::<1>(lessons, network),
        _ => prepare_on::<2>(lessons, network),
    };
    lessons.chunk_by(|one, other| one.shape == other.shape).flat_map(of_one_shape).collect()
}

fn prepare_on<const N: usize>(lessons: &[&Lesson], network: &Network) -> Vec<Exercise> {
    let board = Board::<N>::under(&blank(lessons[0].shape));
    let mut analyst = Analyst::new(&board, network);
    let exercise = |lesson: &&Lesson| {
        let mut stones = Stones::default();
        for (player, cells) in Player::BOTH.into_iter().zip(&lesson.stones) {
            stones[player] = cells.iter().map(|&cell| usize::from(cell)).collect();
        }
        let key = Key { stones, mover: lesson.mover };
        let State::Open(_) = analyst.analyse(key, Vec::new(), &|_| ()) else { return None };
        let features = &analyst.guide.features;
        let merit = |cell: usize| {
            let found = lesson.moves.iter().find(|(known, _)| usize::from(*known) == cell);
            found.map_or(0.0, |&(_, merit)| merit as f32)
        };
        let work = lesson.work as f32;
        Some(Exercise {
            input: features.input.clone(),
            moves: features.moves.iter().map(|&(cell, number)| (number, merit(cell))).collect(),
            chance: lesson.chance,
            log_work: work.ln(),
            // Dear positions are few, and a mistake in one costs more.
            weight: (work / WORK_ALWAYS_KEPT as f32).max(1.0).powf(0.3),
        })
    };
    lessons.iter().filter_map(exercise).collect()
}
