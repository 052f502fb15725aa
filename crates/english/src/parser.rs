//! Finds every way in which the grammar fits a sentence.

use std::collections::HashMap;
use std::rc::Rc;

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result, deeper};

use crate::grammar::{Item, RULES, Rule};
use crate::numbers::InDoubt;
use crate::tokens::{Token, tokens};
use crate::{Vocabulary, actions};

const MOST_TOKENS: usize = 400;
/// Tokens of asides in a row.
const MOST_SKIPPED: usize = 12;
/// Bytes of meanings, which a sentence with many readings multiplies.
const MOST_WORK: usize = 20 << 20;

/// The meanings of a symbol that starts at some token, each with the token after it.
pub(crate) type Parses = Vec<(String, usize)>;

/// A rule that is matched up to a token, with the meanings so far.
type Progress = (usize, Vec<Rc<str>>);

pub(crate) struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub game: &'a Vocabulary,
    /// The first token that no rule got past.
    pub furthest: usize,
    known: HashMap<(&'static str, usize), Rc<Parses>>,
    /// For each token, the later ones that only asides part from it. Empty until it is loosened.
    skips: Vec<Vec<usize>>,
    work: usize,
}

fn too_long() -> Error {
    Error::bad_input("this sentence is too long to read")
        .with_help("say it in fewer words, or with brackets around its parts")
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, game: &'a Vocabulary) -> Self {
        Self::of(tokens(text, game, InDoubt::Two), text, game)
    }

    fn of(tokens: Vec<Token>, text: &'a str, game: &'a Vocabulary) -> Self {
        Self { text, tokens, game, furthest: 0, known: HashMap::new(), skips: Vec::new(), work: 0 }
    }

    /// The same sentence with `1,500` as one number, if it has any that are in doubt.
    pub fn with_numbers_joined(&self) -> Option<Self> {
        let tokens = tokens(self.text, self.game, InDoubt::One);
        (tokens.len() < self.tokens.len()).then(|| Self::of(tokens, self.text, self.game))
    }

    /// The same sentence, in which `letter` stands for the game's one number.
    pub fn with_pile_called(&self, letter: &str) -> Option<Self> {
        let pile = self.game.pile()?;
        let mut renamed = Self::of(self.tokens.clone(), self.text, self.game);
        for token in renamed.tokens.iter_mut().filter(|token| token.typed == letter) {
            (token.word, token.typed) = (pile.to_lowercase(), pile.to_owned());
        }
        Some(renamed)
    }

    /// From now on, an `aside` may stand before any word, and "the" may be missing.
    pub fn loosen(&mut self) -> Result<()> {
        let (mut skips, furthest) = (vec![Vec::new(); self.tokens.len() + 1], self.furthest);
        for at in (0..self.tokens.len()).rev() {
            let ends: Vec<usize> = self.parse("aside", at)?.iter().map(|parse| parse.1).collect();
            let mut all: Vec<usize> =
                ends.iter().flat_map(|&end| &skips[end]).chain(&ends).copied().collect();
            all.retain(|end| end - at <= MOST_SKIPPED);
            all.sort_unstable();
            all.dedup();
            skips[at] = all;
        }
        (self.skips, self.known, self.furthest) = (skips, HashMap::new(), furthest);
        Ok(())
    }

    /// Where the word that is due at `at` may stand.
    fn places(&self, at: usize) -> impl Iterator<Item = usize> {
        [at].into_iter().chain(self.skips.get(at).into_iter().flatten().copied())
    }

    /// The meanings of the whole sentence as `symbol`.
    pub fn meanings(&mut self, symbol: &'static str) -> Result<Vec<String>> {
        if self.tokens.len() > MOST_TOKENS {
            return Err(too_long());
        }
        let parses = self.parse(symbol, 0)?;
        let is_whole = |end: usize| self.places(end).any(|end| end == self.tokens.len());
        let mut all: Vec<String> =
            parses.iter().filter(|it| is_whole(it.1)).map(|it| it.0.clone()).collect();
        all.dedup();
        Ok(all)
    }

    /// The word at this place, or nothing beyond the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    pub fn parse(&mut self, symbol: &'static str, at: usize) -> Result<Rc<Parses>> {
        if let Some(known) = self.known.get(&(symbol, at)) {
            return Ok(known.clone());
        }
        self.known.insert((symbol, at), Rc::default());
        let parses = deeper(|| match RULES.get(symbol) {
            Some(rules) => self.by_rules(symbol, rules, at),
            None if symbol.starts_with(':') || symbol == "condition" => self.terminal(symbol, at),
            None => {
                let places: Vec<usize> = self.places(at).collect();
                let each = places.into_iter().map(|at| self.terminal(symbol, at));
                Ok(each.collect::<Result<Vec<_>>>()?.concat())
            }
        })?;
        self.furthest = parses.iter().map(|parse| parse.1).fold(self.furthest, usize::max);
        let parses = Rc::new(parses);
        self.known.insert((symbol, at), parses.clone());
        Ok(parses)
    }

    /// A rule that starts with its own symbol grows what the others have found.
    fn by_rules(&mut self, symbol: &str, rules: &[Rule], at: usize) -> Result<Parses> {
        let grows = |rule: &&Rule| matches!(rule.items[..], [Item::Symbol(first, _), ..] if first == symbol);
        let blank = |rule: &Rule| vec![Rc::from(""); rule.meanings];
        let mut parses = Parses::new();
        for rule in rules.iter().filter(|rule| !grows(rule)) {
            let matched = self.matches(&rule.items, vec![(at, blank(rule))])?;
            self.add(rule, matched, &mut parses)?;
        }
        let mut next = 0;
        while let Some((meaning, end)) = parses.get(next).cloned() {
            for rule in rules.iter().filter(grows) {
                let mut meanings = blank(rule);
                if let Item::Symbol(_, Some(place)) = rule.items[0] {
                    meanings[place] = meaning.as_str().into();
                }
                let matched = self.matches(&rule.items[1..], vec![(end, meanings)])?;
                self.add(rule, matched, &mut parses)?;
            }
            next += 1;
        }
        Ok(parses)
    }

    fn matches(&mut self, items: &[Item], mut all: Vec<Progress>) -> Result<Vec<Progress>> {
        for item in items {
            if all.is_empty() {
                break;
            }
            let mut next = Vec::new();
            match item {
                Item::Word(words) => {
                    let may_be_missing = !self.skips.is_empty() && words.contains(&"the");
                    for (at, meanings) in all {
                        let found = self.places(at).filter(|&at| words.contains(&self.word(at)));
                        let ends = found.map(|at| at + 1).chain(may_be_missing.then_some(at));
                        next.extend(ends.map(|end| (end, meanings.clone())));
                    }
                    self.furthest = next.iter().map(|it| it.0).fold(self.furthest, usize::max);
                }
                Item::Choice(choices) => {
                    for items in choices {
                        next.extend(self.matches(items, all.clone())?);
                    }
                }
                Item::Symbol(symbol, place) => {
                    for (at, meanings) in all {
                        for (meaning, end) in self.parse(symbol, at)?.iter() {
                            self.spend(meaning.len())?;
                            let mut meanings = meanings.clone();
                            if let Some(place) = place {
                                meanings[*place] = meaning.as_str().into();
                            }
                            next.push((*end, meanings));
                        }
                    }
                }
            }
            all = next;
        }
        Ok(all)
    }

    fn add(&mut self, rule: &Rule, matched: Vec<Progress>, parses: &mut Parses) -> Result<()> {
        for (end, meanings) in matched {
            let filled = |template: &str| {
                let mut pieces = template.trim().split('$');
                let mut text = pieces.next().unwrap_or_default().to_owned();
                for piece in pieces {
                    let place = usize::from(piece.as_bytes()[0] - b'1');
                    text.extend([meanings.get(place).map_or("", |it| it), &piece[1..]]);
                }
                text
            };
            let meaning = match rule.action {
                None => Some(filled(rule.template)),
                Some(action) => {
                    let arguments: Vec<String> = rule.template.split('~').map(filled).collect();
                    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
                    actions::apply(action, &arguments, self.game)
                }
            };
            if let Some(parse) = meaning.map(|meaning| (meaning, end)) {
                self.spend(parse.0.len() + parses.len())?;
                if !parses.contains(&parse) {
                    parses.push(parse);
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.work += bytes + 16;
        if self.work > MOST_WORK { Err(too_long()) } else { spend(8 * STEP) }
    }
}
