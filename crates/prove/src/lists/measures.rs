//! Measures that every move of the chart lowers.

use std::cmp::Ordering;

use grundy_kernel::lists::{Measure, Order};

use super::chart::Chart;
use super::concrete::members;
use super::vocabulary::{Vocabulary, read};

const WANTED: usize = 4;
/// They are tried on the moves of so many positions.
const POSITIONS: usize = 250;

/// The plainest first.
pub fn falling(words: &Vocabulary, chart: &Chart) -> Vec<Measure> {
    let ends = chart.entries.iter().take(POSITIONS).flat_map(|entry| {
        let options = entry.turns.iter().flat_map(|turn| &turn.options);
        options.flat_map(|option| [(entry.game, &entry.state), (entry.game, &option.0)])
    });
    let totals = words.measures().into_iter().filter_map(|text| {
        let term = read(words.book(), &text)?;
        let values =
            chart.values(&term, ends.clone()).filter(|all| all.iter().all(|&it| it >= 0))?;
        let changes = values.chunks(2).map(|pair| pair[1].cmp(&pair[0])).collect();
        Some((Measure { totals: vec![term], then: None }, changes))
    });
    let totals: Vec<(Measure, Vec<Ordering>)> = totals.collect();
    let lists: Vec<_> = ends.map(|(game, state)| members(&chart.games[game], state)).collect();
    let orders = [Order::FromFirst, Order::FromLast, Order::BySize].into_iter();
    let orders =
        orders.filter(|&order| order == Order::BySize || words.game.is_ordered()).map(|order| {
            let change = |pair: &[Vec<_>]| {
                let [mut before, mut after] = [0, 1].map(|at| pair[at].clone());
                for list in
                    [&mut before, &mut after].into_iter().filter(|_| order != Order::FromFirst)
                {
                    if order == Order::BySize {
                        list.sort();
                    }
                    list.reverse();
                }
                let is_comparable = order == Order::BySize || before.len() == after.len();
                if is_comparable { after.cmp(&before) } else { Ordering::Greater }
            };
            (
                Measure { totals: Vec::new(), then: Some(order) },
                lists.chunks(2).map(change).collect(),
            )
        });
    let all: Vec<_> = totals.iter().cloned().chain(orders).collect();
    let singles = all.iter().filter(|it| it.1.iter().all(|it| it.is_lt())).map(|it| it.0.clone());
    let pairs = totals.iter().filter(|it| it.1.contains(&Ordering::Equal));
    let pairs = pairs.flat_map(|first| all.iter().map(move |second| (first, second)));
    let pairs = pairs.filter(|(a, b)| a.1.iter().zip(&b.1).all(|(a, b)| a.then(*b).is_lt()));
    let pairs = pairs
        .map(|(a, b)| Measure { totals: [&a.0.totals[..], &b.0.totals].concat(), then: b.0.then });
    singles.chain(pairs).take(WANTED).collect()
}
