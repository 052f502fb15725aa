//! Remainders of products, such as `even(rows * cols)`, in a form that can be decided.

use grundy_expr::{Expr, Function, Kind, Operator};

const LARGEST_MODULUS: u8 = 12;

/// The same condition. Under a small modulus, each factor is only its remainder.
pub fn with_small_factors(mut condition: Expr) -> Expr {
    condition.rewrite(&mut |part| match &mut part.kind {
        Kind::Call(parity @ (Function::Even | Function::Odd), number) => {
            if let Some([a, b]) = factors(&number[0]) {
                let each = [a, b].map(|it| with_small_factors(Expr::call(*parity, [it.clone()])));
                *part = if *parity == Function::Even { Expr::any(each) } else { Expr::all(each) };
            } else {
                reduce(&mut number[0], &2.into());
            }
        }
        Kind::Binary(Operator::Remainder, number, modulus) | Kind::Divides(modulus, number) => {
            reduce(number, modulus);
        }
        Kind::Congruent(a, b, modulus) => [a, b].into_iter().for_each(|it| reduce(it, modulus)),
        _ => {}
    });
    condition
}

/// Of a product of two numbers that both vary.
fn factors(number: &Expr) -> Option<[&Expr; 2]> {
    let Kind::Binary(Operator::Multiply, a, b) = &number.kind else { return None };
    Some([&**a, &**b]).filter(|both| both.iter().all(|it| !it.free_names().is_empty()))
}

fn reduce(number: &mut Expr, modulus: &Expr) {
    let is_small = (1..=LARGEST_MODULUS).any(|small| *modulus == Expr::number(small));
    let is_product = factors(number).is_some();
    if let Kind::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, a, b) =
        &mut number.kind
        && is_small
    {
        for side in [a, b] {
            reduce(side, modulus);
            if is_product {
                **side = (**side).clone() % modulus;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;
    use grundy_expr::{Env, Scope};

    use super::*;
    use crate::{Decider, Refusal};

    #[test]
    fn a_condition_keeps_its_meaning_and_is_decided() {
        for text in [
            "even(a * b)",
            "odd(a * (b - 3) * b) or even(a * b - a)",
            "(1 - a * b) % 4 == 3",
            "3 divides a * b + 1",
            "a * b = 2 * b (mod 5)",
        ] {
            let given = Expr::parse_condition(text, &Scope::new(["a", "b"])).unwrap();
            let small = with_small_factors(given.clone());
            for numbers in (0..12).flat_map(|a| (0..12).map(move |b| [a, b])) {
                let env = Env::of(&["a", "b"], &numbers);
                assert_eq!(small.holds(&env), given.holds(&env), "{text}");
            }
            let decided = Decider::new(&Budget::default()).valid(&small.into());
            assert!(matches!(decided, Err(Refusal::Fails(_))), "{text}");
        }
    }
}
