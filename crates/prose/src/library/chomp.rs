//! Chomp: the first player wins on every rectangle but the poisoned cell
//! alone, by strategy stealing. Squares and narrow boards also have a move.

use grundy_kernel::library::LibraryStatement;

use crate::report::Report;

/// The theorem about rectangles of every size.
pub(crate) fn write(report: &mut Report, statement: &LibraryStatement) {
    report
        .statement
        .paragraph("The first player wins Chomp on every rectangle but $1 × 1$:")
        .display([format!("`{}`", statement.claim)])
        .paragraph(
            "Cell $(1, 1)$ is poisoned and cannot be eaten. A bite at $(r, c)$ eats every cell \
             whose row is at least $r$ and whose column is at least $c$.",
        );
    report
        .strategy
        .paragraph(
            "In general the proof names no move: it shows that a winning bite exists, and gives \
             no way to find it but search. Three shapes have a known strategy.",
        )
        .cases([
            "One row or one column: eat all but the poisoned cell.",
            "A square: bite at $(2, 2)$, which leaves two equal arms. Then mirror: whatever your \
             opponent eats of one arm, eat of the other.",
            "Two rows: eat the far corner, and from then on keep the first row exactly one cell \
             longer than the second. Two columns are played alike.",
        ]);
    report
        .proof
        .step(
            "Play ends.",
            "Each move eats a cell, and there are no draws, so every position is a P-position or \
             an N-position. On $1 × 1$ there is no move, so it is a P-position.",
        )
        .step(
            "The stealing.",
            "On any other rectangle, the first player can eat the far corner alone. If that \
             leaves a P-position, it wins. If not, the second player has a reply, a bite at some \
             cell, that leaves a P-position. But every bite on the whole rectangle eats the far \
             corner too. So the first player can steal that bite, and reach the same P-position \
             at once. Either way the rectangle is an N-position.",
        )
        .step(
            "Squares.",
            "After the bite at $(2, 2)$, a move shortens one arm and leaves the other alone. The \
             mirror move is then legal, and makes the arms equal again. So the first player \
             always has a reply, and moves last.",
        )
        .step(
            "Two rows.",
            "Let the rows have $m + 1$ and $m$ cells. A bite in the second row leaves $m + 1$ and \
             $k$ with $k < m$: reply by cutting the first row to $k + 1$. A bite in the first \
             leaves $k$ and $k$ with $k ≥ 1$: reply by eating one cell of the second. Both \
             replies restore the shape, so the first player always has a reply, and moves last. ∎",
        )
        .step(
            "What was checked.",
            "For bars of every size, the program checked that every bite eats the far corner, that \
             each opening leaves the shape described, and that those shapes are P-positions. The \
             stealing itself is cited (Gale, 1974).",
        )
        .tip("`--lean` writes it out for Lean to check.");
}
