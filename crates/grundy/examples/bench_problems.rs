//! Proves problems, and prints the time, and the steps of each proof
//! that rest on a computation.
//!
//! Blank lines part the problems. Each is a rule file with comments: `# step:` its kind,
//! `# true:` the known answer, and perhaps `# where:` a condition.
//!
//! ```sh
//! cargo run --release -p grundy --example bench_problems -- crates/grundy/tests/problems.txt
//! ```

use std::error::Error;
use std::time::{Duration, Instant};

use grundy::{Command, Engine, Limits, Piles, Request};

/// These have no theorem, and are tested until the limit.
const OPEN_KINDS: [&str; 2] = ["play", "beyond"];
const LIMIT: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file of problems")?)?;
    println!("{:12} {:28} {:12} {:>7} {:>9}", "kind", "game", "status", "seconds", "rests on");
    for problem in text.split("\n\n") {
        let note = |name: &str| problem.lines().find_map(|line| line.strip_prefix(name));
        let Some(kind) = note("# step: ").filter(|kind| !OPEN_KINDS.contains(kind)) else {
            continue;
        };
        let mut engine = Engine::new();
        engine.set_limits(Limits::of_machine().threads(1).time(LIMIT));
        let game = engine.add_rules(problem)?;
        let mut request = Request::new(Command::Prove, &game);
        request.condition = note("# where: ").map(str::to_owned);
        request.piles = note("# true: value").map(|_| Piles::Any);
        let started = Instant::now();
        let answer = engine.ask(&request)?.json()?;
        let seconds = started.elapsed().as_secs_f64();
        let status = answer["status"].as_str().unwrap_or_default();
        let steps = answer["rests_on"].as_array().map_or(0, Vec::len);
        println!("{kind:12} {game:28} {status:12} {seconds:7.2} {steps:9}");
    }
    Ok(())
}
