//! The connectives on automata: "and" is a product, "not" swaps the accepting
//! states, and "there is" erases a track and follows every digit it could hold.

use grundy_core::{Error, Result};
use smallvec::SmallVec;

use super::build::Transition;
use super::{ACCEPT, Dfa, REJECT, Var, Workshop};

type Nodes = SmallVec<[u32; 6]>;

impl Workshop {
    pub fn and(&mut self, first: &Dfa, second: &Dfa) -> Result<Dfa> {
        for (one, other) in [(first, second), (second, first)] {
            if one.tracks.is_empty() {
                return Ok(if one.is_empty() { one } else { other }.clone());
            }
        }
        let mut tracks = [&first.tracks[..], &second.tracks].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let readers: Vec<_> =
            tracks.iter().map(|&var| (first.layer_of(var), second.layer_of(var))).collect();
        let step = |layer: usize, &(p, q): &(u32, u32), digit| {
            let p = readers[layer].0.map_or(p, |own| first.next(own, p, digit));
            let q = readers[layer].1.map_or(q, |own| second.next(own, q, digit));
            match (p, q) {
                (REJECT, _) | (_, REJECT) => Transition::Reject,
                (ACCEPT, ACCEPT) => Transition::Accept,
                pair => Transition::To(pair),
            }
        };
        self.explore(tracks, (first.start, second.start), step, |&(p, q)| {
            Ok(first.accepting[p as usize] && second.accepting[q as usize])
        })
    }

    pub fn not(&mut self, dfa: &Dfa) -> Result<Dfa> {
        // The two sinks keep their numbers, so they change roles.
        let renamed = |node: u32| if node <= ACCEPT { node ^ 1 } else { node };
        let mut result = dfa.clone();
        result.start = renamed(dfa.start);
        result.accepting[2..].iter_mut().for_each(|accepts| *accepts = !*accepts);
        for layer in &mut result.layers {
            layer[2 * dfa.radix..].iter_mut().for_each(|to| *to = renamed(*to));
        }
        self.only_numerals(result)
    }

    /// Leaves out words that are not numerals, such as Fibonacci's `11`.
    pub(super) fn only_numerals(&mut self, dfa: Dfa) -> Result<Dfa> {
        let numeration = self.numeration;
        if numeration.as_base().is_some() {
            return Ok(dfa);
        }
        if dfa.tracks.len() > 32 {
            return Err(Error::unsettled("a formula relates more than 32 numbers at once"));
        }
        let step = |layer: usize, &(node, tight): &(u32, u32), digit| {
            let to = dfa.next(layer, node, digit);
            match numeration.follow(tight >> layer & 1 == 1, digit) {
                Some(now) if to != REJECT => {
                    Transition::To((to, tight & !(1 << layer) | u32::from(now) << layer))
                }
                _ => Transition::Reject,
            }
        };
        self.explore(dfa.tracks.clone(), (dfa.start, 0), step, |&(node, _)| {
            Ok(dfa.accepting[node as usize])
        })
    }

    /// The tuples that some value of `var` completes to a member.
    pub fn project(&mut self, dfa: &Dfa, var: Var) -> Result<Dfa> {
        let Some(erased) = dfa.layer_of(var) else {
            return Ok(dfa.clone());
        };
        let mut tracks = dfa.tracks.clone();
        tracks.remove(erased);
        // The erased number may be the longest.
        let start = Nodes::from_vec(dfa.after_padding(|layer| layer != erased));
        let mut reached = Vec::new();
        let step = |layer: usize, nodes: &Nodes, digit| {
            let own = layer + usize::from(layer >= erased);
            reached.clear();
            for &node in nodes {
                if own + 1 == erased {
                    reached.extend_from_slice(dfa.edges(erased, dfa.next(own, node, digit)));
                } else if (erased, layer) == (0, 0) {
                    reached.extend(dfa.edges(0, node).iter().map(|&to| dfa.next(1, to, digit)));
                } else {
                    reached.push(dfa.next(own, node, digit));
                }
            }
            reached.retain(|&node| node != REJECT);
            reached.sort_unstable();
            reached.dedup();
            match reached.first() {
                None => Transition::Reject,
                Some(&ACCEPT) => Transition::Accept,
                Some(_) => Transition::To(Nodes::from_slice(&reached)),
            }
        };
        self.explore(tracks, start, step, |nodes| {
            Ok(nodes.iter().any(|&node| dfa.accepting[node as usize]))
        })
    }
}
