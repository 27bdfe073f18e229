//! The JSON record that a shard of a count prints, and `merge` reads.

use crate::Shard;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "nqueens-shard";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct ShardRecord {
    format: String,
    version: u32,
    n: usize,
    /// Equal in all shards that may be added up.
    pub job: String,
    pub shard: u64,
    pub shards: u64,
    complete: bool,
    /// Null unless the shard is complete.
    pub count: Option<u128>,
    checksum: String,
}

impl ShardRecord {
    pub fn new(size: usize, job: String, shard: Shard, count: Option<u128>) -> Self {
        let record = Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            n: size,
            job,
            shard: shard.index(),
            shards: shard.count(),
            complete: count.is_some(),
            count,
            checksum: String::new(),
        };
        Self {
            checksum: record.expected_checksum(),
            ..record
        }
    }

    pub fn parse(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        // The label comes first, as another version may have other fields.
        match serde_json::from_str::<Label>(json) {
            Ok(label) if label.format == FORMAT && label.version == VERSION => {}
            Ok(label) if label.format == FORMAT => {
                return Err(format!(
                    "a record of version {}, which needs a newer nqueens",
                    label.version
                ));
            }
            _ => return Err("a damaged record, or none of `count --shard`".to_owned()),
        }
        let record: Self =
            serde_json::from_str(json).map_err(|cause| format!("a damaged record: {cause}"))?;
        let is_sound = record.checksum == record.expected_checksum()
            && record.complete == record.count.is_some()
            && Shard::new(record.shard, record.shards).is_ok();
        if is_sound {
            Ok(record)
        } else {
            Err("a damaged record: its checksum does not match".to_owned())
        }
    }

    /// Over the values and not the text, so that a record may be reformatted.
    fn expected_checksum(&self) -> String {
        let count = self
            .count
            .map_or("null".to_owned(), |count| count.to_string());
        let values = format!(
            "{} {} {} {} {count}",
            self.n, self.job, self.shard, self.shards
        );
        format!("{:08x}", crc32fast::hash(values.as_bytes()))
    }
}
