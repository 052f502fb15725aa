//! The winning moves of charted positions, by the members that they touch.

use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_expr::term::Op;
use grundy_expr::{BigInt, Expr, Function};
use grundy_kernel::Checked;
use grundy_kernel::lists::names::MEMBER;
use grundy_kernel::lists::{Applied, Choices, ListGame, ListPlan, Scene, Sentence};
use grundy_rulebook::State;
use num_traits::ToPrimitive;

use super::chart::Chart;
use super::concrete::{Concrete, needs, stages};

const MOST_EXAMPLES: usize = 400;
const TIME: Duration = Duration::from_millis(1200);
/// A set of members is a `u64`.
const LONGEST: usize = 63;

/// A position where the plan needs a move.
pub struct Example<'a> {
    pub at: Concrete<'a>,
    /// Those that would do.
    pub moves: Vec<Made>,
}

pub struct Made {
    /// Among the movers.
    pub mover: usize,
    /// Where the pattern's members are, from 0.
    pub places: Vec<usize>,
    pub choices: Vec<BigInt>,
}

/// One way to move, with the first members set aside for its pattern.
pub struct Mover {
    pub way: usize,
    /// What a list of `choices` is made of.
    pub given: Option<Vec<Expr>>,
    sentence: Sentence,
    pub applied: Applied,
    /// For each number of open names that have values, what can then be defined and tested.
    stages: Vec<(Vec<usize>, Expr)>,
}

impl Mover {
    /// All of `player`'s.
    pub fn all(game: &ListGame, player: Player) -> Checked<Vec<Self>> {
        let mut all = Vec::new();
        for way in game.ways_of(player) {
            let loops = &game.played().book.moves[game.ways()[way].line].loops;
            match loops.iter().any(|(_, range)| matches!(range.op, Op::Choices)) {
                true => {
                    all.extend(changes().filter_map(|it| Self::new(game, way, Some(vec![it])).ok()))
                }
                false => all.push(Self::new(game, way, None)?),
            }
        }
        Ok(all)
    }

    fn new(game: &ListGame, way: usize, given: Option<Vec<Expr>>) -> Checked<Self> {
        let members: Vec<usize> = (0..game.ways()[way].members).collect();
        let mut scene = Scene::new(game, members.clone())?;
        let applied = scene.apply(
            &game.ways()[way],
            &members,
            given.as_deref().map_or(Choices::Some, Choices::These),
        )?;
        let (sentence, open) = (scene.sentence, &applied.open);
        let tests = |stage| {
            let all = applied.is_legal.conjuncts().into_iter();
            Expr::all(all.filter(|it| needs(&sentence, open, it) == stage).cloned())
        };
        let stages = stages(&sentence, open)
            .into_iter()
            .enumerate()
            .map(|(at, it)| (it, tests(at)))
            .collect();
        Ok(Self { way, given, sentence, applied, stages })
    }

    /// Calls `take` at each legal move whose choices are at most `largest`.
    pub fn each_move(
        &self,
        (game, at): (&ListGame, &mut Concrete),
        largest: u64,
        take: &mut dyn FnMut(&[usize], &mut Concrete) -> Result<()>,
    ) -> Result<()> {
        let mut tuples = vec![Vec::new()];
        for _ in 0..game.ways()[self.way].members {
            let longer = |tuple: Vec<usize>| {
                let from = tuple.last().filter(|_| game.is_ordered()).map_or(0, |last| last + 1);
                let next: Vec<usize> =
                    (from..at.members.len()).filter(|it| !tuple.contains(it)).collect();
                next.into_iter().map(move |place| [&tuple[..], &[place]].concat())
            };
            tuples = tuples.into_iter().flat_map(longer).collect();
        }
        for places in tuples {
            places.iter().enumerate().for_each(|(member, &place)| at.set_aside(member, place));
            self.choose(0, at, largest, &mut |at| take(&places, at))?;
            at.put_back();
        }
        Ok(())
    }

    fn choose(
        &self,
        stage: usize,
        at: &mut Concrete,
        largest: u64,
        take: &mut dyn FnMut(&mut Concrete) -> Result<()>,
    ) -> Result<()> {
        let (definitions, test) = &self.stages[stage];
        // What has no value is in a move that an earlier test rules out.
        match at
            .define(&self.sentence, definitions.iter().copied())
            .and_then(|()| test.holds(&at.env))
        {
            Ok(true) => {}
            Err(limit) if limit.is_limit() => return Err(limit),
            _ => return Ok(()),
        }
        let Some(name) = self.applied.open.get(stage) else { return take(at) };
        (0..=largest).try_for_each(|choice| {
            at.env.set(name, choice);
            self.choose(stage + 1, at, largest, take)
        })
    }
}

/// What a move that changes many members may make of each.
fn changes() -> impl Iterator<Item = Expr> {
    let member = Expr::name(MEMBER);
    let rounded = (2..=5).map({
        let member = member.clone();
        move |modulus| member.clone() - member.clone() % modulus
    });
    let lowered = Expr::call(Function::Max, [member.clone() - 1, 0.into()]);
    rounded.chain([
        0.into(),
        lowered,
        member.clone() % 2,
        Expr::call(Function::Min, [member, 1.into()]),
    ])
}

/// Where a player who is stuck may win, every position with a move needs one.
pub fn examples<'a>(
    (game, chart): (&ListGame, &'a Chart),
    (turn, plan, movers): (usize, &ListPlan, &[Mover]),
    stuck_may_win: bool,
    budget: &Budget,
) -> Result<Vec<Example<'a>>> {
    let needs_move = |entry: &&super::chart::Entry| {
        let own = &entry.turns[turn];
        !own.options.is_empty() && (own.wins || stuck_may_win)
    };
    let mut entries: Vec<_> = chart.entries.iter().filter(needs_move).collect();
    // The smallest are the likeliest to be exceptions.
    let smallest = entries.len().min(MOST_EXAMPLES / 4);
    fastrand::Rng::with_seed(1).shuffle(&mut entries[smallest..]);
    let (slice, mut examples) = (budget.clone().with_time(TIME), Vec::new());
    for entry in entries.into_iter().take(MOST_EXAMPLES).take_while(|_| slice.check().is_ok()) {
        let (own, mut moves) = (&entry.turns[turn], Vec::new());
        let mut at = Concrete::new(&chart.games[entry.game], &entry.state);
        let will_do = |to: &State| own.options.iter().any(|it| it.0 == *to && (it.1 || !own.wins));
        let largest = at
            .members
            .iter()
            .max()
            .and_then(ToPrimitive::to_u64)
            .unwrap_or(0)
            .max(at.members.len() as u64)
            .max(5)
            + 1;
        for (index, mover) in
            movers.iter().enumerate().filter(|_| at.members.len() <= LONGEST).collect::<Vec<_>>()
        {
            mover.each_move((game, &mut at), largest, &mut |places, at| {
                if will_do(&at.result(&mover.applied)?) {
                    let open = mover.applied.choices.iter().filter(|_| mover.given.is_none());
                    let choices = open.map(|it| it.evaluate(&at.env)).collect::<Result<_>>()?;
                    moves.push(Made { mover: index, places: places.to_vec(), choices });
                }
                Ok(())
            })?;
        }
        let mut at = Concrete::new(at.game, at.state);
        at.measure(plan)?;
        examples.extend((!moves.is_empty()).then_some(Example { at, moves }));
    }
    budget.check().map(|()| examples)
}
