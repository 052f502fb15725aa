//! A sentence as the words that the grammar has: in lower case, with numerals for number
//! words, and with no contractions or hyphens.

use grundy_core::Span;
use grundy_expr::{Parser, Token as Lexeme};

use crate::Vocabulary;
use crate::numbers::{InDoubt, in_words, join_thousands, number_word};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub word: String,
    /// A word with its capitals.
    pub typed: String,
    pub span: Span,
}

impl Token {
    pub fn is_numeral(&self) -> bool {
        self.word.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it is a `mod` that the writer left to be understood.
    pub fn is_implied(&self) -> bool {
        self.span.start == self.span.end && self.word.starts_with("mod")
    }

    pub fn is_word(&self) -> bool {
        self.word.starts_with(char::is_alphabetic)
    }
}

const ORDINALS: [(&str, &str); 6] = [
    ("1st", "first"),
    ("2nd", "second"),
    ("3rd", "third"),
    ("4th", "fourth"),
    ("5th", "fifth"),
    ("6th", "sixth"),
];

/// Short forms, with or without their apostrophe.
#[rustfmt::skip]
const SHORT: [(&str, &str); 27] = [
    ("cannot", "can not"), ("cant", "can not"), ("doesnt", "does not"), ("dont", "do not"),
    ("isnt", "is not"), ("arent", "are not"), ("wont", "will not"), ("it's", "it is"),
    ("that's", "that is"), ("theres", "there is"), ("what's", "what is"), ("youre", "you are"),
    ("youll", "you will"), ("theyre", "they are"), ("i'm", "i am"), ("i'll", "i will"),
    ("we're", "we are"), ("loose", "lose"), ("looses", "loses"), ("loosing", "losing"),
    ("divisable", "divisible"), ("wouldnt", "would not"), ("youve", "you have"),
    ("he'll", "he will"), ("she'll", "she will"), ("theyll", "they will"), ("let's", "let us"),
];

/// The commands of LaTeX that stand for a sign.
#[rustfmt::skip]
const LATEX: [(&str, &str); 22] = [
    ("equiv", "="), ("mid", "|"), ("nmid", "∤"), ("ne", "!="), ("neq", "!="), ("le", "<="),
    ("leq", "<="), ("ge", ">="), ("geq", ">="), ("times", "*"), ("cdot", "*"), ("oplus", "xor"),
    ("dots", ".."), ("ldots", ".."), ("cdots", ".."), ("mod", "mod"), ("bmod", "mod"),
    ("pmod", "mod"), ("in", "in"), ("iff", "iff"), ("{", "{"), ("}", "}"),
];

const APOSTROPHES: [char; 2] = ['\'', '’'];

/// The same text, byte for byte as long, without what the lexer would take for quotation.
fn masked(text: &str, keeps_patterns: bool) -> String {
    let (mut masked, mut before) = (String::new(), ' ');
    let inside = text.trim_matches(|c: char| c.is_whitespace() || "\"“”".contains(c));
    let keeps_patterns = keeps_patterns && inside.contains(['"', '“']);
    let is_quoted = text.trim_start().starts_with(['\'', '‘']);
    for (at, c) in text.char_indices() {
        let is_last = text[at + c.len_utf8()..].trim().is_empty();
        match c {
            '\'' | '’' if before.is_alphanumeric() && !(is_quoted && is_last) => {
                masked.push(if c == '\'' { '\u{1}' } else { '†' });
            }
            '"' | '“' | '”' if keeps_patterns => masked.push(c),
            '"' | '“' | '”' | '„' | '\'' | '‘' | '’' | '`' | '$' => {
                masked.extend(std::iter::repeat_n(' ', c.len_utf8()));
            }
            _ => masked.push(c),
        }
        before = c;
    }
    masked
}

fn lexemes(text: &str, game: &Vocabulary) -> Vec<Token> {
    let masked = masked(text, !game.letters.is_empty());
    let (mut parser, mut tokens) = (Parser::new(&masked), Vec::<Token>::new());
    while !parser.at_end() {
        let typed = match parser.peek(0) {
            Lexeme::Numeral(text) | Lexeme::Word(text) => text.clone(),
            Lexeme::Quoted(text, _) => format!("\"{text}\""),
            Lexeme::Symbol(symbol) => (*symbol).to_owned(),
            Lexeme::Stray('\u{1}' | '†') => "'".to_owned(),
            Lexeme::Stray(c) => c.to_string(),
            Lexeme::End => break,
        };
        let span = parser.advance();
        if let Some(last) = tokens.last().filter(|last| !matches!(&*last.word, "." | ";" | ","))
            && text[last.span.end..span.start].contains('\n')
        {
            let span = Span::new(last.span.end, last.span.end);
            tokens.push(Token { word: ";".into(), typed: ";".into(), span });
        }
        tokens.push(Token { word: typed.to_lowercase(), typed, span });
    }
    tokens
}

/// `pile2`, `mod3`, `mxn`, and the `x5` of `3x5`, as several words.
fn parted(word: &str) -> Option<String> {
    let (letters, digits) =
        word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let is_numeral = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    match (letters, letters.as_bytes()) {
        ("player" | "pile" | "heap" | "mod" | "x", _) if is_numeral => {
            Some(format!("{letters} {digits}"))
        }
        (_, [b'x', b'k' | b'm' | b'n']) if digits.is_empty() => {
            Some(format!("x {}", &letters[1..]))
        }
        (_, [b'k' | b'm' | b'n', b'x']) if is_numeral => {
            Some(format!("{} x {digits}", &letters[..1]))
        }
        (_, [b'k' | b'm' | b'n', b'x', b'k' | b'm' | b'n']) if digits.is_empty() => {
            Some(format!("{} x {}", &letters[..1], &letters[2..]))
        }
        _ => None,
    }
}

/// What the first of `tokens` stand for, and how many they are, if that is not just the first.
fn rewritten(tokens: &[Token], game: &Vocabulary, in_doubt: InDoubt) -> Option<(String, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| &token.word);
    let touching = |count: usize| {
        let run = tokens.get(..count)?;
        let touch = run.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
        touch.then(|| run.iter().map(|token| token.word.as_str()).collect::<String>())
    };
    let in_full = |short: &str| {
        let is_meant = |known: &str| known == short || known == short.replace(APOSTROPHES, "");
        SHORT.iter().find(|(known, _)| is_meant(known)).map(|(_, full)| (*full).to_owned())
    };
    if game.name(&tokens[0].typed).is_some() && word(1) != "'" {
        return None;
    }
    let pair = touching(2).unwrap_or_default();
    if let Some(full) = touching(3).filter(|_| word(1) == "'").and_then(|short| in_full(&short)) {
        return Some((full, 3));
    }
    if let Some((_, ordinal)) = ORDINALS.iter().find(|(known, _)| *known == pair) {
        return Some(((*ordinal).to_owned(), 2));
    }
    if let Some((number, count)) = in_words(tokens, in_doubt) {
        return Some((number.to_string(), count));
    }
    match (word(0), &*pair) {
        (_, "'s") => Some(("'s".into(), 2)),
        ("'", _) => Some(("'s".into(), 1)),
        ("its", _) if matches!(word(1), "a" | "an" | "not" | "your" | "my" | "divisible") => {
            Some(("it is".into(), 1))
        }
        (_, "&&") => Some(("and".into(), 2)),
        ("\\", _) if (word(1), word(2), word(4)) == ("pmod", "{", "}") => {
            Some((format!("mod {}", word(3)), 5))
        }
        ("\\", _) if (word(1), word(2), word(3)) == ("not", "\\", "equiv") => {
            Some(("!=".into(), 4))
        }
        ("\\", _) => LATEX.iter().find(|it| it.0 == word(1)).map(|it| (it.1.to_owned(), 2)),
        ("&", _) => Some(("and".into(), 1)),
        ("i" | "e", _) if let Some(short @ ("i.e." | "e.g.")) = touching(4).as_deref() => {
            Some((short.replace('.', ""), 4))
        }
        (first, _) if let Some(words) = parted(first) => Some((words, 1)),
        (first, _) => in_full(first).map(|full| (full, 1)),
    }
}

/// Whether the middle one joins two words, and is no minus sign.
fn is_hyphen(tokens: &[Token], at: usize, game: &Vocabulary) -> bool {
    let Some([before, dash, after]) = at.checked_sub(1).and_then(|from| tokens.get(from..at + 2))
    else {
        return false;
    };
    let is_called = tokens.get(at + 2).is_some_and(|next| next.word == "(");
    let is_english = |token: &Token| {
        token.word.len() > 1
            && token.word.chars().all(char::is_alphabetic)
            && game.name(&token.typed).is_none()
            && number_word(&token.word).is_none()
    };
    dash.word == "-"
        && (before.span.end, dash.span.end) == (dash.span.start, after.span.start)
        && (is_english(before) || is_english(after) && !is_called)
}

pub(crate) fn tokens(text: &str, game: &Vocabulary, in_doubt: InDoubt) -> Vec<Token> {
    let (all, mut tokens, mut at) = (join_thousands(&lexemes(text, game), in_doubt), Vec::new(), 0);
    while at < all.len() {
        let Some((words, count)) = rewritten(&all[at..], game, in_doubt) else {
            tokens.extend((!is_hyphen(&all, at, game)).then(|| all[at].clone()));
            at += 1;
            continue;
        };
        let span = all[at].span.to(all[at + count - 1].span);
        let token = |word: &str| Token { word: word.into(), typed: word.into(), span };
        tokens.extend(words.split(' ').map(token));
        at += count;
    }
    share_modulus(&mut tokens, text);
    tokens
}

/// In "n ≡ 1 or n ≡ 2 (mod 3)", puts the modulus after the first congruence too.
fn share_modulus(tokens: &mut Vec<Token>, text: &str) {
    for at in (0..tokens.len()).rev() {
        let is_sign = |at: usize| {
            let typed = tokens.get(at).map_or("", |it| &text[it.span.start..it.span.end]);
            matches!(typed, "≡" | "≢") || typed.ends_with("equiv")
        };
        let word = |at: usize| tokens.get(at).map_or("", |token| &token.word);
        let next = (at + 4..at + 6).find(|&later| is_sign(later));
        let Some(next) = next.filter(|_| is_sign(at) && matches!(word(at + 2), "or" | "and" | ","))
        else {
            continue;
        };
        if let Some(from) = (next + 2..next + 4).find(|&it| matches!(word(it), "mod" | "modulo"))
            && tokens.get(from + 1).is_some_and(Token::is_numeral)
        {
            let span = Span::new(tokens[at + 1].span.end, tokens[at + 1].span.end);
            let shared = [from, from + 1].map(|it| Token { span, ..tokens[it].clone() });
            tokens.splice(at + 2..at + 2, shared);
        }
    }
}
