//! Seeded random rule files, against a minimax too plain to be wrong.

use std::collections::BTreeSet;
use std::time::Duration;

use grundy::{Engine, Limits, Outcome, Player};
use grundy_core::Budget;
use grundy_expr::{BigInt, Claim, Env, Expr};
use grundy_kernel::consequences::given::as_parts;
use grundy_kernel::consequences::{Aim, Case, Plan, When};
use grundy_kernel::{Label, Piles, Solution};
use grundy_prose::Report;
use grundy_prove::{Question, prove_and_explain};
use grundy_rules::Rules;
use grundy_rules::testing::{Features, Minimax, Sum, positions, random_rules};
use serde_json::json;

use crate::ask;

fn each_game(seeds: std::ops::Range<u64>, check: impl Fn(&mut Engine, &Rules, &mut Minimax, u64)) {
    for seed in seeds {
        let text = random_rules(seed, Features::ALL);
        let (rules, mut engine) = (Rules::parse(&text, None).unwrap(), Engine::new());
        engine.add_rules(&text).unwrap();
        println!("{text}");
        let to = if rules.splits() { [7, 3, 2] } else { [24, 7, 3] }[rules.dimension() - 1];
        check(&mut engine, &rules, &mut Minimax::new(&rules), to);
    }
}

#[test]
fn charts_agree() {
    each_game(0..200, |engine, rules, minimax, to| {
        let has_values = rules.is_impartial() && !rules.misere;
        let chart = ask(
            engine,
            json!({ "command": "chart", "subject": rules.name, "to": to, "values": has_values, "length": true }),
        );
        let mut expected = Vec::new();
        for at in positions(rules.dimension(), to) {
            if minimax.is_legal(&at) {
                let mut cell = json!({ "at": at, "type": minimax.outcome(&at) });
                if has_values {
                    cell["value"] = minimax.grundy(&at).to_string().into();
                }
                cell["length"] = minimax.play(&[at], Player::Left).1.into();
                expected.push(cell);
            }
        }
        expected
            .sort_by_key(|cell| serde_json::from_value::<Vec<u64>>(cell["at"].clone()).unwrap());
        assert_eq!((&chart["count"], &chart["cells"]), (&json!(expected.len()), &json!(expected)));
    });
}

#[test]
fn sums_are_solved_and_every_winning_move_wins() {
    each_game(200..400, |engine, rules, minimax, to| {
        let legal: Vec<_> = positions(rules.dimension(), to.min(5))
            .into_iter()
            .filter(|at| minimax.is_legal(at))
            .collect();
        let mut random = fastrand::Rng::with_seed(to);
        for count in [1, 1, 2, 2].into_iter().filter(|_| !legal.is_empty()) {
            let sum: Vec<_> = (0..count).map(|_| random.choice(&legal).unwrap().clone()).collect();
            let text =
                sum.iter().map(|part| rules.position_text(part)).collect::<Vec<_>>().join(" + ");
            let solved = ask(engine, json!({ "subject": text, "all_moves": true }));
            for (player, name, other) in
                [(Player::Left, "left", "right"), (Player::Right, "right", "left")]
            {
                assert_eq!(
                    solved[format!("{name}_first_wins")],
                    minimax.play(&sum, player).0,
                    "{text}"
                );
                let mut winning = 0;
                for (index, part) in sum.iter().enumerate() {
                    let after = |option: Vec<Vec<u64>>| {
                        [&sum[..index], &option, &sum[index + 1..]].concat()
                    };
                    let options = minimax.options(part, player).into_iter().map(after);
                    winning +=
                        options.filter(|after| !minimax.play(after, player.opponent()).0).count();
                }
                let moves = solved["winning_moves"][name].as_array().unwrap();
                assert!(
                    moves.len() >= winning && moves.is_empty() == (winning == 0),
                    "{text}: {solved}"
                );
                for made in moves {
                    let after = ask(engine, json!({ "subject": made["to"], "first": other }));
                    assert_eq!(after[format!("{other}_first_wins")], false, "{text}: {made}");
                }
            }
        }
    });
}

#[test]
fn every_proved_claim_agrees_with_search() {
    let proved = std::cell::Cell::new(0);
    each_game(400..480, |engine, rules, minimax, to| {
        engine.set_limits(Limits::default().time(Duration::from_millis(700)));
        let report = ask(engine, json!({ "command": "prove", "subject": rules.name }));
        for claim in
            report["claims"].as_array().unwrap().iter().filter(|_| report["status"] == "proved")
        {
            proved.set(proved.get() + 1);
            let claim = Claim::parse(claim.as_str().unwrap(), &rules.scope()).unwrap();
            for at in positions(rules.dimension(), to + to / 2) {
                let env = Env::of(&rules.position, &at);
                let agrees = !minimax.is_legal(&at)
                    || match &claim {
                        Claim::Type(outcome, set) => {
                            set.holds(&env).unwrap() == (minimax.outcome(&at) == *outcome)
                        }
                        Claim::Value(value) => {
                            value.evaluate(&env).unwrap() == minimax.grundy(&at).into()
                        }
                    };
                assert!(agrees, "{claim} at {at:?}");
            }
        }
    });
    assert!(proved.get() > 20);
}

/// That every case of `plan` leaves what is printed by a legal move, and does its duty.
/// Gives how many moves were made. As it holds at every position, it wins when played out.
fn play_out(plan: &Plan, rules: &Rules, to: u64) -> usize {
    let (Plan { duty, cases }, mut minimax, mut made) = (plan, Minimax::new(rules), 0);
    for (at, smaller) in positions(rules.dimension(), to)
        .into_iter()
        .flat_map(|at| (0..4_u32).map(move |v| (at.clone(), v)))
    {
        let wanted =
            if let Aim::Value { wanted, .. } = &duty.aim { wanted.as_name() } else { None };
        let env = Env::of(&rules.position, &at).with(wanted.unwrap_or("#"), BigInt::from(smaller));
        if !minimax.is_legal(&at) || wanted.is_none() && smaller > 0 {
            continue;
        }
        let options = minimax.options(&at, duty.player);
        let is_due = match wanted {
            Some(_) => smaller < minimax.grundy(&at),
            None => minimax.play(std::slice::from_ref(&at), duty.player).0,
        };
        assert_eq!(duty.from.holds(&env), Ok(is_due), "{duty:?} at {at:?}");
        let mut serves = |case: &Case| {
            let number = |term: &Expr| u64::try_from(term.evaluate(&env).unwrap()).ok();
            let left: Option<Sum> =
                case.parts.iter().map(|part| part.iter().map(number).collect()).collect();
            left.filter(|left| options.contains(left)).is_some_and(|left| match wanted {
                Some(_) => left.iter().fold(0, |sum, part| sum ^ minimax.grundy(part)) == smaller,
                None => !minimax.play(&left, duty.player.opponent()).0,
            })
        };
        if is_due && !options.is_empty() {
            let applies = |case: &&Case| !matches!(&case.when, When::If(test) if test.holds(&env) == Ok(false));
            let wins = match Plan::is_by_trial(cases) {
                true => cases.iter().any(&mut serves),
                false => cases.iter().find(applies).is_some_and(serves),
            };
            assert!(wins, "{plan:?} at {at:?}");
            made += 1;
        }
    }
    made
}

#[test]
fn the_strategies_and_claims_of_theorems_hold_in_play() {
    let mut played = BTreeSet::new();
    for seed in 0..600 {
        let text = random_rules(seed, Features { nonlinear: seed % 7 == 0, ..Features::ALL });
        let rules = Rules::parse(&text, None).unwrap();
        if rules.dimension() > 1 && seed % 5 != 0 || rules.dimension() > 2 {
            continue;
        }
        let piles = match seed % 3 {
            0 if rules.dimension() == 1 => Piles::Count(2),
            _ => Piles::One,
        };
        let mut question = Question::new(rules.clone()).with_piles(piles).unwrap();
        let sum = question.position.join(" + ");
        match seed % 4 {
            0 => question = question.with_restriction(&format!("{sum} <= 7")).unwrap(),
            1 => question = question.with_restriction(&format!("({sum}) % 3 != 1")).unwrap(),
            _ => {}
        }
        println!("{text}{piles:?} {:?}", question.restriction);
        let budget = Budget::default().with_time(Duration::from_millis(400));
        let judgement = prove_and_explain(&question, &budget).unwrap();
        let Some(theorem) = judgement.theorem() else { continue };
        let to = if rules.splits() { [7, 4] } else { [30, 9] }[question.position.len() - 1];

        let mut minimax = Minimax::new(&rules);
        for at in positions(question.position.len(), to) {
            let (env, sum) = (Env::of(&question.position, &at), as_parts(&rules, &at));
            if sum.iter().all(|part| minimax.is_legal(part))
                && question.restriction.iter().all(|within| within.holds(&env).unwrap())
            {
                let [left, right] = Player::BOTH.map(|first| minimax.play(&sum, first).0);
                for claim in theorem.claims() {
                    let actual = match claim {
                        Claim::Type(..) => Label::Type(Outcome::from_wins(left, right)),
                        Claim::Value(_) => Label::Value(minimax.grundy(&at).into()),
                    };
                    assert_eq!(actual.bears_out(claim, &env), Ok(true), "{claim} at {at:?}");
                }
            }
        }
        for plan in &theorem.statement().plans {
            let game = match plan.duty.aim {
                Aim::Reach(_) => theorem.played_rules().unwrap(),
                _ => theorem.solved_rules().clone(),
            };
            let kinds = [
                ("splitting", rules.splits()),
                ("misère", rules.misere),
                ("partizan", !rules.is_impartial()),
                ("restricted", question.restriction.is_some()),
                ("piles", piles != Piles::One),
            ];
            if play_out(plan, &game, to) > 0 {
                played.extend(kinds.into_iter().filter(|(_, has)| *has).map(|(kind, _)| kind));
            }
        }
        // The text names a move only if the theorem has one.
        let printed = Report::of(&question, &judgement, &budget).strategy.to_plain();
        let names_a_move = ["This leaves", "  - "].iter().any(|words| printed.contains(words));
        let is_cited = *theorem.solution() == Solution::MisereNim;
        assert!(!names_a_move || is_cited || !theorem.statement().plans.is_empty(), "{printed}");
    }
    assert_eq!(played.len(), 5, "{played:?}");
}
