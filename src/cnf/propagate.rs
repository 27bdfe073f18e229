//! Unit propagation: the values that a formula forces, once some literals are assumed.

use super::{Cnf, Lit, index_of};

/// For each variable: 1 for true, −1 for false, and 0 for neither yet.
pub(crate) struct Values(Vec<i8>);

impl Values {
    pub(crate) fn of(&self, literal: Lit) -> Option<bool> {
        let value = self.0[index_of(literal)] * literal.signum() as i8;
        (value != 0).then_some(value > 0)
    }
}

/// The clauses in which each literal occurs.
#[derive(Debug)]
pub(crate) struct Occurrences {
    clauses: Vec<Vec<u32>>,
    /// The clauses that need no assumption to force something.
    short: Vec<u32>,
}

fn slot(literal: Lit) -> usize {
    2 * index_of(literal) + usize::from(literal < 0)
}

impl Occurrences {
    pub(crate) fn in_formula(cnf: &Cnf) -> Self {
        let (mut clauses, mut short) = (vec![Vec::new(); 2 * cnf.variable_count()], Vec::new());
        for (number, clause) in (0..).zip(cnf.clauses()) {
            (clause.iter()).for_each(|&literal| clauses[slot(literal)].push(number));
            short.extend((clause.len() < 2).then_some(number));
        }
        Self { clauses, short }
    }

    /// Nothing, if a clause becomes false.
    pub(crate) fn propagate(&self, cnf: &Cnf, assumed: &[Lit]) -> Option<Values> {
        let mut values = Values(vec![0; cnf.variable_count()]);
        let mut waiting = vec![&self.short];
        let assign = |literal: Lit, values: &mut Values| {
            values.0[index_of(literal)] = literal.signum() as i8;
            &self.clauses[slot(-literal)]
        };
        for &literal in assumed {
            if values.of(literal) == Some(false) {
                return None;
            }
            waiting.push(assign(literal, &mut values));
        }
        while let Some(touched) = waiting.pop() {
            for clause in touched.iter().map(|&number| cnf.clause(number as usize)) {
                let mut alive = clause.iter().filter(|&&one| values.of(one) != Some(false));
                let &first = alive.next()?;
                if values.of(first).is_none() && alive.next().is_none() {
                    waiting.push(assign(first, &mut values));
                }
            }
        }
        Some(values)
    }
}
