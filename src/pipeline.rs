//! The heart: encode, loop, decode.

use std::ops::Deref;

use itertools::Itertools;

use crate::cnf::Encoding;
use crate::cube::Cube;
use crate::decode::decode;
use crate::encode::encode;
use crate::puzzle::Board;
use crate::sat::{Blocking, BlockingLoop, SatSolver};
use crate::support::error::Result;

/// Every solution of the cube. [`Formula`](crate::Formula) runs this on a whole puzzle, and the
/// default engine on each of its cubes.
///
/// A board is decoded when its function is called, since a plain count needs none.
pub(crate) fn solutions(
    cube: impl Deref<Target = Cube> + Clone,
    encoding: Encoding,
    mut solver: impl SatSolver,
    blocking: Blocking,
) -> impl Iterator<Item = Result<impl Fn() -> Board>> {
    encode(&cube, encoding, &mut solver);
    let models = BlockingLoop::new(solver, cube.free.len(), blocking);
    models.map_ok(move |model| {
        let cube = cube.clone();
        move || decode(&cube, &model)
    })
}
