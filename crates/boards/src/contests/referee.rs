//! Who wins a lone board with goals or draws, how soon, and by which moves.

use std::path::Path;

use grundy_core::{Budget, Player, Result};
use grundy_expr::term::Cells;
use grundy_rulebook::{Game, State};
use grundy_search::{Contest, ContestSolver, Retrograde, Wanted};
use grundy_walk::Verdict;

use super::columns;
use super::compiled::Compiled;
use super::line_rules::LineRules;
use crate::derive::{Coding, always_ends};
use crate::description::{Condition, Description, Ending, Upshot};
use crate::machine::bits_needed;
use crate::translate::describe;

pub enum Standing {
    /// With this verdict for the player to move.
    Ended(Verdict),
    Open(Vec<u64>),
}

/// A contest in bits of any width.
pub trait AnyWidth: Contest {
    fn standing(&self, state: &State, player: Player) -> Result<Standing>;
    /// How many moves a drawn game has left, if that is known. No game is longer.
    fn length_of_draw(&self, position: &[u64]) -> Option<u32>;
}

enum Method {
    Search(Box<ContestSolver>),
    Backwards(Retrograde),
}

/// Judges the positions of one game and one size, and keeps what it learns.
pub struct Referee {
    game: Box<dyn AnyWidth>,
    method: Method,
    edition: String,
}

impl Referee {
    /// For the size of `board`. `None` if the game cannot be compiled, or if its play must end
    /// and is not known to.
    pub fn new(game: &Game, board: &Cells, misere: bool) -> Result<Option<Self>> {
        let rules = describe(game, &game.book().name, board)?;
        Ok(rules.and_then(|rules| Self::of(rules, bits_needed(board), misere)))
    }

    fn of(mut rules: Description, bits: u32, misere: bool) -> Option<Self> {
        let method = match always_ends(&rules) {
            true => Method::Search(Box::default()),
            false if rules.is_endless => Method::Backwards(Retrograde::default()),
            false => return None,
        };
        rules.is_endless = matches!(method, Method::Backwards(_));
        rules
            .endings
            .push(Ending { when: Condition::Stuck, upshot: Upshot::ToMove(Verdict::Loss) });
        for Ending { upshot, .. } in rules.endings.iter_mut().filter(|_| misere) {
            *upshot = match *upshot {
                Upshot::ToMove(verdict) => Upshot::ToMove(verdict.opposite()),
                named => named.exchanged(),
            };
        }
        let coding = Coding::by_kinds(&rules);
        let coded = coding.applied(&rules)?;
        let lines = LineRules::of(&coded).filter(|_| !rules.is_endless);
        let game = match lines.as_ref().and_then(|lines| columns::compile(&coded, coding, lines)) {
            Some(game) => game,
            None if bits <= 64 => Box::new(Compiled::<u64>::new(coded, coding, lines)?),
            None => Box::new(Compiled::<u128>::new(coded, coding, lines)?),
        };
        let play = if misere { "misère" } else { "normal" };
        Some(Self { game, method, edition: format!("{}\n{play} play", rules.source.edition) })
    }

    /// How it goes for `player`, who is to move.
    pub fn verdict(&mut self, state: &State, player: Player, budget: &Budget) -> Result<Verdict> {
        match (self.game.standing(state, player)?, &mut self.method) {
            (Standing::Ended(verdict), _) => Ok(verdict),
            (Standing::Open(words), Method::Search(solver)) => {
                solver.verdict(&*self.game, &words, budget)
            }
            (Standing::Open(words), Method::Backwards(solver)) => {
                Ok(solver.result(&*self.game, &words, budget)?.0)
            }
        }
    }

    /// How many moves are left, if the winner hurries and the loser delays. For a
    /// draw, it is known only if all drawn play is equally long.
    pub fn length(
        &mut self,
        state: &State,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        match (self.game.standing(state, player)?, &mut self.method) {
            (Standing::Ended(_), _) => Ok(Some(0)),
            (Standing::Open(words), Method::Search(solver)) => {
                let longest = self.game.length_of_draw(&words);
                Ok(solver.length(&*self.game, &words, longest, budget)?.or(longest))
            }
            (Standing::Open(words), Method::Backwards(solver)) => {
                Ok(solver.result(&*self.game, &words, budget)?.1)
            }
        }
    }

    /// The places of those `options` by which `mover` wins. If play may be endless, the
    /// one that is wanted is the quickest.
    pub fn winning(
        &mut self,
        options: &[State],
        mover: Player,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        let (mut found, mut places, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for (place, state) in options.iter().enumerate() {
            budget.check()?;
            match self.game.standing(state, mover.opponent())? {
                Standing::Ended(reply) if reply != Verdict::Loss => {}
                Standing::Ended(_) if wanted == Wanted::One => return Ok(vec![place]),
                Standing::Ended(_) => found.push(place),
                Standing::Open(words) => {
                    places.push(place);
                    open.push(words);
                }
            }
        }
        let good = match &mut self.method {
            Method::Search(solver) => solver.winning(&*self.game, &open, wanted, budget),
            Method::Backwards(it) => it.winning(&*self.game, &open, wanted, budget),
        };
        found.extend(good?.into_iter().map(|at| places[at]));
        found.sort_unstable();
        Ok(found)
    }

    /// Whether play is not known to end, so that it is worked backwards.
    pub fn is_endless(&self) -> bool {
        matches!(self.method, Method::Backwards(_))
    }

    /// Keeps the search of the position written `title` in a file, and resumes from it.
    /// Returns false if play may be endless, as working backwards keeps none.
    pub fn keep_checkpoint(&mut self, path: &Path, title: &str, budget: &Budget) -> Result<bool> {
        let Method::Search(solver) = &mut self.method else { return Ok(false) };
        solver.keep_checkpoint(path, title, &self.edition, budget).map(|()| true)
    }

    pub fn close_checkpoint(&mut self) -> Result<()> {
        match &mut self.method {
            Method::Search(solver) => solver.close_checkpoint(),
            Method::Backwards(_) => Ok(()),
        }
    }

    /// How many positions have been looked at.
    pub fn positions(&self) -> u64 {
        match &self.method {
            Method::Search(solver) => solver.positions(),
            Method::Backwards(solver) => solver.positions(),
        }
    }
}
