//! Chooses a few moves, given by formulas, of which one serves at each sample.
//!
//! For each formula, the samples vote on the constant to add to it. The move
//! with most votes is taken, and the samples that it leaves vote again.

use grundy_expr::Expr;
use grundy_kernel::consequences::Choice;

use super::samples::{Sample, Samples};
use super::terms::{Form, derived_forms, plain_forms};
use super::{Checker, MAX_CASES};

/// How many of the best first moves are followed up, since the greediest
/// start does not always give the shortest list.
const BEAM: usize = 4;

/// A move, and the samples at which it serves.
#[derive(Clone)]
struct Candidate {
    choice: Choice,
    serves: Vec<usize>,
}

impl Candidate {
    fn size(&self) -> usize {
        self.choice.values.iter().map(Expr::size).sum()
    }
}

/// One serving move of one sample.
type Ballot<'a> = (usize, &'a [i64]);

struct Election<'a> {
    checker: &'a Checker<'a>,
    samples: &'a Samples,
    forms: Vec<Form>,
}

pub(super) fn fit(checker: &Checker, samples: &Samples) -> Option<Vec<Choice>> {
    let mut election = Election { checker, samples, forms: plain_forms(samples.terms.len()) };
    let mut best = election.shortest_list();
    // The theorem's own terms read best, so new ones must earn their place.
    if best.as_ref().is_none_or(|list| list.len() > 1) {
        election.forms.extend(derived_forms(&samples.terms, &samples.moduli));
        let is_shorter = |new: &Vec<_>| best.as_ref().is_none_or(|old| new.len() < old.len());
        best = election.shortest_list().filter(is_shorter).or(best);
    }
    let mut list = best?;
    list.sort_by_key(|candidate| candidate.choice.rule);
    Some(list.into_iter().map(|candidate| candidate.choice).collect())
}

impl Election<'_> {
    fn shortest_list(&self) -> Option<Vec<Candidate>> {
        let all: Vec<usize> = (0..self.samples.points.len()).collect();
        if all.is_empty() {
            return Some(Vec::new());
        }
        let lists =
            self.leaders(&all, BEAM).into_iter().filter_map(|first| self.complete(first, &all));
        lists.min_by_key(|list| (list.len(), list.iter().map(Candidate::size).sum::<usize>()))
    }

    fn complete(&self, first: Candidate, all: &[usize]) -> Option<Vec<Candidate>> {
        let (mut list, mut open) = (vec![first], all.to_vec());
        loop {
            let last = list.last()?;
            open.retain(|sample| !last.serves.contains(sample));
            if open.is_empty() {
                return Some(self.pruned(list));
            }
            if list.len() == MAX_CASES || self.checker.budget.check().is_err() {
                return None;
            }
            list.push(self.leaders(&open, 1).pop()?);
        }
    }

    /// Drops moves that the others have made needless.
    fn pruned(&self, mut list: Vec<Candidate>) -> Vec<Candidate> {
        let serves_at = |choice: &Choice, Sample { env, moves, .. }: &Sample| {
            moves.iter().any(|(rule, wanted)| {
                let is_wanted =
                    |(value, &wanted): (&Expr, &i64)| value.evaluate(env) == Ok(wanted.into());
                *rule == choice.rule && choice.values.iter().zip(wanted).all(is_wanted)
            })
        };
        for index in (0..list.len()).rev() {
            let dropped = list.remove(index);
            let is_served = |sample| list.iter().any(|other| serves_at(&other.choice, sample));
            if !self.samples.points.iter().all(is_served) {
                list.insert(index, dropped);
            }
        }
        list
    }

    /// The moves that serve at most of the `open` samples, the best first.
    fn leaders(&self, open: &[usize], count: usize) -> Vec<Candidate> {
        let mut found = Vec::new();
        for (rule, line) in self.checker.rules.moves.iter().enumerate() {
            let ballots = open.iter().flat_map(|&sample| {
                let moves = self.samples.points[sample].moves.iter();
                moves.filter(move |step| step.0 == rule).map(move |step| (sample, &step.1[..]))
            });
            let mut partial = vec![(Vec::new(), ballots.collect::<Vec<Ballot>>())];
            for place in 0..line.loops.len() {
                let kept = if place + 1 < line.loops.len() { count.max(3) } else { count };
                let extended = partial.iter().flat_map(|(values, ballots)| {
                    let winners = self.vote(ballots, place, kept).into_iter();
                    winners.map(|(value, rest)| ([&values[..], &[value]].concat(), rest))
                });
                partial = extended.collect();
                partial.sort_by_key(|(_, ballots)| usize::MAX - ballots.len());
                partial.truncate(2 * kept);
            }
            found.extend(partial.into_iter().map(|(values, ballots)| Candidate {
                choice: Choice { rule, values },
                serves: ballots.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0).collect(),
            }));
        }
        found.retain(|candidate| !candidate.serves.is_empty());
        found.sort_by_key(|candidate| (usize::MAX - candidate.serves.len(), candidate.size()));
        found.truncate(count);
        found
    }

    /// The best formulas for the choice in `place`, each with its ballots.
    fn vote<'b>(
        &self,
        ballots: &[Ballot<'b>],
        place: usize,
        count: usize,
    ) -> Vec<(Expr, Vec<Ballot<'b>>)> {
        const SPAN: i64 = 128;
        let gap = |form: &Form, &(sample, choices): &Ballot| {
            choices[place] - form.value(&self.samples.points[sample].terms)
        };
        let mut ranking = Vec::with_capacity(self.forms.len());
        for (index, form) in self.forms.iter().enumerate() {
            // A sample votes for a constant once, however many of its moves agree.
            let mut votes = [(0_usize, usize::MAX); 2 * SPAN as usize];
            let mut best = (0, 0);
            for ballot in ballots {
                let constant = gap(form, ballot);
                if let Some((tally, voter)) =
                    usize::try_from(constant + SPAN).ok().and_then(|at| votes.get_mut(at))
                    && *voter != ballot.0
                {
                    (*tally, *voter) = (*tally + 1, ballot.0);
                    best = std::cmp::max_by_key(best, (*tally, constant), |&(tally, c)| {
                        (tally, -c.abs())
                    });
                }
            }
            // Doubling the votes lets a formula without a constant win a tie.
            ranking.push((
                usize::MAX - 2 * best.0 - usize::from(best.1 == 0 || index == 0),
                index,
                best.1,
            ));
        }
        ranking.sort_unstable();
        let mut winners: Vec<(Expr, Vec<Ballot>)> = Vec::new();
        for (_, index, constant) in ranking {
            let form = &self.forms[index];
            let agreeing: Vec<Ballot> =
                ballots.iter().filter(|ballot| gap(form, ballot) == constant).copied().collect();
            if agreeing.is_empty() || winners.len() == count {
                break;
            }
            if winners.iter().all(|(_, others)| *others != agreeing) {
                winners.push((form.expr(&self.samples.terms, constant), agreeing));
            }
        }
        winners
    }
}
