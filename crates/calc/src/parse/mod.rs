//! Text to [`Node`]s, by recursive descent. From loose to tight: `name =`,
//! `where`, comparisons, `+` and `-`, `&`, `:` and `·`, signs, and what is written
//! straight after a value (`1*`, `2Tiny(1)`, `G.Mean`).

mod arguments;
mod braces;
mod brackets;
mod cursor;
mod cycles;
mod forms;
mod literal;
mod names;
mod notes;
mod numbers;
mod words;

use grundy_core::effort::{STEP, ensure_room, spend};
use grundy_core::{Error, Result, deeper};

use crate::ast::{MAX_DEPTH, too_deep};
use crate::{Comparison, Kind, Node, functions};
use cursor::{Cursor, is_quote, plain};
use notes::Notes;
pub use words::join_words;

/// A game reads its arguments without a budget, so a long text asks for that room first.
const LONG_SOURCE: usize = 1 << 20;
const BYTES_PER_LETTER: usize = 32;
/// Mostly that of looking a name up among the games and functions.
const OPERAND_COST: u64 = 256 * STEP;

#[rustfmt::skip]
const COMPARISONS: [(&str, Comparison); 17] = {
    use Comparison::*;
    [
        ("==", Equal), ("=", Equal), ("!=", NotEqual), ("≠", NotEqual),
        ("<=", LessOrEqual), ("≤", LessOrEqual), (">=", GreaterOrEqual), ("≥", GreaterOrEqual),
        ("<>", Confused), ("∥", Confused), ("‖", Confused),
        ("<|", LessOrConfused), ("⧏", LessOrConfused), ("|>", GreaterOrConfused),
        ("⧐", GreaterOrConfused), ("<", Less), (">", Greater),
    ]
};

/// Reads a position or an expression. `is_game` says whether a name is a game's,
/// which decides whether `a-b` is one name. An error has its line and column.
pub fn parse(source: &str, is_game: &dyn Fn(&str) -> bool) -> Result<Node> {
    with_notes(source, is_game).map(|(node, _)| node)
}

/// Like [`parse`], with a note for each symbol that may have been meant as arithmetic.
pub(crate) fn with_notes(
    source: &str,
    is_game: &dyn Fn(&str) -> bool,
) -> Result<(Node, Vec<String>)> {
    if source.len() > LONG_SOURCE {
        ensure_room(source.len().saturating_mul(BYTES_PER_LETTER))?;
    }
    let mut parser = Parser {
        cursor: unquoted(source),
        is_game,
        has_paths: source.to_ascii_lowercase().contains(".game"),
        within: Within::Line,
        depth: 0,
        notes: Notes::default(),
        hidden_games: Vec::new(),
    };
    let node = parser.line().map_err(|error| error.locate(source, None))?;
    Ok((node, parser.notes.into_lines()))
}

/// Some shells, and word processors, leave the quotes round a whole expression.
fn unquoted(source: &str) -> Cursor<'_> {
    let whole = Cursor { source: source.trim_end_matches(|c| plain(c) == ' '), at: 0 }.ahead();
    let mut inside = whole.rest().chars();
    match (inside.next(), inside.next_back()) {
        (Some(open), Some(close))
            if is_quote(open)
                && plain(open) == plain(close)
                && names::quoted_path(whole).is_none() =>
        {
            let source = &whole.source[..whole.source.len() - close.len_utf8()];
            Cursor { source, at: whole.at + open.len_utf8() }
        }
        _ => whole,
    }
}

/// What surrounds the text being read, which decides who owns `,` and `|`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Line,
    List,
    Braces,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    is_game: &'a dyn Fn(&str) -> bool,
    has_paths: bool,
    within: Within,
    depth: usize,
    notes: Notes,
    /// The labels of the open braces that are also the names of games.
    hidden_games: Vec<String>,
}

impl Parser<'_> {
    fn line(&mut self) -> Result<Node> {
        self.cursor.skip_spaces();
        let start = self.cursor.at;
        let name = self.definition()?;
        let mut node = self.expression()?;
        if let Some(name) = name {
            node = self.node(Kind::Assign(name, Box::new(node)), start)?;
        }
        self.cursor.eat(";");
        match self.cursor.ahead().peek() {
            None => Ok(node),
            Some(_) => Err(self.leftover()),
        }
    }

    fn leftover(&self) -> Error {
        let ahead = self.cursor.ahead();
        match ahead.peek() {
            Some(c @ (')' | '}' | ']')) => {
                Error::bad_input(format!("this `{c}` closes nothing")).at(ahead.here())
            }
            Some('|') => Error::bad_input("a bar belongs between braces")
                .at(ahead.here())
                .with_help("write `{1|0}`; `<>` is \"confused with\""),
            Some('/') => Error::bad_input("only numerals can be divided").at(ahead.here()),
            _ => ahead.expected("`+`, `-` or the end"),
        }
    }

    fn node(&self, kind: Kind, start: usize) -> Result<Node> {
        Node::new(kind, self.cursor.since(start))
    }

    /// Reads one level further in.
    fn nested<T>(
        &mut self,
        within: Within,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep().at(self.cursor.here()));
        }
        let outer = std::mem::replace(&mut self.within, within);
        self.depth += 1;
        let result = deeper(|| read(self));
        (self.within, self.depth) = (outer, self.depth - 1);
        result
    }

    fn expression(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let body = self.comparison()?;
        if self.cursor.next_word() != "where" {
            return Ok(body);
        }
        self.cursor.eat("where");
        let mut parts = Vec::new();
        loop {
            let name = self.definition()?.ok_or_else(|| self.cursor.expected("`name = value`"))?;
            parts.push((name, self.nested(Within::List, Self::sum)?));
            let mut ahead = self.cursor;
            if !(ahead.eat(",") && { ahead }.binding().is_some()) {
                return self.node(Kind::Where(Box::new(body), parts), start);
            }
            self.cursor = ahead;
        }
    }

    fn comparison(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let left = self.sum()?;
        let Some(comparison) = eat_comparison(&mut self.cursor) else { return Ok(left) };
        let right = self.sum()?;
        let ahead = self.cursor.ahead();
        if eat_comparison(&mut { ahead }).is_some() {
            let error = Error::bad_input("comparisons of games do not chain");
            return Err(error.at(ahead.here()).with_help("compare two games at a time"));
        }
        self.node(Kind::Compare(Box::new(left), comparison, Box::new(right)), start)
    }

    fn sum(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let mut terms = vec![self.sides()?];
        loop {
            let ahead = self.cursor.ahead();
            if ahead.sees("+-") || ahead.sees("±") || self.cursor.eat("+") {
                terms.push(self.sides()?);
            } else if self.cursor.eat("-") {
                let term = self.sides()?;
                terms.push(self.node(Kind::Negative(Box::new(term)), ahead.at)?);
            } else {
                return self.joined(terms, start);
            }
        }
    }

    /// The sum of `terms`, or the only one.
    fn joined(&self, terms: Vec<Node>, start: usize) -> Result<Node> {
        match <[Node; 1]>::try_from(terms) {
            Ok([only]) => Ok(only),
            Err(terms) => self.node(Kind::Sum(terms), start),
        }
    }

    fn product(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let mut node = self.signed()?;
        loop {
            let name = if self.cursor.eat(":") {
                "ordinal_sum"
            } else if self.cursor.eat("·")
                || self.cursor.eat("×")
                || self.sees_multiplying_star() && self.cursor.eat("*")
            {
                "times"
            } else {
                return Ok(node);
            };
            let arguments = vec![node, self.signed()?];
            node = self.call(functions::named(name), arguments, start)?;
        }
    }

    fn signed(&mut self) -> Result<Node> {
        spend(OPERAND_COST)?;
        self.cursor.skip_spaces();
        let start = self.cursor.at;
        let node = if self.cursor.eat("+-") || self.cursor.eat("±") {
            let options = self.nested(self.within, Self::switch_options)?;
            self.node(Kind::Switch(options), start)?
        } else if self.cursor.eat("+") {
            return self.nested(self.within, Self::signed);
        } else if !self.sees_negative_number() && self.cursor.eat("-") {
            let operand = self.nested(self.within, Self::signed)?;
            return self.node(Kind::Negative(Box::new(operand)), start);
        } else {
            self.primary()?
        };
        self.suffixes(node, start)
    }

    fn primary(&mut self) -> Result<Node> {
        self.cursor.skip_spaces();
        let opening = self.cursor;
        if let Some(game) = self.rule_file()? {
            return Ok(game);
        }
        if let Some(tiny) = self.tiny_sign()? {
            return Ok(tiny);
        }
        if let Some(literal) = self.literal()? {
            return Ok(literal);
        }
        match self.cursor.peek() {
            Some('{') => self.braces(),
            Some('[') => {
                let items = self.list("]")?;
                self.node(Kind::List(items), opening.at)
            }
            Some('(') => {
                self.cursor.advance();
                let mut inner = self.nested(Within::Line, Self::expression)?;
                self.close(")", opening)?;
                inner.span = self.cursor.since(opening.at);
                Ok(inner)
            }
            Some(c) if cursor::starts_word(c) => self.named(),
            _ => Err(self.cursor.expected("a value or a position")),
        }
    }
}

fn eat_comparison(cursor: &mut Cursor) -> Option<Comparison> {
    COMPARISONS.iter().find(|(symbol, _)| cursor.eat(symbol)).map(|&(_, comparison)| comparison)
}
