//! `prove` with a student's own proof, which is checked step by step.

use std::io::Write;

use grundy_core::text::list;
use grundy_core::{Budget, ErrorKind, Result};
use grundy_expr::Value;
use grundy_prove::Question;
use grundy_rules::{Manner, Rules};
use grundy_tutor::{Draft, Review, Task};

use super::{LARGEST_RULES, read, rulebook, size};
use crate::answer::{Content, write_line};
use crate::subject::Subject;
use crate::{Answer, Engine, Format, Piles, Request, Status};

/// A proof names each pile, so one about any number is checked for so many.
const SOME_PILES: usize = 3;

/// The game as rules about a few numbers, or a clause that says why it has no such form.
type Reach = std::result::Result<Rules, &'static str>;

pub(super) fn answer(
    engine: &mut Engine,
    request: &Request,
    draft: &Draft,
    budget: &Budget,
) -> Result<Answer> {
    let review = review(engine, request, draft, budget)?;
    let (summary, status) = match review.is_complete() {
        true => ("complete", Status::Answered),
        false => ("incomplete", Status::Unsettled),
    };
    Ok(Answer::new(summary.to_owned(), review).with_status(status))
}

fn review(
    engine: &mut Engine,
    request: &Request,
    draft: &Draft,
    budget: &Budget,
) -> Result<Review> {
    let (subject, freed) = read::subject(engine, request, true)?;
    let count = request.piles.map(|piles| match piles {
        Piles::Count(count) => count,
        Piles::Any => SOME_PILES,
    });
    let rules = match rules(&subject, count, budget)? {
        Ok(rules) if size(&rules) > LARGEST_RULES => Err("the rules are too long"),
        rules => rules,
    };
    let rules = match rules {
        Ok(rules) => rules,
        Err(why) => return Ok(Review::out_of_reach(why)),
    };
    let open: Vec<&str> = rules.parameters.iter().map(|it| it.name.as_str()).collect();
    let mut notes = Vec::new();
    if !open.is_empty() {
        notes.push(format!("The steps are checked for every value of {}.", list(&open, "and")));
    }
    let is_number = |it: &&(String, Value)| matches!(it.1, Value::Number(_));
    let set = read::settings(&subject).iter().filter(is_number);
    notes.extend(set.map(|(name, value)| {
        format!(
            "The steps are checked only where {name} is {value}, since your claim does not name it."
        )
    }));
    let own_value = |name: &&str| match freed.iter().find(|it| it.0 == *name)? {
        (_, Value::Number(number)) => Some(number.clone()),
        _ => None,
    };
    let parameters: Vec<_> = open.iter().filter_map(own_value).collect();
    if request.piles == Some(Piles::Any) {
        notes.push("The steps name each pile, so they are checked for three piles of any size. Say in your own words why they work for any number.".to_owned());
    }
    notes.extend(rules.unrolling.iter().filter_map(|it| on_lists(&it.layout)));
    let piles = count.filter(|_| rules.unrolling.is_none());
    let question = Question::new(rules)
        .with_piles(piles.map_or(grundy_kernel::Piles::One, grundy_kernel::Piles::Count))?;
    let task = Task {
        question: &question,
        claim: request.claim.as_deref().unwrap_or(""),
        parameters: &parameters,
    };
    let mut in_words = |text: &str| {
        let (position, _) = engine.read(text, request.misere, budget).ok()?;
        position.words(&mut engine.arena, budget).ok()
    };
    let mut review = Review::of(&task, draft, &mut in_words, budget)?;
    if review.notes.is_empty() {
        review.notes = notes;
    }
    Ok(review)
}

pub(super) fn rules(subject: &Subject, count: Option<usize>, budget: &Budget) -> Result<Reach> {
    const NO_NUMBERS: &str = "a position is a picture, and not a few numbers";
    let Some((book, settings)) = &subject.book else {
        return Ok(subject.rules.clone().ok_or(NO_NUMBERS));
    };
    let has_lists = !book.is_of_numbers();
    if book.board().is_some() {
        return Ok(Err(NO_NUMBERS));
    }
    if has_lists && count.is_none() {
        return Ok(Err("a position may have any number of piles"));
    }
    let (misere, shares_moves) = (subject.is_misere(), subject.twist.is_made_impartial);
    let manner = Manner { misere, shares_moves, is_sorted: true, stuck_wins: false };
    match rulebook::unrolled(book, settings, count.filter(|_| has_lists), manner, budget) {
        Err(unfit) if unfit.kind() == ErrorKind::Unsettled => {
            Ok(Err("its proofs are for games of a fixed few numbers, with no draws"))
        }
        rules => rules.map(Ok),
    }
}

/// How the numbers stand for a list, where that is not plain.
fn on_lists(layout: &grundy_rules::Layout) -> Option<String> {
    let mut lists = layout.lists();
    let rises =
        lists.any(|it| it.field.kind == grundy_rules::FieldKind::Bag && it.numbers.len() > 1);
    let sentences = [
        rises.then_some("The piles are named from the smallest to the largest."),
        layout
            .is_without_0
            .then_some("A pile that has gone counts as 0, and the claim must be right then too."),
    ];
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
}

impl Content for Review {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Json]
    }

    fn write(&self, _: Format, out: &mut dyn Write) -> Result<()> {
        write_line(serde_json::json!(self), out)
    }
}
