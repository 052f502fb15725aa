//! One round of fitting the weights that guide the Hex solver.
//!
//! ```sh
//! cargo run --release -p grundy-hex --features fitting --example fit_hex -- FILE SIDE WORK TOTAL
//! ```
//!
//! It searches random positions on boards of about SIDE, each expected to take up to WORK
//! positions, until TOTAL have been analysed. It then learns from them, and rewrites FILE.
//! Without a FILE it starts from random weights. The solver's own are
//! `src/solver/guide/weights.bin`, and must be fitted again when a feature changes. They come
//! from six rounds, which grew from `7 100 100000` to `9 5000 2200000`; later rounds also
//! used earlier rounds' lessons.

use std::error::Error;

use grundy_hex::Fitting;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, side, work, total] = &arguments[..] else {
        return Err("give FILE SIDE WORK TOTAL".into());
    };
    let (side, work, total) = (side.parse()?, work.parse()?, total.parse()?);
    if !(6..=10).contains(&side) {
        return Err("SIDE must be from 6 to 10".into());
    }
    let weights = std::fs::exists(file)?.then(|| std::fs::read(file)).transpose()?;
    let mut fitting = Fitting::new(weights.as_deref(), fastrand::u64(..));
    let lessons = fitting.gather(side, work, total);
    let [moves, winners, work] = fitting.learn(&lessons, 2 * lessons.len(), 0.004);
    println!(
        "{} lessons; losses: moves {moves:.3}, winners {winners:.3}, work {work:.3}",
        lessons.len()
    );
    Ok(std::fs::write(file, fitting.weights())?)
}
