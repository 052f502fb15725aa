//! Students' own proofs, checked step by step.

mod random;

use grundy::{Engine, Request};
use serde_json::{Value, json};

use crate::{ask, root};

/// A request for a proof of `claim`: its quantity, end, and what a move leaves; then its cases.
fn proof(game: &str, claim: &str, [quantity, end, after]: [&str; 3], cases: &[[&str; 2]]) -> Value {
    let cases: Vec<Value> =
        cases.iter().map(|[when, to]| json!({ "when": when, "move": to })).collect();
    let proof = json!({ "quantity": quantity, "end": end, "wins_at_end": false, "after": after, "cases": cases });
    json!({ "command": "prove", "subject": game, "claim": claim, "proof": proof })
}

/// With the value at each path replaced. `rules` is a rule file.
fn changed(request: &Value, changes: Value) -> Value {
    let mut request = request.clone();
    for (path, value) in changes.as_object().unwrap() {
        let place = path.split('.').fold(&mut request, |it, key| match key.parse::<usize>() {
            Ok(index) => &mut it[index],
            Err(_) => &mut it[key],
        });
        *place = value.clone();
    }
    request
}

fn review(mut request: Value) -> Value {
    let mut engine = Engine::new();
    if let Some(rules) = request.as_object_mut().unwrap().remove("rules") {
        request["subject"] = engine.add_rules(rules.as_str().unwrap()).unwrap().into();
    }
    ask(&mut engine, request)
}

fn bricks() -> Value {
    let page = std::fs::read_to_string(root().join("docs/code.md")).unwrap();
    serde_json::from_str(page.split("```json").nth(1).unwrap().split("```").next().unwrap())
        .unwrap()
}

fn two_piles() -> Value {
    let steps = ["the sum of the piles", "both piles are empty", "the piles are unequal"];
    let cases =
        [["n1 > n2", "take n1 - n2 from the first pile"], ["otherwise", "make the piles equal"]];
    changed(&proof("nim", "P iff the piles are equal", steps, &cases), json!({ "piles": 2 }))
}

fn take() -> Value {
    let steps = ["n", "0", "n is not a multiple of limit + 1"];
    proof(
        "take limit=3",
        "P iff n is a multiple of limit + 1",
        steps,
        &[["always", "take the remainder"]],
    )
}

#[test]
fn right_proofs_are_complete() {
    let xor = ["the total", "(0, 0, 0)", "the nim-sum is not 0"];
    let xor_cases = [
        ["n2 xor n3 < n1", "reduce n1 to n2 xor n3"],
        ["if n1 xor n3 < n2", "(n1, n1 xor n3, n3)"],
        ["Otherwise,", "take from the third pile so that the nim-sum is 0"],
    ];
    let chop = ["the number of squares", "1 x 1", "the board is not a square"];
    let chop_cases = [["rows > cols", "cut to a square"], ["cols > rows", "move to (rows, rows)"]];
    let race = "game race\nposition total\nmove total + k for k in 1..3\nwhere total <= 21";
    let to_21 = proof(
        "",
        "P iff total % 4 = 1",
        ["the total", "21", "total % 4 is not 1"],
        &[["total % 4 = 0", "add 1"], ["total % 4 = 2", "add 3"], ["total % 4 = 3", "add 2"]],
    );
    let stairs = ["n1 + 2n2 + 3n3", "all the piles are empty", "n1 ≠ n3"];
    let stairs_cases = [["n1 > n3", "take n1 - n3 from n1"], ["n1 < n3", "(n1, n2 + n3 - n1, n1)"]];
    let moore = proof(
        "moores-nim",
        "P iff the piles are equal",
        ["the total", "n3 = 0", "n1 < n3"],
        &[["always", "(n1, n1, n1)"]],
    );
    let misere = json!({
        "misere": true, "claim": "P iff n is one more than a multiple of 3", "proof.wins_at_end": true,
        "proof.after": "the remainder is 0 or 2", "proof.cases.0.when": "the remainder is 2",
    });
    let reworded = "game Steine\nposition (pile)\nmove pile - 2\nmove rest for rest in 0..pile if rest + 1 = pile";
    for request in [
        bricks(),
        changed(&bricks(), json!({ "rules": reworded })),
        changed(&bricks(), json!({ "subject": "take limit=2" })),
        changed(&bricks(), json!({ "claim": "You lose if n is a multiple of 3" })),
        changed(&bricks(), misere),
        two_piles(),
        take(),
        changed(
            &proof("nim", "P iff the nim-sum is 0", xor, &xor_cases),
            json!({ "piles": "any" }),
        ),
        proof(
            "chop",
            "The second player wins exactly when the board is a square",
            chop,
            &chop_cases,
        ),
        changed(&to_21, json!({ "rules": race, "proof.bound": "21" })),
        changed(&to_21, json!({ "rules": race, "proof.quantity": "21 − total" })),
        changed(
            &to_21,
            json!({
                "rules": race.replace("21", "22") + "\nmover loses when total = 22",
                "proof.bound": "22", "proof.end": "22", "proof.wins_at_end": true,
            }),
        ),
        changed(
            &proof("staircase-nim", "P iff n1 = n3", stairs, &stairs_cases),
            json!({ "piles": 3 }),
        ),
        changed(&moore, json!({ "piles": 3 })),
    ] {
        let review = review(request.clone());
        assert_eq!(review["complete"], true, "{request}\n{review:#}");
    }
}

#[test]
fn a_wrong_step_fails_alone_though_the_claim_is_true() {
    for (change, step, position, words) in [
        (json!({ "proof.quantity": "n % 3" }), 0, "bricks(3)", "goes from 0 to 2"),
        (json!({ "proof.quantity": "n - 1" }), 0, "bricks(0)", "below 0"),
        (json!({ "proof.quantity": "10 / n" }), 0, "bricks(1)", "cannot be worked out"),
        (
            json!({ "proof.quantity": "0 - n", "proof.bound": "-5" }),
            0,
            "bricks(1)",
            "above your bound",
        ),
        (json!({ "proof.end": "n is 0 or 1" }), 1, "bricks(1)", "not over"),
        (json!({ "proof.end": "n < 0" }), 1, "bricks(0)", "left it out"),
        (json!({ "proof.wins_at_end": true }), 1, "bricks(0)", "the player to move loses"),
        (json!({ "proof.after": "the remainder is 2" }), 2, "bricks(3)", "leaves 1 chip"),
        (json!({ "proof.after": "n > 0" }), 2, "bricks(3)", "also true of 3 chips"),
        (json!({ "proof.cases.0.move": "take 2" }), 3, "bricks(1)", "the rules"),
        (json!({ "proof.cases.1.move": "take 1" }), 4, "bricks(2)", "leaves 1 chip"),
        (json!({ "proof.cases.1.move": "take 1 or 2" }), 4, "bricks(2)", "may leave 1 chip"),
        (
            json!({ "proof.cases.1.when": "n % 3 = 2 and n != 3000000000002" }),
            5,
            "bricks(3000000000002)",
            "missing",
        ),
    ] {
        let review = review(changed(&bricks(), change.clone()));
        for (at, verdict) in review["steps"].as_array().unwrap().iter().enumerate() {
            assert_eq!(
                verdict["status"],
                if at == step { "fails" } else { "accepted" },
                "{change}\n{verdict}"
            );
        }
        let verdict = &review["steps"][step];
        assert_eq!(verdict["position"]["text"], position, "{change}");
        assert!(verdict["says"].as_str().unwrap().contains(words), "{change}\n{verdict}");
        assert_eq!(review["complete"], false);
    }
}

fn says(request: &Value, change: Value, step: usize) -> String {
    let verdict = &review(changed(request, change))["steps"][step];
    format!(
        "{}: {} {}",
        verdict["status"].as_str().unwrap(),
        verdict["says"].as_str().unwrap(),
        verdict["notes"]
    )
}

#[test]
fn cases_that_are_missing_empty_or_circular_are_told() {
    let (blank, always) =
        (json!({}), json!([{ "when": "always", "move": "make the piles equal" }]));
    for (request, change, step, words) in [
        (
            bricks(),
            json!({ "proof.cases.1": blank }),
            4,
            "positions where n leaves remainder 2 when divided by 3, for example 2 chips",
        ),
        (two_piles(), json!({ "proof.cases.1": blank }), 4, "for example piles of 0 and 1"),
        (
            bricks(),
            json!({ "proof.cases.0.when": "n is a multiple of 3" }),
            3,
            "idle: This case is empty: it takes in losing",
        ),
        (
            bricks(),
            json!({ "proof.cases.0.when": "n < 0" }),
            3,
            "idle: This case is empty: no winning",
        ),
        (
            bricks(),
            json!({ "proof.cases.0": { "when": "otherwise", "move": "take n % 3" } }),
            4,
            "nothing over",
        ),
        (
            bricks(),
            json!({ "proof.cases.0.when": "n % 3 < 2" }),
            3,
            "also takes in losing positions, such as 0 chips",
        ),
        (
            bricks(),
            json!({ "proof.cases.0.when": "n is blue" }),
            4,
            "blank: This needs the condition of case 1",
        ),
        (two_piles(), json!({ "proof.cases": always }), 3, "idle: That is where to go"),
    ] {
        let said = says(&request, change, step);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_false_claim_is_blamed_however_late_it_fails() {
    let late = "game late\nposition n\nmove n - k for k in 1..2\nmove 0 if n = 999999999999";
    let far =
        json!({ "subject": "nim", "claim": "P iff n = 0 or n = 10^12", "proof.after": "n > 0" });
    for (change, step, position) in [
        (json!({ "rules": late }), 2, "late(999999999999)"),
        (far, 2, "nim(1000000000000)"),
        (
            json!({ "claim": "P iff n % 6 = 0", "proof.cases.1.move": "move to n - n % 6", "proof.cases.0.when": "n < 3" }),
            4,
            "bricks(3)",
        ),
        (json!({ "misere": true, "proof.wins_at_end": true }), 1, "bricks(0)"),
    ] {
        let verdict = &review(changed(&bricks(), change))["steps"][step];
        assert_eq!(verdict["position"]["text"], position, "{verdict}");
        assert!(verdict["says"].as_str().unwrap().contains("the claim must change"), "{verdict}");
    }
}

#[test]
fn a_claim_that_names_a_parameter_needs_steps_for_all_its_values() {
    let review = review(changed(&take(), json!({ "proof.cases.0.move": "take n % 4" })));
    assert_eq!(review["steps"][3]["status"], "fails");
    assert_ne!(review["steps"][3]["position"]["numbers"][1], "3");
    assert!(review["notes"][0].as_str().unwrap().contains("every value of limit"), "{review}");
}

#[test]
fn a_claim_that_fails_only_where_nobody_can_move_is_told_how_to_leave_that_out() {
    let claim = "P iff n is 1 more than a multiple of limit + 1";
    let misere = json!({ "misere": true, "proof.wins_at_end": true, "proof.check": ["base"] });
    let base = |claim: &str| {
        review(changed(&changed(&take(), misere.clone()), json!({ "claim": claim })))["steps"][0]
            .clone()
    };
    let says = base(claim)["says"].to_string();
    let addition = says.split(['“', '”']).nth(1).expect(&says);
    assert_eq!(base(&format!("{claim} {addition}"))["status"], "accepted");
}

#[test]
fn a_step_that_was_only_tested_is_not_accepted() {
    let rules =
        "game primes\nposition n\nmove n - k for k in 1..n if sum(d for d in divisors(k)) <= k + 1";
    let request = proof("", "P iff 4 divides n", ["n", "0", "n % 4 != 0"], &[]);
    let review = review(changed(&request, json!({ "rules": rules, "proof.check": ["moves"] })));
    assert_eq!(review["steps"][0]["status"], "tested");
    assert_eq!(review["complete"], false);
}

#[test]
fn a_proof_is_not_complete_unless_every_step_was_checked() {
    let some = json!({ "proof.check": ["ends", "base", "moves", { "case": 0 }, "cover"] });
    assert_eq!(review(changed(&bricks(), some))["complete"], false);
}

#[test]
fn hints_follow_the_rules_and_the_claim() {
    let hints = |request: &Value, step: Value| {
        let asked = changed(request, json!({ "proof.check": [], "proof.hints": [step] }));
        serde_json::from_value::<Vec<String>>(review(asked)["hints"][0]["hints"].clone()).unwrap()
    };
    for (request, step, last) in [
        (two_piles(), json!("ends"), "n1 + n2"),
        (two_piles(), json!("base"), "n1 is 0"),
        (bricks(), json!("moves"), "divided by 3"),
        (bricks(), json!({ "case": 1 }), "take 2"),
        (two_piles(), json!("cover"), "one for the rest"),
    ] {
        let hints = hints(&request, step);
        assert!(
            hints.len() == 3 && hints[2].contains(last) && !hints[0].contains(last),
            "{hints:?}"
        );
    }
    let even = changed(&bricks(), json!({ "claim": "P iff n is even" }));
    assert!(hints(&even, json!("moves")).concat().contains("A move from 2 chips leaves 0 chips"));
}

#[test]
fn games_out_of_reach_say_why() {
    for (game, why) in [
        ("kayles", "split"),
        ("cutcake", "different moves"),
        ("hex", "picture"),
        ("tic-tac-toe", "picture"),
        ("nimble", "any number of piles"),
        ("subtraction", "set"),
    ] {
        let review = review(changed(&bricks(), json!({ "subject": game })));
        assert!(review["checkable"] == false && review["complete"] == false, "{game}");
        assert!(review["notes"][0].as_str().unwrap().contains(why), "{review}");
    }
}

#[test]
fn bad_input_is_a_verdict_on_its_step_or_a_clear_error() {
    for text in ["", "(", "banana", "n = = 3", "<b>", "m > 1", "🙂", &"(".repeat(5000)] {
        let mut request =
            proof("bricks", "P iff 3 divides n", [text; 3], &[[text, "take 1"], ["n > 0", text]]);
        request["proof"]["check"] = json!(["ends", "base", "moves", { "case": 0 }, { "case": 1 }]);
        let status = if text.is_empty() { "blank" } else { "unread" };
        for verdict in review(request)["steps"].as_array().unwrap() {
            assert_eq!(verdict["status"], status, "{text}: {verdict}");
        }
    }
    assert!(says(&bricks(), json!({ "claim": "value = n % 3" }), 1).contains("needs your claim"));
    assert!(says(&bricks(), json!({ "proof.bound": "n + 1" }), 0).starts_with("unread"));
    for (change, words) in [
        (json!({ "proof.check": [{ "case": 2 }] }), "no case"),
        (json!({ "proof.cases": vec![json!({}); 41] }), "at most 40 cases"),
    ] {
        let request: Request = serde_json::from_value(changed(&bricks(), change)).unwrap();
        assert!(Engine::new().ask(&request).err().unwrap().message().contains(words));
    }
}

#[test]
fn every_sentence_of_a_claim_must_agree_with_the_first() {
    let with = |more: &str| {
        let claim = format!("You lose if n is a multiple of 3, and you win if {more}");
        review(changed(&bricks(), json!({ "claim": claim })))
    };
    assert_eq!(with("n is 1 or 2")["complete"], true);
    let torn = with("n is odd");
    assert_eq!(torn["claim"]["position"]["text"], "bricks(3)");
    assert_eq!(torn["complete"], false);
}
