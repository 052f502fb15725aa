//! `let`: a name for a term, perhaps with arguments.

use std::sync::Arc;

use grundy_core::{Error, Span};

use super::{Term, Uses};

/// A `let` as it was typed. Its arguments have no types of their own, so it is checked
/// where it is used.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    /// `None` if it is written without brackets.
    pub arguments: Option<Vec<String>>,
    pub body: Term,
    /// Whether it reads as a condition, which the grammar of `else` must know.
    pub is_condition: bool,
    /// Where its name is.
    pub span: Span,
    /// The text that its spans count in, which a claim's do not, and that text's file.
    pub source: (Arc<str>, Option<String>),
}

/// A `let`, checked for arguments of some types. They are its first local names.
#[derive(Debug)]
pub struct Instance {
    pub definition: Arc<Definition>,
    pub body: Term,
    /// Apart from its arguments.
    pub uses: Uses,
    /// How deep it nests, with every `let` in it written out.
    pub(super) height: usize,
}

impl Definition {
    /// Gives an error in its body a line and column.
    pub(super) fn locate(&self, error: Error) -> Error {
        error.locate(&self.source.0, self.source.1.as_deref())
    }
}
