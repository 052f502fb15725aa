//! A [`Ruleset`] as the search uses it: components are packed words, and
//! options stay in the game's own type until one is chosen.

use std::any::Any;
use std::cmp::Ordering;
use std::sync::{Arc, Mutex};

use grundy_core::{Player, Result};
use rustc_hash::FxHashMap;

use super::Signed;
use super::stack::{Candidate, Component, Stack};
use super::team::lock;
use crate::board::{Mode, Typed};
use crate::{Board, Bounds, Judgement, Ruleset};

/// The size of a component whose game does not tell it.
pub const UNSIZED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Traits {
    /// How many words a component takes.
    pub width: usize,
    /// Whether those words mean something in this run alone.
    pub is_numbered: bool,
    pub is_impartial: bool,
    pub small_size: Option<u32>,
}

/// Who moves in a part, and what else the sum holds.
#[derive(Clone, Copy)]
pub struct Setting {
    /// In the part's words, which may be its negative.
    pub mover: Player,
    /// Less an option's bounds, these tell whether the opponent then wins.
    pub margin: Bounds,
    pub part: u32,
}

/// One thread's handle on a game. Lists of options are numbered by the caller.
pub trait PackedGame: Send + Sync {
    fn fork(&self) -> Box<dyn PackedGame>;
    fn traits(&self) -> Traits;
    fn plays(&self, board: &Board) -> bool;

    /// Makes `list` hold just `board`, which this game must play.
    fn list_board(&mut self, list: usize, board: &Board);

    /// Fills `list` with the options of a component, and counts them.
    fn list_every_option(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize>;

    /// The same, but for any that normal play does not need.
    fn list_options(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize>;

    /// Whether an option in `list` wins at a glance. If none does, all that do
    /// not lose at a glance have been appended.
    fn glance(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool;

    /// Pushes the components of one option, as parts of `game`.
    fn split(
        &mut self,
        from: [usize; 2],
        game: Signed,
        mover: Player,
        to: &mut Stack,
    ) -> Result<()>;

    /// The same, with no use of values: each component is kept, and none is judged.
    fn split_exactly(&mut self, from: [usize; 2], game: Signed, to: &mut Stack) -> Result<()>;

    /// Makes a small part canonical.
    fn orient(&mut self, part: Component, stack: &mut Stack) -> Component;

    fn promise(&self, words: &[u64], mover: Player) -> i32;

    /// About how many moves are left in a component, and in an option. Misère search
    /// first tries the moves that leave fewest, as those are the soonest settled.
    fn moves_left(&mut self, words: &[u64]) -> Result<i32>;
    fn moves_left_after(&mut self, from: [usize; 2]) -> Result<i32>;
    fn text(&self, words: &[u64]) -> String;
}

/// The positions of a game that cannot pack them, as they were met.
struct Numbering<P> {
    numbers: FxHashMap<P, u64>,
    positions: Vec<P>,
}

pub struct Played<R: Ruleset> {
    rules: Arc<R>,
    /// Whether it is played as `impartial(G)`.
    shares_moves: bool,
    traits: Traits,
    numbering: Arc<Mutex<Numbering<R::Position>>>,
    lists: Vec<Vec<R::Position>>,
    components: Vec<R::Position>,
}

impl<R: Ruleset> Played<R> {
    pub fn new(rules: Arc<R>, mode: Mode) -> Self {
        let shares_moves = mode == Mode::Impartial;
        let is_impartial = shares_moves || rules.is_impartial();
        let traits = Traits {
            width: rules.packed_words().max(1),
            is_numbered: rules.packed_words() == 0,
            is_impartial,
            small_size: rules.small_size(is_impartial),
        };
        let numbering = Numbering { numbers: FxHashMap::default(), positions: Vec::new() };
        let numbering = Arc::new(Mutex::new(numbering));
        Self { rules, shares_moves, traits, numbering, lists: Vec::new(), components: Vec::new() }
    }

    fn typed(board: &Board) -> Option<&Typed<R>> {
        (&*board.inner as &dyn Any).downcast_ref()
    }

    fn empty_list(lists: &mut Vec<Vec<R::Position>>, list: usize) -> &mut Vec<R::Position> {
        if lists.len() <= list {
            lists.resize_with(list + 1, Vec::new);
        }
        lists[list].clear();
        &mut lists[list]
    }

    #[inline]
    fn pack(&self, component: &R::Position, out: &mut Vec<u64>) {
        if self.traits.is_numbered {
            out.push(self.number(component));
        } else {
            self.rules.pack(component, out);
        }
    }

    fn number(&self, component: &R::Position) -> u64 {
        let Numbering { numbers, positions } = &mut *lock(&self.numbering);
        numbers.get(component).copied().unwrap_or_else(|| {
            let number = positions.len() as u64;
            numbers.insert(component.clone(), number);
            positions.push(component.clone());
            number
        })
    }

    #[inline]
    fn unpack(&self, words: &[u64]) -> R::Position {
        let unpacked = if self.traits.is_numbered { None } else { self.rules.unpack(words) };
        unpacked.unwrap_or_else(|| lock(&self.numbering).positions[words[0] as usize].clone())
    }

    #[inline]
    fn judge(&self, position: &R::Position, mover: Player) -> Judgement {
        if self.traits.is_impartial {
            self.rules.judge_impartial(position)
        } else {
            self.rules.judge(position, mover)
        }
    }

    fn count_moves(&mut self, position: &R::Position) -> Result<i32> {
        if let Some(size) = self.rules.size(position).filter(|_| self.rules.is_impartial()) {
            return Ok(size as i32);
        }
        self.components.clear();
        for player in Player::BOTH {
            self.rules.options(position, player, &mut self.components)?;
        }
        Ok(self.components.len() as i32)
    }

    /// Packs one fixed choice among the images of a component and of its
    /// negative, and returns the game with the sign that this needs.
    fn pack_canonical(&self, component: R::Position, game: Signed, out: &mut Vec<u64>) -> Signed {
        let is_impartial = self.traits.is_impartial;
        let game = Signed::new(game.index(), is_impartial).negated_if(game.is_negated());
        let leaning = self.rules.leaning(&component);
        let is_settled = leaning.is_gt() || is_impartial && !self.shares_moves;
        let negative = if is_settled { None } else { self.rules.negative(&component) };
        let start = out.len();
        let Some(negative) = negative else {
            self.pack(&self.rules.canonical(component), out);
            return game;
        };
        self.pack(&self.rules.canonical(negative), out);
        if leaning.is_lt() {
            return -game;
        }
        let middle = out.len();
        self.pack(&self.rules.canonical(component), out);
        let (negative, plain) = out[start..].split_at_mut(middle - start);
        let order = negative.iter().cmp(plain.iter());
        if order.is_gt() {
            negative.copy_from_slice(plain);
        }
        out.truncate(middle);
        match order {
            Ordering::Less => -game,
            Ordering::Equal => Signed::new(game.index(), true),
            Ordering::Greater => game,
        }
    }
}

impl<R: Ruleset> PackedGame for Played<R> {
    fn fork(&self) -> Box<dyn PackedGame> {
        let (rules, numbering) = (self.rules.clone(), self.numbering.clone());
        Box::new(Self { rules, numbering, lists: Vec::new(), components: Vec::new(), ..*self })
    }

    fn traits(&self) -> Traits {
        self.traits
    }

    fn plays(&self, board: &Board) -> bool {
        let is_alike =
            |rules: &Arc<R>| Arc::ptr_eq(rules, &self.rules) || rules.plays_like(&self.rules);
        self.shares_moves == (board.mode == Mode::Impartial)
            && Self::typed(board).is_some_and(|typed| is_alike(&typed.rules))
    }

    fn list_board(&mut self, list: usize, board: &Board) {
        let position = Self::typed(board).map(|typed| typed.position.clone());
        Self::empty_list(&mut self.lists, list).extend(position);
    }

    fn list_every_option(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize> {
        let component = self.unpack(words);
        let list = Self::empty_list(&mut self.lists, list);
        for mover in Player::BOTH.into_iter().filter(|&one| self.shares_moves || one == player) {
            self.rules.options(&component, mover, list)?;
        }
        Ok(list.len())
    }

    fn list_options(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize> {
        if self.shares_moves {
            return self.list_every_option(list, words, player);
        }
        let component = self.unpack(words);
        let list = Self::empty_list(&mut self.lists, list);
        self.rules.sensible_options(&component, player, list)?;
        Ok(list.len())
    }

    fn glance(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool {
        let Setting { mover, margin, part } = setting;
        for (option, position) in (0..).zip(&self.lists[list]) {
            let Judgement { bounds, promise } = self.rules.glance(position, mover);
            match (margin + bounds.negated_if(mover == Player::Left)).left_wins_first() {
                Some(false) => return true,
                Some(true) => {}
                None => out.push(Candidate { promise, part, option }),
            }
        }
        false
    }

    fn split(
        &mut self,
        [list, option]: [usize; 2],
        game: Signed,
        mover: Player,
        to: &mut Stack,
    ) -> Result<()> {
        self.components.clear();
        self.rules.components(&self.lists[list][option], &mut self.components)?;
        let (width, plain) = (self.traits.width as u32, Signed::new(game.index(), false));
        let game = plain.negated_if(game.is_negated());
        while let Some(component) = self.components.pop() {
            let size = self.rules.size(&component).unwrap_or(UNSIZED);
            let is_small = self.traits.small_size.is_some_and(|small| size <= small);
            let start = to.words.len() as u32;
            let mut part =
                Component { game, start, width, size, is_small, judgement: Judgement::NONE };
            if is_small {
                self.pack(&component, &mut to.words);
            } else {
                part.judgement = self.judge(&component, mover);
                part.judgement.bounds = part.bounds().negated_if(game.is_negated());
                if part.bounds() == Bounds::ZERO {
                    continue;
                }
                part.game = self.pack_canonical(component, game, &mut to.words);
            }
            to.parts.push(part);
        }
        Ok(())
    }

    fn split_exactly(&mut self, from: [usize; 2], game: Signed, to: &mut Stack) -> Result<()> {
        self.components.clear();
        self.rules.components(&self.lists[from[0]][from[1]], &mut self.components)?;
        let (width, judgement) = (self.traits.width as u32, Judgement::NONE);
        while let Some(component) = self.components.pop() {
            let size = self.rules.size(&component).unwrap_or(UNSIZED);
            let start = to.words.len() as u32;
            let game = self.pack_canonical(component, game, &mut to.words);
            to.parts.push(Component { game, start, width, size, is_small: false, judgement });
        }
        Ok(())
    }

    fn orient(&mut self, part: Component, stack: &mut Stack) -> Component {
        let (component, start) =
            (self.unpack(&stack.words[part.words()]), stack.words.len() as u32);
        Component {
            game: self.pack_canonical(component, part.game, &mut stack.words),
            start,
            ..part
        }
    }

    fn promise(&self, words: &[u64], mover: Player) -> i32 {
        self.judge(&self.unpack(words), mover).promise
    }

    fn moves_left(&mut self, words: &[u64]) -> Result<i32> {
        self.count_moves(&self.unpack(words))
    }

    fn moves_left_after(&mut self, [list, option]: [usize; 2]) -> Result<i32> {
        self.count_moves(&self.lists[list][option].clone())
    }

    fn text(&self, words: &[u64]) -> String {
        self.rules.text(&self.unpack(words))
    }
}
