//! Rules about a few numbers, in which play may be drawn.

use grundy_core::{Error, Player, Result};
use grundy_expr::term::{Lowering, Meaning, Op, Term};
use grundy_expr::{Env, Expr};
use grundy_rulebook::parameters::Setting;
use grundy_rulebook::{Ending, Rulebook};
use grundy_walk::Verdict;

use super::{Manner, unfit};
use crate::Rules;

/// The result for the player to move, if that is Left and if it is Right.
pub type Verdicts = [Verdict; 2];

#[derive(Clone, Debug)]
pub struct DrawingRules {
    /// The moves, of which there are none where an ending holds. Its `misere` is set
    /// unless a player who has no move has always lost.
    pub rules: Rules,
    /// Where there is no move, the first of these that holds gives the result, …
    pub endings: Vec<(Expr, Verdicts)>,
    /// … or else this does.
    pub when_stuck: Verdicts,
    /// Whether endless play is a draw. If not, it is a fault of the rules.
    pub is_endless: bool,
    /// The book's global names, as `rules` has them.
    globals: Vec<Expr>,
}

impl DrawingRules {
    /// `book`, with so many `piles` side by side, or members in each list. Errors are as
    /// those of [`Rules::unrolled`].
    pub fn new(
        book: &Rulebook,
        settings: &[Setting],
        piles: Option<usize>,
        manner: Manner,
    ) -> Result<Self> {
        let misere = book.misere || manner.misere;
        let mut plain = Rulebook { is_endless: false, ..book.clone() };
        let when_stuck = plain.endings.pop_if(|ending| matches!(ending.condition.op, Op::Stuck));
        if let Some(ending) = plain.endings.iter().find(|it| it.condition.uses(0).stuck) {
            return Err(unfit(format!("`{}` asks who is stuck", ending.text)));
        }
        let endings = plain.endings.clone();
        plain.endings.iter_mut().for_each(|ending| ending.winner = None);
        let members = piles.filter(|_| !book.is_of_numbers());
        let rules = Rules::unrolled(&plain, settings, members, manner)?;
        if rules.splits() {
            return Err(unfit("a move leaves a sum, which may be drawn"));
        }
        if rules.unrolling.as_ref().is_some_and(|it| !it.hidden().is_empty()) {
            return Err(unfit("a list gets shorter"));
        }
        let names = book.fields().iter().map(|field| &field.name);
        let globals = names.chain(book.parameters.iter().map(|it| &it.name)).map(Expr::name);
        let mut game = Self {
            rules,
            endings: Vec::new(),
            when_stuck: verdicts(when_stuck.as_ref(), misere),
            is_endless: book.is_endless,
            globals: globals.collect(),
        };
        match piles.filter(|&count| count > 1 && book.is_of_numbers()) {
            Some(_) if book.has_goals() => return Err(book.cannot_be_added()),
            Some(count) => game.rules = game.rules.piles(count)?,
            None => {
                let said =
                    |it: &Ending| Ok((game.said(&it.condition, &[])?, verdicts(Some(it), misere)));
                game.endings = endings.iter().map(said).collect::<Result<_>>()?;
            }
        }
        game.rules.misere = !game.ends_in_a_loss();
        Ok(game)
    }

    /// A condition on a position, whose locals are `names`.
    pub fn said(&self, term: &Term, names: &[String]) -> Result<Expr> {
        let locals: Vec<Expr> = names.iter().map(Expr::name).collect();
        let said = match &self.rules.unrolling {
            Some(unrolling) => unrolling.said(&unrolling.layout, term, &locals),
            None => {
                let mut lowering = Lowering::new(self.globals.clone());
                lowering.locals.extend(locals.into_iter().map(Meaning::Plain));
                lowering.plain(term)
            }
        };
        Ok(self.rules.with_parameters(&said.map_err(Error::from)?))
    }

    fn all_verdicts(&self) -> impl Iterator<Item = &Verdicts> {
        self.endings.iter().map(|ending| &ending.1).chain([&self.when_stuck])
    }

    /// Whether a player who has no move has always lost.
    pub fn ends_in_a_loss(&self) -> bool {
        self.all_verdicts().all(|verdicts| *verdicts == [Verdict::Loss; 2])
    }

    pub fn is_impartial(&self) -> bool {
        self.rules.is_impartial() && self.all_verdicts().all(|[left, right]| left == right)
    }

    /// That `player`, who has no move, has this result.
    pub fn ends_with(&self, player: Player, verdict: Verdict) -> Expr {
        let gives = |verdicts: &Verdicts| verdicts[player as usize] == verdict;
        self.endings.iter().rfold(gives(&self.when_stuck).into(), |later, (condition, own)| {
            super::by_case(condition.clone(), gives(own).into(), later)
        })
    }

    /// The result for `player`, who has no move from the position in `env`.
    pub fn verdict_at_end(&self, player: Player, env: &Env) -> Result<Verdict> {
        for (condition, verdicts) in &self.endings {
            if condition.holds(env)? {
                return Ok(verdicts[player as usize]);
            }
        }
        Ok(self.when_stuck[player as usize])
    }
}

/// What `ending` gives; or, with none, being stuck.
fn verdicts(ending: Option<&Ending>, misere: bool) -> Verdicts {
    let normal = |player| ending.map_or(Verdict::Loss, |ending| ending.verdict(player));
    Player::BOTH.map(|player| if misere { normal(player).opposite() } else { normal(player) })
}
