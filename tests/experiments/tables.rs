//! The figures of `report`, which were worked out from the sample without it.

use itertools::Itertools;

use crate::common::sandbox::Sandbox;
use crate::{SAMPLE, bench, report, sample_with, sample_with_rival};

fn table(arguments: &str) -> Vec<String> {
    let text = report(SAMPLE, arguments).answer();
    let lines = text.lines().filter(|line| !line.is_empty());
    lines
        .map(|line| line.split_whitespace().join(" "))
        .collect()
}

#[test]
fn runs_that_did_not_finish_rank_last_and_cost_twice_the_limit() {
    assert_eq!(
        table(""),
        [
            "n m configuration solved satisfiable share CI median IQR total PAR-2 ratio ratio CI MiB",
            "8 - dpll 3/3 1/1 - 0.200 0.250 0.200 0.300 1.00 - 4.0",
            "8 - clasp 2/3 1/1 - 0.500 - 0.500 6.97 2.50 [0.667,inf] 6.0",
            "10 5 dpll 6/6 1/2 [9%,91%] 1.75 0.688 3.25 1.62 1.00 - 4.0",
            "10 5 clasp 3/6 1/1 - timeout - - 12.0 3.20* [2.00,5.00] 1100.0",
            "Times are wall time in seconds.",
            "The ratio is to dpll; below 1 is faster.",
            "A ratio with * covers only the puzzles that both solved.",
            "A CI is a 95% confidence interval.",
            "A ratio from fewer than 10 puzzles or runs is less sure than its interval says.",
            "Most of the time is the start of the process for dpll up to n = 10: take harder puzzles, or compare search times.",
            "Not solved: 2 timeout, 1 out-of-memory, 1 error. PAR-2 charges each twice the time limit.",
        ]
    );
}

#[test]
fn the_measure_the_baseline_and_the_groups_can_be_chosen() {
    assert_eq!(
        table("--measure cpu --baseline clasp --by all")[1],
        "dpll 9/9 2/3 [21%,94%] 0.625 0.700 1.73 0.592 0.161* [0.156,0.200] 4.0"
    );
    assert_eq!(
        table("--by puzzle")[4],
        "a.param 10 5 clasp 3/3 3 4.00 1.00 4.00 3.20 [2.00,5.00] 6.0"
    );
    assert!(table("--by constraints")[1].starts_with("8 0 dpll"));
    assert_eq!(
        table("--baseline encoding=pairwise"),
        table("--baseline clasp")
    );
    report(SAMPLE, "--baseline sat").refuses("choose from 'dpll', 'clasp'");
    report(SAMPLE, "--measure solve").refuses("clasp has no search time");
}

#[test]
fn configurations_can_be_picked_and_puzzles_split_by_their_answer() {
    let rows = table("--only clasp --by satisfiable");
    assert!(
        rows[1].starts_with("sat clasp 5/6") && rows[2].starts_with("unsat clasp 0/3"),
        "{rows:?}"
    );
    assert_eq!(
        table("--only clasp,dpll"),
        table("--only 'clasp pairwise' --only dpll")
    );
    report(SAMPLE, "--only sat").refuses("choose from 'dpll', 'clasp'");
    report(SAMPLE, "--only dpll --measure solve").answer();
}

#[test]
fn counters_and_memory_can_be_compared() {
    let csv = bench(
        &Sandbox::new(),
        "4 --encoding pairwise --split off --symmetry off",
    );
    for (measure, median) in [("clauses", "84"), ("variables", "16")] {
        let table = report(&csv, &format!("--measure {measure}")).answer();
        assert_eq!(
            table.lines().nth(1).unwrap().split_whitespace().nth(4),
            Some(median)
        );
    }
    report(&csv, "--measure conflicts").refuses("sat has no conflicts");
    assert!(table("--measure memory --by all")[1].contains(" 4.00 "));
}

#[test]
fn an_interval_is_paired_by_puzzle_and_one_run_has_none() {
    // The puzzles differ a thousandfold, but the second configuration always takes twice as long.
    let (header, row) = SAMPLE.lines().next_tuple().unwrap();
    let run = |puzzle: u32, factor: u32| {
        let row = row.replacen("0.100000", &(factor << puzzle).to_string(), 1);
        format!(
            "{puzzle}{}",
            row.replace("dpll", &format!("engine{factor}"))
        )
    };
    let table = |puzzles| {
        let mut rows = (0..puzzles).flat_map(|puzzle| [run(puzzle, 1), run(puzzle, 2)]);
        report(format!("{header}\n{}", rows.join("\n")), "").answer()
    };
    assert!(table(11).contains("[2.00,2.00]") && !table(11).contains("fewer than"));
    assert!(table(1).contains("one run has no interval") && !table(1).contains('['));
}

#[test]
fn a_time_that_is_mostly_search_gets_no_warning() {
    let long_search = sample_with(b',', |name, cell| match name {
        "solve_seconds" if !cell.is_empty() => "1.5".to_owned(),
        _ => cell.to_owned(),
    });
    assert!(
        !report(long_search, "")
            .answer()
            .contains("start of the process")
    );
}

#[test]
fn names_stay_text_in_every_format() {
    let csv = sample_with_rival("[a]|<b>_50%&\\x\u{1b}[2J");
    let markdown = report(&csv, "--format markdown --by all").answer();
    assert!(markdown.starts_with("| configuration | solved |"));
    assert!(
        markdown.contains(r"| \[a\]\|\<b\>\_50%\&\\x \[2J | 5/9 |"),
        "{markdown}"
    );

    let latex = report(&csv, "--format latex --by all").answer();
    assert!(latex.contains(r"\begin{tabular}{lrrrrrrrrrr}"));
    let name = r"{[}a]\textbar{}\textless{}b\textgreater{}\_50\%\&\textbackslash{}x {[}2J & 5/9 &";
    assert!(latex.contains(name), "{latex}");
    assert!(!report(&csv, "").answer().contains('\u{1b}'));
    let dashes = report(sample_with_rival("a---b''"), "--format latex").answer();
    assert!(dashes.contains("a-{}-{}-b'{}' &"), "{dashes}");
}
