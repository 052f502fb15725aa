//! Finds what a sentence needs to know of the totals over the rest of a list.
//!
//! While the sentence has a counterexample, a few plain things that are true there, and of
//! no random list, are denied by a lemma. If its induction fails, that failure is ruled out first.

use grundy_expr::{Comparison, Env, Expr};
use grundy_kernel::lists::names::{self, CHOSEN, INDEX, MEMBER};
use grundy_kernel::lists::{Definition, Sentence, Total};
use grundy_kernel::points::{Axis, Points};
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_logic::Values;
use num_traits::ToPrimitive;

use crate::algebra::distinct;

const MOST_LEMMAS: usize = 30;
/// So many lemmas are tried against one counterexample, and so deep may their own go.
const TRIALS: [usize; 3] = [6, 3, 2];
const MOST_ATOMS: usize = 400;
const WORDS: usize = 48;
const LISTS: usize = 64 * WORDS;
const MEMBERS_OFFERED: usize = 8;

/// Something plain about the totals, and the random lists of which it is true.
struct Atom {
    claim: Expr,
    holds: [u64; WORDS],
    is_of_rest: bool,
}

struct Learner<'a> {
    sentence: &'a Sentence,
    decider: &'a mut Decider,
    atoms: Vec<Atom>,
    lemmas: Vec<Expr>,
}

/// Lemmas with which `sentence` is valid.
pub fn find(sentence: &Sentence, decider: &mut Decider) -> Checked<Vec<Expr>> {
    let mut learner = Learner { sentence, decider, atoms: Vec::new(), lemmas: Vec::new() };
    loop {
        let values = match learner.decider.valid(&sentence.formula(&learner.lemmas)) {
            Ok(()) => return Ok(learner.lemmas),
            Err(Refusal::Fails(values) | Refusal::Unconfirmed(values)) => values,
            Err(other) => return Err(other),
        };
        if learner.atoms.is_empty() {
            learner.atoms = atoms(sentence)?;
        }
        if learner.lemmas.len() >= MOST_LEMMAS || !learner.rule_out(&values, true, 0)? {
            return Err(Refusal::Fails(values));
        }
    }
}

impl Learner<'_> {
    /// Whether a lemma was added that is false at `values`. In a lemma's own counterexample,
    /// what is named has a value of its own.
    fn rule_out(&mut self, values: &Values, is_expanded: bool, depth: usize) -> Checked<bool> {
        let Some(&trials) = TRIALS.get(depth) else { return Ok(false) };
        let value = |name: &str| Some(values.get(name).cloned().unwrap_or_default().into());
        let is_true = |atom: &&Atom| {
            let claim =
                if is_expanded { self.sentence.expanded(&atom.claim) } else { atom.claim.clone() };
            claim.substitute(&value).holds(&Env::new()) == Ok(true)
        };
        let true_there: Vec<&Atom> = self.atoms.iter().filter(is_true).take(MOST_ATOMS).collect();
        for lemma in denials(&true_there, trials) {
            if self.lemmas.contains(&lemma) {
                continue;
            }
            for _ in 0..trials {
                let [first, step] = self.sentence.induction(&lemma, &self.lemmas);
                let shown = self.decider.valid(&first).map(|()| self.decider.valid(&step));
                match shown {
                    Ok(Ok(())) => {
                        self.lemmas.push(lemma);
                        return Ok(true);
                    }
                    Err(limit @ Refusal::Stopped(_)) | Ok(Err(limit @ Refusal::Stopped(_))) => {
                        return Err(limit);
                    }
                    Ok(Err(Refusal::Fails(values)))
                        if self.rule_out(&values, false, depth + 1)? => {}
                    _ => break,
                }
            }
        }
        Ok(false)
    }
}

/// That up to three of `atoms` are never true together; the shortest and most sweeping first.
fn denials(atoms: &[&Atom], wanted: usize) -> Vec<Expr> {
    let both =
        |a: &[u64; WORDS], b: &[u64; WORDS]| std::array::from_fn::<_, WORDS, _>(|at| a[at] & b[at]);
    let never = |a: &[u64; WORDS], b: &[u64; WORDS]| a.iter().zip(b).all(|(a, b)| a & b == 0);
    let (alone, atoms): (Vec<&Atom>, Vec<&Atom>) =
        atoms.iter().partition(|it| never(&it.holds, &it.holds));
    let mut found: Vec<Vec<&Atom>> = alone.into_iter().map(|atom| vec![atom]).collect();
    let mut meeting = Vec::new();
    for (at, a) in atoms.iter().enumerate() {
        let (apart, together): (Vec<usize>, _) =
            (at + 1..atoms.len()).partition(|&b| never(&a.holds, &atoms[b].holds));
        found.extend(apart.into_iter().map(|b| vec![*a, atoms[b]]));
        meeting.push(together);
    }
    for (a, together) in
        meeting.iter().enumerate().filter(|_| found.len() < wanted).collect::<Vec<_>>()
    {
        for (at, &b) in together.iter().enumerate() {
            let pair = both(&atoms[a].holds, &atoms[b].holds);
            let thirds = together[at + 1..].iter().filter(|&&c| never(&pair, &atoms[c].holds));
            let thirds = thirds.filter(|c| meeting[b].binary_search(c).is_ok());
            found.extend(thirds.map(|&c| vec![atoms[a], atoms[b], atoms[c]]));
        }
    }
    found.retain(|atoms| atoms.iter().any(|atom| atom.is_of_rest));
    // Where the parts are often true, it is no accident that they are never true together.
    let rarity = |atom: &&Atom| {
        let count: u32 = atom.holds.iter().map(|word| word.count_ones()).sum();
        (LISTS as f64 / f64::from(count.max(1))).log2() + atom.claim.size() as f64 / 4.0
    };
    found.sort_by_cached_key(|atoms| {
        (atoms.len(), (100.0 * atoms.iter().map(rarity).sum::<f64>()) as u64)
    });
    found
        .iter()
        .take(wanted)
        .map(|atoms| Expr::any(atoms.iter().map(|it| it.claim.negated())))
        .collect()
}

fn atoms(sentence: &Sentence) -> Checked<Vec<Atom>> {
    let tallies = sentence.definitions.iter().enumerate().filter_map(|(at, it)| match it {
        Definition::Tally(total, term) => Some((names::defined(at), *total, term)),
        Definition::Named(_) => None,
    });
    let tallies: Vec<_> = tallies.collect();
    let terms: Vec<&Expr> = tallies.iter().map(|it| it.2).chain(&sentence.each).collect();
    let mut fixed = distinct(terms.iter().flat_map(|term| term.free_names()));
    fixed.retain(|name| ![INDEX, MEMBER, CHOSEN].contains(name));
    let mut numerals = Vec::new();
    terms.iter().for_each(|term| {
        term.visit(&mut |node| numerals.extend(node.as_number().and_then(|it| it.to_i32())))
    });
    let numerals = distinct(numerals.into_iter().map(i64::from).filter(|&it| it > 2));
    let points = random_lists(sentence, &tallies, &fixed, &numerals)?;

    let (totals, fixed): (Vec<Expr>, Vec<Expr>) = (
        tallies.iter().map(|it| it.0.clone()).collect(),
        fixed.into_iter().map(Expr::name).collect(),
    );
    let all = [totals.clone(), fixed.clone()].concat();
    let mut claims = Vec::new();
    let mut compare = |a: &Expr, b: Expr| {
        let kinds = [Comparison::Equal, Comparison::Less, Comparison::Greater];
        claims.extend(kinds.map(|kind| Expr::compare(kind, a, &b)));
    };
    for (at, a) in all.iter().enumerate() {
        (0..=if at < totals.len() { 3 } else { 1 })
            .chain(numerals.clone())
            .for_each(|it| compare(a, it.into()));
        all[at + 1..].iter().for_each(|b| compare(a, b.clone()));
    }
    let others = |a: &Expr| totals.iter().filter(|b| *b != a).cloned().collect::<Vec<_>>();
    for a in &totals {
        for b in others(a) {
            [b.clone() + 1, Expr::from(2) * &b].into_iter().for_each(|it| compare(a, it));
            let later = others(a).into_iter().skip_while(|c| *c != b).skip(1);
            later.for_each(|c| compare(a, b.clone() + c));
        }
    }
    for (at, a) in all.iter().enumerate() {
        let sums = totals.iter().skip(at + 1).enumerate().flat_map(|(offset, b)| {
            let threes = totals.iter().skip(at + offset + 2).map(move |c| a.clone() + b + c);
            [a.clone() + b].into_iter().chain(threes)
        });
        claims.extend([a.clone()].into_iter().chain(sums).map(|sum| (sum % 2).equals(0)));
    }
    for (total, ..) in tallies.iter().filter(|it| it.1 == Total::Xor) {
        claims.extend(fixed.iter().map(|other| (total.clone() ^ other).less_than(total)));
    }

    let mut atoms: Vec<Atom> = Vec::new();
    for claim in claims {
        let mut holds = [0; WORDS];
        points
            .truth(&claim)?
            .into_iter()
            .enumerate()
            .for_each(|(at, it)| holds[at / 64] |= u64::from(it) << (at % 64));
        let is_of_rest = totals.iter().any(|total| claim.mentions(&total.to_string()));
        atoms.push(Atom { claim: claim.negated(), holds: holds.map(|word| !word), is_of_rest });
        atoms.push(Atom { claim, holds, is_of_rest });
    }
    atoms.retain(|atom| atom.holds != [u64::MAX; WORDS]);
    Ok(atoms)
}

/// The totals of short lists, with values for the `fixed` names too.
fn random_lists(
    sentence: &Sentence,
    tallies: &[(Expr, Total, &Expr)],
    fixed: &[&str],
    numerals: &[i64],
) -> Checked<Points> {
    let mut random = fastrand::Rng::with_seed(1);
    let ranges: Vec<i64> = (0..LISTS).map(|_| [2, 3, 4, 6, 9, 14][random.usize(..6)]).collect();
    let lengths: Vec<usize> = (0..LISTS).map(|_| random.usize(..=4)).collect();
    let mut column = || {
        let number = |&range: &i64| match random.choice(numerals).filter(|_| random.usize(..6) == 0)
        {
            Some(numeral) => numeral + random.i64(-1..=1),
            None => random.i64(0..=range),
        };
        ranges.iter().map(number).collect::<Vec<i64>>()
    };
    let axis = |name: &str| Axis {
        name: name.to_owned(),
        is_parameter: false,
        low: 0,
        high: 0,
        is_open: true,
    };
    let axes = [INDEX, MEMBER, CHOSEN].iter().chain(fixed).map(|name| axis(name)).collect();
    let mut points = Points { axes, columns: (0..3 + fixed.len()).map(|_| column()).collect() };
    let (mut totals, mut taken) = (vec![vec![0_i64; LISTS]; tallies.len()], vec![0; LISTS]);
    for _ in 0..MEMBERS_OFFERED {
        points.columns[..3].iter_mut().for_each(|own| *own = column());
        let fitting = points.satisfying(&Expr::all(sentence.each.clone()))?;
        let members: Vec<usize> =
            fitting.into_iter().filter(|&at| taken[at] < lengths[at]).collect();
        members.iter().for_each(|&at| taken[at] += 1);
        for ((_, total, term), own) in tallies.iter().zip(&mut totals) {
            // A term may have no value where no list can have the member.
            let values = points.select(&members).column(term).unwrap_or_default();
            for (&at, value) in members.iter().zip(values).filter(|it| it.1 > 0) {
                own[at] = match total {
                    Total::Sum => own[at].saturating_add(value),
                    Total::Xor => own[at] ^ value,
                    Total::LeastPositive if own[at] > 0 => own[at].min(value),
                    _ => own[at].max(value),
                };
            }
        }
    }
    points.axes.extend(tallies.iter().map(|it| axis(&it.0.to_string())));
    points.columns.extend(totals);
    Ok(points)
}
