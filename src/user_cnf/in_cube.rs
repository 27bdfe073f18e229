//! What a user's clauses say of one cube. Every solver gets them from here, ours or outside.

use std::collections::HashSet;

use super::UserCnf;
use crate::cnf::{Builder, ClauseSink, Lit, index_of};
use crate::cube::Cube;
use crate::puzzle::{Board, Square};

/// Stands for a variable that is known to be true. Its negation is false.
const TRUE: Lit = Lit::MAX;

fn constant(value: bool) -> Lit {
    if value { TRUE } else { -TRUE }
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
        let Some(images) = self.images(cube, &places, cnf) else {
            return cnf.add(&[]);
        };
        let mut rest = Vec::new();
        let mut add = |clause: &[Lit]| {
            let literals = (clause.iter()).map(|&one| images[index_of(one)] * one.signum());
            rest.clear();
            rest.extend(literals.filter(|&literal| literal != -TRUE));
            if !rest.contains(&TRUE) {
                cnf.add(&rest);
            }
        };
        self.cnf.clauses().for_each(&mut add);
        // Where a cell is no variable that could be left out, clauses say which squares are not free.
        for (&place, cell) in (places.iter().zip(self.cells.clauses())).filter(|_| !self.is_plain) {
            match known(place) {
                Some(true) => cell.chunks(1).for_each(&mut add),
                Some(false) => add(&Vec::from_iter(cell.iter().map(|literal| -literal))),
                None => {}
            }
        }
    }

    /// What each variable becomes in the cube's formula. Nothing, if the cube contradicts the clauses.
    fn images(
        &self,
        cube: &Cube,
        places: &[Lit],
        cnf: &mut Builder<impl ClauseSink + ?Sized>,
    ) -> Option<Vec<Lit>> {
        let (mut images, mut forced) = (places.to_vec(), None);
        if !self.is_plain {
            cnf.size.variables = 0;
            images = cnf.fresh(self.cell_variables(), "their cells");
        }
        if self.whole_for.is_some() {
            let lacks_cell = |at: Square| self.position(at).is_none();
            if cube.frame.is_contradictory || cube.queens().any(lacks_cell) {
                return None;
            }
            let barred =
                (0..cube.free.len()).filter(|&at| self.is_plain && lacks_cell(cube.square(at)));
            barred.for_each(|index| cnf.add(&[-(index as Lit + 1)]));
            // Most of a whole formula says nothing of a small cube, and would be slow to load.
            if !cube.placed.is_empty()
                && !forced
                    .insert(self.cnf.propagator())
                    .assume(self.settled(places))
            {
                return None;
            }
        }
        let value = |variable: Lit| forced.as_ref()?.value(variable);
        for (variable, image) in (1..).zip(&mut images) {
            if let (Some(value), None) = (value(variable), known(*image)) {
                cnf.add(&[if value { *image } else { -*image }]);
                *image = constant(value);
            }
        }
        let own = (images.len() as Lit + 1..=self.names.len() as Lit).map(value);
        let open = own.clone().filter(Option::is_none).count();
        let mut fresh = cnf.fresh(open, "their own").into_iter();
        images.extend(own.filter_map(|value| value.map(constant).or_else(|| fresh.next())));
        Some(images)
    }

    /// The first clause, as written, that the cells of this board make false.
    pub(crate) fn clause_against(&self, board: &Board) -> Option<Vec<Lit>> {
        let places = self.squares.iter().map(|&at| constant(board.has_queen(at)));
        let settled = HashSet::<Lit>::from_iter(self.settled(&Vec::from_iter(places)));
        let mut written = self.cnf.clauses().take(self.written);
        let clause = written.find(|clause| clause.iter().all(|one| settled.contains(&-one)))?;
        Some(clause.iter().map(|&one| self.as_written(one)).collect())
    }

    /// Takes from the cube the squares that the clauses rule out, or that a queen they force
    /// attacks. False if they cannot hold.
    pub(crate) fn narrow(&self, cube: &mut Cube) -> bool {
        let mut forced = self.cnf.propagator();
        while forced.assume(self.settled(&self.places_in(cube))) {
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

    /// The literals that hold, given which squares are known to have a queen or none.
    fn settled(&self, places: &[Lit]) -> Vec<Lit> {
        let mut literals = Vec::with_capacity(places.len());
        for (&place, cell) in places.iter().zip(self.cells.clauses()) {
            match (known(place), cell) {
                (Some(true), cell) => literals.extend(cell),
                (Some(false), &[only]) => literals.push(-only),
                _ => {}
            }
        }
        literals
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
