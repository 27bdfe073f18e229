use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::cli::streams::{self, print, say, say_safely};
use crate::cli::watch::{Purpose, Watch};
use crate::format::job_name;
use crate::format::shard_record::ShardRecord;
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};

const COMPLAINTS_SHOWN: usize = 20;
/// Many times the length of any record.
const MAX_RECORD_BYTES: usize = 4_096;

/// Add up the records of `count --shard`, or name the shards to run again
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens merge shards/*.json
  seq 0 7 | parallel nqueens count 14 --shard {}/8 | nqueens merge")]
pub struct Merge {
    /// Files with any number of records, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

/// The records of one job.
struct Records {
    /// Where the first one stands.
    place: String,
    /// The counts that each shard reported. `None` is an unfinished run.
    shards: BTreeMap<u64, Vec<Option<u128>>>,
}

#[derive(Default)]
struct Ledger {
    /// By job name and number of shards.
    jobs: BTreeMap<(String, u64), Records>,
    complaints: usize,
}

impl Merge {
    pub fn run(&self) -> Result {
        Watch::start(Purpose::FilesOrStatus, None)?;
        let mut ledger = Ledger::default();
        for path in &self.files {
            if let Err(failure) = ledger.read(path) {
                ledger.complain(&crate::cli::with_flags(&failure));
            }
        }
        print(ledger.total()?)
    }
}

impl Ledger {
    /// Records hold no braces, so a damaged one cannot hide those after it.
    fn read(&mut self, path: &Path) -> Result {
        let name = streams::name_of(path);
        let unreadable = |cause| Error::failed(format!("cannot read {name}: {cause}"));
        let mut open: Option<(usize, String)> = None;
        for line in Lines::new(streams::open(path)?).map_err(unreadable)? {
            let (number, line) = line.map_err(unreadable)?;
            for piece in line.replace('{', "\n{").replace('}', "}\n").lines() {
                if piece.starts_with('{') {
                    self.close(&name, open.replace((number, String::new())));
                }
                match &mut open {
                    Some((_, text)) => text.push_str(piece),
                    // What is left of an array round the records.
                    None if piece
                        .chars()
                        .all(|mark| mark.is_whitespace() || "[,]".contains(mark)) => {}
                    None => self.complain(&format!(
                        "{name}: line {number}: {} is no record",
                        excerpt(piece)
                    )),
                }
                self.close(
                    &name,
                    open.take_if(|(_, text)| text.ends_with('}') || text.len() > MAX_RECORD_BYTES),
                );
            }
        }
        self.close(&name, open);
        Ok(())
    }

    fn close(&mut self, name: &str, record: Option<(usize, String)>) {
        let Some((line, text)) = record else { return };
        let place = format!("{name}: line {line}");
        match ShardRecord::parse(&text) {
            Ok(record) => {
                let job = self.jobs.entry((record.job, record.shards));
                let Records { shards, .. } = job.or_insert(Records {
                    place,
                    shards: BTreeMap::new(),
                });
                shards.entry(record.shard).or_default().push(record.count);
            }
            Err(cause) => self.complain(&format!("{place}: {cause}")),
        }
    }

    fn complain(&mut self, complaint: &str) {
        self.complaints += 1;
        if self.complaints <= COMPLAINTS_SHOWN {
            say_safely(complaint);
        }
    }

    fn total(mut self) -> Result<u128> {
        // The job with the most shards is taken to be the one that was meant.
        let mut jobs = std::mem::take(&mut self.jobs)
            .into_iter()
            .sorted_by_key(|(_, job)| job.shards.len())
            .rev();
        let ((name, count), Records { shards, .. }) = jobs
            .next()
            .ok_or_else(|| Error::failed("there is no shard record to merge"))?;
        for ((other_name, other_count), other) in jobs {
            let difference = if other_count == count {
                crate::cli::with_flags(&job_name::add_difference(
                    Error::failed(""),
                    &other_name,
                    &name,
                ))
            } else {
                format!("{other_count} shards in all")
            };
            let list = named_shards(&spans(other.shards.into_keys()));
            self.complain(&format!(
                "mismatched: {list} ({}), counted with {difference}, unlike the rest",
                other.place
            ));
        }

        // A finished run makes up for an unfinished one before it, as after a requeue.
        let finished = |runs: &Vec<Option<u128>>| runs.iter().flatten().copied().collect_vec();
        let those = |wanted: &dyn Fn(&[u128]) -> bool| -> Vec<u64> {
            shards
                .iter()
                .filter(|(_, runs)| wanted(&finished(runs)))
                .map(|(&shard, _)| shard)
                .collect()
        };
        let findings = [
            ("missing", gaps(shards.keys().copied(), count)),
            ("unfinished", spans(those(&<[u128]>::is_empty))),
            ("repeated", spans(those(&|counts| counts.len() > 1))),
        ];
        for (finding, list) in findings.iter().filter(|(_, list)| !list.is_empty()) {
            say(format_args!(
                "{finding}: {} (of {count})",
                named_shards(list)
            ));
            self.complaints += 1;
        }
        let again = gaps(
            those(&|counts| !counts.is_empty() && counts.iter().all_equal()),
            count,
        );
        if !again.is_empty() {
            return Err(Error::failed(format!(
                "no total; run these shards again: --array={again}"
            )));
        }
        if self.complaints > 0 {
            return Err(Error::failed(
                "no total; every shard is here, so remove the records named above",
            ));
        }
        (shards
            .values()
            .flatten()
            .flatten()
            .try_fold(0_u128, |total, &count| total.checked_add(count)))
        .ok_or_else(|| Error::failed("the total is too large to be true"))
    }
}

/// "shard 3" or "shards 0-3,7", so that a number is not taken for how many there are.
fn named_shards(list: &str) -> String {
    let plural = if list.contains(['-', ',']) { "s" } else { "" };
    format!("shard{plural} {list}")
}

/// Increasing numbers as `sbatch --array` takes them: `0-3,7`.
fn spans(numbers: impl IntoIterator<Item = u64>) -> String {
    let singles = numbers.into_iter().map(|number| (number, number + 1));
    written(singles.coalesce(|left, right| {
        if left.1 == right.0 {
            Ok((left.0, right.1))
        } else {
            Err((left, right))
        }
    }))
}

/// The numbers below `count` that are not present.
fn gaps(present: impl IntoIterator<Item = u64>, count: u64) -> String {
    let mut start = 0;
    let gaps = present
        .into_iter()
        .chain([count])
        .map(|end| (std::mem::replace(&mut start, end + 1), end));
    written(gaps.filter(|(start, end)| start < end))
}

fn written(half_open: impl Iterator<Item = (u64, u64)>) -> String {
    let span = |(start, end): (u64, u64)| {
        if start + 1 == end {
            start.to_string()
        } else {
            format!("{start}-{}", end - 1)
        }
    };
    half_open.map(span).join(",")
}
