//! Why the wins, losses and draws are what the theorem says, and the moves that keep them.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_kernel::conditions::{each_at, is_below};
use grundy_kernel::draws::{DrawStatement, Progress, VERDICTS};
use grundy_prove::draws::DrawTheorem;
use grundy_walk::Verdict::{self, Draw, Loss, Win};

use crate::ending::{play_ends, stuck};
use crate::induction::due;
use crate::moves::Move;
use crate::plan;
use crate::steps::{self, Task};
use crate::words::{capitalised, position};
use crate::writing::{Argument, Step, Writer, Writing};

/// A longer condition is not repeated.
const MAX_REPEATED_SIZE: usize = 24;

pub(super) fn write(writer: &Writer, theorem: &DrawTheorem) -> Writing {
    let (stated, mut writing) = (theorem.statement(), Writing::default());
    writing.proof.paragraph(match stated.sides.len() {
        1 => {
            "Call a position P, N or D if the theorem says that the player to move loses, wins or \
              draws. We show that it is right."
        }
        _ => {
            "Call a position a win, a loss or a draw for a player if the theorem says so of that \
              player moving first. We show that it is right."
        }
    });
    if let Progress::EveryMove(measure) = &stated.sides[0].progress {
        play_ends(writer, measure, &mut writing);
    }
    for player in stated.players() {
        let part = Part { writer, theorem, stated, player, stuck: stuck(writer, player) };
        part.ends(&mut writing);
        part.avoids(&mut writing, Loss);
        part.keeps(&mut writing, Win);
        part.avoids(&mut writing, Draw);
        part.keeps(&mut writing, Draw);
    }
    for player in stated.players() {
        Part { writer, theorem, stated, player, stuck: None }.progress(&mut writing);
    }
    let draws = stated.players().any(|player| *stated.region(player, Draw) != false.into());
    if draws {
        let (drawn, won) = match stated.sides.len() {
            1 => ("a D-position", "a D-position, or an N-position for that player"),
            _ => ("a draw", "a draw, or a win for that player"),
        };
        writing.proof.step(
            "Draws.",
            format!(
                "From {drawn}, a player who follows the strategy is always handed back {won}, and \
                 so never loses. That is true of both players, so neither can force a win."
            ),
        );
    }
    writing
}

/// What is shown of one player's moves.
struct Part<'a> {
    writer: &'a Writer<'a>,
    theorem: &'a DrawTheorem,
    stated: &'a DrawStatement,
    player: Player,
    /// Where there is no move, if that is plain.
    stuck: Option<Expr>,
}

impl Part<'_> {
    fn is_impartial(&self) -> bool {
        self.stated.sides.len() == 1
    }

    /// "a P-position", or "a loss for Left".
    fn kind(&self, player: Player, verdict: Verdict) -> String {
        match self.is_impartial() {
            true => ["a P-position", "a D-position", "an N-position"][verdict as usize].to_owned(),
            false => format!("a {verdict} for {player}"),
        }
    }

    /// "move", or "move of Left's".
    fn a_move(&self, player: Player) -> String {
        if self.is_impartial() { "move".to_owned() } else { format!("move of {player}'s") }
    }

    fn suppose(&self, region: &Expr, more: &str) -> String {
        let plain = self.writer.plain(region, &[]);
        let is_said = self.writer.notation.size(&plain) <= MAX_REPEATED_SIZE
            && !matches!(plain.kind, grundy_expr::Kind::Bool(_));
        match is_said {
            true => format!("Suppose that {}{more}.", self.writer.notation.say(&plain)),
            false => format!("Suppose that the position is one{more}."),
        }
    }

    /// The positions with no move.
    fn ends(&self, writing: &mut Writing) {
        let Self { writer, player, .. } = *self;
        let who =
            if self.is_impartial() { "The player to move".to_owned() } else { player.to_string() };
        let lead = if self.is_impartial() {
            "The end.".to_owned()
        } else {
            format!("{player}'s last turn.")
        };
        let place = match &self.stuck {
            Some(never) if *never == false.into() => {
                writing.proof.step(lead, format!("{who} always has a move."));
                return;
            }
            Some(always) if *always == true.into() => format!("{who} never has a move."),
            Some(stuck) => {
                let when = writer.notation.say(&writer.plain(stuck, &[]));
                format!("{who} has no move exactly when {when}.")
            }
            None => format!("{who} may have no move."),
        };
        let game = self.theorem.game();
        let is_seen = |stuck: &Expr| {
            VERDICTS.into_iter().all(|verdict| {
                let ends_so = game.ends_with(player, verdict);
                ends_so == false.into()
                    || writer
                        .is_evident(&[stuck.clone(), ends_so], self.stated.region(player, verdict))
            })
        };
        let agrees = match (game.rules.misere, self.stuck.as_ref().is_some_and(is_seen)) {
            (false, true) => "That loses, as the theorem says.".to_owned(),
            (false, false) => {
                "That loses. The theorem agrees, since we will find a move from every \
                               position of which it says otherwise."
                    .to_owned()
            }
            (true, true) => "The rules then give the result that the theorem does.".to_owned(),
            (true, false) => writing
                .rests_on
                .decided("the theorem agrees with the rules wherever there is no move"),
        };
        writing.proof.step(lead, format!("{place} {agrees}"));
    }

    /// No move does better than `verdict`.
    fn avoids(&self, writing: &mut Writing, verdict: Verdict) {
        let (Self { writer, player, stated, .. }, other) = (self, self.player.opponent());
        let from = stated.region(*player, verdict);
        let (a_move, start) = (self.a_move(*player), self.kind(*player, verdict));
        let (shows, to) = match verdict {
            Loss => (
                format!("every {a_move} from {start} leaves {}", self.kind(other, Win)),
                stated.region(other, Win).negated(),
            ),
            _ => (
                format!("no {a_move} from {start} leaves {}", self.kind(other, Loss)),
                stated.region(other, Loss).clone(),
            ),
        };
        if *from == false.into() || to == false.into() {
            return;
        }
        let is_inert = |stuck: &Expr| writer.is_evident(std::slice::from_ref(from), stuck);
        let argument = self.stuck.as_ref().is_some_and(is_inert).then(Argument::of_no_move);
        let (lead, opening) = (&format!("{}.", capitalised(&shows)), &self.suppose(from, ""));
        let step = Step { lead, opening, shows: &shows, closing: "" };
        writing.step(&step, argument.or_else(|| steps::no_move(writer, *player, from, &to)));
    }

    /// Some move keeps `verdict`.
    fn keeps(&self, writing: &mut Writing, verdict: Verdict) {
        let Self { writer, player, stated, .. } = *self;
        let (rules, duty) = (writer.checker.rules, stated.duty(player, verdict));
        if duty.from == false.into() {
            return;
        }
        let progress = Some(&stated.side(player).progress).filter(|_| verdict == Win);
        let (cases, with_move) =
            (stated.cases(player, verdict), if rules.misere { " with a move" } else { "" });
        let start = self.kind(player, verdict) + with_move;
        let mut goal = self.kind(player.opponent(), verdict.opposite());
        match progress {
            Some(Progress::EachTurn(rank)) if !rank.is_empty() => {
                goal += &format!(" with a lower {}", rank_words(rank))
            }
            _ => {}
        }
        let task = Task {
            player,
            from: due(writer, &duty.from, self.stuck.as_ref()),
            subject: &match self.is_impartial() && verdict == Draw {
                true => duty.from.clone(),
                false => duty.from.clone().and(duty.aim.expr().clone()),
            },
            aim: &|made: &Move| duty.aim.at(rules, &made.new),
            cases,
        };
        let shows = format!("from {start}, some {} leaves {goal}", self.a_move(player));
        let and_moves = if rules.misere { ", and that there is a move" } else { "" };
        let (lead, opening) =
            (&format!("{}.", capitalised(&shows)), &self.suppose(&duty.from, and_moves));
        writing.step(
            &Step { lead, opening, shows: &shows, closing: "" },
            steps::this_move(writer, &task),
        );
        if let (Some(Progress::EachRound(rank)), None) = (progress, cases)
            && !rank.is_empty()
        {
            goal += &format!(" with the least {}", rank_words(rank));
        }
        plan::write(&mut writing.strategy, writer, (&task.from, cases), &start, &goal);
    }

    /// Why this player's wins come to an end.
    fn progress(&self, writing: &mut Writing) {
        let (&Self { writer, player, stated, .. }, loser) = (self, self.player.opponent());
        let (lost, progress) = (stated.region(loser, Loss), &stated.side(player).progress);
        let (rules, rank) = (writer.checker.rules, progress.rank());
        if *lost == false.into() || matches!(progress, Progress::EveryMove(_)) {
            return;
        }
        let winner = if self.is_impartial() { "The winner".to_owned() } else { player.to_string() };
        let lead = &format!("{winner} makes progress.");
        let (a_move, start) = (self.a_move(loser), self.kind(loser, Loss));
        if rank.is_empty() {
            let is_over = |_: &Move| false.into();
            let text = match steps::every_move(writer, loser, lost, lost, &is_over) {
                Some(Argument { groups, .. }) if groups.is_empty() => {
                    format!("There is no {a_move} from {start}, so a win takes at most one move.")
                }
                _ => writing.rests_on.decided(&format!("play ends within one move of {start}")),
            };
            writing.proof.step(lead, text);
            return;
        }
        let is_natural =
            |term: &Expr| writer.is_evident(&[stated.ranked(player)], &term.clone().at_least(0));
        let gap = match rank.iter().all(is_natural) {
            true => String::new(),
            false => writing.rests_on.decided("the rank is never negative"),
        };
        let order = if rank.len() > 1 { ", in dictionary order" } else { "" };
        let defined =
            format!("Call {} the rank{order}. It is never negative. {gap}", position(rank));
        let ends =
            "That cannot go on for ever, so the winner's strategy ends the game, and wins it.";
        if let Progress::EachRound(_) = progress {
            let answered = writing.rests_on.decided(&format!(
                "after any {a_move} from {start}, the game is over, or the strategy's reply leaves \
                 one of lower rank"
            ));
            writing
                .proof
                .step(lead, format!("{defined} It falls in every round. {answered} {ends}"));
            return;
        }
        let shows = format!("no {a_move} from {start} raises the rank");
        let aim = |made: &Move| is_below(&each_at(rules, rank, &made.new[0]), rank, true);
        let argument = steps::every_move(writer, loser, lost, &is_below(rank, rank, true), &aim);
        let opening = format!(
            "{defined} The winner's moves lower it, and {shows}. {}",
            self.suppose(lost, "")
        );
        let closing = &format!("So the rank falls in every round. {ends}");
        writing.step(&Step { lead, opening: &opening, shows: &shows, closing }, argument);
    }
}

/// "`a + b`", or "`(a, b)` in dictionary order".
fn rank_words(rank: &[Expr]) -> String {
    position(rank) + if rank.len() > 1 { " in dictionary order" } else { "" }
}
