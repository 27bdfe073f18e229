use crate::Engine;

use crate::cli::args::{PuzzleArgs, RunArgs};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::watch::Purpose;
use crate::format::boards::{BoardWriter, FormatArg};

/// Print one solution
#[derive(clap::Args)]
#[command(mut_arg("engine", RunArgs::hide(&[Engine::Bitboard])))]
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
    pub fn run(&self) -> Outcome {
        let job = self.run.start(Purpose::Output)?;
        let puzzle = self.puzzle.load()?;
        let mut writer = BoardWriter::new(self.output.format, &puzzle, self.puzzle.base())?;
        job.suggest(&puzzle, Engine::LocalSearch);
        let (solution, stats) = job.solver(&puzzle)?.solve_with_stats();
        match job.finish(solution.map_err(Failure::from), &stats)? {
            Some(board) => writer.write(board)?,
            None => job.remark_no_solution(&puzzle, &self.puzzle),
        }
        writer.finish()
    }
}
