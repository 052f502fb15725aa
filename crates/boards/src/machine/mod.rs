//! The rules as operations on bit planes: the moves of a position, and its ending.

mod check;
mod planes;
mod rewrite;
mod shape;

use grundy_core::{Player, Result};
use grundy_expr::term::Cells;
use grundy_games::{Bits, Frame, Layout, Symmetry, layout_size};
use grundy_rulebook::State;
use grundy_walk::Verdict;

use crate::derive::{Coding, Exchange};
use crate::description::{Description, Place, Upshot};
use check::Check;
pub use planes::{Planes, by_letter, relettered, with_letter};
pub use rewrite::Spot;
pub use shape::{Arm, Shape, ShapeMaker, Sight};

/// With more, deriving would take longer than a small search.
pub const MOST_REWRITES: usize = 1024;

/// How many bits a board takes.
pub fn bits_needed(board: &Cells) -> u32 {
    if !(1..=u128::BITS as usize).contains(&board.letters.len()) {
        return u32::MAX;
    }
    let (height, stride) = layout_size(board.rows as u32, board.cols as u32);
    height * stride
}

pub struct Machine<B> {
    /// In codes, with one for each kind of letter.
    pub rules: Description,
    pub coding: Coding,
    pub shapes: ShapeMaker<B>,
    pub spots: Vec<Spot<B>>,
    legal: Option<Check<B>>,
    endings: Vec<(Check<B>, Upshot)>,
    /// How many planes the kinds take, and how many bits each takes when packed.
    planes: usize,
    plane_bits: u32,
}

impl<B: Bits> Machine<B> {
    /// For `rules` in the codes of `coding`. If they are to serve parts of the board that
    /// have been shifted and turned, then the whole layout is the board.
    pub fn new(rules: Description, coding: Coding, is_shifted: bool) -> Option<Self> {
        let (height, stride) = layout_size(rules.rows, rules.cols);
        let (rows, cols) = if is_shifted { (height, stride) } else { (rules.rows, rules.cols) };
        let mut shapes =
            ShapeMaker::new(Layout::new(height, stride), rows, cols, rules.every_letter());
        let spots = rewrite::spots(&rules.rewrites, &mut shapes)?;
        let legal = match &rules.legal {
            Some(legal) => Some(Check::new(legal, &mut shapes)?),
            None => None,
        };
        let endings = rules.endings.iter();
        let endings = endings
            .map(|ending| Some((Check::new(&ending.when, &mut shapes)?, ending.upshot)))
            .collect::<Option<_>>()?;
        let planes = coding.kinds.next_power_of_two().ilog2().max(1) as usize;
        let plane_bits = (rows * stride).next_power_of_two().max(32);
        Some(Self { rules, coding, shapes, spots, legal, endings, planes, plane_bits })
    }

    #[inline]
    pub fn layout(&self) -> &Layout<B> {
        &self.shapes.layout
    }

    #[inline]
    pub fn look(&self, planes: &Planes<B>) -> Sight<B> {
        self.shapes.look(planes)
    }

    fn bits(&self) -> impl Iterator<Item = u32> {
        let (cols, stride) = (self.rules.cols, self.layout().stride());
        (0..self.rules.rows * cols).map(move |at| at / cols * stride + at % cols)
    }

    /// With each letter's own code.
    pub fn read(&self, state: &State) -> Planes<B> {
        self.bits()
            .zip(self.rules.source.letters(state))
            .fold([B::NONE; _], |planes, (bit, letter)| {
                with_letter(planes, B::only(bit), self.coding.code.of(letter))
            })
    }

    pub fn write(&self, planes: &Planes<B>) -> State {
        let code = |bit| planes.iter().rfold(0, |code, plane| 2 * code + u8::from(plane.has(bit)));
        self.rules.source.state(self.bits().map(|bit| self.coding.letter.of(code(bit))))
    }

    /// With the first code of each letter's kind, as all that follows needs.
    #[inline]
    pub fn reduced(&self, planes: &Planes<B>) -> Planes<B> {
        relettered(planes, self.coding.first_alike, self.shapes.board)
    }

    /// Gives `emit` what each move leaves, until it returns false. Endings are not tested.
    #[inline]
    pub fn each_move(
        &self,
        planes: &Planes<B>,
        sight: &Sight<B>,
        player: Player,
        mut emit: impl FnMut(Planes<B>) -> Result<bool>,
    ) -> Result<()> {
        let mut state = None;
        for spot in &self.spots {
            let changes = &spot.changes[player as usize];
            let anchors = if changes.is_empty() { B::NONE } else { spot.shape.fits(sight) };
            for anchor in anchors.singles() {
                for change in changes {
                    if let Some((guard, offset)) = change.guard {
                        let state = state.get_or_insert_with(|| self.write(planes));
                        let origin = self.origin(anchor, offset);
                        if !self.rules.source.allows(guard, state, origin)? {
                            continue;
                        }
                    }
                    let after = change.made(planes, anchor);
                    if (self.legal.is_none() || self.is_legal(&after)?) && !emit(after)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn origin(&self, anchor: B, (down, across): Place) -> Place {
        let (bit, stride) = (anchor.first() as i32, self.layout().stride() as i32);
        (bit / stride - down, bit % stride - across)
    }

    #[inline(never)]
    fn is_legal(&self, planes: &Planes<B>) -> Result<bool> {
        let Some(legal) = &self.legal else { return Ok(true) };
        legal.holds(self, planes, &self.look(planes), false)
    }

    pub fn is_stuck(&self, planes: &Planes<B>, sight: &Sight<B>, player: Player) -> Result<bool> {
        let mut is_stuck = true;
        self.each_move(planes, sight, player, |_| {
            is_stuck = false;
            Ok(false)
        })?;
        Ok(is_stuck)
    }

    /// How many places `player`'s patterns fit.
    #[inline]
    pub fn mobility(&self, sight: &Sight<B>, player: Player) -> i32 {
        let own = self.spots.iter().map(|spot| (spot, spot.changes[player as usize].len() as i32));
        let own = own.filter(|&(_, changes)| changes > 0);
        own.map(|(spot, changes)| changes * spot.shape.fits(sight).count() as i32).sum()
    }

    /// The verdict for `player`, who is to move, of the first ending that holds.
    pub fn ending(
        &self,
        planes: &Planes<B>,
        sight: &Sight<B>,
        player: Player,
    ) -> Result<Option<Verdict>> {
        if self.endings.is_empty() {
            return Ok(None);
        }
        let is_stuck = self.is_stuck(planes, sight, player)?;
        for (check, upshot) in &self.endings {
            if check.holds(self, planes, sight, is_stuck)? {
                return Ok(Some(upshot.verdict(player)));
            }
        }
        Ok(None)
    }

    #[inline]
    fn image(&self, mut planes: Planes<B>, number: u32) -> Planes<B> {
        let frame = Frame { corner: 0, rows: self.rules.rows, cols: self.rules.cols };
        for plane in &mut planes[..self.planes] {
            *plane = self.layout().image(*plane, frame, number);
        }
        planes
    }

    /// The least of these `images` of the whole board.
    #[inline]
    pub fn least_image(&self, planes: Planes<B>, images: u8) -> Planes<B> {
        let others = u64::from(images & !1).singles();
        others.fold(planes, |least, image| least.min(self.image(planes, image.first())))
    }

    /// The least of these `images`, each shifted into the corner.
    #[inline]
    pub fn least_shifted_image(&self, mut planes: Planes<B>, images: u8) -> Planes<B> {
        self.layout().turn_to_least(&mut planes[..self.planes], Symmetry::Only(images));
        planes
    }

    /// The whole board, with the players exchanged.
    #[inline]
    pub fn exchanged(&self, planes: &Planes<B>, exchange: Exchange) -> Planes<B> {
        let planes = relettered(planes, exchange.letters, self.shapes.board);
        if exchange.image == 0 { planes } else { self.image(planes, exchange.image) }
    }

    pub fn packed_words(&self) -> usize {
        (self.planes * self.plane_bits as usize).div_ceil(64)
    }

    #[inline]
    pub fn pack(&self, planes: &Planes<B>, out: &mut Vec<u64>) {
        planes::pack(&planes[..self.planes], self.plane_bits, out);
    }

    #[inline]
    pub fn unpack(&self, words: &[u64]) -> Planes<B> {
        planes::unpack(words, self.planes, self.plane_bits)
    }
}
