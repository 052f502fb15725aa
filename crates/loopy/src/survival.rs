//! Whether Left survives in a difference of two games: she wins, or play never ends.
//! Between stoppers, that is the order.
//!
//! The search is depth first. A question that comes up again while it is being answered
//! is taken to hold, and whatever leans on that is forgotten if it then fails.

use grundy_core::{Player, Result, deeper};
use rustc_hash::FxHashMap;

use crate::Algebra;
use crate::draft::Draft;
use crate::store::Form;

/// Does Left survive in `high − low`, if `mover` starts?
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub high: Form,
    pub low: Form,
    pub mover: Player,
}

impl Question {
    pub fn le(low: Form, high: Form) -> Self {
        Self { high, low, mover: Player::Right }
    }
}

/// An answer is `FAILS`, `HOLDS`, or the first place among the assumptions that it leans on.
type Answer = u32;
const FAILS: Answer = u32::MAX - 1;
const HOLDS: Answer = u32::MAX;

#[derive(Default)]
pub(crate) struct Answers {
    survival: FxHashMap<Question, Answer>,
    /// The same with the stricter test of [`tangle`](crate::tangle), for a side's draft.
    pub strict: FxHashMap<Question, bool>,
}

impl Algebra<'_> {
    pub(crate) fn survives(&mut self, draft: &mut Draft, question: Question) -> Result<bool> {
        if let Some(known) = self.at_a_glance(draft, question)? {
            return Ok(known == HOLDS);
        }
        let mut assumed = Vec::new();
        let answer = self.search(draft, question, &mut assumed);
        for question in assumed {
            self.answers(draft, question).remove(&question);
        }
        Ok(answer? == HOLDS)
    }

    /// What follows each move, and whether the move is in `high`.
    pub(crate) fn sequels(
        &mut self,
        draft: &Draft,
        Question { high, low, mover }: Question,
    ) -> Result<Vec<(Question, bool)>> {
        let next = mover.opponent();
        let in_high = self.moves_beside(draft, high, low, mover)?.into_iter();
        let in_low = self.moves_beside(draft, low, high, next)?.into_iter();
        let in_high = in_high.map(|high| (Question { high, low, mover: next }, true));
        Ok(in_high.chain(in_low.map(|low| (Question { high, low, mover: next }, false))).collect())
    }

    /// Nobody need move in a number while beside it is a stopper that is none.
    pub(crate) fn moves_beside(
        &mut self,
        draft: &Draft,
        form: Form,
        other: Form,
        player: Player,
    ) -> Result<Vec<Form>> {
        let is_no_number = match other {
            Form::Open(_) => draft.has_no_numbers,
            _ => self.is_simplest(other) && !self.is_number(other),
        };
        if is_no_number && self.is_number(form) {
            Ok(Vec::new())
        } else {
            self.moves(draft, form, player)
        }
    }

    fn answers<'b>(
        &'b mut self,
        draft: &'b mut Draft,
        question: Question,
    ) -> &'b mut FxHashMap<Question, Answer> {
        let is_open = question.high.open().or(question.low.open()).is_some();
        if is_open { &mut draft.answers.survival } else { &mut self.loops.answers.survival }
    }

    fn at_a_glance(&mut self, draft: &mut Draft, question: Question) -> Result<Option<Answer>> {
        let Question { high, low, mover } = question;
        let holds = match (high, low, mover) {
            (Form::Short(high), Form::Short(low), Player::Right) => {
                Some(self.arena.le(low, high, self.budget)?)
            }
            (Form::Short(high), Form::Short(low), Player::Left) => {
                Some(!self.arena.le(high, low, self.budget)?)
            }
            (_, _, Player::Right) if high == low => Some(true),
            _ => self.by_stops(question)?,
        };
        Ok(match holds {
            Some(holds) => Some(if holds { HOLDS } else { FAILS }),
            None => self.answers(draft, question).get(&question).copied(),
        })
    }

    fn search(
        &mut self,
        draft: &mut Draft,
        question: Question,
        assumed: &mut Vec<Question>,
    ) -> Result<Answer> {
        let (place, budget) = (assumed.len(), self.budget);
        let answers = self.answers(draft, question);
        if answers.len() == answers.capacity() && answers.len() >= 1 << 14 {
            budget
                .ensure_room(answers.len().saturating_mul(3 * size_of::<(Question, Answer)>()))?;
        }
        answers.insert(question, place as Answer);
        assumed.push(question);
        let answer = deeper(|| self.try_moves(draft, question, assumed))?;
        if answer < place as Answer {
            return Ok(answer);
        }
        for leaning in assumed.drain(place..) {
            let answers = self.answers(draft, leaning);
            if answer == FAILS {
                answers.remove(&leaning)
            } else {
                answers.insert(leaning, HOLDS)
            };
        }
        if answer == FAILS {
            self.answers(draft, question).insert(question, FAILS);
            return Ok(FAILS);
        }
        Ok(HOLDS)
    }

    /// Left needs one move that survives, and must survive all of Right's.
    fn try_moves(
        &mut self,
        draft: &mut Draft,
        question: Question,
        assumed: &mut Vec<Question>,
    ) -> Result<Answer> {
        let (is_left, start) = (question.mover == Player::Left, assumed.len());
        let sequels = self.sequels(draft, question)?;
        let mut leans_on = HOLDS;
        // A move whose answer is at hand may spare the search of the others.
        for may_search in [false, true] {
            for &(sequel, _) in &sequels {
                let answer = match self.at_a_glance(draft, sequel)? {
                    Some(known) => known,
                    None if may_search => self.search(draft, sequel, assumed)?,
                    None => continue,
                };
                if (answer != FAILS) == is_left {
                    debug_assert!(answer != HOLDS || assumed.len() == start);
                    return Ok(answer);
                }
                leans_on = leans_on.min(answer);
            }
        }
        Ok(if is_left { FAILS } else { leans_on })
    }
}
