//! The median time against the size of the board.

use super::{Axis, Panel, median_title, series_by_configuration};
use crate::lab::sample::Comparison;
use crate::support::error::Result;

/// Sizes that span this factor get a log axis.
const WIDE_SPAN: f64 = 50.0;

pub(super) fn panel(comparison: &Comparison<'_>) -> Result<Panel> {
    let groups = comparison.group_by(|instance, _| instance.size);
    let mut series = series_by_configuration(comparison);
    for (&size, samples) in &groups {
        for (&configuration, sample) in samples {
            series[configuration].add_median(size as f64, sample);
        }
    }
    let sizes: Vec<f64> = groups.keys().map(|&size| size as f64).collect();
    let (title, least, most) = ("board size n", sizes[0], sizes[sizes.len() - 1]);
    let x = if least > 0.0 && most >= least * WIDE_SPAN {
        Axis::logarithmic(title.into(), least, most)
    } else {
        Axis::whole_numbers(title, least, most)
    };
    Panel::of_values(x, median_title(comparison), series)
}
