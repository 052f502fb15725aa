//! Conway's genus, and which games behave as Nim does.

use std::fmt;

use grundy_core::{Budget, Result};
use rustc_hash::FxHashMap;

use super::{MisereForm, MisereForms};

/// The Grundy value of G in normal play, and the misère ones of G, G + *2, G + *2 + *2, ….
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    normal: u32,
    /// As few as will do, given that the last two repeat.
    misere: Vec<u32>,
    temper: Temper,
}

/// From the simplest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Temper {
    Heap,
    /// It and all its followers have the genus of some position of Nim.
    Tame,
    /// It has such a genus, and any move to a wilder game can be reversed.
    GenerallyTame,
    /// Likewise, but with a normal value below 2 and a misère value that is not.
    GenerallyRestive,
    Wild,
}

impl Genus {
    /// The Grundy value in normal play.
    pub fn normal(&self) -> u32 {
        self.normal
    }

    /// The misère Grundy value of the game with so many heaps of 2 beside it.
    pub fn misere(&self, twos: usize) -> u32 {
        let repeating = self.misere.len() - 2;
        self.misere[twos.min(repeating + (twos ^ repeating) % 2)]
    }

    /// Whether the game and all its followers have the genus of some position of Nim.
    pub fn is_tame(&self) -> bool {
        self.temper <= Temper::Tame
    }

    fn of_heap(size: u32) -> Self {
        let misere = if size < 2 { vec![size ^ 1, size ^ 2, size] } else { vec![size, size ^ 2] };
        Self { normal: size, misere, temper: Temper::Heap }
    }

    /// That of a game with some options, but for its temper.
    fn above(options: &[Self]) -> Self {
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let mut misere: Vec<u32> = Vec::new();
        let repeats = |values: &[u32]| matches!(values, [.., a, _, b] if a == b);
        while misere.len() <= settled || !repeats(&misere) {
            // A heap of 2 may be taken whole, or left as a 1, which changes the last bit.
            let in_a_heap = misere.last().into_iter().flat_map(|&fewer| [fewer, fewer ^ 1]);
            let in_the_game = options.iter().map(|option| option.misere(misere.len()));
            misere.push(mex(in_a_heap.chain(in_the_game)));
        }
        while repeats(&misere) {
            misere.pop();
        }
        Self { normal: mex(options.iter().map(Self::normal)), misere, temper: Temper::Wild }
    }

    fn values(&self) -> [u32; 2] {
        [self.normal, self.misere[0]]
    }

    /// The temper of a game with this genus. `replies` gives the options of an option.
    fn temper(&self, options: &[Self], replies: impl Fn(usize) -> Vec<Self>) -> Temper {
        let own @ [normal, misere] = self.values();
        let temper = match (normal, misere) {
            _ if normal == misere || normal.max(misere) < 2 => Temper::GenerallyTame,
            (0 | 1, _) => Temper::GenerallyRestive,
            _ => return Temper::Wild,
        };
        if temper == Temper::GenerallyTame && options.iter().all(Self::is_tame) {
            return Temper::Tame;
        }
        let is_tame = |option: &Self| option.temper <= Temper::GenerallyTame;
        // For each of the two values, the tame options alone must give it, and each wild
        // option must have a move back to it. A restive game asks more of that move.
        let holds = |play: usize| {
            let restores = |reply: &Self| {
                let other = reply.values()[1 - play];
                reply.temper <= temper
                    && reply.values()[play] == own[play]
                    && (temper == Temper::GenerallyTame || other < 2 || other ^ misere < 2)
            };
            let tame = options.iter().filter(|option| is_tame(option));
            mex(tame.map(|option| option.values()[play])) == own[play]
                && (0..options.len())
                    .all(|at| is_tame(&options[at]) || replies(at).iter().any(restores))
        };
        if holds(0) && holds(1) { temper } else { Temper::Wild }
    }
}

/// The least number that is missing.
fn mex(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    values.into_iter().fold(0, |least, value| least + u32::from(value == least))
}

impl fmt::Display for Genus {
    /// `2` for a nim heap, `2^2` where the first misère value implies the rest, else `3^1431`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = match self.temper {
            Temper::Heap => return write!(f, "{}", self.normal),
            Temper::Wild => &self.misere[..],
            _ => &self.misere[..1],
        };
        let numerals: Vec<String> = shown.iter().map(u32::to_string).collect();
        if shown.iter().all(|&value| value < 10) {
            write!(f, "{}^{}", self.normal, numerals.concat())
        } else {
            write!(f, "{}^({})", self.normal, numerals.join(","))
        }
    }
}

impl MisereForms {
    pub fn genus(&self, form: MisereForm, budget: &Budget) -> Result<Genus> {
        let (mut known, meter) = (FxHashMap::default(), &mut budget.meter());
        let of = |form: MisereForm, known: &FxHashMap<MisereForm, Genus>| {
            form.as_heap().map_or_else(|| known[&form].clone(), Genus::of_heap)
        };
        for follower in self.stored_followers(form, meter)? {
            let of_options =
                |form| self.options(form).map(|option| of(option, &known)).collect::<Vec<_>>();
            let options = of_options(follower);
            meter.weigh(options.len() as u64)?;
            let mut genus = Genus::above(&options);
            genus.temper = genus.temper(&options, |at| of_options(self.option(follower, at)));
            known.insert(follower, genus);
        }
        Ok(of(form, &known))
    }
}
