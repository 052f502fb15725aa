//! The one error type: bad input with its place, or a limit that was reached.

use std::fmt;

/// The result of anything that reads input or does bounded work.
pub type Result<T> = std::result::Result<T, Error>;

/// A range of bytes in some source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The smallest span that covers both.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    BadInput,
    /// The time limit passed.
    Time,
    /// The memory limit would be passed.
    Memory,
    /// The work was cancelled.
    Cancelled,
    /// The question is too large, or of a kind that cannot be settled.
    Unsettled,
}

/// Where an error is, as a person counts: lines and characters from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's name, if the text came from one.
    pub file: Option<String>,
    pub line: usize,
    pub column: usize,
    /// How many characters of the line are at fault; at least 1.
    pub width: usize,
    /// The whole line.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    span: Option<Span>,
    place: Option<Place>,
}

/// Boxed, so that a `Result` costs a search's inner loop one word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

impl Error {
    #[cold]
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            help: None,
            span: None,
            place: None,
        }))
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    pub fn unsettled(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsettled, message)
    }

    /// Adds the suggested fix.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Points at `span`, unless the error already points somewhere.
    #[must_use]
    #[doc(hidden)]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Moves a span that was counted within a fragment to the text in which
    /// that fragment starts at `offset`.
    #[must_use]
    #[doc(hidden)]
    pub fn shifted(mut self, offset: usize) -> Self {
        if let Some(span) = &mut self.0.span {
            *span = Span::new(span.start + offset, span.end + offset);
        }
        self
    }

    /// Turns the span into a line and column of `source`, the text that it was
    /// counted in. An error that has its place keeps it.
    #[must_use]
    #[doc(hidden)]
    pub fn locate(mut self, source: &str, file: Option<&str>) -> Self {
        let (None, Some(span)) = (&self.0.place, self.0.span) else {
            return self;
        };
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let end = source.floor_char_boundary(span.end).clamp(start, line_end);
        self.0.place = Some(Place {
            file: file.map(str::to_owned),
            line: source[..start].matches('\n').count() + 1,
            column: source[line_start..start].chars().count() + 1,
            width: source[start..end].chars().count().max(1),
            text: source[line_start..line_end].trim_end_matches('\r').to_owned(),
        });
        self
    }

    /// Names the file that the place is in.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(mut self, file: &str) -> Self {
        if let Some(place) = &mut self.0.place {
            place.file = Some(file.to_owned());
        }
        self
    }

    /// For text that was one line of many: the place is on line `line`.
    #[must_use]
    #[doc(hidden)]
    pub fn on_line(mut self, line: usize) -> Self {
        if let Some(place) = self.0.place.as_mut().filter(|place| place.file.is_none()) {
            place.line = line;
        }
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the input was sound, and only a limit stands before the answer.
    pub fn is_limit(&self) -> bool {
        self.0.kind != ErrorKind::BadInput
    }

    /// Whether some part of the input is the cause, and not time, memory or cancelling.
    #[doc(hidden)]
    pub fn is_in_the_input(&self) -> bool {
        matches!(self.0.kind, ErrorKind::BadInput | ErrorKind::Unsettled)
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        if let Some(place) = self.place() {
            write!(f, " (line {}, column {})", place.line, place.column)?;
        }
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// For writing answers; a reader names its file itself.
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        // A writer that is held to a budget fails with the limit.
        cause
            .downcast()
            .unwrap_or_else(|cause| Self::bad_input(format!("cannot write the answer: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_the_first_place_stays() {
        let source = "game g\r\nwhere é ≤ x\r\n";
        let at = source.find('x').unwrap();
        let error = Error::bad_input("unknown name").at(Span::new(at, at + 1));
        let error = error.locate(source, None).locate("other text", None);
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column, place.text.as_str()), (2, 11, "where é ≤ x"));
    }

    #[test]
    fn a_span_past_the_end_points_after_the_last_character() {
        let error = Error::bad_input("cut short").at(Span::new(9, 12)).locate("1 +", None);
        assert_eq!(error.place().unwrap().column, 4);
    }
}
