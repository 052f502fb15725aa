//! A graph whose values are being worked out, one component at a time.

use grundy_core::{Meter, Player, Result};

use crate::Algebra;
use crate::components::components;
use crate::store::{Form, Options};
use crate::survival::Answers;

/// Its nodes may be rewritten, as long as each keeps its value.
#[derive(Default)]
pub(crate) struct Draft {
    pub nodes: Vec<Options>,
    /// Who is given the draws, unless it is a stopper.
    pub favoured: Option<Player>,
    /// Whether it is a stopper none of whose nodes equals a number.
    pub has_no_numbers: bool,
    /// The comparisons that involve an open node.
    pub answers: Answers,
}

impl Form {
    pub(crate) fn open(self) -> Option<u32> {
        if let Self::Open(index) = self { Some(index) } else { None }
    }

    /// Itself, or if it is open, what `forms` has in its place.
    pub(crate) fn within(self, forms: &[Self]) -> Self {
        self.open().map_or(self, |index| forms[index as usize])
    }
}

pub(crate) fn sorted(mut forms: Vec<Form>) -> Vec<Form> {
    forms.sort_unstable();
    forms.dedup();
    forms
}

pub(crate) fn renamed(options: &Options, forms: &[Form]) -> Options {
    options.each_ref().map(|side| sorted(side.iter().map(|form| form.within(forms)).collect()))
}

pub(crate) fn open_forms(indices: std::ops::Range<usize>) -> Vec<Form> {
    indices.map(|index| Form::Open(index as u32)).collect()
}

impl Draft {
    pub fn new(nodes: Vec<Options>) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// The nodes `members`, with their open options replaced from `forms`.
    pub fn part(&self, members: &[u32], forms: &[Form]) -> Self {
        Self::new(members.iter().map(|&it| renamed(&self.nodes[it as usize], forms)).collect())
    }

    pub fn all_options(&self) -> impl Iterator<Item = Form> {
        self.nodes.iter().flatten().flatten().copied()
    }

    /// For a single component.
    pub fn is_cyclic(&self) -> bool {
        self.all_options().any(|option| option.open().is_some())
    }

    /// Numbers each node, with Left and with Right to move, so that a move is on a cycle
    /// of play by turns just when its two ends have the same number. `None` if none is.
    pub fn alternating_cycles(&self, meter: &mut Meter) -> Result<Option<Vec<[u32; 2]>>> {
        let turns = self.nodes.iter().flat_map(|options| {
            [0, 1].map(|mover| {
                let open = options[mover as usize].iter().filter_map(|option| option.open());
                open.map(|to| 2 * to + 1 - mover).collect()
            })
        });
        let found = components(&turns.collect::<Vec<_>>(), meter)?;
        if found.len() == 2 * self.nodes.len() {
            return Ok(None);
        }
        let mut numbers = vec![[0; 2]; self.nodes.len()];
        for (number, turns) in (0..).zip(found) {
            turns.into_iter().for_each(|it| numbers[it as usize / 2][it as usize % 2] = number);
        }
        Ok(Some(numbers))
    }
}

impl Algebra<'_> {
    /// The forms of all the nodes, where `settle` gives those of one component.
    pub(crate) fn by_components(
        &mut self,
        draft: &Draft,
        settle: &mut dyn FnMut(&mut Self, Draft) -> Result<Vec<Form>>,
    ) -> Result<Vec<Form>> {
        let open =
            |options: &Options| options.iter().flatten().filter_map(|it| it.open()).collect();
        let found = components(&draft.nodes.iter().map(open).collect::<Vec<_>>(), &mut self.meter)?;
        let mut forms = open_forms(0..draft.nodes.len());
        for members in found {
            for (place, &member) in (0..).zip(&members) {
                forms[member as usize] = Form::Open(place);
            }
            let settled = settle(self, draft.part(&members, &forms))?;
            for (member, form) in members.into_iter().zip(settled) {
                forms[member as usize] = form;
            }
        }
        Ok(forms)
    }
}
