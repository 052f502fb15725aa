//! Pairing strategies, and why they work.

use grundy_core::Player;
use grundy_core::text::count;
use grundy_expr::Expr;
use grundy_kernel::boards::{Blocking, BoardModel, Pairing, Pairs, Token};
use grundy_prove::algebra::simplify;
use grundy_prove::boards::{Gap, Layout, Snake};

use super::pair_picture::{Shown, examples};
use super::{lead, letter, when};
use crate::report::Report;
use crate::words::{capitalised, position};

pub(super) fn outcome(winner: Player, opens: bool, model: &BoardModel) -> String {
    let turn = if opens { "first" } else { "second" };
    match model.played().is_impartial() {
        true => format!("the {turn} player wins"),
        false => format!("{winner} wins moving {turn}"),
    }
}

pub(super) fn blocked_outcome(blocking: &Blocking) -> String {
    match blocking.wins {
        true => format!("{} wins, whoever starts", blocking.blocker),
        false => format!(
            "{} can keep {} from winning, whoever starts",
            blocking.blocker,
            blocking.blocker.opponent()
        ),
    }
}

/// How to lay the pairs.
fn laying(layout: Layout, model: &BoardModel) -> String {
    let Snake { is_by_rows, gap } = match layout {
        Layout::Snake(snake) => snake,
        Layout::Repeating(_, cols) if model.is_word() => {
            return format!("Pair the cells as in the picture, which repeats every {cols} cells.");
        }
        Layout::Repeating(rows, cols) => {
            let [rows, cols] = [count(rows, "row"), count(cols, "column")];
            return format!(
                "Pair the cells as in the picture. From the top left, it repeats after {rows} and \
                 after {cols}."
            );
        }
    };
    let path = match is_by_rows {
        _ if model.is_word() => "Go along the cells from the left",
        true => "Follow the snake that runs along the first row, back along the second, and so on",
        false => "Follow the snake that runs down the first column, up the second, and so on",
    };
    let gap = match gap {
        Gap::None => ".".to_owned(),
        Gap::Token => ", passing over the token's cell.".to_owned(),
        Gap::Beside(side) => {
            let mut places = [["above", "left of"], ["below", "right of"]][usize::from(side > 0)];
            places.rotate_left(usize::from(!is_by_rows));
            format!(
                ", passing over the cell just {} the token. Then pair that cell with the one just \
                 {} the token, which leaves the token's own cell out.",
                places[0], places[1]
            )
        }
    };
    format!("{path}. Pair its cells off in order{gap}")
}

fn draw(
    report: &mut Report,
    (pairs, token): (&Pairs, Option<&Token>),
    sizes: &Expr,
    model: &BoardModel,
) {
    let least = match Layout::of(pairs, token, model) {
        Layout::Repeating(rows, cols) => (rows, cols),
        Layout::Snake(_) => (1, 1),
    };
    let shown = examples(sizes, least, model).find_map(|(shape, env)| {
        let at = |place: &Expr, side: usize| {
            usize::try_from(place.evaluate(&env).ok()? - 1).ok().filter(|&it| it < side)
        };
        let token = match token {
            Some(Token { letter, start: [row, col], .. }) => Some((
                at(row, shape.0)? * shape.1 + at(col, shape.1)?,
                model.alphabet().shown(*letter),
            )),
            None => None,
        };
        Some((Shown { shape, partners: pairs.partners(shape, &env).ok()?, token }, env))
    });
    if let Some((shown, env)) = shown {
        shown.add_to(&mut report.strategy, &env, model);
    }
}

/// `all` are about one token.
pub(super) fn write(report: &mut Report, all: &[(&Expr, &Pairing)], model: &BoardModel) {
    let Some((_, Pairing { token, .. })) = all.first() else { return };
    let start = token.start.each_ref().map(simplify);
    let is_corner = start.iter().all(|it| *it == 1.into());
    let checked = report.rests_on.decided(
        "there is at most one token, and each move takes it to an empty cell, spends the cell that \
         it leaves, and changes nothing else",
    );
    report.proof.step(
        "The kind of game.",
        format!(
            "The token {} starts on the cell {}{}. Each move takes it to an empty cell, and it can \
             never return to a cell that it has left. So play ends. {checked}",
            letter(model, token.letter),
            position(&start[usize::from(model.is_word())..]),
            if is_corner { "" } else { "; on a board without that cell, nobody can move" }
        ),
    );
    report.proof.step(
        "The idea.",
        "Suppose that each empty cell which the opponent can reach has an empty partner, one move \
         away. The opponent enters a new pair, and the winner steps to its other cell. That uses \
         up the pair, and leaves all the others whole. So the winner always has a move, and it is \
         the opponent who is stuck in the end.",
    );
    for &(sizes, pairing) in all {
        let layout = Layout::of(&pairing.pairs, Some(token), model);
        let who = match model.played().is_impartial() {
            true => String::new(),
            false => format!("As {}, ", pairing.winner),
        };
        let begin =
            if pairing.opens { "move first, and always" } else { "move second, and always" };
        let play = capitalised(&format!("{who}{begin} take the token to the partner of its cell."));
        report.strategy.step(lead(sizes), format!("{} {play}", laying(layout, model)));
        draw(report, (&pairing.pairs, Some(token)), sizes, model);

        let (colouring, cells) = match (&pairing.reach, pairing.opens) {
            (None, true) => ("", "every empty cell, and the token's,"),
            (None, false) => ("", "every empty cell"),
            (Some(_), true) => (
                "Colour the cells like a chessboard. The winner always leaves the token on the \
                 other colour than its start, and from there the opponent can only reach the \
                 colour of the start. ",
                "every empty cell of that colour, and the token's,",
            ),
            (Some(_), false) => (
                "Colour the cells like a chessboard. The winner always leaves the token on the \
                 colour of its start, and from there the opponent can only reach the other colour. ",
                "every empty cell of that colour",
            ),
        };
        let opening = match pairing.opens {
            true => "The first move uses up the token's pair, and then the idea applies.",
            false => "So the idea applies from the start.",
        };
        let checked = report.rests_on.decided(&format!(
            "{}, the cells that the opponent can reach are paired, and the step to a partner is a move",
            when(sizes).replacen('W', "w", 1).replacen("At", "at", 1)
        ));
        report.proof.step(
            lead(sizes),
            format!("{colouring}In the pairing above, {cells} has a partner one move away. {opening} {checked}"),
        );
    }
}

pub(super) fn write_blocking(report: &mut Report, all: &[(&Expr, &Blocking)], model: &BoardModel) {
    let is_same =
        |a: &(&Expr, &Blocking), b: &(&Expr, &Blocking)| a.0 == b.0 && a.1.pairs.0 == b.1.pairs.0;
    for alike in all.chunk_by(is_same) {
        let (sizes, blocking) = alike[0];
        let who =
            if alike.len() > 1 { "either player".to_owned() } else { blocking.blocker.to_string() };
        report.strategy.step(
            lead(sizes),
            format!(
                "{} As {who}, answer each stone with one on its partner. If it has no empty \
                 partner, or you start, take any cell.",
                laying(Layout::of(&blocking.pairs, None, model), model)
            ),
        );
        draw(report, (&blocking.pairs, None), sizes, model);
        let checked = report.rests_on.decided(
            "a move fills any one empty cell, and each of the opponent's goals needs both cells of \
             some pair that starts empty",
        );
        let full = if blocking.wins { "a win for the blocker" } else { "a draw" };
        report.proof.step(
            "The pairs block every goal.",
            format!(
                "{}, let {who} play by the pairing, as the blocker. Whenever the opponent takes one \
                 cell of a pair, the other is the blocker's already or becomes so at once. So the \
                 opponent never has both cells of a pair. But wherever a goal of the opponent's \
                 lies, it holds a whole pair; the pattern repeats, so one period of the picture \
                 shows this. So the opponent reaches no goal, and a full board is {full}. {checked}",
                when(sizes)
            ),
        );
    }
}
