//! The phase transition: the share of satisfiable puzzles against their number of constraints, and
//! below it the time that they take.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Axis, Guide, Panel, Series};
use crate::lab::results::{Answer, Results};
use crate::lab::sample::Comparison;
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

pub(super) fn panels(comparison: &Comparison<'_>) -> Result<Vec<Panel>> {
    let mut instances = comparison.results.instances.iter();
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
    let x = Axis::whole_numbers(title, least as f64, most as f64);
    let shares = Panel {
        x: x.clone(),
        y: Axis::whole_numbers("satisfiable puzzles (%)", 0.0, 100.0),
        series: shares(comparison.results),
        guides: vec![Guide {
            label: "",
            ends: [(x.start, 50.0), (x.end, 50.0)],
        }],
    };
    let title = format!("median {}", comparison.measure.name());
    Ok(vec![shares, Panel::of_times(x, title, times(comparison))?])
}

/// A series for each size. Puzzles that no run decided could go either way, and a bar shows how far.
fn shares(results: &Results) -> Vec<Series> {
    let mut sizes: BTreeMap<u64, BTreeMap<u64, Vec<Option<bool>>>> = BTreeMap::new();
    for (number, instance) in results.instances.iter().enumerate() {
        let steps = sizes.entry(instance.size).or_default();
        let verdict = results.answer(number).map(Answer::is_satisfiable);
        steps.entry(instance.constraints).or_default().push(verdict);
    }
    let series = sizes.into_iter().enumerate().map(|(style, (size, steps))| {
        let mut series = Series::new(format!("n = {size}"), style);
        for (constraints, verdicts) in steps {
            let percent = |wanted| {
                let matching = verdicts.iter().filter(|&&verdict| verdict == wanted);
                100.0 * matching.count() as f64 / verdicts.len() as f64
            };
            let (x, yes, no) = (
                constraints as f64,
                percent(Some(true)),
                percent(Some(false)),
            );
            if yes + no > 0.0 {
                series.extend_line((x, 100.0 * yes / (yes + no)));
            }
            series.bars.push((x, (yes, yes + percent(None))));
        }
        series
    });
    series.collect()
}

/// A series for each size and configuration. Those of the first configuration look as they do above.
fn times(comparison: &Comparison<'_>) -> Vec<Series> {
    let groups = comparison.group_by(|instance| (instance.size, instance.constraints));
    let sizes = groups.keys().map(|&(size, _)| size).dedup().collect_vec();
    let mut series = BTreeMap::new();
    for (&(size, constraints), samples) in &groups {
        for (&configuration, sample) in samples {
            let style = configuration * sizes.len() + sizes.partition_point(|&other| other < size);
            let label = || format!("{}, n = {size}", comparison.labels[configuration]);
            let line = series
                .entry(style)
                .or_insert_with(|| Series::new(label(), style));
            line.add_median(constraints as f64, sample);
        }
    }
    series.into_values().collect()
}
