//! The `nqueens` command.

/// Each cube gets a fresh solver, which makes many small allocations. Linux's own allocator took a
/// fifth of a count. Other systems keep theirs, as they have not been measured.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nqueens::run_command_line()
}
