//! Who wins the small lists or words of a game, by plain search.

use std::ops::ControlFlow;
use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_expr::term::{Cells, Datum, Term};
use grundy_kernel::lists::ListGame;
use grundy_rulebook::{FieldKind, Game, State};
use grundy_walk::{Graph, Labelling, Verdict, Walk};

/// The chart grows size by size, until it has so many positions or has taken so long.
const ENOUGH_POSITIONS: usize = 1200;
const LARGEST_SIZE: u64 = 40;
const TIME: Duration = Duration::from_millis(1500);
/// For each small number of members, the largest that they are besides.
const WIDE: [(usize, i64); 3] = [(1, 24), (2, 14), (3, 7)];

pub struct Chart {
    /// One for each choice of the unset parameters.
    pub games: Vec<Game>,
    pub entries: Vec<Entry>,
    /// Every position up to this size is there.
    pub size: u64,
}

pub struct Entry {
    pub game: usize,
    pub state: State,
    /// For Left moving first, and then for Right unless the game is impartial.
    pub turns: Vec<Turn>,
}

#[derive(Clone)]
pub struct Turn {
    pub wins: bool,
    /// Each option, and whether moving to it wins.
    pub options: Vec<(State, bool)>,
}

impl Turn {
    /// Whether a move throws a win away.
    pub fn can_err(&self) -> bool {
        self.wins && self.options.iter().any(|option| !option.1)
    }
}

struct Play<'a> {
    game: &'a Game,
    misere: bool,
}

type Node = (State, Player);

impl Graph for Play<'_> {
    type Node = Node;
    type Edge = State;
    type Edges = std::vec::IntoIter<Vec<State>>;

    fn edges(&mut self, (state, player): &Node, _: usize) -> Result<Self::Edges> {
        Ok(self.game.options(state, *player, usize::MAX)?.into_iter())
    }

    fn next(&mut self, node: &Node, edges: &mut Self::Edges) -> Result<Option<(State, Node)>> {
        let mover = if self.game.is_impartial() { node.1 } else { node.1.opponent() };
        Ok(edges.next().map(|parts| (parts[0].clone(), (parts[0].clone(), mover))))
    }

    fn text(&mut self, (state, _): &Node) -> Result<String> {
        Ok(self.game.text(&self.game.book().name, state))
    }
}

struct Turns;

impl Labelling<Play<'_>> for Turns {
    type Label = Turn;
    type Tally = Vec<(State, bool)>;

    fn add(&mut self, options: &mut Self::Tally, to: State, turn: &Turn) -> ControlFlow<()> {
        options.push((to, !turn.wins));
        ControlFlow::Continue(())
    }

    fn label(&mut self, play: &mut Play, node: &Node, options: Self::Tally) -> Result<Turn> {
        let wins = match options.is_empty() {
            true => (play.game.ending(&node.0, node.1)? == Some(Verdict::Win)) != play.misere,
            false => options.iter().any(|option| option.1),
        };
        Ok(Turn { wins, options })
    }
}

impl Chart {
    /// It has only the positions where `within` holds.
    pub fn new(
        of: &ListGame,
        games: Vec<Game>,
        within: Option<&Term>,
        budget: &Budget,
    ) -> Result<Self> {
        let slice = budget.clone().with_time(TIME);
        let mut chart = Self { games, entries: Vec::new(), size: 0 };
        match slice.watch(|| chart.fill(of, within, &slice)) {
            Err(limit) if limit.is_limit() => budget.check().map(|()| chart),
            filled => filled.map(|()| chart),
        }
    }

    fn fill(&mut self, of: &ListGame, within: Option<&Term>, budget: &Budget) -> Result<()> {
        let mut walks: Vec<Walk<Node, Turn>> = self.games.iter().map(|_| Walk::default()).collect();
        let players = &Player::BOTH[..if of.played().is_impartial() { 1 } else { 2 }];
        let mut add = |chart: &mut Self, states: &dyn Fn(&Game) -> Result<Vec<State>>| {
            for (at, (game, walk)) in chart.games.iter().zip(&mut walks).enumerate() {
                let play = &mut Play { game, misere: of.played().misere };
                for state in states(game)? {
                    if within.map_or(Ok(true), |it| game.at(&state, |at| at.holds(it)))? {
                        let turn =
                            |&player| walk.label((state.clone(), player), play, &mut Turns, budget);
                        let turns = players.iter().map(turn).collect::<Result<_>>()?;
                        chart.entries.push(Entry { game: at, state, turns });
                    }
                }
            }
            Ok::<_, grundy_core::Error>(())
        };
        for size in 0..=LARGEST_SIZE {
            add(self, &|game| match game.book().board() {
                Some(_) => words(of, game, size as usize),
                None => game.lists_of_size(size),
            })?;
            self.size = size;
            if self.entries.len() >= ENOUGH_POSITIONS {
                break;
            }
        }
        let (size, is_one_game) = (self.size, self.games.len() == 1);
        for (length, largest) in WIDE.into_iter().filter(|it| is_one_game || it.0 == 1) {
            add(self, &|game| wide(game, length, largest, size))?;
        }
        Ok(())
    }

    /// The value of a term with no local names at each of `states`: 0 or 1 for a condition.
    pub fn values<'s>(
        &self,
        term: &Term,
        states: impl IntoIterator<Item = (usize, &'s State)>,
    ) -> Option<Vec<i64>> {
        let value = |(game, state): (usize, &State)| match self.games[game]
            .value_about(term, state, &[])
            .ok()?
        {
            Datum::Truth(truth) => Some(truth.into()),
            number => number.number().small(),
        };
        states.into_iter().map(value).collect()
    }

    pub fn column(&self, term: &Term) -> Option<Vec<i64>> {
        self.values(term, self.entries.iter().map(|entry| (entry.game, &entry.state)))
    }
}

/// Each way to choose `length` of `members`.
pub fn tuples<T: Clone>(members: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |shorter, _| {
        let longer = |tuple: Vec<T>| {
            members.iter().map(move |it| [&tuple[..], std::slice::from_ref(it)].concat())
        };
        shorter.into_iter().flat_map(longer).collect()
    })
}

fn legal(game: &Game, states: impl Iterator<Item = State>) -> Result<Vec<State>> {
    states
        .filter_map(|it| game.is_legal(&it).map(|holds| holds.then_some(it)).transpose())
        .collect()
}

pub fn words(of: &ListGame, game: &Game, cols: usize) -> Result<Vec<State>> {
    let wall = game.book().board().map_or(0, |board| board.alphabet.wall());
    let word =
        |letters: Vec<u8>| State::Cells(Cells { rows: 1, cols, letters: letters.into(), wall });
    legal(game, tuples(of.letters(), cols).into_iter().map(word))
}

/// Short lists that are larger than `size`, since those up to it have few large members.
fn wide(game: &Game, length: usize, largest: i64, size: u64) -> Result<Vec<State>> {
    let [list] = game.book().fields() else { return Ok(Vec::new()) };
    let least = i64::from(game.book().is_without_0());
    let mut all = tuples(&(least..=largest).collect::<Vec<_>>(), length);
    all.retain(|members| members.iter().map(|it| it + 1 - least).sum::<i64>() > size as i64);
    all.retain(|members| list.kind == FieldKind::Row || members.is_sorted());
    let state = |members: Vec<i64>| {
        game.state_of(vec![Datum::list_of(members.into_iter().map(Into::into))])
    };
    legal(game, all.into_iter().filter_map(state))
}
