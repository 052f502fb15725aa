//! Reading braces with `pass` or labels, and values with cycles.

use grundy_calc::{Kind, Node, with_algebra};
use grundy_core::{Error, Result, deeper};
use grundy_loopy::Loopy;

use super::read::{Met, Reader, braces};
use crate::family::Twist;
use crate::games::{Labelled, LoopyPart, Target};
use crate::part::Part;

#[derive(Default)]
struct Graph<'n> {
    braces: Vec<[Vec<Target>; 2]>,
    /// Those of the open braces, outermost first.
    labels: Vec<(&'n str, usize)>,
}

impl Reader<'_> {
    /// Whether `node` is braces that lead back, and that are played as they are written. Where
    /// an option may be a list, or misuses a label, the calculator must read them.
    pub(super) fn is_labelled(&self, node: &Node) -> bool {
        if !matches!(node.kind, Kind::Labelled(..) | Kind::Braces { .. }) {
            return false;
        }
        let (mut pending, mut leads_back, mut labels) = (vec![node], false, Vec::new());
        while let Some(node) = pending.pop() {
            match &node.kind {
                Kind::Labelled(label, _) => labels.push(label.as_str()),
                Kind::Braces { .. } => {}
                Kind::Name(name) if labels.contains(&name.as_str()) || self.is_pass(name) => {
                    leads_back = true;
                }
                Kind::Name(name) if self.variables.get(name).is_none() => {}
                Kind::Name(_) | Kind::List(_) | Kind::Call(..) => return false,
                _ if labels.is_empty() => continue,
                _ if node.free_names().iter().any(|name| labels.contains(name)) => return false,
                _ => continue,
            }
            pending.extend(node.children());
        }
        leads_back
    }

    fn is_pass(&self, name: &str) -> bool {
        name == "pass" && self.variables.get(name).is_none()
    }

    pub(super) fn labelled(
        &mut self,
        node: &Node,
        twist: Twist,
        met: &mut Met,
    ) -> Result<Vec<Part>> {
        let (mut graph, is_made_impartial) = (Graph::default(), twist.is_made_impartial);
        Ok(match self.target(node, 0, &mut graph, twist, met)? {
            Target::Braces(at) => {
                vec![Labelled::part(&graph.braces, at, is_made_impartial, self.budget)?]
            }
            Target::Sum(parts) => parts,
        })
    }

    /// Where the option `node` of the braces `from` leads.
    fn target<'n>(
        &mut self,
        node: &'n Node,
        from: usize,
        graph: &mut Graph<'n>,
        twist: Twist,
        met: &mut Met,
    ) -> Result<Target> {
        let own = graph.braces.len();
        deeper(|| match &node.kind {
            Kind::Name(name) if let Some(it) = graph.labels.iter().rfind(|it| it.0 == name) => {
                Ok(Target::Braces(it.1))
            }
            Kind::Name(name) if self.is_pass(name) => Ok(Target::Braces(from)),
            Kind::Labelled(label, inner) => {
                graph.labels.push((label, own));
                let target = self.target(inner, from, graph, twist, met);
                graph.labels.pop();
                target
            }
            Kind::Braces { left, right } => {
                graph.braces.push(Default::default());
                let mut sides = [Vec::new(), Vec::new()];
                for (side, options) in sides.iter_mut().zip([left, right]) {
                    for option in options {
                        side.push(self.target(option, own, graph, twist, met)?);
                    }
                }
                let sum =
                    |it: &Target| if let Target::Sum(sum) = it { Some(sum.clone()) } else { None };
                if let [Some(left), Some(right)] =
                    sides.each_ref().map(|it| it.iter().map(sum).collect())
                {
                    graph.braces.pop();
                    return Ok(Target::Sum(braces([left, right], twist)));
                }
                sides.rotate_left(usize::from(twist.is_negated));
                graph.braces[own] = sides;
                Ok(Target::Braces(own))
            }
            _ => self.parts(node, twist, met).map(Target::Sum),
        })
    }

    /// The part for a `value` that needs a cycle.
    pub(super) fn loopy_part(&mut self, mut value: Loopy, twist: Twist) -> Result<Part> {
        if twist.is_made_impartial {
            return Err(Error::bad_input(
                "`impartial` needs a game's moves, and this is a loopy value",
            )
            .with_help("write them in braces, as in `impartial({0|pass})`"));
        }
        if twist.is_negated {
            value = with_algebra(self.arena, self.budget, |algebra| algebra.negative(value))?;
        }
        Ok(LoopyPart::part(value, self.arena))
    }
}
