//! A formula sorted into its choices and a table of its conflicts.
//!
//! With a bit for each pair of variables, repeated conflicts vanish and all the rivals of a
//! variable are one set. Variables count from 0 here.

use std::fmt;

use itertools::Itertools;

use crate::cnf::{Cnf, Lit, index_of};
use crate::support::bits;

/// The most variables that a formula may have. Their table of conflicts takes 32 MiB.
pub(crate) const MAX_VARIABLES: usize = 16_384;

/// Why a formula cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    TooManyVariables,
    Clause,
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the DPLL search takes ")?;
        match self {
            Self::TooManyVariables => write!(f, "at most {MAX_VARIABLES} variables"),
            Self::Clause => {
                f.write_str("only positive clauses, and negative ones of one or two literals")
            }
        }
    }
}

pub(super) struct BitFormula {
    pub(super) variable_count: usize,
    /// The members of each positive clause, in increasing order and without repeats.
    pub(super) choices: Vec<Vec<usize>>,
    /// The set of each variable's rivals, one set after another.
    conflicts: Vec<u64>,
}

impl BitFormula {
    pub(super) fn read(cnf: &Cnf) -> Result<Self, Unsupported> {
        let variable_count = cnf.variable_count();
        if variable_count > MAX_VARIABLES {
            return Err(Unsupported::TooManyVariables);
        }
        let words = bits::words_for(variable_count);
        let mut conflicts = vec![0; variable_count * words];
        let mut choices = Vec::new();
        for clause in cnf.clauses() {
            match *clause {
                [first, second] if first < 0 && second < 0 => {
                    let (first, second) = (index_of(first), index_of(second));
                    bits::insert(&mut conflicts[first * words..], second);
                    bits::insert(&mut conflicts[second * words..], first);
                }
                // A variable that must be false is its own rival.
                [only] if only < 0 => {
                    bits::insert(&mut conflicts[index_of(only) * words..], index_of(only))
                }
                _ if clause.iter().all(|&literal| literal > 0) => {
                    let members = clause.iter().map(|&literal| index_of(literal));
                    choices.push(members.sorted_unstable().dedup().collect());
                }
                _ => return Err(Unsupported::Clause),
            }
        }
        Ok(Self {
            variable_count,
            choices,
            conflicts,
        })
    }

    /// The set of variables that cannot be true together with `variable`.
    pub(super) fn rivals(&self, variable: usize) -> &[u64] {
        let words = bits::words_for(self.variable_count);
        &self.conflicts[variable * words..][..words]
    }

    /// Whether a model is just one member from each choice: every variable is in a choice, and
    /// every choice is exclusive.
    pub(super) fn is_exactly_one(&self) -> bool {
        let mut covered = vec![false; self.variable_count];
        for &member in self.choices.iter().flatten() {
            covered[member] = true;
        }
        !covered.contains(&false) && self.choices.iter().all(|choice| self.is_exclusive(choice))
    }

    /// Whether no two members of `choice` can both be true.
    fn is_exclusive(&self, choice: &[usize]) -> bool {
        choice.iter().enumerate().all(|(position, &member)| {
            let rivals = self.rivals(member);
            (choice[..position].iter()).all(|&earlier| bits::contains(rivals, earlier))
        })
    }
}

/// The literal that says that `variable` is true.
pub(super) fn literal(variable: usize) -> Lit {
    variable as Lit + 1
}
