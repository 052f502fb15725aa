//! From the position language to a [`Position`].

use std::path::Path;

use grundy_calc::{Calculator, GameCall, Host, Kind, Node, Variables};
use grundy_core::{Budget, Error, Player, Result, Span, deeper};
use grundy_loopy::Loopy;
use grundy_values::{Arena, MisereForm, Value};
use num_traits::{Signed, ToPrimitive};

use super::Position;
use crate::analysis::{Analyst, Tables};
use crate::catalogue::Catalogue;
use crate::engine::{IS_WHOLE, only_for_play};
use crate::family::Twist;
use crate::games::{Braces, ValuePart};
use crate::part::Part;

/// A larger multiple is worked out as a value.
const MOST_COPIES: usize = 64;
const MOST_PARTS: usize = 1_000_000;
/// The working of a position with more options than this would help nobody.
const MOST_OPTIONS_SHOWN: usize = 40;

/// All that an engine knows of games, apart from its arena of values.
#[derive(Default)]
pub(crate) struct Games {
    pub catalogue: Catalogue,
    pub tables: Tables,
}

/// Reads one text.
pub(crate) struct Reader<'a> {
    pub source: &'a str,
    pub games: &'a mut Games,
    pub arena: &'a mut Arena,
    pub variables: &'a Variables,
    pub budget: &'a Budget,
}

/// What has been met in the text so far.
#[derive(Default)]
pub(super) struct Met {
    misere_file: Option<Span>,
    normal_game: Option<Span>,
    worked_value: Option<Span>,
    stands_alone: Option<Error>,
    refuses_twists: bool,
    to_move: Option<Player>,
    parts: usize,
}

impl Reader<'_> {
    /// The position, and whose turn it is if its text says.
    pub fn position(&mut self, misere: bool) -> Result<(Position, Option<Player>)> {
        let path = Path::new(self.source.trim().trim_matches(['"', '\'']));
        if let Some(record) = self.games.catalogue.read_record(path)? {
            return Ok((Position { parts: record.parts, misere }, record.to_move));
        }
        let node = grundy_calc::parse(self.source, &|name| self.games.catalogue.has(name))?;
        self.whole(&node, misere).map_err(|error| error.locate(self.source, None))
    }

    fn whole(&mut self, node: &Node, forced_misere: bool) -> Result<(Position, Option<Player>)> {
        let mut met = Met::default();
        let parts =
            self.parts(node, Twist { misere: forced_misere, ..Twist::default() }, &mut met)?;
        let misere = forced_misere || met.misere_file.is_some();
        if let Some(refusal) = met.stands_alone.take().filter(|_| !is_one_game(node, &met)) {
            return Err(refusal);
        }
        if let Some(span) = met.normal_game.filter(|_| misere && !forced_misere) {
            return Err(Error::bad_input("this sum mixes misère and normal play")
                .at(span)
                .with_help("misère applies to a whole sum: add --misere to make all of it so"));
        }
        match met.worked_value {
            Some(span) if misere => Err(no_misere_values().at(span)),
            // A misère file makes the values beside it misère too.
            _ if misere && !forced_misere => self.whole(node, true),
            _ => Ok((Position { parts, misere }, met.to_move)),
        }
    }

    pub(super) fn parts(&mut self, node: &Node, twist: Twist, met: &mut Met) -> Result<Vec<Part>> {
        met.parts += 1;
        if met.parts > MOST_PARTS {
            return Err(Error::unsettled(format!("the position has more than {MOST_PARTS} parts")));
        }
        let negated = Twist { is_negated: !twist.is_negated, ..twist };
        deeper(|| match &node.kind {
            Kind::Sum(terms) => Ok(self.each(terms, twist, met)?.concat()),
            Kind::Negative(inner) => self.parts(inner, negated, met),
            Kind::Impartial(inner) => {
                self.parts(inner, Twist { is_made_impartial: true, ..twist }, met)
            }
            Kind::Times(count, inner)
                if let Some(copies @ ..=MOST_COPIES) = count.magnitude().to_usize() =>
            {
                let twist = if count.is_negative() { negated } else { twist };
                Ok(self.each(std::iter::repeat_n(&**inner, copies), twist, met)?.concat())
            }
            _ if IS_WHOLE && self.is_labelled(node) => self.labelled(node, twist, met),
            Kind::Braces { left, right } if !left.iter().chain(right).any(may_be_list) => {
                Ok(braces([self.each(left, twist, met)?, self.each(right, twist, met)?], twist))
            }
            Kind::Switch(options) if !options.iter().any(may_be_list) => Ok(braces(
                [self.each(options, twist, met)?, self.each(options, negated, met)?],
                twist,
            )),
            Kind::Game(call) if call.is_path() || self.games.catalogue.has(&call.name) => {
                let parts = self.game(call, node.span, twist, met);
                parts.map_err(|error| if error.is_limit() { error } else { error.at(node.span) })
            }
            _ if !IS_WHOLE => Err(only_for_play()),
            kind => {
                if !matches!(kind, Kind::Literal(_) | Kind::UpPower { .. }) {
                    met.worked_value.get_or_insert(node.span);
                }
                let Self { source, games, arena, variables, budget } = self;
                let value =
                    Calculator::new(source, arena, *games, variables, budget).loopy(node)?;
                Ok(vec![match value.as_short() {
                    Some(short) => {
                        ValuePart::part(short.negated_if(twist.is_negated), twist, arena)
                    }
                    None => self.loopy_part(value, twist).map_err(|error| error.at(node.span))?,
                }])
            }
        })
    }

    fn each<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n Node>,
        twist: Twist,
        met: &mut Met,
    ) -> Result<Vec<Vec<Part>>> {
        nodes.into_iter().map(|node| self.parts(node, twist, met)).collect()
    }

    fn game(
        &mut self,
        game: &GameCall,
        span: Span,
        twist: Twist,
        met: &mut Met,
    ) -> Result<Vec<Part>> {
        let family = self.games.catalogue.called(game)?;
        self.budget.check()?;
        let written = family.position(game, span, twist, &mut self.games.tables)?;
        if written.misere { &mut met.misere_file } else { &mut met.normal_game }
            .get_or_insert(span);
        met.stands_alone =
            written.stands_alone.map(|refusal| refusal.at(span)).or(met.stands_alone.take());
        met.refuses_twists |= written.refuses_twists;
        met.to_move = written.to_move;
        Ok(written.parts)
    }
}

/// Whether `node` is a game by itself, or is −G or `impartial(G)` of one that takes that twist.
fn is_one_game(mut node: &Node, met: &Met) -> bool {
    while let (Kind::Negative(inner) | Kind::Impartial(inner), false) =
        (&node.kind, met.refuses_twists)
    {
        node = inner;
    }
    matches!(node.kind, Kind::Game(_))
}

pub(super) fn braces(mut sides: [Vec<Vec<Part>>; 2], twist: Twist) -> Vec<Part> {
    sides.rotate_left(usize::from(twist.is_negated));
    vec![Part::new(Braces::new(sides, twist.is_made_impartial))]
}

/// A list among options stands for all its members, which only the calculator knows.
fn may_be_list(node: &Node) -> bool {
    matches!(node.kind, Kind::List(_) | Kind::Name(_) | Kind::Call(..))
}

pub(crate) fn no_misere_values() -> Error {
    Error::bad_input("values are for normal play only")
        .with_help("under misère, `solve` tells who wins a position, and `eval` has `misere(G)`")
}

impl Games {
    /// The position that stands at `node` for its value.
    fn valued(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<Position> {
        let (position, _) =
            Reader { source, games: self, arena, variables, budget }.whole(node, false)?;
        if position.misere { Err(no_misere_values()) } else { Ok(position) }
    }
}

impl Host for Games {
    fn is_game(&self, name: &str) -> bool {
        self.catalogue.has(name)
    }

    fn game_names(&self) -> Vec<String> {
        self.catalogue.names().map(str::to_owned).collect()
    }

    fn value(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<Loopy> {
        let position = self.valued(node, source, arena, variables, budget)?;
        Analyst { tables: &mut self.tables, arena, budget }.loopy_value(&position.parts)
    }

    fn misere_form(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<MisereForm> {
        let (position, _) =
            Reader { source, games: self, arena, variables, budget }.whole(node, true)?;
        if !position.is_impartial() {
            return Err(grundy_calc::partizan());
        }
        Analyst { tables: &mut self.tables, arena, budget }.misere_form(&position.parts)
    }

    fn options(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<Option<[Vec<Value>; 2]>> {
        let position = self.valued(node, source, arena, variables, budget)?;
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let (moves, is_all) = position.some_moves(player, MOST_OPTIONS_SHOWN, arena, budget)?;
            if !is_all {
                return Ok(None);
            }
            let mut analyst = Analyst { tables: &mut self.tables, arena, budget };
            for made in moves {
                let value = analyst.loopy_value(&made.to.parts)?.as_short();
                let Some(value) = value else { return Ok(None) };
                sides[player as usize].push(value);
            }
        }
        Ok(Some(sides))
    }
}
