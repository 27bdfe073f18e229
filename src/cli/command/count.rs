use std::path::PathBuf;

use crate::{Puzzle, Shard, Solver};
use serde::Serialize;

use crate::cli::args::{IfGiven, Job, PuzzleArgs, RunArgs, Source};
use crate::cli::exit::after_finding;
use crate::cli::progress::in_words;
use crate::cli::streams::{counted, print};
use crate::cli::watch::Purpose;
use crate::engine::{Request, Task};
use crate::format::shard_record::ShardRecord;
use crate::support::error::{Error, Result};

/// Print the number of solutions; for a range A..B, a line for each size
#[derive(clap::Args)]
#[command(mut_arg("engine", RunArgs::offer_engines(Task::Count)))]
#[command(mut_arg("puzzle", |puzzle| {
    puzzle.help("A board size, a range A..B, a puzzle file, or - for standard input")
}))]
#[command(after_help = "\
Examples:
  nqueens count 12
  nqueens count 1..12 --classes
  nqueens count 20 --engine bitboard --estimate
  nqueens count 18 --engine bitboard --shard 0/4 --checkpoint 0.checkpoint")]
pub struct Count {
    /// Count symmetry classes instead of boards
    #[arg(long, alias = "unique")]
    classes: bool,

    /// Count share I of K, from 0, and print a record for `merge`
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,

    /// Record progress in FILE; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Sample the work, and predict the count and the CPU time
    #[arg(long, conflicts_with_all = ["shard", "checkpoint", "stats"])]
    estimate: bool,

    /// How to print the count; text by default
    #[arg(long, value_name = "NAME", value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Serialize)]
struct CountRecord {
    n: usize,
    variant: &'static str,
    unique: bool,
    engine: &'static str,
    complete: bool,
    count: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u128>,
}

#[derive(Serialize)]
struct EstimateRecord {
    n: usize,
    engine: &'static str,
    expected_count: f64,
    count_margin: f64,
    cpu_seconds: f64,
    cpu_seconds_margin: f64,
    samples: u64,
}

impl Count {
    pub fn run(&self) -> Result {
        if self.shard.is_some() && self.format == Some(Format::Text) {
            return Err(Error::invalid(
                "a shard prints a JSON record, so it cannot take --format text",
            ));
        }
        let job = self.run.start(Purpose::Output)?;
        let Source::Sizes(sizes) = self.puzzle.source()? else {
            let puzzle = self.puzzle.load()?;
            job.suggest(&puzzle, Task::Count);
            self.answer(&job, &puzzle, "")?;
            if self.classes && self.shard.is_none() {
                remark_on_classes(&job, &puzzle);
            }
            return Ok(());
        };
        if self.shard.is_some() || self.checkpoint.is_some() || self.run.has_own_cnf() {
            return Err(Error::invalid(
                "--shard, --checkpoint, --formula and --clauses take one puzzle, not a range",
            ));
        }
        // Refuse now what would otherwise be refused after hours of smaller sizes.
        let largest = self.puzzle.constrain(Puzzle::new(*sizes.end()))?;
        self.solver(&job, &largest)?.job_name()?;
        job.suggest(&largest, Task::Count);
        sizes.into_iter().try_for_each(|size| {
            let puzzle = self.puzzle.constrain(Puzzle::new(size))?;
            let answered = self.answer(&job, &puzzle, &format!("{size} "));
            answered.map_err(|failure| failure.at(format_args!("size {size}")))
        })
    }

    fn solver(&self, job: &Job<'_>, puzzle: &Puzzle) -> Result<Solver> {
        let solver = job.solver(puzzle)?.unique(self.classes);
        Ok(solver
            .if_given(self.shard, Solver::shard)
            .if_given(self.checkpoint.as_ref(), Solver::checkpoint))
    }

    /// `label` goes before each line of text.
    fn answer(&self, job: &Job<'_>, puzzle: &Puzzle, label: &str) -> Result {
        let solver = self.solver(job, puzzle)?;
        if self.estimate {
            return self.print_estimate(&solver, puzzle, label);
        }
        let job_name = self.shard.map(|_| solver.job_name()).transpose()?;
        job.warn_of_idle_shards(&solver);
        let (counted, stats) = solver.count_with_stats();
        let count = match job.finish(counted, &stats) {
            Err(failure) if !failure.is_early_stop() => return Err(failure),
            count => count,
        };
        let whole = count.as_ref().ok().copied();
        if let Some((shard, job_name)) = self.shard.zip(job_name) {
            print_json(&ShardRecord::new(puzzle.size(), job_name, shard, whole))?;
        } else if self.format == Some(Format::Json) {
            print_json(&CountRecord {
                n: puzzle.size(),
                variant: puzzle.variant().name(),
                unique: self.classes,
                engine: self.run.engine.name(),
                complete: whole.is_some(),
                count: whole,
                at_least: whole.is_none().then(|| stats.found()),
            })?;
        } else if let Some(count) = whole {
            print(format_args!("{label}{count}"))?;
        }
        if whole == Some(0)
            && (puzzle.contradiction().is_some() || (label.is_empty() && self.shard.is_none()))
        {
            job.remark_no_solution(puzzle, &self.puzzle);
        }
        let stopped = count
            .map(drop)
            .map_err(|stop| after_finding(stop, stats.found()));
        match self.checkpoint {
            Some(_) => stopped.map_err(|stop| stop + "; run the same command to go on"),
            None => stopped,
        }
    }

    fn print_estimate(&self, solver: &Solver, puzzle: &Puzzle, label: &str) -> Result {
        let estimate = solver.estimate()?;
        let (count, seconds) = (estimate.count(), estimate.cpu_seconds());
        let (count_margin, seconds_margin) =
            (estimate.count_margin(), estimate.cpu_seconds_margin());
        if self.format == Some(Format::Json) {
            return print_json(&EstimateRecord {
                n: puzzle.size(),
                engine: self.run.engine.name(),
                expected_count: count,
                count_margin,
                cpu_seconds: seconds,
                cpu_seconds_margin: seconds_margin,
                samples: estimate.samples(),
            });
        }
        let long_wait = match seconds {
            120.0.. => format!(" ({})", in_words(seconds)),
            _ => String::new(),
        };
        print(format_args!(
            "{label}expected count: {} ± {}\n{label}expected CPU time: {} ± {} seconds{long_wait}\n\
             {label}margins: 95%, from {}",
            rounded(count, 4),
            rounded(count_margin, 2),
            rounded(seconds, 3),
            rounded(seconds_margin, 2),
            counted(estimate.samples(), "sample")
        ))
    }
}

/// With constraints, one class is easily taken for one solution.
pub(super) fn remark_on_classes(job: &Job<'_>, puzzle: &Puzzle) {
    if Request::of_puzzle(puzzle).next().is_some() {
        job.remark(
            "these are symmetry classes; `nqueens explain` says if there is only one solution",
        );
    }
}

fn print_json(record: &impl Serialize) -> Result {
    print(serde_json::to_string(record).map_err(|cause| Error::failed(cause.to_string()))?)
}

fn rounded(value: f64, digits: usize) -> String {
    match value {
        1e6.. => format!("{value:.*e}", digits - 1),
        _ if value >= 10.0 || value.fract() == 0.0 => format!("{value:.0}"),
        _ => format!("{value:.3}"),
    }
}
