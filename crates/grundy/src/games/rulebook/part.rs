//! A position of such a rule file, played by its interpreter.

use std::path::Path;
use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_draw::{Grid, Picture};
use grundy_expr::arithmetic::numeral;
use grundy_expr::term::Datum;
use grundy_rulebook::{FieldKind, State};
use grundy_search::Wanted;
use grundy_values::{Arena, Value};
use grundy_walk::Verdict;
use num_bigint::BigInt;

use super::{BookGame, lists, mirrored, paired};
use crate::analysis::{Analyst, Finding, Reply, Valued};
use crate::part::{
    CloseCheckpoint, Endings, Field, Numbered, Part, PartMove, PartMoves, Playable, Quantity,
};
use crate::position::Position;

/// Moves are listed so many at first, and then again with more each time that they run out.
const FIRST_MOVES: usize = 1 << 10;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct BookPart {
    pub of: Arc<BookGame>,
    pub state: State,
    /// The same again, if it is a few numbers.
    numbers: Box<[BigInt]>,
}

impl BookPart {
    pub fn at(of: &Arc<BookGame>, state: State) -> Part {
        let numbers = state.fields().iter().filter(|_| of.game.book().is_of_numbers());
        let numbers = numbers.map(|field| field.number().big()).collect();
        Part::new(Self { of: of.clone(), state, numbers })
    }

    /// Whose moves and goals in the rules `player` has.
    pub fn role(&self, player: Player) -> Player {
        if self.of.is_negated { player.opponent() } else { player }
    }

    /// What `player`'s moves leave, which may be past counting.
    pub fn results(
        &self,
        player: Player,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Vec<State>>> + use<> {
        let (part, role, budget) = (self.clone(), self.role(player), budget.clone());
        let (mut listed, mut asked, mut given) = (Vec::new().into_iter(), 0_usize, 0);
        std::iter::from_fn(move || {
            if given == asked {
                asked = FIRST_MOVES.max(asked.saturating_mul(8));
                match budget.watch(|| part.of.game.options(&part.state, role, asked)) {
                    Ok(mut options) => listed = options.split_off(given).into_iter(),
                    Err(error) => return Some(Err(error)),
                }
            }
            listed.next().inspect(|_| given += 1).map(Ok)
        })
    }

    fn parts(&self, states: Vec<State>) -> Vec<Part> {
        states.into_iter().map(|state| Self::at(&self.of, state)).collect()
    }

    /// The same sum, in as small parts as are independent.
    fn split(&self, states: Vec<State>) -> Vec<State> {
        if self.of.has_independent_members {
            states.iter().flat_map(State::members_alone).collect()
        } else {
            states
        }
    }

    pub fn move_leaving(&self, states: Vec<State>) -> PartMove {
        let (words, cells) = self.of.game.describe(&self.state, &states);
        PartMove { words, cells, to: self.parts(states) }
    }
}

impl Playable for BookPart {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(self.of.twisted(self.of.game.text(&self.of.spelling, &self.state)))
    }

    fn moves(&self, player: Player, _: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let (part, results) = (self.clone(), self.results(player, budget));
        Ok(Box::new(results.map(move |states| Ok(part.move_leaving(states?)))))
    }

    fn is_impartial(&self) -> bool {
        self.of.is_impartial
    }

    fn endings(&self) -> Option<&dyn Endings> {
        self.of.game.book().has_goals().then_some(self)
    }

    fn may_be_endless(&self) -> bool {
        self.of.game.book().is_endless
    }

    fn options(
        &self,
        player: Player,
        _: &mut Arena,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        let (part, results) = (self.clone(), self.results(player, budget));
        Ok(Box::new(results.map(move |states| Ok(part.parts(part.split(states?))))))
    }

    fn shortcut(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        if let Some(finding) = mirrored::finding(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        if let Some(finding) = lists::finding(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        if let Some(finding) = self.refereed_finding(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        if let Some(finding) = self.finding_with_draws(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        if let Some(finding) = self.finding_by_runs(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        // A winner needs only some of the followers that a value needs.
        let splits = self.of.has_independent_members
            || self.of.game.book().moves.iter().any(|line| line.splits());
        (sum.parts.len() == 1 && !splits).then(|| analyst.judge_by_walk(sum, mover)).transpose()
    }

    fn length(&self, sum: &Position, mover: Player, analyst: &mut Analyst) -> Result<Option<u32>> {
        self.refereed_length(sum, mover, analyst)
    }

    fn reply(
        &self,
        sum: &Position,
        mover: Player,
        _: bool,
        analyst: &mut Analyst,
    ) -> Result<Option<Reply>> {
        paired::reply(sum, mover, analyst)
    }

    fn value(&self, analyst: &mut Analyst) -> Result<Option<Valued>> {
        if let Some(cut) = self.cut(analyst)? {
            return Ok(Some(analyst.value(&cut.piles.parts)?.into()));
        }
        if let Some(zero) = mirrored::value(self, analyst)? {
            return Ok(Some(zero));
        }
        let parts = self.parts(self.split(vec![self.state.clone()]));
        (parts.len() != 1).then(|| Ok(analyst.value(&parts)?.into())).transpose()
    }

    /// A sum that is won has a winning move in another part than one of value 0.
    fn aimed_moves(
        &self,
        _: &[Value],
        _: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Option<Vec<PartMove>>> {
        Ok((wanted == Wanted::One && mirrored::is_zero(self, analyst)?).then(Vec::new))
    }

    fn keep_checkpoint(
        &self,
        sum: &Position,
        path: &Path,
        analyst: &mut Analyst,
    ) -> Result<Option<CloseCheckpoint>> {
        self.keep_refereed_checkpoint(sum, path, analyst)
    }

    fn moves_at(&self, player: Player, cell: &str, budget: &Budget) -> Result<Vec<PartMove>> {
        let (game, role) = (&self.of.game, self.role(player));
        let Some(board) = self.state.cells() else { return Ok(Vec::new()) };
        let is_named = |at: &usize| Grid::cell_name(at / board.cols, at % board.cols) == cell;
        let cells: Vec<_> = (0..board.letters.len()).filter(is_named).collect();
        let options = budget.watch(|| game.options_changing(&self.state, role, &cells))?;
        Ok(options.into_iter().map(|state| self.move_leaving(vec![state])).collect())
    }

    fn picture(&self, _: &[(usize, char)]) -> Option<Picture> {
        self.of.game.picture(&self.state)
    }

    fn fields(&self) -> Vec<Field> {
        let book = self.of.game.book();
        let field = |(field, value): (&grundy_rulebook::Field, &Datum)| {
            let (kind, values) = match field.kind {
                FieldKind::Row => (Quantity::Row, &value.members()[..]),
                FieldKind::Bag => (Quantity::Bag, &value.members()[..]),
                _ if book.is_of_numbers() => (Quantity::Pile, std::slice::from_ref(value)),
                _ => (Quantity::Number, std::slice::from_ref(value)),
            };
            let values = values.iter().map(|value| value.number().big().to_string()).collect();
            Field { name: field.name.clone(), kind, values }
        };
        book.fields().iter().zip(self.state.fields()).map(field).collect()
    }

    fn is_negated(&self) -> bool {
        self.of.is_negated
    }

    fn numbered(&self) -> Option<&dyn Numbered> {
        (!self.numbers.is_empty()).then_some(self)
    }

    fn is_unordered(&self) -> bool {
        matches!(self.of.game.book().fields(), [list] if list.kind == FieldKind::Bag)
    }
}

impl Endings for BookPart {
    fn ending(&self, mover: Player) -> Result<Option<Verdict>> {
        self.of.game.ending(&self.state, self.role(mover))
    }

    fn may_draw(&self) -> bool {
        let mut endings = self.of.game.book().endings.iter();
        endings.any(|ending| ending.winner == Some(grundy_rulebook::Winner::Nobody))
    }

    fn goal(&self, misere: bool) -> String {
        self.of.goal(misere)
    }

    fn lines(&self) -> Result<Vec<Vec<usize>>> {
        super::lines::of_ending(&self.of.game, &self.state)
    }
}

impl Numbered for BookPart {
    fn numbers(&self) -> &[BigInt] {
        &self.numbers
    }

    fn is_of_game_with(&self, other: &Part) -> bool {
        other.downcast().is_some_and(|other: &Self| self.of == other.of)
    }

    fn at(&self, numbers: Vec<BigInt>) -> Part {
        Self::at(&self.of, State::Fields(numbers.into_iter().map(Datum::from).collect()))
    }

    fn text_at(&self, numbers: &[&BigInt]) -> String {
        self.of.twisted(self.of.game.call(&self.of.spelling, numbers.iter().map(numeral).collect()))
    }

    fn move_to(
        &self,
        player: Player,
        parts: Vec<Vec<BigInt>>,
        budget: &Budget,
    ) -> Result<Option<PartMove>> {
        let state =
            |numbers: Vec<BigInt>| State::Fields(numbers.into_iter().map(Datum::from).collect());
        let wanted: Vec<State> = parts.into_iter().map(state).collect();
        let mut results = self.results(player, budget);
        let found = results.find(|states| states.as_ref().map_or(true, |states| *states == wanted));
        Ok(found.transpose()?.map(|states| self.move_leaving(states)))
    }
}
