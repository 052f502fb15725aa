//! Misère piles, by a quotient whose elements repeat.

mod cases;

use std::collections::BTreeSet;

use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use grundy_kernel::methods::window::Steadiness;
use grundy_kernel::misere::{Element, MiserePiles, Monoid, Recurrence, options};
use grundy_kernel::{Refusal, Theorem};
use grundy_rules::CompiledGame;

use self::cases::Cases;
use super::octal::Code;
use super::period::Round;
use super::rules::TranslatedRules;
use super::solution::Proof;
use super::table::{packed, too_long};
use crate::library::File;
use crate::print::{chunks, ends, list};
use crate::steps::Row;
use crate::term::{Node, Term};
use crate::unexportable;

/// Lean multiplies the parts of every split of every pile below the bound.
const MOST_BOUND: usize = 1500;
const CHUNK_SPLITS: usize = 10_000;
const CHUNK_PAIRS: usize = 2000;

pub fn export(theorem: &Theorem<MiserePiles>, budget: &Budget) -> Result<String> {
    let game = &TranslatedRules::new(&theorem.game().0)?;
    let mut proof = Proof::new(game, budget);
    proof.multiply(theorem)?;
    let shown = game.shown_names();
    let statement = format!(
        "{} (IsP {} piles'' ↔\n      product Products (piles''.map ElementsAt) ∈ {})",
        game.for_all_piles(&shown),
        proof.misere_piles(&shown),
        list(lost(&theorem.statement().monoid))
    );
    let body = "fun xs all => (Multiplied xs all).P.trans (and_self_iff.trans Decidable.not_not)";
    let legend = ["ElementsAt: the element of a pile", "Products: the monoid's table"];
    Ok(proof.file(File::new(), &game.definitions(), &legend, &statement, body))
}

fn lost(monoid: &Monoid) -> impl Iterator<Item = Element> {
    monoid.elements().filter(|&it| monoid.is_p(it))
}

impl Proof<'_> {
    /// The lemma `Tested`, about one pile that splits. Gives where that is lost.
    pub fn by_quotient(&mut self, theorem: &Theorem<MiserePiles>) -> Result<Term> {
        let element = self.multiply(theorem)?;
        // As the library's `Among` unfolds.
        let each = lost(&theorem.statement().monoid).map(|it| Term::num(it.into()));
        let losing = Term::any(each.map(|it| element.equals(&it)).chain([Node::Never.into()]));
        self.definitions += &self.obligations.game.define("Lost", "Prop", &losing);
        self.lemma(
            "Tested",
            &format!("∀ x, Legal x → Types {} [x] (¬ Lost x) (¬ Lost x)", self.misere_piles(&[])),
            "fun x h => Misere.lone_pile Checked ElementsGiven (by decide) (Described.natural x h)\n    \
             (Multiplied [x] (List.forall_mem_singleton.mpr h))",
        );
        Ok(losing)
    }

    /// The lemma `Multiplied`, about any number of piles. Gives the element of one.
    fn multiply(&mut self, theorem: &Theorem<MiserePiles>) -> Result<Term> {
        let (game, quotient) = (self.obligations.game, theorem.statement());
        let Some((repeat, why)) = quotient.repeat.zip(theorem.certificate().as_ref()) else {
            return Err(unexportable("its quotient is only of the piles up to a size"));
        };
        let entries = quotient.elements.iter().map(|it| it.unwrap_or(0).into());
        let row = Row::new(entries.collect(), repeat);
        let budget = self.obligations.steps.budget;
        let cases = Cases::new(&quotient.monoid, &piles(theorem, &row, budget)?, budget)?;
        self.monoid(&quotient.monoid, &cases);
        self.play_ends(&[Expr::name(&game.rules.position[0])])?;
        let element = self.table("Elements", &row);
        let test = match why {
            Recurrence::TakeAndBreak(code) => {
                let code = Code::of(game, code.most_taken())
                    .ok_or_else(|| unexportable("its moves are not those of an octal code"))?;
                let bound = code.bound(&row);
                if bound > MOST_BOUND {
                    return Err(too_long(bound));
                }
                self.describe(&code)?;
                self.chapters.push("OctalQuotients");
                format!(
                    "test_for_octal Checked Ends Described ElementsGiven {bound} (by decide +kernel)\n    {}",
                    chunks(ends(bound, 4 * CHUNK_SPLITS / bound))
                )
            }
            Recurrence::Steady(Steadiness { reach, .. }) => {
                let shift = why.shift(repeat.period);
                let first = why.all_seen_below(repeat) - shift;
                let round = Round::new(first - reach, first, shift);
                let (repeats, checks) = self.one_round(round)?;
                self.chapters.push("SteadyQuotients");
                format!(
                    "test_by_period Checked Ends {} {}\n    ElementsGiven (by decide) {checks}",
                    repeats[0],
                    round.periodic("Elements")
                )
            }
        };
        let wins = "(product Products (xs.map ElementsAt) ∉ Guess.lost)";
        self.lemma(
            "Multiplied",
            &format!(
                "∀ xs, (∀ x ∈ xs, Legal x) → Types {} xs\n    {wins} {wins}",
                self.misere_piles(&[])
            ),
            &format!("Misere.{test}"),
        );
        Ok(element)
    }

    /// The table `Products`, the library's `Guess`, and the lemma `Checked`.
    fn monoid(&mut self, monoid: &Monoid, cases: &Cases) {
        let (order, [single, several]) = (monoid.order(), cases.data());
        let row = |a| monoid.elements().map(move |b| u32::from(monoid.times(a, b)));
        let rows: Vec<String> = monoid.elements().map(|a| list(row(a))).collect();
        let cells: Vec<u32> = monoid.elements().flat_map(row).collect();
        let factors = |a: Element| {
            (0..a).flat_map(|i| (0..a).map(move |j| (i, j))).find(|&(i, j)| monoid.times(i, j) == a)
        };
        let basic = list(monoid.elements().filter(|&a| factors(a).is_none()));
        let factors = monoid.elements().map(|a| format!("{:?}", factors(a).unwrap_or_default()));
        self.definitions += &format!(
            "noncomputable def Products : List (List Nat) := [\n  {}]\n\n\
             noncomputable def Guess : Misere.Guess where\n  order := {order}\n  packed := {}\n  \
             lost := {}\n  single := {single}\n  several := {several}\n\n",
            rows.join(",\n  "),
            packed(&cells, 0, cells.len()),
            list(lost(monoid))
        );
        self.lemma(
            "Checked",
            "Guess.Checked Products",
            &format!(
                "⟨Guess.laws {basic} {}\n    (by decide) {},\n    by decide +kernel, by decide,\n    {}⟩",
                list(factors),
                chunks([order]),
                chunks(ends(order, CHUNK_PAIRS * order / cases.pairs().max(1)))
            ),
        );
    }
}

/// Each kind of pile that has a move: its element, and the products of its options.
fn piles(
    theorem: &Theorem<MiserePiles>,
    row: &Row,
    budget: &Budget,
) -> Result<Vec<(Element, BTreeSet<Element>)>> {
    let (game, mut piles) = (CompiledGame::new(theorem.game().0.clone())?, Vec::new());
    let element = |pile: usize| row.at(pile) as Element;
    let product =
        |left: &Vec<usize>| theorem.statement().monoid.product(left.iter().copied().map(element));
    for pile in 0..theorem.checked_below() {
        let moves = options(&game, pile, budget).map_err(|refusal| match refusal {
            Refusal::Stopped(error) => error,
            _ => unexportable("a move leaves a pile that is no smaller"),
        })?;
        let products: BTreeSet<Element> = moves.iter().flatten().map(product).collect();
        piles.extend((!products.is_empty()).then(|| (element(pile), products)));
    }
    Ok(piles)
}
