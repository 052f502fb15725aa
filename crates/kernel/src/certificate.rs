//! Why a statement's solution is right. The rest of the statement is checked to
//! follow from the solution.

use grundy_expr::Expr;
use num_bigint::BigInt;

use crate::Theorem;
use crate::consequences::Choice;
use crate::methods::{HeapPeriod, Window};
use crate::misere::{MiserePiles, NimLikePiles};

/// A *measure* is a list of numbers that are never negative, and that every move
/// lowers in dictionary order, in each part that it leaves.
#[derive(Clone, Debug)]
pub enum Certificate {
    /// The solution obeys the rule that defines types or values, and play ends. Where
    /// it asks for some move, only `moves` are tried, unless there are none.
    Induction { measure: Vec<Expr>, moves: Vec<Choice> },
    /// An induction about the P-positions of a game that splits, in which equal parts cancel.
    Halving { measure: Vec<Expr> },
    /// An induction about a game with more parameters, which `numbers` set.
    Instance { general: Theorem, numbers: Vec<BigInt>, measure: Vec<Expr> },
    /// A stretch of the table recurs, and decides all that follows.
    Window(Window),
    /// The moves are those of an octal game, whose values repeat for long enough.
    GuySmith(HeapPeriod),
    /// There are finitely many positions. The measure may be empty.
    Search { measure: Vec<Expr> },
    /// The moves are those of misère Nim.
    Bouton,
    /// The types of lone piles are read from a theorem about any number of them.
    Quotient(Theorem<MiserePiles>),
    /// The same, where they play like Nim.
    LikeNim(Theorem<NimLikePiles>),
    /// The moves are those of Cut-Cake, in which Left splits the number in this
    /// place of the position.
    CutCake { left_cuts: usize },
    /// Piles are added up: their values by xor (Sprague and Grundy), or misère Nim's
    /// by Bouton's rule.
    Sum { pile: Theorem },
    /// `basis` solves the game; or its piles as one game; or some of its positions, which
    /// play never leaves and which include the restriction's. `values` gives those of one pile.
    Corollary { basis: Theorem, values: Option<Theorem> },
}
