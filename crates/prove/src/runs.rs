//! Finds how a word falls into runs, and the game of one pile that each run is.

use grundy_core::{Budget, Result};
use grundy_expr::term::Letter;
use grundy_expr::{Expr, Strategy};
use grundy_kernel::conditions::same_parts;
use grundy_kernel::consequences::allowed;
use grundy_kernel::runs::{Cutting, End, LENGTH, Runs, Word};
use grundy_kernel::{Checked, Decider, Played, Refusal, Theorem, check};
use grundy_logic::{FormulaSolver, Numeration, Values};
use grundy_rules::{MoveRule, RuleMove, Rules};
use num_bigint::BigInt;

use crate::algebra::{balanced, simplify};
use crate::decide::read;

/// The ends of runs are tried in pairs, so there must be few letters.
const MOST_LETTERS: usize = 6;

/// `None` if it does not fall into runs. A pile is called `name`, or something like it.
pub fn find(played: &Played, name: &str, budget: &Budget) -> Result<Option<Theorem<Word>>> {
    let book = &played.book;
    let board = book.board().filter(|it| it.is_word && it.alphabet.letters().len() <= MOST_LETTERS);
    let Some(alphabet) = board.map(|board| &board.alphabet) else { return Ok(None) };
    let loops = book.moves.iter().flat_map(|line| &line.loops).map(|each| &each.0);
    let taken: Vec<&String> = loops.chain(book.parameters.iter().map(|it| &it.name)).collect();
    let mut name = name.to_owned();
    while taken.contains(&&name) {
        name.push('_');
    }
    let (word, decider) = (Word(played.clone()), &mut Decider::new(budget));
    let letters = || (0..alphabet.letters().len() as Letter).filter(|&it| it != alphabet.wall());
    for letter in letters() {
        let others: Vec<Letter> = letters().filter(|&other| other != letter).collect();
        for chosen in 0..1 << others.len() {
            let crowding = others.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let crowding = crowding.map(|(_, &other)| other).collect();
            let cutting = Cutting { letter, crowding, name: name.clone() };
            let edge = End { letter: alphabet.wall(), is_edge: true };
            let pile = pile_game(&word, &cutting, edge);
            match pile.and_then(|pile| check(&word, Runs { cutting, pile }, (), decider)) {
                Ok(theorem) => return Ok(Some(theorem)),
                Err(Refusal::Stopped(_)) => budget.check()?,
                Err(_) => {}
            }
        }
    }
    Ok(None)
}

/// The moves in a run that is the whole word, put plainly.
fn pile_game(word: &Word, cutting: &Cutting, edge: End) -> Checked<Rules> {
    let mut rules = word.moves_in_run(cutting, [edge; 2])?.rules;
    let mut lines: Vec<MoveRule> = Vec::new();
    for mut line in std::mem::take(&mut rules.moves) {
        for expr in line.exprs_mut() {
            *expr = simplify(&expr.substitute_all(&[LENGTH], &[Expr::name(&cutting.name)]));
            if let grundy_expr::Kind::Compare(comparison, a, b) = &expr.kind {
                *expr = balanced(*comparison, a, b);
            }
        }
        line.text = line.written_as(&Strategy::To(line.parts.clone()).to_string());
        if !lines.iter().any(|earlier| earlier.text == line.text) {
            lines.push(line);
        }
    }
    Ok(Rules { moves: lines, domain: word.domain(cutting)?, ..rules })
}

/// A move from a run of this `length` that leaves these `piles`, if the decision procedure finds
/// one. A line with two choices may have too many moves to try.
pub fn move_leaving(
    run: &Rules,
    length: usize,
    piles: &[BigInt],
    budget: &Budget,
) -> Option<RuleMove> {
    let mut solver = FormulaSolver::new(Numeration::BINARY, budget);
    let given = Values::from([(run.position[0].clone(), length.into())]);
    let mut lines = run.moves.iter().enumerate().filter(|it| it.1.parts.len() >= piles.len());
    lines.find_map(|(rule, line)| {
        let padded = piles.iter().cloned().chain(std::iter::repeat(BigInt::ZERO));
        let parts: Vec<Vec<BigInt>> =
            padded.take(line.parts.len()).map(|pile| vec![pile]).collect();
        let wanted: Vec<Vec<Expr>> =
            parts.iter().map(|part| vec![part[0].clone().into()]).collect();
        let serves = allowed(run, line).and(same_parts(&line.parts, &wanted));
        let chosen = solver.witnesses(&serves.into(), &given, 1).ok()?.pop()?;
        let names: Vec<String> = line.loops.iter().map(|each| each.name.clone()).collect();
        Some(RuleMove { rule, mover: line.mover, choices: read(&chosen, &names), parts })
    })
}
