//! The conditions under which a candidate is the truth about a game.
//!
//! If play ends, induction shows that a set is the P-positions exactly when no
//! move joins two of its members and every other position has a move into it.
//! Partizan games and Grundy values have conditions of the same kind. They are
//! built here as formulas, whose free names are those of [`names`] and perhaps
//! more; all must be valid.

use grundy_core::{Outcome, Player};
use grundy_expr::{Claim, Expr, Function, Kind, Operator, Range};
use grundy_logic::Formula;
use grundy_rules::{MoveRule, Rules};
use num_traits::Signed;

use crate::consequences::Choice;

/// The name of the value in a [`Valuation::Relation`]. No user can write it.
pub const VALUE: &str = "#value";
/// The name of the value that a move must reach.
pub const SMALLER: &str = "#smaller";

/// The position's names, then those of the symbolic parameters.
pub fn names(rules: &Rules) -> Vec<String> {
    let parameters = rules.parameters.iter().map(|parameter| &parameter.name);
    rules.position.iter().chain(parameters).cloned().collect()
}

/// Whether `expr` has no name but these.
pub(crate) fn speaks_of(expr: &Expr, names: &[String]) -> bool {
    expr.free_names().iter().all(|name| names.iter().any(|known| known == name))
}

/// Whether two games are played alike, word for word.
pub fn is_same_game(a: &Rules, b: &Rules) -> bool {
    let is_same_line = |(a, b): (&MoveRule, &MoveRule)| {
        (a.mover, &a.parts, &a.loops, &a.guard) == (b.mover, &b.parts, &b.loops, &b.guard)
    };
    (&a.position, &a.parameters, &a.domain, &a.ends_when, a.misere, a.moves.len())
        == (&b.position, &b.parameters, &b.domain, &b.ends_when, b.misere, b.moves.len())
        && a.moves.iter().zip(&b.moves).all(is_same_line)
}

/// The position, as terms.
pub fn position(rules: &Rules) -> Vec<Expr> {
    rules.position.iter().map(Expr::name).collect()
}

pub fn total(terms: impl IntoIterator<Item = Expr>) -> Expr {
    terms.into_iter().reduce(|sum, term| sum + term).unwrap_or(0.into())
}

pub fn nim_sum(terms: Vec<Expr>) -> Expr {
    terms.into_iter().reduce(|sum, term| sum ^ term).unwrap_or(0.into())
}

/// That `lower` comes before `upper` in dictionary order, or else is the same if it `may_tie`.
pub fn is_below(lower: &[Expr], upper: &[Expr], may_tie: bool) -> Expr {
    lower.iter().zip(upper).rfold(may_tie.into(), |later: Expr, (low, high)| match later.kind {
        Kind::Bool(true) => low.clone().at_most(high),
        Kind::Bool(false) => low.clone().less_than(high),
        _ => low.clone().less_than(high).or(low.clone().equals(high).and(later)),
    })
}

/// That natural numbers make a legal position.
pub fn legal(rules: &Rules) -> Expr {
    rules.domain.clone().unwrap_or(true.into())
}

/// `expr`, said of `part` and not of the position.
pub fn at(rules: &Rules, expr: &Expr, part: &[Expr]) -> Expr {
    expr.substitute_all(&rules.position, part)
}

/// Each of `terms`, said of `part`.
pub fn each_at(rules: &Rules, terms: &[Expr], part: &[Expr]) -> Vec<Expr> {
    terms.iter().map(|term| at(rules, term, part)).collect()
}

fn formula_at(rules: &Rules, formula: &Formula, part: &[Expr]) -> Formula {
    formula.clone().with(rules.position.iter().zip(part.iter().cloned()))
}

/// A line of moves, with choices that are natural numbers.
#[derive(Clone, Debug)]
pub struct SymbolicMove {
    pub choices: Vec<String>,
    /// That the choices make a legal move from a legal position.
    pub allowed: Expr,
    pub parts: Vec<Vec<Expr>>,
}

impl SymbolicMove {
    /// A `for` name that may be negative is replaced by its place in its range.
    pub fn new(rules: &Rules, rule: &MoveRule) -> Self {
        let mut rule = rule.clone();
        let mut demands: Vec<Expr> = rules.ends_when.iter().map(Expr::negated).collect();
        for index in 0..rule.loops.len() {
            let name = rule.loops[index].name.clone();
            let choice = Expr::name(&name);
            let (demand, value) = match rule.loops[index].range.clone() {
                Range::Interval(low, high) if is_natural(&low) => {
                    (low.at_most(&choice).and(choice.at_most(high)), None)
                }
                Range::Interval(low, high) => {
                    ((low.clone() + &choice).at_most(high), Some(low + choice))
                }
                Range::Set(members) if !members.iter().all(is_natural) => {
                    (choice.clone().less_than(members.len()), Some(nth(&members, 0, &choice)))
                }
                // A computed list may have negative members, but no formula with one is decided.
                range => (choice.within(range), None),
            };
            demands.push(demand);
            if let Some(value) = value {
                rule.exprs_mut().for_each(|expr| {
                    *expr = expr.substitute_all(&[&name], std::slice::from_ref(&value))
                });
            }
        }
        demands.extend(rule.guard);
        for part in &rule.parts {
            demands.extend(
                part.iter()
                    .filter(|number| !is_natural(number))
                    .map(|number| number.clone().at_least(0)),
            );
            demands.push(at(rules, &legal(rules), part));
        }
        let choices = rule.loops.into_iter().map(|each| each.name).collect();
        Self { choices, allowed: Expr::all(demands), parts: rule.parts }
    }
}

/// The member at place `index`, where the first has place `first`.
fn nth(members: &[Expr], first: usize, index: &Expr) -> Expr {
    if let [only] = members {
        return only.clone();
    }
    let (early, late) = members.split_at(members.len() / 2);
    let middle = first + early.len();
    Expr::if_else(
        index.clone().less_than(middle),
        nth(early, first, index),
        nth(late, middle, index),
    )
}

/// Whether the term is plainly never negative if its names are not.
pub fn is_natural(term: &Expr) -> bool {
    match &term.kind {
        Kind::Number(number) => !number.is_negative(),
        Kind::Name(_) | Kind::Call(Function::Abs, _) | Kind::Binary(Operator::Remainder, ..) => {
            true
        }
        Kind::Binary(Operator::Subtract, ..) => false,
        Kind::Binary(_, a, b) | Kind::If(_, a, b) => is_natural(a) && is_natural(b),
        Kind::Call(Function::Max, items) => items.iter().any(is_natural),
        Kind::Call(Function::Min, items) => items.iter().all(is_natural),
        _ => false,
    }
}

/// The lines that `player` may use; with `None`, all of them.
pub fn symbolic_moves(rules: &Rules, player: Option<Player>) -> Vec<SymbolicMove> {
    let usable = rules.moves.iter().filter(|rule| player.is_none_or(|player| rule.is_for(player)));
    usable.map(|rule| SymbolicMove::new(rules, rule)).collect()
}

/// That `player` has a move whose parts satisfy `wanted`.
pub fn some_move(
    rules: &Rules,
    player: Option<Player>,
    wanted: impl Fn(&[Vec<Expr>]) -> Formula,
) -> Formula {
    let of_line = |line: SymbolicMove| {
        Formula::exists(line.choices, Formula::from(line.allowed).and(wanted(&line.parts)))
    };
    Formula::any(symbolic_moves(rules, player).into_iter().map(of_line))
}

/// As [`some_move`], but only among `moves`, unless there are none.
fn some_among(
    rules: &Rules,
    moves: &[Choice],
    player: Option<Player>,
    wanted: impl Fn(&[Vec<Expr>]) -> Formula,
) -> Formula {
    if moves.is_empty() {
        return some_move(rules, player, wanted);
    }
    let own = moves.iter().filter(|it| player.is_none_or(|player| it.line(rules).is_for(player)));
    Formula::any(own.map(|it| Formula::from(it.is_legal(rules)).and(wanted(&it.parts(rules)))))
}

pub fn can_move(rules: &Rules, player: Player) -> Formula {
    some_move(rules, Some(player), |_| Expr::from(true).into())
}

/// That `player` can move from `from` and leave exactly `parts`, in any order.
pub fn can_reach(rules: &Rules, player: Player, from: &[Expr], parts: &[Vec<Expr>]) -> Formula {
    // The parts get names of their own first, so that the rules' names cannot capture theirs.
    let named = |index: usize| -> Vec<Expr> {
        (0..from.len()).map(|place| Expr::name(format!("#{index}.{place}"))).collect()
    };
    let wanted: Vec<Vec<Expr>> = (0..parts.len()).map(named).collect();
    let reaches = some_move(rules, Some(player), |left| same_parts(left, &wanted).into());
    let names = wanted.iter().flatten().map(Expr::to_string).chain(rules.position.clone());
    reaches.with(names.zip(parts.iter().flatten().chain(from).cloned()))
}

/// That two lists of positions are the same but for their order.
pub fn same_parts(left: &[Vec<Expr>], right: &[Vec<Expr>]) -> Expr {
    let Some((first, rest)) = left.split_first().filter(|_| left.len() == right.len()) else {
        return (left.len() == right.len()).into();
    };
    Expr::any((0..right.len()).map(|index| {
        let others = [&right[..index], &right[index + 1..]].concat();
        let equal = first.iter().zip(&right[index]).map(|(a, b)| a.clone().equals(b));
        Expr::all(equal).and(same_parts(rest, &others))
    }))
}

/// A Grundy value for each position.
#[derive(Clone, Debug)]
pub enum Valuation {
    Term(Expr),
    /// Holds for exactly one [`VALUE`] at each position.
    Relation(Formula),
}

impl Valuation {
    /// That the sum of `parts` has the value `total`.
    pub fn is(&self, rules: &Rules, parts: &[Vec<Expr>], total: &Expr) -> Formula {
        match self {
            Self::Term(term) => nim_sum(parts.iter().map(|part| at(rules, term, part)).collect())
                .equals(total)
                .into(),
            Self::Relation(relation) => {
                let has = |part: &[Expr], value: Expr| {
                    let bindings =
                        rules.position.iter().map(String::as_str).zip(part.iter().cloned());
                    relation.clone().with(bindings.chain([(VALUE, value)]))
                };
                if let [only] = parts {
                    return has(only, total.clone());
                }
                let values: Vec<String> =
                    (0..parts.len()).map(|part| format!("#part{part}")).collect();
                let each = Formula::all(
                    parts.iter().zip(&values).map(|(part, value)| has(part, Expr::name(value))),
                );
                Formula::exists(
                    &values,
                    each.and(nim_sum(values.iter().map(Expr::name).collect()).equals(total)),
                )
            }
        }
    }
}

/// What may be the truth about every legal position, in the position's names.
#[derive(Clone, Debug)]
pub enum Candidate {
    /// The P-positions of an impartial game.
    Losing(Formula),
    /// Where Left wins moving first, and where Right does.
    Wins {
        left: Formula,
        right: Formula,
    },
    Value(Valuation),
}

impl Candidate {
    /// Given that play ends, the candidate is right exactly if all are valid.
    /// `None` if types are given for splitting rules, where N + N may be either
    /// type, or values for a game that has none.
    pub fn conditions(&self, rules: &Rules) -> Option<Vec<Formula>> {
        self.conditions_by(rules, &[])
    }

    /// The same; but with `moves` to try where one is wanted, they may fail of a right candidate.
    pub(crate) fn conditions_by(&self, rules: &Rules, moves: &[Choice]) -> Option<Vec<Formula>> {
        let conditions = match self {
            Self::Value(valuation) if has_values(rules) => for_values(rules, valuation, moves),
            Self::Losing(_) if rules.is_impartial() && !rules.splits() => {
                self.for_types(rules, None, moves)
            }
            Self::Wins { .. } if !rules.splits() => Player::BOTH
                .into_iter()
                .flat_map(|player| self.for_types(rules, Some(player), moves))
                .collect(),
            _ => return None,
        };
        Some(
            conditions
                .into_iter()
                .map(|condition| Formula::from(legal(rules)).implies(condition))
                .collect(),
        )
    }

    /// The player to move wins exactly by leaving the opponent a loss, or, in
    /// misère play, by having no move.
    fn for_types(&self, rules: &Rules, player: Option<Player>, moves: &[Choice]) -> Vec<Formula> {
        let loses = self.is_lost_by(rules, &[position(rules)], player);
        let opponent = player.map(Player::opponent);
        let wins = |moves: &[Choice]| {
            let wins = some_among(rules, moves, player, |to| self.is_lost_by(rules, to, opponent));
            match rules.misere {
                true => wins.or(!some_move(rules, player, |_| Expr::from(true).into())),
                false => wins,
            }
        };
        if !matches!(self, Self::Losing(Formula::Accepts(..))) {
            return vec![loses.clone().implies(!wins(&[])), loses.or(wins(moves))];
        }
        // Where some line leads into an automaton's set can take a huge automaton to say, so
        // each line has a condition of its own.
        let keeps_out = |SymbolicMove { choices, allowed, parts }: SymbolicMove| {
            let lost = self.is_lost_by(rules, &parts, opponent);
            !Formula::exists(choices, Formula::from(allowed).and(lost))
        };
        let has_move = rules.misere.then(|| some_move(rules, player, |_| Expr::from(true).into()));
        let if_lost = symbolic_moves(rules, player).into_iter().map(keeps_out).chain(has_move);
        let if_lost = if_lost.map(|condition| loses.clone().implies(condition));
        if_lost.chain([loses.clone().or(wins(moves))]).collect()
    }

    /// That `player` loses `parts` moving first.
    ///
    /// # Panics
    /// If there are several and the candidate gives only types, which do not add up.
    pub fn is_lost_by(
        &self,
        rules: &Rules,
        parts: &[Vec<Expr>],
        player: Option<Player>,
    ) -> Formula {
        assert!(parts.len() == 1 || matches!(self, Self::Value(_)), "types do not add up");
        match self {
            Self::Losing(losing) => formula_at(rules, losing, &parts[0]),
            Self::Wins { right, .. } if player == Some(Player::Right) => {
                !formula_at(rules, right, &parts[0])
            }
            Self::Wins { left, .. } => !formula_at(rules, left, &parts[0]),
            Self::Value(valuation) => valuation.is(rules, parts, &0.into()),
        }
    }

    /// That `claim` says of `parts` what the candidate does. `None` if it is
    /// about values and the candidate is not.
    pub fn agrees_with(
        &self,
        rules: &Rules,
        parts: &[Vec<Expr>],
        claim: &Claim,
    ) -> Option<Formula> {
        match (self, claim) {
            (Self::Value(valuation), Claim::Value(value)) => {
                Some(valuation.is(rules, parts, value))
            }
            (_, Claim::Value(_)) => None,
            (_, Claim::Type(outcome, set)) => {
                let fares_so = |player: Player| {
                    let loses = self.is_lost_by(rules, parts, Some(player));
                    if outcome.first_wins(player) { !loses } else { loses }
                };
                let is_symmetric = matches!(outcome, Outcome::Previous | Outcome::Next);
                let has_type = match self {
                    Self::Losing(_) | Self::Value(_) if is_symmetric => fares_so(Player::Left),
                    _ => Formula::all(Player::BOTH.map(fares_so)),
                };
                Some(has_type.iff(set))
            }
        }
    }
}

/// Whether the game has Grundy values.
pub fn has_values(rules: &Rules) -> bool {
    rules.is_impartial() && !rules.misere
}

/// The value is a natural number that no move keeps, and every smaller one can
/// be reached.
fn for_values(rules: &Rules, valuation: &Valuation, moves: &[Choice]) -> Vec<Formula> {
    let reaches = |value: &Expr, moves: &[Choice]| {
        some_among(rules, moves, None, |parts| valuation.is(rules, parts, value))
    };
    let smaller = Expr::name(SMALLER);
    let is_mex = |value: &Expr| {
        [
            !reaches(value, &[]),
            Formula::from(smaller.clone().less_than(value)).implies(reaches(&smaller, moves)),
        ]
    };
    match valuation {
        Valuation::Term(term) => {
            [term.clone().at_least(0).into()].into_iter().chain(is_mex(term)).collect()
        }
        Valuation::Relation(relation) => {
            let given =
                is_mex(&Expr::name(VALUE)).map(|condition| relation.clone().implies(condition));
            [Formula::exists([VALUE], relation.clone())].into_iter().chain(given).collect()
        }
    }
}
