//! A list or a word that is past search, by a theorem for every length.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Error, Player, Result};
use grundy_expr::term::Datum;
use grundy_kernel::Played;
use grundy_kernel::lists::ListGame;
use grundy_prove::lists::{ListFinding, ListOracle, ListQuestion, find};
use grundy_rulebook::State;
use grundy_search::Wanted;

use super::BookGame;
use super::large::Known;
use super::part::BookPart;
use crate::analysis::{Analyst, Basis, Finding, MOST_OPTIONS, Reason};
use crate::part::PartMove;
use crate::position::Position;

/// A position that holds no more is searched even where a theorem is known, so that its
/// answer does not depend on what was asked before.
pub(super) const SMALL: usize = 20;
const QUICK_SEARCH: Duration = Duration::from_millis(300);
const PROOF: Duration = Duration::from_secs(10);

#[derive(Clone)]
enum Standing {
    /// Search is having its short turn.
    Searching,
    /// The prover has had so long in vain.
    Tried(Duration),
    Proved(Arc<ListOracle>),
}

/// For each game, in normal and in misère play.
type Standings = HashMap<(Arc<BookGame>, bool), Standing>;

/// Its members and their sum, or its letters.
fn bulk(state: &State) -> i64 {
    let numbers = state.fields().iter().flat_map(|field| match field {
        Datum::List(members) => &members[..],
        number => std::slice::from_ref(number),
    });
    let weights = numbers.map(|it| it.number().small().map_or(i64::MAX, |it| it.saturating_add(1)));
    weights.fold(state.cells().map_or(0, |word| word.letters.len() as i64), i64::saturating_add)
}

/// For a list or a word alone.
pub(in crate::games) fn finding(
    sum: &Position,
    mover: Player,
    analyst: &mut Analyst,
) -> Result<Option<Finding>> {
    if !crate::engine::IS_WHOLE {
        return Ok(None);
    }
    let compiled = sum.lone().and_then(|part| Known::of_board(part.downcast()?, analyst.tables));
    let compiled = compiled
        .filter(|(known, _)| known.entry.is_none())
        .map(|(known, state)| BookPart::at(&known.of, state));
    let Some(part) = compiled.as_ref().or(sum.lone()).and_then(|part| part.downcast::<BookPart>())
    else {
        return Ok(None);
    };
    let (game, key) = (&part.of.game, (part.of.clone(), sum.misere));
    if game.book().is_of_numbers() || bulk(&part.state) <= SMALL as i64 {
        return Ok(None);
    }
    // Search must be left some of the time.
    let time = analyst.budget.time_left().map_or(PROOF, |left| PROOF.min(left / 2));
    let standing = analyst.tables.of::<Standings>().get(&key).cloned();
    let oracle = match standing.unwrap_or(Standing::Tried(Duration::ZERO)) {
        Standing::Proved(oracle) => oracle,
        Standing::Tried(had) if had < time / 2 => {
            let (book, settings) = (game.book().clone(), game.settings().to_vec());
            let played =
                Played { book, settings, misere: sum.misere, shares_moves: game.shares_moves };
            let Ok(of_lists) = ListGame::new(played) else { return Ok(None) };
            analyst.tables.of::<Standings>().insert(key.clone(), Standing::Searching);
            let searched = analyst.within(QUICK_SEARCH, |analyst| analyst.judge(sum, mover));
            analyst.tables.of::<Standings>().insert(key.clone(), Standing::Tried(had));
            if let Some(searched) = searched? {
                return Ok(Some(searched));
            }
            let games = vec![game.clone()];
            let question = ListQuestion { game: of_lists, games, claims: Vec::new(), among: None };
            // A fault of the rules elsewhere need not touch this position.
            let slice = analyst.budget.clone().with_time(time);
            let Ok(ListFinding::Proved(theorem, _)) = slice.watch(|| find(&question, &slice))
            else {
                analyst.budget.check()?;
                analyst.tables.of::<Standings>().insert(key, Standing::Tried(time));
                return Ok(None);
            };
            let oracle = Arc::new(ListOracle { theorem, game: game.clone() });
            analyst.tables.of::<Standings>().insert(key, Standing::Proved(oracle.clone()));
            oracle
        }
        _ => return Ok(None),
    };
    let wins = oracle.wins(&part.state, part.role(mover))?;
    Ok(wins.map(|wins| Finding::new(wins, ForEveryLength { part: part.clone(), oracle })))
}

struct ForEveryLength {
    part: BookPart,
    oracle: Arc<ListOracle>,
}

impl Basis for ForEveryLength {
    fn winning_moves(
        &self,
        _: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (Self { part, oracle }, role) = (self, self.part.role(mover));
        let made = |to: State| (0, part.move_leaving(vec![to]));
        if wanted == Wanted::One {
            return Ok(Vec::from_iter(
                oracle.winning_move(&part.state, role, analyst.budget)?.map(made),
            ));
        }
        let mut winning = Vec::new();
        for (tried, option) in part.results(mover, analyst.budget).enumerate() {
            if tried >= MOST_OPTIONS {
                return Err(Error::unsettled("there are too many moves to list all that win")
                    .with_help("leave out --all-moves"));
            }
            let option = option?.remove(0);
            if oracle.wins(&option, role.opponent())? == Some(false) {
                winning.push(made(option));
            }
        }
        Ok(winning)
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let mut sentences = vec![grundy_prose::why_list(&self.oracle, &self.part.state)?];
        sentences.extend(
            self.part.of.is_negated.then(|| "The minus sign exchanges Left and Right.".to_owned()),
        );
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences })
    }
}
