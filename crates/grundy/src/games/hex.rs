//! Hex, which ends when a player connects, and has a solver of its own.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::path::Path;

use grundy_calc::GameCall;
use grundy_core::{Budget, Error, Player, Result, Span};
use grundy_draw::Picture;
use grundy_expr::Argument;
use grundy_hex::{Cell, HexSolver, MAX_SIDE, Method, Quality, Record};
use grundy_kernel::LibraryGame;
use grundy_search::Wanted;
use grundy_values::Arena;
use grundy_walk::Verdict;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::analysis::{Analyst, Basis, Finding, Reason, Reply, Tables, Valued};
use crate::catalogue::Catalogue;
use crate::family::{Family, Listing, Twist, Written};
use crate::part::{Endings, Part, PartMove, PartMoves, Playable};
use crate::position::Position;

pub(super) struct Hex;

#[derive(PartialEq, Eq, Hash)]
enum HexBoard {
    Held(grundy_hex::Position),
    /// An empty one of so many rows and columns, too large to hold.
    Vast([BigInt; 2]),
}

impl Family for Hex {
    fn listing(&self) -> Listing {
        Listing::built_in(
            "hex",
            "a size, or rows and columns, then perhaps moves; or a picture",
            "The players place a stone in turn. Left wins by joining top and bottom, and Right by joining left and right.",
            "hex(5, \"c3 b4\")",
            false,
        )
    }

    /// `hex(7)`, `hex(5, 7)`, either with moves, or a picture.
    fn position(&self, call: &GameCall, _: Span, _: Twist, _: &mut Tables) -> Result<Written> {
        let arguments = &call.arguments;
        Argument::refuse_names(arguments)?;
        let is_number =
            |argument: &&Argument| !argument.is_text() && !argument.text.starts_with('[');
        let sides = arguments.iter().take_while(is_number).map(Argument::number);
        let sides = sides.collect::<Result<Vec<_>>>()?;
        let misfit = || {
            Error::bad_input(
                "`hex` takes a size, or rows and columns, then perhaps moves; or a picture",
            )
            .with_help("for example, hex(7, \"a1 d4\") or hex(\"X..|.O.|...\")")
        };
        let texts = arguments[sides.len()..].iter().map(|argument| match argument.is_text() {
            true => Ok(argument.text.as_str()),
            false => Err(misfit().at(argument.span)),
        });
        // A shell's separate words are one space apart, as they are in `text`.
        let text = texts.collect::<Result<Vec<_>>>()?.join(" ");
        let start = arguments.get(sides.len()).map_or(0, |argument| argument.span.start);
        let board = match &sides[..] {
            [] if !text.is_empty() => grundy_hex::Position::from_picture(&text),
            [rows] | [rows, _] => {
                let cols = &sides[sides.len() - 1];
                if text.is_empty()
                    && rows.min(cols).is_positive()
                    && *rows.max(cols) > MAX_SIDE.into()
                {
                    return Ok(HexBoard::Vast([rows.clone(), cols.clone()]).written(None));
                }
                let side = |side: &BigInt| side.max(&BigInt::ZERO).to_usize().unwrap_or(usize::MAX);
                grundy_hex::Position::from_moves(side(rows), side(cols), &text)
            }
            _ => Err(misfit()),
        };
        let board = board.map_err(|error| error.shifted(start))?;
        let to_move = (!sides.is_empty() && !board.is_blank()).then(|| board.turn_by_count());
        Ok(HexBoard::Held(board).written(to_move))
    }

    fn read_record(&self, path: &Path, catalogue: &Catalogue) -> Result<Option<Written>> {
        let name = path.to_string_lossy();
        // The second ending is Little Golem's.
        if ![".sgf", ".hsgf"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending)) {
            return Ok(None);
        }
        let text = catalogue.read_file(path)?;
        let record = grundy_hex::sgf::read(&text).map_err(|error| error.in_file(&name))?;
        Ok(Some(HexBoard::Held(record.position().clone()).written(Some(record.to_move()))))
    }

    fn theorem(&self) -> Option<LibraryGame> {
        Some(LibraryGame::Hex)
    }

    fn is_sized_as_board(&self) -> bool {
        true
    }
}

impl HexBoard {
    fn written(self, to_move: Option<Player>) -> Written {
        let refusal = Error::bad_input("Hex cannot be part of a sum or of another game")
            .with_help("it ends when a player connects, and not when the moves run out");
        Written {
            to_move,
            stands_alone: Some(refusal),
            refuses_twists: true,
            ..Part::new(self).into()
        }
    }

    fn held(&self) -> Option<&grundy_hex::Position> {
        if let Self::Held(board) = self { Some(board) } else { None }
    }

    /// For an empty board, how its rows compare with its columns.
    fn blank_shape(&self) -> Option<Ordering> {
        match self {
            Self::Held(board) => board.is_blank().then(|| board.rows().cmp(&board.cols())),
            Self::Vast([rows, cols]) => Some(rows.cmp(cols)),
        }
    }
}

fn stone(board: &grundy_hex::Position, player: Player, cell: Cell) -> PartMove {
    PartMove {
        words: cell.to_string(),
        cells: vec![cell.row() * board.cols() + cell.col()],
        to: vec![Part::new(HexBoard::Held(board.after(player, cell)))],
    }
}

impl Playable for HexBoard {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(match self {
            Self::Held(board) => board.to_string(),
            Self::Vast([rows, cols]) if rows == cols => format!("hex({rows})"),
            Self::Vast([rows, cols]) => format!("hex({rows}, {cols})"),
        })
    }

    fn moves(&self, player: Player, _: &mut Arena, _: &Budget) -> Result<PartMoves> {
        let board = self.held().cloned().ok_or_else(|| {
            Error::unsettled(format!("Hex is played on at most {MAX_SIDE} × {MAX_SIDE}"))
        })?;
        Ok(Box::new(
            board.legal_moves().into_iter().map(move |cell| Ok(stone(&board, player, cell))),
        ))
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn endings(&self) -> Option<&dyn Endings> {
        Some(self)
    }

    fn shortcut(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        let (wins, method) = match (self.blank_shape(), self.held()) {
            _ if sum.misere => return Ok(None),
            (Some(shape), _) => {
                let (outcome, method) = grundy_hex::empty_board(shape);
                (outcome.first_wins(mover), method)
            }
            (None, Some(board)) => {
                let solved =
                    analyst.tables.of::<HexSolver>().solve(board, mover, analyst.budget)?;
                (solved.wins, solved.method)
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Finding::new(wins, method)))
    }

    fn reply(
        &self,
        sum: &Position,
        mover: Player,
        has_swap_rule: bool,
        analyst: &mut Analyst,
    ) -> Result<Option<Reply>> {
        let Some(board) = self.held().filter(|_| !sum.misere) else { return Ok(None) };
        let mut record = Record::new(board.clone(), mover);
        let solver = analyst.tables.of::<HexSolver>();
        let choice = solver.choose_move(&record, mover, has_swap_rule, analyst.budget)?;
        let made = match choice.turn {
            grundy_hex::HexMove::Stone(cell) => stone(board, mover, cell),
            swap => {
                record.play(mover, swap)?;
                let to = vec![Part::new(Self::Held(record.position().clone()))];
                PartMove { words: swap.to_string(), cells: Vec::new(), to }
            }
        };
        let prospect = match choice.quality {
            Quality::Winning => Some(Verdict::Win),
            Quality::Losing => Some(Verdict::Loss),
            Quality::Guess => None,
        };
        Ok(Some(Reply { made: sum.making(0, made, analyst.arena, analyst.budget)?, prospect }))
    }

    fn value(&self, _: &mut Analyst) -> Result<Option<Valued>> {
        Err(Error::bad_input("Hex has no value, as it cannot be part of a sum")
            .with_help("`solve` tells who wins it"))
    }

    fn picture(&self, marks: &[(usize, char)]) -> Option<Picture> {
        let board = self.held()?;
        let on_cell = |&(at, letter)| Some((board.cells().nth(at)?, letter));
        Some(board.picture(&marks.iter().filter_map(on_cell).collect::<Vec<_>>()))
    }

    fn is_played_by_cell(&self) -> bool {
        self.held().is_some()
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.held().filter(|board| !board.is_blank())?.turn_by_count())
    }

    #[cfg(feature = "cli")]
    fn record(&self, first: Player) -> Option<Box<dyn crate::part::Record>> {
        Some(Box::new(Record::new(self.held()?.clone(), first)))
    }
}

impl Endings for HexBoard {
    fn ending(&self, mover: Player) -> Result<Option<Verdict>> {
        let winner = self.held().and_then(|board| board.winner());
        Ok(winner.map(|winner| Verdict::from_wins(winner == mover)))
    }

    fn may_draw(&self) -> bool {
        false
    }

    fn goal(&self, misere: bool) -> String {
        let goal = if misere {
            "Whoever joins their own edges loses."
        } else {
            "Left (X) joins top and bottom, and Right (O) left and right. Type a cell, such as b2."
        };
        goal.to_owned()
    }

    fn lines(&self) -> Result<Vec<Vec<usize>>> {
        Ok(Vec::from_iter(self.held().and_then(shortest_chain)))
    }
}

/// The winner's, from one edge to the other.
fn shortest_chain(board: &grundy_hex::Position) -> Option<Vec<usize>> {
    const STEPS: [(isize, isize); 6] = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];
    let winner = board.winner()?;
    let index = |cell: Cell| cell.row() * board.cols() + cell.col();
    let way_left = |cell: Cell| match winner {
        Player::Left => (cell.row(), board.rows() - 1 - cell.row()),
        Player::Right => (cell.col(), board.cols() - 1 - cell.col()),
    };
    let is_own = |cell: &Cell| board.stone(*cell) == Some(winner);
    let starts = board.cells().filter(|&cell| way_left(cell).0 == 0).filter(is_own);
    let mut chains: VecDeque<_> = starts.map(|cell| (cell, Vec::new())).collect();
    let mut seen = HashSet::new();
    while let Some((cell, mut chain)) = chains.pop_front() {
        chain.push(index(cell));
        if way_left(cell).1 == 0 {
            return Some(chain);
        }
        let beside = STEPS.into_iter().filter_map(|(down, right)| {
            board.cell_at(
                cell.row().checked_add_signed(down)?,
                cell.col().checked_add_signed(right)?,
            )
        });
        let new = beside.filter(is_own).filter(|&next| seen.insert(index(next)));
        chains.extend(new.map(|next| (next, chain.clone())));
    }
    None
}

impl Basis for Method {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let solver = analyst.tables.of::<HexSolver>();
        let (board, cells) = match (sum.parts[0].downcast().and_then(HexBoard::held), wanted) {
            (Some(board), Wanted::All) => {
                (board, solver.winning_moves(board, mover, analyst.budget)?)
            }
            (Some(board), Wanted::One) => {
                (board, Vec::from_iter(solver.solve(board, mover, analyst.budget)?.winning_move))
            }
            (None, Wanted::All) => return analyst.by_trial(sum, [0], mover, wanted),
            (None, Wanted::One) => return Ok(Vec::new()),
        };
        Ok(cells.into_iter().map(|cell| (0, stone(board, mover, cell))).collect())
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let argument = match self {
            Self::Search => return Ok(Reason::Search { method: self.to_string() }),
            Self::Stealing => {
                return Ok(Reason::Stealing(
                    "If the second player had a winning strategy, the first could place any stone \
                     and then follow it, since an extra stone never hurts (`grundy prove hex`).",
                ));
            }
            Self::Pairing => {
                "The player with the shorter way wins by pairing the cells, and answering each \
                 stone on its partner (`grundy prove hex`)."
            }
            Self::GameOver => "The winner's edges are joined.",
        };
        Ok(Reason::Argument { method: self.to_string(), sentences: vec![argument.to_owned()] })
    }
}

#[cfg(feature = "cli")]
impl crate::part::Record for Record {
    fn play(&mut self, typed: &str, has_swap_rule: bool) -> Result<String> {
        use grundy_hex::HexMove::{Stone, SwapPieces, SwapSides};
        let turn = grundy_hex::HexMove::read(typed, self.position())?;
        let may_swap = has_swap_rule && self.can_swap();
        if !(matches!(turn, Stone(_)) || may_swap && matches!(turn, SwapSides | SwapPieces)) {
            return Err(Error::bad_input(format!("`{turn}` is not allowed now"))
                .with_help("type a cell, such as b2"));
        }
        self.play(self.to_move(), turn).map(|()| turn.to_string())
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn turn(&self) -> (Part, Player) {
        (Part::new(HexBoard::Held(self.position().clone())), self.to_move())
    }

    fn can_swap(&self) -> bool {
        self.can_swap()
    }

    fn are_sides_swapped(&self) -> bool {
        self.moves().iter().any(|&(_, turn)| turn == grundy_hex::HexMove::SwapSides)
    }

    fn file(&self) -> String {
        grundy_hex::sgf::write(self)
    }
}
