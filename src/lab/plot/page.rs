//! Draws panels as SVG, one below the other. A legend stands beside its panel, where it hides no data.

use itertools::Itertools;
use textwrap::core::display_width;

use super::{Panel, Point, Series, Style};

type Pixel = (i32, i32);

/// Where a panel starts and ends, and where its legend's markers and labels start.
const LEFT: i32 = 100;
const RIGHT: i32 = 604;
const LEGEND: i32 = 620;
const LABELS: i32 = LEGEND + 52;
const LINE_HEIGHT: i32 = 22;
/// The viewer chooses the font, so this errs on the wide side.
const CHARACTER_WIDTH: i32 = 8;
/// On a long line, more markers would hide the line.
const MOST_MARKERS_ON_A_LINE: usize = 40;
const CENTRED: &str = r#"text-anchor="middle""#;
const GRID: &str = r##"stroke="#E4E4E4""##;
/// A break in an axis is a black slash with a white one inside it.
const BREAK: [&str; 2] = [
    r#"stroke="black" stroke-width="5""#,
    r#"stroke="white" stroke-width="3" stroke-linecap="square""#,
];

/// Each panel comes with its heading, and has at most `most_series` lines in its legend.
pub fn draw(panels: &[(&str, Panel)], most_series: usize) -> String {
    let least_height = if panels.len() == 1 { 440 } else { 320 };
    let height = ((most_series as i32 + 1) * LINE_HEIGHT).max(least_height);
    let (mut svg, mut bottom) = (Svg(String::new()), 0);
    for (heading, panel) in panels {
        let bold = format!(r#"{CENTRED} font-weight="bold""#);
        svg.text(heading, ((LEFT + RIGHT) / 2, bottom + 12), &bold);
        svg.panel(panel, bottom + 24, bottom + height - 62);
        bottom += height;
    }
    let series = panels.iter().flat_map(|(_, panel)| &panel.series);
    let longest = series.map(|one| display_width(&one.label)).max();
    let width = LABELS + (longest.unwrap_or(0) as i32 + 2) * CHARACTER_WIDTH;
    format!(
        "<svg width=\"{width}\" height=\"{bottom}\" viewBox=\"0 0 {width} {bottom}\" \
         font-family=\"sans-serif\" font-size=\"14\" xmlns=\"http://www.w3.org/2000/svg\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
        svg.0
    )
}

struct Svg(String);

impl Svg {
    fn panel(&mut self, panel: &Panel, top: i32, bottom: i32) {
        let Panel { x, y, .. } = panel;
        let across = |value| LEFT + (x.share(value) * f64::from(RIGHT - LEFT)).round() as i32;
        let up = |value| bottom - (y.share(value) * f64::from(bottom - top)).round() as i32;
        let pixel = |&(x, y): &Point| (across(x), up(y));

        for &tick in &x.ticks {
            self.line(&[(across(tick), top), (across(tick), bottom)], GRID);
            self.text(&x.label(tick), (across(tick), bottom + 14), CENTRED);
        }
        for &tick in &y.ticks {
            self.line(&[(LEFT, up(tick)), (RIGHT, up(tick))], GRID);
            self.text(&y.label(tick), (LEFT - 8, up(tick)), r#"text-anchor="end""#);
        }
        let frame = [(LEFT, top), (LEFT, bottom), (RIGHT, bottom)];
        self.line(&frame, r#"stroke="black""#);
        let gaps = x.gap().map(|gap| (across(gap), bottom)).into_iter();
        let gaps = gaps.chain(y.gap().map(|gap| (LEFT, up(gap))));
        for ((x, y), stroke) in gaps.cartesian_product(BREAK) {
            self.line(&[(x - 5, y + 5), (x + 5, y - 5)], stroke);
        }
        self.text(&x.title, ((LEFT + RIGHT) / 2, bottom + 40), CENTRED);
        let upright = format!(r#"{CENTRED} transform="rotate(-90)""#);
        self.text(&y.title, (-(top + bottom) / 2, 18), &upright);

        for (label, ends) in &panel.guides {
            let ends @ [(x, y), _] = ends.each_ref().map(pixel);
            self.line(&ends, r#"stroke="dimgray" stroke-dasharray="6 4""#);
            self.text(label, (x + 6, y + 12), r#"fill="dimgray""#);
        }
        for (line, series) in (0..).zip(&panel.series) {
            self.series(series, &pixel);
            let (y, style) = (top + 12 + line * LINE_HEIGHT, series.style);
            if series.points.windows(2).any(|pair| !pair.contains(&None)) {
                self.line(&[(LEGEND, y), (LABELS - 8, y)], &thick(style));
            }
            self.marker(style, style.colour, ((LEGEND + LABELS - 8) / 2, y));
            self.text(&series.label, (LABELS, y), "");
        }
    }

    /// What falls on the same pixel is drawn once, so the file stays small however many runs there are.
    fn series(&mut self, series @ &Series { style, .. }: &Series, pixel: &dyn Fn(&Point) -> Pixel) {
        for &(x, (low, high)) in &series.bars {
            let thin = format!(r#"stroke="{}""#, style.colour);
            self.line(&[pixel(&(x, low)), pixel(&(x, high))], &thin);
        }
        let mut markers = Vec::new();
        for piece in series.points.split(Option::is_none) {
            let line = piece.iter().flatten().map(pixel).dedup().collect_vec();
            let stride = line.len().div_ceil(MOST_MARKERS_ON_A_LINE).max(1);
            let marked = line.iter().rev().step_by(stride);
            markers.extend(marked.map(|&centre| (style.colour, centre)));
            self.line(&line, &thick(style));
        }
        markers.extend(series.unfinished.iter().map(|point| ("none", pixel(point))));
        for (fill, centre) in markers.into_iter().unique() {
            self.marker(style, fill, centre);
        }
    }

    fn line(&mut self, pixels: &[Pixel], attributes: &str) {
        if !pixels.iter().all_equal() {
            let points = pixels.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            self.0 += &format!("<polyline fill=\"none\" {attributes} points=\"{points}\"/>\n");
        }
    }

    fn marker(&mut self, Style { colour, shape, .. }: Style, fill: &str, (x, y): Pixel) {
        let place = format!(r#"points="{shape}" transform="translate({x},{y})""#);
        self.0 += &format!("<polygon fill=\"{fill}\" stroke=\"{colour}\" {place}/>\n");
    }

    /// `y` is the middle of the line.
    fn text(&mut self, text: &str, (x, y): Pixel, attributes: &str) {
        let text = (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
        let baseline = y + 5;
        self.0 += &format!("<text x=\"{x}\" y=\"{baseline}\" {attributes}>\n{text}\n</text>\n");
    }
}

/// The attributes of a series' line.
fn thick(Style { colour, dashes, .. }: Style) -> String {
    format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#)
}
