//! A theorem about a pile, carried over to the words whose runs are such piles.

mod placement;
mod strokes;

use grundy_core::{Budget, Result};
use grundy_expr::Claim;
use grundy_kernel::runs::Word;
use grundy_kernel::{Certificate, Piles, Theorem};

use self::placement::{CASES, Placement, same_piles};
use self::strokes::{Stroke, WordRules, letter};
use super::main_theorem::{Main, Transfer};
use super::obligations::Conclusion;
use super::rules::{Side, TranslatedRules};
use super::solution::{Proof, by_cases};
use super::{by_player, from_best_source, pick};
use crate::library::File;
use crate::print::{argument, numbered, text};
use crate::term::{Goal, Node, Statement, Term};
use crate::translate::translate;
use crate::unexportable;

pub fn export(runs: &Theorem<Word>, pile: &Theorem, budget: &Budget) -> Result<String> {
    if pile.is_narrowed() || matches!(pile.statement().piles, Piles::Count(2..)) {
        return Err(unexportable("it is about several words, or only the short ones"));
    }
    if matches!(pile.argument(), Certificate::Quotient(_)) {
        return Err(unexportable("it is about words, by a misère quotient"));
    }
    from_best_source(pile, |claims, source| {
        let game = &TranslatedRules::new(source.solved_rules())?;
        let (word, mut proof) = (WordRules::new(runs, game)?, Proof::new(game, budget));
        proof.chapters.push("Runs");
        proof.definitions += &format!("-- The game of one pile.\n{}", game.definitions());
        let mut main = Main::new(pile, source, &mut proof)?;
        proof.words_match(&word)?;
        let (statement, body) = if pile.summed_piles() == Piles::Any {
            proof.of_every_word(&word, &main, claims)?
        } else {
            main.transfer = Some(proof.of_one_run(&word)?);
            main.text(pile, claims, &mut proof)?
        };
        let mut file = File::new();
        file.include("RunRules");
        Ok(proof.file(file, &word.definitions(), claims, &statement, &body))
    })
}

impl<'a> Proof<'a> {
    /// The lemma `Matched`.
    fn words_match(&mut self, word: &WordRules) -> Result<()> {
        let (game, mut tests) = (self.obligations.game, Vec::new());
        let names = numbered(game.parameters);
        for player in 0..word.sides.len().max(game.sides.len()) {
            let (side, (name, strokes)) =
                (&game.sides[player % game.sides.len()], &word.sides[player % word.sides.len()]);
            let is_some = game.here()[0].differs(&Term::num(0));
            let some = self.obligations.every_move(side, |_| Conclusion::just(is_some.clone()))?;
            let forth =
                by_cases(&self.applied(name), &self.strokes_are_moves(word, strokes, side)?);
            let back = by_cases(
                &self.applied(side.name),
                &self.moves_are_strokes(word, side, name, strokes)?,
            );
            tests.push(format!("⟨{some},\n    {forth},\n    {back}⟩"));
        }
        let moves: Vec<_> = game.sides.iter().map(|side| self.applied(side.name)).collect();
        let (parts, same) = self.as_parts();
        let pairing = "fun word xs => (∀ c ∈ word, c ∈ Cut.letters) ∧ ∀ z ≠ 0, (Cut.runs word).count z = xs.count z";
        self.lemma(
            "Matched",
            &format!(
                "{} →\n    {}.Matches (piles ({}) {}) {pairing}",
                argument(&word.allowed, &names),
                word.game(&names),
                self.pile_moves(&names),
                game.rules.misere
            ),
            &format!(
                "fun ok => Runs.words_match Cut (move := {}) ({parts}) _ (by decide) {same}\n    {}",
                pick(&moves),
                by_player(&tests)
            ),
        );
        Ok(())
    }

    fn strokes_are_moves(
        &mut self,
        word: &WordRules,
        strokes: &[Stroke],
        side: &Side,
    ) -> Result<String> {
        let (parameters, mut cases) = (self.obligations.game.parameters, String::new());
        for stroke in strokes {
            let (first, names) = (stroke.variables(), numbered(stroke.variables() + 4));
            let [a, i, j, b] = [0, 1, 2, 3].map(|at| Term::var(first + at));
            cases += &format!(
                "\n    | _, _, .{} {} allowed => (fun",
                stroke.name,
                names[parameters..first].join(" ")
            );
            for is_flush in CASES {
                let (ends, gaps) = ([a.clone(), b.clone()], [i.clone(), j.clone()]);
                let chosen = (parameters..first).map(Term::var).collect();
                let at = Placement { rules: word, stroke, chosen, is_flush, ends, gaps };
                let size = word.size(&a, &i.plus(&at.length()).plus(&j), &b);
                let premise = Term::all([
                    word.allowed.clone(),
                    stroke.allowed.clone(),
                    at.fits(),
                    at.is_inside(),
                ]);
                let leaves = Conclusion::some_move(side, Some(vec![size]), |parts| {
                    at.is_sound().and(&same_piles(parts, &at.leaves()))
                });
                cases += &format!(
                    "\n      | {}, {} => fun {} met => have h := And.intro ok (And.intro allowed met); {}",
                    is_flush[0],
                    is_flush[1],
                    names[first..].join(" "),
                    self.obligations.conclude(names.len(), premise, &leaves)?
                );
            }
            cases += ")";
        }
        Ok(cases)
    }

    fn moves_are_strokes(
        &mut self,
        word: &WordRules,
        side: &Side,
        name: &str,
        strokes: &[Stroke],
    ) -> Result<String> {
        let (game, mut cases) = (self.obligations.game, String::new());
        for line in &side.lines {
            let first = game.names.len() + line.choices();
            let ([cols, a, length, b], variables) =
                ([0, 1, 2, 3].map(|at| Term::var(first + at)), first + 4);
            let premise = Term::all([
                game.legal(&game.here()).and(&game.allowed(line)),
                word.is_end(&a),
                word.is_end(&b),
                length.at_most(&cols),
                game.here()[0].equals(&word.size(&a, &length, &b)),
            ]);
            let (mut goal, mut proof) = (Goal::Just(Node::Never.into()), "False.elim".to_owned());
            for (stroke, is_flush) in strokes.iter().flat_map(|it| CASES.map(|case| (it, case))) {
                // The stroke's choices come first, and then the gap on its left.
                let gap = variables + stroke.variables() - game.parameters - 1;
                let chosen: Vec<_> =
                    [cols.clone()].into_iter().chain((variables..gap).map(Term::var)).collect();
                let rest = length.minus(&Term::var(gap)).minus(&game.at(&stroke.length, &chosen));
                let (ends, gaps) = ([a.clone(), b.clone()], [Term::var(gap), rest]);
                let at = Placement { rules: word, stroke, chosen, is_flush, ends, gaps };
                if !at.is_possible() {
                    continue;
                }
                let body = Term::all([
                    at.made(&stroke.allowed),
                    at.fits(),
                    at.length().is_natural(),
                    at.keeps_edge(0),
                    at.keeps_edge(1),
                    same_piles(&line.parts, &at.leaves()),
                ]);
                let own =
                    (variables..=gap).fold(Goal::Just(body), |goal, _| Goal::Some(goal.into()));
                goal = Goal::Either(own.into(), goal.into());
                let names = numbered(gap + 1);
                let made = format!(
                    "fun found => ⟨_, {name}.{} {} {} found.1, {}, {}, {}, found.2⟩",
                    stroke.name,
                    names[first],
                    names[variables..gap].join(" "),
                    is_flush[0],
                    is_flush[1],
                    names[gap]
                );
                let own = names[variables..].iter().rfold(made, |inner, name| {
                    format!("fun found => Exists.elim found fun {name} => {inner}")
                });
                proof = format!("(fun found => Or.elim found ({own}) {proof})");
            }
            let (step, names) = (
                self.obligations.steps.prove(&Statement { variables, premise, goal })?,
                numbered(variables),
            );
            cases += &format!(
                "\n    | _, _, {} {} legal allowed => fun {} met => \
                 have h := And.intro (And.intro legal allowed) met;\n      \
                 Or.elim (Or.inl (b := False) ({step} h)) {proof} False.elim",
                &line.name[side.name.len()..],
                names[game.parameters..first].join(" "),
                names[first..].join(" ")
            );
        }
        Ok(cases)
    }

    fn of_one_run(&mut self, word: &WordRules) -> Result<Transfer> {
        let game = self.obligations.game;
        let (here, names, shown) = (game.here(), numbered(game.names.len()), game.shown_names());
        let given = Conclusion::just(word.allowed.and(&here[0].is_natural()));
        let given = self.obligations.conclude(names.len(), game.legal(&here), &given)?;
        let (pile, plain) = (&names[game.parameters], self.plain_game(&names));
        let mut alike = format!(
            "(have h := h0; have given := {given}; Runs.one_run ({} given.1) (by decide) {pile} given.2)",
            self.applied("Matched")
        );
        if !game.rules.splits() {
            alike = format!("({alike}.trans (alike_whole {plain} {pile}))");
        }
        let start =
            format!("(List.replicate {}.toNat {})", shown[game.parameters], letter(word.own));
        Ok(Transfer { subject: format!("{} {start}", word.game(&shown)), alike })
    }

    fn of_every_word(
        &mut self,
        word: &WordRules,
        main: &Main,
        claims: &[Claim],
    ) -> Result<(String, String)> {
        let game = self.obligations.game;
        let claimed = claims.iter().find(|claim| matches!(claim, Claim::Value(_)));
        let (Some(claimed), (_, Some(value))) = (claimed, main.solution(game)) else {
            return Err(unexportable("it has no formula for the value of a run"));
        };
        let (claimed, here) = (translate(claimed.expr(), &game.names)?, game.here());
        let (names, shown) = (numbered(game.names.len()), game.shown_names());
        let agrees = self.obligations.conclude(
            names.len(),
            word.allowed.and(&here[0].is_natural()),
            &Conclusion::just(game.legal(&here).and(&value.equals(&claimed))),
        )?;
        let function = |names: &[String]| {
            format!("fun ({} : Int) => {}", names[game.parameters], text(&claimed, names))
        };
        let total = format!("xorAll ((Cut.runs word').map {})", function(&shown));
        let statement = format!(
            "∀{} (word' : List Char), {} → (∀ c' ∈ word', c' ∈ Cut.letters) →\n    \
             (IsP {subject} word' ↔ {total} = 0) ∧\n    HasValue {subject} word' ({total})",
            game.binders(&shown),
            argument(&word.allowed, &shown),
            subject = word.game(&shown)
        );
        let body = format!(
            "fun {} word ok => Runs.value_of_word ({} ok) ({}) rfl {}\n    \
             (fun {} natural => have h := And.intro ok natural; {agrees}) word",
            names[..game.parameters].join(" "),
            self.applied("Matched"),
            function(&names),
            main.solves(self),
            names[game.parameters]
        );
        Ok((statement, body))
    }
}
