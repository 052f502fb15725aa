//! Games with goals or draws.

use std::time::Duration;

use grundy_boards::Referee;
use grundy_core::{Budget, Player};
use grundy_rulebook::{Game, State};
use grundy_search::Wanted;
use grundy_walk::Verdict::{self, Draw, Loss};

use crate::plain::Graph;
use crate::random::Random;
use crate::{game, position, seeds};

const GOALS: &str = "left wins when has(\"XXXX\" any way)\nright wins when has(\"OOOO\" any way)";

fn connect_four(goals: &str) -> Game {
    let moves = "left \".|[XO#]\" -> \"X|?\"\nright \".|[XO#]\" -> \"O|?\"";
    game(&format!("game g\nboard \".XO\"\n{moves}\n{goals}\ndraw when stuck"))
}

fn referee(game: &Game, state: &State, misere: bool) -> Option<Referee> {
    Referee::new(game, state.cells()?, misere).unwrap()
}

/// Whether there was much to check.
fn check(game: &Game, picture: &str, case: &str) -> bool {
    let Some(start) = position(game, picture).filter(|it| referee(game, it, false).is_some())
    else {
        return false;
    };
    let Some(graph) = Graph::new(game, &start) else { return false };
    let (budget, count) = (&Budget::default(), graph.states.len());
    for misere in [false, true] {
        let (mut referee, results) =
            (referee(game, &start, misere).unwrap(), graph.results(misere));
        for (at, player) in
            (0..count).step_by(count.div_ceil(12)).flat_map(|at| Player::BOTH.map(|it| (at, it)))
        {
            let (state, (verdict, length)) = (&graph.states[at], results[at][player as usize]);
            let case =
                format!("{case}{player} to move in {}, misère {misere}", game.text("g", state));
            assert_eq!(referee.verdict(state, player, budget).unwrap(), verdict, "{case}");
            let found = referee.length(state, player, budget).unwrap();
            assert_eq!(found.filter(|_| verdict != Draw), length, "{case}");
            let options = &graph.options[at][player as usize];
            let reply = |place: usize| results[options[place]][player.opponent() as usize].0;
            let winning: Vec<_> =
                (0..options.len()).filter(|&place| reply(place) == Loss).collect();
            let states: Vec<_> = options.iter().map(|&to| graph.states[to].clone()).collect();
            let [one, all] = [Wanted::One, Wanted::All]
                .map(|wanted| referee.winning(&states, player, wanted, budget).unwrap());
            assert_eq!((one.len(), &all), (winning.len().min(1), &winning), "{case}");
            assert!(one.iter().all(|place| all.contains(place)), "{case}");
            if let (&[place], true) = (&one[..], referee.is_endless()) {
                let after = results[options[place]][player.opponent() as usize].1;
                assert_eq!(after.map(|after| after + 1), length, "{case}");
            }
            if let Some(drawn) =
                (0..options.len()).find(|&place| verdict == Draw && reply(place) == Draw)
            {
                let after = referee.length(&states[drawn], player.opponent(), budget).unwrap();
                assert!(found.is_none() || found == after.map(|after| after + 1), "{case}");
            }
        }
    }
    count > 3
}

fn check_random(
    count: u64,
    letters: &str,
    rules: fn(&mut Random, bool) -> String,
    has_words: bool,
) {
    let mut checked = 0;
    for seed in seeds(count) {
        let (mut random, is_word) =
            (Random(fastrand::Rng::with_seed(seed)), has_words && seed % 4 == 0);
        let text = rules(&mut random, is_word);
        let mut game = game(&text);
        game.shares_moves = seed % 11 == 0;
        for _ in 0..2 {
            let picture = random.picture(is_word, letters);
            checked += u64::from(check(&game, &picture, &format!("seed {seed}\n{text}")));
        }
    }
    assert!(checked > seeds(count).end / 4, "only {checked} boards had much play");
}

#[test]
fn random_goals_and_draws_have_the_interpreters_results() {
    check_random(500, "......XXOO#B", Random::contest_rules, true);
}

#[test]
fn random_games_of_lines_have_the_interpreters_results() {
    check_random(200, "..........XXOO#B", |random, _| random.line_rules(), false);
}

/// These are too large for the interpreter. A `where` that is always true hides their lines.
#[test]
fn counting_threats_changes_no_result_on_larger_boards() {
    let budget = &Budget::default();
    for seed in seeds(60) {
        let mut random = Random(fastrand::Rng::with_seed(seed));
        let text = random.line_rules();
        let mut letter =
            |_| random.0.choice("............XO#".chars().collect::<Vec<_>>()).unwrap();
        let rows: Vec<String> = (0..4).map(|_| (0..4).map(&mut letter).collect()).collect();
        let [counted, plain] = ["", "where count(\"X\") < 99"].map(|demand| {
            let game = game(&format!("{text}{demand}"));
            let start = position(&game, &rows.join("|")).unwrap();
            let mut referee = referee(&game, &start, seed % 5 == 0).unwrap();
            Player::BOTH.map(|player| match referee.verdict(&start, player, budget).unwrap() {
                Draw => (Draw, None),
                verdict => (verdict, referee.length(&start, player, budget).unwrap()),
            })
        });
        assert_eq!(counted, plain, "seed {seed}: {rows:?}\n{text}");
    }
}

/// The results are John Tromp's.
#[test]
fn connect_four_has_its_published_results_on_any_threads() {
    let game = connect_four(GOALS);
    let drawn = [(4, 4), (4, 5), (4, 7), (5, 5), (5, 6)].map(|size| (size, Draw));
    for ((rows, cols), verdict) in drawn.into_iter().chain([((4, 6), Loss), ((6, 6), Loss)]) {
        for threads in [1, 3] {
            let (start, budget) =
                (game.start(rows, cols).unwrap(), Budget::default().with_threads(threads));
            let found =
                referee(&game, &start, false).unwrap().verdict(&start, Player::Left, &budget);
            assert_eq!(found.unwrap(), verdict);
        }
    }
}

#[test]
fn a_checkpoint_resumes_but_only_for_its_own_rules() {
    let (folder, game) = (tempfile::tempdir().unwrap(), connect_four(GOALS));
    let (path, start) = (folder.path().join("work"), game.start(4, 6).unwrap());
    let resume = |game: &Game, misere, time| -> grundy_core::Result<(Verdict, u64)> {
        let (mut referee, budget) = (referee(game, &start, misere).unwrap(), Budget::default());
        assert!(referee.keep_checkpoint(&path, "g(4, 6)", &budget)?);
        let verdict = referee.verdict(&start, Player::Left, &budget.with_time(time));
        referee.close_checkpoint()?;
        Ok((verdict?, referee.positions()))
    };
    let mut tries = (0..).map(|power| resume(&game, false, Duration::from_millis(10 << power)));
    assert_eq!(tries.find_map(Result::ok).unwrap().0, Loss);
    assert_eq!(resume(&game, false, Duration::MAX).unwrap(), (Loss, 0));
    for (game, misere) in [(&game, true), (&connect_four(&GOALS.replace("XXXX", "XXX")), false)] {
        assert!(resume(game, misere, Duration::MAX).unwrap_err().message().contains("other rules"));
    }
}

#[test]
fn a_near_end_is_found_among_too_many_positions_to_list() {
    let moves = "left \"X.\" -> \".X\" turned\nright \"O.\" -> \".O\" turned";
    let game = game(&format!("game g\nboard \".XO\"\n{moves}\n{GOALS}\ndraw when endless"));
    let start = position(&game, "XXX..X..|........|O......O|........|........|O......O").unwrap();
    let mut referee = referee(&game, &start, false).unwrap();
    assert_eq!(referee.length(&start, Player::Left, &Budget::default()).unwrap(), Some(3));
    let options = game.options(&start, Player::Left, usize::MAX).unwrap().concat();
    let found = referee.winning(&options, Player::Left, Wanted::One, &Budget::default()).unwrap();
    assert!(game.text("g", &options[found[0]]).contains("XXX.X..."));
}
