//! The settings that a grid can span.

use std::fmt;

use crate::engine::Task;
use crate::support::error::{Error, Result};
use crate::support::named::named_enum;
use crate::support::setting::Setting;
use crate::{Backend, Encoding, Engine, Puzzle, Solver, Split};

/// Each line gives a `Setting`, the type of its values, its column, and the method that sets it.
macro_rules! choices {
    ($($setting:ident($type:ty) in $column:literal => $method:ident,)+) => {
        /// One value of one setting.
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub enum Choice {
            $($setting($type),)+
        }

        impl Choice {
            pub const COLUMNS: &[&str] = &[$($column),+];

            /// The setting, and the column and the text that record this value.
            pub fn describe(&self) -> (Setting, &'static str, String) {
                match self {
                    $(Self::$setting(value) => (Setting::$setting, $column, value.to_string()),)+
                }
            }

            /// Makes the choice that `describe` recorded.
            pub fn apply(solver: Solver, column: &str, text: &str) -> Result<Solver> {
                let applied = match column {
                    $($column => text.parse::<$type>().ok().map(|one| solver.$method(one.into())),)+
                    _ => None,
                };
                applied.ok_or_else(|| Error::invalid(format!("{column} cannot be '{text}'")))
            }
        }
    };
}

choices! {
    Backend(Backend) in "solver" => backend,
    Encoding(Encoding) in "encoding" => encoding,
    Split(Split) in "split" => split,
    Symmetry(Switch) in "symmetry" => symmetry,
    Threads(usize) in "threads" => threads,
}

named_enum! {
    pub enum Switch {
        On = "on",
        Off = "off",
    }
}

impl From<Switch> for bool {
    fn from(switch: Switch) -> Self {
        switch == Switch::On
    }
}

impl Choice {
    /// What a run gets, and has on record, for a setting that the grid does not span.
    pub const DEFAULTS: [Self; 5] = [
        Self::Backend(Backend::Varisat),
        Self::Encoding(Encoding::Auto),
        Self::Split(Split::Auto),
        Self::Symmetry(Switch::On),
        Self::Threads(1),
    ];

    /// Refuses it as a run of this engine would.
    pub fn check(&self, engine: Engine, task: Task) -> Result {
        let (puzzle, (_, column, text)) = (Puzzle::new(0), self.describe());
        let solver = Self::apply(Solver::new(puzzle.clone()).engine(engine), column, &text)?;
        solver.options.check(&puzzle, task)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.describe().2)
    }
}
