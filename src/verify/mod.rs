//! Audits of formulas, verdicts on boards, explanations of puzzles, and certificates of counts.

pub(crate) mod audit;
#[cfg(feature = "cli")]
pub(crate) mod certificate;
#[cfg(feature = "cli")]
pub(crate) mod explain;
mod prove;
#[cfg(feature = "cli")]
mod unchosen;
#[cfg(feature = "cli")]
pub(crate) mod verdict;
