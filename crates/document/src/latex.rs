//! A document as a LaTeX fragment. Definitions by cases need `amsmath`, and proofs `amsthm`.
//! Figures and ruled lines need the preamble of [`Document::to_latex_article`].

use super::page::LINE_MM;
use super::{Block, Document, Environment, Run, Text, Token, tokens};

const END_MARK: &str = r"\rule{1.2ex}{1.2ex}";

impl Document {
    /// A fragment for the body of any standard class.
    pub fn to_latex(&self) -> String {
        self.blocks.iter().map(block).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> String {
    let joined =
        |texts: &[Text], between| texts.iter().map(inline).collect::<Vec<_>>().join(between);
    match block {
        Block::Heading { text } => format!(r"\subsection*{{{}}}", inline(text)),
        Block::Paragraph { lead: None, text } => inline(text),
        Block::Paragraph { lead: Some(lead), text } => {
            format!(r"\textbf{{{}}} {}", inline(lead), inline(text))
        }
        Block::Display { lines } => environment("quote", &joined(lines, "\\par\n")),
        Block::Cases { items } => {
            environment("itemize", &format!("\\item{{}} {}", joined(items, "\n\\item{} ")))
        }
        Block::Definition { name, cases } => {
            let row = |(value, when): &(Text, Text)| {
                format!(r"\text{{{}}} & \text{{{}}}", inline(value), inline(when))
            };
            let rows = cases.iter().map(row).collect::<Vec<_>>().join("\\\\\n");
            format!("\\[\n\\text{{{}}} = {}\n\\]", inline(name), environment("cases", &rows))
        }
        // The environment has its own mark for the end of a proof.
        Block::Environment { kind: Environment::Proof, body } => environment(
            "proof",
            &format!("\\relax\n{}", body.to_latex().replace(END_MARK, "").trim_end()),
        ),
        Block::Environment { kind, body } => {
            let (title, name) = (kind.title(), kind.title().to_lowercase());
            format!(
                "\\ifcsname {name}\\endcsname\\else\\newtheorem{{{name}}}{{{title}}}\\fi\n{}",
                environment(&name, &format!("\\relax\n{}", body.to_latex().trim_end()))
            )
        }
        Block::Table { rows } => {
            let columns =
                "r".repeat(rows.iter().map(Vec::len).max().unwrap_or(1).saturating_sub(1));
            let mut body = format!("\\begin{{tabular}}{{l|{columns}}}\n");
            for (index, row) in rows.iter().enumerate() {
                let rule = if index == 0 { r"\hline" } else { r"\relax" };
                body += &format!("{} \\\\{rule}\n", joined(row, " & "));
            }
            environment("center", &(body + r"\end{tabular}"))
        }
        Block::Listing { lines } => {
            let lines: Vec<_> = lines.iter().map(|line| escape(line)).collect();
            let typeface = r"\ttfamily\small\raggedright";
            environment("quote", &format!("{typeface}\n{}", lines.join("\\\\\n")))
        }
        Block::Figure { scene } => {
            format!("\\begin{{lrbox}}{{\\drawing}}\n{}\\end{{lrbox}}\\fitdrawing", scene.tikz())
        }
        Block::Sketch { scene, .. } => {
            format!("\\begin{{center}}\n{}\\end{{center}}", scene.tikz())
        }
        Block::Field { label } => format!(r"{} \hrulefill", escape(label)),
        Block::Room { lines, is_ruled } => {
            let ruling = if *is_ruled { r"\leaders\ruledline" } else { "" };
            format!(
                r"\par\nopagebreak{ruling}\vskip {}mm plus {lines}fill\relax\null",
                lines * LINE_MM
            )
        }
        Block::PageBreak => r"\newpage".to_owned(),
        Block::Section { heading, body } => format!(
            "\\medskip\\begin{{minipage}}{{\\linewidth}}\\setlength{{\\parskip}}{{0.5em}}\n\
             \\subsection*{{{}}}\n{}\\end{{minipage}}",
            inline(heading),
            body.to_latex()
        ),
    }
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
}

fn inline(text: &Text) -> String {
    let run = |run: &Run| match run {
        Run::Words(words) => escape(words),
        Run::Tip(_) => String::new(),
        Run::Code(code) => format!(r"\texttt{{{}}}", escape(code)),
        Run::Math(math) => format!("${}$", mathematics(math)),
    };
    text.0.iter().map(run).collect()
}

fn mathematics(math: &str) -> String {
    let (mut out, mut rest) = (String::new(), math);
    while let Some((at, mark)) =
        rest.char_indices().find(|&(_, c)| "^√".contains(c) || is_subscript(c))
    {
        out += &on_the_line(&rest[..at]);
        let (inner, after) = match mark {
            '^' | '√' => operand(&rest[at + mark.len_utf8()..]),
            _ => rest[at..]
                .split_at(rest[at..].find(|c| !is_subscript(c)).unwrap_or(rest.len() - at)),
        };
        let digit = |c: char| char::from_digit(c as u32 - '₀' as u32, 10);
        out += &match mark {
            '^' => format!("{{}}^{{{}}}", mathematics(inner)),
            '√' => format!(r"\sqrt{{{}}}", mathematics(inner)),
            _ => format!("_{{{}}}", inner.chars().filter_map(digit).collect::<String>()),
        };
        rest = after;
    }
    out + &on_the_line(rest)
}

fn is_subscript(character: char) -> bool {
    ('₀'..='₉').contains(&character)
}

/// The exponent or the radicand that starts `math`, without its round brackets, and the rest.
fn operand(math: &str) -> (&str, &str) {
    let (mut depth, mut end) = (0, math.len());
    for (at, character) in math.char_indices() {
        match character {
            '(' | '⌊' => depth += 1,
            ')' | '⌋' if depth > 0 => depth -= 1,
            _ if depth > 0 || character.is_alphanumeric() || "_′″^".contains(character) => {
                continue;
            }
            _ => {
                end = at;
                break;
            }
        }
        if depth == 0 {
            end = at + character.len_utf8();
            break;
        }
    }
    let (whole, rest) = math.split_at(end);
    (whole.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(whole), rest)
}

fn on_the_line(math: &str) -> String {
    let token = |token| match token {
        Token::Name(name) if name.len() == 1 => name.to_owned(),
        Token::Name(name) if name.is_ascii() && name[1..].bytes().all(|it| it.is_ascii_digit()) => {
            format!("{{{}_{{{}}}}}", &name[..1], &name[1..])
        }
        Token::Name(name) => format!(r"\textit{{{}}}", escape(name)),
        Token::Keyword("mod") => r"\bmod ".to_owned(),
        Token::Keyword(word @ ("min" | "max" | "gcd" | "log")) => format!(r"\{word} "),
        Token::Keyword(word) => format!(r"\mathrel{{\mathrm{{{word}}}}}"),
        Token::Symbol(c) if c.is_ascii_digit() || " +-=<>()[]|,./:!*".contains(c) => c.to_string(),
        Token::Symbol(c) => {
            symbol(c).map_or_else(|| format!(r"\mbox{{{}}}", escape(&c.to_string())), str::to_owned)
        }
    };
    tokens(math).map(token).collect()
}

/// The mathematical command for a character.
fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '−' => "-",
        '≤' => r"\le ",
        '≥' => r"\ge ",
        '≠' => r"\ne ",
        '≡' => r"\equiv ",
        '≢' => r"\not\equiv ",
        '∈' => r"\in ",
        '∉' => r"\notin ",
        '×' => r"\times ",
        '⊕' => r"\oplus ",
        '±' => r"\pm ",
        '·' => r"\cdot ",
        '→' => r"\to ",
        '…' => r"\ldots ",
        '⌊' => r"\lfloor ",
        '⌋' => r"\rfloor ",
        '√' => r"\surd ",
        'φ' => r"\varphi ",
        '′' => "{}'",
        '²' => "{}^2",
        '₀' => "{}_0",
        '₁' => "{}_1",
        '₂' => "{}_2",
        '″' => "{}''",
        '‴' => "{}'''",
        'ν' => r"\nu ",
        '{' => r"\{",
        '}' => r"\}",
        _ => return None,
    })
}

pub(super) fn escape(text: &str) -> String {
    let character = |c: char| match (c, symbol(c)) {
        ('∎', _) => END_MARK.to_owned(),
        (_, Some(command)) => format!(r"\ensuremath{{{command}}}"),
        _ => grundy_draw::escape::latex(&c.to_string()),
    };
    text.chars().map(character).collect()
}
