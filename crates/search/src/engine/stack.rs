//! One thread's positions, from the root to where it is searching.

use std::ops::Range;

use super::Signed;
use super::amount::Amount;
use super::claims::Ticket;
use super::table;
use crate::{Bounds, Judgement};

/// A component of a sum.
#[derive(Clone, Copy)]
pub struct Component {
    /// Its game, and whether the component is the negative of its words.
    pub game: Signed,
    pub start: u32,
    pub width: u32,
    pub size: u32,
    /// A small part is not yet canonical or judged: its value will replace it.
    pub is_small: bool,
    pub judgement: Judgement,
}

impl Component {
    #[inline]
    pub fn words(&self) -> Range<usize> {
        self.start as usize..(self.start + self.width) as usize
    }

    /// The same for a component and its negative.
    #[inline]
    fn identity<'a>(&self, words: &'a [u64]) -> (u32, usize, &'a [u64]) {
        (self.size, self.game.index(), &words[self.words()])
    }

    #[inline]
    pub fn negate(&mut self) {
        self.game = -self.game;
        self.judgement.bounds = -self.judgement.bounds;
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.judgement.bounds
    }
}

/// A move that has been looked at, but not made.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub promise: i32,
    /// Which of the position's parts it is in; one past them is the amount.
    pub part: u32,
    pub option: u32,
}

/// The first word of a key: what the parts are added to, and two parts' games.
#[derive(Clone, Copy)]
pub struct Head(pub u64);

impl Head {
    /// In place of a rest, these ask for a lone component's value or nimber.
    pub const VALUE: Signed = Signed::spare(0);
    pub const NIMBER: Signed = Signed::spare(1);
    /// And this asks who wins a sum in misère play.
    pub const MISERE: Signed = Signed::spare(2);
    /// And this, how a contest goes.
    pub const CONTEST: Signed = Signed::spare(3);
    const NO_PART: Signed = Signed::spare(0);
    /// A part's game takes 16 bits, two of them for its sign.
    pub const MAX_GAMES: usize = 1 << 14;

    #[inline]
    fn new(rest: Signed, first: Signed, second: Signed) -> Self {
        Self(u64::from(rest.0) | u64::from(first.0) << 32 | u64::from(second.0) << 48)
    }

    #[inline]
    pub fn of_part(rest: Signed, game: Signed) -> Self {
        Self::new(rest, game, Self::NO_PART)
    }

    pub fn rest(self) -> Signed {
        Signed(self.0 as u32)
    }
}

/// A question for the table. The rest of its words are on the stack.
#[derive(Clone, Copy)]
pub struct Key {
    head: Head,
    start: u32,
    end: u32,
    pub hash: u64,
}

/// A sum in which Left is to move: every move exchanges the players.
#[derive(Clone, Copy)]
pub struct Node {
    pub first_part: u32,
    pub end_part: u32,
    pub amount: Amount,
    pub key: Key,
    /// How good the move to here looked.
    pub promise: i32,
}

impl Node {
    #[inline]
    pub fn parts(&self) -> Range<usize> {
        self.first_part as usize..self.end_part as usize
    }

    #[inline]
    pub fn ticket(&self) -> Ticket {
        Ticket::new(self.key.hash, self.amount.number)
    }
}

/// An option of an impartial component: parts of unknown nimber, and the xor
/// of the others.
#[derive(Clone)]
pub struct Remainder {
    pub parts: Range<usize>,
    pub nimber: u32,
    pub promise: i32,
}

#[derive(Default)]
pub struct Stack {
    pub words: Vec<u64>,
    pub parts: Vec<Component>,
    pub candidates: Vec<Candidate>,
    pub nodes: Vec<Node>,
    pub remainders: Vec<Remainder>,
    /// How many of the games' lists of options are in use.
    pub lists: usize,
}

/// The heights of a stack.
#[derive(Clone, Copy, Default)]
pub struct Mark([usize; 6]);

impl Stack {
    #[inline]
    pub fn mark(&self) -> Mark {
        let Self { words, parts, candidates, nodes, remainders, lists } = self;
        Mark([words.len(), parts.len(), candidates.len(), nodes.len(), remainders.len(), *lists])
    }

    #[inline]
    pub fn restore(&mut self, Mark([words, parts, candidates, nodes, remainders, lists]): Mark) {
        self.words.truncate(words);
        self.parts.truncate(parts);
        self.candidates.truncate(candidates);
        self.nodes.truncate(nodes);
        self.remainders.truncate(remainders);
        self.lists = lists;
    }

    #[inline]
    pub fn new_list(&mut self) -> usize {
        self.lists += 1;
        self.lists - 1
    }

    /// Sorts some parts, the largest last.
    #[inline]
    pub fn sort(&mut self, range: Range<usize>) {
        let Self { words, parts, .. } = self;
        parts[range].sort_unstable_by_key(|part| (part.identity(words), part.game));
    }

    /// Sorts the parts from `first` on, and cancels G − G.
    #[inline]
    pub fn simplify(&mut self, first: usize) {
        let end = self.cancel(first..self.parts.len());
        self.parts.truncate(end);
    }

    /// The same for any range of parts. Returns the end of those that are left.
    #[inline]
    pub fn cancel(&mut self, range: Range<usize>) -> usize {
        if range.len() < 2 {
            return range.end;
        }
        self.sort(range.clone());
        let Self { words, parts, .. } = self;
        let (first, mut end) = (range.start, range.start);
        for at in range {
            let part = parts[at];
            let is_negative = |other: &Component| {
                other.game == -part.game && other.identity(words) == part.identity(words)
            };
            if parts[first..end].last().is_some_and(is_negative) {
                end -= 1;
            } else {
                parts[end] = part;
                end += 1;
            }
        }
        end
    }

    #[inline]
    pub fn key_of_part(&self, rest: Signed, part: &Component) -> Key {
        self.key(Head::of_part(rest, part.game), part.words())
    }

    /// The key of the parts from `first` on, of which there is at least one.
    #[inline]
    pub fn key_of_sum(&mut self, rest: Signed, first: usize) -> Key {
        let [one, other, more @ ..] = &self.parts[first..] else {
            return self.key_of_part(rest, &self.parts[first]);
        };
        let start = self.words.len();
        self.words.extend_from_within(one.words());
        self.words.extend_from_within(other.words());
        for part in more {
            self.words.push(part.game.0.into());
            self.words.extend_from_within(part.words());
        }
        self.key(Head::new(rest, one.game, other.game), start..self.words.len())
    }

    #[inline]
    pub fn key_of_contest(&self, position: Range<usize>) -> Key {
        self.key(Head::new(Head::CONTEST, Head::NO_PART, Head::NO_PART), position)
    }

    #[inline]
    fn key(&self, head: Head, body: Range<usize>) -> Key {
        let (start, end) = (body.start as u32, body.end as u32);
        Key { head, start, end, hash: table::hash(head.0, &self.words[body]) }
    }

    #[inline]
    pub fn whole(&self, key: &Key) -> table::Key<'_> {
        let body = &self.words[key.start as usize..key.end as usize];
        table::Key { head: key.head.0, body, hash: key.hash }
    }
}
