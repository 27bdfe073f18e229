//! Users' own formulas and clauses: running them, auditing them, and reading them.

use itertools::{Itertools, iproduct};
use nqueens::Encoding;
use serde_json::Value;

use crate::common::mangle::{mangled, rounds};
use crate::common::sandbox::{Ran, Sandbox, run};

type Clauses = Vec<Vec<i32>>;

fn dimacs(clauses: &Clauses) -> String {
    let line = |clause: &Vec<i32>| format!("{} 0\n", clause.iter().join(" "));
    clauses.iter().map(line).collect()
}

/// As a student writes it: a queen in each row, and no two that attack each other.
fn by_hand(size: i32) -> Clauses {
    let row = |row: i32| (1..=size).map(|column| row * size + column).collect();
    let attacks = |&[one, other]: &[i32; 2]| {
        let (down, across) = (other / size - one / size, (other % size - one % size).abs());
        down == 0 || across == 0 || down == across
    };
    let pairs = (0..size * size).array_combinations().filter(attacks);
    (0..size)
        .map(row)
        .chain(pairs.map(|pair| pair.map(|at| -at - 1).to_vec()))
        .collect()
}

fn with_file(arguments: &str, text: impl AsRef<[u8]>) -> Ran {
    Sandbox::new().write("f.cnf", text).run(arguments)
}

#[test]
fn a_formula_runs_behind_the_same_loop_and_each_board_counts_once() {
    let options = [
        "",
        "--split off",
        "--split 3 --seed 2",
        "--solver batsat --blocking cells",
    ];
    let puzzles = ["8 --queen b4 --block a1", "6", "7 --variant toroidal"]
        .into_iter()
        .cycle();
    for ((encoding, options), puzzle) in iproduct!(Encoding::ALL, options).zip(puzzles) {
        let formula = run(&format!("encode {puzzle} --encoding {encoding}")).answer();
        let listed = with_file(
            &format!("list {puzzle} --sorted --formula f.cnf {options}"),
            formula,
        );
        let expected = run(&format!("list {puzzle} --engine backtrack"));
        assert_eq!(listed.answer(), expected.answer(), "{encoding} {options}");
    }
    let formula = dimacs(&by_hand(9));
    assert_eq!(
        with_file("count 9 --formula f.cnf", &formula).answer(),
        "352\n"
    );
    assert_eq!(
        with_file("count 9 --formula f.cnf --queen a1", &formula).answer(),
        "28\n"
    );
    assert_eq!(
        with_file("solve 9 --formula f.cnf", &formula)
            .answer()
            .lines()
            .count(),
        9
    );
}

/// Cubes hide the bad models of both formulas, so that each once counted right.
#[test]
fn a_formula_with_a_bad_model_gets_no_answer() {
    let encoded = |size| run(&format!("encode {size} --encoding pairwise")).answer();
    let lacks_an_attack = encoded(10).replace("\n-6 -50 0\n", "\n");
    for command in [
        "count",
        "list",
        "solve",
        "count --by-square",
        "count --shard 0/2",
    ] {
        let ran = with_file(&format!("{command} 10 --formula f.cnf"), &lacks_an_attack);
        let ran = ran.ends(1, "the queens on 0,5 and 4,9 attack each other");
        assert_eq!(ran.ends(1, "in its model with queens on 0,5 1,").stdout, "");
    }
    with_file("count 10 --formula f.cnf --one-based", &lacks_an_attack).ends(1, "1,6 and 5,10");
    let ran = with_file("check 10 f.cnf --one-based", &lacks_an_attack);
    assert!(ran.stdout.contains("1,6 and 5,10"), "{ran:?}");
    // The blocked square takes part in every bad model.
    let blocked = with_file("count 10 --formula f.cnf --block 4,9", &lacks_an_attack);
    assert_eq!(blocked.answer(), run("count 10 --block 4,9").answer());

    let mut lacks_a_row = by_hand(8);
    lacks_a_row.remove(3);
    with_file("count 8 --formula f.cnf", dimacs(&lacks_a_row)).ends(1, "row 3 has no queen");
}

#[test]
fn cells_are_read_as_their_heading_and_their_base_say() {
    let list = |cells: &str, options: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("f.cnf", "7 0\n").write("cells", cells);
        sandbox.run(&format!(
            "list 4 --format columns --clauses f.cnf --cells cells {options}"
        ))
    };
    for cells in [
        "7 0 1",
        "7 -8 0 1",
        "variable,column,row\n7,1,0",
        "# var col row\n7 1 0",
        "row,variable,column\n0,7,1",
        "variable id,row index,column index\n7,0,1",
        "\"Row\";\"Col\";\"Literal\"\n0;1;7",
        "c cell 7 0 1\np cnf 7 1\n7 0",
    ] {
        let expected = if cells.contains("-8") {
            "1 3 0 2\n2 0 3 1\n"
        } else {
            "1 3 0 2\n"
        };
        assert_eq!(list(cells, "--sorted").answer(), expected, "{cells}");
    }
    assert_eq!(list("7 1 2", "--one-based").answer(), "2 4 1 3\n");
    assert_eq!(list("7 1 2", "").answer(), "");
    for heading in [
        "var,x,y",
        "bit 1,bit 2,column,row",
        "row number,column number,id",
    ] {
        list(&format!("{heading}\n7,1,0"), "").refuses("which is the row");
    }
}

/// Two bits for each row of a board of size 4.
fn log_encoding() -> String {
    let cell = |at: i32| [0, 1].map(|bit| (at / 4 * 2 + bit + 1) * (2 * (at >> bit & 1) - 1));
    let comment = |at| {
        format!(
            "c cell {} {} {}\n",
            cell(at).iter().join(" "),
            at / 4,
            at % 4
        )
    };
    let never = |pair: &Vec<i32>| {
        pair.iter()
            .flat_map(|one| cell(-one - 1))
            .map(|one| -one)
            .collect()
    };
    (0..16).map(comment).join("") + &dimacs(&by_hand(4)[4..].iter().map(never).collect())
}

#[test]
fn every_command_takes_cells_of_several_literals() {
    let sandbox = Sandbox::new();
    let formula = log_encoding();
    let (comments, clauses): (Vec<_>, Vec<_>) =
        formula.lines().partition(|one| one.starts_with('c'));
    sandbox
        .write("both.cnf", &formula)
        .write("bare.cnf", clauses.join("\n"));
    sandbox.write("cells", comments.join("\n").replace("c cell ", ""));
    for file in ["both.cnf", "bare.cnf --cells cells"] {
        let answer = |command: &str| sandbox.run(&format!("{command} {file}")).answer();
        assert_eq!(answer("count 4 --formula"), "2\n");
        assert_eq!(
            answer("solve 4 --block b4 --format columns --formula"),
            "2 0 3 1\n"
        );
        assert_eq!(
            answer("check 4"),
            "allows too much: no\nallows too little: no\n"
        );
    }
    for cells in ["both.cnf", "cells"] {
        let decode = format!("decode 4 --format columns --cells {cells}");
        assert_eq!(
            sandbox
                .feed(&decode, "SAT\n1 -2 3 4 -5 -6 -7 8 0\n")
                .answer(),
            "1 3 0 2\n"
        );
        sandbox
            .feed(&(decode + " --one-based"), "SAT\n-1 0\n")
            .ends(1, "1,1 and 2,1");
    }
    sandbox
        .run("count 4 --formula bare.cnf")
        .refuses("`c cell LITERAL");
    sandbox
        .run("count 4 --formula both.cnf --blocking cells")
        .refuses("--blocking");
    sandbox
        .run("list 4 --formula both.cnf --trace")
        .ends(0, "blocking clause: -3 -4 5 6 7 -8 0\n");
}

#[test]
fn a_contradiction_is_written_without_an_empty_clause() {
    let formula = run("encode 4 --queen a1 --queen b1").answer();
    assert!(
        formula.ends_with("\np cnf 2 3\n1 0\n2 0\n-1 -2 0\n"),
        "{formula}"
    );
    let sandbox = Sandbox::new();
    sandbox.write("solver", "! grep -qx 0 $1 && echo s UNSATISFIABLE");
    let count = "count 4 --queen a1 --queen c2 --split off --solver-command 'sh solver'";
    assert_eq!(sandbox.run(count).answer(), "0\n");
}

#[test]
fn cells_give_another_numbering_from_zero_or_one() {
    let backwards = |clause: &Vec<i32>| {
        clause
            .iter()
            .map(|one| one.signum() * (100 - one.abs()))
            .collect()
    };
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", dimacs(&by_hand(6).iter().map(backwards).collect()));
    for base in [0, 1] {
        let line = |at| format!("{} {} {}\n", 99 - at, at / 6 + base, at % 6 + base);
        sandbox.write(
            "cells",
            format!("variable row column\n{}", (0..36).map(line).join("")),
        );
        assert_eq!(
            sandbox
                .run("count 6 --formula f.cnf --cells cells")
                .answer(),
            "4\n"
        );
        sandbox.run("check 6 f.cnf --cells cells").answer();
    }
    for (cells, cause) in [
        ("1 0 0\n1 0 1", "line 2: another square"),
        ("1 0 6", "off a board"),
        ("1 2", "LITERAL"),
    ] {
        sandbox
            .write("cells", cells)
            .run("check 6 f.cnf --cells cells")
            .refuses(cause);
    }
}

#[test]
fn clauses_reach_every_command_and_the_name_of_the_job() {
    let sandbox = Sandbox::new();
    sandbox
        .write("corner", "1 8 57 64 0\n")
        .write("own", "-1 65 0\n-65 0\n")
        .write("none", "-1 0 -10 -20 0");
    let answer = |arguments: &str| sandbox.run(arguments).answer();
    assert_eq!(answer("count 8 --clauses own"), "88\n");
    (sandbox.run("count 8 --clauses own --engine dpll")).refuses("only clauses on squares");
    for options in [
        "",
        "--engine dpll",
        "--engine dpll --lookahead off",
        "--split off",
    ] {
        assert_eq!(
            answer(&format!("count 8 --clauses corner {options}")),
            "16\n"
        );
        assert_eq!(
            answer(&format!("count 8 --clauses none --queen b7 {options}")),
            "12\n"
        );
    }
    let encoded = answer("encode 8 --clauses corner --block a1");
    assert_eq!(
        sandbox.feed("count 8 --formula -", encoded).answer(),
        "12\n"
    );
    assert!(answer("prove 8 --clauses corner --out out").starts_with("exactly 16"));

    let shard = |index| answer(&format!("count 8 --clauses corner --shard {index}/2"));
    assert_eq!(sandbox.feed("merge", shard(0) + &shard(1)).answer(), "16\n");
    answer("count 8 --clauses corner --checkpoint saved");
    sandbox
        .run("count 8 --clauses own --checkpoint saved")
        .refuses("another count");
}

#[test]
fn what_cannot_go_together_is_refused_by_name() {
    for (arguments, cause) in [
        ("count 4 --clauses f.cnf --symmetry on", "--symmetry"),
        ("count 4 --clauses f.cnf --engine backtrack", "--clauses"),
        ("list 4 --formula f.cnf --classes", "--classes"),
        ("count 4 --formula f.cnf --lookahead on", "--lookahead"),
        ("count 4 --formula f.cnf --encoding ladder", "--encoding"),
        ("count 4 --formula f.cnf --clauses f.cnf", "--clauses"),
        ("count 4..5 --formula f.cnf", "range"),
        ("count 4 --cells f.cnf", "--cells"),
        ("prove 4 --formula f.cnf --out out", "--formula"),
        ("list 4 --trace --engine dpll", "--trace"),
        ("check 4 f.cnf --classes", "--classes"),
    ] {
        with_file(arguments, "c cell 1 0 0\nc cell 2 0 1\n1 2 0\n-1 2 0\n").refuses(cause);
    }
}

/// Whether the formula allows too much, and too little, by trying all 2^16 placements.
fn by_brute_force(clauses: &Clauses, solutions: &[u16]) -> [bool; 2] {
    let mask = |clause: &Vec<i32>, sign| {
        let literals = clause.iter().filter(|literal| literal.signum() == sign);
        literals.fold(0_u16, |mask, literal| mask | 1 << (literal.abs() - 1))
    };
    let masks = clauses
        .iter()
        .map(|clause| (mask(clause, 1), mask(clause, -1)))
        .collect_vec();
    let is_model = |queens: u16| {
        masks
            .iter()
            .all(|(yes, no)| queens & yes != 0 || !queens & no != 0)
    };
    let too_much = (0..=u16::MAX).any(|queens| is_model(queens) && !solutions.contains(&queens));
    [too_much, !solutions.iter().copied().all(is_model)]
}

#[test]
fn the_audit_agrees_with_brute_force_on_mutated_formulas() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let ours = |puzzle: &str| {
        let puzzle = nqueens::Puzzle::read(puzzle.as_bytes()).unwrap();
        let formula = nqueens::Formula::new(&puzzle, Encoding::Pairwise).unwrap();
        let mut clauses = Clauses::new();
        formula.for_each_clause(|clause| clauses.push(clause.to_vec()));
        clauses
    };
    // These regions leave only the first solution.
    let (both, regions) = (
        [0b0100_0001_1000_0010, 0b0010_1000_0001_0100],
        "AAAB\nCABB\nCCDB\nCCDD\n",
    );
    let cases = [
        ("4", ours("4"), &both[..]),
        ("4", by_hand(4), &both),
        (regions, ours(regions), &both[..1]),
    ];
    let audit = |round: usize| {
        let (puzzle, mut clauses, solutions) = cases[round % 3].clone();
        for _ in 0..random.usize(1..=12) {
            let at = random.usize(..clauses.len());
            match random.u8(..12) {
                0 => clauses.push(
                    (0..3)
                        .map(|_| random.i32(1..=16) * [1, -1][random.usize(..2)])
                        .collect(),
                ),
                1 => clauses[at][0] *= -1,
                _ => drop(clauses.remove(at)),
            }
        }
        let ran = sandbox
            .write("f.cnf", dimacs(&clauses))
            .write("puzzle", puzzle)
            .run("check puzzle f.cnf --format json");
        let record: Value = serde_json::from_str(&ran.stdout).unwrap();
        let found =
            ["allows_too_much", "allows_too_little"].map(|key| record[key].as_bool().unwrap());
        assert_eq!(found, by_brute_force(&clauses, solutions), "{clauses:?}");
        assert_eq!(ran.status, Some(i32::from(found.contains(&true))));
        found
    };
    assert_eq!((0..300).map(audit).unique().count(), 4);
}

#[test]
fn right_formulas_of_every_kind_pass_and_those_of_another_puzzle_do_not() {
    let sandbox = Sandbox::new();
    let puzzles = [
        "0",
        "7",
        "7 --queen b7",
        "7 --block a1",
        "7 --variant toroidal",
    ];
    for (puzzle, encoding) in puzzles.into_iter().cycle().zip(Encoding::ALL) {
        let formula = sandbox
            .run(&format!("encode {puzzle} --encoding {encoding}"))
            .answer();
        let verdict = sandbox.feed(&format!("check {puzzle} -"), formula).answer();
        assert_eq!(verdict, "allows too much: no\nallows too little: no\n");
    }
    for other in &puzzles[2..5] {
        let check = |puzzle: &str, formula: &str| {
            let formula = run(&format!("encode {formula}")).answer();
            sandbox
                .feed(&format!("check {puzzle} -"), formula)
                .ends(1, "does not pass")
                .stdout
        };
        assert!(
            check(other, "7").starts_with("allows too much: yes"),
            "{other}"
        );
        assert!(
            check("7", other).contains("no\nallows too little: yes"),
            "{other}"
        );
    }
    with_file("check 6 f.cnf", run("encode 7").answer()).refuses("for size '7', not 6");
}

#[test]
fn an_audit_names_the_clause_at_fault() {
    let mut clauses = by_hand(4);
    clauses.push(vec![-2, 16]);
    let ran = with_file("check 4 f.cnf", dimacs(&clauses)).ends(1, "does not pass");
    assert!(
        ran.stdout
            .contains("the clause `-2 16 0` rules out this solution\n.Q..\n")
    );
    with_file("count 2 --formula f.cnf", "p cnf 3 2\n0 1 0\n2 3 0\n").refuses("count from 1");
    with_file("count 2 --formula f.cnf", "1 -99999999999999999999 0").refuses("past the limit");
}

#[test]
fn an_audit_that_runs_out_of_time_says_which_half_is_settled() {
    // Proving that no column is empty would be a pigeonhole problem, so this also shows that it is not asked.
    let mut clauses = by_hand(20);
    // A running parity ties all squares together, so that only a list could show it harmless.
    for (square, before, after) in (1..=400).map(|square| (square, square + 400, square + 401)) {
        let signs = [[-1, -1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]];
        clauses
            .extend(signs.map(|[one, two, three]| vec![one * square, two * before, three * after]));
    }
    let ran = with_file("check 20 f.cnf --time-limit 3s", dimacs(&clauses));
    assert_eq!(
        ran.ends(3, "out of time").stdout,
        "allows too much: no\nallows too little: not settled\n"
    );
}

const SAVED: [&str; 5] = [
    "p cnf 16 2\n-2 0\n1 3 0\n",
    "c title\r\n  c more\r\np  cnf\t16 2\r\n-2\r\n0 1\r\nc between\r\n\t3 0 c the end",
    "\u{feff}p cnf 16 2\n-2 0\n+1 3 0\n%\n0\n",
    "p cnf 16 2\n-2 0\n1 3",
    "-2 0 1 3 0",
];

#[test]
fn dimacs_is_read_as_people_write_it() {
    let list = "list 4 --format columns --clauses f.cnf";
    for text in SAVED {
        let ran = with_file(list, text);
        assert_eq!((&*ran.stdout, &*ran.stderr), ("2 0 3 1\n", ""), "{text}");
    }
    with_file(list, "p cnf 2 5\n-2 0\n1 3 0\n").ends(0, "has 2 clauses, and variables up to 3");
    for (text, cause) in [
        ("p cnf 16 2\n1 and 2 0", "line 2: 'and' is no literal"),
        ("p cnf 16 3\n1 2 0\n3 4", "line 3: the file is cut off"),
        ("1 2 0\n-", "line 2: '-'"),
        (
            "1\n50000001 0",
            "line 2: variable 50000001 is past the limit",
        ),
        ("p cnf 1 1\np cnf 1 1", "line 2: a second header"),
        ("-1\n-2\n-3\n", "line 1: each clause must end in 0"),
        (
            "p cnf 16 3\n-1 0\n-2\n-3 0\n",
            "line 3: each clause must end in 0",
        ),
        (
            "-1 0\n%\n0\n-2 0\n",
            "line 4: this comes after the closing %",
        ),
        ("p cnf 16 1\n-1 0\n0\n", "an empty clause"),
        ("-0 -1 0", "variables count from 1"),
        ("-Q11 -Q22 0", "'-Q11' is a name"),
        ("1 0\nC11 C12 0", "line 2: 'C11' is a name"),
        ("4294967295 0", "is -1 printed as an unsigned"),
        ("18446744073709551614 0", "is -2 printed as an unsigned"),
        ("p wcnf 1 1", "no header"),
        ("", "no formula"),
    ] {
        with_file(list, text).refuses(cause);
    }
}

#[test]
fn any_bytes_as_a_formula_or_as_cells_get_a_verdict_or_a_refusal() {
    let encoded =
        ["encode 4 --encoding ladder", "encode 4 --queen b4"].map(|one| run(one).answer());
    let others = [log_encoding(), dimacs(&by_hand(4))];
    let (sandbox, formulas) = (
        Sandbox::new(),
        [
            SAVED[1],
            SAVED[2],
            &encoded[0],
            &encoded[1],
            &others[0],
            &others[1],
        ],
    );
    let commands = [
        "check 4 f.cnf",
        "count 4 --formula f.cnf",
        "list 4 --formula f.cnf --block b4",
        "count 4 --clauses f.cnf --cells cells",
    ];
    for (seed, command) in (0..rounds(300)).zip(commands.into_iter().cycle()) {
        sandbox.write(
            "cells",
            mangled(
                &["1 0 1\n2 1 3\n# more\n7,2,0\n", "v,col,row\n1 -2 0 1\n"],
                seed,
            ),
        );
        let ran = sandbox
            .write("f.cnf", mangled(&formulas, seed))
            .run(command);
        assert!(
            matches!(ran.status, Some(0..=2)) && !ran.stderr.contains("panic"),
            "seed {seed}: {ran:?}"
        );
    }
}

#[test]
fn the_trace_shows_each_call_and_the_chosen_blocking_clause() {
    let trace = |blocking: &str| {
        run(&format!("list 4 --trace --blocking {blocking}"))
            .ends(0, "")
            .stderr
    };
    let short = trace("short");
    assert!(
        short.contains(
            ": 2 8 9 15\n  .Q..\n  ...Q\n  Q...\n  ..Q.\n  blocking clause: -8 -9 -15 0\n"
        ),
        "{short}"
    );
    assert!(short.ends_with("call 3: unsatisfiable\n") && short.lines().count() < 24);
    assert!(trace("queens").contains("clause: -2 -8 -9 -15 0\n"));
    assert!(trace("cells").contains("clause: 1 -2 3 4 5 6 7 -8 -9 10 11 12 13 14 -15 16 0\n"));
    for blocking in ["queens", "cells"] {
        assert_eq!(
            run(&format!("count 9 --blocking {blocking} --encoding binary")).answer(),
            "352\n"
        );
    }
}

#[test]
fn explain_names_the_auxiliary_variables() {
    let formula = run("encode 4 --encoding sequential --explain").answer();
    assert!(formula.contains("c auxiliary 17 to 19: the queen is on the i-th square or earlier\n"));
}
