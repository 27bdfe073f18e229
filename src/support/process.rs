//! A child process that cannot outlive us, and neither can whatever it starts.

use std::io;
use std::process::{Child, Command};

/// Kills the child's whole process group when it is dropped.
pub(crate) struct Supervised {
    pub(crate) child: Child,
}

impl Supervised {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure runs between fork and exec, and makes one system call that touches no
        // memory. It has the kernel kill the child if we are killed with no chance to clean up.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
        Ok(Self {
            child: command.spawn()?,
        })
    }

    pub(crate) fn kill(&mut self) {
        // Either call fails only if there is nothing left to kill.
        #[cfg(unix)]
        // SAFETY: a system call that takes no pointers. The group is the one made in `spawn`.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        #[cfg(not(unix))]
        let _ = self.child.kill();
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}
