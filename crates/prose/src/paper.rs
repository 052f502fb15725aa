//! A report as part of a paper: the rules, and then the theorem and its proof.

use grundy_core::text::list;
use grundy_document::{Block, Document, Environment, Text};
use grundy_expr::{Expr, Range};
use grundy_kernel::Piles;
use grundy_kernel::conditions::position;
use grundy_rules::{Loop, MoveRule, Rules};

use crate::derive::normal;
use crate::moves::order;
use crate::notation::Notation;
use crate::report::{Report, Status};
use crate::words::{self, capitalised, say};

const PACKAGES: &str = "% This needs \\usepackage{amsmath, amsthm}.\n";
/// Rules with more lines are given as they were typed.
const MAX_LINES: usize = 16;

impl Report {
    /// A fragment for the body of a paper.
    pub fn to_latex(&self) -> String {
        let mut paper = Document::default();
        if let Some((rules, piles)) = &self.game {
            state_rules(&mut paper, rules, *piles);
        }
        let mut set =
            |kind, body: &Document| _ = paper.add(Block::Environment { kind, body: body.clone() });
        match self.status() {
            Status::Proved => {
                set(Environment::Theorem, self.in_mathematics.as_ref().unwrap_or(&self.statement));
                paper.append(&led("Strategy.", &self.strategy));
                paper
                    .add(Block::Environment { kind: Environment::Proof, body: self.proof.clone() });
            }
            Status::Conjectured => {
                set(Environment::Conjecture, &self.statement);
                paper
                    .append(&led("Strategy.", &self.strategy))
                    .append(&led("Evidence.", &self.proof));
            }
            Status::Refuted | Status::Unknown => _ = paper.append(&self.document()),
        }
        let for_figure = if self.figure().is_some() { "% And \\usepackage{tikz}.\n" } else { "" };
        PACKAGES.to_owned() + for_figure + &paper.to_latex()
    }
}

/// `part`, with a run-in heading.
fn led(heading: &str, part: &Document) -> Document {
    let mut whole = part.clone();
    match whole.blocks.first_mut() {
        Some(Block::Paragraph { lead: lead @ None, .. }) => *lead = Some(Text::plain(heading)),
        Some(_) => whole.blocks.insert(
            0,
            Block::Paragraph { lead: Some(Text::plain(heading)), text: Text::default() },
        ),
        None => {}
    }
    whole
}

fn state_rules(paper: &mut Document, rules: &Rules, piles: Piles) {
    let mut text =
        Text::marked(&format!("Two players take turns in the game `{}`. ", rules.title()));
    text.0.extend(Text::plain(&rules.description).0);
    paper.add(Block::Paragraph { lead: Some(Text::plain("Rules.")), text });
    if rules.unrolling.is_some() || rules.moves.len() > MAX_LINES {
        let lines =
            rules.text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        paper
            .paragraph("As a rule file, it is:")
            .add(Block::Listing { lines: lines.map(str::to_owned).collect() });
        return;
    }
    let (here, mut sentences) = (words::position(&position(rules)), Vec::new());
    let parameters: Vec<String> =
        rules.parameters.iter().map(|it| format!("${}$", it.name)).collect();
    match &parameters[..] {
        [] => {}
        [only] => sentences.push(format!("Fix a natural number {only}.")),
        all => sentences.push(format!("Fix natural numbers {}.", list(all, "and"))),
    }
    let kind = match rules.dimension() {
        1 => format!("a natural number {here}"),
        _ => format!("a list {here} of natural numbers"),
    };
    let whole = if piles == Piles::One { "position" } else { "pile" };
    let domain = rules.domain.iter().map(|it| format!(", where {}", say(it))).collect::<String>();
    sentences.push(format!("A {whole} is {kind}{domain}."));
    sentences.push(format!("A move must leave a {whole}, and is one of these:"));
    paper
        .paragraph(sentences.join(" "))
        .cases(rules.moves.iter().map(|line| line_in_words(rules, line)));
    sentences.clear();
    sentences
        .extend(rules.ends_when.iter().map(|it| format!("There is no move when {}.", say(it))));
    if rules.splits() || piles != Piles::One {
        sentences.push(format!(
            "Where there are several {whole}s side by side, a player moves in one of them."
        ));
    }
    sentences
        .push(format!("A player who cannot move {}.", if rules.misere { "wins" } else { "loses" }));
    paper.paragraph(sentences.join(" "));
}

fn line_in_words(rules: &Rules, line: &MoveRule) -> String {
    let order = order(rules, &line.parts, &line.parts, &Notation::default());
    let range = |each: &Loop| {
        let within = Expr::name(&each.name).within(each.range.clone());
        match each.range {
            Range::Interval(..) => normal(&within),
            _ => within,
        }
    };
    let demands = Expr::all(line.loops.iter().map(range).chain(line.guard.clone()));
    let when = match line.loops.is_empty() {
        _ if demands == true.into() => String::new(),
        true => format!(", if {}", say(&demands)),
        false => format!(", where {}", say(&demands)),
    };
    match line.mover {
        Some(player) => format!("{player} may {order}{when}."),
        None => format!("{}{when}.", capitalised(&order)),
    }
}
