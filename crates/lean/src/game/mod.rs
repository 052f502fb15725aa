//! The whole file for a theorem about a rule file, and its `main_theorem`.

mod automaton;
mod classics;
pub mod draws;
pub mod like_nim;
mod main_theorem;
mod obligations;
mod octal;
mod period;
pub mod pile_values;
pub mod quotient;
mod rank;
mod restriction;
mod rules;
pub mod runs;
mod solution;
mod table;
mod twins;

use std::fmt::Display;

use grundy_core::{Budget, Result};
use grundy_expr::{Claim, Expr, Function, Kind, Operator};
use grundy_kernel::conditions::has_values;
use grundy_kernel::{Certificate, Theorem};

use self::main_theorem::Main;
use self::restriction::NAMESPACE;
use self::rules::TranslatedRules;
use self::solution::Proof;
use crate::library::File;
use crate::print;
use crate::translate::translate;

/// The file that proves the theorem's claims, or if it has none, its solution. It is a
/// limit if some step cannot be written.
pub fn export(theorem: &Theorem, budget: &Budget) -> Result<String> {
    from_best_source(theorem, |claims, source| write(theorem, claims, source, budget))
}

/// Has `write` prove as many of the claims as it can, from a theorem whose solution gives them.
fn from_best_source(
    theorem: &Theorem,
    write: impl Fn(&[Claim], &Theorem) -> Result<String>,
) -> Result<String> {
    let (rules, claims) = (theorem.solved_rules(), theorem.claims());
    let needs_no_values = match theorem.argument() {
        Certificate::CutCake { .. } => true,
        Certificate::Quotient(_) => !theorem.is_narrowed(),
        _ => false,
    };
    if rules.splits() && !has_values(rules) && !needs_no_values {
        return Err(crate::unexportable(
            "its moves leave sums, and it has no Grundy values to add up",
        ));
    }
    let types: Vec<Claim> =
        claims.iter().filter(|claim| matches!(claim, Claim::Type(..))).cloned().collect();
    match theorem.values().filter(|_| types.len() < claims.len()) {
        // The values give the types too; but they were not asked for, and may be the harder.
        Some(values) if values.solution().exprs().into_iter().any(has_no_steps) => {
            write(&types, theorem)
        }
        Some(values) => write(claims, values).or_else(|_| write(&types, theorem)),
        None => write(claims, theorem),
    }
}

/// Whether it has a logarithm, or a quotient by a variable. The search for steps about
/// those is long, and in vain.
fn has_no_steps(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Call(Function::Log, _) => true,
        Kind::Binary(Operator::Divide, _, by) if by.as_number().is_none() => true,
        _ => expr.children().into_iter().any(has_no_steps),
    }
}

/// Some of the claims of `stated`, from the solution of `source`.
fn write(stated: &Theorem, claims: &[Claim], source: &Theorem, budget: &Budget) -> Result<String> {
    let game = &TranslatedRules::new(source.solved_rules())?;
    let mut proof = Proof::new(game, budget);
    let main = Main::new(stated, source, &mut proof)?;
    let (statement, mut body) = main.text(stated, claims, &mut proof)?;
    let whole = stated.narrowing().map(|(whole, _)| whole);
    let written = TranslatedRules::new(whole.as_ref().unwrap_or(&game.rules))?;
    if let Some(restriction) = stated.restriction().filter(|_| stated.is_narrowed()) {
        let kinds: Vec<_> = main.claims(claims, game)?.into_iter().map(|(kind, _)| kind).collect();
        let narrowed =
            format!("theorem Narrowed : {statement} :=\n  {body}\n\nend {NAMESPACE}\n\n");
        body = proof.widen(&written, &translate(restriction, &game.names)?, &kinds)?;
        let opening =
            format!("-- The game within the theorem's restriction.\nnamespace {NAMESPACE}\n");
        proof.definitions.insert_str(0, &(opening + &game.definitions()));
        proof.lemmas += &narrowed;
        // The theorem itself stands outside, and may name the automaton or a table.
        let steps = &proof.obligations.steps;
        let machine = steps.machine.as_ref().map(|_| "Machine");
        for name in steps.tables.iter().map(|table| &*table.0).chain(machine) {
            proof.lemmas += &format!("open {NAMESPACE} ({name})\n\n");
        }
    }
    Ok(proof.file(File::new(), &written.definitions(), claims, &statement, &body))
}

impl Proof<'_> {
    /// The rest of the file. `claims` stand above the main theorem, as grundy prints them.
    fn file(
        &self,
        mut file: File,
        rules: &str,
        claims: &[impl Display],
        statement: &str,
        body: &str,
    ) -> String {
        let steps = &self.obligations.steps;
        file.rules(rules);
        self.chapters.iter().chain(&steps.chapters).for_each(|chapter| file.include(chapter));
        let comments: String =
            claims.iter().map(|claim| print::comment(&claim.to_string()) + "\n").collect();
        format!(
            "{}open Grundy\n\n{}{}{}\
             /-! # The theorem -/\n\n{comments}theorem main_theorem : {statement} :=\n  {body}\n",
            file.before_proof(),
            self.definitions,
            steps.text,
            self.lemmas
        )
    }
}

fn joined(proofs: &[String]) -> String {
    if let [only] = proofs { only.clone() } else { format!("⟨{}⟩", proofs.join(",\n    ")) }
}

/// A proof or a thing for each player, or one for both.
fn by_player(each: &[String]) -> String {
    match each {
        [left, right] => format!("(fun | .left => {left} | .right => {right})"),
        _ => format!("(fun _ => {})", each.concat()),
    }
}

/// The same, as a statement has it.
fn pick(each: &[String]) -> String {
    match each {
        [left, right] => format!("Player.pick {left} {right}"),
        _ => format!("fun _ => {}", each.concat()),
    }
}
