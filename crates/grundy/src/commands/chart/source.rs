//! The game that a chart is about, and the position in each cell.

use std::sync::Arc;

use grundy_core::{Error, Result, Span};
use grundy_expr::{Expr, Scope};
use grundy_games::{Argument, Datum};
use grundy_rules::Condition;

use crate::catalogue::{Named, RuleGame};
use crate::position::{Part, Position, RulePart, Subject, board, no_misere_values};
use crate::{Engine, Piles, Request};

/// A user's game is tried with up to this many numbers, each up to `MOST_PROBE`.
const MOST_NUMBERS: usize = 4;
const MOST_PROBE: u64 = 8;
const MOST_PILES: usize = 24;

pub(super) enum Kind {
    Rules(Arc<RuleGame>),
    Hex,
    Boards { game: Named, is_made_impartial: bool },
}

pub(super) struct Source {
    pub kind: Kind,
    pub title: String,
    pub names: Vec<String>,
    /// How many numbers each part of a position has.
    pub width: usize,
    pub misere: bool,
    pub is_impartial: bool,
    condition: Option<(Condition, String)>,
}

impl Source {
    pub fn read(engine: &mut Engine, request: &Request) -> Result<Self> {
        let catalogue = &mut engine.games.catalogue;
        let Subject { name, game, is_made_impartial } =
            Subject::read(&request.subject, request.misere, catalogue)?;
        let piles = match request.piles {
            None => None,
            Some(Piles::Count(count)) => Some(count),
            Some(Piles::Any) => {
                return Err(Error::bad_input("a chart needs a number of piles")
                    .with_help("try --piles 2; --values gives the Grundy value of each pile"));
            }
        };
        let mut source = match game {
            Named::Rules(rules) => {
                let spelling = grundy_calc::join_words(&[name]);
                Self::of_rules(catalogue.prepare(*rules, &spelling, false)?, piles)?
            }
            game => Self::of_boards(name, game, is_made_impartial, piles, request.misere)?,
        };
        if source.misere && request.values {
            return Err(no_misere_values());
        }
        if let Some(count @ 2..) = piles {
            source.title += &format!(", {count} piles");
        }
        source.title += if source.misere { ", in misère play" } else { "" };
        if let Some(text) = &request.condition {
            source.condition =
                Some((Condition::new(&source.condition_from(text)?, &source.names), text.clone()));
        }
        Ok(source)
    }

    fn of_rules(game: Arc<RuleGame>, piles: Option<usize>) -> Result<Self> {
        let rules = game.game.rules();
        Ok(Self {
            title: rules.title(),
            names: piles.map_or(Ok(rules.position.clone()), |count| rules.pile_names(count))?,
            width: rules.dimension(),
            misere: rules.misere,
            is_impartial: rules.is_impartial(),
            condition: None,
            kind: Kind::Rules(game),
        })
    }

    fn of_boards(
        title: String,
        game: Named,
        is_made_impartial: bool,
        piles: Option<usize>,
        misere: bool,
    ) -> Result<Self> {
        let (kind, widths) = match game {
            Named::Hex if is_made_impartial => {
                return Err(Error::bad_input("Hex cannot be part of a sum or of another game"));
            }
            Named::Hex => (Kind::Hex, 2..=2),
            Named::Board(_) => (Kind::Boards { game, is_made_impartial }, 2..=2),
            _ => (Kind::Boards { game, is_made_impartial }, 1..=MOST_NUMBERS),
        };
        let mut probes =
            widths.flat_map(|width| (1..=MOST_PROBE).map(move |number| vec![number; width]));
        let Some((width, part)) =
            probes.find_map(|numbers| Some((numbers.len(), kind.part(&numbers).ok()??)))
        else {
            return Err(Error::bad_input(format!(
                "a position of {title} is not a list of numbers, so it has no chart"
            ))
            .with_help("`solve` and `tree` take one position"));
        };
        let numbered = |count: usize| (1..=count).map(|index| format!("n{index}")).collect();
        let names = match (piles, width) {
            (None | Some(1), 1) => vec!["n".to_owned()],
            (Some(count @ 2..=MOST_PILES), 1) => numbered(count),
            (Some(_), 1) => {
                return Err(Error::bad_input(format!("--piles must be from 1 to {MOST_PILES}")));
            }
            (Some(_), _) => {
                return Err(Error::bad_input(format!(
                    "a position of {title} is {width} numbers, not a pile"
                ))
                .with_help("leave out --piles"));
            }
            _ if matches!(kind, Kind::Boards { game: Named::User(_), .. }) => numbered(width),
            _ => vec!["rows".to_owned(), "cols".to_owned()],
        };
        let title = if is_made_impartial { format!("impartial({title})") } else { title };
        let is_impartial = matches!(part, Part::Board(board) if board.is_impartial());
        Ok(Self { kind, title, names, width, misere, is_impartial, condition: None })
    }

    fn condition_from(&self, text: &str) -> Result<Expr> {
        let Kind::Rules(game) = &self.kind else {
            return Expr::parse_condition(text, &Scope::new(&self.names));
        };
        let rules = game.game.rules();
        let mut scope = rules.claim_scope();
        scope.numbers.splice(..rules.dimension(), self.names.iter().cloned());
        Ok(rules.with_parameters(&Expr::parse_condition(text, &scope)?))
    }

    /// Whether `--where` lets a legal position be shown.
    pub fn admits(&self, numbers: &[u64]) -> Result<bool> {
        let Some((condition, text)) = &self.condition else { return Ok(true) };
        condition.holds(numbers).map_err(|error| error.locate(text, None))
    }

    /// `None` if the numbers are no legal position.
    pub fn position(&self, numbers: &[u64]) -> Result<Option<Position>> {
        let parts = numbers.chunks(self.width).map(|numbers| self.kind.part(numbers));
        let parts = parts.collect::<Result<Option<Vec<_>>>>()?;
        Ok(parts.map(|parts| Position { parts, misere: self.misere }))
    }
}

impl Kind {
    fn part(&self, numbers: &[u64]) -> Result<Option<Part>> {
        let arguments = numbers
            .iter()
            .map(|&number| Argument { value: Datum::Number(number.into()), span: Span::default() });
        let made = match self {
            Self::Rules(game) => {
                let numbers: Vec<_> = numbers.iter().map(|&number| number.into()).collect();
                let is_legal = game.game.is_legal(&numbers)?;
                return Ok(is_legal.then(|| {
                    Part::Rule(RulePart { of: game.clone(), numbers, is_negated: false })
                }));
            }
            Self::Hex => crate::position::hex(&arguments.collect::<Vec<_>>()),
            Self::Boards { game, is_made_impartial } => {
                board(game, &arguments.collect::<Vec<_>>(), Span::default()).map(|board| {
                    Part::Board(if *is_made_impartial { board.impartial() } else { board })
                })
            }
        };
        match made {
            Err(error) if !error.is_limit() => Ok(None),
            made => made.map(Some),
        }
    }
}
