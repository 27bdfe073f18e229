//! What release 0.1.0 promised. Its binary wrote `samples/released`, whose stored files never change.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
mod commands;
mod signatures;
