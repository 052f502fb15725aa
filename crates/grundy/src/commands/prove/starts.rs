//! The starts of a rule file, by size: how much a list holds, the letters of a word, the
//! cells of a board, or the sum of some numbers.

use grundy_core::Result;
use grundy_core::effort::{STEP, spend};
use grundy_rulebook::{Axes, FieldKind, Game, Rulebook, State};

/// A legal start.
pub(super) struct Start {
    /// Those of the axes.
    pub numbers: Vec<u64>,
    /// Several, for piles.
    pub parts: Vec<State>,
}

/// With no axes, a list has any length.
pub(super) fn of_size(game: &Game, axes: &Axes, size: u64) -> Result<Vec<Start>> {
    let (book, mut starts) = (game.book(), Vec::new());
    if axes.names.is_empty() {
        let start = |state| Start { numbers: Vec::new(), parts: vec![state] };
        return Ok(game.lists_of_size(size)?.into_iter().map(start).collect());
    }
    let mut add = |numbers: &[u64]| {
        spend(STEP)?;
        let parts = numbers.chunks(axes.width).map(|numbers| game.start_at(numbers));
        let parts = parts.collect::<Result<Option<_>>>()?;
        starts.extend(parts.map(|parts| Start { numbers: numbers.to_vec(), parts }));
        Ok(())
    };
    match book.board() {
        Some(board) if axes.counts_words => {
            let below = |length| board.words_below(length).unwrap_or(u64::MAX);
            (below(size)..below(size + 1)).try_for_each(|index| add(&[index]))?;
        }
        Some(board) if !board.is_word => boards(size).try_for_each(|sides| add(&sides))?,
        _ => summing_to(size, &floors(book, axes), &mut Vec::new(), &mut add)?,
    }
    Ok(starts)
}

/// The rows and columns of each board of so many cells.
pub(super) fn boards(cells: u64) -> impl Iterator<Item = [u64; 2]> {
    (1..=cells)
        .filter(move |&rows| cells.is_multiple_of(rows))
        .map(move |rows| [rows, cells / rows])
}

/// Each `count` numbers with this sum.
pub(super) fn tuples(count: usize, sum: u64) -> Result<Vec<Vec<u64>>> {
    let mut all = Vec::new();
    summing_to(sum, &vec![Floor::Number(0); count], &mut Vec::new(), &mut |numbers| {
        all.push(numbers.to_vec());
        Ok(())
    })?;
    Ok(all)
}

/// The starts of at most this size, in words.
pub(super) fn up_to(book: &Rulebook, axes: &Axes, size: u64) -> String {
    match book.board() {
        Some(_) if axes.counts_words => format!("every word of at most {size} letters"),
        Some(_) => format!("every start of at most {size} cells"),
        None if axes.names.is_empty() && !book.is_without_0() => {
            format!("every position whose numbers and length add up to at most {size}")
        }
        None => format!("every start whose numbers add up to at most {size}"),
    }
}

type Take<'a, T> = &'a mut dyn FnMut(&[T]) -> Result<()>;

/// The least that a number of a start can be.
#[derive(Clone, Copy)]
enum Floor {
    Number(u64),
    TheOneBefore,
}

fn floors(book: &Rulebook, axes: &Axes) -> Vec<Floor> {
    let mut floors = vec![Floor::Number(0); axes.names.len()];
    for (field, own) in book.places(axes.width).filter(|it| it.0.kind != FieldKind::Number) {
        floors[own.clone()].fill(Floor::Number(book.is_without_0().into()));
        if field.kind == FieldKind::Bag {
            floors[own.start + 1..own.end].fill(Floor::TheOneBefore);
        }
    }
    floors
}

/// Each way to add a number to `so_far` for each of `floors`, with this sum.
fn summing_to(sum: u64, floors: &[Floor], so_far: &mut Vec<u64>, take: Take<u64>) -> Result<()> {
    spend(STEP)?;
    let Some((floor, later)) = floors.split_first() else { return take(so_far) };
    let least = match floor {
        Floor::Number(least) => *least,
        Floor::TheOneBefore => so_far.last().copied().unwrap_or(0),
    };
    for number in if later.is_empty() { sum.max(least) } else { least }..=sum {
        so_far.push(number);
        summing_to(sum - number, later, so_far, take)?;
        so_far.pop();
    }
    Ok(())
}
