//! Fits a sample from a vocabulary. Values are told by cases: a few terms, each
//! with the condition under which it is the value.

use grundy_core::{Budget, Result};
use grundy_expr::Expr;

use super::cover::{self, Extent};
use super::features::Feature;
use super::phrase::{cost, shifted};
use super::sample::Sample;

const MOST_PIECES: usize = 4;
/// A term may be off by this much.
const LARGEST_SHIFT: i64 = 3;
/// A rich vocabulary can describe anything at length.
const BRIEF: Extent = Extent { cases: 4, tests: 4 };

pub struct Vocabulary {
    /// What a condition may test.
    pub features: Vec<Feature>,
    /// What a value may be.
    pub terms: Vec<Expr>,
}

/// A formula, and whether it is right at each point.
pub struct Piece {
    pub term: Expr,
    pub is_right: Vec<bool>,
}

/// The shortest formula that is found to fit.
pub fn fit(sample: &Sample, vocabulary: &Vocabulary, budget: &Budget) -> Result<Option<Expr>> {
    if sample.is_condition {
        let truth: Vec<Option<bool>> = sample.truth().into_iter().map(Some).collect();
        return condition(&vocabulary.features, &truth, budget);
    }
    let mut columns = Vec::new();
    for term in &vocabulary.terms {
        budget.check()?;
        columns.extend(sample.points.column(term).ok().map(|column| (term, column)));
    }
    let (mut found, mut tried) = (Vec::new(), Vec::new());
    // A term may agree often by chance, where plain numbers would do better.
    for most_terms in [MOST_PIECES, 1, 0] {
        let Some(pieces) = pieces(sample, &columns, most_terms, budget)? else { continue };
        let terms: Vec<Expr> = pieces.iter().map(|piece| piece.term.clone()).collect();
        if !tried.contains(&terms) {
            tried.push(terms);
            found.extend(joined(&pieces, &vocabulary.features, budget)?);
        }
    }
    Ok(found.into_iter().min_by_key(cost))
}

/// The shortest brief condition for `truth`, where `None` may go either way.
pub fn condition(
    features: &[Feature],
    truth: &[Option<bool>],
    budget: &Budget,
) -> Result<Option<Expr>> {
    Ok(cover::either_way(features, truth, BRIEF, budget)?.into_iter().min_by_key(cost))
}

/// Pieces that give every value, each the one that gives most of those left. Only the
/// first `most_terms` may be more than numbers.
fn pieces(
    sample: &Sample,
    columns: &[(&Expr, Vec<i64>)],
    most_terms: usize,
    budget: &Budget,
) -> Result<Option<Vec<Piece>>> {
    let (zero, zeros) = (Expr::from(0), vec![0; sample.len()]);
    let mut left: Vec<usize> = (0..sample.len()).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    while !left.is_empty() {
        if pieces.len() == MOST_PIECES {
            return Ok(None);
        }
        let mut values: Vec<i64> = left.iter().map(|&at| sample.values[at]).collect();
        values.sort_unstable();
        let commonest = values.chunk_by(i64::eq).max_by_key(|alike| alike.len()).unwrap_or(&values);
        let mut best = (commonest.len(), shifted(zero.clone(), commonest[0]), &zeros, commonest[0]);
        for (term, column) in columns.iter().filter(|_| pieces.len() < most_terms) {
            budget.check()?;
            for shift in -LARGEST_SHIFT..=LARGEST_SHIFT {
                let count =
                    left.iter().filter(|&&at| column[at] == sample.values[at] - shift).count();
                let term = || shifted((*term).clone(), shift);
                if count > best.0 || count == best.0 && cost(&term()) < cost(&best.1) {
                    best = (count, term(), column, shift);
                }
            }
        }
        let (_, term, column, shift) = best;
        let is_right: Vec<bool> =
            column.iter().zip(&sample.values).map(|(&own, value)| own == value - shift).collect();
        left.retain(|&at| !is_right[at]);
        pieces.push(Piece { term, is_right });
    }
    // Later pieces may give all that an earlier one does.
    for index in (0..pieces.len()).rev() {
        let piece = pieces.remove(index);
        if !(0..sample.len()).all(|at| pieces.iter().any(|other| other.is_right[at])) {
            pieces.insert(index, piece);
        }
    }
    Ok(Some(pieces))
}

/// `if .. then .. else ..`, the last piece first.
pub fn joined(pieces: &[Piece], features: &[Feature], budget: &Budget) -> Result<Option<Expr>> {
    let Some(commonest) = pieces.first() else { return Ok(None) };
    let mut whole = commonest.term.clone();
    for (index, piece) in pieces.iter().enumerate().skip(1) {
        let any_is_right = |pieces: &[Piece], at: usize| pieces.iter().any(|it| it.is_right[at]);
        // What only a later piece gives has been taken out by that one's condition.
        let truth: Vec<Option<bool>> = (0..piece.is_right.len())
            .map(|at| {
                (piece.is_right[at] != any_is_right(&pieces[..index], at))
                    .then_some(piece.is_right[at])
            })
            .collect();
        let Some(test) = condition(features, &truth, budget)? else { return Ok(None) };
        whole = Expr::if_else(test, piece.term.clone(), whole);
    }
    Ok(Some(whole))
}
