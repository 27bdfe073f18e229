//! The phase transition: the share of satisfiable puzzles against their number of constraints, and
//! below it the time that they take.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Axis, Guide, Panel, Series, Style, median_title};
use crate::lab::interval;
use crate::lab::results::Results;
use crate::lab::sample::Comparison;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

fn constraints(results: &Results) -> Result<Axis> {
    let mut instances = results.instances.keys();
    let range = (instances.clone().map(|one| one.constraints).minmax()).into_option();
    let Some((least, most)) = range.filter(|(least, most)| least < most) else {
        let cause = "a phase plot needs puzzles with different numbers of constraints; use `bench ";
        let refusal = Error::invalid(cause) + Setting::Diagonals + "` or `generate ";
        return Err(refusal + Setting::Constraints + "` with a range");
    };
    let title = if instances.all(|one| one.diagonals == Some(one.constraints)) {
        "excluded diagonals m"
    } else {
        "constraints m (fixed queens, blocked squares, excluded diagonals)"
    };
    Ok(Axis::whole_numbers(title, least as f64, most as f64))
}

/// A series for each size. A bar is the 95% interval, with undecided puzzles going either way.
pub(super) fn shares(results: &Results) -> Result<Panel> {
    let mut sizes: BTreeMap<u64, BTreeMap<u64, Vec<Option<bool>>>> = BTreeMap::new();
    for (instance, known) in &results.instances {
        let steps = sizes.entry(instance.size).or_default();
        let verdict = known.is_satisfiable();
        steps.entry(instance.constraints).or_default().push(verdict);
    }
    let series = sizes.into_iter().enumerate().map(|(style, (size, steps))| {
        let mut series = Series::new(format!("n = {size}"), Style::nth(style));
        for (constraints, verdicts) in steps {
            let count = |wanted| verdicts.iter().filter(|&&one| one == Some(wanted)).count();
            let (yes, no, all) = (count(true), count(false), verdicts.len());
            let x = constraints as f64;
            if yes + no > 0 {
                series.extend_line((x, 100.0 * yes as f64 / (yes + no) as f64));
            }
            let (low, _) = interval::of_share(yes, all);
            let (_, high) = interval::of_share(all - no, all);
            series.bars.push((x, (100.0 * low, 100.0 * high)));
        }
        series
    });
    let x = constraints(results)?;
    Ok(Panel {
        heading: None,
        y: Axis::whole_numbers("satisfiable puzzles (%)", 0.0, 100.0),
        series: series.collect(),
        guides: vec![Guide {
            label: "",
            ends: [(x.start, 50.0), (x.end, 50.0)],
        }],
        x,
    })
}

/// A series for each size and configuration. Several sizes keep the colours of their shares.
pub(super) fn panel(comparison: &Comparison<'_>) -> Result<Panel> {
    let results = comparison.results;
    let sizes = results.instances.keys().map(|one| one.size);
    let sizes = sizes.unique().sorted().collect_vec();
    let styles = Style::of_each(&results.configurations);
    let can_cross = styles.len() > 1 && Style::crossed(sizes.len() - 1, styles.len() - 1).is_some();
    let mut series = BTreeMap::new();
    let groups = comparison.group_by(|one, _| (one.size, one.constraints));
    for ((size, constraints), samples) in groups {
        for (configuration, sample) in samples {
            let rank = sizes.partition_point(|&other| other < size);
            let style = match Style::crossed(rank, configuration) {
                _ if sizes.len() == 1 => styles[configuration],
                Some(style) if can_cross => style,
                _ => Style::nth(configuration * sizes.len() + rank),
            };
            let label = format!("{}, n = {size}", comparison.labels[configuration]);
            let line = series.entry((configuration, size));
            (line.or_insert_with(|| Series::new(label, style)))
                .add_median(constraints as f64, &sample);
        }
    }
    let series = series.into_values().collect();
    Panel::of_values(constraints(results)?, median_title(comparison), series)
}
