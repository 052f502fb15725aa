//! Moves on a board or in a word: one pattern, rewritten at one place.

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result};
use grundy_expr::term::{Cells, Interpreter, Letter, LetterSet, Offset, Pattern, Term, Ways};

use crate::Board;

/// One way in which a move's pattern lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewrite {
    /// Where each cell of the pattern is from its first, and which letters fit there.
    pub offsets: Vec<Offset>,
    pub before: Vec<LetterSet>,
    /// What each cell becomes, unless it stays. In a word there may be more or fewer;
    /// then the pattern lies along the word, and every cell has its letter.
    pub after: Vec<Option<Letter>>,
}

/// The two patterns of a move, which suit each other.
pub(crate) struct Sides {
    pattern: std::sync::Arc<Pattern>,
    pub before: Vec<LetterSet>,
    after: Vec<Option<Letter>>,
}

impl Sides {
    pub fn of(
        before: &Term,
        after: &Term,
        board: &Board,
        interpreter: &mut Interpreter,
    ) -> Result<Self> {
        let (old, new) =
            (interpreter.value(before)?.pattern(), interpreter.value(after)?.pattern());
        let shapes = [
            old.shape().map_err(|error| error.at(before.span))?,
            new.shape().map_err(|error| error.at(after.span))?,
        ];
        let refuse = |message: String, help: &str| {
            Err(Error::bad_input(message).with_help(help).at(before.span.to(after.span)))
        };
        let (old_cells, new_cells) = (old.cells(), new.cells());
        if board.is_word && shapes.iter().any(|shape| shape.0 > 1) {
            return refuse(
                "a word has one row, but this pattern has more".to_owned(),
                "write `board` in place of `word`",
            );
        }
        if !board.is_word && shapes[0] != shapes[1] {
            let [old, new] = shapes.map(|(rows, cols)| format!("{rows} × {cols}"));
            let help = "give both the same rows and columns; `?` leaves a cell as it is, and only a `word` can change its length";
            return refuse(
                format!("the two sides differ in shape: {old} before, and {new} after"),
                help,
            );
        }
        if shapes[0] != shapes[1]
            && old_cells.iter().chain(&new_cells).any(|set| set.only().is_none())
        {
            let help = "write a line for each letter, in place of `?` or `[…]`";
            return refuse("sides that differ in length can hold only letters".to_owned(), help);
        }
        if new_cells.iter().any(|set| set.only().is_none() && *set != LetterSet::ANY) {
            return Err(Error::bad_input("after `->`, a cell cannot be a choice of letters")
                .with_help("write a line for each letter; `?` leaves a cell as it is")
                .at(after.span));
        }
        Ok(Self {
            pattern: old,
            before: old_cells,
            after: new_cells.iter().map(|set| set.only()).collect(),
        })
    }

    pub fn rewrites(&self, ways: Ways) -> Result<Vec<Rewrite>> {
        let keeps_length = self.before.len() == self.after.len();
        let mut laid = self.pattern.laid(ways)?;
        laid.retain(|offsets| {
            !offsets.is_empty() && (keeps_length || offsets.iter().all(|at| at.0 == 0))
        });
        let rewrite =
            |offsets| Rewrite { offsets, before: self.before.clone(), after: self.after.clone() };
        let mut all: Vec<Rewrite> = laid.into_iter().map(rewrite).collect();
        // One cell lies alike both ways, but what replaces it does not.
        if !keeps_length && self.before.len() == 1 && ways != Ways::AsWritten {
            all.push(Rewrite {
                after: self.after.iter().rev().copied().collect(),
                ..all[0].clone()
            });
        }
        Ok(all)
    }
}

impl Rewrite {
    /// The board after it is made with its first cell at `place`, where it fits. `None`
    /// if that would change a cell beyond the edge.
    pub(crate) fn made_at(&self, cells: &Cells, (row, col): Offset) -> Result<Option<Cells>> {
        spend(STEP + (cells.letters.len() + self.after.len()) as u64)?;
        if self.before.len() != self.after.len() {
            return self.spliced(cells, col);
        }
        let mut letters = cells.letters.to_vec();
        for (offset, &becomes) in self.offsets.iter().zip(&self.after) {
            match (cells.index((row + offset.0, col + offset.1)), becomes) {
                (Some(index), Some(letter)) => letters[index] = letter,
                (None, Some(letter)) if letter != cells.wall => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(Cells { letters: letters.into(), ..cells.clone() }))
    }

    fn spliced(&self, word: &Cells, col: i64) -> Result<Option<Cells>> {
        let mut new: Vec<Letter> = self.after.iter().flatten().copied().collect();
        let last = col + self.offsets.last().map_or(0, |offset| offset.1);
        if last < col {
            new.reverse();
        }
        let (start, end, length) = (col.min(last), col.max(last) + 1, word.cols as i64);
        // The cells beyond each end must still be there.
        let walls = |count: i64| vec![word.wall; count.max(0) as usize];
        let inside = new
            .strip_prefix(&walls(-start)[..])
            .and_then(|rest| rest.strip_suffix(&walls(end - length)[..]));
        let Some(inside) = inside else { return Ok(None) };
        let (before, after) =
            (&word.letters[..start.max(0) as usize], &word.letters[end.min(length) as usize..]);
        let letters = [before, inside, after].concat();
        Cells::ensure_room(letters.len())?;
        Ok(Some(Cells { cols: letters.len(), letters: letters.into(), ..word.clone() }))
    }
}
