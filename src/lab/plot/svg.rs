//! The few SVG elements that a plot is made of.

use itertools::Itertools;

use super::Style;

pub type Pixel = (i32, i32);

/// The palette of Okabe and Ito for colour-blind readers, without its yellow, which is faint on white.
pub const COLOURS: [&str; 7] = [
    "#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9",
];

pub const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

/// With 5 shapes and 7 colours, 35 series pass before a pair comes again.
#[rustfmt::skip]
const SHAPES: [&[Pixel]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
];

#[derive(Default)]
pub struct Svg(String);

/// The attributes of a series' line.
pub fn thick(style: Style) -> String {
    let (stroke, dashes) = (thin(style), DASHES[style.dashes]);
    format!(r#"{stroke} stroke-width="2" stroke-dasharray="{dashes}""#)
}

pub fn thin(style: Style) -> String {
    format!(r#"stroke="{}""#, colour(style))
}

fn colour(style: Style) -> &'static str {
    COLOURS[style.colour % COLOURS.len()]
}

impl Svg {
    pub fn line(&mut self, pixels: &[Pixel], attributes: &str) {
        if !pixels.iter().all_equal() {
            let points = pixels.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            self.0 += &format!("<polyline fill=\"none\" {attributes} points=\"{points}\"/>\n");
        }
    }

    pub fn marker(&mut self, style: Style, centre: Pixel) {
        let (colour, points) = (colour(style), outline(style, centre));
        self.0 += &format!("<polygon fill=\"{colour}\" points=\"{points}\"/>\n");
    }

    pub fn hollow_marker(&mut self, style: Style, centre: Pixel) {
        let (stroke, points) = (thin(style), outline(style, centre));
        self.0 += &format!("<path fill=\"none\" {stroke} d=\"M{points}Z\"/>\n");
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, text: &str, (x, y): Pixel, attributes: &str) {
        let text = (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
        let y = y + 5;
        self.0 += &format!("<text x=\"{x}\" y=\"{y}\" {attributes}>\n{text}\n</text>\n");
    }

    pub fn finish(self, (width, height): Pixel) -> String {
        format!(
            "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"14\" xmlns=\"http://www.w3.org/2000/svg\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

fn outline(style: Style, (right, down): Pixel) -> String {
    let corners = SHAPES[style.shape % SHAPES.len()].iter();
    (corners.map(|(x, y)| format!("{},{}", x + right, y + down))).join(" ")
}
