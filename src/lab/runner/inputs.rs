//! What an outside program is given. Each run gets its files afresh, before its clock starts.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;

use crate::lab::program::{Input, Program};
use crate::support::error::Result;
use crate::support::new_file::cannot_write;
use crate::support::process::fill;
use crate::{Board, Encoding, Formula, Puzzle};

pub const FORMULA: &str = "formula.cnf";

/// The formula that a rival was given.
pub struct Given {
    pub variables: usize,
    pub clauses: u64,
    pub has_auxiliaries: bool,
    /// The board of a model, checked against the puzzle.
    pub decode: Decode,
}

type Decode = Box<dyn Fn(&[i32]) -> Result<Board>>;

/// The words of the command, with its placeholders filled in. The formula is written apart.
pub fn command(
    program: &Program,
    puzzle: &Puzzle,
    seed: Option<u64>,
    folder: &Path,
) -> Result<Vec<OsString>> {
    let mut words: Vec<OsString> = program.command.words.iter().map(OsString::from).collect();
    for input in Input::all().filter(|&input| program.takes(input)) {
        let value: OsString = match input {
            Input::Formula => folder.join(FORMULA).into(),
            Input::Size => puzzle.size().to_string().into(),
            Input::Seed => seed.unwrap_or(0).to_string().into(),
            Input::Puzzle(language) => {
                let path = folder.join(format!("puzzle.{language}"));
                fs::write(&path, language.write(puzzle)?)
                    .map_err(|cause| cannot_write(&path, cause))?;
                path.into()
            }
        };
        words = fill(&words, &input.placeholder(), &value);
    }
    Ok(words)
}

pub fn write_formula(
    puzzle: &Puzzle,
    encoding: Encoding,
    seed: Option<u64>,
    folder: &Path,
) -> Result<Given> {
    give(Formula::new(puzzle, encoding)?, seed, folder)
}

pub fn give(plain: Formula, seed: Option<u64>, folder: &Path) -> Result<Given> {
    let path = folder.join(FORMULA);
    // This also refuses a formula past the limit on clauses, which could fill the disk.
    let shuffled = plain.clone().shuffled(seed.unwrap_or(0))?;
    let formula = seed.map_or(&plain, |_| &shuffled);
    (File::create(&path).and_then(|file| formula.write_dimacs(file)))
        .map_err(|cause| cannot_write(&path, cause))?;

    let mut clauses = 0;
    let variables = plain.for_each_clause(|_| clauses += 1);
    Ok(Given {
        variables,
        clauses,
        has_auxiliaries: plain.has_auxiliaries(variables),
        decode: Box::new(move |model| plain.decode(model)),
    })
}
