use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::Puzzle;

use crate::cli::args::{Job, PuzzleArgs, RunArgs};
use crate::cli::progress::Progress;
use crate::cli::streams::{counted, print};
use crate::cli::watch::Purpose;
use crate::engine::Task;
use crate::support::error::{Error, Result};
use crate::support::new_file::{self, refuse_existing};

const FILES: [&str; 3] = ["solutions.txt", "formula.cnf", "proof.drat"];

/// Certify a count: write the solutions, and a DRAT proof that there is no other
#[derive(clap::Args)]
#[command(mut_arg("engine", RunArgs::offer_engines(Task::List)))]
#[command(mut_arg("stats", |stats| stats.hide(true)), after_help = "\
The approach finds the solutions, and varisat always makes the proof. The files count from 0.

Examples:
  nqueens prove 8 --out certificate
  nqueens check 8 certificate/solutions.txt
  rate certificate/formula.cnf certificate/proof.drat")]
pub struct Prove {
    /// The folder for solutions.txt, formula.cnf and proof.drat
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace an earlier certificate
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Prove {
    pub fn run(&self) -> Result {
        if self.run.stats {
            return Err(Error::invalid("`prove` cannot take --stats; `count` can"));
        }
        let job = self.run.start(Purpose::FilesOrStatus)?;
        let puzzle = self.puzzle.load()?;
        for name in FILES {
            refuse_existing(&self.out.join(name), self.force)?;
        }
        let is_new_folder = !self.out.exists();
        let count = self.write_certificate(&job, &puzzle).inspect_err(|_| {
            if is_new_folder {
                // It is empty, unless someone else has put something there; then it stays.
                let _ = fs::remove_dir(&self.out);
            }
        });
        job.progress.clear();
        let count = count?;
        if count == 0 {
            job.remark_no_solution(&puzzle, &self.puzzle);
        }
        let folder = self.out.display();
        print(format_args!(
            "exactly {}: wrote {} in {folder}",
            counted(count, "solution"),
            FILES.join(", ")
        ))
    }

    /// The files get their names only once all three are whole.
    fn write_certificate(&self, job: &Job<'_>, puzzle: &Puzzle) -> Result<u128> {
        let cannot_write = |cause| new_file::cannot_write(&self.out, cause);
        fs::create_dir_all(&self.out).map_err(cannot_write)?;
        let draft = tempfile::Builder::new()
            .prefix(".unfinished-")
            .tempdir_in(&self.out)
            .map_err(cannot_write)?;
        let [solutions, formula, proof] =
            FILES.map(|name| File::create(draft.path().join(name)).map_err(cannot_write));
        let proof = ProofFile(proof?, &job.progress);
        let count = job.solver(puzzle)?.prove(solutions?, formula?, proof)?;
        let publish = |name: &&str| fs::rename(draft.path().join(name), self.out.join(name));
        FILES.iter().try_for_each(publish).map_err(cannot_write)?;
        Ok(count)
    }
}

/// Nobody can tell how long a proof will be, so each write shows just the time so far.
struct ProofFile<'a>(File, &'a Progress);

impl Write for ProofFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.show(0.0);
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
