//! The proof of a theorem about lists: each of the kernel's sentences as a step.

use grundy_core::text::list;
use grundy_core::{Budget, Player};
use grundy_document::{Block, Document};
use grundy_expr::term::{Op, Term};
use grundy_expr::{Expr, Function, Kind};
use grundy_kernel::lists::names;
use grundy_kernel::lists::{
    Choices, Duty, ListGame, ListPlan, Order, Pick, Scene, Sentence, Total, sentences,
};
use grundy_kernel::{Checked, Decider, Theorem};
use grundy_prove::algebra::{difference, distinct, simplify};
use grundy_prove::lists::totals;

use super::legend::{Cast, Legend};
use super::strategy;
use crate::derive::{Facts, Goal, derive, is_evident};
use crate::notation::Notation;
use crate::words::{capitalised, math, say_all};
use crate::writing::RestsOn;

/// A longer argument is harder to follow than to trust.
const LONGEST_ARGUMENT: usize = 400;
const MOST_LEMMAS: usize = 2;

struct Writer<'a> {
    legend: &'a Legend<'a>,
    steps: Vec<(Duty, Sentence, &'a [Expr])>,
    budget: &'a Budget,
    decider: Decider,
    proof: Document,
    rests_on: RestsOn,
    /// The tallies that the present step has introduced.
    told: Vec<String>,
}

/// Whether no move changes the winner.
pub(super) fn is_foregone(theorem: &Theorem<ListGame>) -> bool {
    let is_always =
        |plan: &ListPlan| matches!(plan.careless, Some(Term { op: Op::Bool(true), .. }));
    theorem.statement().plans.iter().all(is_always)
}

pub(super) fn write(legend: &Legend, budget: &Budget) -> (Document, RestsOn) {
    let (theorem, unlimited) = (legend.theorem, Budget::default());
    let certificate = theorem.certificate();
    let all = unlimited
        .watch(|| Ok(sentences(theorem.game(), theorem.statement(), &certificate.measure)));
    let all = all.into_iter().flatten().flatten().zip(&certificate.lemmas);
    let mut writer = Writer {
        legend,
        steps: all.map(|((duty, sentence), lemmas)| (duty, sentence, &lemmas[..])).collect(),
        budget,
        decider: Decider::new(budget),
        proof: Document::default(),
        rests_on: RestsOn::default(),
        told: Vec::new(),
    };
    writer.all();
    (writer.proof, writer.rests_on)
}

/// A move of any list, as the proof speaks of it.
struct Moved {
    cast: Cast,
    /// When it is legal.
    given: Vec<Expr>,
    /// Some terms before it and after it.
    changes: Vec<[Expr; 2]>,
}

impl<'a> Writer<'a> {
    fn game(&self) -> &'a ListGame {
        self.legend.theorem.game()
    }

    fn all(&mut self) {
        let (theorem, legend) = (self.legend.theorem, self.legend);
        let statement = theorem.statement();
        let players = &Player::BOTH[..statement.wins.len()];
        let loses = |&player: &Player| {
            let who = if players.len() == 1 {
                "the player to move".to_owned()
            } else {
                format!("{player}, moving first,")
            };
            format!("{who} loses exactly when `{}`", legend.losing(player).in_full())
        };
        let within = statement
            .within
            .iter()
            .map(|it| format!(", wherever `{}`", it.in_full()))
            .collect::<String>();
        let shown = list(&players.iter().map(loses).collect::<Vec<_>>(), "and that");
        self.proof.paragraph(
            format!("We show that {shown}{within}. {}", Legend::write_for(&legend.quantities))
                .trim_end(),
        );
        let are_moves_shown = self.moves();
        self.ending();
        if statement.within.is_some() {
            self.by_moves(
                "Play stays there.",
                |duty| matches!(duty, Duty::Stays(_)),
                "every move keeps that condition",
            );
        }
        let is_of_ending = |duty: &Duty| matches!(duty, Duty::Ended(..));
        // Mostly, an ending stops only a game that has no move anyway.
        if self.argued_by_moves(is_of_ending, false).is_none_or(|items| !items.is_empty()) {
            let agrees = "where an ending stops the game, it is won as the theorem says";
            self.by_moves("The endings.", is_of_ending, agrees);
        }
        if is_foregone(theorem) {
            self.foregone(are_moves_shown);
        }
        for (&player, plan) in players.iter().zip(&statement.plans) {
            let whose = if players.len() == 1 { String::new() } else { format!(" of {player}") };
            if !is_foregone(theorem) {
                let lead =
                    format!("From a losing position, every move{whose} leaves a winning one.");
                self.by_moves(
                    &lead,
                    |duty| matches!(duty, Duty::Loses(own, _) if *own == player),
                    "no move saves a player who is said to lose",
                );
                if let Some(careless) = &plan.careless {
                    let lead = format!(
                        "From a winning position where `{}`, every move{whose} wins.",
                        careless.in_full()
                    );
                    self.by_moves(
                        &lead,
                        |duty| matches!(duty, Duty::Wins(own, _) if *own == player),
                        "every move wins there",
                    );
                }
            }
            self.plan(player, plan, &whose);
        }
        self.claims();
        if !matches!(self.proof.blocks.last(), Some(Block::Paragraph { .. })) {
            self.proof.paragraph("So the theorem holds, whatever the length.");
        }
    }

    /// `None` if a limit has been reached.
    fn moved(&self, way: usize, terms: &[&Term]) -> Option<Moved> {
        let moved = || -> Checked<Moved> {
            let own = &self.game().ways()[way];
            let members: Vec<usize> = (0..own.members).collect();
            let mut scene = Scene::new(self.game(), members.clone())?;
            let applied = scene.apply(own, &members, Choices::Every)?;
            let change =
                |term: &&Term| Ok([scene.plain(term)?, scene.after(&applied.results, term)?]);
            let changes = terms.iter().map(change).collect::<Checked<Vec<_>>>()?;
            let (sentence, mut cast) = (scene.sentence, self.legend.cast_of_move(way, &applied));
            settle(&sentence, &mut cast, self.legend);
            let given: Vec<Expr> =
                sentence.given.iter().map(|it| self.legend.shown(&sentence, &cast, it)).collect();
            let facts = Facts::of(&given);
            let plain = |it: &Expr| resolved(&self.legend.shown(&sentence, &cast, it), &facts);
            let changes = changes.iter().map(|pair| pair.each_ref().map(plain)).collect();
            Ok(Moved { cast, given, changes })
        };
        Budget::default().watch(|| Ok(moved())).ok()?.ok()
    }

    /// As "the move `{a, ...} -> {k, ...}`", with where it is made.
    fn move_name(&self, way: usize, cast: &Cast) -> String {
        let (own, lines) = (&self.game().ways()[way], &self.legend.book().moves);
        let places = (0..own.members).filter(|_| self.game().is_ordered());
        let places: Vec<_> = places
            .map(|it| math(&self.legend.shown(&Sentence::default(), cast, &names::place(it))))
            .collect();
        let at =
            if places.is_empty() { String::new() } else { format!(" at {}", list(&places, "and")) };
        format!("the move `{}`{at}", lines[own.line].wording())
    }

    /// Says what each move does to the quantities, if that is short.
    fn moves(&mut self) -> bool {
        let (legend, mut items, mut told) = (self.legend, Vec::new(), self.told.clone());
        let terms: Vec<&Term> = legend.quantities.iter().map(|it| &it.1).collect();
        for way in 0..self.game().ways().len() {
            let Some(Moved { cast, changes, given }) = self.moved(way, &terms) else {
                return false;
            };
            let mut shown = Vec::new();
            let change = |((letter, _), [before, after]): (&(String, Term), &[Expr; 2])| {
                let rise = difference(after, before);
                let is_sum = rise.free_names().is_empty() || rise.size() < before.size();
                let own =
                    if is_sum { vec![rise.clone()] } else { vec![before.clone(), after.clone()] };
                if own.iter().any(has_cases) {
                    let has_parity = |it: &(i32, &str)| {
                        is_evident(&given, &(rise.clone() % 2).equals(it.0), self.budget)
                    };
                    let parity = [(0, "even"), (1, "odd")]
                        .into_iter()
                        .find(has_parity)
                        .filter(|_| is_foregone(legend.theorem))?;
                    return Some(format!("changes ${letter}$ by an {} amount", parity.1));
                }
                shown.extend(own);
                Some(match is_sum {
                    true => by_how_much(&format!("${letter}$"), &rise),
                    false => format!("takes ${letter}$ from {} to {}", math(before), math(after)),
                })
            };
            let changes =
                legend.quantities.iter().zip(&changes).map(change).collect::<Option<Vec<_>>>();
            let Some(changes) = changes.filter(|it| !it.is_empty()) else { return false };
            let tallies = legend.introduce(&shown.iter().collect::<Vec<_>>(), &mut told);
            items.push(format!(
                "{tallies}{} {}.",
                capitalised(&self.move_name(way, &cast)),
                list(&changes, "and")
            ));
        }
        self.told = told;
        self.step("The moves.", "", distinct(items));
        true
    }

    fn step(&mut self, lead: &str, opening: &str, items: Vec<String>) {
        match &items[..] {
            [] if opening.is_empty() => {}
            [] | [_] => _ = self.proof.step(lead, format!("{opening} {}", items.concat()).trim()),
            _ => _ = self.proof.step(lead, opening).cases(items),
        }
    }

    fn ending(&mut self) {
        let (measure, noun) = (&self.legend.theorem.certificate().measure, self.legend.noun());
        let mut ways: Vec<String> =
            measure.totals.iter().map(|it| format!("lowers `{}`", it.in_full())).collect();
        let by_letters =
            if self.legend.is_word() { ", with the letters in the order of the rules" } else { "" };
        ways.extend(measure.then.map(|order| match order {
            Order::FromFirst => format!("lowers the first {noun} that it changes{by_letters}"),
            Order::FromLast => format!("lowers the last {noun} that it changes{by_letters}"),
            Order::BySize => format!(
                "puts only smaller {noun}s in place of the largest that it takes{by_letters}"
            ),
        }));
        let falls = format!("every move {}", ways.join(", or keeps that and "));
        let is_seen = |way| {
            let moved = self.moved(way, &measure.totals.iter().collect::<Vec<_>>());
            let own = self.steps.iter().find(|step| step.0 == Duty::Falls(way));
            moved.zip(own).is_some_and(|(Moved { given, cast, changes }, (_, sentence, _))| {
                let lower = match &changes[..] {
                    [[before, after]] if measure.then.is_none() => {
                        difference(after, before).less_than(0)
                    }
                    _ => self.legend.shown(sentence, &cast, &sentence.goals[0].1),
                };
                let lower = simplify(&lower);
                lower == true.into() || is_evident(&given, &lower, self.budget)
            })
        };
        let mut text = format!("{}. That cannot go on for ever.", capitalised(&falls));
        if !(0..self.game().ways().len()).all(is_seen) {
            text += &format!(" {}", self.rests_on.decided(&falls));
        }
        if !is_foregone(self.legend.theorem) {
            text += " So we can argue by induction on the length of play.";
        }
        self.proof.step("Play ends.", text);
    }

    /// One step for the sentences about each way to move whose duty is `wanted`.
    fn by_moves(&mut self, lead: &str, wanted: impl Fn(&Duty) -> bool, shows: &str) {
        let items = self.argued_by_moves(wanted, true);
        match items {
            Some(items) if items.is_empty() => _ = self.proof.step(lead, "There is no move there."),
            Some(items) => self.step(lead, "", items),
            None => _ = self.proof.step(lead, self.rests_on.decided(shows)),
        }
    }

    fn argued_by_moves(
        &mut self,
        wanted: impl Fn(&Duty) -> bool,
        is_told: bool,
    ) -> Option<Vec<String>> {
        let (told, mut items) = (self.told.clone(), Vec::new());
        for at in (0..self.steps.len()).filter(|&at| wanted(&self.steps[at].0)).collect::<Vec<_>>()
        {
            let (Duty::Stays(way) | Duty::Ended(_, way) | Duty::Loses(_, way) | Duty::Wins(_, way)) =
                self.steps[at].0
            else {
                continue;
            };
            let cast = self.moved(way, &[]).map(|it| it.cast);
            let goal = self.steps[at].1.goals[0].1.clone();
            let Some((cast, text)) =
                cast.and_then(|cast| self.argued(at, &cast, &[], &goal).map(|text| (cast, text)))
            else {
                self.told = told;
                return None;
            };
            items.extend(
                (!text.is_empty()).then(|| format!("Take {}. {text}", self.move_name(way, &cast))),
            );
        }
        if !is_told {
            self.told = told;
        }
        Some(distinct(items))
    }

    /// From the givens of a sentence and `more`, to `goal`. It is empty if they cannot all hold.
    fn argued(&mut self, at: usize, cast: &Cast, more: &[Expr], goal: &Expr) -> Option<String> {
        let (legend, (_, sentence, lemmas)) = (self.legend, &self.steps[at]);
        let show = |expr: &Expr| legend.shown(sentence, cast, expr);
        let facts = Facts::of(&sentence.given.iter().map(show).collect::<Vec<_>>());
        let given = Expr::all(
            sentence.given.iter().chain(more).map(|it| resolved_within(&show(it), &facts)),
        );
        let (given, goal) = (
            distinct(given.conjuncts().into_iter().cloned()),
            resolved_within(&show(goal), &facts),
        );
        let known: Vec<Expr> = lemmas.iter().map(show).collect();
        let (derivation, inferences) =
            derive(&[&given[..], &known].concat(), &[Goal::plain(goal.clone())], self.budget)?;
        for (grounds, claim) in &inferences {
            self.decider.follows(&Expr::all(grounds.clone()), claim).ok()?;
        }
        let is_plain = |(index, lemma): (usize, &Expr)| {
            let (given, grown) = sentence.step(lemma, &lemmas[..index]);
            is_evident(
                &given.iter().map(simplify).collect::<Vec<_>>(),
                &simplify(&grown),
                self.budget,
            )
        };
        if lemmas.len() > MOST_LEMMAS || !lemmas.iter().enumerate().all(is_plain) {
            return None;
        }
        if derivation.is_vacuous() && lemmas.is_empty() {
            return Some(String::new());
        }
        // What is given, and does not bear on the goal, is not worth the reading.
        let is_used = |fact: &&Expr| {
            inferences
                .iter()
                .flat_map(|it| &it.0)
                .any(|ground| ground.free_names() == fact.free_names())
        };
        let said: Vec<Expr> = given.iter().filter(is_used).cloned().collect();
        let all: Vec<&Expr> = said.iter().chain(&known).chain([&goal]).collect();
        let mut text = legend.introduce(&all, &mut self.told);
        if !known.is_empty() {
            text += &format!(
                "Adding the other {}s one at a time shows that {}. ",
                legend.noun(),
                say_all(&known)
            );
        }
        if !said.is_empty() {
            text += &format!("Here {}. ", say_all(&said));
        }
        let steps =
            derivation.told(&Notation::default(), None, &[&said[..], &known].concat()).join(" ");
        let is_legible = |expr: &&Expr| !has_cases(expr) && legend.lettered(expr) == **expr;
        let is_short = steps.len() <= LONGEST_ARGUMENT && all.iter().all(is_legible);
        let text = format!("{text}{steps}").trim().to_owned();
        is_short.then(|| if text.is_empty() { "That is plain.".to_owned() } else { text })
    }

    /// Where no move changes the winner.
    fn foregone(&mut self, are_moves_shown: bool) {
        let is_of_moves = |duty: &Duty| matches!(duty, Duty::Loses(..) | Duty::Wins(..));
        let is_parity =
            |term: &Term| matches!(term.op, Op::Function(Function::Even | Function::Odd));
        let losing = self.legend.losing(Player::Left);
        let is_of_one_parity = is_parity(&losing)
            && self
                .legend
                .quantities
                .iter()
                .map(|it| it.1.in_full())
                .eq([losing.parts[0].in_full()]);
        let is_seen = are_moves_shown
            && (is_of_one_parity || self.argued_by_moves(is_of_moves, false).is_some());
        let (lead, fact, then) = match self.legend.theorem.statement().wins.len() {
            1 => (
                "The number of moves.",
                "every move turns the condition from true to false, or from false to true",
                " Whether the number of moves is even or odd is then fixed from the start.",
            ),
            _ => (
                "No move matters.",
                "after any move, the conditions name the same winner as before",
                "",
            ),
        };
        let reason = if is_seen { format!("So {fact}.") } else { self.rests_on.decided(fact) };
        self.proof.step(lead, format!("{reason}{then}"));
    }

    fn plan(&mut self, player: Player, plan: &ListPlan, whose: &str) {
        let is_careless = matches!(plan.careless, Some(Term { op: Op::Bool(true), .. }));
        let stuck = "the theorem is right about a player who has no move";
        let (lead, shows) = match is_careless {
            true => (format!("Where there is no move{whose}."), stuck.to_owned()),
            false => (
                format!("From a winning position, the strategy{whose} leaves a losing one."),
                format!("one of the strategy's moves wins, and that {stuck}"),
            ),
        };
        let (told, cast) = (self.told.clone(), strategy::cast(self.legend, plan));
        let own = (0..self.steps.len())
            .filter(|&at| matches!(self.steps[at].0, Duty::Plan(own, _) if own == player));
        let cases =
            own.collect::<Vec<_>>().into_iter().map(|at| self.case(at, plan, &cast, is_careless));
        match cases.collect::<Option<Vec<_>>>() {
            Some(cases) => self.step(&lead, "", cases),
            None => {
                self.told = told;
                self.proof.step(lead, self.rests_on.decided(&shows));
            }
        }
    }

    /// Where the one pick of a plan with one move is found, or is not.
    fn case(
        &mut self,
        at: usize,
        plan: &ListPlan,
        cast: &Cast,
        is_careless: bool,
    ) -> Option<String> {
        let ((Duty::Plan(_, found), sentence, _), [_], [planned]) =
            (self.steps[at].clone(), &plan.picks[..], &plan.moves[..])
        else {
            return None;
        };
        let teller = strategy::Teller::new(self.legend, plan);
        let [(_, settled), moves @ ..] = &sentence.goals[..] else { return None };
        let [(open, wins)] = moves else {
            let why = self
                .by_top_digit(at, plan, cast)
                .or_else(|| self.argued(at, cast, &[], settled))?;
            let closing =
                match self.game().played().misere || !self.legend.book().endings.is_empty() {
                    true => "So the theorem asks for no move, and is right if there is none.",
                    false => "So the theorem does not call the position winning.",
                };
            return Some(format!(
                "Say that there is none such, so that no {} is set aside. {why} {closing}",
                self.legend.noun()
            ));
        };
        let mut scene = Scene::new(self.game(), found).ok()?;
        let applied = scene.planned_move(planned, plan).ok().filter(|_| open.is_empty())?;
        let opening = format!("Say that there is {}.", teller.pick(0));
        if is_careless {
            let legal = self.legend.shown(&scene.sentence, cast, &applied.is_legal);
            let given: Vec<Expr> =
                sentence.given.iter().map(|it| self.legend.shown(&sentence, cast, it)).collect();
            let text = format!("{opening} Then there is a move: {}.", teller.planned(planned));
            return is_evident(&given, &legal, self.budget).then_some(text);
        }
        let needs = Facts::of(&[settled.negated()]);
        let why = self.argued(at, cast, &[settled.negated()], &resolved_within(wins, &needs))?;
        let after = |(letter, term): &(String, Term)| {
            let value = scene.after(&applied.results, term).ok()?;
            Some(Expr::name(letter).equals(self.legend.shown(&scene.sentence, cast, &value)))
        };
        let after = self
            .legend
            .quantities
            .iter()
            .map(after)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.iter().any(has_cases))?;
        let tallies = self.legend.introduce(&after.iter().collect::<Vec<_>>(), &mut self.told);
        Some(format!(
            "{opening} {why} {tallies}The move is legal, and after it {}.",
            say_all(&after)
        ))
    }

    /// If the one pick is missing, and is a member with a 1 at the highest 1 of an xor.
    fn by_top_digit(&mut self, at: usize, plan: &ListPlan, cast: &Cast) -> Option<String> {
        let (_, sentence, _) = &self.steps[at];
        let is_top = |(whole, total, term): &(Expr, Total, Expr)| {
            let condition = (term.clone() ^ whole).less_than(term);
            *total == Total::Xor && plan.picks == [Pick::Such { condition, key: None }]
        };
        let (whole, ..) = totals(self.game(), plan).into_iter().find(is_top)?;
        let quantity = &plan.quantities[names::number_in(whole.as_name()?, names::whole)?];
        let (s, mut scene) = (
            self.legend.letter(&quantity.in_full(), "s"),
            Scene::new(self.game(), Vec::new()).ok()?,
        );
        let value = scene.planned(&whole, plan, None).ok()?;
        let is_0 = self.legend.shown(&scene.sentence, cast, &value).equals(0);
        let settled = self.legend.shown(sentence, cast, &sentence.goals[0].1);
        is_evident(&[is_0], &settled, self.budget).then(|| format!(
            "Then ${s} = 0$. For otherwise an odd number of the terms of ${s}$ have a 1 at its highest \
             binary 1, and xor with ${s}$ lowers such a term."
        ))
    }

    fn claims(&mut self) {
        let statement = self.legend.theorem.statement();
        let losing = self.legend.losing(Player::Left).in_full();
        let is_restated = |claim: &grundy_kernel::StartClaim| {
            let own = claim.term.in_full();
            statement.wins.len() == 1
                && (claim.form.to_string() == "P iff" && own == losing
                    || claim.form.to_string() == "N iff" && own == statement.wins[0].in_full())
        };
        let is_plain = |(duty, sentence, lemmas): &(Duty, Sentence, &[Expr])| {
            let goal = self.legend.shown(sentence, &Cast::default(), &sentence.goals[0].1);
            !matches!(duty, Duty::Claim(_))
                || lemmas.is_empty() && (goal == true.into() || is_evident(&[], &goal, self.budget))
        };
        if !statement.claims.iter().all(is_restated) {
            let follows = match self.steps.iter().all(is_plain) {
                true => "They follow at once from who wins moving first.".to_owned(),
                false => self.rests_on.decided("the claims follow from what is shown"),
            };
            self.proof.step("The claims.", follows);
        }
    }
}

fn has_cases(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::If(..)) || expr.children().into_iter().any(has_cases)
}

/// Puts in the letters and the places that the pattern fixes.
fn settle(sentence: &Sentence, cast: &mut Cast, legend: &Legend) {
    for fact in &sentence.given {
        if let Kind::Compare(grundy_expr::Comparison::Equal, name, value) = &fact.kind
            && name.as_name().is_some_and(|it| {
                [names::place, names::value]
                    .iter()
                    .any(|&kind| names::number_in(it, kind).is_some())
            })
            && (value.as_number().is_some()
                || name.as_name().is_some_and(|it| names::number_in(it, names::place).is_some()))
        {
            let value = legend.shown(sentence, cast, value);
            cast.0.insert(0, ((**name).clone(), value));
        }
    }
}

/// Without the cases that `facts` rule out.
fn resolved(expr: &Expr, facts: &Facts) -> Expr {
    let mut expr = expr.clone();
    expr.rewrite(&mut |node| {
        if let Kind::If(test, then, otherwise) = &node.kind {
            match [&**test, &test.negated()].map(|it| facts.shows(it)) {
                [true, _] => *node = (**then).clone(),
                [_, true] => *node = (**otherwise).clone(),
                _ => {}
            }
        }
    });
    simplify(&expr)
}

/// Likewise, with the alternatives of an `or`.
fn resolved_within(expr: &Expr, facts: &Facts) -> Expr {
    let mut expr = resolved(expr, facts);
    expr.rewrite(&mut |node| {
        if let Kind::Or(items) = &node.kind {
            *node = Expr::any(items.iter().filter(|it| !facts.shows(&it.negated())).cloned());
        }
    });
    simplify(&expr)
}

/// "raises s by 1".
fn by_how_much(name: &str, rise: &Expr) -> String {
    let fall = simplify(&-rise.clone());
    match rise {
        _ if *rise == 0.into() => format!("keeps {name}"),
        _ if rise.to_string().starts_with('-') => format!("lowers {name} by {}", math(&fall)),
        _ if rise.as_number().is_some() => format!("raises {name} by {}", math(rise)),
        _ => format!("changes {name} by {}", math(rise)),
    }
}
