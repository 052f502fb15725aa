//! The strongly connected components of a graph, by Tarjan's method, without recursion.

use grundy_core::{Meter, Result};

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// The components of the graph with these `edges` from each node. Each comes after all
/// that it leads to.
pub fn components(edges: &[Vec<u32>], meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
    // The least height on `waiting` that each node is known to reach.
    let mut lowest = vec![UNSEEN; edges.len()];
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    for root in 0..edges.len() {
        let mut path = Vec::new();
        let mut entered = (lowest[root] == UNSEEN).then_some(root);
        loop {
            meter.tick()?;
            if let Some(node) = entered.take() {
                waiting.push(node as u32);
                lowest[node] = waiting.len() as u32;
                path.push((node, waiting.len(), 0));
            }
            let Some((node, height, next)) = path.last_mut() else { break };
            match edges[*node].get(*next).map(|&to| to as usize) {
                Some(to) if lowest[to] == UNSEEN => entered = Some(to),
                Some(to) => {
                    lowest[*node] = lowest[*node].min(lowest[to]);
                    *next += 1;
                }
                None => {
                    if lowest[*node] as usize == *height {
                        let members = waiting.split_off(*height - 1);
                        members.iter().for_each(|&member| lowest[member as usize] = DONE);
                        found.push(members);
                    }
                    path.pop();
                }
            }
        }
    }
    Ok(found)
}
