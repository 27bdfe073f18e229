//! What only the operating system knows.

use std::sync::LazyLock;
use std::{env, fs};

pub const CAN_LIMIT_MEMORY: bool = cfg!(target_os = "linux");
pub static PROCESSOR: LazyLock<String> = LazyLock::new(processor);

/// The memory that a process and its descendants hold now. Only Linux tells.
pub fn resident_bytes(id: u32) -> Option<u64> {
    let resident = field_of(&format!("/proc/{id}/status"), "VmRSS")?;
    let kibibytes: u64 = resident.strip_suffix(" kB")?.parse().ok()?;
    let threads = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children: String = lists.collect();
    let below = (children.split_whitespace()).filter_map(|id| resident_bytes(id.parse().ok()?));
    Some(kibibytes * 1024 + below.sum::<u64>())
}

/// The model of the processor, or else its architecture.
fn processor() -> String {
    let from_macos = || {
        let mut sysctl = std::process::Command::new("/usr/sbin/sysctl");
        sysctl.args(["-n", "machdep.cpu.brand_string"]);
        String::from_utf8(sysctl.output().ok()?.stdout).ok()
    };
    let model = match env::consts::OS {
        "macos" => from_macos(),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => field_of("/proc/cpuinfo", "model name"),
    };
    (model.filter(|model| !model.is_empty())).unwrap_or_else(|| env::consts::ARCH.to_owned())
}

/// The value in a file of `name: value` lines.
fn field_of(path: &str, wanted: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    let (_, value) = fields.find(|(name, _)| name.trim() == wanted)?;
    Some(value.trim().to_owned())
}
