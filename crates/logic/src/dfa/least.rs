//! The least value that one track takes, when other tracks hold given numbers.
//!
//! Going up from the last place, mark the nodes from which the rest of the given
//! digits can be accepted. Then come down, taking the least digit that keeps a
//! marked node in reach. The work is linear in the length of the given numbers.

use grundy_core::Result;
use num_bigint::BigInt;

use super::{Dfa, Var, Workshop};
use crate::automaton::digit_at;

impl Workshop {
    /// `None` if no member agrees with `given`.
    pub fn least(
        &mut self,
        dfa: &Dfa,
        given: &[(Var, BigInt)],
        var: Var,
    ) -> Result<Option<BigInt>> {
        if dfa.tracks.is_empty() {
            return Ok((!dfa.is_empty()).then_some(BigInt::ZERO));
        }
        let numeral = |track: &Var| {
            let (_, value) = given.iter().find(|(other, _)| other == track)?;
            Some(self.numeration.digits(value))
        };
        let numerals: Vec<Option<Vec<u8>>> =
            dfa.tracks.iter().map(|track| numeral(track).transpose()).collect::<Result<_>>()?;
        let allowed = |layer: usize, place: usize| match &numerals[layer] {
            Some(numeral) => digit_at(numeral, place)..digit_at(numeral, place) + 1,
            None => 0..dfa.radix,
        };
        let longest = numerals.iter().flatten().map(Vec::len).max().unwrap_or(0);
        let (depth, own) = (dfa.tracks.len(), dfa.layer_of(var));
        let mut nodes = dfa.after_padding(|layer| numerals[layer].is_some() || Some(layer) == own);

        // One set of marks for each digit still to be read.
        let mut marks = vec![dfa.accepting.clone()];
        let mut ever_marked = vec![false; dfa.nodes(0)];
        for place in 0.. {
            let marked = &marks[place * depth];
            if place >= longest {
                if nodes.iter().any(|&node| marked[node as usize]) {
                    break;
                }
                if marked.iter().zip(&ever_marked).all(|(&now, &before)| before || !now) {
                    return Ok(None);
                }
                ever_marked.iter_mut().zip(marked).for_each(|(before, &now)| *before |= now);
            }
            for layer in (0..depth).rev() {
                let (later, digits) = (&marks[marks.len() - 1], allowed(layer, place));
                let mark = |edges: &[u32]| {
                    self.meter.tick()?;
                    Ok(edges[digits.clone()].iter().any(|&to| later[to as usize]))
                };
                let marked = dfa.layers[layer].chunks_exact(dfa.radix).map(mark);
                marks.push(marked.collect::<Result<_>>()?);
            }
        }

        let mut digits = Vec::new();
        for left in (0..marks.len() - 1).rev() {
            let (place, layer) = (left / depth, depth - 1 - left % depth);
            let mut reached = Vec::new();
            for digit in allowed(layer, place) {
                let targets = nodes.iter().map(|&node| dfa.next(layer, node, digit));
                reached.extend(targets.filter(|&to| marks[left][to as usize]));
                if Some(layer) == own && !reached.is_empty() {
                    digits.push(digit as u8);
                    break;
                }
            }
            reached.sort_unstable();
            reached.dedup();
            nodes = reached;
        }
        self.numeration.value(&digits).map(Some)
    }
}
