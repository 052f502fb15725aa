//! The lines that can still be filled, and what they tell of the blank cells.

use grundy_games::Bits;
use smallvec::SmallVec;

/// A line that lacks n stones weighs 2⁻ⁿ of this, rounded up.
const WHOLE: u64 = 1 << 32;
const MOST_CELLS: usize = u128::BITS as usize;
/// In ordering moves: what a line of the mover's counts, and one of the opponent's, by
/// how many stones it lacks.
const WORTH: [[i32; 6]; 2] = [[0, 64, 24, 6, 2, 1], [0, 64, 12, 4, 2, 1]];

/// One player's.
pub struct Hopes<B> {
    open: SmallVec<[B; 96]>,
    /// The blank cells of each that lacks two stones.
    pairs: SmallVec<[B; 16]>,
    /// The cells that would fill one.
    pub threats: B,
    /// The fewest stones that one lacks.
    pub shortest: u32,
    weight: u64,
}

/// A fork is a cell that would make two threats.
pub struct Forks<B> {
    pub exist: bool,
    /// The cells that would make a threat at all.
    pub threatening: B,
    /// The cells that would leave no fork, if the opponent took one.
    pub defences: B,
}

impl<B: Bits> Hopes<B> {
    #[inline(always)]
    pub fn new(lines: &[B], stones: B, blank: B) -> Self {
        let mut hopes = Self {
            open: SmallVec::new(),
            pairs: SmallVec::new(),
            threats: B::NONE,
            shortest: u32::MAX,
            weight: 0,
        };
        for &line in lines.iter().filter(|&&line| !line.meets(!(stones | blank))) {
            let lacking = (line & blank).count();
            hopes.open.push(line);
            if lacking == 2 {
                hopes.pairs.push(line & blank);
            }
            hopes.threats = hopes.threats | if lacking == 1 { line & blank } else { B::NONE };
            hopes.shortest = hopes.shortest.min(lacking);
            hopes.weight += WHOLE >> lacking.min(WHOLE.ilog2());
        }
        hopes
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether an opponent who may take any blank cell can block them all, by the
    /// theorem of Erdős and Selfridge.
    #[inline(always)]
    pub fn can_be_blocked(&self, owner_starts: bool) -> bool {
        self.weight < if owner_starts { WHOLE / 2 } else { WHOLE }
    }

    /// For a player who has no threat yet.
    #[inline(always)]
    pub fn forks(&self, blank: B) -> Forks<B> {
        let mut forks = Forks { exist: false, threatening: B::NONE, defences: blank };
        let mut crossings = B::NONE;
        for &pair in &self.pairs {
            crossings = crossings | forks.threatening & pair;
            forks.threatening = forks.threatening | pair;
        }
        for cell in crossings.singles() {
            let through = self.pairs.iter().filter(|pair| pair.meets(cell));
            let threats = through.fold(B::NONE, |cells, &pair| cells | pair) ^ cell;
            if threats.count() >= 2 {
                forks.exist = true;
                forks.defences =
                    forks.defences & if threats.count() == 2 { cell | threats } else { cell };
            }
        }
        forks
    }

    /// The cells of those that do not go through `blocked`.
    #[inline(always)]
    pub fn cells(&self, blocked: B) -> B {
        let spared = |line: B| if line.meets(blocked) { B::NONE } else { line };
        self.open.iter().fold(B::NONE, |cells, &line| cells | spared(line))
    }
}

/// A guess at how good each of the `choices` is, by the lines that it helps or blocks.
/// The mover's hopes come first.
#[inline(always)]
pub fn worth<B: Bits>(hopes: [&Hopes<B>; 2], choices: B, blank: B) -> [i32; MOST_CELLS] {
    let mut worth = [0; MOST_CELLS];
    for (hopes, weights) in hopes.into_iter().zip(&WORTH) {
        for &line in &hopes.open {
            let weight = weights[((line & blank).count() as usize).min(weights.len() - 1)];
            (line & choices).singles().for_each(|cell| worth[cell.first() as usize] += weight);
        }
    }
    worth
}

/// A cell need not be tried if another is in every line that it is in: whoever has the
/// other can play as if the two had changed places.
#[inline(always)]
pub fn undominated<B: Bits>(mut choices: B, hopes: [&Hopes<B>; 2]) -> B {
    let mut companions = [!B::NONE; MOST_CELLS];
    for &line in hopes.iter().flat_map(|hopes| &hopes.open) {
        for cell in (line & choices).singles() {
            let kept = &mut companions[cell.first() as usize];
            *kept = *kept & line;
        }
    }
    for cell in choices.singles() {
        if companions[cell.first() as usize].meets(choices ^ cell) {
            choices = choices ^ cell;
        }
    }
    choices
}
