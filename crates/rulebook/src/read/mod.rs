//! Reading a rule file: one statement a line. Lines are read first and checked
//! afterwards, since only its use shows that a parameter is a set.

mod check;
mod endings;
mod header;
mod move_line;

use std::sync::Arc;

use grundy_core::text::did_you_mean;
use grundy_core::{Error, Player, Result, Span};
use grundy_expr::term::Definition;
use grundy_expr::{Parser, Token, find_name, is_reserved, split_comment};

use crate::{Rulebook, Shape};

const STATEMENTS: [&str; 14] = [
    "game",
    "position",
    "board",
    "word",
    "start",
    "let",
    "where",
    "misere",
    "move",
    "left",
    "right",
    "ends when",
    "mover wins when",
    "draw when",
];

const MAX_TEXT_BYTES: usize = 1 << 20;
/// Of moves, and of `let`.
const MAX_LINES: usize = 1000;

impl Rulebook {
    /// Reads a rule file. `file` names it in errors.
    pub fn parse(text: &str, file: Option<&str>) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::bad_input("a rule file can be at most 1 MiB long"));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let mut book = Self {
            name: String::new(),
            description: String::new(),
            example: None,
            parameters: Vec::new(),
            shape: Shape::Fields { fields: Vec::new(), is_without_0: false },
            definitions: Vec::new(),
            domain: Vec::new(),
            endings: Vec::new(),
            is_endless: false,
            misere: false,
            moves: Vec::new(),
            text: text.as_str().into(),
            file: file.map(str::to_owned),
        };
        match book.read_lines(&text).and_then(|()| book.check()) {
            Ok(()) => Ok(book),
            Err(error) => Err(book.locate(error)),
        }
    }

    fn read_lines(&mut self, text: &str) -> Result<()> {
        let (mut start, mut above) = (0, Vec::new());
        // Old Windows editors end a file with Ctrl-Z.
        for line in text.trim_end_matches('\u{1a}').split('\n') {
            let (code, comment) = split_comment(line);
            above.extend_from_slice(&self.definitions[above.len()..]);
            let mut parser = Parser::within(text, Span::new(start, start + code.len()));
            parser.definitions = &above;
            parser.knows_stuck = !self.knows("stuck");
            if !parser.at_end() {
                self.statement(&mut parser)?;
                parser.finish()?;
            } else if self.name.is_empty() {
                self.describe(comment.trim_start_matches('#').trim());
            }
            start += line.len() + 1;
        }
        let end = text.trim_end().len();
        self.ensure_header(true).map_err(|error| error.at(Span::new(end, end)))
    }

    fn describe(&mut self, comment: &str) {
        match comment.split_once(':') {
            Some((label, example)) if label.eq_ignore_ascii_case("example") => {
                self.example = Some(example.trim().to_owned());
            }
            _ if comment.is_empty() => {}
            _ if self.description.is_empty() => comment.clone_into(&mut self.description),
            _ => self.description.extend([" ", comment]),
        }
    }

    fn has_position(&self) -> bool {
        self.board().is_some() || !self.fields().is_empty()
    }

    fn ensure_header(&self, with_position: bool) -> Result<()> {
        if self.name.is_empty() {
            return Err(Error::bad_input("a rule file starts with the game's name")
                .with_help("put a line such as `game my_game` first"));
        }
        if with_position && !self.has_position() {
            return Err(Error::bad_input("the `position` line is missing").with_help(
                "put `position n`, `position (a, b)`, `position {piles}` or `board \".XO\"` right after the `game` line",
            ));
        }
        Ok(())
    }

    fn statement(&mut self, parser: &mut Parser) -> Result<()> {
        let start = parser.span();
        let word = match parser.peek(0) {
            Token::Word(word) => word.to_lowercase(),
            _ => return Err(unknown_statement(parser.text(start)).at(start)),
        };
        let is_position = ["position", "board", "word"].contains(&word.as_str());
        if word == "game" && !self.name.is_empty() || is_position && self.has_position() {
            return Err(Error::bad_input(format!("this is a second `{word}` line"))
                .with_help("a file holds one game, with one `position`, `board` or `word` line")
                .at(start));
        }
        let first_words = STATEMENTS.map(|known| known.split(' ').next());
        if !first_words.contains(&Some(&word)) && word != "misère" {
            return Err(unknown_statement(parser.text(start)).at(start));
        }
        if !["game", "misere", "misère"].contains(&word.as_str()) {
            self.ensure_header(!is_position).map_err(|error| error.at(start))?;
        }
        parser.advance();
        let player = if word == "left" { Player::Left } else { Player::Right };
        match word.as_str() {
            "game" => self.game_line(parser),
            "position" => self.position_line(parser),
            "board" | "word" => self.board_line(parser, &word),
            "start" => self.start_line(parser, start),
            "let" => self.let_line(parser, start),
            "where" => parser.condition().map(|condition| self.domain.push(condition)),
            "ends" | "draw" | "mover" => self.ending_line(parser, &word, start),
            "left" | "right" if self.sees_ending(parser) => self.ending_line(parser, &word, start),
            "left" | "right" => self.move_line(parser, Some(player), start),
            "move" => self.move_line(parser, None, start),
            _ => {
                self.misere = true;
                Ok(())
            }
        }
    }

    fn let_line(&mut self, parser: &mut Parser, start: Span) -> Result<()> {
        if self.definitions.len() >= MAX_LINES {
            let message = format!("a game can have at most {MAX_LINES} `let` lines");
            return Err(Error::bad_input(message).with_help("use fewer").at(start));
        }
        let (span, is_function) = (parser.span(), parser.sees(1, "("));
        // A function's name is told from any other by its bracket.
        let alike = self.definitions.iter().filter(|it| it.arguments.is_some() == is_function);
        let is_taken = |name: &str| {
            alike.clone().any(|it| it.name == name) || !is_function && self.declares(name)
        };
        let name = header::new_name(parser, 0, is_taken)?;
        let arguments =
            if parser.eat("(") { Some(header::names_until_bracket(parser)?) } else { None };
        parser.expect("=").map_err(|error| {
            error.with_help("write `let total = a + b`, or `let twice(x) = 2x`")
        })?;
        let body = parser.item()?;
        let (is_condition, source) =
            (parser.reads_as_condition(&body), (self.text.clone(), self.file.clone()));
        self.definitions.push(Arc::new(Definition {
            name,
            arguments,
            body,
            is_condition,
            span,
            source,
        }));
        Ok(())
    }

    /// The names of the position and the parameters.
    fn declared(&self) -> impl Iterator<Item = &str> + Clone {
        let parameters = self.parameters.iter().map(|parameter| parameter.name.as_str());
        parameters.chain(self.fields().iter().map(|field| field.name.as_str()))
    }

    fn declares(&self, name: &str) -> bool {
        self.declared().any(|known| known == name)
    }

    /// Whether `typed` means one of those, or a `let`.
    fn knows(&self, typed: &str) -> bool {
        let defined = self.definitions.iter().filter(|it| it.arguments.is_none());
        find_name(typed, self.declared().chain(defined.map(|it| it.name.as_str()))).is_some()
    }
}

/// The line that starts at `start` and has been read, with single spaces.
fn line_text(parser: &Parser, start: Span) -> (String, Span) {
    let span = Span::new(start.start, parser.offset());
    (parser.text(span).split_whitespace().collect::<Vec<_>>().join(" "), span)
}

fn unknown_statement(word: &str) -> Error {
    let help = match word.to_lowercase().as_str() {
        _ if is_reserved(word) => "a statement must be on one line: join this to the line above".to_owned(),
        _ if word.starts_with(['/', '%', ';', '-']) => "a comment starts with `#`".to_owned(),
        "win" | "wins" | "winner" | "player" | "goal" | "you" | "first" | "whoever" => {
            "say who: `mover wins when …` for the player who has just moved, or `left wins when …`".to_owned()
        }
        "lose" | "loses" | "loser" => {
            "say who: `mover loses when …` for the player who has just moved, or `left loses when …`".to_owned()
        }
        "tie" | "draws" | "drawn" => "write `draw when …`".to_owned(),
        "x" | "black" | "blue" => "that player is `left`".to_owned(),
        "o" | "white" | "red" => "that player is `right`".to_owned(),
        "def" | "define" | "var" | "const" | "function" => "write `let NAME = …`".to_owned(),
        "grid" | "letters" => "write `board \".XO\"`, with the letters that a cell can hold".to_owned(),
        "string" | "row" | "list" | "piles" => "write `position [row]`, `position {piles}` or `word \"AB\"`".to_owned(),
        _ => did_you_mean(word, STATEMENTS).unwrap_or_else(|| {
            format!("a line starts with one of {}; or with `#`, for a comment", STATEMENTS.join(", "))
        }),
    };
    let shown: String = word.chars().take(30).filter(|c| !c.is_control()).collect();
    let shown = match word.chars().next().filter(|c| c.is_control()) {
        Some(control) => format!("the character U+{:04X}", control as u32),
        None => format!("`{shown}`"),
    };
    Error::bad_input(format!("a line cannot start with {shown}")).with_help(help)
}
