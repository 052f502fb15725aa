//! The same game in other words has the same theorem.

use std::time::Duration;

use fastrand::Rng;
use grundy_core::Budget;
use grundy_expr::Expr;
use grundy_kernel::Theorem;
use grundy_prove::{Judgement, prove};

use crate::audit::{audit, question};

const WORDINGS_OF_EACH: usize = 3;
const NAMES: [[&str; 4]; 3] =
    [["n", "m", "k", "rest"], ["stones", "coins", "taken", "kept"], ["y", "x", "a", "b"]];

/// What a move may take from one pile, whose size is written `#`.
#[derive(Clone, Copy)]
enum Amounts {
    Between(&'static str, &'static str),
    OneOf(&'static [&'static str]),
}
use Amounts::{Between, OneOf};

struct Game {
    /// With their `where`.
    parameters: Option<(&'static str, &'static str)>,
    piles: &'static [Amounts],
    misere: bool,
}

impl Game {
    const fn of(piles: &'static [Amounts]) -> Self {
        Self { parameters: None, piles, misere: false }
    }

    const fn with(self, parameters: &'static str, demand: &'static str) -> Self {
        Self { parameters: Some((parameters, demand)), ..self }
    }

    const fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// With a `goal`, the pile is how far a total is below it.
    fn worded(&self, goal: Option<&str>, random: &mut Rng) -> String {
        let [first, second, taken, left] = NAMES[random.usize(..NAMES.len())];
        let numbers = &[first, second][..self.piles.len()];
        let mut lines = Vec::new();
        for (index, (&amounts, &number)) in self.piles.iter().zip(numbers).enumerate() {
            for (after, rest) in moves(amounts, [number, taken, left], goal, random) {
                let mut position: Vec<&str> = numbers.to_vec();
                position[index] = &after;
                lines.push(format!("move ({}) {rest}", position.join(", ")));
            }
        }
        random.shuffle(&mut lines);
        let (mut parameters, mut demands): (Vec<&str>, Vec<String>) =
            self.parameters.iter().map(|&(names, demand)| (names, demand.to_owned())).unzip();
        parameters.extend(goal.filter(|goal| goal.parse::<u32>().is_err()));
        demands.extend(goal.map(|goal| format!("{first} <= {goal}")));
        let mut head = vec![match &parameters[..] {
            [] => "game g".to_owned(),
            _ => format!("game g({})", parameters.join(", ")),
        }];
        head.push(format!("position ({})", numbers.join(", ")));
        head.extend((!demands.is_empty()).then(|| format!("where {}", demands.join(" and "))));
        head.extend(self.misere.then(|| "misere".to_owned()));
        [head, lines].concat().join("\n")
    }
}

/// Each line, as the number after the move, and its `for` and `if`.
fn moves(
    amounts: Amounts,
    [n, k, new]: [&str; 3],
    goal: Option<&str>,
    random: &mut Rng,
) -> Vec<(String, String)> {
    let (sign, size) = goal.map_or(("-", n.to_owned()), |goal| ("+", format!("({goal} - {n})")));
    let by = |amount: &str| format!("{n} {sign} ({amount})");
    let (any_new, amount) = match goal {
        None => (format!("for {new} in 0..{n} - 1"), format!("{n} - {new}")),
        Some(goal) => (format!("for {new} in {n} + 1..{goal}"), format!("{new} - {n}")),
    };
    let any_amount = format!("for {k} in 1..{size}");
    let line = |after: &str, rest: String| vec![(after.to_owned(), rest)];
    match amounts {
        Between(low, high) => {
            let [low, high] = [low, high].map(|end| end.replace('#', &size));
            let [from, to] =
                if goal.is_some() { [by(&low), by(&high)] } else { [by(&high), by(&low)] };
            match random.usize(..5) {
                0 => line(&by(k), format!("for {k} in {low}..{high}")),
                1 => line(&by(k), format!("for {k} in {low}..min({high}, {size})")),
                2 => line(&by(k), format!("{any_amount} if {low} <= {k} <= {high}")),
                3 => line(new, format!("for {new} in {from}..{to}")),
                _ => line(new, format!("{any_new} if {amount} >= {low} and {high} >= {amount}")),
            }
        }
        OneOf(members) => {
            let set = format!("{{{}}}", members.join(", "));
            match random.usize(..4) {
                0 => line(&by(k), format!("for {k} in {set}")),
                1 => line(&by(k), format!("{any_amount} if {k} in {set}")),
                2 => line(new, format!("{any_new} if {amount} in {set}")),
                _ => members.iter().map(|member| (by(member), String::new())).collect(),
            }
        }
    }
}

/// The limit is generous, as it is wall time.
fn theorem(rules: &str) -> Theorem {
    let question = question(rules);
    let verdict = prove(&question, &Budget::default().with_time(Duration::from_secs(120))).unwrap();
    let Judgement::Proved { theorem, .. } = verdict else { panic!("{rules}\n{verdict:?}") };
    assert!(!theorem.claims().is_empty(), "{rules}");
    audit(&question, &theorem, 12);
    theorem
}

/// The condition for P, with the position's numbers named by their places.
fn losing(theorem: &Theorem) -> Expr {
    let position = &theorem.solved_rules().position;
    let places: Vec<Expr> = (0..position.len()).map(|at| Expr::name(format!("pile{at}"))).collect();
    theorem.claims()[0].expr().substitute_all(position, &places)
}

fn reword(games: &[Game]) {
    let mut random = Rng::with_seed(1);
    for game in games {
        let first = game.worded(None, &mut random);
        let expected = losing(&theorem(&first));
        for _ in 0..WORDINGS_OF_EACH {
            let rules = game.worded(None, &mut random);
            assert_eq!(losing(&theorem(&rules)), expected, "\n{rules}\n\n{first}");
        }
        if game.piles.len() > 1 {
            continue;
        }
        if game.parameters.is_none() {
            let races = [(); 2].map(|()| game.worded(Some("23"), &mut random));
            let [one, other] = races.each_ref().map(|rules| losing(&theorem(rules)));
            assert_eq!(one, other, "\n{}", races.join("\n\n"));
        }
        // A race to any goal has the same formula, about the distance that is left.
        let rules = game.worded(Some("goal"), &mut random);
        let distance = Expr::name("goal") - Expr::name("pile0");
        assert_eq!(
            losing(&theorem(&rules)),
            expected.substitute_all(&["pile0"], &[distance]),
            "\n{rules}\n\n{first}"
        );
    }
}

#[test]
fn games_of_fixed_amounts_in_other_words() {
    reword(&[
        Game::of(&[Between("1", "3")]),
        Game::of(&[Between("2", "5")]).misere(),
        Game::of(&[OneOf(&["1", "3", "4"])]),
        Game::of(&[Between("1", "# / 2")]),
        Game::of(&[Between("1", "#"), Between("1", "#")]),
        Game::of(&[Between("1", "4"), Between("1", "6")]),
        Game::of(&[Between("2", "5"), Between("2", "5")]),
    ]);
}

#[test]
fn games_with_parameters_in_other_words() {
    reword(&[
        Game::of(&[Between("1", "most")]).with("most", "most >= 1"),
        Game::of(&[Between("1", "most")]).with("most", "most >= 1").misere(),
        Game::of(&[Between("low", "high")]).with("low, high", "1 <= low <= high"),
        Game::of(&[OneOf(&["1", "big"])]).with("big", "big >= 2"),
        Game::of(&[Between("1", "most"), Between("1", "most")]).with("most", "most >= 1"),
    ]);
}
