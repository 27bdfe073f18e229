//! What `count` prints with `--estimate` or `--by-square`.

use std::f64::consts::LN_10;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Estimate;
use crate::cli::progress::in_words;
use crate::cli::streams::print;
use crate::format::heat_map;
use crate::support::error::{Error, Result};
use crate::support::text::counted;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
    Svg,
}

/// `label` goes before each line.
pub fn print_estimate(estimate: &Estimate, label: &str) -> Result {
    let (log, seconds) = (estimate.log_count(), estimate.cpu_seconds());
    let count = match estimate.log_margin() {
        0.0 => format!("{} ± 0", estimate.count()),
        share => format!("{} ± {}", rounded(log, 4), rounded(log + share.ln(), 2)),
    };
    print(format_args!("{label}expected count: {count}"))?;
    if !seconds.is_nan() {
        let time = rounded(seconds.ln(), 3);
        let margin = rounded(estimate.cpu_seconds_margin().ln(), 2);
        let words = (seconds >= 120.0).then(|| format!(" ({})", in_words(seconds)));
        let words = words.unwrap_or_default();
        print(format_args!(
            "{label}expected CPU time: {time} ± {margin} seconds{words}"
        ))?;
    }
    if estimate.log_margin() > 0.0 {
        let (samples, effective) = (
            counted(estimate.samples(), "sample"),
            estimate.effective_samples(),
        );
        print(format_args!(
            "{label}margins: 95%, from {samples} ({effective:.0} effective)"
        ))?;
    }
    Ok(())
}

/// JSON has no infinity and no NaN, so those are null.
pub fn with_estimate(mut record: Value, estimate: &Estimate) -> Value {
    record["expected_count"] = estimate.count().into();
    record["count_margin"] = estimate.count_margin().into();
    record["cpu_seconds"] = estimate.cpu_seconds().into();
    record["cpu_seconds_margin"] = estimate.cpu_seconds_margin().into();
    record["samples"] = estimate.samples().into();
    record["effective_samples"] = estimate.effective_samples().into();
    record["log_count"] = estimate.log_count().into();
    record["log_margin"] = estimate.log_margin().into();
    record
}

pub fn print_counts(counts: &[Vec<u128>], format: Format) -> Result {
    let total = counts.first().map_or(1, |top| top.iter().sum());
    let record = json!({"n": counts.len(), "count": total});
    let rows = counts
        .iter()
        .map(|row| row.iter().map(|count| json!(count)).collect())
        .collect();
    print_squares(rows, record, format, "Solutions", |count| {
        rounded(count.ln(), 3)
    })
}

pub fn print_shares(shares: &[Vec<f64>], record: Value, format: Format) -> Result {
    // More digits would be noise.
    let short = |share: &f64| format!("{share:.3e}").parse().unwrap_or(Value::Null);
    let rows = shares.iter().map(|row| row.iter().map(short).collect());
    let label = |share| format!("{}%", rounded(f64::ln(100.0 * share), 3));
    print_squares(
        rows.collect(),
        record,
        format,
        "Share of the solutions",
        label,
    )
}

/// Only JSON shows the `record`, and only a picture has a `title` and `label`s its scale.
fn print_squares(
    rows: Vec<Vec<Value>>,
    mut record: Value,
    format: Format,
    title: &str,
    label: fn(f64) -> String,
) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match format {
        Format::Text => {
            (rows.iter()).try_for_each(|row| writeln!(out, "{}", row.iter().format(" ")))
        }
        Format::Svg => {
            let title = format!("{title} with a queen on each square, n = {}", rows.len());
            let reals = |row: &Vec<Value>| row.iter().filter_map(Value::as_f64).collect();
            heat_map::write(
                &mut out,
                &rows.iter().map(reals).collect_vec(),
                &title,
                label,
            )
        }
        Format::Json => {
            record["by_square"] = rows.into();
            writeln!(out, "{record}")
        }
    };
    written.and_then(|()| out.flush()).map_err(Error::output)
}

/// The number with this natural logarithm, which may be too large for a double.
fn rounded(log: f64, digits: usize) -> String {
    let (value, shift) = (log.exp(), (log / LN_10).floor());
    if value >= 1e6 {
        // Rounding may carry into the exponent.
        let text = format!("{:.*e}", digits - 1, (log - shift * LN_10).exp());
        let (mantissa, carry) = text.split_once('e').unwrap_or_default();
        format!("{mantissa}e{}", shift + carry.parse().unwrap_or(0.0))
    } else if value >= 9.9995 || value == 0.0 {
        format!("{value:.0}")
    } else {
        format!("{value:.3}")
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    }
}
