//! Numbers that take several tokens: those in words, and those with commas between their digits.

use crate::tokens::Token;

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                     thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SCALES: [(&str, u64); 3] = [("hundred", 100), ("thousand", 1000), ("million", 1_000_000)];

pub(crate) fn number_word(word: &str) -> Option<u64> {
    let place = |words: &str| words.split_whitespace().position(|known| known == word);
    place(UNITS).or(place(TENS).map(|tens| 20 + 10 * tens)).map(|number| number as u64)
}

fn word(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |token| &token.word)
}

/// Whether `tokens[at]` has no space on either side.
fn is_tight(tokens: &[Token], at: usize) -> bool {
    let three = at.checked_sub(1).and_then(|from| tokens.get(from..at + 2));
    three.is_some_and(|it| it.windows(2).all(|pair| pair[0].span.end == pair[1].span.start))
}

/// The number in words that `tokens` start with, and how many they are.
pub(crate) fn in_words(tokens: &[Token]) -> Option<(u64, usize)> {
    up_to(&SCALES, tokens)
}

/// The same, with no word of scale but these.
fn up_to(scales: &[(&str, u64)], tokens: &[Token]) -> Option<(u64, usize)> {
    let Some((&(name, scale), smaller)) = scales.split_last() else {
        let first = number_word(word(tokens, 0))?;
        let unit_at = if word(tokens, 1) == "-" && is_tight(tokens, 1) { 2 } else { 1 };
        return Some(match number_word(word(tokens, unit_at)) {
            Some(unit @ 1..10) if first >= 20 => (first + unit, unit_at + 1),
            _ => (first, 1),
        });
    };
    let is_one = word(tokens, 0) == "a" && word(tokens, 1) == name;
    let (count, length) = if is_one { (1, 1) } else { up_to(smaller, tokens)? };
    if word(tokens, length) != name {
        return Some((count, length));
    }
    let rest_at = length + if word(tokens, length + 1) == "and" { 2 } else { 1 };
    Some(match up_to(smaller, &tokens[rest_at..]) {
        // "One hundred and two hundred" are two numbers.
        Some((rest, more))
            if (1..scale).contains(&rest) && word(tokens, rest_at + more) != name =>
        {
            (count * scale + rest, rest_at + more)
        }
        _ => (count * scale, length + 1),
    })
}

/// Which commas between digits are taken to part thousands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Commas {
    /// Those of `1,050`, since no list would be written so.
    Sure,
    /// Those of `1,500` too.
    Possible,
}

pub(crate) fn join_thousands(mut tokens: Vec<Token>, commas: Commas) -> Vec<Token> {
    let mut at = 0;
    while at < tokens.len() {
        let digits = |at: usize| tokens.get(at).filter(|it| it.is_numeral()).map(|it| &it.word);
        let is_comma = |at: usize| word(&tokens, at) == "," && is_tight(&tokens, at);
        let is_group = |at: &usize| {
            digits(*at).is_some_and(|it| it.len() == 3)
                && (is_comma(at - 1) || (word(&tokens, at - 1), word(&tokens, *at)) == (",", "000"))
        };
        let end = (at + 2..).step_by(2).take_while(is_group).last().unwrap_or(at);
        let groups = || (at..=end).step_by(2).map(|at| word(&tokens, at));
        let is_in_tight_list = at >= 2 && is_comma(at - 1) && digits(at - 2).is_some()
            || is_comma(end + 1) && digits(end + 2).is_some();
        if digits(at).is_some_and(|it| it.len() <= 3 && !it.starts_with('0'))
            && (groups().any(|it| it.starts_with('0'))
                || commas == Commas::Possible && !is_in_tight_list)
        {
            let (word, span) = (groups().collect::<String>(), tokens[at].span.to(tokens[end].span));
            tokens.splice(at..=end, [Token { typed: word.clone(), word, span }]);
        }
        at += 1;
    }
    tokens
}
