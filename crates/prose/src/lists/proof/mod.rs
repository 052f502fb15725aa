//! The proof of a theorem about lists: each of the kernel's sentences as a step.

mod argument;
mod moves;
mod plan;

use grundy_core::text::list;
use grundy_core::{Budget, Player};
use grundy_document::{Block, Document};
use grundy_expr::term::{Op, Term};
use grundy_expr::{Expr, Function};
use grundy_kernel::lists::{Duty, ListGame, ListPlan, Sentence, sentences};
use grundy_kernel::{Decider, Theorem};

use super::legend::{Cast, Legend};
use crate::derive::is_evident;
use crate::writing::RestsOn;

struct Writer<'a> {
    legend: &'a Legend<'a>,
    steps: Vec<(Duty, Sentence, &'a [Expr])>,
    budget: &'a Budget,
    decider: Decider,
    proof: Document,
    rests_on: RestsOn,
    /// The tallies that the present step has introduced.
    told: Vec<String>,
}

/// Whether no move changes the winner.
pub(super) fn is_foregone(theorem: &Theorem<ListGame>) -> bool {
    let is_always =
        |plan: &ListPlan| matches!(plan.careless, Some(Term { op: Op::Bool(true), .. }));
    theorem.statement().plans.iter().all(is_always)
}

pub(super) fn write(legend: &Legend, budget: &Budget) -> (Document, RestsOn) {
    let (theorem, unlimited) = (legend.theorem, Budget::default());
    let certificate = theorem.certificate();
    let all = unlimited
        .watch(|| Ok(sentences(theorem.game(), theorem.statement(), &certificate.measure)));
    let all = all.into_iter().flatten().flatten().zip(&certificate.lemmas);
    let mut writer = Writer {
        legend,
        steps: all.map(|((duty, sentence), lemmas)| (duty, sentence, &lemmas[..])).collect(),
        budget,
        decider: Decider::new(budget),
        proof: Document::default(),
        rests_on: RestsOn::default(),
        told: Vec::new(),
    };
    writer.all();
    (writer.proof, writer.rests_on)
}

impl<'a> Writer<'a> {
    fn game(&self) -> &'a ListGame {
        self.legend.theorem.game()
    }

    fn all(&mut self) {
        let (theorem, legend) = (self.legend.theorem, self.legend);
        let statement = theorem.statement();
        let players = &Player::BOTH[..statement.wins.len()];
        let loses = |&player: &Player| {
            let who = if players.len() == 1 {
                "the player to move".to_owned()
            } else {
                format!("{player}, moving first,")
            };
            format!("{who} loses exactly when `{}`", legend.losing(player).in_full())
        };
        let within = statement
            .within
            .iter()
            .map(|it| format!(", wherever `{}`", it.in_full()))
            .collect::<String>();
        let shown = list(&players.iter().map(loses).collect::<Vec<_>>(), "and that");
        self.proof.paragraph(
            format!("We show that {shown}{within}. {}", Legend::write_for(&legend.quantities))
                .trim_end(),
        );
        let are_moves_shown = self.moves();
        self.ending();
        if statement.within.is_some() {
            self.by_moves(
                "Play stays there.",
                |duty| matches!(duty, Duty::Stays(_)),
                "every move keeps that condition",
            );
        }
        let is_of_ending = |duty: &Duty| matches!(duty, Duty::Ended(..));
        // Mostly, an ending stops only a game that has no move anyway.
        if self.argued_by_moves(is_of_ending, false).is_none_or(|items| !items.is_empty()) {
            let agrees = "where an ending stops the game, it is won as the theorem says";
            self.by_moves("The endings.", is_of_ending, agrees);
        }
        if is_foregone(theorem) {
            self.foregone(are_moves_shown);
        }
        for (&player, plan) in players.iter().zip(&statement.plans) {
            let whose = if players.len() == 1 { String::new() } else { format!(" of {player}") };
            if !is_foregone(theorem) {
                let lead =
                    format!("From a losing position, every move{whose} leaves a winning one.");
                self.by_moves(
                    &lead,
                    |duty| matches!(duty, Duty::Loses(own, _) if *own == player),
                    "no move saves a player who is said to lose",
                );
                if let Some(careless) = &plan.careless {
                    let lead = format!(
                        "From a winning position where `{}`, every move{whose} wins.",
                        careless.in_full()
                    );
                    self.by_moves(
                        &lead,
                        |duty| matches!(duty, Duty::Wins(own, _) if *own == player),
                        "every move wins there",
                    );
                }
            }
            self.plan(player, plan, &whose);
        }
        self.claims();
        if !matches!(self.proof.blocks.last(), Some(Block::Paragraph { .. })) {
            self.proof.paragraph("So the theorem holds, whatever the length.");
        }
    }

    fn step(&mut self, lead: &str, opening: &str, items: Vec<String>) {
        match &items[..] {
            [] if opening.is_empty() => {}
            [] | [_] => _ = self.proof.step(lead, format!("{opening} {}", items.concat()).trim()),
            _ => _ = self.proof.step(lead, opening).cases(items),
        }
    }

    /// Where no move changes the winner.
    fn foregone(&mut self, are_moves_shown: bool) {
        let is_of_moves = |duty: &Duty| matches!(duty, Duty::Loses(..) | Duty::Wins(..));
        let is_parity =
            |term: &Term| matches!(term.op, Op::Function(Function::Even | Function::Odd));
        let losing = self.legend.losing(Player::Left);
        let is_of_one_parity = is_parity(&losing)
            && self
                .legend
                .quantities
                .iter()
                .map(|it| it.1.in_full())
                .eq([losing.parts[0].in_full()]);
        let is_seen = are_moves_shown
            && (is_of_one_parity || self.argued_by_moves(is_of_moves, false).is_some());
        let (lead, fact, then) = match self.legend.theorem.statement().wins.len() {
            1 => (
                "The number of moves.",
                "every move turns the condition from true to false, or from false to true",
                " Whether the number of moves is even or odd is then fixed from the start.",
            ),
            _ => (
                "No move matters.",
                "after any move, the conditions name the same winner as before",
                "",
            ),
        };
        let reason = if is_seen { format!("So {fact}.") } else { self.rests_on.decided(fact) };
        self.proof.step(lead, format!("{reason}{then}"));
    }

    fn claims(&mut self) {
        let statement = self.legend.theorem.statement();
        let losing = self.legend.losing(Player::Left).in_full();
        let is_restated = |claim: &grundy_kernel::StartClaim| {
            let own = claim.term.in_full();
            statement.wins.len() == 1
                && (claim.form.to_string() == "P iff" && own == losing
                    || claim.form.to_string() == "N iff" && own == statement.wins[0].in_full())
        };
        let is_plain = |(duty, sentence, lemmas): &(Duty, Sentence, &[Expr])| {
            let goal = self.legend.shown(sentence, &Cast::default(), &sentence.goals[0].1);
            !matches!(duty, Duty::Claim(_))
                || lemmas.is_empty() && (goal == true.into() || is_evident(&[], &goal, self.budget))
        };
        if !statement.claims.iter().all(is_restated) {
            let follows = match self.steps.iter().all(is_plain) {
                true => "They follow at once from who wins moving first.".to_owned(),
                false => self.rests_on.decided("the claims follow from what is shown"),
            };
            self.proof.step("The claims.", follows);
        }
    }
}
