//! One program, from its start to its end.

use std::ffi::OsString;
use std::io;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::TICK;
use super::system::{self, Waiter};
use super::tail::Tail;
use crate::lab::results::{Limits, Status};
use crate::support::process::Supervised;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Reading {
    /// The limit that it went past, whether or not it was killed for that.
    pub exceeded: Option<Status>,
    pub exit_code: Option<i32>,
    /// The exit code or the signal, in words.
    pub ending: String,
    pub wall_seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub output: Vec<String>,
    pub errors: Vec<String>,
}

/// The limit on memory is on what is resident, and is kept by looking. A limit on address space
/// would count thread stacks and arenas that are never touched, and make a crash of the refusal.
pub fn measure(words: &[OsString], limits: Limits, abandoned: &AtomicBool) -> io::Result<Reading> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let exceeded = |seconds: f64, bytes: Option<u64>| match limits.bytes {
        Some(limit) if bytes > Some(limit) => Some(Status::OutOfMemory),
        _ => (seconds > limits.seconds).then_some(Status::Timeout),
    };

    let start = Instant::now();
    let mut process = Supervised::spawn(&mut command)?;
    let waiter = Waiter::new(&process.child)?;
    let output = Tail::follow(process.child.stdout.take())?;
    let errors = Tail::follow(process.child.stderr.take())?;
    let mut most_seen = None;
    let exit = loop {
        if let Some(exit) = waiter.wait(&mut process.child, TICK)? {
            break exit;
        }
        if limits.bytes.is_some() {
            most_seen = most_seen.max(system::resident_bytes(process.child.id()));
        }
        if abandoned.load(Relaxed) || exceeded(start.elapsed().as_secs_f64(), most_seen).is_some() {
            process.kill();
        }
    };
    // Whatever the program started may still hold its output open.
    drop(process);

    let wall_seconds = (exit.time - start).as_secs_f64();
    let peak_bytes = exit.peak_bytes.max(most_seen);
    Ok(Reading {
        exceeded: exceeded(wall_seconds, peak_bytes),
        exit_code: exit.status.code(),
        ending: exit.status.to_string(),
        wall_seconds,
        cpu_seconds: exit.cpu_seconds,
        peak_bytes,
        output: output.finish(),
        errors: errors.finish(),
    })
}
