//! Proves a file of games, and prints the share proved in each family.
//!
//! Each line of the file is a JSON object with `id`, `family` and `rules`.
//! Every theorem is compared with search beyond the range that it was found from.
//!
//! ```sh
//! cargo run --release -p grundy-prove --example bench_synthesis -- games.jsonl \
//!     [--misere] [--sample COUNT] [--only ID,ID,..] [--seconds LIMIT] [--verbose]
//! ```

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use grundy_core::{Budget, ErrorKind};
use grundy_expr::{Claim, Env};
use grundy_kernel::Theorem;
use grundy_prove::{Judgement, Question, prove};
use grundy_rules::{CompiledGame, RuleSolver, Rules};
use serde_json::Value;

const COMPARED_POSITIONS: usize = 300;
const COMPARING_STEPS: u64 = 3_000_000;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Tally {
    proved: usize,
    /// In seconds, for every game, proved or not.
    times: Vec<f64>,
}

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let option = |flag: &str| arguments.iter().skip_while(|argument| *argument != flag).nth(1);
    let text = std::fs::read_to_string(arguments.first().ok_or("name a file of games")?)?;
    let mut games: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    if let Some(ids) = option("--only") {
        games.retain(|game| ids.split(',').any(|id| game["id"] == id));
    }
    if let Some(count) = option("--sample") {
        fastrand::Rng::with_seed(1).shuffle(&mut games);
        games.truncate(count.parse()?);
    }
    let limit =
        Duration::from_secs_f64(option("--seconds").map_or(Ok(10.0), |seconds| seconds.parse())?);

    let (mut families, mut all) = (BTreeMap::<&str, Tally>::new(), Tally::default());
    let mut beyond = 0;
    for game in &games {
        let field = |name: &str| game[name].as_str().ok_or(format!("a game has no {name}"));
        let rules = Rules { misere: has("--misere"), ..Rules::parse(field("rules")?, None)? };
        let started = Instant::now();
        let verdict = prove(&Question::new(rules), &Budget::default().with_time(limit));
        let seconds = started.elapsed().as_secs_f64();
        let theorem = verdict.as_ref().ok().and_then(Judgement::theorem);
        if theorem.is_none() || has("--verbose") {
            println!("{} {seconds:.3} s {}", field("id")?, summary(&verdict));
        }
        if let Ok(Judgement::Proved { theorem, checked_to }) = &verdict {
            beyond += compare_with_search(theorem, *checked_to)?;
        }
        for tally in [families.entry(field("family")?).or_default(), &mut all] {
            tally.proved += usize::from(theorem.is_some());
            tally.times.push(seconds);
        }
    }
    println!("\n{:40} {:>6} {:>6} {:>7} {:>9}", "family", "games", "proved", "share", "median s");
    for (family, Tally { proved, mut times }) in families.into_iter().chain([("all", all)]) {
        times.sort_by(f64::total_cmp);
        let (share, median) = (
            100.0 * proved as f64 / times.len() as f64,
            times.get(times.len() / 2).unwrap_or(&0.0),
        );
        println!("{family:40} {:6} {proved:6} {share:6.1}% {median:9.3}", times.len());
    }
    println!("Search agreed with every theorem, at {beyond} positions beyond their charts.");
    Ok(())
}

fn summary(verdict: &grundy_core::Result<Judgement>) -> String {
    match verdict {
        Ok(Judgement::Proved { theorem, .. }) => {
            let claim = theorem.claims().first().map_or("by an automaton".into(), Claim::to_string);
            format!("proved: {claim}")
        }
        Ok(verdict @ (Judgement::Conjectured(attempt) | Judgement::Unknown(attempt))) => {
            format!(
                "{}, searched to {}: {}",
                verdict.status(),
                attempt.checked_to,
                attempt.obstacle
            )
        }
        Ok(verdict) => verdict.status().into(),
        Err(error) => format!("bad input: {error}"),
    }
}

/// Fails on a disagreement. Otherwise, how many of the positions compared lay
/// beyond the theorem's own search.
fn compare_with_search(theorem: &Theorem, known: u64) -> Fallible<usize> {
    let rules = theorem.solved_rules();
    let mut solver = RuleSolver::new(
        &CompiledGame::new(rules.clone())?,
        &Budget::default().with_time(Duration::from_secs(5)),
    );
    let mut random = fastrand::Rng::with_seed(2);
    let (mut compared, mut beyond) = (0, 0);
    for attempt in 0..20 * COMPARED_POSITIONS {
        if compared == COMPARED_POSITIONS || beyond > 0 && solver.steps() > COMPARING_STEPS {
            break;
        }
        // The range widens as the work goes on, and small numbers satisfy tight bounds.
        let most = known + 2 + (known + 20) * (attempt as u64).min(1000) / 500;
        let mut number =
            |_| if random.bool() { random.u64(..=most.min(7)) } else { random.u64(..=most) };
        let position: Vec<u64> = rules.position.iter().map(&mut number).collect();
        if !solver.is_legal(&position)? {
            continue;
        }
        let outcome = match solver.outcome(&position) {
            Err(limit) if limit.kind() == ErrorKind::Time => break,
            outcome => outcome?,
        };
        let env = Env::of(&rules.position, &position);
        let mut agrees = theorem.outcome(&env)? == outcome;
        for claim in theorem.claims() {
            agrees &= match claim {
                Claim::Type(claimed, condition) => condition.holds(&env)? == (outcome == *claimed),
                Claim::Value(value) => value.evaluate(&env)? == solver.grundy(&position)?.into(),
            };
        }
        if !agrees {
            return Err(format!("WRONG at {}", rules.position_text(&position)).into());
        }
        compared += 1;
        beyond += usize::from(position.iter().any(|&number| number > known));
    }
    Ok(beyond)
}
