//! Guesses where the player to move wins, loses and draws.

use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use grundy_kernel::draws::{Regions, VERDICTS};
use grundy_kernel::points::Points;
use grundy_walk::Verdict;

use crate::algebra::{distinct, simplify};
use crate::guess::{Guesser, Hints, Sample, cost};

const MOST_GUESSES: usize = 4;

pub(super) struct Guessing<'a> {
    pub guesser: Guesser,
    pub hints: &'a Hints,
    /// What a user has claimed, which is preferred wherever it fits.
    pub claimed: &'a [Expr],
    pub budget: &'a Budget,
}

impl Guessing<'_> {
    /// Formulas for the points where `truth` holds, the likeliest first.
    pub fn conditions(&self, points: &Points, truth: &[bool]) -> Result<Vec<Expr>> {
        let sample = Sample::of_truth(points, truth);
        let claimed = self.claimed.iter().flat_map(|it| [it.clone(), it.negated()]);
        let mut found: Vec<Expr> = claimed.collect();
        found.extend((self.guesser)(&sample, self.hints, self.budget)?);
        Ok(distinct(found.into_iter().filter(|formula| sample.fits(formula))))
    }

    /// Two regions give the third, so only two need a formula of their own.
    pub fn regions(&self, points: &Points, verdicts: &[Verdict]) -> Result<Vec<Regions>> {
        let mut own = Vec::new();
        for verdict in VERDICTS {
            let truth: Vec<bool> = verdicts.iter().map(|&it| it == verdict).collect();
            // Where there are only two kinds of position, one formula tells them apart.
            let is_the_rest = verdict == Verdict::Win && !verdicts.contains(&Verdict::Draw);
            own.push(if is_the_rest { Vec::new() } else { self.conditions(points, &truth)? });
        }
        let mut all: Vec<Regions> = Vec::new();
        for rest in 0..3 {
            let (a, b) = ((rest + 1) % 3, (rest + 2) % 3);
            let firsts = |at: usize| own[at].iter().take(2);
            for (one, other) in firsts(a).flat_map(|one| firsts(b).map(move |other| (one, other))) {
                let neither = match [one, other].map(|it| *it == true.into()) {
                    [false, false] => simplify(&one.negated().and(other.negated())),
                    _ => false.into(),
                };
                for third in firsts(rest).take(1).chain([&neither]) {
                    let mut regions = [third.clone(), one.clone(), other.clone()];
                    regions.rotate_right(rest);
                    all.push(regions);
                }
            }
        }
        let is_claimed =
            |it: &&Expr| self.claimed.iter().any(|own| own == *it || own.negated() == **it);
        all.sort_by_cached_key(|it| {
            it.iter().filter(|it| !is_claimed(it)).map(cost).sum::<usize>()
        });
        Ok(distinct(all).into_iter().take(MOST_GUESSES).collect())
    }
}
