//! What the user says in the claim language or in English, in the names of a question.

use std::rc::Rc;

use grundy_core::{Error, Result};
use grundy_english::{Case, Layout, Reading, Step as Said, Vocabulary};
use grundy_expr::term::{Op, Term, Type};
use grundy_expr::{Expr, Scope, Strategy};
use grundy_kernel::Piles;
use grundy_kernel::consequences::{Advice, Description, Step};

use crate::Question;

/// The name of all the piles as a list, unless the rules have a use for it.
pub const PILES: &str = "piles";

/// `term` in `scope`, where [`PILES`] has these `members`.
fn lowered(mut term: Term, wanted: Type, scope: &Scope, members: Option<&[Op]>) -> Result<Expr> {
    let is_free =
        scope.find(PILES).is_none() && scope.definitions.iter().all(|it| it.name != PILES);
    if let Some(members) = members.filter(|_| is_free) {
        term.rewrite(&mut |node| {
            if matches!(&node.op, Op::Name(name) if name.eq_ignore_ascii_case(PILES)) {
                let member = |op: &Op| Term::new(op.clone(), [], node.span);
                *node =
                    Term::new(Op::List, members.iter().map(member).collect::<Vec<_>>(), node.span);
            }
        });
    }
    if wanted == Type::NUMBER { scope.number(term) } else { scope.condition(term) }
}

impl Question {
    /// The piles, where the game is one of a single pile.
    fn members(&self) -> Option<Vec<Op>> {
        let is_of_piles = self.rules.dimension() == 1 && self.rules.unrolling.is_none();
        is_of_piles.then(|| self.position.iter().cloned().map(Op::Name).collect())
    }

    /// `term`, with the values of the parameters that are set.
    pub(crate) fn lowered(&self, term: Term, wanted: Type) -> Result<Expr> {
        let expr = lowered(term, wanted, &self.scope(), self.members().as_deref())?;
        Ok(self.rules.with_parameters(&expr))
    }

    /// What a sentence may speak of. With any number of piles, that is one of them.
    pub fn vocabulary(&self) -> Vocabulary {
        let (rules, numbers) = (&self.rules, self.position.clone());
        let lists = rules.unrolling.iter().flat_map(|it| it.layout.lists());
        let members: Vec<String> =
            lists.flat_map(|it| numbers[it.numbers.clone()].to_vec()).collect();
        let layout = if rules.is_board() {
            Layout::Board { rows_first: Some(!numbers[0].eq_ignore_ascii_case("width")) }
        } else if rules.dimension() == 2 && rules.splits() {
            Layout::Board { rows_first: None }
        } else {
            Layout::Piles(if members.is_empty() { numbers.clone() } else { members })
        };
        let (scope, members) = (self.scope(), self.members());
        Vocabulary {
            layout,
            is_impartial: rules.is_impartial(),
            splits: rules.splits(),
            check: Rc::new(move |term, wanted| {
                lowered(term, wanted, &scope, members.as_deref()).map(drop)
            }),
            ..Vocabulary::of_numbers(numbers, self.scope()).titled(
                &rules.name,
                &rules.description,
                rules.misere,
            )
        }
    }

    /// The same for all the piles together, if there may be any number.
    pub fn whole_vocabulary(&self) -> Vocabulary {
        if self.piles != Piles::Any {
            return self.vocabulary();
        }
        let mut scope = self.scope();
        scope.numbers.remove(0);
        let (own, members) = (scope.clone(), [Op::Number(0.into())]);
        Vocabulary {
            layout: Layout::List(PILES.to_owned()),
            check: Rc::new(move |term, wanted| {
                lowered(term, wanted, &own, Some(&members)).map(drop)
            }),
            title: self.vocabulary().title,
            ..Vocabulary::of_numbers(Vec::new(), scope)
        }
    }

    /// One claim, or several that must all hold.
    pub fn read_claim(&self, text: &str) -> Result<Reading<Vec<grundy_english::Claim>>> {
        let of_one =
            self.with_advice_on_lets(text, grundy_english::read_claim(text, &self.vocabulary()));
        let gives_value = |it: &Reading<Vec<grundy_english::Claim>>| {
            it.meaning.iter().all(|it| it.form.of_type().is_none())
        };
        if self.piles != Piles::Any || of_one.as_ref().is_ok_and(gives_value) {
            return of_one;
        }
        grundy_english::read_claim(text, &self.whole_vocabulary()).map_err(|error| match of_one {
            Ok(_) => Error::bad_input("with any number of piles, a claim speaks of them all, or gives the value of one")
                .with_help("try “the ___ player wins exactly when every pile is ___” or “the Grundy value is ___”"),
            Err(of_one) if text.to_lowercase().contains("value") => of_one,
            Err(_) => error,
        })
    }

    /// A strategy for any number of piles, which is one goal: as the claim that the goal
    /// holds just at the P-positions.
    pub fn read_goal(&self, text: &str) -> Result<Reading<grundy_english::Claim>> {
        let game = self.whole_vocabulary();
        let unfit = || {
            Error::bad_input("with any number of piles, a strategy cannot name them").with_help(
                "choose a number of piles, or give one goal: “move so that every pile is ___”",
            )
        };
        let reading = grundy_english::read_strategy(text, &game, unfit())
            .map_err(|error| if error.is_limit() { error } else { unfit() })?;
        let goal = match &reading.meaning[..] {
            [Case { when, step: Said::Any(goal) }] if *when == true.into() => goal,
            _ => return Err(unfit()),
        };
        let claim = grundy_english::read_claim(&format!("P iff {goal}"), &game)?.meaning.pop();
        Ok(reading.with(claim.ok_or_else(unfit)?))
    }

    /// A bare condition: "n is one more than a multiple of 3". `game` is the vocabulary.
    pub fn read_condition(&self, text: &str, game: &Vocabulary) -> Result<Reading<Expr>> {
        self.phrase(text, grundy_english::read_condition(text, game)?, Type::CONDITION)
    }

    pub fn read_number(&self, text: &str, game: &Vocabulary) -> Result<Reading<Expr>> {
        self.phrase(text, grundy_english::read_number(text, game)?, Type::NUMBER)
    }

    fn phrase(&self, text: &str, reading: Reading<String>, wanted: Type) -> Result<Reading<Expr>> {
        let source = if reading.is_english { &reading.formal } else { text };
        let formula = grundy_expr::Parser::whole(source, &self.scope().definitions, |parser| {
            self.lowered(parser.expression()?, wanted)
        })?;
        Ok(reading.with(formula))
    }

    /// A bare move, "take 1" or "make the piles equal", or a whole strategy. A list in braces
    /// is left in rising order.
    pub fn read_move(&self, text: &str, game: &Vocabulary) -> Result<Reading<Advice>> {
        let formal = Strategy::parse(text, &self.scope(), self.position.len());
        let reading = match self.with_advice_on_lets(text, formal) {
            Ok(strategy) => {
                let advice = Advice::from(strategy.clone());
                let case = |(when, step): &(Expr, Step)| match step {
                    Step::To(parts) => {
                        Some(Case { when: when.clone(), step: Said::To(parts.clone()) })
                    }
                    Step::Any(_) => None,
                };
                let cases: Vec<Case> = advice.cases.iter().filter_map(case).collect();
                let words = grundy_english::strategy_in_words(&cases, game);
                let mut shown = strategy;
                fill(&mut shown, self);
                Reading { meaning: advice, formal: shown.to_string(), words, is_english: false }
            }
            Err(limit) if limit.is_limit() => return Err(limit),
            Err(formal) => {
                let reading = grundy_english::read_strategy(text, game, formal)?;
                let cases = reading.meaning.iter().map(|case| self.case(case, game));
                let cases = cases.collect::<Result<_>>()?;
                reading.with(Advice { cases })
            }
        };
        let cases = reading
            .meaning
            .cases
            .iter()
            .map(|(test, step)| Some((self.rules.with_parameters(test), self.as_kept(step)?)));
        let cases = cases.collect::<Option<_>>().ok_or_else(|| {
            Error::unsettled("grundy cannot test a move that is given in this way, since a move here may do more than change each number")
                .with_help("say only what is true afterwards, as in “move so that ___”")
        })?;
        Ok(reading.with(Advice { cases }))
    }

    fn case(&self, case: &Case, game: &Vocabulary) -> Result<(Expr, Step)> {
        let read = |expr: &Expr| Expr::parse(&expr.to_string(), &game.goal_scope());
        let step = match &case.step {
            Said::To(parts) => {
                let part = |part: &Vec<Expr>| part.iter().map(read).collect::<Result<_>>();
                Step::To(parts.iter().map(part).collect::<Result<_>>()?)
            }
            Said::Halves => Step::Any(Description::new(2, |new| new[0].clone().equals(&new[1]))),
            Said::Any(goal) => {
                let (goal, prefix) = (read(goal)?, game.old_prefix());
                let old = self.position.iter().map(|name| format!("{prefix}{name}"));
                let names: Vec<String> = self.position.iter().cloned().chain(old).collect();
                let before: Vec<Expr> = self.position.iter().map(Expr::name).collect();
                Step::Any(Description::new(before.len(), |new| {
                    goal.substitute_all(&names, &[new, &before].concat())
                }))
            }
        };
        Ok((read(&case.when)?, step))
    }

    /// `step` about the numbers that the rules keep, if it can be said of them.
    fn as_kept(&self, step: &Step) -> Option<Step> {
        let (rules, unrolling) = (&self.rules, self.rules.unrolling.as_ref());
        // The last move that stands for a goal is none that a user would give.
        unrolling.is_none_or(|it| it.live.is_none()).then_some(())?;
        Some(match step {
            Step::To(parts) => {
                let part = |part: &Vec<Expr>| {
                    let filled: Vec<Expr> =
                        part.iter().map(|it| rules.with_parameters(it)).collect();
                    unrolling.map_or(Some(filled.clone()), |it| it.layout.arranged(&filled))
                };
                Step::To(parts.iter().map(part).collect::<Option<_>>()?)
            }
            Step::Any(Description { names, condition }) => {
                // A move may put a list in another order, so that no member has an old self.
                let looks_back = self.position.iter().any(|name| condition.mentions(name));
                let moves_members = |it: &grundy_rules::Layout| {
                    it.lists().any(|list| list.field.kind == grundy_rules::FieldKind::Bag)
                };
                let is_lost = |it: &std::sync::Arc<grundy_rules::Unrolling>| {
                    !it.hidden().is_empty() || looks_back && moves_members(&it.layout)
                };
                (!unrolling.is_some_and(is_lost)).then_some(())?;
                Step::Any(Description {
                    names: names.clone(),
                    condition: rules.with_parameters(condition),
                })
            }
        })
    }
}

/// Puts the values of the set parameters in it.
fn fill(strategy: &mut Strategy, question: &Question) {
    let filled = |expr: &mut Expr| *expr = question.rules.with_parameters(expr);
    match strategy {
        Strategy::To(parts) => parts.iter_mut().flatten().for_each(filled),
        Strategy::If(test, a, b) => {
            filled(test);
            fill(a, question);
            fill(b, question);
        }
    }
}
