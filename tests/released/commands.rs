//! The release's commands print what they did, and its files can be finished.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::common::sandbox::Sandbox;

/// A sandbox that holds the release's files.
fn samples() -> Sandbox {
    let sandbox = Sandbox::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/released");
    for folder in ["", "certificate"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
        for file in fs::read_dir(samples.join(folder)).unwrap().flatten() {
            if file.path().is_file() {
                fs::copy(file.path(), sandbox.path(folder).join(file.file_name())).unwrap();
            }
        }
    }
    sandbox
}

/// The name of each count's files, its total, and its arguments.
fn counts(sandbox: &Sandbox) -> Vec<(String, String, String)> {
    let fields = |line: &str| line.splitn(3, ' ').map(String::from).collect_tuple();
    let counts = sandbox.read("counts.txt").lines().map(fields).collect();
    Option::unwrap(counts)
}

#[test]
fn the_transcript_is_reproduced() {
    let sandbox = samples();
    let transcript = sandbox.read("transcript.txt");
    let commands = transcript
        .lines()
        .filter_map(|line| line.strip_prefix("$ "));
    let replay = |command| {
        let ran = sandbox.run(command);
        format!(
            "$ {command}\n{}status {}\n",
            ran.stdout,
            ran.status.unwrap()
        )
    };
    assert_eq!(commands.map(replay).join(""), transcript);
}

#[test]
fn unfinished_checkpoints_are_finished() {
    let sandbox = samples();
    for (name, total, arguments) in counts(&sandbox) {
        let ran = sandbox.run(&format!("count {arguments} --checkpoint {name}.checkpoint"));
        assert_eq!(ran.answer().trim(), total, "{arguments}");
    }
}

#[test]
fn half_sets_of_shards_are_completed() {
    let sandbox = samples();
    for (name, total, arguments) in counts(&sandbox) {
        let shard = |index| sandbox.run(&format!("count {arguments} --shard {index}/4"));
        let others = shard(1).answer() + &shard(3).answer();
        let ran = sandbox.feed(&format!("merge {name}.shards -"), others);
        assert_eq!(ran.answer().trim(), total, "{arguments}");
    }
}

#[test]
fn results_are_resumed_and_reported() {
    let sandbox = samples();
    let grid = "5 six.param --engine sat,dpll --seeds 1..2";
    sandbox
        .run(&format!("bench {grid} --out runs.csv --resume"))
        .ends(0, "4 done, 4 to run");
    assert_eq!(sandbox.read("runs.csv").lines().count(), 9);
    let table = sandbox.run("report runs.csv --by all").answer();
    assert_eq!(table.matches("4/4").count(), 2, "{table}");
}

#[test]
fn the_clauses_of_a_certificate_are_still_those_of_its_puzzle() {
    let sandbox = samples();
    let clauses = |text: String| {
        text.lines()
            .filter(|line| !line.starts_with('c'))
            .join("\n")
    };
    sandbox
        .run("prove 6 --block b6 --encoding ladder --out new")
        .answer();
    assert_eq!(
        clauses(sandbox.read("new/formula.cnf")),
        clauses(sandbox.read("certificate/formula.cnf"))
    );
}
