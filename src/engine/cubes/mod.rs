//! Cube and conquer, which both SAT engines share: split the puzzle, and solve each small cube.
//!
//! | file | job |
//! | --- | --- |
//! | `strategy` | how far each task is split |
//! | `early` | one solver's try at a huge cube, before it is split |
//! | `sorted` | boards in sorted order |
//! | `images` | undoing the symmetry breaking |

mod early;
mod images;
mod sorted;
mod strategy;

use std::ops::ControlFlow::Continue;
use std::sync::{Arc, OnceLock};

use super::work::{Flow, each};
use super::{Harvest, Options, Task, Work};
use crate::cnf::MAX_CLAUSES_IN_MEMORY;
use crate::cube::{Cube, Order, Ties};
use crate::lookahead::{look_ahead, shortage};
use crate::puzzle::{Board, Puzzle};
use crate::rules::Rules;
use crate::support::error::Result;
use crate::support::stop::Stop;
use crate::user_cnf::UserCnf;
use early::FirstTry;
use images::Images;
pub(crate) use sorted::check_room_to_sort;
pub(super) use strategy::Habits;
use strategy::Strategy;

/// Takes a solution, which is decoded only if it is called, with the ties of its cube.
pub(super) type Report<'a> = dyn FnMut(&dyn Fn() -> Board, Ties, &mut Harvest<'_>) -> Flow + 'a;

/// What an engine adds: a way to find every solution of one cube.
pub(super) trait Conqueror: Send + Sync {
    fn habits(&self) -> Habits;

    /// The number of clauses in the cube's formula, unless that formula is too large.
    fn clauses_of(&self, cube: &Cube, stop: &Stop) -> Result<u64>;

    fn conquer(
        &self,
        cube: &Cube,
        stop: &Stop,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Flow;
}

struct Cubes {
    conqueror: Box<dyn Conqueror>,
    strategy: Strategy,
    images: Images,
    added: Option<Arc<UserCnf>>,
    /// Each has a formula of its own, and together they keep to the limit on memory.
    most_threads: u64,
    /// Made by the first thread, while the others wait.
    first_try: OnceLock<Result<FirstTry>>,
}

pub(super) fn plan(
    conqueror: impl Conqueror + 'static,
    puzzle: &Puzzle,
    options: &Options,
    task: Task,
    stop: &Stop,
) -> Result<Arc<dyn Work>> {
    // This comes first, as it refuses a huge board at once.
    let whole = Cube::whole(puzzle)?;
    let strategy = Strategy::new(puzzle, whole, conqueror.habits(), options, task)?;
    let clauses = conqueror.clauses_of(&strategy.partition.whole, stop)?;
    Ok(Arc::new(Cubes {
        added: options.recipe()?.added,
        most_threads: match options.trace {
            Some(_) => 1,
            None => MAX_CLAUSES_IN_MEMORY / clauses.max(1),
        },
        images: Images::new(strategy.reduced_by, options.classes(puzzle)),
        conqueror: Box::new(conqueror),
        strategy,
        first_try: OnceLock::new(),
    }))
}

impl Cubes {
    fn explore(&self, mut cube: Cube, harvest: &mut Harvest<'_>, report: &mut Report<'_>) -> Flow {
        harvest.stop.check()?;
        if !self.survives_lookahead(&mut cube, harvest) {
            Ok(Continue(()))
        } else if !self.strategy.wants_split(&cube, Order::Tightest) {
            cube.ban_mirrored_top();
            self.conqueror.conquer(&cube, harvest.stop, harvest, report)
        } else if harvest.task != Task::Count && self.strategy.is_huge(&cube) {
            self.list_some_and_split(&cube, early::BOARDS, harvest, report)
        } else {
            self.split(&cube, harvest, report)
        }
    }

    fn survives_lookahead(&self, cube: &mut Cube, harvest: &mut Harvest<'_>) -> bool {
        let by_clauses = |cube: &mut Cube| self.added.iter().all(|added| added.narrow(cube));
        let probed = self.strategy.habits.most_squares_probed;
        !self.strategy.looks_ahead || look_ahead(cube, probed, by_clauses, &mut harvest.stats)
    }

    fn split(&self, cube: &Cube, harvest: &mut Harvest<'_>, report: &mut Report<'_>) -> Flow {
        each(cube.children(Order::Tightest), |child| {
            self.explore(child, harvest, report)
        })
    }
}

impl Work for Cubes {
    fn run(&self, part: u64, harvest: &mut Harvest<'_>) -> Flow<u64> {
        if self.strategy.tries_whole_first {
            let first_try = self.first_try.get_or_init(|| self.try_whole(harvest));
            if let FirstTry::Answer(board) = first_try.clone()? {
                return Ok(
                    each(board, |board| harvest.board(board))?.map_continue(|()| self.parts())
                );
            }
        }
        let partition = &self.strategy.partition;
        let part = partition.part(part, |cube| {
            self.strategy.matches_on_the_way(cube) && shortage(&Rules::of(cube)).is_some()
        });
        let report: &mut Report<'_> =
            &mut |board, ties, harvest| self.images.report(board, ties, harvest);
        let flow = each(part.cubes, |cube| match partition.order {
            Order::Tightest => self.explore(cube, harvest, report),
            Order::TopDown => self.explore_in_order(cube, None, harvest, report),
        });
        Ok(flow?.map_continue(|()| part.next))
    }

    fn parts(&self) -> u64 {
        self.strategy.partition.parts
    }

    fn numbering(&self) -> String {
        self.strategy.partition.name()
    }

    fn most_threads(&self) -> u64 {
        self.parts().min(self.most_threads)
    }
}
