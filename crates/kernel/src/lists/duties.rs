//! The sentences that together prove a statement about lists, by induction on play.

use grundy_core::{Outcome, Player};
use grundy_english::Form;
use grundy_expr::Expr;
use grundy_expr::defined::given;
use grundy_expr::term::Term;
use grundy_rulebook::Winner;

use super::names::{self, LENGTH, MEMBER};
use super::{
    Applied, Choices, ListGame, ListPlan, ListStatement, Measure, Pick, PlannedMove, Position,
    Scene, Sentence,
};
use crate::refusal::require;
use crate::{Checked, Refusal};

/// Each doubles the sentences.
const MOST_PICKS: usize = 6;

/// What a sentence shows. The numbers are of a claim, or of one of [`ListGame::ways`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Duty {
    /// The statement's terms have values, and the measure is never negative.
    Defined,
    Claim(usize),
    /// The move lowers the measure.
    Falls(usize),
    /// It stays within the statement.
    Stays(usize),
    /// Where it could be made but for an ending, the statement agrees with the ending.
    Ended(Player, usize),
    /// Made by one who is said to lose, it leaves a win for the other.
    Loses(Player, usize),
    /// Made where every move is said to win, it does.
    Wins(Player, usize),
    /// Where just these picks are found, the plan wins, and the statement agrees with
    /// the rules about a player who has no move.
    Plan(Player, Vec<usize>),
}

type Sentences = Vec<(Duty, Sentence)>;

pub fn sentences(
    game: &ListGame,
    statement: &ListStatement,
    measure: &Measure,
) -> Checked<Sentences> {
    let turns = if game.played.is_impartial() { 1 } else { 2 };
    let is_whole = statement.wins.len() == turns && statement.plans.len() == turns;
    require(is_whole, "the statement must say who wins, and how, for each starter")?;
    let mut proof = Proof { game, statement, measure, sentences: Vec::new() };
    proof.of_positions()?;
    for (player, plan) in Player::BOTH.into_iter().zip(&statement.plans) {
        game.ways_of(player).try_for_each(|way| proof.of_moves(player, plan, way))?;
        require(plan.picks.len() <= MOST_PICKS, "the plan picks too many members")?;
        (0..1 << plan.picks.len())
            .rev()
            .try_for_each(|found| proof.of_plan(player, plan, found))?;
    }
    Ok(proof.sentences)
}

struct Proof<'a> {
    game: &'a ListGame,
    statement: &'a ListStatement,
    measure: &'a Measure,
    sentences: Sentences,
}

fn iff(a: &Expr, b: &Expr) -> Expr {
    match b.kind {
        grundy_expr::Kind::Bool(truth) => {
            if truth {
                a.clone()
            } else {
                a.negated()
            }
        }
        _ => Expr::if_else(b.clone(), a, a.negated()),
    }
}

impl<'a> Proof<'a> {
    fn add(&mut self, duty: Duty, scene: Scene, goal: Expr) {
        self.sentences.push((duty, Sentence { goals: vec![(Vec::new(), goal)], ..scene.sentence }));
    }

    fn wins(&self, player: Player) -> &'a Term {
        let wins = &self.statement.wins;
        if player == Player::Left { &wins[0] } else { &wins[wins.len() - 1] }
    }

    fn legal(&self, members: Vec<usize>) -> Checked<Scene<'a>> {
        let mut scene = Scene::new(self.game, members)?;
        self.game.played.book.domain.iter().try_for_each(|demand| scene.assume_term(demand))?;
        Ok(scene)
    }

    fn stated(&self, members: Vec<usize>) -> Checked<Scene<'a>> {
        let mut scene = self.legal(members)?;
        self.statement.within.iter().try_for_each(|within| scene.assume_term(within))?;
        Ok(scene)
    }

    fn of_positions(&mut self) -> Checked {
        let mut scene = self.stated(Vec::new())?;
        self.statement.wins.iter().try_for_each(|wins| scene.plain(wins).map(drop))?;
        let are_natural = self.measure.totals.iter().map(|it| Ok(scene.plain(it)?.at_least(0)));
        let goal = Expr::all(are_natural.collect::<Checked<Vec<_>>>()?);
        self.add(Duty::Defined, scene, goal);

        for (at, claim) in self.statement.claims.iter().enumerate() {
            let mut scene = self.legal(Vec::new())?;
            if let Some(board) = self.game.played.book.board() {
                scene.assume_of_each(
                    &Expr::name(MEMBER).differs(u32::from(board.alphabet.wall())),
                    0,
                );
            }
            self.statement.among.iter().try_for_each(|among| scene.assume_term(among))?;
            if let Some(within) = &self.statement.within {
                let is_within = scene.plain(within)?;
                scene.demand(is_within);
            }
            let outcomes = [Outcome::Previous, Outcome::Next, Outcome::Left, Outcome::Right];
            let claimed =
                outcomes.into_iter().find(|it| claim.form.of_type() == Some(&it.to_string()));
            let claimed =
                claimed.ok_or(Refusal::Unfit("the theorem gives types, and no values"))?;
            let mut is_of_type = Expr::from(true);
            for player in Player::BOTH {
                let wins =
                    iff(&scene.plain(self.wins(player))?, &claimed.first_wins(player).into());
                is_of_type = if wins == is_of_type { wins } else { is_of_type.and(wins) };
            }
            let condition = scene.plain(&claim.term)?;
            let goal = match claim.form {
                Form::If(_) => given(&condition, is_of_type),
                Form::NotIf(_) => given(&condition, is_of_type.negated()),
                _ => iff(&is_of_type, &condition),
            };
            self.add(Duty::Claim(at), scene, goal);
        }
        Ok(())
    }

    /// Whether a line of the rules ends the game, and whether `mover` has then won; or has
    /// won for want of a move.
    fn ending(&self, scene: &mut Scene, mover: Player, is_stuck: bool) -> Checked<(Expr, Expr)> {
        let played = &self.game.played;
        scene.is_stuck = is_stuck;
        let (tests, _) = scene.aside(|scene| {
            let test = |ending: &grundy_rulebook::Ending| {
                let holds = scene.plain(&ending.condition)?;
                scene.assume(holds.negated());
                let wins = ending.winner == Some(Winner::Next)
                    || ending.winner == Some(Winner::Player(mover));
                Ok((holds, wins != played.misere))
            };
            played.book.endings.iter().map(test).collect::<Checked<Vec<_>>>()
        })?;
        let wins =
            tests.iter().rfold(Expr::from(played.misere), |later, (holds, wins)| match wins {
                _ if later == (*wins).into() => later,
                true => holds.clone().or(later),
                false => holds.negated().and(later),
            });
        Ok((Expr::any(tests.into_iter().map(|test| test.0)), wins))
    }

    fn of_moves(&mut self, player: Player, plan: &ListPlan, way: usize) -> Checked {
        let own = &self.game.ways[way];
        let members: Vec<usize> = (0..own.members).collect();
        let moving = |proof: &Self, goes_on: bool| {
            let mut scene = proof.stated(members.clone())?;
            let applied = scene.apply(own, &members, Choices::Every)?;
            let (is_over, has_won) = proof.ending(&mut scene, player, false)?;
            scene.assume(if goes_on { is_over.negated() } else { is_over });
            Ok::<_, Refusal>((scene, applied.results, has_won))
        };
        let (wins, other_wins) = (self.wins(player), self.wins(player.opponent()));

        let (mut scene, results, _) = moving(self, true)?;
        let falls = scene.lowers(self.measure, &results)?;
        self.add(Duty::Falls(way), scene, falls);
        if let Some(within) = &self.statement.within {
            let (mut scene, results, _) = moving(self, true)?;
            let goal = scene.after(&results, within)?;
            self.add(Duty::Stays(way), scene, goal);
        }
        if !self.game.played.book.endings.is_empty() {
            let (mut scene, _, has_won) = moving(self, false)?;
            let goal = iff(&scene.plain(wins)?, &has_won);
            self.add(Duty::Ended(player, way), scene, goal);
        }

        let (mut scene, results, _) = moving(self, true)?;
        scene.plain(wins).map(|wins| scene.assume(wins.negated()))?;
        let goal = scene.after(&results, other_wins)?;
        self.add(Duty::Loses(player, way), scene, goal);
        if let Some(careless) = &plan.careless {
            let (mut scene, results, _) = moving(self, true)?;
            scene.assume_guard(wins)?;
            scene.assume_guard(careless)?;
            let goal = scene.after(&results, other_wins)?.negated();
            self.add(Duty::Wins(player, way), scene, goal);
        }
        Ok(())
    }

    /// `found` has a bit for each pick.
    fn of_plan(&mut self, player: Player, plan: &ListPlan, found: usize) -> Checked {
        let members: Vec<usize> = (0..plan.picks.len()).filter(|at| found >> at & 1 == 1).collect();
        let mut scene = self.stated(members.clone())?;
        let start = scene.at.clone();
        for (at, pick) in plan.picks.iter().enumerate() {
            let (is_found, earlier) =
                (members.contains(&at), &members[..members.partition_point(|&it| it < at)]);
            // A pick that speaks of a missing one is missing too.
            if !pick.exprs().into_iter().all(|expr| speaks_only_of(expr, earlier)) {
                if is_found {
                    return Ok(());
                }
                continue;
            }
            let mut read = |expr: &Expr| scene.planned(expr, plan, None);
            match pick {
                Pick::Such { condition, key } => {
                    let (condition, key) = (read(condition)?, key.as_ref().map(read).transpose()?);
                    if !is_found {
                        scene.assume_of_each(&condition.negated(), at + 1);
                        continue;
                    }
                    scene.assume(names::said_of(&condition, at));
                    if let Some(key) = key {
                        let is_no_better = key.clone().at_least(names::said_of(&key, at));
                        scene.assume_of_each(&given(&condition, is_no_better), at + 1);
                    }
                }
                Pick::At(place) => {
                    let place = read(place)?;
                    let is_plain = !place.mentions(names::INDEX) && !place.mentions(MEMBER);
                    require(self.game.is_ordered() && is_plain, "this is no place in a row")?;
                    let is_taken =
                        Expr::any(earlier.iter().map(|&it| place.clone().equals(names::place(it))));
                    let is_missing = scene.is_index(&start.list, &place)?.negated().or(is_taken);
                    scene.assume(if is_found {
                        names::place(at).equals(place)
                    } else {
                        is_missing
                    });
                }
            }
        }

        let wins = scene.plain(self.wins(player))?;
        let (is_over, _) = self.ending(&mut scene, player, false)?;
        let (_, wins_if_stuck) = self.ending(&mut scene, player, true)?;
        let is_idle = is_over.or(wins.negated());
        let careless = plan.careless.as_ref().map_or(Ok(false.into()), |it| scene.plain(it))?;
        // With no move this is right, and with one the other duties show that it is.
        let mut goals =
            vec![(Vec::new(), iff(&wins, &wins_if_stuck).and(is_idle.clone().or(careless)))];
        for planned in &plan.moves {
            let mut used = planned.choices.iter().flatten();
            if !planned.members.iter().all(|it| members.contains(it))
                || !used.all(|it| speaks_only_of(it, &members))
            {
                continue;
            }
            require(
                self.game.ways_of(player).any(|it| it == planned.way),
                "the move is not the player's",
            )?;
            let Applied { open, is_legal, results, .. } = scene.planned_move(planned, plan)?;
            let other_wins = scene.supposing(is_legal.clone(), |it| {
                it.after(&results, self.wins(player.opponent()))
            })?;
            require(
                !scene.is_tallied(&open),
                "a total over the other members depends on a choice",
            )?;
            goals.push((open, is_legal.and(is_idle.clone().or(other_wins.negated()))));
        }
        self.sentences.push((Duty::Plan(player, members), Sentence { goals, ..scene.sentence }));
        Ok(())
    }
}

fn speaks_only_of(expr: &Expr, members: &[usize]) -> bool {
    let member =
        |name| names::number_in(name, names::value).or(names::number_in(name, names::place));
    expr.free_names().into_iter().filter_map(member).all(|it| members.contains(&it))
}

impl Scene<'_> {
    pub fn planned_move(&mut self, planned: &PlannedMove, plan: &ListPlan) -> Checked<Applied> {
        let read = |choice: &Expr| self.planned(choice, plan, Some(&planned.members));
        let choices =
            planned.choices.as_ref().map(|it| it.iter().map(read).collect::<Checked<Vec<_>>>());
        let (choices, way) = (choices.transpose()?, &self.game.ways[planned.way]);
        self.apply(way, &planned.members, choices.as_deref().map_or(Choices::Some, Choices::These))
    }

    /// A term of `plan`, for a move of the members `moved` if there is one.
    pub fn planned(
        &mut self,
        expr: &Expr,
        plan: &ListPlan,
        moved: Option<&[usize]>,
    ) -> Checked<Expr> {
        let (start, book) = (self.at.clone(), &self.game.played.book);
        let (names, mut values) = (expr.free_names(), Vec::new());
        for &name in &names {
            let quantity = |kind| plan.quantities.get(names::number_in(name, kind)?);
            let is = |kind| names::number_in(name, kind).is_some();
            let is_known =
                name == MEMBER
                    || is(names::value)
                    || self.game.is_ordered() && (name == names::INDEX || is(names::place))
                    || start.numbers.iter().zip(book.fields()).any(|it| {
                        it.1.name == name && it.1.kind == grundy_rulebook::FieldKind::Number
                    })
                    || self.game.played.unset().any(|it| it.name == name);
            values.push(match (quantity(names::whole), quantity(names::of_others), moved) {
                _ if is_known => Expr::name(name),
                _ if name == LENGTH => self.length(&start.list)?,
                (Some(term), ..) => self.read_at(&start, term)?,
                (_, Some(term), Some(moved)) => {
                    self.read_at(&Position { list: self.without(moved), ..start.clone() }, term)?
                }
                _ => return Err(Refusal::Unfit("the plan has an unknown name")),
            });
        }
        let read = expr.substitute_all(&names, &values);
        require(!read.may_fail(), "a term of the plan may have no value").map(|()| read)
    }
}
