//! How a command ends when it has no answer: a status, and a line on standard error.

use std::fmt::Display;
use std::io;

use crate::ErrorKind;

use super::streams::say_safely;
use super::watch;

pub type Outcome<T = ()> = Result<T, Failure>;

pub const FAILED: u8 = 1;
pub const WRONG_USAGE: u8 = 2;
pub const OUT_OF_TIME: u8 = 3;
pub const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    /// Empty if there is nothing to say, as after a closed pipe.
    pub message: String,
}

impl Failure {
    pub fn new(status: u8, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
        }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(WRONG_USAGE, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(FAILED, message)
    }

    /// A failed write to standard output. A reader that has left has all that it wanted.
    pub fn writing(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::new(0, ""),
            _ => Self::failed(format!("cannot write the output: {cause}")),
        }
    }

    /// Puts the place, such as a file, before the message.
    pub fn at(self, place: impl Display) -> Self {
        if self.message.is_empty() {
            return self;
        }
        Self::new(self.status, format!("{place}: {}", self.message))
    }

    pub fn is_early_stop(&self) -> bool {
        matches!(self.status, OUT_OF_TIME | INTERRUPTED)
    }

    /// Says how far a run came, if it was stopped.
    pub fn after_finding(self, found: u128) -> Self {
        if !self.is_early_stop() {
            return self;
        }
        Self::new(
            self.status,
            format!("{}; there are at least {found} solutions", self.message),
        )
    }

    /// Prints the message, and returns the status.
    pub fn report(self) -> u8 {
        if self.status == INTERRUPTED && watch::reader_has_left() {
            return 0;
        }
        if self.status != 0 && !self.message.is_empty() {
            say_safely(&format!("error: {}", self.message));
        }
        self.status
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Unsupported | ErrorKind::LimitExceeded => {
                WRONG_USAGE
            }
            ErrorKind::TimedOut => OUT_OF_TIME,
            ErrorKind::Interrupted => INTERRUPTED,
            _ => FAILED,
        };
        Self::new(status, error.to_string())
    }
}
