//! The walk of sums against plain minimax, on random graphs with draws.

use grundy_core::{Budget, ErrorKind, Player, Result};
use grundy_walk::{SumSearch, Summands, Verdict};

/// For each part, Left's options and Right's. Whoever is stuck beside part 1 draws.
struct Listed(Vec<[Vec<Vec<usize>>; 2]>);

impl Summands for Listed {
    type Part = usize;

    fn options(&mut self, part: &usize, player: Player) -> Result<Vec<Vec<usize>>> {
        Ok(self.0[*part][player as usize].clone())
    }

    fn ending(&mut self, parts: &[usize], _: Player, misere: bool) -> Result<Verdict> {
        Ok(if parts.contains(&1) { Verdict::Draw } else { Verdict::from_wins(misere) })
    }

    fn is_spent(&mut self, part: &usize) -> Result<bool> {
        Ok(*part == 0)
    }

    fn text(&mut self, parts: &[usize]) -> Result<String> {
        Ok(format!("{parts:?}"))
    }
}

fn plain(games: &mut Listed, parts: &[usize], mover: Player, misere: bool) -> (Verdict, u32) {
    let mut results = Vec::new();
    for at in 0..parts.len() {
        for option in games.options(&parts[at], mover).unwrap() {
            let after = [&parts[..at], &option, &parts[at + 1..]].concat();
            let (verdict, length) = plain(games, &after, mover.opponent(), misere);
            results.push((verdict.opposite(), length + 1));
        }
    }
    let quickest_win = results.iter().filter(|result| result.0 == Verdict::Win).min();
    quickest_win
        .or(results.iter().max())
        .copied()
        .unwrap_or((games.ending(parts, mover, misere).unwrap(), 0))
}

#[test]
fn verdicts_and_lengths_agree_with_plain_minimax() {
    let (mut random, budget, mut seen) = (fastrand::Rng::with_seed(1), Budget::default(), [0; 3]);
    for _ in 0..150 {
        let mut side = |part: usize| -> Vec<Vec<usize>> {
            let options = if part < 2 { 0 } else { random.usize(..3) };
            let mut option = |_| (0..random.usize(..3)).map(|_| random.usize(..part)).collect();
            (0..options).map(&mut option).collect()
        };
        let mut games = Listed((0..5).map(|part| [side(part), side(part)]).collect());
        let mut search = SumSearch::default();
        for (mover, misere) in Player::BOTH.into_iter().flat_map(|one| [(one, false), (one, true)])
        {
            let parts = [random.usize(..5), random.usize(..5)];
            let verdict = search.verdict(&mut games, &parts, Some(mover), misere, &budget).unwrap();
            let length = search.length(&mut games, &parts, Some(mover), misere, &budget).unwrap();
            assert_eq!((verdict, length), plain(&mut games, &parts, mover, misere));
            seen[verdict as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn a_cycle_is_shown_each_time_that_it_is_met() {
    let to = |part: usize| [vec![vec![part]], vec![vec![part]]];
    let mut games = Listed(vec![to(0), to(0), to(3), to(4), to(3)]);
    let mut search = SumSearch::default();
    for _ in 0..2 {
        let error = search.verdict(&mut games, &[2], None, true, &Budget::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert_eq!(error.message(), "play can return to a position: [3] → [4] → [3]");
    }
}

#[test]
fn play_may_be_longer_than_any_call_stack() {
    let step = |part: usize| if part < 3 { Vec::new() } else { vec![vec![part - 1]] };
    let mut games = Listed((0..300_000).map(|part| [step(part), step(part)]).collect());
    let length =
        SumSearch::default().length(&mut games, &[299_999], None, false, &Budget::default());
    assert_eq!(length, Ok(299_997));
}
