//! Working backwards against plain iteration to a fixed point, on random graphs with cycles.

use std::collections::HashMap;
use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Player, Result};
use grundy_walk::{EndlessSearch, Summands, Verdict};

/// Each part's options. Whoever is stuck beside part 1 draws, and parts from 1000 to
/// 1009 must end.
struct Moves<F>(F);

impl<F: Fn(u64, Player) -> Vec<u64>> Summands for Moves<F> {
    type Part = u64;

    fn options(&mut self, &part: &u64, player: Player) -> Result<Vec<Vec<u64>>> {
        Ok(self.0(part, player).into_iter().map(|to| vec![to]).collect())
    }

    fn ending(&mut self, parts: &[u64], _: Player, misere: bool) -> Result<Verdict> {
        Ok(if parts.contains(&1) { Verdict::Draw } else { Verdict::from_wins(misere) })
    }

    fn may_be_endless(&self, part: &u64) -> bool {
        !(1000..1010).contains(part)
    }

    fn text(&mut self, parts: &[u64]) -> Result<String> {
        Ok(format!("{parts:?}"))
    }
}

/// Round n settles the games of n moves. What no round settles is a draw.
fn plain(
    games: &mut impl Summands<Part = u64>,
    sums: &[Vec<u64>],
    misere: bool,
) -> HashMap<(Vec<u64>, Player), (Verdict, u32)> {
    let mut settled = HashMap::new();
    for round in 0.. {
        let before = settled.clone();
        for (sum, mover) in sums.iter().flat_map(|sum| Player::BOTH.map(|one| (sum, one))) {
            let mut results = Vec::new();
            for at in 0..sum.len() {
                for option in games.options(&sum[at], mover).unwrap() {
                    let after = [&sum[..at], &option, &sum[at + 1..]].concat();
                    let known: Option<&(Verdict, u32)> = before.get(&(after, mover.opponent()));
                    results.push(known.map_or(Verdict::Draw, |known| known.0.opposite()));
                }
            }
            let stuck = games.ending(sum, mover, misere).unwrap();
            let best = results.into_iter().max().unwrap_or(stuck);
            if best != Verdict::Draw {
                settled.entry((sum.clone(), mover)).or_insert((best, round));
            }
        }
        if settled.len() == before.len() {
            break;
        }
    }
    settled
}

#[test]
fn verdicts_and_lengths_agree_with_plain_iteration() {
    let (mut random, budget, mut seen) = (fastrand::Rng::with_seed(2), Budget::default(), [0; 3]);
    for case in 0..240 {
        let (is_impartial, misere, is_sum) = (case % 2 == 0, case % 3 == 0, case % 5 < 2);
        let size = if is_sum { random.u64(2..10) } else { random.u64(2..150) };
        // Moves are mostly short steps down, so that games are long.
        let mut side = |part: u64| -> Vec<u64> {
            let count = if part == 0 { 0 } else { random.usize(..12).div_ceil(4) };
            (0..count).map(|_| (part + random.u64(..7)).saturating_sub(5) % size).collect()
        };
        let listed: Vec<_> = (0..size).map(|part| [side(part), side(part)]).collect();
        let games = &mut Moves(|part: u64, player: Player| {
            listed[part as usize][if is_impartial { 0 } else { player as usize }].clone()
        });
        let mut sums: Vec<Vec<u64>> = match is_sum {
            true => (0..size * size).map(|both| vec![both / size, both % size]).collect(),
            false => (0..size).map(|part| vec![part]).collect(),
        };
        let (expected, mut search) = (plain(games, &sums, misere), EndlessSearch::default());
        random.shuffle(&mut sums);
        for sum in sums {
            let player = Player::BOTH[random.usize(..2)];
            let (mover, most) = ((!is_impartial).then_some(player), random.u32(..8));
            let expected = expected.get(&(sum.clone(), player)).copied();
            let near = search.timed(games, &sum, mover, misere, most, &budget).unwrap();
            let is_near = expected.is_some_and(|(_, length)| length <= most);
            assert!(near == expected || near.is_none() && !is_near, "case {case}: {sum:?}");
            let verdict = search.verdict(games, &sum, mover, misere, &budget).unwrap();
            assert_eq!(verdict, expected.map_or(Verdict::Draw, |timed| timed.0), "case {case}");
            if random.bool() {
                let timed = search.timed(games, &sum, mover, misere, u32::MAX, &budget).unwrap();
                assert_eq!(timed, expected, "case {case}: {sum:?}");
            }
            seen[verdict as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn a_finite_part_of_an_infinite_graph_settles_what_it_can() {
    // From 2000 on, play climbs for ever. 10 wins by way of 8, and sooner by way of 12.
    let games = &mut Moves(|part, _| match part {
        0 => vec![],
        2 => vec![2, 3],
        3 => vec![2000, 0],
        5..=8 => vec![if part == 5 { 0 } else { part - 1 }],
        10 => vec![2000, 8, 12],
        12 => vec![3],
        _ => vec![part + 1],
    });
    let (mut search, budget) = (EndlessSearch::default(), Budget::default());
    assert_eq!(search.verdict(games, &[8], None, false, &budget), Ok(Verdict::Loss));
    assert_eq!(search.verdict(games, &[10], None, false, &budget), Ok(Verdict::Win));
    let timed = search.timed(games, &[10], None, false, u32::MAX, &budget);
    assert_eq!(timed, Ok(Some((Verdict::Win, 3))));
    let afresh = &mut EndlessSearch::default();
    assert_eq!(afresh.verdict(games, &[2], None, false, &budget), Ok(Verdict::Draw));
    for _ in 0..2 {
        let brief = Budget::default().with_time(Duration::from_millis(20));
        assert!(search.verdict(games, &[2000], None, false, &brief).unwrap_err().is_limit());
    }
}

#[test]
fn a_cycle_in_a_part_that_must_end_is_no_draw() {
    let games = &mut Moves(|part, _| vec![part ^ 1]);
    let found =
        EndlessSearch::default().verdict(games, &[2, 1000], None, false, &Budget::default());
    let error = found.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    assert!(error.help().unwrap().contains("`draw when endless`"));
}
