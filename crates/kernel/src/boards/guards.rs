//! Conditions on the board, as the cases in which they hold.

use grundy_expr::term::{Datum, Fold, Op, Term};
use grundy_expr::{Comparison, Expr, Kind};
use grundy_logic::Formula;

use super::case::{Case, any_cell};
use super::terms::{Reader, UNREAD, is_on, same, small};
use crate::refusal::require;
use crate::{Checked, Refusal};

pub(super) const MOST_CASES: usize = 200;
pub(super) const TOO_MANY: &str = "the rules have too many cases";

impl Reader {
    /// `term` is `wanted` exactly if one of these applies.
    pub fn cases(&mut self, term: &Term, wanted: bool) -> Checked<Vec<Case>> {
        match self.plain(term) {
            Ok(condition) if self.cells_in(&condition).len() <= 1 => {
                return Ok(self.of_one_cell(if wanted { condition } else { condition.negated() }));
            }
            Err(Refusal::Stopped(limit)) => return Err(limit.into()),
            _ => {}
        }
        let parts = &term.parts[..];
        match &term.op {
            Op::Not => self.cases(&parts[0], !wanted),
            Op::And | Op::Or => {
                let each = parts.iter().map(|it| self.cases(it, wanted)).collect::<Checked<_>>()?;
                self.joined(each, matches!(term.op, Op::And) == wanted)
            }
            Op::Defined(instance) => self.inside(term, |inner| inner.cases(&instance.body, wanted)),
            Op::Fold(Fold::Any) => self.some(&parts[0], true, wanted),
            Op::Fold(Fold::All) => self.some(&parts[0], false, !wanted),
            Op::In if matches!((&parts[0].op, &parts[1].op), (Op::Letter(_), Op::Each(_))) => {
                let mut each = parts[1].parts.clone();
                let compared = [each.pop().ok_or(UNREAD)?, parts[0].clone()];
                let mut is_it = Term::new(Op::Compare(Comparison::Equal), compared, term.span);
                is_it.ty = term.ty;
                each.push(is_it);
                self.some_chosen(&each, true, wanted)
            }
            Op::Has(ways) => self.found(&parts[0], *ways, wanted),
            Op::Compare(comparison) => {
                let one = self.is_nonzero(*comparison, &parts[1])?;
                match (&parts[0].op, &parts[0].parts[..]) {
                    (Op::Fold(Fold::Count), [list]) => self.some(list, true, one == wanted),
                    (Op::Fits(ways), [pattern]) => self.found(pattern, *ways, one == wanted),
                    _ => Err(UNREAD),
                }
            }
            _ => Err(UNREAD),
        }
    }

    /// Whether comparing a count with `bound` says that it is not 0. It must say that, or that
    /// it is.
    pub fn is_nonzero(&mut self, comparison: Comparison, bound: &Term) -> Checked<bool> {
        let bound = small(&self.blind(bound)?).filter(|it| (0..=1).contains(it)).ok_or(UNREAD)?;
        let [none, one, many] = [0, 1, 2].map(|count| comparison.holds(&count, &bound));
        if none != one && one == many { Ok(one) } else { Err(UNREAD) }
    }

    fn of_one_cell(&self, condition: Expr) -> Vec<Case> {
        let Some((name, cell)) = self.cells_in(&condition).pop() else {
            let may_hold = condition.kind != Kind::Bool(false);
            return may_hold.then(|| Case::when(condition, self.letters)).into_iter().collect();
        };
        let with = |letter: usize| condition.substitute_all(&[name], &[letter.into()]);
        let forbids = |letter| same(&any_cell(), cell).and(with(letter).negated()).into();
        let when = is_on(cell, &self.sides).or(with(self.wall.into()));
        let forbids = (0..self.letters).map(forbids).collect();
        vec![Case { forbids, looks: true, ..Case::when(when, self.letters) }]
    }

    /// The cases of all the conditions at once, or of any of them.
    pub fn joined(&self, conditions: Vec<Vec<Case>>, is_all: bool) -> Checked<Vec<Case>> {
        if is_all {
            let mut all = vec![Case::when(Expr::from(true), self.letters)];
            for cases in conditions {
                require(all.len() * cases.len() <= MOST_CASES, TOO_MANY)?;
                all = all.iter().flat_map(|own| cases.iter().map(|it| own.and(it))).collect();
            }
            return Ok(all);
        }
        let (mut looking, blind): (Vec<_>, Vec<_>) =
            conditions.into_iter().flatten().partition(|case| case.looks);
        require(looking.len() <= MOST_CASES, TOO_MANY)?;
        if blind.is_empty() {
            return Ok(looking);
        }
        let spared = Formula::any(blind.into_iter().map(|it| Formula::exists(it.names, it.when)));
        match &mut looking[..] {
            // "This, or else that of the cells" is one case, which can then be said of all.
            [only] if only.names.is_empty() => {
                only.when = spared.clone().or(only.when.clone());
                only.forbids.iter_mut().for_each(|it| *it = it.clone().and(!spared.clone()));
            }
            _ => looking.push(Case::when(spared, self.letters)),
        }
        Ok(looking)
    }

    /// Where it is `wanted` that some member of `list` is `sought`.
    fn some(&mut self, list: &Term, sought: bool, wanted: bool) -> Checked<Vec<Case>> {
        match list.op {
            Op::Each(_) => self.some_chosen(&list.parts, sought, wanted),
            Op::List => {
                let each = list.parts.iter().map(|member| self.cases(member, sought == wanted));
                let each = each.collect::<Checked<_>>()?;
                self.joined(each, !wanted)
            }
            _ => Err(UNREAD),
        }
    }

    /// `parts` are the ranges that have yet to be entered, the condition and the member.
    fn some_chosen(&mut self, parts: &[Term], sought: bool, wanted: bool) -> Checked<Vec<Case>> {
        if let [condition, member] = parts {
            if let Some(is_kept) = self.known(condition)? {
                return match is_kept == Datum::Truth(true) {
                    true => self.cases(member, sought == wanted),
                    false => Ok(self.of_one_cell((!wanted).into())),
                };
            }
            let both = vec![self.cases(condition, wanted)?, self.cases(member, sought == wanted)?];
            return self.joined(both, wanted);
        }
        let mut each = Vec::new();
        for choice in self.choices(&parts[0])? {
            let rest = |inner: &mut Self| inner.some_chosen(&parts[1..], sought, wanted);
            let cases = self.with([choice.value], rest)?;
            each.push(match choice.name {
                None => cases,
                Some(name) if wanted => {
                    let chosen =
                        Case { names: vec![name], ..Case::when(choice.when, self.letters) };
                    cases.iter().map(|case| chosen.and(case)).collect()
                }
                Some(name) => vec![self.for_all(name, choice.when, &cases)?],
            });
        }
        self.joined(each, !wanted)
    }

    fn for_all(&self, name: String, range: Expr, cases: &[Case]) -> Checked<Case> {
        let never = Case::when(Expr::from(false), self.letters);
        let case = match cases {
            [] => &never,
            [only] if only.names.is_empty() => only,
            _ => return Err(UNREAD),
        };
        let range = Formula::from(range);
        let for_some = |it: &Formula| Formula::exists([&name], range.clone().and(it.clone()));
        Ok(Case {
            when: Formula::for_all([&name], range.clone().implies(case.when.clone())),
            forbids: case.forbids.iter().map(for_some).collect(),
            ..case.clone()
        })
    }
}
