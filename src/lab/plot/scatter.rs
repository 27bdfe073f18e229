//! Each puzzle as a point: the baseline's time across, and another configuration's time up.

use itertools::Itertools;

use super::{Axis, Guide, Panel, series_by_configuration};
use crate::lab::sample::{Comparison, median_on};
use crate::support::error::{Error, Result};

/// Puzzles that were not solved lie this factor beyond the limit and every time.
const BEYOND: f64 = 2.0;

pub(super) fn panel(comparison: &Comparison<'_>) -> Result<Panel> {
    let (mut samples, measure) = (comparison.samples(), comparison.measure);
    let times = samples.values().flat_map(|sample| sample.values());
    let limits = (comparison.results.entries.iter()).map(|entry| entry.run.limits.seconds);
    let edge = BEYOND * (times.chain(limits.filter(|_| measure.is_time()))).fold(0.0, f64::max);

    let baseline = samples.remove(&comparison.baseline);
    let baseline = baseline.map(|one| one.medians()).unwrap_or_default();
    let mut series = series_by_configuration(comparison);
    for (&configuration, sample) in &samples {
        for (instance, ours) in sample.medians() {
            let series = &mut series[configuration];
            match (median_on(instance, &baseline), ours) {
                (None, _) => {}
                (Some(Ok(theirs)), Ok(ours)) => series.pieces.push(vec![(theirs, ours)]),
                (Some(theirs), _) => {
                    (series.unfinished).push((theirs.unwrap_or(edge), ours.unwrap_or(edge)));
                }
            }
        }
    }
    let baseline = series.remove(comparison.baseline).label;
    let points = series.iter().flat_map(|series| series.points());
    let times = points.flat_map(<[f64; 2]>::from).collect_vec();
    if times.is_empty() {
        let cause =
            "a scatter plot needs two configurations on the same puzzles; try a cactus plot";
        return Err(Error::invalid(cause));
    }

    let others = match &series[..] {
        [only] => &only.label,
        _ => "the others",
    };
    let x = Axis::of_values(measure.title(&format!(" of {baseline}")), &times)?;
    let y = Axis::of_values(measure.title(&format!(" of {others}")), &times)?;
    let guide = |label, from, to| Guide {
        label,
        ends: [from, to],
    };
    let mut guides = vec![guide("", (x.start, x.start), (x.end, x.end))];
    if series.iter().any(|series| !series.unfinished.is_empty()) {
        guides.push(guide("not solved", (x.start, edge), (edge, edge)));
        guides.push(guide("", (edge, x.start), (edge, edge)));
    }
    Ok(Panel {
        heading: None,
        x,
        y,
        series,
        guides,
    })
}
