//! A [`GridGame`] as a [`Ruleset`].

use std::cmp::Ordering;
use std::marker::PhantomData;

use grundy_core::{Budget, Error, Player, Result};
use grundy_draw::Picture;
use grundy_search::{Atlas, BoardMove, Judgement, Ruleset, Slice, Temper};

use super::{Bits, GridGame, Layout, Marks, cell_name, picture_of_lines};

/// The options of one position may take this many bytes.
const MAX_OPTION_BYTES: usize = 64 << 20;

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

/// A [`GridGame`] on a board of one size.
pub struct OnGrid<G, B, const N: usize> {
    pub(super) layout: Layout<B>,
    pub(super) rows: u32,
    pub(super) cols: u32,
    pub(super) game: PhantomData<fn() -> G>,
}

impl<G, B, const N: usize> PartialEq for OnGrid<G, B, N> {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> OnGrid<G, B, N> {
    pub(super) fn cell(&self, row: u32, col: u32) -> B {
        B::only(row * self.layout.stride + col)
    }

    pub(super) fn row_and_col(&self, cell: B) -> (u32, u32) {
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

    fn small_size(&self) -> Option<u32> {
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
