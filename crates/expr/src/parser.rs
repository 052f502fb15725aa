//! A cursor over tokens, which the rule-file parser drives too, and the words
//! for what it did not expect. The grammar of expressions is in `grammar`.

use std::sync::Arc;

use grundy_core::{Error, Result, Span};

use crate::lexer::{Token, tokens};
use crate::term::{Definition, Type};
use crate::{Env, Expr, Scope, Value};

/// No expression that was read is deeper, so recursion over one is safe.
pub const MAX_DEPTH: usize = 200;

const RESERVED: [&str; 14] = [
    "and", "or", "not", "if", "then", "else", "in", "for", "mod", "xor", "divides", "true",
    "false", "iff",
];

/// Whether `word` is a keyword that cannot be a name.
pub fn is_reserved(word: &str) -> bool {
    RESERVED.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Reads expressions from a stretch of text. Names are left as typed, for a
/// [`Scope`] to resolve; spans count from the start of the whole text.
pub struct Parser<'a> {
    source: &'a str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    /// The `let` lines so far, and whether `stuck` is a condition: see `reads_as_condition`.
    pub definitions: &'a [Arc<Definition>],
    pub knows_stuck: bool,
    pub(crate) depth: usize,
    /// Nodes that chains such as `a < b < c` have copied.
    pub(crate) copied: usize,
    /// The last word `mod` outside brackets, in the side being read.
    pub(crate) bare_mod: Option<Span>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str) -> Self {
        Self::within(source, Span::new(0, source.len()))
    }

    pub fn within(source: &'a str, span: Span) -> Self {
        Self::over(source, tokens(source, span, false))
    }

    /// Reads from `start` up to a comma or closing bracket of the text around.
    pub fn fragment(source: &'a str, start: usize) -> Self {
        Self::over(source, tokens(source, Span::new(start, source.len()), true))
    }

    fn over(source: &'a str, tokens: Vec<(Token, Span)>) -> Self {
        Self {
            source,
            tokens,
            next: 0,
            definitions: &[],
            knows_stuck: false,
            depth: 0,
            copied: 0,
            bare_mod: None,
        }
    }

    /// The token `ahead` places after the next one.
    pub fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |(token, _)| token)
    }

    /// Where the next token is.
    pub fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// Where the last token that was read ends.
    pub fn offset(&self) -> usize {
        self.next.checked_sub(1).map_or(self.span().start, |last| self.tokens[last].1.end)
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.source[span.start..span.end]
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    pub fn at_end(&self) -> bool {
        *self.peek(0) == Token::End
    }

    /// Whether the token `ahead` is this symbol, or this word in any case.
    pub fn sees(&self, ahead: usize, text: &str) -> bool {
        match self.peek(ahead) {
            Token::Word(word) => word.eq_ignore_ascii_case(text),
            Token::Symbol(symbol) => *symbol == text,
            _ => false,
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    /// A name that is being declared.
    pub fn name(&mut self) -> Result<(String, Span)> {
        match self.peek(0).clone() {
            Token::Word(word) if is_reserved(&word) => {
                Err(Error::bad_input(format!("`{word}` is a keyword, so it cannot be a name"))
                    .with_help("choose another name")
                    .at(self.span()))
            }
            Token::Word(word) => Ok((word, self.advance())),
            _ => Err(self.unexpected("a name")),
        }
    }

    /// Fails unless everything has been read.
    pub fn finish(&self) -> Result<()> {
        if self.at_end() {
            return Ok(());
        }
        let error = Error::bad_input(format!("{} is left over", self.found())).at(self.span());
        Err(error.with_help(self.hint().unwrap_or(match self.peek(0) {
            Token::Symbol(")" | "}" | "]") => "remove it, or add the bracket that it closes",
            _ => "remove it, or put in the operator that is missing before it",
        })))
    }

    /// What `read` reads, which must be all that is left.
    pub fn last<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<T> {
        read(self).and_then(|result| self.finish().map(|()| result))
    }

    /// The error for the next token, where `wanted` should have been.
    pub fn unexpected(&self, wanted: &str) -> Error {
        let error = Error::bad_input(format!("expected {wanted}, but found {}", self.found()));
        let help = self.hint().map_or_else(|| format!("write {wanted} here"), str::to_owned);
        error.at(self.span()).with_help(help)
    }

    fn found(&self) -> String {
        match self.peek(0) {
            Token::End => "nothing more".to_owned(),
            Token::Stray(c) if c.is_control() => format!("the character U+{:04X}", *c as u32),
            _ => format!("`{}`", self.text(self.span()).chars().take(30).collect::<String>()),
        }
    }

    /// What a habit from another language should be here.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        Some(match self.peek(0) {
            Token::Stray('&') if *self.peek(1) == Token::Stray('&') => "write `and`",
            Token::Stray('&') => "write `bit_and(a, b)` for numbers, or `and` between conditions",
            Token::Stray('|') if *self.peek(1) == Token::Stray('|') => "write `or`",
            Token::Stray('|') => "write `a or b`, `bit_or(a, b)`, `3 divides n` or `abs(n)`",
            Token::Stray('!' | '~') => "write `not`, or `!=` for \"is not equal to\"",
            Token::Stray('?') => "write `if C then A else B`",
            Token::Stray('.') if matches!(self.peek(1), Token::Numeral(_)) => {
                "numbers are whole, and a range has two dots: `1..5`"
            }
            Token::Stray('.' | ':' | ';') => "remove it",
            Token::Stray('"' | '\'' | '“' | '”' | '‘' | '’' | '„') => {
                "remove this quote, or add the one that closes it"
            }
            Token::Stray('`') => "remove the quotes",
            Token::Stray('√') => "write `isqrt(n)`",
            Token::Stray(_) => "remove it: it has no meaning here",
            Token::Symbol("//") => "`/` already rounds down, and a comment starts with `#`",
            Token::Symbol("..") => "a range is `A..B` after `in`; a set lists every member",
            Token::Symbol("<" | ">") if self.text(Span::new(0, self.offset())).ends_with('=') => {
                "write `<=` or `>=`; a pattern's arrow is `->`"
            }
            _ if self.sees(0, "to") => "write a range as `1..n`",
            _ if self.sees(0, "is") => "write `a == b`, `even(n)`, `odd(n)` or `prime(n)`",
            _ if ["anyway", "anywhere", "any", "rotated", "diagonal"]
                .iter()
                .any(|way| self.sees(0, way)) =>
            {
                "a pattern lies `turned`, `diagonally` or `any way`"
            }
            _ if self.sees(0, "way") => "`any way` follows its pattern with no comma",
            _ if self.sees(0, "div") => "write `/`, which rounds down",
            _ if self.sees(0, "x") => "write `*` to multiply",
            _ => return None,
        })
    }

    /// Whether the next token follows a numeral with no space between.
    pub(crate) fn touches_numeral(&self) -> bool {
        let last = self.next.checked_sub(1).map(|last| &self.tokens[last]);
        matches!(last, Some((Token::Numeral(_), span)) if span.end == self.span().start)
    }

    /// For the bracket that is next: how far ahead its partner is, and whether
    /// a comma stands directly inside it.
    pub(crate) fn bracket_ahead(&self) -> (usize, bool) {
        let (mut depth, mut has_comma) = (0, false);
        for (ahead, (token, _)) in self.tokens[self.next..].iter().enumerate() {
            match token {
                Token::Symbol("(" | "{" | "[") => depth += 1,
                Token::Symbol(")" | "}" | "]") if depth == 1 => return (ahead, has_comma),
                Token::Symbol(")" | "}" | "]") => depth -= 1,
                Token::Symbol(",") if depth == 1 => has_comma = true,
                _ => {}
            }
        }
        (self.tokens.len(), has_comma)
    }
}

/// Reads and evaluates a game's argument that starts at byte `start`: a number
/// such as `10^30 + 1`, or a set such as `{1, 3, 4}`, `[1, 3, 4]` or `2..5`.
/// Returns where it ends. Errors have spans in `source`, but no place yet.
pub fn argument(source: &str, start: usize) -> Result<(Value, usize)> {
    let mut parser = Parser::fragment(source, start);
    parser.argument().map(|value| (value, parser.offset()))
}

impl Parser<'_> {
    /// Reads and evaluates a number or a set that has no names in it.
    pub fn argument(&mut self) -> Result<Value> {
        let (scope, env) = (Scope::default(), Env::new());
        let first = self.number()?;
        let mut term = self.up_to(first)?;
        let mut checker = scope.checker();
        let is_set = checker.check(&mut term)?.is_list();
        checker.fit(&term, if is_set { Type::NUMBERS } else { Type::NUMBER })?;
        if !is_set {
            return scope.lowering().expr(&term)?.evaluate(&env).map(Value::Number);
        }
        let members = scope.lowering().range(&term)?.members(&env);
        members.map(Value::set).map_err(|error| error.at(term.span))
    }
}

impl Parser<'_> {
    /// Reads all of `text`, and gives any error its line and column.
    pub fn whole<T>(
        text: &str,
        definitions: &[Arc<Definition>],
        read: impl FnOnce(&mut Parser) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser::within(text, unquoted(text));
        parser.definitions = definitions;
        let result = read(&mut parser).and_then(|result| parser.finish().map(|()| result));
        result.map_err(|error| error.locate(text, None))
    }
}

/// Some shells, and word processors' curly quotes, leave the quotes on. But where there
/// are more inside, those at the ends belong to patterns.
fn unquoted(text: &str) -> Span {
    let is_quote = |c: char| "\"'“”‘’".contains(c);
    let is_outside = |c: char| c.is_whitespace() || is_quote(c);
    let start = text.len() - text.trim_start_matches(is_outside).len();
    let inside = text[start..].trim_end_matches(is_outside);
    if inside.contains(is_quote) {
        Span::new(0, text.len())
    } else {
        Span::new(start, start + inside.len())
    }
}

impl Expr {
    /// Reads a number or a condition.
    pub fn parse(text: &str, scope: &Scope) -> Result<Self> {
        Parser::whole(text, &scope.definitions, |parser| {
            scope.lowered(parser.last(Parser::expression)?, None)
        })
    }

    pub fn parse_number(text: &str, scope: &Scope) -> Result<Self> {
        Parser::whole(text, &scope.definitions, |parser| scope.number(parser.last(Parser::number)?))
    }

    pub fn parse_condition(text: &str, scope: &Scope) -> Result<Self> {
        Parser::whole(text, &scope.definitions, |parser| {
            scope.condition(parser.last(Parser::condition)?)
        })
    }
}
