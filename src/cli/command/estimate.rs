//! What `count` prints with `--estimate` or `--by-square`.

use std::f64::consts::LN_10;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::count::Format;
use crate::cli::args::Job;
use crate::cli::progress::in_words;
use crate::cli::streams::print;
use crate::estimate::Estimate;
use crate::format::heat_map;
use crate::run::Solver;
use crate::support::error::{Error, Result};
use crate::support::text::counted;

/// `label` goes before each line of text.
pub fn print_estimate(job: &Job<'_>, solver: &Solver, format: Format, label: &str) -> Result {
    let estimate = solver.estimate()?;
    remark_on(&estimate, job);
    if format == Format::Json {
        return print(record(solver, &estimate));
    }
    let (log, seconds) = (estimate.log_count(), estimate.cpu_seconds());
    let count = match estimate.log_margin() {
        0.0 => format!("{} ± 0", estimate.count()),
        f64::INFINITY => "unknown".to_owned(),
        share => format!("{} ± {}", rounded(log, 4), rounded(log + share.ln(), 2)),
    };
    let margin = rounded(estimate.cpu_seconds_margin().ln(), 2);
    let time = match seconds {
        120.0.. => format!(
            "{} ± {margin} seconds ({})",
            rounded(seconds.ln(), 3),
            in_words(seconds)
        ),
        0.0.. => format!("{} ± {margin} seconds", rounded(seconds.ln(), 3)),
        _ => "too long to sample".to_owned(),
    };
    print(format_args!(
        "{label}expected count: {count}\n{label}expected CPU time: {time}\n\
         {label}margins: 95%, from {} ({:.0} effective)",
        counted(estimate.samples(), "sample"),
        estimate.effective_samples()
    ))
}

pub fn print_by_square(
    job: &Job<'_>,
    solver: &Solver,
    format: Format,
    is_estimate: bool,
) -> Result {
    let size = solver.puzzle.size();
    let (mut record, squares, title, label): (_, Value, _, fn(f64) -> String) = if is_estimate {
        let (estimate, shares) = solver.estimate_by_square()?;
        remark_on(&estimate, job);
        // More digits would be noise.
        let short = |share: f64| format!("{share:.3e}").parse::<f64>().ok();
        let shares = shares
            .into_iter()
            .map(|row| row.into_iter().map(short).collect::<Value>());
        let label = |share| format!("{}%", rounded(f64::ln(100.0 * share), 3));
        (
            record(solver, &estimate),
            shares.collect(),
            "Share of the solutions",
            label,
        )
    } else {
        let counts = solver.count_by_square()?;
        job.progress.clear();
        let total = counts.first().map_or(1, |top| top.iter().sum());
        (
            json!({"n": size, "count": total}),
            json!(counts),
            "Solutions",
            |count| rounded(count.ln(), 3),
        )
    };
    let rows = squares
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_array);
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match format {
        Format::Text => rows
            .into_iter()
            .try_for_each(|row| writeln!(out, "{}", row.iter().format(" "))),
        Format::Svg => {
            let rows = rows
                .map(|row| row.iter().filter_map(Value::as_f64).collect())
                .collect_vec();
            let title = format!("{title} with a queen on each square, n = {size}");
            heat_map::write(&mut out, &rows, &title, label)
        }
        Format::Json => {
            record["by_square"] = squares;
            writeln!(out, "{record}")
        }
    };
    written.and_then(|()| out.flush()).map_err(Error::output)
}

/// JSON has no infinity and no NaN, so those are null.
fn record(solver: &Solver, estimate: &Estimate) -> Value {
    json!({
        "n": solver.puzzle.size(),
        "engine": solver.options.engine.name(),
        "expected_count": estimate.count(),
        "count_margin": estimate.count_margin(),
        "cpu_seconds": estimate.cpu_seconds(),
        "cpu_seconds_margin": estimate.cpu_seconds_margin(),
        "samples": estimate.samples(),
        "effective_samples": estimate.effective_samples(),
        "log_count": estimate.log_count(),
        "log_margin": estimate.log_margin(),
    })
}

fn remark_on(estimate: &Estimate, job: &Job<'_>) {
    job.progress.clear();
    match estimate.log_margin() {
        0.0 => {}
        f64::INFINITY => job.remark("no dive met a solution, and this proves nothing; `solve` can tell"),
        _ if !estimate.tally.is_reliable() => job.remark(
            "a few dives carry most of the weight, so the margin is unreliable; --precision goes on longer",
        ),
        _ => {}
    }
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
