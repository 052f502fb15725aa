//! One way to move or to end, as what it asks of each cell and what it writes there.

use grundy_expr::Expr;
use grundy_expr::term::Letter;
use grundy_logic::Formula;

use crate::library::Cell;

/// The row and the column in a formula about a cell. No rule file can have such names.
pub const CELL: [&str; 2] = ["@row", "@col"];

pub fn any_cell() -> Cell {
    CELL.map(Expr::name)
}

/// A formula about a cell, said of `cell`.
pub fn at(formula: impl Into<Formula>, cell: &Cell) -> Formula {
    formula.into().with(CELL.into_iter().zip(cell.clone()))
}

/// It applies to a board, at some integers for its names, exactly if `when` holds and no
/// cell has a letter that is forbidden there. Cells beyond the edge are all dealt with by
/// `when`, so the formulas about a cell mean nothing there. Natural numbers for the names
/// give every way in which it applies.
#[derive(Clone, Debug)]
pub struct Case {
    pub names: Vec<String>,
    pub when: Formula,
    /// For each letter, the cells that must not have it.
    pub forbids: Vec<Formula>,
    /// For each letter, the cells that get it.
    pub writes: Vec<Expr>,
    /// Whether any letter is forbidden anywhere.
    pub(super) looks: bool,
    pub frame: Option<Frame>,
    /// Among the rules' moves, or among their endings.
    pub line: usize,
}

/// Where a case's pattern lies. It helps to guess images, and no proof rests on it.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The first cell is these two names, less `shift`.
    pub place: [String; 2],
    pub shift: Expr,
    /// The first cell, the other ends of its row and its column, and the last cell.
    pub corners: [Cell; 4],
}

/// One of a list of cases, with a value for each of its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub case: usize,
    pub values: Vec<Expr>,
}

impl Case {
    /// One that looks at no cell.
    pub(super) fn when(condition: impl Into<Formula>, letters: usize) -> Self {
        Self {
            names: Vec::new(),
            when: condition.into(),
            forbids: vec![Expr::from(false).into(); letters],
            writes: vec![false.into(); letters],
            looks: false,
            frame: None,
            line: 0,
        }
    }

    /// Both at once. Only this one may write.
    pub(super) fn and(&self, other: &Self) -> Self {
        let either = self.forbids.iter().zip(&other.forbids);
        Self {
            names: [&self.names[..], &other.names].concat(),
            when: self.when.clone().and(other.when.clone()),
            forbids: either.map(|(own, theirs)| own.clone().or(theirs.clone())).collect(),
            looks: self.looks || other.looks,
            frame: self.frame.clone().or_else(|| other.frame.clone()),
            ..self.clone()
        }
    }

    /// With `values` for its names.
    #[must_use]
    pub fn with(&self, values: &[Expr]) -> Self {
        let bound = |it: &Formula| it.clone().with(self.names.iter().zip(values.iter().cloned()));
        Self {
            names: Vec::new(),
            when: bound(&self.when),
            forbids: self.forbids.iter().map(bound).collect(),
            writes: self.writes.iter().map(|it| it.substitute_all(&self.names, values)).collect(),
            frame: None,
            ..*self
        }
    }

    pub fn forbids(&self, letter: Letter) -> Formula {
        self.forbids[usize::from(letter)].clone()
    }

    pub fn writes(&self, letter: Letter) -> Formula {
        (&self.writes[usize::from(letter)]).into()
    }

    pub fn written(&self) -> Formula {
        Formula::any(&self.writes)
    }

    /// That `conclusion` holds at all values of the names that `when` allows.
    pub fn always(&self, conclusion: impl Into<Formula>) -> Formula {
        Formula::for_all(&self.names, self.when.clone().implies(conclusion))
    }
}
