//! Enumerates the small terms that a person might write, the smallest first.
//!
//! Each is evaluated at a few probe points only, and one that agrees there with
//! an earlier term is dropped.

use grundy_expr::{Expr, Function, Operator};
use grundy_kernel::points::{Points, apply};
use rustc_hash::FxHashSet;

use super::Hints;
use super::phrase::extreme;

const PROBES_OF_EACH_KIND: usize = 28;
const MOST_TERMS: usize = 6000;
const MOST_MODULI: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    Arithmetic(Operator),
    Distance,
    Min,
    Max,
}

const ADD: Operation = Operation::Arithmetic(Operator::Add);
const SUBTRACT: Operation = Operation::Arithmetic(Operator::Subtract);
const MULTIPLY: Operation = Operation::Arithmetic(Operator::Multiply);
const DIVIDE: Operation = Operation::Arithmetic(Operator::Divide);
const REMAINDER: Operation = Operation::Arithmetic(Operator::Remainder);
const XOR: Operation = Operation::Arithmetic(Operator::Xor);

#[derive(Clone, Copy)]
enum Node {
    Axis(usize),
    Number(i64),
    Apply(Operation, usize, usize),
}

/// An operation with its second operand fixed, such as `% 3`.
type Wrapper = (Operation, usize);

pub struct Terms {
    names: Vec<Expr>,
    nodes: Vec<Node>,
    /// Each term's value at each probe.
    pub values: Vec<Vec<i64>>,
    /// The indices of the probes among the points.
    pub probes: Vec<usize>,
    seen: FxHashSet<Vec<i64>>,
}

impl Terms {
    /// The probes are shared evenly between the points where `truth` holds and the rest.
    pub fn enumerate(points: &Points, truth: &[bool], hints: &Hints) -> Self {
        let mut terms = Self {
            names: points.axes.iter().map(|axis| axis.expr()).collect(),
            nodes: Vec::new(),
            values: Vec::new(),
            probes: [true, false].into_iter().flat_map(|kind| probes(truth, kind)).collect(),
            seen: FxHashSet::default(),
        };
        let (mut numbers, mut parameters) = (Vec::new(), Vec::new());
        for (at, column) in points.columns.iter().enumerate() {
            let values = terms.probes.iter().map(|&probe| column[probe]).collect();
            let kind = if points.axes[at].is_parameter { &mut parameters } else { &mut numbers };
            kind.push(terms.push(Node::Axis(at), values));
        }
        terms.grow(&numbers, &parameters, hints, points.edge());
        terms
    }

    fn grow(&mut self, numbers: &[usize], parameters: &[usize], hints: &Hints, edge: i64) {
        let axes = [numbers, parameters].concat();
        let one = self.number(1);
        let moduli = hints.moduli.iter().take(MOST_MODULI).chain(&[2, 3, 4]).filter(|&&m| m < edge);
        let mut remainders: Vec<Wrapper> = moduli.map(|&m| (REMAINDER, self.number(m))).collect();
        let factors: Vec<usize> =
            [2].iter().chain(hints.factors.iter().take(3)).map(|&f| self.number(f)).collect();
        let symbolic = self.symbolic_moduli(parameters, one, factors[0]);
        remainders.extend(symbolic.iter().map(|&modulus| (REMAINDER, modulus)));
        let quotients: Vec<Wrapper> =
            factors.iter().chain(&symbolic).map(|&by| (DIVIDE, by)).collect();
        let multiples: Vec<Wrapper> = factors.iter().map(|&by| (MULTIPLY, by)).collect();
        let wrappers = [&remainders[..], &[(ADD, one)], &quotients, &multiples].concat();

        let wrapped: Vec<Vec<usize>> =
            wrappers.iter().map(|&wrapper| self.wrap_each(numbers, wrapper)).collect();
        let pairs = self.combine(
            &axes,
            &axes,
            &[SUBTRACT, ADD, Operation::Distance, XOR, Operation::Min, Operation::Max],
        );
        let (residues, others) = wrapped.split_at(remainders.len());
        let (residues, others) = (residues.concat(), others.concat());
        self.wrap(&pairs, &[&remainders[..], &quotients[..1]].concat());
        for operation in [XOR, ADD, Operation::Max, Operation::Min] {
            let whole = self.fold(numbers, operation);
            self.wrap(whole.as_slice(), &remainders);
        }
        for alike in &wrapped {
            self.combine(alike, alike, &[SUBTRACT, XOR]);
            self.fold(alike, XOR);
        }
        self.combine(&wrapped.concat(), &axes, &[SUBTRACT, ADD, XOR]);
        self.wrap(&residues, &[&quotients[..], &[(REMAINDER, factors[0])]].concat());
        self.wrap(&others, &[&remainders[..], &quotients[..1]].concat());
        if axes.len() > 2 {
            let triples = self.combine(&pairs, &axes, &[SUBTRACT, ADD, XOR]);
            self.wrap(&triples, &remainders);
        }
    }

    /// `limit + 1`, `low + high` and the like.
    fn symbolic_moduli(&mut self, parameters: &[usize], one: usize, two: usize) -> Vec<usize> {
        let mut bases = parameters.to_vec();
        bases.extend(self.combine(parameters, parameters, &[ADD]));
        bases.extend(self.wrap(parameters, &[(MULTIPLY, two)]));
        let successors = self.wrap(&bases, &[(ADD, one), (ADD, two)]);
        [bases, successors].concat()
    }

    fn number(&mut self, number: i64) -> usize {
        self.push(Node::Number(number), vec![number; self.probes.len()])
    }

    fn push(&mut self, node: Node, values: Vec<i64>) -> usize {
        self.seen.insert(values.clone());
        self.nodes.push(node);
        self.values.push(values);
        self.nodes.len() - 1
    }

    /// `None` if the term is undefined at a probe, or nothing new.
    fn apply(&mut self, operation: Operation, left: usize, right: usize) -> Option<usize> {
        if self.nodes.len() >= MOST_TERMS {
            return None;
        }
        let value = |(&a, &b): (&i64, &i64)| match operation {
            Operation::Arithmetic(operator) => apply(operator, a, b),
            Operation::Distance => a.checked_sub(b)?.checked_abs(),
            Operation::Min => Some(a.min(b)),
            Operation::Max => Some(a.max(b)),
        };
        let values: Vec<i64> =
            self.values[left].iter().zip(&self.values[right]).map(value).collect::<Option<_>>()?;
        (!self.seen.contains(&values))
            .then(|| self.push(Node::Apply(operation, left, right), values))
    }

    /// A term that the wrapper leaves as it is, or spoils, stands for itself.
    fn wrap_each(&mut self, terms: &[usize], (operation, by): Wrapper) -> Vec<usize> {
        terms.iter().map(|&term| self.apply(operation, term, by).unwrap_or(term)).collect()
    }

    fn wrap(&mut self, terms: &[usize], wrappers: &[Wrapper]) -> Vec<usize> {
        let all =
            wrappers.iter().flat_map(|&wrapper| terms.iter().map(move |&term| (term, wrapper)));
        all.filter_map(|(term, (operation, by))| self.apply(operation, term, by)).collect()
    }

    fn combine(&mut self, left: &[usize], right: &[usize], operations: &[Operation]) -> Vec<usize> {
        let mut made = Vec::new();
        for &operation in operations {
            for &a in left {
                made.extend(
                    right.iter().filter(|&&b| a != b).filter_map(|&b| self.apply(operation, a, b)),
                );
            }
        }
        made
    }

    /// Joins three or more terms. Its parts are kept even if they are not new.
    fn fold(&mut self, terms: &[usize], operation: Operation) -> Option<usize> {
        let [first, rest @ ..] = terms else { return None };
        if rest.len() < 2 {
            return None;
        }
        let seen = std::mem::take(&mut self.seen);
        let whole = rest.iter().try_fold(*first, |all, &term| self.apply(operation, all, term));
        let fresh = std::mem::replace(&mut self.seen, seen);
        self.seen.extend(fresh);
        whole
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn expr(&self, term: usize) -> Expr {
        match self.nodes[term] {
            Node::Axis(axis) => self.names[axis].clone(),
            Node::Number(number) => number.into(),
            Node::Apply(operation, left, right) => {
                let (a, b) = (self.expr(left), self.expr(right));
                match operation {
                    MULTIPLY => b * a,
                    Operation::Arithmetic(operator) => Expr::binary(operator, a, b),
                    Operation::Distance => Expr::call(Function::Abs, [a - b]),
                    Operation::Min => extreme(Function::Min, [a, b]),
                    Operation::Max => extreme(Function::Max, [a, b]),
                }
            }
        }
    }
}

/// The first few points of a kind, and others scattered by the golden ratio,
/// which falls in step with no period.
fn probes(truth: &[bool], kind: bool) -> Vec<usize> {
    let all: Vec<usize> = (0..truth.len()).filter(|&at| truth[at] == kind).collect();
    if all.len() <= PROBES_OF_EACH_KIND {
        return all;
    }
    let scattered =
        |k: usize| all[((k as f64 * 0.618_033_988_75).fract() * all.len() as f64) as usize];
    (0..PROBES_OF_EACH_KIND).map(|k| if k < 4 { all[k] } else { scattered(k) }).collect()
}
