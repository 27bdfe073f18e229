//! The one error type of the library.

use std::fmt::{self, Display};

pub(crate) type Result<T> = std::result::Result<T, Error>;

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
    message: String,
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
        let message = message.into();
        Self { kind, message }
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

    pub(crate) fn solver(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::SolverFailed, message)
    }

    pub(crate) fn io(action: impl Display, cause: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
    }

    /// Puts the place, such as a file or a line, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
