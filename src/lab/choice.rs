//! The settings that a grid can span.

use std::fmt;

use super::program::{CommandLine, Program};
use crate::engine::{Request, Task};
use crate::sat::Blocking;
use crate::support::error::{Error, Result};
use crate::support::named::named_enum;
use crate::support::setting::Setting;
use crate::{Backend, Encoding, Engine, Puzzle, Solver, Split};

/// Each line gives a `Setting`, the type of its values, its column, and how a `Solver` takes it.
macro_rules! choices {
    ($($setting:ident($type:ty) in $column:literal => $apply:expr,)+) => {
        /// One value of one setting.
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub enum Choice {
            $($setting($type),)+
            /// It takes the place of an encoding.
            Encoder(Program),
        }

        impl Choice {
            pub const COLUMNS: &[&str] = &[$($column),+];

            /// The setting, and the column and the text that record this value.
            pub fn describe(&self) -> (Setting, &'static str, String) {
                match self {
                    $(Self::$setting(value) => (Setting::$setting, $column, value.to_string()),)+
                    Self::Encoder(encoder) => (Setting::Encoder, "encoding", encoder.name.clone()),
                }
            }

            /// Makes the choice that `describe` recorded.
            pub fn apply(solver: Solver, column: &str, text: &str) -> Result<Solver> {
                let applied = match column {
                    $($column => text.parse::<$type>().ok().map(|one| set(solver, one, $apply)),)+
                    _ => None,
                };
                applied.ok_or_else(|| Error::invalid(format!("{column} cannot be '{text}'")))
            }
        }
    };
}

choices! {
    Backend(Backend) in "solver" => Solver::backend,
    Command(CommandLine) in "solver_command" => |solver, line| solver.command(line.words),
    Encoding(Encoding) in "encoding" => Solver::encoding,
    Split(Split) in "split" => Solver::split,
    Symmetry(Switch) in "symmetry" => |solver, switch| solver.symmetry(switch == Switch::On),
    Lookahead(Switch) in "lookahead" => |solver, switch| solver.lookahead(switch == Switch::On),
    Blocking(Blocking) in "blocking" => |mut solver, rule| { solver.options.blocking = Some(rule); solver },
    Threads(usize) in "threads" => Solver::threads,
}

fn set<Value>(solver: Solver, value: Value, apply: fn(Solver, Value) -> Solver) -> Solver {
    apply(solver, value)
}

named_enum! {
    pub enum Switch {
        On = "on",
        Off = "off",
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

    /// The column that names the list of which this is one value.
    pub fn axis(&self) -> &'static str {
        match self {
            Self::Command(_) => "solver",
            _ => self.describe().1,
        }
    }

    pub fn encoder(&self) -> Option<&Program> {
        match self {
            Self::Encoder(encoder) => Some(encoder),
            _ => None,
        }
    }

    /// Refuses it as a run of this engine would.
    pub fn check(&self, engine: Engine, task: Task) -> Result {
        if let Self::Encoder(_) = self {
            let cannot = |_| {
                Error::unsupported(format!("the {engine} engine cannot take ")) + Setting::Encoder
            };
            return engine
                .check([Request::Take(Setting::Formula)])
                .map_err(cannot);
        }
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
