//! A table that repeats: the moves repeat too, and Lean's kernel checks one round.

use std::rc::Rc;

use grundy_core::{Player, Result};
use grundy_kernel::methods::Window;
use grundy_kernel::{Certificate, Label, RepeatingTable};
use num_traits::ToPrimitive;

use super::obligations::{Conclusion, Parts};
use super::rules::Side;
use super::solution::{Proof, Proved};
use crate::print::{list, numbered, text};
use crate::term::{LookupTable, Node, Op, Term};
use crate::unexportable;

/// With more options than this in one round, Lean would take minutes.
const MOST_OPTIONS: f64 = 3e4;
/// As the library's `entry` has it.
const ROW: usize = 20;

/// From `first` on the moves repeat every `shift`, and from `start` on the table does.
#[derive(Clone, Copy)]
struct Round {
    start: i128,
    first: i128,
    shift: i128,
}

impl Round {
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
        let round = Round { start: start as i128, first: first as i128, shift: shift as i128 };
        let (count, lines) =
            ((first + shift) as f64, game.sides.iter().flat_map(|side| &side.lines));
        let options = |line: &super::rules::Line| {
            let size = |range: &grundy_expr::Range| match range {
                grundy_expr::Range::Interval(_, high) => {
                    high.as_number().and_then(ToPrimitive::to_f64).unwrap_or(count / 2.0)
                }
                range => range.children().len() as f64,
            };
            line.source.loops.iter().map(|each| size(&each.range)).product::<f64>()
        };
        if count * lines.map(options).sum::<f64>() > MOST_OPTIONS {
            return Err(unexportable(format!(
                "checking its first {count} positions would take Lean too long"
            )));
        }
        self.chapters.push("Periodicity");
        let legal = text(&game.legal(&game.here()), &numbered(1));
        self.definitions += &format!(
            "instance : DecidablePred Legal := fun x0 => inferInstanceAs (Decidable ({legal}))\n\n"
        );
        let repeats =
            game.sides.iter().map(|side| self.repeats(side, round)).collect::<Result<Vec<_>>>()?;
        let checked = "(by decide +kernel)";
        if table.gives_values() {
            let (value, periodic) = self.guess("Values", table, round, |label| {
                label.value().and_then(ToPrimitive::to_u32)
            })?;
            let (total, same) = if game.rules.splits() {
                ("xorAll (y.map f)", "parts")
            } else {
                ("f y", "shifted")
            };
            return Ok(self.values(value, &format!("({}.mex (f := ValuesAt) (fun f y => {total}) {periodic} {periodic}.{same} {checked})", repeats[0])));
        }
        let mut guesses = Vec::new();
        for player in Player::BOTH.into_iter().take(game.sides.len()) {
            guesses.push(self.guess(&format!("{player}Wins"), table, round, |label| {
                Some(label.outcome().first_wins(player).into())
            })?);
        }
        let last = guesses.len() - 1;
        let passes = |(index, repeats): (usize, &String)| {
            format!(
                "({repeats}.passes {} {} {} {checked})",
                game.rules.misere,
                guesses[index].1,
                guesses[last - index].1
            )
        };
        let passes: Vec<String> = repeats.iter().enumerate().map(passes).collect();
        Ok(self.types([0, last].map(|index| guesses[index].0.differs(&Term::num(0))), &passes))
    }

    /// A term that looks the position up in a table, and the lemma that it repeats.
    fn guess(
        &mut self,
        name: &str,
        table: &RepeatingTable,
        round: Round,
        code: impl Fn(&Label) -> Option<u32>,
    ) -> Result<(Term, String)> {
        let entries: Vec<u32> =
            table.entries.iter().map(|entry| entry.as_ref().and_then(&code).unwrap_or(0)).collect();
        let rows: Vec<String> = entries.chunks(ROW).map(list).collect();
        self.definitions +=
            &format!("def {name} : List (List Nat) := [\n  {}]\n\n", rows.join(",\n  "));
        let (n, late, period) =
            (Term::var(0), Term::num(table.preperiod as i128), Term::num(table.period as i128));
        let place = match table.preperiod {
            0 => n.modulo(&period),
            _ => {
                Node::Choice(n.below(&late), n.clone(), late.plus(&n.minus(&late).modulo(&period)))
                    .into()
            }
        };
        let guess = Term::from(Node::App(
            Op::Lookup(Rc::new(LookupTable { name: name.to_owned(), entries })),
            place,
            Term::num(0),
        ));
        self.definitions += &self.obligations.game.define(&format!("{name}At"), "Int", &guess);
        let repeats =
            Conclusion::just(guess.put(0, &[n.plus(&Term::num(round.shift))]).equals(&guess));
        let proof =
            self.obligations.every_position(false, Term::num(round.start).at_most(&n), &repeats)?;
        self.lemma(
            &format!("{name}Repeat"),
            &format!("Periodic {name}At {} {}", round.start, round.shift),
            &proof,
        );
        Ok((guess, format!("{name}Repeat")))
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
        let listed = if listed.is_empty() {
            "nomatch m".to_owned()
        } else {
            format!("match x, y, m with{listed}")
        };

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
        self.lemma(&format!("{name}sRepeat"), &statement, &format!("⟨(fun x y m => {listed}),\n    fun x0 _ => {real},\n    {earlier},\n    {forth},\n    {back}⟩"));
        Ok(format!("{name}sRepeat"))
    }
}
