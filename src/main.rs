//! The `nqueens` command.

fn main() -> std::process::ExitCode {
    nqueens::run_command_line()
}
