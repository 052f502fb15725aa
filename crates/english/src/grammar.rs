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
//! A meaning is text in the claim language, and by default `$1`. `name: A ~ B` has one of
//! the [`actions`](crate::actions) make it, which also says what the other signs in it are.

use std::collections::HashMap;
use std::sync::LazyLock;

const SOURCES: [&str; 5] = [
    include_str!("../grammar/numbers.txt"),
    include_str!("../grammar/properties.txt"),
    include_str!("../grammar/conditions.txt"),
    include_str!("../grammar/claims.txt"),
    include_str!("../grammar/strategies.txt"),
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

/// Every word that some rule has.
pub(crate) fn words() -> Vec<&'static str> {
    let mut all = Vec::new();
    for rule in RULES.values().flatten() {
        visit(&rule.items, &mut |item| {
            if let Item::Word(words) = item {
                all.extend(words);
            }
        });
    }
    all
}
