//! The sentences in `sentences/`. A line `== GAME KIND LABEL` gives the meaning of those below
//! it, or `refused: WORDS` for words of their error. The labels are model-labelled.

use std::path::Path;

use crate::games::{game, meant, read};

pub struct Group {
    pub game: String,
    pub kind: String,
    pub label: String,
    pub sentences: Vec<String>,
}

pub fn groups() -> Vec<Group> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sentences");
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    let text: String = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let mut groups = Vec::<Group>::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line
            .strip_prefix("== ")
            .map(|it| it.splitn(3, ' ').map(str::to_owned).collect::<Vec<_>>())
        {
            Some(heading) => {
                let [game, kind, label] = heading.try_into().unwrap();
                groups.push(Group { game, kind, label, sentences: Vec::new() });
            }
            None => groups.last_mut().unwrap().sentences.push(line.replace("\\n", "\n")),
        }
    }
    groups
}

#[test]
fn each_sentence_means_its_label_and_its_reading_reads_back() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for Group { game: name, kind, label, sentences } in groups() {
        let (game, refusal) = (game(&name), label.strip_prefix("refused: "));
        let wanted = refusal.is_none().then(|| meant(&kind, &label, &game));
        for sentence in sentences {
            count += 1;
            let fault = match read(&kind, &sentence, &game) {
                Ok(reading) if Some(&reading.meaning) != wanted.as_ref() => {
                    format!("WRONG: {}", reading.formal)
                }
                Ok(reading) => match read(&kind, &reading.words, &game) {
                    Ok(again) if again.meaning == reading.meaning => continue,
                    _ => format!("NOT READ BACK: {}", reading.words),
                },
                Err(error) => {
                    let said = format!("{}; {}", error.message(), error.help().unwrap_or_default());
                    let mut offers = said.split(['“', '”']).skip(1).step_by(2);
                    let is_read =
                        |offer: &str| offer.contains("___") || read(&kind, offer, &game).is_ok();
                    if refusal.is_some_and(|words| said.contains(words)) && offers.all(is_read) {
                        continue;
                    }
                    format!("REFUSED: {}", said.split("; try").next().unwrap())
                }
            };
            faults.push(format!("{name}: {sentence}  => {fault}"));
        }
    }
    assert!(count >= 200);
    assert!(faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults.join("\n"));
}
