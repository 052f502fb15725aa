//! Why a position has its type, in a few sentences.

use grundy_core::{Outcome, Player, Result};
use grundy_loopy::Loopy;
use grundy_search::Wanted;
use grundy_values::Value;
use grundy_walk::Verdict;
use num_bigint::BigUint;
use num_traits::Zero;

use super::{Starts, nim_sum};
use crate::analysis::{Analyst, Reason};
use crate::{GameValue, PositionType};

/// The answers to more moves than this are not spelled out.
const MOST_ANSWERS: usize = 3;
/// Nor are the values of more parts than this.
const MOST_PARTS: usize = 40;

#[derive(Default)]
pub(super) struct Reasons {
    pub method: String,
    pub sentences: Vec<String>,
    pub table: Option<String>,
    /// The position's value, where the answer rests on it.
    pub value: Option<GameValue>,
}

pub(super) fn reasons(starts: &Starts, analyst: &mut Analyst) -> Result<Reasons> {
    let mut reasons = by_method(starts, analyst)?;
    for part in &starts.position.parts {
        let caveat = part.caveat(analyst.arena, analyst.budget)?;
        reasons.sentences.extend(caveat.filter(|caveat| !reasons.sentences.contains(caveat)));
    }
    Ok(reasons)
}

fn by_method(starts: &Starts, analyst: &mut Analyst) -> Result<Reasons> {
    let start = &starts.each[0];
    let (method, sentences) = match start.finding.basis.reason(&starts.position)? {
        Reason::Values(values) => return by_values(starts, &values, analyst),
        Reason::LoopyValues { values, total } => {
            return by_loopy_values(starts, &values, total, analyst);
        }
        Reason::Search { method } => (method, by_search(starts, analyst)?),
        Reason::Argument { method, sentences } => (method, sentences),
        Reason::Stealing(argument) => {
            let caveat = "The argument names no move, and no move is known.";
            let sentences = [argument].into_iter().chain(start.moves.is_empty().then_some(caveat));
            ("strategy stealing".to_owned(), sentences.map(str::to_owned).collect())
        }
    };
    Ok(Reasons { method, sentences, ..Reasons::default() })
}

fn by_search(starts: &Starts, analyst: &mut Analyst) -> Result<Vec<String>> {
    let (mut sentences, has_endings) = (Vec::new(), starts.position.endings().is_some());
    for start in starts.distinct() {
        let (mover, other) = match starts.is_impartial {
            true => ("The next player".to_owned(), "the opponent".to_owned()),
            false => (start.player.to_string(), start.player.opponent().to_string()),
        };
        if let Some(ending) = starts.position.ending_words(start.player)? {
            let turn = match starts.position.ending_words(start.player.opponent())? {
                Some(same) if same == ending => "Play".to_owned(),
                _ => format!("With {mover} to move, play"),
            };
            sentences.push(format!("{turn} is over: {ending}."));
            continue;
        }
        if start.verdict() == Verdict::Draw {
            sentences.push(match starts.position_type() {
                Some(PositionType::D) if starts.is_impartial => {
                    "No move leads to a P-position, but not all lead to N-positions.".to_owned()
                }
                Some(PositionType::D) => {
                    "Each player can always keep the other from winning.".to_owned()
                }
                _ => format!("If {mover} starts, each player can keep the other from winning."),
            });
            continue;
        }
        let (lost, loser) = match start.made.first() {
            Some(made) => (&made.to, start.player.opponent()),
            None => (&starts.position, start.player),
        };
        let (tries, is_all) =
            lost.some_moves(loser, MOST_ANSWERS, analyst.arena, analyst.budget)?;
        let has_ended = lost.ending(loser)?.is_some();
        sentences.push(match (start.moves.is_empty(), tries.is_empty()) {
            (true, true) if start.verdict() == Verdict::Win => {
                format!("{mover} cannot move, and in misère play that wins.")
            }
            (true, true) => format!("{mover} cannot move, and so loses."),
            (true, false) if starts.is_impartial => "Every move leads to an N-position.".to_owned(),
            (true, false) if has_endings => format!("If {mover} starts, every move loses."),
            (true, false) => {
                format!("If {mover} starts, {other} has a winning answer to every move.")
            }
            (false, true) if has_ended => format!("{mover}'s move ends the game."),
            (false, true) => format!("{mover}'s move leaves {other} no move."),
            (false, false) if starts.is_impartial => {
                "That is a P-position: every move from it leads to an N-position.".to_owned()
            }
            (false, false) if has_endings => {
                format!("After {mover}'s move, every move of {other}'s loses.")
            }
            (false, false) => {
                format!("After {mover}'s move, every move of {other}'s has a winning answer.")
            }
        });
        // Only for piles are the answers both short to say and free to find.
        if is_all
            && tries.len() <= MOST_ANSWERS
            && starts.is_impartial
            && lost.lone().is_some_and(|part| part.numbered().is_some())
        {
            for tried in tries {
                let finding = analyst.judge(&tried.to, loser.opponent())?;
                if let Some(answer) =
                    analyst.best_moves(&tried.to, loser.opponent(), &finding, Wanted::One)?.pop()
                {
                    let [from, to] = [&tried.to, &answer.to]
                        .map(|position| position.text(analyst.arena, analyst.budget));
                    sentences.push(format!("From {}, the answer is {}.", from?, to?));
                }
            }
        }
    }
    sentences.dedup();
    if starts.position.may_be_endless()
        && starts.position.has_moves(analyst.arena, analyst.budget)?
    {
        sentences.push(match starts.each.iter().any(|start| start.verdict() == Verdict::Draw) {
            true => "Endless play is a draw.".to_owned(),
            false => "Endless play would be a draw, but the winner can force an end.".to_owned(),
        });
    }
    Ok(sentences)
}

fn by_values(starts: &Starts, values: &[Value], analyst: &mut Analyst) -> Result<Reasons> {
    let Analyst { arena, budget, .. } = analyst;
    let parts = &starts.position.parts;
    let is_piles = starts.position.is_piles();
    let sizes: Option<Vec<BigUint>> = values.iter().map(|&value| arena.as_nimber(value)).collect();
    let mut names = Vec::new();
    for part in parts.iter().filter(|_| (2..=MOST_PARTS).contains(&parts.len())) {
        names.push(match part.numbered() {
            Some(pile) if is_piles && sizes.is_some() => pile.numbers()[0].to_string(),
            _ => part.text(arena, budget)?,
        });
    }
    let value = arena
        .sum_if_cheap(values, budget)
        .and_then(|total| Some(GameValue::new(total, arena.text(total, budget).ok()?, arena)));
    if let Some(sizes) = sizes.filter(|_| starts.is_impartial && parts.len() > 1) {
        let total = sizes.iter().fold(BigUint::ZERO, |sum, size| sum ^ size);
        let sentence = match starts.each[0].made.first() {
            Some(made) if !total.is_zero() => {
                let size = &sizes[made.part];
                format!(
                    "The xor of the values is {total}, not 0. The move changes a value of {size} to \
                     {size} xor {total} = {}, which makes the xor 0. Every reply changes one value, and \
                     so the xor, which can then be made 0 again.",
                    size ^ &total
                )
            }
            _ => "The xor of the values is 0. Every move changes one value, and so the xor, which the \
                  opponent can then make 0 again.".to_owned(),
        };
        let rows: Vec<_> = names.into_iter().zip(sizes).collect();
        let table = (!rows.is_empty())
            .then(|| nim_sum::table(if is_piles { "pile" } else { "part" }, &rows));
        return Ok(Reasons {
            method: "Sprague-Grundy values".to_owned(),
            sentences: vec![sentence],
            table,
            value,
        });
    }
    let texts = values.iter().take(names.len()).map(|&value| arena.text(value, budget));
    let table = table_of_values(&names, &texts.collect::<Result<Vec<_>>>()?);
    let relation = match arena.outcome_of_sum(values, budget)? {
        Outcome::Left => "is greater than 0, so Left wins, whoever starts",
        Outcome::Right => "is less than 0, so Right wins, whoever starts",
        Outcome::Next => "is confused with 0, so whoever starts wins",
        Outcome::Previous => "means that whoever starts loses",
    };
    let sentence = match &value {
        Some(value) if parts.len() > 1 => {
            format!("The values add up to {value}, which {relation}.")
        }
        Some(value) => format!("Its value is {value}, which {relation}."),
        None => format!("The sum of the values {relation}."),
    };
    Ok(Reasons { method: "values".to_owned(), sentences: vec![sentence], table, value })
}

fn by_loopy_values(
    starts: &Starts,
    values: &[Loopy],
    total: Loopy,
    analyst: &mut Analyst,
) -> Result<Reasons> {
    let parts = starts.position.parts.iter().filter(|_| (2..=MOST_PARTS).contains(&values.len()));
    let names = parts.map(|part| part.text(analyst.arena, analyst.budget));
    let names = names.collect::<Result<Vec<_>>>()?;
    // A value may have too many cycles to be written.
    let mut text = |&value| analyst.algebra(|algebra| algebra.text(value)).ok();
    let texts: Option<Vec<_>> = values.iter().take(names.len()).map(&mut text).collect();
    let rows = names.into_iter().zip(texts.unwrap_or_default());
    let (names, texts): (Vec<_>, Vec<_>) =
        rows.filter(|(name, text)| name != text && *name != format!("({text})")).unzip();
    let table = table_of_values(&names, &texts);
    let value = text(&total).map(|text| match total.as_short() {
        Some(short) => GameValue::new(short, text, analyst.arena),
        None => GameValue::written(text),
    });
    let [left, right] = Player::BOTH.map(|first| analyst.algebra(|it| it.verdict(total, first)));
    let found = PositionType::new(left?, right?);
    let mut sentences = vec![match &value {
        Some(value) if values.len() == 1 => {
            format!("Its value is {value}, so {}.", found.meaning())
        }
        Some(value) => format!("The values add up to {value}, so {}.", found.meaning()),
        None => format!("The sum of the values shows that {}.", found.meaning()),
    }];
    let wins = starts.distinct().iter().filter(|start| start.verdict() == Verdict::Win);
    if let Some(most) = wins.map(|start| start.moves.len()).max() {
        let which = if most > 1 { "first winning move" } else { "winning move" };
        sentences.push(format!(
            "Endless play would be a draw, so the {which} is chosen to bring the end nearer."
        ));
    }
    Ok(Reasons { method: "loopy values".to_owned(), sentences, table, value })
}

fn table_of_values(names: &[String], values: &[String]) -> Option<String> {
    let width = names.iter().map(|name| name.chars().count()).max()?;
    let rows = names.iter().zip(values).map(|(name, value)| {
        format!("  {name}{} = {value}", " ".repeat(width - name.chars().count()))
    });
    Some(rows.collect::<Vec<_>>().join("\n"))
}
