//! Runs or audits a user's formula: are its models, on the squares, exactly the puzzle's solutions?

use std::fmt;

use itertools::Itertools;

use crate::engine::Task;
use crate::examine::{Examiner, Finding};
use crate::puzzle::{Board, Square};
use crate::run::Solver;
use crate::support::error::Result;
use crate::user_cnf::UserFormula;

impl Solver {
    /// Has the SAT engine solve your formula in place of ours, with the puzzle's fixed queens and
    /// blocked squares asserted in it. Symmetry and lookahead are then off.
    ///
    /// A run first shows that each model obeys the rules, or fails with one that does not.
    ///
    /// ```
    /// use nqueens::{Encoding, Formula, Puzzle, Solver, UserFormula};
    ///
    /// let (puzzle, mut dimacs) = (Puzzle::new(6), Vec::new());
    /// Formula::new(&puzzle, Encoding::Ladder)?.write_dimacs(&mut dimacs)?;
    /// let formula = UserFormula::read(&dimacs[..], &puzzle, None)?;
    /// assert_eq!(Solver::new(puzzle).formula(formula).count()?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn formula(mut self, formula: UserFormula) -> Self {
        self.options.formula = Some(formula);
        self
    }

    /// Starts to compare your formula with the puzzle. Of the options, only the threads, the time
    /// limit and the cancel flag count.
    ///
    /// ```
    /// use nqueens::{Encoding, Formula, Puzzle, Solver, UserFormula};
    ///
    /// let (puzzle, mut dimacs) = (Puzzle::new(6), Vec::new());
    /// Formula::new(&puzzle, Encoding::Ladder)?.write_dimacs(&mut dimacs)?;
    /// dimacs.extend(b"-2 0\n");
    /// let mut audit = Solver::new(puzzle.clone()).audit(&UserFormula::read(&dimacs[..], &puzzle, None)?)?;
    /// assert!(audit.too_much()?.is_none());
    /// assert_eq!(audit.too_little()?.unwrap().to_string(), "the clause `-2 0` rules out this solution");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(&self, formula: &UserFormula) -> Result<Audit> {
        let mut ours = Solver::new(self.puzzle.clone());
        ours.options.threads = self.options.threads;
        let examiner = Examiner::new(&formula.0, &self.puzzle, &self.options.stop())?;
        Ok(Audit { ours, examiner })
    }
}

/// The two questions of [`Solver::audit`]. The formula is right if both answers are `None`, and each
/// `None` is proved.
pub struct Audit {
    ours: Solver,
    examiner: Examiner,
}

/// Queens on which a formula and its puzzle disagree. `Display` says how.
#[derive(Clone, Debug)]
pub struct Evidence {
    queens: Vec<Square>,
    reason: String,
}

impl Audit {
    /// A model of the formula that is no solution.
    pub fn too_much(&mut self) -> Result<Option<Evidence>> {
        let found = self.examiner.wrong_model(&self.ours.puzzle, false)?;
        Ok(found.map(|(queens, fault)| Evidence {
            queens,
            reason: format!("in this model {fault}"),
        }))
    }

    /// A solution that the formula rules out. Where auxiliary variables tie much of the board
    /// together, this takes as long as listing the solutions.
    pub fn too_little(&mut self) -> Result<Option<Evidence>> {
        let board = match self.examiner.lost_solution(&self.ours.puzzle)? {
            Finding::RuledOut(board) => Some(board),
            Finding::AllAllowed => None,
            Finding::Unsettled => self.try_each_solution()?,
        };
        Ok(board.map(|board| Evidence {
            queens: board.queens().collect(),
            reason: match self.examiner.written.clause_against(&board) {
                Some(clause) => format!("the clause `{}`", clause.iter().chain(&[0]).format(" ")),
                None => "it".to_owned(),
            } + " rules out this solution",
        }))
    }

    fn try_each_solution(&mut self) -> Result<Option<Board>> {
        let solver = self.ours.clone().fastest(Task::List);
        for board in solver.start(Task::List, &self.examiner.stop.fork())? {
            let board = board?;
            if !self.examiner.allows(&board)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Audit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Audit").finish_non_exhaustive()
    }
}

impl Evidence {
    /// The queens, row by row.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.reason)
    }
}
