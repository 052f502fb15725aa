//! The formats that an answer can be written in.

use std::fmt;
use std::str::FromStr;

use grundy_core::text::list;
use grundy_core::{Error, Result};
use serde::Deserialize;

/// A way to write an [`Answer`](crate::Answer). It can be parsed from its name, such as `svg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// For a terminal.
    Text,
    /// One object on one line.
    Json,
    /// A chart's rows.
    Csv,
    /// A chart's values, as the OEIS takes them.
    Bfile,
    /// A picture.
    Svg,
    /// A picture; it needs the `png` feature.
    Png,
    /// A picture for LaTeX.
    Tikz,
    /// A graph for Graphviz.
    Dot,
    /// A proof or a worksheet.
    Html,
    /// A value, a proof or a worksheet.
    Latex,
    /// A theorem that Lean 4 checks.
    Lean,
    /// A theorem's automaton, for Walnut.
    Walnut,
}

impl Format {
    pub(crate) const PICTURES: [Self; 3] = [Self::Svg, Self::Png, Self::Tikz];
    pub(crate) const NAMES: [(Self, &str); 12] = [
        (Self::Text, "text"),
        (Self::Json, "json"),
        (Self::Csv, "csv"),
        (Self::Bfile, "bfile"),
        (Self::Svg, "svg"),
        (Self::Png, "png"),
        (Self::Tikz, "tikz"),
        (Self::Dot, "dot"),
        (Self::Html, "html"),
        (Self::Latex, "latex"),
        (Self::Lean, "lean"),
        (Self::Walnut, "walnut"),
    ];

    /// The error for asking for this format where there are only `offered`.
    pub(crate) fn refusal(self, offered: &[Self]) -> Error {
        let names: Vec<_> = offered.iter().map(Self::to_string).collect();
        Error::bad_input(format!("this answer cannot be written as {self}"))
            .with_help(format!("choose {}", list(&names, "or")))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES.iter().find(|(format, _)| format == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let folded = grundy_core::text::fold_name(typed);
        let found = Self::NAMES.iter().find(|(_, name)| *name == folded);
        found.map(|&(format, _)| format).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name);
            Error::bad_input(format!("`{typed}` is not a format"))
                .with_help(format!("the formats are {}", list(&names, "and")))
        })
    }
}
