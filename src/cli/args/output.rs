//! The option of the commands that print boards.

use super::named;
use crate::format::boards::Format;

#[derive(clap::Args)]
pub struct FormatArg {
    /// How to print boards
    #[arg(long, value_name = "NAME", default_value = "board",
        value_parser = named(Format::ALL, Format::name))]
    pub format: Format,
}
