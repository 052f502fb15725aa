//! Names and phrases, as people type and read them.

/// A game's name as it is compared: case, `-` and `_` are ignored.
pub fn fold_name(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_')).flat_map(char::to_lowercase).collect()
}

/// Up to three of `known` that `name` may be a slip for, the nearest first.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name: String = fold_name(name).chars().take(64).collect();
    let allowed = name.chars().count() / 3 + 1;
    let is_near = |candidate: &&str| {
        let folded = fold_name(candidate);
        name.len() >= 3 && folded.contains(&name) || distance(&name, &folded) <= allowed
    };
    least_far(&name, known.into_iter().filter(is_near))
}

/// The three of `known` that differ least from `name`, however much that is.
pub fn least_far<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name = fold_name(name);
    let mut all: Vec<(usize, &str)> =
        known.into_iter().map(|other| (distance(&name, &fold_name(other)), other)).collect();
    all.sort_unstable();
    all.dedup();
    all.into_iter().take(3).map(|(_, other)| other).collect()
}

/// Only the names' starts are compared, since the work grows with both lengths.
fn distance(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|name| &name[..name.floor_char_boundary(256)]);
    strsim::damerau_levenshtein(a, b)
}

/// "did you mean `a` or `b`?", if any known name is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let near: Vec<String> = nearest(name, known).iter().map(|name| format!("`{name}`")).collect();
    (!near.is_empty()).then(|| format!("did you mean {}?", list(&near, "or")))
}

/// "a", "a and b", "a, b and c", with the given conjunction.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// "1 move", "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_find_their_names() {
        let known = ["nim", "wythoff", "toads-and-frogs"];
        assert_eq!(nearest("Whytoff", known), ["wythoff"]);
        assert_eq!(nearest("toads", known), ["toads-and-frogs"]);
        assert_eq!(did_you_mean("backgammon", known), None);
    }
}
