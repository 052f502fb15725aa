//! The vocabularies that the table names, and what a reading says of small positions.

use std::rc::Rc;

use grundy_core::{Error, Result};
use grundy_english::{
    Case, Form, Layout, Reading, Step, Vocabulary, read_claim, read_condition, read_number,
    read_strategy,
};
use grundy_expr::term::{Op, Term, Type};
use grundy_expr::{BigInt, Env, Expr, Scope};

/// The members of a list of any length, when a formula is evaluated.
const MEMBERS: [&str; 3] = ["p", "q", "r"];

pub fn game(name: &str) -> Vocabulary {
    let of = |numbers: &[&str], parameters: &[&str]| {
        let own = numbers.iter().map(|&it| it.to_owned()).collect();
        Vocabulary::of_numbers(own, Scope::new([numbers, parameters].concat())).titled(
            "nim",
            "Pick-Up-Bricks: …",
            false,
        )
    };
    let board = || Vocabulary {
        layout: Layout::Board { rows_first: Some(true) },
        ..of(&["rows", "cols"], &[])
    };
    match name {
        "pile" => of(&["n"], &[]),
        "take" => of(&["n"], &["limit"]),
        "titled" => of(&["n"], &[]).titled("not_even", "Never Even: …", false),
        "colours" => of(&["red", "blue"], &[]),
        "kayles" => Vocabulary { splits: true, ..of(&["n"], &[]) },
        "race" => of(&["total"], &[]),
        "apples" => of(&["apples"], &[]),
        "two" => of(&["n1", "n2"], &[]),
        "three" => of(&["n1", "n2", "n3"], &[]),
        "wythoff" => of(&["a", "b"], &[]),
        "purse" => of(&["coins", "notes"], &[]),
        "board" => board(),
        "partizan" => Vocabulary { is_impartial: false, may_draw: true, ..board() },
        "list" => Vocabulary {
            layout: Layout::List("piles".into()),
            check: Rc::new(check_list),
            ..of(&[], &[])
        },
        _ => panic!("there is no game {name}"),
    }
}

fn check_list(mut term: Term, wanted: Type) -> Result<()> {
    term.rewrite(&mut |node| {
        if matches!(&node.op, Op::Name(name) if name == "piles") {
            *node =
                Term::new(Op::List, [Term::new(Op::Number(0.into()), [], node.span)], node.span);
        }
    });
    let scope = Scope::default();
    if wanted == Type::NUMBER { scope.number(term) } else { scope.condition(term) }.map(drop)
}

/// Every choice of small numbers for the names of `scope`.
fn points(scope: &Scope) -> Vec<Env> {
    let below: u32 = [1, 130, 20, 7, 7, 4, 4][scope.numbers.len()];
    let point = |code: u32| {
        let digit = |at| BigInt::from(code / below.pow(at as u32) % below);
        Env::of(&scope.numbers, &(0..scope.numbers.len()).map(digit).collect::<Vec<_>>())
    };
    (0..below.pow(scope.numbers.len() as u32)).map(point).collect()
}

fn value(formula: &Expr, env: &Env) -> Option<BigInt> {
    match formula.is_condition() {
        true => formula.holds(env).ok().map(BigInt::from),
        false => formula.evaluate(env).ok(),
    }
}

fn values(formula: &str, game: &Vocabulary) -> Vec<Option<BigInt>> {
    let scope = if game.numbers.is_empty() { Scope::new(MEMBERS) } else { game.scope.clone() };
    let formula = formula.replace("piles", &format!("[{}]", MEMBERS.join(", ")));
    let formula = Expr::parse(&formula, &scope).unwrap();
    points(&scope).iter().map(|env| value(&formula, env)).collect()
}

/// What a text says of each small position or move.
pub type Sense = Vec<String>;

fn texts<T: std::fmt::Debug>(all: Vec<T>) -> Sense {
    all.iter().map(|it| format!("{it:?}")).collect()
}

fn claim(text: &str, game: &Vocabulary) -> Result<Reading<Sense>> {
    let reading = read_claim(text, game)?;
    let all: Vec<_> =
        reading.meaning.iter().map(|it| (it.form, values(&it.formula, game))).collect();
    if let [(Form::Value, values)] = &all[..] {
        return Ok(reading.with(texts(values.clone())));
    }
    let allowed = |at: usize| {
        let mut types = game.types();
        types.retain(|name| {
            all.iter().all(|(form, holds)| form.allows(name, holds[at] == Some(1.into())))
        });
        types
    };
    Ok(reading.with(texts((0..all[0].1.len()).map(allowed).collect())))
}

/// The moves that lower one number; in `race`, that raise it; in `wythoff`, that lower any.
fn moves(game: &Vocabulary) -> Vec<Env> {
    let scope = game.goal_scope();
    let get = |env: &Env, name: &str| Expr::name(name).evaluate(env).unwrap();
    let mut all = points(&scope);
    all.retain(|env| {
        let changes =
            game.numbers.iter().map(|name| get(env, name).cmp(&get(env, &format!("old_{name}"))));
        let changes: Vec<_> = changes.filter(|change| change.is_ne()).collect();
        match game.numbers[0].as_str() {
            "total" => changes.iter().any(|it| it.is_gt()),
            "a" => !changes.is_empty() && changes.iter().all(|it| it.is_lt()),
            _ => changes.len() == 1 && changes[0].is_lt(),
        }
    });
    all
}

fn allows(cases: &[Case], game: &Vocabulary, env: &Env) -> bool {
    let scope = game.goal_scope();
    let read = |expr: &Expr| Expr::parse(&expr.to_string(), &scope).unwrap();
    let old: Vec<Expr> =
        game.numbers.iter().map(|name| Expr::name(format!("old_{name}"))).collect();
    let before = |expr: &Expr| value(&read(expr).substitute_all(&game.numbers, &old), env);
    match cases.iter().find(|case| before(&case.when) == Some(1.into())).map(|case| &case.step) {
        Some(Step::Any(goal)) => read(goal).holds(env) == Ok(true),
        Some(Step::To(parts)) if parts.len() == 1 => game
            .numbers
            .iter()
            .zip(&parts[0])
            .all(|(name, new)| value(&Expr::name(name), env) == before(new)),
        _ => false,
    }
}

fn strategy(text: &str, game: &Vocabulary) -> Result<Reading<Sense>> {
    let reading = read_strategy(text, game, Error::bad_input("no formula").with_help("use words"))?;
    let sense = match game.splits {
        true => vec![reading.formal.clone()],
        false => texts(moves(game).iter().map(|env| allows(&reading.meaning, game, env)).collect()),
    };
    Ok(reading.with(sense))
}

pub fn read(kind: &str, text: &str, game: &Vocabulary) -> Result<Reading<Sense>> {
    let phrase = |reading: Reading<String>| {
        let sense = texts(values(&reading.meaning, game));
        reading.with(sense)
    };
    match kind {
        "claim" => claim(text, game),
        "strategy" => strategy(text, game),
        "condition" => read_condition(text, game).map(phrase),
        "number" => read_number(text, game).map(phrase),
        _ => panic!("there is no kind {kind}"),
    }
}

/// The sense of a label, which is in the claim language. That of a strategy is a condition on
/// a move, in which `old_n` is what `n` was.
pub fn meant(kind: &str, label: &str, game: &Vocabulary) -> Sense {
    if kind != "strategy" {
        let reading = read(kind, label, game).unwrap_or_else(|error| panic!("{label}: {error}"));
        assert!(!reading.is_english, "{label}");
        return reading.meaning;
    }
    if game.splits {
        return vec![label.to_owned()];
    }
    let allowed = Expr::parse_condition(label, &game.goal_scope()).unwrap();
    texts(moves(game).iter().map(|env| allowed.holds(env) == Ok(true)).collect())
}
