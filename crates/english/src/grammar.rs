//! The rules in `grammar/`, as data.
//!
//! A symbol's name stands on a line, and its rules are indented below it:
//! `PATTERN => MEANING`.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `is\|are`, `"("` | one of these words; that sign |
//! | `(a b / c)`, `[a b / c]` | one of these sequences; the same, or nothing |
//! | `<symbol>` | a symbol, whose meaning is the next of `$1`, `$2`, …, or empty if it is left out |
//! | `{symbol}` | the same, with its meaning dropped |
//!
//! A symbol with no rules is one of the [`terminals`](crate::terminals). A rule may start
//! with its own symbol, but may not get back to it in any other way before a word is read.
//!
//! A sentence that fits in no way is tried again with any `aside` skipped, and "the" optional.
//!
//! A meaning is text in the claim language, and by default `$1`. `name: A ~ B` has one of
//! the [`actions`](crate::actions) make it, which also says what the other signs in it are.

use std::collections::HashMap;
use std::sync::LazyLock;

const SOURCES: [&str; 6] = [
    include_str!("../grammar/numbers.txt"),
    include_str!("../grammar/properties.txt"),
    include_str!("../grammar/conditions.txt"),
    include_str!("../grammar/claims.txt"),
    include_str!("../grammar/strategies.txt"),
    include_str!("../grammar/mirrors.txt"),
];

pub(crate) enum Item {
    Word(Vec<&'static str>),
    /// With its place among the rule's meanings.
    Symbol(&'static str, Option<usize>),
    Choice(Vec<Vec<Item>>),
}

pub(crate) struct Rule {
    pub items: Vec<Item>,
    pub meanings: usize,
    pub action: Option<&'static str>,
    pub template: &'static str,
}

pub(crate) static RULES: LazyLock<HashMap<&'static str, Vec<Rule>>> = LazyLock::new(|| {
    let (mut rules, mut symbol) = (HashMap::<_, Vec<_>>::new(), "");
    let lines = SOURCES.iter().flat_map(|source| source.lines());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            Some(name) => symbol = name,
            None => rules.entry(symbol).or_default().push(rule(line)),
        }
    }
    rules
});

fn rule(line: &'static str) -> Rule {
    let (mut pattern, meaning) = line.split_once(" => ").unwrap_or((line, "$1"));
    let (action, template) = match meaning.split_once(':') {
        Some((action, arguments)) => (Some(action), arguments),
        None => (None, meaning),
    };
    let mut meanings = 0;
    let items = choices(&mut pattern, &mut meanings).swap_remove(0);
    Rule { items, meanings, action, template }
}

/// Reads up to the end or a closing bracket.
fn choices(pattern: &mut &'static str, meanings: &mut usize) -> Vec<Vec<Item>> {
    let (mut all, mut items) = (Vec::new(), Vec::new());
    loop {
        let text = pattern.trim_start();
        let first = text.chars().next().unwrap_or(')');
        *pattern = text.get(first.len_utf8()..).unwrap_or_default();
        let mut up_to = |close: char| {
            let (inside, rest) = pattern.split_once(close).unwrap_or_default();
            *pattern = rest;
            inside
        };
        match first {
            ')' | ']' => break,
            '/' => all.push(std::mem::take(&mut items)),
            '"' => items.push(Item::Word(vec![up_to('"')])),
            '{' => items.push(Item::Symbol(up_to('}'), None)),
            '<' => {
                items.push(Item::Symbol(up_to('>'), Some(*meanings)));
                *meanings += 1;
            }
            '(' | '[' => {
                let mut inner = choices(pattern, meanings);
                inner.extend((first == '[').then(Vec::new));
                items.push(Item::Choice(inner));
            }
            _ => {
                let (words, rest) = text.split_at(text.find([' ', ')', ']']).unwrap_or(text.len()));
                *pattern = rest;
                items.push(Item::Word(words.split('|').collect()));
            }
        }
    }
    all.push(items);
    all
}

fn visit(items: &'static [Item], visitor: &mut dyn FnMut(&'static Item)) {
    for item in items {
        visitor(item);
        if let Item::Choice(all) = item {
            all.iter().for_each(|items| visit(items, visitor));
        }
    }
}

/// Every word that some rule has, but for those of mirrors.
pub(crate) fn words() -> Vec<&'static str> {
    let mut all = Vec::new();
    for rule in RULES.iter().filter(|it| !it.0.starts_with("mirror-")).flat_map(|it| it.1) {
        visit(&rule.items, &mut |item| {
            if let Item::Word(words) = item {
                all.extend(words);
            }
        });
    }
    all
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grundy_core::Error;
    use grundy_expr::Scope;

    use super::*;
    use crate::parser::Sentence;
    use crate::{Layout, Vocabulary, actions, read_claim, read_strategy};

    fn game(names: &[&str]) -> Vocabulary {
        Vocabulary::of_numbers(names.iter().map(|&it| it.to_owned()).collect(), Scope::new(names))
    }

    /// A symbol or an action that does not exist would panic.
    #[test]
    fn every_rule_names_only_what_there_is() {
        let (game, mut used) =
            (game(&["n"]), vec!["claim", "strategy", "half-claim", "aside", "acting"]);
        for rule in RULES.values().flatten() {
            visit(&rule.items, &mut |item| {
                if let Item::Symbol(symbol, _) = item {
                    Sentence::new("n", &game).parse(symbol, 0).unwrap();
                    used.push(symbol);
                }
            });
            let mut places =
                rule.template.split('$').skip(1).map(|it| usize::from(it.as_bytes()[0] - b'0'));
            assert!(places.all(|place| place <= rule.meanings.max(1)), "{}", rule.template);
            if let Some(action) = rule.action {
                actions::apply(action, &vec!["1"; rule.template.split('~').count()], &game);
            }
        }
        for symbol in RULES.keys() {
            assert!(
                used.contains(symbol)
                    || symbol.starts_with("bare-")
                    || symbol.starts_with("mirror-")
                    || *symbol == "worded-condition",
                "{symbol}"
            );
        }
    }

    /// Deep down, it takes the first rules of a symbol, which are the plainest.
    fn make(items: &[Item], depth: usize, name: &str, rng: &mut Rng) -> String {
        let each = |item: &Item| match item {
            Item::Word(words) => words[rng.usize(..words.len())].to_owned(),
            Item::Choice(all) => make(&all[rng.usize(..all.len())], depth, name, rng),
            Item::Symbol(symbol, _) => {
                match RULES.get(if *symbol == "condition" { "clause" } else { symbol }) {
                    Some(rules) => {
                        let among =
                            if depth > 6 || depth > 2 && rng.bool() { 1 } else { rules.len() };
                        make(&rules[rng.usize(..among)].items, depth + 1, name, rng)
                    }
                    None if symbol.starts_with(':') => String::new(),
                    None if *symbol == "numeral" => rng.u8(..5).to_string(),
                    None => (if *symbol == "letter-for-number" { "k" } else { name }).to_owned(),
                }
            }
        };
        items.iter().map(each).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn no_sentence_that_the_rules_make_panics() {
        let board = Vocabulary {
            layout: Layout::Board { rows_first: Some(true) },
            is_impartial: false,
            ..game(&["rows", "cols"])
        };
        let (games, mut read) = ([game(&["n"]), game(&["n1", "n2"]), board], 0);
        for seed in 0..1500 {
            let (rng, game) = (&mut Rng::with_seed(seed), &games[seed as usize % games.len()]);
            let symbol = if seed % 2 == 0 { "claim" } else { "strategy" };
            let text = make(&[Item::Symbol(symbol, None)], 0, &game.numbers[0], rng);
            read += usize::from(match symbol {
                "claim" => read_claim(&text, game).is_ok(),
                _ => read_strategy(&text, game, Error::bad_input("no formula")).is_ok(),
            });
        }
        assert!(read > 50, "{read}");
    }
}
