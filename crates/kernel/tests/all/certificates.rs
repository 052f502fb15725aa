//! Each way to show that a solution is right.

use grundy_core::Budget;
use grundy_heaps::Code;
use grundy_kernel::conditions::{position, total};
use grundy_kernel::consequences::Choice;
use grundy_kernel::methods::{HeapPeriod, Window, cutcake};
use grundy_kernel::{
    Certificate, Label, Piles, Repeat, RepeatingTable, Solution, Statement, Target,
};

use crate::{
    BRICKS, KAYLES, NIM, by_induction, checked, claim, condition, follows, rules, solution, solves,
    term,
};

fn values(codes: &[i64], preperiod: usize) -> RepeatingTable {
    let entries = codes.iter().map(|&code| Some(Target::Values.label(code))).collect();
    RepeatingTable { preperiod, period: codes.len() - preperiod, entries }
}

#[test]
fn an_induction_needs_the_right_solution_and_play_that_ends() {
    assert!(by_induction(BRICKS, "P iff n % 3 == 0").is_some());
    assert!(by_induction(BRICKS, "value = n % 3").is_some());
    for wrong in [
        "P iff n % 3 == 0 and n != 3 * 10^9",
        "value = 2 * n % 3",
        "P iff n % 3 == 0 * (1 / n)",
        "P iff n % 3 == 0 * k",
    ] {
        assert!(by_induction(BRICKS, wrong).is_none(), "{wrong}");
    }
    for other in ["\nmisere", "\nmove n + 1 if n == 10^20", "\nmove n - 1 if 1 / (n - 99) > 5"] {
        assert!(by_induction(&format!("{BRICKS}{other}"), "P iff n % 3 == 0").is_none(), "{other}");
    }
    for measure in [vec![], vec![term("n / 2")], vec![term("n - 5")], vec![term("n + k")]] {
        assert!(
            solves(
                BRICKS,
                solution("P iff n % 3 == 0"),
                Certificate::Induction { measure, moves: Vec::new() }
            )
            .is_none()
        );
    }
    // True, but the types of two rows do not give the type of their sum.
    assert!(by_induction(KAYLES, "P iff n == 0").is_none());
}

#[test]
fn the_moves_that_an_induction_names_must_be_enough_and_excuse_no_others() {
    let holds = |game: &str, stated: &str, moves: &[(usize, &[&str])]| {
        let choice = |&(rule, values): &(usize, &[&str])| Choice {
            rule,
            values: values.iter().copied().map(term).collect(),
        };
        let moves = moves.iter().map(choice).collect();
        solves(game, solution(stated), Certificate::Induction { measure: vec![term("n")], moves })
            .is_some()
    };
    assert!(holds(BRICKS, "P iff n % 3 == 0", &[(0, &["n % 3"])]));
    assert!(holds(BRICKS, "P iff n % 3 == 0", &[(0, &["1"]), (0, &["2"])]));
    assert!(!holds(BRICKS, "P iff n % 3 == 0", &[(0, &["1"])]));
    assert!(!holds(BRICKS, "P iff n % 3 == 0", &[(1, &["n % 3"])]));
    assert!(!holds(BRICKS, "P iff n % 3 == 0", &[(0, &[])]));
    // A move that is not legal serves nothing, and one that is not named is still a move.
    assert!(!holds(BRICKS, "P iff n % 4 == 0", &[(0, &["n % 4"])]));
    assert!(!holds(NIM, "P iff n % 3 == 0", &[(0, &["n % 3"])]));
    let partizan = "position n\nleft n - 1\nright n - 2";
    let wins = Solution::Wins { left: condition("n % 3 != 0"), right: condition("n % 3 != 0") };
    let moves = [0, 1].map(|rule| Choice { rule, values: Vec::new() }).into();
    assert!(
        solves(partizan, wins, Certificate::Induction { measure: vec![term("n")], moves })
            .is_none()
    );
}

#[test]
fn halving_needs_twins_in_an_impartial_game_of_normal_play() {
    let holds = |game: &str, stated: &str| {
        let measure = vec![total(position(&rules(game)))];
        solves(game, solution(stated), Certificate::Halving { measure }).is_some()
    };
    let bar = "position (a, b)\nwhere a >= 1 and b >= 1\n\
        move (k, b) and (a - k, b) for k in 1..a - 1\nmove (a, k) and (a, b - k) for k in 1..b - 1";
    assert!(holds(KAYLES, "P iff n == 0"));
    assert!(holds(bar, "P iff odd(a) and odd(b)"));
    for wrong in
        ["P iff a == 1 and b == 1", "P iff odd(a)", "P iff odd(a + b)", "value = (a * b + 1) % 2"]
    {
        assert!(!holds(bar, wrong), "{wrong}");
    }
    for other in [
        format!("{KAYLES}\nmisere"),
        format!("{KAYLES}\nleft n - 5"),
        format!("{KAYLES} if n != 10^9"),
        format!("{KAYLES}\nmove n + 1 if n == 10^9"),
        // The third part is left over.
        "position n\nmove a and a and a for a in 0..n / 3 if n - 3a in 1..3".to_owned(),
    ] {
        assert!(!holds(&other, "P iff n == 0"), "{other}");
    }
    // Two N-positions may make a P-position, as 1 and 1 do from 2.
    assert!(!holds("position n\nmove 0 if n == 1\nmove 1 and 1 if n == 2", "P iff n != 1"));
}

#[test]
fn an_instance_is_of_the_same_rules_and_formula() {
    let general = by_induction(
        "game g(m)\nposition n\nwhere m >= 6\nmove n - k for k in 1..m",
        "P iff n % (m + 1) == 0",
    )
    .unwrap();
    let holds = |most: &str, stated: &str, number: i32, measure: &str| {
        let instance = Certificate::Instance {
            general: general.clone(),
            numbers: vec![number.into()],
            measure: vec![term(measure)],
        };
        solves(&format!("position n\nmove n - k for k in 1..{most}"), solution(stated), instance)
            .is_some()
    };
    assert!(holds("10^6", "P iff n % 1000001 == 0", 1_000_000, "n"));
    assert!(!holds("10^6", "P iff n % 1000000 == 0", 1_000_000, "n"));
    assert!(!holds("10^6 + 1", "P iff n % 1000001 == 0", 1_000_000, "n"));
    assert!(!holds("10^6", "P iff n % 1000001 == 0", 1_000_000, "n / 2"));
    assert!(!holds("3", "P iff n % 4 == 0", 3, "n"));
}

#[test]
fn a_window_must_recur_and_decide_what_follows() {
    let right = Window { reach: 2, from: 2, unit: 1, shift: 3 };
    let holds = |game: &str, table: RepeatingTable, window| {
        solves(game, Solution::Table(table.into()), Certificate::Window(window)).is_some()
    };
    assert!(holds(BRICKS, values(&[0, 1, 2], 0), right));
    for wrong in [values(&[0, 1, 1], 0), values(&[0, 1, 2, 0, 1, 2], 0), values(&[0, 1, 2, 0], 1)] {
        assert!(!holds(BRICKS, wrong, right));
    }
    for wrong in [
        Window { reach: 1, ..right },
        Window { shift: 4, ..right },
        Window { shift: 0, ..right },
        Window { unit: 2, ..right },
        Window { from: 1, ..right },
    ] {
        assert!(!holds(BRICKS, values(&[0, 1, 2], 0), wrong), "{wrong:?}");
    }
    assert!(!holds(
        "position n\nmove n - k for k in 1..2 if n != 10^9",
        values(&[0, 1, 2], 0),
        right
    ));
    assert!(!holds(&format!("{BRICKS}\nmisere"), values(&[0, 1, 2], 0), right));
}

#[test]
fn guy_and_smith_need_the_code_of_these_very_rules() {
    let period = |digits: &[u8]| {
        HeapPeriod::search(Code::new(digits.to_vec()), None, &Budget::default(), &mut 0)
            .unwrap()
            .unwrap()
    };
    let (kayles, other) = (period(&[0, 7, 7]), period(&[0, 0, 7]));
    let holds = |game: &str, table: &RepeatingTable, period: &HeapPeriod| {
        solves(game, Solution::Table(table.clone().into()), Certificate::GuySmith(period.clone()))
            .is_some()
    };
    let mut table = kayles.table(&rules(KAYLES)).unwrap();
    assert_eq!(table.repeat(), Repeat { preperiod: 71, period: 12 });
    assert!(holds(KAYLES, &table, &kayles));
    assert!(!holds(KAYLES, &other.table(&rules(KAYLES)).unwrap(), &other));
    assert!(!holds(&format!("{KAYLES} if n != 10^9"), &table, &kayles));
    assert!(!holds(&format!("{KAYLES}\nmisere"), &table, &kayles));

    let mut renamed = grundy_rules::octal("0.07").unwrap();
    renamed.code = Some("0.77".into());
    let statement = Statement::of(Solution::Table(table.clone().into()));
    assert!(checked(&renamed, statement, Certificate::GuySmith(kayles.clone())).is_none());

    table.entries[80] = Some(Label::Value(9.into()));
    assert!(!holds(KAYLES, &table, &kayles));
}

#[test]
fn a_search_must_reach_every_position() {
    let holds = |game: &str, stated| {
        solves(game, solution(stated), Certificate::Search { measure: Vec::new() }).is_some()
    };
    let finite = format!("{KAYLES}\nmisere\nwhere n <= 8");
    assert!(holds(&finite, "P iff n in {1, 4}"));
    assert!(!holds(&finite, "P iff n in {1, 4, 8}") && !holds(&finite, "value = n"));
    assert!(!holds(BRICKS, "P iff n % 3 == 0"));
    assert!(!holds("position n\nwhere n <= 3\nmove 3 - n", "P iff n < 2"));
}

#[test]
fn boutons_rule_is_only_for_misere_nim() {
    let holds = |game: String| solves(&game, Solution::MisereNim, Certificate::Bouton).is_some();
    assert!(holds(format!("{NIM}\nmisere")));
    assert!(!holds(NIM.into()) && !holds(format!("{NIM} if k != 10^9\nmisere")));
    // One pile of this game has Nim's types, which an induction could show.
    let like_nim = "position n\nmisere\nmove 0 if n == 1\nmove 1 if n > 1";
    assert!(by_induction(like_nim, "P iff n == 1").is_some());
    assert!(
        solves(
            like_nim,
            Solution::MisereNim,
            Certificate::Induction { measure: vec![term("n")], moves: Vec::new() }
        )
        .is_none()
    );
}

#[test]
fn cut_cake_is_recognised_by_its_moves() {
    let cake = "position (a, b)\nwhere a >= 1 and b >= 1\nleft (a, k) and (a, b - k) for k in 1..b - 1\nright (k, b) and (a - k, b) for k in 1..a - 1";
    let theorem = |game: &str, stated, left_cuts| {
        solves(game, cutcake::solution(&rules(cake), stated), Certificate::CutCake { left_cuts })
    };
    assert!(theorem(cake, 0, 1).is_none() && theorem(cake, 0, 0).is_none());
    assert!(theorem(&format!("{cake} if a != 10^9"), 1, 1).is_none());
    assert!(theorem(&format!("{cake}\nmisere"), 1, 1).is_none());
    let right = theorem(cake, 1, 1).unwrap();
    assert!(follows(&right, |statement| statement
        .claims
        .push(claim("P iff log(2, a) == log(2, b)"))));
    assert!(!follows(&right, |statement| statement.claims.push(claim("P iff a == b"))));
}

#[test]
fn only_values_of_the_same_pile_add_up() {
    let holds = |game: &str, pile: &str, piles, stated: &str| {
        let pile = by_induction(BRICKS, pile).unwrap();
        let statement = Statement {
            piles,
            claims: vec![claim(stated)],
            ..Statement::of(pile.solution().clone())
        };
        checked(&rules(game), statement, Certificate::Sum { pile }).is_some()
    };
    let (value, two) = ("value = n % 3", Piles::Count(2));
    assert!(
        holds(BRICKS, value, two, "P iff n1 % 3 == n2 % 3")
            && holds(BRICKS, value, Piles::Any, value)
    );
    assert!(
        !holds(BRICKS, value, two, "P iff n1 == n2")
            && !holds(NIM, value, two, "P iff n1 % 3 == n2 % 3")
    );
    assert!(!holds(BRICKS, value, Piles::Any, "P iff n % 3 == 0"));
    assert!(!holds(BRICKS, "P iff n % 3 == 0", two, "P iff n1 % 3 == 0"));
    let one = by_induction(BRICKS, value).unwrap();
    assert!(
        !follows(&one, |statement| statement.piles = two)
            && !follows(&one, |statement| statement.piles = Piles::Any)
    );
}
