use crate::cli::args::{FormatArg, PuzzleArgs, RunArgs};
use crate::cli::exit::no_solution;
use crate::cli::watch::Purpose;
use crate::engine::Task;
use crate::format::boards::BoardWriter;
use crate::support::error::Result;

/// Print one solution
#[derive(clap::Args)]
#[command(mut_arg("engine", RunArgs::offer_engines(Task::Solve)))]
#[command(after_help = "\
Examples:
  nqueens solve 50
  nqueens solve 8 --queen b4 --queen d5 --format svg > board.svg
  nqueens solve blocked.param --engine dpll
  nqueens solve 1000000 --engine local-search --format columns")]
pub struct Solve {
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Solve {
    pub fn run(&self) -> Result {
        let job = self.run.start(Purpose::Output)?;
        let puzzle = self.puzzle.load()?;
        let mut writer = BoardWriter::to(std::io::stdout(), self.output.format, &puzzle)?;
        job.suggest(&puzzle, Task::Solve, false);
        let (solution, stats) = job.solver(&puzzle)?.solve_with_stats();
        match job.finish(solution, &stats)? {
            Some(board) => writer.write(board)?,
            None => job.remark(&no_solution(&puzzle)),
        }
        writer.finish()
    }
}
