//! What `generate`, `bench` and `report` are made of. Each module uses only those above it.
//!
//! | module | job |
//! | --- | --- |
//! | `generator` | random puzzles |
//! | `program` | rivals and encoders, and the placeholders in their commands |
//! | `results` | runs, and the CSV file that holds them |
//! | `grid` | which runs an experiment is made of, and their order |
//! | `stopwatch` | runs a program under limits, and measures it |
//! | `runner` | turns a place in the grid into a finished run |
//! | `sample`, `interval` | statistics of runs, some of which did not finish |
//! | `table`, `plot` | the reports |

pub mod generator;
pub mod grid;
pub mod interval;
pub mod plot;
pub mod program;
pub mod results;
pub mod runner;
pub mod sample;
pub mod stopwatch;
pub mod table;
