//! Several piles of a one-number game, as one game: a move is made in one pile.

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result};
use grundy_expr::{Expr, MAX_NAMES};

use crate::{MoveRule, Rules};

impl Rules {
    /// The names of `count` piles: `n1`, `n2`, … One pile keeps its name.
    pub fn pile_names(&self, count: usize) -> Result<Vec<String>> {
        let [name] = &self.position[..] else {
            let message =
                format!("a position of {} is {} numbers, not a pile", self.name, self.dimension());
            return Err(Error::bad_input(message).with_help("leave out --piles"));
        };
        if count == 0 {
            return Err(
                Error::bad_input("there must be at least one pile").with_help("try --piles 2")
            );
        }
        if count > MAX_NAMES {
            return Err(Error::unsettled(format!("there can be at most {MAX_NAMES} named piles")));
        }
        if count == 1 {
            return Ok(vec![name.clone()]);
        }
        let names: Vec<String> = (1..=count).map(|pile| format!("{name}{pile}")).collect();
        let scope = self.claim_scope();
        match names.iter().find(|name| scope.find(name) == Some(name)) {
            Some(name) => Err(Error::bad_input(format!("`{name}` names a parameter and a pile"))
                .with_help("rename the parameter")),
            None => Ok(names),
        }
    }

    /// The game of `count` piles. Splitting rules have none, as their number of
    /// piles changes: that is a limit, and [`Rules::pile_names`] still works.
    pub fn piles(&self, count: usize) -> Result<Self> {
        let names = self.pile_names(count)?;
        if count == 1 {
            return Ok(self.clone());
        }
        if self.splits() {
            let message =
                format!("{} splits piles, so their number does not stay {count}", self.name);
            return Err(Error::unsettled(message));
        }
        let on_pile =
            |expr: &Expr, name: &String| expr.substitute_all(&self.position, &[Expr::name(name)]);
        let mut moves = Vec::new();
        for (pile, name) in names.iter().enumerate() {
            for rule in &self.moves {
                let exprs = rule.exprs().chain(&self.ends_when);
                spend((count + exprs.map(Expr::size).sum::<usize>()) as u64 * 4 * STEP)?;
                let mut rule = self.avoiding(rule, &names);
                let goes_on = self.ends_when.iter().map(Expr::negated);
                let guards: Vec<Expr> = goes_on.chain(rule.guard.take()).collect();
                rule.guard = (!guards.is_empty()).then(|| Expr::all(guards));
                rule.exprs_mut().for_each(|expr| *expr = on_pile(expr, name));
                let mut to: Vec<Expr> = names.iter().map(Expr::name).collect();
                to[pile] = rule.parts[0].remove(0);
                moves.push(MoveRule { parts: vec![to], ..rule });
            }
        }
        let domain = self.domain.as_ref().map(|domain| {
            let mut demands = Vec::new();
            for name in &names {
                for demand in on_pile(domain, name).conjuncts() {
                    spend((demands.len() + 4 * demand.size()) as u64 * STEP)?;
                    if !demands.contains(demand) {
                        demands.push(demand.clone());
                    }
                }
            }
            Ok::<_, Error>(Expr::all(demands))
        });
        let domain = domain.transpose()?;
        let rules = Self { position: names, domain, ends_when: None, moves, ..self.clone() };
        rules.ensure_room_for_copies().map(|()| rules)
    }

    /// `rule`, with no `for` name among `names`.
    fn avoiding(&self, rule: &MoveRule, names: &[String]) -> MoveRule {
        let (mut rule, scope) = (rule.clone(), self.claim_scope());
        for at in 0..rule.loops.len() {
            let old = rule.loops[at].name.clone();
            if names.contains(&old) {
                let mut new = format!("{old}_");
                while scope.find(&new).is_some() || rule.loops.iter().any(|each| each.name == new) {
                    new.push('_');
                }
                rule.exprs_mut()
                    .for_each(|expr| *expr = expr.substitute_all(&[&old], &[Expr::name(&new)]));
                rule.loops[at].name = new;
            }
        }
        rule
    }
}
