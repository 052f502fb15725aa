//! Any number of partizan piles, against a search of a few.

use grundy_core::Budget;
use grundy_expr::Expr;
use grundy_kernel::pile_values::{AnyPiles, PileValue};
use grundy_kernel::{Decider, check};
use grundy_rulebook::{Axes, Game, Rulebook};
use grundy_rules::{CompiledGame, RuleSolver, Rules};

use super::{Case, claims, holds};

/// Each claim must be true of every list of up to three small piles.
fn assert_true(text: &str, claims: &[String]) {
    let book =
        Rulebook::parse("game list\nposition {piles}\nmove {a, ...} -> {...}", None).unwrap();
    let list = Game::new(book.into(), &[]).unwrap();
    let game = CompiledGame::new(Rules::parse(text, None).unwrap()).unwrap();
    let mut solver = RuleSolver::new(&game, &Budget::default());
    let axes = Axes { names: Vec::new(), width: 0, counts_words: false };
    for (count, code) in
        (1..=3).flat_map(|count| (0..7_u64.pow(count)).map(move |code| (count, code)))
    {
        let piles: Vec<u64> = (0..count).map(|at| code / 7_u64.pow(at) % 7).collect();
        if !piles.is_sorted() || !piles.iter().all(|&pile| solver.is_legal(&[pile]).unwrap()) {
            continue;
        }
        let actual =
            solver.outcome_of_sum(&piles.chunks(1).collect::<Vec<_>>()).unwrap().to_string();
        let state = list.start_at(&piles).unwrap().unwrap();
        for claim in claims {
            let (name, condition) = claim.split_once(" iff ").unwrap();
            assert_eq!(
                holds(&list, &axes, condition, &state, &[]),
                name == actual,
                "{claim} at {piles:?} in\n{text}"
            );
        }
    }
}

#[test]
fn piles_that_are_numbers_add_up() {
    let games = [
        "left n - 1",
        "left n - 1 if even(n)\nright n - 1 if odd(n)",
        "left n - 2 if even(n)\nright n - 2 if odd(n)",
        "left k and n - k for k in 1..n - 1 if even(n)\nright n - 2 if odd(n)",
        "move n - 2 * k for k in 1..n if even(n)\nright n - 2 if odd(n)",
        "where n >= 1\nends when n == 3\nright n - k for k in 1..2",
    ];
    for moves in games {
        let mut case = Case::new(&format!("game g\nposition n\n{moves}"));
        let found = case.prove(None, Some("any"));
        assert_eq!(found["status"], "proved", "{moves}\n{found}");
        assert_true(&case.text, &claims(&found));
        assert_eq!(
            case.prove(Some(&claims(&found)[0]), Some("any"))["status"],
            "proved",
            "{moves}"
        );
        assert_eq!(
            case.prove(Some("L iff len(piles) == 2"), Some("any"))["status"],
            "refuted",
            "{moves}"
        );
    }
}

#[test]
fn piles_that_are_no_numbers_are_taken_as_one_list() {
    let even_against_odd =
        "left n - k for k in 1..n if even(k)\nright n - k for k in 1..n if odd(k)";
    for moves in [even_against_odd, "left n - 1\nright n - 2"] {
        let mut case = Case::new(&format!("game g\nposition n\n{moves}"));
        let found = case.prove(None, Some("any"));
        assert_eq!(found["status"], "proved", "{moves}\n{found}");
        assert_true(&case.text, &claims(&found));
    }
}

#[test]
fn values_of_random_piles_are_true() {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(16), 0);
    for _ in 0..60 {
        let mut text = "game g\nposition n".to_owned();
        for mover in ["left", "right"] {
            let test = ["even(n)", "odd(n)", "n % 3 == 1", "n % 3 != 1", "n < 4", "n > 2"]
                [random.usize(..6)];
            text += &format!("\n{mover} n - {} if {test}", random.u8(1..=3));
        }
        let budget = Budget::default();
        if let Some(theorem) =
            grundy_prove::pile_values::find(&Rules::parse(&text, None).unwrap(), &budget).unwrap()
        {
            assert_true(&text, &grundy_prose::Report::of_pile_values(&theorem, &budget).claims());
            proved += 1;
        }
    }
    assert!(proved >= 10, "{proved}");
}

#[test]
fn the_kernel_refuses_values_that_nearly_hold() {
    let is_accepted = |moves: &str, numerator: Expr, halvings, nimber: Expr| {
        let piles = AnyPiles(Rules::parse(&format!("game g\nposition n\n{moves}"), None).unwrap());
        let value = PileValue { numerator, halvings, nimber };
        check(&piles, value, vec![Expr::name("n")], &mut Decider::new(&Budget::default())).is_ok()
    };
    let (n, zero) = (|| Expr::name("n"), || Expr::from(0));
    assert!(is_accepted("left n - 1", n(), 0, zero()));
    assert!(!is_accepted("left n - 1", n() * 2, 0, zero()));
    assert!(!is_accepted("left n - 1", n(), 1, zero()));
    assert!(!is_accepted("left n - 1\nmisere", n(), 0, zero()));
    assert!(!is_accepted("left n - 1\nright 0 if n == 1000", n(), 0, zero()));
    assert!(!is_accepted("left n - 1 if n != 1000", n(), 0, zero()));
    assert!(is_accepted("move k for k in 0..n - 1", zero(), 0, n()));
    assert!(!is_accepted("left k for k in 0..n - 1\nright n - 1", zero(), 0, n()));
}

#[test]
fn vast_piles_are_solved_by_their_values() {
    let mut case = Case::new(
        "game g\nposition n\nmove n - 2 * k for k in 1..n if even(n)\nright n - 2 if odd(n)",
    );
    assert_eq!(case.solve("g(10^27, 10^26, 10^25 + 1)")["type"], "R");
    let many = (0..10_000).map(|at| (2 * at).to_string()).collect::<Vec<_>>().join(", ");
    assert_eq!(case.solve(&format!("g({many})"))["type"], "P");
    let answer = case.solve("g(10^27, 10^26, 6, 1)");
    assert_eq!((&answer["type"], &answer["method"]), (&"N".into(), &"theorem".into()));
    for player in ["left", "right"] {
        assert_eq!(
            case.solve(answer["winning_moves"][player][0]["to"].as_str().unwrap())["type"],
            "P"
        );
    }
}
