//! Notes on `^` and `*` between a value and a numeral, as in `3^5`. They are up and
//! star there, but look like arithmetic.

/// Enough of an operand to recognise it by.
const LONGEST_SHOWN: usize = 30;

/// The first of each kind.
#[derive(Default)]
pub(super) struct Notes {
    up: Option<String>,
    star: Option<String>,
}

impl Notes {
    /// `suffix` was added to the value that is written `before` it.
    pub fn consider(&mut self, before: &str, suffix: &str) {
        let (before, suffix) = (before.trim(), suffix.trim());
        let Some(symbol @ ('^' | '*')) = suffix.chars().next() else { return };
        let rest = suffix[1..].trim_start();
        let count = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(rest);
        if count.is_empty() {
            return;
        }
        let (g, n) = (shown(before, "G"), shown(count, "n"));
        let reading =
            |what| format!("`{symbol}` is {what} here, so {g}{symbol}{n} is {g} + {symbol}{n}");
        if symbol == '^' {
            let advice =
                "numbers are multiplied by `conway_product`, and `pow` raises a game {0|H}";
            self.up.get_or_insert_with(|| format!("{} and not a power; {advice}", reading("up")));
        } else {
            self.star.get_or_insert_with(|| {
                format!("{}; a multiple is `times({n}, {g})`", reading("star"))
            });
        }
    }

    pub fn into_lines(self) -> Vec<String> {
        self.up.into_iter().chain(self.star).collect()
    }
}

fn shown<'a>(text: &'a str, otherwise: &'a str) -> &'a str {
    if text.len() > LONGEST_SHOWN || text.contains(char::is_control) { otherwise } else { text }
}
