//! What a run gets for the settings that were not typed. The rows of a table must differ only in
//! what was typed, so no default may give one contender what another cannot have.

use itertools::Itertools;

use super::{Entrant, Plan};
use crate::lab::choice::Pick;
use crate::lab::program::Program;
use crate::run::Choice;
use crate::{Backend, Encoding, Split};

const SYMMETRY: Pick = Pick::Ours(Choice::Symmetry(true));
const LOOKAHEAD: Pick = Pick::Ours(Choice::Lookahead(true));

pub fn defaults(plan: &Plan, entrants: &[Entrant<'_>], entrant: Entrant<'_>) -> Vec<Pick> {
    let has_encoder = plan.encoders().next().is_some();
    let typed = plan.choices.iter().unique().map(Pick::axis);
    // Cubes are too small to tell encodings, solvers or blocking rules apart, and symmetry changes
    // the formula. So a comparison of those is made on the whole formula.
    let is_whole = has_encoder
        || (typed.duplicates()).any(|axis| matches!(axis, "encoding" | "solver" | "blocking"));
    let uses_symmetry = |one: &Entrant<'_>| one.check_pick(&SYMMETRY, plan.task).is_ok();

    let mut choices = vec![
        Choice::Backend(Backend::Varisat),
        // A rival counts models, which are the solutions only if no variable is auxiliary.
        Choice::Encoding(match plan.rivals.iter().any(Program::takes_formula) {
            true => Encoding::Pairwise,
            false => Encoding::Auto,
        }),
        Choice::Split(if is_whole { Split::Off } else { Split::Auto }),
        Choice::Threads(1),
    ];
    if uses_symmetry(&entrant) {
        let is_for_all = !is_whole && entrants.iter().all(uses_symmetry);
        choices.push(Choice::Symmetry(is_for_all));
    }
    // Symmetry has our encodings run as usual, and they would then look ahead unlike an encoder's.
    if has_encoder && plan.choices.contains(&SYMMETRY) {
        choices.push(Choice::Lookahead(false));
    }
    choices.into_iter().map(Pick::Ours).collect()
}

/// Makes a combination say what will really run, so that the name of its row can.
pub fn settle(mut picks: Vec<Pick>, plan: &Plan, entrant: Entrant<'_>) -> Vec<Pick> {
    let takes = |pick: &Pick| entrant.check_pick(pick, plan.task).is_ok();
    if takes(&SYMMETRY) && !takes(&Pick::Ours(Choice::Symmetry(false))) {
        picks.push(SYMMETRY);
    }
    let is_theirs = picks.iter().any(|pick| pick.encoder().is_some());
    let is_beside_encoder = plan
        .encoders()
        .any(|one| takes(&Pick::Encoder(one.clone())))
        && !picks.contains(&SYMMETRY)
        && !picks.contains(&LOOKAHEAD);
    let settled = |pick| match pick {
        // An encoder's formula is measured as it is.
        SYMMETRY if is_theirs => Pick::Ours(Choice::Symmetry(false)),
        LOOKAHEAD if is_theirs => Pick::Ours(Choice::Lookahead(false)),
        Pick::Ours(Choice::Encoding(ours)) if is_beside_encoder => as_encoder(ours, plan),
        other => other,
    };
    picks.into_iter().map(settled).collect()
}

/// Beside an encoder, our encoding takes the same way: `encode` prints it, and the run reads it.
/// It is made for the empty board, unless every encoder is told the puzzle.
fn as_encoder(encoding: Encoding, plan: &Plan) -> Pick {
    let is_told = plan.encoders().all(Program::takes_puzzle);
    let puzzle = if is_told { "{puzzle.json}" } else { "{size}" };
    Pick::Encoder(Program::ours(encoding, puzzle, plan.variant))
}
