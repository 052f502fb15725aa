//! Why no move keeps a condition true, or a value the same. A reason is read
//! off the shapes of the condition and the move, and checked before it is told.

use grundy_core::text::list;
use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_prove::algebra::{Sum, difference, disjuncts, simplify, xor_operands};
use grundy_prove::facts::{as_comparisons, facts};
use grundy_prove::strategy::Checker;

use crate::words::{math, say, say_all};

/// A reader can check an implication this small at sight.
const MAX_GROUNDS: usize = 3;
const MAX_EVIDENT_SIZE: usize = 34;

/// One line of the rules, played under some assumptions.
pub(crate) struct Play<'a> {
    pub checker: &'a Checker<'a>,
    /// The position that it leaves.
    pub to: &'a [Expr],
    pub given: Vec<Expr>,
}

impl Play<'_> {
    fn after(&self, expr: &Expr) -> Expr {
        expr.substitute_all(&self.checker.rules.position, self.to)
    }

    fn keeps(&self, term: &Expr) -> bool {
        difference(&simplify(term), &simplify(&self.after(term))) == 0.into()
    }

    fn shows(&self, conclusion: &Expr) -> bool {
        self.checker.follows(&self.given, conclusion)
    }

    /// Why `condition`, which held, fails now: a clause whose subject is the move.
    pub fn breaks(&self, condition: &Expr) -> Option<String> {
        let condition = as_comparisons(condition);
        let broken =
            condition.conjuncts().into_iter().filter(|part| self.shows(&!self.after(part)));
        broken.into_iter().find_map(|part| self.breaks_comparison(part))
    }

    fn breaks_comparison(&self, comparison: &Expr) -> Option<String> {
        let Kind::Compare(kind, left, right) = &comparison.kind else { return None };
        let (moved, kept) = match (self.keeps(left), self.keeps(right)) {
            (false, true) => (left, right),
            (true, false) => (right, left),
            _ if *kind == Comparison::Equal => {
                let gap = difference(left, right);
                let is_linear =
                    Sum::of(&gap).terms.iter().all(|(term, _)| term.as_name().is_some());
                return self.changes(&gap).filter(|_| is_linear);
            }
            _ => return None,
        };
        if *kind != Comparison::Equal {
            return self.wraps_round(comparison, moved);
        }
        if kept.as_number().is_some() {
            return self.lists_remainders(moved).or_else(|| self.changes(moved));
        }
        Some(format!("{}, but leaves {} as it was", self.changes(moved)?, math(kept)))
    }

    /// Why `term` is not what it was: a clause whose subject is the move.
    pub fn changes(&self, term: &Expr) -> Option<String> {
        let through =
            |inner: &Expr| Some(format!("{}, and so changes {}", self.changes(inner)?, math(term)));
        match &term.kind {
            Kind::Binary(Operator::Xor, ..) => {
                let moved: Vec<&Expr> =
                    xor_operands(term).into_iter().filter(|x| !self.keeps(x)).collect();
                let [only] = moved[..] else { return None };
                Some(format!(
                    "{} and no other term of {}, so it changes that xor",
                    self.changes(only)?,
                    math(term)
                ))
            }
            Kind::Binary(Operator::Remainder, number, modulus) if self.keeps(modulus) => {
                let (verb, amount) = self.shift(number)?;
                let grounds = self.evident(&(amount.clone() % &**modulus).differs(0))?;
                let since = if grounds.is_empty() { grounds } else { format!(" (as {grounds})") };
                Some(format!(
                    "{verb} {} by {}, which is {}{since}, so it changes {}",
                    math(number),
                    math(&amount),
                    if **modulus == 2.into() {
                        "odd".into()
                    } else {
                        format!("not a multiple of {}", math(modulus))
                    },
                    math(term)
                ))
            }
            _ => match &Sum::of(term)
                .terms
                .iter()
                .filter(|(x, _)| !self.keeps(x))
                .collect::<Vec<_>>()[..]
            {
                moved if moved.iter().all(|(x, _)| x.as_name().is_some()) => {
                    let (verb, amount) = self.shift(term)?;
                    let by = if term.as_name().is_some() {
                        String::new()
                    } else {
                        format!(" by {}", math(&amount))
                    };
                    Some(format!("{verb} {}{by}", math(term)))
                }
                [(only, _)] if only != term => through(only),
                _ => None,
            },
        }
    }

    /// How the move changes a sum: a verb, and an amount that is not 0.
    fn shift(&self, term: &Expr) -> Option<(&'static str, Expr)> {
        let (old, new) = (term.clone(), self.after(term));
        let (fall, rise) = (difference(&old, &new), difference(&new, &old));
        let ways = [
            ("lowers", &fall, Comparison::Greater),
            ("raises", &rise, Comparison::Greater),
            ("changes", &rise, Comparison::NotEqual),
        ];
        let (verb, amount, _) = ways
            .into_iter()
            .find(|&(_, amount, sign)| self.shows(&Expr::compare(sign, amount, 0)))?;
        (amount.size() <= 9).then(|| (verb, amount.clone()))
    }

    /// "takes 1 or 2, so the new remainder is 2 or 1", for few constant amounts.
    fn lists_remainders(&self, term: &Expr) -> Option<String> {
        let Kind::Binary(Operator::Remainder, number, modulus) = &term.kind else { return None };
        modulus.as_number().filter(|&modulus| *modulus > 2.into())?;
        let (verb, amount) = self.shift(number).filter(|(verb, _)| *verb != "changes")?;
        let rows = self.checker.possible(&self.given, &[amount, self.after(term)], 4)?;
        let column =
            |at: usize| list(&rows.iter().map(|row| row[at].to_string()).collect::<Vec<_>>(), "or");
        (!rows.is_empty()).then(|| {
            format!(
                "{verb} {} by {}, so the new remainder mod {} is {}",
                math(number),
                column(0),
                math(modulus),
                column(1)
            )
        })
    }

    /// For an inequality on a remainder: the new remainder, as a formula.
    fn wraps_round(&self, comparison: &Expr, term: &Expr) -> Option<String> {
        let Kind::Binary(Operator::Remainder, number, modulus) = &term.kind else { return None };
        let (verb, amount) = self.shift(number)?;
        let moved = term.clone() + self.after(number) - &**number;
        let candidates = [moved.clone(), moved.clone() + &**modulus, moved - &**modulus];
        let new = candidates
            .iter()
            .map(|x| Sum::of(x).to_expr())
            .find(|new| self.shows(&self.after(term).equals(new)))?;
        let mut failure = comparison.negated();
        failure.rewrite(&mut |node| {
            if node == term {
                *node = new.clone();
            }
        });
        let Kind::Compare(kind, left, right) = &failure.kind else { return None };
        let (kind, bound) = if **left == new { (*kind, right) } else { (kind.flipped(), left) };
        let relation = match kind {
            Comparison::GreaterOrEqual => "at least",
            Comparison::LessOrEqual => "at most",
            Comparison::Greater => "above",
            Comparison::Less => "below",
            Comparison::Equal | Comparison::NotEqual => return None,
        };
        Some(format!(
            "{verb} {} by {}, so {} becomes {}, which is {relation} {}",
            math(number),
            math(&amount),
            math(term),
            math(&new),
            math(bound)
        ))
    }

    /// Why `condition` cannot hold after the move, by writing out what it would say.
    pub fn would_need(&self, condition: &Expr) -> Option<String> {
        let mut needs = Vec::new();
        for alternative in disjuncts(condition) {
            let whole = simplify(&self.after(alternative));
            let hopeless = facts(&whole).into_iter().find(|part| self.shows(&!part.clone()));
            needs.push(hopeless.unwrap_or(whole));
        }
        let need = simplify(&Expr::any(needs));
        if need == false.into() {
            return Some("leaves a position that plainly fails the condition".to_owned());
        }
        let grounds = self.evident(&!need.clone())?;
        let since = if grounds.is_empty() { grounds } else { format!(" when {grounds}") };
        Some(format!(
            "would need {}, which is impossible{since}",
            if disjuncts(&need).len() > 1 { format!("that {}", say(&need)) } else { math(&need) }
        ))
    }

    /// The few facts from which a reader can see `conclusion`, in words.
    pub fn evident(&self, conclusion: &Expr) -> Option<String> {
        if conclusion.size() > MAX_EVIDENT_SIZE || has_xor(conclusion) {
            return None;
        }
        let grounds = self.checker.grounds(&self.given, conclusion)?;
        let size = conclusion.size() + grounds.iter().map(Expr::size).sum::<usize>();
        (grounds.len() <= MAX_GROUNDS && size <= MAX_EVIDENT_SIZE && !grounds.iter().any(has_xor))
            .then(|| say_all(&grounds))
    }
}

fn has_xor(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Binary(Operator::Xor, ..)) || expr.children().into_iter().any(has_xor)
}
