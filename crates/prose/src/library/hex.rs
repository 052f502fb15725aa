//! Hex: the first player wins on a square, by strategy stealing, and the
//! player with the shorter way wins on n × (n + 1), by pairing.

use grundy_document::Document;
use grundy_kernel::library::LibraryStatement;

use crate::report::Report;
use crate::words::position;

/// The theorem about empty boards of every size.
pub(crate) fn write(report: &mut Report, statement: &LibraryStatement) {
    report
        .statement
        .paragraph(
            "For every $n ≥ 1$, the first player wins Hex on the empty $n × n$ board: it is an \
             N-position."
                .to_owned()
                + statement.pairing.as_ref().map_or(
                    "",
                    |_| " On $n × (n + 1)$, the player with the shorter way wins, whoever starts.",
                ),
        )
        .paragraph("Left joins the top to the bottom, and Right joins the left side to the right.");
    report.strategy.step(
        "On $n × n$.",
        "The proof names no move. It shows that a winning strategy exists, and gives no way \
             to find one but search.",
    );
    write_stealing(&mut report.proof);
    if let Some(partner) = &statement.pairing {
        report.strategy.step(
            "On $n × (n + 1)$.",
            format!(
                "Left has the shorter way, and wins by a mirror strategy. Count rows and columns \
             from 1, and pair each cell $(r, c)$ for which $r + c ≤ n + 1$ with the cell \
             {}. When Right takes \
             a cell, take its partner. If that is yours already, or you start, take any cell. \
             On $(n + 1) × n$, Right does the same with rows and columns exchanged.",
                position(partner)
            ),
        );
        write_pairing(&mut report.proof);
    }
    report.proof.step(
        "What was checked.",
        "For boards of every size, the program checked what is said above of the symmetry and the \
         pairing. The rest is cited: that a full board has one winner, that an extra stone never \
         hurts, and that chains cannot cross.",
    );
    report.proof.tip("`--lean` writes out the theorem about square boards for Lean to check.");
}

fn write_stealing(proof: &mut Document) {
    proof
        .step(
            "A full board has exactly one winner.",
            "Add a border of Left's cells along the top and the bottom, and of Right's along the \
             two sides. Start at the top left corner, where two borders meet, and walk along the \
             edges of the hexagons, always with a cell of Left's on one hand and a cell of \
             Right's on the other. Three cells meet at each vertex, so there is exactly one way \
             to go on, and exactly one way to have come. The walk therefore never repeats a \
             vertex, and must end at another corner. The cells that it passes form two chains, \
             one of each colour. If it ends at a bottom corner, Left's chain joins the top to the \
             bottom; if at the top right, Right's joins the sides. Both players cannot have a \
             chain: one from top to bottom cuts the board in two, and a chain from side to side \
             would have to share a cell with it.",
        )
        .step(
            "One player has a winning strategy.",
            "Each move fills a cell, so play ends, and we have just seen that there is no draw. \
             Working back from the ends of the game tree, every position is a win for one player \
             or the other (Zermelo's theorem).",
        )
        .step(
            "An extra stone never hurts.",
            "Suppose that you have a winning strategy, and are given one more stone on the \
             board. Pretend that it is not there, and follow the strategy. If it asks for that \
             very cell, count the stone as played, and put a new extra stone on any empty cell, \
             if one is left. Your opponent's stones are the same in the real game as in the \
             pretended one, and yours include the pretended ones. You complete a chain first in \
             the pretended game, so you do in the real one.",
        )
        .step(
            "The sides are symmetric.",
            "On a square board, exchanging rows with columns keeps neighbours together, and \
             exchanges Left's sides with Right's. So if one colour can win by moving second, the \
             other can too.",
        )
        .step(
            "The stealing.",
            "Suppose that the second player had a winning strategy. The first player puts a \
             stone anywhere, and is now the second player on an empty board, with one extra \
             stone. By symmetry that player can steal the strategy, and the extra stone does not \
             hurt. Then both players win the same game, which is absurd. So the second player \
             has no winning strategy, and the first player has one.",
        );
}

fn write_pairing(proof: &mut Document) {
    proof.step(
        "The pairing on $n × (n + 1)$.",
        "The cells with $r + c ≤ n + 1$ form a triangle that holds the left side, and the others \
         form a triangle that holds the right side. The pairing is a mirror between the two: it \
         keeps neighbours together, and takes the left side to the bottom row. Left's replies \
         ensure that Right never owns both cells of a pair.",
    );
    proof.paragraph(
        "Suppose that Right had a chain from left to right, and take a shortest one. Let $(r, c)$ \
         be its last cell before it first enters the second triangle. Its next cell is not \
         $(r, c + 1)$, the partner, so it is $(r + 1, c)$. The chain so far, followed by its \
         mirror image, is a wall from the left side through $(r, c)$ and $(r, c + 1)$ to the \
         bottom row, and $(r + 1, c)$ is shut in below it, away from the right side. The rest of \
         the chain cannot cross the first half of the wall, since it repeats no cell, nor the \
         second, which is not Right's. So Right never has a chain, and Left wins. ∎",
    );
}

/// What settles the other rectangles.
pub(crate) fn write_longer(proof: &mut Document) {
    proof.step(
        "Longer boards.",
        "With $n$ rows and more than $n + 1$ columns, Left plays the pairing in the first $n + 1$ \
         columns, and answers a move outside them with any cell. Right still never owns both \
         cells of a pair, so once those columns are full, Left has a chain in them from top to \
         bottom, and Right can have had none across. With more rows than columns, Right wins alike.",
    );
}
