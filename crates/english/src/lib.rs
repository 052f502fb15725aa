//! Claims and strategies in plain English.
//!
//! A sentence is parsed by the grammar in `grammar/`, which accounts for every word, into
//! the claim language. All of its readings are found, and it is refused unless they agree.
//! Nothing here is trusted with a verdict: the reading is shown back, and that is judged.
//!
//! ```
//! use grundy_english::{Vocabulary, read_claim};
//! use grundy_expr::Scope;
//!
//! let game = Vocabulary::of_numbers(vec!["n".into()], Scope::new(["n"]));
//! let reading = read_claim("You lose at 0, 3, 6, 9, ...", &game)?;
//! assert_eq!(reading.formal, "P if n % 3 == 0");
//! assert_eq!(reading.words, "the second player wins whenever n is a multiple of 3");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod actions;
mod claim;
mod facts;
mod formula;
mod grammar;
mod menus;
mod mirror;
mod numbers;
mod parser;
mod phrase;
mod refusal;
mod sample;
mod say;
mod statements;
mod strategy;
mod terminals;
mod tokens;
mod types;
mod vocabulary;

pub use claim::{Claim, Form, read_claim};
pub use menus::{Menus, menus};
pub use mirror::{Image, MirrorPlan, read_mirror};
pub use phrase::{is_otherwise, read_condition, read_number};
pub use say::{clause as condition_in_words, quantity as number_in_words};
pub use strategy::{Case, Step, read_strategy, strategy_in_words};
pub use vocabulary::{Layout, Vocabulary};

/// What a text was taken to mean.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    pub meaning: T,
    /// In the claim language.
    pub formal: String,
    /// In plain words, with no capital and no full stop. They read back.
    pub words: String,
    /// Whether the text was not in the claim language, so that no span counts in it.
    pub is_english: bool,
}

impl<T> Reading<T> {
    pub fn with<U>(self, meaning: U) -> Reading<U> {
        Reading { meaning, formal: self.formal, words: self.words, is_english: self.is_english }
    }
}
