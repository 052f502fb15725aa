//! MCGS's games in the position language.

use grundy_core::Result;
use num_bigint::{BigInt, BigUint};

use super::tokens::Token;
use super::{Known, fault};
use crate::Argument;

/// MCGS's names for games of the catalogue.
const BOARDS: [(&str, &str); 8] = [
    ("amazons", "amazons"),
    ("clobber", "clobber"),
    ("clobber_1xn", "clobber"),
    ("cram", "cram"),
    ("domineering", "domineering"),
    ("nogo", "nogo"),
    ("nogo_1xn", "nogo"),
    ("toppling_dominoes", "toppling"),
];

pub struct Section {
    game: String,
    is_impartial: bool,
}

impl Section {
    pub fn new(title: Token) -> Result<Self> {
        let lowered = title.text.to_lowercase();
        match lowered.split_whitespace().collect::<Vec<_>>()[..] {
            [game] => Ok(Self { game: game.to_owned(), is_impartial: false }),
            ["impartial", game] => Ok(Self { game: game.to_owned(), is_impartial: true }),
            _ => {
                let help = "write it like `[clobber]` or `[impartial clobber]`";
                Err(fault("a section names one game", help, title))
            }
        }
    }

    /// One game of this section.
    pub fn position(&self, token: Token) -> Result<Known<String>> {
        if let Some((_, name)) = BOARDS.iter().find(|(theirs, _)| *theirs == self.game) {
            return self.board(name, token.text, token);
        }
        let (text, form) = match self.game.as_str() {
            "gen_toads" => return self.toads(token),
            "kayles" => (natural(token).map(|pins| format!("kayles({pins})")), "a natural number"),
            "nimber" => (natural(token).map(|size| format!("*{size}")), "a natural number"),
            _ if self.is_impartial => return Ok(self.unknown()),
            "integer_game" | "dyadic_rational" => {
                (fractions(token).map(|[number]| format!("({number})")), "a number such as -3/4")
            }
            "switch_game" => (
                fractions(token).map(|[left, right]| format!("{{{left}|{right}}}")),
                "two numbers, such as (2, -3/4)",
            ),
            "up_star" => (up_star(token), "a number of ups, a star or both, such as (-2 *)"),
            _ => return Ok(self.unknown()),
        };
        let message = format!("this is no position of `{}`", self.game);
        text.map(Ok).ok_or_else(|| fault(&message, &format!("write {form}"), token))
    }

    fn unknown(&self) -> Known<String> {
        let prefix = if self.is_impartial { "impartial " } else { "" };
        Err(format!("the game `{prefix}{}`", self.game.escape_debug()))
    }

    fn board(&self, name: &str, picture: &str, token: Token) -> Result<Known<String>> {
        let Some(entry) = crate::find(name) else { return Ok(self.unknown()) };
        let picture = Argument::quoted(picture, token.span);
        let board = entry.build(&[picture], token.span)?;
        Ok(Ok(if self.is_impartial { board.impartial() } else { board }.text()))
    }

    /// Toads and Frogs is the case with steps and hops of one cell.
    fn toads(&self, token: Token) -> Result<Known<String>> {
        let (parameters, strip) = token.text.split_once(':').unwrap_or_default();
        if !items(parameters).eq(["1", "1", "1", "0"]) {
            return Ok(Err("`gen_toads` other than 1,1,1,0".to_owned()));
        }
        let animals = strip.replace(['X', 'x'], "T").replace(['O', 'o'], "F");
        self.board("toads-and-frogs", &animals, token.part(strip))
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

fn natural(token: Token) -> Option<BigUint> {
    token.text.trim().parse().ok()
}

fn fractions<const COUNT: usize>(token: Token) -> Option<[String; COUNT]> {
    let closed_up = token.text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let fraction = |item: &str| {
        let (top, bottom) = item.split_once('/').unwrap_or((item, "1"));
        let (top, bottom): (BigInt, BigUint) = (top.parse().ok()?, bottom.parse().ok()?);
        let places = bottom.trailing_zeros().filter(|_| bottom.count_ones() == 1)?;
        Some(grundy_values::Dyadic::new(top, places.try_into().ok()?).to_string())
    };
    items(&closed_up).map(fraction).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn up_star(token: Token) -> Option<String> {
    let ups = |count: &str| Some(format!("times({}, ^)", count.parse::<BigInt>().ok()?));
    match items(token.text).collect::<Vec<_>>()[..] {
        ["*"] => Some("*".to_owned()),
        [count] => ups(count),
        [count, "*"] | ["*", count] => Some(ups(count)? + " + *"),
        _ => None,
    }
}
