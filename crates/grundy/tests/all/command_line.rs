//! What the command line promises: spellings, batches, files and exit codes.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{Folder, Ran, json, run};

#[test]
fn a_position_may_be_typed_in_many_ways() {
    for typed in [
        "cutcake 4x7",
        "cutcake 4 x 7",
        "Cut-Cake 4×7",
        "cutcake 4,7",
        "'cutcake(4, 7)'",
        "--first left CUT_CAKE 4 '3 + 4'",
    ] {
        assert_eq!(json(&format!("solve {typed}"))["position"], "cutcake(4, 7)", "{typed}");
    }
    assert_eq!(json("solve take 10 limit=3")["position"], "take(10, limit=3)");
}

#[test]
fn a_minus_sign_starts_a_value_and_not_a_flag() {
    for (typed, result) in [
        ("-1/2", "-1/2"),
        ("-v", "^"),
        ("--threads 1 -{3|1}", "{-1|-3}"),
        ("1 - 3", "-2"),
        ("--1", "1"),
    ] {
        assert_eq!(json(&format!("eval {typed}"))["result"], result, "{typed}");
    }
}

#[test]
fn a_rule_file_reads_alike_however_it_was_saved() {
    let clean = "game mine\nposition n\nwhere n <= 50\nmove n - 2 * k for k in 1..2\n";
    let messy =
        "\u{feff}GAME Mine\r\nPosition\tn\r\nwhere n\u{a0}≤ 50\r\nMove n − 2 × k FOR k in 1..2\r\n";
    let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder =
        Folder::new().with("a.game", clean).with("my rules.game", messy).with("c.GAME", utf16);
    let cells =
        |name: &str| folder.run(&format!("chart {name} --to 60 --json")).json()["cells"].clone();
    assert_eq!(cells("a.game").as_array().unwrap().len(), 51);
    for name in ["'my rules.game'", "c.GAME", "mine --rules a.game"] {
        assert_eq!(cells(name), cells("a.game"), "{name}");
    }
    let to = &folder.run("solve 'my rules.game' 8 --json").json()["winning_moves"]["left"][0]["to"];
    assert_eq!(folder.feed("solve - --json", to.as_str().unwrap()).json()["type"], "P");
}

#[test]
fn a_loaded_file_hides_the_catalogues_game() {
    let folder = Folder::new().with("n.game", "game nim\nposition n\nmove n - 1");
    assert_eq!(folder.run("solve nim 2 --rules n.game --json").json()["type"], "P");
}

#[test]
fn a_batch_answers_line_for_line_and_goes_on() {
    let ran = Folder::new().feed("eval - --json", "g = {3|1}\r\n1/3\n\ng + g\ng > 0");
    let lines: Vec<serde_json::Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (ran.code, &lines[1]["error"]["line"], &lines[3]["result"], &lines[4]["result"]),
        (2, &json!(2), &json!("4"), &json!(true))
    );
    let limited = "solve - --time-limit 0.2";
    let ran = Folder::new().feed(limited, "domineering(11, 11)\nnim(1, 1)\n");
    assert_eq!((ran.code, ran.out.lines().nth(1)), (3, Some("P\tnim(1, 1)")));
    assert_eq!(Folder::new().feed(limited, "nm(1)\ndomineering(11, 11)\n").code, 2);
}

#[test]
fn the_prompt_keeps_variables_and_gives_help() {
    let ran =
        Folder::new().feed("", "g = domineering(2, 2)\ng + g\nhelp mean\nsolve g\nquit\n1/3\n");
    assert!(
        ran.code == 0 && ran.out.starts_with("+-1\n0\nmean(G)") && ran.out.contains("Type N"),
        "{ran:?}"
    );
}

#[test]
fn a_failed_command_leaves_the_output_file_as_it_was() {
    let folder = Folder::new().with("out.svg", "good");
    for line in ["tree bricks 20", "solve nm 3", "games"] {
        assert_ne!(folder.run(&format!("{line} --output out.svg")).code, 0);
        assert_eq!(
            (folder.read("out.svg"), folder.path("").read_dir().unwrap().count()),
            (b"good".to_vec(), 1)
        );
    }
    assert_eq!(folder.run("tree bricks 3 --output out.svg").out, "");
    assert!(folder.read("out.svg").starts_with(b"<svg"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = Folder::new().start("chart bricks --to 300000 --format csv");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ran = Ran::of(child);
    assert!(ran.code == 0 && !ran.err.contains("error"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn long_work_shows_progress_and_ctrl_c_stops_it() {
    let folder = Folder::new();
    let mut child = folder.start("solve domineering 11 11 --json --threads 1");
    let (mut messages, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    messages.read_line(&mut line).unwrap();
    assert!(line.contains("a second") && line.contains("moves settled"), "{line}");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let ran = Ran::of(child);
    assert_eq!((ran.code, &ran.json()["error"]["message"]), (3, &json!("stopped: cancelled")));
}

#[test]
fn every_example_of_the_catalogue_is_solved() {
    let games = json("games")["games"].as_array().unwrap().clone();
    assert!(games.len() >= 24);
    for game in games {
        let example = game["example"].as_str().unwrap();
        assert!(json(&format!("solve '{example}'"))["type"].is_string());
        assert_eq!(run(&format!("solve '{example}' --format svg")).code, 0);
    }
}

#[test]
fn a_hex_record_is_solved_and_the_protocol_is_spoken() {
    let folder = Folder::new().with("g.sgf", "(;FF[4]GM[11]SZ[3];B[b2])");
    assert_eq!(folder.run("solve g.sgf --json").json()["right_first_wins"], false);
    assert!(
        folder
            .feed("htp", "loadsgf g.sgf\nplay w b2\ndfpn-solve-state w\nquit\n")
            .out
            .contains("= black")
    );
}

#[test]
fn little_golems_file_is_solved_as_it_was_downloaded() {
    let record = "(;FF[4]EV[null]PB[one]PW[name;]]SZ[3]SO[https://www.littlegolem.net];W[bb])";
    let solved = Folder::new().with("game (1).hsgf", record).run("solve 'game (1).hsgf' --json");
    assert_eq!(solved.json()["position"], "hex(\"...|.X.|...\")");
}

#[test]
fn the_protocol_starts_from_a_file_of_settings() {
    let folder = Folder::new().with("a.htp", "param_game game_time 60").with("b.htp", "\nkomi 7");
    assert_eq!(folder.feed("htp --config a.htp", "time_left b").out, "= 60\n\n");
    let ran = folder.feed("htp --config b.htp", "name");
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("b.htp, line 2"), "{ran:?}");
}

#[test]
fn bash_completes_commands_options_and_games() {
    for (words, offered) in [
        ("wor", "worksheet"),
        ("solve --all", "--all-moves"),
        ("solve domi", "domineering"),
        ("chart nim --format bf", "bfile"),
        ("play --first r", "right"),
    ] {
        let ran = Folder::new().shell(&format!(
            r#"eval "$(SHELL=/bin/bash grundy completions)"; COMP_WORDS=(grundy {words})
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _grundy grundy "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        ));
        assert_eq!(ran.out.trim(), offered, "{ran:?}");
    }
    for shell in ["zsh", "fish", "PowerShell", "elvish"] {
        assert!(run(&format!("completions {shell}")).out.contains("all-moves"), "{shell}");
    }
    assert_eq!(Folder::new().shell("SHELL=/bin/unheard-of grundy completions").code, 2);
}

#[test]
fn the_man_page_has_every_command_and_option() {
    let page = run("man").out.replace("\\-", "-");
    let help = run("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands =
        listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10, "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(page.contains(&format!("\n.SS {command}\n")), "{command}");
        let help = run(&format!("{command} --help")).out;
        for option in help.lines().filter_map(|line| line.trim_start().strip_prefix("--")) {
            let name = option.split([' ', '\'', ']']).next().unwrap();
            assert!(page.contains(&format!("--{name}")), "{command} --{name}");
        }
    }
}

#[test]
fn a_line_that_looks_like_a_byte_order_mark_stops_no_other() {
    let ran = Folder::new().feed("solve - --json", b"nim 1\n\xff\xfe\nnim 2\nnim 3\n");
    assert_eq!((ran.code, ran.out.lines().count()), (2, 4), "{ran:?}");
}

#[test]
fn a_large_bar_of_chomp_reads_back() {
    for bar in ["chomp(256, 256)", "chomp(1000, 2)"] {
        let to = crate::json(&format!("solve '{bar}'"))["winning_moves"]["left"][0]["to"].take();
        assert_eq!(crate::json(&format!("solve {to}"))["type"], "P");
    }
}

#[test]
fn a_record_or_a_checkpoint_is_not_lost_by_a_slip() {
    let folder = Folder::new().with("kept", "mine");
    folder.run("play hex 3 --save kept");
    assert_eq!(folder.read("kept"), b"mine");
    assert_eq!(folder.run("solve cram 2x2 --checkpoint new --output ./new").code, 2);
}

#[test]
fn a_set_survives_the_shells_braces() {
    for (typed, position) in [
        ("subtraction 9 set={1,3,4}", "subtraction(9, set={1, 3, 4})"),
        ("subtraction set={2..4} 9", "subtraction(9, set={2, 3, 4})"),
        ("subtraction 9 set={1, 3}", "subtraction(9, set={1, 3})"),
        ("subtraction 9 set={3}", "subtraction(9, set={3})"),
    ] {
        let ran = Folder::new().shell(&format!("grundy solve {typed} --json"));
        assert_eq!(ran.json()["position"], position, "{typed}");
    }
    assert_eq!(run("solve take 9 limit=3 limit=4").code, 2);
}

#[test]
fn every_command_takes_a_path_with_odd_letters() {
    let rules = "game chips\nposition n\nmove n - k for k in {1, 3, 4}";
    for place in ["My Games", "Jo's \"best\" (1+1)", "“Spiele”\u{a0}für {a,b}", "'x", "1.game 2"]
    {
        let (folder, path) = (Folder::new(), format!("{place}/chips.game"));
        std::fs::create_dir(folder.path(place)).unwrap();
        let folder = folder.with(&path, rules);
        let ask = |command: &str, word: &str, rest: &str| {
            let word = shlex::try_quote(word).unwrap();
            let ran = folder.run(&format!("{command} {word} {rest} --json"));
            assert_eq!(ran.code, 0, "{command} {word}: {ran:?}");
            ran.json()
        };
        let reads_back = |position: &serde_json::Value| {
            assert_eq!(ask("solve", position.as_str().unwrap(), "")["type"], "P", "{position}");
        };
        reads_back(&ask("solve", &path, "8")["winning_moves"]["left"][0]["to"]);
        reads_back(&ask("tree", &format!("{path}(2)"), "")["position"]);
        reads_back(&ask("chart", &path, "--to 3 --explain")["cells"][2]["working"]["position"]);
        assert_eq!(ask("eval", &format!("{path} 4"), "")["result"], "*2");
        assert_eq!(ask("prove", &path, "")["period"], 7);
        assert_eq!(ask("play", &path, "1 --second")["winner"], "left");
        assert_eq!(ask("games", &path, "")["games"][0]["name"], "chips");
        for options in ["", "--answers", "--seed 1"] {
            let sheet = ask("worksheet", &path, options)["html"].to_string();
            assert!(sheet.contains(": Chips") && !sheet.contains("chips.game"), "{path}");
        }
    }
}

#[test]
fn a_note_goes_to_standard_error_and_changes_no_answer() {
    let folder = Folder::new();
    for ran in [folder.run("eval 3^5"), folder.feed("eval -", "3^5"), folder.feed("", "3^5")] {
        assert_eq!((ran.code, ran.out.as_str()), (0, "3^5\n"));
        assert!(ran.err.starts_with("note: ") && ran.err.lines().count() == 1, "{ran:?}");
    }
    let ran = folder.run("eval '(1/2)^4' --json");
    assert!(ran.json()["result"] == "1/2^4" && ran.err.contains("note: "), "{ran:?}");
    assert_eq!(folder.run("eval '3 + ^'").err, "");
}
