//! The proof that a theorem's solution is right, by the library's test for its kind.

use grundy_core::{Budget, Player, Result};
use grundy_expr::Expr;
use grundy_kernel::{Solution, Theorem};

use super::obligations::{Conclusion, Obligations, Parts};
use super::rank::Rank;
use super::rules::{Side, TranslatedRules};
use super::{by_player, pick};
use crate::print::numbered;
use crate::steps::ArithmeticLemmas;
use crate::term::{Node, Term};
use crate::translate::translate;

/// What is proved of every legal position, about the position's variables.
pub enum Proved {
    /// Where Left wins moving first, and where Right does. The lemma is `Tested`.
    Types([Term; 2]),
    /// The Grundy value. The lemma is `Solved`.
    Values(Term),
}

/// The text of a proof in the making.
pub struct Proof<'a> {
    pub obligations: Obligations<'a>,
    pub chapters: Vec<&'static str>,
    /// What comes before the steps, and what after.
    pub definitions: String,
    pub lemmas: String,
}

/// A function of any move of `relation`, from a case for each of its lines.
pub fn by_cases(relation: &str, cases: &str) -> String {
    match cases.is_empty() {
        true => format!("(fun x y (m : {relation} x y) => nomatch m)"),
        false => format!("(fun x y (m : {relation} x y) => match x, y, m with{cases})"),
    }
}

pub fn nim_sum(values: impl IntoIterator<Item = Term>) -> Term {
    values.into_iter().reduce(|sum, value| sum.xor(&value)).unwrap_or(Term::num(0))
}

impl<'a> Proof<'a> {
    pub fn new(game: &'a TranslatedRules, budget: &'a Budget) -> Self {
        Self {
            obligations: Obligations { game, steps: ArithmeticLemmas::new(budget) },
            chapters: vec!["Games", "Test"],
            definitions: String::new(),
            lemmas: String::new(),
        }
    }

    /// A definition, applied to the parameters of a lemma.
    pub fn applied(&self, definition: &str) -> String {
        self.obligations.game.applied(definition, &numbered(self.obligations.game.parameters))
    }

    pub fn lemma(&mut self, name: &str, statement: &str, proof: &str) {
        let binders = self.obligations.game.binders(&numbered(self.obligations.game.parameters));
        self.lemmas += &format!("theorem {name}{binders} : {statement} :=\n  {proof}\n\n");
    }

    /// The game of one position, if no move splits it.
    pub fn plain_game(&self, names: &[String]) -> String {
        let game = self.obligations.game;
        let moves: Vec<String> =
            game.sides.iter().map(|side| game.applied(side.name, names)).collect();
        let kind = if moves.len() == 1 { "impartial" } else { "partizan" };
        format!(
            "({kind} {}{})",
            moves.join(" "),
            if game.rules.misere { " (misere := true)" } else { "" }
        )
    }

    /// Both players' moves, as `piles` takes them.
    pub fn pile_moves(&self, names: &[String]) -> String {
        let game = self.obligations.game;
        let moves: Vec<_> = game.sides.iter().map(|side| game.applied(side.name, names)).collect();
        match game.rules.splits() {
            true if moves.len() == 1 => pick(&moves),
            true => format!("({})", pick(&moves)),
            false => format!("{}.whole", self.plain_game(names)),
        }
    }

    /// Any number of piles, where whoever cannot move wins.
    pub fn misere_piles(&self, names: &[String]) -> String {
        let moves = self.pile_moves(names);
        match self.obligations.game.rules.splits() {
            true => format!("(piles ({moves}) (misere := true))"),
            false => format!("(piles {moves} (misere := true))"),
        }
    }

    /// The list of parts that a move leaves, and why those are [`Self::pile_moves`].
    pub fn as_parts(&self) -> (&'static str, &'static str) {
        match self.obligations.game.rules.splits() {
            true => ("fun y => y", "(fun _ _ _ => by simp)"),
            false => ("fun y => [y]", "(fun _ _ _ => Iff.rfl)"),
        }
    }

    /// The lemma `Ends`: play ends, and stays among the legal positions.
    pub fn play_ends(&mut self, measure: &[Expr]) -> Result<()> {
        let (game, names) = (self.obligations.game, numbered(self.obligations.game.names.len()));
        let measure = Rank::new(game, measure)?;
        let falls = |part: &Vec<Term>| game.legal(part).and(&measure.falls(part));
        let each = |parts: &Parts| {
            Conclusion::just(Term::all(
                parts.iter().map(falls).chain(game.rules.splits().then(|| Node::Yes.into())),
            ))
        };
        let proofs = game
            .sides
            .iter()
            .map(|side| self.obligations.every_move(side, each))
            .collect::<Result<Vec<_>>>()?;
        let proof = by_player(&proofs);
        let (subject, lemma) = match game.rules.splits() {
            true => (format!("(toParts {})", self.pile_moves(&names)), "played_on_parts"),
            false => (self.plain_game(&names), "played_on"),
        };
        let statement = format!("Game.PlayedOn {subject} {}", self.applied("Legal"));
        self.lemma("Ends", &statement, &format!("{lemma} {} {proof}", measure.functions()));
        Ok(())
    }

    pub fn solution(&mut self, theorem: &Theorem) -> Result<Proved> {
        let game = self.obligations.game;
        let of = |expr| translate(expr, &game.names);
        self.play_ends(&theorem.measure())?;
        match theorem.solution() {
            Solution::Losing(losing) => self.by_types([of(losing)?.no(), of(losing)?.no()]),
            Solution::Wins { left, right } => self.by_types([of(left)?, of(right)?]),
            Solution::Value(value) => {
                let value = of(value)?;
                let mex = self.mex(&value)?;
                Ok(self.values(value, &mex))
            }
            Solution::Table(table) => self.by_period(table, theorem.argument()),
            _ => self.by_automaton(theorem),
        }
    }

    pub fn by_types(&mut self, wins: [Term; 2]) -> Result<Proved> {
        let sides = &self.obligations.game.sides;
        let passes = sides
            .iter()
            .zip([[0, 1], [1, 0]])
            .map(|(side, [own, other])| self.passes(side, &wins[own], &wins[other]));
        let passes = passes.collect::<Result<Vec<_>>>()?;
        Ok(self.types(wins, &passes))
    }

    fn passes(&mut self, side: &'a Side, mine: &Term, theirs: &Term) -> Result<String> {
        let (game, obligations) = (self.obligations.game, &mut self.obligations);
        let (legal, wins) = (game.legal(&game.here()), || {
            Conclusion::some_move(side, None, |parts| game.at(theirs, &parts[0]).no())
        });
        let loser = obligations
            .every_move(side, |parts| Conclusion::just(mine.or(&game.at(theirs, &parts[0]))))?;
        if !game.rules.misere {
            return Ok(format!(
                "(.normal {loser}\n    {})",
                obligations.every_position(false, legal.and(mine), &wins())?
            ));
        }
        let winner = obligations.every_move(side, |_| wins().or(mine.no()))?;
        let stuck = obligations.every_position(
            false,
            legal.and(&mine.no()),
            &Conclusion::some_move(side, None, |_| Node::Yes.into()),
        )?;
        Ok(format!("(.misere {loser}\n    {winner}\n    {stuck})"))
    }

    /// States the lemma `Tested`, given each side's half of the test.
    pub fn types(&mut self, wins: [Term; 2], passes: &[String]) -> Proved {
        let game = self.obligations.game;
        let [left, right] = Player::BOTH.map(|player| {
            if passes.len() == 1 { "WinsFirst".to_owned() } else { format!("{player}WinsFirst") }
        });
        for (name, wins) in [&left, &right].into_iter().zip(&wins).take(passes.len()) {
            self.definitions += &game.define(name, "Prop", wins);
        }
        let [left, right, legal, ends] =
            [&left, &right, "Legal", "Ends"].map(|name| self.applied(name));
        let statement = format!(
            "∀ x, {legal} x → Types {} x ({left} x) ({right} x)",
            self.plain_game(&numbered(game.parameters))
        );
        let test = if passes.len() == 1 {
            format!("test_for_both (W := {left})")
        } else {
            format!("test_for_wins (L := {left}) (R := {right})")
        };
        self.lemma("Tested", &statement, &format!("{test} {ends}\n    {}", passes.join("\n    ")));
        Proved::Types(wins)
    }

    pub fn mex(&mut self, value: &Term) -> Result<String> {
        let (game, obligations) = (self.obligations.game, &mut self.obligations);
        let (side, legal, smaller) =
            (&game.sides[0], game.legal(&game.here()), Term::var(game.names.len()));
        let after = |parts: &Parts| nim_sum(parts.iter().map(|part| game.at(value, part)));
        let natural = obligations.every_position(
            false,
            legal.clone(),
            &Conclusion::just(value.is_natural()),
        )?;
        let differs =
            obligations.every_move(side, |parts| Conclusion::just(after(parts).differs(value)))?;
        let premise = Term::all([legal, smaller.is_natural(), smaller.below(value)]);
        let reaches = obligations.every_position(
            true,
            premise,
            &Conclusion::some_move(side, None, |parts| after(parts).equals(&smaller)),
        )?;
        Ok(format!("⟨{natural},\n    {differs},\n    {reaches}⟩"))
    }

    /// States the lemma `Solved`, given a proof of the mex rule.
    pub fn values(&mut self, value: Term, mex: &str) -> Proved {
        let game = self.obligations.game;
        self.chapters.push("ValueFormulas");
        self.definitions += &game.define("Value", "Int", &value);
        let [moves, legal, formula, ends] =
            ["Move", "Legal", "Value", "Ends"].map(|name| self.applied(name));
        let (statement, test) = match game.rules.splits() {
            true => (
                format!(
                    "Solves (piles fun _ => {moves}) (fun xs => ∀ x ∈ xs, {legal} x) fun xs => xorAll (xs.map {formula})"
                ),
                "test_for_split_values",
            ),
            false => (format!("Solves (impartial {moves}) {legal} {formula}"), "test_for_values"),
        };
        self.lemma(
            "Solved",
            &statement,
            &format!("{test} (formula := {formula}) {ends}\n    {mex}"),
        );
        Proved::Values(value)
    }
}
