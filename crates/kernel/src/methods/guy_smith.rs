//! The period of an octal game, by the theorem of Guy and Smith, which
//! `grundy_heaps` applies.

use std::path::Path;

use grundy_core::{Budget, Result};
use grundy_expr::{Env, Expr, Range};
use grundy_heaps::{Code, Heaps};
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::induction::rules_are_defined;
use crate::conditions::{has_values, is_same_game, legal, same_parts, some_move};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Repeat, RepeatingTable, Solution, Target};

pub const MOST_PARTS: usize = 3;

/// The values of an octal game, which are known to repeat. Only [`Self::search`]
/// makes one, so that they need not be worked out again.
#[derive(Clone, Debug)]
pub struct HeapPeriod {
    code: Code,
    repeat: Repeat,
    values: Vec<u16>,
    checked_below: usize,
}

impl HeapPeriod {
    /// Goes on until the period is proved or a limit is reached, and sets `reached`
    /// to the last heap either way. `None` if the theorem does not cover the code.
    pub fn search(
        code: Code,
        checkpoint: Option<&Path>,
        budget: &Budget,
        reached: &mut usize,
    ) -> Result<Option<Self>> {
        let mut heaps = Heaps::new(code.clone());
        checkpoint.into_iter().try_for_each(|path| heaps.keep_checkpoint(path))?;
        let found = heaps.find_period(usize::MAX, budget);
        *reached = heaps.values().len() - 1;
        Ok(found?.map(|grundy_heaps::Period { preperiod, period, checked_below }| {
            let repeat = Repeat { preperiod: preperiod.max(1), period };
            Self { code, repeat, values: heaps.values()[..repeat.end()].to_vec(), checked_below }
        }))
    }

    pub fn most_taken(&self) -> usize {
        self.code.most_taken()
    }

    /// The theorem needed the values of the heaps below this.
    pub fn checked_below(&self) -> usize {
        self.checked_below
    }

    /// For rules that have these moves. The empty heap need not be one of their positions.
    pub fn table(&self, rules: &Rules) -> Result<RepeatingTable> {
        let mut codes: Vec<_> = self.values.iter().map(|&value| Some(value.into())).collect();
        if !legal(rules).holds(&Env::of(&rules.position, &[0]))? {
            codes[0] = None;
        }
        Ok(RepeatingTable::least(&codes, self.repeat, Target::Values))
    }

    pub(super) fn verify(
        &self,
        rules: &Rules,
        solution: &Solution,
        decider: &mut Decider,
    ) -> Checked {
        has_moves_of(rules, &self.code, decider)?;
        require(
            *solution == Solution::Table(self.table(rules)?.into()),
            "search gives another table",
        )
    }
}

/// The code that `rules` were made from, if they are as it made them.
pub fn written_code(rules: &Rules) -> Option<Code> {
    let written = rules.code.as_ref()?;
    let digits = written.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8));
    is_same_game(&grundy_rules::octal(written).ok()?, rules).then(|| Code::new(digits.collect()))
}

/// That the rules and the code allow the same moves from every pile.
pub fn has_moves_of(rules: &Rules, code: &Code, decider: &mut Decider) -> Checked {
    let most_parts = rules.moves.iter().map(|rule| rule.parts.len()).max().unwrap_or(0);
    let ([pile], [], true) = (&rules.position[..], &rules.parameters[..], has_values(rules)) else {
        return Err(Refusal::Unfit("a take-and-break game is one pile, in normal play"));
    };
    if written_code(rules).as_ref() == Some(code) {
        return Ok(());
    }
    require(
        most_parts <= MOST_PARTS && (most_parts + 1..8).all(|count| code.amounts(count).is_empty()),
        "the code leaves other numbers of piles than the rules",
    )?;
    rules_are_defined(rules, decider)?;
    // What a move leaves, the largest first, with empty piles to make up the number.
    let left: Vec<Expr> =
        (0..most_parts).map(|index| Expr::name(format!("#left{index}"))).collect();
    let as_parts = |piles: &[Expr]| piles.iter().map(|pile| vec![pile.clone()]).collect::<Vec<_>>();
    let by_rules = some_move(rules, None, |parts| {
        let padded = parts.concat().into_iter().chain(std::iter::repeat(0.into()));
        same_parts(&as_parts(&padded.take(most_parts).collect::<Vec<_>>()), &as_parts(&left)).into()
    });
    let (n, must_differ) = (Expr::name(pile), code.clone().unequal() == *code);
    let taken = left.iter().fold(n.clone(), |rest, pile| rest - pile);
    let by_code = Expr::any((0..=most_parts).map(|count| {
        let sizes = left.iter().enumerate().map(|(index, pile)| {
            if index < count { pile.clone().at_least(1) } else { pile.clone().equals(0) }
        });
        let differ = (count == 2 && must_differ).then(|| left[0].clone().differs(&left[1]));
        let amounts = Range::Set(code.amounts(count).into_iter().map(Expr::from).collect());
        Expr::all(sizes.chain(differ).chain([taken.clone().within(amounts)]))
    }));
    let in_order = Expr::all(left.windows(2).map(|pair| pair[1].clone().at_most(&pair[0])));
    decider.all_valid(&[
        Formula::from(n.at_least(1)).implies(legal(rules)),
        Formula::from(legal(rules).and(in_order)).implies(by_rules.iff(by_code)),
    ])
}
