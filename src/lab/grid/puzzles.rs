//! The puzzles of an experiment, from sizes, ranges, files and folders.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::{Puzzle, Variant};
use itertools::Itertools;

use super::probe::Shape;
use super::{GridArgs, check_runs, nothing_to_run};
use crate::cli::args::{Source, count_constraints, expand_numbers, read_puzzle};
use crate::cli::streams::counted;
use crate::lab::results::{Instance, printable};
use crate::support::error::{Error, Result};

/// A puzzle to run on. It is read again when needed, because a folder of them may not fit in memory.
pub struct Subject {
    pub instance: Instance,
    /// The PUZZLE argument for `count` and `solve`.
    pub argument: PathBuf,
    variant: Variant,
    pub(super) shape: Shape,
}

impl Subject {
    pub fn load(&self) -> Result<Puzzle> {
        let puzzle = load(&self.argument)?.with_variant(self.variant);
        Ok(with_diagonals(puzzle, self.instance.diagonals)?)
    }
}

pub(super) fn collect(args: &GridArgs, left_out: &mut Vec<String>) -> Result<Vec<Subject>> {
    let diagonals = expand_numbers("--diagonals", &args.diagonals)?;
    let diagonals = diagonals
        .into_iter()
        .map(Some)
        .pad_using(1, |_| None)
        .collect_vec();
    let (arguments, named_files) = arguments(&args.puzzles)?;
    check_runs(arguments.len() as u128 * diagonals.len() as u128)?;

    let (mut subjects, mut strays, mut too_few) = (Vec::new(), Vec::new(), Vec::new());
    for argument in arguments {
        let whole = match load(&argument) {
            Ok(puzzle) => puzzle.with_variant(args.variant),
            Err(failure) if named_files.contains(&argument) => return Err(failure),
            Err(failure) => {
                strays.push(crate::cli::with_flags(&failure));
                continue;
            }
        };
        let name = name_of(&argument);
        for &diagonals in &diagonals {
            match with_diagonals(whole.clone(), diagonals) {
                Ok(puzzle) => subjects.push(Subject {
                    instance: instance(&name, &puzzle, diagonals),
                    argument: argument.clone(),
                    variant: args.variant,
                    shape: Shape::of(&puzzle),
                }),
                Err(cause) => too_few.push(format!("{name}: {cause}")),
            }
        }
    }
    for (causes, noun, fault) in [
        (strays, "file", "with no readable puzzle"),
        (too_few, "puzzle", "with too few diagonals"),
    ] {
        let count = counted(causes.len(), noun);
        left_out.extend(
            causes
                .first()
                .map(|first| format!("{count} {fault}, such as {first}")),
        );
    }
    if subjects.is_empty() {
        return Err(nothing_to_run(left_out));
    }
    Ok(subjects)
}

/// Each size and file once, and which of the files were named and not just found in a folder.
fn arguments(typed: &[PathBuf]) -> Result<(Vec<PathBuf>, HashSet<PathBuf>)> {
    let (mut arguments, mut named_files) = (Vec::new(), HashSet::new());
    for argument in typed {
        match Source::of(argument)? {
            Source::Size(size) => arguments.push(size.to_string().into()),
            Source::Sizes(sizes) => {
                check_runs(arguments.len() as u128 + (sizes.end() - sizes.start()) as u128 + 1)?;
                arguments.extend(sizes.map(|size| size.to_string().into()));
            }
            Source::File(folder) if folder.is_dir() => add_folder(folder, &mut arguments)?,
            Source::File(path) if path.is_file() => {
                arguments.push(tidy(path));
                named_files.insert(tidy(path));
            }
            Source::File(path) => {
                return Err(Error::invalid(format!(
                    "bench reads a puzzle many times, so save '{}' as a file first",
                    path.display()
                )));
            }
        }
    }
    Ok((arguments.into_iter().unique().collect(), named_files))
}

/// In order of name, with subfolders but without hidden files. Links to folders could loop.
fn add_folder(folder: &Path, files: &mut Vec<PathBuf>) -> Result {
    let unreadable =
        |cause: io::Error| Error::invalid(format!("cannot read {}: {cause}", folder.display()));
    let entries: Vec<_> = fs::read_dir(folder)
        .and_then(Iterator::collect)
        .map_err(unreadable)?;
    for entry in entries
        .iter()
        .sorted_by_cached_key(|entry| entry.file_name())
    {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type().map_err(unreadable)?.is_dir() {
            add_folder(&path, files)?;
        } else if path.is_file() {
            files.push(tidy(&path));
        }
    }
    check_runs(files.len() as u128)
}

/// One spelling for `a/b` and `./a//b`, which cannot be taken for a size, an option or a formula.
fn tidy(path: &Path) -> PathBuf {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let path: PathBuf = parts.collect();
    let text = path.to_string_lossy();
    let is_plain = text.starts_with(|first: char| first.is_lowercase() || first == '.');
    if is_plain {
        path
    } else {
        Path::new(".").join(path)
    }
}

/// A name that is not plain text is escaped, so that no two files share one.
fn name_of(argument: &Path) -> String {
    match argument.to_str() {
        Some(text) if printable(text) == text => text.to_owned(),
        _ => format!("{argument:?}"),
    }
}

fn load(argument: &Path) -> Result<Puzzle> {
    match Source::of(argument)? {
        Source::Size(size) => Ok(Puzzle::new(size)),
        _ => read_puzzle(argument),
    }
}

fn with_diagonals(puzzle: Puzzle, count: Option<u64>) -> Result<Puzzle, crate::Error> {
    match count {
        Some(count) => puzzle.keep_first_diagonals(count.try_into().unwrap_or(usize::MAX)),
        None => Ok(puzzle),
    }
}

fn instance(name: &str, puzzle: &Puzzle, diagonals: Option<u64>) -> Instance {
    Instance {
        puzzle: name.to_owned(),
        size: puzzle.size() as u64,
        variant: puzzle.variant().to_string(),
        diagonals,
        constraints: count_constraints(puzzle) as u64,
    }
}
