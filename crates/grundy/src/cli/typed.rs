//! Words and flags' values, as people type them.

use std::time::Duration;

use grundy_core::{Budget, Player};
use grundy_expr::{Env, Expr, Scope};
use num_traits::{Signed, ToPrimitive};

use crate::{Format, Piles, PositionType};

type Read<T> = Result<T, String>;

const MOST_THREADS: usize = 1024;

/// A word of a position, which may be a path with a position after it.
pub(super) fn word(typed: &str) -> Read<String> {
    Ok(crate::catalogue::quote_path(typed).unwrap_or_else(|| typed.to_owned()))
}

/// `1000000`, `1_000_000`, `1,000,000`, `1e6` or `10^6`.
pub(super) fn number(typed: &str) -> Read<u64> {
    let typed = typed.trim();
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<_> = typed.split([',', '_']).collect();
    let text = match typed.split_once(['e', 'E']) {
        Some((digits, zeros)) if is_digits(digits) && is_digits(zeros) => {
            format!("{digits} * 10^{zeros}")
        }
        _ if groups.iter().all(|group| is_digits(group))
            && groups[1..].iter().all(|group| group.len() == 3) =>
        {
            groups.concat()
        }
        _ => typed.to_owned(),
    };
    // The limits are not yet known, and no number that fits is much work.
    let number = Budget::default()
        .with_time(Duration::ZERO)
        .watch(|| Expr::parse_number(&text, &Scope::default())?.evaluate(&Env::new()));
    match number {
        Ok(number) if !number.is_negative() => {
            number.to_i64().map(i64::unsigned_abs).ok_or_else(|| "it must be below 2^63".to_owned())
        }
        _ => Err("a natural number is needed, such as 20 or 10^6".to_owned()),
    }
}

pub(super) fn count(typed: &str) -> Read<usize> {
    Ok(usize::try_from(number(typed)?).unwrap_or(usize::MAX))
}

pub(super) fn threads(typed: &str) -> Read<usize> {
    let threads = count(typed).ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| format!("a number from 1 to {MOST_THREADS} is needed"))
}

pub(super) fn piles(typed: &str) -> Read<Piles> {
    match count(typed) {
        _ if typed.trim().eq_ignore_ascii_case("any") => Ok(Piles::Any),
        Ok(count @ 1..) => Ok(Piles::Count(count)),
        _ => Err("a number from 1 up is needed, or `any`".to_owned()),
    }
}

/// The number and the unit that follows it, in lower case.
fn measure(typed: &str) -> Option<(f64, String)> {
    let typed = typed.trim();
    let number = typed.trim_end_matches(char::is_alphabetic);
    let amount =
        number.trim().parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0)?;
    Some((amount, typed[number.len()..].to_lowercase()))
}

pub(super) fn seconds(typed: &str) -> Read<Duration> {
    let seconds = measure(typed).and_then(|(amount, unit)| match unit.as_str() {
        "ms" => Some(amount / 1000.0),
        "" | "s" | "sec" | "seconds" => Some(amount),
        "m" | "min" => Some(amount * 60.0),
        "h" => Some(amount * 3600.0),
        _ => None,
    });
    let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    seconds.map(duration).ok_or_else(|| "a time is needed, such as 10, 0.5 or 2min".to_owned())
}

pub(super) fn size(typed: &str) -> Read<usize> {
    let bytes = measure(typed).and_then(|(amount, unit)| {
        let prefix = unit.trim_end_matches('b').trim_end_matches('i');
        let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
        Some((amount * 1024f64.powi(power as i32)) as usize)
    });
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| "a size is needed, such as 500M or 2G".to_owned())
}

pub(super) fn player(typed: &str) -> Read<Player> {
    match typed.trim().to_lowercase().as_str() {
        "left" | "l" | "black" | "blue" | "x" | "vertical" => Ok(Player::Left),
        "right" | "r" | "white" | "red" | "o" | "horizontal" => Ok(Player::Right),
        _ => Err("the players are left and right".to_owned()),
    }
}

pub(super) fn position_type(typed: &str) -> Read<PositionType> {
    let typed = typed.trim().to_lowercase();
    let name = match typed.as_str() {
        "losing" => "P",
        "winning" => "N",
        "left" => "L",
        "right" => "R",
        "draw" | "drawn" => "D",
        name => name,
    };
    name.parse().map_err(|error: grundy_core::Error| error.message().to_owned())
}

pub(super) fn format(typed: &str) -> Read<Format> {
    typed.parse().map_err(|error: grundy_core::Error| error.help().unwrap_or_default().to_owned())
}
