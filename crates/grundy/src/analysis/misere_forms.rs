//! The simplest forms of impartial positions, in misère play.

use std::ops::ControlFlow;

use grundy_core::{Player, Result};
use grundy_values::MisereForm;
use grundy_walk::{Labelling, Walk};

use super::Analyst;
use super::values::Followers;
use crate::part::Part;

impl Analyst<'_> {
    /// The parts must be impartial.
    pub fn misere_form(&mut self, parts: &[Part]) -> Result<MisereForm> {
        let mut walk = std::mem::take(self.tables.of::<Walk<Vec<Part>, MisereForm>>());
        let budget = self.budget;
        let form = walk.label(parts.to_vec(), &mut Followers(self), &mut SimplestForms, budget);
        *self.tables.of() = walk;
        form
    }
}

struct SimplestForms;

impl Labelling<Followers<'_, '_>> for SimplestForms {
    type Label = MisereForm;
    /// The forms of a part's options, or of a sum's parts.
    type Tally = Vec<MisereForm>;

    fn add(
        &mut self,
        tally: &mut Self::Tally,
        mover: Option<Player>,
        to: &MisereForm,
    ) -> ControlFlow<()> {
        // Right's options are Left's again.
        if mover == Some(Player::Right) {
            return ControlFlow::Break(());
        }
        tally.push(*to);
        ControlFlow::Continue(())
    }

    fn label(
        &mut self,
        graph: &mut Followers,
        sum: &Vec<Part>,
        tally: Self::Tally,
    ) -> Result<MisereForm> {
        let Analyst { arena, budget, .. } = &mut *graph.0;
        if sum.len() == 1 {
            arena.misere.from_options(tally, budget)
        } else {
            arena.misere.sum(&tally, budget)
        }
    }
}
