//! All that a theorem about a rule file says.

use grundy_core::Result;
use grundy_expr::{Claim, Expr};
use grundy_rules::Rules;

use crate::consequences::{Advice, DigitRule, Mirror, Plan};
use crate::{Period, Solution};

/// How many copies of a one-number game are played side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Piles {
    /// The game as it is written, whatever its position.
    #[default]
    One,
    /// At least two.
    Count(usize),
    Any,
}

impl Piles {
    /// The names and the `where` of the position that claims speak of; and its moves,
    /// unless they change the number of piles. For any number, that is one pile.
    pub fn frame(self, pile: &Rules) -> Result<Rules> {
        match self {
            Self::Count(count) if pile.splits() => {
                Rules { moves: Vec::new(), ..pile.clone() }.piles(count)
            }
            Self::Count(count) => pile.piles(count),
            Self::One | Self::Any => Ok(pile.clone()),
        }
    }
}

/// It is for all values of the parameters that are unset.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The type or value of every position of the game that the certificate solves.
    pub solution: Solution,
    pub piles: Piles,
    /// Where `claims` and `given_strategy` hold, besides the rules' own `where`.
    pub restriction: Option<Expr>,
    /// The main claim first.
    pub claims: Vec<Claim>,
    /// Of one pile.
    pub period: Option<Period>,
    /// Moves that do what each one's duty says.
    pub plans: Vec<Plan>,
    pub mirror: Option<Mirror>,
    /// A known shape of the P-positions, where `solution` is an automaton.
    pub digit_rule: Option<DigitRule>,
    /// From each N-position that has a move, it gives a legal move, and only such as leave a P-position.
    pub given_strategy: Option<Advice>,
}

impl Statement {
    /// The solution, and nothing more.
    pub fn of(solution: Solution) -> Self {
        Self {
            solution,
            piles: Piles::One,
            restriction: None,
            claims: Vec::new(),
            period: None,
            plans: Vec::new(),
            mirror: None,
            digit_rule: None,
            given_strategy: None,
        }
    }
}
