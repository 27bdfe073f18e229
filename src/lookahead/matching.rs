//! Pigeonholes. A solution pairs each open row with a column of its own, and likewise with a region.
//!
//! If k rows have their free squares in fewer columns, a SAT solver needs exponential time to see
//! it, and a matching sees it at once. If they have them in exactly k columns, no other row can use
//! those, and such squares go (Régin, "A Filtering Algorithm for Constraints of Difference in
//! CSPs", AAAI 1994).

use itertools::{Itertools, iproduct};

use crate::cube::{Cube, Line, keep};
use crate::rules::{Kind, Rule, Rules};
use crate::support::bits;

/// Lines that each need a queen, and the fewer lines of another kind that hold their free squares.
pub(crate) struct Shortage {
    pub(crate) needy: Vec<Line>,
    pub(crate) shared: Vec<Line>,
}

pub(crate) fn shortage(rules: &Rules<'_>) -> Option<Shortage> {
    let kinds = kinds_of_lines(rules);
    let mut pairs = kinds.iter().array_combinations();
    pairs.find_map(|[rows, columns]| Matching::new(rules, rows, columns).err())
}

/// Keeps the squares that lie in some matching of each two kinds of line. False if there is none.
pub(super) fn narrow(cube: &mut Cube) -> bool {
    let (rules, mut stays) = (Rules::of(cube), vec![true; cube.free.len()]);
    for [rows, columns] in kinds_of_lines(&rules).iter().array_combinations() {
        match Matching::new(&rules, rows, columns) {
            Ok(matching) => matching.narrow(&mut stays),
            Err(_) => return false,
        }
    }
    keep(&mut cube.free, |index, _| stays[index]);
    true
}

fn kinds_of_lines<'a>(rules: &'a Rules<'_>) -> Vec<Vec<Rule<'a>>> {
    let mut kinds: Vec<Vec<Rule<'a>>> = Vec::new();
    let direction = |rule: Rule<'_>| rule.line.map(|line| line.direction);
    for rule in (rules.iter()).take_while(|rule| rule.kind == Kind::ExactlyOne) {
        match kinds.last_mut() {
            Some(kind) if direction(kind[0]) == direction(rule) => kind.push(rule),
            _ => kinds.push(vec![rule]),
        }
    }
    kinds
}

/// Pairs lines of one kind with as many of another. They are called rows and columns here, though
/// either may be regions.
struct Matching<'a> {
    rows: &'a [Rule<'a>],
    column_of_square: Vec<usize>,
    row_of_column: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    fn new(
        rules: &Rules<'_>,
        rows: &'a [Rule<'a>],
        columns: &[Rule<'_>],
    ) -> Result<Self, Shortage> {
        let mut column_of_square = vec![0; rules.cube.free.len()];
        for (column, rule) in columns.iter().enumerate() {
            (rule.indices()).for_each(|square| column_of_square[square] = column);
        }
        let mut matching = Self {
            rows,
            column_of_square,
            row_of_column: vec![None; columns.len()],
        };
        for row in 0..rows.len() {
            let mut is_seen = vec![false; columns.len()];
            if !matching.make_room_for(row, &mut is_seen) {
                let shared = is_seen.iter().positions(|&is_seen| is_seen);
                let holders = shared
                    .clone()
                    .filter_map(|column| matching.row_of_column[column]);
                let needy = holders.chain([row]).sorted();
                return Err(Shortage {
                    needy: needy.filter_map(|row| rows[row].line).copied().collect(),
                    shared: shared
                        .filter_map(|column| columns[column].line)
                        .copied()
                        .collect(),
                });
            }
        }
        Ok(matching)
    }

    /// Gives the row a spare column, or one whose holder can move on (Kuhn's method).
    fn make_room_for(&mut self, row: usize, is_seen: &mut [bool]) -> bool {
        let squares = self.rows[row].indices();
        let mut columns = squares.clone().map(|square| self.column_of_square[square]);
        let spare = columns.find(|&column| self.row_of_column[column].is_none());
        let column = spare.or_else(|| {
            squares.into_iter().find_map(|square| {
                let column = self.column_of_square[square];
                let is_new = !std::mem::replace(&mut is_seen[column], true);
                (is_new && self.make_room_for(self.row_of_column[column]?, is_seen))
                    .then_some(column)
            })
        });
        (column.map(|column| self.row_of_column[column] = Some(row))).is_some()
    }

    /// A row can take another's column only if a chain of such moves leads back to its own.
    fn narrow(&self, stays: &mut [bool]) {
        let count = self.rows.len();
        let holder = |square: usize| self.row_of_column[self.column_of_square[square]].unwrap_or(0);
        // For each row, a bit for each row that a chain of moves displaces (Warshall's closure).
        let mut displaces = vec![vec![0; bits::words_for(count)]; count];
        for (rule, set) in self.rows.iter().zip(&mut displaces) {
            (rule.indices()).for_each(|square| bits::insert(set, holder(square)));
        }
        for (via, row) in iproduct!(0..count, 0..count) {
            if bits::contains(&displaces[row], via) {
                for word in 0..displaces[row].len() {
                    displaces[row][word] |= displaces[via][word];
                }
            }
        }
        for (row, rule) in self.rows.iter().enumerate() {
            (rule.indices()).for_each(|square| {
                stays[square] &= bits::contains(&displaces[holder(square)], row)
            });
        }
    }
}
