//! Finding a position to start from: one that is legal, and gives a game worth playing.

use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_expr::Argument;
use grundy_rulebook::{FieldKind, Rulebook};
use grundy_values::Arena;
use num_bigint::BigInt;

use super::{Parameter, Variation, call, is_named};
use crate::Engine;
use crate::position::Position;

const MOST_TIME: Duration = Duration::from_secs(2);
/// So many positions are read, and so many that have moves are compared.
const MOST_TRIED: usize = 1500;
const MOST_COMPARED: usize = 30;
/// A game of so many moves is long enough.
const ENOUGH_MOVES: usize = 4;
const MOST_MOVES_SEEN: usize = 32;
const LONGEST_SIDE: u64 = 12;

type Arguments = Vec<String>;

pub(super) struct Search<'a> {
    variation: &'a Variation<'a>,
    book: Option<&'a Rulebook>,
    example: Option<&'a [Argument]>,
    budget: Budget,
}

impl<'a> Search<'a> {
    pub fn new(
        variation: &'a Variation<'a>,
        book: Option<&'a Rulebook>,
        example: Option<&'a [Argument]>,
        budget: &Budget,
    ) -> Self {
        Self { variation, book, example, budget: budget.clone().with_time(MOST_TIME) }
    }

    /// A start for these values of the parameters, and its text.
    pub fn find(
        &self,
        parameters: &[Parameter],
        engine: &mut Engine,
    ) -> Option<(String, Position)> {
        let find =
            || Ok(self.suggested(parameters, engine).or_else(|| self.best(parameters, engine)));
        self.budget.watch(find).ok().flatten()
    }

    /// The position that `text` writes, if it is legal and has moves.
    fn playable(&self, text: String, engine: &mut Engine) -> Option<(String, Position)> {
        let (position, _) = engine.read(&text, false, &self.budget).ok()?;
        position.has_moves(&mut engine.arena, &self.budget).ok()?.then_some((text, position))
    }

    fn width(&self) -> usize {
        self.book.map_or(usize::from(self.variation.listing.has_code), |book| book.fields().len())
    }

    /// How many piles are wanted, if the game is one of a single pile.
    fn piles(&self) -> Option<usize> {
        let is_pile = self.width() == 1 && self.book.is_none_or(Rulebook::is_of_numbers);
        self.variation.piles.filter(|_| is_pile)
    }

    /// The example, or else the sample of a list or a board.
    fn suggested(
        &self,
        parameters: &[Parameter],
        engine: &mut Engine,
    ) -> Option<(String, Position)> {
        let Variation { listing, name, .. } = self.variation;
        let example = self.example.map(|arguments| {
            let own =
                arguments.iter().filter(|it| !parameters.iter().any(|p| is_named(it, &p.name)));
            own.map(written).collect::<Arguments>()
        });
        let example = example.filter(|own| self.piles().is_none_or(|piles| piles == own.len()));
        let sample =
            listing.sample.as_ref().filter(|_| self.book.is_some_and(|it| it.board().is_some()));
        let sample = sample.map(|text| text.split(", ").map(str::to_owned).collect());
        let mut texts: Vec<_> = (example.into_iter().chain(sample))
            .map(|arguments| call(name, &self.with_room(arguments, parameters), parameters))
            .collect();
        // An example may be a sum, or just the numbers.
        if let (Some(text), None, None) = (&listing.example, self.example, self.piles()) {
            texts.insert(0, call(name, std::slice::from_ref(text), parameters));
            texts.extend(parameters.is_empty().then(|| text.clone()));
        }
        texts.into_iter().find_map(|text| self.playable(text, engine))
    }

    /// A board's sides, made as long as any line that its goals ask for.
    fn with_room(&self, sides: Arguments, parameters: &[Parameter]) -> Arguments {
        let Some(book) = self.book.filter(|book| book.board().is_some()) else { return sides };
        let is_as_written = self.example.is_some() && self.variation.given.is_empty();
        let lengths = book.endings.iter().filter(|_| !is_as_written).flat_map(|ending| {
            let repeats = parameters.iter().filter(|it| ending.text.contains(&it.name));
            let rows = ending.text.split('"').skip(1).step_by(2).flat_map(|it| it.split('|'));
            let spelt = rows.filter(|row| !row.contains('[')).map(|row| row.chars().count() as u64);
            repeats.filter_map(|it| it.value.parse().ok()).chain(spelt)
        });
        let least = lengths.max().unwrap_or(0).min(LONGEST_SIDE);
        let longer = |side: String| side.parse().map_or(side, |it: u64| it.max(least).to_string());
        sides.into_iter().map(longer).collect()
    }

    /// Of the likeliest positions, the first that gives a good game, or else the best.
    fn best(&self, parameters: &[Parameter], engine: &mut Engine) -> Option<(String, Position)> {
        let candidates = self.candidates(parameters);
        let read = |numbers: &[u64], engine: &mut Engine| {
            self.playable(call(self.variation.name, &self.arguments(numbers), parameters), engine)
        };
        let (mut best, mut compared) = (None, 0);
        for numbers in candidates.iter().take_while(|_| self.budget.check().is_ok()) {
            let Some(found) = read(numbers, engine) else { continue };
            let Ok(play) = Play::from(&found.1, &mut engine.arena, &self.budget) else { continue };
            if counts_up(&found.1, &mut engine.arena, &self.budget).ok()? {
                let mut rising: Vec<_> = candidates.iter().collect();
                rising.sort_by_key(|numbers| numbers.iter().sum::<u64>());
                return rising.into_iter().find_map(|numbers| read(numbers, engine));
            }
            let merit = (play.length, !play.may_end_at_once);
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, found));
            }
            compared += 1;
            // A single pile of Nim can always be taken at once, and that is no fault.
            if merit == (ENOUGH_MOVES, true) || compared == MOST_COMPARED {
                break;
            }
        }
        best.map(|(_, found)| found)
    }

    /// The numbers that are liked best, which are those of [`Self::arguments`].
    fn favourite(&self) -> Vec<u64> {
        match (self.book.and_then(Rulebook::board), self.piles()) {
            (Some(board), _) if board.is_word => vec![7],
            (Some(_), _) => vec![3, 3],
            (_, Some(2)) => vec![5, 7],
            (_, Some(piles @ 3..)) => (3..).take(piles.min(LONGEST_SIDE as usize)).collect(),
            _ if self.book.is_some_and(|book| !book.is_of_numbers()) => {
                let fields = self.book.iter().flat_map(|book| book.fields());
                let numbers =
                    |kind| if kind == FieldKind::Number { &[4][..] } else { &[3, 5, 2][..] };
                fields.flat_map(|field| numbers(field.kind)).copied().collect()
            }
            _ if self.width() == 1 => vec![10],
            _ => (3..).step_by(2).take(self.width()).collect(),
        }
    }

    fn arguments(&self, numbers: &[u64]) -> Arguments {
        let texts: Arguments = numbers.iter().map(u64::to_string).collect();
        let Some(book) = self.book.filter(|book| book.board().is_none() && !book.is_of_numbers())
        else {
            return texts;
        };
        let fields = book.places(texts.len()).map(|(field, own)| match field.kind {
            FieldKind::Number => texts[own].concat(),
            _ => format!("[{}]", texts[own].join(", ")),
        });
        fields.collect()
    }

    /// Small numbers, and those near the rules' own numerals, the nearest to the favourite first.
    fn candidates(&self, parameters: &[Parameter]) -> Vec<Vec<u64>> {
        let favourite = self.favourite();
        let lines = self.variation.listing.statements();
        let numerals = (lines.chain(parameters.iter().map(|it| it.value.as_str())))
            .flat_map(|text| text.split(|c: char| !c.is_ascii_digit()))
            .filter_map(|digits| digits.parse::<u32>().ok().map(u64::from));
        let near = numerals.flat_map(|it| [it.saturating_sub(1), it, it + 1, it + 10, 4 * it + 1]);
        let each = (MOST_TRIED as f64).powf(1.0 / favourite.len().max(1) as f64) as usize;
        let mut values: Vec<u64> = (0..each.clamp(2, 120) as u64).chain(near.take(40)).collect();
        values.extend(&favourite);
        values.sort_unstable();
        values.dedup();
        // A smaller number counts as further off, since it gives a shorter game.
        let distance = |numbers: &Vec<u64>| -> u64 {
            let gaps = numbers.iter().zip(&favourite);
            gaps.map(|(&it, &liked)| if it < liked { 3 * (liked - it) } else { it - liked }).sum()
        };
        let mut found = vec![Vec::new()];
        for _ in &favourite {
            let longer = |start: &Vec<u64>| -> Vec<_> {
                values.iter().map(|&value| [&start[..], &[value]].concat()).collect()
            };
            found = found.iter().flat_map(longer).collect();
            found.sort_by_cached_key(distance);
            found.truncate(2 * MOST_TRIED);
        }
        found
    }
}

/// An argument as it was typed.
fn written(argument: &Argument) -> String {
    let name = argument.name.as_ref().map_or(String::new(), |(name, _)| format!("{name}="));
    let quote = if argument.is_quoted { "\"" } else { "" };
    format!("{name}{quote}{}{quote}", argument.text)
}

/// What a little play from a position shows.
struct Play {
    /// How many moves it can last, up to [`ENOUGH_MOVES`].
    length: usize,
    may_end_at_once: bool,
}

impl Play {
    fn from(start: &Position, arena: &mut Arena, budget: &Budget) -> Result<Self> {
        let mut options = |from: &Position| some_options(from, arena, budget);
        let first = options(start)?;
        let mut may_end_at_once = false;
        for option in &first {
            may_end_at_once = may_end_at_once || options(option)?.is_empty();
        }
        let mut length = 0;
        for pick in [<[Position]>::first, <[Position]>::last] {
            let (mut next, mut moves) = (first.clone(), 0);
            while let Some(to) = pick(&next).filter(|_| moves < ENOUGH_MOVES) {
                (next, moves) = (options(to)?, moves + 1);
            }
            length = length.max(moves);
        }
        Ok(Self { length, may_end_at_once })
    }
}

fn some_options(from: &Position, arena: &mut Arena, budget: &Budget) -> Result<Vec<Position>> {
    let mut all = Vec::new();
    for player in Player::BOTH {
        all.extend(from.some_moves(player, MOST_MOVES_SEEN, arena, budget)?.0);
    }
    Ok(all.into_iter().map(|made| made.to).collect())
}

/// Whether `from` is a few numbers, and has moves, which raise some of them and lower none.
pub(crate) fn counts_up(from: &Position, arena: &mut Arena, budget: &Budget) -> Result<bool> {
    let numbers = |position: &Position| position.of_one_game().map(|(_, parts)| parts.concat());
    let (options, Some(before)) = (some_options(from, arena, budget)?, numbers(from)) else {
        return Ok(false);
    };
    let is_above = |after: Vec<BigInt>| {
        after != before
            && after.len() == before.len()
            && after.iter().zip(&before).all(|(a, b)| a >= b)
    };
    Ok(!options.is_empty() && options.iter().all(|to| numbers(to).is_some_and(is_above)))
}
