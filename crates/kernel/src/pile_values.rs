//! Partizan piles whose values are a number plus a nimber, by formulas.
//!
//! A pile has the value x + *g if the second player wins their difference. By induction that
//! is so if no move is as good as x + *g for its maker, and each player can match the moves
//! of x + *g: to x + *h for each h below g, or if g is 0, to the next simpler number. It is
//! cited that values add up, and that a number outweighs any nimber.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_logic::Formula;
use grundy_rules::Rules;

use crate::conditions::{SMALLER, at, legal, names, nim_sum, some_move, total};
use crate::consequences::has_value;
use crate::methods::induction::play_ends;
use crate::refusal::require;
use crate::theorem::sealed;
use crate::{Checkable, Checked, Decider, Theorem};

pub const MOST_HALVINGS: u32 = 4;

/// Any number of piles of these rules, in normal play.
#[derive(Clone, Debug)]
pub struct AnyPiles(pub Rules);

/// A pile is worth `numerator` / 2^`halvings` + *`nimber`.
#[derive(Clone, Debug, PartialEq)]
pub struct PileValue {
    pub numerator: Expr,
    pub halvings: u32,
    pub nimber: Expr,
}

impl PileValue {
    /// The numerator and the nimber of a sum of `parts`.
    fn of(&self, rules: &Rules, parts: &[Vec<Expr>]) -> (Expr, Expr) {
        let each = |term: &Expr| parts.iter().map(|part| at(rules, term, part)).collect::<Vec<_>>();
        (total(each(&self.numerator)), nim_sum(each(&self.nimber)))
    }

    /// That `parts` are at least as good for `player` as this numerator and nimber.
    pub fn is_as_good(
        &self,
        rules: &Rules,
        player: Player,
        parts: &[Vec<Expr>],
        than: [&Expr; 2],
    ) -> Expr {
        let (numerator, nimber) = self.of(rules, parts);
        let (high, low) = match player {
            Player::Left => (numerator, than[0].clone()),
            Player::Right => (than[0].clone(), numerator),
        };
        match self.nimber == 0.into() {
            true => high.at_least(low),
            false => {
                high.clone().greater_than(&low).or(high.equals(low).and(nimber.equals(than[1])))
            }
        }
    }

    /// That a move of `player`'s which leaves `parts` gains nothing.
    pub fn is_no_gain(&self, rules: &Rules, player: Player, parts: &[Vec<Expr>]) -> Expr {
        self.is_as_good(rules, player, parts, [&self.numerator, &self.nimber]).negated()
    }

    /// Where the value is a number in whose simplest form `player` has a move.
    pub fn has_simpler(&self, player: Player) -> Expr {
        let numerator = self.numerator.clone();
        let is_fraction =
            (self.halvings > 0).then(|| (numerator.clone() % (1 << self.halvings)).differs(0));
        let is_own = match player {
            Player::Left => numerator.greater_than(0),
            Player::Right => numerator.less_than(0),
        };
        let is_number = (self.nimber != 0.into()).then(|| self.nimber.clone().equals(0));
        Expr::all(is_number).and(Expr::any(is_fraction).or(is_own))
    }

    /// That `parts` are as good as what that move leaves.
    pub fn matches_simpler(&self, rules: &Rules, player: Player, parts: &[Vec<Expr>]) -> Expr {
        let numerator = || self.numerator.clone();
        let step = (0..self.halvings).rfold(Expr::from(1 << self.halvings), |later, bit| {
            Expr::if_else((numerator() % (2 << bit)).differs(0), 1 << bit, later)
        });
        let simpler = if player == Player::Left { numerator() - step } else { numerator() + step };
        self.is_as_good(rules, player, parts, [&simpler, &0.into()])
    }

    /// That `parts` have the same number, and the nimber `smaller`.
    pub fn has_nimber(&self, rules: &Rules, parts: &[Vec<Expr>], smaller: &Expr) -> Expr {
        let (numerator, nimber) = self.of(rules, parts);
        numerator.equals(&self.numerator).and(nimber.equals(smaller))
    }
}

impl sealed::Sealed for AnyPiles {}

impl Checkable for AnyPiles {
    type Statement = PileValue;
    /// A measure that every move lowers.
    type Certificate = Vec<Expr>;

    fn verify(draft: &Theorem<Self>, decider: &mut Decider) -> Checked {
        let (rules, value) = (&draft.game().0, draft.statement());
        require(rules.dimension() == 1 && !rules.misere, "values are of piles, in normal play")?;
        require(!rules.parameters.iter().any(|it| it.is_set), "no theorem is for all sets")?;
        require(value.halvings <= MOST_HALVINGS, "the denominator is too large")?;
        for term in [&value.numerator, &value.nimber] {
            require(!term.is_condition(), "a value is no condition")?;
            has_value(term, &legal(rules), &names(rules), decider)?;
        }
        play_ends(rules, draft.certificate(), decider)?;
        decider.follows(&legal(rules), &value.nimber.clone().at_least(0))?;
        let smaller = Expr::name(SMALLER);
        for player in Player::BOTH {
            let can = |wanted: &dyn Fn(&[Vec<Expr>]) -> Expr| {
                some_move(rules, Some(player), |parts| wanted(parts).into())
            };
            let conditions = [
                !can(&|parts| value.is_no_gain(rules, player, parts).negated()),
                Formula::from(value.has_simpler(player))
                    .implies(can(&|parts| value.matches_simpler(rules, player, parts))),
                Formula::from(smaller.clone().less_than(&value.nimber))
                    .implies(can(&|parts| value.has_nimber(rules, parts, &smaller))),
            ];
            decider.all_valid(&conditions.map(|it| Formula::from(legal(rules)).implies(it)))?;
        }
        Ok(())
    }
}
