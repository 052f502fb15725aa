//! A rule file as data.

use std::sync::Arc;

use grundy_core::{Error, Player, Span};
use grundy_expr::term::{Alphabet, Definition, Int, Term, Ways};

use crate::Parameter;

/// The rules of a game, checked. The global slots of its terms are the position's
/// fields, and then the parameters. Spans count in [`Rulebook::text`].
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub name: String,
    /// The comment that opens the file, as one paragraph.
    pub description: String,
    /// What follows `Example:` in that comment.
    pub example: Option<String>,
    pub parameters: Vec<Parameter>,
    pub shape: Shape,
    pub definitions: Vec<Arc<Definition>>,
    /// The `where` lines.
    pub domain: Vec<Term>,
    /// In the order in which they are tested.
    pub endings: Vec<Ending>,
    /// `draw when endless`.
    pub is_endless: bool,
    pub misere: bool,
    pub moves: Vec<MoveLine>,
    pub text: Arc<str>,
    pub file: Option<String>,
}

/// What a position is.
#[derive(Clone, Debug)]
pub enum Shape {
    Fields { fields: Vec<Field>, is_without_0: bool },
    Board(Board),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Number,
    /// `[row]`.
    Row,
    /// `{piles}`, which is kept in rising order.
    Bag,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub alphabet: Alphabet,
    pub is_word: bool,
    /// A letter. Its locals are the row and the column.
    pub start: Option<Term>,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub condition: Term,
    /// In normal play. `None` is `ends when`, where the player to move has just no move.
    pub winner: Option<Winner>,
    /// The line as it was written, without its comment.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Player),
    /// The player who has just moved.
    Mover,
    /// The player who is to move.
    Next,
    Nobody,
}

/// One `move`, `left` or `right` line. Its locals are the names and runs of its pattern,
/// then those of its `for`, then those of its `at`.
#[derive(Clone, Debug)]
pub struct MoveLine {
    /// `None` if both players may make it.
    pub mover: Option<Player>,
    pub change: Change,
    /// Each name after `for`, with its range.
    pub loops: Vec<(String, Term)>,
    pub guard: Option<Term>,
    /// The conjuncts of the guard, each after the number of locals that it needs.
    pub conditions: Vec<(usize, Term)>,
    /// The line as it was written, without its comment.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a game has few lines")]
pub enum Change {
    To {
        /// One for each field, or none at all.
        pattern: Vec<FieldPattern>,
        /// The positions that it leaves, mostly one, each with a term for each field.
        parts: Vec<Vec<Term>>,
    },
    Rewrite {
        before: Term,
        after: Term,
        ways: Ways,
        /// The names after `at`.
        place: Option<[String; 2]>,
    },
}

#[derive(Clone, Debug)]
pub enum FieldPattern {
    /// A name or a numeral for the whole field.
    Whole(Item),
    /// The members of a list.
    Members(Vec<Item>),
}

#[derive(Clone, Debug)]
pub enum Item {
    Name(String),
    Numeral(Int),
    /// Plain runs are named `...1`, `...2` and so on.
    Run(String),
}

impl FieldPattern {
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Whole(item) => std::slice::from_ref(item),
            Self::Members(items) => items,
        }
    }
}

impl Field {
    /// As the `position` line has it.
    pub fn text(&self) -> String {
        match self.kind {
            FieldKind::Number => self.name.clone(),
            FieldKind::Row => format!("[{}]", self.name),
            FieldKind::Bag => format!("{{{}}}", self.name),
        }
    }
}

impl MoveLine {
    pub fn is_for(&self, player: Player) -> bool {
        self.mover.is_none_or(|mover| mover == player)
    }

    /// Whether it leaves several positions.
    pub fn splits(&self) -> bool {
        matches!(&self.change, Change::To { parts, .. } if parts.len() > 1)
    }

    /// Its text after the first word.
    pub fn wording(&self) -> &str {
        self.text.trim_start_matches(char::is_alphabetic).trim_start()
    }
}

impl Rulebook {
    /// None, for a board.
    pub fn fields(&self) -> &[Field] {
        if let Shape::Fields { fields, .. } = &self.shape { fields } else { &[] }
    }

    pub fn board(&self) -> Option<&Board> {
        if let Shape::Board(board) = &self.shape { Some(board) } else { None }
    }

    pub fn is_without_0(&self) -> bool {
        matches!(self.shape, Shape::Fields { is_without_0: true, .. })
    }

    /// Whether a position is a few numbers.
    pub fn is_of_numbers(&self) -> bool {
        self.board().is_none() && self.fields().iter().all(|it| it.kind == FieldKind::Number)
    }

    /// Whether it can end by a rule of its own, so that it cannot be added.
    pub fn has_goals(&self) -> bool {
        self.endings.iter().any(|ending| ending.winner.is_some())
    }

    pub fn has_partizan_goals(&self) -> bool {
        self.endings.iter().any(|ending| matches!(ending.winner, Some(Winner::Player(_))))
    }

    /// Whether no ending names a player, and every line is a `move` or has a twin for the
    /// other player.
    pub fn is_impartial(&self) -> bool {
        let has_twin = |line: &MoveLine, mover: Player| {
            let mut theirs = self.moves.iter().filter(|twin| twin.is_for(mover.opponent()));
            // A `let` between them could give the same words another meaning.
            let lets_above = |line: &MoveLine| {
                self.definitions.partition_point(|it| it.span.start < line.span.start)
            };
            theirs.any(|twin| {
                twin.wording() == line.wording() && lets_above(twin) == lets_above(line)
            })
        };
        !self.has_partizan_goals()
            && self.moves.iter().all(|line| line.mover.is_none_or(|mover| has_twin(line, mover)))
    }

    /// What a position is written with: `n`, `{piles}, held`, or `rows, cols`.
    pub fn takes(&self) -> String {
        let Some(Board { alphabet, is_word, .. }) = self.board() else {
            return self.fields().iter().map(Field::text).collect::<Vec<_>>().join(", ");
        };
        let letters: Vec<_> = alphabet.letters().iter().map(|it| format!("`{it}`")).collect();
        let letters = grundy_core::text::list(&letters, "and");
        match is_word {
            true => format!("a length, or a word of {letters}"),
            false => format!("rows and columns, or a picture of {letters}"),
        }
    }

    /// Gives an error from evaluating these rules its line and column.
    pub fn locate(&self, error: Error) -> Error {
        error.locate(&self.text, self.file.as_deref())
    }
}
