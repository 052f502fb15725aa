//! A small structured document: headings, paragraphs, lists, formulas, tables
//! and figures, written once and rendered for the terminal, HTML and LaTeX.
//!
//! Text carries two marks: `$…$` around mathematics, and backticks around
//! what a user would type. Marks only choose a typeface. Every renderer
//! escapes every character, so no text can become markup.

mod html;
mod latex;
mod page;
mod terminal;

use grundy_draw::Scene;

/// A run of text in one typeface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run {
    Words(String),
    /// Mathematics in Unicode, such as `a − b ≤ 2`.
    Math(String),
    /// Rule or claim language.
    Code(String),
    /// A sentence about the command line, which only a terminal shows.
    Tip(String),
}

/// The text of one paragraph, item or cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Run>);

impl Text {
    /// For a user's own words, in which `$` is only a character.
    pub fn plain(words: impl Into<String>) -> Self {
        Self(vec![Run::Words(words.into())])
    }

    /// Reads `$…$` and backticks. A mark without its partner is a character.
    pub fn marked(mut source: &str) -> Self {
        let mut runs = Vec::new();
        while let Some(open) = source.find(['$', '`']) {
            let mark = &source[open..=open];
            let Some((inside, rest)) = source[open + 1..].split_once(mark) else { break };
            runs.extend((open > 0).then(|| Run::Words(source[..open].to_owned())));
            runs.push(if mark == "$" {
                Run::Math(inside.into())
            } else {
                Run::Code(inside.into())
            });
            source = rest;
        }
        runs.extend((!source.is_empty()).then(|| Run::Words(source.to_owned())));
        Self(runs)
    }
}

/// One part of a document.
#[derive(Clone, Debug)]
pub enum Block {
    Heading {
        text: Text,
    },
    /// `lead` is a run-in heading, such as "Base case."
    Paragraph {
        lead: Option<Text>,
        text: Text,
    },
    /// Formulas or rules, set off on lines of their own.
    Display {
        lines: Vec<Text>,
    },
    Cases {
        items: Vec<Text>,
    },
    /// A quantity that is given by cases, each a value and when it is taken.
    Definition {
        name: Text,
        cases: Vec<(Text, Text)>,
    },
    /// What LaTeX sets as a theorem, a conjecture or a proof.
    Environment {
        kind: Environment,
        body: Document,
    },
    /// The first row names the columns.
    Table {
        rows: Vec<Vec<Text>>,
    },
    /// Lines of a file, as they are typed.
    Listing {
        lines: Vec<String>,
    },
    /// A terminal leaves it out.
    Figure {
        scene: Scene,
    },
    /// A figure that needs only TikZ, and for which a terminal shows `lines`.
    Sketch {
        scene: Scene,
        lines: Vec<String>,
    },
    /// A line on which to write what `label` names.
    Field {
        label: String,
    },
    /// Empty lines, to write or to draw on. There are more if their page has room left.
    Room {
        lines: usize,
        is_ruled: bool,
    },
    /// It is kept on one page.
    Section {
        heading: Text,
        body: Document,
    },
    /// What follows starts a page.
    PageBreak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    Theorem,
    Conjecture,
    Proof,
}

impl Environment {
    fn title(self) -> &'static str {
        match self {
            Self::Theorem => "Theorem",
            Self::Conjecture => "Conjecture",
            Self::Proof => "Proof",
        }
    }
}

/// Blocks in reading order. The methods that add one take marked text.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.add(Block::Heading { text: Text::marked(text) })
    }

    pub fn paragraph(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.add(Block::Paragraph { lead: None, text: Text::marked(text.as_ref()) })
    }

    /// A paragraph with a run-in heading.
    pub fn step(&mut self, lead: impl AsRef<str>, text: impl AsRef<str>) -> &mut Self {
        let lead = Some(Text::marked(lead.as_ref()));
        self.add(Block::Paragraph { lead, text: Text::marked(text.as_ref()) })
    }

    pub fn display(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        self.add(Block::Display { lines: texts(lines) })
    }

    /// Adds nothing if there are no items.
    pub fn cases(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        let items = texts(items);
        if items.is_empty() { self } else { self.add(Block::Cases { items }) }
    }

    pub fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>) -> &mut Self {
        self.add(Block::Table { rows: rows.into_iter().map(texts).collect() })
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.blocks.extend_from_slice(&other.blocks);
        self
    }

    /// Marks the end of a proof.
    pub fn finish(&mut self) {
        match self.blocks.last_mut() {
            Some(Block::Paragraph { text, .. }) => text.0.push(Run::Words(" ∎".to_owned())),
            _ => self.blocks.push(Block::Paragraph { lead: None, text: Text::marked("∎") }),
        }
    }

    /// Ends the last paragraph with a [`Run::Tip`].
    pub fn tip(&mut self, sentence: &str) -> &mut Self {
        if let Some(Block::Paragraph { text, .. }) = self.blocks.last_mut() {
            text.0.push(Run::Tip(format!(" {sentence}")));
        }
        self
    }

    pub fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

fn texts(sources: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Text> {
    sources.into_iter().map(|source| Text::marked(source.as_ref())).collect()
}

/// A piece of mathematics, as a typesetter sees it.
enum Token<'a> {
    Name(&'a str),
    /// A word set upright, such as `mod` or `and`.
    Keyword(&'a str),
    Symbol(char),
}

fn tokens(mut math: &str) -> impl Iterator<Item = Token<'_>> {
    const KEYWORDS: [&str; 17] = [
        "and", "or", "not", "if", "then", "else", "mod", "is", "even", "odd", "prime", "min",
        "max", "gcd", "log", "divides", "mex",
    ];
    let is_letter = |c: char| c.is_alphabetic() && !['φ', 'ν'].contains(&c);
    std::iter::from_fn(move || {
        let first = math.chars().next()?;
        if !is_letter(first) {
            math = &math[first.len_utf8()..];
            return Some(Token::Symbol(first));
        }
        let in_name = |c: char| is_letter(c) || c.is_ascii_digit() || c == '_';
        let (word, rest) = math.split_at(math.find(|c| !in_name(c)).unwrap_or(math.len()));
        math = rest;
        Some(if KEYWORDS.contains(&word) { Token::Keyword(word) } else { Token::Name(word) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Document {
        let mut document = Document::default();
        document
            .heading("Proof")
            .step("Base case.", "If $n mod 3 ≤ 1$, then `<b>\\input{x}` costs 5% & $ more.")
            .cases(["Take $my_pile − 1$."])
            .table([vec!["$n$".into(), "10".into()], vec!["value".into(), "1".into()]]);
        document
    }

    #[test]
    fn lines_wrap_between_formulas() {
        let expected = "Proof\n-----\nBase case. If\nn mod 3 ≤ 1, then\n`<b>\\input{x}` costs\n\
                        5% & $ more.\n  - Take my_pile − 1.\n\n    n     | 10\n    value |  1\n";
        assert_eq!(sample().to_terminal(22), expected);
    }

    #[test]
    fn only_a_terminal_shows_a_tip() {
        let mut document = Document::default();
        document.paragraph("It is cited.").tip("`--lean` checks it.");
        assert_eq!(document.to_terminal(80), "It is cited. `--lean` checks it.\n");
        assert_eq!(document.to_plain(), "It is cited.");
        assert!(!(document.to_html() + &document.to_latex()).contains("lean"));
    }

    #[test]
    fn text_stays_text_in_html() {
        let html = sample().to_html();
        assert!(html.contains("<code>&lt;b&gt;\\input{x}</code> costs 5% &amp; $"), "{html}");
        assert!(html.contains("<var>n</var> mod 3 ≤ 1"), "{html}");
    }

    #[test]
    fn a_users_text_stays_text_on_a_page() {
        let (typed, mut body, mut page) = ("<b>$x$\\y", Document::default(), Document::default());
        body.add(Block::Field { label: typed.into() })
            .add(Block::Listing { lines: vec![typed.into()] })
            .add(Block::Room { lines: 2, is_ruled: true });
        page.add(Block::Section { heading: Text::plain(typed), body });
        let (html, latex) = (page.to_html_page(typed), page.to_latex_article(typed));
        assert_eq!(html.matches("&lt;b&gt;$x$").count(), 5, "{html}");
        assert_eq!(latex.matches(r"\$x\$\ensuremath{\backslash}y").count(), 4, "{latex}");
        assert_eq!(page.to_plain().matches(typed).count(), 3);
    }

    #[test]
    fn text_stays_text_in_latex() {
        let latex = sample().to_latex();
        assert!(latex.contains(r"\ensuremath{\backslash}input"), "{latex}");
        assert!(latex.contains(r"costs 5\% \& \$"), "{latex}");
        assert!(latex.contains(r"$n \bmod  3 \le  1$"), "{latex}");
        assert!(latex.contains(r"$\textit{my\_pile} - 1$"), "{latex}");
    }
}
