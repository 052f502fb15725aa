//! Endings, said by who can move. Where the player to move has lost, there is no move.
//! Where that player has won, there is one last move, after which there is none.

use grundy_core::Result;
use grundy_expr::Expr;
use grundy_expr::term::{Lowered, Op};
use grundy_rulebook::{Ending, Rulebook, Winner};

use super::{Unrolling, ensure_short, unfit, unless};
use crate::{MoveRule, Rules};

pub(super) struct Goals<'a> {
    /// With the winner of each, if whoever is stuck loses.
    endings: Vec<(&'a Ending, Winner)>,
    /// Whether being stuck wins. Every winner is then exchanged, and play is misère.
    is_reversed: bool,
}

impl<'a> Goals<'a> {
    pub fn of(book: &'a Rulebook, stuck_wins: bool) -> Result<Self> {
        let winner = |ending: &'a Ending| (ending, ending.winner.unwrap_or(Winner::Mover));
        let mut endings: Vec<_> = book.endings.iter().map(winner).collect();
        if book.is_endless || endings.iter().any(|ending| ending.1 == Winner::Nobody) {
            return Err(unfit("the game may be drawn"));
        }
        let when_stuck = endings.pop_if(|(ending, winner)| {
            matches!((&ending.condition.op, winner), (Op::Stuck, Winner::Mover | Winner::Next))
        });
        if let Some((ending, _)) = endings.iter().find(|it| it.0.condition.uses(0).stuck) {
            return Err(unfit(format!("`{}` asks who is stuck", ending.text)));
        }
        let is_reversed = stuck_wins || when_stuck.is_some_and(|ending| ending.1 == Winner::Next);
        for (_, winner) in endings.iter_mut().filter(|_| is_reversed) {
            *winner = match *winner {
                Winner::Player(player) => Winner::Player(player.opponent()),
                Winner::Mover => Winner::Next,
                _ => Winner::Mover,
            };
        }
        Ok(Self { endings, is_reversed })
    }

    pub fn need_a_move(&self) -> bool {
        self.endings.iter().any(|ending| ending.1 != Winner::Mover)
    }

    pub fn add_to(&self, rules: &mut Rules, unrolling: &Unrolling) -> Lowered<()> {
        rules.misere ^= self.is_reversed;
        let said = |it: &(&Ending, _)| unrolling.said(&unrolling.layout, &it.0.condition, &[]);
        let conditions = self.endings.iter().map(said).collect::<Lowered<Vec<_>>>()?;
        let Some(live) = &unrolling.live else {
            rules.ends_when = unless(false, Expr::any(conditions));
            return Ok(());
        };
        let copies = rules.moves.len() + conditions.len();
        ensure_short(copies * conditions.iter().map(Expr::size).sum::<usize>())?;
        rules.ends_when = Some(Expr::name(live).equals(0));
        let none_of = |conditions: &[Expr]| Expr::all(conditions.iter().map(Expr::negated));
        for line in &mut rules.moves {
            line.guard =
                Some(Expr::all([none_of(&conditions)].into_iter().chain(line.guard.take())));
        }
        let over = unrolling.layout.names.iter().map(Expr::name).chain([0.into()]);
        let over: Vec<Expr> = over.collect();
        for (at, (ending, winner)) in self.endings.iter().enumerate() {
            let mover = match winner {
                Winner::Player(player) => Some(*player),
                Winner::Next => None,
                _ => continue,
            };
            rules.moves.push(MoveRule {
                mover,
                parts: vec![over.clone()],
                loops: Vec::new(),
                guard: Some(none_of(&conditions[..at]).and(conditions[at].clone())),
                text: ending.text.clone(),
                span: ending.condition.span,
            });
        }
        Ok(())
    }
}
