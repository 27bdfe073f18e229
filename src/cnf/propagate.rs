//! Unit propagation: the values that a formula forces, once some literals are assumed.

use super::{Cnf, Lit, index_of};

/// The clauses in which each literal occurs. Those with fewer than two literals are also listed
/// under 0, since they need no assumption to force something.
pub(super) type Occurrences = Vec<Vec<u32>>;

fn slot(literal: Lit) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

impl Cnf {
    pub(crate) fn clauses_with(&self, literal: Lit) -> &[u32] {
        &self.occurrences.get_or_init(|| {
            let mut occurrences = vec![Vec::new(); 2 * self.variables + 2];
            for (number, clause) in (0..).zip(self.clauses()) {
                let literals = clause.iter().chain((clause.len() < 2).then_some(&0));
                literals.for_each(|&literal| occurrences[slot(literal)].push(number));
            }
            occurrences
        })[slot(literal)]
    }

    pub(crate) fn propagator(&self) -> Propagator<'_> {
        let mut known = Propagator {
            cnf: self,
            values: vec![0; self.variables],
            trail: Vec::new(),
            is_refuted: false,
        };
        known.visit(self.clauses_with(0));
        known.follow_trail_from(0);
        known
    }
}

/// What follows from a formula and from the literals assumed so far.
pub(crate) struct Propagator<'a> {
    cnf: &'a Cnf,
    /// For each variable: 1 for true, −1 for false, and 0 for neither yet.
    values: Vec<i8>,
    /// The true literals, in the order in which they were found.
    pub(crate) trail: Vec<Lit>,
    /// Whether a clause is false.
    pub(crate) is_refuted: bool,
}

impl Propagator<'_> {
    pub(crate) fn value(&self, literal: Lit) -> Option<bool> {
        let value = self.values[index_of(literal)] * literal.signum() as i8;
        (value != 0).then_some(value > 0)
    }

    /// False if the literals cannot hold.
    pub(crate) fn assume(&mut self, literals: impl IntoIterator<Item = Lit>) -> bool {
        let start = self.trail.len();
        literals.into_iter().for_each(|one| self.assign(one));
        self.follow_trail_from(start);
        !self.is_refuted
    }

    /// Calls `then` with the literals assumed, unless they cannot hold, and takes them back.
    pub(crate) fn supposing<T>(
        &mut self,
        literals: impl IntoIterator<Item = Lit>,
        then: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let (start, was_refuted) = (self.trail.len(), self.is_refuted);
        let outcome = self.assume(literals).then(|| then(self));
        (self.trail.drain(start..)).for_each(|literal| self.values[index_of(literal)] = 0);
        self.is_refuted = was_refuted;
        outcome
    }

    fn assign(&mut self, literal: Lit) {
        match self.value(literal) {
            Some(holds) => self.is_refuted |= !holds,
            None => {
                self.values[index_of(literal)] = literal.signum() as i8;
                self.trail.push(literal);
            }
        }
    }

    fn follow_trail_from(&mut self, mut next: usize) {
        while let Some(&literal) = self.trail.get(next).filter(|_| !self.is_refuted) {
            self.visit(self.cnf.clauses_with(-literal));
            next += 1;
        }
    }

    fn visit(&mut self, clauses: &[u32]) {
        for &number in clauses {
            let clause = self.cnf.clause(number as usize);
            let mut alive = clause.iter().filter(|&&one| self.value(one) != Some(false));
            match alive.next() {
                None => self.is_refuted = true,
                Some(&one) if self.value(one).is_none() && alive.all(|&other| other == one) => {
                    self.assign(one);
                }
                Some(_) => {}
            }
        }
    }
}
