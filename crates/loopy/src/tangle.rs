//! Sides that are not known to be stoppers: their order, and how they are made simpler.
//!
//! With the draws given to Left, `low <= high` if she survives in `high − low`, moving
//! second, without letting play go on for ever in `low` alone. With the draws given to
//! Right, it must not go on for ever in `high` alone.

use grundy_core::{Player, Result};
use rustc_hash::FxHashMap;

use crate::Algebra;
use crate::draft::{Draft, open_forms, renamed, sorted};
use crate::store::Form;
use crate::survival::Question;

/// Each rewriting is checked on all pairs of nodes, so a larger graph is left as it is.
const MOST_REWRITTEN: usize = 100;

/// A position of the difference.
struct State {
    /// Whether one good move is enough, or all must be good.
    needs_one: bool,
    /// Where each leads, and whether Left may let such moves go on for ever.
    moves: Vec<(usize, bool)>,
}

impl Algebra<'_> {
    pub(crate) fn survives_strictly(
        &mut self,
        draft: &mut Draft,
        question: Question,
        favoured: Player,
    ) -> Result<bool> {
        let (mut questions, mut states) = (vec![question], Vec::new());
        let mut numbers = FxHashMap::from_iter([(question, 0)]);
        while let Some(&question) = questions.get(states.len()) {
            let barred = if favoured == Player::Left { question.low } else { question.high };
            let known = match draft.answers.strict.get(&question).copied() {
                Some(known) => Some(known),
                None if !self.survives(draft, question)? => Some(false),
                None => self.is_simplest(barred).then_some(true),
            };
            let mut state = State { needs_one: known == Some(false), moves: Vec::new() };
            if known.is_none() {
                state.needs_one = question.mover == Player::Left;
                for (sequel, is_in_high) in self.sequels(draft, question)? {
                    let to = *numbers.entry(sequel).or_insert_with(|| {
                        questions.push(sequel);
                        questions.len() - 1
                    });
                    state.moves.push((to, is_in_high == (favoured == Player::Left)));
                }
            }
            states.push(state);
        }
        let safe = self.safe_states(&states)?;
        draft.answers.strict.extend(questions.into_iter().zip(safe.iter().copied()));
        Ok(safe[0])
    }

    /// The greatest set of states from which Left can force a win, or an allowed move
    /// that leads into the set again.
    fn safe_states(&mut self, states: &[State]) -> Result<Vec<bool>> {
        let mut safe = vec![true; states.len()];
        loop {
            let (mut forced, mut has_grown) = (vec![false; states.len()], true);
            while std::mem::take(&mut has_grown) {
                for (index, state) in states.iter().enumerate().rev() {
                    self.meter.tick()?;
                    let mut moves = state.moves.iter();
                    let is_good =
                        |&(to, is_allowed): &(usize, bool)| forced[to] || is_allowed && safe[to];
                    if !forced[index]
                        && if state.needs_one { moves.any(is_good) } else { moves.all(is_good) }
                    {
                        (forced[index], has_grown) = (true, true);
                    }
                }
            }
            if forced == safe {
                return Ok(safe);
            }
            safe = forced;
        }
    }

    /// Fuses, removes and bypasses options as in a stopper. Here that can change a value,
    /// so each step is checked. Says whether any was made.
    pub(crate) fn rewrite(&mut self, draft: &mut Draft) -> Result<bool> {
        let (count, mut is_changed) = (draft.nodes.len(), false);
        let Some(favoured) = draft.favoured.filter(|_| count <= MOST_REWRITTEN) else {
            return Ok(false);
        };
        let known = sorted(draft.all_options().collect());
        for player in [favoured.opponent(), favoured] {
            for index in 0..count {
                let mut fused = Vec::new();
                for option in draft.nodes[index][player as usize].clone() {
                    let earlier = &known[..known.partition_point(|&other| other < option)];
                    fused.push(self.first_equal(draft, option, earlier)?.unwrap_or(option));
                }
                is_changed |= self.replace_if_equal(draft, index, player, sorted(fused))?;
                let bypassed = self.bypassed(draft, index, player)?;
                is_changed |= self.replace_if_equal(draft, index, player, bypassed)?;
                let options = draft.nodes[index][player as usize].clone();
                let best = self.undominated(draft, player, options)?;
                is_changed |= self.replace_if_equal(draft, index, player, best)?;
            }
        }
        Ok(is_changed)
    }

    fn replace_if_equal(
        &mut self,
        draft: &mut Draft,
        index: usize,
        player: Player,
        options: Vec<Form>,
    ) -> Result<bool> {
        if options == draft.nodes[index][player as usize] {
            return Ok(false);
        }
        let count = draft.nodes.len();
        let copies = open_forms(count..2 * count);
        let mut both = Draft { favoured: draft.favoured, ..Draft::new(draft.nodes.clone()) };
        both.nodes[index][player as usize].clone_from(&options);
        both.nodes.extend(draft.nodes.iter().map(|options| renamed(options, &copies)));
        let is_equal =
            self.first_equal(&mut both, Form::Open(index as u32), &[copies[index]])?.is_some();
        if is_equal {
            draft.nodes[index][player as usize] = options;
        }
        Ok(is_equal)
    }
}
