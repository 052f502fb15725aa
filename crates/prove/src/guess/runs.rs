//! The shortest way to say "one of these numbers, and none of those": a few
//! single numbers, intervals and progressions, or the opposite of such.

use grundy_expr::{Comparison, Expr, Range};

use super::phrase::compare;

/// Stands, with its negative, for all the numbers beyond those seen.
pub const FAR: i64 = 1 << 62;
const LONGEST_STEP: i64 = 12;
/// An interval is written for this many members, and a progression for this.
const SHORTEST_INTERVAL: usize = 4;
const SHORTEST_PROGRESSION: usize = 9;

#[derive(Clone, Copy, Debug)]
struct Run {
    first: i64,
    last: i64,
    step: i64,
}

#[derive(Clone, Debug)]
pub struct Runs {
    singles: Vec<i64>,
    runs: Vec<Run>,
    is_negated: bool,
}

impl Runs {
    /// Both lists are sorted, and share no number. Others may go either way.
    pub fn separating(yes: &[i64], no: &[i64]) -> Self {
        let direct = Self::covering(yes, no);
        let opposite = Self { is_negated: true, ..Self::covering(no, yes) };
        if opposite.length() < direct.length() { opposite } else { direct }
    }

    fn covering(yes: &[i64], no: &[i64]) -> Self {
        let mut all = Self { singles: Vec::new(), runs: Vec::new(), is_negated: false };
        let mut left = Vec::new();
        for members in
            yes.chunk_by(|&a, &b| no.partition_point(|&n| n < a) == no.partition_point(|&n| n < b))
        {
            let (first, last) = (members[0], members[members.len() - 1]);
            let is_lowest = no.first().is_none_or(|&n| n > last);
            let is_highest = no.last().is_none_or(|&n| n < first);
            let is_alone = members.len() == yes.len() && members.len() > 1;
            let is_far = first == -FAR || last == FAR;
            if is_far
                || (is_alone || members.len() >= SHORTEST_INTERVAL) && (is_lowest || is_highest)
            {
                // A bound next to the first number ruled out says the least about the unseen.
                let above = no.partition_point(|&n| n < first);
                let first = if is_lowest {
                    -FAR
                } else if first == FAR {
                    if no[above - 1] == -FAR { 1 } else { no[above - 1] + 1 }
                } else {
                    first
                };
                let last = if is_highest {
                    FAR
                } else if last == -FAR {
                    if no[above] == FAR { -1 } else { no[above] - 1 }
                } else {
                    last
                };
                all.runs.push(Run { first, last, step: 1 });
            } else if members.len() >= SHORTEST_INTERVAL {
                all.runs.push(Run { first, last, step: 1 });
            } else {
                left.extend(members);
            }
        }
        all.take_progressions(&left);
        all
    }

    fn take_progressions(&mut self, members: &[i64]) {
        let mut is_taken = vec![false; members.len()];
        for (at, &first) in members.iter().enumerate() {
            if is_taken[at] {
                continue;
            }
            let along = |step: i64| -> Vec<usize> {
                let places = (0..).map_while(|k| members.binary_search(&(first + k * step)).ok());
                places.take_while(|&place| !is_taken[place]).collect()
            };
            let longest =
                (2..=LONGEST_STEP).map(|step| (along(step), step)).max_by_key(|(run, _)| run.len());
            match longest.filter(|(run, _)| run.len() >= SHORTEST_PROGRESSION) {
                Some((run, step)) => {
                    self.runs.push(Run { first, last: members[run[run.len() - 1]], step });
                    run.into_iter().for_each(|place| is_taken[place] = true);
                }
                None => self.singles.push(first),
            }
        }
    }

    fn length(&self) -> usize {
        let of_run = |run: &Run| match run.step {
            1 if run.first == -FAR || run.last == FAR => 6,
            1 => 8,
            _ => 18,
        };
        let singles = if self.singles.is_empty() { 0 } else { 3 + 2 * self.singles.len() };
        // On a tie, `x >= 1` reads better than `x != 0`.
        singles + self.runs.iter().map(of_run).sum::<usize>() + 2 * usize::from(self.is_negated)
    }

    pub fn contains(&self, number: i64) -> bool {
        let within = |run: &Run| {
            (run.first..=run.last).contains(&number)
                && (run.step == 1 || (number - run.first) % run.step == 0)
        };
        (self.singles.contains(&number) || self.runs.iter().any(within)) != self.is_negated
    }

    /// The condition that `term` is one of the numbers.
    pub fn expr(&self, term: &Expr) -> Expr {
        if term.is_condition() {
            return match (self.contains(0), self.contains(1)) {
                (false, true) => term.clone(),
                (true, false) => term.negated(),
                (both, _) => both.into(),
            };
        }
        let singles = match self.singles[..] {
            [] => false.into(),
            [only] => compare(term, Comparison::Equal, only),
            _ => term.clone().within(Range::Set(self.singles.iter().map(|&n| n.into()).collect())),
        };
        let either =
            Expr::any([singles].into_iter().chain(self.runs.iter().map(|run| run.expr(term))));
        if self.is_negated { either.negated() } else { either }
    }
}

impl Run {
    fn expr(self, term: &Expr) -> Expr {
        let interval = match (self.first == -FAR, self.last == FAR) {
            (true, true) => true.into(),
            (true, false) => compare(term, Comparison::LessOrEqual, self.last),
            (false, true) => compare(term, Comparison::GreaterOrEqual, self.first),
            _ => term.clone().within(Range::Interval(self.first.into(), self.last.into())),
        };
        match self.step {
            1 => interval,
            step => interval.and((term.clone() % step).equals(self.first.rem_euclid(step))),
        }
    }
}

/// The condition on `term` that takes in `yes` and leaves out `no`.
pub fn describe(term: &Expr, yes: &[i64], no: &[i64]) -> Expr {
    Runs::separating(yes, no).expr(term)
}

#[cfg(test)]
mod tests {
    use grundy_expr::Env;

    use super::*;

    #[test]
    fn what_is_written_separates_the_lists() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..400 {
            let (mut yes, mut no) = (Vec::new(), Vec::new());
            let mut inside = false;
            for number in [-FAR].into_iter().chain(-5..40).chain([FAR]) {
                inside ^= round % 3 == 0 && number < 25 || random.u8(..5) == 0;
                if random.u8(..12) > 0 {
                    if inside { &mut yes } else { &mut no }.push(number);
                }
            }
            let runs = Runs::separating(&yes, &no);
            let written = runs.expr(&(Expr::name("a") - Expr::name("b")));
            for &number in yes.iter().chain(&no) {
                let holds = written.holds(&Env::new().with("a", number).with("b", 0)).unwrap();
                assert_eq!(
                    (holds, runs.contains(number)),
                    (yes.contains(&number), holds),
                    "{written}"
                );
            }
        }
    }
}
