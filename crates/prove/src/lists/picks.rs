//! Which members to set aside, so that a winning move needs no others.

use grundy_core::{Budget, Result};
use grundy_expr::{Expr, Function};
use grundy_kernel::lists::names::{self, INDEX, LENGTH, MEMBER};
use grundy_kernel::lists::{Definition, ListGame, ListPlan, Pick, Scene, Total};

use super::winners::Example;
use crate::algebra::distinct;

const MOST_PICKS: usize = 5;
const BEAM: usize = 10;
const WANTED: usize = 3;
/// The ways in which the picks may fall in one example.
const MOST_SELECTIONS: usize = 24;

/// The place of each pick, from 0, if it is found.
pub type Selection = Vec<Option<usize>>;

/// It speaks of the pick before it as member 0, if of any.
struct Candidate {
    pick: Pick,
    is_dependent: bool,
    /// For each example, and for each place of the earlier pick, the members that it may
    /// take, from the least key on.
    takes: Vec<Vec<Vec<(usize, i64)>>>,
}

#[derive(Clone)]
pub struct Picking {
    pub picks: Vec<Pick>,
    /// For each example, all the ways that they may fall.
    pub selections: Vec<Vec<Selection>>,
}

/// The shortest lists of picks that serve in every example.
pub fn find(
    game: &ListGame,
    plan: &ListPlan,
    examples: &[Example],
    budget: &Budget,
) -> Result<Vec<Picking>> {
    let candidates: Vec<Candidate> =
        vocabulary(game, plan).into_iter().filter_map(|it| Candidate::new(it, examples)).collect();
    let touched: Vec<Vec<u64>> = examples
        .iter()
        .map(|it| distinct(it.moves.iter().map(|made| set_of(&made.places))))
        .collect();
    let mut beam =
        vec![Picking { picks: Vec::new(), selections: vec![vec![Vec::new()]; examples.len()] }];
    for depth in 0..=MOST_PICKS {
        let mut scored: Vec<_> =
            beam.into_iter().map(|picking| (picking.score(&touched), picking)).collect();
        scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        if scored.first().is_none_or(|(score, _)| score.0 == examples.len()) {
            let complete = scored.into_iter().filter(|(score, _)| score.0 == examples.len());
            return Ok(complete.take(WANTED).map(|(_, picking)| picking).collect());
        }
        // A pattern of two members gains nothing from the first pick alone.
        if depth > 1 {
            scored.dedup_by_key(|(score, _)| *score);
            scored.truncate(BEAM);
        }
        beam = Vec::new();
        for (_, picking) in scored.iter().filter(|_| depth < MOST_PICKS) {
            budget.check()?;
            let usable = candidates.iter().filter(|it| depth > 0 || !it.is_dependent);
            beam.extend(usable.map(|candidate| picking.with(candidate, game, examples)));
        }
    }
    Ok(Vec::new())
}

fn set_of<'a>(places: impl IntoIterator<Item = &'a usize>) -> u64 {
    places.into_iter().fold(0, |set, place| set | 1 << place)
}

impl Picking {
    /// In how many examples the picks always serve; and are always part of what would.
    fn score(&self, touched: &[Vec<u64>]) -> (usize, usize) {
        let always = |serves: fn(u64, u64) -> bool| {
            let is_served = |(selections, touched): &(&Vec<Selection>, &Vec<u64>)| {
                selections
                    .iter()
                    .all(|it| touched.iter().any(|&set| serves(set, set_of(it.iter().flatten()))))
            };
            self.selections.iter().zip(touched).filter(is_served).count()
        };
        (
            always(|set, picked| set & !picked == 0),
            always(|set, picked| picked != 0 && picked & !set == 0),
        )
    }

    fn with(&self, candidate: &Candidate, game: &ListGame, examples: &[Example]) -> Self {
        let of_example = |at: usize| {
            let (selections, takes, example) =
                (&self.selections[at], &candidate.takes[at], &examples[at]);
            let mut longer = Vec::new();
            for selection in selections {
                let earlier =
                    if candidate.is_dependent { selection[selection.len() - 1] } else { Some(0) };
                let free = earlier
                    .iter()
                    .flat_map(|&it| &takes[it])
                    .filter(|it| !selection.contains(&Some(it.0)));
                let mut best: Vec<_> = free
                    .clone()
                    .filter(|it| Some(it.1) == free.clone().next().map(|first| first.1))
                    .map(|it| Some(it.0))
                    .collect();
                if !game.is_ordered() {
                    best.dedup_by_key(|place| place.map(|it| &example.at.members[it]));
                }
                best.extend(best.is_empty().then_some(None));
                longer.extend(best.into_iter().map(|place| [&selection[..], &[place]].concat()));
            }
            let step = longer.len().div_ceil(MOST_SELECTIONS);
            longer.into_iter().step_by(step).collect()
        };
        let selections = (0..examples.len()).map(of_example).collect();
        let last = self.picks.len().saturating_sub(1);
        let own = [names::place(0), names::value(0)].map(|it| it.to_string());
        let renamed =
            |expr: &Expr| expr.substitute_all(&own, &[names::place(last), names::value(last)]);
        let pick = match &candidate.pick {
            Pick::Such { condition, key } => {
                Pick::Such { condition: renamed(condition), key: key.clone() }
            }
            Pick::At(place) => Pick::At(renamed(place)),
        };
        Self { picks: [&self.picks[..], &[pick]].concat(), selections }
    }
}

impl Candidate {
    fn new(pick: Pick, examples: &[Example]) -> Option<Self> {
        let own = [names::place(0), names::value(0)].map(|it| it.to_string());
        let is_dependent =
            pick.exprs().iter().any(|expr| own.iter().any(|name| expr.mentions(name)));
        let of_example = |example: &Example| {
            let mut at = example.at.clone();
            let after = |earlier: usize| {
                if is_dependent {
                    at.set_aside(0, earlier);
                    at.put_back();
                }
                let found = at.candidates(&pick).ok()?.into_iter();
                let mut found = found
                    .map(|(at, key)| Some((at, key.try_into().ok()?)))
                    .collect::<Option<Vec<(usize, i64)>>>()?;
                found.sort_by_key(|it| it.1);
                Some(found)
            };
            (0..if is_dependent { example.at.members.len() } else { 1 }).map(after).collect()
        };
        let takes = examples.iter().map(of_example).collect::<Option<_>>()?;
        Some(Self { pick, is_dependent, takes })
    }
}

/// For each of the plan's quantities that is one total, its kind and what each member adds.
pub fn totals(game: &ListGame, plan: &ListPlan) -> Vec<(Expr, Total, Expr)> {
    let Ok(mut scene) = Scene::new(game, Vec::new()) else { return Vec::new() };
    let known =
        [Expr::name(LENGTH)].into_iter().chain((0..plan.quantities.len()).map(names::whole));
    let read = known.map(|name| Some((scene.planned(&name, plan, None).ok()?, name)));
    let Some(read) = read.collect::<Option<Vec<_>>>() else { return Vec::new() };
    let in_plan =
        |name: &str| read.iter().find(|it| it.0.as_name() == Some(name)).map(|it| it.1.clone());
    let total = |(value, name): &(Expr, Expr)| {
        let Definition::Named(tally) = scene.sentence.definition(value.as_name()?)? else {
            return None;
        };
        let (total, term) = scene.sentence.tally(tally.as_name()?)?;
        Some((name.clone(), total, term.substitute(&in_plan)))
    };
    read[1..].iter().filter_map(total).collect()
}

/// The plainest first.
fn vocabulary(game: &ListGame, plan: &ListPlan) -> Vec<Pick> {
    let (index, member) = (|| Expr::name(INDEX), || Expr::name(MEMBER));
    let such = |condition: Expr| Pick::Such { condition, key: None };
    let least = |condition: Expr, key: Expr| Pick::Such { condition, key: Some(key) };
    let tests: Vec<Expr> = match game.letters() {
        [] => {
            let parities = [Function::Odd, Function::Even].map(|it| Expr::call(it, [member()]));
            let small = [member().greater_than(0), member().greater_than(1), member().equals(1)];
            small
                .into_iter()
                .chain(parities)
                .chain([member().equals(0), member().equals(2)])
                .collect()
        }
        letters => letters.iter().map(|&letter| member().equals(u32::from(letter))).collect(),
    };
    let mut all = vec![such(true.into())];
    all.extend(tests.iter().cloned().map(such));
    if game.letters().is_empty() {
        all.extend([least(true.into(), -member()), least(true.into(), member())]);
        all.extend([
            least(member().greater_than(1), member()),
            least(member().greater_than(0), member()),
        ]);
    }
    let totals = totals(game, plan);
    for (whole, total, term) in totals.iter().filter(|it| it.2.as_number().is_none()).cloned() {
        all.extend(match total {
            Total::Xor => {
                vec![such((term.clone() ^ whole).less_than(&term)), such(term.greater_than(0))]
            }
            Total::Sum => {
                vec![such(term.clone().greater_than(0)), such(Expr::call(Function::Odd, [term]))]
            }
            Total::Greatest => vec![least(true.into(), -term)],
            Total::LeastPositive => vec![least(term.clone().greater_than(0), term)],
        });
    }
    if !game.is_ordered() {
        all.push(such(member().equals(names::value(0))));
        return distinct(all);
    }
    let earlier = || names::place(0);
    all.extend([1.into(), Expr::name(LENGTH), earlier() - 1, earlier() + 1].map(Pick::At));
    let first_tests = tests.iter().take(if game.letters().is_empty() { 2 } else { usize::MAX });
    all.extend(
        first_tests.flat_map(|test| [least(test.clone(), index()), least(test.clone(), -index())]),
    );
    all.extend([earlier() - 2, earlier() + 2].map(Pick::At));
    for (whole, ..) in totals.iter().filter(|it| it.1 == Total::Xor && it.2.mentions(INDEX)) {
        let from_end = |place: Expr| Expr::name(LENGTH) + 1 - place;
        let places = [
            earlier() ^ whole,
            ((earlier() - 1) ^ whole) + 1,
            from_end(from_end(earlier()) ^ whole),
        ];
        all.extend(places.map(Pick::At));
    }
    distinct(all)
}
