//! What only the operating system knows. Without Unix, there is wall time and nothing else.

use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

pub const CAN_LIMIT_MEMORY: bool = cfg!(target_os = "linux");

pub struct Exit {
    pub time: Instant,
    pub status: ExitStatus,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
}

/// Blocks on a thread of its own, so the time of the exit is exact.
#[cfg(unix)]
pub struct Waiter(std::sync::mpsc::Receiver<io::Result<Exit>>);

#[cfg(unix)]
impl Waiter {
    pub fn new(child: &Child) -> io::Result<Self> {
        let (id, (sender, receiver)) = (child.id(), std::sync::mpsc::channel());
        thread::Builder::new().spawn(move || sender.send(reap(id)))?;
        Ok(Self(receiver))
    }

    pub fn wait(&self, _: &mut Child, patience: Duration) -> io::Result<Option<Exit>> {
        self.0.recv_timeout(patience).ok().transpose()
    }
}

#[cfg(unix)]
fn reap(id: u32) -> io::Result<Exit> {
    const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    let mut status = 0;
    // SAFETY: `rusage` is all integers, so zeros are a valid value. The system call writes only to
    // `status` and `usage`, which outlive it.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(id as libc::pid_t, &mut status, 0, &mut usage),
            usage,
        )
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Ok(Exit {
        time: Instant::now(),
        status: std::os::unix::process::ExitStatusExt::from_raw(status),
        cpu_seconds: Some(seconds(usage.ru_utime) + seconds(usage.ru_stime)),
        peak_bytes: Some(usage.ru_maxrss as u64 * MAXRSS_UNIT),
    })
}

#[cfg(not(unix))]
pub struct Waiter;

#[cfg(not(unix))]
impl Waiter {
    pub fn new(_: &Child) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn wait(&self, child: &mut Child, patience: Duration) -> io::Result<Option<Exit>> {
        thread::sleep(patience.min(Duration::from_millis(1)));
        Ok(child.try_wait()?.map(|status| Exit {
            time: Instant::now(),
            status,
            cpu_seconds: None,
            peak_bytes: None,
        }))
    }
}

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
pub fn processor() -> String {
    let from_macos = || {
        let mut sysctl = std::process::Command::new("/usr/sbin/sysctl");
        let output = sysctl
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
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
