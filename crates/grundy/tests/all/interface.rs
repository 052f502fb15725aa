//! What every kind of game gets from the one interface, and typed answers.

use std::collections::HashMap;

use grundy::{Answer, Command, Engine, Game, Limits, Outcome, Player, Request, Verdict};

use crate::{Folder, json, run};

fn ask(engine: &mut Engine, command: Command, subject: &str) -> Answer {
    engine.ask(&Request::new(command, subject)).unwrap_or_else(|error| panic!("{subject}: {error}"))
}

#[test]
fn answers_give_a_type_a_move_a_value_and_a_theorem() {
    let engine = &mut Engine::new();
    let solved = ask(engine, Command::Solve, "nim(3, 4, 5)");
    assert_eq!(solved.position_type().unwrap().outcome(), Some(Outcome::Next));
    assert_eq!(solved.moves(Player::Right)[0].to, "nim(1, 4, 5)");
    assert_eq!(solved.value().unwrap().grundy(), Some(2));
    assert_eq!((solved.is_impartial(), solved.theorem()), (Some(true), None));

    let tree = ask(engine, Command::Tree, "cutcake(1, 3)");
    assert_eq!(tree.verdict(Player::Right), Some(Verdict::Loss));
    assert_eq!(ask(engine, Command::Moves, "domineering(2, 3)").moves(Player::Left).len(), 3);
    let chosen = ask(engine, Command::Play, "bricks(5)");
    assert_eq!(chosen.moves(Player::Left)[0].words, "take 2 from the pile of 5");
    assert_eq!(Player::BOTH.map(|one| chosen.verdict(one)), [Some(Verdict::Win), None]);

    let mut value = |subject| ask(engine, Command::Eval, subject).value().cloned();
    assert_eq!(value("1/2 - 5/4").unwrap().fraction(), Some((-3, 4)));
    assert_eq!(value("domineering(2, 2)"), value("{1|-1}"));
    assert_eq!((value("nim(2^200)").unwrap().grundy(), value("1 < 2")), (None, None));

    let theorem = ask(engine, Command::Prove, "bricks").theorem().unwrap();
    assert_eq!(theorem.claims[0], "P iff n % 3 == 0");
    let mut wrong = Request::new(Command::Prove, "bricks");
    wrong.claim = Some("P iff n % 4 == 0".into());
    assert_eq!(engine.ask(&wrong).unwrap().theorem(), None);
}

/// Plain minimax over the listed moves: who wins, and in how many moves.
struct Plain {
    engine: Engine,
    known: HashMap<(String, Player, bool), (bool, u64)>,
}

impl Plain {
    fn moves(&mut self, position: &str, mover: Player) -> Vec<String> {
        let listed = ask(&mut self.engine, Command::Moves, position);
        listed.moves(mover).iter().map(|made| made.to.clone()).collect()
    }

    fn play(&mut self, position: &str, mover: Player, misere: bool) -> (bool, u64) {
        let key = (position.to_owned(), mover, misere);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let after = self.moves(position, mover).into_iter();
        let after: Vec<_> = after.map(|to| self.play(&to, mover.opponent(), misere)).collect();
        let best = after.iter().filter(|reply| !reply.0).min().or(after.iter().max());
        let result = best.map_or((misere, 0), |&(loses, length)| (!loses, length + 1));
        self.known.insert(key, result);
        result
    }
}

#[test]
fn sums_of_boards_have_the_winners_moves_and_lengths_of_plain_minimax() {
    let boards = [
        "domineering(2, 3)",
        "domineering(\"..#|...|#..\")",
        "cram(1, 5)",
        "clobber(\"XOX|O.O\")",
        "nogo(\"..X|O#.\")",
        "nogo(1, 3)",
        "amazons(\"X.#|.O#\")",
        "konane(\"XO.O.|OX.##\")",
        "toads-and-frogs(\"T.TF.F\")",
        "toppling(\"XO#X\")",
        "chomp([3, 1])",
        "hackenbush(\"ground -blue- a -red- b, a -green- c\")",
        "col(\"a-b-c-a, d\")",
        "snort(3)",
    ];
    let (mut random, mut engine) = (fastrand::Rng::with_seed(1), Engine::new());
    let mut plain = Plain { engine: Engine::new(), known: HashMap::new() };
    engine.set_limits(Limits::default().threads(2));
    for round in 0..3 * boards.len() {
        let [one, other] = [boards[round % boards.len()], boards[random.usize(..boards.len())]];
        let position = match round / boards.len() {
            0 => format!("{one} - {one}"),
            1 => format!("{other} - {one}"),
            _ => format!("impartial({one}) + {other}"),
        };
        for (mover, misere) in Player::BOTH.into_iter().flat_map(|one| [(one, true), (one, false)])
        {
            let mut request = Request::new(Command::Solve, &position);
            (request.first, request.misere) = (Some(mover), misere);
            (request.all_moves, request.length) = (true, true);
            let (solved, about) =
                (engine.ask(&request).unwrap(), format!("{position}, {mover}, {misere}"));
            let wins = solved.verdict(mover) == Some(Verdict::Win);
            let length = solved.json().unwrap()["length"].as_u64().unwrap();
            assert_eq!((wins, length), plain.play(&position, mover, misere), "{about}");
            let mut winning = plain.moves(&position, mover);
            winning.retain(|to| !plain.play(to, mover.opponent(), misere).0);
            let mut found: Vec<_> =
                solved.moves(mover).iter().map(|made| made.to.clone()).collect();
            [&mut winning, &mut found].into_iter().for_each(|moves| moves.sort());
            assert_eq!(found, winning, "{about}");
        }
    }
}

#[test]
fn the_search_of_misere_boards_agrees_with_the_walk_on_threads_and_in_little_memory() {
    for board in ["domineering(4, 5)", "clobber(3, 4)", "cram(3, 6)", "chomp(4, 6)", "nogo(2, 5)"] {
        // A part that is no board keeps the specialist away.
        let walked = json(&format!("solve '{board} + 0' --misere"));
        for limits in ["--threads 1", "--threads 2", "--threads 2 --memory-limit 1M"] {
            let searched = json(&format!("solve '{board}' --misere {limits}"));
            assert_eq!(searched["type"], walked["type"], "{board} {limits}");
        }
    }
}

/// From 1 to 2, and back.
struct Round;

impl Game for Round {
    type Position = u8;

    fn name(&self) -> &str {
        "round"
    }

    fn read(&self, _: &[String]) -> grundy::Result<u8> {
        Ok(1)
    }

    fn write(&self, position: &u8) -> Vec<String> {
        vec![position.to_string()]
    }

    fn options(&self, position: &u8, _: Player) -> grundy::Result<Vec<u8>> {
        Ok(vec![3 - position])
    }
}

#[test]
fn every_search_reports_a_cycle_in_one_way() {
    let (mut written, mut programmed) = (Engine::new(), Engine::new());
    written.add_rules("game round\nposition n\nwhere 1 <= n <= 2\nmove 3 - n").unwrap();
    programmed.add_game(Round).unwrap();
    let mut helps = Vec::new();
    for engine in [&mut written, &mut programmed] {
        for (command, subject, misere) in [
            (Command::Solve, "round(1)", false),
            (Command::Solve, "round(1)", true),
            (Command::Solve, "round(1) + 0", true),
            (Command::Tree, "round(1)", false),
            (Command::Eval, "round(1)", false),
        ] {
            let mut request = Request::new(command, subject);
            request.misere = misere;
            let error = engine.ask(&request).unwrap_err();
            let message = error.message().replace(" + 0", "").replace("0 + ", "");
            let line = message.strip_prefix("play can return to a position: ").expect(&message);
            assert!(
                line.contains("round(1) → round(2)") && line.contains("round(2) → round(1)"),
                "{line}"
            );
            helps.push(error.help().unwrap().to_owned());
        }
    }
    assert!(helps.iter().all(|help| *help == helps[0]), "{helps:?}");
}

#[test]
fn after_moves_in_hex_it_is_the_other_players_turn() {
    let solved = json("solve 'hex(4, \"b3\")'");
    assert_eq!(solved["to_move"], "right");
    assert_eq!((&solved["left_first_wins"], &solved["type"]), (&true.into(), &"L".into()));
    assert_eq!(json("solve 'hex(4, \"b3 a1\")'")["to_move"], "left");
    assert!(json("solve 'hex(4)'").get("to_move").is_none());
    let engine = &mut Engine::new();
    assert_eq!(ask(engine, Command::Play, "hex(3, \"b2\")").moves(Player::Right).len(), 1);
    assert_eq!(ask(engine, Command::Moves, "hex(3, \"b2\")").json().unwrap()["to_move"], "right");
    let played = Folder::new().feed("play 'hex(5, \"c3\")' --partner --json", "a1\nquit\n");
    assert_eq!(played.json()["moves"][0]["player"], "right");
}

#[test]
fn a_chart_shows_only_the_lines_that_have_a_legal_position() {
    let rules = "game flag\nposition (n, over)\nwhere over <= 1 or over == 30\nmove (n - 1, over)";
    let folder = Folder::new().with("flag.game", rules);
    let text = folder.run("chart flag.game --to 40").out;
    let rows = text.lines().filter_map(|line| Some(line.split_once(" │")?.0.trim()));
    assert_eq!(rows.collect::<Vec<_>>(), ["30", "1", "0"]);
    let picture = folder.run("chart flag.game --to 40 --format svg").out;
    assert!(picture.matches("<rect").count() < 3 * 41 + 10);
}

#[test]
fn a_large_chart_of_values_is_a_heat_map() {
    let colours = |line: &str| {
        let picture = run(&format!("chart {line} --format svg")).out;
        let fills = picture.split("fill=\"").skip(1).map(|rest| &rest[..7]);
        (fills.collect::<std::collections::HashSet<_>>().len(), picture.contains(">value "))
    };
    assert!(matches!(colours("wythoff --to 60"), (..8, false)));
    assert!(matches!(colours("wythoff --to 60 --values"), (40.., true)));
    assert!(matches!(colours("wythoff --to 450 --values"), (40.., true)));
    assert!(matches!(colours("cutcake --to 45 --values"), (40.., true)));
    assert!(matches!(colours("wythoff --to 45 --length"), (40.., false)));
}

#[test]
fn a_value_keeps_its_moves_from_turn_to_turn_and_in_misere_text() {
    let played =
        Folder::new().feed("play '^<3>' --misere --second --first right --json", "1\n".repeat(9));
    assert_eq!(played.json()["winner"], "right");
    let folder = Folder::new().with("last.game", "game last\nposition n\nmisere\nmove n - 1");
    for start in ["'^<3>' --misere", "'v[4] + ^<2>' --misere"] {
        let solved = folder.run(&format!("solve {start} --all-moves --json")).json();
        let mut count = 0;
        for (mover, other) in [("left", "right"), ("right", "left")] {
            for made in solved["winning_moves"][mover].as_array().unwrap() {
                let after = folder.run(&format!("solve {} --misere --json", made["to"])).json();
                assert_eq!(after[format!("{other}_first")], "loss", "{made}");
                count += 1;
            }
        }
        assert!(count > 0, "{start}");
    }
}

#[test]
fn a_winning_move_in_a_value_made_impartial_reads_back_as_a_loss() {
    let mut count = 0;
    for (ups, nimber) in (2..6).flat_map(|ups| (0..5).map(move |nimber| (ups, nimber))) {
        let line = format!("solve 'impartial(^<{ups}>) + *{nimber}' --all-moves --json");
        for made in run(&line).json()["winning_moves"]["left"].as_array().into_iter().flatten() {
            assert_eq!(run(&format!("solve {} --json", made["to"])).json()["type"], "P", "{made}");
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn a_guard_on_an_earlier_choice_spares_a_later_range() {
    let rules =
        |guard| format!("game g\nposition n\nmove n - k for j in 0..1, k in 1..(2 / j){guard}");
    for guard in [" if j > 0", " if 4 / (j + 1) < 4", " if k > 0 and j != 0"] {
        let folder = Folder::new().with("g.game", rules(guard));
        assert_eq!(folder.run("chart g.game --to 9 --only P --count").out, "4\n", "{guard}");
        assert_ne!(folder.run("prove g.game --time-limit 0.5").code, 2, "{guard}");
    }
    let unguarded = Folder::new().with("g.game", rules(" if j < 2"));
    assert_eq!((unguarded.run("solve g.game 5").code, unguarded.run("prove g.game").code), (2, 2));
}

#[test]
fn a_guard_of_any_kind_spares_a_range_that_has_no_value() {
    for guard in
        ["n > 0", "isqrt(n) > 0", "2^n > 1", "10 / (n + 1) < 10", "k >= 0 and 3 / (n + 1) < 3"]
    {
        let rules = format!("game g\nposition n\nmove n - 2^k for k in 0..log(2, n) if {guard}");
        let folder = Folder::new().with("g.game", rules);
        assert_eq!(folder.run("chart g.game --to 9 --only P --count").out, "4\n", "{guard}");
        let ran = folder.run("prove g.game --time-limit 0.3");
        assert!([0, 3].contains(&ran.code), "{guard}: {ran:?}");
    }
}

#[test]
fn the_library_takes_a_path_with_a_space() {
    let folder = Folder::new().with("my chips.game", "game chips\nposition n\nmove n - 1");
    let (path, engine) = (folder.path("my chips.game"), &mut Engine::new());
    let solved = ask(engine, Command::Solve, &format!("{}(7)", path.display()));
    assert_eq!(solved.verdict(Player::Left), Some(Verdict::Win));
    assert!(ask(engine, Command::Prove, &path.to_string_lossy()).theorem().is_some());
}
