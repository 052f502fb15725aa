//! The sides of a game, by sidling.
//!
//! The onside is the greatest solution of the equations `node = {options}`. So it is
//! approached from above: wherever Right would answer Left on a cycle, his move leads to
//! an estimate, at first `on`. That leaves a stopper, whose values are the next estimates.
//! An estimate is exact as soon as Left survives in the node minus the estimate.

use grundy_core::{Player, Result, deeper, text};
use rustc_hash::FxHashMap;

use crate::Algebra;
use crate::draft::{Draft, open_forms, renamed, sorted};
use crate::store::{Form, Options};
use crate::survival::Question;

/// Sidling need not converge. It is given up after so many rounds that settle no node.
const BARREN_ROUNDS: usize = 5;
/// How often a graph that sidling leaves is rewritten, and sidled again.
const REWRITINGS: usize = 6;

impl Algebra<'_> {
    /// What each node equals when `favoured` is given the draws.
    pub(crate) fn sides(&mut self, nodes: Vec<Options>, favoured: Player) -> Result<Vec<Form>> {
        self.sides_within(&Draft::new(nodes), favoured, REWRITINGS)
    }

    fn sides_within(&mut self, draft: &Draft, favoured: Player, tries: usize) -> Result<Vec<Form>> {
        self.by_components(draft, &mut |algebra, mut part| {
            algebra
                .budget
                .report(|| text::count(algebra.loops.nodes.len(), "form") + " with cycles");
            if part.all_options().all(|it| it.open().is_some() || algebra.is_simplest(it))
                && part.alternating_cycles(&mut algebra.meter)?.is_none()
            {
                return algebra.simplest(part);
            }
            let exact = algebra.sidle(&part, favoured)?;
            let rest: Vec<u32> = exact.iter().filter_map(|form| form.open()).collect();
            if rest.len() < exact.len() {
                let mut forms = exact;
                (0..).zip(&rest).for_each(|(new, &old)| forms[old as usize] = Form::Open(new));
                let rest = part.part(&rest, &forms);
                let rest = deeper(|| algebra.sides_within(&rest, favoured, tries))?;
                return Ok(forms.into_iter().map(|form| form.within(&rest)).collect());
            }
            part.favoured = Some(favoured);
            if tries > 0 && algebra.rewrite(&mut part)? {
                return deeper(|| algebra.sides_within(&part, favoured, tries - 1));
            }
            algebra.store(part, false)
        })
    }

    /// The nodes' sides, where they are found. The other nodes stay open.
    fn sidle(&mut self, part: &Draft, favoured: Player) -> Result<Vec<Form>> {
        let mut draft = self.with_tangles_opened(part);
        let count = draft.nodes.len();
        let mut exact = open_forms(0..count);
        let mut estimates = vec![self.endless_moves(favoured)?; count];
        let mut barren = 0;
        while barren < BARREN_ROUNDS
            && exact[..part.nodes.len()].iter().any(|it| it.open().is_some())
        {
            let stopper = self.cut(&draft, favoured, &estimates)?;
            estimates = self.by_components(&stopper, &mut Self::simplest)?;
            estimates.truncate(count);
            barren += 1;
            for (form, &estimate) in exact.iter_mut().zip(&estimates) {
                let question = match favoured {
                    Player::Left => Question::le(estimate, *form),
                    Player::Right => Question::le(*form, estimate),
                };
                if form.open().is_some() && self.survives(&mut draft, question)? {
                    (*form, barren) = (estimate, 0);
                }
            }
            draft.nodes.iter_mut().for_each(|options| *options = renamed(options, &exact));
        }
        exact.truncate(part.nodes.len());
        Ok(exact)
    }

    /// A stopper with each node twice. The second copy is where `favoured` has just moved,
    /// and only its moves are cut, so that the cycles of one player's moves all stay.
    fn cut(&mut self, draft: &Draft, favoured: Player, estimates: &[Form]) -> Result<Draft> {
        let Some(cycles) = draft.alternating_cycles(&mut self.meter)? else {
            return Ok(Draft::new(draft.nodes.clone()));
        };
        let (own, other) = (favoured as usize, favoured.opponent() as usize);
        let second = open_forms(draft.nodes.len()..2 * draft.nodes.len());
        let mut nodes = draft.nodes.clone();
        for options in &mut nodes {
            options[own].iter_mut().for_each(|option| *option = option.within(&second));
        }
        nodes.extend_from_within(..);
        for (options, from) in nodes[draft.nodes.len()..].iter_mut().zip(&cycles) {
            for option in &mut options[other] {
                if option.open().is_some_and(|to| cycles[to as usize][own] == from[other]) {
                    *option = option.within(estimates);
                }
            }
        }
        Ok(Draft::new(nodes))
    }

    /// The same graph, followed by copies of the stored nodes in it that are no stoppers.
    fn with_tangles_opened(&self, part: &Draft) -> Draft {
        let (mut nodes, mut copies) = (part.nodes.clone(), FxHashMap::default());
        let mut next = 0;
        while next < nodes.len() {
            for side in 0..2 {
                let mut options = std::mem::take(&mut nodes[next][side]);
                for option in &mut options {
                    if let Some(node) = self.node(*option).filter(|node| !node.is_stopper) {
                        *option = *copies.entry(*option).or_insert_with(|| {
                            nodes.push(node.options.clone());
                            Form::Open(nodes.len() as u32 - 1)
                        });
                    }
                }
                nodes[next][side] = sorted(options);
            }
            next += 1;
        }
        Draft::new(nodes)
    }
}
