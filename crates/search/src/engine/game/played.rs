//! The one kind of [`PackedGame`], compiled for each [`Ruleset`].

use std::any::Any;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use grundy_core::{Budget, Player, Result};
use rustc_hash::FxHashMap;

use super::sifting::Sieve;
use super::{PackedGame, Setting, Sifted, Traits, UNSIZED};
use crate::board::{Mode, Typed};
use crate::engine::Signed;
use crate::engine::stack::{Candidate, Component, Stack};
use crate::engine::table::SharedTable;
use crate::engine::team::lock;
use crate::{Atlas, Board, Bounds, Judgement, Ruleset, Slice};

#[inline(always)]
fn fast<R: Ruleset, T>(work: impl FnOnce() -> T) -> T {
    if R::IS_BITWISE { crate::fast(work) } else { work() }
}

/// The positions of a game that cannot pack them, as they were met.
struct Numbering<P> {
    numbers: FxHashMap<P, u64>,
    positions: Vec<P>,
}

/// The options of a component, or any one position.
pub struct List<P> {
    component: Option<P>,
    pub options: Vec<P>,
}

impl<P> List<P> {
    #[inline(always)]
    pub fn split(
        &self,
        rules: &impl Ruleset<Position = P>,
        option: usize,
        out: &mut Vec<P>,
    ) -> Result<()> {
        match &self.component {
            Some(component) => rules.components_after(component, &self.options[option], out),
            None => self.split_any(rules, option, out),
        }
    }

    #[inline(never)]
    fn split_any(
        &self,
        rules: &impl Ruleset<Position = P>,
        option: usize,
        out: &mut Vec<P>,
    ) -> Result<()> {
        rules.components(&self.options[option], out)
    }
}

pub struct Played<R: Ruleset> {
    pub(super) rules: Arc<R>,
    /// Whether it is played as `impartial(G)`.
    pub(super) shares_moves: bool,
    pub(super) traits: Traits,
    numbering: Arc<Mutex<Numbering<R::Position>>>,
    widest_atlas: Arc<Mutex<Option<Arc<dyn Atlas>>>>,
    pub(super) atlas: Option<Arc<dyn Atlas>>,
    pub(super) lists: Vec<List<R::Position>>,
    pub(super) components: Vec<R::Position>,
    pub(super) sieve: Sieve<R::Position>,
    slices: Vec<Slice<R::Position>>,
}

impl<R: Ruleset> Played<R> {
    pub fn new(rules: Arc<R>, mode: Mode) -> Self {
        let shares_moves = mode == Mode::Impartial;
        let is_impartial = shares_moves || rules.is_impartial();
        let traits = Traits {
            width: rules.packed_words().max(1),
            is_numbered: rules.packed_words() == 0,
            is_impartial,
            small_size: rules.small_size(is_impartial).filter(|_| !is_impartial),
            trusts_glance: rules.trusts_glance(),
            has_slices: rules.has_slices(),
        };
        let numbering = Numbering { numbers: FxHashMap::default(), positions: Vec::new() };
        let numbering = Arc::new(Mutex::new(numbering));
        let (widest_atlas, atlas, lists, components, sieve, slices) = Default::default();
        Self {
            rules,
            shares_moves,
            traits,
            numbering,
            widest_atlas,
            atlas,
            lists,
            components,
            sieve,
            slices,
        }
    }

    fn typed(board: &Board) -> Option<&Typed<R>> {
        (&*board.inner as &dyn Any).downcast_ref()
    }

    fn empty_list(
        lists: &mut Vec<List<R::Position>>,
        list: usize,
        component: Option<R::Position>,
    ) -> &mut Vec<R::Position> {
        if lists.len() <= list {
            lists.resize_with(list + 1, || List { component: None, options: Vec::new() });
        }
        lists[list].component = component;
        lists[list].options.clear();
        &mut lists[list].options
    }

    #[inline(always)]
    pub(super) fn pack(&self, component: &R::Position, out: &mut Vec<u64>) {
        if self.rules.packed_words() == 0 {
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

    #[inline(always)]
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

    #[inline(always)]
    fn glance_at_each(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool {
        let Setting { mover, margin, part } = setting;
        for (option, position) in (0..).zip(&self.lists[list].options) {
            let Judgement { bounds, promise } = self.rules.glance(position, mover);
            match (margin + bounds.negated_if(mover == Player::Left)).left_wins_first() {
                Some(false) => return true,
                Some(true) => {}
                None => out.push(Candidate { promise, part, option }),
            }
        }
        false
    }

    #[inline(always)]
    fn push_components(
        &mut self,
        [list, option]: [usize; 2],
        game: Signed,
        mover: Player,
        to: &mut Stack,
    ) -> Result<()> {
        self.components.clear();
        self.lists[list].split(&*self.rules, option, &mut self.components)?;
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
                // Few impartial options are ever ordered, so their promise waits.
                part.judgement = match self.traits.is_impartial {
                    true => Judgement { promise: 0, ..self.rules.judge_impartial(&component) },
                    false => self.rules.judge(&component, mover),
                };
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

    /// Packs one fixed choice among the images of a component and of its
    /// negative, and returns the game with the sign that this needs.
    pub(super) fn pack_canonical(
        &self,
        component: R::Position,
        game: Signed,
        out: &mut Vec<u64>,
    ) -> Signed {
        fast::<R, _>(
            #[inline(always)]
            || self.pack_least(component, game, out),
        )
    }

    #[inline(always)]
    fn pack_least(&self, component: R::Position, game: Signed, out: &mut Vec<u64>) -> Signed {
        let is_impartial = self.traits.is_impartial;
        let game = Signed::new(game.index(), is_impartial).negated_if(game.is_negated());
        let leaning = self.rules.leaning(&component);
        let is_settled = leaning.is_gt() || is_impartial && !self.shares_moves;
        let negative = if is_settled { None } else { self.rules.negative(&component) };
        let start = out.len();
        let (mut next, rival, leading) = match negative {
            None => (component, None, game),
            Some(negative) => (negative, leaning.is_eq().then_some(component), -game),
        };
        // One call of `canonical`, as each is inlined.
        let (has_rival, mut rival) = (rival.is_some(), rival);
        loop {
            self.pack(&self.rules.canonical(next), out);
            let Some(other) = rival.take() else { break };
            next = other;
        }
        if !has_rival {
            return leading;
        }
        let middle = start + self.traits.width;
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
        let (lists, components, sieve, slices) = Default::default();
        let (widest_atlas, atlas) = (self.widest_atlas.clone(), self.atlas.clone());
        Box::new(Self {
            rules,
            numbering,
            widest_atlas,
            atlas,
            lists,
            components,
            sieve,
            slices,
            ..*self
        })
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
        Self::empty_list(&mut self.lists, list, None).extend(position);
    }

    fn list_words(&mut self, list: usize, words: &[u64]) {
        let position = self.unpack(words);
        Self::empty_list(&mut self.lists, list, None).push(position);
    }

    fn list_every_option(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize> {
        let component = self.unpack(words);
        let list = Self::empty_list(&mut self.lists, list, Some(component.clone()));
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
        let list = Self::empty_list(&mut self.lists, list, Some(component.clone()));
        fast::<R, _>(
            #[inline(always)]
            || self.rules.sensible_options(&component, player, list),
        )?;
        Ok(list.len())
    }

    fn glance(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool {
        fast::<R, _>(
            #[inline(always)]
            || self.glance_at_each(list, setting, out),
        )
    }

    fn split(
        &mut self,
        [list, option]: [usize; 2],
        game: Signed,
        mover: Player,
        to: &mut Stack,
    ) -> Result<()> {
        fast::<R, _>(
            #[inline(always)]
            || self.push_components([list, option], game, mover, to),
        )
    }

    fn split_exactly(&mut self, from: [usize; 2], game: Signed, to: &mut Stack) -> Result<()> {
        self.components.clear();
        self.lists[from[0]].split_any(&*self.rules, from[1], &mut self.components)?;
        let (width, judgement) = (self.traits.width as u32, Judgement::NONE);
        while let Some(component) = self.components.pop() {
            let size = self.rules.size(&component).unwrap_or(UNSIZED);
            let start = to.words.len() as u32;
            let game = self.pack_canonical(component, game, &mut to.words);
            to.parts.push(Component { game, start, width, size, is_small: false, judgement });
        }
        Ok(())
    }

    fn sift(
        &mut self,
        part: &Component,
        nimber: u32,
        table: &SharedTable,
        to: &mut Stack,
    ) -> Result<Sifted> {
        let list = to.lists;
        let options = self.list_options(list, &to.words[part.words()], Player::Left)?;
        let found = fast::<R, _>(
            #[inline(always)]
            || self.sift_list(list, part.game, nimber, table, to),
        )?;
        Ok(Sifted { options, found })
    }

    fn widen_atlas(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        // While one thread makes an atlas, the others search on.
        let Ok(mut widest) = self.widest_atlas.try_lock() else { return Ok(()) };
        let old = widest.as_ref().map_or(0, |atlas| atlas.bytes());
        if bytes > old
            && let Some(atlas) = self.rules.atlas([old, bytes], budget)?
        {
            *widest = Some(atlas.into());
        }
        self.atlas.clone_from(&widest);
        Ok(())
    }

    fn slice(
        &mut self,
        words: Range<usize>,
        player: Player,
        allowance: u32,
        stack: &mut Stack,
        out: &mut Vec<Range<usize>>,
    ) -> usize {
        let component = self.unpack(&stack.words[words]);
        self.slices.clear();
        let lines = fast::<R, _>(
            #[inline(always)]
            || self.rules.slices(&component, player, allowance, &mut self.slices),
        );
        for slice in &self.slices {
            self.pack(&slice.position, &mut stack.words);
            out.push(slice.lines.clone());
        }
        lines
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
        let component = self.unpack(words);
        fast::<R, _>(
            #[inline(always)]
            || match self.traits.trusts_glance && !self.traits.is_impartial {
                true => self.rules.glance(&component, mover).promise,
                false => self.judge(&component, mover).promise,
            },
        )
    }

    fn moves_left(&mut self, words: &[u64]) -> Result<i32> {
        self.count_moves(&self.unpack(words))
    }

    fn moves_left_after(&mut self, [list, option]: [usize; 2]) -> Result<i32> {
        self.count_moves(&self.lists[list].options[option].clone())
    }

    fn text(&self, words: &[u64]) -> String {
        self.rules.text(&self.unpack(words))
    }
}
