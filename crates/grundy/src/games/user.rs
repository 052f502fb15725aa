//! Games written in Rust by the library's users, and their adapter to the search.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy_calc::GameCall;
use grundy_core::{Error, Player, Result, Span};
use grundy_expr::Argument;
use grundy_search::{Board, BoardMove, Ruleset};

use crate::analysis::Tables;
use crate::family::{Family, Listing, Twist, Written};

/// The rules of a game. Give it to [`Engine::add_game`](crate::Engine::add_game),
/// and its name can stand in any request, in sums too. Play must always end.
pub trait Game: Send + Sync + 'static {
    /// All that decides which moves are left.
    type Position: Clone + Eq + Hash + Send + Sync + 'static;

    /// Letters, digits and `_`, starting with a letter.
    fn name(&self) -> &str;

    /// The position `name(arguments)`. A number comes in decimal digits, with
    /// its arithmetic done, and a string without its quotes.
    fn read(&self, arguments: &[String]) -> Result<Self::Position>;

    /// The arguments from which [`read`](Self::read) gives `position`.
    fn write(&self, position: &Self::Position) -> Vec<String>;

    /// The positions that `player` can move to.
    fn options(&self, position: &Self::Position, player: Player) -> Result<Vec<Self::Position>>;

    /// Whether both players always have the same options.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Parts that are played independently, and whose sum is `position`.
    /// Splitting changes no answer, but can save much time.
    fn parts(&self, position: &Self::Position) -> Vec<Self::Position> {
        vec![position.clone()]
    }

    /// For the Python package. If so, a string that starts with `[` or `"` is read and
    /// written after a `"`, and any other argument that starts with `[` is a list.
    #[doc(hidden)]
    fn tells_lists_from_text(&self) -> bool {
        false
    }
}

const TEXT_MARK: char = '"';

/// A user's game, in the catalogue.
pub(crate) struct UserGame<G>(Arc<Adapter<G>>);

impl<G: Game> UserGame<G> {
    pub fn new(game: G) -> Result<Self> {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let name = game.name();
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_name {
            let message = format!("`{}` cannot be a game's name", name.escape_debug());
            return Err(Error::bad_input(message)
                .with_help("use letters, digits and `_`, starting with a letter"));
        }
        Ok(Self(Arc::new(Adapter { game, id: GAMES.fetch_add(1, Relaxed) })))
    }
}

impl<G: Game> Family for UserGame<G> {
    fn listing(&self) -> Listing {
        let (name, rules) =
            (self.0.game.name().to_owned(), "A game given by a program.".to_owned());
        Listing { name, rules, ..Listing::default() }
    }

    fn position(&self, call: &GameCall, _: Span, twist: Twist, _: &mut Tables) -> Result<Written> {
        Argument::refuse_names(&call.arguments)?;
        let plain = |argument: &Argument| {
            let is_like_list = argument.is_text() && argument.text.starts_with(['[', TEXT_MARK]);
            let mark = (is_like_list && self.0.game.tells_lists_from_text()).then_some(TEXT_MARK);
            Ok(String::from_iter(mark) + &argument.plain()?)
        };
        let arguments = call.arguments.iter().map(plain).collect::<Result<Vec<_>>>()?;
        let position = self.0.game.read(&arguments)?;
        Ok(super::board::twisted(Board::sharing(self.0.clone(), position), twist))
    }
}

struct Adapter<G> {
    game: G,
    /// Two games of one type may differ in ways that cannot be seen from here.
    id: u64,
}

impl<G> PartialEq for Adapter<G> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<G: Game> Ruleset for Adapter<G> {
    type Position = G::Position;

    fn options(
        &self,
        from: &G::Position,
        player: Player,
        out: &mut Vec<G::Position>,
    ) -> Result<()> {
        out.extend(self.game.options(from, player)?);
        Ok(())
    }

    fn moves(&self, from: &G::Position, player: Player) -> Result<Vec<BoardMove<G::Position>>> {
        let described =
            |to| BoardMove { words: format!("move to {}", self.text(&to)), cells: Vec::new(), to };
        Ok(self.game.options(from, player)?.into_iter().map(described).collect())
    }

    fn text(&self, position: &G::Position) -> String {
        let quoted = |argument: String| {
            let is_numeral = argument
                .parse::<num_bigint::BigUint>()
                .is_ok_and(|number| number.to_string() == argument);
            let text = match argument.strip_prefix(TEXT_MARK) {
                Some(text) if self.game.tells_lists_from_text() => text,
                _ if is_numeral
                    || self.game.tells_lists_from_text() && argument.starts_with('[') =>
                {
                    return argument;
                }
                _ => &argument,
            };
            if text.contains(['"', '“', '”']) {
                format!("'{text}'")
            } else {
                format!("\"{text}\"")
            }
        };
        let arguments: Vec<_> = self.game.write(position).into_iter().map(quoted).collect();
        format!("{}({})", self.game.name(), arguments.join(", "))
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn components(&self, position: &G::Position, out: &mut Vec<G::Position>) -> Result<()> {
        out.extend(self.game.parts(position));
        Ok(())
    }
}
