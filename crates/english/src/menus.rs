//! The parts of sentences about one game, with `___` for each number. They are the same for
//! all games of one layout, so that none gives an answer away.

use crate::refusal::Wanted;
use crate::{Layout, Vocabulary};

/// A claim is a verdict, a link and a condition. A condition is a subject and a property,
/// or else one of `wholes`. A case of a strategy is "if", a condition and a move.
#[derive(Clone, Debug)]
pub struct Menus {
    pub verdicts: Vec<String>,
    pub links: Vec<String>,
    pub subjects: Vec<String>,
    pub properties: Vec<String>,
    pub wholes: Vec<String>,
    pub moves: Vec<String>,
}

const PROPERTIES: [&str; 15] = [
    "is ___",
    "is not ___",
    "is less than ___",
    "is more than ___",
    "is even",
    "is odd",
    "is prime",
    "is a perfect square",
    "is a power of ___",
    "is a multiple of ___",
    "is not a multiple of ___",
    "is ___ more than a multiple of ___",
    "is ___ less than a power of ___",
    "leaves remainder ___ or ___ when divided by ___",
    "is a Fibonacci number",
];

fn owned(all: &[&str]) -> Vec<String> {
    all.iter().map(|&it| it.to_owned()).collect()
}

pub fn menus(game: &Vocabulary) -> Menus {
    let mut verdicts = owned(&["The first player wins", "The second player wins"]);
    if !game.is_impartial {
        verdicts.extend(owned(&["Left wins, whoever starts,", "Right wins, whoever starts,"]));
    }
    verdicts.extend(game.may_draw.then(|| "The game is a draw".to_owned()));
    let (mut subjects, is_pair) = (game.numbers.clone(), game.numbers.len() == 2);
    let together = |them: &str| {
        let ways = [
            "are equal",
            "are not all equal",
            "have the same parity",
            "leave the same remainder when divided by ___",
        ];
        let each = ways.map(|way| {
            format!("the {them} {way}").replace(if is_pair { " all" } else { "  " }, "")
        });
        each.to_vec()
    };
    let mut wholes = Vec::new();
    match &game.layout {
        Layout::Board { rows_first } => {
            subjects.extend(owned(&[
                "each side",
                "at least one side",
                "exactly one side",
                "the longer side",
                "the shorter side",
            ]));
            subjects.extend(owned(&[
                "the sum of the sides",
                "the difference of the sides",
                "the number of squares",
            ]));
            wholes = together("sides");
            wholes.extend(rows_first.iter().flat_map(|_| {
                owned(&["there are more rows than columns", "there are more columns than rows"])
            }));
        }
        Layout::Word => {
            subjects = vec!["the length".to_owned()];
            let letters =
                game.letters.iter().filter(|letter| game.numbers.is_empty() && **letter != '#');
            subjects.extend(letters.map(|letter| format!("the number of \"{letter}\"")));
        }
        Layout::Piles(piles) if piles.len() < 2 => {}
        layout => {
            subjects.extend(owned(&[
                "each pile",
                "at least one pile",
                "exactly one pile",
                "no pile",
                "the largest pile",
                "the smallest pile",
                "the sum of the piles",
            ]));
            subjects.extend(is_pair.then(|| "the difference of the piles".to_owned()));
            subjects.extend(
                matches!(layout, Layout::List(_)).then(|| "the number of piles".to_owned()),
            );
            subjects.push("the nim-sum of the piles".to_owned());
            wholes = together("piles");
        }
    }
    let mut moves: Vec<String> = match (game.pile(), &game.layout) {
        (Some(_), _) => owned(&["take ___", "move to ___"]),
        _ => game.numbers.iter().map(|name| format!("take ___ from {name}")).collect(),
    };
    moves.extend(
        game.splits.then(|| "move to ___ and ___".to_owned()).filter(|_| game.pile().is_some()),
    );
    let links = owned(&["exactly when", "whenever", "only when"]);
    Menus { verdicts, links, subjects, properties: owned(&PROPERTIES), wholes, moves }
}

/// Sentences with blanks. Those that can say the most are first.
pub(crate) fn frames(game: &Vocabulary, wanted: Wanted) -> Vec<String> {
    let Menus { subjects, moves, .. } = menus(game);
    let name = subjects.first().map_or("___", String::as_str);
    let mut conditions: Vec<String> = [
        "is ___",
        "leaves remainder ___ when divided by ___",
        "is at least ___",
        "is ___ or ___",
        "is a multiple of ___",
        "is divisible by ___",
        "is of the form ___",
        "is a power of ___",
        "is between ___ and ___",
    ]
    .map(|property| format!("{name} {property}"))
    .into();
    if let Some(last) = subjects.get(1).filter(|_| game.numbers.len() > 1) {
        conditions.insert(1, format!("{name} is ___ and {last} is ___"));
    }
    match &game.layout {
        Layout::Board { .. } => conditions.insert(0, "the sides are ___".to_owned()),
        Layout::Piles(piles) if piles.len() > 1 => {
            conditions.insert(0, "the piles are ___".to_owned());
        }
        _ => {}
    }
    conditions
        .extend(subjects.iter().skip(game.numbers.len().max(1)).map(|it| format!("{it} is ___")));
    // It is the whole answer to Nim.
    conditions.retain(|it| !it.contains("nim-sum"));
    let step = moves.first().map_or("move to ___", String::as_str);
    match wanted {
        Wanted::Condition => conditions,
        Wanted::Number => vec![format!("___ * {name} + ___"), "the number of ___".to_owned()],
        Wanted::Claim => {
            let second = |it: &String| format!("the ___ player wins exactly when {it}");
            let mut all = vec![second(&conditions[0]), "the losing positions are ___".to_owned()];
            all.extend(conditions[1..].iter().map(second));
            all.push(format!("if {}, the ___ player wins; otherwise ___", conditions[0]));
            all.extend(game.is_impartial.then(|| "the Grundy value is ___".to_owned()));
            all
        }
        Wanted::Strategy => {
            let mut all = vec![
                format!("move so that {}", conditions[0]),
                format!("if {}, {step}; otherwise {step}", conditions[0]),
                format!("always {step}"),
            ];
            all.extend(conditions[1..].iter().map(|it| format!("move so that {it}")));
            all
        }
    }
}
