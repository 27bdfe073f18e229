//! How the SAT engines cut up each task. The figures come from measurement.
//!
//! Stored shards and checkpoints rely on the number of parts that a count gets here.

use crate::cube::{Cube, Depth, Order, Partition, Shard};
use crate::engine::{Engine, Options, Split, Task};
use crate::puzzle::Group;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// Leaves room for a shard's last round of parts to be numbered.
const MOST_PARTS: u64 = 1 << 62;
/// Enough for any list that can end. More would start a huge one deep among dead ends.
const MOST_PARTS_OF_A_LIST: u64 = 1 << 22;
/// With this many solutions, DPLL meets one before threads could help.
const PLENTY_OF_SOLUTIONS: f64 = 1e9;
/// A cube stays in memory while its children are explored, and a chain of larger ones would fill it.
const MOST_SQUARES_SPLIT: usize = 100_000;
/// Bounds that chain where the user sets the depth: some 300 MB.
const MAX_DEPTH_TIMES_SQUARES: usize = 20_000_000;

pub(super) struct Strategy {
    pub(super) partition: Partition,
    /// Automatic splitting goes on while a cube is expected to have more solutions than this.
    solutions_per_cube: f64,
    /// With more queens left, splitting can wander for hours among dead ends before its first
    /// board. A solver does not, so such a cube lists some models before it is split.
    pub(super) most_queens_split_at_once: usize,
    pub(super) models_before_a_split: usize,
    /// The symmetries that splitting uses.
    pub(super) reduced_by: Group,
}

impl Strategy {
    /// `kept` is the symmetries that the puzzle keeps.
    pub(super) fn new(whole: Cube, kept: Group, options: &Options, task: Task) -> Result<Self> {
        let is_dpll = options.engine == Engine::Dpll;
        let sorted = options.sorted && task != Task::Count;
        let wants_any = task == Task::Solve && !sorted;
        let depth = match options.split.unwrap_or_default() {
            // One learning solver finds one solution sooner than any split does.
            Split::Auto if wants_any && !is_dpll => Depth::Exactly(0),
            Split::Auto if wants_any && whole.expected_solutions() > PLENTY_OF_SOLUTIONS => {
                Depth::Exactly(0)
            }
            Split::Auto => Depth::Auto,
            Split::Off => Depth::Exactly(0),
            Split::Queens(count) => exact_depth(&whole, count)?,
        };
        let is_split = depth != Depth::Exactly(0);
        // The images of a board lie all over the sorted order, so they could not be streamed.
        let reduces = options.uses_symmetry() && !sorted && (is_split || !wants_any);
        let reduced_by = if reduces { kept } else { Group::TRIVIAL };

        // Blocking clauses slow a solver down as they pile up, so its cubes are small. DPLL has
        // none: it splits only for threads, and to sort a few boards at a time.
        let solutions_per_cube = match (is_dpll, sorted) {
            (false, _) => 8.0,
            (true, true) => 500.0,
            (true, false) => f64::INFINITY,
        };
        let partition = Partition {
            parts: if is_split {
                count_parts(&whole, is_dpll, task, options.shard)
            } else {
                1
            },
            whole: whole.reduced_by(reduced_by),
            order: if sorted {
                Order::TopDown
            } else {
                Order::Tightest
            },
            depth,
        };
        Ok(Self {
            partition,
            solutions_per_cube,
            most_queens_split_at_once: 20,
            models_before_a_split: 1_000,
            reduced_by,
        })
    }

    pub(super) fn wants_split(&self, cube: &Cube) -> bool {
        cube.free.len() <= MOST_SQUARES_SPLIT && cube.expected_solutions() > self.solutions_per_cube
    }
}

fn exact_depth(whole: &Cube, depth: usize) -> Result<Depth> {
    let deepest = MAX_DEPTH_TIMES_SQUARES / whole.free.len().max(1);
    if depth.min(whole.queens_left()) > deepest {
        let squares = whole.free.len();
        let cause = format!(" {depth} is past the limit of {deepest} for {squares} free squares");
        return Err(Error::limit("") + Setting::Split + cause);
    }
    Ok(Depth::Exactly(depth))
}

/// Parts of some milliseconds each, and enough of them to share out a hard puzzle with no solution.
fn count_parts(whole: &Cube, is_dpll: bool, task: Task, shard: Option<Shard>) -> u64 {
    let queens = whole.queens_left() as u64;
    // Sharded lists are numbered as counts are, so a shard lists the very boards that it counts.
    let (solutions_per_part, most) = match shard.map_or(task, |_| Task::Count) {
        Task::Solve => return 2 * queens + 2,
        // A part's boards must fit in memory while they wait, or its thread would stand idle.
        Task::List => (2_000.0, MOST_PARTS_OF_A_LIST),
        Task::Count if is_dpll => (50_000.0, MOST_PARTS),
        Task::Count => (2_000.0, MOST_PARTS),
    };
    let by_solutions = ((whole.expected_solutions() / solutions_per_part) as u64).min(most);
    let by_size = queens.pow(2) / 4 + 2;
    (by_solutions.max(by_size)).max(shard.map_or(1, Shard::parts_wanted))
}
