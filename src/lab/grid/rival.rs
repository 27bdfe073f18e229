//! An outside program that runs in the same grid as the engines.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;

use crate::Engine;
use crate::engine::Request;
use crate::support::error::{Error, Result};
use crate::support::process::fill;
use crate::support::setting::Setting::{Backend, Encoding, Seed, Split, Symmetry, Threads};
use crate::support::text::printable;

const FORMULA: &str = "{cnf}";
const SIZE: &str = "{size}";
/// Keeps a row of the results short.
const MAX_BYTES: usize = 10_000;

#[derive(Clone)]
pub struct Rival {
    pub name: String,
    /// As it is on record.
    pub command: String,
    words: Vec<String>,
}

impl FromStr for Rival {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "a rival is NAME=COMMAND, such as 'clasp=clasp -n 0 -q {cnf}'";
        if text.len() > MAX_BYTES {
            return Err(format!(
                "it is past the limit of {MAX_BYTES} bytes; put it in a script"
            ));
        }
        let (name, command) = text.split_once('=').ok_or(FORM)?;
        let name = printable(name);
        let mut words = shlex::split(command).ok_or("it has a quote that is not closed")?;
        // In 'clasp --models=0', what comes before the sign is no name.
        if name.is_empty() || name.contains(" -") || words.is_empty() {
            return Err(FORM.to_owned());
        }
        if name.parse::<Engine>().is_ok() {
            return Err(format!("{name} is an engine; give the rival another name"));
        }
        if !(words.iter()).any(|word| word.contains(FORMULA) || word.contains(SIZE)) {
            words.push(FORMULA.to_owned());
        }
        Ok(Self {
            name,
            command: printable(command),
            words,
        })
    }
}

impl Rival {
    pub fn reads_formula(&self) -> bool {
        self.words.iter().any(|word| word.contains(FORMULA))
    }

    pub fn words(&self, size: u64, formula: &Path) -> Vec<OsString> {
        let words = fill(&self.words, SIZE, size.to_string().as_ref());
        fill(&words, FORMULA, formula.as_os_str())
    }

    pub(super) fn check(&self, request: Request) -> Result {
        let cannot = || Error::unsupported(format!("the rival {} cannot take ", self.name));
        match request {
            Request::Take(setting @ (Backend | Split | Symmetry | Threads)) => {
                Err(cannot() + setting)
            }
            _ if self.reads_formula() => Ok(()),
            Request::Take(setting @ (Encoding | Seed)) => Err(cannot() + setting),
            _ => Err(cannot() + "a puzzle that is more than a size"),
        }
    }
}
