//! A few moves among the picked members, one of which always wins.

use grundy_expr::term::Datum;
use grundy_expr::{BigInt, Expr, Function};
use grundy_kernel::lists::names::{self, LENGTH};
use grundy_kernel::lists::{ListGame, ListPlan, PlannedMove, Total};
use grundy_rulebook::FieldKind;
use rustc_hash::FxHashMap;

use super::chart::tuples;
use super::concrete::Concrete;
use super::picks::{Picking, totals};
use super::winners::{Example, Mover};
use crate::algebra::distinct;

const MOST_MOVES: usize = 8;
const MOST_SITUATIONS: usize = 600;
/// For a line with several choices, so many terms for each are combined.
const MOST_COMBINED: usize = 5;

/// An example with its picks made.
struct Situation<'a> {
    at: Concrete<'a>,
    selection: &'a [Option<usize>],
    example: &'a Example<'a>,
}

/// Each situation where a move can win, with the choices that do.
type Wins = Vec<(usize, Vec<Vec<BigInt>>)>;
/// For each mover, with the picks that it moves.
type Options = Vec<((usize, Vec<usize>), Wins)>;

/// First with a term for each choice, if such are found; then with the choices left open.
pub fn find(
    game: &ListGame,
    plan: &ListPlan,
    (picking, examples): (&Picking, &[Example]),
    movers: &[Mover],
) -> Vec<Vec<PlannedMove>> {
    let situations = situations(picking, examples);
    let options = options(&situations);
    let planned =
        |(mover, members): &(usize, Vec<usize>), choices: Option<Vec<Expr>>| PlannedMove {
            way: movers[*mover].way,
            members: members.clone(),
            choices: movers[*mover].given.clone().or(choices),
        };
    let open: Vec<_> = options
        .iter()
        .map(|(it, wins)| (planned(it, None), wins.iter().map(|it| it.0).collect()))
        .collect();
    let mut named = Vec::new();
    for (own @ (mover, members), wins) in &options {
        if movers[*mover].applied.open.is_empty() || !game.letters().is_empty() {
            named.push((planned(own, None), wins.iter().map(|it| it.0).collect()));
            continue;
        }
        let terms = vocabulary(game, plan, members, picking.picks.len());
        let values: Vec<Vec<Option<BigInt>>> =
            wins.iter().map(|(at, _)| situations[*at].values(&terms, plan, members)).collect();
        let is_right =
            |term: usize, row: usize, choice: &BigInt| values[row][term].as_ref() == Some(choice);
        let mut combinations = vec![Vec::new()];
        let loops = movers[*mover].applied.choices.len();
        for at in 0..loops {
            let hits = |&term: &usize| {
                (0..wins.len())
                    .filter(|&row| wins[row].1.iter().any(|it| is_right(term, row, &it[at])))
                    .count()
            };
            let mut best: Vec<usize> = (0..terms.len()).collect();
            best.sort_by_cached_key(|term| std::cmp::Reverse(hits(term)));
            best.truncate(if loops > 1 { MOST_COMBINED } else { usize::MAX });
            combinations = combinations
                .iter()
                .flat_map(|it| best.iter().map(move |&term| [&it[..], &[term]].concat()))
                .collect();
        }
        for combination in combinations {
            let fits = |row: usize, choices: &Vec<BigInt>| {
                combination.iter().zip(choices).all(|(&term, it)| is_right(term, row, it))
            };
            let served = (0..wins.len()).filter(|&row| wins[row].1.iter().any(|it| fits(row, it)));
            let choices = combination.iter().map(|&term| terms[term].clone()).collect();
            named.push((planned(own, Some(choices)), served.map(|row| wins[row].0).collect()));
        }
    }
    // The examples may lack a case that needs another move.
    let mut every = Vec::new();
    for (at, mover) in movers.iter().enumerate() {
        let picks: Vec<usize> = (0..picking.picks.len()).collect();
        let mut all = tuples(&picks, game.ways()[mover.way].members);
        all.retain(|members| distinct(members.clone()).len() == members.len());
        every.extend(all.into_iter().map(|members| planned(&(at, members), None)));
    }
    let every = Some(every).filter(|moves| moves.len() <= 2 * MOST_MOVES);
    distinct(
        [cover(&named, situations.len()), cover(&open, situations.len()), every]
            .into_iter()
            .flatten(),
    )
}

fn situations<'a>(picking: &'a Picking, examples: &'a [Example<'a>]) -> Vec<Situation<'a>> {
    let each = MOST_SITUATIONS.div_ceil(examples.len().max(1));
    let all = examples.iter().zip(&picking.selections).flat_map(|(example, selections)| {
        selections.iter().step_by(selections.len().div_ceil(each)).map(move |selection| {
            let mut at = example.at.clone();
            for (member, place) in selection.iter().enumerate() {
                place.iter().for_each(|&place| at.set_aside(member, place));
            }
            Situation { at, selection, example }
        })
    });
    all.collect()
}

fn options(situations: &[Situation]) -> Options {
    let mut all: FxHashMap<_, Wins> = FxHashMap::default();
    for (at, situation) in situations.iter().enumerate() {
        for made in &situation.example.moves {
            let pick =
                |&place: &usize| situation.selection.iter().position(|it| *it == Some(place));
            let Some(members) = made.places.iter().map(pick).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let wins = all.entry((made.mover, members)).or_default();
            match wins.last_mut() {
                Some((last, choices)) if *last == at => choices.push(made.choices.clone()),
                _ => wins.push((at, vec![made.choices.clone()])),
            }
        }
    }
    let mut all: Options = all.into_iter().collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

impl Situation<'_> {
    /// Those of `terms`, for a move of `members`.
    fn values(&self, terms: &[Expr], plan: &ListPlan, members: &[usize]) -> Vec<Option<BigInt>> {
        let (mut at, game) = (self.at.clone(), self.at.game);
        let is_kept = |place: &usize| members.iter().all(|&it| self.selection[it] != Some(*place));
        let others =
            Datum::list_of((0..at.members.len()).filter(is_kept).map(|it| at.members[it].clone()));
        let fields = game.book().fields().iter().zip(at.state.fields());
        let fields = fields
            .map(|(field, own)| if field.kind == FieldKind::Bag { &others } else { own }.clone());
        if let Some(state) = game.state_of(fields.collect()) {
            for (index, quantity) in plan.quantities.iter().enumerate() {
                if let Ok(value) = game.value_about(quantity, &state, &[]) {
                    at.set(&names::of_others(index), value.number().big());
                }
            }
        }
        let is_known =
            |term: &Expr| term.free_names().iter().all(|name| at.env.get(name).is_some());
        terms.iter().map(|term| is_known(term).then(|| term.evaluate(&at.env).ok())?).collect()
    }
}

/// Few of `moves` that serve in all situations. Each comes with those where it does.
fn cover(moves: &[(PlannedMove, Vec<usize>)], situations: usize) -> Option<Vec<PlannedMove>> {
    let (mut is_open, mut chosen) =
        (vec![true; situations], Vec::<&(PlannedMove, Vec<usize>)>::new());
    while is_open.contains(&true) {
        let gain = |it: &&(PlannedMove, Vec<usize>)| {
            let is_of_others = |name: &str| names::number_in(name, names::of_others).is_some();
            let size = |term: &Expr| {
                term.size() + 3 * usize::from(term.free_names().into_iter().any(is_of_others))
            };
            let size: usize = it.0.choices.iter().flatten().map(size).sum();
            (it.1.iter().filter(|&&at| is_open[at]).count(), std::cmp::Reverse(size))
        };
        let best = moves
            .iter()
            .rev()
            .max_by_key(gain)
            .filter(|it| gain(it).0 > 0 && chosen.len() < MOST_MOVES)?;
        best.1.iter().for_each(|&at| is_open[at] = false);
        chosen.push(best);
    }
    for at in (0..chosen.len()).rev() {
        let own = chosen.remove(at);
        if !own.1.iter().all(|it| chosen.iter().any(|other| other.1.binary_search(it).is_ok())) {
            chosen.insert(at, own);
        }
    }
    Some(chosen.into_iter().map(|it| it.0.clone()).collect())
}

/// What a choice may be, in a move of `members` among so many picks.
fn vocabulary(game: &ListGame, plan: &ListPlan, members: &[usize], picks: usize) -> Vec<Expr> {
    let mut targets: Vec<Expr> = (0..=5).map(Expr::from).collect();
    let mut quantities: Vec<Expr> = (0..plan.quantities.len()).map(names::whole).collect();
    quantities
        .extend((0..plan.quantities.len()).filter(|_| !game.is_ordered()).map(names::of_others));
    let fields = game.played().book.fields().iter().filter(|it| it.kind == FieldKind::Number);
    quantities.extend(
        fields.map(|it| &it.name).chain(game.played().unset().map(|it| &it.name)).map(Expr::name),
    );
    targets.extend((0..picks).map(names::value).chain(quantities.clone()));
    targets.extend(quantities.iter().flat_map(|it| [2, 3, 4].map(|modulus| it.clone() % modulus)));
    targets.extend(game.is_ordered().then(|| Expr::name(LENGTH)));
    let xors: Vec<_> = totals(game, plan).into_iter().filter(|it| it.1 == Total::Xor).collect();
    let mut all = targets.clone();
    for &member in members {
        let value = names::value(member);
        let mut own = vec![value.clone() / 2, value.clone() % 2];
        for (whole, _, term) in &xors {
            let (share, plain) = (names::said_of(term, member), value.clone() ^ whole);
            own.extend([plain.clone(), share.clone() ^ whole, share.clone() - (share ^ whole)]);
            own.push(Expr::call(Function::Abs, [plain - &value]));
        }
        all.extend(own.iter().cloned());
        all.extend(targets.iter().skip(1).chain(&own).map(|target| value.clone() - target));
    }
    distinct(all)
}
