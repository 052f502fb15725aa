//! The plan of a theorem about lists, in words.

use std::cell::RefCell;

use grundy_core::Player;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::term::{Op, Term};
use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_kernel::lists::names::{self, INDEX, LENGTH, MEMBER};
use grundy_kernel::lists::{ListPlan, Pick, PlannedMove};
use grundy_prove::algebra::simplify;

use super::legend::{Cast, Legend, pattern_names};
use crate::words::{capitalised, math, say};

pub(super) struct Teller<'a> {
    legend: &'a Legend<'a>,
    plan: &'a ListPlan,
    cast: Cast,
    /// The quantities that have been spoken of; and those of the members that a move leaves alone.
    used: RefCell<[Vec<(String, Term)>; 2]>,
}

pub(super) fn write(legend: &Legend) -> Document {
    let (plans, mut strategy) = (&legend.theorem.statement().plans, Document::default());
    if super::proof::is_foregone(legend.theorem) {
        strategy.paragraph("None is needed: the winner is the same, however the game is played.");
        return strategy;
    }
    for (player, plan) in Player::BOTH.into_iter().zip(plans) {
        let lead = if plans.len() == 1 {
            "From a winning position".to_owned()
        } else {
            format!("Where {player} can win")
        };
        let mut text = match &plan.careless {
            Some(Term { op: Op::Bool(true), .. }) => {
                strategy.paragraph(format!("{lead}, any move will do."));
                continue;
            }
            Some(careless) => {
                format!("{lead} where `{}`, any move will do. From the others", careless.in_full())
            }
            None => lead,
        };
        let teller = Teller::new(legend, plan);
        let picks: Vec<String> = (0..plan.picks.len()).map(|at| teller.pick(at)).collect();
        let moves: Vec<String> = plan.moves.iter().map(|planned| teller.planned(planned)).collect();
        let notation = teller.notation();
        let make = match &moves[..] {
            [] => "The game is then over.".to_owned(),
            [only] => format!("Make the move {only}."),
            _ => "One of these moves is legal and leaves a position that is lost for the opponent:"
                .to_owned(),
        };
        match &picks[..] {
            [] => {
                text += &format!(
                    ": {}",
                    make.replacen("Make", "make", 1)
                        .replacen("One", "one", 1)
                        .replacen("The", "the", 1)
                )
            }
            [only] => text += &format!(", take {only}. {make}"),
            _ => {
                let each = picks.iter().map(|pick| format!("{}.", capitalised(pick)));
                strategy
                    .paragraph(format!(
                        "{notation}{text}, set aside in turn, as far as there are such:"
                    ))
                    .cases(each);
                text = make;
            }
        }
        strategy.paragraph(if picks.len() > 1 { text } else { notation + &text });
        strategy.cases(moves.iter().filter(|_| moves.len() > 1).map(|it| format!("{it}.")));
    }
    strategy
}

impl<'a> Teller<'a> {
    pub fn new(legend: &'a Legend<'a>, plan: &'a ListPlan) -> Self {
        Self { legend, plan, cast: cast(legend, plan), used: RefCell::default() }
    }

    fn shown(&self, expr: &Expr) -> Expr {
        let named = expr.substitute(&|name| {
            let kinds = [names::whole, names::of_others].into_iter().enumerate();
            let mut quantity = kinds.filter_map(|(kind, of)| {
                Some((kind, &self.plan.quantities[names::number_in(name, of)?]))
            });
            let (kind, term) = quantity.next()?;
            let letter = self.legend.letter(&term.in_full(), "suvw") + ["", "₀"][kind];
            let used = &mut self.used.borrow_mut()[kind];
            if used.iter().all(|it| it.0 != letter) {
                used.push((letter.clone(), term.clone()));
            }
            Some(Expr::name(letter))
        });
        self.legend.lettered(&simplify(&self.legend.shown(&Default::default(), &self.cast, &named)))
    }

    /// What the letters so far stand for.
    fn notation(&self) -> String {
        let [wholes, of_others] = &*self.used.borrow();
        let mut text = Legend::write_for(wholes);
        if !of_others.is_empty() {
            let alone =
                format!(", with the {}s that the move names left out. ", self.legend.noun());
            text +=
                &(Legend::write_for(of_others).trim_end_matches(['.', ' ']).to_owned() + &alone);
        }
        let mut exprs = self
            .plan
            .picks
            .iter()
            .flat_map(Pick::exprs)
            .chain(self.plan.moves.iter().flat_map(|it| it.choices.iter().flatten()));
        if exprs.any(|it| it.mentions(LENGTH)) {
            text += &format!("The length is {}. ", math(&self.shown(&Expr::name(LENGTH))));
        }
        text
    }

    /// As "a largest pile a".
    pub fn pick(&self, at: usize) -> String {
        let (noun, own) = (self.legend.noun(), |expr: &Expr| self.shown(&names::said_of(expr, at)));
        let (value, place) = (math(&own(&Expr::name(MEMBER))), math(&own(&Expr::name(INDEX))));
        let another = if at == 0 { "" } else { "other " };
        let (condition, key) = match &self.plan.picks[at] {
            Pick::At(index) => {
                return format!(
                    "the {noun} {value} in place {}",
                    math(&own(&Expr::name(INDEX)).equals(self.shown(index)))
                );
            }
            Pick::Such { condition, key } => (condition, key),
        };
        let (is_greatest, key) = match key.as_ref().map(|key| &key.kind) {
            Some(Kind::Negate(key)) => (true, Some(&**key)),
            _ => (false, key.as_ref()),
        };
        let (which, by) = match key.map(|key| (key, key.as_name())) {
            None => (if at == 0 { "a ".to_owned() } else { "an".to_owned() }, String::new()),
            Some((_, Some(MEMBER))) => {
                (format!("a {} ", if is_greatest { "largest" } else { "smallest" }), String::new())
            }
            Some((_, Some(INDEX))) => {
                (format!("the {} ", if is_greatest { "last" } else { "first" }), String::new())
            }
            Some((key, _)) => {
                let by = format!(
                    ", with the {} {}",
                    if is_greatest { "greatest" } else { "least" },
                    math(&own(key))
                );
                (if at == 0 { "a " } else { "an" }.to_owned(), by)
            }
        };
        let placed = if self.legend.theorem.game().is_ordered() {
            format!(", in place {place},")
        } else {
            String::new()
        };
        let such = if *condition == true.into() {
            String::new()
        } else {
            format!(" such that {}", say(&own(&without_cases(condition))))
        };
        format!("{which}{another}{noun} {value}{placed}{such}").trim_end_matches(',').to_owned()
            + &by
    }

    /// As "`{a, ...} -> {k, ...}`, with k = 0".
    pub fn planned(&self, planned: &PlannedMove) -> String {
        let game = self.legend.theorem.game();
        let line = &self.legend.book().moves[game.ways()[planned.way].line];
        let of = |kind: fn(usize) -> Expr| {
            planned.members.iter().map(move |&member| self.shown(&kind(member)))
        };
        let mut text = format!("`{}`", line.wording());
        let are_as_named = of(names::value)
            .map(|it| Some(it.to_string()))
            .eq(pattern_names(line).into_iter().map(|it| it.cloned()));
        if game.is_ordered() && !planned.members.is_empty() {
            let places: Vec<_> = of(names::place).map(|it| math(&it)).collect();
            text += &format!(" at {}", list(&places, "and"));
        } else if !are_as_named {
            text += &format!(
                " on {}",
                list(&of(names::value).map(|it| math(&it)).collect::<Vec<_>>(), "and")
            );
        }
        let choice = |((name, range), value): (&(String, Term), &Expr)| match range.op {
            Op::Choices => format!(
                "each {} made {}",
                math(&self.shown(&Expr::name(MEMBER))),
                math(&self.shown(value))
            ),
            _ => math(&Expr::name(name).equals(self.shown(value))),
        };
        match &planned.choices {
            Some(choices) if !choices.is_empty() => {
                text + ", with "
                    + &list(&line.loops.iter().zip(choices).map(choice).collect::<Vec<_>>(), "and")
            }
            None if !line.loops.is_empty() && !self.legend.is_word() => {
                let names: Vec<_> = line.loops.iter().map(|it| format!("${}$", it.0)).collect();
                text + &format!(
                    ", with {} chosen to leave a position that is lost for the opponent",
                    list(&names, "and")
                )
            }
            _ => text,
        }
    }
}

/// A term that is a value where a test holds, and else 0, is above a natural number only there.
fn without_cases(condition: &Expr) -> Expr {
    let term = match &condition.kind {
        Kind::Compare(Comparison::Less, below, term)
            if matches!(below.kind, Kind::Binary(Operator::Xor, ..)) =>
        {
            term
        }
        Kind::Compare(Comparison::Greater, term, below) if **below == 0.into() => term,
        _ => return condition.clone(),
    };
    let Kind::If(test, value, zero) = &term.kind else { return condition.clone() };
    let mut plain = condition.clone();
    plain.rewrite(&mut |node| {
        if node == &**term {
            *node = (**value).clone();
        }
    });
    if **zero == 0.into() { (**test).clone().and(plain) } else { condition.clone() }
}

/// The picks have the names that the patterns give them, if those agree.
pub(super) fn cast(legend: &Legend, plan: &ListPlan) -> Cast {
    let (mut cast, mut own) = (legend.cast_of_picks(plan.picks.len()), Vec::new());
    for planned in &plan.moves {
        let line = &legend.book().moves[legend.theorem.game().ways()[planned.way].line];
        let named = planned.members.iter().zip(pattern_names(line));
        own.extend(
            named.filter_map(|(&member, name)| Some((names::value(member), Expr::name(name?)))),
        );
    }
    if own.iter().all(|a| own.iter().all(|b| (a.0 == b.0) == (a.1 == b.1))) {
        cast.0.splice(0..0, own);
    }
    cast
}
