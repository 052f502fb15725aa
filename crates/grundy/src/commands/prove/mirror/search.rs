//! Trying each sense of a mirror on the boards that are asked about, from the smallest on.

use grundy_calc::GameCall;
use grundy_core::{Error, Result, Span};
use grundy_expr::{Argument, Env};
use grundy_prose::boards::Beaten;

use super::{Copier, Proposal};
use crate::analysis::Analyst;
use crate::commands::prove::read::settings;
use crate::commands::prove::starts;
use crate::position::Position;
use crate::subject::Subject;

/// The search goes no further than this many cells, and these values of unset parameters.
pub(super) const MOST_CELLS: u64 = 100;
const PARAMETERS: [u32; 4] = [1, 2, 3, 4];

/// How far the search has come.
#[derive(Default)]
pub(super) struct Progress {
    pub unbeaten: Vec<Copier>,
    /// For each image, the sense of it that lasted longest.
    pub beaten: Vec<Beaten>,
    pub cells: u64,
    pub boards: usize,
}

impl Proposal<'_> {
    /// The numbers of each start of so many cells that is asked about.
    pub fn starts(&self, cells: u64) -> Result<Vec<Vec<(String, u32)>>> {
        let unset = self.subject.book.iter().flat_map(|(book, settings)| {
            grundy_rulebook::parameters::unset(&book.parameters, settings)
        });
        let (unset, mut all): (Vec<_>, _) = (unset.map(|it| it.name.clone()).collect(), Vec::new());
        for sides in starts::boards(cells).filter(|sides| sides[0] == 1 || !self.is_word()) {
            for &value in &PARAMETERS[..if unset.is_empty() { 1 } else { PARAMETERS.len() }] {
                let sides = sides[usize::from(self.is_word())..].iter().map(|&side| side as u32);
                let named = self.game.numbers.iter().cloned().zip(sides);
                let named: Vec<_> =
                    named.chain(unset.iter().map(|it| (it.clone(), value))).collect();
                let mut env = Env::new();
                settings(self.subject)
                    .iter()
                    .for_each(|(name, value)| env.set(name, value.clone()));
                named.iter().for_each(|(name, number)| env.set(name, *number));
                if self.sizes.holds(&env).map_err(|error| Error::bad_input(error.message()))? {
                    all.push(named);
                }
            }
        }
        Ok(all)
    }

    fn position(
        &self,
        numbers: &[(String, u32)],
        analyst: &mut Analyst,
    ) -> Result<Option<Position>> {
        let Subject { name, family, twist, arguments, .. } = self.subject;
        let (sides, unset) = numbers.split_at(self.game.numbers.len());
        let typed = |number: u32| Argument::from(u64::from(number));
        let named = |(name, number): &(String, u32)| Argument {
            name: Some((name.clone(), Span::default())),
            ..typed(*number)
        };
        let all = sides
            .iter()
            .map(|it| typed(it.1))
            .chain(arguments.iter().cloned())
            .chain(unset.iter().map(named));
        let call =
            GameCall { name: name.clone(), name_span: Span::default(), arguments: all.collect() };
        match family.position(&call, Span::default(), *twist, analyst.tables) {
            Err(illegal) if !illegal.is_limit() => Ok(None),
            written => {
                Ok(Some(Position { parts: written?.parts, misere: self.subject.is_misere() }))
            }
        }
    }

    pub fn search(&self, progress: &mut Progress, analyst: &mut Analyst) -> Result<()> {
        for cells in 1..=MOST_CELLS {
            let mut boards = progress.boards;
            for numbers in self.starts(cells)? {
                let Some(start) = self.position(&numbers, analyst)? else { continue };
                for copier in progress.unbeaten.clone() {
                    if let Some(beating) = copier.beaten_on(&start, analyst)? {
                        progress.unbeaten.retain(|it| *it != copier);
                        // Of two senses that fall on one board, the likelier is shown.
                        let is_own = |it: &Beaten| it.0.image == copier.image;
                        if !progress.beaten.iter().any(|it| is_own(it) && it.1 == numbers) {
                            progress.beaten.retain(|it| !is_own(it));
                            progress.beaten.push((beating, numbers.clone()));
                        }
                    }
                }
                if progress.unbeaten.is_empty() {
                    return Ok(());
                }
                boards += 1;
            }
            (progress.cells, progress.boards) = (cells, boards);
        }
        Ok(())
    }
}
