//! `--strategy` on a board: a mirror, which is proved by the kernel or beaten by search.

mod beat;
mod proof;
mod search;

use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Result};
use grundy_english::{Image, MirrorPlan, Vocabulary, read_mirror};
use grundy_expr::{Expr, Value};
use grundy_kernel::{Decider, Refusal};
use grundy_prose::{Report, SearchedClaim};
use grundy_prove::boards::clause;

use super::built_in;
use super::claim::{axes, vocabulary};
use super::read::settings;
use super::trial::{TIME, untested};
use crate::subject::Subject;
use crate::{Engine, Request};
use beat::Copier;
use search::{MOST_CELLS, Progress};

/// Seeking a proof ends at this time, since the line that beats a mirror waits for it.
const PROVING_TIME: Duration = Duration::from_secs(4);
const SIZES: [&str; 7] = [
    "both sides are even",
    "both sides are odd",
    "rows + cols is odd",
    "rows is even or cols is even",
    "rows is even",
    "cols is even",
    "the board is a square",
];

/// What a sentence may speak of, if the game is one of boards in which a mirror can be tried.
pub(super) fn words(
    engine: &mut Engine,
    subject: &Subject,
    request: &Request,
) -> Result<Option<Vocabulary>> {
    Ok(match &subject.book {
        Some((book, _)) if book.board().is_some() => {
            let axes = axes(book, request)?;
            (!axes.counts_words).then(|| vocabulary(subject, book, &axes))
        }
        None if subject.family.is_sized_as_board() && subject.family.theorem().is_none() => {
            Some(built_in::starts(engine, subject, request)?.1)
        }
        _ => None,
    })
}

/// The parts from which the web app builds a sentence.
pub(super) fn menus(game: &Vocabulary) -> serde_json::Value {
    let (sizes, images): (&[&str], &[Image]) = match game.numbers.len() {
        1 => (&["cols is even", "cols is odd"], &[Image::LeftRight]),
        _ => (&SIZES, &Image::ALL),
    };
    serde_json::json!({
        "sizes": sizes.iter().map(|it| format!("if {it}")).collect::<Vec<_>>(),
        "openings": ["go second, and", "play in the centre, then"],
        "images": images.iter().map(|it| it.words()).collect::<Vec<_>>(),
    })
}

pub(super) fn report(
    engine: &mut Engine,
    (subject, game): (&Subject, &Vocabulary),
    text: &str,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let mut plan = read_mirror(text, game)?.meaning;
    let given = request.condition.iter().chain(plan.sizes.iter().map(|it| &it.0));
    let given = given.map(|text| Expr::parse_condition(text, &game.scope));
    let set = |name: &str| match settings(subject).iter().find(|it| it.0 == name) {
        Some((_, Value::Number(number))) => Some(number.clone().into()),
        _ => None,
    };
    let sizes = Expr::all(given.collect::<Result<Vec<_>>>()?).substitute(&set);
    let proposal = Proposal { subject, game, sizes };
    plan.images = proposal.likely(&plan.images)?;
    let (mut report, image) = proposal.judge(&plan, engine, budget)?;
    if let Some(image) = image {
        report.choose_mirror(image, &plan.images);
        plan.images = vec![image];
    }
    report.readings.push(plan.reading().with(()));
    Ok(report)
}

struct Proposal<'a> {
    subject: &'a Subject,
    game: &'a Vocabulary,
    /// Those of `--where` and of the sentence.
    sizes: Expr,
}

impl Proposal<'_> {
    fn is_word(&self) -> bool {
        self.game.numbers.len() == 1
    }

    /// Of many senses, not the diagonals unless the boards are squares; and in a word, one.
    fn likely(&self, images: &[Image]) -> Result<Vec<Image>> {
        let mut all = Vec::new();
        (1..=MOST_CELLS).try_for_each(|cells| self.starts(cells).map(|own| all.extend(own)))?;
        let are_squares = !self.is_word() && all.iter().all(|sizes| sizes[0].1 == sizes[1].1);
        let is_likely = |image: &Image| match self.is_word() {
            true => *image == Image::LeftRight,
            false => are_squares || !image.needs_square(),
        };
        let likely: Vec<_> = images.iter().copied().filter(is_likely).collect();
        Ok(if likely.is_empty() { images.to_vec() } else { likely })
    }

    fn copiers(&self, plan: &MirrorPlan) -> Result<Vec<Copier>> {
        let pieces = self.game.letters.iter().copied().filter(|it| !['.', '#'].contains(it));
        let pieces: Vec<char> = pieces.collect();
        let colours = match pieces[..] {
            [one, other] => Some([one, other]),
            _ => ['X', 'O'].iter().all(|it| pieces.contains(it)).then_some(['X', 'O']),
        };
        let swaps = match (plan.swaps, self.game.is_impartial) {
            (Some(true), true) if colours.is_none() => {
                return Err(Error::bad_input("this game has no two colours to swap")
                    .with_help("leave the colours out"));
            }
            (Some(swaps), _) => vec![swaps],
            (None, true) if colours.is_none() => vec![false],
            (None, is_impartial) => vec![!is_impartial, is_impartial],
        };
        let senses = |&image| {
            swaps.iter().map(move |&swaps| Copier { image, swaps, opens: plan.opens, colours })
        };
        Ok(plan.images.iter().flat_map(senses).collect())
    }

    /// With the image that the verdict is about, unless all are beaten.
    fn judge(
        &self,
        plan: &MirrorPlan,
        engine: &mut Engine,
        budget: &Budget,
    ) -> Result<(Report, Option<Image>)> {
        let (copiers, slice) = (self.copiers(plan)?, budget.clone().with_time(PROVING_TIME));
        let proved = slice.watch(|| Ok(self.prove(&copiers, &mut Decider::new(&slice))));
        let obstacle = match proved.unwrap_or_else(|limit| Err(limit.into())) {
            Ok((report, image)) => return Ok((report, Some(image))),
            Err(Refusal::Stopped(error)) if !error.is_limit() => return Err(error),
            Err(refusal) => clause(&refusal),
        };
        let slice = budget.clone().with_time(TIME);
        let mut progress = Progress { unbeaten: copiers, ..Progress::default() };
        let limit = match slice.watch(|| self.search(&mut progress, &mut engine.analyst(&slice))) {
            Err(error) if !error.is_limit() => return Err(error),
            searched => searched.err(),
        };
        let about = self.about(Some(&self.sizes).filter(|it| **it != true.into()), Vec::new());
        Ok(match progress.unbeaten.first() {
            None => (about.mirror_beaten(&progress.beaten), None),
            Some(_) if progress.boards == 0 => (untested(limit, &obstacle), None),
            Some(&Copier { image, .. }) => {
                let mut report =
                    about.mirror_unbeaten(image, (progress.cells, progress.boards), &obstacle);
                report.limit = limit.filter(|limit| limit.kind() == ErrorKind::Cancelled);
                (report, Some(image))
            }
        })
    }

    fn about(&self, among: Option<&Expr>, claims: Vec<String>) -> SearchedClaim {
        let Subject { name, book, twist, .. } = self.subject;
        let name = book.as_ref().map_or(name.clone(), |(book, settings)| {
            grundy_rulebook::parameters::call_text(
                &book.name,
                settings.iter().map(|(name, value)| format!("{name}={value}")),
            )
        });
        SearchedClaim {
            title: if twist.is_made_impartial { format!("impartial({name})") } else { name },
            misere: self.subject.is_misere(),
            lists_at_start: Vec::new(),
            piles: 1,
            condition: among.map(Expr::to_string),
            claims,
        }
    }
}
