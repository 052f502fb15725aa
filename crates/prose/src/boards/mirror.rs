//! The mirror strategy, and why it wins.

use grundy_expr::Expr;
use grundy_expr::term::Ways;
use grundy_kernel::Decider;
use grundy_kernel::boards::{BoardModel, Flip, Mirror, any_cell, at};
use grundy_logic::Formula;
use grundy_prove::algebra::{Sum, simplify};
use grundy_rulebook::Change;

use super::{described, lead, letter, picture};
use crate::report::Report;
use crate::words::{capitalised, position};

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
    let corners = case.frame.as_ref()?.corners.each_ref().map(|cell| {
        let placed = |it: &Expr| simplify(&it.substitute_all(&case.names, &opening.values));
        cell.each_ref().map(|it| Sum::of(&placed(it)).to_expr())
    });
    let [first, along, down, last] =
        corners.map(|cell| position(&cell[usize::from(model.is_word())..]));
    // Two corners leave the way open only for a pattern that may be turned.
    let line = &model.played().book.moves[case.line];
    let is_turned = !matches!(line.change, Change::Rewrite { ways: Ways::AsWritten, .. });
    Some(match (first == along, first == down) {
        (true, true) => format!("on the cell {first}"),
        (false, false) if is_turned => {
            format!(
                "with its first row from the cell {first} to {along}, and its last cell at {last}"
            )
        }
        _ => format!("on the cells from {first} to {last}"),
    })
}

/// The rule that the opening follows, unless it is the only one.
fn opening_rule(mirror: &Mirror, model: &BoardModel) -> String {
    let (played, moves) = (model.played(), model.moves(mirror.copier));
    let line = mirror.opening.as_ref().map(|it| &played.book.moves[moves[it.case].line]);
    match line.filter(|line| !line.text.contains('`')) {
        Some(line) if played.lines_of(mirror.copier).count() > 1 => {
            let other = if line.mover.is_some() { " or its like" } else { "" };
            format!(" by the rule `{}`{other}", line.text)
        }
        _ => String::new(),
    }
}

/// What the copier does, as an order without its full stop.
pub fn strategy(mirror: &Mirror, model: &BoardModel) -> String {
    let begin = match place(mirror, model) {
        Some(place) => format!(
            "move first{}, in the middle: {place}. Then answer",
            opening_rule(mirror, model)
        ),
        None => "move second, and answer".to_owned(),
    };
    format!("{begin} each move with its image under {}", described(mirror.symmetry, model))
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
    let checked = report.rests_on.decided(
        "in each case below, the image of a move is a move, any opening is legal, and no move that \
         can be made spoils its own image",
    );
    report.proof.step(
        "The idea.",
        format!(
            "Call the winner the copier. Suppose that the board is its own image when the opponent \
             moves. The rules look the same in the mirror too, so just before that move, its image \
             was legal for the copier. Only the move itself could have spoilt that. If it has not, \
             the copier makes the image, and the board is symmetric again. {checked}"
        ),
    );
    for told in mirrors {
        let who =
            if told.is_for_both { String::new() } else { format!("as {}, ", told.mirror.copier) };
        let order = capitalised(&format!("{who}{}.", strategy(told.mirror, model)));
        report.strategy.step(lead(told.sizes), order);
        picture::add(&mut report.strategy, told, model);
        report.proof.step(lead(told.sizes), case(told, model, decider));
    }
    write_ending(report, model);
}

/// Why the board starts symmetric at these sizes, and no move spoils its image.
fn case(told: &Told, model: &BoardModel, decider: &mut Decider) -> String {
    let (mirror, moves) = (told.mirror, model.moves(told.mirror.copier.opponent()));
    let sizes = Formula::from(model.domain().clone().and(told.sizes.clone()));
    let mut holds = |formula: Formula| decider.valid(&sizes.clone().implies(formula)).is_ok();
    if mirror.opening.is_none() && moves.iter().all(|it| holds(it.always(Expr::from(false)))) {
        return "The first player has no move at all.".to_owned();
    }
    let image = mirror.symmetry.flip.image(&any_cell(), model.sides());
    let is_always_spared = moves.iter().all(|case| {
        let spoils = |it| case.writes(it).and(at(case.forbids(mirror.symmetry.letter(it)), &image));
        holds(case.always(!model.somewhere(Formula::any(model.letters().map(spoils)))))
    });
    let (board, ruler) = match mirror.opening {
        Some(_) => ("After the opening, the board", "the opening"),
        None => ("The start", "the board"),
    };
    let but = match mirror.odd(model).is_ok_and(|odd| holds(!model.somewhere(odd))) {
        true => "",
        false => ", but for some cells that we set aside: whatever they become, they bar no reply",
    };
    let spared = match is_always_spared {
        true => "No move writes a letter where that letter would bar the move's image.".to_owned(),
        false => {
            format!("Some moves would spoil their images, but {ruler} has ruled out all of those.")
        }
    };
    format!("{board} is its own image{but}.{} {spared}", apartness(told, model, decider))
}

/// What parity says of how far a cell is from its image.
fn apartness(told: &Told, model: &BoardModel, decider: &mut Decider) -> String {
    let sizes = model.domain().clone().and(told.sizes.clone());
    let [rows, cols] = model.sides().each_ref().map(|side| {
        [0, 1]
            .into_iter()
            .find(|&parity| decider.follows(&sizes, &(side.clone() % 2).equals(parity)).is_ok())
    });
    let is_word = model.is_word();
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
            format!("Each move changes some {only} to another letter, and no move brings one back.")
        }
        _ => "Each move changes some cell in a way that no later moves can undo, and there are only so many cells and letters.".to_owned(),
    };
    let endings = match model.played().book.endings.is_empty() {
        true => String::new(),
        false if model.ends().is_empty() => {
            " A move that loses at once has been counted as no move.".to_owned()
        }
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
