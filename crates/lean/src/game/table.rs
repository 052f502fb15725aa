//! A table that repeats, in rows for the reader and packed for Lean's kernel.

use std::rc::Rc;

use grundy_core::Error;

use super::solution::Proof;
use crate::print::{bits, list};
use crate::steps::Row;
use crate::term::{LookupTable, Node, Op, Term};

/// As the library's `entry` has it.
const ROW: usize = 20;

pub fn too_long(count: usize) -> Error {
    crate::unexportable(format!("checking its first {count} positions would take Lean too long"))
}

/// As the library's `Packed`.
pub fn packed(entries: &[u32], late: usize, period: usize) -> String {
    let width = entries.iter().copied().fold(1, u32::max).ilog2() as usize + 1;
    let is_set = |place: &usize| entries[place / width] >> (place % width) & 1 == 1;
    format!("⟨{width}, {late}, {period},\n  {}⟩", bits((0..entries.len() * width).filter(is_set)))
}

impl Proof<'_> {
    /// A term that looks the position up. The lemma `{name}Given` ties it to the packed table.
    pub fn table(&mut self, name: &str, row: &Row) -> Term {
        let Row { late, period, .. } = *row;
        let entries: Vec<u32> =
            (0..(late + period).next_multiple_of(ROW)).map(|n| row.at(n)).collect();
        let rows: Vec<String> = entries.chunks(ROW).map(list).collect();
        self.definitions += &format!(
            "noncomputable def {name} : List (List Nat) := [\n  {}]\n\n\
             noncomputable def {name}Packed : Packed := {}\n\n",
            rows.join(",\n  "),
            packed(&entries, late, period)
        );
        let (n, [late, period]) = (Term::var(0), [late, period].map(|it| Term::num(it as i128)));
        let (place, lemma) = if row.late == 0 {
            (n.modulo(&period), "gives_at_once")
        } else {
            let later = late.plus(&n.minus(&late).modulo(&period));
            (Node::Choice(n.below(&late), n.clone(), later).into(), "gives")
        };
        let table = Rc::new(LookupTable { name: name.to_owned(), entries });
        let guess = Term::from(Node::App(Op::Lookup(table), place, Term::num(0)));
        self.definitions += &self.obligations.game.define(&format!("{name}At"), "Int", &guess);
        self.definitions += &format!(
            "theorem {name}Given : {name}Packed.Gives {name}At :=\n  \
             {name}Packed.{lemma} {name} (by decide +kernel)\n\n"
        );
        self.obligations.steps.tables.push((name.to_owned(), guess.clone(), row.clone()));
        guess
    }
}
