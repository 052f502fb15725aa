//! What all games on a grid share. A position is a few sets of cells, its
//! planes; a game says how they move, and [`OnGrid`] makes it a [`Ruleset`].

mod bits;
#[cfg(test)]
mod example;
mod layout;
mod read;
mod symmetry;

use std::cmp::Ordering;
use std::marker::PhantomData;

use grundy_core::{Budget, Error, Player, Result};
use grundy_draw::{Grid, Picture, Square};
use grundy_search::{Atlas, BoardMove, Judgement, Ruleset, Slice, Temper};

pub use bits::{Bits, Wide};
pub use layout::{Layout, Lines, grow, layout_size, pieces};
pub use read::{Drawing, Letters, build};
pub use symmetry::{Frame, Symmetry};

/// The options of one position may take this many bytes.
const MAX_OPTION_BYTES: usize = 64 << 20;

/// What a picture shows. Any other cell is a wall.
#[derive(Clone, Copy)]
pub struct Marks<B> {
    pub empty: B,
    pub left: B,
    pub right: B,
}

/// A game whose positions are `N` planes. It must give its name and its moves, which
/// may depend on the planes' shapes but not on where they lie in the layout. The other
/// methods are those of [`Ruleset`], and change only the speed or the wording.
///
/// By default, one plane is the empty cells; two are Left's stones and Right's; and
/// three are the empty cells and those stones. A cell in no plane is a wall.
pub trait GridGame<const N: usize>: 'static {
    const NAME: &'static str;
    const IS_IMPARTIAL: bool = false;
    const TEMPER: Temper = Temper::Unknown;
    const LETTERS: Letters = if N == 1 { Letters::CELLS } else { Letters::STONES };
    /// The letters that fill a board of a given size, in turn. With none, it needs a picture.
    const FILL: &'static [char] = &['.'];
    /// Completes "`NAME` takes …".
    const TAKES: &'static str = match N {
        1 => "rows and columns, or a picture of `.` and `#`",
        _ => "rows and columns, or a picture of `.`, `X`, `O` and `#`",
    };
    const SYMMETRY: Symmetry = Symmetry::None;
    /// Up to this size, a component is replaced by its value.
    const SMALL_SIZE: u32 = 8;
    const TRUSTS_GLANCE: bool = false;
    const HAS_SLICES: bool = false;

    /// Gives `emit` each move: the single cells that it touches, and its result.
    fn moves<B: Bits>(
        layout: &Layout<B>,
        planes: &[B; N],
        player: Player,
        emit: &mut impl FnMut(&[B], [B; N]) -> Result<()>,
    ) -> Result<()>;

    /// The position in a picture, or a cell that cannot be so, and why.
    fn start<B: Bits>(_: &Layout<B>, Marks { empty, left, right }: Marks<B>) -> Start<B, N> {
        let mut planes = [empty, left, right].into_iter().skip(usize::from(N == 2));
        Ok([(); N].map(|()| planes.next().unwrap_or(B::NONE)))
    }

    /// `board` is the whole rectangle.
    fn marks<B: Bits>(planes: &[B; N], board: B) -> Marks<B> {
        let plane = |index: usize| planes.get(index).copied().unwrap_or(B::NONE);
        match planes[..] {
            [left, right] => Marks { empty: board & !left & !right, left, right },
            _ => Marks { empty: plane(0), left: plane(1), right: plane(2) },
        }
    }

    /// A move in words, from the names of the cells that it touches.
    fn words(_: Player, cells: &[String]) -> String {
        format!("play {}", cells.join(", "))
    }

    fn components<B: Bits>(_: &Layout<B>, planes: &[B; N], out: &mut Vec<[B; N]>) {
        out.push(*planes);
    }

    #[inline(always)]
    fn components_after<B: Bits>(
        layout: &Layout<B>,
        _component: &[B; N],
        option: &[B; N],
        out: &mut Vec<[B; N]>,
    ) {
        Self::components(layout, option, out);
    }

    fn negative<B: Bits>(_: &Layout<B>, _planes: &[B; N]) -> Option<[B; N]> {
        None
    }

    fn take_free_moves<B: Bits>(_planes: &mut [B; N]) -> i32 {
        0
    }

    /// A game that tells it is trusted to end.
    fn size<B: Bits>(_planes: &[B; N]) -> Option<u32> {
        None
    }

    fn leaning<B: Bits>(_layout: &Layout<B>, _planes: &[B; N]) -> Ordering {
        Ordering::Equal
    }

    fn judge<B: Bits>(_layout: &Layout<B>, _planes: &[B; N], _mover: Player) -> Judgement {
        Judgement::NONE
    }

    #[inline(always)]
    fn glance<B: Bits>(layout: &Layout<B>, planes: &[B; N], mover: Player) -> Judgement {
        Self::judge(layout, planes, mover)
    }

    fn obvious_nimber<B: Bits>(_layout: &Layout<B>, _planes: &[B; N]) -> Option<u32> {
        None
    }

    /// `board` is the rows and columns of the one that was given.
    fn atlas<B: Bits>(
        _: &Layout<B>,
        _board: (u32, u32),
        _bytes: [usize; 2],
        _: &Budget,
    ) -> Result<Option<Box<dyn Atlas>>> {
        Ok(None)
    }

    /// Appends the options, if it can put the likeliest first.
    fn ordered_options<B: Bits>(
        _: &Layout<B>,
        _: &[B; N],
        _: Player,
        _out: &mut Vec<[B; N]>,
    ) -> bool {
        false
    }

    fn slices<B: Bits>(
        _layout: &Layout<B>,
        _planes: &[B; N],
        _player: Player,
        _allowance: u32,
        _out: &mut Vec<Slice<[B; N]>>,
    ) -> usize {
        0
    }
}

/// Inlines `work` into its caller, which may have chosen faster instructions; but not for
/// wide boards, whose many copies would be slow to compile, nor for a browser to download.
#[inline(always)]
fn hot<B: Bits, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if B::WIDTH <= 128 && !cfg!(target_family = "wasm") { work() } else { apart(work) }
}

pub type Start<B, const N: usize> = std::result::Result<[B; N], (B, &'static str)>;

/// Puts `player`'s set first, given Left's and Right's; and back again.
#[inline]
pub fn own_first<T>(player: Player, left: T, right: T) -> (T, T) {
    match player {
        Player::Left => (left, right),
        Player::Right => (right, left),
    }
}

/// A [`GridGame`] on a board of one size.
pub struct OnGrid<G, B, const N: usize> {
    layout: Layout<B>,
    rows: u32,
    cols: u32,
    game: PhantomData<fn() -> G>,
}

impl<G, B, const N: usize> PartialEq for OnGrid<G, B, N> {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> OnGrid<G, B, N> {
    fn cell(&self, row: u32, col: u32) -> B {
        B::only(row * self.layout.stride + col)
    }

    fn row_and_col(&self, cell: B) -> (u32, u32) {
        (cell.first() / self.layout.stride, cell.first() % self.layout.stride)
    }

    /// The rows of the picture, as letters.
    fn lines(&self, planes: &[B; N]) -> Vec<String> {
        let line = |row| B::lowest(self.cols).raised(row * self.layout.stride);
        let board = (0..self.rows).fold(B::NONE, |board, row| board | line(row));
        let Marks { empty, left, right } = G::marks(planes, board);
        let (left_letter, right_letter) = G::LETTERS.pieces.unwrap_or(('X', 'O'));
        let letter = |cell: B| {
            let kinds = [(empty, '.'), (left, left_letter), (right, right_letter)];
            kinds.iter().find(|(cells, _)| cells.meets(cell)).map_or('#', |kind| kind.1)
        };
        let line = |row| (0..self.cols).map(|col| letter(self.cell(row, col))).collect();
        (0..self.rows).map(line).collect()
    }

    /// Gives `emit` the moves, unless they are too many to hold.
    #[inline]
    fn each_move(
        &self,
        planes: &[B; N],
        player: Player,
        mut emit: impl FnMut(&[B], [B; N]),
    ) -> Result<()> {
        let mut room = MAX_OPTION_BYTES / size_of::<[B; N]>();
        G::moves(&self.layout, planes, player, &mut |touched, to| {
            room = room.checked_sub(1).ok_or_else(|| {
                Error::unsettled(format!("this {} board has too many moves to list", G::NAME))
            })?;
            emit(touched, to);
            Ok(())
        })
    }

    /// How many bits a plane takes when packed: a divisor or a multiple of 64.
    #[inline(always)]
    fn plane_bits(&self) -> u32 {
        match self.layout.stride * self.layout.height {
            ..=32 => 32,
            _ if B::WIDTH <= 128 => B::WIDTH,
            cells => cells.next_multiple_of(64),
        }
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Ruleset for OnGrid<G, B, N> {
    type Position = [B; N];
    const IS_BITWISE: bool = B::WIDTH <= 128;

    #[inline]
    fn options(&self, planes: &[B; N], player: Player, out: &mut Vec<[B; N]>) -> Result<()> {
        self.each_move(planes, player, |_, to| out.push(to))
    }

    fn moves(&self, planes: &[B; N], player: Player) -> Result<Vec<BoardMove<[B; N]>>> {
        let mut moves = Vec::new();
        self.each_move(planes, player, |touched, to| {
            let places = touched.iter().map(|&cell| self.row_and_col(cell));
            let names: Vec<String> = places.clone().map(|(row, col)| cell_name(row, col)).collect();
            let cells = places.map(|(row, col)| (row * self.cols + col) as usize).collect();
            moves.push(BoardMove { words: G::words(player, &names), cells, to });
        })?;
        Ok(moves)
    }

    fn text(&self, planes: &[B; N]) -> String {
        let lines = self.lines(planes);
        if G::LETTERS.pieces.is_none() && lines.iter().all(|line| !line.contains('#')) {
            return format!("{}({}, {})", G::NAME, self.rows, self.cols);
        }
        format!("{}(\"{}\")", G::NAME, lines.join("|"))
    }

    fn picture(&self, planes: &[B; N]) -> Picture {
        picture_of_lines(&self.lines(planes))
    }

    fn temper(&self) -> Temper {
        G::TEMPER
    }

    fn is_impartial(&self) -> bool {
        G::IS_IMPARTIAL
    }

    #[inline(always)]
    fn sensible_options(
        &self,
        planes: &[B; N],
        player: Player,
        out: &mut Vec<[B; N]>,
    ) -> Result<()> {
        let is_done = hot::<B, _>(
            #[inline(always)]
            || G::ordered_options(&self.layout, planes, player, out),
        );
        if is_done { Ok(()) } else { self.options(planes, player, out) }
    }

    #[inline(always)]
    fn components(&self, planes: &[B; N], out: &mut Vec<[B; N]>) -> Result<()> {
        hot::<B, _>(
            #[inline(always)]
            || G::components(&self.layout, planes, out),
        );
        Ok(())
    }

    #[inline(always)]
    fn components_after(
        &self,
        component: &[B; N],
        option: &[B; N],
        out: &mut Vec<[B; N]>,
    ) -> Result<()> {
        hot::<B, _>(
            #[inline(always)]
            || G::components_after(&self.layout, component, option, out),
        );
        Ok(())
    }

    #[inline(always)]
    fn canonical(&self, planes: [B; N]) -> [B; N] {
        hot::<B, _>(
            #[inline(always)]
            || self.layout.least_image(planes, G::SYMMETRY),
        )
    }

    #[inline]
    fn negative(&self, planes: &[B; N]) -> Option<[B; N]> {
        G::negative(&self.layout, planes)
    }

    #[inline]
    fn take_free_moves(&self, planes: &mut [B; N]) -> i32 {
        G::take_free_moves(planes)
    }

    #[inline(always)]
    fn size(&self, planes: &[B; N]) -> Option<u32> {
        G::size(planes)
    }

    #[inline(always)]
    fn judge(&self, planes: &[B; N], mover: Player) -> Judgement {
        hot::<B, _>(
            #[inline(always)]
            || G::judge(&self.layout, planes, mover),
        )
    }

    #[inline(always)]
    fn glance(&self, planes: &[B; N], mover: Player) -> Judgement {
        hot::<B, _>(
            #[inline(always)]
            || G::glance(&self.layout, planes, mover),
        )
    }

    #[inline(always)]
    fn judge_impartial(&self, planes: &[B; N]) -> Judgement {
        if G::IS_IMPARTIAL { self.judge(planes, Player::Left) } else { Judgement::NONE }
    }

    #[inline(always)]
    fn obvious_nimber(&self, planes: &[B; N]) -> Option<u32> {
        hot::<B, _>(
            #[inline(always)]
            || G::obvious_nimber(&self.layout, planes),
        )
    }

    fn atlas(&self, bytes: [usize; 2], budget: &Budget) -> Result<Option<Box<dyn Atlas>>> {
        G::atlas(&self.layout, (self.rows, self.cols), bytes, budget)
    }

    fn trusts_glance(&self) -> bool {
        G::TRUSTS_GLANCE
    }

    fn has_slices(&self) -> bool {
        G::HAS_SLICES
    }

    #[inline(always)]
    fn slices(
        &self,
        planes: &[B; N],
        player: Player,
        allowance: u32,
        out: &mut Vec<Slice<[B; N]>>,
    ) -> usize {
        hot::<B, _>(
            #[inline(always)]
            || G::slices(&self.layout, planes, player, allowance, out),
        )
    }

    fn small_size(&self, _is_impartial: bool) -> Option<u32> {
        Some(G::SMALL_SIZE)
    }

    #[inline]
    fn leaning(&self, planes: &[B; N]) -> Ordering {
        G::leaning(&self.layout, planes)
    }

    fn plays_like(&self, other: &Self) -> bool {
        self.layout == other.layout
    }

    #[inline(always)]
    fn packed_words(&self) -> usize {
        if N == 1 && B::WIDTH == 64 { 1 } else { (N * self.plane_bits() as usize).div_ceil(64) }
    }

    #[inline(always)]
    fn pack(&self, planes: &[B; N], out: &mut Vec<u64>) {
        match self.plane_bits() {
            _ if N == 1 && B::WIDTH == 64 => out.push(planes[0].word(0)),
            32 => {
                out.extend(planes.chunks(2).map(|pair| {
                    pair.iter().rev().fold(0, |word, plane| word << 32 | plane.word(0))
                }))
            }
            bits => {
                planes.iter().for_each(|plane| out.extend((0..bits / 64).map(|at| plane.word(at))))
            }
        }
    }

    #[inline]
    fn unpack(&self, words: &[u64]) -> Option<[B; N]> {
        let count = self.plane_bits() as usize / 64;
        Some(std::array::from_fn(|plane| match count {
            0 => B::from_word(words[plane / 2] >> (plane % 2 * 32) & u64::from(u32::MAX)),
            _ => (0..count).fold(B::NONE, |cells, at| {
                cells | B::from_word(words[plane * count + at]).raised(64 * at as u32)
            }),
        }))
    }
}

/// What a letter of a picture shows.
pub fn square(letter: char) -> Square {
    match letter {
        '.' => Square::Empty,
        'X' => Square::Stone(Player::Left),
        'O' => Square::Stone(Player::Right),
        'T' => Square::Piece(letter, Some(Player::Left)),
        'F' => Square::Piece(letter, Some(Player::Right)),
        _ => Square::Blocked,
    }
}

pub fn picture_of_lines(lines: &[String]) -> Picture {
    let cols = lines.first().map_or(1, String::len);
    Picture::Grid(Grid { cols, squares: lines.concat().chars().map(square).collect() })
}

pub fn cell_name(row: u32, col: u32) -> String {
    Grid::cell_name(row as usize, col as usize)
}

#[cfg(test)]
mod tests {
    use grundy_core::{Budget, Span};
    use grundy_search::{BoardSolver, ValueSolver};
    use grundy_values::Arena;

    use super::*;

    /// The example has the moves of Snort on a grid, which shares no code with it.
    #[test]
    fn a_game_that_gives_only_its_moves_is_solved() {
        let (arena, budget) = (&mut Arena::new(), &Budget::default());
        for picture in ["...|...", "X..|...|..O", ".#.|...|X..", "......."] {
            let [own, known] = [&example::ENTRY, &crate::snort::ENTRY].map(|entry| {
                let board = entry.build(&[picture.into()], Span::default()).unwrap();
                let (boards, solver) = ([board.clone()], &mut BoardSolver::new());
                (
                    ValueSolver::new().value(&board, arena, budget).unwrap(),
                    solver.outcome(&board.clone().into(), arena, budget).unwrap(),
                    solver.grundy(&[board.impartial()], budget).unwrap(),
                    Player::BOTH.map(|player| solver.wins_misere(&boards, player, budget).unwrap()),
                )
            });
            assert_eq!(own, known, "{picture}");
        }
        let board = example::ENTRY.build(&[1.into(), 2.into()], Span::default()).unwrap();
        let first = &board.moves(Player::Left).unwrap()[0];
        assert_eq!((&*first.words, &*first.to.text()), ("play a1", "aloof(\"X.\")"));
    }
}
