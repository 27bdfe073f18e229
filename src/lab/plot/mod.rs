//! Plots as SVG. A file for each kind says what to show, and `page` draws it.

mod axis;
mod cactus;
mod page;
mod phase;
mod scaling;
mod scatter;
mod svg;

use itertools::Itertools;

use super::results::Status;
use super::sample::{Comparison, Sample};
use crate::support::error::{Error, Result};
use axis::Axis;

/// More cannot be told apart.
const MAX_SERIES: usize = 24;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Plot {
    Scaling,
    Cactus,
    Scatter,
    Phase,
}

type Point = (f64, f64);

struct Panel {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    /// Dashed lines to compare with.
    guides: Vec<Guide>,
}

#[derive(Default)]
struct Series {
    label: String,
    /// Chooses the colour and the marker.
    style: usize,
    /// A line joins the points within each piece.
    pieces: Vec<Vec<Point>>,
    /// Vertical ranges: x, and the two ends.
    bars: Vec<(f64, (f64, f64))>,
    /// Hollow markers, for runs that were stopped.
    unfinished: Vec<Point>,
}

struct Guide {
    label: &'static str,
    ends: [Point; 2],
}

pub fn draw(comparison: &Comparison<'_>, plot: Plot) -> Result<String> {
    let instances = comparison.results.instances.iter();
    if !instances.map(|instance| &instance.variant).all_equal() {
        return Err(Error::invalid(
            "the runs mix variants; plot each from a file of its own",
        ));
    }
    let panels = match plot {
        Plot::Scaling => vec![scaling::panel(comparison)?],
        Plot::Cactus => vec![cactus::panel(comparison)?],
        Plot::Scatter => vec![scatter::panel(comparison)?],
        Plot::Phase => phase::panels(comparison)?,
    };
    let most = (panels.iter()).fold(0, |most, panel| panel.series.len().max(most));
    if most > MAX_SERIES {
        return Err(Error::invalid(format!(
            "{most} series are past the limit of {MAX_SERIES} for a plot; plot fewer rows of the file"
        )));
    }
    Ok(page::draw(&panels))
}

impl Series {
    fn new(label: impl Into<String>, style: usize) -> Self {
        Self {
            label: label.into(),
            style,
            pieces: vec![Vec::new()],
            ..Self::default()
        }
    }

    fn extend_line(&mut self, point: Point) {
        let last = self.pieces.len() - 1;
        self.pieces[last].push(point);
    }

    /// The median with its quartiles. Where there is none, the line breaks.
    fn add_median(&mut self, x: f64, sample: &Sample<'_>) {
        match sample.median() {
            Ok(median) => self.extend_line((x, median)),
            Err(status) => {
                let limits = (sample.entries().iter()).map(|entry| entry.run.limits.seconds);
                let limit = limits.fold(f64::INFINITY, f64::min);
                self.unfinished
                    .extend((status == Status::Timeout).then_some((x, limit)));
                self.pieces.push(Vec::new());
            }
        }
        self.bars
            .extend(sample.quartiles().map(|quartiles| (x, quartiles)));
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let ends = (self.bars.iter()).flat_map(|&(x, (low, high))| [(x, low), (x, high)]);
        let marked = self.pieces.iter().flatten().chain(&self.unfinished);
        marked.copied().chain(ends)
    }
}

impl Panel {
    /// Times on a log axis, over an `x` axis that is already known.
    fn of_times(x: Axis, title: String, series: Vec<Series>) -> Result<Self> {
        let points = series.iter().flat_map(Series::points);
        let y = Axis::seconds(title, points.map(|point| point.1))?;
        let stops = series.iter().flat_map(|series| &series.unfinished);
        let limits = stops
            .map(|point| point.1)
            .unique_by(|limit| limit.to_bits());
        let guide = |limit| Guide {
            label: "time limit",
            ends: [(x.start, limit), (x.end, limit)],
        };
        Ok(Self {
            guides: limits.map(guide).collect(),
            x,
            y,
            series,
        })
    }
}

/// An empty series for each configuration.
fn series_by_configuration(comparison: &Comparison<'_>) -> Vec<Series> {
    let labels = comparison.labels.iter().enumerate();
    labels
        .map(|(style, label)| Series::new(label, style))
        .collect()
}
