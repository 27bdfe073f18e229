//! Users' own encoders in the grid.

use crate::common::sandbox::Sandbox;
use crate::{bench, columns};

/// Has a rival solve the formula that it is given.
const RIVAL: &str = "--rival 'other=nqueens count {size} --formula {cnf}'";

#[test]
fn an_encoder_runs_once_for_each_puzzle_and_serves_our_solvers_and_rivals() {
    let sandbox = Sandbox::new();
    let script = "echo $1 >> calls; nqueens encode $1 --encoding pairwise | grep -v '^c'";
    sandbox
        .write("script", script)
        .write("drawn", "..Q..\n.....\n.....\n.X...\n.....\n");
    let grid = format!(
        "6 drawn --solver varisat,batsat --seeds 1,2 --encoding ladder --encoder 'My_1=sh script' {RIVAL}"
    );
    let csv = bench(&sandbox, &grid);
    assert_eq!(sandbox.read("calls"), "6\n5\n");
    let mut theirs = columns(&csv, "encoding n engine solver symmetry count");
    theirs.retain(|row| row.starts_with("My_1"));
    theirs.sort();
    theirs.dedup();
    assert_eq!(
        theirs.join(", ").replace("My_1 ", ""),
        "5 other 1, 5 sat batsat off 1, 5 sat varisat off 1, 6 other 4, 6 sat batsat off 4, 6 sat varisat off 4"
    );
    let again = |grid: &str| sandbox.run(&format!("bench {grid} --out runs.csv --resume"));
    again(&grid).ends(0, "24 done, 0 to run");
    again("6 --encoder My_1=true").refuses("the encoder My_1 was 'sh script' before");
}

#[test]
fn an_encoder_is_off_the_clock_and_beside_our_default() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "sleep 2.5; nqueens encode $1");
    let csv = bench(
        &sandbox,
        "5 --time-limit 2s --encoder 'slow=sh script {puzzle.lp}'",
    );
    assert_eq!(columns(&csv, "encoding count"), ["auto 10", "slow 10"]);
}

#[test]
fn an_encoder_that_fails_costs_no_solver_a_row() {
    let sandbox = Sandbox::new();
    for (script, cause) in [("echo oops >&2; exit 1", "oops"), ("echo hello", "line 1")] {
        let ran = sandbox
            .write("script", script)
            .run("bench 4 --encoder 'bad=sh script' --out runs.csv --force");
        ran.ends(1, "not run: encoder bad: ")
            .ends(1, cause)
            .ends(1, "1 run could not be prepared");
        assert_eq!(columns(&sandbox.read("runs.csv"), "encoding"), ["auto"]);
    }
}

#[test]
fn a_formula_that_lacks_a_rule_solves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "echo p cnf 16 4; printf '%s 0\\n' 1 6 11 16");
    sandbox.write("solver", "echo s SATISFIABLE; echo v 1 6 11 16 0");
    let grid = "4 --task solve --encoder 'bad=sh script' --rival 'other=sh solver'";
    sandbox
        .run(&format!("bench {grid} --out runs.csv"))
        .ends(1, "attack");
    let runs = columns(&sandbox.read("runs.csv"), "engine encoding status");
    assert_eq!([&runs[1], &runs[3]], ["sat bad error", "other bad wrong"]);
}

#[test]
#[ignore = "needs python3 and clasp"]
fn the_example_encoder_has_one_model_for_each_solution() {
    let (sandbox, folder) = (Sandbox::new(), env!("CARGO_MANIFEST_DIR"));
    let encoder =
        format!("halving=python3 \"{folder}/examples/rivals/encoder.py\" {{puzzle.json}}");
    sandbox.write("corner", "n = 8\nblocks = [[1, 1]]");
    let csv = bench(
        &sandbox,
        &format!("corner --encoder '{encoder}' --rival 'clasp=clasp -n 0'"),
    );
    assert_eq!(columns(&csv, "count"), ["88"; 4]);
}
