//! Renames variables and reorders clauses from a seed.
//!
//! Solvers break ties by the order of their input, so this serves as a seed for any of them.

use super::{ClauseSink, Cnf, Lit, index_of};
use crate::support::random::Random;

pub(crate) struct Shuffle {
    /// The new name of each variable.
    names: Vec<Lit>,
}

impl Shuffle {
    /// Sends the shuffled formula to the sink. The first `kept` variables keep their names.
    pub(crate) fn send(
        cnf: &Cnf,
        seed: u64,
        kept: usize,
        sink: &mut (impl ClauseSink + ?Sized),
    ) -> Self {
        let mut random = Random::new(seed);
        let mut names: Vec<Lit> = (1..=cnf.variable_count() as Lit).collect();
        random.shuffle(&mut names[kept..]);
        let shuffle = Self { names };

        let mut clauses: Vec<&[Lit]> = cnf.clauses().collect();
        random.shuffle(&mut clauses);
        for batch in clauses.chunks(1 << 12) {
            if sink.is_closed() {
                break;
            }
            for clause in batch {
                let mut renamed = shuffle.rename(clause);
                random.shuffle(&mut renamed);
                sink.add_clause(&renamed);
            }
        }
        shuffle
    }

    pub(crate) fn rename(&self, clause: &[Lit]) -> Vec<Lit> {
        let rename = |&literal: &Lit| self.names[index_of(literal)] * literal.signum();
        clause.iter().map(rename).collect()
    }

    /// The old names of the true variables of a model.
    pub(crate) fn restore(&self, true_variables: &[Lit]) -> Vec<Lit> {
        let mut is_true = vec![false; self.names.len()];
        true_variables
            .iter()
            .for_each(|&variable| is_true[index_of(variable)] = true);
        let renamed = (1..).zip(&self.names);
        renamed
            .filter(|&(_, &name)| is_true[index_of(name)])
            .map(|(old, _)| old)
            .collect()
    }
}
