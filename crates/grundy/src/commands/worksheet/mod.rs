//! `worksheet`: a sheet that leads from playing a game to proving who wins it.

mod ground;
mod tasks;
mod variant;

use std::io::Write;
use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_document::{Block, Document, Text};
use grundy_prose::Report;
use grundy_rulebook::Game;
use serde_json::json;

use super::prove;
use crate::answer::{Content, write_line};
use crate::family::Listing;
use crate::subject::Subject;
use crate::{Answer, Command, Engine, Format, Piles, Request};
use ground::Ground;
use tasks::Task;

/// How long a key's conjecture is tested.
const MOST_TESTING: Duration = Duration::from_secs(2);

struct Sheet {
    title: String,
    description: String,
    /// The statements of the rule file, if there is one.
    rules: Vec<String>,
    tasks: Vec<Task>,
    /// Only a key has it: the theorem, its strategy and its proof.
    report: Option<Report>,
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
    let renamed = match request.seed {
        Some(seed) => Some(variant::choose(&subject, request, seed, budget)?),
        None => without_path(&subject),
    };
    let mut sheet = match renamed {
        Some((mut engine, subject)) => {
            Sheet::new(&mut engine, &Request { subject, ..request.clone() }, budget)?
        }
        None => Sheet::new(engine, request, budget)?,
    };
    sheet.title.extend(request.seed.map(|seed| format!(", variant {seed}")));
    Ok(Answer::new(sheet.title.clone(), sheet))
}

/// A file's path means nothing to a student. This is an engine that knows the game by
/// its name, and the subject that then names it.
fn without_path(subject: &Subject) -> Option<(Engine, String)> {
    let title = match (&subject.rules, &subject.book) {
        _ if !subject.name.contains('.') => return None,
        (Some(rules), _) => rules.title(),
        (_, book) => {
            let (book, settings) = book.as_ref()?;
            let title = Game::new(book.clone(), settings).ok()?.call(&book.name, Vec::new());
            if subject.twist.is_made_impartial { format!("impartial({title})") } else { title }
        }
    };
    let mut engine = Engine::new();
    engine.load_rules(&subject.name).ok()?;
    // A name such as `v` has another meaning in a position.
    Subject::read(&title, false, &engine.games.catalogue).ok()?;
    Some((engine, title))
}

/// A request about the same game, played the same way.
fn sibling(request: &Request, command: Command, subject: &str) -> Request {
    Request { misere: request.misere, piles: request.piles, ..Request::new(command, subject) }
}

impl Sheet {
    fn new(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Self> {
        let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
        let ground = Ground::of(&subject, engine, request, budget)?;
        let tasks = tasks::all(&ground, engine, request, budget)?;
        let proving = sibling(request, Command::Prove, &request.subject);
        let testing = MOST_TESTING.min(budget.time_left().unwrap_or(Duration::MAX) / 4);
        let report = request
            .answers
            .then(|| prove::report(engine, &proving, testing, budget))
            .transpose()?;
        let mut description = description(&subject, &ground);
        if let (Some(Piles::Count(count @ 2..)), None) = (request.piles, subject.listing().shape) {
            description += &format!(" There are {count} piles, and a move is made in one of them.");
        }
        let rules = subject.listing().statements().map(str::to_owned).collect();
        Ok(Self { title: ground.title, description, rules, tasks, report })
    }

    fn document(&self) -> Document {
        let mut document = Document::default();
        if self.report.is_none() {
            document.add(Block::Field { label: "Name".to_owned() });
        }
        document.add(Block::Paragraph { lead: None, text: Text::plain(&self.description) });
        if !self.rules.is_empty() {
            document.add(Block::Listing { lines: self.rules.clone() });
        }
        for (number, task) in (1..).zip(&self.tasks) {
            document.add(task.section(number));
        }
        if let Some(report) = &self.report {
            document.append(&report.document());
        }
        document
    }
}

/// The rules in words.
fn description(subject: &Subject, ground: &Ground) -> String {
    let Listing { rules: mut description, has_endings, .. } = subject.listing();
    let start = ground.positions.last();
    if let Some(start) =
        start.filter(|start| has_endings || start.may_be_endless() && description.is_empty())
    {
        description = start.goal().replace('`', "");
    } else if subject.is_misere() {
        let is_about_winning =
            |sentence: &&str| sentence.contains(" wins") || sentence.contains(" loses");
        description =
            description.split_inclusive('.').filter(|one| !is_about_winning(one)).collect();
        description += " This is misère play: whoever cannot move wins.";
    } else if description.is_empty() {
        description += "Two players move in turn, by these rules. Whoever cannot move loses.";
    }
    if subject.twist.is_made_impartial {
        description += " Here each player may also make the other's moves.";
    }
    description
}

impl Content for Sheet {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Text, Format::Json, Format::Html, Format::Latex]
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let kind = if self.report.is_some() { "Answers" } else { "Worksheet" };
        let (document, title) = (self.document(), format!("{kind}: {}", self.title));
        match format {
            Format::Latex => write_line(document.to_latex_article(&title), out),
            Format::Json => {
                let mut json = json!({ "title": self.title, "rules": self.rules.join("\n") });
                if let Some(report) = &self.report {
                    json["theorem"] = report.to_json();
                }
                json["html"] = document.to_html_page(&title).into();
                json["latex"] = document.to_latex_article(&title).into();
                write_line(json, out)
            }
            _ => write_line(document.to_html_page(&title), out),
        }
    }
}
