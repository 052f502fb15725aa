//! A strategy as a few cases: "if a > b, take a − b from a".

use grundy_core::Player;
use grundy_expr::defined::defined;
use grundy_expr::{Claim, Expr};
use grundy_logic::Formula;
use grundy_rules::{MoveRule, Rules};

use super::{has_value, is_losing};
use crate::conditions::{
    at, can_move, each_at, has_values, is_below, is_natural, legal, names, nim_sum,
};
use crate::methods::halving;
use crate::refusal::require;
use crate::{AppliedSolution, Checked, Decider, Piles, Refusal, Solution, Theorem};

/// The cases are tried in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub duty: Duty,
    pub cases: Vec<Case>,
}

/// What a strategy must do: wherever `from` holds and there is a move, find
/// one that meets `aim`. The kernel accepts only those that the constructors make.
#[derive(Clone, Debug, PartialEq)]
pub struct Duty {
    pub player: Player,
    pub from: Expr,
    pub aim: Aim,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// The move leaves one position, of which this holds: the opponent loses it.
    Reach(Expr),
    /// The xor of the Grundy `value` over the parts that the move leaves is `wanted`.
    Value { value: Expr, wanted: Expr },
    /// Each part that the move leaves is a P-position, by this condition, or one of two twins.
    Twins(Expr),
    /// As `Reach`, and `rank` falls in dictionary order.
    Advance { to: Expr, rank: Vec<Expr> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub when: When,
    pub choice: Choice,
    /// What the move leaves, as it is to be printed.
    pub parts: Vec<Vec<Expr>>,
}

/// When a case is used, given that no earlier one is.
#[derive(Clone, Debug, PartialEq)]
pub enum When {
    If(Expr),
    /// Whenever its move is legal and meets the aim.
    ItServes,
    /// Always; and then this is known to hold.
    Otherwise(Option<Expr>),
}

/// A line of the rules, with an expression for each of its `for` names.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub rule: usize,
    pub values: Vec<Expr>,
}

impl Duty {
    /// To move from each N-position of an impartial game to a P-position.
    pub fn winning(losing: &Expr) -> Self {
        Self { player: Player::Left, from: losing.negated(), aim: Aim::Reach(losing.clone()) }
    }

    /// To win as `player`. `wins` says where Left wins moving first, and where Right does.
    pub fn winning_as(player: Player, wins: [&Expr; 2]) -> Self {
        let aim = Aim::Reach(wins[player.opponent() as usize].negated());
        Self { player, from: wins[player as usize].clone(), aim }
    }

    /// To reach the value 0 from any other.
    pub fn to_zero(value: &Expr) -> Self {
        let aim = Aim::Value { value: value.clone(), wanted: 0.into() };
        Self { player: Player::Left, from: value.clone().differs(0), aim }
    }

    /// To reach any smaller value, which has a name of its own.
    pub fn to_smaller(value: &Expr, name: &str) -> Self {
        let aim = Aim::Value { value: value.clone(), wanted: Expr::name(name) };
        Self { player: Player::Left, from: Expr::name(name).less_than(value), aim }
    }

    /// To move from each N-position to parts that cancel.
    pub fn halving(losing: &Expr) -> Self {
        Self { player: Player::Left, from: losing.negated(), aim: Aim::Twins(losing.clone()) }
    }

    /// Where a move is due.
    pub fn scope(&self, rules: &Rules) -> Formula {
        let from = Formula::from(legal(rules).and(self.from.clone()));
        if rules.misere { from.and(can_move(rules, self.player)) } else { from }
    }

    /// The game in which it is done, if the duty means what its constructor says.
    fn game(&self, draft: &Theorem, decider: &mut Decider) -> Checked<Rules> {
        let (solved, unknown) = (draft.solved_rules(), "a strategy has no such duty");
        match (&self.aim, draft.solution()) {
            (Aim::Reach(_), _) if solved.splits() || draft.statement().piles == Piles::Any => {
                return Err(Refusal::Unfit(
                    "a condition on one position does not tell who wins a sum",
                ));
            }
            (Aim::Reach(_), Solution::Wins { left, right }) => {
                require(*self == Self::winning_as(self.player, [left, right]), unknown)?;
            }
            (Aim::Reach(losing), _) => {
                require(*self == Self::winning(losing), unknown)?;
                is_losing(draft, losing, decider)?;
                return Ok(draft.played_rules()?);
            }
            (Aim::Value { value, wanted }, _) => {
                let loops = solved.moves.iter().flat_map(|line| &line.loops);
                let taken: Vec<String> =
                    loops.map(|each| each.name.clone()).chain(names(solved)).collect();
                let fresh =
                    wanted.as_name().filter(|name| !taken.iter().any(|taken| taken == name));
                let made = fresh.map_or(Self::to_zero(value), |name| Self::to_smaller(value, name));
                require(*self == made && has_values(solved) && !value.is_condition(), unknown)?;
                has_value(value, &legal(solved), &names(solved), decider)?;
                let about = draft.values().filter(|_| draft.statement().piles == Piles::One);
                let claim = Claim::Value(value.clone());
                AppliedSolution::of(about.unwrap_or(draft), solved).compare(
                    &legal(solved),
                    &claim,
                    decider,
                )?;
            }
            (Aim::Advance { .. }, _) => return Err(Refusal::Unfit(unknown)),
            (Aim::Twins(losing), _) => {
                let is_suited = halving::may_apply(solved) && draft.summed_piles() == Piles::One;
                require(is_suited && *self == Self::halving(losing), unknown)?;
                is_losing(draft, losing, decider)?;
            }
        }
        Ok(solved.clone())
    }
}

impl Aim {
    /// That a move which leaves `parts` meets the aim.
    pub fn at(&self, rules: &Rules, parts: &[Vec<Expr>]) -> Expr {
        let total = |term: &Expr| nim_sum(parts.iter().map(|part| at(rules, term, part)).collect());
        match (self, parts) {
            (Self::Reach(condition), [only]) => at(rules, condition, only),
            (Self::Advance { to, rank }, [only]) => {
                at(rules, to, only).and(is_below(&each_at(rules, rank, only), rank, false))
            }
            (Self::Reach(_) | Self::Advance { .. }, _) => false.into(),
            (Self::Value { value, wanted }, _) => total(value).equals(wanted),
            (Self::Twins(losing), _) => halving::is_lost(rules, losing, parts),
        }
    }

    pub fn expr(&self) -> &Expr {
        let (Self::Reach(expr)
        | Self::Value { value: expr, .. }
        | Self::Twins(expr)
        | Self::Advance { to: expr, .. }) = self;
        expr
    }
}

impl Choice {
    pub fn line<'a>(&self, rules: &'a Rules) -> &'a MoveRule {
        &rules.moves[self.rule]
    }

    /// `expr`, with the choices in place of the line's `for` names.
    pub fn fill(&self, rules: &Rules, expr: &Expr) -> Expr {
        let names: Vec<&str> = self.line(rules).loops.iter().map(|each| &*each.name).collect();
        expr.substitute_all(&names, &self.values)
    }

    pub fn is_legal(&self, rules: &Rules) -> Expr {
        self.fill(rules, &allowed(rules, self.line(rules)))
    }

    /// What the move leaves.
    pub fn parts(&self, rules: &Rules) -> Vec<Vec<Expr>> {
        let part = |part: &Vec<Expr>| part.iter().map(|number| self.fill(rules, number)).collect();
        self.line(rules).parts.iter().map(part).collect()
    }

    /// That the move can be worked out, is legal and meets the aim.
    pub fn serves(&self, rules: &Rules, aim: &Aim) -> Expr {
        let has_value = Expr::all(self.values.iter().map(defined));
        has_value.and(self.is_legal(rules)).and(aim.at(rules, &self.parts(rules)))
    }

    /// Whether the rules have its line, and it has a number for each `for` name.
    pub(crate) fn fits(&self, rules: &Rules) -> bool {
        rules.moves.get(self.rule).is_some_and(|line| line.loops.len() == self.values.len())
            && !self.values.iter().any(Expr::is_condition)
    }
}

impl Plan {
    /// Whether the cases only list moves to try, of which one serves.
    pub fn is_by_trial(cases: &[Case]) -> bool {
        cases.iter().any(|case| case.when == When::ItServes)
    }

    pub(super) fn verify(&self, draft: &Theorem, decider: &mut Decider) -> Checked {
        self.does_duty(&self.duty.game(draft, decider)?, decider)
    }

    /// Whatever the duty means.
    pub(crate) fn does_duty(&self, rules: &Rules, decider: &mut Decider) -> Checked {
        let Self { duty, cases } = self;
        let from = legal(rules).and(duty.from.clone());
        cases.iter().try_for_each(|case| case.is_as_printed(rules, duty.player, &from, decider))?;
        let serves = |case: &Case| case.choice.serves(rules, &duty.aim);
        if Self::is_by_trial(cases)
            || matches!(cases[..], [Case { when: When::Otherwise(None), .. }])
        {
            return decider.valid(&duty.scope(rules).implies(Expr::any(cases.iter().map(serves))));
        }
        let mut rest = duty.scope(rules);
        for case in cases {
            match &case.when {
                When::If(test) => {
                    decider.follows(&from, &defined(test))?;
                    decider.valid(&rest.clone().and(test).implies(serves(case)))?;
                    rest = rest.and(test.negated());
                }
                When::Otherwise(known) => {
                    let known = known.clone().unwrap_or(true.into());
                    require(cases.last() == Some(case), "a case follows `otherwise`")?;
                    return decider.valid(&rest.implies(serves(case).and(known)));
                }
                When::ItServes => {}
            }
        }
        decider.valid(&!rest)
    }
}

impl Case {
    /// That its line is the player's, and leaves `parts`.
    fn is_as_printed(
        &self,
        rules: &Rules,
        player: Player,
        from: &Expr,
        decider: &mut Decider,
    ) -> Checked {
        let Self { choice, parts, .. } = self;
        let fits = |line: &MoveRule| {
            line.is_for(player) && line.parts.iter().map(Vec::len).eq(parts.iter().map(Vec::len))
        };
        require(
            choice.fits(rules) && fits(choice.line(rules)),
            "a strategy's move is no line of the player's",
        )?;
        let left = choice.parts(rules).concat().into_iter();
        let reworded = left.zip(parts.iter().flatten()).filter(|(left, printed)| left != *printed);
        decider.follows(from, &Expr::all(reworded.map(|(left, printed)| left.equals(printed))))
    }
}

/// That the line's `for` names make a legal move from a legal position.
pub fn allowed(rules: &Rules, line: &MoveRule) -> Expr {
    let mut demands: Vec<Expr> = rules.ends_when.iter().map(Expr::negated).collect();
    demands.extend(line.loops.iter().map(|each| Expr::name(&each.name).within(each.range.clone())));
    demands.extend(line.guard.clone());
    // A `for` name may be negative, unlike the others.
    let is_chosen = |number: &Expr| line.loops.iter().any(|each| number.mentions(&each.name));
    for part in &line.parts {
        let doubtful = part.iter().filter(|number| is_chosen(number) || !is_natural(number));
        demands.extend(doubtful.map(|number| number.clone().at_least(0)));
        demands.push(at(rules, &legal(rules), part));
    }
    Expr::all(demands)
}
