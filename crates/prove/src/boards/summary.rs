//! What the pieces of a theorem come to together.

use grundy_english::Form;
use grundy_expr::{Env, Expr};
use grundy_kernel::boards::{BoardModel, BoardStatement, Types};
use grundy_kernel::{Checked, Decider};
use grundy_logic::{Formula, Values};

use super::{BoardTheorem, Survey, passable};
use crate::algebra::simplify;

pub struct Summary {
    pub claims: Vec<(Form, Expr)>,
    /// Whether some start that is asked about may still have either of two types.
    pub is_partial: bool,
    /// Just those starts, if they have a short formula.
    pub open: Option<Expr>,
}

impl Survey<'_> {
    pub fn summary(&mut self, decider: &mut Decider) -> Checked<Summary> {
        let (model, (statement, _)) = (self.model, self.statement(&[]));
        let (mut claims, domain) = (Vec::new(), self.sizes.domain.clone());
        let is_empty = |set: &Expr, decider: &mut Decider| {
            passable(decider.follows(&domain, &set.negated())).map(|valid| valid.is_some())
        };
        let settled = |name| has_only(&statement, name, model);
        let open = Expr::any(model.types().names().map(settled)).negated();
        let is_partial = !is_empty(&open, decider)?;
        for name in model.types().names() {
            let sizes = settled(name);
            if !is_empty(&sizes, decider)? {
                let named =
                    self.sizes.name(&sizes, &sizes, decider)?.unwrap_or_else(|| simplify(&sizes));
                let is_exact = !is_partial && named != true.into();
                claims.push((if is_exact { Form::Iff(name) } else { Form::If(name) }, named));
            }
        }
        for name in model.types().names() {
            let sizes = statement.may_be(name, model).negated();
            let news = sizes.clone().and(open.clone());
            if !is_empty(&news, decider)? {
                let named = self.sizes.name(&news, &sizes, decider)?;
                claims.push((Form::NotIf(name), named.unwrap_or_else(|| simplify(&sizes))));
            }
        }
        let open = if is_partial { self.sizes.name(&open, &open, decider)? } else { None };
        Ok(Summary { claims, is_partial, open })
    }
}

fn has_only(statement: &BoardStatement, name: &str, model: &BoardModel) -> Expr {
    let others = model.types().names().filter(|other| *other != name);
    Expr::all(others.map(|other| statement.may_be(other, model).negated()))
}

/// The types that `theorem` leaves a legal start. `sizes` has the model's names.
pub fn types_at(theorem: &BoardTheorem, sizes: &Env) -> grundy_core::Result<Types> {
    theorem.statement().pieces.iter().try_fold(theorem.game().types(), |types, piece| {
        Ok(if piece.sizes.holds(sizes)? { types.and(piece.types) } else { types })
    })
}

/// The least sizes at which `theorem` gives one type, and the claim does not allow it.
pub fn contradiction(
    theorem: &BoardTheorem,
    (form, condition): &(Form, Expr),
    decider: &mut Decider,
) -> Checked<Option<Values>> {
    let (model, statement) = (theorem.game(), theorem.statement());
    let clashes = model.types().names().map(|name| {
        let [holds, fails] = [true, false].map(|it| Expr::from(!form.allows(name, it)));
        has_only(statement, name, model).and(Expr::if_else(condition.clone(), holds, fails))
    });
    let within = [model.domain()].into_iter().chain(&statement.among).cloned();
    let clash = Formula::from(Expr::all(within).and(Expr::any(clashes)));
    Ok(passable(decider.ask(&clash, |solver| solver.example(&clash)))?.flatten())
}
