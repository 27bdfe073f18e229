//! `check` on the shapes in which programs print boards. Each is tried with every kind of damage.

use itertools::Itertools;

use crate::common::data;
use crate::common::mangle::{mangled, rounds};
use crate::common::sandbox::{Ran, Sandbox};

/// The columns of the queens in each row.
type Rows<'a> = &'a [&'a [usize]];
type Shape = fn(Rows) -> String;

const SOLUTIONS: [Rows; 4] = [
    &[&[1], &[3], &[5], &[0], &[2], &[4]],
    &[&[2], &[5], &[1], &[4], &[0], &[3]],
    &[&[3], &[0], &[4], &[1], &[5], &[2]],
    &[&[4], &[2], &[0], &[5], &[3], &[1]],
];

/// An attack, one column, a row too few or too many, an empty row, two queens, and off the board.
const DAMAGED: [Rows; 7] = [
    &[&[0], &[1], &[2], &[3], &[4], &[5]],
    &[&[0], &[0], &[0], &[0], &[0], &[0]],
    &[&[2], &[5], &[1], &[4], &[0]],
    &[&[2], &[5], &[1], &[4], &[0], &[3], &[3]],
    &[&[2], &[5], &[], &[4], &[0], &[3]],
    &[&[2], &[5], &[1, 3], &[4], &[0], &[3]],
    &[&[2], &[5], &[1], &[4], &[7], &[3]],
];

const SHAPES: &[Shape] = &[
    |rows| grid(rows, ["Q", "."], "", "{}", "\n") + "\n",
    |rows| grid(rows, ["*", "."], "", "{}", "\n") + "\n",
    |rows| grid(rows, ["X", "-"], " ", "{}", "\n") + "\n",
    |rows| grid(rows, ["Q", "#"], " ", "{}", "\n") + "\n",
    |rows| grid(rows, ["#", "_"], "", "{}", "\n") + "\n",
    |rows| grid(rows, ["X", "O"], "\t", "{}", "\n") + "\n",
    |rows| grid(rows, ["1", "0"], "", "{}", "\n") + "\n",
    |rows| grid(rows, ["1", "0"], ",", "{}", "\n") + "\n--------",
    |rows| grid(rows, ["♛\u{fe0f}", "⬜"], "", "{}", "\n") + "\n",
    |rows| grid(rows, ["Q", " "], "][", "[{}]", "\n") + "\n",
    |rows| grid(rows, ["Q", "_"], "|", "|{}|", "\n") + "\n",
    |rows| grid(rows, ["'Q'", "'.'"], ", ", "[{}]", "\n") + "\n",
    |rows| grid(rows, ["1", "0"], " ", "{}", " "),
    |rows| grid(rows, ["*", "."], "", "{}", ""),
    |rows| grid(rows, ["Q", "."], "", "{}", " "),
    |rows| format!("[{}]", grid(rows, ["Q", "."], "", "\"{}\"", ",")),
    |rows| format!("[{}]", grid(rows, ["1.", "0."], " ", "[{}]", "\n ")),
    |rows| format!("{{{}}}", grid(rows, ["true", "false"], ",", "{{}}", ",")),
    |rows| {
        format!(
            "┌───┐\n{}\n└───┘",
            grid(rows, ["♕", " "], " │ ", "│ {} │", "\n├───┼───┤\n")
        )
    },
    |rows| list(rows, |_, column| format!("{column}"), " "),
    |rows| list(rows, |_, column| format!("{}", column + 1), ""),
    |rows| {
        format!(
            "Solution 7: {}",
            list(rows, |_, column| format!("{}", column + 1), "")
        )
    },
    |rows| format!("7) <{}>", list(rows, |_, column| format!("{column}"), ", ")),
    |rows| format!("({})", list(rows, |_, column| format!("{column}"), ", ")),
    |rows| {
        format!(
            "q = array1d(1..6, [{}]);",
            list(rows, |_, column| format!("{}", column + 1), ", ")
        )
    },
    |rows| {
        format!(
            "{{{}}}",
            list(rows, |row, column| format!("{row}: {column}"), ", ")
        )
    },
    |rows| {
        format!(
            "[{}]",
            list(rows, |row, column| format!("({row}, {column})"), ",\n")
        )
    },
    |rows| list(rows, |row, column| format!("{row},{column}"), " "),
    |rows| {
        format!(
            "[{}]",
            list(rows, |row, at| format!("\"q({row},{at})\""), ",")
        )
    },
    |rows| grid(rows, ["\x1b[1;31mQ\x1b[0m", "."], " ", "{}", "\n") + "\n",
    |rows| "  1 2 3 4 5 6\n".to_owned() + &grid(rows, ["Q", "."], " ", "9 {}", "\n") + "\n",
    |rows| list(rows, |row, column| format!("{row} {column}"), "\n") + "\n",
    |rows| {
        list(
            rows,
            |row, column| format!("q({},{}).", row + 1, column + 1),
            " ",
        )
    },
    |rows| {
        list(
            rows,
            |row, column| format!("{}{}", char::from(b'a' + column as u8), 6 - row),
            ", ",
        )
    },
    |rows| {
        grid(rows, ["Q", "1"], "", "{}", "/")
            .replace("111", "3")
            .replace("11", "2")
            .replace("31", "4")
            .replace("32", "5")
            .replace("33", "6")
            + " w - - 0 1"
    },
];

fn grid(rows: Rows, [queen, empty]: [&str; 2], gap: &str, frame: &str, between: &str) -> String {
    let row = |queens: &&[usize]| {
        let width = queens.iter().fold(6, |width, column| width.max(column + 1));
        let mut cells = (0..width).map(|at| if queens.contains(&at) { queen } else { empty });
        frame.replace("{}", &cells.join(gap))
    };
    rows.iter().map(row).join(between)
}

fn list(rows: Rows, queen: fn(usize, usize) -> String, gap: &str) -> String {
    let queens = rows.iter().enumerate();
    let mut queens =
        queens.flat_map(|(row, columns)| columns.iter().map(move |&at| queen(row, at)));
    queens.join(gap)
}

fn file(shape: Shape, boards: &[Rows], title: &str) -> String {
    boards
        .iter()
        .map(|rows| format!("{title}{}\n", shape(rows)))
        .collect()
}

fn check(arguments: &str, text: &str) -> Ran {
    Sandbox::new().feed(&format!("check {arguments}"), text)
}

#[test]
fn every_shape_passes_with_or_without_titles() {
    for (&shape, title) in SHAPES
        .iter()
        .cartesian_product(["", "Solution 1 of 4 (0.01 s):\n"])
    {
        let text = file(shape, &SOLUTIONS, title) + "Found 4 solutions in 0.002 s\n4\n";
        let ran = check("6 -", &text);
        assert_eq!(
            ran.stdout, "4 boards: 4 valid, 0 invalid, 0 repeated\n",
            "{text}{ran:?}"
        );
    }
}

#[test]
fn one_bad_board_among_good_ones_fails_and_spoils_no_other() {
    for (index, (&shape, bad)) in SHAPES.iter().cartesian_product(DAMAGED).enumerate() {
        let mut boards = vec![SOLUTIONS[0], SOLUTIONS[2], SOLUTIONS[3]];
        boards.insert(index % 4, bad);
        // A row too many may be taken as a board and a stump.
        let verdicts = [": 3 valid, 1 inv", ": 3 valid, 2 inv", ": 4 valid, 1 inv"];
        let text = file(shape, &boards, "");
        let ran = check("6 -", &text);
        assert!(
            ran.status == Some(1) && verdicts.iter().any(|end| ran.stdout.contains(end)),
            "{text}{ran:?}"
        );
    }
}

#[test]
fn what_resembles_a_board_is_never_skipped() {
    let lines = "2 0 x 1|2 0 3|2|2 0 3 1 1|2 0 -3 1|2 0 3 1.5|0 1 2 3: good|Next: 2 0 3|[2, 0, None, 1]|\
        [None, None, None, None]|[[2]]|[[]]|2 0 3-1|2x0 3 1|2 0 x y|2032|a1 b2 c9 d4|4/4/4/4|2Q1/Z3/3Q/1Q2|\
        ..Q.|....|----\n----\n----\n----|..Q.\nQ...\n..*Q\n.Q..|{\"n\":5,\"columns\":[2,0,3,1]}|3 1 4 2";
    for line in lines.split('|') {
        let ran = check("4 -", &format!("1 3 0 2\n{line}\n"));
        assert!(ran.stdout.contains("1 valid, 1 invalid"), "{line}: {ran:?}");
    }
}

#[test]
fn the_first_board_settles_which_symbol_is_the_queen() {
    let ran = check("4 -", ".Q..\n...Q\nQ...\n..Q.\n\n..X.\nX...\n...X\n.X..\n");
    assert!(ran.stdout.contains("1 valid, 1 invalid"), "{ran:?}");
}

#[test]
fn a_board_that_is_listed_and_then_drawn_counts_once() {
    let both: Shape = |rows| format!("{}\n{}", SHAPES[19](rows), SHAPES[0](rows));
    check("6 - --complete", &file(both, &SOLUTIONS, "")).answer();
    check("6 -", &file(both, &[SOLUTIONS[0]; 2], "")).ends(1, "does not pass");
}

#[test]
fn only_a_list_above_numbered_rows_is_taken_for_their_heading() {
    let good = "0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n";
    let bad = "0 Q . . .\n1 . Q . .\n2 . . Q .\n3 . . . Q\n";
    for heading in ["", "  0 1 2 3\n"] {
        let ran = check("4 -", &[heading, bad, heading, good].concat());
        assert!(ran.stdout.contains(": 1 valid, 1 invalid"), "{ran:?}");
    }
}

#[test]
fn remarks_say_what_was_skipped_and_where_numbers_start() {
    let text = "Answer 1\n2 4 1 3\nAnswer 2\n1 2 3 4\n";
    let ran = check("4 -", text).ends(
        1,
        "skipped 2 lines with no board, starting with line 1, 'Answer 1'",
    );
    assert!(
        ran.stderr.contains("counts from 1") && ran.stdout.contains("on 1,1 and 2,2"),
        "{ran:?}"
    );
    assert_eq!(check("4 - --quiet", "Answer\n2 4 1 3").stderr, "");
    check("4 - --one-based", "1 3 0 2").ends(1, "does not pass");
}

#[test]
fn an_unknown_shape_gets_no_diagnosis() {
    for text in [
        "Segmentation fault",
        "x1=2 x2=4 x3=1 x4=3",
        "17.5 230\n12 45 99\n",
        "92",
    ] {
        for size in ["3", "8"] {
            let ran = check(&format!("{size} -"), text);
            assert_eq!(ran.status, Some(1), "{ran:?}");
        }
        assert_eq!(check("8 -", text).ends(1, "cannot read").stdout, "");
    }
}

#[test]
fn a_long_file_of_something_else_is_not_held_in_memory() {
    let text = "12 45 99\n".repeat(20_000) + "0 4 7 5 2 6 1 3";
    check("8 -", &text).ends(1, "their shape is unknown; at line 1");
}

#[test]
fn words_may_say_that_there_is_no_solution() {
    for text in ["No solution exists", "UNSATISFIABLE", "Total: 0", "0"] {
        check("3 -", text).answer();
        check("4 -", text).ends(1, "the puzzle has a solution");
    }
}

#[test]
fn any_bytes_get_a_verdict_in_every_shape() {
    let samples = SHAPES
        .iter()
        .map(|&shape| file(shape, &SOLUTIONS[..2], ""))
        .collect_vec();
    for seed in 0..rounds(300) {
        let ran = Sandbox::new().feed("check 6 -", mangled(&samples, seed));
        assert!(matches!(ran.status, Some(0 | 1)), "seed {seed}: {ran:?}");
    }
}

#[test]
#[ignore = "needs the data folder"]
fn saved_forms_give_their_results() {
    let folder = data::path("saved-forms");
    for line in std::fs::read_to_string(folder.join("index.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let (arguments, status, output) = line.split('\t').collect_tuple().unwrap();
        let ran = Ran::from(
            Sandbox::new()
                .command(arguments)
                .current_dir(&folder)
                .output()
                .unwrap(),
        );
        assert_eq!(ran.status, status.parse().ok(), "{arguments}: {ran:?}");
        assert!(
            ran.stdout.contains(&output.replace(" | ", "\n")),
            "{arguments}: {ran:?}"
        );
    }
}
