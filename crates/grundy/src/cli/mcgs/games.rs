//! MCGS's games in the position language.

use grundy_core::{Error, Result};
use grundy_expr::Argument;
use grundy_games::Entry;
use num_bigint::{BigInt, BigUint, Sign};

use super::file::Known;
use super::moves::{Notation, Places, picture_in};
use super::tokens::{Token, fractions, items};
use crate::Engine;

/// A game of a sum.
pub struct Term {
    /// In the position language, as it is before it is made impartial.
    pub plain: String,
    pub is_made_impartial: bool,
    pub notation: Notation,
    /// The same game with all that stands around it, in the form that is solved.
    pub text: String,
}

/// The sum of `terms`, in the position language.
pub fn sum_text<'a>(terms: impl IntoIterator<Item = &'a str>) -> String {
    let terms: Vec<_> = terms.into_iter().collect();
    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
}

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
                Err(title.fault("a section names one game", help))
            }
        }
    }

    /// One game of this section.
    pub fn term(&self, token: Token, engine: &mut Engine) -> Result<Known<Term>> {
        let found = match self.on_a_board(token, engine)? {
            None => self.of_numbers(token)?,
            found => found,
        };
        let Some((plain, notation)) = found else {
            let prefix = if self.is_impartial { "impartial " } else { "" };
            return Ok(Err(format!("the game `{prefix}{}`", self.game.escape_debug())));
        };
        let is_made_impartial =
            self.is_impartial && !matches!(self.game.as_str(), "cram" | "kayles" | "nimber");
        let text = match is_made_impartial {
            true => as_a_pile(&plain).unwrap_or_else(|| format!("impartial({plain})")),
            false => plain.clone(),
        };
        Ok(Ok(Term { plain, is_made_impartial, notation, text }))
    }

    fn on_a_board(&self, token: Token, engine: &mut Engine) -> Result<Option<(String, Notation)>> {
        use Notation::{Cells, Fission, Rewritten, Sheep, Stone, Toppling};
        use Places::{Grid, Strip};
        let listed =
            |name| built(grundy_games::find(name).expect("it is listed"), token.text, token);
        let (text, notation) = match self.game.as_str() {
            name @ ("amazons" | "clobber" | "cram" | "domineering") => (listed(name), Cells(Grid)),
            "clobber_1xn" => (listed("clobber"), Cells(Strip)),
            "nogo" => (listed("nogo"), Stone(Grid)),
            "nogo_1xn" => (listed("nogo"), Stone(Strip)),
            "toppling_dominoes" => (listed("toppling"), Toppling),
            "sheep" => (built(&grundy_games::mcgs::SHEEP, token.text, token), Sheep),
            "cannibal_clobber" => {
                (ruled("mcgs-cannibal-clobber", token, "", engine), Rewritten(Grid))
            }
            "elephants" => (ruled("mcgs-elephants", token, "", engine), Rewritten(Strip)),
            "fission" => (ruled("mcgs-fission", token, "", engine), Fission),
            "gen_king_dirt" => (kings(token, engine), Rewritten(Grid)),
            "gen_toads" => return toads(token, engine).map(Some),
            _ => return Ok(None),
        };
        Ok(Some((text?, notation)))
    }

    fn of_numbers(&self, token: Token) -> Result<Option<(String, Notation)>> {
        let natural = || token.text.trim().parse::<BigUint>().ok();
        let number = || fractions(token.text).map(|[number]| format!("({number})"));
        let (text, notation, form) = match self.game.as_str() {
            "kayles" => (
                natural().map(|pins| format!("kayles({pins})")),
                Notation::Kayles,
                "a natural number",
            ),
            "nimber" => {
                (natural().map(|size| format!("*{size}")), Notation::Nimber, "a natural number")
            }
            "integer_game" => (number(), Notation::Sided(["INT"; 2]), "a number such as -3"),
            "dyadic_rational" => {
                (number(), Notation::Sided(["DEC", "INC"]), "a number such as -3/4")
            }
            "switch_game" => (
                fractions(token.text).map(|[left, right]| format!("{{{left}|{right}}}")),
                Notation::Sided(["SWITCH_L", "SWITCH_R"]),
                "two numbers, such as (2, -3/4)",
            ),
            "up_star" => (
                up_star(token),
                Notation::UpStar,
                "a number of ups, a star or both, such as (-2 *)",
            ),
            _ => return Ok(None),
        };
        let message = format!("this is no position of `{}`", self.game);
        let text = text.ok_or_else(|| token.fault(&message, &format!("write {form}")))?;
        Ok(Some((text, notation)))
    }
}

/// A game that is written in Rust.
fn built(entry: &Entry, picture: &str, token: Token) -> Result<String> {
    match entry.build(&[Argument::quoted(picture, token.span)], token.span) {
        // Its cases are unsettled, and the others are still run.
        Err(error) if error.is_limit() => Ok(format!("{}(\"{picture}\")", entry.name)),
        board => Ok(board?.text()),
    }
}

/// A game of a rule file. `settings` follow its picture.
fn ruled(name: &str, picture: Token, settings: &str, engine: &mut Engine) -> Result<String> {
    if picture.text.trim().is_empty() {
        return Ok("0".to_owned());
    }
    if picture.text.contains(['"', '“', '”']) {
        return Err(picture.fault("a picture has no quotation marks", "leave them out"));
    }
    let (text, budget) = (format!("{name}(\"{}\"{settings})", picture.text), engine.limits.start());
    let read = || engine.read(&text, false, &budget)?.0.text(&mut engine.arena, &budget);
    match budget.watch(read) {
        Err(error) if error.is_limit() => Ok(text),
        Err(error) => {
            let placed = Error::bad_input(error.message()).at(picture.span);
            Err(error.help().into_iter().fold(placed, Error::with_help))
        }
        text => text,
    }
}

/// The numbers before the colon, and the picture after it.
fn parameters<const COUNT: usize>(token: Token) -> Option<([u32; COUNT], Token)> {
    let (numbers, picture) = token.text.split_once(':')?;
    let numbers: Option<Vec<u32>> = items(numbers).map(|item| item.parse().ok()).collect();
    Some((numbers?.try_into().ok()?, token.part(picture)))
}

fn toads(token: Token, engine: &mut Engine) -> Result<(String, Notation)> {
    match parameters(token) {
        // Toads and Frogs has steps and hops of one cell.
        Some(([1, 1, 1, 0], strip)) => {
            let entry = grundy_games::find("toads-and-frogs").expect("it is listed");
            let animals = strip.text.replace(['X', 'x'], "T").replace(['O', 'o'], "F");
            Ok((built(entry, &animals, strip)?, Notation::Cells(Places::Strip)))
        }
        Some(([least, most, jump, friendly @ (0 | 1)], strip)) if (1..=most).contains(&least) => {
            let settings = format!(
                ", min_slide={least}, max_slide={most}, max_jump={jump}, friendly={friendly}"
            );
            Ok((
                ruled("mcgs-gen-toads", strip, &settings, engine)?,
                Notation::Rewritten(Places::Strip),
            ))
        }
        _ => Err(token.fault(
            "this is no position of `gen_toads`",
            "write the least slide, from 1; the longest slide; the longest jump; and 1 if friends \
             may be jumped, or else 0; as in 1,2,1,0:XX..OO",
        )),
    }
}

/// MCGS counts the kings that are still to be placed, and the rule file counts them all.
fn kings(token: Token, engine: &mut Engine) -> Result<String> {
    let Some(([black, white, must @ (0 | 1)], board)) = parameters(token) else {
        return Err(token.fault(
            "this is no position of `gen_king_dirt`",
            "write how many kings each player has yet to place; and 1 if that comes first, or \
             else 0; as in 1,1,0:X..|..O",
        ));
    };
    let [left, right] = [(black, ['X', 'x']), (white, ['O', 'o'])]
        .map(|(unplaced, king)| u64::from(unplaced) + board.text.matches(king).count() as u64);
    let settings = format!(", left_kings={left}, right_kings={right}, must_place={must}");
    ruled("mcgs-gen-king-dirt", board, &settings, engine)
}

/// Played impartially, a move in a row of like cannibals takes away any one that has a
/// neighbour. That leaves one row or two, and never none: it is the octal game 0.6. Rows far
/// longer than a rule file's bitboards are then solved.
fn as_a_pile(plain: &str) -> Option<String> {
    let row = picture_in(plain);
    let is_alike = ['X', 'O'].iter().any(|&stone| row.chars().all(|letter| letter == stone));
    (plain.starts_with("mcgs-cannibal-clobber(\"") && is_alike)
        .then(|| format!("octal({}, code=\"0.6\")", row.len()))
}

/// As one value, and not as a sum, which has other moves.
fn up_star(token: Token) -> Option<String> {
    let (ups, star): (BigInt, _) = match items(token.text).collect::<Vec<_>>()[..] {
        ["*"] => (BigInt::ZERO, "*"),
        [ups] => (ups.parse().ok()?, ""),
        [ups, "*"] | ["*", ups] => (ups.parse().ok()?, "*"),
        _ => return None,
    };
    Some(match ups.sign() {
        Sign::Plus => format!("^{ups}{star}"),
        Sign::Minus => format!("v{}{star}", ups.magnitude()),
        Sign::NoSign if star.is_empty() => "0".to_owned(),
        Sign::NoSign => star.to_owned(),
    })
}
