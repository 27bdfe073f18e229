//! Certifies a count: these solutions, and a proof that there is no other.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;

use crate::cnf::{AtMostOne, ClauseSink, Cnf};
use crate::decode::model_of;
use crate::encode::encode;
use crate::engine::{Engine, Task};
use crate::formula::{Formula, clauses_in_memory};
use crate::puzzle::{Board, Puzzle};
use crate::run::Solver;
use crate::sat::{dpll, write_refutation};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::{Stop, Until};

/// Each is a clause of the formula. Proofs take hours well before this.
pub(super) const MAX_SOLUTIONS: usize = 1_000_000;

impl Solver {
    /// Counts the solutions, and writes a certificate of that count in three parts.
    ///
    /// - `solutions`: a line for each, with the column of each row's queen, sorted.
    /// - `formula`: the plain encoding in DIMACS, then a clause that forbids each solution, in turn.
    /// - `proof`: a DRAT proof that this formula has no model.
    ///
    /// The options choose how the solutions are found. [`Engine::Dpll`] then writes the proof from a
    /// search of the whole formula, which is far faster. For any other engine, varisat does.
    ///
    /// ```
    /// use nqueens::{Puzzle, Solver};
    ///
    /// let (mut solutions, mut formula, mut proof) = (Vec::new(), Vec::new(), Vec::new());
    /// let count = Solver::new(Puzzle::new(4)).prove(&mut solutions, &mut formula, &mut proof)?;
    /// assert_eq!((count, &solutions[..]), (2, &b"1 3 0 2\n2 0 3 1\n"[..]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn prove(
        &self,
        solutions: impl Write,
        formula: impl Write,
        proof: impl Write,
    ) -> Result<u128> {
        if self.options.unique || self.options.shard.is_some() {
            let refusal = Error::unsupported("a proof covers all solutions: it takes no ");
            return Err(refusal + Setting::Unique + " or " + Setting::Shard);
        }
        if self.options.formula.is_some() {
            let refusal = Error::unsupported("a proof is of our formula: it takes ");
            return Err(refusal + Setting::Clauses + ", not " + Setting::Formula);
        }
        let stop = self.options.stop();
        let plain = Formula::by(self.options.recipe()?, &self.puzzle)?;
        clauses_in_memory(&plain.cube, &plain.recipe)?;
        let too_many = || {
            Error::limit(format!(
                "a proof may have at most {MAX_SOLUTIONS} solutions; check a larger count with a second engine"
            ))
        };
        // The guess can be trusted on the empty board only: a constraint may leave no solution.
        let is_empty =
            self.puzzle == Puzzle::new(self.puzzle.size()) && plain.recipe.added.is_none();
        if is_empty && plain.cube.expected_solutions() > 100.0 * MAX_SOLUTIONS as f64 {
            return Err(too_many());
        }
        let mut finder = self.clone();
        // The encoding is the certificate's, so it suits every engine.
        (finder.options.encoding).take_if(|_| self.options.engine != Engine::Sat);
        let mut boards: Vec<Board> = finder
            .start(Task::List, &stop)?
            .take(MAX_SOLUTIONS + 1)
            .try_collect()?;
        if boards.len() > MAX_SOLUTIONS {
            return Err(too_many());
        }
        boards.sort_unstable();

        for board in &boards {
            stop.check()?;
            self.puzzle
                .check(board)
                .map_err(|fault| Error::failed(format!("a wrong board: {fault}")))?;
        }
        let blocking = blocking_clauses(&plain, &boards, &stop)?;
        let written = write_boards(&boards, Until(&stop, solutions));
        stop.check()
            .and(written.map_err(|cause| Error::io("write the solutions", cause)))?;
        let written = plain.write(Some(&blocking), Until(&stop, formula));
        stop.check()
            .and(written.map_err(|cause| Error::io("write the formula", cause)))?;
        if self.options.engine == Engine::Dpll
            && matches!(plain.recipe.encoding, AtMostOne::Ours(_))
        {
            // In each of our encodings a queen rules out her lines by unit propagation, as she does
            // in the pairwise one. So its proof holds for them all.
            let mut pairwise = Cnf::new(plain.cells().len());
            encode(&plain.cube, &plain.recipe.pairwise(), &mut pairwise);
            dpll::refute(&pairwise, &blocking, proof, &stop)?;
        } else {
            write_refutation(proof, &stop, |solver| {
                encode(&plain.cube, &plain.recipe, solver);
                (blocking.clauses()).for_each(|clause| solver.add_clause(clause));
            })?;
        }
        Ok(boards.len() as u128)
    }
}

/// A clause that forbids each board.
pub(super) fn blocking_clauses(plain: &Formula, boards: &[Board], stop: &Stop) -> Result<Cnf> {
    let mut blocking = Cnf::new(0);
    for board in boards {
        stop.check()?;
        let model = model_of(&plain.cube, board);
        blocking.add_clause(&model.iter().map(|variable| -variable).collect_vec());
    }
    Ok(blocking)
}

fn write_boards(boards: &[Board], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    boards
        .iter()
        .try_for_each(|board| writeln!(out, "{}", board.columns().format(" ")))?;
    out.flush()
}
