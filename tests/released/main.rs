//! What release 0.1.0 promised. Its binary wrote all of `samples/released`, which never changes.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
mod commands;
mod signatures;
