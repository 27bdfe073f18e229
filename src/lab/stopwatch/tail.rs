//! The end of what a program prints, in bounded memory however much that is.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Room for the statistics that solvers print after their verdict.
const KEPT_LINES: usize = 1_000;
const KEPT_BYTES_OF_A_LINE: u64 = 300;
/// Only a process that has left its group can keep a pipe open for this long after the run.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Tail {
    lines: Arc<Mutex<VecDeque<String>>>,
    ended: Receiver<io::Result<()>>,
}

impl Tail {
    pub fn follow(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let pipe = BufReader::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, ended) = mpsc::channel();
        let lines = Arc::default();
        let shared = Arc::clone(&lines);
        thread::Builder::new().spawn(move || sender.send(keep_lines(pipe, &shared)))?;
        Ok(Self { lines, ended })
    }

    pub fn finish(self) -> Vec<String> {
        // Output that could not be read shows as a missing answer.
        let _ = self.ended.recv_timeout(PATIENCE);
        let lines = self.lines.lock();
        lines.map_or_else(|_| Vec::new(), |mut lines| lines.drain(..).collect())
    }
}

fn keep_lines(mut pipe: impl BufRead, lines: &Mutex<VecDeque<String>>) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        let mut start = pipe.by_ref().take(KEPT_BYTES_OF_A_LINE);
        if start.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if !line.ends_with(b"\n") {
            pipe.skip_until(b'\n')?;
        }
        // The lines of a large model would push out the verdict before them.
        if line.starts_with(b"v ") {
            continue;
        }
        if let Ok(mut lines) = lines.lock() {
            if lines.len() == KEPT_LINES {
                lines.pop_front();
            }
            lines.push_back(String::from_utf8_lossy(&line).trim().to_owned());
        }
    }
}
