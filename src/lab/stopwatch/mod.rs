//! Runs programs under limits and measures them, from a small process of its own.
//!
//! A child inherits the peak memory of its parent, and takes longer to fork from a large one, so
//! `bench`, which grows with its results, cannot be that parent. The stopwatch also notices when
//! `bench` is gone, however it was killed, and then ends the run and removes the temporary files.
//! The two exchange lines of JSON.

mod system;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use signal_hook::consts::{SIGINT, SIGTERM};

pub use system::{CAN_LIMIT_MEMORY, PROCESSOR, survive_large_files};

use super::results::Limits;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::process::{Exit, Running, TICK};

/// It is no part of the command line that users see.
pub const ARGUMENT: &str = "--internal-stopwatch";
/// The file for what the last program printed, and the most that it takes.
const OUTPUT: &str = "output";
const MAX_OUTPUT_BYTES: u64 = 1 << 30;
pub const TOO_MUCH_OUTPUT: &str = "it printed more than 1 GiB";

/// It is called many times a second during a run, and ends the experiment by failing.
pub type Meanwhile<'a> = &'a dyn Fn() -> Result;

pub struct Stopwatch {
    process: Child,
    replies: Receiver<String>,
    /// For temporary files.
    pub folder: PathBuf,
}

impl Stopwatch {
    pub fn start(this_program: &OsStr) -> Result<Self> {
        let mut command = Command::new(this_program);
        command.arg(ARGUMENT);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        // It must outlive a signal to our whole group, to clean up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process = command.spawn().map_err(broken)?;
        let output = process.stdout.take().ok_or_else(|| broken("no output"))?;
        let mut stopwatch = Self {
            process,
            replies: lines_of(output, Arc::default())?,
            folder: PathBuf::new(),
        };
        stopwatch.folder = stopwatch.reply::<OsString>(&|| Ok(()))?.into();
        Ok(stopwatch)
    }

    pub fn measure(
        &mut self,
        words: &[OsString],
        limits: Limits,
        meanwhile: Meanwhile<'_>,
    ) -> Result<Exit> {
        let input = self.process.stdin.as_mut();
        send(input.ok_or_else(|| broken("no input"))?, &(words, limits))?;
        self.reply(meanwhile)
    }

    /// The file with what the last program printed.
    pub fn output(&self) -> PathBuf {
        self.folder.join(OUTPUT)
    }

    fn reply<T: DeserializeOwned>(&self, meanwhile: Meanwhile<'_>) -> Result<T> {
        loop {
            let received = self.replies.recv_timeout(TICK);
            // The signal that interrupts us may have reached the run too, so it does not count.
            meanwhile()?;
            match received {
                Ok(line) => {
                    let reply: Result<T, String> = serde_json::from_str(&line).map_err(broken)?;
                    return reply.map_err(broken);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(broken("the process that times them has ended"));
                }
            }
        }
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        // This closes its input first, which tells it to end.
        let _ = self.process.wait();
    }
}

/// The whole life of the stopwatch process.
pub fn serve(requests: impl Read + Send + 'static, mut replies: impl Write) -> Result {
    let abandoned = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&abandoned)).map_err(broken)?;
    }
    system::survive_large_files();
    system::adopt_orphans();
    let requests = lines_of(requests, Arc::clone(&abandoned))?;
    let folder = tempfile::Builder::new().prefix("nqueens-").tempdir();
    let folder = folder.map_err(|cause| format!("no temporary folder: {cause}; set TMPDIR"));
    let path = folder.as_ref().map(|folder| folder.path().as_os_str());
    let (Ok(()), Ok(folder)) = (send(&mut replies, &path), &folder) else {
        return Ok(());
    };
    for request in requests {
        let (words, limits): (Vec<OsString>, _) = serde_json::from_str(&request).map_err(broken)?;
        let reply = measure(&words, limits, folder.path(), &abandoned)
            .map_err(|cause| format!("{}: {cause}", folder.path().display()));
        if abandoned.load(Relaxed) || send(&mut replies, &reply).is_err() {
            break;
        }
    }
    Ok(())
}

/// The limit on memory is on what is resident, and is kept by looking. A limit on address space
/// would count thread stacks and arenas that are never touched, and make a crash of the refusal.
fn measure(
    words: &[OsString],
    limits: Limits,
    folder: &Path,
    abandoned: &AtomicBool,
) -> io::Result<Exit> {
    let output = File::create(folder.join(OUTPUT))?;
    let running = match Running::start(words) {
        Ok(running) => running,
        Err(cause) => {
            return Ok(Exit {
                ending: format!("cannot run {:?}: {cause}", words[0]),
                ..Exit::default()
            });
        }
    };
    let (start, mut most_seen) = (Instant::now(), None);
    let exit = running.finish(&output, MAX_OUTPUT_BYTES, || {
        most_seen = most_seen.max(limits.bytes.and_then(system::bytes_past));
        let exceeded = limits.exceeded_by(start.elapsed().as_secs_f64(), most_seen);
        exceeded.is_some() || abandoned.load(Relaxed)
    });
    system::end_descendants();
    let mut exit = exit?;
    exit.peak_bytes = exit.peak_bytes.max(most_seen);
    Ok(exit)
}

fn send(mut output: impl Write, message: &impl Serialize) -> Result {
    let line = serde_json::to_string(message).map_err(broken)? + "\n";
    output.write_all(line.as_bytes()).map_err(broken)
}

/// Reads on a thread of its own, and raises `ended` after the last line.
fn lines_of(input: impl Read + Send + 'static, ended: Arc<AtomicBool>) -> Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    let forward = move || {
        let mut lines = BufReader::new(input).lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        ended.store(true, Relaxed);
    };
    thread::Builder::new().spawn(forward).map_err(broken)?;
    Ok(receiver)
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot time the runs: {cause}"))
}
