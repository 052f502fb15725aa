//! School algebra on expressions, so that a proof can write `b` where
//! substitution gives `a − (a − b)`. Every rewriting keeps the value.

use grundy_expr::{BigInt, Comparison, Env, Expr, Function, Kind, Operator};
use num_bigint::Sign;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// A constant plus multiples of terms that are not themselves sums.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub terms: Vec<(Expr, BigInt)>,
    pub constant: BigInt,
}

impl Sum {
    pub fn of(expr: &Expr) -> Self {
        let mut sum = Self::default();
        sum.add(expr, &BigInt::one());
        sum
    }

    fn add(&mut self, expr: &Expr, times: &BigInt) {
        match &expr.kind {
            Kind::Number(number) => self.constant += number * times,
            Kind::Negate(inner) => self.add(inner, &-times),
            Kind::Binary(operator @ (Operator::Add | Operator::Subtract), a, b) => {
                self.add(a, times);
                self.add(b, &if *operator == Operator::Add { times.clone() } else { -times });
            }
            Kind::Binary(Operator::Multiply, a, b) if let Some(factor) = a.as_number() => {
                self.add(b, &(factor * times));
            }
            Kind::Binary(Operator::Multiply, a, b) if let Some(factor) = b.as_number() => {
                self.add(a, &(factor * times));
            }
            _ => {
                match self.terms.iter_mut().find(|(term, _)| term == expr) {
                    Some((_, factor)) => *factor += times,
                    None => self.terms.push((expr.clone(), times.clone())),
                }
                self.terms.retain(|(_, factor)| !factor.is_zero());
            }
        }
    }

    /// What is added, and what is taken away, each as a positive amount.
    fn halves(&self) -> [Vec<Expr>; 2] {
        let mut halves = [Vec::new(), Vec::new()];
        for (term, factor) in &self.terms {
            let size = factor.abs();
            let multiple = if size.is_one() { term.clone() } else { Expr::from(size) * term };
            halves[usize::from(factor.is_negative())].push(multiple);
        }
        if !self.constant.is_zero() {
            halves[usize::from(self.constant.is_negative())].push(self.constant.abs().into());
        }
        halves
    }

    pub fn to_expr(&self) -> Expr {
        let [added, taken] = self.halves();
        let mut taken = taken.into_iter();
        let start = total(added).or_else(|| taken.next().map(|first| -first));
        taken.fold(start.unwrap_or(0.into()), |rest, term| rest - term)
    }
}

fn total(terms: Vec<Expr>) -> Option<Expr> {
    terms.into_iter().reduce(|sum, term| sum + term)
}

/// `a − b`, simplified.
pub fn difference(a: &Expr, b: &Expr) -> Expr {
    simplify(&(a.clone() - b))
}

/// The operands that `xor` joins here; or just this one.
pub fn xor_operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Binary(Operator::Xor, a, b) => [xor_operands(a), xor_operands(b)].concat(),
        _ => vec![expr],
    }
}

pub fn xor_of(operands: impl IntoIterator<Item = Expr>) -> Expr {
    operands.into_iter().reduce(|sum, operand| sum ^ operand).unwrap_or(0.into())
}

/// The conditions that `or` joins here; or just this one.
pub fn disjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Or(items) => items.iter().flat_map(disjuncts).collect(),
        _ => vec![expr],
    }
}

pub fn simplify(expr: &Expr) -> Expr {
    let mut simple = expr.clone();
    simple.rewrite(&mut |node| *node = simplify_node(node));
    simple
}

/// Simplifies a node whose children are simple.
fn simplify_node(node: &Expr) -> Expr {
    if node.free_names().is_empty() {
        let constant = match node.is_condition() {
            true => node.holds(&Env::new()).map(Expr::from),
            false => node.evaluate(&Env::new()).map(Expr::from),
        };
        return constant.ok().filter(|value| value.to_string().len() < 20).unwrap_or(node.clone());
    }
    match &node.kind {
        Kind::Negate(_) | Kind::Binary(Operator::Add | Operator::Subtract, ..) => {
            Some(Sum::of(node).to_expr())
                .filter(|sum| sum.size() < node.size())
                .unwrap_or(node.clone())
        }
        Kind::Binary(Operator::Multiply, ..) => Some(Sum::of(node).to_expr())
            .filter(|sum| sum.size() <= node.size())
            .unwrap_or(node.clone()),
        Kind::Binary(Operator::Remainder, dividend, modulus) => remainder(dividend, modulus),
        Kind::Binary(Operator::Xor, ..) => {
            let mut kept: Vec<&Expr> = Vec::new();
            for operand in xor_operands(node) {
                match kept.iter().position(|&other| other == operand) {
                    Some(twin) => drop(kept.remove(twin)),
                    None => kept.push(operand),
                }
            }
            xor_of(kept.into_iter().filter(|&operand| *operand != 0.into()).cloned())
        }
        Kind::Compare(comparison, a, b) if let Some([e, f]) = exponents(a, b) => {
            Expr::compare(*comparison, e, f)
        }
        Kind::Binary(Operator::Divide, dividend, by) if **by == 1.into() => (**dividend).clone(),
        Kind::Binary(Operator::Power, base, by) if **by == 1.into() => (**base).clone(),
        Kind::Binary(Operator::Power, _, by) if **by == 0.into() => 1.into(),
        Kind::Call(Function::Gcd, items) if items.contains(&1.into()) => 1.into(),
        Kind::Compare(comparison, a, b) => Some(balanced(*comparison, a, b))
            .filter(|new| new.size() < node.size())
            .unwrap_or(node.clone()),
        Kind::Call(function @ (Function::Min | Function::Max), items) => extreme(*function, items),
        Kind::If(test, then, _) if **test == true.into() => (**then).clone(),
        Kind::If(test, _, otherwise) if **test == false.into() => (**otherwise).clone(),
        Kind::And(items) if items.contains(&false.into()) => false.into(),
        Kind::Or(items) if items.contains(&true.into()) => true.into(),
        Kind::And(items) => Expr::all(distinct(items.iter().cloned())),
        Kind::Or(items) => Expr::any(distinct(items.iter().cloned())),
        Kind::Not(inner) => inner.negated(),
        _ => node.clone(),
    }
}

/// The exponents of two powers of one base above 1.
fn exponents<'a>(a: &'a Expr, b: &'a Expr) -> Option<[&'a Expr; 2]> {
    let (Kind::Binary(Operator::Power, base, e), Kind::Binary(Operator::Power, same, f)) =
        (&a.kind, &b.kind)
    else {
        return None;
    };
    (base == same && *base.as_number()? > BigInt::one()).then_some([e, f])
}

/// A `min` or a `max`, without the items that another beats by a constant.
fn extreme(function: Function, items: &[Expr]) -> Expr {
    let is_beaten = |item: &Expr| {
        items.iter().map(|other| Sum::of(&(other.clone() - item))).any(|lead| {
            let sign = if function == Function::Max { Sign::Plus } else { Sign::Minus };
            lead.terms.is_empty() && lead.constant.sign() == sign
        })
    };
    let mut kept = distinct(items.iter().filter(|item| !is_beaten(item)).cloned());
    if kept.len() == 1 { kept.remove(0) } else { Expr::call(function, kept) }
}

/// Each item once, in order of first appearance.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// The comparison with nothing subtracted on either side.
pub fn balanced(comparison: Comparison, a: &Expr, b: &Expr) -> Expr {
    let sum = Sum::of(&(a.clone() - b));
    if sum.terms.is_empty() {
        return comparison.holds(&sum.constant, &BigInt::ZERO).into();
    }
    let [left, right] = sum.halves().map(|half| total(half).unwrap_or(0.into()));
    match left.as_number() {
        Some(_) => Expr::compare(comparison.flipped(), right, left),
        None => Expr::compare(comparison, left, right),
    }
}

/// Drops inner remainders by the same modulus, and multiples of it.
fn remainder(dividend: &Expr, modulus: &Expr) -> Expr {
    let mut sum = Sum::default();
    let whole = Sum::of(dividend);
    for (term, factor) in &whole.terms {
        match &term.kind {
            Kind::Binary(Operator::Remainder, inner, by) if **by == *modulus => {
                sum.add(inner, factor)
            }
            _ => sum.add(term, factor),
        }
    }
    sum.constant += whole.constant;
    if let Some(modulus) = modulus.as_number().filter(|modulus| modulus.is_positive()) {
        sum.terms.retain(|(_, factor)| !factor.is_multiple_of(modulus));
        sum.constant %= modulus;
        if sum.terms.is_empty() {
            return sum.constant.mod_floor(modulus).into();
        }
    }
    let reduced = sum.to_expr();
    let shifted =
        [reduced.clone() - modulus, reduced.clone() + modulus].map(|e| Sum::of(&e).to_expr());
    let shortest = [reduced].into_iter().chain(shifted).min_by_key(Expr::size).unwrap_or(0.into());
    if shortest == 0.into() { shortest } else { shortest % modulus }
}

#[cfg(test)]
mod tests {
    use grundy_expr::Scope;

    use super::*;

    #[test]
    fn terms_cancel_and_keep_their_value() {
        for (long, short) in [
            ("a - (a - b) == 2", "b == 2"),
            ("(a - a % 3) % 3 == b", "0 == b"),
            ("(a - (a - b) % (m + 1)) % (m + 1) == 1", "b % (m + 1) == 1"),
            ("(b xor m) xor b xor m == 0", "true"),
            ("a - 1 - b >= a - 2 * b", "b >= 1"),
            ("not (a < b or 1 > 2)", "a >= b"),
        ] {
            let long = Expr::parse_condition(long, &Scope::new(["a", "b", "m"])).unwrap();
            let simple = simplify(&long);
            assert_eq!(simple.to_string(), short);
            for seed in 0..343 {
                let env = Env::of(&["a", "b", "m"], &[seed % 7, seed / 7 % 7, seed / 49]);
                assert_eq!(simple.holds(&env).unwrap(), long.holds(&env).unwrap());
            }
        }
    }
}
