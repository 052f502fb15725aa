//! Lists at which a claim is false: small ones by the chart, and long ones by a theorem.

use grundy_core::{Budget, Outcome, Player, Result};
use grundy_expr::term::{Cells, Datum, Op, Term};
use grundy_kernel::Theorem;
use grundy_kernel::lists::ListGame;
use grundy_rulebook::{Game, State};

use super::chart::Chart;
use super::{ListOracle, ListQuestion};
use crate::algebra::distinct;

/// Lists are tried up to this length, and around each numeral of a claim up to the next.
const LONGEST: i64 = 12;
const LONGEST_NAMED: i64 = 10_000;
const MOST_NUMERALS: usize = 6;

pub struct WrongClaim {
    /// Among the question's.
    pub claim: usize,
    pub game: Game,
    pub state: State,
    /// Whether the claim's condition holds there, and the type.
    pub holds: bool,
    pub outcome: Outcome,
}

/// The first claim that is false of `state`, if that is a start which the question is about.
fn wrong_at(
    question: &ListQuestion,
    game: &Game,
    state: &State,
    outcome: Outcome,
) -> Option<WrongClaim> {
    let holds =
        |term: &Term| game.value_about(term, state, &[]).ok().map(|it| it == Datum::Truth(true));
    let has_wall = state.cells().is_some_and(|word| word.letters.contains(&word.wall));
    if has_wall || !question.among.as_ref().map_or(Some(true), holds)? {
        return None;
    }
    question.claims.iter().enumerate().find_map(|(claim, own)| {
        let holds =
            holds(&own.term).filter(|&holds| !own.form.allows(&outcome.to_string(), holds))?;
        Some(WrongClaim { claim, game: game.clone(), state: state.clone(), holds, outcome })
    })
}

pub fn is_refuted(question: &ListQuestion, chart: &Chart) -> bool {
    chart.entries.iter().any(|entry| {
        let outcome =
            Outcome::from_wins(entry.turns[0].wins, entry.turns[entry.turns.len() - 1].wins);
        wrong_at(question, &chart.games[entry.game], &entry.state, outcome).is_some()
    })
}

/// Among the lists whose members are all alike but one, of sizes that the claims suggest.
pub fn long_counterexample(
    theorem: &Theorem<ListGame>,
    question: &ListQuestion,
    budget: &Budget,
) -> Result<Option<WrongClaim>> {
    let mut numerals = Vec::new();
    for term in question.claims.iter().map(|claim| &claim.term).chain(&question.among) {
        term.visit(&mut |node| {
            let numeral = if let Op::Number(it) = &node.op { i64::try_from(it).ok() } else { None };
            numerals.extend(numeral.filter(|it| (4..i64::MAX).contains(it)));
        });
    }
    let near = distinct(numerals).into_iter().take(MOST_NUMERALS).flat_map(|it| it - 1..=it + 1);
    let mut lengths = distinct((1..=LONGEST).chain(near.clone().filter(|&it| it <= LONGEST_NAMED)));
    lengths.sort_unstable();
    let values: Vec<i64> = match theorem.game().letters() {
        [] => distinct((0..=3).chain(near)),
        letters => letters.iter().map(|&it| it.into()).collect(),
    };
    for (length, game) in
        lengths.iter().flat_map(|length| question.games.iter().map(move |game| (*length, game)))
    {
        let oracle = ListOracle { theorem: theorem.clone(), game: game.clone() };
        for pair in super::chart::tuples(&values, 2) {
            budget.check()?;
            let members = (1..=length).map(|at| pair[usize::from(at == length)]);
            let state = match game.book().board() {
                Some(board) => {
                    let letters = members.map(|it| it as u8).collect();
                    Some(State::Cells(Cells {
                        rows: 1,
                        cols: length as usize,
                        letters,
                        wall: board.alphabet.wall(),
                    }))
                }
                None if game.book().fields().len() == 1 => {
                    game.state_of(vec![Datum::list_of(members.map(Into::into))])
                }
                None => None,
            };
            let Some(state) = state.filter(|it| game.is_legal(it) == Ok(true)) else { continue };
            if let [Ok(Some(left)), Ok(Some(right))] =
                Player::BOTH.map(|player| oracle.wins(&state, player))
                && let Some(wrong) =
                    wrong_at(question, game, &state, Outcome::from_wins(left, right))
            {
                return Ok(Some(wrong));
            }
        }
    }
    Ok(None)
}
