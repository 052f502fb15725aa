//! The symbols that have no rules: names, numerals and formulas; and those with a colon,
//! which read no word but say what the game has, or what stands nearby.

use grundy_core::Result;
use grundy_expr::term::Type;
use grundy_expr::{Parser, find_name};

use crate::Layout;
use crate::actions::{LETTER, LIST, joined};
use crate::parser::{Parses, Sentence};

/// Capitals that are no player and no type.
const CAPITAL_LETTERS: &str = "KMNXY";

impl Sentence<'_> {
    pub(crate) fn terminal(&mut self, symbol: &str, at: usize) -> Result<Parses> {
        if let Some(fact) = symbol.strip_prefix(':') {
            return Ok(self.fact(fact, at).map(|meaning| (meaning, at)).into_iter().collect());
        }
        let Some(token) = self.tokens.get(at) else { return Ok(Vec::new()) };
        let game = self.game;
        let name = game.name(&token.typed).filter(|_| token.is_word());
        let meaning = match symbol {
            "condition" => return self.condition(at),
            "formula" => return Ok(self.formulas(at, Type::NUMBER)),
            "call" => return Ok(self.call(at, Type::NUMBER)),
            "test" => return Ok(self.call(at, Type::CONDITION)),
            "own-names" => return Ok(self.own_names(at)),
            "numeral" => token.is_numeral().then(|| token.word.clone()),
            "name" => name.map(str::to_owned).or_else(|| {
                let rest = token.typed.strip_prefix(&game.old_prefix())?;
                Some(format!("↶{}", game.name(rest)?))
            }),
            "own-name" => name.filter(|name| game.pile() == Some(name)).map(str::to_owned),
            "set" => find_name(&token.typed, game.scope.sets.iter().map(String::as_str))
                .map(str::to_owned),
            "letter-for-number" => {
                let is_small = token.typed == token.word || CAPITAL_LETTERS.contains(&token.typed);
                (token.is_word() && token.word.len() == 1 && is_small && name.is_none())
                    .then(|| format!("{LETTER}{}", token.word))
            }
            "letter" => {
                let typed = token.word.trim_matches('"');
                let mut letters = game.letters.iter().map(char::to_string);
                let is_meant = |it: &String| {
                    [Some(typed), typed.strip_suffix('s')].contains(&Some(&it.to_lowercase()))
                };
                letters.find(is_meant).map(|letter| format!("\"{letter}\""))
            }
            "it" => game.pile().filter(|_| self.is_it_the_pile(at)).map(str::to_owned),
            _ => unreachable!("the grammar has no symbol {symbol}"),
        };
        Ok(meaning.map(|meaning| (meaning, at + 1)).into_iter().collect())
    }

    /// After "the remainder is 1", "it is 2" is not about the pile.
    fn is_it_the_pile(&self, at: usize) -> bool {
        let others = ["remainder", "mod", "modulo", "%", "digit", "digits", "+", "-", "/", "value"];
        self.word(at) == "it"
            && (matches!(self.word(at + 1), "leaves" | "gives")
                || !(0..at).any(|before| others.contains(&self.word(before))))
    }

    fn fact(&self, fact: &str, at: usize) -> Option<String> {
        let game = self.game;
        let when = |holds: bool| holds.then(String::new);
        let numbers = (game.numbers.len() > 1).then(|| joined(&game.numbers));
        let list = match &game.layout {
            Layout::List(name) => Some(format!("{LIST}{name}")),
            _ => None,
        };
        let side = |is_rows: bool| match game.layout {
            Layout::Board { rows_first: Some(first) } => {
                Some(game.numbers[usize::from(first != is_rows)].clone())
            }
            _ => None,
        };
        let before = at.checked_sub(1).map(|before| &self.tokens[before]);
        let next = self.tokens.get(at);
        match (fact, &game.layout) {
            ("pile", _) => game.pile().map(str::to_owned),
            ("piles", Layout::Piles(piles)) => (piles.len() > 1).then(|| joined(piles)),
            ("piles", Layout::Board { rows_first: None }) | ("numbers", _) => numbers,
            ("piles" | "list", _) => list,
            ("whole" | "plural", Layout::Piles(piles)) if piles.len() > 1 => Some(joined(piles)),
            ("whole" | "plural", _) => list.or(numbers),
            ("pair", _) => numbers.filter(|_| game.numbers.len() == 2 && list.is_none()),
            ("sides", layout) => numbers.filter(|_| matches!(layout, Layout::Board { .. })),
            ("rows", _) => side(true),
            ("cols", _) => side(false),
            ("length", layout) => (*layout == Layout::Word).then(|| "cols".to_owned()),
            ("no-board", _) => when(side(true).is_none()),
            ("impartial", _) => when(game.is_impartial),
            ("splits", _) => when(game.splits && game.pile().is_some()),
            ("touching", _) => when(before?.span.end == next?.span.start && !next?.is_numeral()),
            ("word-next", _) => when(next?.is_word()),
            ("after-word", _) => when(!before?.is_numeral()),
            ("said-take", _) => when((0..at).any(|it| matches!(self.word(it), "take" | "remove"))),
            ("modulus", _) => self.modulus(at),
            ("no-modulus", _) => when(self.modulus(at).is_none()),
            _ => unreachable!("the grammar has no fact {fact}"),
        }
    }

    /// The one number that the pile has been divided by so far, for "the remainder".
    fn modulus(&self, end: usize) -> Option<String> {
        let divides = |at: &usize| match self.word(at - 1) {
            "mod" | "modulo" | "%" | "by" => true,
            "of" => *at > 1 && self.word(at - 2).starts_with("multiple"),
            _ => false,
        };
        let is_plain =
            |at| !matches!(self.word(at), "+" | "-" | "*" | "/" | "^" | "plus" | "minus" | "than");
        if !(1..self.tokens.len()).any(|at| divides(&at)) {
            return self.game.modulus.clone();
        }
        let mut all = (1..end).filter(divides).map(|at| &self.tokens[at]);
        let first = all.next().filter(|first| first.is_numeral() && (0..end).all(is_plain))?;
        all.all(|other| other.word == first.word).then(|| first.word.clone())
    }

    /// `(a, b)`, as the rules have them.
    fn own_names(&self, at: usize) -> Parses {
        let wanted = format!("({})", self.game.numbers.join(",")).to_lowercase();
        let end = at + 2 * self.game.numbers.len() + 1;
        let typed: String = (at..end).map(|at| self.word(at)).collect();
        if typed == wanted { vec![(String::new(), end)] } else { Vec::new() }
    }

    /// Where the claim language reads the same words, its meaning stands.
    fn condition(&mut self, at: usize) -> Result<Parses> {
        let mut parses = self.formulas(at, Type::CONDITION);
        let formal: Vec<usize> = parses.iter().map(|parse| parse.1).collect();
        let worded = self.parse("worded-condition", at)?;
        parses.extend(worded.iter().filter(|parse| !formal.contains(&parse.1)).cloned());
        Ok(parses)
    }

    fn formulas(&self, at: usize, wanted: Type) -> Parses {
        let is_stop = |word: &str| matches!(word, "is" | "are" | "the" | "take" | ";" | "iff");
        let last = (at..self.tokens.len()).find(|&end| is_stop(self.word(end)));
        let may_end = |&end: &usize| {
            let next = self.tokens.get(end);
            next.is_none_or(|next| next.is_word() || ",.;:!->".contains(&next.word))
        };
        let ends = (at + 1..=last.unwrap_or(self.tokens.len())).filter(may_end);
        ends.filter_map(|end| Some((self.formula(at, end, wanted)?, end))).collect()
    }

    /// `f(…)`, `xs[…]`, or a `let` that is a condition.
    fn call(&self, at: usize, wanted: Type) -> Parses {
        let mut depth = 0;
        let closes = |&end: &usize| {
            match self.word(end) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                _ => {}
            }
            depth == 0
        };
        let end = match self.word(at + 1) {
            _ if !self.tokens[at].is_word() || self.word(at) == "not" => None,
            "(" | "[" => (at + 1..self.tokens.len()).find(closes),
            _ => self
                .game
                .name(&self.tokens[at].typed)
                .filter(|_| wanted != Type::NUMBER)
                .map(|_| at),
        };
        let parse = |end: usize| Some((self.formula(at, end + 1, wanted)?, end + 1));
        end.and_then(parse).into_iter().collect()
    }

    /// These tokens in brackets, if they are a formula about the game.
    fn formula(&self, at: usize, end: usize, wanted: Type) -> Option<String> {
        let text = &self.text[self.tokens[at].span.start..self.tokens[end - 1].span.end];
        let mut parser = Parser::new(text);
        parser.definitions = &self.game.scope.definitions;
        let term = parser.last(Parser::expression).ok()?;
        (self.game.check)(term, wanted).ok().map(|()| format!("({text})"))
    }
}
