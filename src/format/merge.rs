//! Adds up shard records, or finds the shards to run again.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use itertools::Itertools;

use super::job_name;
use super::shard_record::ShardRecord;
use crate::support::error::{Error, Result};
use crate::support::text::{Lines, excerpt};

const COMPLAINTS_KEPT: usize = 20;
/// Many times the length of any record.
const MAX_RECORD_BYTES: usize = 4_096;

/// The records of one job.
struct Records {
    /// Where the first one stands.
    place: String,
    /// The counts that each shard reported. `None` is an unfinished run.
    shards: BTreeMap<u64, Vec<Option<u128>>>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    /// By job name and number of shards.
    jobs: BTreeMap<(String, u64), Records>,
    /// Any of these stands in the way of a total.
    pub(crate) complaints: Vec<Error>,
}

impl Ledger {
    /// Records hold no braces, so a damaged one cannot hide those after it.
    pub(crate) fn read(&mut self, name: &str, input: impl Read) -> Result {
        let unreadable = |cause| Error::failed(format!("cannot read {name}: {cause}"));
        // What is left of an array round the records.
        let is_filler = |mark: char| mark.is_whitespace() || "[,]".contains(mark);
        let is_over =
            |(_, text): &mut (_, String)| text.ends_with('}') || text.len() > MAX_RECORD_BYTES;
        let mut open: Option<(usize, String)> = None;
        for line in Lines::new(input).map_err(unreadable)? {
            let (number, line) = line.map_err(unreadable)?;
            for piece in line.replace('{', "\n{").replace('}', "}\n").lines() {
                if piece.starts_with('{') {
                    self.close(name, open.replace((number, String::new())));
                }
                match &mut open {
                    Some((_, text)) => text.push_str(piece),
                    None if piece.chars().all(is_filler) => {}
                    None => {
                        let cause =
                            format!("{name}: line {number}: {} is no record", excerpt(piece));
                        self.complain(Error::failed(cause));
                    }
                }
                self.close(name, open.take_if(is_over));
            }
        }
        self.close(name, open);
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
            Err(cause) => self.complain(Error::failed(cause).at(place)),
        }
    }

    pub(crate) fn complain(&mut self, complaint: Error) {
        if self.complaints.len() < COMPLAINTS_KEPT {
            self.complaints.push(complaint);
        }
    }

    pub(crate) fn total(&mut self) -> Result<u128> {
        // The job with the most shards is taken to be the one that was meant.
        let jobs = std::mem::take(&mut self.jobs).into_iter();
        let mut jobs = jobs.sorted_by_key(|(_, job)| job.shards.len()).rev();
        let Some(((name, count), Records { shards, .. })) = jobs.next() else {
            return Err(Error::failed(
                "there is no shard record to merge; if no shard has finished, run them all again",
            ));
        };
        for ((other_name, other_count), other) in jobs {
            let list = named_shards(&spans(other.shards.into_keys()));
            let start = Error::failed(format!(
                "mismatched: {list} ({}), counted with ",
                other.place
            ));
            let complaint = if other_count == count {
                job_name::add_difference(start, &other_name, &name)
            } else {
                start + format!("{other_count} shards in all")
            };
            self.complain(complaint + ", unlike the rest");
        }

        // A finished run makes up for an unfinished one before it, as after a requeue.
        let those = |is_wanted: fn(Vec<&u128>) -> bool| {
            let finished = shards
                .iter()
                .map(|(&shard, runs)| (shard, runs.iter().flatten()));
            finished.filter_map(move |(shard, counts)| is_wanted(counts.collect()).then_some(shard))
        };
        let findings = [
            ("missing", gaps(shards.keys().copied(), count)),
            ("unfinished", spans(those(|counts| counts.is_empty()))),
            ("repeated", spans(those(|counts| counts.len() > 1))),
        ];
        for (finding, list) in findings.iter().filter(|(_, list)| !list.is_empty()) {
            let complaint = format!("{finding}: {} (of {count})", named_shards(list));
            self.complaints.push(Error::failed(complaint));
        }
        let sound = those(|counts| counts.iter().all_equal_value().is_ok());
        if !self.complaints.is_empty() {
            return Err(Error::failed(match &*gaps(sound, count) {
                "" => "no total; every shard is here, so remove the records named above".into(),
                again => format!("no total; run these shards again: --array={again}"),
            }));
        }
        let mut counts = shards.values().flatten().flatten();
        (counts.try_fold(0_u128, |total, &count| total.checked_add(count)))
            .ok_or_else(|| Error::failed("the total is too large to be true"))
    }
}

/// "shard 3" or "shards 0-3,7", so that a number is not taken for how many there are.
fn named_shards(list: &str) -> String {
    let plural = if list.contains(['-', ',']) { "s" } else { "" };
    format!("shard{plural} {list}")
}

/// Increasing numbers as `sbatch --array` takes them: `0-3,7`.
fn spans(numbers: impl Iterator<Item = u64>) -> String {
    written(numbers.map(|number| number..number + 1))
}

/// The numbers below `count` that are not present.
fn gaps(present: impl Iterator<Item = u64>, count: u64) -> String {
    let mut start = 0;
    written((present.chain([count])).map(|end| std::mem::replace(&mut start, end + 1)..end))
}

fn written(ranges: impl Iterator<Item = Range<u64>>) -> String {
    let joined = (ranges.filter(|range| !range.is_empty())).coalesce(|left, right| {
        let both = (left.end == right.start).then_some(left.start..right.end);
        both.ok_or((left, right))
    });
    let span = |range: Range<u64>| [range.start, range.end - 1].iter().dedup().join("-");
    joined.map(span).join(",")
}
