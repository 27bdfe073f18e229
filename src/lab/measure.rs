//! What a report compares.

use super::results::{Figure, Run};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    Wall,
    Cpu,
    Solve,
    Nodes,
    Conflicts,
    Clauses,
    Variables,
    Memory,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall time",
            Self::Cpu => "CPU time",
            Self::Solve => "search time",
            Self::Nodes => "nodes",
            Self::Conflicts => "conflicts",
            Self::Clauses => "clauses",
            Self::Variables => "variables",
            Self::Memory => "peak memory",
        }
    }

    pub fn of(self, run: &Run) -> Option<f64> {
        match self {
            Self::Wall => Some(run.wall_seconds),
            Self::Cpu => run.cpu_seconds,
            Self::Solve => run.search_seconds(),
            Self::Nodes => run.figure(Figure::Nodes),
            Self::Conflicts => run.figure(Figure::Conflicts),
            Self::Clauses => run.figure(Figure::Clauses),
            Self::Variables => run.figure(Figure::Variables),
            Self::Memory => Some(run.peak_bytes? as f64 / f64::from(1 << 20)),
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Wall | Self::Cpu | Self::Solve)
    }

    pub fn is_count(self) -> bool {
        !self.is_time() && self != Self::Memory
    }

    /// To go after a name.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Memory => " (MiB)",
            _ if self.is_time() => " (s)",
            _ => "",
        }
    }
}
