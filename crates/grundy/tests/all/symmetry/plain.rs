//! Theorems about boards, against a plain search of the rules as they are written.

use std::collections::{HashMap, HashSet};

use grundy_core::{Budget, Player};
use grundy_english::Form;
use grundy_expr::{Env, Expr, Scope};
use grundy_kernel::boards::{Argument, BoardModel, BoardStatement, Mirror, Types};
use grundy_kernel::{Decider, Played, check};
use grundy_prove::boards::{BoardTheorem, Survey, types_at};
use grundy_rulebook::{Game, Rulebook, State};
use grundy_walk::Verdict;

fn model(rules: &str, decider: &mut Decider) -> Option<BoardModel> {
    let book = std::sync::Arc::new(Rulebook::parse(rules, None).unwrap());
    let played = Played { misere: book.misere, book, settings: Vec::new(), shares_moves: false };
    BoardModel::read(&played, decider).ok()
}

/// `None` if the kernel does not understand the rules.
pub fn theorem(rules: &str) -> Option<BoardTheorem> {
    let decider = &mut Decider::new(&Budget::default());
    let model = model(rules, decider)?;
    let mut survey = Survey::new(&model, None, decider).unwrap();
    survey.try_all(decider).unwrap();
    Some(survey.theorem(decider).unwrap())
}

/// `P if …` or `not P if …`.
fn read(claim: &str, model: &BoardModel) -> (Form, Expr) {
    let (kind, condition) = claim.split_once(" if ").unwrap();
    let name = Types::ALL.names().find(|name| kind.rsplit(' ').next() == Some(name)).unwrap();
    let form = if kind.starts_with("not") { Form::NotIf(name) } else { Form::If(name) };
    (form, Expr::parse_condition(condition, &Scope::new(model.names())).unwrap())
}

/// Whether the kernel takes `claim` to follow from the pieces of `theorem`.
pub fn gives(theorem: &BoardTheorem, claim: &str) -> bool {
    let claims = vec![read(claim, theorem.game())];
    let statement = BoardStatement { claims, ..theorem.statement().clone() };
    check(
        theorem.game(),
        statement,
        theorem.certificate().clone(),
        &mut Decider::new(&Budget::default()),
    )
    .is_ok()
}

/// Whether `claim` is proved, with no search to refute it.
pub fn follows(rules: &str, claim: &str) -> bool {
    let decider = &mut Decider::new(&Budget::default());
    let Some(model) = model(rules, decider) else { return false };
    let (mut survey, claim) = (Survey::new(&model, None, decider).unwrap(), read(claim, &model));
    survey.borrow_words(&claim.1, decider).unwrap();
    survey.try_all(decider).unwrap();
    survey.theorem_of(&[claim], decider).is_ok()
}

struct Search {
    game: Game,
    /// `None` while it is being searched.
    known: HashMap<(State, Player), Option<Verdict>>,
}

impl Search {
    fn options(&self, state: &State, player: Player) -> Vec<State> {
        self.game.options(state, player, usize::MAX).unwrap().concat()
    }

    /// `None` if play can return to a position.
    fn verdict(&mut self, state: &State, mover: Player) -> Option<Verdict> {
        if let Some(known) = self.known.get(&(state.clone(), mover)) {
            return *known;
        }
        self.known.insert((state.clone(), mover), None);
        let (options, mut best) = (self.options(state, mover), Verdict::Loss);
        if options.is_empty() {
            let ended = self.game.ending(state, mover).unwrap().unwrap_or(Verdict::Loss);
            best = if self.game.book().misere { ended.opposite() } else { ended };
        }
        for option in options {
            if best < Verdict::Win {
                best = best.max(self.verdict(&option, mover.opponent())?.opposite());
            }
        }
        self.known.insert((state.clone(), mover), Some(best));
        Some(best)
    }

    /// Plays the mirror against every line of play.
    fn assert_wins(&self, start: &State, mirror: &Mirror, model: &BoardModel, sizes: &Env) {
        let (opened, text) = (mirror.opened_board(model, sizes).unwrap(), &self.game.book().text);
        let (copier, other, first) =
            (mirror.copier, mirror.copier.opponent(), State::Cells(opened.clone()));
        let has_won =
            |state: &State| self.game.ending(state, copier).unwrap() == Some(Verdict::Win);
        let is_opened = match mirror.opening {
            Some(_) if has_won(start) => return,
            Some(_) => self.options(start, copier).contains(&first),
            None => *start == first,
        };
        assert!(is_opened, "{text}\n{sizes:?}");
        let (mut seen, mut open) = (HashSet::new(), vec![first]);
        while let Some(state) = open.pop() {
            let ended = self.game.ending(&state, other).unwrap();
            assert!(ended.is_none_or(|it| it == Verdict::Loss), "{text}\n{state:?}");
            for moved in self.options(&state, other).iter().filter(|it| !has_won(it)) {
                let is_balanced =
                    |it: &State| mirror.unbalanced(it.cells().unwrap(), &opened, model).is_none();
                let is_safe =
                    |it: &State| self.game.ending(it, other).unwrap() != Some(Verdict::Win);
                let reply = self
                    .options(moved, copier)
                    .into_iter()
                    .find(|it| is_balanced(it) && is_safe(it));
                let reply = reply.unwrap_or_else(|| panic!("{text}\nno reply at {moved:?}"));
                open.extend(seen.insert(reply.clone()).then_some(reply));
            }
        }
    }
}

/// Compares the types and the mirrors on the boards of at most so many cells, and counts those
/// of which the theorem says anything.
pub fn compare(theorem: &BoardTheorem, most_cells: usize) -> usize {
    let (model, mut compared) = (theorem.game(), 0);
    let (played, is_word) = (model.played(), model.is_word());
    let sides =
        (1..=most_cells).flat_map(|rows| (1..=most_cells / rows).map(move |cols| (rows, cols)));
    let values = if played.unset().next().is_some() { 0..4_u32 } else { 0..1 };
    for ((rows, cols), value) in sides.flat_map(|it| values.clone().map(move |value| (it, value))) {
        let settings: Vec<_> = played.unset().map(|it| (it.name.clone(), value.into())).collect();
        let mut sizes = Env::of(&["rows", "cols"], &[rows, cols]);
        played.unset().for_each(|it| sizes.set(&it.name, value));
        let mut search = Search {
            game: Game::new(played.book.clone(), &settings).unwrap(),
            known: HashMap::new(),
        };
        let types = types_at(theorem, &sizes).unwrap();
        if is_word && rows > 1 || types == model.types() || !model.domain().holds(&sizes).unwrap() {
            continue;
        }
        let start = search.game.start(rows, cols).unwrap();
        let [Some(left), Some(right)] = Player::BOTH.map(|it| search.verdict(&start, it)) else {
            continue;
        };
        let actual = Types::such_that(|a, b| (a, b) == (left, right));
        assert_eq!(types.and(actual), actual, "{}\n{sizes:?}", played.book.text);
        for (form, condition) in &theorem.statement().claims {
            let name = actual.names().next().unwrap();
            assert!(form.allows(name, condition.holds(&sizes).unwrap()), "{}", played.book.text);
        }
        for (piece, argument) in theorem.statement().pieces.iter().zip(theorem.certificate()) {
            if let (Argument::Mirror(mirror), true) = (argument, piece.sizes.holds(&sizes).unwrap())
            {
                search.assert_wins(&start, mirror, model, &sizes);
            }
        }
        compared += 1;
    }
    compared
}
