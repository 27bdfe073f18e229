//! Advances a batch on any processor, one board at a time.
//!
//! Every board is written whether it lives or not, and a dead one is overwritten by the next. That
//! costs a few stores, and saves a branch that the processor could not predict.

use super::batch::Stack;
use super::interior::Row;

/// The portable [`Kernel`](super::batch::Kernel).
pub(super) fn advance(parents: &mut Stack, first: usize, row: &Row, children: &mut Stack) {
    let (mut parents_len, mut children_len) = (first, children.len);
    for position in first..parents.len {
        let mut parent = parents.get(position);
        let queen = parent.next_queen();

        let views = row.ahead.map(|ahead| parent.place(queen, ahead));
        let alive = views
            .iter()
            .fold(true, |alive, view| alive & (view.untried != 0));
        children.set(children_len, views[0]);
        children_len += usize::from(alive);

        parent.untried ^= queen;
        parents.set(parents_len, parent);
        parents_len += usize::from(parent.untried != 0);
    }
    (parents.len, children.len) = (parents_len, children_len);
}
