//! Any number of misère piles: what is proved and what is solved, against a plain search.

use std::collections::HashMap;

use grundy::Engine;
use serde_json::{Value, json};

use crate::{Folder, ask, data, json, run};

const LASKER: &str =
    "game lasker\nposition n\nmove n - k for k in 1..n\nmove k and n - k for k in 1..n - 1";

/// Take-and-break rules by their digits, played plainly.
struct Plain {
    digits: Vec<usize>,
    wins: HashMap<Vec<usize>, bool>,
}

impl Plain {
    fn new(code: &str) -> Self {
        let digits = code.chars().filter_map(|it| it.to_digit(16)).map(|it| it as usize).collect();
        Self { digits, wins: HashMap::new() }
    }

    /// Each with its piles in rising order, and none empty.
    fn options(&self, piles: &[usize]) -> Vec<Vec<usize>> {
        let mut all = Vec::new();
        for (at, &pile) in piles.iter().enumerate() {
            for (taken, digit) in self.digits.iter().enumerate().take(pile + 1) {
                let rest = pile - taken;
                for (a, b) in (0..=rest / 3).flat_map(|a| (a..=(rest - a) / 2).map(move |b| (a, b)))
                {
                    let left: Vec<_> =
                        [a, b, rest - a - b].into_iter().filter(|&it| it > 0).collect();
                    if digit >> left.len() & 1 == 1 {
                        all.push(tidy([&piles[..at], &left, &piles[at + 1..]].concat()));
                    }
                }
            }
        }
        all
    }

    fn wins(&mut self, piles: &[usize]) -> bool {
        if let Some(&known) = self.wins.get(piles) {
            return known;
        }
        let options = self.options(piles);
        let wins = options.is_empty() || options.iter().any(|it| !self.wins(it));
        self.wins.insert(piles.to_vec(), wins);
        wins
    }
}

fn tidy(mut piles: Vec<usize>) -> Vec<usize> {
    piles.retain(|&pile| pile > 0);
    piles.sort_unstable();
    piles
}

fn random_code(random: &mut fastrand::Rng) -> String {
    let most = if random.u8(..8) == 0 { 16 } else { 8 };
    let digits: String =
        (0..random.usize(1..4)).map(|_| format!("{:X}", random.u8(..most))).collect();
    format!("{}.{digits}{}", [0, 0, 0, 4][random.usize(..4)], random.u8(1..8))
}

fn random_piles(random: &mut fastrand::Rng, largest: usize, mut chips: usize) -> Vec<usize> {
    let mut piles = Vec::new();
    while chips > 0 {
        piles.push(random.usize(1..=largest.min(chips)));
        chips -= piles[piles.len() - 1];
    }
    tidy(piles)
}

/// The generators of a word, one for each power.
fn letters(word: &str) -> Vec<&str> {
    let powers =
        word.split('*').filter(|it| *it != "1").map(|it| it.split_once('^').unwrap_or((it, "1")));
    powers.flat_map(|(name, power)| vec![name; power.parse().unwrap()]).collect()
}

/// Whether the piles are P, as a reader of the JSON would work it out.
fn is_p_by(quotient: &Value, piles: &[usize]) -> bool {
    let texts =
        |name: &str| quotient[name].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let element = |&pile: &usize| {
        let [start, period] =
            ["preperiod", "period"].map(|it| quotient[it].as_u64().map(|it| it as usize));
        let at =
            start.filter(|&it| it <= pile).map_or(pile, |it| it + (pile - it) % period.unwrap());
        letters(quotient["heaps"][at].as_str().unwrap())
    };
    let mut word: Vec<&str> = piles.iter().flat_map(element).collect();
    while let Some(simpler) = texts("relations").find_map(|relation| {
        let (mut rest, (left, right)) = (word.clone(), relation.split_once(" = ").unwrap());
        for letter in letters(left) {
            rest.swap_remove(rest.iter().position(|it| *it == letter)?);
        }
        Some([rest, letters(right)].concat())
    }) {
        word = simpler;
    }
    word.sort_unstable();
    texts("p_portion").any(|it| letters(it) == word)
}

#[test]
fn the_quotients_of_random_games_agree_with_search() {
    let (mut random, mut engine, mut tried) = (fastrand::Rng::with_seed(19), Engine::new(), 0);
    for _ in 0..40 {
        let code = random_code(&mut random);
        let subject = format!("octal code={code}");
        let request = json!({"command": "prove", "subject": subject, "misere": true, "piles": "any", "where": "n <= 12"});
        let (answer, mut plain) = (ask(&mut engine, request), Plain::new(&code));
        let Some(quotient) = answer.get("quotient") else { continue };
        let largest = quotient["largest_heap"].as_u64().unwrap_or(20) as usize;
        for chips in (1..=26).chain(1..=26) {
            let piles = random_piles(&mut random, largest, chips);
            assert_eq!(is_p_by(quotient, &piles), !plain.wins(&piles), "{code}: {piles:?}");
        }
        tried += 1;
    }
    assert!(tried >= 35, "{tried}");
}

#[test]
fn random_sums_are_solved_as_search_solves_them() {
    let (mut random, mut engine, mut by_theorem) = (fastrand::Rng::with_seed(20), Engine::new(), 0);
    let known = ["0.77", "0.07", "0.33", "0.3033", "4.3", "0.123", "0.73"].map(str::to_owned);
    let codes: Vec<_> =
        known.into_iter().chain((0..20).map(|_| random_code(&mut random))).collect();
    for code in codes {
        let mut plain = Plain::new(&code);
        let splits = plain.digits.iter().any(|&digit| digit >= 4);
        for round in 0..6 {
            let piles = if splits {
                random_piles(&mut random, 11, 28)
            } else {
                random_piles(&mut random, 4, 44)
            };
            let sizes: Vec<_> = piles.iter().map(usize::to_string).collect();
            let subject = format!("octal({}, code=\"{code}\")", sizes.join(", "));
            let request = json!({"command": "solve", "subject": subject, "misere": true, "all_moves": round > 0});
            let answer = ask(&mut engine, request);
            assert_eq!(answer["left_first_wins"], plain.wins(&piles), "{subject}");
            let left = |made: &Value| {
                let sizes = made["to"].as_str().unwrap().split(['(', ',', ' ']);
                tidy(sizes.filter_map(|it| it.parse().ok()).collect())
            };
            let mut given: Vec<_> =
                answer["winning_moves"]["left"].as_array().unwrap().iter().map(left).collect();
            let mut winning = plain.options(&piles);
            winning.retain(|it| !plain.wins(it));
            for moves in [&mut given, &mut winning] {
                moves.sort();
                moves.dedup();
            }
            assert!(given.iter().all(|it| winning.contains(it)), "{subject}");
            assert_eq!(
                given.len(),
                if round > 0 { winning.len() } else { winning.len().min(1) },
                "{subject}"
            );
            by_theorem += usize::from(answer["method"] == "theorem");
        }
    }
    assert!(by_theorem >= 100, "{by_theorem}");
}

#[test]
fn the_quotients_of_misere_solver() {
    let Some(text) = data("quotients.tsv") else { return };
    for row in text.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let of =
            |rest: &str| json(&format!("prove octal code={} --misere --piles any {rest}", row[0]));
        let whole = of("");
        assert_eq!(whole["status"], "proved");
        let sizes = ["order", "p_elements"].map(|it| whole["quotient"][it].to_string());
        assert_eq!(sizes, row[1..3], "{row:?}");
        // A game that plays like Nim has its whole theorem, whatever is asked.
        if whole["method"] == "a misère quotient" {
            let order = |last: usize| {
                of(&format!("--where 'n <= {last}'"))["quotient"]["order"].to_string()
            };
            let last_change: usize = row[3].parse().unwrap();
            assert_eq!(
                [last_change - 1, last_change].map(|it| order(it) == row[1]),
                [false, true],
                "{row:?}"
            );
        }
    }
}

#[test]
fn kayles_is_settled_for_every_size_however_it_is_written() {
    let rules = "game skittles\nposition pins\nmisere\nmove i and pins - 1 - i for i in 0..pins - 1\n\
        move i and pins - 2 - i for i in 0..pins - 2";
    let own = Folder::new().with("s.game", rules).run("prove s.game --piles any --json").json();
    let quotient = &json("prove kayles --misere --piles any")["quotient"];
    assert_eq!((&own["status"], &own["quotient"]), (&json!("proved"), quotient));
    let facts =
        ["order", "p_elements", "period", "preperiod"].map(|it| quotient[it].as_u64().unwrap());
    assert_eq!(facts, [40, 9, 12, 71]);
    assert_eq!(json("prove kayles --misere")["claims"], json!(["P iff n in {1, 4, 9, 12, 20}"]));
    let chart = json("chart kayles --misere --to 100000 --only P");
    let losing: Vec<_> =
        chart["cells"].as_array().unwrap().iter().map(|it| it["at"][0].clone()).collect();
    assert_eq!(losing, [1, 4, 9, 12, 20]);

    let rows: Vec<usize> = (0..100).map(|row| 1_000_000 + row * row).collect();
    for count in 97..=100 {
        let sizes: Vec<_> = rows[..count].iter().map(usize::to_string).collect();
        let answer = json(&format!("solve kayles {} --misere", sizes.join(" ")));
        assert_eq!(answer["type"] == "P", is_p_by(quotient, &rows[..count]));
        if answer["type"] == "N" {
            let to = answer["winning_moves"]["left"][0]["to"].as_str().unwrap();
            let left: Vec<usize> =
                to.split(['(', ',', ' ', ')']).filter_map(|it| it.parse().ok()).collect();
            let taken = rows[..count].iter().sum::<usize>() - left.iter().sum::<usize>();
            assert!(is_p_by(quotient, &left) && (1..=2).contains(&taken), "{to}");
        }
    }
}

#[test]
fn a_growing_quotient_is_proved_only_up_to_a_size() {
    let stopped = run("prove dawsons-kayles --misere --piles any --json");
    let (answer, quotient) = (stopped.json(), &stopped.json()["quotient"]);
    assert_eq!(
        (stopped.code, &answer["status"], &answer["partial"]),
        (3, &json!("unknown"), &json!(true))
    );
    assert_eq!([&quotient["largest_heap"], &quotient["order"]], [33, 638]);
    assert!(answer["statement"].as_str().unwrap().contains("none larger than 33"));
    let asked = json("prove dawsons-kayles --misere --piles any --where 'n <= 32'");
    assert_eq!([&asked["quotient"]["largest_heap"], &asked["quotient"]["order"]], [32, 552]);
    assert!(asked["statement"].as_str().unwrap().contains("none larger than 32"));
}

#[test]
fn games_that_play_like_nim_are_said_so() {
    let half = "game half\nposition n\nmove n - k for k in 1..n / 2";
    let folder = Folder::new().with("lasker.game", LASKER).with("half.game", half);
    for game in ["bricks", "take", "lasker.game", "half.game"] {
        let answer = folder.run(&format!("prove {game} --misere --piles any --json")).json();
        assert_eq!(answer["status"], "proved", "{game}");
        assert!(answer["strategy"].as_str().unwrap().starts_with("Play as in normal play, until"));
    }
    let bricks = json("prove bricks --misere --piles any");
    assert_eq!((&bricks["rests_on"], &bricks["quotient"]["order"]), (&json!([]), &json!(6)));
    let claim = bricks["claims"][0].as_str().unwrap();
    assert_eq!(
        json(&format!("prove bricks --misere --piles any --claim '{claim}'"))["status"],
        "proved"
    );
    let answer = folder.run("solve lasker.game 10^27 1 1 --misere --json").json();
    assert_eq!(answer["winning_moves"]["left"][0]["to"], "lasker.game(1, 1, 1)");
}

#[test]
fn one_pile_or_a_few_follow_from_any_number() {
    let folder = Folder::new().with("lasker.game", LASKER);
    let ask = |line: &str| folder.run(&format!("{line} --misere --json")).json();
    assert_eq!(ask("prove lasker.game")["claims"], json!(["P iff n == 1"]));
    assert!(ask("prove lasker.game --piles 2")["claims"][0].as_str().unwrap().contains("n2"));
    let few = ask("prove dawsons-kayles --piles 2 --where 'n1 <= 9 and n2 <= 12'");
    assert_eq!((&few["status"], &few["quotient"]["largest_heap"]), (&json!("proved"), &json!(12)));
    let twins = ask("prove kayles --piles 2 --claim 'P iff n1 == n2'");
    assert_eq!(twins["counterexample"], json!({"n1": "0", "n2": "0"}));
}

#[test]
fn all_the_moves_from_a_long_row_are_listed_or_refused_at_once() {
    let (mut engine, quotient) =
        (Engine::new(), &json("prove kayles --misere --piles any")["quotient"]);
    for (row, beside) in (300..312).flat_map(|row| [0, 1, 2, 5].map(|beside| (row, beside))) {
        let subject = format!("kayles({row}, {beside})");
        let request =
            json!({"command": "solve", "subject": subject, "misere": true, "all_moves": true});
        let listed = ask(&mut engine, request)["winning_moves"]["left"].as_array().unwrap().len();
        let splits = |pile: usize, other: usize| {
            let rests = (1..=2).filter_map(move |taken| pile.checked_sub(taken));
            rests.flat_map(move |rest| (0..=rest / 2).map(move |part| [part, rest - part, other]))
        };
        let winning =
            splits(row, beside).chain(splits(beside, row)).filter(|it| is_p_by(quotient, it));
        assert_eq!(listed, winning.count(), "{subject}");
    }
    let vast = run("solve kayles 10^30 --misere --all-moves");
    assert!(vast.code == 3 && vast.err.contains("more than 1000"), "{vast:?}");
    let lasker = Folder::new().with("lasker.game", LASKER);
    let all = lasker.run("solve lasker.game 10^20 1 --misere --all-moves --json").json();
    assert_eq!(all["type"], "N");
}
