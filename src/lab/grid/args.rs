//! The arguments that span the grid.

use std::path::PathBuf;

use crate::{Backend, Encoding, Engine, Split, Variant};
use itertools::{Either, Itertools};

use super::Rival;
use crate::cli::args::{Numbers, expand_names, expand_numbers, named, names_or_all, parse_numbers};
use crate::lab::results::SETTINGS;
use crate::support::error::Result;

const GRID: &str = "Grid (a LIST is such as sat,dpll or 1,2,5..10)";

#[derive(clap::Args)]
pub struct GridArgs {
    /// Board sizes, ranges such as 8..12, puzzle files, and folders of them
    #[arg(value_name = "PUZZLE", required = true, allow_negative_numbers = true)]
    pub(super) puzzles: Vec<PathBuf>,

    /// Count the solutions, or find one
    #[arg(long, value_name = "NAME", value_enum, default_value_t = Task::Count)]
    pub(super) task: Task,

    /// How queens attack
    #[arg(long, value_name = "NAME", default_value_t,
        value_parser = named(Variant::ALL, Variant::name))]
    pub(super) variant: Variant,

    /// By default all that suit but permutation, or just sat with --solver, --encoding or --split
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = names_or_all(Engine::ALL, Engine::name))]
    pub(super) engine: Vec<String>,

    /// SAT solvers
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = names_or_all(Backend::ALL, Backend::name))]
    solver: Vec<String>,

    /// At-most-one encodings, for rivals too; all leaves out auto
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = names_or_all(Encoding::ALL, Encoding::name))]
    encoding: Vec<String>,

    /// Splits into cubes: auto, off, or numbers of queens to fix
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = parse_split)]
    split: Vec<Splits>,

    /// Whether to skip rotations and reflections
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = ["on", "off"])]
    symmetry: Vec<String>,

    /// Threads for each run; 1 by default
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = parse_numbers)]
    threads: Vec<Numbers>,

    /// Exclude only the first M diagonals of each file, for each M
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = parse_numbers)]
    pub(super) diagonals: Vec<Numbers>,

    /// Shuffle the formula, or seed the local search, with each of these
    #[arg(long, alias = "seed", value_name = "LIST", value_delimiter = ',', help_heading = GRID,
        value_parser = parse_numbers)]
    pub(super) seeds: Vec<Numbers>,

    /// An outside program, run with no shell; {cnf} stands for a DIMACS file, {size} for n; repeatable
    #[arg(long, value_name = "NAME=CMD", help_heading = GRID)]
    pub(super) rival: Vec<Rival>,

    /// Run the whole grid K times
    #[arg(long, value_name = "K", default_value_t = 1, help_heading = GRID,
        value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub(super) repeat: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Task {
    Count,
    Solve,
}

impl Task {
    /// Also the command that does it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Solve => "solve",
        }
    }
}

#[derive(Clone)]
enum Splits {
    Named(Split),
    Queens(Numbers),
}

fn parse_split(text: &str) -> Result<Splits, String> {
    (parse_numbers(text).map(Splits::Queens))
        .or_else(|_| text.parse().map(Splits::Named))
        .map_err(|cause| cause.to_string())
}

/// The values of one of `SETTINGS`.
pub(super) struct Axis {
    pub name: &'static str,
    pub values: Vec<String>,
    /// If not, its one value is the default, which is then on record too.
    pub is_typed: bool,
}

impl GridArgs {
    pub(super) fn axes(&self) -> Result<Vec<Axis>> {
        let encodings = Encoding::ALL.iter().filter(|&&one| one != Encoding::Auto);
        let threads = expand_numbers("--threads", &self.threads)?;
        let typed_and_default: [_; SETTINGS.len()] = [
            (
                expand_names(&self.solver, Backend::ALL.iter()),
                Backend::default().name(),
            ),
            (
                expand_names(&self.encoding, encodings),
                Encoding::default().name(),
            ),
            (self.splits()?, "auto"),
            (self.symmetry.iter().unique().cloned().collect(), "on"),
            (threads.iter().map(u64::to_string).collect(), "1"),
        ];
        let axis = |(name, (typed, default)): (_, (Vec<String>, &str))| Axis {
            name,
            is_typed: !typed.is_empty(),
            values: typed
                .into_iter()
                .pad_using(1, |_| default.to_owned())
                .collect(),
        };
        Ok(SETTINGS
            .into_iter()
            .zip(typed_and_default)
            .map(axis)
            .collect())
    }

    pub(super) fn is_about_sat(&self) -> bool {
        !(self.solver.is_empty() && self.encoding.is_empty() && self.split.is_empty())
    }

    fn splits(&self) -> Result<Vec<String>> {
        let (named, ranges): (Vec<_>, Vec<_>) =
            self.split.iter().partition_map(|item| match item {
                Splits::Named(split) => Either::Left(split.to_string()),
                Splits::Queens(range) => Either::Right(range.clone()),
            });
        let numbers = expand_numbers("--split", &ranges)?;
        Ok((named.into_iter().unique())
            .chain(numbers.iter().map(u64::to_string))
            .collect())
    }
}
