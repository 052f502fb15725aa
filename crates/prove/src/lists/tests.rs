//! The kernel's model of lists and words, and its theorems, against the interpreter.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use grundy_core::{Budget, Player};
use grundy_expr::term::Datum;
use grundy_kernel::lists::{Choices, ListGame, Scene};
use grundy_kernel::{Decider, Played, Theorem, check};
use grundy_rulebook::{Game, Rulebook, State};

use super::chart::{Chart, words};
use super::concrete::Concrete;
use super::vocabulary::read;
use super::winners::Mover;
use super::{ListFinding, ListQuestion, find};

const OF_PILES: [&str; 9] = [
    "len(xs)",
    "sum(x - 2 for x in xs)",
    "xor(xs)",
    "min(xs)",
    "max(x % 3 for x in xs if x > 1)",
    "count(x == max(xs) for x in xs)",
    "min(x + 1 for x in xs if odd(x))",
    "sum(y for y in 1..3 if y in xs)",
    "count(xs[i] > 1 for i in 1..len(xs))",
];
const OF_ROWS: [&str; 4] = [
    "xor(xs[i] for i in 1..len(xs) if even(len(xs) - i))",
    "min(i for i in 1..len(xs) if xs[i] > 1)",
    "sum(i * xs[i] for i in 2..len(xs) - 1)",
    "(if len(xs) > 1 then xs[2] else 7)",
];
const OF_WORDS: [&str; 5] = [
    "cols",
    "count(\"A\")",
    "count(\"[B#]\")",
    "xor(c for c in 1..cols if cell(1, c) == \"B\")",
    "(if cell(1, 2) == \"#\" then 1 else 0)",
];

fn one_of<'a>(random: &mut Rng, all: &[&'a str]) -> &'a str {
    all[random.usize(..all.len())]
}

/// The rules, and some terms about their positions.
fn random_list_game(random: &mut Rng) -> (String, Vec<&'static str>) {
    let is_row = random.bool();
    let terms = [&OF_PILES[..], if is_row { &OF_ROWS } else { &[] }].concat();
    let list = |items: &[String]| match is_row {
        true => format!("[{}]", items.join(", ")),
        false => format!("{{{}}}", items.join(", ")),
    };
    let (mut before, mut after, mut runs) = (Vec::new(), Vec::new(), Vec::new());
    let members = [&["a"][..], &["a", "b"], &["1", "a"], &[]][random.usize(..4)];
    for at in 0..=members.len() {
        if (is_row || at == 0) && random.u8(..5) > 0 {
            before.push(format!("...r{at}"));
            runs.push(format!("r{at}"));
            after.extend((random.u8(..6) > 0).then(|| format!("...r{at}")));
        }
        before.extend(members.get(at).map(|it| it.to_string()));
        let new = ["k", "k - 1", "a - k", "a", "a + b", "b - a"];
        let known = if members.contains(&"b") { 6 } else { 2 + 2 * members.len().min(1) };
        let count = if at < members.len() { random.usize(..3) } else { random.usize(..3) / 2 };
        after.extend((0..count).map(|_| one_of(random, &new[..known]).to_owned()));
    }
    let mut tests: Vec<String> = terms.iter().map(|it| it.to_string()).collect();
    tests.extend(runs.iter().flat_map(|run| [format!("sum({run})"), format!("len({run})")]));
    let test = |random: &mut Rng, all: &[String]| {
        format!("{} {}", all[random.usize(..all.len())], one_of(random, &["!= 1", "<= 2", "> 0"]))
    };
    let mut rules = format!("game g\nposition {}", list(&["xs".to_owned()]));
    rules += one_of(random, &["\n", " without 0\n"]);
    if random.u8(..4) == 0 {
        rules += &format!("where {}\n", test(random, &tests[..terms.len()]));
    }
    let range = one_of(random, &["1..2", "-1..1", "{0, 3}", "0..len(xs)"]);
    rules += &match random.u8(..8) {
        0 => format!("move {} for k in {range}", list(&["x - k for x in xs".to_owned()])),
        _ => format!("move {} -> {} for k in {range}", list(&before), list(&after)),
    };
    if random.bool() {
        rules += &format!(" if {}", test(random, &tests));
    }
    (rules, terms)
}

fn random_word_game(random: &mut Rng) -> (String, Vec<&'static str>) {
    let length = random.usize(1..4);
    let mut side =
        |cells: &[&str], length| (0..length).map(|_| one_of(random, cells)).collect::<String>();
    let (old, new) = (["A", "B", "?", "[A#]", "#", "[AB]"], ["A", "B", "?", "#"]);
    let sides = [
        format!("\"{}\" -> \"{}\"", side(&old, length), side(&new, length)),
        format!("\"{}\" -> \"{}\"", side(&old[..2], length), side(&new[..2], (length + 1) % 3)),
        format!(
            "\"{}\" + \"{}\" * k + \"B\" -> \"A\" + \"?\" * k + \"{}\"",
            side(&old[..2], 1),
            side(&old, 1),
            side(&new, 1)
        ),
    ];
    let kind = [0, 0, 1, 2][random.usize(..4)];
    let guards = ["", "", " if even(c + r)", " if cell(r, c - 1) != \"A\"", " if count(\"B\") > 1"];
    let rules = format!(
        "game g\nword \"AB\"\nmove {} {} at (r, c) for k in {}{}",
        sides[kind],
        one_of(random, &["", "turned", "any way"]),
        one_of(random, &["0..cols", "0..1"]),
        one_of(random, &guards),
    );
    (rules, OF_WORDS.into())
}

fn played(rules: &str) -> Option<(ListGame, Game)> {
    let book = Arc::new(Rulebook::parse(rules, None).ok()?);
    let played = Played {
        book: book.clone(),
        settings: Vec::new(),
        misere: book.misere,
        shares_moves: false,
    };
    Some((ListGame::new(played).ok()?, Game::new(book, &[]).unwrap()))
}

/// What the model's moves leave. At each, every term has the value that the model says.
fn modelled(of: &ListGame, movers: &[Mover], at: &mut Concrete, terms: &[&str]) -> HashSet<State> {
    let mut results = HashSet::new();
    for mover in movers {
        let (way, book) = (&of.ways()[mover.way], &of.played().book);
        let members: Vec<usize> = (0..way.members).collect();
        let mut scene = Scene::new(of, members.clone()).unwrap();
        let applied = scene.apply(way, &members, Choices::Some).unwrap();
        let terms = terms.iter().map(|text| read(book, text).unwrap());
        let after: Vec<_> =
            terms.filter_map(|it| Some((scene.after(&applied.results, &it).ok()?, it))).collect();
        let mut compare = |_: &[usize], at: &mut Concrete| {
            let to = at.result(&mover.applied)?;
            let mut at = at.clone();
            at.define(&scene.sentence, 0..scene.sentence.definitions.len())?;
            for (value, term) in &after {
                let plain = at.game.value_about(term, &to, &[])?;
                assert_eq!(
                    Datum::from(value.evaluate(&at.env)?),
                    plain,
                    "{term} at {to:?} in\n{}",
                    book.text
                );
            }
            results.insert(to);
            Ok(())
        };
        mover.each_move((of, at), 5, &mut compare).unwrap();
    }
    results
}

#[test]
fn the_model_has_the_moves_and_the_totals_of_the_interpreter() {
    let (mut random, mut games, mut moves) = (Rng::with_seed(3), 0, 0);
    for round in 0..400 {
        let (rules, mut terms) =
            if round % 3 == 0 { random_word_game } else { random_list_game }(&mut random);
        let Some((of, game)) = played(&rules) else { continue };
        let Ok(movers) = Mover::all(&of, Player::Left) else { continue };
        let mut states: Vec<State> = match game.book().board() {
            Some(_) => (0..5).flat_map(|size| words(&of, &game, size).unwrap()).collect(),
            None => (0..6).flat_map(|size| game.lists_of_size(size).unwrap()).collect(),
        };
        random.shuffle(&mut states);
        random.shuffle(&mut terms);
        for state in states.iter().take(8) {
            let plain: HashSet<State> = game
                .options(state, Player::Left, usize::MAX)
                .unwrap()
                .concat()
                .into_iter()
                .collect();
            let model = modelled(&of, &movers, &mut Concrete::new(&game, state), &terms[..2]);
            assert_eq!(model, plain, "{} in\n{rules}", game.text("g", state));
            moves += plain.len();
        }
        games += 1;
    }
    assert!(games > 280 && moves > 2000, "{games} games, {moves} moves");
}

fn theorem(rules: &str) -> Theorem<ListGame> {
    let (game, plain) = played(rules).unwrap();
    let question = ListQuestion { game, games: vec![plain], claims: Vec::new(), among: None };
    match find(&question, &Budget::default().with_time(Duration::from_secs(120))).unwrap() {
        ListFinding::Proved(theorem, _) => theorem,
        _ => panic!("no theorem for\n{rules}"),
    }
}

/// Each change of the rules is refused, and the chart or its own words show that it must be.
#[test]
fn a_certificate_serves_no_other_game() {
    let nim = "game g\nposition {xs}\nmove {a, ...} -> {k, ...} for k in 0..a - 1";
    let snap =
        "game g\nposition {xs} without 0\nmove {a, ...} -> {k, a - k, ...} for k in 1..a - 1";
    let stairs = "game g\nposition [xs]\nmove [a, ...] -> [a - k, ...] for k in 1..a\n\
                  move [..., a, b, ...] -> [..., a + k, b - k, ...] for k in 1..b";
    let cancel = "game g\nword \"AB\"\nmove \"AB\" -> \"\"\nmove \"BA\" -> \"\"";
    let far_out = [
        " if len(xs) != 50",
        " if a != 1000",
        "\nends when sum(xs) == 777",
        "\nwhere len(xs) != 50 or max(xs) != 1",
    ];
    let in_words = [" if cols != 50", "\nends when count(\"A\") == 50", " at (r, c) if c != 40"];
    for (rules, changes) in
        [(nim, &far_out[..]), (snap, &far_out), (stairs, &far_out), (cancel, &in_words)]
    {
        let proved = theorem(rules);
        let again = |rules: &str| {
            let (statement, certificate) =
                (proved.statement().clone(), proved.certificate().clone());
            check(
                &played(rules).unwrap().0,
                statement,
                certificate,
                &mut Decider::new(&Budget::default()),
            )
        };
        assert!(again(rules).is_ok());
        for change in changes.iter().chain(&["\nmisere", "\nmover loses when stuck"]) {
            assert!(again(&format!("{rules}{change}")).is_err(), "{rules}{change}");
        }
    }
    assert!(
        check(
            &played(&nim.replace("a - 1", "a")).unwrap().0,
            theorem(nim).statement().clone(),
            theorem(nim).certificate().clone(),
            &mut Decider::new(&Budget::default())
        )
        .is_err()
    );
}

#[test]
fn a_false_lemma_or_a_missing_move_is_refused() {
    let proved = theorem("game g\nposition {xs}\nmove {a, ...} -> {k, ...} for k in 0..a - 1");
    let is_refused = |statement, certificate| {
        check(proved.game(), statement, certificate, &mut Decider::new(&Budget::default())).is_err()
    };
    let tally = grundy_kernel::lists::names::defined(0);
    let member = grundy_expr::Expr::name(grundy_kernel::lists::names::MEMBER);
    for lemma in [
        false.into(),
        tally.clone().equals(0),
        tally.clone().at_most(50),
        member.equals(0).or(tally.equals(0)),
    ] {
        let mut certificate = proved.certificate().clone();
        certificate.lemmas.last_mut().unwrap().push(lemma);
        assert!(is_refused(proved.statement().clone(), certificate));
    }
    let mut statement = proved.statement().clone();
    statement.plans[0].moves.clear();
    assert!(is_refused(statement, proved.certificate().clone()));
    let mut statement = proved.statement().clone();
    statement.plans[0].moves[0].choices = Some(vec![0.into()]);
    assert!(is_refused(statement, proved.certificate().clone()));
}

#[test]
fn the_chart_agrees_with_what_is_known_of_misere_nim() {
    let (of, game) =
        played("game g\nposition {xs}\nmisere\nmove {a, ...} -> {k, ...} for k in 0..a - 1")
            .unwrap();
    let chart = Chart::new(&of, vec![game], None, &Budget::default()).unwrap();
    let bouton =
        read(&of.played().book, "if max(xs) <= 1 then even(sum(xs)) else xor(xs) != 0").unwrap();
    let wins: Vec<i64> = chart.entries.iter().map(|entry| entry.turns[0].wins.into()).collect();
    assert!(wins.len() > 20);
    assert_eq!(chart.column(&bouton), Some(wins));
}
