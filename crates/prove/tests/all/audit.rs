//! Compares what the prover says with a search too plain to be wrong.

use grundy_core::Budget;
use grundy_expr::{Claim, Env, Value};
use grundy_kernel::{Label, Theorem};
use grundy_prove::{Judgement, Question, prove};
use grundy_rules::Rules;
use grundy_rules::testing::{Minimax, positions};

pub fn question(text: &str) -> Question {
    Question::new(Rules::parse(text, None).unwrap())
}

pub fn verdict(question: &Question) -> Judgement {
    prove(question, &Budget::default()).unwrap()
}

/// Checks the solution and the claims wherever no number is above `to`.
pub fn audit(question: &Question, theorem: &Theorem, to: u64) {
    let whole = question.stated_rules();
    let names: Vec<&str> = whole.parameters.iter().map(|parameter| &*parameter.name).collect();
    for values in positions(names.len(), 4) {
        let parameters: Vec<(&str, Value)> = names
            .iter()
            .zip(&values)
            .map(|(&name, &value)| (name, Value::Number(value.into())))
            .collect();
        let Ok(rules) = whole.bind(&parameters) else { continue };
        let mut search = Minimax::new(&rules);
        for position in positions(rules.dimension(), to) {
            let mut env = Env::of(&rules.position, &position);
            parameters.iter().for_each(|(name, value)| env.set(name, value.clone()));
            let is_spoken_of = |restriction: &grundy_expr::Expr| restriction.holds(&env).unwrap();
            if !search.is_legal(&position) || !theorem.restriction().into_iter().all(is_spoken_of) {
                continue;
            }
            let actual = match rules.is_impartial() && !rules.misere {
                true => Label::Value(search.grundy(&position).into()),
                false => Label::Type(search.outcome(&position)),
            };
            let place = || format!("at {position:?}, {values:?} in\n{}", rules.text);
            if theorem.solved_rules().position == rules.position {
                let label = theorem.label(&env).unwrap();
                assert!(
                    label == actual || label == Label::Type(actual.outcome()),
                    "{label} {}",
                    place()
                );
            }
            for claim in theorem.claims() {
                assert!(is_true(claim, &actual, &env), "{claim} {}", place());
            }
        }
    }
}

pub fn is_true(claim: &Claim, actual: &Label, env: &Env) -> bool {
    match claim {
        Claim::Type(outcome, condition) => {
            condition.holds(env).unwrap() == (actual.outcome() == *outcome)
        }
        Claim::Value(value) => actual.value() == Some(&value.evaluate(env).unwrap()),
    }
}
