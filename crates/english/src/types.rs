//! Sets of the types of position.

use crate::Vocabulary;

/// Each type, with how it goes for Left and for Right moving first, and in words.
const TYPES: [(&str, [&str; 2], &str); 9] = [
    ("P", ["loses", "loses"], "the second player wins"),
    ("N", ["wins", "wins"], "the first player wins"),
    ("L", ["wins", "loses"], "Left wins, whoever starts,"),
    ("R", ["loses", "wins"], "Right wins, whoever starts,"),
    ("D", ["draws", "draws"], "the game is a draw"),
    ("NHat", ["wins", "draws"], "Left wins moving first and draws moving second"),
    ("NCheck", ["draws", "wins"], "Right wins moving first and draws moving second"),
    ("PHat", ["draws", "loses"], "Left wins moving second and draws moving first"),
    ("PCheck", ["loses", "draws"], "Right wins moving second and draws moving first"),
];

/// The type that a word of the claim language names.
pub(crate) fn named(is_next: &mut dyn FnMut(&str) -> bool) -> Option<&'static str> {
    let names = TYPES.iter().map(|it| (it.0, it.0)).chain([("losing", "P"), ("winning", "N")]);
    names.into_iter().find(|(word, _)| is_next(word)).map(|(_, name)| name)
}

/// The type in which the winner of `types` loses.
pub(crate) fn beaten(types: &str) -> Option<String> {
    let pairs = [("P", "N"), ("N", "P"), ("L", "R"), ("R", "L")];
    let other = pairs.iter().find(|pair| pair.0 == types).map(|pair| pair.1);
    other.or(types.strip_prefix('!')).map(str::to_owned)
}

/// Some types, as the grammar gives them: `P`, `!P`, or `L wins first`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Types {
    is_denied: bool,
    text: String,
}

impl Types {
    pub fn new(meaning: &str) -> Self {
        let text = meaning.trim_start_matches('!');
        Self { is_denied: (meaning.len() - text.len()) % 2 == 1, text: text.to_owned() }
    }

    pub fn denied(&self) -> Self {
        Self { is_denied: !self.is_denied, text: self.text.clone() }
    }

    /// The one type that is named, and whether it is denied.
    pub fn single(&self) -> Option<(&'static str, bool)> {
        let mut all = TYPES.iter().filter(|it| self.has(it) != self.is_denied);
        all.next().filter(|_| all.next().is_none()).map(|it| (it.0, self.is_denied))
    }

    fn has(&self, (name, firsts, _): &(&str, [&str; 2], &str)) -> bool {
        let words: Vec<&str> = self.text.split(' ').collect();
        let fares = |said: &[&str]| {
            let starter = usize::from((words[0] == "L") != (said[1] == "first"));
            match (said[1], said[0]) {
                ("second", "wins") => firsts[starter] == "loses",
                ("second", "loses") => firsts[starter] == "wins",
                (_, result) => firsts[starter] == result,
            }
        };
        let is_named =
            if words.len() == 1 { self.text == *name } else { words[1..].chunks(2).all(fares) };
        is_named != self.is_denied
    }

    /// Those of them that the game can have.
    pub fn within(&self, game: &Vocabulary) -> Vec<&'static str> {
        let all = game.types();
        TYPES.iter().filter(|it| all.contains(&it.0) && self.has(it)).map(|it| it.0).collect()
    }

    /// The same, with no "not" where the game has just one other type.
    pub fn plainly(self, game: &Vocabulary) -> Self {
        match (&self.within(game)[..], self.single()) {
            ([only], Some((_, true)) | None) => Self::new(only),
            _ => self,
        }
    }

    /// In words, of every position.
    pub fn always(&self) -> String {
        let words = self.words();
        match (words.split_once("does not "), self.is_denied) {
            (Some((who, rest)), _) => {
                let (verb, turn) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
                format!("{who}never {verb}s{turn}")
            }
            (None, true) if self.text == "D" => words.replace("is not", "is never"),
            (None, true) => format!("no position is of type {}", self.text),
            (None, false) => format!("{words} from every position"),
        }
    }

    pub fn words(&self) -> String {
        let words: Vec<&str> = self.text.split(' ').collect();
        let side = if words[0] == "L" { "Left" } else { "Right" };
        match (self.single(), &words[..]) {
            (Some((name, is_denied)), _) => {
                let own = TYPES.iter().find(|it| it.0 == name).map_or("", |it| it.2);
                match (is_denied, name) {
                    (false, _) => own.to_owned(),
                    (true, "P" | "N") => own.replace("wins", "does not win"),
                    (true, "D") => own.replace("is", "is not"),
                    (true, _) => format!("the position is not of type {name}"),
                }
            }
            (None, [_, verb, turn, ..]) if self.is_denied => {
                format!("{side} does not {} moving {turn}", verb.trim_end_matches('s'))
            }
            (None, [_, verb, turn, ..]) => format!("{side} {verb} moving {turn}"),
            _ => self.text.clone(),
        }
    }
}

impl Vocabulary {
    /// Those that its positions can have.
    pub fn types(&self) -> Vec<&'static str> {
        let is_possible = |(_, firsts, _): &&(&str, [&str; 2], &str)| {
            (self.may_draw || !firsts.contains(&"draws"))
                && (!self.is_impartial || firsts[0] == firsts[1])
        };
        TYPES.iter().filter(is_possible).map(|it| it.0).collect()
    }
}
