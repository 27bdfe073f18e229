use std::io::stdout;
use std::path::PathBuf;

use itertools::Itertools;

use crate::cli::args::{FormatArg, PuzzleArgs, read_cells};
use crate::cli::streams::{self, say};
use crate::cli::watch::{Purpose, Watch};
use crate::format::boards::{BoardWriter, Format};
use crate::formula::boards_in;
use crate::support::error::{Error, Result};
use crate::{Encoding, Formula};

/// Print the boards in a SAT solver's output, each one checked
#[derive(clap::Args)]
#[command(after_help = "\
Give the same puzzle as to `encode`.

Examples:
  nqueens encode 8 | cadical | nqueens decode 8
  nqueens encode 6 | clasp -n 0 | nqueens decode 6 --format columns
  nqueens encode 8 > 8.cnf; minisat 8.cnf 8.out; nqueens decode 8 8.out")]
pub struct Decode {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The solver's output, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The lines LITERAL... ROW COLUMN of your own formula, or that formula with `c cell` lines
    #[arg(long, value_name = "FILE")]
    cells: Option<PathBuf>,

    #[command(flatten)]
    output: FormatArg,

    /// Print no remarks
    #[arg(long, short)]
    quiet: bool,
}

impl Decode {
    pub fn run(&self) -> Result {
        Watch::start(Purpose::Output, None)?;
        let puzzle = self.puzzle.load_beside(&self.file)?;
        let cells = read_cells(self.cells.as_deref(), &puzzle)?;
        let ours = Formula::new(&puzzle, Encoding::Auto)?;
        let decode = |model: &[i32]| match &cells {
            Some(cells) => cells.decode(&puzzle, model),
            None => ours.decode(model),
        };
        let format = self.output.format;
        let mut writer = BoardWriter::to(stdout(), format, &puzzle)?;
        let refuse = |cause: Error| cause.at(streams::name_of(&self.file));
        let boards = boards_in(streams::open(&self.file)?, decode);
        let mut boards = boards.map_err(refuse)?.map(|board| board.map_err(refuse));
        if format == Format::Leetcode {
            let mut sorted = boards.process_results(|boards| boards.sorted())?;
            sorted.try_for_each(|board| writer.write(board))?;
        } else {
            boards.try_for_each(|board| writer.write(board?).and_then(|()| writer.flush()))?;
        }
        if writer.written == 0 && !self.quiet {
            say("no solution, says the solver");
        }
        writer.finish()
    }
}
