//! The notation for graphs: paths, parted by commas, with `-` between steps.

use grundy_core::{Error, Result, Span};

use crate::call::Text;

/// A set of a graph's vertices, or of its edges.
pub type Set = u128;

/// One step of a path, without the spaces around it.
#[derive(Clone, Copy)]
pub struct PathStep<'a> {
    pub word: &'a str,
    pub span: Span,
}

/// The paths in `text`, each as its steps.
pub fn paths(text: Text<'_>) -> Result<Vec<Vec<PathStep<'_>>>> {
    paths_by(text, &DASHES)
}

/// The same, with one of `joints` between steps.
pub fn paths_by<'a>(text: Text<'a>, joints: &[char]) -> Result<Vec<Vec<PathStep<'a>>>> {
    let step = |typed: &'_ str| {
        let word = if typed.trim().is_empty() { typed } else { typed.trim() };
        let start = word.as_ptr() as usize - text.text.as_ptr() as usize;
        let step = PathStep {
            word: text.text[start..start + word.len()].trim(),
            span: text.place(start, start + word.len()),
        };
        if step.word.is_empty() {
            let message = format!("a `{}` needs something on each side", joints[0]);
            return Err(Error::bad_input(message).at(step.span));
        }
        Ok(step)
    };
    let paths = text.text.split([',', ';', '|', '\n']).filter(|path| !path.trim().is_empty());
    paths.map(|path| path.split(joints).map(step).collect()).collect()
}

pub const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// The vertices' names, in the order in which they first appear.
#[derive(Default, PartialEq)]
pub struct Names(pub Vec<String>);

impl Names {
    pub fn index(&mut self, PathStep { word, span }: PathStep) -> Result<usize> {
        check_name(PathStep { word, span })?;
        if let Some(index) = self.0.iter().position(|name| name == word) {
            return Ok(index);
        }
        ensure_room(self.0.len() + 1, "vertices", span)?;
        self.0.push(word.to_owned());
        Ok(self.0.len() - 1)
    }
}

pub fn check_name(PathStep { word, span }: PathStep) -> Result<()> {
    if word.is_empty() || !word.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err(Error::bad_input(format!("`{}` cannot name a vertex", word.escape_debug()))
            .with_help("use letters and digits, and put a comma between two paths")
            .at(span));
    }
    Ok(())
}

pub fn ensure_room(count: usize, things: &str, span: Span) -> Result<()> {
    if count > Set::BITS as usize {
        let message = format!("a graph may have at most {} {things}", Set::BITS);
        return Err(Error::unsettled(message).at(span));
    }
    Ok(())
}

pub fn members(set: Set) -> impl Iterator<Item = usize> {
    crate::grid::Bits::singles(set).map(|single| single.trailing_zeros() as usize)
}

/// All the neighbours of the members of `set`.
pub fn neighbours_of(set: Set, neighbours: &[Set]) -> Set {
    members(set).fold(0, |all, member| all | neighbours[member])
}

pub fn pack(set: Set, out: &mut Vec<u64>) {
    out.extend([set as u64, (set >> 64) as u64]);
}

pub fn unpack(words: &[u64]) -> Set {
    Set::from(words[1]) << 64 | Set::from(words[0])
}
