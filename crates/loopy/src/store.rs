//! Where the forms with cycles live. A stopper in simplest form is stored once.

use std::hash::BuildHasher;

use grundy_core::{Budget, Error, Meter, Player, Result};
use grundy_values::{Arena, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::draft::Draft;
use crate::stops::Stop;
use crate::survival::Answers;

/// How many moves deep a fingerprint looks.
const DEPTH: usize = 4;

/// The value of a game that may have cycles. It has meaning only in the [`Loops`] that
/// made it. Equal ids are equal values; so is the converse, if the sides are stoppers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loopy(pub(crate) [Form; 2]);

impl Loopy {
    /// The same value, if it needs no cycle.
    pub fn as_short(self) -> Option<Value> {
        match self.0 {
            [Form::Short(onside), Form::Short(offside)] if onside == offside => Some(onside),
            _ => None,
        }
    }

    /// Whether its onside and its offside are written apart, as in `1 & 0`.
    pub fn has_two_sides(self) -> bool {
        self.0[0] != self.0[1]
    }
}

impl From<Value> for Loopy {
    fn from(value: Value) -> Self {
        Self([Form::Short(value); 2])
    }
}

/// A node of a game's graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Form {
    Short(Value),
    Stored(u32),
    /// A node of the [`Draft`] in hand.
    Open(u32),
}

/// Left's options, and Right's.
pub(crate) type Options = [Vec<Form>; 2];

/// Hashes of the tree of play, cut off ever deeper. Equal simplest forms have the same.
type Fingerprint = [u64; DEPTH];

pub(crate) struct Node {
    pub options: Options,
    /// The first node of those that share cycles with this one, if it is on any.
    pub cycle: Option<u32>,
    /// If not, it is one side of a game, and is in no simplest form.
    pub is_stopper: bool,
    /// A stopper's Left and Right stops.
    pub stops: [Option<Stop>; 2],
    fingerprint: Fingerprint,
}

/// The forms with cycles met so far, with their sums and comparisons. It must always be
/// used with the same [`Arena`]. An operation that stops at a limit leaves it sound.
#[derive(Default)]
pub struct Loops {
    pub(crate) nodes: Vec<Node>,
    by_options: FxHashMap<Options, u32>,
    /// The stoppers that are on a cycle.
    by_fingerprint: FxHashMap<u64, Vec<u32>>,
    pub(crate) answers: Answers,
    pub(crate) sums: FxHashMap<(Form, Form, Player), Form>,
    pub(crate) negatives: FxHashMap<Form, Form>,
    moves_left: Option<u64>,
}

/// The operations on [`Loopy`] values, within one budget.
pub struct Algebra<'a> {
    pub(crate) loops: &'a mut Loops,
    pub arena: &'a mut Arena,
    pub(crate) budget: &'a Budget,
    pub(crate) meter: Meter,
}

impl Loops {
    /// Operations stop, unsettled, once they have looked at so many more moves. Unlike a
    /// time, that is the same on every machine.
    pub fn limit_work(&mut self, moves: Option<u64>) {
        self.moves_left = moves;
    }

    pub fn algebra<'a>(&'a mut self, arena: &'a mut Arena, budget: &'a Budget) -> Algebra<'a> {
        Algebra { loops: self, arena, budget, meter: budget.meter() }
    }
}

impl Algebra<'_> {
    pub(crate) fn node(&self, form: Form) -> Option<&Node> {
        let Form::Stored(index) = form else { return None };
        Some(&self.loops.nodes[index as usize])
    }

    /// Whether `form` is a stopper in simplest form.
    pub(crate) fn is_simplest(&self, form: Form) -> bool {
        matches!(form, Form::Short(_)) || self.node(form).is_some_and(|node| node.is_stopper)
    }

    pub(crate) fn is_number(&self, form: Form) -> bool {
        matches!(form, Form::Short(value) if self.arena.is_number(value))
    }

    pub(crate) fn moves(&mut self, draft: &Draft, form: Form, player: Player) -> Result<Vec<Form>> {
        let options = match form {
            Form::Short(value) => {
                self.arena.list_options(value, player)?.into_iter().map(Form::Short).collect()
            }
            Form::Stored(index) => {
                self.loops.nodes[index as usize].options[player as usize].clone()
            }
            Form::Open(index) => draft.nodes[index as usize][player as usize].clone(),
        };
        let cost = 1 + options.len() as u64;
        self.meter.tick_by(cost)?;
        if let Some(left) = &mut self.loops.moves_left {
            *left = left.checked_sub(cost).ok_or_else(|| Error::unsettled("too much work"))?;
        }
        Ok(options)
    }

    /// Both players' options in a form that is not open.
    pub(crate) fn both_moves(&mut self, form: Form) -> Result<Options> {
        let none = Draft::default();
        Ok([self.moves(&none, form, Player::Left)?, self.moves(&none, form, Player::Right)?])
    }

    /// The short game with these options, if they are all short.
    pub(crate) fn short_game(&mut self, options: &Options) -> Result<Option<Form>> {
        let short = |form: &Form| if let Form::Short(value) = *form { Some(value) } else { None };
        let [Some(left), Some(right)] =
            options.each_ref().map(|side| side.iter().map(short).collect::<Option<Vec<_>>>())
        else {
            return Ok(None);
        };
        Ok(Some(Form::Short(self.arena.from_options(&left, &right, self.budget)?)))
    }

    /// The ids of a component of a stopper that has no dominated or reversible option.
    pub(crate) fn intern(&mut self, mut draft: Draft) -> Result<Vec<Form>> {
        if !draft.is_cyclic() {
            if let Some(short) = self.short_game(&draft.nodes[0])? {
                return Ok(vec![short]);
            }
            if let Some(&known) = self.loops.by_options.get(&draft.nodes[0]) {
                return Ok(vec![Form::Stored(known)]);
            }
            return self.store(draft, true);
        }
        draft.has_no_numbers = true;
        // Equal nodes are fused. If one of them is stored already, then all are.
        let (mut fused, mut kept) = (Vec::new(), Vec::new());
        let mut met: FxHashMap<u64, Vec<u32>> = FxHashMap::default();
        for (index, print) in (0..).zip(self.fingerprints(&draft)?) {
            let stored = self.loops.by_fingerprint.get(&print[DEPTH - 1]).into_iter().flatten();
            let alike = met.entry(print[DEPTH - 1]).or_default();
            let open = alike.iter().map(|&other| Form::Open(other));
            let candidates: Vec<Form> = stored.map(|&it| Form::Stored(it)).chain(open).collect();
            fused.push(match self.first_equal(&mut draft, Form::Open(index), &candidates)? {
                Some(Form::Open(other)) => fused[other as usize],
                Some(stored) => stored,
                None => {
                    alike.push(index);
                    kept.push(index);
                    Form::Open(kept.len() as u32 - 1)
                }
            });
        }
        let stored = self.store(draft.part(&kept, &fused), true)?;
        Ok(fused.into_iter().map(|form| form.within(&stored)).collect())
    }

    /// Stores a component as it is.
    pub(crate) fn store(&mut self, draft: Draft, is_stopper: bool) -> Result<Vec<Form>> {
        let (first, count) = (self.loops.nodes.len(), draft.nodes.len());
        let end = u32::try_from(first + count)
            .map_err(|_| Error::unsettled("this needs more forms than can be numbered"))?;
        if first + count > self.loops.nodes.capacity() {
            self.budget.ensure_room((first + count).saturating_mul(2 * size_of::<Node>()))?;
        }
        let forms: Vec<Form> = (first as u32..end).map(Form::Stored).collect();
        let cycle = draft.is_cyclic().then_some(first as u32);
        let fingerprints = self.fingerprints(&draft)?;
        for (options, fingerprint) in draft.nodes.iter().zip(fingerprints) {
            let options = crate::draft::renamed(options, &forms);
            let stops = [None, None];
            self.loops.nodes.push(Node { options, cycle, is_stopper, stops, fingerprint });
        }
        if !is_stopper {
            return Ok(forms);
        }
        // What a limit leaves without its stops is never found again.
        for &form in &forms {
            Player::BOTH
                .into_iter()
                .try_for_each(|first| self.learn_stop(form, first).map(drop))?;
        }
        let Loops { nodes, by_options, by_fingerprint, .. } = self.loops;
        for (index, node) in (first as u32..).zip(&nodes[first..]) {
            by_options.insert(node.options.clone(), index);
            if cycle.is_some() {
                by_fingerprint.entry(node.fingerprint[DEPTH - 1]).or_default().push(index);
            }
        }
        Ok(forms)
    }

    fn fingerprints(&mut self, draft: &Draft) -> Result<Vec<Fingerprint>> {
        let mut prints = vec![[0; DEPTH]; draft.nodes.len()];
        for depth in 1..DEPTH {
            for (index, options) in draft.nodes.iter().enumerate() {
                self.meter.tick()?;
                let sides = options.each_ref().map(|side| {
                    let hashes = side.iter().map(|&option| match option {
                        Form::Short(value) => u64::from(value.to_bits()) + 1,
                        Form::Stored(it) => self.loops.nodes[it as usize].fingerprint[depth - 1],
                        Form::Open(it) => prints[it as usize][depth - 1],
                    });
                    let mixed = hashes.map(|hash| FxBuildHasher.hash_one((hash, hash >> 29)));
                    mixed.fold(0, u64::wrapping_add)
                });
                prints[index][depth] = FxBuildHasher.hash_one(sides);
            }
        }
        Ok(prints)
    }
}
