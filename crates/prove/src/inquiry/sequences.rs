//! What search found at the first positions, for a reader to look up or to guess from.

use std::collections::BTreeMap;

use grundy_core::Outcome;
use grundy_kernel::Target;
use grundy_kernel::points::Axis;
use rustc_hash::FxHashMap;

use super::Inquiry;
use crate::Sequence;
use crate::chart::Chart;

const MOST_NUMBERS: usize = 48;
/// Of the parameters.
const MOST_SETTINGS: usize = 4;

/// A position, and its value or the code of its type.
type Entry = (Vec<i64>, i64);

impl Inquiry<'_> {
    pub(super) fn sequences(&self) -> Vec<Sequence> {
        let largest = self.prover.charts.largest(self.target());
        let Some(chart) = largest.and_then(|chart| self.restricted(&chart).ok()) else {
            return Vec::new();
        };
        let rules = &self.prover.rules;
        let (axes, parameters) = chart.points.axes.split_at(rules.dimension());
        let hidden: Vec<_> = rules.unrolling.iter().flat_map(|it| it.hidden()).collect();
        let is_shown = |axis: &usize| hidden.iter().all(|it| it.0 != axes[*axis].name);
        let shown: Vec<usize> = (0..axes.len()).filter(is_shown).collect();
        let names: Vec<String> = shown.iter().map(|&axis| axes[axis].name.clone()).collect();
        let mut sequences = Vec::new();
        for (setting, entries) in by_setting(&chart, axes, &shown).into_iter().take(MOST_SETTINGS) {
            let parameters = parameters.iter().map(|axis| axis.name.clone()).zip(setting);
            let blank = Sequence {
                names: names.clone(),
                parameters: parameters.collect(),
                ..Sequence::default()
            };
            if chart.target == Target::Values {
                let (positions, values) = entries.iter().take(MOST_NUMBERS).cloned().unzip();
                sequences.push(Sequence { positions, values, ..blank.clone() });
            }
            let of_type = |&outcome: &Outcome| having_type(outcome, &entries, chart.target, &blank);
            sequences.extend(self.outcomes().iter().map(of_type));
        }
        sequences.retain(|sequence| !sequence.positions.is_empty());
        sequences
    }
}

/// The entries for each setting of the parameters, by rising sum, as far as none is missing.
fn by_setting(chart: &Chart, axes: &[Axis], shown: &[usize]) -> Vec<(Vec<i64>, Vec<Entry>)> {
    let open = axes.iter().filter(|axis| axis.is_open).map(Axis::length).min();
    let beyond = open.map_or(i64::MAX, |length| length + axes.iter().map(|it| it.low).sum::<i64>());
    let mut all: BTreeMap<Vec<i64>, Vec<Entry>> = BTreeMap::new();
    for (at, &code) in chart.codes.iter().enumerate() {
        let mut position = chart.points.point(at);
        let setting = position.split_off(axes.len());
        if position.iter().sum::<i64>() < beyond {
            let position = shown.iter().map(|&axis| position[axis]).collect();
            all.entry(setting).or_default().push((position, code));
        }
    }
    let mut all: Vec<(Vec<i64>, Vec<Entry>)> = all.into_iter().collect();
    // A parameter of 0 seldom leaves a game.
    all.sort_by_key(|(setting, _)| (setting.contains(&0), setting.iter().sum::<i64>()));
    for (_, entries) in all.iter_mut().take(MOST_SETTINGS) {
        entries.sort_by_key(|(position, _)| position.iter().sum::<i64>());
    }
    all
}

fn having_type(outcome: Outcome, entries: &[Entry], target: Target, blank: &Sequence) -> Sequence {
    let has_type = |code: i64| target.label(code).outcome() == outcome;
    let known: FxHashMap<&[i64], bool> =
        entries.iter().map(|(position, code)| (&position[..], has_type(*code))).collect();
    let is_as_sorted = |(position, code): &Entry| {
        let mut sorted = position.clone();
        sorted.sort_unstable();
        known.get(&sorted[..]) == Some(&has_type(*code))
    };
    let in_any_order = entries.iter().any(|(position, _)| !position.is_sorted())
        && entries.iter().all(is_as_sorted);
    let members = entries
        .iter()
        .filter(|(position, code)| has_type(*code) && (position.is_sorted() || !in_any_order));
    let positions = members.map(|(position, _)| position.clone());
    let positions = positions.take(MOST_NUMBERS / blank.names.len().clamp(1, 3)).collect();
    Sequence { outcome: Some(outcome), positions, in_any_order, ..blank.clone() }
}
