//! A mirror on one small board: the opening, a move, and its image.

use grundy_document::{Block, Document};
use grundy_draw::{Color, Font, Scene, Style};
use grundy_expr::Env;
use grundy_expr::term::Cells;
use grundy_kernel::boards::{BoardModel, Flip, Mirror};
use grundy_prove::boards::game_at;
use grundy_rulebook::State;

use super::mirror::Told;

const SIDE: f64 = 30.0;
/// In the order in which they are tried.
const LENGTHS: [u32; 7] = [7, 6, 5, 4, 8, 3, 2];
const WORD_LENGTHS: [u32; 6] = [9, 10, 11, 12, 7, 8];
const PARAMETERS: [u32; 5] = [3, 2, 4, 1, 5];
const MOST_TRIED: usize = 200;
/// The opening, the opponent's move and the reply.
const MARKS: [(char, Color); 3] =
    [('0', Color::GOLD), ('1', Color::PALE_RED), ('2', Color::PALE_BLUE)];

/// Adds nothing if no small board shows a move.
pub(super) fn add(document: &mut Document, told: &Told, model: &BoardModel) {
    let is_word = model.is_word();
    let lengths = if is_word { &WORD_LENGTHS[..] } else { &LENGTHS };
    let sides = lengths.iter().flat_map(|&rows| lengths.iter().map(move |&cols| [rows, cols]));
    let all = PARAMETERS.iter().flat_map(|&value| sides.clone().map(move |sides| (sides, value)));
    let example = all.into_iter().find_map(|([rows, cols], value)| {
        let mut env = Env::new();
        model.names().iter().for_each(|name| env.set(name, value));
        let env = env.with("rows", rows).with("cols", cols);
        let is_within = model.domain().clone().and(told.sizes.clone()).holds(&env) == Ok(true);
        Some((is_within.then(|| played(told.mirror, model, &env))??, value))
    });
    let Some(((start, marks), value)) = example else { return };
    let size = if is_word {
        format!("${}$ cells", start.cols)
    } else {
        format!("${} × {}$", start.rows, start.cols)
    };
    let settings = model.played().unset().map(|it| format!(" with ${} = {value}$", it.name));
    let opening = if told.mirror.opening.is_some() { "0 is the opening, " } else { "" };
    let caption = format!(
        "On {size}{}, {opening}1 is a move of the opponent's, and 2 is the reply.",
        settings.collect::<String>()
    );
    let shown = |cell: usize| {
        marks[cell].map_or(model.alphabet().shown(start.letters[cell]), |it| MARKS[it].0)
    };
    let line = |row: usize| {
        (0..start.cols)
            .map(|col| shown(row * start.cols + col).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut scene = Scene::new(Document::default().paragraph(&caption).to_plain());
    for (cell, mark) in marks.iter().enumerate() {
        let corner = ((cell % start.cols) as f64 * SIDE, (cell / start.cols) as f64 * SIDE);
        let ground = mark.map_or(Color::SHADE, |it| MARKS[it].1);
        scene.rect(corner, (SIDE, SIDE), Style::filled(ground).outlined(Color::MUTED, 1.0));
        if shown(cell) != '.' {
            let font = if mark.is_some() {
                Font::new(16.0).bold()
            } else {
                Font::new(14.0).color(Color::MUTED)
            };
            scene.text((corner.0 + SIDE / 2.0, corner.1 + SIDE / 2.0), shown(cell), font);
        }
    }
    draw_mirror(
        &mut scene,
        told.mirror.symmetry.flip,
        (start.cols as f64 * SIDE, start.rows as f64 * SIDE),
    );
    document
        .paragraph(caption)
        .add(Block::Sketch { scene, lines: (0..start.rows).map(line).collect() });
}

fn draw_mirror(scene: &mut Scene, flip: Flip, (width, height): (f64, f64)) {
    let (middle, beyond) = ((width / 2.0, height / 2.0), SIDE / 3.0);
    let ends = match flip {
        Flip::LeftRight => [(middle.0, -beyond), (middle.0, height + beyond)],
        Flip::TopBottom => [(-beyond, middle.1), (width + beyond, middle.1)],
        Flip::Diagonal => [(-beyond, -beyond), (width + beyond, height + beyond)],
        Flip::OtherDiagonal => [(width + beyond, -beyond), (-beyond, height + beyond)],
        Flip::HalfTurn | Flip::None => {
            let radius = SIDE * 0.42;
            let point = |step: u8| (f64::from(step) * std::f64::consts::PI / 16.0).sin_cos();
            for sign in [radius, -radius] {
                let arc = (1..16)
                    .map(point)
                    .map(|(sin, cos)| (middle.0 + sign * sin, middle.1 - sign * cos));
                scene.arrow(&arc.collect::<Vec<_>>(), Style::line(Color::GREEN, 1.0));
            }
            return;
        }
    };
    scene.line(&ends, Style::line(Color::GREEN, 2.5).dashed());
}

/// The start, and for each cell the first of three moves that changes it.
fn played(mirror: &Mirror, model: &BoardModel, env: &Env) -> Option<(Cells, Vec<Option<usize>>)> {
    let game = game_at(model, env).ok()?;
    let opened = mirror.opened_board(model, env).ok()?;
    let options = |board: &Cells, player| {
        let options =
            game.options(&State::Cells(board.clone()), player, MOST_TRIED).unwrap_or_default();
        options.concat().iter().filter_map(State::cells).cloned().collect::<Vec<_>>()
    };
    // One off the edge and off the mirror's axis shows most.
    let mut tries = options(&opened, mirror.copier.opponent());
    let place =
        |board: &Cells| board.letters.iter().zip(&*opened.letters).position(|(a, b)| a != b);
    tries.sort_by_key(|board| place(board).map(|at| at.abs_diff(1)));
    let moved = tries.into_iter().next()?;
    let answered = options(&moved, mirror.copier)
        .into_iter()
        .find(|it| mirror.unbalanced(it, &opened, model).is_none())?;
    let start = game.start(opened.rows, opened.cols).ok()?.cells()?.clone();
    let boards = [&start, &opened, &moved, &answered];
    let mark = |cell: usize| {
        boards.windows(2).position(|pair| pair[0].letters[cell] != pair[1].letters[cell])
    };
    let marks = (0..start.letters.len()).map(mark).collect();
    Some((start, marks))
}
