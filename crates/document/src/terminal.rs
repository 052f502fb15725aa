//! A document as plain text, wrapped so that short formulas stay whole.

use super::{Block, Document, Run, Text};

/// Stands for a space at which a line may not break.
const TIE: char = '\u{a0}';
const INDENT: &str = "    ";

impl Document {
    /// Plain text in lines of at most `width` characters, where words allow.
    pub fn to_terminal(&self, width: usize) -> String {
        let mut out = String::new();
        let mut previous = None;
        for block in &self.blocks {
            let is_attached = matches!(
                (previous, block),
                (None | Some(&Block::Heading { .. }), _)
                    | (Some(Block::Paragraph { .. }), Block::Cases { .. })
            );
            if !is_attached {
                out.push('\n');
            }
            write_block(&mut out, block, width);
            previous = Some(block);
        }
        out
    }

    /// Plain text with each paragraph on one line, and no tips.
    pub fn to_plain(&self) -> String {
        let mut plain = self.clone();
        for block in &mut plain.blocks {
            if let Block::Paragraph { text, .. } = block {
                text.0.retain(|run| !matches!(run, Run::Tip(_)));
            }
        }
        plain.to_terminal(usize::MAX).trim_end().to_owned()
    }
}

fn write_block(out: &mut String, block: &Block, width: usize) {
    let tied = |text: &Text| flatten(text, width / 2, "`");
    match block {
        Block::Heading { text } => write_heading(out, text),
        Block::Paragraph { lead, text } => {
            let lead = lead.as_ref().map(tied).unwrap_or_default();
            wrap(out, &format!("{lead} {}", tied(text)), ["", ""], width);
        }
        Block::Display { lines } => {
            for line in lines {
                wrap(out, &flatten(line, 0, ""), [INDENT, "        "], width);
            }
        }
        Block::Cases { items } => {
            items.iter().for_each(|item| wrap(out, &tied(item), ["  - ", INDENT], width));
        }
        Block::Definition { name, cases } => {
            let (name, length) = (flatten(name, 0, ""), |text: &str| text.chars().count());
            let widest =
                cases.iter().map(|case| length(&flatten(&case.0, 0, ""))).max().unwrap_or(0);
            for (at, (value, when)) in cases.iter().enumerate() {
                let left =
                    if at == 0 { format!("{name} =") } else { " ".repeat(length(&name) + 2) };
                let start = format!("{INDENT}{left} {:widest$}   ", flatten(value, 0, ""));
                wrap(out, &tied(when), [&start, "            "], width);
            }
        }
        Block::Environment { kind, body } => {
            write_heading(out, &Text::plain(kind.title()));
            *out += &body.to_terminal(width);
        }
        Block::Table { rows } => write_table(out, rows),
        Block::Listing { lines } => {
            lines.iter().for_each(|line| wrap(out, line, [INDENT, "        "], width));
        }
        Block::Sketch { lines, .. } => {
            for line in lines {
                *out += format!("{INDENT}{line}").trim_end();
                out.push('\n');
            }
        }
        Block::Figure { .. } | Block::PageBreak => {}
        Block::Field { label } => wrap(out, &format!("{label}:"), ["", ""], width),
        Block::Room { lines, .. } => *out += &"\n".repeat(*lines),
        Block::Section { heading, body } => {
            write_heading(out, heading);
            *out += &body.to_terminal(width);
        }
    }
}

fn write_heading(out: &mut String, text: &Text) {
    let title = flatten(text, 0, "").replace(char::is_control, " ");
    *out += &format!("{title}\n{}\n", "-".repeat(title.chars().count()));
}

/// Formulas of at most `longest_tied` characters will not be broken.
fn flatten(text: &Text, longest_tied: usize, quote: &str) -> String {
    let tie = |formula: &str| match formula.chars().count() <= longest_tied {
        true => formula.replace(' ', &TIE.to_string()),
        false => formula.to_owned(),
    };
    let run = |run: &Run| match run {
        Run::Words(words) | Run::Tip(words) => words.clone(),
        Run::Math(math) => tie(math),
        Run::Code(code) => format!("{quote}{}{quote}", tie(code)),
    };
    text.0.iter().map(run).collect()
}

fn wrap(out: &mut String, text: &str, [first, later]: [&str; 2], width: usize) {
    let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(later)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    // A user's text must not reach the terminal as an escape sequence.
    let visible = words.replace(char::is_control, " ");
    *out += &textwrap::fill(&visible, options).replace(TIE, " ");
    out.push('\n');
}

fn write_table(out: &mut String, rows: &[Vec<Text>]) {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| flatten(cell, 0, "")).collect()).collect();
    let width_of = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width_of).collect();
    for row in &rows {
        let mut line = INDENT.to_owned();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            line += &match column {
                0 => format!("{cell:<width$} |"),
                1 => format!(" {cell:>width$}"),
                _ => format!("  {cell:>width$}"),
            };
        }
        *out += line.trim_end();
        out.push('\n');
    }
}
