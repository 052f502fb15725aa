//! What a reader sees with no more said: sums, comparisons, and remainders by numerals.
//! Every other term is an unknown, of which only a lemma can tell anything.

use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};
use grundy_kernel::conditions::is_natural;
use num_traits::ToPrimitive;

use super::linear::{Linear, MAX_NUMBER, Origins, Row, refute};

/// Ways through the alternatives, after which a question is given up.
const MAX_BRANCHES: usize = 200;

/// Rows, of which one holds.
pub(super) type Clause = Vec<Row>;

#[derive(Default)]
pub(super) struct Sight {
    unknowns: Vec<Expr>,
    /// What holds of each unknown by its form.
    axioms: Vec<Vec<Row>>,
    /// The constraints that were gone through so far.
    pub work: usize,
}

/// A numeral that is small enough to reckon with.
pub(crate) fn numeral(expr: &Expr) -> Option<i128> {
    expr.as_number()?.to_i128().filter(|number| number.abs() < MAX_NUMBER)
}

/// Whether the condition has no `and`, `or` or `if` at its top.
pub(super) fn is_literal(condition: &Expr) -> bool {
    !matches!(condition.kind, Kind::And(_) | Kind::Or(_) | Kind::If(..))
}

fn is_never_negative(term: &Expr) -> bool {
    use Function::{BitCount, Gcd, Isqrt, Log, Valuation};
    match &term.kind {
        Kind::Call(BitCount | Gcd | Isqrt | Log | Valuation, _) => true,
        Kind::Binary(Operator::Power, base, _) => is_never_negative(base),
        Kind::Binary(Operator::Multiply, a, b) => is_never_negative(a) && is_never_negative(b),
        _ => is_natural(term),
    }
}

impl Sight {
    fn unknown(&mut self, term: &Expr) -> usize {
        self.unknowns.iter().position(|known| known == term).unwrap_or_else(|| {
            let index = self.unknowns.len();
            self.unknowns.push(term.clone());
            let natural = is_never_negative(term).then(|| Row::natural(Linear::unknown(index)));
            self.axioms.push(natural.into_iter().collect());
            index
        })
    }

    fn linear(&mut self, term: &Expr) -> Linear {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        let sum = match &term.kind {
            Kind::Number(_) => numeral(term).map(Linear::number),
            Kind::Negate(inner) => Some(self.linear(inner).times(-1)),
            Kind::Binary(Add, a, b) => Some(self.linear(a).plus(1, &self.linear(b))),
            Kind::Binary(Subtract, a, b) => Some(self.linear(a).plus(-1, &self.linear(b))),
            Kind::Binary(Multiply, a, b) => Some(self.product(a, b)),
            Kind::Binary(operator @ (Divide | Remainder), number, by)
                if let Some(divisor @ 1..) = numeral(by) =>
            {
                let (whole, count) = (self.linear(number), self.unknowns.len());
                let quotient = self.unknown(&((**number).clone() / &**by));
                let rest = whole.plus(-divisor, &Linear::unknown(quotient));
                if quotient >= count {
                    let room = Linear::number(divisor - 1).plus(-1, &rest);
                    self.axioms[quotient].extend([rest.clone(), room].map(Row::natural));
                }
                Some(if *operator == Divide { Linear::unknown(quotient) } else { rest })
            }
            _ => None,
        };
        sum.filter(Linear::is_modest).unwrap_or_else(|| Linear::unknown(self.unknown(term)))
    }

    /// Multiplies out. A product of two unknowns is a new one.
    fn product(&mut self, a: &Expr, b: &Expr) -> Linear {
        let (a, b) = (self.linear(a), self.linear(b));
        let mut sum = b.times(a.constant).plus(b.constant, &Linear { constant: 0, ..a.clone() });
        for (&(i, x), &(j, y)) in a.terms.iter().flat_map(|a| b.terms.iter().map(move |b| (a, b))) {
            let both = self.unknowns[i.min(j)].clone() * &self.unknowns[i.max(j)];
            sum = sum.plus(x * y, &Linear::unknown(self.unknown(&both)));
        }
        sum
    }

    fn compared(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Clause {
        let gap = self.linear(a).plus(-1, &self.linear(b));
        let at_least = |sign, least: i128| Row::natural(Linear::number(-least).plus(sign, &gap));
        match comparison {
            Comparison::Equal => vec![Row::zero(gap)],
            Comparison::NotEqual => vec![at_least(1, 1), at_least(-1, 1)],
            Comparison::Greater => vec![at_least(1, 1)],
            Comparison::GreaterOrEqual => vec![at_least(1, 0)],
            Comparison::Less => vec![at_least(-1, 1)],
            Comparison::LessOrEqual => vec![at_least(-1, 0)],
        }
    }

    /// What a literal says, or its opposite.
    pub fn clauses(&mut self, literal: &Expr, holds: bool) -> Vec<Clause> {
        use Comparison::{Equal, GreaterOrEqual, LessOrEqual};
        let signed = |comparison: Comparison| if holds { comparison } else { comparison.negated() };
        match &literal.kind {
            Kind::Bool(truth) => {
                if *truth == holds {
                    vec![]
                } else {
                    vec![vec![]]
                }
            }
            Kind::Not(inner) => self.clauses(inner, !holds),
            Kind::Compare(comparison, a, b) => vec![self.compared(signed(*comparison), a, b)],
            Kind::In(member, range) if let Range::Set(items) = &**range => {
                let each = items.iter().map(|item| self.compared(signed(Equal), member, item));
                if holds { vec![each.flatten().collect()] } else { each.collect() }
            }
            Kind::In(member, range) if let Range::Interval(low, high) = &**range => {
                let ends = [(GreaterOrEqual, low), (LessOrEqual, high)]
                    .map(|(comparison, end)| self.compared(signed(comparison), member, end));
                if holds { ends.into() } else { vec![ends.concat()] }
            }
            _ => {
                let truth = Linear::unknown(self.unknown(literal));
                vec![vec![Row::zero(Linear::number(-i128::from(holds)).plus(1, &truth))]]
            }
        }
    }

    /// The origins of a contradiction among the clauses, each of which has its own.
    pub fn refute<'a>(
        &mut self,
        clauses: impl Iterator<Item = (&'a Clause, Origins)>,
    ) -> Option<Origins> {
        let (mut rows, mut open) = (Vec::new(), Vec::new());
        let mut is_used = vec![false; self.unknowns.len()];
        for (clause, origins) in clauses {
            clause.iter().flat_map(|row| &row.sum.terms).for_each(|term| is_used[term.0] = true);
            match &clause[..] {
                [] => return Some(origins),
                [only] => rows.push(Row { origins, ..only.clone() }),
                _ => open.push((clause, origins)),
            }
        }
        // An unknown's axioms speak only of it and of earlier ones.
        for unknown in (0..is_used.len()).rev() {
            if is_used[unknown] {
                let axioms = &self.axioms[unknown];
                axioms.iter().flat_map(|row| &row.sum.terms).for_each(|it| is_used[it.0] = true);
                rows.extend_from_slice(axioms);
            }
        }
        let mut branches = MAX_BRANCHES;
        let found = refute_each(&mut rows, &open, &mut branches);
        self.work += (MAX_BRANCHES - branches) * (rows.len() + open.len());
        found
    }
}

fn refute_each(
    rows: &mut Vec<Row>,
    open: &[(&Clause, Origins)],
    branches: &mut usize,
) -> Option<Origins> {
    let Some((&(clause, origins), rest)) = open.split_first() else {
        *branches = branches.checked_sub(1)?;
        return refute(rows.clone());
    };
    let mut all = 0;
    for row in clause {
        rows.push(Row { origins, ..row.clone() });
        let found = refute_each(rows, rest, branches);
        rows.pop();
        if found? & origins == 0 {
            return found;
        }
        all |= found?;
    }
    Some(all)
}
