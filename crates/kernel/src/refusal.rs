//! Why the kernel gave no theorem.

use grundy_core::Error;
use grundy_logic::Values;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A condition is false at these values of its names.
    Fails(Values),
    /// A condition with a remainder by a number that varies may be false at these values.
    Unconfirmed(Values),
    /// The certificate does not suit the game, or does not give the statement.
    Unfit(&'static str),
    /// A condition could not be decided. The text is a clause that says why.
    Undecided(String),
    /// A limit of the budget was reached, or the rules are bad input.
    Stopped(Error),
}

pub type Checked<T = ()> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Refusal::Unfit(otherwise)) }
}
