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
    format!(
        r#"{} stroke-width="2" stroke-dasharray="{}""#,
        thin(style),
        DASHES[style.dashes]
    )
}

pub fn thin(style: Style) -> String {
    format!(r#"stroke="{}""#, COLOURS[style.colour % COLOURS.len()])
}

impl Svg {
    pub fn line(&mut self, pixels: &[Pixel], attributes: &str) {
        if !pixels.iter().all_equal() {
            let points = points(pixels, (0, 0));
            self.0 += &format!("<polyline fill=\"none\" {attributes} points=\"{points}\"/>\n");
        }
    }

    pub fn marker(&mut self, style: Style, centre: Pixel) {
        let (colour, shape) = (
            COLOURS[style.colour % COLOURS.len()],
            SHAPES[style.shape % SHAPES.len()],
        );
        self.0 += &format!(
            "<polygon fill=\"{colour}\" points=\"{}\"/>\n",
            points(shape, centre)
        );
    }

    pub fn hollow_marker(&mut self, style: Style, centre: Pixel) {
        let (stroke, points) = (
            thin(style),
            points(SHAPES[style.shape % SHAPES.len()], centre),
        );
        self.0 += &format!("<path fill=\"none\" {stroke} d=\"M{points}Z\"/>\n");
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, text: &str, (x, y): Pixel, attributes: &str) {
        let text = (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{}\" {attributes}>\n{text}\n</text>\n",
            y + 5
        );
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

fn points(pixels: &[Pixel], (right, down): Pixel) -> String {
    (pixels
        .iter()
        .map(|(x, y)| format!("{},{}", x + right, y + down)))
    .join(" ")
}
