//! A token that only goes on: the safe cells, and why they win.

use grundy_document::Block;
use grundy_draw::{Grid, Picture, Square};
use grundy_expr::Expr;
use grundy_kernel::boards::{BoardModel, CELL, Onward, each_cell};

use super::pair_picture::examples;
use super::{lead, letter};
use crate::notation::letter_besides;
use crate::report::Report;
use crate::words::{position, say};

pub(super) fn write(report: &mut Report, all: &[(&Expr, &Onward)], model: &BoardModel) {
    let cell = ["r", "c"].map(|name| Expr::name(letter_besides(name, model.names())));
    let is_word = model.is_word();
    let is_alike = |a: &(&Expr, &Onward), b: &(&Expr, &Onward)| {
        a.1.safe == b.1.safe && a.1.winner == b.1.winner
    };
    for alike in all.chunk_by(is_alike) {
        let Onward { token, winner, heading, safe, .. } = alike[0].1;
        let who = if model.played().is_impartial() {
            "The winner".to_owned()
        } else {
            winner.to_string()
        };
        report.strategy.paragraph(format!(
            "Call the cell {} safe if {}. {who} always takes the token to a safe cell.",
            position(&cell[usize::from(is_word)..]),
            say(&safe.substitute_all(&CELL, &cell))
        ));
        if let Some((shape, env)) = examples(&true.into(), (5, 5), model).next() {
            let square =
                |env| if safe.holds(&env) == Ok(true) { Square::Mark('S') } else { Square::Empty };
            let picture = Picture::Grid(Grid {
                cols: shape.1,
                squares: each_cell(shape, &env).map(square).collect(),
            });
            let (scene, lines) = (picture.scene("The safe cells", true), picture.lines(true));
            let caption = format!("On ${} × {}$, these are the safe cells:", shape.0, shape.1);
            report.strategy.paragraph(caption).add(Block::Sketch { scene, lines });
        }
        let goes_on = report.rests_on.decided(
            "there is one token, and each move takes it on to an empty cell and changes nothing ahead of it",
        );
        let are_safe = report.rests_on.decided(
            "the opponent has no move from a safe cell to another, and the winner has one to a safe \
             cell from every other",
        );
        report
            .proof
            .step(
                "The kind of game.",
                format!(
                    "Each move takes the token {} further {} or {}. So it never meets its \
                     own track, only its place matters, and play ends. {goes_on}",
                    letter(model, token.letter),
                    if heading.0 > 0 { "down" } else { "up" },
                    if heading.1 > 0 { "right" } else { "left" },
                ),
            )
            .step(
                "The safe cells.",
                format!(
                    "From a safe cell, the opponent can only go to one that is not. From there the \
                     winner can go to a safe cell again, and so is never stuck. {are_safe}"
                ),
            );
        for (sizes, onward) in alike {
            let text = match onward.opens {
                true => {
                    "The token's first cell is not safe, so the winner starts, and goes to one that is."
                }
                false => "The token's first cell is safe, so the winner moves second.",
            };
            report.proof.step(lead(sizes), text);
        }
    }
}
