//! Making values from graphs, options and sides, and taking them apart again.

use grundy_core::{Error, Player, Result};

use crate::draft::Draft;
use crate::store::{Form, Options};
use crate::survival::Question;
use crate::{Algebra, Loopy};

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// To the graph's position with this index.
    Node(usize),
    Value(Loopy),
}

/// Left's moves, and Right's.
pub type Position = [Vec<Link>; 2];

#[allow(clippy::wrong_self_convention, reason = "named as in the arena")]
impl Algebra<'_> {
    /// The value of each position of a graph.
    pub fn from_graph(&mut self, graph: &[Position]) -> Result<Vec<Loopy>> {
        let links = || graph.iter().flatten().flatten();
        if graph.len() > (u32::MAX / 8) as usize {
            return Err(Error::unsettled("the game has too many positions to number"));
        }
        if links().any(|link| matches!(*link, Link::Node(index) if index >= graph.len())) {
            return Err(Error::bad_input("a move leads out of the graph"));
        }
        self.budget.ensure_room(links().count().saturating_mul(16) + graph.len() * 128)?;
        let nodes = |favoured: Player| -> Vec<Options> {
            let form = |link: &Link| match *link {
                Link::Node(index) => Form::Open(index as u32),
                Link::Value(value) => value.0[favoured as usize],
            };
            let options = |it: &Position| it.each_ref().map(|it| it.iter().map(form).collect());
            graph.iter().map(options).collect()
        };
        let draft = Draft::new(nodes(Player::Left));
        let is_stopper = links()
            .all(|link| !matches!(*link, Link::Value(it) if !self.is_stopper(it)))
            && draft.alternating_cycles(&mut self.meter)?.is_none();
        let onsides = self.sides(draft.nodes, Player::Left)?;
        let offsides = if is_stopper {
            onsides.clone()
        } else {
            self.sides(nodes(Player::Right), Player::Right)?
        };
        Ok(onsides.into_iter().zip(offsides).map(|sides| Loopy(sides.into())).collect())
    }

    /// `{left|right}`.
    pub fn from_options(&mut self, left: &[Loopy], right: &[Loopy]) -> Result<Loopy> {
        let position = [left, right].map(|side| side.iter().copied().map(Link::Value).collect());
        Ok(self.from_graph(&[position])?[0])
    }

    /// `onside & offside`: the onside of the first, with the offside of the second.
    pub fn sided(&mut self, onside: Loopy, offside: Loopy) -> Result<Loopy> {
        let sides = [onside.0[0], offside.0[1]];
        if !self.survives(&mut Draft::default(), Question::le(sides[1], sides[0]))? {
            let error = Error::bad_input("an onside must be at least as great as its offside");
            return Err(error.with_help("in `G & H`, G is the onside and H the offside"));
        }
        Ok(Loopy(sides))
    }

    /// The onside if Left is `favoured` with the draws, and the offside if Right is.
    /// Not settled, if that side was not found to be a stopper.
    pub fn side(&self, value: Loopy, favoured: Player) -> Result<Loopy> {
        let form = value.0[favoured as usize];
        if !self.is_simplest(form) {
            let name = ["onside", "offside"][favoured as usize];
            return Err(Error::unsettled(format!("no stopper was found that equals the {name}"))
                .with_help("some games have none; they can still be added and compared"));
        }
        Ok(Loopy([form; 2]))
    }

    /// Whether it is a game in which play by turns always ends. A short game is one.
    pub fn is_stopper(&self, value: Loopy) -> bool {
        value.0[0] == value.0[1] && self.is_simplest(value.0[0])
    }

    /// `player`'s options in the simplest form of a stopper, in no set order.
    pub fn options(&mut self, value: Loopy, player: Player) -> Result<Vec<Loopy>> {
        let form = self.stopper(value, "a simplest form whose options can be listed")?;
        let options = self.moves(&Draft::default(), form, player)?;
        Ok(options.into_iter().map(|option| Loopy([option; 2])).collect())
    }

    /// `player`'s options in a game of this value: a stopper's own. With two sides, they are
    /// those of the side that he dislikes, and those of the other, made worthless in the first.
    pub fn playable_options(&mut self, value: Loopy, player: Player) -> Result<Vec<Loopy>> {
        if !value.0.iter().all(|&side| self.is_simplest(side)) {
            return Err(Error::unsettled(
                "this value cannot be played: its moves would be made from its two sides, and \
                 one of them has no known simplest form",
            )
            .with_help(
                "in `eval`, `type(G)` tells who wins it; a game in braces is played as written",
            ));
        }
        let (other, liked) = (player.opponent(), self.side(value, player)?);
        let mut options = self.options(liked, player)?;
        if liked != value {
            let worthless = self.endless_moves(other)?;
            options.iter_mut().for_each(|option| option.0[other as usize] = worthless);
            options.extend(self.options(self.side(value, other)?, player)?);
        }
        Ok(options)
    }

    /// The simplest form, for a property that only stoppers have.
    pub(crate) fn stopper(&self, value: Loopy, property: &str) -> Result<Form> {
        if self.is_stopper(value) {
            return Ok(value.0[0]);
        }
        Player::BOTH.into_iter().try_for_each(|side| self.side(value, side).map(drop))?;
        Err(Error::bad_input(format!("only a stopper has {property}, and this game has two sides"))
            .with_help("ask about its `onside(…)` or its `offside(…)`"))
    }
}
