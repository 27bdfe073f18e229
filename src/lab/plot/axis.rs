//! An axis with round ticks: whole numbers, or powers of ten.

use std::ops::Range;

use itertools::Itertools;

use crate::support::error::{Error, Result};

/// The results have no finer unit, and a log axis has no zero.
const SHORTEST_SECONDS: f64 = 1e-6;
/// The share of an axis that stays empty at each end, so that no marker is cut.
const MARGIN: f64 = 0.03;
const MOST_TICKS: f64 = 14.0;

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    pub start: f64,
    pub end: f64,
    is_logarithmic: bool,
    pub ticks: Vec<f64>,
}

impl Axis {
    pub fn whole_numbers(title: &str, least: f64, most: f64) -> Self {
        let span = (most - least).max(1.0);
        // Long numbers need more room.
        let most_ticks = MOST_TICKS / if most < 1e4 { 1.0 } else { 2.0 };
        let step = round_numbers(0..20)
            .find(|step| span / step <= most_ticks)
            .unwrap_or(span);
        let ticks =
            (0..=MOST_TICKS as u32).map(|tick| ((least / step).ceil() + f64::from(tick)) * step);
        let margin = (span * MARGIN).max(most * f64::EPSILON);
        Self {
            title: title.to_owned(),
            start: least - margin,
            end: most + margin,
            is_logarithmic: false,
            ticks: ticks.filter(|&tick| tick <= most).collect(),
        }
    }

    pub fn seconds(title: String, times: impl Iterator<Item = f64>) -> Result<Self> {
        let times = times.map(|time| time.max(SHORTEST_SECONDS));
        let (least, most) = (times.minmax().into_option())
            .ok_or_else(|| Error::invalid("no run was solved, so there is nothing to plot"))?;
        Ok(Self::logarithmic(title + " (s)", least, most))
    }

    /// It runs from the round number below `least` to the one above `most`.
    pub fn logarithmic(title: String, least: f64, most: f64) -> Self {
        let round = || round_numbers(-7..42);
        let first = round()
            .take_while(|&number| number <= least)
            .last()
            .unwrap_or(least);
        let last = round()
            .find(|&number| number >= most && number > first)
            .unwrap_or(most);
        let margin = (last / first).powf(MARGIN);
        let stride = if last / first > 1e3 { 3 } else { 1 };
        let ticks = round()
            .step_by(stride)
            .filter(|tick| (first..=last).contains(tick));
        Self {
            title,
            start: first / margin,
            end: last * margin,
            is_logarithmic: true,
            ticks: ticks.collect(),
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let share = if self.is_logarithmic {
            (value.max(SHORTEST_SECONDS) / self.start).log(self.end / self.start)
        } else {
            (value - self.start) / (self.end - self.start)
        };
        share.clamp(0.0, 1.0)
    }
}

/// 1, 2 and 5 times each power of ten.
fn round_numbers(powers: Range<i32>) -> impl Iterator<Item = f64> {
    // Parsing gives the number that prints shortest, and multiplying does not.
    (powers.cartesian_product([1, 2, 5]))
        .filter_map(|(power, digit)| format!("{digit}e{power}").parse().ok())
}
