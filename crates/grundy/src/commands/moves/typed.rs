//! From what a player typed to a legal move.

use grundy_core::{Budget, Error, Player, Result};
use num_bigint::BigInt;

use crate::Engine;
use crate::position::{Position, PositionMove};

/// Words that a player may leave out, or add.
const FILLERS: [&str; 9] = ["the", "a", "of", "from", "and", "on", "in", "chip", "chips"];

/// The words of a move. A value, such as `-1/2`, `^<2>*` or `{1|0}`, is one word with its signs.
fn tokens(text: &str) -> Vec<String> {
    let (mut words, mut word, mut depth) = (Vec::new(), String::new(), 0);
    let mut letters = text.chars().flat_map(char::to_lowercase).peekable();
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied().unwrap_or(' ');
        let opens = letter == '{' || "<[".contains(letter) && !word.is_empty();
        let belongs = match letter {
            _ if opens || depth > 0 => true,
            '+' => word.is_empty() && next == '-',
            '-' => {
                word == "+" || word.is_empty() && (next.is_ascii_digit() || "{^*".contains(next))
            }
            '/' | '.' => {
                word.ends_with(|last: char| last.is_ascii_digit()) && next.is_ascii_digit()
            }
            _ => letter.is_alphanumeric() || "*^".contains(letter),
        };
        depth = depth + usize::from(opens) - usize::from(depth > 0 && "}>]".contains(letter));
        if !belongs {
            words.push(std::mem::take(&mut word));
        } else if !letter.is_whitespace() {
            word.push(letter);
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty() && !FILLERS.contains(&word.as_str()));
    words
}

/// `moves` are those that were listed, which may not be all.
pub(super) fn read(
    typed: &str,
    moves: &[PositionMove],
    (from, mover): (&Position, Player),
    engine: &mut Engine,
    budget: &Budget,
) -> Result<PositionMove> {
    let typed = typed.trim();
    let is_numeral = typed.bytes().all(|byte| byte.is_ascii_digit());
    let made = if is_numeral {
        typed.parse().ok().and_then(|number: usize| moves.get(number.checked_sub(1)?)).cloned()
    } else if let Some(made) = as_listed(typed, moves, engine, budget)? {
        Some(made)
    } else if let Some(made) = by_vertex(typed, moves).or_else(|| by_cells(typed, moves)) {
        Some(made)
    } else if let Some(target) = target(typed, from, engine, budget) {
        reach(&target, moves, (from, mover), engine, budget)?
    } else {
        by_some_words(typed, moves)?
    };
    // A game's own words for staying put need not say `pass`.
    let is_pass = |made: &&PositionMove| typed.eq_ignore_ascii_case("pass") && made.to == *from;
    made.or_else(|| moves.iter().find(is_pass).cloned()).ok_or_else(|| {
        Error::bad_input(format!("`{}` is not a legal move", typed.escape_debug()))
            .with_help("`moves` lists them")
    })
}

/// The move that is listed with these words, or as leaving this text. The text is not
/// read, since a value's name may read as a sum.
fn as_listed(
    typed: &str,
    moves: &[PositionMove],
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Option<PositionMove>> {
    if let Some(made) = moves.iter().find(|made| made.words == typed) {
        return Ok(Some(made.clone()));
    }
    if let Some(text) = typed.strip_prefix("to ") {
        for made in moves {
            if made.to.text(&mut engine.arena, budget)? == text.trim_start() {
                return Ok(Some(made.clone()));
            }
        }
    }
    let wanted = tokens(typed);
    only(moves.iter().filter(|made| tokens(&made.words) == wanted))
}

/// The one move to a vertex whose name, such as `a`, would be taken for a filler.
fn by_vertex(typed: &str, moves: &[PositionMove]) -> Option<PositionMove> {
    let name = typed.rsplit(' ').next().filter(|name| FILLERS.contains(name))?;
    let ending = format!(" {typed}");
    let fits = |made: &&PositionMove| {
        made.words.ends_with(&ending) && made.words.ends_with(&format!(" to {name}"))
    };
    only(moves.iter().filter(fits)).ok()?
}

fn column(cell: &str) -> &str {
    cell.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

fn is_cell(word: &str) -> bool {
    (1..word.len()).contains(&column(word).len()) && column(word).chars().all(char::is_alphabetic)
}

/// The moves at the first cell that is typed, on a board with more than are listed.
pub(super) fn unlisted(
    typed: &str,
    (from, mover): (&Position, Player),
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Vec<PositionMove>> {
    let cell = tokens(typed).into_iter().find(|word| is_cell(word));
    let Some((part, cell)) = from.lone().zip(cell) else { return Ok(Vec::new()) };
    let moves = part.moves_at(mover, &cell, budget)?.into_iter();
    moves.map(|made| from.making(0, made, &mut engine.arena, budget)).collect()
}

/// The one move that names just the typed cells; or just one cell, in the typed column.
fn by_cells(typed: &str, moves: &[PositionMove]) -> Option<PositionMove> {
    let (wanted, letter) = (tokens(typed), typed.to_lowercase());
    let fits = |made: &&PositionMove| {
        let mut cells = tokens(&made.words);
        cells.retain(|word| is_cell(word));
        !cells.is_empty() && (cells == wanted || cells.len() == 1 && column(&cells[0]) == letter)
    };
    only(moves.iter().filter(fits)).ok()?
}

/// The one move whose words hold the typed ones, in their order.
fn by_some_words(typed: &str, moves: &[PositionMove]) -> Result<Option<PositionMove>> {
    let wanted = tokens(typed);
    // A letter to write may follow its cell, as in `b1 S`.
    let turned = match &wanted[..] {
        [cell, letter] if letter.len() == 1 && letter.starts_with(char::is_alphabetic) => {
            vec![letter.clone(), cell.clone()]
        }
        _ => Vec::new(),
    };
    only(moves.iter().filter(|made| {
        [&wanted, &turned].into_iter().any(|wanted| {
            let mut words = tokens(&made.words).into_iter();
            !wanted.is_empty() && wanted.iter().all(|one| words.any(|word| word == *one))
        })
    }))
}

/// Moves that leave the same position count as one.
fn only<'a>(mut fitting: impl Iterator<Item = &'a PositionMove>) -> Result<Option<PositionMove>> {
    let first = fitting.next();
    match first.zip(
        fitting
            .find(|other| first.is_some_and(|first| first.to.unordered() != other.to.unordered())),
    ) {
        Some((one, other)) => {
            Err(Error::bad_input(format!("that could be `{}` or `{}`", one.words, other.words))
                .with_help("say more, or give the move's number"))
        }
        None => Ok(first.cloned()),
    }
}

/// The position that `to 1 4 5`, `nim(1, 4, 5)` or `take 2 from 3` leaves.
fn target(typed: &str, from: &Position, engine: &mut Engine, budget: &Budget) -> Option<Position> {
    let words = tokens(typed);
    let numbers = |words: &[String]| {
        words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<BigInt>>>()
    };
    if let Some((game, piles)) = from.of_one_game() {
        let words: Vec<_> = words.iter().filter(|word| *word != "move").cloned().collect();
        let is_plain = !typed.contains(['^', '*', '-', '/']);
        let after = match words.split_first().filter(|_| is_plain) {
            Some((verb, rest)) if verb == "to" => numbers(rest),
            Some((verb, rest)) if verb == "take" && game.numbers().len() == 1 => {
                taken(rest, piles.concat())
            }
            _ => None,
        };
        if let Some(after) =
            after.filter(|after| !after.is_empty() && after.len() % game.numbers().len() == 0)
        {
            return Some(from.with_parts(
                after.chunks(game.numbers().len()).map(|part| game.at(part.to_vec())).collect(),
            ));
        }
    }
    let text = typed.strip_prefix("to ").unwrap_or(typed);
    let is_position = text != typed || text.contains(['(', '{', '*']);
    let read = is_position.then(|| engine.read(text, from.misere, budget));
    read?.ok().map(|(position, _)| position)
}

/// The piles after `take 2`, `take 2 from 3` or `take 2 from the pile of 3`.
fn taken(words: &[String], mut piles: Vec<BigInt>) -> Option<Vec<BigInt>> {
    let amount: BigInt = words.first()?.parse().ok()?;
    let index = match &words[1..] {
        [] if piles.len() == 1 => 0,
        [size] | [_, size] => piles.iter().position(|pile| pile.to_string() == *size)?,
        _ => return None,
    };
    piles[index] -= amount;
    Some(piles)
}

fn reach(
    target: &Position,
    moves: &[PositionMove],
    (from, mover): (&Position, Player),
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Option<PositionMove>> {
    let exact = moves.iter().find(|made| made.to == *target);
    if let Some(made) =
        exact.or_else(|| moves.iter().find(|made| made.to.unordered() == target.unordered()))
    {
        return Ok(Some(made.clone()));
    }
    // A rule file's position may have more moves than are listed.
    for (index, part) in from.parts.iter().enumerate() {
        let (before, after) = (&from.parts[..index], &from.parts[index + 1..]);
        let middle = target.parts.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
        let middle = middle.map(|parts| from.with_parts(parts.to_vec()));
        if let Some(numbered) = part.numbered()
            && let Some((first, pieces)) = middle.as_ref().and_then(Position::of_one_game)
            && first.is_of_game_with(part)
            && let Some(made) = numbered.move_to(mover, pieces, budget)?
        {
            return from.making(index, made, &mut engine.arena, budget).map(Some);
        }
    }
    Ok(None)
}
