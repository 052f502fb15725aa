//! A game's title: what stands before the colon of its description, if that names it, or
//! else its name.

use crate::family::Listing;

/// A title has no more words than this.
const MOST_WORDS: usize = 5;

/// The title, and the description without it.
pub(super) fn part(listing: &Listing) -> (String, String) {
    let Listing { name, rules, source, example, .. } = listing;
    if let Some((lead, rest)) = rules.split_once(": ") {
        let (title, remark) = lead.split_once(',').unwrap_or((lead, ""));
        if names(title, name) {
            let title =
                ["A ", "The "].iter().find_map(|it| title.strip_prefix(it)).unwrap_or(title);
            let pieces: Vec<_> = title.split('-').map(capitalised).collect();
            let description = if remark.is_empty() { capitalised(rest) } else { rules.clone() };
            return (pieces.join("-"), description);
        }
    }
    // The games that are built in have proper names.
    let is_proper = source.is_none() && example.is_some();
    let words = name.split(['-', '_']).filter(|word| !word.is_empty());
    let words = words.map(|word| match is_proper && word != "and" {
        true => capitalised(word),
        false => word.to_owned(),
    });
    (capitalised(&words.collect::<Vec<_>>().join(" ")), rules.clone())
}

/// Whether `lead` is `name` as people write it, or a proper name that holds it.
fn names(lead: &str, name: &str) -> bool {
    let (words, wanted) = (stems(lead), stems(name));
    let is_proper = lead.split(' ').all(|word| word.starts_with(char::is_uppercase));
    !wanted.is_empty()
        && words.len() <= MOST_WORDS
        && (words.concat().trim_end_matches('s') == wanted.concat().trim_end_matches('s')
            || is_proper && words.windows(wanted.len()).any(|run| run == wanted))
}

fn stems(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !["", "a", "the", "game"].contains(word)).map(str::to_owned).collect()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
