//! Pairings for a game in which one token walks, and never returns to a cell.

use grundy_core::Player;
use grundy_expr::term::{Cells, Letter, Offset};
use grundy_expr::{Env, Expr, Kind, Operator};
use grundy_kernel::boards::{Argument, BoardModel, Pairing, Pairs, Token, any_cell, each_cell};
use grundy_kernel::{Checked, Decider};
use grundy_rulebook::State;

use super::layouts::{Gap, Layout, Snake, even, repeating};
use super::{Survey, game_at, passable};
use crate::algebra::simplify;

/// The starts that show where the token stands, each with a value for unset parameters.
const SAMPLES: [(usize, usize, u32); 5] =
    [(9, 11, 2), (10, 14, 3), (13, 12, 5), (16, 17, 4), (15, 21, 1)];
/// The side of the board on which its steps are tried, from the centre.
const FIELD: usize = 13;
const LONGEST_BLOCK: usize = 8;
const LARGEST_BLOCK: usize = 18;

impl Survey<'_> {
    pub(super) fn try_walks(&mut self, decider: &mut Decider) -> Checked {
        let model = self.model;
        let Some(token) = token(model)? else { return Ok(()) };
        let winners = &Player::BOTH[..if model.played().is_impartial() { 1 } else { 2 }];
        let all_steps = [steps(&token, Player::Left, model)?, steps(&token, Player::Right, model)?];
        if self.try_onward(&token, &all_steps.concat(), decider)? && winners.len() == 1 {
            return Ok(());
        }
        let [row, col] = any_cell();
        let own_colour = even(token.start[0].clone() + &token.start[1]);
        let is_like_start = even(row + col + &token.start[0] + &token.start[1]);
        let mut first = None;
        for &winner in winners {
            for (pairs, opens, fits) in layouts(&token, &all_steps[winner as usize], model) {
                if first.is_none() {
                    self.borrow_words(&small_words(&token, &own_colour, model), decider)?;
                }
                self.borrow_words(&fits, decider)?;
                let colouring = if opens { is_like_start.clone() } else { is_like_start.negated() };
                // Only a snake leaves cells out, or is followed one way.
                let is_snake = matches!(Layout::of(&pairs, Some(&token), model), Layout::Snake(_));
                for reach in [None].into_iter().chain(is_snake.then_some(Some(colouring))) {
                    let (token, pairs) = (token.clone(), pairs.clone());
                    let pairing = Pairing { token, winner, opens, pairs, reach };
                    let tried = self.consider(Argument::Pairing(pairing), decider);
                    passable(tried.clone())?;
                    first.get_or_insert(tried);
                }
            }
        }
        self.note("a pairing fails", first.unwrap_or(Ok(())))
    }
}

/// What the sizes may turn on: a board of one line, and the token's place.
fn small_words(token: &Token, colour: &Expr, model: &BoardModel) -> Expr {
    let sides = model.sides().iter().zip(&token.start);
    let words = sides.flat_map(|(side, at)| {
        [
            side.clone().equals(1),
            side.clone().at_least(at),
            at.clone().at_least(1),
            even(at.clone()),
        ]
    });
    // In the centre, its colour goes by the sides' remainders by 4.
    let is_halved = |at: &Expr| matches!(at.kind, Kind::Binary(Operator::Divide, ..));
    let halved = model.sides().iter().zip(&token.start).filter(|it| is_halved(it.1));
    let quarters = halved.flat_map(|(side, _)| [1, 3].map(|rest| (side.clone() % 4).equals(rest)));
    let words = words.chain(quarters).chain([colour.clone()]).map(|word| simplify(&word));
    Expr::any(words.filter(|word| !word.free_names().is_empty()).flat_map(|it| [it.negated(), it]))
}

/// Each pairing, whether it is the first player's, and what the sides must then be.
fn layouts(token: &Token, steps: &[Offset], model: &BoardModel) -> Vec<(Pairs, bool, Expr)> {
    let is_word = model.is_word();
    let suits = |snake: &Snake| {
        let along = if snake.is_by_rows { (0, 1) } else { (1, 0) };
        let has_patch = !matches!(snake.gap, Gap::Beside(_)) || steps.contains(&(1, -1));
        steps.contains(&along) && has_patch && (snake.is_by_rows || !is_word)
    };
    // A snake that can be followed all the way comes first.
    let mut snakes: Vec<Snake> = Snake::all().filter(suits).collect();
    snakes.sort_by_key(|it| !steps.contains(if it.is_by_rows { &(0, -1) } else { &(-1, 0) }));
    let snake = |it: Snake| (it.pairs(token, model), it.gap == Gap::None, true.into());
    let mut all: Vec<_> = snakes.into_iter().map(snake).collect();

    let sides = || 1..=LONGEST_BLOCK;
    let mut shapes: Vec<_> =
        sides().flat_map(|rows| sides().map(move |cols| (rows, cols))).collect();
    shapes.retain(|&(rows, cols)| rows * cols <= LARGEST_BLOCK && (rows == 1 || !is_word));
    shapes.sort_by_key(|(rows, cols)| rows * cols);
    let mut blocks: Vec<(usize, usize)> = Vec::new();
    for (rows, cols) in shapes {
        let mut ways = vec![None; rows * cols];
        let is_new = blocks.iter().all(|it| rows % it.0 != 0 || cols % it.1 != 0);
        if is_new && (rows * cols) % 2 == 0 && tile(&mut ways, cols, steps) {
            blocks.push((rows, cols));
            let sides = model.sides().iter().zip([rows, cols]).filter(|it| it.1 > 2);
            let fits = Expr::all(sides.map(|(side, length)| (side.clone() % length).equals(0)));
            all.push((repeating((rows, cols), &ways), true, fits));
        }
    }
    all
}

/// Pairs the rest of a block's cells, by steps that can be taken both ways.
fn tile(ways: &mut [Option<Offset>], cols: usize, steps: &[Offset]) -> bool {
    let Some(cell) = ways.iter().position(Option::is_none) else { return true };
    for &(down, right) in steps.iter().filter(|it| steps.contains(&(-it.0, -it.1))) {
        let col = (cell % cols).checked_add_signed(right as isize).filter(|&it| it < cols);
        let row = (cell / cols).checked_add_signed(down as isize);
        let partner = row.zip(col).map(|(row, col)| row * cols + col);
        if let Some(partner) = partner.filter(|&it| it != cell && ways.get(it) == Some(&None)) {
            (ways[cell], ways[partner]) = (Some((down, right)), Some((-down, -right)));
            if tile(ways, cols, steps) {
                return true;
            }
            (ways[cell], ways[partner]) = (None, None);
        }
    }
    false
}

/// The sizes of a sample, as the model names them. Parameters differ from each other.
fn sample(
    (rows, cols, parameter): (usize, usize, u32),
    model: &BoardModel,
) -> ((usize, usize), Env) {
    let mut env = Env::new();
    for (name, more) in model.names().iter().zip(0..) {
        env.set(name, parameter + more);
    }
    let rows = if model.is_word() { 1 } else { rows };
    for (side, length) in model.sides().iter().zip([rows, cols]) {
        side.as_name().into_iter().for_each(|name| env.set(name, length as u32));
    }
    ((rows, cols), env)
}

/// The letter that starts on one cell and that moves write, among many that they overwrite.
fn token(model: &BoardModel) -> Checked<Option<Token>> {
    let mut starts = Vec::new();
    for (shape, env) in SAMPLES.map(|it| sample(it, model)) {
        let letter = |env| Ok(Letter::try_from(model.start().evaluate(&env)?).unwrap_or_default());
        starts.push((each_cell(shape, &env).map(letter).collect::<Checked<Vec<_>>>()?, shape, env));
    }
    let most = |letter: Letter| {
        starts.iter().map(|it| it.0.iter().filter(|&&own| own == letter).count()).max()
    };
    let is_written = |letter: Letter| {
        let mut cases = Player::BOTH.into_iter().flat_map(|player| model.moves(player));
        cases.all(|case| case.writes[usize::from(letter)] != false.into())
    };
    let letter = model.letters().find(|&it| most(it) == Some(1) && is_written(it));
    let Some(letter) = letter else { return Ok(None) };
    let empty = model.letters().filter(|&it| it != letter && model.futures(it).has(letter));
    let start = [0, 1].map(|side| {
        let length = || model.sides()[side].clone();
        let guesses = (1..=12).map(Expr::from).chain((0..8).map(|less| length() - less));
        let guesses = guesses.chain((-3..=4).map(|more| (length() + more) / 2));
        guesses.chain(model.names().iter().map(Expr::name)).map(|it| simplify(&it)).find(|guess| {
            starts.iter().all(|(letters, (_, cols), env)| {
                letters.iter().position(|&it| it == letter).is_none_or(|cell| {
                    guess.evaluate(env) == Ok(([cell / cols, cell % cols][side] + 1).into())
                })
            })
        })
    });
    Ok(match (empty.max_by_key(|&it| most(it)), start) {
        (Some(empty), [Some(row), Some(col)]) => Some(Token { letter, empty, start: [row, col] }),
        _ => None,
    })
}

/// The ways that `player` can take the token in the open, the shortest first.
fn steps(token: &Token, player: Player, model: &BoardModel) -> Checked<Vec<Offset>> {
    let ((rows, cols), env) = sample((FIELD, FIELD, 2), model);
    let game = game_at(model, &env)?;
    let mut letters = vec![token.empty; rows * cols];
    letters[rows * cols / 2] = token.letter;
    let field = Cells { rows, cols, letters: letters.into(), wall: model.alphabet().wall() };
    let options = match game.options(&State::Cells(field), player, rows * cols) {
        Err(error) if !error.is_limit() => Vec::new(),
        options => options?,
    };
    let step = |option: &Vec<State>| {
        let cell = option[0].cells()?.letters.iter().position(|&it| it == token.letter)?;
        Some(((cell / cols) as i64 - (rows / 2) as i64, (cell % cols) as i64 - (cols / 2) as i64))
    };
    let mut steps: Vec<Offset> = options.iter().filter_map(step).collect();
    steps.sort_by_key(|it| it.0.abs() + it.1.abs());
    Ok(steps)
}
