//! Text to tokens. Every way that people type a symbol becomes one token here,
//! and nothing fails: a stray character is a token for the parser to refuse.

use grundy_core::Span;
use grundy_core::effort::{STEP, spend};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// Decimal digits.
    Numeral(String),
    /// A name or a keyword, as it was typed.
    Word(String),
    /// What stands between quotes, and the byte at which that starts.
    Quoted(String, usize),
    /// In its ASCII spelling, such as `<=` for `≤`.
    Symbol(&'static str),
    Stray(char),
    End,
}

/// Spellings and the symbols they stand for; the longest that fits is taken.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("<=>", "<=>"), ("<->", "<=>"), ("⇔", "<=>"), ("⟺", "<=>"), ("↔", "<=>"),
    ("->", "->"), ("→", "->"), ("⟶", "->"), ("–>", "->"), ("—>", "->"), ("−>", "->"),
    ("...", ".."), ("..", ".."), ("…", ".."), ("‥", ".."),
    ("**", "**"), ("^", "^"), ("ˆ", "^"),
    ("==", "="), ("=", "="), ("≡", "="),
    ("!=", "!="), ("<>", "!="), ("≠", "!="), ("=\u{338}", "!="), ("≢", "!="),
    ("<=", "<="), ("≤", "<="), ("⩽", "<="), ("≦", "<="), ("<", "<"),
    (">=", ">="), ("≥", ">="), ("⩾", ">="), ("≧", ">="), (">", ">"),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("—", "-"), ("‐", "-"), ("‑", "-"), ("‒", "-"),
    ("*", "*"), ("×", "*"), ("·", "*"), ("⋅", "*"), ("∗", "*"), ("∙", "*"),
    ("//", "//"), ("/", "/"), ("÷", "/"), ("∕", "/"), ("%", "%"),
    ("(", "("), (")", ")"), ("{", "{"), ("}", "}"), ("[", "["), ("]", "]"), (",", ","),
    ("（", "("), ("）", ")"), ("，", ","), ("∉", "∉"),
];

const WORDS: [(char, &str); 6] =
    [('⊕', "xor"), ('∈', "in"), ('∧', "and"), ('∨', "or"), ('¬', "not"), ('∣', "divides")];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
}

/// The ASCII digit that `c` is, perhaps typed at full width.
fn digit(c: char) -> Option<char> {
    match c {
        '0'..='9' => Some(c),
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10),
        _ => None,
    }
}

fn superscript(c: char) -> Option<char> {
    char::from_digit(SUPERSCRIPTS.iter().position(|&known| known == c)? as u32, 10)
}

fn in_word(c: char) -> Option<char> {
    match c {
        '₀'..='₉' => char::from_digit(c as u32 - '₀' as u32, 10),
        'ˆ' => None,
        _ if c.is_alphabetic() || c == '_' => Some(c),
        _ => digit(c),
    }
}

/// The longest start of `text` that `read` accepts, and its length in bytes.
fn run(text: &str, read: fn(char) -> Option<char>) -> (String, usize) {
    let length = text.find(|c| read(c).is_none() && !is_invisible(c)).unwrap_or(text.len());
    (text[..length].chars().filter_map(read).collect(), length)
}

/// If `text` starts with a quotation, what is inside it, and its length in bytes.
fn quoted(text: &str) -> Option<(&str, usize)> {
    let kinds = ["\"“”„", "'‘’"];
    let marks = kinds.into_iter().find(|marks| text.starts_with(|c| marks.contains(c)))?;
    let rest = text.strip_prefix(|c| marks.contains(c))?;
    let (end, close) = rest.char_indices().find(|&(_, c)| marks.contains(c) || c == '\n')?;
    (close != '\n').then(|| (&rest[..end], text.len() - rest.len() + end + close.len_utf8()))
}

/// The parts of `line` before and after the `#` that starts its comment.
pub fn split_comment(line: &str) -> (&str, &str) {
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        if c == '#' {
            return (&line[..at], &line[at + 1..]);
        }
        at += quoted(&line[at..]).map_or(c.len_utf8(), |(_, length)| length);
    }
    (line, "")
}

/// The tokens of `source[within]`, ending in [`Token::End`]. With `fragment`,
/// they stop at a comma or closing bracket that belongs to the text around.
pub(crate) fn tokens(source: &str, within: Span, fragment: bool) -> Vec<(Token, Span)> {
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let (mut at, mut depth) = (within.start, 0_i32);
    while let Some(c) = source[at..within.end].chars().next() {
        // Whatever is made of the tokens so far is then discarded.
        if spend(4 * STEP).is_err() {
            break;
        }
        let rest = &source[at..within.end];
        let (token, length) = if c.is_whitespace() || is_invisible(c) {
            at += c.len_utf8();
            continue;
        } else if digit(c).is_some() {
            let (digits, length) = run(rest, digit);
            (Token::Numeral(digits), length)
        } else if superscript(c).is_some() {
            tokens.push((Token::Symbol("^"), Span::new(at, at)));
            let (digits, length) = run(rest, superscript);
            (Token::Numeral(digits), length)
        } else if in_word(c).is_some() {
            let (word, length) = run(rest, in_word);
            (Token::Word(word), length)
        } else if let Some((inside, length)) = quoted(rest) {
            (Token::Quoted(inside.to_owned(), at + c.len_utf8()), length)
        } else if let Some((typed, symbol)) = (SYMBOLS.iter())
            .filter(|(typed, _)| rest.starts_with(typed))
            .max_by_key(|(typed, _)| typed.len())
        {
            (Token::Symbol(symbol), typed.len())
        } else if let Some((_, word)) = WORDS.iter().find(|(typed, _)| *typed == c) {
            (Token::Word((*word).to_owned()), c.len_utf8())
        } else {
            (Token::Stray(c), c.len_utf8())
        };
        match token {
            Token::Symbol("(" | "{" | "[") => depth += 1,
            Token::Symbol(")" | "}" | "]" | ",") if fragment && depth == 0 => break,
            Token::Symbol(")" | "}" | "]") => depth -= 1,
            _ => {}
        }
        tokens.push((token, Span::new(at, at + length)));
        at += length;
    }
    let end = tokens.last().map_or(within.start, |(_, span)| span.end);
    tokens.push((Token::End, Span::new(end, end)));
    tokens
}
