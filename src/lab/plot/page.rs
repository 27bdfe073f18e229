//! Lays out panels, one below the other. Each legend stands beside its panel, where it hides no data.

use itertools::Itertools;
use textwrap::core::display_width;

use super::svg::{Pixel, Svg, thick, thin};
use super::{Panel, Point, Series};

const LEFT: i32 = 100;
const RIGHT: i32 = 604;
const LEGEND: i32 = 620;
const LABELS: i32 = LEGEND + 52;
const LINE_HEIGHT: i32 = 22;
/// The viewer chooses the font, so this errs on the wide side.
const CHARACTER_WIDTH: i32 = 8;
const MOST_CHARACTERS: usize = 80;
/// On a long line, more markers would hide the line.
const MOST_MARKERS_ON_A_LINE: usize = 40;
const CENTRED: &str = r#"text-anchor="middle""#;
const RIGHT_ALIGNED: &str = r#"text-anchor="end""#;
const AXIS: &str = r#"stroke="black""#;
/// A break in an axis is a black slash with a white one inside it.
const BREAK: [&str; 2] = [
    r#"stroke="black" stroke-width="5""#,
    r#"stroke="white" stroke-width="3" stroke-linecap="square""#,
];
const GRID: &str = r##"stroke="#E4E4E4""##;

pub(super) fn draw(panels: &[Panel]) -> String {
    let least_height = if panels.len() == 1 { 440 } else { 320 };
    let legend_height = |panel: &Panel| (panel.series.len() as i32 + 1) * LINE_HEIGHT;
    let height = (panels.iter().map(legend_height)).fold(least_height, i32::max);
    let labels = panels.iter().flat_map(|panel| &panel.series).map(label);
    let longest = labels.map(|label| display_width(&label)).max().unwrap_or(0);
    let mut svg = Svg::default();
    for (index, panel) in (0..).zip(panels) {
        let top = index * height;
        draw_panel(&mut svg, panel, top + 24, top + height - 62);
    }
    let width = LABELS + (longest as i32 + 2) * CHARACTER_WIDTH;
    svg.finish((width, height * panels.len() as i32))
}

fn draw_panel(svg: &mut Svg, panel: &Panel, top: i32, bottom: i32) {
    let across = |x| LEFT + (panel.x.share(x) * f64::from(RIGHT - LEFT)).round() as i32;
    let up = |y| bottom - (panel.y.share(y) * f64::from(bottom - top)).round() as i32;
    let pixel = |&(x, y): &Point| (across(x), up(y));

    for &tick in &panel.x.ticks {
        svg.line(&[(across(tick), top), (across(tick), bottom)], GRID);
        svg.text(&panel.x.label(tick), (across(tick), bottom + 14), CENTRED);
    }
    for &tick in &panel.y.ticks {
        svg.line(&[(LEFT, up(tick)), (RIGHT, up(tick))], GRID);
        svg.text(&panel.y.label(tick), (LEFT - 8, up(tick)), RIGHT_ALIGNED);
    }
    svg.line(&[(LEFT, top), (LEFT, bottom), (RIGHT, bottom)], AXIS);
    let gaps = [
        panel.x.gap().map(|x| (across(x), bottom)),
        panel.y.gap().map(|y| (LEFT, up(y))),
    ];
    for (x, y) in gaps.into_iter().flatten() {
        for stroke in BREAK {
            svg.line(&[(x - 5, y + 5), (x + 5, y - 5)], stroke);
        }
    }
    svg.text(&panel.x.title, ((LEFT + RIGHT) / 2, bottom + 40), CENTRED);
    let upright = format!(r#"{CENTRED} transform="rotate(-90)""#);
    svg.text(&panel.y.title, (-(top + bottom) / 2, 18), &upright);

    if let Some(heading) = panel.heading {
        let bold = format!(r#"{CENTRED} font-weight="bold""#);
        svg.text(heading, ((LEFT + RIGHT) / 2, top - 12), &bold);
    }
    for guide in &panel.guides {
        let ends @ [(x, y), _] = guide.ends.each_ref().map(pixel);
        svg.line(&ends, r#"stroke="dimgray" stroke-dasharray="6 4""#);
        svg.text(guide.label, (x + 6, y + 12), r#"fill="dimgray""#);
    }
    for (line, series) in (0..).zip(&panel.series) {
        draw_series(svg, series, &pixel);
        let y = top + 12 + line * LINE_HEIGHT;
        if series.pieces.iter().any(|piece| piece.len() > 1) {
            svg.line(&[(LEGEND, y), (LABELS - 8, y)], &thick(series.style));
        }
        svg.marker(series.style, ((LEGEND + LABELS - 8) / 2, y));
        svg.text(&label(series), (LABELS, y), "");
    }
}

/// What falls on the same pixel is drawn once, so the file stays small however many runs there are.
fn draw_series(svg: &mut Svg, series: &Series, pixel: &dyn Fn(&Point) -> Pixel) {
    for &(x, (low, high)) in &series.bars {
        svg.line(&[pixel(&(x, low)), pixel(&(x, high))], &thin(series.style));
    }
    let mut markers = Vec::new();
    for piece in &series.pieces {
        let line = piece.iter().map(pixel).dedup().collect_vec();
        let stride = line.len().div_ceil(MOST_MARKERS_ON_A_LINE).max(1);
        markers.extend(line.iter().rev().step_by(stride).copied());
        svg.line(&line, &thick(series.style));
    }
    for centre in markers.into_iter().unique() {
        svg.marker(series.style, centre);
    }
    for centre in series.unfinished.iter().map(pixel).unique() {
        svg.hollow_marker(series.style, centre);
    }
}

fn label(series: &Series) -> String {
    match series.label.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &series.label[..cut]),
        None => series.label.clone(),
    }
}
