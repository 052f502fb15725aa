//! Any number of misère piles that are played as Nim is, from their values in normal play.

use grundy_core::{Budget, Result};
use grundy_kernel::Theorem;
use grundy_kernel::misere::NimLikePiles;
use grundy_rules::Rules;

use super::obligations::{Conclusion, Parts};
use super::rules::TranslatedRules;
use super::solution::{Proof, Proved, nim_sum};
use crate::library::File;
use crate::print::numbered;
use crate::term::{Node, Term};
use crate::unexportable;

pub fn export(theorem: &Theorem<NimLikePiles>, budget: &Budget) -> Result<String> {
    let values = theorem.certificate();
    let game = &TranslatedRules::new(values.solved_rules())?;
    let mut proof = Proof::new(game, budget);
    let Proved::Values(value) = proof.solution(values)? else {
        return Err(unexportable("its values are not proved"));
    };
    let provisos = proof.provisos(&value)?;
    proof.chapters.push("LikeNim");

    let (shown, parameters) = (game.shown_names(), numbered(game.parameters).join(" "));
    let values = format!("(piles''.map {})", game.applied("Value", &shown));
    let statement = format!(
        "{} (IsP {} piles'' ↔\n      \
         xorAll {values} = if maxAll {values} ≤ 1 then 1 else 0)",
        game.for_all_piles(&shown),
        proof.misere_piles(&shown)
    );
    let body = format!(
        "fun {parameters} xs all => ({provisos}\n    \
         xs all).P.trans (and_self_iff.trans Decidable.not_not)"
    );
    let written = TranslatedRules::new(&Rules { misere: true, ..game.rules.clone() })?;
    let legend = ["Value: the Grundy value of a pile in normal play"];
    Ok(proof.file(File::new(), &written.definitions(), &legend, &statement, &body))
}

impl Proof<'_> {
    /// The library's test, applied to all but the piles.
    fn provisos(&mut self, value: &Term) -> Result<String> {
        let [formula, ends, solved] = ["Value", "Ends", "Solved"].map(|name| self.applied(name));
        let (game, obligations) = (self.obligations.game, &mut self.obligations);
        let (side, one) = (&game.sides[0], &Term::num(1));
        let after = |parts: &Parts| nim_sum(parts.iter().map(|part| game.at(value, part)));
        let rises = obligations.every_move(side, |_| {
            Conclusion::some_move(side, None, |parts| after(parts).equals(one))
                .or(value.differs(&Term::num(0)))
        })?;
        if !game.rules.splits() {
            return Ok(format!("test_like_nim {ends} {solved}\n    (fun _ => {rises})"));
        }
        let is_small = |parts: &Parts| {
            let each = parts.iter().map(|part| game.at(value, part).at_most(one));
            Term::all(each.chain([Node::Yes.into()]))
        };
        let stays = obligations.every_move(side, |parts| {
            Conclusion::just(Term::any([
                one.below(value),
                one.below(&after(parts)),
                is_small(parts),
            ]))
        })?;
        let chooses = obligations.every_move(side, |parts| {
            let left = after(parts);
            Conclusion::some_move(side, None, move |other| {
                is_small(other).and(&after(other).differs(&left))
            })
            .or(value.at_most(one).or(&is_small(parts).no()))
        })?;
        Ok(format!(
            "test_like_nim_for_parts (formula := {formula}) {ends} {solved}\n    \
             {rises}\n    {stays}\n    {chooses}"
        ))
    }
}
