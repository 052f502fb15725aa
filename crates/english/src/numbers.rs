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

/// How to take a comma or an "and" that may be within one number, or between two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InDoubt {
    Two,
    /// `1,500`, "one hundred and two".
    One,
}

/// The number in words that `tokens` start with, and how many they are.
pub(crate) fn in_words(tokens: &[Token], in_doubt: InDoubt) -> Option<(u64, usize)> {
    up_to(&SCALES, tokens, in_doubt)
}

/// Where the word after `at` stands, past any hyphen.
fn after(tokens: &[Token], at: usize) -> usize {
    at + if word(tokens, at + 1) == "-" && is_tight(tokens, at + 1) { 2 } else { 1 }
}

/// What may stand before "hundred".
fn small(tokens: &[Token]) -> Option<(u64, usize)> {
    let (first, next) = (word(tokens, 0), after(tokens, 0));
    if SCALES.iter().any(|it| it.0 == word(tokens, next)) && number_word(first).is_none() {
        let count: u16 = if first == "a" { 1 } else { first.parse().ok()? };
        return Some((count.into(), 1));
    }
    Some(match (number_word(first)?, number_word(word(tokens, next))) {
        (tens @ 20.., Some(unit @ 1..10)) => (tens + unit, next + 1),
        (only, _) => (only, 1),
    })
}

/// A number with no word of scale but these.
fn up_to(scales: &[(&str, u64)], tokens: &[Token], in_doubt: InDoubt) -> Option<(u64, usize)> {
    let Some((&(name, scale), smaller)) = scales.split_last() else { return small(tokens) };
    let (count, length) = up_to(smaller, tokens, in_doubt)?;
    let name_at = after(tokens, length - 1);
    if word(tokens, name_at) != name {
        return Some((count, length));
    }
    let is_joined = in_doubt == InDoubt::One && matches!(word(tokens, name_at + 1), "and" | ",");
    let rest_at = name_at + if is_joined { 2 } else { 1 };
    Some(match up_to(smaller, &tokens[rest_at..], in_doubt) {
        // "One hundred and two hundred" are two numbers.
        Some((rest, more))
            if (1..scale).contains(&rest) && word(tokens, rest_at + more) != name =>
        {
            (count * scale + rest, rest_at + more)
        }
        _ => (count * scale, name_at + 1),
    })
}

/// With each number that has commas in it as one token.
pub(crate) fn join_thousands(tokens: &[Token], in_doubt: InDoubt) -> Vec<Token> {
    let digits = |at: usize| tokens.get(at).filter(|it| it.is_numeral()).map(|it| &it.word);
    let is_comma = |at: usize| word(tokens, at) == "," && is_tight(tokens, at);
    let is_group = |&at: &usize| {
        digits(at).is_some_and(|it| it.len() == 3 || it == "00")
            && (is_comma(at - 1) || (word(tokens, at - 1), word(tokens, at)) == (",", "000"))
    };
    let (mut joined, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let may_start = digits(at).is_some_and(|it| !it.starts_with('0'));
        let later = (at + 2..).step_by(2).take_while(|at| may_start && is_group(at));
        let end = later.last().unwrap_or(at);
        let groups = || (at..=end).step_by(2).map(|at| word(tokens, at));
        // No list would be written as `1,050`.
        let is_sure = groups().any(|it| it.starts_with('0'));
        let is_in_tight_list = at >= 2 && is_comma(at - 1) && digits(at - 2).is_some()
            || is_comma(end + 1) && digits(end + 2).is_some();
        let may_be_one = word(tokens, at).len() <= 3 && !is_in_tight_list;
        if end > at && (is_sure || may_be_one && in_doubt == InDoubt::One) {
            // `1,00` is a slip, and keeps its comma so that no rule reads it.
            let comma = if word(tokens, end) == "00" { "," } else { "" };
            let word = groups().collect::<Vec<_>>().join(comma);
            let span = tokens[at].span.to(tokens[end].span);
            joined.push(Token { typed: word.clone(), word, span });
        } else {
            joined.extend_from_slice(&tokens[at..=end]);
        }
        at = end + 1;
    }
    joined
}
