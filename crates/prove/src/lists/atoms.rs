//! Formulas for the Grundy value of one pile, or of one coin in a row, if a position is
//! taken to be the sum of such.

use grundy_core::{Budget, Player};
use grundy_expr::Expr;
use grundy_expr::term::{Cells, Datum};
use grundy_kernel::points::{Axis, Points};
use grundy_rulebook::{Game, State};

use super::chart::Chart;
use super::concrete::members;
use super::vocabulary::Vocabulary;
use crate::guess::{self, Hints, Sample};

const LARGEST_PILE: i64 = 60;
const LAST_PLACE: i64 = 32;
const MOST_OPTIONS: usize = 600;

/// In terms of `pile`.
pub fn pile_values(
    words: &Vocabulary,
    chart: &Chart,
    pile: &Expr,
    budget: &Budget,
) -> Option<Expr> {
    let ([game], [_]) = (&chart.games[..], words.book().fields()) else { return None };
    let low = i64::from(game.book().is_without_0());
    let alone = |size: i64| game.state_of(vec![Datum::list_of([size.into()])]);
    let values = values(game, low..=LARGEST_PILE, &alone, &|members| members.to_vec())?;
    fit(pile, low, &values, words, budget).filter(|value| value != pile)
}

/// For each kind of coin, that there is one in place `¶`, and its value in terms of `place`.
pub fn coin_values(
    words: &Vocabulary,
    chart: &Chart,
    place: &Expr,
    budget: &Budget,
) -> Vec<(String, Expr)> {
    let [game] = &chart.games[..] else { return Vec::new() };
    let kinds = match (&words.letter_tests()[..], words.game.letters()) {
        ([], _) if game.book().fields().len() == 1 => vec![("odd(§[¶])".to_owned(), 1, 0)],
        ([a, b], &[first, second]) => {
            vec![(a.1.clone(), first, second), (b.1.clone(), second, first)]
        }
        _ => Vec::new(),
    };
    let of_kind = |(test, coin, blank): (String, u8, u8)| {
        let alone = |at: i64| {
            let row = (1..=at).map(|it| if it == at { coin } else { blank });
            let Some(board) = game.book().board() else {
                return game.state_of(vec![Datum::list_of(row.map(Into::into))]);
            };
            let (cols, wall) = (at as usize, board.alphabet.wall());
            Some(State::Cells(Cells { rows: 1, cols, letters: row.collect(), wall }))
        };
        let coins = |members: &[i64]| {
            (1..).zip(members).filter(|it| *it.1 == coin.into()).map(|it| it.0).collect()
        };
        let values = values(game, 1..=LAST_PLACE, &alone, &coins)?;
        Some((test, fit(place, 1, &values, words, budget)?))
    };
    kinds.into_iter().filter_map(of_kind).collect()
}

/// `None` unless each option of an atom is made of earlier ones.
fn values(
    game: &Game,
    atoms: std::ops::RangeInclusive<i64>,
    alone: &dyn Fn(i64) -> Option<State>,
    atoms_in: &dyn Fn(&[i64]) -> Vec<i64>,
) -> Option<Vec<i64>> {
    let (low, mut values) = (*atoms.start(), Vec::<i64>::new());
    for atom in atoms {
        let options = game.options(&alone(atom)?, Player::Left, MOST_OPTIONS).ok()?;
        let value = |parts: &Vec<State>| {
            let small = members(game, &parts[0])
                .iter()
                .map(|it| it.try_into().ok())
                .collect::<Option<Vec<_>>>()?;
            atoms_in(&small)
                .into_iter()
                .try_fold(0, |all, it| Some(all ^ values.get((it - low) as usize)?))
        };
        let reached = options.iter().map(value).collect::<Option<Vec<i64>>>()?;
        values.push(
            (0..)
                .find(|value| !reached.contains(value))
                .filter(|_| options.len() < MOST_OPTIONS)?,
        );
    }
    Some(values)
}

fn fit(name: &Expr, low: i64, values: &[i64], words: &Vocabulary, budget: &Budget) -> Option<Expr> {
    let high = low + values.len() as i64 - 1;
    let axis = Axis { name: name.to_string(), is_parameter: false, low, high, is_open: true };
    let sample = Sample::of_values(&Points::filling(vec![axis]), values);
    let hints =
        Hints { moduli: words.moduli(), factors: Vec::new(), bases: vec![2], limits: Vec::new() };
    let found = [guess::plain, guess::richer]
        .into_iter()
        .find_map(|guesser| guesser(&sample, &hints, budget).ok()?.into_iter().next());
    found.filter(|formula| formula.as_number().is_none())
}
