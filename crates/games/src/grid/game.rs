//! What a game on a grid must say of itself, and what it may.

use std::cmp::Ordering;

use grundy_core::{Budget, Player, Result};
use grundy_search::{Atlas, Judgement, Slice, Temper};

use super::{Bits, Layout, Letters, Symmetry};

/// What a picture shows. Any other cell is a wall.
#[derive(Clone, Copy)]
pub struct Marks<B> {
    pub empty: B,
    pub left: B,
    pub right: B,
}

/// A game whose positions are `N` planes. It must give its name and its moves, which
/// may depend on the planes' shapes but not on where they lie in the layout. The other
/// methods are those of [`grundy_search::Ruleset`], and change only the speed or the wording.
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
    /// Up to this size, a partizan component is replaced by its value.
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

pub type Start<B, const N: usize> = std::result::Result<[B; N], (B, &'static str)>;
