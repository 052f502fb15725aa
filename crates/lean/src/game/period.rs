//! A table that repeats: the moves repeat too, and Lean's kernel checks one round.

use grundy_core::{Player, Result};
use grundy_expr::Range;
use grundy_kernel::methods::Window;
use grundy_kernel::{Certificate, RepeatingTable};
use num_traits::ToPrimitive;

use super::obligations::{Conclusion, Parts};
use super::octal::Code;
use super::rules::{Line, Side};
use super::solution::{Proof, Proved, by_cases};
use super::table::too_long;
use crate::print::{chunks, ends, numbered, text};
use crate::steps::Row;
use crate::term::{Node, Term};
use crate::unexportable;

/// With more options than this in one round, Lean would take over ten minutes.
const MOST_OPTIONS: f64 = 3e5;
const CHUNK_OPTIONS: f64 = 1000.0;

/// From `first` on the moves repeat every `shift`, and from `start` on the table does.
#[derive(Clone, Copy)]
pub struct Round {
    start: i128,
    first: i128,
    shift: i128,
}

impl Round {
    pub fn new(start: usize, first: usize, shift: usize) -> Self {
        Self { start: start as i128, first: first as i128, shift: shift as i128 }
    }

    /// The proof that the table of this name repeats so.
    pub fn periodic(self, name: &str) -> String {
        format!("({name}Given.periodic {} {} (by decide))", self.start, self.shift)
    }

    /// As the library's `Shifted` and `ShiftedParts` unfold.
    fn alike(self, before: &Parts, after: &Parts) -> Term {
        let shifted = |from: usize, to: usize| {
            let (y, z) = (&before[from][0], &after[to][0]);
            z.equals(y).or(&Term::num(self.start)
                .at_most(y)
                .and(&z.equals(&y.plus(&Term::num(self.shift)))))
        };
        match (before.len(), after.len()) {
            (1, 1) => shifted(0, 0),
            (2, 2) => shifted(0, 0).and(&shifted(1, 1)).or(&shifted(0, 1).and(&shifted(1, 0))),
            _ => Node::Never.into(),
        }
    }
}

impl<'a> Proof<'a> {
    pub fn by_period(&mut self, table: &RepeatingTable, argument: &Certificate) -> Result<Proved> {
        let game = self.obligations.game;
        let (start, first, shift) = match argument {
            &Certificate::Window(Window { reach, from, shift, .. }) => {
                (from.saturating_sub(reach), from, shift)
            }
            Certificate::GuySmith(found) => {
                (table.preperiod.max(1), found.checked_below() - table.period, table.period)
            }
            _ => return Err(unexportable("its table has no window")),
        };
        let round = Round::new(start, first, shift);
        if let Certificate::GuySmith(found) = argument
            && let Some(code) = Code::of(game, found.most_taken())
        {
            return self.by_code(&code, table);
        }
        let (repeats, checks) = self.one_round(round)?;
        if table.gives_values() {
            let (value, periodic) =
                (self.table("Values", &Row::of_values(table)), round.periodic("Values"));
            let (total, same) = if game.rules.splits() {
                ("xorAll (y.map f)", "parts")
            } else {
                ("f y", "shifted")
            };
            let mex = format!(
                "({}.mex (fun f y => {total}) {periodic} {periodic}.{same}\n    \
                 ValuesGiven (by decide) {checks})",
                repeats[0]
            );
            return Ok(self.values(value, &mex));
        }
        let (mut wins, mut passes) = (Vec::new(), Vec::new());
        for (player, repeats) in Player::BOTH.into_iter().zip(&repeats) {
            let other = if game.sides.len() == 1 { player } else { player.opponent() };
            let [mine, theirs] = [player, other].map(|it| format!("{it}Wins"));
            let row = Row::of(table, |label| Some(label.outcome().first_wins(player).into()));
            wins.push(self.table(&mine, &row).differs(&Term::num(0)));
            passes.push(format!(
                "({repeats}.passes {} {} {}\n    {mine}Given {theirs}Given (by decide) {checks})",
                game.rules.misere,
                round.periodic(&mine),
                round.periodic(&theirs)
            ));
        }
        Ok(self.types([0, wins.len() - 1].map(|index| wins[index].clone()), &passes))
    }

    /// The lemmas that each side's moves repeat, and the proof that a law holds for one round.
    pub fn one_round(&mut self, round: Round) -> Result<(Vec<String>, String)> {
        let (game, checks) =
            (self.obligations.game, self.checks((round.first + round.shift) as usize)?);
        self.chapters.push("Periodicity");
        let legal = text(&game.legal(&game.here()), &numbered(1));
        self.definitions += &format!(
            "instance : DecidablePred Legal := fun x0 => inferInstanceAs (Decidable ({legal}))\n\n"
        );
        let repeats = game.sides.iter().map(|side| self.repeats(side, round));
        Ok((repeats.collect::<Result<_>>()?, checks))
    }

    /// The proof that the law holds at the first `count` positions, in chunks.
    fn checks(&self, count: usize) -> Result<String> {
        let lines = self.obligations.game.sides.iter().flat_map(|side| &side.lines);
        let options = |line: &Line| {
            let size = |range: &Range| match range {
                Range::Interval(_, high) => {
                    high.as_number().and_then(ToPrimitive::to_f64).unwrap_or(count as f64 / 2.0)
                }
                range => range.children().len() as f64,
            };
            line.source.loops.iter().map(|each| size(&each.range).max(1.0)).product::<f64>()
        };
        // A position takes as long as an option does.
        let each = 1.0 + lines.map(options).sum::<f64>();
        if count as f64 * each > MOST_OPTIONS {
            return Err(too_long(count));
        }
        Ok(chunks(ends(count, (CHUNK_OPTIONS / each) as usize)))
    }

    /// The lemma that one side's moves repeat, and can be listed.
    fn repeats(&mut self, side: &'a Side, round: Round) -> Result<String> {
        let (game, name) = (self.obligations.game, side.name);
        let (mut listing, mut listed, mut real) =
            (".empty".to_owned(), String::new(), "False.elim".to_owned());
        for (index, line) in side.lines.iter().enumerate().rev() {
            let names = numbered(1 + line.choices());
            let allowed = text(&game.legal(&game.here()).and(&game.allowed(line)), &names);
            let mut own = format!(".only {} ({allowed})", game.target(&line.parts, &names));
            let mut is_listed = "⟨⟨legal, allowed⟩, rfl⟩".to_owned();
            let mut is_real = format!(
                "fun found => found.2 ▸ {} {} found.1.1 found.1.2",
                line.name,
                names.join(" ")
            );
            for choice in (0..line.choices()).rev() {
                let variable = &names[1 + choice];
                own = format!(".each {} fun {variable} => {own}", line.listing(choice, &names)?);
                is_listed = format!("⟨{variable}, allowed{}.1, {is_listed}⟩", ".2".repeat(choice));
                is_real = format!(
                    "fun found => Exists.elim found fun {variable} found => Listing.after found {is_real}"
                );
            }
            listing = format!(".or ({own}) ({listing})");
            let is_listed =
                (0..index).fold(format!(".inl {is_listed}"), |inner, _| format!(".inr ({inner})"));
            listed += &format!(
                "\n    | _, _, {} {} legal allowed => ⟨legal, {is_listed}⟩",
                line.name,
                names.join(" ")
            );
            real = format!("(fun found => Or.elim found ({is_real}) {real})");
        }
        self.definitions += &format!(
            "def {name}s (x0 : Int) : Listing ({}) :=\n  {listing}\n\n",
            game.target_type()
        );
        let listed = by_cases(name, &listed);

        let (n, [first, shift]) = (Term::var(0), [round.first, round.shift].map(Term::num));
        let is_early = n.below(&first.plus(&shift));
        let was_legal = Term::num(0).below(&shift).and(&game.legal(&[n.minus(&shift)]));
        let earlier = self.obligations.every_position(
            false,
            game.legal(&game.here()),
            &Conclusion::just(n.is_natural().and(&is_early.or(&was_legal))),
        )?;
        let forth = self.obligations.every_move(side, |parts| {
            let before = parts.to_vec();
            Conclusion::some_move(side, Some(vec![n.plus(&shift)]), move |after| {
                round.alike(&before, after)
            })
            .or(n.below(&first))
        })?;
        let back = self.obligations.every_move(side, |parts| {
            let after = parts.to_vec();
            Conclusion::some_move(side, Some(vec![n.minus(&shift)]), move |before| {
                round.alike(before, &after)
            })
            .or(is_early.clone())
        })?;
        let alike = if game.rules.splits() { "ShiftedParts" } else { "Shifted" };
        let statement = format!(
            "Repeats {name} Legal ({alike} {} {}) {} {} {name}s",
            round.start, round.shift, round.first, round.shift
        );
        self.lemma(
            &format!("{name}sRepeat"),
            &statement,
            &format!(
                "⟨{listed},\n    fun x0 _ => {real},\n    {earlier},\n    {forth},\n    {back}⟩"
            ),
        );
        Ok(format!("{name}sRepeat"))
    }
}
