//! A game as plain Rust, and plain search of it. It shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};

use grundy::Engine;
use serde_json::json;

use crate::ask;

pub const PLAYERS: [&str; 2] = ["left", "right"];
/// The first words of a line of moves, and of an ending.
pub const MOVERS: [&str; 4] = ["move", "move", "left", "right"];
pub const ENDINGS: [&str; 8] = [
    "ends",
    "mover wins",
    "mover loses",
    "left wins",
    "left loses",
    "right wins",
    "right loses",
    "draw",
];

/// A result is 1, 0 or -1 for the player to move, who is 0 for Left and 1 for Right.
pub trait Plain {
    type State: Clone + Ord;

    fn text(&self, state: &Self::State) -> String;
    /// Whether or not the game has ended.
    fn moves(&self, state: &Self::State, player: usize) -> BTreeSet<Self::State>;
    /// The first words of the first ending that holds.
    fn ending(&self, state: &Self::State, is_stuck: bool) -> Option<&'static str>;
}

pub fn is_for(mover: &str, player: usize) -> bool {
    mover == "move" || mover == PLAYERS[player]
}

/// The moves, or else the result in normal play.
fn turn<G: Plain>(game: &G, state: &G::State, player: usize) -> Result<BTreeSet<G::State>, i8> {
    let moves = game.moves(state, player);
    let for_left = if player == 0 { 1 } else { -1 };
    match game.ending(state, moves.is_empty()) {
        None if !moves.is_empty() => Ok(moves),
        Some("draw") => Err(0),
        Some("mover loses") => Err(1),
        Some("left wins" | "right loses") => Err(for_left),
        Some("right wins" | "left loses") => Err(-for_left),
        _ => Err(-1),
    }
}

/// The results with Left first and with Right first, and whether play can go on for ever.
fn solve<G: Plain>(game: &G, start: &G::State, misere: bool) -> ([i8; 2], bool) {
    let (mut graph, mut open) = (BTreeMap::new(), vec![(start.clone(), 0), (start.clone(), 1)]);
    while let Some(node) = open.pop() {
        graph.entry(node).or_insert_with_key(|(state, player)| {
            let next = turn(game, state, *player)
                .map(|moves| moves.into_iter().map(|to| (to, 1 - player)).collect::<Vec<_>>());
            open.extend(next.iter().flatten().cloned());
            next
        });
    }
    let (mut results, mut finite) = (BTreeMap::new(), BTreeSet::new());
    loop {
        let before = results.len() + finite.len();
        for (node, next) in &graph {
            let result = match next {
                Err(result) => Some(if misere { -result } else { *result }),
                Ok(next) if next.iter().any(|to| results.get(to) == Some(&-1)) => Some(1),
                Ok(next) => next.iter().all(|to| results.get(to) == Some(&1)).then_some(-1),
            };
            results.extend(result.map(|result| (node, result)));
            finite.extend(next.iter().flatten().all(|to| finite.contains(to)).then_some(node));
        }
        if results.len() + finite.len() == before {
            let result = |player| results.get(&(start.clone(), player)).copied().unwrap_or(0);
            return ([result(0), result(1)], finite.len() < graph.len());
        }
    }
}

/// Compares the moves and the results at `start`, and gives those. `rules` have no line
/// about endless play.
pub fn compare<G: Plain>(
    game: &G,
    rules: &str,
    start: &G::State,
    random: &mut fastrand::Rng,
) -> [i8; 2] {
    let misere = random.u8(..4) == 0;
    let (results, has_cycle) = solve(game, start, misere);
    // A move to the same position is a cycle too, even where the turn then ends the game.
    let is_endless = has_cycle || random.u8(..4) == 0 || returns(game, start);
    let rules = format!("{rules}\n{}", if is_endless { "draw when endless" } else { "" });
    let (engine, subject) = (&mut Engine::new(), game.text(start));
    engine.add_rules(&rules).unwrap_or_else(|error| panic!("{rules}\n{error}"));
    let listed = ask(engine, json!({ "command": "moves", "subject": subject }));
    let solved = ask(engine, json!({ "subject": subject, "misere": misere }));
    for (player, name) in PLAYERS.into_iter().enumerate() {
        let mut as_written = |text: String| {
            ask(engine, json!({ "command": "moves", "subject": text }))["position"].to_string()
        };
        let expected = turn(game, start, player).unwrap_or_default();
        let expected: BTreeSet<_> = expected.iter().map(|to| as_written(game.text(to))).collect();
        let moves = listed[name].as_array().unwrap();
        let field =
            |field: &str| moves.iter().map(|made| made[field].to_string()).collect::<BTreeSet<_>>();
        assert_eq!(field("to"), expected, "{rules}\n{subject}, {name}");
        assert_eq!(field("move").len(), moves.len(), "words repeat: {rules}\n{listed}");
        let result = ["loss", "draw", "win"][(results[player] + 1) as usize];
        assert_eq!(solved[format!("{name}_first")], result, "{rules}\n{subject}, {name}, {misere}");
    }
    results
}

/// Whether moves in any order of players can lead from a position back to it.
fn returns<G: Plain>(game: &G, start: &G::State) -> bool {
    fn walk<G: Plain>(game: &G, state: &G::State, is_done: &mut BTreeMap<G::State, bool>) -> bool {
        if let Some(is_done) = is_done.get(state) {
            return !is_done;
        }
        is_done.insert(state.clone(), false);
        let mut next = (0..2).flat_map(|player| turn(game, state, player).unwrap_or_default());
        next.any(|to| walk(game, &to, is_done)) || is_done.insert(state.clone(), true).is_none()
    }
    walk(game, start, &mut BTreeMap::new())
}

/// Runs `round`, and sees that wins, draws and losses were all common.
pub fn rounds(count: usize, mut round: impl FnMut(&mut fastrand::Rng) -> [i8; 2]) {
    let mut random = fastrand::Rng::with_seed(13);
    let results: Vec<i8> = (0..count).flat_map(|_| round(&mut random)).collect();
    for kind in [-1, 0, 1] {
        assert!(results.iter().filter(|&&result| result == kind).count() > count / 20, "{kind}");
    }
}
