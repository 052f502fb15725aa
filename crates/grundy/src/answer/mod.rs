//! What the engine gives back: data, which is written out only when it is asked for.

mod format;
mod position_type;
mod typed;

use std::any::Any;
use std::fmt;
use std::io::Write;

use grundy_core::{Budget, Error, Leftover, Player, Result};
use grundy_draw::Scene;
use grundy_walk::Verdict;
use serde_json::{Value, json};

pub use format::Format;
pub use position_type::PositionType;
pub(crate) use position_type::{HALF_DRAWS, with_accents};
pub use typed::{GameValue, Move, Theorem};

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

/// What one command found. It is asked only for its own formats, and has only some of
/// the facts; [`Answer`] says what each is.
pub(crate) trait Content: Any + Send + Sync {
    fn formats(&self) -> Vec<Format>;

    /// Writes any format but those of pictures.
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()>;

    fn scene(&self) -> Result<Scene> {
        Ok(Scene::default())
    }

    fn position_type(&self) -> Option<PositionType> {
        None
    }

    fn verdict(&self, player: Player) -> Option<Verdict> {
        self.position_type().map(|found| found.first(player))
    }

    fn moves(&self, _: Player) -> &[Move] {
        &[]
    }

    fn value(&self) -> Option<&GameValue> {
        None
    }

    fn theorem(&self) -> Option<Theorem> {
        None
    }

    fn is_impartial(&self) -> Option<bool> {
        None
    }
}

/// The answer to a [`Request`](crate::Request).
pub struct Answer {
    status: Status,
    summary: String,
    notes: Vec<String>,
    content: Box<dyn Content>,
    /// What each writing of it may spend.
    pub(crate) leftover: Leftover,
}

impl Answer {
    pub(crate) fn new(summary: String, content: impl Content) -> Self {
        let (notes, leftover) = Default::default();
        Self { status: Status::Answered, summary, notes, content: Box::new(content), leftover }
    }

    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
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

    /// Remarks on how the request was read, which no format shows.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The position's type: from `solve` for both players, from `tree`, and from
    /// `eval` of `type(…)`.
    pub fn position_type(&self) -> Option<PositionType> {
        self.content.position_type()
    }

    /// The result for `player`, moving first, if it was asked for and found.
    pub fn verdict(&self, player: Player) -> Option<Verdict> {
        self.content.verdict(player)
    }

    /// `player`'s moves. From `solve`, those that win, or else draw; from `moves`, the
    /// legal ones, up to 700 in each part; and from `play`, the one that was chosen.
    pub fn moves(&self, player: Player) -> &[Move] {
        self.content.moves(player)
    }

    /// The value that `eval` gives, or that the answer of `solve` rests on.
    pub fn value(&self) -> Option<&GameValue> {
        self.content.value()
    }

    /// What `prove` has proved.
    pub fn theorem(&self) -> Option<Theorem> {
        self.content.theorem()
    }

    /// Whether both players have the same moves, if it is about a position or a chart.
    pub fn is_impartial(&self) -> Option<bool> {
        self.content.is_impartial()
    }

    /// All that the command found, for the command line's own use.
    #[cfg(feature = "cli")]
    pub(crate) fn content<T: Content>(&self) -> &T {
        let content: &dyn Any = &*self.content;
        content.downcast_ref().expect("each command has its own type of answer")
    }

    /// Its picture, for another answer to hold.
    pub(crate) fn scene(&self) -> Result<Scene> {
        self.content.scene()
    }

    /// The formats that it has.
    pub fn formats(&self) -> Vec<Format> {
        self.content.formats()
    }

    /// Writes it out; a long chart goes a row at a time. This may take the time and
    /// the memory that its request left.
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

/// Writes `text`, with one line break at its end.
pub(crate) fn write_line(text: impl ToString, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(format!("{}\n", text.to_string().trim_end_matches('\n')).as_bytes())?)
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
