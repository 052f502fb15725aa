//! What the prover is asked: a game, how many piles of it, which positions to
//! speak of, and perhaps a claim or a strategy to judge.

use std::path::PathBuf;
use std::time::Duration;

use grundy_core::{Budget, Error, Outcome, Result};
use grundy_expr::{Claim, Expr, Scope, Strategy};
use grundy_kernel::Piles;
use grundy_rules::Rules;

use crate::algebra::simplify;

/// Testing a conjecture may take this much memory, whatever the limit allows.
const TESTING_MEMORY: usize = 512 << 20;

/// Build it in the order of the methods: the piles decide which names the
/// condition and the claim may use.
#[derive(Clone, Debug)]
pub struct Question {
    /// With the given parameters bound. The others stay symbolic.
    pub rules: Rules,
    pub piles: Piles,
    /// Narrows what is stated; play is unchanged.
    pub restriction: Option<Expr>,
    pub claim: Option<Claim>,
    /// What the claim's condition or value would be beyond the starts of unrolled rules.
    pub claim_everywhere: Option<Expr>,
    /// The user's own, to be judged.
    pub strategy: Option<Strategy>,
    /// The same, before a list in braces is put in rising order.
    pub typed_strategy: Option<Strategy>,
    /// The names of the position that claims speak of: `n1`, `n2`, .. for counted piles.
    pub position: Vec<String>,
    /// A file in which a take-and-break game's values are kept, and from which they resume.
    pub checkpoint: Option<PathBuf>,
    /// For how long a conjecture is tested beyond the charts, within the time limit.
    pub testing_time: Duration,
    strategy_text: String,
    restriction_text: String,
    claim_text: String,
}

impl Question {
    /// Of unrolled rules, only the starts are spoken of.
    pub fn new(rules: Rules) -> Self {
        let unrolling = rules.unrolling.as_ref();
        Self {
            position: unrolling.map_or(&rules.position[..], |it| it.names()).to_vec(),
            restriction: unrolling.map(|it| it.starts()).filter(|starts| *starts != true.into()),
            rules,
            piles: Piles::One,
            claim: None,
            claim_everywhere: None,
            strategy: None,
            typed_strategy: None,
            checkpoint: None,
            testing_time: Duration::ZERO,
            strategy_text: String::new(),
            restriction_text: String::new(),
            claim_text: String::new(),
        }
    }

    pub fn with_piles(mut self, piles: Piles) -> Result<Self> {
        if piles != Piles::One && self.rules.position.len() != 1 {
            let message = format!(
                "several piles need a position of one number, but that of {} has {}",
                self.rules.name,
                self.rules.position.len()
            );
            return Err(Error::bad_input(message).with_help("leave out --piles"));
        }
        if piles == Piles::Any && !self.rules.is_impartial() {
            let message =
                "any number of piles needs an impartial game: both players with the same moves";
            return Err(Error::bad_input(message).with_help("give a number, as in --piles 2"));
        }
        self.piles = if piles == Piles::Count(1) { Piles::One } else { piles };
        if let Piles::Count(count) = self.piles {
            self.position = self.rules.pile_names(count)?;
        }
        Ok(self)
    }

    /// Reads the condition given with `--where`.
    pub fn with_restriction(mut self, text: &str) -> Result<Self> {
        let restriction = self.read(text, Expr::parse_condition)?;
        let starts = self.restriction.take().into_iter();
        self.restriction =
            Some(Expr::all(starts.chain([self.rules.with_parameters(&restriction)])));
        self.restriction_text = text.to_owned();
        Ok(self)
    }

    /// Reads the claim, and refuses one that does not suit the game.
    pub fn with_claim(mut self, text: &str) -> Result<Self> {
        let claim = match self.read(text, Claim::parse)? {
            Claim::Type(outcome, set) => Claim::Type(outcome, self.rules.with_parameters(&set)),
            Claim::Value(value) => Claim::Value(self.rules.with_parameters(&value)),
        };
        let refuse = |message: &str, help: &str| Err(Error::bad_input(message).with_help(help));
        match claim {
            Claim::Type(Outcome::Left | Outcome::Right, _) if self.rules.is_impartial() => refuse(
                "both players have the same moves, so no position is of type L or R",
                "claim `P iff ...` or `N iff ...`",
            ),
            Claim::Value(_) if !self.rules.is_impartial() => refuse(
                "only an impartial game has Grundy values",
                "claim a type: `L iff ...`, `R iff ...`, `N iff ...` or `P iff ...`",
            ),
            Claim::Value(_) if self.rules.misere => {
                refuse("values are for normal play only", "under misère, claim `P iff ...`")
            }
            Claim::Type(..) if self.piles == Piles::Any => refuse(
                "with --piles any, a claim gives the value of one pile",
                "claim `value = ...`, or give a number of piles",
            ),
            _ => {
                self.claim = Some(claim);
                self.claim_text = text.to_owned();
                Ok(self)
            }
        }
    }

    /// Reads a strategy: an expression for the position to move to.
    pub fn with_strategy(mut self, text: &str) -> Result<Self> {
        if !self.rules.is_impartial() {
            let message = "--strategy gives one move for both players, but their moves differ";
            let help = "leave out --strategy to see a strategy for each player";
            return Err(Error::bad_input(message).with_help(help));
        }
        if self.piles == Piles::Any {
            let message = "--strategy needs a fixed number of piles, so that it can name them";
            let help = "give a number, as in --piles 2, or leave out --piles";
            return Err(Error::bad_input(message).with_help(help));
        }
        let strategy =
            self.read(text, |text, scope| Strategy::parse(text, scope, self.position.len()))?;
        let filled = |part: &[Expr]| -> Option<Vec<Expr>> {
            Some(part.iter().map(|it| self.rules.with_parameters(it)).collect())
        };
        // The last move that stands for a goal is none that a user would give.
        let as_kept = |part: &[Expr]| match &self.rules.unrolling {
            Some(unrolling) if unrolling.live.is_some() => None,
            Some(unrolling) => unrolling.layout.arranged(&filled(part)?),
            None => filled(part),
        };
        self.typed_strategy = rewritten(&strategy, &self.rules, &filled);
        self.strategy = Some(rewritten(&strategy, &self.rules, &as_kept).ok_or_else(|| {
            Error::unsettled("a strategy gives a tuple of numbers, and that cannot say what every move of this game leaves")
        })?);
        self.strategy_text = text.to_owned();
        Ok(self)
    }

    /// Several piles have no one position for a `let` to speak of.
    fn read<T>(&self, text: &str, parse: impl Fn(&str, &Scope) -> Result<T>) -> Result<T> {
        parse(text, &self.scope()).map_err(|error| {
            let (pile, first) = (&self.rules.position[0], &self.position[0]);
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            if error.message() != format!("unknown name `{pile}`") || words.any(|it| it == pile) {
                return error;
            }
            let count = self.position.len();
            error.with_help(format!(
                "this `let` speaks of one pile, `{pile}`, but --piles {count} has {count}: give it \
                 an argument, as in `let f({pile}) = …`, and write `f({first})`"
            ))
        })
    }

    /// The part of `budget` in which a conjecture is tested.
    pub(crate) fn testing_budget(&self, budget: &Budget) -> Budget {
        let budget = budget.clone().with_time(self.testing_time);
        if budget.memory_left() > TESTING_MEMORY {
            budget.with_memory(TESTING_MEMORY)
        } else {
            budget
        }
    }

    /// The names that a claim, a restriction or a strategy may use.
    pub fn scope(&self) -> Scope {
        let mut scope = self.rules.claim_scope();
        scope.numbers.splice(..self.rules.dimension(), self.position.iter().cloned());
        scope
    }

    /// The game whose position claims speak of. Piles that split are no one
    /// game, so for them it is a single pile.
    pub fn stated_rules(&self) -> Rules {
        match self.piles {
            Piles::Count(count) => self.rules.piles(count).unwrap_or_else(|_| self.rules.clone()),
            _ => self.rules.clone(),
        }
    }

    /// `expr` at a start, without the numbers that unrolling has added.
    pub(crate) fn at_starts(&self, expr: Expr) -> Expr {
        let hidden = self.rules.unrolling.iter().flat_map(|unrolling| unrolling.hidden());
        hidden.fold(expr, |expr, (name, value)| {
            simplify(&expr.substitute_all(&[name], &[value.into()]))
        })
    }

    /// Whether the game ends by a goal, so that it has no values.
    pub(crate) fn has_goals(&self) -> bool {
        self.rules.unrolling.as_ref().is_some_and(|unrolling| unrolling.has_goals)
    }

    pub(crate) fn has_where(&self) -> bool {
        !self.restriction_text.is_empty()
    }

    /// Gives an error from evaluating the claim its line and column.
    pub(crate) fn locate_in_claim(&self, error: Error) -> Error {
        error.locate(&self.claim_text, None)
    }

    pub(crate) fn locate_in_strategy(&self, error: Error) -> Error {
        error.locate(&self.strategy_text, None)
    }

    pub(crate) fn locate_in_restriction(&self, error: Error) -> Error {
        error.locate(&self.restriction_text, None)
    }
}

/// With the parameters' values in its tests, and `change` made to each position.
fn rewritten(
    strategy: &Strategy,
    rules: &Rules,
    change: &dyn Fn(&[Expr]) -> Option<Vec<Expr>>,
) -> Option<Strategy> {
    Some(match strategy {
        Strategy::To(parts) => {
            Strategy::To(parts.iter().map(|part| change(part)).collect::<Option<_>>()?)
        }
        Strategy::If(test, a, b) => Strategy::If(
            rules.with_parameters(test),
            Box::new(rewritten(a, rules, change)?),
            Box::new(rewritten(b, rules, change)?),
        ),
    })
}
