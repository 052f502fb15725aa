//! A game that the last move decides, as a [`Ruleset`]: it is added, negated and
//! valued like any board of the catalogue.

mod ordering;
mod regions;

use std::cmp::Ordering;
use std::sync::Arc;

use grundy_core::{Player, Result};
use grundy_draw::Picture;
use grundy_expr::term::Cells;
use grundy_games::{Bits, Symmetry};
use grundy_rulebook::{Game, State};
use grundy_search::{Board, BoardMove, Bounds, Judgement, Ruleset};

use crate::derive::{self, Coding, Exchange, Symmetries};
use crate::description::Description;
use crate::machine::{Machine, Planes, bits_needed, by_letter, relettered};
use crate::translate::describe;
use ordering::Appraiser;
use regions::Regions;

/// Makes the boards of one game and one size.
#[derive(Clone)]
pub struct BoardMaker(Arc<dyn Fn(&State) -> Board + Send + Sync>);

impl BoardMaker {
    /// For the size of `board`. Positions are written with `name`. `None` if the game has goals
    /// or draws, or cannot be compiled.
    pub fn new(game: &Game, name: &str, board: &Cells) -> Result<Option<Self>> {
        let book = game.book();
        let asks_if_stuck = book.endings.iter().any(|ending| ending.condition.uses(0).stuck);
        if book.has_goals() || book.is_endless || asks_if_stuck {
            return Ok(None);
        }
        Ok(describe(game, name, board)?.and_then(|rules| match bits_needed(board) {
            ..=64 => Self::in_bits::<u64>(&rules),
            _ => Self::in_bits::<u128>(&rules),
        }))
    }

    fn in_bits<B: Bits>(rules: &Description) -> Option<Self> {
        let rules = Arc::new(Compiled::<B>::new(rules)?);
        Some(Self(Arc::new(move |state| Board::sharing(rules.clone(), rules.machine.read(state)))))
    }

    pub fn board(&self, state: &State) -> Board {
        (self.0)(state)
    }
}

struct Compiled<B> {
    machine: Machine<B>,
    /// If this is not proved, positions stay just as they are, so that a cycle can be shown.
    always_ends: bool,
    symmetries: Symmetries,
    /// Only where the rules are the same everywhere. The symmetries are then those of any region.
    regions: Option<Regions<B>>,
    appraiser: Appraiser,
    bounds: Bounds,
}

impl<B: Bits> Compiled<B> {
    fn new(rules: &Description) -> Option<Self> {
        let always_ends = derive::always_ends(rules);
        let coding = if always_ends { Coding::by_kinds(rules) } else { Coding::exact(rules) };
        let rules = coding.applied(rules)?;
        let is_shiftable = always_ends && derive::is_shiftable(&rules);
        let mut machine = Machine::new(rules, coding, is_shiftable)?;
        let regions = if is_shiftable { Some(Regions::new(&mut machine)?) } else { None };
        let is_all_small = always_ends && derive::has_moves_in_common(&machine.rules);
        Some(Self {
            always_ends,
            symmetries: match always_ends {
                true if is_shiftable => Symmetries::of_shapes(&machine.rules),
                true => Symmetries::of_board(&machine.rules),
                false => Symmetries::NONE,
            },
            regions,
            appraiser: Appraiser::new(&mut machine, is_all_small)?,
            bounds: if is_all_small { Bounds::INFINITESIMAL } else { Bounds::UNKNOWN },
            machine,
        })
    }

    /// A region with the players exchanged, if that fits the layout.
    #[inline]
    fn exchanged_region(&self, planes: &Planes<B>, exchange: Exchange) -> Option<Planes<B>> {
        let (layout, board) = (self.machine.layout(), self.machine.shapes.board);
        let planes = relettered(planes, exchange.letters, board);
        if exchange.image == 0 {
            return Some(planes);
        }
        let planes = if Symmetry::is_transposed(exchange.image) {
            layout.transposed(&planes)?
        } else {
            planes
        };
        Some(layout.mirrored(planes, exchange.image))
    }
}

impl<B> PartialEq for Compiled<B> {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|one| &one.machine.rules);
        (own.rows, own.cols) == (other.rows, other.cols)
            && own.source.edition == other.source.edition
    }
}

impl<B: Bits> Ruleset for Compiled<B> {
    /// A position for people has every letter; what `components` returns has one of each kind.
    type Position = Planes<B>;
    const IS_BITWISE: bool = true;

    fn options(&self, planes: &Planes<B>, player: Player, out: &mut Vec<Planes<B>>) -> Result<()> {
        let planes = self.machine.reduced(planes);
        let sight = self.machine.look(&planes);
        if self.machine.ending(&planes, &sight, player)?.is_some() {
            return Ok(());
        }
        self.machine.each_move(&planes, &sight, player, |after| {
            out.push(after);
            Ok(true)
        })
    }

    fn moves(&self, planes: &Planes<B>, player: Player) -> Result<Vec<BoardMove<Planes<B>>>> {
        let moves = self.machine.rules.source.moves(&self.machine.write(planes), player)?;
        let read = |BoardMove { words, cells, to }: BoardMove<State>| BoardMove {
            words,
            cells,
            to: self.machine.read(&to),
        };
        Ok(moves.into_iter().map(read).collect())
    }

    fn text(&self, planes: &Planes<B>) -> String {
        self.machine.rules.source.text(&self.machine.write(planes))
    }

    fn picture(&self, planes: &Planes<B>) -> Picture {
        self.machine.rules.source.picture(&self.machine.write(planes))
    }

    fn is_impartial(&self) -> bool {
        self.machine.rules.source.game.is_impartial()
    }

    fn components(&self, planes: &Planes<B>, out: &mut Vec<Planes<B>>) -> Result<()> {
        let planes = self.machine.reduced(planes);
        match &self.regions {
            Some(regions) => regions.split(&self.machine, &planes, out),
            None => out.push(planes),
        }
        Ok(())
    }

    fn canonical(&self, planes: Planes<B>) -> Planes<B> {
        match self.regions {
            Some(_) => self.machine.least_shifted_image(planes, self.symmetries.images),
            None => self.machine.least_image(planes, self.symmetries.images),
        }
    }

    fn negative(&self, planes: &Planes<B>) -> Option<Planes<B>> {
        let exchange = self.symmetries.exchange?;
        match self.regions {
            Some(_) => self.exchanged_region(planes, exchange),
            None => Some(self.machine.exchanged(planes, exchange)),
        }
    }

    #[inline]
    fn size(&self, planes: &Planes<B>) -> Option<u32> {
        self.always_ends.then(|| planes.iter().fold(B::NONE, |all, &plane| all | plane).count())
    }

    #[inline(always)]
    fn judge(&self, planes: &Planes<B>, mover: Player) -> Judgement {
        // With guesses, a value is found without some options, and a cycle could be missed.
        if !self.always_ends {
            return Judgement::NONE;
        }
        Judgement {
            bounds: self.bounds,
            promise: self.appraiser.promise(&self.machine, planes, mover),
        }
    }

    #[inline]
    fn glance(&self, _: &Planes<B>, _: Player) -> Judgement {
        Judgement { bounds: self.bounds, promise: 0 }
    }

    #[inline(always)]
    fn judge_impartial(&self, planes: &Planes<B>) -> Judgement {
        Judgement {
            bounds: self.bounds,
            promise: ordering::impartial_promise(&self.machine, planes),
        }
    }

    fn obvious_nimber(&self, _: &Planes<B>) -> Option<u32> {
        None
    }

    /// About as many regions are small, whatever the number of letters.
    fn small_size(&self) -> Option<u32> {
        self.regions.as_ref().map(|_| match self.machine.coding.kinds {
            ..=2 => 12,
            3 | 4 => 6,
            _ => 4,
        })
    }

    /// By how many cells have each of two letters that are exchanged.
    #[inline(always)]
    fn leaning(&self, planes: &Planes<B>) -> Ordering {
        let Some(Exchange { letters, .. }) = self.symmetries.exchange else {
            return Ordering::Equal;
        };
        let Some((one, other)) = (0..).zip(letters.0).find(|(one, other)| one != other) else {
            return Ordering::Equal;
        };
        let cells = by_letter(planes);
        cells[usize::from(one)].count().cmp(&cells[usize::from(other)].count())
    }

    fn plays_like(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.machine, &other.machine);
        self == other
            || self.regions.is_some()
                && other.regions.is_some()
                && (own.layout(), own.coding, self.is_impartial())
                    == (theirs.layout(), theirs.coding, other.is_impartial())
                && own.rules.rewrites == theirs.rules.rewrites
    }

    fn edition(&self) -> &str {
        &self.machine.rules.source.edition
    }

    fn packed_words(&self) -> usize {
        self.machine.packed_words()
    }

    #[inline]
    fn pack(&self, planes: &Planes<B>, out: &mut Vec<u64>) {
        self.machine.pack(planes, out);
    }

    #[inline]
    fn unpack(&self, words: &[u64]) -> Option<Planes<B>> {
        Some(self.machine.unpack(words))
    }
}
