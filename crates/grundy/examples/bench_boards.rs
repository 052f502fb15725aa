//! Times `solve` on rule files for boards, on one thread and from cold tables.
//!
//! ```sh
//! cargo run --release -p grundy --example bench_boards
//! ```
//!
//! Each row is a process of its own, so that its processor time and its memory are its own.

use std::time::Instant;

use grundy::{Command, Engine, Request, Result};

const CAPTURE: &str = r#"game capture
board ".XO"
start if even(r + c) then "X" else "O"
left "XO" -> ".X" turned
right "OX" -> ".O" turned"#;

/// A position, and whether its length is asked for.
const ROWS: [(&str, bool); 10] = [
    ("capture(4, 6)", false),
    ("clobber(4, 6)", false),
    ("capture(5, 5)", false),
    ("clobber(5, 5)", false),
    ("connect-four(5, 6)", false),
    ("connect-four(4, 6)", true),
    ("tic-tac-toe(4, 4, line=4)", false),
    ("tic-tac-toe(5, 5, line=4)", false),
    ("dodgem(4, 4)", false),
    ("dodgem(3, 3)", true),
];

/// The seconds on a processor and the most memory held, where the system tells.
fn usage() -> Option<String> {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).ok();
    let nanoseconds: f64 = read("schedstat")?.split(' ').next()?.parse().ok()?;
    let peak =
        read("status")?.lines().find_map(|it| Some(it.strip_prefix("VmHWM:")?.to_owned()))?;
    Some(format!("processor {:6.2} s, peak {}", nanoseconds / 1e9, peak.trim()))
}

fn solve(position: &str, length: bool) -> Result<()> {
    let mut engine = Engine::new();
    engine.add_rules(CAPTURE)?;
    let mut request = Request::new(Command::Solve, position);
    request.length = length;
    let started = Instant::now();
    let answer = engine.ask(&request)?.json()?;
    let (seconds, flag) = (started.elapsed().as_secs_f64(), if length { "--length" } else { "" });
    let usage = usage().unwrap_or_default();
    println!("{position:26}{flag:9}{} {seconds:6.2} s, {usage}", answer["type"]);
    Ok(())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    if let Some(row) = std::env::args().nth(1) {
        let (position, length) = ROWS.get(row.parse::<usize>()?).ok_or("there is no such row")?;
        return Ok(solve(position, *length)?);
    }
    for row in 0..ROWS.len() {
        std::process::Command::new(std::env::current_exe()?).arg(row.to_string()).status()?;
    }
    Ok(())
}
