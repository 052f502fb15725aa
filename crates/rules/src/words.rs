//! Moves in words. The rules do not say what their numbers count, so the words
//! follow from what the rules do with each.

use grundy_core::text::list;
use grundy_expr::Expr;
use grundy_expr::arithmetic::numeral;
use grundy_rulebook::words::{one_pile, several_piles, texts};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::linear::Linear;
use crate::{Loop, MoveRule, Rules};

const BOARD_NAMES: [[&str; 2]; 5] =
    [["rows", "cols"], ["rows", "columns"], ["r", "c"], ["width", "height"], ["height", "width"]];

impl Rules {
    /// The move from `from` that leaves `parts`: "take 2 from the pile of 3".
    pub fn move_words(&self, from: &[BigInt], parts: &[Vec<BigInt>]) -> String {
        let words = match (from, parts) {
            ([pile], _) => one_pile(pile, &parts.concat()),
            ([_, _], _) if self.is_board() => cut(from, parts),
            (_, [to]) => self.piles_and_names(from, to),
            _ => None,
        };
        words.unwrap_or_else(|| self.plain_words(parts))
    }

    /// Whether the position's names are those of a rectangle's sides.
    pub fn is_board(&self) -> bool {
        let names: Vec<String> = self.position.iter().map(|name| name.to_lowercase()).collect();
        BOARD_NAMES.iter().any(|sides| *sides == names[..])
    }

    /// Whether every number of the position is a pile.
    pub fn is_piles(&self) -> bool {
        self.which_are_piles().into_iter().all(|is_pile| is_pile)
    }

    /// A pile is a number that moves take from, and perhaps add to. One that they
    /// replace, like the limit in Fibonacci Nim, or only raise, like a score, is not.
    fn which_are_piles(&self) -> Vec<bool> {
        let can_analyse = self.moves.iter().all(|rule| self.can_analyse(rule));
        let is_pile = |(at, name): (usize, &String)| {
            let parts =
                self.moves.iter().flat_map(|rule| rule.parts.iter().map(move |to| (rule, to)));
            can_analyse
                && parts.clone().all(|(rule, to)| adjusts(rule, to, at, name))
                && parts.clone().any(|(_, to)| may_lower(&to[at], name))
        };
        self.position.iter().enumerate().map(is_pile).collect()
    }

    /// What a move does to the piles, and then what the other numbers become.
    fn piles_and_names(&self, from: &[BigInt], to: &[BigInt]) -> Option<String> {
        let is_pile = self.which_are_piles();
        let (piles, others): (Vec<usize>, Vec<usize>) =
            (0..from.len()).partition(|&at| is_pile[at]);
        let sizes = |all: &[BigInt]| piles.iter().map(|&at| all[at].clone()).collect::<Vec<_>>();
        let taking = match (&sizes(from)[..], sizes(to)) {
            ([], _) => return None,
            ([pile], left) => one_pile(pile, &left),
            (from, to) => several_piles(from, &to, true),
        };
        let changed = others.into_iter().filter(|&at| from[at] != to[at]);
        let settings: Vec<String> =
            changed.map(|at| format!("{} to {}", self.position[at], numeral(&to[at]))).collect();
        let setting = (!settings.is_empty()).then(|| format!("set {}", list(&settings, "and")));
        taking.into_iter().chain(setting).reduce(|first, second| format!("{first}, and {second}"))
    }

    fn plain_words(&self, parts: &[Vec<BigInt>]) -> String {
        let text = |part: &Vec<BigInt>| match &part[..] {
            [only] => numeral(only),
            _ => format!("({})", texts(part).join(", ")),
        };
        let texts: Vec<String> = parts.iter().map(text).collect();
        format!("{} {}", if parts.len() == 1 { "move to" } else { "leave" }, list(&texts, "and"))
    }
}

/// Whether the number `name`, which becomes `to[at]`, is changed by some amount.
fn adjusts(rule: &MoveRule, to: &[Expr], at: usize, name: &str) -> bool {
    let old = Expr::name(name);
    let is_remainder = |choice: &Loop| {
        // If the choice is what stays, another number can depend only on what goes.
        let follows_amount = |other: &Expr| {
            let form = Linear::of(other);
            form.slope(&choice.name).is_some_and(|by| by.is_zero() || by == -form.coefficient(&old))
        };
        to[at].as_name() == Some(&choice.name)
            && choice.range.children().iter().any(|end| end.mentions(name))
            && to.iter().enumerate().all(|(place, other)| place == at || follows_amount(other))
    };
    rule.loops.iter().any(is_remainder) || Linear::of(&to[at]).coefficient(&old).is_one()
}

fn may_lower(new: &Expr, name: &str) -> bool {
    let change = Linear::difference(new, &Expr::name(name), 0);
    change.constant.is_negative() || change.terms.iter().any(|(_, by)| by.is_negative())
}

fn cut(from: &[BigInt], parts: &[Vec<BigInt>]) -> Option<String> {
    let size = |part: &[BigInt]| texts(part).join(" × ");
    let kept = (0..2).find(|&side| parts.iter().all(|part| part[side] == from[side]))?;
    let (board, length) = (size(from), &from[1 - kept]);
    let total: BigInt = parts.iter().map(|part| &part[1 - kept]).sum();
    match parts {
        [piece] if total < *length => {
            Some(format!("cut the {board} board down to {}", size(piece)))
        }
        [_, _, ..] if total == *length => {
            let pieces: Vec<String> = parts.iter().map(|part| size(part)).collect();
            Some(format!("cut the {board} piece into {}", list(&pieces, "and")))
        }
        _ => None,
    }
}
