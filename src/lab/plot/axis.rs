//! An axis with round ticks: whole numbers, or powers of ten.

use std::ops::Range;

use itertools::Itertools;

use crate::support::error::{Error, Result};

/// A log axis has no zero, so that gets a tick of its own, with this share of the axis above it.
const GAP_ABOVE_ZERO: f64 = 0.12;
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

    pub fn of_values(title: String, values: &[f64]) -> Result<Self> {
        if values.is_empty() {
            return Err(Error::invalid(
                "no run was solved, so there is nothing to plot",
            ));
        }
        let positive = values.iter().copied().filter(|&value| value > 0.0);
        let (least, most) = positive.minmax().into_option().unwrap_or((1.0, 1.0));
        let mut axis = Self::logarithmic(title, least, most);
        if values.contains(&0.0) {
            axis.start /= (axis.end / axis.start).powf(GAP_ABOVE_ZERO);
            axis.ticks.push(0.0);
        }
        Ok(axis)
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

    /// It has at most six characters on a log axis, so it stays clear of the title and the others.
    pub fn label(&self, tick: f64) -> String {
        let is_short = |tick: &f64| tick.to_string().len() <= 6;
        if !self.is_logarithmic || tick == 0.0 || self.ticks.iter().all(is_short) {
            tick.to_string()
        } else {
            format!("{tick:e}")
        }
    }

    /// The value at which the axis breaks off, if it has a tick for zero below that.
    pub fn gap(&self) -> Option<f64> {
        let has_zero = self.is_logarithmic && self.ticks.contains(&0.0);
        has_zero.then(|| self.start * (self.end / self.start).powf(MARGIN + GAP_ABOVE_ZERO / 2.5))
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let share = if self.is_logarithmic && value == 0.0 {
            MARGIN
        } else if self.is_logarithmic {
            (value / self.start).log(self.end / self.start)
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
