//! A document as an HTML fragment, which needs no script or style to be read.

use grundy_draw::escape::xml as escape;

use super::page::LINE_MM;
use super::{Block, Document, Run, Text, Token, tokens};

const LINES_ON_A_PAGE: usize = 30;

impl Document {
    /// A fragment. Formulas have the class `math`, and set-off lines `display`.
    pub fn to_html(&self) -> String {
        self.blocks.iter().map(|part| block(part) + "\n").collect()
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading { text } => element("h3", text),
        Block::Paragraph { lead: None, text } => element("p", text),
        Block::Paragraph { lead: Some(lead), text } => {
            format!("<p>{} {}</p>", element("strong", lead), inline(text))
        }
        Block::Display { lines } => {
            let lines: Vec<String> = lines.iter().map(inline).collect();
            format!("<blockquote class=\"display\">{}</blockquote>", lines.join("<br>"))
        }
        Block::Cases { items } => format!("<ul>{}</ul>", elements("li", items)),
        Block::Definition { name, cases } => {
            let row = |(at, (value, when)): (usize, &(Text, Text))| {
                let left = if at == 0 { inline(name) + " =" } else { String::new() };
                format!("<tr><td>{left}</td>{}{}</tr>", element("td", value), element("td", when))
            };
            let rows: String = cases.iter().enumerate().map(row).collect();
            format!("<table class=\"definition\">{rows}</table>")
        }
        Block::Environment { kind, body } => {
            format!("<h3>{}</h3>\n{}", kind.title(), body.to_html())
        }
        Block::Table { rows } => {
            let row = |(index, cells): (usize, &Vec<Text>)| {
                format!("<tr>{}</tr>", elements(if index == 0 { "th" } else { "td" }, cells))
            };
            format!("<table>{}</table>", rows.iter().enumerate().map(row).collect::<String>())
        }
        Block::Listing { lines } => format!("<pre>{}</pre>", escape(&lines.join("\n"))),
        Block::Figure { scene } | Block::Sketch { scene, .. } => {
            format!("<figure>{}</figure>", scene.svg().trim_end())
        }
        Block::Field { label } => format!("<p class=\"ruled\">{}</p>", escape(label)),
        Block::Room { lines, is_ruled } => {
            let ruling = "<div></div>".repeat(if *is_ruled { LINES_ON_A_PAGE } else { 0 });
            let height = *lines * LINE_MM;
            format!(
                "<div class=\"room\" style=\"flex-grow:{lines};height:{height}mm\">{ruling}</div>"
            )
        }
        // The elements that `to_html_page` opens and closes.
        Block::PageBreak => "</div>\n<div class=\"page\">".to_owned(),
        Block::Section { heading, body } => {
            format!("<section>\n{}\n{}</section>", element("h2", heading), body.to_html())
        }
    }
}

fn element(tag: &str, text: &Text) -> String {
    format!("<{tag}>{}</{tag}>", inline(text))
}

fn elements(tag: &str, texts: &[Text]) -> String {
    texts.iter().map(|text| element(tag, text)).collect()
}

fn inline(text: &Text) -> String {
    let token = |token| match token {
        Token::Name(name) => format!("<var>{}</var>", escape(name)),
        Token::Keyword(word) => word.to_owned(),
        Token::Symbol(symbol) => escape(&symbol.to_string()),
    };
    let mut out = String::new();
    for run in &text.0 {
        out += &match run {
            Run::Words(words) => escape(words),
            Run::Tip(_) => String::new(),
            Run::Code(code) => format!("<code>{}</code>", escape(code)),
            Run::Math(math) => {
                format!(
                    "<span class=\"math\">{}</span>",
                    tokens(math).map(token).collect::<String>()
                )
            }
        };
    }
    out
}
