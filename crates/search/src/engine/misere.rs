//! Whether Left wins a sum moving first, in misère play.
//!
//! It is the search of [`super::partizan`], less all that rests on values: no
//! bounds, no small parts replaced, no move passed over, and G − G stays. Components,
//! symmetries, the table and the threads remain.

use grundy_core::Player;

use super::amount::Amount;
use super::stack::{Head, Node};
use super::worker::mover;
use super::{Flow, Signed, Term, Worker};

const LOSS: u64 = 1;
const WIN: u64 = 2;

impl Worker<'_> {
    /// Whether `player` wins the sum of `terms` moving first.
    pub fn first_wins_misere(&mut self, terms: &[Term], player: Player) -> Flow<bool> {
        let first = self.local.stack.parts.len();
        for Term { game: index, board } in terms {
            let is_negated = board.is_negated() != (player == Player::Right);
            let (game, stack) = self.local.game(*index);
            let (list, signed) = (stack.lists, Signed::new(*index, false).negated_if(is_negated));
            game.list_board(list, board);
            game.split_exactly([list, 0], signed, stack)?;
            self.spend(1)?;
        }
        self.misere_node(first, 0).map_or(Ok(true), |node| self.wins_misere(&node))
    }

    /// The sum of the parts from `first` on, unless there is none.
    fn misere_node(&mut self, first: usize, promise: i32) -> Option<Node> {
        let stack = &mut self.local.stack;
        let (first_part, end_part) = (first as u32, stack.parts.len() as u32);
        (first_part < end_part).then(|| {
            stack.sort(first..stack.parts.len());
            let key = stack.key_of_sum(Head::MISERE, first);
            Node { first_part, end_part, amount: Amount::ZERO, key, promise }
        })
    }

    fn wins_misere(&mut self, node: &Node) -> Flow<bool> {
        loop {
            if let facts @ 1.. = self.recall(&node.key) {
                return Ok(facts == WIN);
            }
            let searched =
                self.claiming(node.ticket(), |this| {
                    let before = this.positions - 1;
                    let wins = this.search_misere(node)?;
                    this.remember(&node.key, this.positions - before, |_| {
                        if wins { WIN } else { LOSS }
                    });
                    Ok(wins)
                });
            if let Some(wins) = searched? {
                return Ok(wins);
            }
        }
    }

    fn search_misere(&mut self, node: &Node) -> Flow<bool> {
        self.refuse_cycles(node.parts())?;
        let first = self.local.stack.nodes.len();
        let moves = self.make_misere_moves(node)?;
        for at in (first..self.local.stack.nodes.len()).rev() {
            match self.recall(&self.local.stack.nodes[at].key) {
                LOSS => return Ok(true),
                WIN => drop(self.local.stack.nodes.swap_remove(at)),
                _ => {}
            }
        }
        self.local.stack.nodes[first..].sort_unstable_by_key(|child| child.promise);
        Ok(moves == 0 || self.has_losing_child(first, moves, Self::wins_misere)?)
    }

    /// Pushes the sum after each move, with the players exchanged, and counts the moves.
    /// One that leaves nothing loses, and is not pushed.
    fn make_misere_moves(&mut self, node: &Node) -> Flow<usize> {
        let mut moves = 0;
        for moved in node.parts() {
            let part = self.local.stack.parts[moved];
            let (game, stack) = self.local.game(part.game.index());
            let (list, player) = (stack.new_list(), mover(&part));
            let count = game.list_every_option(list, &stack.words[part.words()], player)?;
            let before = game.moves_left(&stack.words[part.words()])?;
            for option in 0..count {
                let (game, stack) = self.local.game(part.game.index());
                let first = stack.parts.len();
                for at in node.parts().filter(|&at| at != moved) {
                    stack.parts.push(stack.parts[at]);
                }
                game.split_exactly([list, option], part.game, stack)?;
                stack.parts[first..].iter_mut().for_each(|part| part.negate());
                let promise = before.wrapping_sub(game.moves_left_after([list, option])?);
                if let Some(child) = self.misere_node(first, promise) {
                    self.prefetch(&child.key);
                    self.local.stack.nodes.push(child);
                }
                self.spend((node.parts().len() + count) * part.width as usize)?;
            }
            moves += count;
        }
        Ok(moves)
    }
}
