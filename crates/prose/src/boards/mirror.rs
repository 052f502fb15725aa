//! The mirror strategy, and why it wins.

use grundy_expr::Expr;
use grundy_kernel::Decider;
use grundy_kernel::boards::{BoardModel, Flip, Mirror};
use grundy_prove::algebra::simplify;

use super::{described, lead, letter, picture};
use crate::report::Report;
use crate::words::position;

/// A mirror, with the sizes at which it works.
pub(super) struct Told<'a> {
    pub sizes: &'a Expr,
    pub mirror: &'a Mirror,
    /// Whether the other player has the same one.
    pub is_for_both: bool,
}

pub(super) fn are_twins(a: &Mirror, b: &Mirror, model: &BoardModel) -> bool {
    a.copier != b.copier && a.symmetry == b.symmetry && place(a, model) == place(b, model)
}

pub(super) fn outcome(mirror: &Mirror, is_for_both: bool) -> String {
    let turn = if mirror.opening.is_some() { "first" } else { "second" };
    match is_for_both {
        true => format!("the {turn} player wins"),
        false => format!("{} wins moving {turn}", mirror.copier),
    }
}

/// Where the pattern of the opening lies.
fn place(mirror: &Mirror, model: &BoardModel) -> Option<String> {
    let opening = mirror.opening.as_ref()?;
    let case = &model.moves(mirror.copier)[opening.case];
    let is_word = model.sides()[0].as_number().is_some();
    let [first, along, down, last] = case.frame.as_ref()?.corners.each_ref().map(|cell| {
        let cell =
            cell.each_ref().map(|it| simplify(&it.substitute_all(&case.names, &opening.values)));
        position(&cell[usize::from(is_word)..])
    });
    Some(match (first == along, first == down) {
        (true, true) => format!("on the cell {first}"),
        (false, false) => format!(
            "with its first row from the cell {first} to {along}, and its last cell at {last}"
        ),
        _ => format!("on the cells from {first} to {last}"),
    })
}

/// The rule that the opening follows, unless it is the only one.
fn opening_rule(told: &Told, model: &BoardModel) -> String {
    let (played, mirror) = (model.played(), told.mirror);
    let line = mirror
        .opening
        .iter()
        .map(|it| &played.book.moves[model.moves(mirror.copier)[it.case].line]);
    match line.filter(|line| !line.text.contains('`')).next_back() {
        Some(line) if played.lines_of(mirror.copier).count() > 1 => {
            let other =
                if told.is_for_both && line.mover.is_some() { ", or Right's like it" } else { "" };
            format!(" by the rule `{}`{other},", line.text)
        }
        _ => String::new(),
    }
}

pub(super) fn write(
    report: &mut Report,
    mirrors: &[Told],
    model: &BoardModel,
    decider: &mut Decider,
) {
    if mirrors.is_empty() {
        return;
    }
    let has_odd_cells = |told: &Told, decider: &mut Decider| {
        let Ok(odd) = told.mirror.odd(model) else { return true };
        let sizes = grundy_logic::Formula::from(model.domain().clone().and(told.sizes.clone()));
        decider.valid(&sizes.implies(!model.somewhere(odd))).is_err()
    };
    report.proof.step(
        "The idea.",
        "Call the winner the copier. We show that whenever the opponent has moved, the copier can \
         make the image of that move, and that this restores the symmetry of the board. So the \
         copier is never the one who is stuck.",
    );
    for told in mirrors {
        let (mirror, image) = (told.mirror, described(told.mirror.symmetry, model));
        let who = if told.is_for_both { String::new() } else { format!("As {}, ", mirror.copier) };
        let begin = match place(mirror, model) {
            Some(place) => format!(
                "move first, and play in the middle{} {place}. Then answer",
                opening_rule(told, model)
            ),
            None => "move second, and answer".to_owned(),
        };
        let text = crate::words::capitalised(&format!(
            "{who}{begin} each move with its image under {image}."
        ));
        report.strategy.step(lead(told.sizes), text);
        picture::add(&mut report.strategy, told, model);

        let after =
            if mirror.opening.is_some() { "After the opening, the board" } else { "The start" };
        let (but, known) = match (has_odd_cells(told, decider), mirror.opening.is_some()) {
            (true, _) => (
                ", but for some cells that we set aside",
                " It also finds the cells set aside as it needs them, whatever they have become.",
            ),
            (false, _) => ("", ""),
        };
        let spoils = if mirror.opening.is_some() {
            "the opening is legal, and no move that it leaves possible spoils its own image"
        } else {
            "no move spoils its own image"
        };
        let sizes = if *told.sizes == true.into() {
            "at every size".to_owned()
        } else {
            format!("when {}", crate::words::say(told.sizes))
        };
        let checked = report
            .rests_on
            .decided(&format!("{sizes}, the image of a move is a move, and {spoils}"));
        report.proof.step(
            lead(told.sizes),
            format!(
                "{after} is its own image{but}. Suppose that it is so when the opponent moves. \
                 Before that move, its image was legal for the copier, since the rules and the \
                 board look the same in the mirror.{} What the move has changed is never in the way \
                 of its image.{known} So the copier can make it, and each cell that the move has \
                 changed then matches its partner again. {checked}",
                apartness(told, model, decider)
            ),
        );
    }
    write_ending(report, model);
}

/// What parity says of how far a cell is from its image.
fn apartness(told: &Told, model: &BoardModel, decider: &mut Decider) -> String {
    let sizes = model.domain().clone().and(told.sizes.clone());
    let [rows, cols] = model.sides().each_ref().map(|side| {
        [0, 1]
            .into_iter()
            .find(|&parity| decider.follows(&sizes, &(side.clone() % 2).equals(parity)).is_ok())
    });
    let is_word = model.sides()[0].as_number().is_some();
    match (told.mirror.symmetry.flip, rows, cols) {
        (Flip::LeftRight, _, Some(0)) if is_word => " No cell is its own image.",
        (Flip::LeftRight, _, Some(1)) if is_word => " Only the middle cell is its own image.",
        (Flip::HalfTurn, Some(0), Some(0)) => " No cell shares a row or a column with its image.",
        (Flip::HalfTurn, Some(1), Some(1)) => {
            " Only the middle row and the middle column meet their images."
        }
        (Flip::HalfTurn | Flip::TopBottom, Some(0), _) => " No cell shares a row with its image.",
        (Flip::HalfTurn | Flip::LeftRight, _, Some(0)) => {
            " No cell shares a column with its image."
        }
        _ => "",
    }
    .to_owned()
}

fn write_ending(report: &mut Report, model: &BoardModel) {
    let is_lost_for_good = |&old: &u8| {
        let mut later = model.letters().filter(|&new| new != old && model.futures(old).has(new));
        later.clone().next().is_some() && later.all(|new| !model.futures(new).has(old))
    };
    let spent: Vec<_> = model.letters().filter(is_lost_for_good).collect();
    let others_stay =
        model.letters().all(|it| spent.contains(&it) || model.futures(it).only().is_some());
    let why = match spent[..] {
        [only] if others_stay => {
            let only = letter(model, only);
            format!("Each move changes some {only} to another letter, and no move brings a {only} back.")
        }
        _ => "Each move changes some cell in a way that no later moves can undo, and there are only so many cells and letters.".to_owned(),
    };
    let endings = match model.played().book.endings.is_empty() {
        true => String::new(),
        false => format!(
            " {}",
            report.rests_on.decided("no ending of the rules goes against the copier")
        ),
    };
    report.proof.step(
        "Play ends.",
        format!("{why} So play ends, and the copier, who always has a move, wins.{endings}"),
    );
}
