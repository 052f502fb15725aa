//! Moves on a board or in a word.

use grundy_core::text::list;
use grundy_draw::Grid;
use grundy_expr::term::{Alphabet, Cells};

use super::shared_ends;

/// A cell's index, with its letter before and after.
type Changed = (usize, char, char);

pub(super) fn describe(alphabet: &Alphabet, old: &Cells, new: &Cells) -> (String, Vec<usize>) {
    let name = |cell: usize| Grid::cell_name(cell / old.cols, cell % old.cols);
    if old.cols != new.cols {
        return spliced(alphabet, old, new, &name);
    }
    let letters = old.letters.iter().zip(&*new.letters).enumerate().filter(|(_, (a, b))| a != b);
    let mut changes: Vec<Changed> =
        letters.map(|(at, (&a, &b))| (at, alphabet.shown(a), alphabet.shown(b))).collect();
    let (mut clauses, mut cells) = (Vec::new(), Vec::new());
    if let Some((source, target)) = moved_piece(&changes) {
        let verb = if is_piece(target.1) { "onto" } else { "to" };
        clauses.push(format!(
            "move {} from {} {verb} {}",
            source.1,
            name(source.0),
            name(target.0)
        ));
        clauses.extend((source.2 == '#').then(|| format!("cover {}", name(source.0))));
        cells.extend([source.0, target.0]);
        changes.retain(|change| *change != target && *change != source);
    }
    cells.extend(
        changes
            .iter()
            .map(|change| change.0)
            .filter(|cell| !cells.contains(cell))
            .collect::<Vec<_>>(),
    );
    while let Some(&(_, before, after)) = changes.first() {
        let is_alike = |change: &Changed| {
            let is_same_kind = if after == '.' {
                change.1 == before
            } else {
                is_piece(change.1) == is_piece(before)
            };
            change.2 == after && is_same_kind
        };
        let names: Vec<String> =
            changes.extract_if(.., |it| is_alike(it)).map(|it| name(it.0)).collect();
        let names = list(&names, "and");
        clauses.push(match (before, after) {
            (_, '.') if is_piece(before) => format!("take {before} off {names}"),
            (_, '.') => format!("clear {names}"),
            ('.', '#') => format!("cover {names}"),
            (_, '#') => format!("remove {names}"),
            _ if is_piece(before) => format!("change {names} to {after}"),
            _ => format!("put {after} on {names}"),
        });
    }
    (clauses.join(", and "), cells)
}

fn is_piece(letter: char) -> bool {
    !".#".contains(letter)
}

/// The cell that a piece leaves free, and the one other where it appears.
fn moved_piece(changes: &[Changed]) -> Option<(Changed, Changed)> {
    let only = |is_it: &dyn Fn(&Changed) -> bool| {
        let mut all = changes.iter().filter(|change| is_it(change));
        all.next().copied().filter(|_| all.next().is_none())
    };
    let target = only(&|change| is_piece(change.2))?;
    Some((only(&|change| change.1 == target.2)?, target))
}

fn spliced(
    alphabet: &Alphabet,
    old: &Cells,
    new: &Cells,
    name: &dyn Fn(usize) -> String,
) -> (String, Vec<usize>) {
    let (start, end) = shared_ends(&old.letters, &new.letters);
    let [gone, come] = [old, new].map(|word| alphabet.word(&word.letters[start..word.cols - end]));
    let cells: Vec<usize> = (start..old.cols - end).collect();
    match (gone.is_empty(), come.is_empty()) {
        (true, _) if start == 0 => (format!("insert {come} before {}", name(0)), vec![0]),
        (true, _) => (format!("insert {come} after {}", name(start - 1)), vec![start - 1]),
        (_, true) => (format!("remove {gone} at {}", name(start)), cells),
        _ => (format!("replace {gone} at {} by {come}", name(start)), cells),
    }
}
