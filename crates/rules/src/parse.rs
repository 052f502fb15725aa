//! Reading a rule file: one statement a line. Lines are read first and names
//! resolved afterwards, since only its use shows that a parameter is a set.

use grundy_core::text::did_you_mean;
use grundy_core::{Error, Player, Result, Span};
use grundy_expr::{Expr, Kind, Parser, Range, Scope, Token, is_reserved};

use crate::{Loop, MoveRule, Parameter, Rules};

const STATEMENTS: [&str; 8] =
    ["game", "position", "where", "ends when", "misere", "move", "left", "right"];

/// The most names in a position, in a list of parameters, or after one `for`.
pub(crate) const MAX_NAMES: usize = 32;
const MAX_MOVE_LINES: usize = 1000;
const MAX_TEXT_BYTES: usize = 1 << 20;

impl Rules {
    /// Reads a rule file. `file` names it in errors.
    pub fn parse(text: &str, file: Option<&str>) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::bad_input("a rule file can be at most 1 MiB long"));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let mut rules = Self {
            name: String::new(),
            description: String::new(),
            example: None,
            parameters: Vec::new(),
            bound: Vec::new(),
            code: None,
            position: Vec::new(),
            domain: None,
            ends_when: None,
            misere: false,
            is_made_impartial: false,
            moves: Vec::new(),
            text: text.as_str().into(),
            file: file.map(str::to_owned),
        };
        match rules.read_lines(&text).and_then(|()| rules.resolve()) {
            Ok(()) => rules.ensure_room_for_copies().map(|()| rules),
            Err(error) => Err(rules.locate(error)),
        }
    }

    fn read_lines(&mut self, text: &str) -> Result<()> {
        let mut start = 0;
        // Old Windows editors end a file with Ctrl-Z.
        for line in text.trim_end_matches('\u{1a}').split('\n') {
            let (code, comment) = line.split_once('#').unwrap_or((line, ""));
            let mut parser = Parser::within(text, Span::new(start, start + code.len()));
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

    fn ensure_header(&self, with_position: bool) -> Result<()> {
        if self.name.is_empty() {
            return Err(Error::bad_input("a rule file starts with the game's name")
                .with_help("put a line such as `game my_game` first"));
        }
        if with_position && self.position.is_empty() {
            return Err(Error::bad_input("the `position` line is missing")
                .with_help("put `position n` or `position (a, b)` right after the `game` line"));
        }
        Ok(())
    }

    fn statement(&mut self, parser: &mut Parser) -> Result<()> {
        let start = parser.span();
        let word = match parser.peek(0) {
            Token::Word(word) => word.to_lowercase(),
            _ => return Err(unknown_statement(parser.text(start)).at(start)),
        };
        let ready =
            |with_position| self.ensure_header(with_position).map_err(|error| error.at(start));
        parser.advance();
        match word.as_str() {
            "game" if self.name.is_empty() => self.game_line(parser),
            "position" if self.position.is_empty() => {
                ready(false)?;
                self.position_line(parser)
            }
            "game" | "position" => Err(Error::bad_input(format!("this is a second `{word}` line"))
                .with_help("a file holds one game, with one `position` line")
                .at(start)),
            "where" => {
                ready(true)?;
                self.domain =
                    Some(Expr::all(self.domain.take().into_iter().chain([parser.condition()?])));
                Ok(())
            }
            "ends" => {
                ready(true)?;
                parser.expect("when")?;
                let conditions = self.ends_when.take().into_iter().chain([parser.condition()?]);
                self.ends_when = Some(Expr::any(conditions));
                Ok(())
            }
            "misere" | "misère" => {
                self.misere = true;
                Ok(())
            }
            "move" => ready(true).and_then(|()| self.move_line(parser, None, start)),
            "left" => ready(true).and_then(|()| self.move_line(parser, Some(Player::Left), start)),
            "right" => {
                ready(true).and_then(|()| self.move_line(parser, Some(Player::Right), start))
            }
            _ => Err(unknown_statement(parser.text(start)).at(start)),
        }
    }

    fn game_line(&mut self, parser: &mut Parser) -> Result<()> {
        if !matches!(parser.peek(0), Token::Word(_)) {
            return Err(parser.unexpected("a name that starts with a letter"));
        }
        // A game's name may hold `-`, so it is every token up to a space.
        while self.name.is_empty() || parser.span().start == parser.offset() {
            match parser.peek(0) {
                Token::Word(piece) | Token::Numeral(piece) => self.name.push_str(piece),
                Token::Symbol("-") => self.name.push('-'),
                _ => break,
            }
            parser.advance();
        }
        if parser.eat("(") {
            let names = self.names_until_bracket(parser)?;
            self.parameters =
                names.into_iter().map(|name| Parameter { name, is_set: false }).collect();
        }
        parser.finish().map_err(|error| {
            error.with_help("a name is one word, such as `my_game`; parameters follow in brackets")
        })
    }

    fn position_line(&mut self, parser: &mut Parser) -> Result<()> {
        self.position = if parser.sees(0, "(") && !parser.sees(1, ")") {
            parser.advance();
            self.names_until_bracket(parser)?
        } else {
            vec![self.new_name(parser, &[])?]
        };
        parser.finish().map_err(|error| error.with_help("write `position n`, or `position (a, b)`"))
    }

    fn names_until_bracket(&self, parser: &mut Parser) -> Result<Vec<String>> {
        let mut names = Vec::new();
        while !parser.eat(")") {
            names.push(self.new_name(parser, &names)?);
            if !parser.eat(",") && !parser.sees(0, ")") {
                return Err(parser.unexpected("`,` or `)`"));
            }
        }
        Ok(names)
    }

    /// A name that is not yet declared, in the header or in `beside`.
    fn new_name(&self, parser: &mut Parser, beside: &[String]) -> Result<String> {
        let (name, span) = parser.name()?;
        let parameters = self.parameters.iter().map(|parameter| &parameter.name);
        let (message, help) =
            if parameters.chain(&self.position).chain(beside).any(|old| *old == name) {
                (format!("the name `{name}` is already in use"), "choose another name")
            } else if parser.sees(0, "-") {
                ("only a game's name may contain `-`".to_owned(), "use `_` instead")
            } else if beside.len() >= MAX_NAMES {
                (format!("a list can have at most {MAX_NAMES} names"), "use fewer")
            } else {
                return Ok(name);
            };
        Err(Error::bad_input(message).with_help(help).at(span))
    }

    fn move_line(&mut self, parser: &mut Parser, mover: Option<Player>, start: Span) -> Result<()> {
        if self.moves.len() >= MAX_MOVE_LINES {
            let message = format!("a game can have at most {MAX_MOVE_LINES} lines of moves");
            return Err(Error::bad_input(message).with_help("join lines by using `for`").at(start));
        }
        let parts = parser.parts(self.dimension()).map_err(|error| {
            if parser.sees(0, ",") { error.with_help(SEVERAL_MOVES) } else { error }
        })?;
        if parser.sees(0, ",") || parser.sees(0, "or") {
            return parser.finish().map_err(|error| error.with_help(SEVERAL_MOVES));
        }
        let (mut loops, mut names) = (Vec::new(), Vec::new());
        while parser.eat("for") || !loops.is_empty() && parser.eat(",") {
            let name = self.new_name(parser, &names)?;
            parser
                .expect("in")
                .map_err(|error| error.with_help(format!("write `for {name} in 1..3`")))?;
            names.push(name.clone());
            loops.push(Loop { name, range: parser.range()? });
        }
        let guard = if parser.eat("if") { Some(parser.condition()?) } else { None };
        if ["for", "where", "when", "and", "if"].iter().any(|word| parser.sees(0, word)) {
            let order =
                "a move reads `move POSITION for NAME in RANGE, NAME in RANGE if CONDITION`";
            return parser.finish().map_err(|error| error.with_help(order));
        }
        let span = Span::new(start.start, parser.offset());
        let text = parser.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
        self.moves.push(MoveRule { mover, parts, loops, guard, text, span });
        Ok(())
    }

    fn resolve(&mut self) -> Result<()> {
        let names = self.scope();
        for typed in self.names_used_as_sets() {
            let name = names.find(&typed);
            let used = self.parameters.iter_mut().filter(|known| Some(known.name.as_str()) == name);
            used.for_each(|parameter| parameter.is_set = true);
        }
        let outer = self.scope();
        self.domain
            .iter_mut()
            .chain(&mut self.ends_when)
            .try_for_each(|expr| outer.resolve(expr))?;
        self.moves.iter_mut().try_for_each(|rule| resolve_move(rule, outer.clone()))
    }

    fn names_used_as_sets(&self) -> Vec<String> {
        let loops = self.moves.iter().flat_map(|rule| &rule.loops);
        let mut ranges: Vec<&Range> = loops.map(|each| &each.range).collect();
        let in_moves = self.moves.iter().flat_map(MoveRule::exprs);
        for expr in in_moves.chain(&self.domain).chain(&self.ends_when) {
            expr.visit(&mut |node| {
                if let Kind::In(_, range) = &node.kind {
                    ranges.push(range);
                }
            });
        }
        let name = |range: &Range| {
            if let Range::Named(name, _) = range { Some(name.clone()) } else { None }
        };
        ranges.into_iter().filter_map(name).collect()
    }
}

const SEVERAL_MOVES: &str = "give each move a line of its own; a position of several numbers goes in brackets, `(a - 1, b)`";

fn resolve_move(rule: &mut MoveRule, mut scope: Scope) -> Result<()> {
    for each in &mut rule.loops {
        scope.resolve_range(&mut each.range)?;
        scope.numbers.push(each.name.clone());
    }
    let has_loops = !rule.loops.is_empty();
    for expr in rule.parts.iter_mut().flatten().chain(&mut rule.guard) {
        scope.resolve(expr).map_err(|error| {
            let unknown = expr.free_names().into_iter().find(|name| scope.find(name).is_none());
            match (unknown, error.help()) {
                (Some(name), Some(help)) if !has_loops && !help.ends_with('?') => {
                    let help = format!("{help}; to let `{name}` vary, add `for {name} in 1..3`");
                    error.with_help(help)
                }
                _ => error,
            }
        })?;
    }
    Ok(())
}

fn unknown_statement(word: &str) -> Error {
    let help = if is_reserved(word) {
        "a statement must be on one line: join this to the line above".to_owned()
    } else if word.starts_with(['/', '%', ';', '-']) {
        "a comment starts with `#`".to_owned()
    } else {
        did_you_mean(word, STATEMENTS).unwrap_or_else(|| {
            format!(
                "a line starts with one of {}; or with `#`, for a comment",
                STATEMENTS.join(", ")
            )
        })
    };
    let shown: String = word.chars().take(30).filter(|c| !c.is_control()).collect();
    let shown = match word.chars().next().filter(|c| c.is_control()) {
        Some(control) => format!("the character U+{:04X}", control as u32),
        None => format!("`{shown}`"),
    };
    Error::bad_input(format!("a line cannot start with {shown}")).with_help(help)
}
