//! Theorems about the starts of a board, for every size.
//!
//! A [`BoardModel`] says the rules as formulas about one cell at a time. Each [`Argument`]
//! has hypotheses about the model, which are decided, and then leaves only some [`Types`].
//! Why it does is said in its file.

mod blocking;
mod case;
mod distances;
mod fairness;
mod guards;
mod mirror;
mod model;
mod moves;
mod onward;
mod pairs;
mod products;
mod stealing;
mod symmetry;
mod taboos;
mod terms;
mod tiles;
mod token;
mod types;

use grundy_english::Form;
use grundy_expr::Expr;
use grundy_logic::Formula;

pub use self::blocking::Blocking;
pub use self::case::{CELL, Case, Frame, Instance, any_cell, at};
pub use self::fairness::Fairness;
pub use self::mirror::Mirror;
pub use self::model::{BoardModel, End};
pub use self::onward::Onward;
pub use self::pairs::{Pairs, each_cell};
pub use self::products::with_small_factors;
pub use self::stealing::Filling;
pub use self::symmetry::{Flip, Symmetry};
pub use self::token::{LaidPairing, Pairing, Token};
pub use self::types::Types;
use crate::refusal::require;
use crate::theorem::sealed;
use crate::{Checkable, Checked, Decider, Theorem};

#[derive(Clone, Debug, Default)]
pub struct BoardStatement {
    pub pieces: Vec<Piece>,
    /// The claims are only about these sizes.
    pub among: Option<Expr>,
    pub claims: Vec<(Form, Expr)>,
}

/// Each legal start where `sizes` holds has one of `types`.
#[derive(Clone, Debug)]
pub struct Piece {
    /// About [`BoardModel::names`].
    pub sizes: Expr,
    pub types: Types,
}

/// Why a piece is true.
#[derive(Clone, Debug)]
pub enum Argument {
    Mirror(Mirror),
    Fairness(Fairness),
    Stealing(Filling),
    Pairing(Pairing),
    Blocking(Blocking),
    Onward(Onward),
}

/// A condition on the sizes.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub formula: Formula,
    /// What is wrong where it fails, as a clause.
    pub otherwise: &'static str,
}

impl Hypothesis {
    fn new(formula: impl Into<Formula>, otherwise: &'static str) -> Self {
        Self { formula: formula.into(), otherwise }
    }
}

impl Argument {
    /// Where all of them hold, the start has one of [`Self::types`].
    pub fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        let own = match self {
            Self::Mirror(mirror) => mirror.hypotheses(model),
            Self::Fairness(fairness) => fairness.hypotheses(model),
            Self::Stealing(filling) => filling.hypotheses(model),
            Self::Pairing(pairing) => pairing.hypotheses(model),
            Self::Onward(onward) => onward.hypotheses(model),
            Self::Blocking(blocking) => blocking.hypotheses(model),
        };
        Ok(own?.into_iter().chain([model.start_is_allowed()]).collect())
    }

    pub fn types(&self) -> Types {
        match self {
            Self::Mirror(mirror) => Types::won_by(mirror.copier, mirror.opening.is_some()),
            Self::Fairness(_) => Types::such_that(|left, right| left == right),
            Self::Stealing(_) => Types::such_that(|left, right| left >= right.opposite()),
            Self::Pairing(pairing) => Types::won_by(pairing.winner, pairing.opens),
            Self::Onward(onward) => Types::won_by(onward.winner, onward.opens),
            Self::Blocking(blocking) => blocking.types(),
        }
    }
}

impl BoardStatement {
    /// The sizes at which the pieces leave the type `name` possible.
    pub fn may_be(&self, name: &str, model: &BoardModel) -> Expr {
        let against = self.pieces.iter().filter(|piece| !piece.types.has(name));
        Expr::from(model.types().has(name)).and(Expr::all(against.map(|it| it.sizes.negated())))
    }
}

impl sealed::Sealed for BoardModel {}

impl Checkable for BoardModel {
    type Statement = BoardStatement;
    /// One for each piece.
    type Certificate = Vec<Argument>;

    fn verify(draft: &Theorem<Self>, decider: &mut Decider) -> Checked {
        let (model, statement, arguments) = (draft.game(), draft.statement(), draft.certificate());
        require(statement.pieces.len() == arguments.len(), "a piece has no argument")?;
        let conditions = statement.pieces.iter().map(|piece| &piece.sizes);
        let claimed = statement.claims.iter().map(|claim| &claim.1);
        for condition in conditions.chain(claimed).chain(&statement.among) {
            let is_fit = condition.is_condition() && model.is_about(condition, &[]);
            require(is_fit, "this is no condition on the sizes")?;
        }
        for (piece, argument) in statement.pieces.iter().zip(arguments) {
            require(piece.types == argument.types(), "the argument gives other types")?;
            let sizes = Formula::from(model.domain().clone().and(piece.sizes.clone()));
            for hypothesis in argument.hypotheses(model)? {
                decider.valid(&sizes.clone().implies(hypothesis.formula))?;
            }
        }
        let among = Expr::all([model.domain()].into_iter().chain(&statement.among).cloned());
        for (form, condition) in &statement.claims {
            require(*form != Form::Value, "the theorem gives no values")?;
            let agrees = Types::ALL.names().map(|name| {
                let [holds, fails] = [true, false].map(|it| Expr::from(form.allows(name, it)));
                let allowed = Expr::if_else(condition.clone(), holds, fails);
                statement.may_be(name, model).negated().or(allowed)
            });
            decider.follows(&among, &Expr::all(agrees))?;
        }
        Ok(())
    }
}
