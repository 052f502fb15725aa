//! The statement, strategy and proof of a theorem about a rule file.

use grundy_core::Budget;
use grundy_document::Document;
use grundy_expr::{Claim, Expr, Function};
use grundy_kernel::conditions::has_values;
use grundy_kernel::consequences::Plan;
use grundy_kernel::{AnyTheorem, Certificate, Output, Piles, Solution, Theorem};
use grundy_prove::Question;
use grundy_prove::strategy::{Checker, stated_losing, value_to_prove};

use crate::library::{cutcake, wythoff};
use crate::notation::Notation;
use crate::report::{Machine, Report};
use crate::writing::{RestsOn, Writer, Writing};
use crate::{
    automaton, claims, given, halves, induction, misere, periodic, piles, plan, remainders,
    statement,
};

pub(crate) fn report(
    question: &Question,
    theorem: &Theorem,
    machine: Option<Machine>,
    budget: &Budget,
) -> Report {
    let mut report = Report::checked(AnyTheorem::Numbers(theorem.clone()), &method_name(theorem));
    let rules = theorem.solved_rules();
    let checker = Checker::new(rules, budget);
    let notation = notation(&checker, theorem, &question.position);
    let writer = Writer { checker: &checker, notation: &notation };
    let [mut statement, mut in_mathematics] = [true, false]
        .map(|shows_claims| statement::write(&writer, question, theorem, shows_claims));
    statement::add_domain(&mut statement, theorem);
    if let Certificate::CutCake { left_cuts } = theorem.argument() {
        report.statement = statement;
        cutcake::write(&mut report, rules, *left_cuts);
        claims::of_known_rule(&writer, theorem, &mut report.proof, &mut report.rests_on);
        return report;
    }
    let within = claims::stays_within(&writer, theorem).filter(|_| !is_searched(theorem));
    let mut writing = write(&writer, theorem, statement::states_table(question, theorem));
    if let Some(mut whole) = within {
        whole.proof.append(&writing.proof);
        whole.rests_on.extend(writing.rests_on);
        (writing.proof, writing.rests_on) = (whole.proof, whole.rests_on);
    }
    if let Some((machine, output @ Output::Losing)) = &machine
        && matches!(theorem.solution(), Solution::Losing(_))
        && theorem.statement().plans.is_empty()
        && !writing.points_to_proof
    {
        automaton::advise(&mut writing.strategy, &writer, theorem, machine, *output);
    }
    let plans = &theorem.statement().plans;
    let is_by_trial = plans.is_empty() || plans.iter().any(|plan| Plan::is_by_trial(&plan.cases));
    if is_by_trial
        && !writing.points_to_proof
        && (theorem.is_narrowed()
            || question.is_about_some() && theorem.summed_piles() == Piles::One)
        && !theorem.states_all_solved()
    {
        writing.strategy.paragraph(
            "A move may leave the positions that are stated above. The proof gives the type of \
             those that it may lead to, so test such a move against that.",
        );
    }
    report.machine = machine;
    if let Certificate::Quotient(piles) = theorem.argument() {
        report.quotient = Some(misere::json(piles.statement()));
    }
    writing.proof.finish();
    notation.define(&mut statement);
    notation.define(&mut in_mathematics);
    (report.statement, report.in_mathematics) = (statement, Some(in_mathematics));
    (report.strategy, report.proof, report.rests_on) =
        (writing.strategy, writing.proof, writing.rests_on);
    given::sound(&mut report, question, theorem);
    report
}

/// The names for what the theorem's formulas share.
pub(crate) fn notation(checker: &Checker, theorem: &Theorem, position: &[String]) -> Notation {
    let rules = theorem.solved_rules();
    let subjects = theorem.claims().iter().map(Claim::expr).chain(theorem.solution().exprs());
    // A strategy's numbers are one subject, so that what they share is named.
    let cases = theorem.statement().plans.iter().flat_map(|plan| &plan.cases);
    let moves: Vec<Expr> = cases
        .map(|case| Expr::call(Function::Gcd, plan::as_named(rules, case).parts.concat()))
        .collect();
    let subjects = subjects.chain(&moves);
    let value = value_to_prove(checker, theorem).or_else(|| claims::pile_value(theorem));
    Notation::new(rules, position, &subjects.collect::<Vec<_>>(), value.as_ref())
}

/// The proof of the values of one pile, for a theorem about several.
pub(crate) fn of_one_pile(writer: &Writer, theorem: &Theorem) -> Writing {
    let writing = of_values(writer, theorem, true);
    if is_searched(theorem) { searched(writing) } else { writing }
}

fn write(writer: &Writer, theorem: &Theorem, states_table: bool) -> Writing {
    let rules = writer.checker.rules;
    let unless_searched = |writing| if is_searched(theorem) { searched(writing) } else { writing };
    match (theorem.solution(), theorem.summed_piles()) {
        (Solution::MisereNim, _) => {
            let mut writing = piles::misere_nim(rules);
            claims::of_known_rule(writer, theorem, &mut writing.proof, &mut writing.rests_on);
            writing
        }
        (Solution::Table(table), _) if let Certificate::Quotient(piles) = theorem.argument() => {
            let mut writing = misere::lone_by_quotient(piles);
            claims::of_table(theorem, table, theorem.claims(), &mut writing);
            writing
        }
        _ if let Certificate::LikeNim(piles) = theorem.argument() => {
            let mut writing = misere::lone_like_nim(piles, &writer.checker.budget);
            claims::of_known_rule(writer, theorem, &mut writing.proof, &mut writing.rests_on);
            writing
        }
        (_, Piles::One) if rules.splits() && !has_values(rules) => {
            unless_searched(without_strategy())
        }
        (_, Piles::One) => unless_searched(of_one_position(writer, theorem, states_table)),
        _ if !is_searched(theorem)
            && let Some(writing) = piles::two_directly(writer, theorem) =>
        {
            writing
        }
        _ => piles::sprague_grundy(writer, of_one_pile(writer, theorem), theorem),
    }
}

/// A window that recurs only because the positions end is a search of them all.
fn is_searched(theorem: &Theorem) -> bool {
    matches!(theorem.argument(), Certificate::Search { .. })
        || matches!(theorem.solution(), Solution::Table(table) if table.is_finite())
}

/// The same strategy, with a finite search for its proof.
fn searched(writing: Writing) -> Writing {
    let (mut proof, mut rests_on) = (Document::default(), RestsOn::default());
    proof.paragraph(format!(
        "There are only finitely many positions, and the theorem holds of each. {}",
        rests_on.computed("a search of every position, working back from those with no move")
    ));
    Writing { proof, rests_on, ..writing }
}

/// Where moves leave sums, and there are no values to add up.
fn without_strategy() -> Writing {
    let mut writing = Writing::default();
    writing.strategy.paragraph(
        "The theorem names no move. It gives the type of a lone position, but a move may leave \
         several, whose types do not tell who wins their sum.",
    );
    writing.strategy.tip("`grundy solve` finds a winning move by search.");
    writing
}

fn method_name(theorem: &Theorem) -> String {
    let own = match theorem.argument() {
        Certificate::Induction { .. } | Certificate::Instance { .. } => "induction",
        Certificate::Halving { .. } => "induction, with a mirror strategy",
        Certificate::Window(_) if !is_searched(theorem) => "a repeated window",
        Certificate::GuySmith(_) => "the Guy-Smith periodicity theorem",
        Certificate::Window(_) | Certificate::Search { .. } => "search of every position",
        Certificate::Bouton => return "Bouton's theorem".to_owned(),
        Certificate::Quotient(_) => misere::BY_QUOTIENT,
        Certificate::LikeNim(_) => misere::LIKE_NIM,
        Certificate::CutCake { .. } => "the value of Cut-Cake",
        Certificate::Sum { .. } | Certificate::Corollary { .. } => "an earlier theorem",
    };
    if theorem.summed_piles() == Piles::One {
        own.to_owned()
    } else {
        format!("{own} and Sprague-Grundy")
    }
}

/// The theorem about a lone position, and how its claims follow.
fn of_one_position(writer: &Writer, theorem: &Theorem, states_table: bool) -> Writing {
    let states_values =
        states_table || theorem.claims().iter().any(|claim| matches!(claim, Claim::Value(_)));
    let as_stated = stated_losing(writer.checker, theorem)
        .and_then(|losing| of_types(writer, theorem, &losing));
    let (mut writing, is_by_values) = match (as_stated, theorem.solution()) {
        (Some(writing), solution)
            if writing.is_shown() || matches!(solution, Solution::Losing(_)) =>
        {
            (writing, false)
        }
        // What the solution itself says may be easier to show.
        (Some(writing), solution) => match of_values(writer, theorem, true) {
            other
                if matches!(solution, Solution::Value(_))
                    && !other.is_shown()
                    && !states_values =>
            {
                (writing, false)
            }
            // A strategy that points to the dropped proof is dropped with it.
            other if writing.points_to_proof || theorem.statement().plans.is_empty() => {
                (other, true)
            }
            other => (Writing { strategy: writing.strategy, ..other }, true),
        },
        (None, stronger @ Solution::Losing(losing)) => {
            let mut writing = of_types(writer, theorem, losing).unwrap_or_else(without_strategy);
            claims::prove_more(writer, theorem, stronger, &mut writing);
            (writing, false)
        }
        (None, Solution::Wins { left, right }) => {
            let mut writing = induction::of_partizan_types(writer, theorem, [left, right]);
            claims::of_partizan_types(writer, theorem, &mut writing);
            (writing, false)
        }
        (None, solution) => {
            let mut writing = of_values(writer, theorem, true);
            if let Solution::Value(value) = solution {
                writing.strategy = induction::strategy_by_values(writer, theorem, value);
            }
            (writing, true)
        }
    };
    if states_values && (!is_by_values || theorem.values().is_some()) {
        writing.append(of_values(writer, theorem, false));
    }
    writing
}

/// A proof that the P-positions are `losing`, if one about types alone will do.
fn of_types(writer: &Writer, theorem: &Theorem, losing: &Expr) -> Option<Writing> {
    if writer.checker.rules.splits() {
        return halves::by_mirroring(writer, theorem, losing);
    }
    wythoff::write(writer, losing)
        .or_else(|| Some(induction::of_types(writer, theorem, losing, &theorem.measure())))
}

/// The proof of a table, a formula for values or an automaton. It `stands_alone` unless
/// it follows a proof of the types.
fn of_values(writer: &Writer, theorem: &Theorem, stands_alone: bool) -> Writing {
    let pile = theorem.values().filter(|_| !stands_alone).unwrap_or(theorem);
    let is_of_sum = matches!(theorem.summed_piles(), Piles::Count(_));
    let is_about = |claim: &Claim| match claim {
        Claim::Value(_) => !stands_alone || theorem.values().is_none(),
        Claim::Type(..) => stands_alone,
    };
    let is_due = |claim: &&Claim| !is_of_sum && is_about(claim);
    let due: Vec<Claim> = theorem.claims().iter().filter(is_due).cloned().collect();
    let by_formula = |value: &Expr| {
        let mut writing = induction::of_values(writer, theorem, value, stands_alone);
        if due.iter().any(|claim| *claim != Claim::Value(value.clone())) {
            claims::prove_more(writer, theorem, &Solution::Value(value.clone()), &mut writing);
        }
        writing
    };
    match pile.solution() {
        Solution::Table(table) => {
            let formula = claims::pile_value(theorem);
            let short = formula.as_ref().filter(|value| remainders::remainders_of(value).is_some());
            let mut writing = periodic::of_table(pile, table);
            if let Some(direct) = short.map(by_formula).filter(Writing::is_shown) {
                return Writing { strategy: writing.strategy, ..direct };
            }
            let claims = formula
                .filter(|_| is_of_sum)
                .map_or(due.clone(), |value| vec![Claim::Value(value)]);
            claims::of_table(pile, table, &claims, &mut writing);
            writing
        }
        Solution::Value(own) => {
            by_formula(&value_to_prove(writer.checker, theorem).unwrap_or(own.clone()))
        }
        Solution::Automaton { automaton, output } => {
            let mut writing = automaton::of_automaton(writer, pile, automaton, *output);
            if !due.is_empty() {
                let agrees =
                    writing.rests_on.decided("the claim as stated agrees with the automaton");
                writing.proof.step("The claim.", agrees);
            }
            writing
        }
        _ => Writing::default(),
    }
}
