//! The forms in which the truth about every position of a game can be given.

use std::sync::Arc;

use grundy_core::{Error, Outcome, Player, Result};
use grundy_expr::{Claim, Env, Expr};
use grundy_logic::{Automaton, Formula, Numeration};
use grundy_rules::Rules;
use num_bigint::BigInt;

use crate::conditions::{Candidate, VALUE, Valuation, names};
use crate::{Label, RepeatingTable, Target};

/// What holds of every legal position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The P-positions of an impartial game.
    Losing(Expr),
    /// Where Left wins moving first, and where Right does.
    Wins {
        left: Expr,
        right: Expr,
    },
    /// The Grundy value.
    Value(Expr),
    Table(Arc<RepeatingTable>),
    /// It reads the position's numbers, then the symbolic parameters.
    Automaton {
        automaton: Arc<Automaton>,
        output: Output,
    },
    /// The rules are one pile of Nim, played misère. Any number of piles is P
    /// exactly when their xor is 0 and one has at least 2, or their xor is 1
    /// and none has.
    MisereNim,
}

/// What an automaton's output means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// 1 for a P-position of an impartial game, and 0 for the rest.
    Losing,
    /// 1 if Left wins moving first, plus 2 if Right does.
    Wins,
    /// The Grundy value.
    Value,
}

impl Solution {
    /// The type or value of the legal position in `env`.
    pub fn label(&self, rules: &Rules, env: &Env) -> Result<Label> {
        let number = |name: &String| Expr::name(name).evaluate(env);
        let impartial = |loses: bool| Label::Type(Outcome::from_wins(!loses, !loses));
        Ok(match self {
            Self::Losing(losing) => impartial(losing.holds(env)?),
            Self::Wins { left, right } => {
                Label::Type(Outcome::from_wins(left.holds(env)?, right.holds(env)?))
            }
            Self::Value(value) => Label::Value(value.evaluate(env)?),
            Self::Table(table) => {
                let pile = number(&rules.position[0])?;
                let outside = || Error::bad_input(format!("{pile} is not a position of the game"));
                table.at(&pile).ok_or_else(outside)?
            }
            Self::Automaton { automaton, output } => {
                let numbers: Vec<BigInt> =
                    names(rules).iter().map(number).collect::<Result<_>>()?;
                let code = i64::from(automaton.run(&numbers)?);
                match output {
                    Output::Losing => impartial(code != 0),
                    Output::Wins => Target::Types.label(code),
                    Output::Value => Target::Values.label(code),
                }
            }
            Self::MisereNim => impartial(number(&rules.position[0])? == BigInt::from(1)),
        })
    }

    /// Whether it gives Grundy values, and not only types.
    pub fn gives_values(&self) -> bool {
        match self {
            Self::Value(_) | Self::Automaton { output: Output::Value, .. } => true,
            Self::Table(table) => table.gives_values(),
            _ => false,
        }
    }

    /// The digits in which questions about it are decided.
    pub fn numeration(&self) -> Numeration {
        match self {
            Self::Automaton { automaton, .. } => automaton.numeration(),
            _ => {
                self.exprs().into_iter().find_map(Numeration::suiting).unwrap_or(Numeration::BINARY)
            }
        }
    }

    /// The same, for the decision procedure. `None` for a table too long to write out.
    pub fn candidate(&self, rules: &Rules) -> Option<Candidate> {
        Some(match self {
            Self::Losing(losing) => Candidate::Losing(losing.into()),
            Self::Wins { left, right } => {
                Candidate::Wins { left: left.into(), right: right.into() }
            }
            Self::Value(value) => Candidate::Value(Valuation::Term(value.clone())),
            Self::Table(table) => table.written_out(rules)?.candidate(rules)?,
            Self::Automaton { automaton, output } => {
                let terms: Vec<Expr> = names(rules).into_iter().map(Expr::name).collect();
                let gives = |code: Expr| Formula::Gives(automaton.clone(), terms.clone(), code);
                let wins = |player: Player| {
                    let codes = automaton.range().into_iter().map(i64::from);
                    let winning = codes.filter(|code| code & Target::bit(player) != 0);
                    Formula::any(winning.map(|code| gives(code.into())))
                };
                match output {
                    Output::Losing => {
                        Candidate::Losing(Formula::Accepts(automaton.clone(), terms.clone()))
                    }
                    Output::Wins => {
                        Candidate::Wins { left: wins(Player::Left), right: wins(Player::Right) }
                    }
                    Output::Value => {
                        Candidate::Value(Valuation::Relation(gives(Expr::name(VALUE))))
                    }
                }
            }
            Self::MisereNim => Candidate::Losing(Expr::name(&rules.position[0]).equals(1).into()),
        })
    }

    /// The solution that says just what `claim` does, in an impartial game.
    pub fn from_claim(claim: &Claim) -> Self {
        match claim {
            Claim::Type(Outcome::Previous, losing) => Self::Losing(losing.clone()),
            Claim::Type(_, winning) => Self::Losing(winning.negated()),
            Claim::Value(value) => Self::Value(value.clone()),
        }
    }

    /// The formulas in it.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Losing(only) | Self::Value(only) => vec![only],
            Self::Wins { left, right } => vec![left, right],
            _ => Vec::new(),
        }
    }

    /// With each of its formulas changed, in the order of [`Self::exprs`].
    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        match self {
            Self::Losing(losing) => Self::Losing(change(losing)),
            Self::Wins { left, right } => Self::Wins { left: change(left), right: change(right) },
            Self::Value(value) => Self::Value(change(value)),
            _ => self.clone(),
        }
    }

    /// The number of nodes in its formulas.
    pub fn size(&self) -> usize {
        self.exprs().into_iter().map(Expr::size).sum()
    }
}

impl Output {
    /// What the automaton says when it ends in a state with this output.
    pub fn label(self, output: u32) -> String {
        match self {
            Self::Losing => if output == 0 { "N" } else { "P" }.to_owned(),
            Self::Wins => Target::Types.label(output.into()).to_string(),
            Self::Value => output.to_string(),
        }
    }

    /// The output for a value, or for the code of a type.
    pub fn of_code(self, code: i64) -> u32 {
        if self == Self::Losing { u32::from(code == 0) } else { code as u32 }
    }
}
