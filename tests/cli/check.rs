//! `check` on boards as people write them.

use crate::common::mangle::{mangled, rounds};
use crate::common::sandbox::Sandbox;

const BOTH_BOARDS: [&str; 11] = [
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]",
    "Output: [\n ['.Q..', // Solution 1\n  '...Q',\n 'Q...', '..Q.'],\n\n ['..Q.','Q...','...Q','.Q..',],\n]\n",
    "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]\r\n",
    ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
    ". q . .\n. . . q\nq . . .\n. . q .\n. . q .\nq . . .\n. . . q\n. q . .",
    "[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]\n",
    "1 3 0 2\n2 0 3 1\n",
    "\u{feff}# two boards\r\n1,3,0,2\r\n\r\n2\t0\t3\t1",
    "{\"n\":4,\"columns\":[1,3,0,2]}\n{\"n\":4,\"columns\":[2,0,3,1]}\n",
    "```json\n{\"columns\": [1,3,0,2]},\n{\"columns\": [2,0,3,1]}\n```\n",
    "[[1,3,0,2],\n [2, 0, 3, 1]]\n",
];

#[test]
fn every_text_format_of_list_passes() {
    let sandbox = Sandbox::new();
    for (puzzle, boards) in [
        ("0", "1 board:"),
        ("1", "1 board:"),
        ("3", "0 boards"),
        ("8 --queen a1 --one-based", "4 boards"),
    ] {
        for format in ["board", "columns", "leetcode", "jsonl"] {
            let listed = sandbox
                .run(&format!("list {puzzle} --format {format}"))
                .answer();
            let verdict = sandbox
                .feed(&format!("check {puzzle} - --complete"), listed)
                .answer();
            assert!(verdict.starts_with(boards), "{verdict}");
        }
    }
}

#[test]
fn answers_pass_as_people_paste_them() {
    for text in BOTH_BOARDS {
        let verdict = Sandbox::new().feed("check 4 - --complete", text).answer();
        assert_eq!(
            verdict, "2 boards: 2 valid, 0 invalid, 0 repeated, 0 missing\n",
            "{text}"
        );
    }
}

#[test]
fn a_title_may_leave_a_parenthesis_open() {
    for title in [
        "Input (n = 4,",
        "Output {",
        "Output ]",
        "Output (4",
        "Expected :(",
        "All boards (sorted, I hope",
    ] {
        for boards in BOTH_BOARDS {
            let text = format!("{title}\n{boards}\nExplanation (see above");
            Sandbox::new().feed("check 4 - --complete", text).answer();
        }
    }
    let check = |text: &str| Sandbox::new().feed("check 4 -", text);
    check(&format!("Output (n = 4 {}", BOTH_BOARDS[0])).answer();
    check(&format!("Answer ({}", BOTH_BOARDS[0])).answer();
    check("[[1,3,0,2]]\nExplanation: see [1").answer();
    check("Answer (4 [[1,3,0,2],\n[2,0,3,1]]").answer();
    check("q = (b4,\nd3, a2, c1)").answer();
    check("q = array1d(1..n,\n[2, 4, 1, 3]);").answer();
    check("Output: (1,\n3, 0, 2)").answer();
    check("1 3 0 2\nNext (bad: 0 1 2 3").ends(1, "does not pass");
    check("1 3 0 2\nNext: (2").ends(1, "cut off");
}

#[test]
fn invalid_and_repeated_boards_are_named_with_the_reason() {
    let ran = Sandbox::new().feed("check 4 -", "1 3 0 2\n0 2 3 1\n1 3 0 2\n2 4 1 3\n0 1\n");
    let expected = "\
board 2 (line 2) is invalid: the queens on 1,2 and 2,3 attack each other along a diagonal
board 3 (line 3) is repeated: it is board 1 again
board 4 (line 4) is invalid: column 4 is off a board of 4 rows; columns count from 0, or from 1 with --one-based
board 5 (line 5) is invalid: it has 2 rows, not 4
5 boards: 1 valid, 3 invalid, 1 repeated
";
    assert_eq!(ran.ends(1, "does not pass").stdout, expected);
}

#[test]
fn boards_must_keep_to_the_puzzles_constraints() {
    for (constraint, reason) in [
        ("--block 0,1", "blocked"),
        ("--queen 0,2", "missing"),
        ("--variant superqueens", "knights"),
    ] {
        let ran = Sandbox::new().feed(&format!("check 4 - {constraint}"), "1 3 0 2");
        assert!(ran.ends(1, "").stdout.contains(reason));
    }
}

#[test]
fn complete_counts_what_is_missing_and_shows_the_first_few() {
    let report = Sandbox::new()
        .feed("check 8 - --complete", "0 4 7 5 2 6 1 3")
        .ends(1, "")
        .stdout;
    assert!(report.starts_with("missing: 0 5 7 2 6 3 1 4\n"), "{report}");
    assert!(report.ends_with(", 91 missing\n"), "{report}");
}

#[test]
fn an_answer_that_is_cut_off_does_not_pass() {
    let whole = BOTH_BOARDS[0];
    for length in [whole.len() - 1, whole.len() - 4, 31] {
        Sandbox::new()
            .feed("check 4 -", &whole[..length])
            .ends(1, "cut off");
    }
}

#[test]
fn rows_that_leetcode_would_reject_do_not_pass() {
    for row in ["XQXX", ".q..", ". Q . .", ".Q.. "] {
        let answer = format!(r#"[["{row}","...Q","Q...","..Q."]]"#);
        let ran = Sandbox::new().feed("check 4 -", answer).ends(1, "");
        assert!(ran.stdout.contains("only 'Q' and '.'"), "{ran:?}");
    }
}

#[test]
fn no_boards_pass_only_if_there_is_no_solution() {
    for nothing in ["", "\n", "[]"] {
        let sandbox = Sandbox::new();
        sandbox.feed("check 8 -", nothing).ends(1, "holds no board");
        let verdict = sandbox.feed("check 3 -", nothing).answer();
        assert!(verdict.starts_with("0 boards"), "{verdict}");
    }
}

#[test]
fn an_empty_answer_to_a_large_puzzle_starts_no_long_search() {
    let check = |arguments| Sandbox::new().feed(&format!("check 1000 - {arguments}"), "");
    check("").ends(1, "has a solution");
    check("--complete").ends(1, "has a solution");
    check("--queen a1").ends(1, "has a solution");
    check("--variant toroidal").ends(1, "--complete");
    check("--queen a1 --queen b2").answer();
}

#[test]
fn an_empty_answer_passes_if_only_a_search_shows_that_a_large_puzzle_has_no_solution() {
    // The top three rows are left a board of size 3.
    let row = |row| format!("...{}\n", if row < 3 { "X" } else { "." }.repeat(127));
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", String::from_iter((0..130).map(row)));
    assert!(
        sandbox
            .feed("check puzzle -", "")
            .answer()
            .starts_with("0 boards")
    );
}

#[test]
fn the_verdict_in_json_keeps_its_keys() {
    let expected = serde_json::json!({
        "format": "nqueens-check", "version": 1, "passes": false,
        "boards": 3, "valid": 1, "invalid": 1, "repeated": 1, "missing": 1,
        "faults": [
            {"board": 2, "line": 2, "kind": "invalid", "reason": "it has 3 rows, not 4"},
            {"board": 3, "line": 4, "kind": "repeated", "reason": "it is board 1 again"},
        ],
        "first_missing": [[2, 0, 3, 1]],
    });
    for name in ["json", "jsonl"] {
        let arguments = format!("check 4 - --complete --format {name}");
        let ran = Sandbox::new().feed(&arguments, "1 3 0 2\n0 2 1\n\n1 3 0 2");
        assert_eq!(ran.ends(1, "").stdout.parse().ok(), Some(expected.clone()));
    }
}

#[test]
fn a_huge_board_is_checked() {
    let sandbox = Sandbox::new();
    let board = sandbox
        .run("solve 300000 --engine local-search --format columns")
        .answer();
    assert!(
        sandbox
            .feed("check 300000 -", board)
            .answer()
            .contains("1 valid")
    );
}

#[test]
fn any_bytes_get_a_verdict() {
    let sandbox = Sandbox::new();
    for seed in 0..rounds(300) {
        let ran = sandbox.feed("check 4 -", mangled(&BOTH_BOARDS, seed));
        assert!(matches!(ran.status, Some(0 | 1)), "seed {seed}: {ran:?}");
    }
}
