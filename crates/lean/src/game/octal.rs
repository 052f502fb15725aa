//! The period of an octal game, whose moves Lean checks many at a time.

use std::collections::BTreeSet;

use grundy_core::Result;
use grundy_kernel::RepeatingTable;

use super::obligations::{Conclusion, Parts};
use super::rules::{Line, TranslatedRules};
use super::solution::{Proof, Proved};
use super::table::too_long;
use crate::print::{chunks, ends, list};
use crate::steps::{CHUNK_PLACES, Row};
use crate::term::{Node, Term};

/// Lean shifts a set once for each value and each pile up to half the bound.
const MOST_SHIFTS: usize = 1_500_000;
const CHUNK_SHIFTS: usize = 10_000;
/// It keeps each shifted set until the chunk ends.
const MOST_BOUND: usize = 60_000;
/// How many piles past the largest amount show what a move may leave.
const LOOKED_AT: usize = 6;

/// The amounts that may be taken so as to leave no pile, one, and two.
#[derive(Default)]
pub struct Code([BTreeSet<i128>; 3]);

impl Code {
    /// The one that the first piles follow, if there is one.
    pub fn of(game: &TranslatedRules, most_taken: usize) -> Option<Self> {
        let lines = &game.sides[0].lines;
        (game.rules.splits() && lines.iter().all(|line| line.parts.len() <= 2)).then_some(())?;
        let (mut moves, mut code) = (BTreeSet::new(), Self::default());
        let piles = 1..=(most_taken + LOOKED_AT) as i128;
        for (n, line) in piles.clone().flat_map(|n| lines.iter().map(move |line| (n, line))) {
            add_moves(game, line, &[n], &mut moves)?;
        }
        for &[n, a, b] in &moves {
            code.0[usize::from(a > 0) + usize::from(b > 0)].insert(n - a - b);
        }
        let leaves = code.leaves(&Term::var(0), &Term::var(1), &Term::var(2));
        let all =
            piles.flat_map(|n| (0..=n / 2).flat_map(move |a| (a..=n - a).map(move |b| [n, a, b])));
        all.filter(|it| leaves.at(it) == Some(1)).eq(moves).then_some(code)
    }

    /// If the row is right below this, it is right for ever.
    pub fn bound(&self, row: &Row) -> usize {
        let most_taken = self.0.iter().flatten().copied().max().unwrap_or(0) as usize;
        2 * (row.late + 1 + row.period) + most_taken
    }

    /// As the library's `Leaves` unfolds.
    fn leaves(&self, n: &Term, a: &Term, b: &Term) -> Term {
        let among = |taken: &Term, piles: usize| {
            let each = self.0[piles].iter().map(|&amount| taken.equals(&Term::num(amount)));
            Term::any(each.chain([Node::Never.into()]))
        };
        let zero = &Term::num(0);
        Term::any([
            Term::all([a.equals(zero), b.equals(zero), among(n, 0)]),
            Term::all([a.equals(zero), zero.below(b), among(&n.minus(b), 1)]),
            Term::all([zero.below(a), a.at_most(b), among(&n.minus(a).minus(b), 2)]),
        ])
    }
}

/// Adds the pile and the two that are left, for each move that starts with these `numbers`.
fn add_moves(
    game: &TranslatedRules,
    line: &Line,
    numbers: &[i128],
    moves: &mut BTreeSet<[i128; 3]>,
) -> Option<()> {
    if numbers.len() <= line.choices() {
        let mut choices = line.members(numbers)?.into_iter();
        return choices.try_for_each(|it| add_moves(game, line, &[numbers, &[it]].concat(), moves));
    }
    if game.allowed(line).at(numbers)? == 1 {
        let part = |at: usize| line.parts.get(at).map_or(Some(0), |part| part[0].at(numbers));
        let (a, b) = (part(0)?, part(1)?);
        moves.insert([numbers[0], a.min(b), a.max(b)]);
    }
    Some(())
}

impl Proof<'_> {
    pub fn by_code(&mut self, code: &Code, table: &RepeatingTable) -> Result<Proved> {
        let row = Row::of_values(table);
        let bound = code.bound(&row);
        let values = row.greatest() as usize + 1;
        if bound > MOST_BOUND || values * bound / 2 > MOST_SHIFTS {
            return Err(too_long(bound));
        }
        self.describe(code)?;
        self.chapters.push("Octal");
        let value = self.table("Values", &row);
        self.definitions +=
            &format!("noncomputable def Sets : List Nat := {}\n\n", row.sets(1..bound));
        let mex = format!(
            "(Described.mex ValuesGiven Sets {bound} (by decide +kernel)\n    {}\n    {})",
            chunks(ends(bound, CHUNK_PLACES)),
            chunks(ends(values, 2 * CHUNK_SHIFTS / bound))
        );
        Ok(self.values(value, &mex))
    }

    /// The lemma `Described`: the moves are those of the code.
    pub fn describe(&mut self, code: &Code) -> Result<()> {
        let (game, [n, a, b]) = (self.obligations.game, [0, 1, 2].map(Term::var));
        let (side, zero) = (&game.sides[0], Term::num(0));
        let natural = Conclusion::just(n.is_natural());
        let natural = self.obligations.every_position(false, game.legal(&game.here()), &natural)?;
        // These two are as the library's `Allows` and `Pair` unfold.
        let allows = |parts: &Parts| {
            Conclusion::just(match &parts.concat()[..] {
                [y, z] => code.leaves(&n, y, z).or(&code.leaves(&n, z, y)),
                only => code.leaves(&n, &zero, &only[0]),
            })
        };
        let is_pair = |parts: &Parts| match &parts.concat()[..] {
            [y, z] => a.equals(y).and(&b.equals(z)).or(&a.equals(z).and(&b.equals(y))),
            only => a.equals(&zero).and(&b.equals(&only[0])),
        };
        let only = self.obligations.every_move(side, allows)?;
        let made = Conclusion::some_move(side, Some(game.here()), is_pair);
        let all = self.obligations.conclude(3, code.leaves(&n, &a, &b), &made)?;
        let [none, one, two] = code.0.each_ref().map(list);
        self.lemma(
            "Described",
            &format!("Octal.Code.Describes ⟨{none}, {one}, {two}⟩ Move Legal"),
            &format!("⟨{natural},\n    {only},\n    fun x0 x1 x2 h => {all}⟩"),
        );
        Ok(())
    }
}
