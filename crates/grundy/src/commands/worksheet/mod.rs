//! `worksheet`: a sheet that leads from playing a game to proving who wins it.

mod ground;
mod legend;
mod tasks;
mod variant;

use std::io::Write;
use std::time::Duration;

use grundy_core::{Budget, Result};
use grundy_document::{Block, Document, Text};
use grundy_prose::Report;
use grundy_rulebook::Game;
use grundy_rules::catalogue::FILES;
use serde_json::json;

use super::prove;
use crate::answer::{Content, HALF_DRAWS, with_accents, write_line};
use crate::introduction::{Introduction, Variation};
use crate::subject::Subject;
use crate::{Answer, Command, Engine, Format, Piles, Request};
use ground::Ground;
use tasks::Task;

/// How long a key's conjecture is tested.
const MOST_TESTING: Duration = Duration::from_secs(2);

struct Sheet {
    /// The game as it is typed, and as people call it.
    title: String,
    heading: String,
    description: String,
    /// The statements of the rule file, if there is one.
    rules: Vec<String>,
    /// Whether the description is known to say all that they do.
    is_described: bool,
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
    for title in [&mut sheet.title, &mut sheet.heading] {
        title.extend(request.seed.map(|seed| format!(", variant {seed}")));
    }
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
        let listing = subject.family.listing();
        let (name, given) = (&subject.name, &subject.arguments);
        let piles = if let Some(Piles::Count(count)) = request.piles { Some(count) } else { None };
        let variation = Variation { listing: &listing, name, given, piles };
        let introduction = Introduction::of(&variation, engine, budget)?;
        let mut ground =
            Ground::of(&subject, introduction.start.as_deref(), engine, request, budget)?;
        ground.chart.iter_mut().for_each(|chart| chart.title = subject.title());
        let tasks = tasks::all(&ground, engine, request, budget)?;
        let proving = sibling(request, Command::Prove, &request.subject);
        let testing = MOST_TESTING.min(budget.time_left().unwrap_or(Duration::MAX) / 4);
        let report = request
            .answers
            .then(|| prove::for_students(engine, &proving, testing, budget))
            .transpose()?;

        let (mut heading, mut description) = (subject.title(), introduction.rules(request.misere));
        if let Some(count @ 2..) = piles {
            heading += &format!(", {count} piles");
            if listing.shape.is_none() {
                description +=
                    &format!(" There are {count} piles, and a move is made in one of them.");
            }
        }
        if subject.twist.is_made_impartial {
            heading += ", impartial";
            description += " Here each player may also make the other's moves.";
        }
        heading += if subject.is_misere() { ", misère" } else { "" };
        let is_ours = |source: &String| FILES.iter().any(|(_, text)| text == source);
        Ok(Self {
            title: ground.title,
            heading,
            description,
            rules: subject.listing().statements().map(str::to_owned).collect(),
            is_described: listing.source.as_ref().is_none_or(is_ours),
            tasks,
            report,
        })
    }

    fn document(&self) -> Document {
        let mut document = Document::default();
        if self.report.is_none() {
            document.add(Block::Field { label: "Name".to_owned() });
        }
        document.add(Block::Paragraph { lead: None, text: Text::plain(&self.description) });
        if !self.is_described {
            document.add(Block::Listing { lines: self.rules.clone() });
        }
        for (number, task) in (1..).zip(&self.tasks) {
            task.add_to(&mut document, number);
        }
        if let Some(report) = &self.report {
            document.append(&report.document());
        }
        document
    }

    fn html(&self, title: &str) -> String {
        with_accents(&self.document().to_html_page(title))
    }

    fn latex(&self, title: &str) -> String {
        let plain = self.document().to_latex_article(title);
        HALF_DRAWS.iter().fold(plain, |text, [name, _, accented]| text.replace(name, accented))
    }
}

impl Content for Sheet {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Text, Format::Json, Format::Html, Format::Latex]
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let kind = if self.report.is_some() { "Answers" } else { "Worksheet" };
        let title = format!("{kind}: {}", self.heading);
        match format {
            Format::Latex => write_line(self.latex(&title), out),
            Format::Json => {
                let mut json = json!({ "title": self.title, "rules": self.rules.join("\n") });
                if let Some(report) = &self.report {
                    json["theorem"] = report.to_json();
                }
                json["html"] = self.html(&title).into();
                json["latex"] = self.latex(&title).into();
                write_line(json, out)
            }
            _ => write_line(self.html(&title), out),
        }
    }
}
