//! A position of a rule file.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error, Player, Result};
use grundy_draw::Picture;
use grundy_prove::{Goal, Oracle, Want};
use grundy_rules::Rules;
use grundy_search::Wanted;
use grundy_values::{Arena, Value};
use num_bigint::BigInt;

use super::knowledge::{Found, Knowledge, Topic, searchable};
use super::{RuleGame, misere, twins, worth};
use crate::analysis::{Analyst, Basis, Finding, PlainSearch, Reason, Valued};
use crate::part::{Field, Numbered, Part, PartMove, PartMoves, Playable, Quantity};
use crate::position::Position;

/// A position past machine integers may still have few followers, so the plain
/// walk gets this long before it is refused.
const LAST_TRY: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RulePart {
    pub of: Arc<RuleGame>,
    pub numbers: Vec<BigInt>,
    /// Never set for an impartial game, which is its own negative.
    pub is_negated: bool,
}

impl RulePart {
    pub fn rules(&self) -> &Rules {
        self.of.game.rules()
    }

    /// Whose moves in the rules `player` makes.
    fn role(&self, player: Player) -> Player {
        if self.is_negated { player.opponent() } else { player }
    }

    /// The numbers that `player`'s moves leave, once for moves that leave the same.
    pub fn results(
        &self,
        player: Player,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Vec<Vec<BigInt>>>> + use<> {
        let mut seen = HashSet::new();
        let moves = self.of.game.moves(&self.numbers, Some(self.role(player)), budget);
        let results = moves.map(|made| made.map(|made| made.parts));
        results.filter(move |result| result.iter().all(|parts| seen.insert(parts.clone())))
    }

    fn at_each(&self, parts: Vec<Vec<BigInt>>) -> Vec<Part> {
        parts.into_iter().map(|part| self.at(part)).collect()
    }

    pub fn move_leaving(&self, parts: Vec<Vec<BigInt>>) -> PartMove {
        let words = self.rules().move_words(&self.numbers, &parts);
        PartMove { words, cells: Vec::new(), to: self.at_each(parts) }
    }

    fn find_value(&self, analyst: &mut Analyst) -> Result<Found<Value>> {
        let Analyst { tables, arena, budget } = analyst;
        let numbers = std::slice::from_ref(&self.numbers);
        Knowledge::of(&self.of, tables, budget).search_or_prove(
            numbers,
            Topic::Values,
            budget,
            |solver, parts| solver.value(&parts[0], arena),
        )
    }
}

impl Playable for RulePart {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(self.text_at(&self.numbers.iter().collect::<Vec<_>>()))
    }

    fn moves(&self, player: Player, _: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let (part, results) = (self.clone(), self.results(player, budget));
        Ok(Box::new(results.map(move |parts| Ok(part.move_leaving(parts?)))))
    }

    fn is_impartial(&self) -> bool {
        self.rules().is_impartial()
    }

    fn options(
        &self,
        player: Player,
        _: &mut Arena,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        let (part, results) = (self.clone(), self.results(player, budget));
        Ok(Box::new(results.map(move |parts| Ok(part.at_each(parts?)))))
    }

    fn shortcut(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        // Other sums go by their parts' values. No theorem gives those of partizan piles.
        let rules = self.rules();
        let is_partizan_piles = rules.dimension() == 1 && !rules.is_impartial() && !rules.splits();
        let is_taken_whole = sum.parts.len() == 1 || sum.misere || is_partizan_piles;
        let Some((_, piles)) = sum.of_one_game() else { return Ok(None) };
        if !is_taken_whole {
            return twins::finding(self, piles, analyst);
        }
        if is_partizan_piles
            && !sum.misere
            && let Some(finding) = worth::finding(self, &piles, self.role(mover), analyst)?
        {
            return Ok(Some(finding));
        }
        if let Some(finding) = misere::finding(self, &piles, analyst)? {
            return Ok(Some(finding));
        }
        let (budget, topic) = (analyst.budget, Topic::Types { piles: piles.len() });
        let knowledge = Knowledge::of(&self.of, analyst.tables, budget);
        let found = knowledge
            .search_or_prove(&piles, topic, budget, |solver, piles| solver.outcome_of_sum(piles))?;
        let found = knowledge.by_period(&piles, topic, budget)?.map_or(found, Found::Proved);
        Ok(Some(match found {
            Found::Searched(outcome) => {
                Finding::new(outcome.first_wins(self.role(mover)), PlainSearch)
            }
            Found::Proved(oracle) => {
                let wins = oracle.outcome(&piles.concat())?.first_wins(self.role(mover));
                Finding::new(wins, ByTheorem { oracle, first: self.clone(), piles })
            }
            Found::TooLarge(refusal) => analyst
                .within(LAST_TRY, |analyst| analyst.judge_by_walk(sum, mover))?
                .ok_or(refusal)?,
        }))
    }

    fn length(&self, sum: &Position, mover: Player, analyst: &mut Analyst) -> Result<Option<u32>> {
        let Some(Ok(piles)) = sum.of_one_game().map(|(_, piles)| searchable(&piles)) else {
            return Ok(None);
        };
        let solver = Knowledge::of(&self.of, analyst.tables, analyst.budget).solver(analyst.budget);
        solver.length(&piles, self.role(mover)).map(Some)
    }

    fn value(&self, analyst: &mut Analyst) -> Result<Option<Valued>> {
        let (value, is_by_theorem) = match self.find_value(analyst)? {
            Found::Searched(value) => (value, false),
            Found::Proved(oracle) => {
                match (oracle.grundy(&self.numbers)?, oracle.integer(&self.numbers)?) {
                    (Some(size), _) => (analyst.arena.nimber(size.into_parts().1), true),
                    (_, Some(integer)) => (analyst.arena.number(integer), true),
                    _ => return Err(Error::unsettled("the theorem gives no values")),
                }
            }
            Found::TooLarge(refusal) => {
                let part = Part::new(self.clone());
                let value = analyst.within(LAST_TRY, |analyst| analyst.value_by_definition(&part));
                return Ok(Some(value?.ok_or(refusal)?.into()));
            }
        };
        Ok(Some(Valued { value: value.negated_if(self.is_negated), is_by_theorem }))
    }

    /// Where a theorem gives the values, it finds the move to a value too.
    fn aimed_moves(
        &self,
        rest: &[Value],
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Option<Vec<PartMove>>> {
        let oracle = match self.find_value(analyst)? {
            Found::Proved(oracle) => Some(oracle),
            _ => Knowledge::of(&self.of, analyst.tables, analyst.budget).by_period(
                std::slice::from_ref(&self.numbers),
                Topic::Values,
                analyst.budget,
            )?,
        };
        let Some(oracle) = oracle else { return Ok(None) };
        let goals = if !self.is_impartial() {
            let least = analyst.least_winning_integer(rest, mover)?;
            vec![Goal::Integer(if self.is_negated { -least } else { least })]
        } else if analyst.can_aim_at_nimbers(self, rest, mover, wanted)? {
            let sizes = analyst.winning_nimbers(rest, mover)?;
            sizes.into_iter().map(|size| Goal::Grundy(size.into())).collect()
        } else {
            return Ok(None);
        };
        for goal in goals {
            let moves = oracle.moves(
                &self.numbers,
                self.role(mover),
                &goal,
                want(wanted),
                analyst.budget,
            )?;
            if !moves.is_empty() {
                return Ok(Some(moves.into_iter().map(|parts| self.move_leaving(parts)).collect()));
            }
        }
        Ok(Some(Vec::new()))
    }

    fn picture(&self, _: &[(usize, char)]) -> Option<Picture> {
        Some(self.of.game.picture(&self.numbers))
    }

    fn fields(&self) -> Vec<Field> {
        let rules = self.rules();
        let kind = |is_pile| if is_pile { Quantity::Pile } else { Quantity::Number };
        let kinds = match &rules.position[..] {
            [_] => vec![Quantity::Pile],
            _ if !rules.is_board() => which_are_piles(rules).into_iter().map(kind).collect(),
            [first, _] if first.eq_ignore_ascii_case("width") => {
                vec![Quantity::Width, Quantity::Height]
            }
            _ => vec![Quantity::Height, Quantity::Width],
        };
        let named = rules.position.iter().zip(kinds).zip(&self.numbers);
        named
            .map(|((name, kind), n)| Field {
                name: name.clone(),
                kind,
                values: vec![n.to_string()],
            })
            .collect()
    }

    fn is_negated(&self) -> bool {
        self.is_negated
    }

    fn numbered(&self) -> Option<&dyn Numbered> {
        Some(self)
    }
}

impl Numbered for RulePart {
    fn numbers(&self) -> &[BigInt] {
        &self.numbers
    }

    fn is_of_game_with(&self, other: &Part) -> bool {
        other
            .downcast()
            .is_some_and(|other: &Self| self.of == other.of && self.is_negated == other.is_negated)
    }

    fn at(&self, numbers: Vec<BigInt>) -> Part {
        Part::new(Self { numbers, of: self.of.clone(), is_negated: self.is_negated })
    }

    fn text_at(&self, numbers: &[&BigInt]) -> String {
        let (rules, sign) = (self.rules(), if self.is_negated { "-" } else { "" });
        let call = rules.position_text(numbers);
        let text = format!("{sign}{}{}", self.of.spelling, &call[rules.name.len()..]);
        if rules.is_made_impartial { format!("impartial({text})") } else { text }
    }

    fn move_to(
        &self,
        player: Player,
        parts: Vec<Vec<BigInt>>,
        budget: &Budget,
    ) -> Result<Option<PartMove>> {
        let is_legal = self.of.game.can_move(&self.numbers, self.role(player), &parts, budget)?;
        Ok(is_legal.then(|| self.move_leaving(parts)))
    }
}

/// The theorem sees all the piles as one position.
struct ByTheorem {
    oracle: Arc<Oracle>,
    first: RulePart,
    piles: Vec<Vec<BigInt>>,
}

impl Basis for ByTheorem {
    fn winning_moves(
        &self,
        _: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let Self { oracle, first, piles } = self;
        let role = first.role(mover);
        let moves =
            oracle.moves(&piles.concat(), role, &Goal::Win, want(wanted), analyst.budget)?;
        if piles.len() == 1 {
            return Ok(moves.into_iter().map(|parts| (0, first.move_leaving(parts))).collect());
        }
        let in_its_pile = |parts: Vec<Vec<BigInt>>| {
            let after = parts.concat();
            let index = piles.iter().zip(&after).position(|(pile, number)| pile[0] != *number)?;
            let pile = RulePart { numbers: piles[index].clone(), ..first.clone() };
            Some((index, pile.move_leaving(vec![vec![after[index].clone()]])))
        };
        Ok(moves.into_iter().filter_map(in_its_pile).collect())
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let mut sentences = vec![grundy_prose::why(&self.oracle, &self.piles.concat())?];
        if self.first.is_negated {
            sentences.push("The minus sign exchanges Left and Right.".to_owned());
        }
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences })
    }
}

/// Those that a move's words "take" from, so that the picture and the words agree.
fn which_are_piles(rules: &Rules) -> Vec<bool> {
    let from = vec![BigInt::from(2); rules.dimension()];
    let is_taken_from = |at: usize| {
        let mut to = from.clone();
        to[at] -= 1;
        rules.move_words(&from, &[to]).starts_with("take")
    };
    (0..from.len()).map(is_taken_from).collect()
}

fn want(wanted: Wanted) -> Want {
    match wanted {
        Wanted::One => Want::One,
        Wanted::All => Want::All,
    }
}
