//! The end of a dive: its last queens are not drawn, but counted.

use super::Dive;
use crate::cube::Cube;
use crate::rules::Table;
use crate::support::bits::Set;
use crate::support::random::Random;
use crate::support::vectors::compiled_for_best;

/// Counts a cube of at most 64 free squares, and draws one of its solutions.
pub(super) fn count(cube: &Cube, random: &mut Random) -> Option<Dive> {
    let table = Table::of(cube);
    let (count, queens) = compiled_for_best(
        #[inline(always)]
        || count_on(&table, random),
    )?;
    let cells = cube
        .placed
        .iter()
        .copied()
        .chain(queens.members().map(|index| cube.free[index]));
    Some(Dive {
        log_weight: (count as f64).ln(),
        queens: cells.map(|cell| cube.frame.squares[cell]).collect(),
    })
}

#[inline(always)]
fn count_on(table: &Table<1>, random: &mut Random) -> Option<(u64, Set<1>)> {
    let (mut count, mut drawn) = (0, None);
    let mut waiting = vec![(Set::of(0..table.rivals.len()), Set::EMPTY)];
    while let Some((free, queens)) = waiting.pop() {
        let Some((free, queens)) = table.propagate(free, queens) else {
            continue;
        };
        let open = table
            .choices
            .iter()
            .map(|choice| choice.and(free.without(queens)));
        // Those that have their queen are empty now, and wrap round to last.
        match open.min_by_key(|choice| choice.len().wrapping_sub(1)) {
            Some(choice) if choice != Set::EMPTY => {
                let with_queen = |square: usize| (free.without(table.rivals[square]), queens);
                waiting.extend(choice.members().map(with_queen));
            }
            _ => {
                count += 1;
                if random.below(count) == 0 {
                    drawn = Some(queens);
                }
            }
        }
    }
    Some((count, drawn?))
}
