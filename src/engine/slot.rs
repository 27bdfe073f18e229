//! Where one part's results wait until all earlier parts have been read.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::puzzle::Board;
use crate::support::error::Result;
use crate::support::stats::Stats;
use crate::support::stop::Stop;

/// A worker waits once its unread boards have this many rows, so memory stays bounded.
const MAX_WAITING_ROWS: usize = 1 << 17;
/// Waking the reader for each board would cost more than the board. It looks this often instead.
pub(crate) const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(crate) struct Slot {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) boards: Vec<Board>,
    /// How much of this part is done, for engines whose work is one long part.
    pub(crate) share_done: f64,
    pub(crate) ending: Option<Ending>,
}

pub(crate) struct Ending {
    pub(crate) stats: Stats,
    /// The next part that may hold work.
    pub(crate) next_part: Result<u64>,
}

impl Contents {
    fn is_full(&self) -> bool {
        self.boards
            .first()
            .is_some_and(|board| self.boards.len() * board.size() >= MAX_WAITING_ROWS)
    }
}

impl Slot {
    /// Waits while the reader is far behind.
    pub(super) fn push(&self, board: Board, stop: &Stop) -> Result {
        let mut contents = self.lock();
        while contents.is_full() {
            stop.check()?;
            self.changed.notify_all();
            contents = self.wait_while(contents, Contents::is_full);
        }
        contents.boards.push(board);
        Ok(())
    }

    pub(super) fn report_progress(&self, share_done: f64) {
        self.lock().share_done = share_done;
    }

    pub(crate) fn end(&self, ending: Ending) {
        self.lock().ending = Some(ending);
        self.changed.notify_all();
    }

    /// Whatever is there once the part ends, the slot fills up, or a tick has passed.
    pub(crate) fn take(&self) -> Contents {
        let is_quiet = |contents: &Contents| contents.ending.is_none() && !contents.is_full();
        let mut contents = self.wait_while(self.lock(), is_quiet);
        if contents.is_full() {
            self.changed.notify_all();
        }
        let left = Contents {
            share_done: contents.share_done,
            ..Contents::default()
        };
        std::mem::replace(&mut contents, left)
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(
        &self,
        contents: MutexGuard<'a, Contents>,
        condition: impl Fn(&Contents) -> bool,
    ) -> MutexGuard<'a, Contents> {
        let woken = self
            .changed
            .wait_timeout_while(contents, TICK, |contents| condition(contents));
        woken.unwrap_or_else(PoisonError::into_inner).0
    }
}
