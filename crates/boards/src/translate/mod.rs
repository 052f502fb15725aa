//! From a rule file and a size to a [`Description`].

mod guard;
mod source;
mod unroll;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use grundy_core::{Player, Result, effort};
use grundy_expr::term::{Cells, Datum, Interpreter, Term};
use grundy_rulebook::{Change, Game, MoveLine, Winner};
use grundy_walk::Verdict;

use crate::description::{
    Cell, Condition, Description, Ending, MOST_LETTERS, Place, Rewrite, Upshot, origins,
};
use crate::machine::{MOST_REWRITES, bits_needed};
pub use source::Source;
use unroll::{TRUE, Unroller};

/// A larger pattern is mostly beyond the edge, and is left to the interpreter.
const MOST_CELLS: usize = 256;

/// The rules for boards the size of `board`, which are written with `name`. `None` if they
/// cannot be compiled; and if one of them fails, which the interpreter reports if play comes to it.
pub fn describe(game: &Game, name: &str, board: &Cells) -> Result<Option<Description>> {
    let description = Source::new(game, name, board).and_then(|source| translate(source, board));
    // A limit may have passed for such a failure.
    effort::spend(0).map(|()| description)
}

fn translate(source: Source, board: &Cells) -> Option<Description> {
    let (game, spelling) = (source.game.clone(), source.spelling);
    if spelling.letters > MOST_LETTERS || bits_needed(board) > u128::BITS {
        return None;
    }
    let globals: Vec<Datum> = game.settings().iter().map(|(_, value)| value.into()).collect();
    let unroller = Unroller::new(&globals, board, spelling);
    let mut translator = Translator {
        source,
        unroller,
        size: (board.rows as i32, board.cols as i32),
        rewrites: Vec::new(),
    };
    for number in 0..game.book().moves.len() {
        translator.add_line(&game, number, &mut Interpreter::new(&globals, Some(board)))?;
    }
    let demands = game.book().domain.iter().map(|demand| translator.condition(demand));
    let demands: Vec<_> = demands.filter(|demand| *demand != TRUE).collect();
    let endings = game.book().endings.iter().map(|ending| Ending {
        when: translator.condition(&ending.condition),
        upshot: match ending.winner {
            None | Some(Winner::Mover) => Upshot::ToMove(Verdict::Loss),
            Some(Winner::Next) => Upshot::ToMove(Verdict::Win),
            Some(Winner::Nobody) => Upshot::ToMove(Verdict::Draw),
            Some(Winner::Player(winner)) => Upshot::Winner(winner),
        },
    });
    let description = Description {
        rows: board.rows as u32,
        cols: board.cols as u32,
        letters: spelling.letters,
        legal: (!demands.is_empty()).then_some(Condition::All(demands)),
        endings: endings.collect(),
        rewrites: translator.rewrites,
        is_endless: game.book().is_endless,
        source: Arc::new(translator.source),
    };
    description.tidied()
}

struct Translator<'a> {
    source: Source,
    unroller: Unroller<'a>,
    size: Place,
    rewrites: Vec<Rewrite>,
}

impl Translator<'_> {
    fn condition(&mut self, term: &Term) -> Condition {
        let unrolled = self.unroller.unrolled(term, Vec::new());
        unrolled.unwrap_or_else(|| Condition::Other(self.source.keep_condition(term)))
    }

    fn add_line(
        &mut self,
        game: &Game,
        number: usize,
        interpreter: &mut Interpreter,
    ) -> Option<()> {
        let mut line: MoveLine = game.book().moves[number].clone();
        let reads_cells = |term: &Term| term.uses(0).cells;
        let Change::Rewrite { before, after, .. } = &line.change else { return None };
        if line.loops.iter().map(|(_, range)| range).chain([before, after]).any(reads_cells) {
            return None;
        }
        // Only these may rule out a choice for every position.
        line.conditions.retain(|(_, condition)| !reads_cells(condition));
        let flow = line.each_choice(interpreter, &mut |chosen| {
            let mut laid = game.rewrites(&line, chosen)?.into_iter();
            let added = laid.try_for_each(|laid| self.add(&laid, number, &chosen.locals));
            Ok(if added.is_some() { Continue(()) } else { Break(()) })
        });
        flow.ok()?.continue_value()
    }

    fn add(
        &mut self,
        laid: &grundy_rulebook::Rewrite,
        number: usize,
        chosen: &[Datum],
    ) -> Option<()> {
        let (game, spelling) = (self.source.game.clone(), self.source.spelling);
        let mut cells = spelling.pattern(&laid.before, &laid.offsets);
        for (cell, after) in cells.iter_mut().zip(&laid.after) {
            cell.becomes = after.map(|letter| spelling.letter(letter));
        }
        if laid.before.len() != laid.after.len() || !cells.iter().any(Cell::is_inside) {
            return None;
        }
        if origins(&cells, self.size).is_empty() {
            return Some(());
        }
        if cells.len() > MOST_CELLS {
            return None;
        }
        let line = &game.book().moves[number];
        let whole = Rewrite { mover: Player::Left, cells, only_at: None, guard: None };
        let cases = guard::cases(&whole, line, chosen, &mut self.unroller).unwrap_or_else(|| {
            vec![Rewrite { guard: Some(self.source.keep_guard(number, chosen)), ..whole.clone() }]
        });
        for mover in Player::BOTH.into_iter().filter(|&mover| game.may_use(line, mover)) {
            self.rewrites.extend(cases.iter().map(|case| Rewrite { mover, ..case.clone() }));
        }
        (self.rewrites.len() <= MOST_REWRITES).then_some(())
    }
}
