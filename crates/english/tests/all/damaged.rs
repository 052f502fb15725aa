//! Whatever is typed gets a reading or a clear error, and no error suggests a number.

use fastrand::Rng;
use grundy_core::{Error, ErrorKind};
use grundy_english::{menus, read_claim, read_strategy};

use crate::games::{game, read};
use crate::table::groups;

#[test]
fn shuffled_and_spliced_sentences_never_panic() {
    let groups = groups();
    let all: Vec<&str> =
        groups.iter().flat_map(|it| &it.sentences).flat_map(|it| it.split(' ')).collect();
    let strays = [
        "□",
        "¦",
        "§",
        "¶",
        "⟦",
        "⟧",
        "¿",
        "⚠",
        "↶",
        "$1",
        "~",
        "é",
        "🙂",
        "\"",
        "'",
        "(",
        "{",
        "99999999999999999999999",
    ];
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let group = &groups[rng.usize(..groups.len())];
        let mut words: Vec<&str> =
            group.sentences[rng.usize(..group.sentences.len())].split(' ').collect();
        for _ in 0..rng.usize(1..=2) {
            let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
            match rng.u8(..5) {
                0 => words.swap(at, other),
                1 => words.insert(at, strays[rng.usize(..strays.len())]),
                2 => words[at] = "",
                _ => words[at] = all[rng.usize(..all.len())],
            }
        }
        let owner = if rng.u8(..4) == 0 { &groups[rng.usize(..groups.len())] } else { group };
        let (text, game) = (words.join(" "), game(&owner.game));
        let error = match group.kind.as_str() {
            "strategy" => read_strategy(&text, &game, Error::bad_input("no formula")).err(),
            _ => read_claim(&text, &game).err(),
        };
        if let Some(error) = error {
            assert_eq!(error.kind(), ErrorKind::BadInput, "{text}");
        }
    }
}

#[test]
fn the_forms_that_are_offered_have_blanks_for_numbers() {
    for name in ["pile", "two", "board", "list"] {
        for text in ["", "banana split", "the first player wins if", "the piles are the key", "mod"]
        {
            let error = read_claim(text, &game(name)).unwrap_err();
            let help = error.help().unwrap().replace("n1", "").replace("n2", "");
            assert!(help.contains("___") && !help.contains(char::is_numeric), "{text}: {help}");
            assert!(!help.contains("equal") && !help.contains("square”"), "{text}: {help}");
        }
    }
}

#[test]
fn every_sentence_of_the_menus_is_read_and_said_back_in_words() {
    for name in ["pile", "two", "three", "wythoff", "board", "partizan", "list"] {
        let (game, all) = (game(name), menus(&game(name)));
        let pairs = all
            .subjects
            .iter()
            .flat_map(|it| all.properties.iter().map(move |does| format!("{it} {does}")));
        for (at, condition) in pairs.chain(all.wholes.iter().cloned()).enumerate() {
            let (verdict, link) =
                (&all.verdicts[at % all.verdicts.len()], &all.links[at % all.links.len()]);
            let text = format!("{verdict} {link} {condition}").replace("___", "2");
            let read = |text: &str| {
                read("claim", text, &game).unwrap_or_else(|error| panic!("{name}: {text}: {error}"))
            };
            let reading = read(&text);
            assert_eq!(read(&reading.words).meaning, reading.meaning, "{text}");
            let is_raw =
                ["%", "==", "!=", " for ", " then "].iter().any(|it| reading.words.contains(it));
            assert!(!is_raw, "{}", reading.words);
        }
    }
}

#[test]
fn a_very_long_sentence_is_refused() {
    for piece in ["n is odd and ", "n is 1 or n is odd and ", "(", "not ", "the ", "always , "] {
        for count in [35, 190, 5000] {
            let text = format!("you win if {} n is blue", piece.repeat(count));
            assert_eq!(read_claim(&text, &game("pile")).unwrap_err().kind(), ErrorKind::BadInput);
        }
    }
}
