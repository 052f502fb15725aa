//! Times the search for winners, each row from a cold table, against a peer.
//!
//! ```sh
//! cargo run --release -p grundy-games --example bench_search -- [--long] [PEER COMMAND...]
//! ```
//!
//! The peer is run as `PEER COMMAND... GAME PICTURE`, and is skipped if it is not
//! given or fails. It prints its answer (`win`, `loss` or a Grundy value), which
//! must be ours, and then the seconds that its search took.

use std::process::Command;
use std::time::Instant;

use grundy_core::{Budget, Player, Result, Span};
use grundy_search::BoardSolver;
use grundy_values::Arena;

/// A game, its rows and its columns.
type Row = (&'static str, usize, usize);

const ROWS: [Row; 9] = [
    ("clobber", 4, 5),
    ("clobber", 2, 12),
    ("clobber", 1, 40),
    ("domineering", 6, 6),
    ("nogo", 4, 4),
    ("nogo", 2, 8),
    ("amazons", 4, 4),
    ("cram", 4, 7),
    ("cram", 5, 6),
];
/// These are timed on two threads too.
const LONG_ROWS: [Row; 6] = [
    ("clobber", 4, 6),
    ("domineering", 7, 7),
    ("nogo", 3, 6),
    ("cram", 5, 7),
    ("domineering", 8, 8),
    ("clobber", 5, 5),
];

fn picture((game, rows, cols): Row) -> String {
    let letter =
        |row: usize, col: usize| if game == "clobber" { ['X', 'O'][(row + col) % 2] } else { '.' };
    let lines: Vec<String> =
        (0..rows).map(|row| (0..cols).map(|col| letter(row, col)).collect()).collect();
    if game == "amazons" { ".X..|X...|...O|..O.".to_owned() } else { lines.join("|") }
}

/// The answer, the seconds, and the positions searched.
fn solve(row: Row, threads: usize) -> Result<(String, f64, u64)> {
    let entry = grundy_games::find(row.0).expect("the rows are of the catalogue's games");
    let board = entry.build(&[picture(row).as_str().into()], Span::default())?;
    let (mut solver, budget) =
        (BoardSolver::new(), Budget::default().with_memory(8 << 30).with_threads(threads));
    let started = Instant::now();
    let answer = match board.is_impartial() {
        true => solver.grundy(&[board], &budget)?.to_string(),
        false if solver.wins_first(&board.into(), Player::Left, &mut Arena::new(), &budget)? => {
            "win".to_owned()
        }
        false => "loss".to_owned(),
    };
    Ok((answer, started.elapsed().as_secs_f64(), solver.positions()))
}

fn ask_peer(command: &[String], row: Row) -> Option<(String, f64)> {
    let output = Command::new(command.first()?)
        .args(&command[1..])
        .args([row.0, &picture(row)])
        .output()
        .ok()?;
    let (answer, seconds) =
        str::from_utf8(&output.stdout).ok()?.trim().split_once(char::is_whitespace)?;
    Some((answer.to_owned(), seconds.trim().parse().ok()?))
}

fn main() -> Result<()> {
    let mut peer: Vec<String> = std::env::args().skip(1).collect();
    let is_long = peer.first().is_some_and(|first| first == "--long");
    peer.drain(..usize::from(is_long));
    let mut ratios = Vec::new();
    for &row in if is_long { &LONG_ROWS[..] } else { &ROWS } {
        let (answer, seconds, positions) = solve(row, 1)?;
        print!(
            "{:12}{} × {:<3}{answer:>5}{seconds:8.3} s{positions:11} positions",
            row.0, row.1, row.2
        );
        if is_long {
            let (same, together, _) = solve(row, 2)?;
            assert_eq!(same, answer);
            print!("   two threads {together:7.3} s, {:.2} times as fast", seconds / together);
        }
        if let Some((theirs, their_seconds)) = ask_peer(&peer, row) {
            assert_eq!(theirs, answer);
            print!("   peer {their_seconds:7.2} s, {:.0} times as slow", their_seconds / seconds);
            ratios.push((their_seconds / seconds).ln());
        }
        println!();
    }
    if !ratios.is_empty() {
        println!("geometric mean: {:.0}", (ratios.iter().sum::<f64>() / ratios.len() as f64).exp());
    }
    Ok(())
}
