//! What an outside solver says of a formula, apart from its models.

use itertools::Itertools;

use crate::support::error::{Error, Result};
use crate::support::process::Exit;
use crate::support::text::excerpt;

/// How solvers start the line that has their count. Each is in lower case, with single spaces.
const COUNT_PREFIXES: [&str; 5] = [
    "c models :",        // clasp
    "models :",          // clingo
    "s solutions",       // picosat --all
    "s mc",              // the model counting competition of 2020
    "c s exact arb int", // and of later years
];

#[derive(Default)]
pub(crate) struct Claim {
    pub(crate) is_satisfiable: Option<bool>,
    /// The number of models. clasp writes a partial count as `1+`, which is none.
    pub(crate) count: Option<u128>,
}

impl Claim {
    /// Takes in a line of output. False if it is no verdict, count or comment.
    pub(crate) fn read(&mut self, line: &str) -> Result<bool> {
        let plain = line.split_whitespace().join(" ").to_lowercase();
        if let Some(count) = (COUNT_PREFIXES.iter()).find_map(|one| plain.strip_prefix(one)) {
            self.count = count.trim().parse().ok();
            return Ok(true);
        }
        let verdict = match plain.strip_prefix("s ").unwrap_or(&plain) {
            "sat" | "satisfiable" => true,
            "unsat" | "unsatisfiable" => false,
            "unknown" | "indet" | "indeterminate" => {
                let cause = format!("the solver gave no answer: {}", excerpt(line));
                return Err(Error::failed(cause));
            }
            _ => return Ok(matches!(plain.split(' ').next(), Some("" | "c"))),
        };
        if self.is_satisfiable.replace(verdict) == Some(!verdict) {
            return Err(Error::failed(
                "the output says both satisfiable and unsatisfiable",
            ));
        }
        Ok(true)
    }

    /// Whether there is a model, by what was printed.
    pub(crate) fn verdict(&self) -> Result<Option<bool>> {
        let by_count = self.count.map(|count| count > 0);
        match self.is_satisfiable.zip(by_count) {
            Some((one, other)) if one != other => {
                Err(Error::failed("its verdict does not fit its count"))
            }
            _ => Ok(self.is_satisfiable.or(by_count)),
        }
    }

    /// The verdict, if the program's end bears it out. By convention, status 10 is satisfiable and
    /// 20 is not, or has no more models. clasp adds them up, and some solvers say 0.
    pub(crate) fn settle(&self, exit: &Exit) -> Result<bool> {
        match (self.verdict()?, exit.code) {
            _ if exit.is_cut_off => Err(Error::failed("it printed too much")),
            (Some(verdict), Some(0)) => Ok(verdict),
            (Some(true), Some(20)) if self.count.is_some() => Ok(true),
            (Some(true) | None, Some(10 | 30)) => Ok(true),
            (Some(false) | None, Some(20)) => Ok(false),
            (Some(_), _) => Err(Error::failed("its answer does not fit its end")),
            (None, Some(0)) => Err(Error::failed("it printed no verdict and no count")),
            (None, _) => Err(Error::failed("it failed")),
        }
    }
}
