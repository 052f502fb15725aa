//! Every command stops soon after its time limit or Ctrl-C, and stays near its memory limit.
//!
//! Time is the processor's, as Linux counts it for the process, so a busy machine
//! cannot fail these tests. The faults that they guard against ran for minutes.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grundy::{Command, Engine, ErrorKind, Format, Limits, Request};
use serde_json::{Value, json};

use crate::Folder;

/// Seconds of work before a stop, and those that may follow it.
const WORK: f64 = 0.4;
const MARGIN: f64 = 2.5;
/// What the manual allows beyond the limit and a quarter.
const BASE_MEGABYTES: u64 = 64;

const HUGE: &str = "2^500000, 3^300000";
/// The formula of Wythoff's game has a square, so larger numbers are refused at once.
const HALF_AS_LONG: &str = "2^250000, 3^150000";
/// The prover would see that a gcd is positive, and be done at once.
const GCD: &str = "move n - 1 if gcd(3^300000 + n, 5^200000) != 2";

fn repeated(count: usize, between: &str, each: impl Fn(usize) -> String) -> String {
    (1..=count).map(each).collect::<Vec<_>>().join(between)
}

fn rule_files() -> Folder {
    let same = |count, between, text: &str| repeated(count, between, |_| text.to_owned());
    let files = [
        ("gcd", GCD.to_owned()),
        ("roots", format!("move n - 1 if {}", same(300, " and ", "isqrt(3^300000 + n) > 0"))),
        ("logs", format!("move n - 1 if {}", same(300, " and ", "log(3, 2^500000 + n) > 0"))),
        ("set", format!("move n - k for k in {{{}}}", repeated(140_000, ",", |k| k.to_string()))),
        (
            "powers",
            format!(
                "move n - k for k in {{{}}}",
                repeated(3000, ",", |k| format!("3^300000 + {k}"))
            ),
        ),
        (
            "products",
            same(50, "\n", &format!("move n - k{} for k in 1..n", " * 3^300000".repeat(100))),
        ),
        ("parts", format!("move {}", same(5000, " and ", "n - 1"))),
        (
            "demands",
            format!("{}move {}", "where n >= 0\n".repeat(70_000), same(5000, " and ", "n - 1")),
        ),
        ("guards", format!("move n - k for k in 1..n if {}", same(90_000, " and ", "n+k>0"))),
        (
            "digits",
            "where n >= 2\nmove k and n - 1 - k for k in 1..n - 2\nmove 0 if n == 2\n\
             move k and n - 2 - k for k in 1..n - 3"
                .to_owned(),
        ),
        ("lines", repeated(1000, "\n", |k| format!("move n - {k}"))),
        ("wide", "move n - 1 for a in 1..10^6, b in 1..10^6 if even(a * b)".to_owned()),
    ];
    let add = |folder: Folder, (name, moves): (&str, String)| {
        folder.with(&format!("{name}.game"), format!("game {name}\nposition n\n{moves}\n"))
    };
    let copies =
        format!("game copies(s)\nposition n\nmove n - 1 if {}", same(50_000, " or ", "n in s"));
    files.into_iter().fold(Folder::new(), add).with("copies.game", copies)
}

/// A command line, its standard input, and its memory limit in megabytes.
fn rows() -> Vec<(String, String, u64)> {
    let numeral = "9".repeat(99_000);
    let boards = repeated(8, " + ", |side| format!("chop(30, {})", 22 + side));
    let searched =
        ["gcd", "roots", "logs", "set", "powers", "products", "demands", "guards", "wide"];
    let lines = [
        &format!("solve 'wythoff({HALF_AS_LONG})'"),
        &format!("solve 'chop({HUGE})' --all-moves"),
        &format!("solve 'nim({})' --explain", repeated(300, ", ", |k| format!("3^300000 + {k}"))),
        "solve copies.game 5 s=1..99999",
        "solve 'subtraction(5, set=2^500000..2^500000 + 99999)'",
        "solve domineering 11 11",
        "solve 'hex(26, \"a1\")' --all-moves",
        "tree parts.game 5",
        "tree 'take(2^500000, limit=4000)' --depth 1",
        &format!("tree '{boards}' --depth 1 --output tree.svg"),
        "chart gcd.game --to 1000",
        "chart nim --to 100000 --where 'isqrt(3^300000 + n) > 0'",
        "chart wythoff --to 3000 --output chart.png",
        "prove gcd.game",
        "prove powers.game",
        "prove lines.game --piles 32",
        "solve parts.game 5 --misere",
        "prove nim --claim 'P iff n == 0 and gcd(3^300000 + n, 5^200000) > 0'",
        "worksheet gcd.game --answers",
        "worksheet set.game --answers",
        "eval 'nim_product(*(3^300000), *(5^200000))'",
        "eval '1/2 : 1000000000'",
    ]
    .map(str::to_owned);
    let fed = [
        ("play gcd.game 100000", "1\n".to_owned()),
        ("play roots.game 5000", "1\nhint\n".to_owned()),
        ("solve -", format!("subtraction(5, set={{{}1}})", "1,".repeat(4_000_000))),
        ("htp", "boardsize 19\ngenmove b\n".to_owned()),
        ("eval -", format!("*({})", repeated(150, " + ", |_| "gcd(3^300000, 5^200000)".into()))),
        ("eval -", format!("left_options({numeral}*60000)")),
        ("eval -", format!("followers({numeral})")),
        ("eval -", repeated(7_000_000, "+", |_| "1".into())),
        ("solve -", repeated(500_000, "+", |pile| format!("nim({pile})"))),
        ("tree -", "nim(3)\nroots.game(100000)\n".to_owned()),
    ];
    let pictures = [100, 400].map(|limit| ("tree 'nim(1900)' --depth 1 --output tree.png", limit));
    (searched.map(|name| format!("solve {name}.game 1000000")).into_iter().chain(lines))
        .map(|line| (line, String::new(), 50))
        .chain(fed.map(|(line, input)| (line.to_owned(), input, 50)))
        .chain(pictures.map(|(line, limit)| (line.to_owned(), String::new(), limit)))
        .collect()
}

/// A running command, which is killed if a test fails.
struct Running {
    child: Child,
    seconds: f64,
    peak_megabytes: u64,
}

impl Running {
    fn start(folder: &Folder, line: &str, input: String) -> Self {
        let mut child = folder.start(&format!("{line} --threads 1"));
        let (mut stdin, mut stderr) = (child.stdin.take().unwrap(), child.stderr.take().unwrap());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        std::thread::spawn(move || std::io::copy(&mut stderr, &mut std::io::sink()));
        Self { child, seconds: 0.0, peak_megabytes: 0 }
    }

    fn discarding_output(mut self) -> Self {
        let mut stdout = self.child.stdout.take().unwrap();
        std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));
        self
    }

    fn measure(&mut self) {
        let read = |name| std::fs::read_to_string(format!("/proc/{}/{name}", self.child.id()));
        let (stat, status) = (read("stat").unwrap(), read("status").unwrap());
        let ticks = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        self.seconds = ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0;
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            self.peak_megabytes = peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10;
        }
    }

    /// The exit code, unless it works for `seconds` in all, or passes `megabytes`.
    fn run_until(&mut self, seconds: f64, megabytes: u64) -> Option<i32> {
        loop {
            self.measure();
            if self.seconds >= seconds || self.peak_megabytes > megabytes {
                return None;
            }
            if let Some(status) = self.child.try_wait().unwrap() {
                return Some(status.code().unwrap_or(-1));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn interrupt(&self) {
        let line = format!("kill -INT {}", self.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn allowed(megabytes: u64) -> u64 {
    megabytes + megabytes / 4 + BASE_MEGABYTES
}

/// `run` is given each row's command, and the most memory that it may take.
fn check_rows(flags: &str, run: impl Fn(&mut Running, u64) -> Option<i32>) {
    let (folder, mut faults) = (rule_files(), Vec::new());
    for (line, input, megabytes) in rows() {
        let shown = format!("{line:.70} {input:.30}");
        let whole = format!("{line} {flags} --memory-limit {megabytes}M");
        let mut running = Running::start(&folder, &whole, input).discarding_output();
        let code = run(&mut running, allowed(megabytes));
        // These two make some move when their time is up.
        let goes_on = line.starts_with("htp") || line.starts_with("play");
        if !(code == Some(3) || code == Some(0) && goes_on) {
            let Running { seconds, peak_megabytes, .. } = running;
            faults.push(format!("{shown}: exit {code:?}, {seconds} s, {peak_megabytes} MB"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_command_stops_at_its_limits() {
    check_rows(&format!("--time-limit {WORK}"), |running, megabytes| {
        running.run_until(WORK + MARGIN, megabytes)
    });
}

#[test]
fn every_command_stops_at_ctrl_c() {
    check_rows("--time-limit 1000", |running, megabytes| {
        running.run_until(WORK, megabytes).or_else(|| {
            running.interrupt();
            running.measure();
            running.run_until(running.seconds + MARGIN, megabytes)
        })
    });
}

#[test]
fn an_export_to_lean_stops_at_the_time_limit() {
    let line = "prove digits.game --where 'even(n)' --lean digits.lean --time-limit 3";
    let folder = rule_files();
    let mut running = Running::start(&folder, line, String::new()).discarding_output();
    assert!(matches!(running.run_until(3.0 + MARGIN, u64::MAX), Some(0 | 3)));
}

/// Each level of these names the one inside it twice, once it is taken apart.
#[test]
fn nested_expressions_keep_to_the_limits_of_a_proof_and_its_export() {
    let levels = [
        "@ + min(n, #)",
        "max(@, n % (# + 1))",
        "abs(@ - n % 3)",
        "(if @ in {1, 2, 5} then n - # else 2)",
        "((@ + n - #) % 5 + n) / 2",
    ];
    for level in levels {
        let wrap = |inner: String, k: u32| level.replace('#', &k.to_string()).replace('@', &inner);
        let nested = (1..=25).fold("n".to_owned(), wrap);
        let rules = format!("game g\nposition n\nmove n - 1\nmove n / 2 if n > 0 and {nested} > 0");
        let folder = Folder::new().with("g.game", rules);
        let claim = format!("bricks --claim 'P iff n % 3 == 0 and (n >= 0 or {nested} > 0)'");
        for subject in ["g.game", &claim] {
            let line = format!("prove {subject} --lean g.lean --time-limit 1 --memory-limit 100M");
            let mut running = Running::start(&folder, &line, String::new()).discarding_output();
            let code = running.run_until(1.0 + MARGIN, allowed(100));
            assert!(matches!(code, Some(0 | 3)), "{line}: {code:?}");
        }
    }
}

#[test]
fn a_thousand_lines_of_moves_take_little_memory() {
    let (folder, line) = (rule_files(), "solve lines.game 5000 --memory-limit 20M");
    let mut running = Running::start(&folder, line, String::new()).discarding_output();
    assert_eq!(running.run_until(f64::INFINITY, allowed(20)), Some(0));
}

#[test]
fn prove_has_a_status_wherever_it_is_stopped() {
    let folder = rule_files();
    for subject in ["gcd.game --time-limit 0.2", "copies.game s=1..99999 --memory-limit 50M"] {
        let json = folder.run(&format!("prove {subject} --json")).json();
        assert!(json["status"] == "unknown" && json["error"]["message"].is_string(), "{json}");
    }
}

#[test]
fn memory_does_not_pile_up_from_line_to_line() {
    // Each line leaves 16 MB of numbers in the engine.
    let lines =
        repeated(20, "", |k| format!("{{left_options({k}{}*2000) | }}\n", "0".repeat(20_000)));
    let (folder, line) = (Folder::new(), "eval - --memory-limit 100M");
    let mut running = Running::start(&folder, line, lines).discarding_output();
    assert_eq!(
        running.run_until(f64::INFINITY, allowed(100)),
        Some(0),
        "{}",
        running.peak_megabytes
    );
}

#[test]
fn the_server_stops_working_when_a_request_is_dropped() {
    let folder = Folder::new();
    let mut server = Running::start(&folder, "serve --port 0 --json --time-limit 1000", "".into());
    let mut line = String::new();
    BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
    let port: u16 = url.trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap();
    let gcd = format!("game g\nposition n\n{GCD}");
    for (command, subject) in [
        ("solve", format!("wythoff({HALF_AS_LONG})")),
        ("solve", "g(1000000)".to_owned()),
        ("prove", "g".to_owned()),
    ] {
        let body = json!({ "request": { "command": command, "subject": subject }, "rules": gcd });
        let (body, host) = (body.to_string(), format!("Host: 127.0.0.1:{port}"));
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        let length = format!("Content-Length: {}", body.len());
        write!(stream, "POST /ask HTTP/1.1\r\n{host}\r\n{length}\r\n\r\n{body}").unwrap();
        for _ in 0..2 {
            let before = server.seconds;
            assert!(is_busy_for(&mut server, before + WORK / 2.0, 20), "{subject} was not begun");
        }
        drop(stream);
        server.measure();
        let until = server.seconds + MARGIN;
        assert!(!is_busy_for(&mut server, until, 2), "{subject} goes on");
    }
}

/// Whether it works until `seconds`, without ever resting for `patience` half seconds.
fn is_busy_for(running: &mut Running, seconds: f64, patience: u32) -> bool {
    let mut rested = 0;
    while running.seconds < seconds && rested < 10 * patience {
        let before = running.seconds;
        std::thread::sleep(Duration::from_millis(50));
        running.measure();
        rested = if running.seconds > before { 0 } else { rested + 1 };
    }
    running.seconds >= seconds
}

#[test]
fn an_engine_that_was_stopped_anywhere_answers_rightly_afterwards() {
    let subject =
        "take(3^100000 + 1, limit=3^100000) + take(gcd(6^50000, 4^50000) / 2^49998, limit=2)";
    let request = Request::new(Command::Solve, subject);
    let expected = Engine::new().ask(&request).unwrap().json().unwrap();
    let mut engine = Engine::new();
    for milliseconds in [0, 1, 3, 10, 30, 100] {
        engine.set_limits(Limits::default().time(Duration::from_millis(milliseconds)));
        match engine.ask(&request).and_then(|answer| answer.json()) {
            Ok(json) => assert_eq!(json["winning_moves"], expected["winning_moves"]),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Time),
        }
    }
    engine.set_limits(Limits::default());
    let json = engine.ask(&request).unwrap().json().unwrap();
    assert_eq!(json["winning_moves"], expected["winning_moves"]);
}

#[test]
fn writing_an_answer_can_be_cancelled() {
    let (mut engine, flag) = (Engine::new(), Arc::new(AtomicBool::new(false)));
    engine.set_limits(Limits::default().cancel(flag.clone()));
    let tree = engine.ask(&Request::new(Command::Tree, "nim(10)")).unwrap();
    flag.store(true, Relaxed);
    for format in [Format::Png, Format::Svg, Format::Tikz, Format::Json] {
        let error = tree.write(format, &mut std::io::sink()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled, "{format}");
    }
}
