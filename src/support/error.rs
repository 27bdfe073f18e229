//! The one error type of the library.

use std::fmt::{self, Display};
use std::io;
use std::ops::Add;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::setting::Setting;

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What went wrong, as one line that names the cause and the place.
///
/// The wording may change between releases. Programs should match on [`Error::kind`].
///
/// ```
/// use nqueens::{ErrorKind, Puzzle, Square};
///
/// let error = Puzzle::new(8).with_queen(Square::new(0, 8)).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidInput);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    pieces: Vec<Piece>,
    /// Marked unwind safe, so that `Error` is. That holds, as it is only ever read.
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
    /// Whoever read our standard output has left, which is no failure.
    pub(crate) is_closed_output: bool,
}

/// A setting stays data, so that each kind of caller can name it in its own words.
#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Setting(Setting),
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, a value or a stored file is wrong or ambiguous.
    InvalidInput,
    /// The chosen engine cannot honour an option or do the task.
    Unsupported,
    /// The request is past one of the documented limits.
    LimitExceeded,
    /// The time limit passed before the answer was known.
    TimedOut,
    /// The cancel flag was raised before the answer was known.
    Interrupted,
    /// A solver crashed, gave up, or gave an answer that does not hold.
    SolverFailed,
    /// Reading or writing failed.
    Io,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            pieces: vec![Piece::Text(message.into())],
            source: None,
            is_closed_output: false,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::LimitExceeded, message)
    }

    /// A solver, or an answer that is being checked, is at fault.
    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::SolverFailed, message)
    }

    pub(crate) fn wrong_model(reason: impl Display) -> Self {
        Self::failed(format!("the model is no solution: {reason}"))
    }

    pub(crate) fn io(action: impl Display, cause: io::Error) -> Self {
        let error = Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"));
        Self {
            source: Some(Arc::new(AssertUnwindSafe(cause))),
            ..error
        }
    }

    /// Puts the place, such as a file or a line, before the message.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.pieces.insert(0, Piece::Text(format!("{place}: ")));
        self
    }

    /// The message, with each setting as `name` calls it.
    pub(crate) fn message(&self, name: impl Fn(Setting) -> String) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Setting(setting) => name(*setting),
        };
        self.pieces.iter().map(text).collect()
    }

    /// A failed write to standard output.
    pub(crate) fn output(cause: io::Error) -> Self {
        Self {
            is_closed_output: cause.kind() == io::ErrorKind::BrokenPipe,
            ..Self::io("write the output", cause)
        }
    }

    pub(crate) fn is_early_stop(&self) -> bool {
        matches!(self.kind, ErrorKind::TimedOut | ErrorKind::Interrupted)
    }
}

/// What can be added to an error's message.
pub(crate) trait Words {
    fn add_to(self, error: &mut Error);
}

impl Words for Setting {
    fn add_to(self, error: &mut Error) {
        error.pieces.push(Piece::Setting(self));
    }
}

impl Words for String {
    fn add_to(self, error: &mut Error) {
        error.pieces.push(Piece::Text(self));
    }
}

impl Words for &str {
    fn add_to(self, error: &mut Error) {
        self.to_owned().add_to(error);
    }
}

impl Words for Error {
    fn add_to(self, error: &mut Error) {
        error.pieces.extend(self.pieces);
    }
}

/// Goes on with the message. It is no part of the public interface.
#[doc(hidden)]
impl<More: Words> Add<More> for Error {
    type Output = Self;

    fn add(mut self, words: More) -> Self {
        words.add_to(&mut self);
        self
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message(|setting| format!("`{}`", setting.method())))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|source| &source.0 as _)
    }
}
