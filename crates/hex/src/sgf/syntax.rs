//! SGF's grammar: a tree of nodes, each a list of properties. The whole tree is
//! checked, without recursion, and the nodes of its main line are kept.

use grundy_core::{Error, Result, Span};

use crate::notation::excerpt;

/// One value of a property: `AB[a1][b2]` gives two of these.
pub(super) struct Property<'a> {
    name: &'a str,
    /// Trimmed, with escapes left as they are.
    pub value: &'a str,
    pub span: Span,
    /// Which node of the main line holds it; the root is 0.
    pub node: usize,
}

impl Property<'_> {
    /// Early versions of SGF spell `AB` as `AddBlack`; people type `ab`.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
            || self.name.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
    }

    pub fn is_move(&self) -> bool {
        self.is("B") || self.is("W")
    }
}

pub(super) fn main_line(text: &str) -> Result<Vec<Property<'_>>> {
    let opens_game = |&at: &usize| text[at + 1..].trim_start().starts_with(';');
    let start = text.match_indices('(').map(|(at, _)| at).find(opens_game).ok_or_else(|| {
        Error::bad_input("this is not an SGF record: no game starts in it")
            .with_help("a record looks like (;GM[11]SZ[7];B[d4];W[c5])")
            .at(Span::new(0, 0))
    })?;
    let mut scanner = Scanner { text, at: start, line: Vec::new(), node: None, is_main: true };
    match scanner.tree() {
        Ok(()) => Ok(scanner.line),
        Err(fault) => {
            let place = match scanner.line.iter().filter(|property| property.is_move()).count() {
                0 => "before move 1".to_owned(),
                moves => format!("after move {moves}"),
            };
            Err(Error::bad_input(format!("the record is broken {place}: {fault}"))
                .with_help("a record looks like (;GM[11]SZ[7];B[d4];W[c5])")
                .at(Span::new(scanner.at, scanner.at + 1)))
        }
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    line: Vec<Property<'a>>,
    node: Option<usize>,
    /// The main line takes the first branch at each fork, so it ends at the
    /// first `)`.
    is_main: bool,
}

impl Scanner<'_> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn tree(&mut self) -> std::result::Result<(), String> {
        let mut depth = 0_usize;
        let mut previous = ';';
        loop {
            let Some(letter) = self.peek() else {
                self.at = self.text.trim_end().len();
                return Err("it ends before its closing `)`".to_owned());
            };
            match (previous, letter) {
                ('(', _) if letter != ';' => return Err("a `;` must follow `(`".to_owned()),
                (')', _) if !matches!(letter, '(' | ')') => {
                    return Err("only `(` or `)` can follow a variation".to_owned());
                }
                (_, '(') => depth += 1,
                (_, ')') if depth == 1 => return Ok(()),
                (_, ')') => (depth, self.is_main) = (depth - 1, false),
                (_, ';') => self.node = Some(self.node.map_or(0, |node| node + 1)),
                _ if letter.is_ascii_alphabetic() => {
                    self.property()?;
                    continue;
                }
                _ => return Err(format!("`{}` is out of place", letter.escape_debug())),
            }
            previous = letter;
            self.at += 1;
        }
    }

    fn property(&mut self) -> std::result::Result<(), String> {
        let mut start = self.at;
        let rest = &self.text[start..];
        let length = rest.find(|letter: char| !letter.is_ascii_alphanumeric());
        let name = &rest[..length.unwrap_or(rest.len())];
        self.at += name.len();
        if self.peek() != Some('[') {
            self.at = start;
            return Err(format!("`{}` has no value in square brackets", excerpt(name)));
        }
        while self.peek() == Some('[') {
            let rest = &self.text[self.at + 1..];
            let length = match name {
                "PB" => name_length(rest, "]PW["),
                "PW" => name_length(rest, "]SZ["),
                _ => value_length(rest),
            };
            let value = &rest[..length.ok_or("a `[` is never closed")?];
            self.at += value.len() + 2;
            if self.is_main {
                let (span, node) = (Span::new(start, self.at), self.node.unwrap_or(0));
                self.line.push(Property { name, value: value.trim(), span, node });
            }
            start = self.at;
        }
        Ok(())
    }
}

/// Where the value at the start of `text` is closed.
fn value_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// The same for a player's name. Little Golem escapes neither `]` nor `\` there, but always
/// writes the same property next. So the name runs up to `end`, unless that would swallow
/// another property, as it might in another program's record.
fn name_length(text: &str, end: &str) -> Option<usize> {
    const LONGEST_NAME: usize = 256;
    let starts_property = |after: &str| {
        let after = after.trim_start_matches(|it: char| it.is_whitespace() || ";()".contains(it));
        let value = after.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        after.starts_with(|it: char| it.is_ascii_uppercase()) && value.trim_start().starts_with('[')
    };
    let length = text[..text.floor_char_boundary(LONGEST_NAME)].find(end);
    length.filter(|&length| !text[..length].split(']').skip(1).any(starts_property)).or_else(|| {
        let length = value_length(text)?;
        // No record has `]]` but in a name.
        Some(length + text[length + 1..].bytes().take_while(|&byte| byte == b']').count())
    })
}
