//! What a name stands for: a game, a rule file, a function or a variable.

use grundy_core::text::did_you_mean;
use grundy_core::{Error, Result, Span};

use super::Parser;
use super::cursor::{Cursor, is_quote, plain, starts_word};
use super::literal::is_downs;
use crate::{Function, GameCall, Kind, Node, all_functions, functions};

const MAX_PATH_BYTES: usize = 4096;
const MAX_WORDS_IN_NAME: usize = 16;
const EXTENSION: &str = ".game";

/// A path in quotes, and the cursor after them. Quotes may be in the path too.
pub(super) fn quoted_path(mut cursor: Cursor<'_>) -> Option<(Span, Cursor<'_>)> {
    let quote = cursor.peek().filter(|&c| is_quote(c))?;
    cursor.advance();
    let start = cursor.at;
    while cursor.at - start <= MAX_PATH_BYTES {
        cursor.take_while(|c| c != quote);
        let span = cursor.since(start);
        cursor.peek()?;
        cursor.advance();
        if cursor.source[start..span.end].to_ascii_lowercase().ends_with(EXTENSION) {
            return Some((span, cursor));
        }
    }
    None
}

impl<'a> Parser<'a> {
    /// The path that starts at `cursor`, and the cursor after it.
    pub(super) fn path_at(&self, mut cursor: Cursor<'a>) -> Option<(Span, Cursor<'a>)> {
        if !self.has_paths || cursor.sees("-") {
            return None;
        }
        if cursor.peek().is_some_and(is_quote) {
            return quoted_path(cursor);
        }
        let rest = &cursor.rest()[..cursor.rest().floor_char_boundary(MAX_PATH_BYTES)];
        let run = rest.split(|c| " (){}[]|,+=<>*^".contains(plain(c))).next()?;
        let start = cursor.at;
        cursor.at += run.len();
        run.to_ascii_lowercase().ends_with(EXTENSION).then(|| (cursor.since(start), cursor))
    }

    pub(super) fn rule_file(&mut self) -> Result<Option<Node>> {
        let start = self.cursor.at;
        let Some((span, after)) = self.path_at(self.cursor) else { return Ok(None) };
        self.cursor = after;
        self.game(self.cursor.source[span.start..span.end].to_owned(), span, start).map(Some)
    }

    fn game(&mut self, name: String, name_span: Span, start: usize) -> Result<Node> {
        let arguments = self.arguments(&name)?;
        self.node(Kind::Game(GameCall { name, name_span, arguments }), start)
    }

    /// Takes `name =`, if the name is free to be a variable.
    pub(super) fn definition(&mut self) -> Result<Option<String>> {
        let Some((name, span)) = self.cursor.binding() else { return Ok(None) };
        let meaning = if is_downs(&name) {
            "a number of downs"
        } else if (self.is_game)(&name) {
            "a game"
        } else if ["where", "true", "false"].contains(&name.as_str()) {
            "a word of the language"
        } else {
            return Ok(Some(name));
        };
        let error = Error::bad_input(format!("`{name}` is {meaning}, so it cannot be a variable"));
        Err(error.at(span).with_help("choose another name; to compare, write `==`"))
    }

    pub(super) fn named(&mut self) -> Result<Node> {
        let start = self.cursor.at;
        let name = self.name()?;
        let span = self.cursor.since(start);
        let has_brackets = self.cursor.ahead().sees("(");
        if (self.is_game)(&name) {
            if let Some(braces) = self.braces_labelled(&name) {
                return self.node(Kind::Labelled(name, Box::new(braces)), start);
            }
            if self.hidden_games.contains(&name) && !has_brackets && !self.sees_bare_argument() {
                return self.node(Kind::Name(name), start);
            }
            return self.game(name, span, start);
        }
        match functions::find(&name) {
            Some(function) if has_brackets => {
                let arguments = self.list(")")?;
                self.call(function, arguments, start)
            }
            Some(function) if self.sees_bare_argument() || self.cursor.sees("{") => {
                let error = self.cursor.expected("`(`");
                Err(error.with_help(format!("write `{}`", function.usage())))
            }
            None if self.cursor.sees("{") => {
                let braces = Box::new(self.braces()?);
                self.node(Kind::Labelled(name, braces), start)
            }
            _ if has_brackets || self.sees_bare_argument() => self.game(name, span, start),
            _ => self.node(Kind::Name(name), start),
        }
    }

    /// The braces straight after the name of a `game`, if they use it as a label. In
    /// `nim{1|0}`, a `+` has more likely been left out.
    fn braces_labelled(&mut self, game: &str) -> Option<Node> {
        let before = Some(self.cursor).filter(|cursor| cursor.sees("{"))?;
        self.hidden_games.push(game.to_owned());
        let braces = self.braces().ok().filter(|braces| braces.free_names().contains(&game));
        self.hidden_games.pop();
        if braces.is_none() {
            self.cursor = before;
        }
        braces
    }

    fn sees_bare_argument(&self) -> bool {
        let ahead = self.cursor.ahead();
        let word = ahead.next_word();
        let opens = |c: char| c.is_alphanumeric() || is_quote(c) || c == '.' || c == '#';
        ahead.at > self.cursor.at
            && ahead.peek().is_some_and(opens)
            && word != "where"
            && !is_downs(&word)
    }

    /// A word, with those that hyphens join to it if together they name a game.
    fn name(&mut self) -> Result<String> {
        let start = self.cursor.at;
        let mut words = vec![(self.cursor.word(), self.cursor)];
        while words.len() < MAX_WORDS_IN_NAME
            && self.cursor.sees("-")
            && self.cursor.peek_at(1).is_some_and(|c| starts_word(c) || c.is_ascii_digit())
        {
            self.cursor.advance();
            words.push((self.cursor.take_while(|c| c.is_alphanumeric() || c == '_'), self.cursor));
        }
        let join = |words: &[(String, Cursor)]| {
            words.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join("-")
        };
        let is_called = self.cursor.ahead().sees("(") || self.sees_bare_argument();
        let is_known = |name: &str| (self.is_game)(name) || functions::find(name).is_some();
        let length = match (1..=words.len()).rev().find(|&end| (self.is_game)(&join(&words[..end])))
        {
            Some(length) if length == words.len() || !is_called => length,
            _ if words.len() == 1 || !is_called => 1,
            _ if let Some(function) = functions::find(&join(&words)) => {
                let error = Error::bad_input("only the names of games may contain `-`");
                let help = format!("write `{}`", function.name);
                return Err(error.at(self.cursor.since(start)).with_help(help));
            }
            // `a-nim(3)` subtracts, but `toads-and-frog(..)` is a misspelt game.
            _ if (1..words.len()).any(|from| is_known(&join(&words[from..]))) => 1,
            _ => words.len(),
        };
        self.cursor = words[length - 1].1;
        Ok(join(&words[..length]))
    }

    /// `G.Mean` and `G.Cool(1)`, as CGSuite writes them.
    pub(super) fn method(&mut self, subject: Node, start: usize) -> Result<Node> {
        self.cursor.advance();
        let name_start = self.cursor.at;
        let name = self.cursor.word();
        let mut ahead = self.cursor;
        if ahead.eat_here("(")
            && let player = ahead.next_word()
            && let Some(function) = functions::for_player(&name, &player)
            && ahead.eat(&player)
            && ahead.eat(")")
        {
            self.cursor = ahead;
            return self.call(function, vec![subject], start);
        }
        let Some(function) = functions::find(&name) else {
            if functions::for_player(&name, "left").is_some() {
                return Err(Error::bad_input(format!("`{name}` needs a player"))
                    .at(self.cursor.since(name_start))
                    .with_help(format!("write `.{name}(Left)` or `.{name}(Right)`")));
            }
            let help = did_you_mean(&name, all_functions().map(|function| function.name));
            return Err(Error::bad_input(format!("there is no function `{name}`"))
                .at(self.cursor.since(name_start))
                .with_help(help.unwrap_or_else(|| "`help` at the prompt lists them".to_owned())));
        };
        let mut arguments = vec![subject];
        if self.cursor.sees("(") {
            arguments.extend(self.list(")")?);
        }
        self.call(function, arguments, start)
    }

    pub(super) fn call(
        &self,
        function: &'static Function,
        mut arguments: Vec<Node>,
        start: usize,
    ) -> Result<Node> {
        let span = self.cursor.since(start);
        function.check_count(arguments.len()).map_err(|error| error.at(span))?;
        let kind = match (function.name, &arguments[0].kind) {
            ("impartial", _) => Kind::Impartial(Box::new(arguments.remove(0))),
            ("times", Kind::Literal(count)) if count.is_number() && count.number.is_integer() => {
                Kind::Times(count.number.numerator(), Box::new(arguments.remove(1)))
            }
            _ => Kind::Call(function, arguments),
        };
        Node::new(kind, span)
    }
}
