//! Theorems that an automaton states, where no formula does.

mod by_hand;
mod export;
mod picture;
mod shape;
mod table;
mod walnut;

use grundy_document::Document;
use grundy_kernel::{Output, Theorem};
use grundy_logic::Automaton;

pub(crate) use self::by_hand::keeps_number_or_difference;
pub use self::export::dot;
pub use self::picture::{can_be_drawn, scene};
pub use self::walnut::walnut;
use crate::ending::play_ends;
use crate::writing::{Writer, Writing};

const MAX_ADVISED_STATES: usize = 40;

/// What it accepts in words, if it has a known shape; how to run it; and its table.
pub(crate) fn state(
    document: &mut Document,
    theorem: &Theorem,
    automaton: &Automaton,
    output: Output,
) {
    if let Some(words) = shape::in_words(theorem, automaton, output) {
        document.paragraph(words);
    }
    table::write(document, theorem, automaton, output);
}

/// For a theorem with a formula that `automaton` computes, and no short strategy: how to move
/// by hand, and the automaton if it is small.
pub(crate) fn advise(
    strategy: &mut Document,
    writer: &Writer,
    theorem: &Theorem,
    automaton: &Automaton,
    output: Output,
) {
    if automaton.states() <= MAX_ADVISED_STATES {
        *strategy = Document::default();
        strategy.paragraph(
            "From an N-position, move to a P-position. The formula can be read off the digits.",
        );
        state(strategy, theorem, automaton, output);
        by_hand::write(strategy, writer.checker, theorem, output);
    }
}

pub(crate) fn of_automaton(
    writer: &Writer,
    theorem: &Theorem,
    automaton: &Automaton,
    output: Output,
) -> Writing {
    let mut writing = Writing::default();
    let (goal, conditions) = match output {
        Output::Losing => (
            "Move to a position that the automaton calls P",
            [
                "Every move from a position that it calls P leads to one that it calls N.",
                "From every position that it calls N, some move leads to one that it calls P.",
            ],
        ),
        Output::Wins => (
            "Left moves to a position that the automaton calls L or P, and Right to one that it calls R or P",
            [
                "Where it says that a player loses moving first, it says that the opponent wins after each of that player's moves.",
                "Where it says that a player wins moving first, it says that the opponent loses after one of that player's moves.",
            ],
        ),
        Output::Value => (
            "Move so that the automaton gives what is left the value that you need (for several parts, the xor of their values). With no other pile in play, that is 0",
            [
                "No move keeps the value that it gives.",
                "For every smaller value, some move leads to it.",
            ],
        ),
    };
    writing.strategy.paragraph(format!("{goal}."));
    by_hand::write(&mut writing.strategy, writer.checker, theorem, output);
    if !theorem.game().is_for_proof_only {
        writing.strategy.tip("`grundy solve` finds that move for a position of any size.");
    }
    let misere = match theorem.solved_rules().misere {
        true => {
            " Under misère a player with no move has won: the automaton says so too, and such positions are exempt from the second."
        }
        false => " Together they cover the base case too, a position with no move.",
    };
    if !theorem.claims().is_empty() {
        writing.proof.paragraph("We first show that an automaton settles every position.");
        state(&mut writing.proof, theorem, automaton, output);
    }
    play_ends(writer, &theorem.measure(), &mut writing);
    let checked = writing.rests_on.computed(
        "the decision procedure's check of the learned automaton, which builds an automaton for \
         the counterexamples of every size, and finds that it accepts none",
    );
    writing
        .proof
        .step(
            "The automaton.",
            "It was learned from a chart, which proves nothing. But two conditions hold:",
        )
        .cases(conditions)
        .paragraph(format!("Each is a sentence about sums and digits. {checked}{misere}"))
        .step(
            "Induction.",
            "If the automaton is right about every position that a move leads to, the two \
             conditions make it right about this one.",
        );
    writing
}
