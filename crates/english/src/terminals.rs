//! The symbols that have no rules: names, numerals and formulas. Those with a colon are
//! [`facts`](crate::facts).

use grundy_core::Result;
use grundy_expr::term::Type;
use grundy_expr::{Parser, find_name};

use crate::actions::LETTER;
use crate::parser::{Parses, Sentence};
use crate::tokens::Token;

/// Capitals that are no player and no type.
const CAPITAL_LETTERS: &str = "KMNXY";

/// Whether a name may be that of the things that it counts, as `apples` is.
fn is_plural(name: &str) -> bool {
    name.len() > 3 && name.ends_with('s')
}

impl Sentence<'_> {
    pub(crate) fn terminal(&mut self, symbol: &str, at: usize) -> Result<Parses> {
        if let Some(fact) = symbol.strip_prefix(':') {
            return Ok(self.fact(fact, at)?.map(|meaning| (meaning, at)).into_iter().collect());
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
            "counted-name" => name
                .filter(|it| is_plural(it) && game.numbers.iter().any(|own| own == it))
                .map(str::to_owned),
            "counted-pile" => {
                let is_meant = |pile: &&str| {
                    pile.trim_end_matches('s')
                        .eq_ignore_ascii_case(token.word.trim_end_matches('s'))
                };
                game.pile().filter(|pile| is_plural(pile)).filter(is_meant).map(str::to_owned)
            }
            "plural-pile" => game
                .pile()
                .filter(|pile| token.word.strip_suffix('s') == Some(pile))
                .map(str::to_owned),
            // `n1` and `nk`, where the piles have no names.
            "member-name" => {
                (token.is_word() && token.word.len() <= 3 && name.is_none()).then(String::new)
            }
            "title-word" => game.title.contains(&token.word).then(String::new),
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
        (!self.tokens[at..end].iter().any(Token::is_implied)).then_some(())?;
        let start = self.tokens[at].span.start;
        let mut text = self.text[start..self.tokens[end - 1].span.end].to_owned();
        for Token { word, span, .. } in self.tokens[at..end].iter().rev() {
            // The two tokens of `\pmod{1,000}` have one span, which is no number's.
            let typed = &self.text[span.start..span.end];
            if typed.contains(',') && typed.starts_with(char::is_alphanumeric) {
                text.replace_range(span.start - start..span.end - start, word);
            }
        }
        let mut parser = Parser::new(&text);
        parser.definitions = &self.game.scope.definitions;
        let term = parser.last(Parser::expression).ok()?;
        (self.game.check)(term, wanted).ok().map(|()| format!("({text})"))
    }
}
