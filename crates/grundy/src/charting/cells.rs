//! A chart's answers, packed: the last number changes fastest.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, Result};
use grundy_values::{Arena, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::PositionType;

pub(crate) type Numbers = SmallVec<[u64; 4]>;

pub(crate) struct Cells {
    pub from: u64,
    /// How many numbers there are along each axis.
    pub side: usize,
    pub dimension: usize,
    /// `None` for a position that is not legal, or is not shown.
    pub types: Vec<Option<PositionType>>,
    pub values: Option<CellValues>,
    pub lengths: Option<Vec<u32>>,
}

/// The length of a draw that may go on for ever.
pub(super) const ENDLESS: u32 = u32::MAX;

/// A Grundy value that fits stands for itself; any other value is named.
#[derive(Default)]
pub(crate) struct CellValues {
    codes: Vec<u32>,
    /// In place of `codes`, for a take-and-break game: they take half the room.
    heaps: Vec<u16>,
    /// Each with its size, if it is a number or a Grundy value.
    names: Vec<(String, Option<f64>)>,
    known: FxHashMap<String, u32>,
}

const FIRST_NAME: u32 = 1 << 31;

impl CellValues {
    pub fn of_heaps(heaps: Vec<u16>) -> Self {
        Self { heaps, ..Self::default() }
    }

    /// None of them may be 2^31 or more.
    pub fn of_grundy(codes: Vec<u32>) -> Self {
        Self { codes, ..Self::default() }
    }

    /// Of a partizan game, from the place of each cell's value among `values`.
    pub fn of_places(
        places: Vec<u32>,
        values: &[Value],
        types: &[Option<PositionType>],
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut own, mut codes) = (Self::of_grundy(places), vec![None; values.len()]);
        for (index, found) in types.iter().enumerate() {
            let place = own.codes[index] as usize;
            match found.map(|_| codes[place]) {
                None => own.codes[index] = 0,
                Some(Some(code)) => own.codes[index] = code,
                Some(None) => {
                    budget.check()?;
                    own.set(index, values[place], false, arena, budget)?;
                    codes[place] = Some(own.codes[index]);
                }
            }
        }
        Ok(own)
    }

    #[inline]
    fn code(&self, index: usize) -> u32 {
        self.heaps.get(index).map_or_else(|| self.codes[index], |&value| value.into())
    }

    #[inline]
    pub fn set_grundy(&mut self, index: usize, value: u32) {
        match value {
            ..FIRST_NAME => self.codes[index] = value,
            _ => self.set_name(index, value.to_string(), Some(value.into())),
        }
    }

    pub fn set(
        &mut self,
        index: usize,
        value: Value,
        is_impartial: bool,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<()> {
        let text = value_text(value, is_impartial, arena, budget)?;
        let number = arena.as_number(value).map(|number| number.ratio(&1.into()));
        match text.parse() {
            Ok(size) if is_impartial => self.set_grundy(index, size),
            _ if is_impartial => self.set_name(index, text.clone(), text.parse().ok()),
            _ => self.set_name(index, text, number),
        }
        Ok(())
    }

    pub fn set_name(&mut self, index: usize, text: String, size: Option<f64>) {
        self.codes[index] = *self.known.entry(text).or_insert_with_key(|text| {
            self.names.push((text.clone(), size));
            FIRST_NAME + (self.names.len() - 1) as u32
        });
    }

    #[inline]
    pub fn grundy(&self, index: usize) -> Option<u32> {
        Some(self.code(index)).filter(|&code| code < FIRST_NAME)
    }

    pub fn text(&self, index: usize) -> Cow<'_, str> {
        match self.code(index) {
            code @ ..FIRST_NAME => code.to_string().into(),
            code => self.names[(code - FIRST_NAME) as usize].0.as_str().into(),
        }
    }

    /// About how large a number or a Grundy value is.
    pub fn size(&self, index: usize) -> Option<f64> {
        match self.code(index) {
            code @ ..FIRST_NAME => Some(code.into()),
            code => self.names[(code - FIRST_NAME) as usize].1,
        }
    }
}

/// An impartial game's value is written as a Grundy value, with no star.
pub(crate) fn value_text(
    value: Value,
    is_impartial: bool,
    arena: &mut Arena,
    budget: &Budget,
) -> Result<String> {
    match arena.as_nimber(value).filter(|_| is_impartial) {
        Some(size) => Ok(size.to_string()),
        None => arena.text(value, budget),
    }
}

impl Cells {
    /// With no cell shown yet.
    pub fn new(
        range: &RangeInclusive<u64>,
        dimension: usize,
        [has_values, has_lengths]: [bool; 2],
        budget: &Budget,
    ) -> Result<Self> {
        let side =
            usize::try_from(range.end() - range.start()).ok().and_then(|gap| gap.checked_add(1));
        let total = side.and_then(|side| side.checked_pow(dimension as u32));
        let each = 1 + 4 * (usize::from(has_values) + usize::from(has_lengths));
        let bytes = total.and_then(|total| total.checked_mul(each));
        let (Some(side), Some(total), Some(Ok(()))) =
            (side, total, bytes.map(|bytes| budget.ensure_room(bytes)))
        else {
            return Err(Error::unsettled("the chart has too many positions for the memory limit")
                .with_help("lower --to; `prove` answers for every size"));
        };
        Ok(Self {
            from: *range.start(),
            side,
            dimension,
            types: vec![None; total],
            values: has_values
                .then(|| CellValues { codes: vec![0; total], ..CellValues::default() }),
            lengths: has_lengths.then(|| vec![0; total]),
        })
    }

    #[inline]
    pub fn numbers(&self, mut index: usize) -> Numbers {
        if self.dimension == 1 {
            return Numbers::from_buf_and_len([self.from + index as u64; _], 1);
        }
        let mut numbers: Numbers = smallvec![self.from; self.dimension];
        for number in numbers[1..].iter_mut().rev() {
            *number += (index % self.side) as u64;
            index /= self.side;
        }
        numbers[0] += index as u64;
        numbers
    }

    /// The index and type of each cell that is shown.
    pub fn shown(&self) -> impl Iterator<Item = (usize, PositionType)> + '_ {
        self.types.iter().enumerate().filter_map(|(index, outcome)| Some((index, (*outcome)?)))
    }

    /// The index and numbers of each row's first cell. Along a row, only the last number changes.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Numbers)> + '_ {
        (0..self.types.len()).step_by(self.side).map(|start| (start, self.numbers(start)))
    }

    /// The index, last number and type of each cell that is shown in the row from `start`.
    #[inline]
    pub fn shown_in_row(&self, start: usize) -> impl Iterator<Item = (usize, u64, PositionType)> {
        let (types, from) = (self.types[start..][..self.side].iter().enumerate(), self.from);
        types.filter_map(move |(at, found)| Some((start + at, from + at as u64, (*found)?)))
    }

    /// `None` if the chart has no lengths, or the cell has none.
    #[inline]
    pub fn length(&self, index: usize) -> Option<u32> {
        Some(self.lengths.as_ref()?[index]).filter(|&length| length != ENDLESS)
    }

    /// What a cell of a grid says: its value, its length, or else its type.
    pub fn label(&self, index: usize) -> Option<String> {
        let letter = self.types[index]?.name();
        Some(match (&self.values, self.length(index)) {
            (Some(values), Some(length)) => format!("{}:{length}", values.text(index)),
            (Some(values), None) => values.text(index).into_owned(),
            (None, Some(length)) => format!("{letter}{length}"),
            (None, None) => letter.to_owned(),
        })
    }

    /// The grids of a chart of two or more numbers: for each, the index of its
    /// least cell. Its first number runs across, and its second up.
    pub fn grids(&self) -> std::ops::Range<usize> {
        0..self.types.len() / (self.side * self.side)
    }

    /// The places across, and those up, at which one of `grids` has a cell to show.
    pub fn lines_used(&self, grids: impl Iterator<Item = usize>) -> [Vec<usize>; 2] {
        let mut is_used = [vec![false; self.side], vec![false; self.side]];
        for grid in grids {
            for (across, up) in
                (0..self.side).flat_map(|one| (0..self.side).map(move |up| (one, up)))
            {
                if self.types[self.in_grid(grid, across, up)].is_some() {
                    (is_used[0][across], is_used[1][up]) = (true, true);
                }
            }
        }
        is_used.map(|axis| (0..self.side).filter(|&at| axis[at]).collect())
    }

    pub fn in_grid(&self, grid: usize, across: usize, up: usize) -> usize {
        grid + (across * self.side + up) * self.grids().end
    }
}
