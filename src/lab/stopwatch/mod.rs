//! Runs programs under limits and measures them, from a small process of its own.
//!
//! A child inherits the peak memory of its parent, and takes longer to fork from a large one, so
//! `bench`, which grows with its results, cannot be that parent. The stopwatch also notices when
//! `bench` is gone, however it was killed, and then ends the run and removes the temporary files.
//! The two exchange lines of JSON.

mod measure;
mod system;
mod tail;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;
use signal_hook::consts::{SIGINT, SIGTERM};

pub use measure::Reading;
pub use system::{CAN_LIMIT_MEMORY, processor};

use super::results::Limits;
use crate::support::error::{Error, Result};

/// It is no part of the command line that users see.
const ARGUMENT: &str = "--internal-stopwatch";
const TICK: Duration = Duration::from_millis(10);

pub struct Stopwatch {
    process: Child,
    replies: Receiver<String>,
    /// For temporary files.
    pub folder: PathBuf,
}

impl Stopwatch {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(env::current_exe().map_err(broken)?);
        command
            .arg(ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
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
        let folder: Result<OsString, String> = stopwatch.reply(&|| Ok(()))?;
        stopwatch.folder = folder.map_err(broken)?.into();
        Ok(stopwatch)
    }

    /// Calls `meanwhile` many times a second, and gives up if that fails.
    /// The inner error says why the program could not be run.
    pub fn measure(
        &mut self,
        words: &[OsString],
        limits: Limits,
        meanwhile: &dyn Fn() -> Result,
    ) -> Result<Result<Reading, String>> {
        let input = self.process.stdin.as_mut();
        send(input.ok_or_else(|| broken("no input"))?, &(words, limits))?;
        self.reply(meanwhile)
    }

    fn reply<T: DeserializeOwned>(&self, meanwhile: &dyn Fn() -> Result) -> Result<T> {
        loop {
            let received = self.replies.recv_timeout(TICK);
            // The signal that interrupts us may have reached the run too, so it does not count.
            meanwhile()?;
            match received {
                Ok(line) => return serde_json::from_str(&line).map_err(broken),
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

pub fn is_this_process() -> bool {
    env::args_os().nth(1).is_some_and(|first| first == ARGUMENT)
}

/// The whole life of the stopwatch process.
pub fn serve() -> Result {
    let abandoned = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&abandoned)).map_err(broken)?;
    }
    let requests = lines_of(io::stdin(), Arc::clone(&abandoned))?;
    let folder = tempfile::Builder::new().prefix("nqueens-").tempdir();
    let path = folder.as_ref().map(|folder| folder.path().as_os_str());
    let path = path.map_err(|cause| format!("no temporary folder: {cause}; set TMPDIR"));
    let mut is_heard = send(io::stdout(), &path).is_ok();
    while let Some(request) = is_heard.then(|| requests.recv().ok()).flatten() {
        let (words, limits): (Vec<OsString>, _) = serde_json::from_str(&request).map_err(broken)?;
        let reading = measure::measure(&words, limits, &abandoned);
        let reply = reading.map_err(|cause| cause.to_string());
        is_heard = !abandoned.load(Relaxed) && send(io::stdout(), &reply).is_ok();
    }
    Ok(())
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
    Error::failed(format!("cannot time the runs: {cause}"))
}
