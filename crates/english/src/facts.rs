//! The symbols with a colon. They read no word, but say what the game has, what stands
//! nearby, or what has been said before. One that does not hold refuses its rule.

use grundy_core::Result;

use crate::actions::{LETTER, LIST, joined};
use crate::parser::Sentence;
use crate::tokens::Token;
use crate::{Layout, grammar};

fn when(holds: bool) -> Option<String> {
    holds.then(String::new)
}

impl Sentence<'_> {
    pub(crate) fn fact(&mut self, fact: &str, at: usize) -> Result<Option<String>> {
        Ok(match fact {
            "said-player" => self.players(at)?.pop(),
            "no-player" => when(self.players(at)?.is_empty()),
            "only-player" => {
                let mut all = self.players(at)?;
                all.dedup();
                all.pop().filter(|_| all.is_empty())
            }
            // In "the second player wins if …, and loses if …", it is not the position that loses.
            "own-subject" => {
                when(!self.is_verb_next(at) || self.players(at)?.last().is_none_or(|it| it == "N"))
            }
            "said-mover" => {
                let all = self.players(at)?;
                when(!all.is_empty() && all.iter().all(|it| it == "N"))
            }
            "said-place" => self.said_place(at)?,
            "later-ranges" => Some(self.later_ranges(at)?),
            _ => self.of_words(fact, at).unwrap_or_else(|| self.of_game(fact)),
        })
    }

    fn of_game(&self, fact: &str) -> Option<String> {
        let game = self.game;
        let numbers = (game.numbers.len() > 1).then(|| joined(&game.numbers));
        let list = match &game.layout {
            Layout::List(name) => Some(format!("{LIST}{name}")),
            _ => None,
        };
        let side = |is_rows: bool| match game.layout {
            Layout::Board { rows_first: Some(first) } => {
                Some(game.numbers[usize::from(first != is_rows)].clone())
            }
            _ => None,
        };
        match (fact, &game.layout) {
            ("pile", _) => game.pile().map(str::to_owned),
            ("piles", Layout::Piles(piles)) => (piles.len() > 1).then(|| joined(piles)),
            ("piles", Layout::Board { rows_first: None }) | ("numbers", _) => numbers,
            ("all", Layout::Piles(piles)) => Some(joined(piles)),
            ("piles" | "list" | "all", _) => list,
            ("whole" | "plural", Layout::Piles(piles)) if piles.len() > 1 => Some(joined(piles)),
            ("whole" | "plural", _) => list.or(numbers),
            ("pair", _) => numbers.filter(|_| game.numbers.len() == 2 && list.is_none()),
            ("sides", layout) => numbers.filter(|_| matches!(layout, Layout::Board { .. })),
            ("rows", _) => side(true),
            ("cols", _) => side(false),
            ("length", layout) => (*layout == Layout::Word).then(|| "cols".to_owned()),
            ("no-board", _) => when(side(true).is_none()),
            ("impartial", _) => when(game.is_impartial),
            ("splits", _) => when(game.splits && game.pile().is_some()),
            _ => unreachable!("the grammar has no fact {fact}"),
        }
    }

    /// `None` if the fact is not about the sentence.
    fn of_words(&self, fact: &str, at: usize) -> Option<Option<String>> {
        let (before, next) =
            (at.checked_sub(1).map(|before| &self.tokens[before]), self.tokens.get(at));
        let is_name = next.is_some_and(|next| self.game.name(&next.typed).is_some());
        let said = |phrases: &[&str]| self.count(phrases, at) > 0;
        let nots = || self.count(&["not", "!=", "∤", "no", "non"], at);
        Some(when(match fact {
            "modulus" => return Some(self.modulus(at)),
            "said-remainder" => {
                return Some(self.modulus(at).filter(|_| self.is_about_remainder(at)));
            }
            "no-modulus" => self.modulus(at).is_none(),
            "touching" => before.zip(next).is_some_and(|(before, next)| {
                before.span.end == next.span.start && !next.is_numeral() && next.word != ","
            }),
            "after-word" => before.is_some_and(|before| !before.is_numeral()),
            "capital" => before.is_some_and(|before| {
                before.typed != before.word && self.game.name(&before.typed).is_none()
            }),
            // A game may be called "Never Even", but those words cannot be passed over.
            "after-proper-name" => before.is_some_and(|before| {
                matches!(&*before.word, "nim" | "game" | "play" | "version" | "rules")
                    || !grammar::words().contains(&&*before.word)
            }),
            "one-letter" => {
                matches!(self.letters(at)[..], [.., a, b] if a.word == b.word)
            }
            "word-next" => next.is_some_and(|next| next.is_word()),
            "letter-next" => self.word(at).len() == 1 && !is_name,
            "no-name" => self.game.pile().is_some() || !is_name,
            // Where moves split a pile, "leave 2 and 3" gives the parts.
            "no-parts" => !(self.game.splits && said(&["move to", "leave"])),
            "not-each" => self.word(at) != "each",
            "games-next" => {
                matches!(self.word(at + 1), "game" | "games" | "position" | "positions")
            }
            // After "not", words such as "always" matter.
            "not-denied" => {
                !(at.saturating_sub(2)..at).any(|it| matches!(self.word(it), "not" | "never"))
            }
            "no-all-next" => !self.is_all_next(at),
            "no-not" => nots() == 0,
            "one-not" => nots() == 1,
            "denied-verdict" => nots() == 1 && said(&["not win"]),
            "said-cannot" => said(&["not win"]),
            "said-wins" => !said(&[
                "lose",
                "loses",
                "losing",
                "loss",
                "loser",
                "never",
                "not win",
                "no winning",
            ]),
            "said-must" => said(&["must", "necessary", "needs", "need", "has to", "have to"]),
            "said-necessary" => said(&["necessary"]),
            "said-possible" => said(&["you can", "possible"]),
            "said-take" => said(&["take", "remove"]),
            "said-nim-sum" => said(&["nim sum", "nimsum", "xor"]),
            _ => return None,
        }))
    }

    /// The letters before `end` that are no names in the game.
    fn letters(&self, end: usize) -> Vec<&Token> {
        let is_letter =
            |it: &&Token| it.is_word() && it.word.len() == 1 && self.game.name(&it.typed).is_none();
        self.tokens[..end].iter().filter(is_letter).collect()
    }

    /// The ranges that the sentence goes on to give to later uses of its letters: in "3k + 1 or
    /// 3k + 2 for some positive k", the range is that of both. They have no [`LETTER`] sign.
    fn later_ranges(&mut self, at: usize) -> Result<String> {
        let (furthest, mut all) = (self.furthest, Vec::new());
        for start in at..self.tokens.len() {
            if matches!(self.word(start), "." | ";" | "!") {
                break;
            }
            let ranges = self.parse("stated-range", start)?;
            let Some((range, _)) = ranges.iter().max_by_key(|it| it.1) else { continue };
            let range = range.trim_start_matches(LETTER);
            let Some((letter, _)) = range.split_once('=') else { continue };
            // "Except for k >= 3" and "a board with k >= 2 or …" are conditions, and no ranges.
            let is_shared = (at..start).any(|at| self.word(at) == letter)
                && !matches!(
                    self.word(start - 1),
                    "except" | "save" | "not" | "and" | "or" | "but"
                );
            all.push(if is_shared { range.to_owned() } else { format!("{letter}=0") });
        }
        self.furthest = furthest;
        Ok(joined(&all))
    }

    /// How often one of `phrases` starts before `end`.
    fn count(&self, phrases: &[&str], end: usize) -> usize {
        let starts =
            |phrase: &str, at| phrase.split(' ').zip(at..).all(|(word, at)| self.word(at) == word);
        (0..end).filter(|&at| phrases.iter().any(|phrase| starts(phrase, at))).count()
    }

    /// Those who have been said to win or to lose, each by the type that they win.
    fn players(&mut self, end: usize) -> Result<Vec<String>> {
        let (mut all, mut at) = (Vec::new(), 0);
        while at < end {
            let found = self.parse("acting", at)?;
            let found = found.iter().filter(|it| it.1 <= end).max_by_key(|it| it.1);
            all.extend(found.map(|it| it.0.clone()));
            at = found.map_or(at + 1, |it| it.1);
        }
        Ok(all)
    }

    /// After a denial, "from every position" may mean from none, or not from all.
    pub(crate) fn is_all_next(&self, at: usize) -> bool {
        let is_slight = |at: &usize| {
            matches!(self.word(*at), "," | "at" | "on" | "from" | "in" | "for" | "with")
        };
        let next = self.word(at + (at..).take_while(is_slight).count());
        matches!(next, "all" | "every" | "each" | "always" | "everywhere")
    }

    fn is_verb_next(&self, at: usize) -> bool {
        let is_slight = |at: &usize| {
            matches!(self.word(*at), "is" | "are" | "will" | "always" | "not" | "then" | ",")
        };
        let verb = self.word(at + (at..).take_while(is_slight).count());
        matches!(verb, "win" | "wins" | "winning" | "lose" | "loses" | "losing")
    }

    /// The pile that the last "if" speaks of first, for the "it" of that case's move.
    fn said_place(&mut self, end: usize) -> Result<Option<String>> {
        let Some(from) = (1..end).rfind(|&at| matches!(self.word(at - 1), "if" | "when")) else {
            return Ok(None);
        };
        let place = self.parse("place", from)?.iter().max_by_key(|it| it.1).cloned();
        let name = self.game.name(&self.tokens[from].typed).map(|name| (name.to_owned(), from + 1));
        let is_alone = |next| {
            !matches!(
                self.word(next),
                "+" | "-" | "*" | "and" | "xor" | "," | "or" | "plus" | "minus"
            )
        };
        Ok(name.or(place).filter(|it| is_alone(it.1)).map(|it| it.0))
    }

    /// After "the remainder is 1", "it is 2" is not about the pile.
    pub(crate) fn is_it_the_pile(&self, at: usize) -> bool {
        let others = ["remainder", "mod", "modulo", "%", "digit", "digits", "+", "-", "/", "value"];
        self.word(at) == "it"
            && (matches!(self.word(at + 1), "leaves" | "gives" | "has")
                || self.count(&others, at) == 0)
    }

    /// "n mod 3 is …" or "the remainder is …", after which "it" is that remainder.
    fn is_about_remainder(&self, end: usize) -> bool {
        let is_subject = |at: usize| {
            matches!(self.word(at), "mod" | "modulo" | "%")
                && matches!(self.word(at + 2), "is" | "=" | "==" | "equals")
        };
        (0..end).any(is_subject) || self.count(&["the remainder"], end) > 0
    }

    /// The one number that the pile has been divided by so far, for "the remainder".
    fn modulus(&self, end: usize) -> Option<String> {
        let divides = |at: &usize| match self.word(at - 1) {
            "mod" | "modulo" | "%" | "by" => true,
            "of" => *at > 1 && self.word(at - 2).starts_with("multiple"),
            _ => false,
        };
        if !(1..self.tokens.len()).any(|at| divides(&at)) {
            return self.game.modulus.clone();
        }
        let is_plain = self.count(&["+", "-", "*", "/", "^", "plus", "minus"], end) == 0;
        let mut all = (1..end).filter(divides).map(|at| &self.tokens[at]);
        let first = all.next().filter(|first| first.is_numeral() && is_plain)?;
        all.all(|other| other.word == first.word).then(|| first.word.clone())
    }
}
