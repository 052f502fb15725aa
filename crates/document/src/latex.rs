//! A document as a LaTeX fragment, which needs no package, unless it has figures or
//! ruled lines: those need the preamble of [`Document::to_latex_article`].

use super::page::LINE_MM;
use super::{Block, Document, Run, Text, Token, tokens};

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
    let token = |token| match token {
        Token::Name("φ") => r"\varphi ".to_owned(),
        Token::Name(name) if name.len() == 1 => name.to_owned(),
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
        '{' => r"\{",
        '}' => r"\}",
        _ => return None,
    })
}

pub(super) fn escape(text: &str) -> String {
    let character = |c: char| match (c, symbol(c)) {
        ('∎', _) => r"\rule{1.2ex}{1.2ex}".to_owned(),
        (_, Some(command)) => format!(r"\ensuremath{{{command}}}"),
        _ => grundy_draw::escape::latex(&c.to_string()),
    };
    text.chars().map(character).collect()
}
