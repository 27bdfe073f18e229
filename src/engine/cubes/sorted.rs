//! Boards in sorted order: split from the top row down, and sort the few boards of each cube.

use std::ops::ControlFlow::Continue;

use super::{Cubes, Flow, Harvest, Report, each};
use crate::cube::{Cube, Order};
use crate::support::error::Error;
use crate::support::setting::Setting;

/// About 100 MB of boards. Automatic splitting keeps cubes far below this.
const MAX_ROWS_TO_SORT: usize = 20_000_000;

impl Cubes {
    pub(super) fn explore_in_order(
        &self,
        cube: Cube,
        harvest: &mut Harvest<'_>,
        report: &mut Report<'_>,
    ) -> Flow {
        harvest.stop.check()?;
        if self.strategy.wants_split(&cube) {
            return each(cube.children(Order::TopDown), |child| {
                self.explore_in_order(child, harvest, report)
            });
        }
        let mut boards = Vec::new();
        let _ = (self.conqueror).conquer(&cube, harvest, &mut |board, _, _| {
            if boards.len() * cube.frame.size >= MAX_ROWS_TO_SORT {
                let cause = format!("one cube's boards are past the limit of {MAX_ROWS_TO_SORT}");
                return Err(Error::limit(cause) + " rows to sort; use " + Setting::Split + " auto");
            }
            boards.push(board());
            Ok(Continue(()))
        })?;
        boards.sort_unstable();
        each(boards, |board| {
            report(&|| board.clone(), cube.ties, harvest)
        })
    }
}
