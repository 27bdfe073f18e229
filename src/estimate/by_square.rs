//! How often each square has a queen.

use super::count::Estimate;
use crate::engine::Task;
use crate::puzzle::{Group, Square};
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::stop::Stop;

/// At this size the answer has four million numbers.
const MAX_SIZE: usize = 2_000;

impl Solver {
    /// For each row and column: how many solutions have a queen there.
    ///
    /// ```
    /// use nqueens::{Puzzle, Solver};
    ///
    /// assert_eq!(Solver::new(Puzzle::new(8)).count_by_square()?[0], [4, 8, 16, 18, 18, 16, 8, 4]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn count_by_square(&self) -> Result<Vec<Vec<u128>>> {
        self.list_by_square(&self.options.stop())
    }

    /// As [`estimate`](Self::estimate), with no time, and with the share of the solutions that have
    /// a queen on each square. The margin is that of the count, not of a share.
    pub fn estimate_by_square(&self) -> Result<(Estimate, Vec<Vec<f64>>)> {
        let mut sums: Vec<Vec<f64>> = self.zeros()?;
        let (whole, size, mut log_unit) = (self.cube_to_estimate()?, self.puzzle.size(), f64::MIN);
        // A solution's images are solutions too, so each dive serves up to eight times.
        let symmetries = Group::kept_by(&self.puzzle);
        let stop = self.options.stop();
        let finding = self.find_count(&whole, &stop, |dive, tally| {
            if tally.log_unit > log_unit {
                let scale =
                    (std::mem::replace(&mut log_unit, tally.log_unit) - tally.log_unit).exp();
                sums.iter_mut().flatten().for_each(|sum| *sum *= scale);
            }
            let weight = (dive.log_weight - log_unit).exp() / symmetries.order() as f64;
            for queen in whole.queens().chain(dive.queens.iter().copied()) {
                for Square { row, column } in
                    symmetries.members().map(|one| one.square(queen, size))
                {
                    sums[row][column] += weight;
                }
            }
        })?;
        let mut total = finding.tally.sum;
        if let Some((solver, count)) = &finding.counted {
            let as_reals = |row: Vec<u128>| row.into_iter().map(|count| count as f64).collect();
            let exact = solver.list_by_square(&stop)?.into_iter().map(as_reals);
            (sums, total) = (exact.collect(), *count as f64);
        }
        sums.iter_mut()
            .flatten()
            .for_each(|sum| *sum /= total.max(f64::MIN_POSITIVE));
        Ok((Estimate::of(&finding), sums))
    }

    fn list_by_square(&self, stop: &Stop) -> Result<Vec<Vec<u128>>> {
        let mut counts = self.zeros()?;
        for board in self.start(Task::List, stop)? {
            (board?.queens()).for_each(|queen| counts[queen.row][queen.column] += 1);
        }
        Ok(counts)
    }

    fn zeros<T: Clone + Default>(&self) -> Result<Vec<Vec<T>>> {
        self.options.refuse_with(
            Setting::BySquare,
            &[Setting::Unique, Setting::Shard, Setting::Checkpoint],
        )?;
        let size = self.puzzle.size();
        if size > MAX_SIZE {
            let cause = format!("size {size} is past the limit of {MAX_SIZE} for ");
            return Err(Error::limit(cause) + Setting::BySquare);
        }
        Ok(vec![vec![T::default(); size]; size])
    }
}
