//! Tables of remainders, for a condition or a value that depends on nothing else.

mod every;
mod some;

use grundy_expr::{Expr, Kind, Operator};
use grundy_prove::algebra::{distinct, simplify};
use grundy_rules::Rules;

pub(crate) use self::every::{every_move, every_value};
pub(crate) use self::some::some_move;
use crate::derive::{Facts, normal, numeral};
use crate::moves::Move;
use crate::words::{bare, tuple};
use crate::writing::{Argument, Table, Writer};

const MAX_CLASSES: i128 = 200;
const MAX_ROWS: usize = 24;
const MAX_WIDTH: usize = 76;
/// Choices up to this are tried for a row.
const MAX_CHOICE: i64 = 24;

/// The remainders by numerals in `subject`, if it uses no other number.
pub(crate) fn remainders_of(subject: &Expr) -> Option<Vec<Expr>> {
    fn gather(expr: &Expr, found: &mut Vec<Expr>) -> bool {
        match &expr.kind {
            Kind::Binary(Operator::Remainder, _, modulus) if modulus.as_number().is_some() => {
                found.push(expr.clone());
                true
            }
            Kind::Name(_) => false,
            _ => expr.children().into_iter().all(|child| gather(child, found)),
        }
    }
    let mut found = Vec::new();
    let is_all = gather(&normal(subject), &mut found);
    Some(distinct(found)).filter(|found| is_all && (1..=4).contains(&found.len()))
}

pub(crate) fn modulus(term: &Expr) -> Option<i128> {
    numeral(term.children().last()?).filter(|modulus| *modulus > 0)
}

/// Values for some terms, as equations.
struct Class {
    values: Vec<Expr>,
    equations: Vec<Expr>,
}

impl Class {
    fn of<'a>(terms: impl IntoIterator<Item = &'a Expr>, values: Vec<Expr>) -> Self {
        let equations =
            terms.into_iter().zip(&values).map(|(term, rest)| term.clone().equals(rest));
        Self { equations: equations.collect(), values }
    }

    /// The classes in which `given` may hold, where each term is below its `size`.
    fn all(writer: &Writer, terms: &[(Expr, i128)], given: &Expr) -> Option<Vec<Self>> {
        let count = terms.iter().try_fold(1, |count: i128, term| {
            Some(count * term.1).filter(|&it| it <= MAX_CLASSES)
        })?;
        let class = |mut code: i128| {
            let mut values: Vec<Expr> = Vec::new();
            for (_, size) in terms.iter().rev() {
                values.insert(0, Expr::number(code % size));
                code /= size;
            }
            Self::of(terms.iter().map(|term| &term.0), values)
        };
        let may_hold = |class: &Self| {
            let rest = class.filled(given);
            let known =
                [&class.equations[..], &[rest.clone(), writer.checker.legal.clone()]].concat();
            rest != false.into() && !Facts::of(&known).shows(&false.into())
        };
        Some((0..count).map(class).filter(may_hold).collect::<Vec<_>>())
            .filter(|all| (1..=MAX_ROWS).contains(&all.len()))
    }

    fn filled(&self, expr: &Expr) -> Expr {
        let mut filled = normal(expr);
        filled.rewrite(&mut |node| {
            let known = self.equations.iter().position(|it| it.children()[0] == node);
            *node = known.map_or(node.clone(), |at| self.values[at].clone());
        });
        simplify(&filled)
    }

    /// The class after `made`, if this one settles that.
    fn after(&self, terms: &[Expr], made: &Move) -> Option<Self> {
        let known = Facts::of(&[&self.equations[..], &made.equations].concat());
        let new = |term: &Expr| {
            let values = made.after(term).into_iter().map(|new| {
                (0..modulus(term)?)
                    .find(|&rest| known.shows(&new.clone().equals(Expr::number(rest))))
            });
            values.collect::<Option<Vec<_>>>().filter(|all| all.len() == 1).map(|all| all[0])
        };
        let values = terms.iter().map(|term| new(term).map(Expr::number)).collect::<Option<_>>()?;
        Some(Self::of(terms, values))
    }
}

fn sized(terms: &[Expr]) -> Option<Vec<(Expr, i128)>> {
    terms.iter().map(|term| Some((term.clone(), modulus(term)?))).collect()
}

fn heading(terms: &[Expr]) -> String {
    format!("${}$", tuple(terms.iter().map(bare)))
}

/// The same remainders, of the position after a move.
fn marked(rules: &Rules, terms: &[Expr]) -> Vec<Expr> {
    let new: Vec<Expr> = rules.position.iter().map(|name| Expr::name(format!("{name}′"))).collect();
    terms.iter().map(|term| term.substitute_all(&rules.position, &new)).collect()
}

fn table(caption: String, rows: Vec<Vec<String>>) -> Option<Argument> {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().filter(|&c| c != '$').count() + 2).max()
    };
    let total: usize = (0..rows[0].len()).filter_map(width).sum();
    (total <= MAX_WIDTH).then_some(Argument::from(Table { caption, rows }))
}
