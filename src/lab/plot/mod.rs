//! Plots as SVG. A file for each kind says what to show, and `page` draws it.

mod axis;
mod cactus;
mod page;
mod phase;
mod scaling;
mod scatter;
mod style;
mod svg;

use itertools::Itertools;

use super::results::Status;
use super::sample::{Comparison, Sample};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use axis::Axis;
use style::Style;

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
    heading: Option<&'static str>,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    /// Dashed lines to compare with.
    guides: Vec<Guide>,
}

#[derive(Default)]
struct Series {
    label: String,
    style: Style,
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

/// With `is_split`, the satisfiable puzzles and the others get a panel each.
pub fn draw(comparison: &Comparison<'_>, plot: Plot, is_split: bool) -> Result<String> {
    let instances = comparison.results.instances.keys();
    if !instances.map(|instance| &instance.variant).all_equal() {
        return Err(Error::invalid(
            "the runs mix variants; plot each from a file of its own",
        ));
    }
    let mut panels = Vec::new();
    let panel = match plot {
        Plot::Scaling => scaling::panel,
        Plot::Cactus => cactus::panel,
        Plot::Scatter => scatter::panel,
        Plot::Phase => {
            panels.push(phase::shares(comparison.results)?);
            phase::panel
        }
    };
    let verdicts = comparison.group_by(|_, verdict| verdict).into_keys();
    let verdicts = verdicts.rev().filter(|one| is_split && one.is_some());
    for satisfiable in verdicts.pad_using(1, |_| None) {
        let mut part = comparison.clone();
        part.satisfiable = satisfiable;
        panels.push(Panel {
            heading: satisfiable.map(|is| if is { "satisfiable" } else { "unsatisfiable" }),
            ..panel(&part)?
        });
    }
    let most = (panels.iter()).fold(0, |most, panel| panel.series.len().max(most));
    if most > MAX_SERIES {
        return Err(Error::invalid(format!(
            "{most} series are past the limit of {MAX_SERIES} for a plot; choose some with "
        )) + Setting::Only);
    }
    Ok(page::draw(&panels))
}

impl Series {
    fn new(label: impl Into<String>, style: Style) -> Self {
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

    /// A line down to zero, which is off a log axis, would draw a valley that is not there.
    fn add_value(&mut self, point: Point) {
        if point.1 == 0.0 {
            self.pieces.extend([vec![point], Vec::new()]);
        } else {
            self.extend_line(point);
        }
    }

    /// The median with its quartiles. Where there is none, the line breaks.
    fn add_median(&mut self, x: f64, sample: &Sample<'_>) {
        match sample.median() {
            Ok(median) => self.add_value((x, median)),
            Err(status) => {
                let limits = sample.entries.iter().map(|entry| entry.run.limits.seconds);
                let limit = limits.fold(f64::INFINITY, f64::min);
                let is_at_limit = status == Status::Timeout && sample.measure.is_time();
                self.unfinished.extend(is_at_limit.then_some((x, limit)));
                self.pieces.push(Vec::new());
            }
        }
        let quartiles = sample.quartiles().filter(|&(_, high)| high > 0.0);
        self.bars.extend(quartiles.map(|quartiles| (x, quartiles)));
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let ends = (self.bars.iter()).flat_map(|&(x, (low, high))| [(x, low), (x, high)]);
        let marked = self.pieces.iter().flatten().chain(&self.unfinished);
        marked.copied().chain(ends)
    }
}

impl Panel {
    /// Values on a log axis, over an `x` axis that is already known.
    fn of_values(x: Axis, title: String, series: Vec<Series>) -> Result<Self> {
        let points = series.iter().flat_map(Series::points);
        let y = Axis::of_values(title, &points.map(|point| point.1).collect_vec())?;
        let stops = series.iter().flat_map(|series| &series.unfinished);
        let limits = stops.map(|point| point.1).unique_by(|one| one.to_bits());
        let guide = |limit| Guide {
            label: "time limit",
            ends: [(x.start, limit), (x.end, limit)],
        };
        Ok(Self {
            heading: None,
            guides: limits.map(guide).collect(),
            x,
            y,
            series,
        })
    }
}

/// An empty series for each configuration.
fn series_by_configuration(comparison: &Comparison<'_>) -> Vec<Series> {
    let styles = Style::of_each(&comparison.results.configurations);
    let labels = comparison.labels.iter().zip(styles);
    Vec::from_iter(labels.map(|(label, style)| Series::new(label, style)))
}

fn median_title(comparison: &Comparison<'_>) -> String {
    format!("median {}", comparison.measure.title(""))
}
