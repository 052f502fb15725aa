//! A position of a game that is already chosen, as people type it: `3 4 5`, `5x5`, `X..|.O.`.

use grundy_calc::{GameCall, Kind, Node};
use grundy_core::text::fold_name;
use grundy_core::{Budget, Error, Player, Result, Span};
use grundy_draw::Picture;
use grundy_expr::Argument;

use crate::Engine;
use crate::catalogue::Catalogue;
use crate::position::Position;

/// Words that say nothing more than the numbers beside them.
const FILLERS: [&str; 20] = [
    "a", "an", "and", "of", "the", "with", "pile", "piles", "heap", "heaps", "chip", "chips",
    "stones", "pins", "bricks", "board", "bar", "piece", "pieces", "squares",
];
/// A longer position is not worth shortening.
const LONGEST: usize = 5000;

struct Chosen {
    call: GameCall,
    /// What its positions are written with, as in `n, limit=3`.
    takes: String,
    is_made_impartial: bool,
}

pub(super) fn read(
    typed: &str,
    game: &str,
    misere: bool,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<(Position, Option<Player>)> {
    let chosen = Chosen::of(&parse(game, &engine.games.catalogue)?, &engine.games.catalogue)?;
    chosen.read(typed, misere, engine, budget)
}

/// The least that `read` needs to be given for `position`, which `text` writes.
pub(super) fn shortest(
    position: &Position,
    text: &str,
    engine: &mut Engine,
    budget: &Budget,
) -> Option<String> {
    let whole = (text.len() <= LONGEST).then(|| parse(text, &engine.games.catalogue).ok())??;
    let calls = calls(&whole);
    let mut chosen = Chosen::of(calls.first()?.0, &engine.games.catalogue).ok()?;
    let takes = &chosen.takes;
    chosen
        .call
        .arguments
        .retain(|it| name_of(it).is_some_and(|it| takes.contains(&format!("{it}="))));
    let first = position.parts.first()?;
    let has_sides = matches!(first.picture(&[]), Some(Picture::Grid(_) | Picture::Hex(_)));
    let term = |(_, call): &(&Node, &GameCall)| {
        let own = call.arguments.iter().filter(|it| chosen.setting(it).is_none());
        match &own.collect::<Vec<_>>()[..] {
            [only] if only.is_quoted && !only.text.is_empty() => only.text.clone(),
            [list] if list.text.len() > 2 && !first.fields().is_empty() => {
                list.text.replace(['[', ']', ','], "")
            }
            [rows, cols] if has_sides => format!("{}x{}", rows.text, cols.text),
            all if all.iter().all(|it| !it.is_text()) => {
                all.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ")
            }
            all => all.iter().map(|it| written(it)).collect::<Vec<_>>().join(", "),
        }
    };
    let short = calls.iter().map(term).collect::<Vec<_>>().join(" + ");
    let (again, _) = chosen.read(&short, position.misere, engine, budget).ok()?;
    (again.text(&mut engine.arena, budget).ok()? == text).then_some(short)
}

impl Chosen {
    fn of(node: &Node, catalogue: &Catalogue) -> Result<Self> {
        let [(_, call)] = calls(node)[..] else {
            return Err(Error::bad_input("a position needs one game to belong to"));
        };
        let takes = catalogue.called(call)?.listing().takes;
        let is_made_impartial = matches!(node.kind, Kind::Impartial(_));
        Ok(Self { call: call.clone(), takes, is_made_impartial })
    }

    fn read(
        &self,
        typed: &str,
        misere: bool,
        engine: &mut Engine,
        budget: &Budget,
    ) -> Result<(Position, Option<Player>)> {
        let mut first_error = None;
        for text in self.readings(typed, &engine.games.catalogue)? {
            let full = self.with_parameters(&text, &engine.games.catalogue);
            match full.and_then(|full| engine.read(&full, misere, budget)) {
                Err(error) if !error.is_limit() => drop(first_error.get_or_insert(error)),
                result => return result,
            }
        }
        Err(first_error
            .map_or_else(|| Error::bad_input("type a position"), |it| placed(&it, typed)))
    }

    /// What `typed` may mean in full, the likeliest first.
    fn readings(&self, typed: &str, catalogue: &Catalogue) -> Result<Vec<String>> {
        let (typed, name) = (typed.trim(), &self.call.name);
        let unstopped = typed.strip_suffix('.').filter(|rest| {
            rest.ends_with(|last: char| last.is_ascii_digit() || ")]s".contains(last))
                && rest.contains(|any: char| any.is_ascii_digit() || any == '(')
        });
        let plain = unstopped.unwrap_or(typed);
        let head = plain.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next();
        let head = head.unwrap_or_default();
        let names_game = catalogue.has(head)
            || parse(plain, catalogue).is_ok_and(|whole| !calls(&whole).is_empty());
        let sum = |text: &str, arguments: &dyn Fn(&str) -> String| {
            let terms = text.split('+').map(|term| format!("{name}({})", arguments(term.trim())));
            terms.collect::<Vec<_>>().join(" + ")
        };
        let quoted = |text: &str, line_break: &str| {
            let lines = text.trim_matches(['"', '“', '”', '\'']).lines().map(str::trim);
            let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
            format!("\"{}\"", lines.join(line_break))
        };
        let mut readings = Vec::from_iter(names_game.then(|| plain.to_owned()));
        if typed.is_empty() || names_game && plain.contains('(') {
            return Ok(readings);
        }
        if let Some(numbers) = self.in_order(plain).or_else(|| numbers(plain)) {
            let pieces =
                if numbers.contains('x') { numbers.replace(", ", "+") } else { numbers.clone() };
            readings.push(sum(&pieces, &|term| unbracketed(term).to_owned()));
            if self.takes.contains("list") && !numbers.contains('x') {
                readings.push(sum(&numbers, &|term| format!("[{}]", unbracketed(term))));
            }
            if self.takes.starts_with("rows and") && numbers.parse::<usize>().is_ok() {
                readings.push(format!("{name}({numbers}, {numbers})"));
            }
        } else if plain.starts_with(|first: char| first.is_ascii_digit()) {
            readings.push(format!("{name} {plain}"));
        }
        readings.extend(["|", ", "].map(|end| format!("{name}({})", quoted(typed, end))));
        readings.push(sum(typed, &|term| quoted(term, "|")));
        readings.push(sum(plain, &|term| unbracketed(term).to_owned()));
        Ok(readings)
    }

    /// The numbers of `b = 5, a = 3`.
    fn in_order(&self, typed: &str) -> Option<String> {
        let given = unbracketed(typed).split(',').map(|piece| piece.split_once('='));
        let given: Vec<_> = given.collect::<Option<_>>()?;
        let value = |field| Some(given.iter().find(|(name, _)| name.trim() == field)?.1.trim());
        let fields = self.takes.split(", ").filter(|field| !field.contains('='));
        let values: Vec<_> = fields.map(value).collect::<Option<_>>()?;
        (values.len() == given.len()).then(|| values.join(", "))
    }

    /// The game's own argument of the same name.
    fn setting(&self, argument: &Argument) -> Option<&Argument> {
        let name = name_of(argument)?;
        self.call.arguments.iter().find(|own| name_of(own).is_some_and(|own| own == name))
    }

    /// `text`, with this game's parameters in each of its positions. It must have one.
    fn with_parameters(&self, text: &str, catalogue: &Catalogue) -> Result<String> {
        let (whole, mut full) = (parse(text, catalogue)?, text.to_owned());
        let mut own = calls(&whole);
        if let Some((_, call)) = own.iter().find(|(_, call)| !catalogue.has(&call.name)) {
            return Err(Error::bad_input(format!("there is no game `{}`", call.name)));
        }
        own.retain(|(_, call)| fold_name(&call.name) == fold_name(&self.call.name));
        if own.is_empty() {
            return Err(Error::bad_input("that is a position of another game"));
        }
        for (node, call) in own.into_iter().rev() {
            call.arguments.iter().try_for_each(|argument| self.check_setting(argument))?;
            let given = call.arguments.iter().filter(|it| self.setting(it).is_none());
            let arguments: Vec<_> = given.chain(&self.call.arguments).map(written).collect();
            let mut term = format!("{}({})", call.name, arguments.join(", "));
            if self.is_made_impartial {
                term = format!("impartial({term})");
            }
            let is_bracketed = text[node.span.start..].starts_with('(');
            let term = if is_bracketed { format!("({term})") } else { term };
            full.replace_range(node.span.start..node.span.end, &term);
        }
        Ok(full)
    }

    fn check_setting(&self, argument: &Argument) -> Result<()> {
        let Some(name) = name_of(argument) else { return Ok(()) };
        let default = self.takes.split(", ").find_map(|it| it.strip_prefix(&format!("{name}=")));
        let default = default.filter(|it| it.parse::<u64>().is_ok()).map(Argument::from);
        let is_same = |own: &Argument| {
            own.text == argument.text || own.value().is_ok_and(|it| argument.value() == Ok(it))
        };
        match self.setting(argument).or(default.as_ref()) {
            Some(own) if !is_same(own) => {
                let (here, there) = (&own.text, &argument.text);
                Err(Error::bad_input(format!("in this game `{name}` is {here}, and not {there}"))
                    .with_help("change the game's rules first"))
            }
            _ => Ok(()),
        }
    }
}

fn parse(text: &str, catalogue: &Catalogue) -> Result<Node> {
    grundy_calc::parse(text, &|name| catalogue.has(name))
}

/// The games in an expression, in their order.
fn calls(node: &Node) -> Vec<(&Node, &GameCall)> {
    match &node.kind {
        Kind::Game(call) => vec![(node, call)],
        _ => node.children().into_iter().flat_map(calls).collect(),
    }
}

fn name_of(argument: &Argument) -> Option<&str> {
    argument.name.as_ref().map(|(name, _)| name.as_str())
}

fn written(argument: &Argument) -> String {
    let name = name_of(argument).map(|name| format!("{name}=")).unwrap_or_default();
    let quote = if argument.is_quoted { "\"" } else { "" };
    format!("{name}{quote}{}{quote}", argument.text)
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.filter(|inside| !inside.contains('(')).unwrap_or(text)
}

/// `3, 4, 5` for `piles of 3 4 and 5`, and `2x3` for `2 by 3`, if it has only numbers.
fn numbers(typed: &str) -> Option<String> {
    let spaced = typed.to_lowercase().replace(['x', '×'], " x ").replace([',', ';'], " ");
    let mut numbers = String::new();
    for word in spaced.split_whitespace().filter(|word| !FILLERS.contains(word)) {
        let word = if word == "by" { "x" } else { word };
        let follows = numbers.ends_with(|last: char| last.is_ascii_digit() || ")]}".contains(last));
        if follows
            && word.starts_with(|first: char| first.is_ascii_digit() || "([{-".contains(first))
        {
            numbers += ", ";
        }
        numbers += word;
    }
    let is_numeric = numbers.chars().all(|c| c.is_ascii_digit() || " ,x+-^()[]{}".contains(c));
    (is_numeric && numbers.contains(|c: char| c.is_ascii_digit())).then_some(numbers)
}

/// An error in a reading of `typed`, pointing into `typed` if the same piece is there once.
fn placed(error: &Error, typed: &str) -> Error {
    // These speak of the full notation, or of a rule file.
    let is_illegal = error.message().ends_with("is not a legal position");
    let message = if is_illegal { "that is not a legal position" } else { error.message() };
    let mut moved = Error::bad_input(message);
    if let Some(help) = error.help().and_then(|help| help.split("; the `board`").next()) {
        moved = moved.with_help(help);
    }
    let Some(place) = error.place() else { return moved };
    let piece: String = place.text.chars().skip(place.column - 1).take(place.width).collect();
    match typed.match_indices(&piece).collect::<Vec<_>>()[..] {
        [(start, _)] => moved.at(Span::new(start, start + piece.len())).locate(typed, None),
        _ => moved,
    }
}
