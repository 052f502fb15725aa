//! A shell takes the quotes off its words, and expands braces. Where they mattered,
//! they are put back.

use super::cursor::{is_quote, plain, starts_word};

/// One text from the words of a command line: `hex`, `7`, `a1 d4` gives
/// `hex 7 "a1 d4"`, and `bricks`, `10^30 + 1` gives `bricks (10^30 + 1)`.
pub fn join_words(words: &[impl AsRef<str>]) -> String {
    let mut joined: Vec<String> = Vec::new();
    for word in &with_sets(words) {
        let follows_operator = joined.last().is_none_or(|last| last.ends_with(is_operator));
        joined.push(if is_awkward_path(word) {
            if word.contains('"') { format!("'{word}'") } else { format!("\"{word}\"") }
        } else if follows_operator {
            word.to_owned()
        } else {
            argument(word)
        });
    }
    joined.join(" ")
}

/// Bash makes `set=1 set=3 set=4` of `set={1,3,4}`.
fn with_sets(words: &[impl AsRef<str>]) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let name = |word| setting(word).map(|(name, _)| name);
    let runs = words.chunk_by(|one, next| name(one).is_some() && name(one) == name(next));
    runs.map(|run| match (run, name(run[0])) {
        ([_, _, ..], Some(name)) => {
            let members: Vec<_> = run.iter().map(|word| &word[name.len() + 1..]).collect();
            format!("{name}={{{}}}", members.join(", "))
        }
        _ => run[0].to_owned(),
    })
    .collect()
}

/// The two sides of `name=number`, where the number may be arithmetic.
fn setting(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, number)| {
        name.starts_with(starts_word)
            && name.chars().all(|c| starts_word(c) || c.is_ascii_digit())
            && number.starts_with(|c: char| c.is_ascii_digit())
            && number.chars().all(|c| c.is_ascii_digit() || "+-*/^%".contains(c))
    })
}

fn is_operator(c: char) -> bool {
    "+-±=<>(,".contains(plain(c))
}

fn is_awkward_path(word: &str) -> bool {
    word.to_ascii_lowercase().ends_with(".game")
        && (word.starts_with(is_quote) || word.contains(|c| " (){}[]|,+=<>*^".contains(plain(c))))
}

fn argument(word: &str) -> String {
    let is_whole = !word.is_empty() && !word.trim().contains(char::is_whitespace);
    // A directed graph's paths would be read as a comparison.
    let is_paths = word.starts_with(starts_word)
        && word.contains(['>', '→'])
        && word.chars().all(|c| c.is_alphanumeric() || "_,->→".contains(c));
    // A word of signs would be read as operators.
    if word.len() > 2 && word.chars().all(|c| "+-".contains(c)) {
        return format!("\"{word}\"");
    }
    if is_whole && !is_paths
        || word.starts_with(is_operator)
        || word.contains(|c| is_quote(c) || "{[".contains(c))
    {
        return word.to_owned();
    }
    let (name, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
    let is_numeric = |c: char| c.is_ascii_digit() || " ,x×+-*/^%()".contains(plain(c));
    if !value.contains(|c: char| c.is_ascii_digit()) || !value.chars().all(is_numeric) {
        format!("{name}\"{value}\"")
    } else if value.contains(',') || !value.contains(|c| "+-*/^%".contains(plain(c))) {
        word.to_owned()
    } else {
        format!("{name}({value})")
    }
}
