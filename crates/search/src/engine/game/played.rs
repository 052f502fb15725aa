//! The one kind of [`PackedGame`], compiled for each [`Ruleset`].

use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use grundy_core::{Budget, Player, Result};

use super::list::List;
use super::packing::Numbering;
use super::sifting::Sieve;
use super::{PackedGame, Setting, Sifted, Traits, UNSIZED};
use crate::board::{Mode, Typed};
use crate::engine::Signed;
use crate::engine::stack::{Candidate, Component, Stack};
use crate::engine::table::SharedTable;
use crate::ruleset::fast_for;
use crate::{Atlas, Board, Bounds, Judgement, Ruleset, Slice};

/// An atlas then takes no longer to make than the search of its game has so far.
const ATLAS_BYTES_PER_SIFTING: usize = 500;

pub struct Played<R: Ruleset> {
    pub(super) rules: Arc<R>,
    /// Whether it is played as `impartial(G)`.
    pub(super) shares_moves: bool,
    pub(super) traits: Traits,
    pub(super) numbering: Arc<Mutex<Numbering<R::Position>>>,
    widest_atlas: Arc<Mutex<Option<Arc<dyn Atlas>>>>,
    siftings: usize,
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
            small_size: rules.small_size().filter(|_| !is_impartial),
            trusts_glance: rules.trusts_glance(),
            has_slices: rules.has_slices(),
        };
        Self::with(rules, shares_moves, traits)
    }

    fn with(rules: Arc<R>, shares_moves: bool, traits: Traits) -> Self {
        let (numbering, widest_atlas, atlas, lists, components, sieve, slices) = Default::default();
        Self {
            rules,
            shares_moves,
            traits,
            numbering,
            widest_atlas,
            siftings: 0,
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
}

impl<R: Ruleset> PackedGame for Played<R> {
    fn fork(&self) -> Box<dyn PackedGame> {
        Box::new(Self {
            numbering: self.numbering.clone(),
            widest_atlas: self.widest_atlas.clone(),
            ..Self::with(self.rules.clone(), self.shares_moves, self.traits)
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
        List::emptied(&mut self.lists, list, None).extend(position);
    }

    fn list_words(&mut self, list: usize, words: &[u64]) {
        let position = self.unpack(words);
        List::emptied(&mut self.lists, list, None).push(position);
    }

    fn list_every_option(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize> {
        let component = self.unpack(words);
        let list = List::emptied(&mut self.lists, list, Some(component.clone()));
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
        let list = List::emptied(&mut self.lists, list, Some(component.clone()));
        fast_for::<R, _>(
            #[inline(always)]
            || self.rules.sensible_options(&component, player, list),
        )?;
        Ok(list.len())
    }

    fn glance(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool {
        fast_for::<R, _>(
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
        fast_for::<R, _>(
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
        self.siftings = self.siftings.saturating_add(1);
        let list = to.lists;
        let options = self.list_options(list, &to.words[part.words()], Player::Left)?;
        let found = fast_for::<R, _>(
            #[inline(always)]
            || self.sift_list(list, part.game, nimber, table, to),
        )?;
        Ok(Sifted { options, found })
    }

    fn widen_atlas(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        // While one thread makes an atlas, the others search on.
        let Ok(mut widest) = self.widest_atlas.try_lock() else { return Ok(()) };
        let bytes = bytes.min(self.siftings.saturating_mul(ATLAS_BYTES_PER_SIFTING));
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
        let lines = fast_for::<R, _>(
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
        fast_for::<R, _>(
            #[inline(always)]
            || match self.traits.trusts_glance {
                true => self.rules.glance(&component, mover).promise,
                false => self.rules.judge(&component, mover).promise,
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
