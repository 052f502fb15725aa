//! The moves from a position, in the order of the rules.

use std::ops::ControlFlow::{Break, Continue};

use grundy_core::effort::{STEP, ensure_room, spend};
use grundy_core::{Player, Result};
use grundy_expr::term::{Flow, Interpreter, Offset, Term};
use rustc_hash::FxHashSet;

use crate::matching::fit;
use crate::rewrite::Sides;
use crate::{Change, Game, MoveLine, Rewrite, State};

/// Is given the positions that one move leaves; mostly one.
type Take<'t> = &'t mut dyn FnMut(Vec<State>) -> Flow;

impl Game {
    /// What each of `player`'s first `most` moves leaves, without repeats. A game that has
    /// ended has none.
    pub fn options(&self, state: &State, player: Player, most: usize) -> Result<Vec<Vec<State>>> {
        let (mut options, mut seen) = (Vec::new(), FxHashSet::default());
        if self.ending(state, player)?.is_none() {
            let _ = self.each_move(state, player, &mut |parts| {
                if options.len() == options.capacity() && options.len() > 1 << 12 {
                    ensure_room(options.len() * 16 * size_of::<State>())?;
                }
                if seen.insert(parts.clone()) {
                    options.push(parts);
                }
                Ok(if options.len() < most { Continue(()) } else { Break(()) })
            })?;
        }
        Ok(options)
    }

    /// What `player`'s moves leave whose pattern covers one of these `cells` of a board, whether or
    /// not the game has ended. No guard is tested elsewhere, so it is quick on a large board.
    pub fn options_changing(
        &self,
        state: &State,
        player: Player,
        cells: &[usize],
    ) -> Result<Vec<State>> {
        let (Some(board), mut options) = (state.cells(), Vec::new()) else { return Ok(Vec::new()) };
        let mut make = |line: &MoveLine, chosen: &mut Interpreter| {
            for rewrite in self.rewrites(line, chosen)? {
                for place in board.places_of(&rewrite.before, &rewrite.offsets)? {
                    let under = |at: &Offset| board.index((place.0 + at.0, place.1 + at.1));
                    if rewrite.offsets.iter().filter_map(under).any(|cell| cells.contains(&cell))
                        && let Some(after) = rewrite.made_at(board, place)?.map(State::Cells)
                        && line.allows_at(place, chosen)?
                        && self.is_legal(&after)?
                    {
                        options.push(after);
                    }
                }
            }
            Ok(Continue(()))
        };
        for line in self.book().moves.iter().filter(|line| self.may_use(line, player)) {
            _ = self.at(state, |it| line.each_choice(it, &mut |chosen| make(line, chosen)))?;
        }
        Ok(options)
    }

    pub fn may_use(&self, line: &MoveLine, player: Player) -> bool {
        self.shares_moves || line.is_for(player)
    }

    /// Whether or not the game has ended. Two moves may leave the same position.
    pub(crate) fn each_move(&self, state: &State, player: Player, take: Take) -> Flow {
        self.at(state, |interpreter| {
            for line in self.book().moves.iter().filter(|line| self.may_use(line, player)) {
                let pattern =
                    if let Change::To { pattern, .. } = &line.change { &pattern[..] } else { &[] };
                let position = (self.book().fields(), state.fields());
                let flow = fit(pattern, position, interpreter, &mut |interpreter| {
                    line.each_choice(interpreter, &mut |chosen| {
                        self.make(line, state, chosen, take)
                    })
                })?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
            Ok(Continue(()))
        })
    }

    /// The moves of `line` that its present choices make.
    fn make(
        &self,
        line: &MoveLine,
        state: &State,
        interpreter: &mut Interpreter,
        take: Take,
    ) -> Flow {
        let (Change::To { parts, .. }, None) = (&line.change, state.cells()) else {
            return self.rewrite(line, state, interpreter, take);
        };
        if !line.allows(interpreter)? {
            return Ok(Continue(()));
        }
        let mut states = Vec::with_capacity(parts.len());
        for part in parts {
            spend(4 * STEP)?;
            let fields = part.iter().map(|term| interpreter.value(term)).collect::<Result<_>>()?;
            states.push(self.state_of(fields));
        }
        let Some(states) = states.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(Continue(()));
        };
        self.offer(states, take)
    }

    fn offer(&self, states: Vec<State>, take: Take) -> Flow {
        for state in &states {
            if !self.is_legal(state)? {
                return Ok(Continue(()));
            }
        }
        take(states)
    }

    fn rewrite(
        &self,
        line: &MoveLine,
        state: &State,
        interpreter: &mut Interpreter,
        take: Take,
    ) -> Flow {
        let Some(cells) = state.cells() else { return Ok(Continue(())) };
        for rewrite in self.rewrites(line, interpreter)? {
            for place in cells.places_of(&rewrite.before, &rewrite.offsets)? {
                if let Some(after) = rewrite.made_at(cells, place)?
                    && line.allows_at(place, interpreter)?
                    && self.offer(vec![State::Cells(after)], take)?.is_break()
                {
                    return Ok(Break(()));
                }
            }
        }
        Ok(Continue(()))
    }

    /// Each way that the pattern of `line` lies, for the choices that `interpreter` has.
    pub fn rewrites(&self, line: &MoveLine, interpreter: &mut Interpreter) -> Result<Vec<Rewrite>> {
        let (Change::Rewrite { before, after, ways, .. }, Some(board)) =
            (&line.change, self.book().board())
        else {
            return Ok(Vec::new());
        };
        let sides = Sides::of(before, after, board, interpreter)?;
        sides.rewrites(*ways).map_err(|error| error.at(before.span))
    }
}

impl MoveLine {
    /// Calls `then` with each choice for the names after `for` as further locals, but for
    /// choices that the guard rules out whatever the rest is.
    pub fn each_choice<'a>(
        &self,
        interpreter: &mut Interpreter<'a>,
        then: &mut dyn FnMut(&mut Interpreter<'a>) -> Flow,
    ) -> Flow {
        self.choose(0, interpreter, then)
    }

    fn choose<'a>(
        &self,
        depth: usize,
        interpreter: &mut Interpreter<'a>,
        then: &mut dyn FnMut(&mut Interpreter<'a>) -> Flow,
    ) -> Flow {
        let next = self.loops.get(depth);
        // The guard is tested first, so it spares a range or a pattern that has no value.
        if next.is_some() || matches!(self.change, Change::Rewrite { .. }) {
            let known = interpreter.locals.len();
            let is_due = |needs: usize| needs == known || depth == 0 && needs < known;
            let mut due = self.conditions.iter().filter(|(needs, _)| is_due(*needs));
            if due.any(|(_, condition)| self.holds_early(condition, interpreter) == Ok(false)) {
                return Ok(Continue(()));
            }
        }
        let Some((_, range)) = next else { return then(interpreter) };
        let mut members = interpreter.members(range)?;
        while let Some(member) = members.advance()? {
            if interpreter.with([member], |inner| self.choose(depth + 1, inner, then))?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Tests a conjunct of the guard before all the line's locals have their values. Its
    /// own locals come after them, so their slots are filled.
    fn holds_early(&self, condition: &Term, interpreter: &mut Interpreter) -> Result<bool> {
        let missing = self.loops.len() + self.change.names().count() - interpreter.locals.len();
        interpreter.with(std::iter::repeat_n(0.into(), missing), |inner| inner.holds(condition))
    }

    fn allows(&self, interpreter: &mut Interpreter) -> Result<bool> {
        self.guard.as_ref().map_or(Ok(true), |guard| interpreter.holds(guard))
    }

    /// Whether the guard holds with the pattern's first cell at this place, from 0.
    pub fn allows_at(&self, (row, col): Offset, interpreter: &mut Interpreter) -> Result<bool> {
        let is_named = matches!(self.change, Change::Rewrite { place: Some(_), .. });
        let place = [row + 1, col + 1].into_iter().filter(|_| is_named).map(Into::into);
        interpreter.with(place, |inner| self.allows(inner))
    }
}
