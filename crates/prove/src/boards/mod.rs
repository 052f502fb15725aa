//! Theorems about the starts of a board. Each likely argument is tried; the sizes at which
//! its hypotheses hold are worked out as an automaton, and are named by a short formula.

mod blocks;
mod candidates;
mod images;
mod layouts;
mod naming;
mod onward;
mod rehearsal;
mod sizes;
mod summary;
mod walks;

use std::time::Duration;

use grundy_english::Form;
use grundy_expr::Expr;
use grundy_kernel::boards::{Argument, BoardModel, BoardStatement, Piece};
use grundy_kernel::{Checked, Decider, Refusal, Theorem, check};
use grundy_logic::Formula;

pub use self::candidates::openings;
pub use self::images::mirror;
pub use self::layouts::{Gap, Layout, Snake};
pub use self::rehearsal::game_at;
use self::sizes::Sizes;
pub use self::summary::{Summary, contradiction, types_at};
use crate::algebra::simplify;

/// No argument is tried with less time left, which is for stating those that were found.
const RESERVE: Duration = Duration::from_secs(2);

pub type BoardTheorem = Theorem<BoardModel>;

/// What is known of one board so far.
pub struct Survey<'a> {
    model: &'a BoardModel,
    among: Option<Expr>,
    sizes: Sizes<'a>,
    found: Vec<(Piece, Argument)>,
    /// Whether a mirror is tried even if it fails on some small boards.
    is_thorough: bool,
    /// Why the first argument of each kind settled nothing, as a clause.
    pub obstacles: Vec<String>,
}

impl<'a> Survey<'a> {
    /// `among` is the condition of `--where`.
    pub fn new(model: &'a BoardModel, among: Option<Expr>, decider: &mut Decider) -> Checked<Self> {
        let sizes = Sizes::new(model, among.as_ref(), decider)?;
        Ok(Self {
            model,
            among,
            sizes,
            found: Vec::new(),
            is_thorough: false,
            obstacles: Vec::new(),
        })
    }

    /// Lets later formulas use the parts of `condition`.
    pub fn borrow_words(&mut self, condition: &Expr, decider: &mut Decider) -> Checked {
        self.is_thorough |= self.sizes.lacks_middling(condition);
        self.sizes.borrow_words(condition, decider)
    }

    /// Tries `argument` wherever it would tell something new. Gives why it told nothing.
    pub fn consider(&mut self, argument: Argument, decider: &mut Decider) -> Checked {
        let types = argument.types();
        if !self.sizes.may_learn(types) {
            return Err(Refusal::Unfit("it tells nothing new"));
        }
        if decider.budget().time_left().is_some_and(|left| left < RESERVE) && !self.is_empty() {
            return Err(Refusal::Unfit("there was no time to try it"));
        }
        let sizes = self.sizes.where_hold(&argument.hypotheses(self.model)?, types, decider)?;
        self.sizes.learn(&sizes, types)?;
        let sizes = simplify(&Expr::all(self.among.iter().cloned().chain([sizes])));
        self.found.push((Piece { sizes, types }, argument));
        Ok(())
    }

    fn statement(&self, claims: &[(Form, Expr)]) -> (BoardStatement, Vec<Argument>) {
        let (pieces, arguments) = self.found.iter().cloned().unzip();
        (BoardStatement { pieces, among: self.among.clone(), claims: claims.to_vec() }, arguments)
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// All that was found, with claims that say it.
    pub fn theorem(&mut self, decider: &mut Decider) -> Checked<BoardTheorem> {
        let claims = self.summary(decider)?.claims;
        self.theorem_of(&claims, decider)
    }

    pub fn theorem_of(
        &self,
        claims: &[(Form, Expr)],
        decider: &mut Decider,
    ) -> Checked<BoardTheorem> {
        let (statement, arguments) = self.statement(claims);
        check(self.model, statement, arguments, decider)
    }

    /// A theorem of `claims`. The pieces that they do not need are forgotten.
    pub fn prove(
        &mut self,
        claims: &[(Form, Expr)],
        decider: &mut Decider,
    ) -> Checked<BoardTheorem> {
        let mut theorem = self.theorem_of(claims, decider)?;
        for at in (0..self.found.len()).rev() {
            let piece = self.found.remove(at);
            match passable(self.theorem_of(claims, decider))? {
                Some(shorter) => theorem = shorter,
                None => self.found.insert(at, piece),
            }
        }
        Ok(theorem)
    }
}

/// The theorem that `argument` works at all of `sizes`. If it does not, gives the clause of
/// the hypothesis that fails, and [`Refusal::Fails`] with the least sizes where it does.
pub fn check_argument(
    model: &BoardModel,
    argument: Argument,
    sizes: &Expr,
    decider: &mut Decider,
) -> Result<BoardTheorem, (&'static str, Refusal)> {
    const UNFIT: &str = "the argument does not suit the rules";
    let given = Formula::from(model.domain().clone().and(sizes.clone()));
    for hypothesis in argument.hypotheses(model).map_err(|refusal| (UNFIT, refusal))? {
        let decided = decider.valid(&given.clone().implies(hypothesis.formula));
        decided.map_err(|refusal| (hypothesis.otherwise, refusal))?;
    }
    let pieces = vec![Piece { sizes: sizes.clone(), types: argument.types() }];
    let statement = BoardStatement { pieces, ..BoardStatement::default() };
    check(model, statement, vec![argument], decider).map_err(|refusal| (UNFIT, refusal))
}

/// `None` for any refusal but a limit.
fn passable<T>(checked: Checked<T>) -> Checked<Option<T>> {
    match checked {
        Err(Refusal::Stopped(limit)) => Err(limit.into()),
        other => Ok(other.ok()),
    }
}

/// Why the kernel refused, as a clause.
pub fn clause(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Unfit(why) => (*why).to_owned(),
        Refusal::Undecided(why) => why.clone(),
        Refusal::Stopped(limit) => limit.message().to_owned(),
        Refusal::Fails(_) | Refusal::Unconfirmed(_) => "it fails at some size".to_owned(),
    }
}
