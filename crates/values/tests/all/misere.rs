//! Misère forms against plain search of game trees.

use std::collections::{BTreeSet, HashMap};

use grundy_core::{Budget, Outcome};
use grundy_values::{MisereForm, MisereForms};

/// Unsimplified games, each a list of earlier ones. The first three are the heaps 0, 1 and 2.
struct Trees {
    options: Vec<Vec<usize>>,
    values: HashMap<(Vec<usize>, bool), u32>,
}

impl Trees {
    fn random(seed: u64, count: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut options = vec![vec![], vec![0], vec![0, 1]];
        while options.len() < count {
            let among = options.len().min(random.usize(3..count));
            options.push((0..random.usize(1..4)).map(|_| random.usize(..among)).collect());
        }
        Self { options, values: HashMap::new() }
    }

    fn forms(&self, forms: &mut MisereForms) -> Vec<MisereForm> {
        self.options.iter().fold(Vec::new(), |mut made, options| {
            let options = options.iter().map(|&option| made[option]).collect();
            made.push(forms.from_options(options, &Budget::default()).unwrap());
            made
        })
    }

    /// The Grundy value of a sum.
    fn value(&mut self, sum: &[usize], misere: bool) -> u32 {
        let mut sum: Vec<_> = sum.iter().copied().filter(|&game| game != 0).collect();
        sum.sort_unstable();
        if let Some(&value) = self.values.get(&(sum.clone(), misere)) {
            return value;
        }
        let mut reached = BTreeSet::new();
        for at in 0..sum.len() {
            for option in self.options[sum[at]].clone() {
                reached
                    .insert(self.value(&[&sum[..at], &[option], &sum[at + 1..]].concat(), misere));
            }
        }
        let least = (0..).find(|value| !reached.contains(value)).unwrap();
        let value = if sum.is_empty() { misere.into() } else { least };
        self.values.insert((sum, misere), value);
        value
    }

    fn outcome(&mut self, sum: &[usize]) -> Outcome {
        if self.value(sum, true) == 0 { Outcome::Previous } else { Outcome::Next }
    }

    fn is_tame(&mut self, game: usize) -> bool {
        let (normal, misere) = (self.value(&[game], false), self.value(&[game], true));
        (normal == misere || normal.max(misere) < 2)
            && self.options[game].clone().into_iter().all(|option| self.is_tame(option))
    }
}

#[test]
fn sums_have_the_outcomes_that_search_finds() {
    let (mut forms, budget) = (MisereForms::default(), Budget::default());
    for seed in 0..40 {
        let (mut trees, mut random) = (Trees::random(seed, 20), fastrand::Rng::with_seed(seed));
        let made = trees.forms(&mut forms);
        for _ in 0..60 {
            let sum: Vec<_> = (0..random.usize(1..4)).map(|_| random.usize(..20)).collect();
            let mut terms: Vec<_> = sum.iter().map(|&game| made[game]).collect();
            let form = forms.sum(&terms, &budget).unwrap();
            assert_eq!(forms.outcome(form), trees.outcome(&sum), "{seed} {sum:?}");
            terms.reverse();
            assert_eq!(forms.sum(&terms, &budget).unwrap(), form);
        }
    }
}

#[test]
fn equal_forms_are_alike_in_every_sum() {
    let mut forms = MisereForms::default();
    for seed in 0..20 {
        let mut trees = Trees::random(seed, 40);
        let made = trees.forms(&mut forms);
        for (a, b) in (0..40).flat_map(|a| (0..a).map(move |b| (a, b))) {
            for other in (0..40).filter(|_| made[a] == made[b]) {
                assert_eq!(trees.outcome(&[a, other]), trees.outcome(&[b, other]), "{seed}");
            }
        }
    }
}

#[test]
fn as_many_games_are_born_each_day_as_conway_counted() {
    let (mut forms, mut born) = (MisereForms::default(), vec![MisereForm::ZERO]);
    for count in [2, 3, 5, 22] {
        let subsets = (0..1_usize << born.len()).map(|set| {
            let options = (0..born.len()).filter(|at| set >> at & 1 == 1).map(|at| born[at]);
            forms.from_options(options.collect(), &Budget::default()).unwrap()
        });
        born = subsets.collect::<BTreeSet<_>>().into_iter().collect();
        assert_eq!(born.len(), count);
    }
}

#[test]
fn the_genus_is_as_it_is_defined() {
    let mut forms = MisereForms::default();
    for seed in 0..40 {
        let mut trees = Trees::random(seed, 40);
        for (game, form) in trees.forms(&mut forms).into_iter().enumerate() {
            let genus = forms.genus(form, &Budget::default()).unwrap();
            assert_eq!(genus.normal(), trees.value(&[game], false));
            for twos in 0..10 {
                let sum = [vec![game], vec![2; twos]].concat();
                assert_eq!(genus.misere(twos), trees.value(&sum, true), "{seed} {game} {twos}");
            }
            // Simplifying may remove the wild followers, but adds none.
            assert!(genus.is_tame() || !trees.is_tame(game), "{seed} {game}");
        }
    }
}

#[test]
fn the_text_does_not_depend_on_what_was_made_before() {
    let (mut used, budget) = (MisereForms::default(), Budget::default());
    for seed in 0..20 {
        let texts = [&mut used, &mut MisereForms::default()].map(|forms| {
            let made = Trees::random(seed, 30).forms(forms);
            let sum = forms.sum(&made[28..], &budget).unwrap();
            forms.text(sum, &budget).unwrap()
        });
        assert_eq!(texts[0], texts[1]);
    }
}
