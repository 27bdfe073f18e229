//! What a user's clauses say of one cube. Every solver gets them from here, ours or outside.

use super::UserCnf;
use crate::cnf::{Builder, ClauseSink, Lit, index_of};
use crate::cube::Cube;

/// Stands for a variable that is known to be true. Its negation is false.
const TRUE: Lit = Lit::MAX;

fn sign(value: bool) -> Lit {
    if value { 1 } else { -1 }
}

fn known(place: Lit) -> Option<bool> {
    (place.abs() == TRUE).then_some(place > 0)
}

impl UserCnf {
    /// Adds the clauses to the cube's formula, without what the cube has settled.
    ///
    /// The squares of a plain formula become the cube's cell variables. Any other formula keeps its
    /// own, since clauses that tied them to ours would make it another encoding.
    pub(crate) fn add_to(&self, cube: &Cube, cnf: &mut Builder<'_, impl ClauseSink + ?Sized>) {
        cnf.explain(&"the added clauses");
        let places = self.places_in(cube);
        let mut images = places.clone();
        if !self.is_plain {
            cnf.size.variables = 0;
            images = cnf.fresh(self.cell_variables(), "their cells");
        }
        let mut forced = None;
        if self.whole_for.is_some() {
            if cube.frame.is_contradictory || cube.queens().any(|at| self.cell_of(at).is_none()) {
                return cnf.add(&[]);
            }
            let lacks_cell = |&index: &usize| self.cell_of(cube.square(index)).is_none();
            let barred = (0..cube.free.len()).filter(|index| self.is_plain && lacks_cell(index));
            barred.for_each(|index| cnf.add(&[-(index as Lit + 1)]));
            // Most of a whole formula says nothing of a small cube, and would be slow to load.
            if !cube.placed.is_empty() {
                let settled = self.settled(places.iter().copied().map(known));
                if !forced.insert(self.cnf.propagator()).assume(settled) {
                    return cnf.add(&[]);
                }
            }
        }

        let value = |variable: Lit| forced.as_ref()?.value(variable);
        for (variable, image) in (1..).zip(&mut images) {
            if let (Some(value), None) = (value(variable), known(*image)) {
                cnf.add(&[*image * sign(value)]);
                *image = TRUE * sign(value);
            }
        }
        let own = (images.len() as Lit + 1..=self.names.len() as Lit).map(value);
        let open = own.clone().filter(Option::is_none).count();
        let mut fresh = cnf.fresh(open, "their own").into_iter();
        images
            .extend(own.filter_map(|one| one.map(|one| TRUE * sign(one)).or_else(|| fresh.next())));

        let (stated, mut rest) = (self.statements(&places), Vec::new());
        for clause in self.cnf.clauses().chain(stated.iter().map(Vec::as_slice)) {
            let literals = (clause.iter()).map(|&one| images[index_of(one)] * one.signum());
            rest.clear();
            rest.extend(literals.filter(|&literal| literal != -TRUE));
            if !rest.contains(&TRUE) {
                cnf.add(&rest);
            }
        }
    }

    /// Clauses for the squares that are not free, where a cell is no variable that could be left out.
    fn statements(&self, places: &[Lit]) -> Vec<Vec<Lit>> {
        let mut clauses = Vec::new();
        for (&place, cell) in (places.iter().zip(self.cells.clauses())).filter(|_| !self.is_plain) {
            match known(place) {
                Some(true) => clauses.extend(cell.iter().map(|&literal| vec![literal])),
                Some(false) => clauses.push(cell.iter().map(|literal| -literal).collect()),
                None => {}
            }
        }
        clauses
    }

    /// Takes from the cube the squares that the clauses rule out, or that a queen they force
    /// attacks. False if they cannot hold.
    pub(crate) fn narrow(&self, cube: &mut Cube) -> bool {
        let mut forced = self.cnf.propagator();
        while forced.assume(self.settled(self.places_in(cube).into_iter().map(known))) {
            let (frame, before) = (&cube.frame, cube.free.len());
            let value = |cell: usize| forced.value(self.variable_of(frame.squares[cell])?);
            let mut queens = cube.free.clone();
            queens.retain(|&cell| value(cell) == Some(true));
            cube.free.retain(|&cell| {
                let is_spared = |&queen: &usize| queen == cell || !frame.attacks(queen, cell);
                value(cell) != Some(false) && queens.iter().all(is_spared)
            });
            if cube.free.len() == before {
                return true;
            }
        }
        false
    }

    /// For each square: the cube's variable for it, or whether it has a queen.
    fn places_in(&self, cube: &Cube) -> Vec<Lit> {
        let mut places = vec![-TRUE; self.squares.len()];
        let free = (0..cube.free.len()).map(|index| (cube.square(index), index as Lit + 1));
        for (square, place) in cube.queens().map(|queen| (queen, TRUE)).chain(free) {
            if let Some(index) = self.position(square) {
                places[index] = place;
            }
        }
        places
    }
}
