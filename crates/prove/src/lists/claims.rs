//! Claims that fit the chart of a game with a list, the plainest first.

use std::collections::VecDeque;

use grundy_core::{Budget, Outcome, Player, Result};
use grundy_english::Form;
use grundy_expr::Expr;
use grundy_expr::term::{Op, Term, Type};
use grundy_kernel::StartClaim;

use super::chart::{Chart, Entry};
use super::vocabulary::{Vocabulary, read};
use crate::algebra::distinct;
use crate::guess::Quantities;

/// A formula this cheap is tried before the larger vocabularies are.
const PLAIN_COST: usize = 11;
const MOST_GUESSES: usize = 4;
/// A chart with fewer positions shows no pattern.
const LEAST_POSITIONS: usize = 12;
const TYPES: [(Outcome, &str); 4] =
    [(Outcome::Previous, "P"), (Outcome::Next, "N"), (Outcome::Left, "L"), (Outcome::Right, "R")];

/// A claim that was found, with the text that its spans count in.
#[derive(Clone, Debug)]
pub struct Stated {
    pub claim: StartClaim,
    pub text: String,
}

pub struct Guess {
    /// For each starter, where that one wins.
    pub wins: Vec<Term>,
    /// For each type; and the same in the words of `wins`, from which they follow at once.
    pub claims: Vec<Stated>,
    pub spelled_out: Vec<Stated>,
}

pub struct Guesser<'a> {
    words: &'a Vocabulary<'a>,
    chart: &'a Chart,
    budget: &'a Budget,
    /// Each has more quantities than the one before.
    vocabularies: Vec<Quantities>,
    columns: Vec<(String, bool, Vec<i64>)>,
    /// Whether the given claims have been tried as they are.
    has_begun: bool,
    waiting: VecDeque<Vec<Expr>>,
    tried: Vec<Vec<Expr>>,
}

fn negated(term: Term) -> Term {
    let mut opposite = Term::new(Op::Not, [], term.span);
    (opposite.ty, opposite.parts) = (Type::CONDITION, vec![term]);
    opposite
}

impl<'a> Guesser<'a> {
    pub fn new(words: &'a Vocabulary<'a>, chart: &'a Chart, budget: &'a Budget) -> Self {
        let (vocabularies, columns, tried) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            words,
            chart,
            budget,
            vocabularies,
            columns,
            has_begun: false,
            waiting: VecDeque::new(),
            tried,
        }
    }

    /// Whether there was a larger vocabulary.
    fn widen(&mut self) -> Result<bool> {
        let (words, chart) = (self.words, self.chart);
        let texts = match self.vocabularies.len() {
            0 => words.plain(),
            1 => words.of_members(chart, self.budget),
            2 => words.of_places(chart, self.budget),
            _ => return Ok(false),
        };
        // Where no move can go wrong, a count of the moves says more than an xor.
        let is_foregone =
            chart.entries.iter().all(|entry| entry.turns.iter().all(|turn| !turn.can_err()));
        for text in texts.into_iter().filter(|text| !is_foregone || !text.starts_with("xor(")) {
            let Some(term) = read(words.book(), &text) else { continue };
            let column =
                chart.column(&term).filter(|own| self.columns.iter().all(|it| it.2 != *own));
            self.columns.extend(column.map(|column| (text, term.ty == Type::CONDITION, column)));
            self.budget.check()?;
        }
        self.vocabularies.push(Quantities::new(
            &self.columns,
            words.numbers().len(),
            &words.moduli(),
        ));
        Ok(true)
    }

    /// The cheapest first, from the vocabularies so far.
    fn fit(&self, truth: impl Fn(&Entry) -> Option<bool>) -> Result<Vec<(usize, Expr)>> {
        let (truth, mut found): (Vec<_>, _) =
            (self.chart.entries.iter().map(truth).collect(), Vec::new());
        if !truth.contains(&Some(true)) {
            return Ok(vec![(0, false.into())]);
        }
        for vocabulary in &self.vocabularies {
            found.extend(vocabulary.fit(&truth, self.budget)?);
        }
        found.sort_by_key(|it| it.0);
        Ok(distinct(found))
    }

    pub fn next(&mut self, given: &[StartClaim]) -> Result<Option<Guess>> {
        let Some(first) = self.chart.entries.first() else { return Ok(None) };
        let turns = first.turns.len();
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(wins) = self.as_given(given)
        {
            return Ok(Some(Guess { wins, claims: Vec::new(), spelled_out: Vec::new() }));
        }
        while self.waiting.is_empty() && self.tried.len() < MOST_GUESSES {
            if self.chart.entries.len() < LEAST_POSITIONS || !self.widen()? {
                return Ok(None);
            }
            let is_last = self.vocabularies.len() == 3;
            let mut losing = Vec::new();
            for turn in 0..turns {
                let found = self.fit(|entry| Some(!entry.turns[turn].wins))?.into_iter();
                losing.push(
                    found
                        .filter(|it| is_last || it.0 <= PLAIN_COST)
                        .map(|it| it.1)
                        .collect::<Vec<_>>(),
                );
            }
            let ranks = losing.iter().map(Vec::len).max().unwrap_or(0);
            let of_rank = |rank: usize| {
                losing
                    .iter()
                    .map(|all| all.get(rank).or(all.first()).cloned())
                    .collect::<Option<Vec<_>>>()
            };
            self.waiting =
                (0..ranks).filter_map(of_rank).filter(|it| !self.tried.contains(it)).collect();
            // A larger vocabulary is a better hope than a longer formula.
            self.waiting.truncate(if is_last { MOST_GUESSES } else { 1 });
        }
        let Some(losing) = self.waiting.pop_front().filter(|_| self.tried.len() < MOST_GUESSES)
        else {
            return Ok(None);
        };
        self.tried.push(losing.clone());
        match self.guess(&losing)? {
            None => self.next(given),
            guess => Ok(guess),
        }
    }

    /// Where each starter wins, if a claim says so and fits the chart.
    fn as_given(&self, given: &[StartClaim]) -> Option<Vec<Term>> {
        let mut wins = None;
        for claim in given.iter().filter(|claim| matches!(claim.form, Form::Iff("P" | "N"))) {
            let own = if claim.form == Form::Iff("P") {
                negated(claim.term.clone())
            } else {
                claim.term.clone()
            };
            let fits = |column: Vec<i64>| {
                self.chart
                    .entries
                    .iter()
                    .zip(column)
                    .all(|(entry, holds)| entry.turns.iter().map(|it| it.wins).eq([holds != 0]))
            };
            wins = wins.or(self.chart.column(&own).is_some_and(fits).then(|| vec![own]));
        }
        wins
    }

    fn stated(&self, name: &'static str, condition: &Expr) -> Option<Stated> {
        let text = condition.to_string();
        let term = read(self.words.book(), &text)?;
        Some(Stated { claim: StartClaim { form: Form::Iff(name), term }, text })
    }

    fn guess(&self, losing: &[Expr]) -> Result<Option<Guess>> {
        let (mut claims, mut spelled_out) = (Vec::new(), Vec::new());
        for (outcome, name) in TYPES.into_iter().take(if losing.len() == 1 { 1 } else { 4 }) {
            let wins = Player::BOTH.map(|player| outcome.first_wins(player));
            let parts = losing
                .iter()
                .zip(wins)
                .map(|(it, wins)| if wins { it.negated() } else { it.clone() });
            let plain = Expr::all(distinct(parts));
            let is_of_type = |entry: &Entry| {
                Some(entry.turns.iter().zip(wins).all(|(turn, wins)| turn.wins == wins))
            };
            let short =
                if losing.len() == 1 { None } else { self.fit(is_of_type)?.into_iter().next() };
            let short = short.map_or(plain.clone(), |it| it.1);
            claims.extend(
                (losing.len() == 1 || short != false.into()).then(|| self.stated(name, &short)),
            );
            spelled_out.push(self.stated(name, &plain));
        }
        let wins = losing
            .iter()
            .map(|it| Some(negated(self.stated("P", it)?.claim.term)))
            .collect::<Option<_>>();
        let [claims, spelled_out] =
            [claims, spelled_out].map(|all| all.into_iter().collect::<Option<Vec<_>>>());
        Ok(wins.zip(claims).zip(spelled_out).map(|((wins, claims), spelled_out)| Guess {
            wins,
            claims,
            spelled_out,
        }))
    }

    /// Conditions under which every move may win: always, or where there is none.
    pub fn careless(&mut self, turn: usize, stuck_may_win: bool) -> Result<Vec<Term>> {
        let can_err = |entry: &Entry| entry.turns[turn].can_err();
        let mut found = Vec::new();
        found.extend((!self.chart.entries.iter().any(can_err)).then(|| Expr::from(true)));
        while stuck_may_win && found.is_empty() {
            let is_stuck = |entry: &Entry| entry.turns[turn].options.is_empty();
            found.extend(
                self.fit(|entry| entry.turns[turn].wins.then(|| is_stuck(entry)))?
                    .into_iter()
                    .map(|it| it.1),
            );
            if found.is_empty() && !self.widen()? {
                break;
            }
        }
        found.retain(|condition| *condition != false.into());
        Ok(found.iter().filter_map(|it| read(self.words.book(), &it.to_string())).collect())
    }
}
