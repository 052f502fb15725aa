//! What the engine gives back, and the formats that it can be written in.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use grundy_core::text::list;
use grundy_core::{Budget, Error, Leftover, Result};
use grundy_draw::Scene;
use serde::Deserialize;
use serde_json::{Value, json};

/// How far a request was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Answered, or proved.
    Answered,
    /// The claim or strategy is wrong.
    Refuted,
    /// Only conjectured, or unknown.
    Unsettled,
}

/// A way to write an [`Answer`]. It can be parsed from its name, such as `svg`.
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
    const NAMES: [(Self, &str); 12] = [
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

/// What one command's answer can do. It is asked only for its own formats.
pub(crate) trait Content: Send + Sync {
    fn formats(&self) -> Vec<Format>;

    /// Writes any format but those of pictures.
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()>;

    fn scene(&self) -> Result<Scene>;
}

/// The answer to a [`Request`](crate::Request).
pub struct Answer {
    status: Status,
    summary: String,
    content: Box<dyn Content>,
    pub(crate) leftover: Leftover,
}

impl Answer {
    pub(crate) fn new(summary: String, content: impl Content + 'static) -> Self {
        Self {
            status: Status::Answered,
            summary,
            content: Box::new(content),
            leftover: Leftover::default(),
        }
    }

    pub(crate) fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Whether it settles the question.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The gist, on one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The formats that it has.
    pub fn formats(&self) -> Vec<Format> {
        self.content.formats()
    }

    /// Writes it out; a long chart goes a row at a time.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        self.leftover.write(out, |out, budget| self.write_within(format, out, budget))
    }

    #[cfg_attr(not(feature = "png"), allow(clippy::only_used_in_recursion))]
    fn write_within(&self, format: Format, out: &mut dyn Write, budget: &Budget) -> Result<()> {
        let offered = self.formats();
        let bytes = match format {
            // What has no other LaTeX has its picture.
            Format::Latex if !offered.contains(&format) && offered.contains(&Format::Tikz) => {
                return self.write_within(Format::Tikz, out, budget);
            }
            _ if !offered.contains(&format) => return Err(format.refusal(&offered)),
            Format::Svg => self.content.scene()?.svg().into_bytes(),
            Format::Tikz => self.content.scene()?.tikz().into_bytes(),
            #[cfg(feature = "png")]
            Format::Png => self.content.scene()?.png(budget)?,
            #[cfg(not(feature = "png"))]
            Format::Png => return Err(Error::bad_input("this build of grundy cannot draw PNG")),
            _ => return self.content.write(format, out),
        };
        Ok(out.write_all(&bytes)?)
    }

    /// It, in any format but PNG.
    pub fn render(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        String::from_utf8(bytes).map_err(|_| Error::bad_input(format!("{format} is not text")))
    }

    /// The object that `--json` prints.
    pub fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.render(Format::Json)?)
            .map_err(|cause| Error::unsettled(format!("the answer is too deep to hold: {cause}")))
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Answer").field(&self.summary).finish()
    }
}

/// An answer that is small enough to write out in every format at once.
pub(crate) struct Written {
    texts: Vec<(Format, Result<String>)>,
    scene: Option<Scene>,
}

impl Written {
    pub fn new(text: String, json: &Value) -> Self {
        Self {
            texts: vec![(Format::Text, Ok(text)), (Format::Json, Ok(json.to_string()))],
            scene: None,
        }
    }

    pub fn with(self, format: Format, text: String) -> Self {
        self.with_attempt(format, Ok(text))
    }

    /// The error is given if that format is asked for, and the others still work.
    pub fn with_attempt(mut self, format: Format, text: Result<String>) -> Self {
        self.texts.push((format, text));
        self
    }

    pub fn with_scene(self, scene: Option<Scene>) -> Self {
        Self { scene, ..self }
    }
}

impl Content for Written {
    fn formats(&self) -> Vec<Format> {
        let pictures = self.scene.iter().flat_map(|_| Format::PICTURES);
        self.texts.iter().map(|&(format, _)| format).chain(pictures).collect()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        for (_, text) in self.texts.iter().filter(|(has, _)| *has == format) {
            writeln!(out, "{}", text.as_ref().map_err(Error::clone)?.trim_end_matches('\n'))?;
        }
        Ok(())
    }

    fn scene(&self) -> Result<Scene> {
        Ok(self.scene.clone().unwrap_or_default())
    }
}

/// The object that `--json` prints for an error.
pub fn error_json(error: &Error) -> Value {
    let mut fields = json!({ "message": error.message() });
    if let Some(place) = error.place() {
        fields["line"] = place.line.into();
        fields["column"] = place.column.into();
        fields["width"] = place.width.into();
        if let Some(file) = &place.file {
            fields["file"] = file.as_str().into();
        }
    }
    if let Some(help) = error.help() {
        fields["help"] = help.into();
    }
    fields["limit"] = error.is_limit().into();
    json!({ "error": fields })
}
