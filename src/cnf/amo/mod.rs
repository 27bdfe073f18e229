//! Ways to say "at most one of these literals is true". `docs/encodings.md` lists their clauses.

mod bimander;
mod binary;
mod commander;
mod custom;
mod ladder;
mod pairwise;
mod product;
mod sequential;

pub use custom::CustomEncoding;

use super::{Builder, ClauseSink, Lit};
use crate::support::hook::Hook;
use crate::support::named::named_enum;

named_enum! {
    /// How "at most one queen on this line" becomes clauses.
    ///
    /// ```
    /// use nqueens::{Encoding, Puzzle, Solver};
    ///
    /// for &encoding in Encoding::ALL {
    ///     assert_eq!(Solver::new(Puzzle::new(6)).encoding(encoding).count()?, 4);
    /// }
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    #[derive(Default)]
    pub enum Encoding {
        /// Chooses by the length of the line. Stored certificates are checked against its clauses,
        /// so the choice is frozen.
        #[default]
        Auto = "auto",
        /// A clause for each pair, and no auxiliary variables.
        Pairwise = "pairwise",
        /// Sinz's sequential counter.
        Sequential = "sequential",
        /// Gent and Nightingale's ladder.
        Ladder = "ladder",
        /// Each literal forces its own number onto a few bits.
        Binary = "binary",
        /// Klieber and Kwon's tree of groups.
        Commander = "commander",
        /// Chen's grid of rows and columns.
        Product = "product",
        /// Nguyen and Mai's binary encoding of groups.
        Bimander = "bimander",
    }
}

/// One of our encodings, or the caller's.
#[derive(Clone, Debug)]
pub(crate) enum AtMostOne {
    Ours(Encoding),
    Custom(Hook<dyn CustomEncoding>),
}

impl From<Encoding> for AtMostOne {
    fn from(encoding: Encoding) -> Self {
        Self::Ours(encoding)
    }
}

impl std::fmt::Display for AtMostOne {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Ours(encoding) => encoding.name(),
            Self::Custom(_) => "custom",
        })
    }
}

/// `Auto` takes pairwise up to this length, and then bimander, which is faster on longer lines.
const SHORT_LINE: usize = 24;
/// Past this it takes product, the only one that keeps a whole board within the limit on clauses.
const LONG_LINE: usize = 1_000;

impl<Sink: ClauseSink + ?Sized> Builder<'_, Sink> {
    pub(crate) fn at_most_one(&mut self, literals: &[Lit], encoding: &AtMostOne) {
        // Nearly all clauses come from here, so this is where making a huge formula can stop.
        if literals.len() < 2 || (literals.len() > SHORT_LINE && self.sink.is_closed()) {
            return;
        }
        let encoding = match encoding {
            AtMostOne::Ours(encoding) => encoding,
            AtMostOne::Custom(encoding) => return custom::encode(self, literals, &**encoding),
        };
        match encoding {
            Encoding::Auto if literals.len() <= SHORT_LINE => pairwise::encode(self, literals),
            Encoding::Auto if literals.len() <= LONG_LINE => bimander::encode(self, literals),
            Encoding::Auto => product::encode(self, literals),
            Encoding::Pairwise => pairwise::encode(self, literals),
            Encoding::Sequential => sequential::encode(self, literals),
            Encoding::Ladder => ladder::encode(self, literals),
            Encoding::Binary => binary::encode(self, literals),
            Encoding::Commander => commander::encode(self, literals),
            Encoding::Product => product::encode(self, literals),
            Encoding::Bimander => bimander::encode(self, literals),
        }
    }
}
