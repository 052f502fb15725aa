//! A long word, as the sum of the piles that its runs are.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error, Player, Result};
use grundy_document::Document;
use grundy_expr::term::{Cells, Letter};
use grundy_expr::{Env, Expr};
use grundy_kernel::runs::{Cutting, End, LENGTH, RunMoves, Word};
use grundy_kernel::{Played, Theorem};
use grundy_prove::runs::move_leaving;
use grundy_rulebook::State;
use grundy_rules::CompiledGame;
use grundy_search::Wanted;
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::BookGame;
use super::part::BookPart;
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::games::numbers;
use crate::part::PartMove;
use crate::position::Position;

const PROOF: Duration = Duration::from_secs(1);
/// The piles of more runs than this are not listed.
const MOST_LISTED: usize = 12;

type Theorems = HashMap<Arc<BookGame>, Option<Theorem<Word>>>;

/// A word, cut up.
pub(super) struct Cut {
    theorem: Theorem<Word>,
    cells: Cells,
    runs: Vec<Range<usize>>,
    /// One for each run.
    pub piles: Position,
}

impl BookPart {
    /// `None` unless it is a word of an impartial game that falls into runs.
    pub(super) fn cut(&self, analyst: &mut Analyst) -> Result<Option<Cut>> {
        if !crate::engine::IS_WHOLE {
            return Ok(None);
        }
        let game = &self.of.game;
        let is_suited = self.of.is_impartial && game.book().board().is_some_and(|it| it.is_word);
        let Some(cells) = self.state.cells().filter(|_| is_suited) else { return Ok(None) };
        if !analyst.tables.of::<Theorems>().contains_key(&self.of) {
            let (book, settings) = (game.book().clone(), game.settings().to_vec());
            let played = Played { book, settings, misere: false, shares_moves: game.shares_moves };
            let found =
                grundy_prove::runs::find(&played, "n", &analyst.budget.clone().with_time(PROOF));
            analyst.budget.check()?;
            analyst.tables.of::<Theorems>().insert(self.of.clone(), found.ok().flatten());
        }
        let Some(theorem) = analyst.tables.of::<Theorems>()[&self.of].clone() else {
            return Ok(None);
        };
        let (cutting, mut runs, mut start) = (&theorem.statement().cutting, Vec::new(), 0);
        for stretch in cells.letters.chunk_by(|a, b| a == b) {
            runs.extend((stretch[0] == cutting.letter).then_some(start..start + stretch.len()));
            start += stretch.len();
        }
        let size = |run: &Range<usize>| {
            cutting
                .pile(run.len().into(), ends(cells, run).map(|end| end.letter))
                .evaluate(&Env::new())
        };
        let sizes = runs.iter().map(size).collect::<Result<_>>()?;
        let parts = numbers::piles(theorem.statement().pile.clone(), sizes, analyst.tables)?;
        Ok(Some(Cut {
            cells: cells.clone(),
            runs,
            piles: Position { parts, misere: false },
            theorem,
        }))
    }

    pub(super) fn finding_by_runs(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        if sum.parts.len() > 1 || !sum.has_values() {
            return Ok(None);
        }
        let Some(cut) = self.cut(analyst)? else { return Ok(None) };
        let of_piles = analyst.judge(&cut.piles, mover)?;
        let verdict = of_piles.verdict;
        Ok(Some(Finding { verdict, basis: Arc::new(ByRuns { part: self.clone(), cut, of_piles }) }))
    }
}

fn ends(cells: &Cells, run: &Range<usize>) -> [End; 2] {
    [run.start as i64 - 1, run.end as i64]
        .map(|col| End { letter: cells.at((0, col)), is_edge: cells.index((0, col)).is_none() })
}

/// Without the empty ones, and in order.
fn in_order(mut piles: Vec<BigInt>) -> Vec<BigInt> {
    piles.retain(|pile| !pile.is_zero());
    piles.sort();
    piles
}

impl Cut {
    /// The words that are left by the moves in one run that leave one of the `goals`.
    fn words_leaving(
        &self,
        index: usize,
        goals: &[Vec<BigInt>],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<Cells>> {
        let (run, cutting): (_, &Cutting) = (&self.runs[index], &self.theorem.statement().cutting);
        let ends = ends(&self.cells, run);
        let lost = |_| Error::unsettled("the move was not found");
        let RunMoves { mut rules, results } =
            self.theorem.game().moves_in_run(cutting, ends).map_err(lost)?;
        let sized = |expr: &Expr| expr.substitute_all(&[LENGTH], &[self.cells.cols.into()]);
        rules.moves.iter_mut().flat_map(|line| line.exprs_mut()).for_each(|it| *it = sized(it));
        let has_many = wanted == Wanted::One && rules.moves.iter().any(|it| it.loops.len() > 1);
        let decided =
            has_many.then(|| move_leaving(&rules, run.len(), &goals[0], budget)).flatten();
        let (game, mut words) = (CompiledGame::new(rules)?, Vec::new());
        for made in decided.map(Ok).into_iter().chain(game.moves(&[run.len().into()], None, budget))
        {
            let made = made?;
            if !goals.contains(&in_order(made.parts.concat())) {
                continue;
            }
            let mut env = Env::new().with(&cutting.name, BigInt::from(run.len()));
            let chosen = game.rules().moves[made.rule].loops.iter().zip(made.choices);
            chosen.for_each(|(each, choice)| env.set(&each.name, choice));
            let mut new: Vec<Letter> = Vec::new();
            for (letter, count) in &results[made.rule] {
                let count = sized(count).evaluate(&env)?.to_usize().unwrap_or(usize::MAX);
                Cells::ensure_room(count)?;
                new.extend(std::iter::repeat_n(*letter, count));
            }
            let [left, right] = ends.map(|end| usize::from(!end.is_edge));
            let (old, new) = (&self.cells.letters, &new[1 - left..new.len() - 1 + right]);
            let letters = [&old[..run.start - left], new, &old[run.end + right..]].concat();
            let word = Cells { cols: letters.len(), letters: letters.into(), ..self.cells.clone() };
            if !words.contains(&word) {
                words.push(word);
            }
            if wanted == Wanted::One {
                break;
            }
        }
        Ok(words)
    }
}

struct ByRuns {
    part: BookPart,
    cut: Cut,
    of_piles: Finding,
}

impl Basis for ByRuns {
    fn winning_moves(
        &self,
        _: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let moves = self.of_piles.basis.winning_moves(&self.cut.piles, mover, wanted, analyst)?;
        let mut found = Vec::new();
        for in_run in moves.chunk_by(|a, b| a.0 == b.0) {
            let left = |made: &PartMove| {
                in_order(
                    made.to
                        .iter()
                        .filter_map(|pile| Some(pile.numbered()?.numbers()[0].clone()))
                        .collect(),
                )
            };
            let goals: Vec<_> = in_run.iter().map(|(_, made)| left(made)).collect();
            let words = self.cut.words_leaving(in_run[0].0, &goals, wanted, analyst.budget)?;
            found.extend(
                words.into_iter().map(|word| (0, self.part.move_leaving(vec![State::Cells(word)]))),
            );
        }
        Ok(found)
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let sizes = self.cut.piles.parts.iter().filter_map(|pile| pile.numbered());
        let sizes: Vec<String> = sizes.map(|pile| pile.numbers()[0].to_string()).collect();
        let piles = match sizes.len() {
            0 => "there is none".to_owned(),
            1 => format!("there is one, of {}", sizes[0]),
            2..=MOST_LISTED => format!("they are {}", grundy_core::text::list(&sizes, "and")),
            count => format!("there are {count}"),
        };
        let total = if self.of_piles.verdict == grundy_walk::Verdict::Win { "not 0" } else { "0" };
        let mut text = Document::default();
        text.paragraph(format!(
            "{} No move reaches from one run to another, so the word is the sum of these piles. \
             Here {piles}, and the xor of the values is {total}.",
            grundy_prose::what_runs_are(&self.cut.theorem)
        ));
        let sentences = vec![text.to_plain().trim_end().to_owned()];
        Ok(Reason::Argument { method: "runs as piles".to_owned(), sentences })
    }
}
