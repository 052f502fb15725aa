//! Times every opening of one board, up to symmetry, each from a cold table.
//!
//! ```sh
//! cargo run --release -p grundy-hex --example bench_hex -- SIDE THREADS SECONDS [PEER COMMAND...]
//! ```
//!
//! An opening that takes more than SECONDS is left out. The peer speaks the Hex Text
//! Protocol with benzene's commands, and its answers must be ours.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use grundy_core::{Budget, Player};
use grundy_hex::{HexSolver, Position};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn tell(peer: &mut Child, command: &str) -> Fallible<String> {
    writeln!(peer.stdin.as_mut().ok_or("no input")?, "{command}")?;
    let lines =
        BufReader::new(peer.stdout.as_mut().ok_or("no output")?).lines().map_while(Result::ok);
    Ok(lines.take_while(|line| !line.is_empty()).collect())
}

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [side, threads, seconds, peer @ ..] = &arguments[..] else {
        return Err("give SIDE THREADS SECONDS".into());
    };
    let (side, threads, limit): (usize, _, _) =
        (side.parse()?, threads.parse()?, Duration::from_secs_f64(seconds.parse()?));
    let start = |(program, rest): (&String, &[String])| {
        Command::new(program)
            .args(rest)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
    };
    let mut peer = peer.split_first().map(start).transpose()?;
    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    for index in 0..(side * side).div_ceil(2) {
        let cell = format!("{}{}", char::from(b'a' + (index % side) as u8), index / side + 1);
        let budget = Budget::default().with_memory(8 << 30).with_threads(threads).with_time(limit);
        let Ok(verdict) = HexSolver::new().solve(
            &Position::from_moves(side, side, &cell)?,
            Player::Right,
            &budget,
        ) else {
            println!("{cell}: not solved");
            continue;
        };
        let (time, winner) = (budget.elapsed(), if verdict.wins { "white" } else { "black" });
        ours += time;
        println!("{cell}: {winner} wins, {:.3} s", time.as_secs_f64());
        if let Some(peer) = &mut peer {
            for command in
                [&format!("boardsize {side} {side}"), "dfpn-clear-tt", &format!("play b {cell}")]
            {
                tell(peer, command)?;
            }
            let started = Instant::now();
            assert_eq!(tell(peer, "dfpn-solve-state w")?, format!("= {winner}"));
            theirs += started.elapsed();
        }
    }
    println!("in all: {:.2} s", ours.as_secs_f64());
    if let Some(mut peer) = peer {
        tell(&mut peer, "quit")?;
        peer.wait()?;
        println!(
            "the peer: {:.2} s, {:.1} times as slow",
            theirs.as_secs_f64(),
            theirs.div_duration_f64(ours)
        );
    }
    Ok(())
}
