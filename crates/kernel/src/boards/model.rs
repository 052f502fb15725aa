//! A rule file for a board, as cases: see [`Case`].

use std::sync::Arc;

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_expr::term::{Alphabet, Datum, Letter, LetterSet, Op, Term};
use grundy_logic::Formula;
use grundy_rulebook::{Ending, Winner};
use grundy_walk::Verdict;

use super::case::{CELL, Case, Instance, any_cell};
use super::guards::{MOST_CASES, TOO_MANY};
use super::moves::futures;
use super::taboos::Taboo;
use super::terms::{Reader, Value, is_letter, is_on};
use super::{Hypothesis, Types};
use crate::refusal::require;
use crate::{Checked, Decider, Played, Refusal};

const MOST_LETTERS: usize = 10;

/// The rules of a board, or of a word with one start of each length. It cannot be changed.
#[derive(Clone, Debug)]
pub struct BoardModel(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    played: Played,
    alphabet: Alphabet,
    names: Vec<String>,
    sides: [Expr; 2],
    globals: Vec<Value>,
    domain: Expr,
    start: Expr,
    /// That the start has no pattern which moves may not make.
    start_is_allowed: Formula,
    moves: [Vec<Case>; 2],
    ends: Vec<End>,
    /// For each letter, those that a cell which has it may have then or later.
    futures: Vec<LetterSet>,
}

/// One case of an ending.
#[derive(Clone, Debug)]
pub struct End {
    /// In normal play. `ends when` gives the game to the player who has just moved.
    pub winner: Winner,
    /// `None` is `stuck`.
    pub case: Option<Case>,
    /// Among the rules' endings.
    pub line: usize,
}

impl BoardModel {
    /// Refuses all that it does not understand, and rules that may have no value.
    pub fn read(played: &Played, decider: &mut Decider) -> Checked<Self> {
        let book = &played.book;
        let board = book.board().ok_or(Refusal::Unfit("a position is no board"))?;
        let axes = book.axes(None)?;
        require(!axes.counts_words, "a word has no one start of each length")?;
        let (alphabet, mut names, mut globals) = (board.alphabet.clone(), axes.names, Vec::new());
        let letters = alphabet.letters().len();
        require(letters <= MOST_LETTERS, "the board has too many letters")?;
        let sides = [if board.is_word { 1.into() } else { Expr::name("rows") }, Expr::name("cols")];
        let mut domain = Expr::all(names.iter().map(|side| Expr::name(side).at_least(1)));
        for parameter in &book.parameters {
            let set = played.settings.iter().find(|(name, _)| *name == parameter.name);
            require(!names.contains(&parameter.name), "a parameter has the name of a side")?;
            require(set.is_some() || !parameter.is_set, "no theorem is for all sets at once")?;
            names.extend(set.is_none().then(|| parameter.name.clone()));
            let open = || Value::Open(Expr::name(&parameter.name));
            globals.push(set.map_or_else(open, |(_, value)| Value::Known(Datum::from(value))));
        }
        let reader = &mut Reader::new(letters, alphabet.wall(), sides.clone(), globals.clone());
        let mut taboos = Vec::new();
        for demand in book.domain.iter().flat_map(Term::conjuncts) {
            match demand.uses(0).cells {
                true => reader.taboos(demand, false, &mut taboos)?,
                false => domain = domain.and(reader.blind(demand)?),
            }
        }
        // A move that loses at once is as good as none, where nothing else ends the game.
        let is_suicide =
            |it: &Ending| it.winner == Some(Winner::Next) && it.condition.uses(0).cells;
        let are_suicides = !played.misere && book.endings.iter().all(is_suicide);
        for ending in book.endings.iter().filter(|_| are_suicides) {
            reader.taboos(&ending.condition, true, &mut taboos)?;
        }
        let start = match &board.start {
            Some(start) => reader.with(any_cell().map(Value::Open), |inner| inner.blind(start))?,
            None => 0.into(),
        };
        let mut ends = Vec::new();
        for (line, ending) in book.endings.iter().enumerate().filter(|_| !are_suicides) {
            let cases = match ending.condition.op {
                Op::Stuck => vec![None],
                _ => reader.cases(&ending.condition, true)?.into_iter().map(Some).collect(),
            };
            let winner = ending.winner.unwrap_or(Winner::Mover);
            ends.extend(cases.into_iter().map(|case| End { winner, case, line }));
        }
        let mut moves = [Vec::new(), Vec::new()];
        for (at, line) in book.moves.iter().enumerate() {
            let cases = reader.moves(line, 0)?.into_iter().map(|case| Case { line: at, ..case });
            for player in
                Player::BOTH.into_iter().filter(|&it| played.shares_moves || line.is_for(it))
            {
                moves[player as usize].extend(cases.clone());
            }
        }
        for case in moves.iter_mut().flatten() {
            taboos.iter().for_each(|taboo| taboo.restrict(case, reader));
        }
        let at_start = |taboo: &Taboo| taboo.is_absent(&|it| is_letter(&start, it), reader);
        let start_is_allowed = Formula::all(taboos.iter().map(at_start));
        require(moves.iter().all(|own| own.len() <= MOST_CASES), TOO_MANY)?;
        match decider.follows(&domain, &Expr::all(std::mem::take(&mut reader.needs))) {
            Err(Refusal::Fails(_)) => {
                require(false, "a move may change the shape, or have no value")
            }
            decided => decided,
        }?;
        let futures = futures(
            &moves.concat(),
            letters,
            &domain.clone().and(is_on(&any_cell(), &sides)),
            decider,
        )?;
        let played = played.clone();
        Ok(Self(Arc::new(Contents {
            played,
            alphabet,
            names,
            sides,
            globals,
            domain,
            start,
            start_is_allowed,
            moves,
            ends,
            futures,
        })))
    }

    pub fn played(&self) -> &Played {
        &self.0.played
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.0.alphabet
    }

    pub fn letters(&self) -> std::ops::Range<Letter> {
        0..self.0.futures.len() as Letter
    }

    /// What says a start: `rows`, unless it is a word; `cols`; and the unset parameters.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    pub fn sides(&self) -> &[Expr; 2] {
        &self.0.sides
    }

    pub fn is_word(&self) -> bool {
        self.0.sides[0].as_number().is_some()
    }

    /// It holds of every legal start.
    pub fn domain(&self) -> &Expr {
        &self.0.domain
    }

    /// The number of the letter that a cell has at the start.
    pub fn start(&self) -> &Expr {
        &self.0.start
    }

    pub fn moves(&self, player: Player) -> &[Case] {
        &self.0.moves[player as usize]
    }

    /// In the order in which they are tested.
    pub fn ends(&self) -> &[End] {
        &self.0.ends
    }

    /// The letters that a cell with `letter` may have, then or after any moves.
    pub fn futures(&self, letter: Letter) -> LetterSet {
        self.0.futures[usize::from(letter)]
    }

    /// Those that such rules can give at all.
    pub fn types(&self) -> Types {
        let (book, is_impartial) = (&self.played().book, self.played().is_impartial());
        let may_draw = book.is_endless || self.ends().iter().any(|it| it.winner == Winner::Nobody);
        Types::such_that(|left, right| {
            (left == right || !is_impartial)
                && (may_draw || ![left, right].contains(&Verdict::Draw))
        })
    }

    /// A condition that [`grundy_rulebook::Rulebook::check_about`] has checked.
    pub fn condition(&self, term: &Term) -> Checked<Expr> {
        let Contents { alphabet, sides, globals, .. } = &*self.0;
        let mut reader =
            Reader::new(self.letters().len(), alphabet.wall(), sides.clone(), globals.clone());
        let axes = sides.iter().filter(|side| side.as_name().is_some());
        reader
            .with(axes.cloned().map(Value::Open), |inner| inner.blind(term))
            .map(super::with_small_factors)
    }

    /// That `formula` holds of every cell of the board.
    pub fn everywhere(&self, formula: impl Into<Formula>) -> Formula {
        Formula::for_all(CELL, Formula::from(is_on(&any_cell(), self.sides())).implies(formula))
    }

    pub fn somewhere(&self, formula: impl Into<Formula>) -> Formula {
        !self.everywhere(!formula.into())
    }

    /// That `case` forbids no cell the letter which it starts with.
    pub fn fits_start(&self, case: &Case) -> Formula {
        let forbidden = |it| case.forbids(it).and(is_letter(self.start(), it));
        self.everywhere(!Formula::any(self.letters().map(forbidden)))
    }

    /// Whether `expr` has a value everywhere, and no names but those of a start and `others`.
    pub(super) fn is_about(&self, expr: &Expr, others: &[String]) -> bool {
        let is_known = |name: &&str| self.names().iter().chain(others).any(|it| it == name);
        !expr.may_fail() && expr.free_names().iter().all(is_known)
    }

    /// One of `cases`, at values that may use `names`.
    pub(super) fn instance(
        &self,
        cases: &[Case],
        instance: &Instance,
        names: &[String],
    ) -> Checked<Case> {
        let Instance { case, values } = instance;
        let is_fit = values.iter().all(|it| !it.is_condition() && self.is_about(it, names));
        let case = cases.get(*case).filter(|case| is_fit && case.names.len() == values.len());
        Ok(case.ok_or(Refusal::Unfit("this is no case of the rules"))?.with(values))
    }

    /// Every move takes some cell to a letter from which it never comes back.
    pub fn play_ends(&self) -> impl Iterator<Item = Hypothesis> {
        self.0.moves.iter().flatten().map(|case| {
            let advances = |new: Letter| {
                let returning = self.letters().filter(|&old| self.futures(new).has(old));
                case.writes(new).and(Formula::all(returning.map(|old| case.forbids(old))))
            };
            let advances = self.somewhere(Formula::any(self.letters().map(advances)));
            Hypothesis::new(case.always(advances), "play may never end")
        })
    }

    pub(super) fn start_is_allowed(&self) -> Hypothesis {
        Hypothesis::new(self.0.start_is_allowed.clone(), "the start has a forbidden pattern")
    }
}
