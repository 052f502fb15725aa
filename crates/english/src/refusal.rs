//! Choosing a sentence's one reading, or saying why it has none or two. No message has a
//! number or a property of its own, which might be the answer.

use grundy_core::text::{list, nearest};
use grundy_core::{Error, Result, Span};
use grundy_expr::is_reserved;
use grundy_expr::term::Type;

use crate::actions::REFUSAL;
use crate::formula::{finished, names_in};
use crate::menus::frames;
use crate::parser::Sentence;
use crate::{Reading, grammar, say};

const TWO_WAYS: &str = "this can be read in two ways";
const FRAMES_SHOWN: usize = 3;
/// Past this, the rest of the readings are not compared.
const MOST_READINGS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Claim,
    Condition,
    Number,
    Strategy,
}

fn quoted(all: &[String]) -> String {
    list(&all.iter().map(|it| format!("“{it}”")).collect::<Vec<_>>(), "or")
}

fn two_ways(readings: impl IntoIterator<Item = String>) -> Error {
    let readings: Vec<String> = readings.into_iter().collect();
    Error::bad_input(TWO_WAYS)
        .with_help(format!("write the one that you mean: {}", quoted(&readings)))
}

/// `formal` is why the text is not in the claim language.
pub(crate) fn the_reading<T>(
    sentence: &mut Sentence,
    wanted: Wanted,
    formal: Option<Error>,
    read: &dyn Fn(&str) -> Result<Reading<T>>,
    agree: &dyn Fn(&T, &T) -> bool,
) -> Result<Reading<T>> {
    let as_list = by_any_name(sentence, wanted, formal.clone(), read, agree);
    let Some(mut joined) = sentence.with_numbers_joined() else { return as_list };
    let is_open = |error: &Error| error.is_limit() || error.message() == TWO_WAYS;
    match (by_any_name(&mut joined, wanted, formal, read, agree), as_list) {
        (Ok(number), Ok(list)) if !agree(&number.meaning, &list.meaning) => {
            Err(two_ways([number.words, list.words]))
        }
        (Err(error), _) | (_, Err(error)) if is_open(&error) => Err(error),
        (as_number, as_list) => as_number.or(as_list),
    }
}

fn by_any_name<T>(
    sentence: &mut Sentence,
    wanted: Wanted,
    formal: Option<Error>,
    read: &dyn Fn(&str) -> Result<Reading<T>>,
    agree: &dyn Fn(&T, &T) -> bool,
) -> Result<Reading<T>> {
    let formal = formal.filter(|_| sentence.is_formula());
    // In a program's notation, a stray letter is more likely a slip than "some number".
    let is_slip = |error: &&Error| {
        sentence.text.contains("==") && unknown_name(error).is_some_and(|name| name != "k")
    };
    if let Some(slip) = formal.as_ref().filter(is_slip) {
        return Err(slip.clone());
    }
    let may_rename = formal.is_none();
    match as_written(sentence, wanted, formal, read, agree) {
        // Whatever the rules call a game's one number, people call it n.
        Err(error) if may_rename && unknown_name(&error) == Some("n") => sentence
            .with_pile_called("n")
            .and_then(|mut renamed| as_written(&mut renamed, wanted, None, read, agree).ok())
            .ok_or(error),
        reading => reading,
    }
}

fn unknown_name(error: &Error) -> Option<&str> {
    error.message().strip_prefix("unknown name `")?.strip_suffix('`')
}

fn as_written<T>(
    sentence: &mut Sentence,
    wanted: Wanted,
    formal: Option<Error>,
    read: &dyn Fn(&str) -> Result<Reading<T>>,
    agree: &dyn Fn(&T, &T) -> bool,
) -> Result<Reading<T>> {
    let symbol = match wanted {
        Wanted::Claim => "claim",
        Wanted::Condition => "bare-condition",
        Wanted::Number => "bare-number",
        Wanted::Strategy => "strategy",
    };
    let (mut meanings, mut readings, mut fault) = (Vec::new(), Vec::<Reading<T>>::new(), None);
    // A sentence that is well formed as it stands is not read in any other way.
    for is_loose in [false, true] {
        if is_loose {
            if !readings.is_empty() || meanings.iter().any(|it: &String| it.contains(REFUSAL)) {
                break;
            }
            sentence.loosen()?;
        }
        meanings = match (sentence.meanings(symbol), &formal) {
            (Err(long), Some(formal)) if !long.is_limit() => return Err(formal.clone()),
            (meanings, _) => meanings?,
        };
        for meaning in meanings.iter().filter(|it| !it.contains(REFUSAL)).take(MOST_READINGS) {
            match read(meaning) {
                Ok(reading) => readings.push(reading),
                Err(limit) if limit.is_limit() => return Err(limit),
                Err(error) => fault = fault.or(sentence.told(&error)),
            }
        }
    }
    readings.sort_by_key(|reading| reading.formal.len());
    let mut readings = readings.into_iter();
    let Some(first) = readings.next() else {
        let named = meanings.iter().find_map(|it| it.split_once(REFUSAL)).map(|it| named(it.1));
        let error = named.or(formal).or(fault);
        return Err(error.map_or_else(|| sentence.not_understood(wanted), Ok)?);
    };
    let differs =
        |it: &Reading<T>| it.formal != first.formal && !agree(&first.meaning, &it.meaning);
    match readings.find(differs) {
        None if meanings.len() <= MOST_READINGS => Ok(first),
        other => Err(two_ways([Some(first), other].into_iter().flatten().map(|it| it.words))),
    }
}

/// The message that the grammar names.
fn named(name: &str) -> Error {
    let (message, help) = match names_in(name).first().copied() {
        Some("series") => (
            "it is not plain how this list goes on",
            "give more of its numbers, or say in words which numbers they are",
        ),
        Some("which") => (
            "a strategy must say which positions those are",
            "describe them, as in “move so that ___”",
        ),
        Some("start") => (
            "this does not say which number is the first",
            "write “every ___ number, starting from ___”",
        ),
        Some("fallback") => (
            "a case cannot ask whether a move is possible",
            "a strategy is needed only where you can win, so leave out the last case; or say where each move is made, as in “if ___, take ___”",
        ),
        Some("remainder") => (
            "this does not say what to divide by",
            "write “take the remainder when divided by ___”",
        ),
        _ => ("this does not say how many that is", "give a number or a formula, as in “take ___”"),
    };
    Error::bad_input(message).with_help(help)
}

impl Sentence<'_> {
    /// Whether it has no word of English, so that it was meant as a formula.
    fn is_formula(&self) -> bool {
        let (words, game) = (grammar::words(), self.game);
        let opening = ["p", "n", "l", "r", "d", "winning", "losing", "value", "only"];
        let is_english = |(at, token): (usize, &crate::tokens::Token)| {
            let word = token.word.as_str();
            token.is_word()
                && word.len() > 1
                && (words.contains(&word)
                    || self.tokens.get(at + 1).is_some_and(|it| {
                        it.is_word() && !is_reserved(&it.word) && game.name(&it.typed).is_none()
                    }))
                && !(is_reserved(word)
                    || at < 4 && opening.contains(&word)
                    || self.word(at + 1) == "(")
                && game.name(&token.typed).is_none()
                && game.scope.find(&token.typed).is_none()
                && game.layout != crate::Layout::List(token.typed.clone())
        };
        !self.tokens.is_empty() && !self.tokens.iter().enumerate().any(is_english)
    }

    /// An error in a reading, placed in the sentence, if it is one that a writer can act on.
    fn told(&self, error: &Error) -> Option<Error> {
        let (message, name) = (error.message(), unknown_name(error));
        let told = Error::bad_input(message).with_help(error.help()?);
        match self.tokens.iter().find(|token| Some(&*token.word) == name) {
            // "A" and "I" are more likely words.
            Some(token) if !matches!(&*token.word, "a" | "i") || !self.word_follows(token.span) => {
                Some(told.at(token.span).locate(self.text, None))
            }
            _ => (name.is_none() && error.clone().locate(" ", None).place().is_none())
                .then_some(told),
        }
    }

    fn word_follows(&self, span: Span) -> bool {
        let next = self.tokens.iter().find(|token| token.span.start >= span.end);
        next.is_some_and(|next| next.is_word() && !matches!(&*next.word, "is" | "and" | "or"))
    }

    fn not_understood(&mut self, wanted: Wanted) -> Result<Error> {
        let at = self.furthest;
        let has = |words: &[&str]| self.tokens.iter().any(|token| words.contains(&&*token.word));
        let looks_back = has(&["copy", "mirror", "mimic", "imitate", "repeat", "opposite", "took"])
            || has(&["opponent", "they", "he", "she"])
                && has(&["takes", "does", "did", "whatever", "take", "removes"])
                && has(&["if", "whatever", "what", "when", "as"])
                && !has(&["are", "have"]);
        let frames = self.nearest_frames(wanted);
        if wanted == Wanted::Strategy && looks_back {
            return Ok(Error::bad_input(
                "a strategy here sees only the position, and not the opponent's last move",
            )
            .with_help(format!("say what your answer leaves, as in {frames}")));
        }
        if wanted == Wanted::Claim && self.is_of_some() {
            return Ok(Error::bad_input(
                "this may speak of only some positions, and does not say of which",
            )
            .with_help(format!("say who wins each position that you name, as in {frames}")));
        }
        if wanted == Wanted::Claim
            && let Some(half) = self
                .meanings("half-claim")?
                .iter()
                .find_map(|it| finished(it, Type::CONDITION, self.game).ok())
            && half != true.into()
        {
            let positions = say::clause(&half, self.game);
            let both = ["first", "second"]
                .map(|who| format!("the {who} player wins exactly when {positions}"));
            return Ok(Error::bad_input("this says which positions, but not who wins them")
                .with_help(format!("write {}", quoted(&both))));
        }
        let words = grammar::words();
        let is_unknown = |token: &&crate::tokens::Token| {
            token.is_word()
                && token.word.len() > 1
                && !words.contains(&&*token.word)
                && self.game.name(&token.typed).is_none()
        };
        let typed =
            |span: Span| self.text[span.start..span.end].chars().take(30).collect::<String>();
        let unknown = self.tokens.get(at).filter(is_unknown);
        let (message, span) = match (unknown, self.tokens.get(at)) {
            (Some(token), _) => {
                let known = words.iter().copied().chain(self.game.names());
                let near = nearest(
                    &token.word,
                    known.filter(|it| {
                        it.len() > 2
                            && token.word.chars().filter(|&c| !it.contains(c)).count() < 2
                            && it.len().abs_diff(token.word.len()) < 2
                            && it.starts_with(&token.word[..token.word.ceil_char_boundary(1)])
                    }),
                );
                let guess = near
                    .first()
                    .map(|near| format!("; did you mean `{near}`?"))
                    .unwrap_or_default();
                (
                    format!("grundy does not know the word `{}`{guess}", typed(token.span)),
                    token.span,
                )
            }
            (_, Some(token)) => (
                format!("grundy cannot follow the sentence from `{}` on", typed(token.span)),
                token.span,
            ),
            (_, None) => {
                let end = self.text.trim_end().len();
                ("the sentence is not complete".to_owned(), Span::new(end, end))
            }
        };
        Ok(Error::bad_input(message)
            .with_help(format!("try {frames}"))
            .at(span)
            .locate(self.text, None))
    }

    /// "Sometimes wins", "does not always win", "not every even number loses".
    fn is_of_some(&self) -> bool {
        let says_so = |at: usize| match (self.word(at), self.word(at + 1)) {
            ("sometimes" | "usually" | "mostly", _) | ("not", "always" | "necessarily") => true,
            ("not", "win" | "lose") => self.is_all_next(at + 2),
            ("some", _) | ("not", "all" | "every") => at == 0,
            _ => false,
        };
        (0..self.tokens.len()).any(says_so)
    }

    /// Those that share the most words with the sentence.
    fn nearest_frames(&self, wanted: Wanted) -> String {
        let mut frames = frames(self.game, wanted);
        let common = [
            "the", "is", "a", "of", "if", "when", "exactly", "player", "wins", "first", "second",
            "are", "and",
        ];
        let stem = |word: &str| word.chars().take(5).collect::<String>().to_lowercase();
        let own: Vec<String> = self.tokens.iter().map(|token| stem(&token.word)).collect();
        let shared = |frame: &String| {
            let words =
                names_in(frame).into_iter().filter(|word| word.len() > 2 && !common.contains(word));
            words.filter(|word| own.contains(&stem(word))).count()
        };
        frames.sort_by_key(|frame| std::cmp::Reverse(shared(frame)));
        quoted(&frames[..FRAMES_SHOWN.min(frames.len())])
    }
}
