//! How many runs each configuration finishes within a time. Lower and further right is better.

use itertools::Itertools;

use super::{Axis, Panel, series_by_configuration};
use crate::lab::sample::Comparison;
use crate::support::error::Result;

pub(super) fn panel(comparison: &Comparison<'_>) -> Result<Panel> {
    let samples = comparison.samples();
    // Counts compare only if all had as many runs.
    let runs = samples.values().map(|sample| sample.entries.len());
    let common_runs = runs.into_iter().all_equal_value().ok();
    let mut series = series_by_configuration(comparison);
    for (configuration, sample) in &samples {
        let step = common_runs.map_or(100.0 / sample.entries.len() as f64, |_| 1.0);
        for (solved, value) in (1_u32..).zip(sample.values()) {
            series[*configuration].add_value((f64::from(solved) * step, value));
        }
    }
    let x = match common_runs {
        Some(runs) => Axis::whole_numbers(&format!("runs solved, of {runs}"), 0.0, runs as f64),
        None => Axis::whole_numbers("runs solved (%)", 0.0, 100.0),
    };
    Panel::of_values(x, comparison.measure.title(" of a run"), series)
}
